package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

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

// isHeadingOf reports whether a column holds one of toah's fields.
func (m FieldMap) isHeadingOf(name, heading string) bool {
	if path := fieldName(m[name]); path != "" {
		return path == heading || strings.HasPrefix(path, heading+".")
	}
	return slices.Contains(usualFields[name], heading)
}

// plain is a field's text without the apostrophe that keeps it text in a spreadsheet.
func (f field) plain() string { return strings.TrimPrefix(strings.TrimSpace(f.text), "'") }

// value also takes 3.0 for 3.
func (f field) value() string { return asNumber(f.plain()) }

// asNumber spells a number in the shortest way, and leaves other text as it is.
func asNumber(text string) string {
	if n, err := strconv.ParseFloat(text, 64); err == nil && n < 1e15 {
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
	for name, f := range map[string]field{"from": start, "to": goal} {
		own, _ := find(r.fields, name)
		_, isPeg := parsePeg(f.value())
		if own.value() == "" && (isPeg || f.holdsPosition()) {
			r.set(field{name: name, spelled: f.spelled, text: f.text})
		}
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
