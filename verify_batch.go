package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Batch says how to take the records of a file.
type Batch struct {
	Field string // where the list is, or "" for the usual names
	By    string // what the summary goes by, or "" for the disks
}

func (c Batch) isAnswer(name string) bool {
	if c.Field != "" {
		return strings.EqualFold(name, c.Field)
	}
	return slices.Contains(answerFields, name)
}

// check gives a verdict on the list in a record, for the record's puzzle.
func (c Batch) check(r record, flags Verifier) Verdict {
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
	if v.Record = r.number; v.puzzle.Start != nil {
		pegs, disks := v.puzzle.Pegs(), v.puzzle.Disks()
		v.Pegs, v.Disks = &pegs, &disks
		v.By = map[string]string{"pegs": strconv.Itoa(pegs), "disks": strconv.Itoa(disks)}[strings.ToLower(c.By)]
	}
	for _, f := range r.fields {
		if f.name == "id" {
			if v.ID = bytes.ToValidUTF8(f.json, []byte("\ufffd")); f.json == nil {
				v.ID, _ = json.Marshal(f.text)
			}
		}
		if c.By != "" && strings.EqualFold(f.name, c.By) {
			v.By = cmp.Or(v.By, strings.TrimSpace(f.text))
		}
	}
	return v
}

func (c Batch) answerIn(r record) (answer string, err error) {
	var names []string
	for _, f := range r.fields {
		if c.isAnswer(f.name) {
			answer, names = f.text, append(names, f.name)
		}
	}
	switch {
	case len(names) > 1:
		return "", fmt.Errorf("it has the fields %s; say with -field which holds the list", strings.Join(names, " and "))
	case names == nil && c.Field != "":
		return "", fmt.Errorf("it has no field %s, which -field names", excerpt(c.Field))
	case names == nil:
		return "", errors.New("it has no field answer, response, reply or moves; say with -field which holds the list")
	}
	return answer, nil
}

// spec returns the record's puzzle. The flags stand in for the parts it lacks.
func (r record) spec(flags PuzzleSpec) (PuzzleSpec, error) {
	own := PuzzleSpec{disks: unset, pegs: unset}
	for _, f := range r.fields {
		text := strings.TrimSpace(f.text)
		if n, err := strconv.ParseFloat(text, 64); err == nil {
			text = strconv.FormatFloat(n, 'g', -1, 64) // a spreadsheet may write 3 as 3.0
		}
		var err error
		switch {
		case text == "":
		case f.name == "disks" || f.name == "n":
			err = setOnce(&own.disks, text, 0, maxDisks)
		case f.name == "pegs" || f.name == "stools":
			err = setOnce(&own.pegs, text, 3, maxPegs)
		case f.name == "from":
			own.from = strings.TrimPrefix(text, "'") // which keeps a cell text
		case f.name == "to":
			own.to = strings.TrimPrefix(text, "'")
		}
		if err != nil {
			return own, fmt.Errorf("%s %s: %w", f.name, excerpt(text), err)
		}
	}
	if isPosition(own.from) || isPosition(own.to) {
		flags.disks, flags.pegs = unset, unset
	}
	spec := flags.Overridden(own)
	_, err := spec.Resolve()
	if err == errNoDisks {
		return spec, errors.New("it has no field disks, n or position, and no -n was given")
	} else if err != nil {
		return spec, errors.New(strings.TrimPrefix(err.Error(), "-"))
	}
	return spec, nil
}

func setOnce(target *int, text string, least, most int64) error {
	n, err := parseNumber(text, least, most)
	if err == nil && *target != unset && *target != int(n) {
		return fmt.Errorf("another field gives %d", *target)
	}
	*target = int(n)
	return err
}
