package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
)

// A puzzleSet is the file of -puzzles.
type puzzleSet struct {
	file     string
	puzzles  []*setPuzzle
	byText   map[string]*setPuzzle
	byNumber map[string][]*setPuzzle // 3.1 and 3.10 share a key
}

// A setPuzzle is one line of a set, without its prompt or any answer.
type setPuzzle struct {
	id     string
	fields []field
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
	p := &setPuzzle{id: id.plain()}
	if r.damage != nil || p.id == "" {
		return fmt.Errorf("puzzle %d: %w", len(s.puzzles)+1, cmp.Or(r.damage, errors.New("it has no id")))
	}
	if s.byText[p.id] != nil {
		return fmt.Errorf("it has the id %s twice", excerpt(p.id))
	}
	r.adoptEnds()
	for _, f := range r.fields {
		if f.name != "prompt" && !slices.Contains(answerFields, f.name) {
			p.fields = append(p.fields, f)
		}
	}
	s.puzzles = append(s.puzzles, p)
	s.byText[p.id] = p
	number := asNumber(p.id)
	s.byNumber[number] = append(s.byNumber[number], p)
	return nil
}

// withID matches an id as text first, and as a number only if that finds one puzzle.
func (s *puzzleSet) withID(id string) *setPuzzle {
	if p := s.byText[id]; p != nil {
		return p
	}
	if equals := s.byNumber[asNumber(id)]; len(equals) == 1 {
		return equals[0]
	}
	return nil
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
		return nil, field{}, errors.New("it has no id or custom_id, which -puzzles needs; name another field with -map id=FIELD")
	}
	if len(claims) == 0 {
		claims = ids[:1]
	}
	id, p := claims[0], s.withID(claims[0].plain())
	for _, other := range claims[1:] {
		if s.withID(other.plain()) != p {
			return nil, id, fmt.Errorf("its fields %s and %s differ; say with -map id=FIELD which names the puzzle", id.spelled, other.spelled)
		}
	}
	if p == nil {
		return nil, id, fmt.Errorf("%s has no puzzle with its %s, %s", s.file, id.name, excerpt(id.text))
	}
	return p, id, nil
}

// looksLikeID reports whether a field that names no puzzle of the set was meant to:
// it is a number, or a cell left blank. A field like "puzzle": "hanoi" was not.
func (f field) looksLikeID() bool {
	isBlankCell := f.json == nil && isBlankText(f.text)
	return isBlankCell || isNumber(strings.ReplaceAll(strings.TrimPrefix(f.plain(), "#"), ".", ""))
}

// complete gives a record the puzzle's id, and the fields that it lacks.
func (p *setPuzzle) complete(r *record) {
	for _, f := range p.fields {
		if own, _ := find(r.fields, f.name); own.plain() == "" {
			r.set(f)
		}
	}
	r.set(field{name: "id", spelled: "id", text: p.id})
}
