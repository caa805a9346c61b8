package main

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// The columns of a sheet: which of them are answers, and to which puzzles.

// A form is a sheet with a column for each puzzle, and a row for each person. Its header
// says which column answers which puzzle, and its answers show whether that was understood.
// Any other file has a form with no columns.
type form struct {
	answers []answerColumn // in the order of the sheet

	unsolved []*setPuzzle          // by anybody so far, in the puzzle's own column
	solvedIn map[*setPuzzle]string // the heading of another column that has a solution
}

// An answerColumn is a column whose heading names a puzzle.
type answerColumn struct {
	place   int
	heading string
	id      string     // as the set spells it, if the set has it
	puzzle  *setPuzzle // or nil
	trusted bool       // it is headed like "Puzzle 2"
}

// columnsIn returns the headings that name puzzles. They are all of one kind: the first of
// these three that there is.
func (s *puzzleSet) columnsIn(headings []string) []answerColumn {
	var named, bare []answerColumn
	for place, heading := range headings {
		heading = strings.TrimSpace(heading)
		if id := s.idAfterPuzzle(heading); id != "" {
			named = append(named, answerColumn{place, heading, id, s.byText[id], true})
		} else if p := s.byText[heading]; p != nil {
			bare = append(bare, answerColumn{place, heading, p.id, p, false})
		}
	}
	if named != nil {
		return named
	}
	if bare != nil {
		return bare
	}
	return s.seriesIn(headings)
}

var (
	// idInHeading matches a whole word, and numberInHeading a number that may be part of one.
	idInHeading     = regexp.MustCompile(`[\pL\d]+([._-][\pL\d]+)*`)
	numberInHeading = regexp.MustCompile(`\d+(\.\d+)*`)
	// puzzleAndID matches "Puzzle" and the word after it.
	puzzleAndID = regexp.MustCompile(`(?i)puzzle[ \x{a0}_#]*(` + idInHeading.String() + `)`)
)

// longestHeading is how much of a cell is searched for ids. A longer one is seldom a heading.
const longestHeading = 500

// idAfterPuzzle returns the id in a heading's first "Puzzle 2", or "". A number that is not in
// the set counts too, so that its answers are not lost.
func (s *puzzleSet) idAfterPuzzle(heading string) string {
	if p := s.withID(heading); p != nil && bareID(heading) != heading {
		return p.id
	}
	for _, match := range puzzleAndID.FindAllStringSubmatch(heading[:min(len(heading), longestHeading)], -1) {
		id := match[1]
		if s.withID(id) == nil && isDigit(id[0]) {
			id = numberInHeading.FindString(id) // as in "Puzzle 2_moves"
		}
		if p := s.withID(id); p != nil {
			return p.id
		}
		if isDigit(id[0]) {
			return id
		}
	}
	return ""
}

// seriesIn returns the headings that start alike and go on with different ids, as
// "Response 1" and "Response 2" do.
func (s *puzzleSet) seriesIn(headings []string) (columns []answerColumn) {
	series := map[string][]answerColumn{} // by what stands before the id
	for place, heading := range headings {
		heading = strings.TrimSpace(heading)
		start := heading[:min(len(heading), longestHeading)]
		words := idInHeading.FindAllStringIndex(start, -1)
		for _, at := range append(words, numberInHeading.FindAllStringIndex(start, -1)...) {
			stem, id := strings.ToLower(start[:at[0]]), start[at[0]:at[1]]
			if p := s.withID(id); p != nil && (p.id == id || isNumber(id)) {
				series[stem] = append(series[stem], answerColumn{place, heading, p.id, p, false})
			}
		}
	}
	for _, stem := range slices.Sorted(maps.Keys(series)) {
		members := series[stem]
		if slices.ContainsFunc(members, func(c answerColumn) bool { return c.id != members[0].id }) {
			columns = append(columns, members...)
		}
	}
	slices.SortStableFunc(columns, func(a, b answerColumn) int { return a.place - b.place })
	return slices.CompactFunc(columns, func(a, b answerColumn) bool { return a.place == b.place })
}

// extends reports whether a heading is another's with more added, as a form adds scores,
// feedback and follow-up questions.
func (c answerColumn) extends(other answerColumn) bool {
	return c.id == other.id && len(c.heading) > len(other.heading) &&
		strings.Contains(strings.ToLower(c.heading), strings.ToLower(other.heading))
}

// headingAdvice ends any doubt about a form's columns.
func headingAdvice(id string) string {
	return fmt.Sprintf(`head each column of answers with its puzzle, like "Puzzle %s", and give no other column such a heading`, id)
}

// newForm refuses a header that has two columns for one puzzle.
func (s *puzzleSet) newForm(headings []string) (*form, error) {
	f := &form{solvedIn: map[*setPuzzle]string{}}
	columns := s.columnsIn(headings)
	if columns == nil {
		return f, nil
	}
	taken := map[string]string{} // the heading for each id
	for _, c := range columns {
		if slices.ContainsFunc(columns, c.extends) {
			continue
		}
		if taken[c.id] != "" {
			return nil, fmt.Errorf("the columns %s and %s may each be the answer to puzzle %s; %s",
				excerpt(taken[c.id]), excerpt(c.heading), c.id, headingAdvice(c.id))
		}
		taken[c.id] = c.heading
		f.answers = append(f.answers, c)
	}
	for _, p := range s.puzzles {
		p.hadNoColumn = p.hadNoColumn || taken[p.id] == ""
		if p.size != nil {
			f.unsolved = append(f.unsolved, p)
		}
	}
	return f, nil
}

// answerAt returns the zero column, with no id, for one that is not an answer.
func (f *form) answerAt(place int) answerColumn {
	i, found := slices.BinarySearchFunc(f.answers, place, func(c answerColumn, place int) int { return c.place - place })
	if !found {
		return answerColumn{}
	}
	return f.answers[i]
}

// isHeader reports whether a row labels the columns where it should answer, as some surveys do
// below the header. It has no moves. It names the puzzles, or has a heading for its owner's name.
func (f *form) isHeader(row record, set *puzzleSet, isName func(heading string) bool) bool {
	if f.answers == nil {
		return false
	}
	g := anyPuzzle(Hints{})
	labels := make([]string, len(row.fields))
	isNameless := false
	for place, cell := range row.fields {
		column := f.answerAt(place)
		_, afterID, _ := strings.Cut(cell.text, column.id)
		switch {
		case column.id == "":
			isNameless = isNameless || isName(cell.name) && fieldName(cell.text) == cell.name
		case g.hasMoves(cell.text) || g.hasMoves(strings.TrimLeft(afterID, ":.)- ")):
			return false
		case !isNumber(cell.plain()):
			labels[place] = cell.text
		}
	}
	isMisplaced := func(c answerColumn) bool { return c.id != f.answerAt(c.place).id }
	named := slices.DeleteFunc(set.columnsIn(labels), isMisplaced)
	return isNameless || len(named) >= min(2, len(f.answers))
}

// witness notes which of the puzzles that nobody has solved a cell solves. One number is no
// solution, though 13 can be a move: sheets are full of ids and scores.
func (f *form) witness(place int, cell field) {
	column := f.answerAt(place)
	isSettled := column.trusted && !slices.Contains(f.unsolved, column.puzzle)
	if len(f.unsolved) == 0 || isSettled || isNumber(cell.plain()) {
		return
	}
	if column.puzzle != nil && column.puzzle.isSolvedBy(cell.text) {
		f.unsolved = slices.DeleteFunc(f.unsolved, func(p *setPuzzle) bool { return p == column.puzzle })
	} else if !column.trusted {
		for _, p := range solvedBy(cell.text, f.unsolved) {
			f.solvedIn[p] = cell.spelled
		}
	}
}

// solvedBy returns those of some puzzles that a text solves. The text is read once for each
// size, and judged only where its moves lead to the goal.
func solvedBy(text string, puzzles []*setPuzzle) (solved []*setPuzzle) {
	lists := map[[2]int]*MoveList{}
	text, _ = cleanText(text)
	for _, p := range puzzles {
		size := [2]int{p.puzzle.Pegs(), p.puzzle.Disks()}
		if lists[size] == nil {
			list, problem := readMoves(text, 0, p.puzzle, p.verifier.Hints)
			if problem != nil {
				list = &MoveList{}
			}
			lists[size] = list
		}
		if lists[size].reachesGoal(p.puzzle) && p.isSolvedBy(text) {
			solved = append(solved, p)
		}
	}
	return solved
}

func (p *setPuzzle) isSolvedBy(text string) bool {
	return p.size != nil && p.verifier.Judge(text).Outcome == Solved
}

func (l *MoveList) reachesGoal(p Puzzle) bool {
	end := reread(l, p, func(_ int, m Move) Move { return m })
	return l.Len() > 0 && end != nil && end.Equal(p.Goal)
}

// confirm refuses a form whose answers, now all seen, show that its header was misread.
func (f *form) confirm() error {
	for _, p := range f.unsolved {
		if heading, found := f.solvedIn[p]; found {
			return fmt.Errorf("puzzle %s is solved only in the column %s, which was not taken for its answers; "+
				"remove that column if it is not to be marked, or else %s", p.id, excerpt(heading), headingAdvice(p.id))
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
		if f.answerAt(column).id == "" {
			owner = append(owner, cell)
		}
		if names.takesPuzzleFrom(cell.name) {
			mapped = append(mapped, cell)
		}
	}
	hasAnswers := false
	for _, a := range f.answers {
		fields := []field{textField(cmp.Or(names["id"], "id"), a.id), textField("answer", cells[a.place])}
		r := record{fields: append(fields, mapped...), owner: owner, damage: row.damage, ofForm: true}
		r.isGap = isNoAnswer(cells[a.place])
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
