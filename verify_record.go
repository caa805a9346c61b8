package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
)

// A Batch says how to take the records of a file.
type Batch struct {
	Map     FieldMap
	Puzzles string // the file that has the records' puzzles, if any
	Grouping

	set *puzzleSet
}

func (c *Batch) rateHeader(headings []string) headerRank {
	has := func(name string) bool {
		return slices.ContainsFunc(headings, func(heading string) bool { return c.Map.isHeadingOf(name, heading) })
	}
	hasEnd := slices.Contains(headings, "start") || slices.Contains(headings, "goal")
	switch {
	case !has("answer") && c.set != nil:
		return c.rateForm(headings, has("id"))
	case !has("answer"):
		return rankByNumber(headings)
	case len(headings) == 1:
		return possibleHeader
	case hasEnd || slices.ContainsFunc([]string{"id", "disks", "pegs", "from", "to"}, has):
		return sureHeader
	}
	return likelyHeader
}

func rankByNumber(headings []string) headerRank {
	return min(headerRank(max(len(headings)-1, 0)), namelessHeader)
}

// rateForm ranks a header that may have a column for each puzzle. One with an id
// ranks as high as one with a puzzle, so that no row of ids below it is taken for it.
func (c *Batch) rateForm(headings []string, hasID bool) headerRank {
	columns := 0
	for _, heading := range headings {
		if _, isPuzzle := c.set.headedBy(heading); isPuzzle {
			columns++
		}
	}
	switch {
	case columns > 1:
		return likelyHeader
	case len(headings) > 1 && (columns == 1 || hasID):
		return possibleHeader
	case columns == 1:
		return narrowHeader
	}
	return rankByNumber(headings)
}

// records streams those of a file. Its error is what kept it from reading on.
func (c *Batch) records(in io.Reader, use func(record) bool) error {
	err := readRecords(in, c.rateHeader, func(row record) bool {
		if c.set == nil {
			return use(row)
		}
		for _, r := range c.set.byColumn(row, c.Map) {
			if !use(r) {
				return false
			}
		}
		return true
	})
	if err == errNoHeader {
		return fmt.Errorf("%w that names the list: answer, response, reply, moves, or the column of -map answer", err)
	}
	return withoutPath(err)
}

// A mark is a verdict, with what the summary needs of its record.
type mark struct {
	Verdict
	group     []label    // its values of -by
	setPuzzle *setPuzzle // or nil
	lost      int        // lines that went with the record
	notUTF8   bool
}

// mark gives a verdict on the list in a record, for the record's puzzle.
func (c *Batch) mark(own record, flags Verifier) mark {
	answer, answerErr := c.answerIn(own) // before the set can give one
	r := own
	r.fields = slices.Clone(own.fields)
	r.adoptEnds()
	id, inSet, idErr := c.identify(&r)
	verifier, puzzleErr := c.verifierFor(r, flags)
	var v Verdict
	if err := cmp.Or(r.damage, idErr, puzzleErr); err != nil {
		v = unreadable(Puzzle{}, &ReadError{Reason: err.Error()})
	} else if answerErr != nil {
		p, _ := verifier.Spec.Resolve()
		v = unreadable(p, &ReadError{Reason: answerErr.Error()})
	} else {
		v = c.judge(r, verifier, answer)
	}
	v.heedAPI(own, c.Map["answer"], answer)
	v.ID = id.asJSON()
	if v.puzzle.Start != nil {
		pegs, disks := v.puzzle.Pegs(), v.puzzle.Disks()
		v.Pegs, v.Disks = &pegs, &disks
		r.fields = append(sizeFields(v.puzzle), r.fields...)
	} else if c.By == "" {
		r.fields = nil
	}
	return mark{v, c.groupOf(r, c.Map["answer"]), inSet, r.lost, slices.ContainsFunc(own.fields, field.isNotUTF8)}
}

func sizeFields(p Puzzle) []field {
	count := func(name string, n int) field {
		return field{name: name, spelled: name, text: strconv.Itoa(n), json: json.RawMessage(strconv.Itoa(n))}
	}
	return []field{count("pegs", p.Pegs()), count("disks", p.Disks())}
}

// loadSet reads the file of -puzzles. Each puzzle gets its size as fields, for -by.
func (c *Batch) loadSet(flags Verifier) (err error) {
	if c.set, err = loadPuzzles(c.Puzzles, c.Map); err != nil {
		return usagef("-puzzles %s: %w", c.Puzzles, err)
	}
	for _, p := range c.set.puzzles {
		if v, err := c.verifierFor(p.record, flags); err == nil {
			puzzle, _ := v.Spec.build()
			p.size = sizeFields(puzzle)
		}
	}
	return nil
}

func (c *Batch) answerIn(r record) (string, error) {
	const advice = "say which holds the list with -field FIELD, or -map answer=FIELD"
	answers, err := c.Map.fields(r, "answer")
	switch {
	case err != nil:
		return "", fmt.Errorf("it has no field %s, which -field or -map answer names", excerpt(c.Map["answer"]))
	case len(answers) == 1:
		return answers[0].text, nil
	case len(answers) > 1:
		return "", fmt.Errorf("it has the fields %s and %s; %s", answers[0].name, answers[1].name, advice)
	}
	if reply := chatReply(r.source); reply != nil {
		return anyPuzzle(Hints{}).likeliest(reply), nil
	}
	return "", errors.New("it has no field answer, response, reply or moves; " + advice)
}

// identify returns a record's id, and completes the record from its puzzle in the set.
func (c *Batch) identify(r *record) (id field, p *setPuzzle, err error) {
	id, _ = find(r.fields, cmp.Or(c.Map["id"], "id"))
	if c.Map["id"] != "" {
		if _, err := c.Map.fields(*r, "id"); err != nil {
			return id, nil, err
		}
	}
	if c.set == nil {
		if c.Map["id"] != "" {
			r.set(field{name: "id", spelled: "id", text: id.text, json: id.json})
		}
		return id, nil, nil
	}
	p, naming, err := c.set.puzzleOf(*r, c.Map)
	if err != nil {
		return id, nil, err
	}
	p.complete(r)
	if bare := bareID(naming.plain()); bare != naming.plain() && c.set.byText[naming.plain()] == nil {
		naming = textField("id", bare)
	}
	return naming, p, nil
}

// verifierFor takes a record's puzzle. The flags stand in for the parts that it lacks.
func (c *Batch) verifierFor(r record, v Verifier) (Verifier, error) {
	own := blankSpec
	parts := []struct {
		name string
		set  func(field) error
	}{
		{"disks", func(f field) error { return setOnce(&own.disks, f.value(), 0, maxDisks) }},
		{"pegs", func(f field) error { return setOnce(&own.pegs, f.value(), 3, maxPegs) }},
		{"from", func(f field) error { return setEnd(&own.from, f.value()) }},
		{"to", func(f field) error { return setEnd(&own.to, f.value()) }},
		{"names", func(f field) error { return v.Hints.SetNames(f.commaList()) }},
	}
	for _, part := range parts {
		fields, err := c.Map.fields(r, part.name)
		if err != nil {
			return v, err
		}
		for _, f := range fields {
			if f.plain() == "" {
				continue
			}
			if err := part.set(f); err != nil {
				return v, fmt.Errorf("%s %s: %w", f.name, excerpt(f.value()), err)
			}
		}
	}
	if isPosition(own.from) || isPosition(own.to) {
		v.Spec.disks, v.Spec.pegs = unset, unset
	}
	v.Spec = v.Spec.Overridden(own).Named(v.Hints.Names)
	if v.Hints.FromZero {
		v.Spec = *cmp.Or(c.endsFromZero(r, v.Spec), &v.Spec)
	}
	_, err := v.Spec.build()
	if err == errNoDisks {
		return v, errors.New("it has no field disks, n, from or to; " +
			"name its own with -map, or give -n if all start as one tower")
	}
	return v, err
}

// endsFromZero returns the spec with other people's peg numbers counted from 0, or nil
// if the record has none that can be. Under toah's own names, from and to, they cannot.
func (c *Batch) endsFromZero(r record, spec PuzzleSpec) *PuzzleSpec {
	shifts := false
	for name, end := range map[string]*string{"from": &spec.from, "to": &spec.to} {
		fields, _ := c.Map.fields(r, name)
		for _, f := range fields {
			isForeign := c.Map[name] != "" || fieldName(f.spelled) != name
			if peg, err := strconv.Atoi(f.value()); err == nil && isForeign {
				*end, shifts = strconv.Itoa(peg+1), true
			}
		}
	}
	if !shifts {
		return nil
	}
	if _, err := spec.build(); err != nil {
		return nil
	}
	return &spec
}

// judge takes other people's peg numbers to count as their list does. A list that
// is solved only if they do not is in doubt.
func (c *Batch) judge(r record, v Verifier, answer string) Verdict {
	verdict := v.Judge(answer)
	if v.Hints.FromZero { // verifierFor has shifted them
		return verdict
	}
	shifted := c.endsFromZero(r, v.Spec)
	if shifted == nil {
		return verdict
	}
	other := Verifier{*shifted, v.Hints}.Judge(answer)
	if other.list == nil || other.list.Label(0) != "0" {
		return verdict
	}
	if verdict.Outcome == Solved && other.Outcome != Solved {
		const reason = "its list numbers the pegs from 0; " +
			"give -names 0- if its start and goal do too, or else call them from and to"
		return unreadable(verdict.puzzle, &ReadError{Reason: reason})
	}
	return other
}

func setOnce(target *int, text string, least, most int64) error {
	n, err := parseNumber(text, least, most)
	if err == nil && *target != unset && *target != int(n) {
		return fmt.Errorf("another field gives %d", *target)
	}
	*target = int(n)
	return err
}

func setEnd(target *string, text string) error {
	if *target != "" && *target != text {
		return fmt.Errorf("another field gives %s", excerpt(*target))
	}
	*target = text
	return nil
}
