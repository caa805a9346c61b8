package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
)

// The set of -puzzles, and how a record finds its puzzle there.

// A puzzleSet is the file of -puzzles.
type puzzleSet struct {
	file     string
	puzzles  []*setPuzzle
	byText   map[string]*setPuzzle
	byNumber map[string][]*setPuzzle // 3.1 and 3.10 share a key
}

// A setPuzzle is one line of a set, without its prompt or any answer.
type setPuzzle struct {
	record
	id          string
	puzzle      Puzzle  // empty unless it gives a whole one
	size        []field // the pegs and disks of that
	hadNoColumn bool    // in some form
}

func loadPuzzles(name string, names FieldMap) (*puzzleSet, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer file.Close()
	set := &puzzleSet{file: name, byText: map[string]*setPuzzle{}, byNumber: map[string][]*setPuzzle{}}
	rank := func(headings []string) headerRank {
		if slices.Contains(headings, "id") || slices.Contains(headings, fieldName(names["id"])) {
			return sureHeader
		}
		return noHeader
	}
	var problem error
	err = readRecords(file, rank, func(r record) bool {
		problem = set.add(r, names)
		return problem == nil
	})
	return set, cmp.Or(problem, withoutPath(err))
}

func (s *puzzleSet) add(r record, names FieldMap) error {
	id, found := find(r.fields, "id")
	if !found && names["id"] != "" {
		id, _ = find(r.fields, names["id"])
	}
	key := strings.Clone(id.plain())
	if r.damage != nil || key == "" {
		return fmt.Errorf("puzzle %d: %w", len(s.puzzles)+1, cmp.Or(r.damage, errors.New("it has no id")))
	}
	if s.byText[key] != nil {
		return fmt.Errorf("it has the id %s twice", excerpt(key))
	}
	p := &setPuzzle{id: key}
	r.adoptEnds()
	for _, f := range r.fields {
		if f.name != "prompt" && !slices.Contains(answerFields, f.name) {
			f.text = strings.Clone(f.text) // a cell holds on to its whole row
			p.fields = append(p.fields, f)
		}
	}
	p.set(field{name: "id", spelled: "id", text: key, json: id.json})
	s.puzzles = append(s.puzzles, p)
	s.byText[key] = p
	number := asNumber(bareID(key))
	s.byNumber[number] = append(s.byNumber[number], p)
	return nil
}

// withID matches an id as text first, and as a number only if that finds one puzzle.
func (s *puzzleSet) withID(id string) *setPuzzle {
	if p := cmp.Or(s.byText[id], s.byText[bareID(id)]); p != nil {
		return p
	}
	if equals := s.byNumber[asNumber(bareID(id))]; len(equals) == 1 {
		return equals[0]
	}
	return nil
}

// bareID takes "Puzzle 2", as a printed sheet has it, for 2.
func bareID(id string) string {
	const word = "puzzle"
	if len(id) > len(word) && hasPrefixFold(id, word) {
		return strings.TrimLeft(id[len(word):], " \u00a0_#-")
	}
	return id
}

// puzzleOf returns a record's puzzle, and the field that names it. An API may add
// an id of its own, so a custom_id that is in the set comes first.
func (s *puzzleSet) puzzleOf(r record, names FieldMap) (*setPuzzle, field, error) {
	ids, err := names.fields(r, "id")
	if err != nil {
		return nil, field{}, err
	}
	var claims []field
	for _, id := range ids {
		p := s.withID(id.plain())
		if p != nil && id.name == "custom_id" {
			return p, id, nil
		}
		if p != nil || id.name != "custom_id" && id.looksLikeID() {
			claims = append(claims, id)
		}
	}
	if len(ids) == 0 {
		const reason = "it has no id or custom_id, which -puzzles needs; name another field with -map id=FIELD"
		return nil, field{}, errors.New(reason)
	}
	if len(claims) == 0 {
		claims = ids[:1]
	}
	id, p := claims[0], s.withID(claims[0].plain())
	for _, other := range claims[1:] {
		if s.withID(other.plain()) != p {
			const reason = "its fields %s and %s differ; say with -map id=FIELD which names the puzzle"
			return nil, id, fmt.Errorf(reason, id.spelled, other.spelled)
		}
	}
	if p == nil {
		return nil, id, fmt.Errorf("%s has no puzzle with its %s, %s; mend that, or name another field with -map id=FIELD",
			s.file, id.name, excerpt(id.text))
	}
	return p, id, nil
}

// looksLikeID reports whether a field that names no puzzle of the set was meant to:
// it is a number, or a cell left blank. A field like "puzzle": "hanoi" was not.
func (f field) looksLikeID() bool {
	isBlankCell := f.json == nil && isBlankText(f.text)
	return isBlankCell || isNumber(strings.ReplaceAll(strings.TrimPrefix(bareID(f.plain()), "#"), ".", ""))
}

// complete gives a record the puzzle's id, and the fields that it lacks.
func (p *setPuzzle) complete(r *record) {
	for _, f := range p.fields {
		if own, _ := find(r.fields, f.name); own.plain() == "" || f.name == "id" {
			r.set(f)
		}
	}
}

func (p *setPuzzle) label(name string) label {
	f, found := find(slices.Concat(p.size, p.fields), name)
	return labelOf(name, f, found)
}
