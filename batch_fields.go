package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// What the fields of a record mean: the names and paths by which toah's own are found, their
// values, and the record's group in the summary.

// A markError says that a record would make somebody's mark wrong. Other records keep their
// verdicts, but there is no summary.
type markError struct{ error }

// usualFields are toah's fields, each with the names that it goes by in a record.
var usualFields = map[string][]string{
	"id":     {"custom_id", "id", "puzzle"},
	"answer": answerFields,
	"disks":  {"disks", "n"},
	"pegs":   {"pegs", "stools"},
	"from":   {"from"},
	"to":     {"to"},
	"names":  nil,
}

// A FieldMap has the path of each of toah's fields that does not go by a usual name.
type FieldMap map[string]string

// Set takes a value of -map.
func (m FieldMap) Set(text string) error {
	name, path, _ := strings.Cut(text, "=")
	name, path = fieldName(name), strings.TrimSpace(path)
	if _, known := usualFields[name]; !known || path == "" {
		return errors.New("want NAME=PATH, where NAME is id, answer, disks, pegs, from, to or names")
	}
	if m[name] != "" {
		return fmt.Errorf("%s is given twice", name)
	}
	m[name] = path
	return nil
}

// fields returns the fields of a record that stand for one of toah's.
func (m FieldMap) fields(r record, name string) (found []field, err error) {
	if path := m[name]; path != "" {
		found = findAll(r.fields, path)
		if found == nil || found[0].isNull() && name != "answer" {
			return nil, fmt.Errorf("it has no field %s, which -map %s names", excerpt(path), name)
		}
		return found, nil
	}
	for _, usual := range usualFields[name] {
		for _, f := range r.fields {
			if f.name == usual && !f.isNull() {
				found = append(found, f)
			}
		}
	}
	return found, nil
}

func (m FieldMap) has(r record, name string) bool {
	found, _ := m.fields(r, name)
	return found != nil
}

// isHeadingOf reports whether a column holds one of toah's fields.
func (m FieldMap) isHeadingOf(name, heading string) bool {
	if path := fieldName(m[name]); path != "" {
		return path == heading || strings.HasPrefix(path, heading+".")
	}
	return slices.Contains(usualFields[name], heading)
}

func (m FieldMap) hasColumnOf(name string, headings []string) bool {
	return slices.ContainsFunc(headings, func(heading string) bool { return m.isHeadingOf(name, heading) })
}

// takesPuzzleFrom reports whether -map names a column for a part of the puzzle.
func (m FieldMap) takesPuzzleFrom(heading string) bool {
	for name := range m {
		if name != "id" && m.isHeadingOf(name, heading) {
			return true
		}
	}
	return false
}

// plain is a field's text without the apostrophe that keeps it text in a spreadsheet.
func (f field) plain() string { return strings.TrimPrefix(strings.TrimSpace(f.text), "'") }

// value also takes 3.0 for 3.
func (f field) value() string { return asNumber(f.plain()) }

// inDecimals matches a number as people and spreadsheets write one. ParseFloat alone would also
// take 1_0 and 0x1p3. An exponent has a point or a sign, so that the id 1e1 stays text.
var inDecimals = regexp.MustCompile(`^[-+]?(\d+|\d*\.\d*([eE][-+]?\d+)?|\d+[eE][-+]\d+)$`)

func parseDecimal(text string) (n float64, ok bool) {
	n, err := strconv.ParseFloat(text, 64)
	return n, err == nil && inDecimals.MatchString(text)
}

// asNumber spells a number in the shortest way, and leaves other text as it is.
func asNumber(text string) string {
	if n, ok := parseDecimal(text); ok && n < 1e15 {
		return strconv.FormatFloat(n, 'f', -1, 64)
	}
	return text
}

// commaList spells a JSON list as a flag would have it.
func (f field) commaList() string {
	members, err := jsonFields(f.text)
	if err != nil {
		return f.plain()
	}
	var texts []string
	for _, member := range members {
		texts = append(texts, member.text)
	}
	return strings.Join(texts, ",")
}

// asJSON returns nil for the field that find gives when it finds none.
func (f field) asJSON() json.RawMessage {
	if f.name == "" || f.json != nil {
		return f.inUTF8().json
	}
	encoded, _ := json.Marshal(f.inUTF8().text)
	return encoded
}

func (f field) isNotUTF8() bool { return !utf8.ValidString(f.text) || !utf8.Valid(f.json) }

// inUTF8 spells out invalid bytes, so that two names that differ in one stay apart.
func (f field) inUTF8() field {
	switch {
	case !f.isNotUTF8():
	case f.json == nil:
		f.text = spellInvalid(f.text, `\x`)
	default:
		f.json = json.RawMessage(spellInvalid(string(f.json), `\\x`))
		f.text = unquote(string(f.json))
	}
	return f
}

func spellInvalid(text, escape string) string {
	var spelled strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if r == utf8.RuneError && size == 1 {
			fmt.Fprintf(&spelled, "%s%02x", escape, text[0])
		} else {
			spelled.WriteString(text[:size])
		}
		text = text[size:]
	}
	return spelled.String()
}

// set puts a field in place of any with its name.
func (r *record) set(f field) {
	r.fields = append(slices.DeleteFunc(r.fields, func(own field) bool { return own.name == f.name }), f)
}

// adoptEnds takes start and goal for from and to, if one of them holds a position.
// The other may then be a peg.
func (r *record) adoptEnds() {
	start, _ := find(r.fields, "start")
	goal, _ := find(r.fields, "goal")
	if !start.holdsPosition() && !goal.holdsPosition() {
		return
	}
	r.adopt("from", start)
	r.adopt("to", goal)
}

func (r *record) adopt(name string, end field) {
	own, _ := find(r.fields, name)
	_, isPeg := parsePeg(end.value())
	if own.value() == "" && (isPeg || end.holdsPosition()) {
		r.set(field{name: name, spelled: end.spelled, text: end.text})
	}
}

func (f field) holdsPosition() bool {
	if f.text == "" {
		return false
	}
	_, err := ParseBoard(f.value())
	isBoard := err == nil && strings.Count(f.value(), "/") != 1 // 1/2 is likelier a date
	isMeantAsOne := emptyPeg.MatchString(f.value())
	return isBoard || isMeantAsOne
}

// emptyPeg shows that a text is meant as a position, though it may be a wrong one.
var emptyPeg = regexp.MustCompile(`^[\d,/]*(-/|/-)[-\d,/]*$|^\[\[.*\]\]$`)

// A Grouping finds each record's values of -by.
type Grouping struct {
	By   string          // the fields, in lower case, or "" for the disks
	seen map[string]bool // the names of the records' fields, and the paths of By that they have
}

// A label is a record's value of one field of -by.
type label struct {
	name, value string
	isNumber    bool // in JSON
	found       bool // the record has the field, if only as null
	isBlank     bool // it has the field as text, with nothing in it
	isOwn       bool // it is its writer's, though puzzles have a field of that name
}

func labelOf(name string, f field, found bool) label {
	value := strings.Clone(strings.TrimSpace(f.inUTF8().text)) // a cell holds on to its whole row
	return label{
		name:     name,
		value:    value,
		isNumber: opensWith(string(f.json), "-0123456789"),
		found:    found,
		isBlank:  found && value == "" && !f.isNull(),
	}
}

func (l label) String() string { return printable(cmp.Or(l.value, "(none)")) }

// byFields splits By, unless a record has had a field of that very name.
func (g *Grouping) byFields() []string {
	if g.By != "" && g.seen[g.By] {
		return []string{g.By}
	}
	return columnNames(strings.Split(cmp.Or(g.By, "disks"), ","))
}

func (g *Grouping) groupsBy(name string) bool {
	return name != "" && name == g.By || slices.Contains(columnNames(strings.Split(g.By, ",")), name)
}

// groupOf takes the way to the record's list. An API may put a value, such as the model's
// name, on the way there. Only a way that the user has mapped hides a verdict's keys.
func (g *Grouping) groupOf(r record, way []object, isMapped bool) (group []label) {
	const mostSeen = 1000
	for _, f := range slices.Concat(r.owner, r.fields) {
		if len(g.seen) < mostSeen {
			g.seen[f.name] = true
		}
	}
	for _, name := range g.byFields() {
		f, isOwn := find(r.owner, name)
		found := isOwn
		if !found {
			f, found = find(r.fields, name)
		}
		if !found && (isMapped || !slices.Contains(verdictKeys, name)) {
			f, found = findOnTheWay(way, name)
		}
		if found {
			g.seen[name] = true
		}
		l := labelOf(name, f, found)
		l.isOwn = isOwn
		group = append(group, l)
	}
	return group
}

func findOnTheWay(way []object, path string) (f field, found bool) {
	for _, o := range slices.Backward(way) {
		if value, _, found := valueAt(map[string]any(o), path); found {
			encoded, _ := json.Marshal(value)
			return field{text: asText(value), json: encoded}, true
		}
	}
	return field{}, false
}

// fillGroup lets a verdict's own keys serve where its record has no such field.
func (v Verdict) fillGroup(group []label) {
	for i, l := range group {
		if !l.found && slices.Contains(verdictKeys, l.name) {
			encoded, _ := json.Marshal(v)
			keys, _ := jsonFields(string(encoded))
			f, found := find(keys, l.name)
			group[i] = labelOf(l.name, f, found)
		}
	}
}

// requireBy refuses a field that none of the records has had.
func (g *Grouping) requireBy() error {
	for _, name := range g.byFields() {
		if len(g.seen) > 0 && !g.seen[name] && !slices.Contains(verdictKeys, name) {
			names := strings.Join(slices.Sorted(maps.Keys(g.seen)), ", ")
			return usagef("-by: no record has the field %s; they have %s", excerpt(name), names)
		}
	}
	return nil
}

func valuesOf(group []label) (values []string) {
	for _, l := range group {
		values = append(values, l.value)
	}
	return values
}

// keyOf is the same for two groups only if their values are. People type a name in any
// case and spacing, but a file's or a puzzle's is exact.
func keyOf(group []label) string {
	values := valuesOf(group)
	for i, l := range group {
		if l.isOwn || !slices.Contains(verdictKeys, l.name) {
			values[i] = strings.ToLower(strings.Join(strings.Fields(l.value), " "))
		}
	}
	key, _ := json.Marshal(values)
	return string(key)
}
