package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Batch says how to take the records of a file. Names are in lower case.
type Batch struct {
	Field   string // the path to the list, or "" for the usual names
	By      string // the fields that the summary goes by, or "" for the disks
	Puzzles string // the file that has the records' puzzles, if any

	puzzles  map[string][]field // by id
	answered map[string]bool
	seen     map[string]bool // the names of the records' fields, and the paths of By that they have
}

// loadPuzzles keeps, of each line, only the fields that a record may need.
func (c *Batch) loadPuzzles() error {
	file, err := os.Open(c.Puzzles)
	if err != nil {
		return withoutPath(err)
	}
	defer file.Close()
	c.puzzles, c.answered = map[string][]field{}, map[string]bool{}
	rate := func(names []string) headerRank {
		if slices.Contains(names, "id") {
			return sureHeader
		}
		return noHeader
	}
	var problem error
	err = readRecords(file, rate, func(r record) bool {
		id, _ := find(r.fields, "id")
		switch key := id.value(); {
		case r.damage != nil || key == "":
			problem = fmt.Errorf("puzzle %d: %w", len(c.puzzles)+1, cmp.Or(r.damage, errors.New("it has no id")))
		case c.puzzles[key] != nil:
			problem = fmt.Errorf("it has the id %s twice", excerpt(key))
		default:
			c.puzzles[key] = slices.Clone(slices.DeleteFunc(r.fields, func(f field) bool { return f.name == "prompt" && c.Field != f.name }))
		}
		return problem == nil
	})
	return cmp.Or(problem, withoutPath(err))
}

// join gives a record the fields that it lacks from its puzzle, and that puzzle's id.
func (c *Batch) join(r *record) (problem error) {
	for _, name := range []string{"custom_id", "id"} { // an API may add an id of its own
		id, _ := find(r.fields, name)
		if puzzle := c.puzzles[id.value()]; puzzle != nil {
			id.name, c.answered[id.value()] = "id", true
			r.set(id)
			for _, f := range puzzle {
				if own, _ := find(r.fields, f.name); own.value() == "" {
					r.set(f)
				}
			}
			return nil
		} else if id.value() != "" && problem == nil {
			problem = fmt.Errorf("%s has no puzzle with its %s, %s", c.Puzzles, name, excerpt(id.text))
		}
	}
	return cmp.Or(problem, errors.New("it has no id or custom_id, which -puzzles needs"))
}

func (c *Batch) isAnswer(name string) bool {
	if c.Field != "" {
		return c.Field == name || strings.HasPrefix(c.Field, name+".")
	}
	return slices.Contains(answerFields, name)
}

var puzzleFields = []string{"disks", "n", "pegs", "stools", "from", "to", "start", "goal"}

func (c *Batch) rateHeader(names []string) headerRank {
	switch {
	case !slices.ContainsFunc(names, c.isAnswer):
		return min(headerRank(max(len(names)-1, 0)), namelessHeader)
	case len(names) == 1:
		return possibleHeader
	case !slices.ContainsFunc(names, func(name string) bool { return name == "id" || slices.Contains(puzzleFields, name) }):
		return likelyHeader
	}
	return sureHeader
}

// check gives a verdict on the list in a record, for the record's puzzle.
func (c *Batch) check(r record, flags Verifier) Verdict {
	if r.adoptEnds(); c.puzzles != nil {
		r.damage = cmp.Or(r.damage, c.join(&r))
	}
	spec, specErr := r.spec(flags.Spec)
	answer, answerErr := c.answerIn(r)
	var v Verdict
	if err := cmp.Or(r.damage, specErr, answerErr); err == nil {
		v = Verifier{spec, flags.Hints}.Check(answer)
	} else {
		var p Puzzle
		if r.damage == nil && specErr == nil {
			p, _ = spec.Resolve()
		}
		v = unreadable(p, &ReadError{Reason: err.Error()})
	}
	if id, found := find(r.fields, "id"); found && id.json != nil {
		v.ID = bytes.ToValidUTF8(id.json, []byte("\ufffd"))
	} else if found {
		v.ID, _ = json.Marshal(id.text)
	}
	if v.puzzle.Start != nil {
		pegs, disks := v.puzzle.Pegs(), v.puzzle.Disks()
		v.Pegs, v.Disks = &pegs, &disks
		r.fields = append([]field{{name: "pegs", text: strconv.Itoa(pegs)}, {name: "disks", text: strconv.Itoa(disks)}}, r.fields...)
	} else if c.By == "" {
		r.fields = nil
	}
	if v.group = c.groupOf(r); c.By != "" {
		v.By = strings.Join(v.group, ",")
	}
	return v
}

// byFields splits By, unless a record has had a field of that very name.
func (c *Batch) byFields() []string {
	if c.seen[c.By] {
		return []string{c.By}
	}
	return columnNames(strings.Split(cmp.Or(c.By, "disks"), ","))
}

// groupOf returns a record's values of By. An API may put one, such as the model's
// name, on the way to the list.
func (c *Batch) groupOf(r record) (values []string) {
	const mostSeen = 1000
	for _, f := range r.fields {
		if len(c.seen) < mostSeen {
			c.seen[f.name] = true
		}
	}
	for _, name := range c.byFields() {
		f, found := find(r.fields, name)
		for i := len(c.Field) - 1; i > 0 && !found; i-- {
			if c.Field[i] == '.' {
				f, found = find(r.fields, c.Field[:i+1]+name)
			}
		}
		if values = append(values, strings.TrimSpace(f.text)); found {
			c.seen[name] = true
		}
	}
	return values
}

// checkBy refuses a field that none of the records has had.
func (c *Batch) checkBy() error {
	for _, name := range c.byFields() {
		if c.By != "" && len(c.seen) > 0 && !c.seen[name] && name != "disks" && name != "pegs" {
			return usagef("-by: no record has the field %s; they have %s", excerpt(name), strings.Join(slices.Sorted(maps.Keys(c.seen)), ", "))
		}
	}
	return nil
}

func (c *Batch) answerIn(r record) (answer string, err error) {
	var names []string
	for _, f := range r.fields {
		if !f.isNull() && c.isAnswer(f.name) && cmp.Or(c.Field, f.name) == f.name {
			answer, names = f.text, append(names, f.name)
		}
	}
	if len(names) > 1 {
		return "", fmt.Errorf("it has the fields %s; say with -field which holds the list", strings.Join(names, " and "))
	} else if names != nil {
		return answer, nil
	}
	if c.Field != "" {
		if f, found := find(r.fields, c.Field); found {
			return f.text, nil
		}
		return "", fmt.Errorf("it has no field %s, which -field names", excerpt(c.Field))
	}
	if reply := chatReply(r.source); reply != nil {
		return anyPuzzle(Hints{}).likeliest(reply), nil
	}
	return "", errors.New("it has no field answer, response, reply or moves; say with -field which holds the list")
}

// value undoes what a spreadsheet may do to a cell: 3.0 for 3, or an apostrophe
// that keeps it text.
func (f field) value() string {
	text := strings.TrimPrefix(strings.TrimSpace(f.text), "'")
	if n, err := strconv.ParseFloat(text, 64); err == nil && n < 1e15 {
		return strconv.FormatFloat(n, 'f', -1, 64)
	}
	return text
}

// set puts a field in place of any with its name.
func (r *record) set(f field) {
	r.fields = append(slices.DeleteFunc(r.fields, func(own field) bool { return own.name == f.name }), f)
}

// adoptEnds takes start and goal for from and to, if one of them holds a position.
// The other may then be a peg.
func (r *record) adoptEnds() {
	holdsPosition := func(f field) bool {
		_, err := ParseBoard(f.value())
		return err == nil && strings.Count(f.value(), "/") != 1 || emptyPeg.MatchString(f.value())
	}
	start, _ := find(r.fields, "start")
	goal, _ := find(r.fields, "goal")
	if start.text+goal.text == "" {
		return
	}
	for name, f := range map[string]field{"from": start, "to": goal} {
		_, isPeg := parsePeg(f.value())
		if own, _ := find(r.fields, name); own.value() == "" && (holdsPosition(f) || isPeg && (holdsPosition(start) || holdsPosition(goal))) {
			r.fields = append([]field{{name: name, text: f.text}}, r.fields...)
		}
	}
}

// emptyPeg shows that a text is meant as a position, though it may be a wrong one.
var emptyPeg = regexp.MustCompile(`^[\d,/]*(-/|/-)[-\d,/]*$|^\[\[.*\]\]$`)

// spec returns the record's puzzle. The flags stand in for the parts it lacks.
func (r record) spec(flags PuzzleSpec) (PuzzleSpec, error) {
	own := PuzzleSpec{disks: unset, pegs: unset}
	for _, f := range r.fields {
		text := f.value()
		var err error
		switch {
		case text == "":
		case f.name == "disks" || f.name == "n":
			err = setOnce(&own.disks, text, 0, maxDisks)
		case f.name == "pegs" || f.name == "stools":
			err = setOnce(&own.pegs, text, 3, maxPegs)
		case f.name == "from":
			own.from = text
		case f.name == "to":
			own.to = text
		}
		if err != nil {
			return own, fmt.Errorf("%s %s: %w", f.name, excerpt(text), err)
		}
	}
	if isPosition(own.from) || isPosition(own.to) {
		flags.disks, flags.pegs = unset, unset
	}
	spec := flags.Overridden(own)
	_, err := spec.build()
	if err == errNoDisks {
		return spec, errors.New("it has no field disks, n or position, and no -n was given")
	}
	return spec, err
}

func setOnce(target *int, text string, least, most int64) error {
	n, err := parseNumber(text, least, most)
	if err == nil && *target != unset && *target != int(n) {
		return fmt.Errorf("another field gives %d", *target)
	}
	*target = int(n)
	return err
}
