package main

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// The columns of a sheet: which of them are answers, and to which puzzles. A heading says so by a
// pattern, and nothing is guessed. If a list of moves stands in another column, there are no marks.

// Columns is what the flags say about the columns of a sheet.
type Columns struct {
	Map     FieldMap
	Pattern *pattern // of -field, or nil
	Grouping
	set *puzzleSet // or nil
}

// A form is the header of a sheet, as it has been understood. A file of JSON has an empty one.
type form struct {
	*Columns
	headings     []string
	answers      map[int]string // if there is a column for each puzzle: its id, by place
	isSettled    bool           // the user has said which columns are the answers
	lacksAnswers bool           // it has no column to mark against the set
	lists        map[int]bool   // the places of the columns in which a list has been seen
	isPastHeader bool           // a row has come
}

// A pattern finds a puzzle's id in a heading.
type pattern struct {
	text   string // as -field has it
	regexp *regexp.Regexp
}

const (
	idMark        = "{id}"
	headingAdvice = `head one column of answers for each puzzle, like "Puzzle 2"`
)

var usualPattern = newPattern("Puzzle " + idMark)

// newPattern takes a text with one idMark. The joints between its words may be of any usual kind.
func newPattern(text string) *pattern {
	const joint, id = `(?:-|[\s\x{a0}_#]*)`, `([\pL\d]+(?:[._-][\pL\d]+)*)`
	loosely := func(words string) string { return strings.Join(strings.Fields(regexp.QuoteMeta(words)), joint) }
	before, after, _ := strings.Cut(text, idMark)
	return &pattern{text, regexp.MustCompile("(?i)" + loosely(before) + joint + id + joint + loosely(after))}
}

// longestHeading is how much of a cell is searched for ids. A longer one is seldom a heading.
const longestHeading = 500

var (
	digits        = regexp.MustCompile(`\d+`)
	leadingNumber = regexp.MustCompile(`^\d+(\.\d+)*`)
	importCode    = regexp.MustCompile(`^\{"\w*Id":`) // as in {"ImportId":"QID1"}
)

// idIn returns the first id that a heading has in the pattern, or "". A number that is not in the
// set counts too, so that its answers are not lost.
func (s *puzzleSet) idIn(heading string, by *pattern) string {
	heading = strings.TrimSpace(heading[:min(len(heading), longestHeading)])
	for _, at := range by.regexp.FindAllStringSubmatchIndex(heading, -1) {
		rest, word := heading[at[2]:], heading[at[2]:at[3]]
		number := leadingNumber.FindString(word) // as in "Puzzle 2_moves"
		if p := cmp.Or(s.withID(rest), s.withID(word), s.withID(number)); p != nil {
			return p.id
		}
		if number != "" {
			return number
		}
	}
	return ""
}

// idsIn returns the id of each heading that has the pattern. If none has, an id alone will do.
func (s *puzzleSet) idsIn(headings []string, by *pattern) (ids map[int]string, areBare bool) {
	ids, bare := map[int]string{}, map[int]string{}
	for place, heading := range headings {
		if id := s.idIn(heading, by); id != "" {
			ids[place] = id
		}
		if p := s.byText[strings.TrimSpace(heading)]; p != nil {
			bare[place] = p.id
		}
	}
	if len(ids) == 0 {
		return bare, true
	}
	return ids, false
}

// hasSeries reports whether two cells have the same words with other numbers, as headings and codes do.
func hasSeries(cells []string) bool {
	seen := map[string]string{} // a cell for each wording
	for _, cell := range cells {
		wording := digits.ReplaceAllString(cell[:min(len(cell), longestHeading)], "0")
		isLabel := strings.ContainsFunc(wording, unicode.IsLetter) && !strings.Contains(wording, "\n")
		if isLabel && cmp.Or(seen[wording], cell) != cell {
			return true
		}
		seen[wording] = cell
	}
	return false
}

func (c *Columns) rateHeader(headings []string) headerRank {
	has := func(name string) bool { return c.Map.hasColumnOf(name, headings) }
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
func (c *Columns) rateForm(headings []string, hasID bool) headerRank {
	ids, areBare := c.set.idsIn(headings, cmp.Or(c.Pattern, usualPattern))
	if slices.ContainsFunc(headings, answersWithMoves) { // a row of answers has numbers too, and may name its puzzles
		if areBare {
			return rankByNumber(headings)
		}
		ids = nil
	}
	switch {
	case len(ids) > 1:
		return likelyHeader
	case len(headings) > 1 && (len(ids) == 1 || hasID || hasSeries(headings) || slices.ContainsFunc(headings, c.groupsBy)):
		return possibleHeader
	case len(ids) == 1:
		return narrowHeader
	}
	return rankByNumber(headings)
}

// answersWithMoves reports whether a cell has moves, perhaps after a label like "Puzzle 1:".
func answersWithMoves(cell string) bool {
	g := anyPuzzle(Hints{})
	return g.hasMoves(cell) || g.hasMoves(cell[strings.IndexAny(cell, ":.)-")+1:])
}

// formOf looks for a column for each puzzle first, unless -field names the one column of answers.
func (c *Columns) formOf(headings []string) (*form, error) {
	f := &form{Columns: c, headings: headings, answers: map[int]string{}, lists: map[int]bool{}}
	f.isSettled = c.Map["answer"] != ""
	if c.set == nil || f.isSettled {
		return f, nil
	}
	err := f.takeAnswers(cmp.Or(c.Pattern, usualPattern))
	hasColumn := c.Pattern == nil && c.Map.hasColumnOf("answer", columnNames(headings))
	f.lacksAnswers = headings != nil && len(f.answers) == 0 && !hasColumn
	return f, err
}

// takeAnswers leaves out a heading that is another's with more added, as a form adds scores,
// feedback and follow-up questions. Two that remain for one puzzle are refused.
func (f *form) takeAnswers(by *pattern) error {
	ids, areBare := f.set.idsIn(f.headings, by)
	if len(ids) == 0 {
		return nil
	}
	f.isSettled = f.Pattern != nil && !areBare
	places := slices.Sorted(maps.Keys(ids))
	slices.SortStableFunc(places, func(a, b int) int { return len(f.heading(a)) - len(f.heading(b)) })
	taken := map[string]string{} // the heading for each id
	for _, place := range places {
		id, heading := ids[place], f.heading(place)
		switch shortest := taken[id]; {
		case shortest == "":
			taken[id], f.answers[place] = heading, id
		case len(heading) == len(shortest) || !strings.Contains(strings.ToLower(heading), strings.ToLower(shortest)):
			return fmt.Errorf("the columns %s and %s may each be the answer to puzzle %s; %s",
				excerpt(shortest), excerpt(heading), id, headingAdvice)
		}
	}
	for _, p := range f.set.puzzles {
		p.hadNoColumn = p.hadNoColumn || taken[p.id] == ""
	}
	return nil
}

func (f *form) heading(place int) string { return strings.TrimSpace(f.headings[place]) }

// isHeader reports whether a row labels the columns where it should answer, as some surveys do
// below the header. It has no moves. It names the puzzles, or has a heading for its owner's name, or codes.
func (f *form) isHeader(row record) bool {
	g := anyPuzzle(Hints{})
	named, hasLabel := 0, false
	var answers []string
	for place, cell := range row.fields {
		id := f.answers[place]
		_, afterID, _ := strings.Cut(cell.text, id)
		switch {
		case id == "":
			hasLabel = hasLabel || fieldName(cell.text) == cell.name && f.groupsBy(cell.name)
			continue
		case g.hasMoves(cell.text) || g.hasMoves(strings.TrimLeft(afterID, ":.)- ")):
			return false
		case f.set.idIn(cell.text, usualPattern) == id:
			named++
		}
		hasLabel = hasLabel || importCode.MatchString(cell.text)
		answers = append(answers, cell.text)
	}
	return hasLabel || named >= min(2, len(f.answers)) || hasSeries(answers)
}

// noteLists looks for two moves or more in each cell that is no name or position. One will do in an answer.
func (f *form) noteLists(row record) {
	for place, cell := range row.fields {
		isEnd := f.Map.takesPuzzleFrom(cell.name) || slices.Contains([]string{"from", "to", "start", "goal"}, cell.name)
		if isEnd || f.groupsBy(cell.name) || f.lists[place] {
			continue
		}
		moves := anyPuzzle(Hints{}).weight(cell.text, moveItem, echoItem, foreignItem)
		if moves > 1 || moves == 1 && (f.isMarked(place) || f.set != nil && f.mayAskAPuzzle(cell.name)) {
			f.lists[place] = true
		}
	}
}

func (f *form) isMarked(place int) bool {
	isOnlyAnswer := len(f.answers) == 0 && !f.lacksAnswers && f.Map.isHeadingOf("answer", fieldName(f.headings[place]))
	return f.answers[place] != "" || isOnlyAnswer
}

// mayAskAPuzzle reports whether a heading has the number of one with no column. One move is a list there.
func (f *form) mayAskAPuzzle(heading string) bool {
	return slices.ContainsFunc(digits.FindAllString(heading, -1), func(id string) bool {
		p := f.set.withID(id)
		return p != nil && (f.lacksAnswers || p.hadNoColumn)
	})
}

// requireAllMarked refuses a sheet, now all seen, with no answers or with lists that were not marked.
// It picks no column, as nothing tells answers from a key.
func (f *form) requireAllMarked() error {
	const mostNamed = 6
	advice := "say which are the answers: give -field their heading"
	if f.set != nil {
		advice += fmt.Sprintf(", with %s for the puzzle's id, as in -field %s; or %s", idMark, shellQuoted("Response "+idMark), headingAdvice)
	}
	var named []string
	isAllMarked := true
	for _, place := range slices.Sorted(maps.Keys(f.lists)) {
		named = append(named, excerpt(cmp.Or(f.heading(place), fmt.Sprint("column ", place+1))))
		isAllMarked = isAllMarked && f.isMarked(place)
	}
	if len(named) > mostNamed {
		named = append(named[:mostNamed], "and more")
	}
	switch {
	case !isAllMarked:
		return fmt.Errorf("these columns hold lists of moves: %s; %s", strings.Join(named, ", "), advice)
	case f.lacksAnswers:
		return fmt.Errorf("no heading is like %s; %s", excerpt(cmp.Or(f.Pattern, usualPattern).text), advice)
	}
	return nil
}

// records makes one for each puzzle of a row. The row's other cells are its owner's, and say
// nothing of the puzzle unless -map names them.
func (f *form) records(row record) (records []record) {
	if f.lacksAnswers {
		return nil
	}
	const reason = "the row that starts with %s is made of headings; keep one row of headings, and remove the others"
	if row.repeatsHeader() {
		row.damage = markError{fmt.Errorf(reason, excerpt(row.fields[0].text))}
	} else if !f.isPastHeader && len(f.answers) > 0 && f.isHeader(row) {
		const orPerson = "; if it is a person, move the row down or clear its answers"
		row.damage = markError{fmt.Errorf(reason+orPerson, excerpt(row.fields[0].text))}
	}
	f.isPastHeader = true
	if len(f.answers) == 0 {
		return []record{row}
	}
	var owner, grouped, mapped []field
	cells := make([]string, len(f.headings))
	for place, cell := range row.fields {
		cells[place] = cell.text
		if f.answers[place] == "" {
			owner = append(owner, cell)
		}
		if f.answers[place] == "" && strings.Contains(cmp.Or(f.By, "disks"), cell.name) {
			grouped = append(grouped, cell)
		}
		if f.Map.takesPuzzleFrom(cell.name) {
			mapped = append(mapped, cell)
		}
	}
	hasAnswers := false
	for _, place := range slices.Sorted(maps.Keys(f.answers)) {
		id, text := f.answers[place], cells[place]
		fields := []field{textField(cmp.Or(f.Map["id"], "id"), id), textField("answer", text)}
		r := record{fields: append(fields, mapped...), owner: owner, damage: row.damage, ofForm: true}
		owner = grouped // the first record has shown all that -by could name
		isOtherQuestion := f.set.byText[id] == nil && !anyPuzzle(Hints{}).hasMoves(text)
		r.isGap = isNoAnswer(text) || isOtherQuestion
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
