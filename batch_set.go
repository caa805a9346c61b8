package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
)

// The set of -puzzles, and the form: a sheet with a column for each of them.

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
	size        []field  // its pegs and disks, if it gives a whole puzzle
	verifier    Verifier // likewise
	hadNoColumn bool     // in some form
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
	if len(id) > len(word) && strings.EqualFold(id[:len(word)], word) {
		return strings.TrimLeft(id[len(word):], " \u00a0_#")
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
		const reason = "it has no id or custom_id, which -puzzles needs; name another field with -map id=FIELD, " +
			`or head each answer's column like "Puzzle 1"`
		return nil, field{}, fieldError{errors.New(reason)}
	}
	if len(claims) == 0 {
		claims = ids[:1]
	}
	id, p := claims[0], s.withID(claims[0].plain())
	for _, other := range claims[1:] {
		if s.withID(other.plain()) != p {
			const reason = "its fields %s and %s differ; say with -map id=FIELD which names the puzzle"
			return nil, id, fieldError{fmt.Errorf(reason, id.spelled, other.spelled)}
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

// A form is a sheet with a column for each puzzle, and a row for each person. Its header
// settles, once, which column answers which puzzle. Any other file has a form with no columns.
type form struct {
	answers  []columnClaim        // in the order of the sheet
	suspects map[int][]*setPuzzle // by column: what it might answer after all
}

// A columnClaim is a puzzle's id in a heading.
type columnClaim struct {
	column   int
	heading  string
	id       string
	stem     string // what stands before the id
	strength strength
}

// A strength says how plainly a heading names a puzzle.
type strength int

const (
	byChance strength = iota // "Q3", with no Q1 or Q2
	inSeries                 // "Response 1", beside "Response 2"
	byName                   // "2", "Puzzle 2: your moves"
)

// idInHeading matches a whole word, and numberInHeading a number that may be part of one.
var (
	idInHeading     = regexp.MustCompile(`[\pL\d]+([._-][\pL\d]+)*`)
	numberInHeading = regexp.MustCompile(`\d+(\.\d+)*`)
)

// claims returns each id that the headings have in them. A number that is not in the set
// counts too, after "Puzzle" or in a series, so that its answers are not lost.
func (s *puzzleSet) claims(headings []string) (claims []columnClaim) {
	const longestHeading = 500             // a longer cell is an answer, or has numbers by chance
	series := map[string]map[string]bool{} // the ids of the set after each stem
	for column, heading := range headings {
		heading = strings.TrimSpace(heading)
		if id, isPuzzle := s.headedBy(heading); isPuzzle {
			claims = append(claims, columnClaim{column, heading, s.spelling(id), "", byName})
			continue
		}
		if len(heading) > longestHeading {
			continue
		}
		first := len(claims)
		words := idInHeading.FindAllStringIndex(heading, -1)
		for _, at := range append(words, numberInHeading.FindAllStringIndex(heading, -1)...) {
			id, stem := heading[at[0]:at[1]], strings.ToLower(heading[:at[0]])
			claim := columnClaim{column, heading, s.spelling(id), stem, byChance}
			if s.byText[id] == nil && !isNumber(id) || slices.Contains(claims[first:], claim) {
				continue
			}
			claims = append(claims, claim)
			if series[stem] == nil {
				series[stem] = map[string]bool{}
			}
			if s.byText[claim.id] != nil {
				series[stem][claim.id] = true
			}
		}
	}
	for i, claim := range claims {
		if claim.strength == byChance && len(series[claim.stem]) > 1 {
			claims[i].strength = inSeries
		}
	}
	isStray := func(c columnClaim) bool { return c.strength == byChance && s.byText[c.id] == nil }
	return slices.DeleteFunc(claims, isStray)
}

// headedBy returns the id that a column's heading is, or begins with after "Puzzle".
// A number there that is not in the set counts too, so that its answers are not lost.
func (s *puzzleSet) headedBy(heading string) (id string, isPuzzle bool) {
	id = bareID(heading)
	if s.withID(heading) != nil {
		return id, true
	}
	if id == heading {
		return "", false
	}
	if end := strings.IndexAny(id, " \u00a0\n:,;()["); end >= 0 {
		id = id[:end]
	}
	id = strings.TrimRight(id, ".-")
	return id, s.withID(id) != nil || id != "" && isDigit(id[0])
}

// spelling returns an id as the set has it, if it does.
func (s *puzzleSet) spelling(id string) string {
	if p := s.withID(id); p != nil {
		return p.id
	}
	return id
}

// extends reports whether a heading is another's with more added, as a form adds scores,
// feedback and follow-up questions.
func (c columnClaim) extends(other columnClaim) bool {
	return c.id == other.id && len(c.heading) > len(other.heading) &&
		strings.Contains(strings.ToLower(c.heading), strings.ToLower(other.heading))
}

// isBeatenIn reports whether another heading names the puzzle more plainly. A series that is
// beaten for one puzzle, as "Week 1" is by "Puzzle 1", is about something else throughout.
func (c columnClaim) isBeatenIn(all []columnClaim) bool {
	ids := map[string]bool{c.id: true}
	for _, other := range all {
		if c.strength == inSeries && other.strength == inSeries && other.stem == c.stem {
			ids[other.id] = true
		}
	}
	beats := func(other columnClaim) bool { return ids[other.id] && other.strength > c.strength }
	return slices.ContainsFunc(all, beats)
}

func (f *form) isAnswer(column int) bool {
	return slices.ContainsFunc(f.answers, func(c columnClaim) bool { return c.column == column })
}

// check wants one column for a puzzle, and one puzzle for a column.
func (f *form) check(set *puzzleSet) error {
	for i, a := range f.answers {
		if a.strength == inSeries && set.byText[a.id] == nil {
			return fmt.Errorf(`the column %s is numbered like the answers, but %s has no puzzle %s; `+
				`rename each answer's column like "Puzzle 1"`, excerpt(a.heading), set.file, a.id)
		}
		for _, b := range f.answers[i+1:] {
			if a.id == b.id {
				return fmt.Errorf(`the columns %s and %s may each be the answer to puzzle %s; `+
					`rename the one that is to "Puzzle %[3]s", and take the %[3]s out of the other`,
					excerpt(a.heading), excerpt(b.heading), a.id)
			}
			if a.column == b.column {
				return fmt.Errorf(`the column %s may answer puzzle %s or %s; rename it like "Puzzle %[2]s"`,
					excerpt(a.heading), a.id, b.id)
			}
		}
	}
	return nil
}

// noteColumns returns the puzzles that have none, and remembers them for the summary.
func (s *puzzleSet) noteColumns(answers []columnClaim) (lacking []*setPuzzle) {
	for _, p := range s.puzzles {
		if !slices.ContainsFunc(answers, func(c columnClaim) bool { return c.id == p.id }) {
			p.hadNoColumn = true
			lacking = append(lacking, p)
		}
	}
	return lacking
}

// lostAnswerIn refuses a row that would lose a mark: a column that was not taken solves a
// puzzle that it might be for.
func (f *form) lostAnswerIn(row record) error {
	for column, cell := range row.fields {
		suspects := f.suspects[column]
		if suspects == nil || !anyPuzzle(Hints{}).hasMoves(cell.text) {
			continue
		}
		for _, p := range suspects {
			if p != nil && p.size != nil && p.verifier.Judge(cell.text).Outcome == Solved {
				return fmt.Errorf(`the column %s has a solution of puzzle %s, but is not taken for its answer; `+
					`rename it to "Puzzle %[2]s", or remove it`, excerpt(cell.spelled), p.id)
			}
		}
	}
	return nil
}

// records makes one for each puzzle of a row. The row's other cells are its owner's, and say
// nothing of the puzzle unless -map names them.
func (f *form) records(row record, names FieldMap) (records []record) {
	if f.answers == nil {
		return []record{row}
	}
	var owner, mapped []field
	cells := make([]string, len(row.headings))
	for column, cell := range row.fields {
		cells[column] = cell.text
		if !f.isAnswer(column) {
			owner = append(owner, cell)
		}
		if names.takesPuzzleFrom(cell.name) {
			mapped = append(mapped, cell)
		}
	}
	hasAnswers := false
	for _, a := range f.answers {
		fields := []field{textField(cmp.Or(names["id"], "id"), a.id), textField("answer", cells[a.column])}
		r := record{fields: append(fields, mapped...), owner: owner, damage: row.damage}
		r.isGap = isNoAnswer(cells[a.column])
		if !r.isGap {
			r.lost, row.lost = row.lost, 0
			hasAnswers = true
		}
		records = append(records, r)
	}
	if !hasAnswers && row.damage != nil {
		return []record{row}
	}
	return records
}

// isNoAnswer reports whether a cell is blank, or has the dash that forms put in its place.
func isNoAnswer(text string) bool { return strings.Trim(strings.TrimSpace(text), "'-–—") == "" }
