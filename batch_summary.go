package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
)

// The summary of a batch: its verdicts added up by group, as marks.

// A tally adds up some marks.
type tally struct {
	group              []label
	verdicts           map[Outcome]int
	answers, failed    int   // the second counts the requests among them that brought nothing
	shortest, unjudged int   // of the solved: in the fewest moves; the fewest not known
	faults             []int // the bad_move of each illegal list

	owed   int                  // puzzles of the set
	shares map[*setPuzzle]share // of those that it has answered
}

// A share counts one group's answers to one puzzle.
type share struct{ solved, answers int32 }

func newTally(group []label) *tally {
	return &tally{group: group, verdicts: map[Outcome]int{}, shares: map[*setPuzzle]share{}}
}

func (t *tally) add(v Verdict) {
	t.answers++
	t.verdicts[v.Outcome]++
	switch {
	case v.BadMove > 0:
		t.faults = append(t.faults, v.BadMove)
	case v.Outcome != Solved:
	case v.Fewest == nil:
		t.unjudged++
	case v.Fewest.Cmp(big.NewInt(int64(v.Length))) == 0:
		t.shortest++
	}
}

// medianFault returns "" if no list is illegal.
func (t *tally) medianFault() string {
	count := len(t.faults)
	if count == 0 {
		return ""
	}
	slices.Sort(t.faults)
	sum := t.faults[(count-1)/2] + t.faults[count/2]
	return strconv.FormatFloat(float64(sum)/2, 'f', -1, 64)
}

func (t *tally) inWords() string {
	var counts []string
	for _, outcome := range []Outcome{Solved, Unfinished, Illegal, Unreadable} {
		if t.verdicts[outcome] > 0 {
			counts = append(counts, strconv.Itoa(t.verdicts[outcome])+" "+string(outcome))
		}
	}
	return strings.Join(counts, ", ")
}

// A score is what some groups have earned of what they could.
type score struct {
	earned           float64
	possible         int
	missing, repeats int // puzzles that have no answer, and that have several
}

// percent returns "" where nothing was possible.
func (s score) percent() string {
	if s.possible == 0 {
		return ""
	}
	return strconv.FormatFloat(100*s.earned/float64(s.possible), 'f', 1, 64)
}

// A summary has a tally for each group of marks, and one for them all. It keeps no
// answer's text.
type summary struct {
	set    *puzzleSet // or nil
	groups map[string]*tally
	total  *tally

	// The set, by those fields of -by that its puzzles have:
	setFields []string
	owed      map[string]int
	keys      map[*setPuzzle]string

	grounded map[string]bool       // the files in which a record has a puzzle of the set, and an answer
	strays   []mark                // of each file, the first record that lacks one of the two for a fault of its own
	owners   map[*setPuzzle]string // the person who has each id in a sheet, or nil once two share one
	rows     int                   // of those people
	solved   map[[2]string]int     // by file and column, if that were the id; "" is the column that is

	lost       int
	apiWords   map[apiWord]int
	unreadable []mark // the first few, and each file that could not be read to its end
}

func newSummary(set *puzzleSet) *summary {
	return &summary{
		set:      set,
		groups:   map[string]*tally{},
		total:    newTally(nil),
		grounded: map[string]bool{},
		owners:   map[*setPuzzle]string{},
		solved:   map[[2]string]int{},
		apiWords: map[apiWord]int{},
	}
}

func (s *summary) add(m mark) {
	const mostUnreadable = 5
	t := s.tallyOf(m.group)
	t.add(m.Verdict)
	s.total.add(m.Verdict)
	if s.set != nil {
		s.credit(t, m)
		s.noteGround(m)
	}
	if m.isBlank && m.API == requestFailed {
		t.failed++
	}
	s.lost += m.lost
	s.apiWords[m.API]++
	if m.Outcome == Unreadable && (len(s.unreadable) < mostUnreadable || m.Record == 0) {
		s.unreadable = append(s.unreadable, m)
	}
}

func (s *summary) noteGround(m mark) {
	isFirst := len(s.strays) == 0 || s.strays[len(s.strays)-1].File != m.File
	if m.setPuzzle != nil && !m.isBlank {
		s.grounded[m.File] = true
	} else if m.isStray && isFirst {
		s.strays = append(s.strays, m)
	}
	for _, column := range m.solvedBy {
		s.solved[[2]string{m.File, column}]++
	}
	if m.Outcome == Solved {
		s.solved[[2]string{m.File, ""}]++
	}
	isNoName := func(l label) bool {
		return slices.Contains(s.setFields, l.name) || slices.Contains(verdictKeys, l.name)
	}
	if person := slices.DeleteFunc(slices.Clone(m.group), isNoName); m.mayBeRoll && len(person) > 0 && s.owners != nil {
		s.rows++
		s.owners[m.setPuzzle] = cmp.Or(s.owners[m.setPuzzle], keyOf(person))
		if s.owners[m.setPuzzle] != keyOf(person) {
			s.owners = nil
		}
	}
}

// requireGround refuses marks on a set that would be 0 only because no record was understood, or whose ids
// only number the people. One file of several may be all blank, as somebody's who answered nothing.
func (s *summary) requireGround() error {
	const reason = "no record has both a puzzle of %s and an answer"
	for _, m := range s.strays {
		if !s.grounded[m.File] {
			return usagef("%s cannot be marked: "+reason+"; in record %d, %s",
				excerpt(m.File), s.set.file, m.Record, m.Reason)
		}
	}
	if err := s.requireBestID(); err != nil {
		return err
	}
	// The puzzles' column may also be missing, or have other names for them than the set has.
	people := len(slices.Compact(slices.Sorted(maps.Values(s.owners))))
	haveSeveralRows := people > 0 && 2*s.rows >= 3*people
	if people == len(s.owners) && haveSeveralRows && len(s.set.puzzles) > 1 && s.total.verdicts[Solved] < s.rows {
		return usagef("there are no marks: each person has an id of their own; name the puzzle's column with -map id=FIELD")
	}
	if s.set == nil || len(s.grounded) > 0 {
		return nil
	}
	if len(s.unreadable) > 0 {
		first := s.unreadable[0]
		return usagef("%s cannot be marked: "+reason+": %s", excerpt(first.File), s.set.file, first.Reason)
	}
	return usagef("there is nothing to mark: "+reason, s.set.file)
}

// requireBestID refuses a sheet in which another column, taken for the id, solves more. It names the best.
func (s *summary) requireBestID() (err error) {
	const reason = "%s cannot be marked: with the column %s for the id, %d of its answers are solved, and not %d; " +
		"give -map id=%s if that names the puzzles, or else -map id=FIELD"
	most := 0
	for _, key := range slices.SortedFunc(maps.Keys(s.solved), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) }) {
		file, column := key[0], key[1]
		if own := s.solved[[2]string{file, ""}]; s.solved[key]-own > most {
			most = s.solved[key] - own
			err = usagef(reason, excerpt(file), excerpt(column), s.solved[key], own, shellQuoted(column))
		}
	}
	return err
}

func (s *summary) tallyOf(group []label) *tally {
	key := keyOf(group)
	if s.groups[key] == nil {
		s.groups[key] = newTally(group)
	}
	return s.groups[key]
}

// enrol gives a row to someone who has left a puzzle out. A gap has no verdict to be
// grouped by, only its file.
func (s *summary) enrol(m mark) {
	for i, l := range m.group {
		if !l.found && l.name == "file" {
			m.group[i] = labelOf(l.name, field{text: m.File}, true)
		}
	}
	if m.setPuzzle != nil && !slices.ContainsFunc(m.group, func(l label) bool { return !l.found }) {
		s.credit(s.tallyOf(m.group), m)
	}
}

// credit counts an answer to a puzzle that its group owes: one that agrees with the
// group in the fields that puzzles have. A name may be blank, but a record that lacks one,
// as a failed request does, stands for nobody and owes nothing.
func (s *summary) credit(t *tally, m mark) {
	isLacking := func(l label) bool { return l.value == "" && (!l.found || m.API == requestFailed) }
	if slices.ContainsFunc(m.group, isLacking) {
		return
	}
	if s.keys == nil {
		s.indexSet(t.group)
	}
	isOthers := func(l label) bool { return !slices.Contains(s.setFields, l.name) }
	key := keyOf(slices.DeleteFunc(slices.Clone(t.group), isOthers))
	t.owed = s.owed[key]
	if m.isBlank || m.setPuzzle == nil || s.keys[m.setPuzzle] != key {
		return
	}
	counts := t.shares[m.setPuzzle]
	counts.answers++
	if m.Outcome == Solved {
		counts.solved++
	}
	t.shares[m.setPuzzle] = counts
}

// indexSet takes any group, for the names of its fields.
func (s *summary) indexSet(group []label) {
	for _, l := range group {
		hasField := func(p *setPuzzle) bool { return p.label(l.name).found }
		if !l.isOwn && slices.ContainsFunc(s.set.puzzles, hasField) {
			s.setFields = append(s.setFields, l.name)
		}
	}
	s.owed, s.keys = map[string]int{}, map[*setPuzzle]string{}
	for _, p := range s.set.puzzles {
		var labels []label
		for _, name := range s.setFields {
			labels = append(labels, p.label(name))
		}
		s.keys[p] = keyOf(labels)
		s.owed[s.keys[p]]++
	}
}

// scoreOf weighs each puzzle that is owed the same. Without a set, each record stands for
// one, even a blank, unless its request failed.
func (s *summary) scoreOf(t *tally) score {
	if s.set == nil {
		return score{earned: float64(t.verdicts[Solved]), possible: t.answers - t.failed}
	}
	sum := score{possible: t.owed, missing: t.owed - len(t.shares)}
	solved := map[int32]int{} // by the answers that share a puzzle, so that the sum has one order
	for _, counts := range t.shares {
		solved[counts.answers] += int(counts.solved)
		if counts.answers > 1 {
			sum.repeats++
		}
	}
	for _, answers := range slices.Sorted(maps.Keys(solved)) {
		sum.earned += float64(solved[answers]) / float64(answers)
	}
	return sum
}

func (s *summary) totalScore() (sum score) {
	for _, t := range s.inOrder() {
		own := s.scoreOf(t)
		sum.earned += own.earned
		sum.possible += own.possible
		sum.missing += own.missing
		sum.repeats += own.repeats
	}
	return sum
}

func (s *summary) inOrder() []*tally {
	return slices.SortedFunc(maps.Values(s.groups), func(a, b *tally) int {
		return slices.CompareFunc(a.group, b.group, byValue)
	})
}

// byValue puts numbers in their order, before other text.
func byValue(a, b label) int {
	number := func(l label) float64 {
		if n, ok := parseDecimal(l.value); ok {
			return n
		}
		return math.Inf(1)
	}
	return cmp.Or(cmp.Compare(number(a), number(b)), strings.Compare(a.String(), b.String()))
}

// A figure is a column of the summary.
type figure struct {
	key, title string
	isCount    bool
	value      func(*tally, score) string // "" if it has none
}

// figures are in the order of JSON and CSV, which scripts rely on.
var figures = []figure{
	{"answers", "answers", true, func(t *tally, _ score) string { return strconv.Itoa(t.answers) }},
	countOf(Solved),
	{"shortest", "shortest", true, func(t *tally, _ score) string { return strconv.Itoa(t.shortest) }},
	countOf(Illegal),
	countOf(Unfinished),
	countOf(Unreadable),
	{"median_first_fault", "median first fault", false, func(t *tally, _ score) string { return t.medianFault() }},
	{"percent_solved", "% solved", false, func(_ *tally, s score) string { return s.percent() }},
	{"missing", "missing", true, func(_ *tally, s score) string { return strconv.Itoa(s.missing) }},
}

func countOf(o Outcome) figure {
	return figure{string(o), string(o), true, func(t *tally, _ score) string { return strconv.Itoa(t.verdicts[o]) }}
}

func (f figure) String() string { return f.key }

// columns leaves out the missing answers where no set says which are owed.
func (s *summary) columns() []figure {
	return slices.DeleteFunc(slices.Clone(figures), func(f figure) bool { return f.key == "missing" && s.set == nil })
}

func (s *summary) writeJSON(out *bufio.Writer) {
	for _, t := range s.inOrder() {
		var members []string
		for _, l := range t.group {
			name, _ := json.Marshal(l.name)
			value, _ := json.Marshal(l.value)
			if l.isNumber || l.value == "" {
				value = []byte(cmp.Or(l.value, "null"))
			}
			members = append(members, fmt.Sprintf("%s:%s", name, value))
		}
		score := s.scoreOf(t)
		for _, f := range s.columns() {
			members = append(members, fmt.Sprintf("%q:%s", f.key, cmp.Or(f.value(t, score), "null")))
		}
		fmt.Fprintf(out, "{%s}\n", strings.Join(members, ","))
	}
}

func (s *summary) writeCSV(out *bufio.Writer, headings []string) {
	header := slices.Clone(headings)
	for _, f := range s.columns() {
		header = append(header, f.key)
	}
	writeCSVRow(out, header)
	for _, t := range s.inOrder() {
		cells := make([]string, len(headings))
		for i, l := range t.group[:min(len(t.group), len(cells))] {
			cells[i] = undated(l.value)
		}
		score := s.scoreOf(t)
		for _, f := range s.columns() {
			cells = append(cells, f.value(t, score))
		}
		writeCSVRow(out, cells)
	}
}

func (s *summary) writeTable(out *bufio.Writer, headings []string) {
	counts := slices.DeleteFunc(s.columns(), func(f figure) bool { return !f.isCount })
	rest := slices.DeleteFunc(s.columns(), func(f figure) bool { return f.isCount })
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	row := func(labels []string, cell func(figure) string) {
		padded := make([]string, len(headings))
		for i, label := range labels[:min(len(labels), len(padded))] {
			padded[i] = printable(label)
		}
		var cells []string
		for _, f := range slices.Concat(counts, rest) {
			cells = append(cells, fmt.Sprintf("%*s", len(f.title), cmp.Or(cell(f), "-")))
		}
		fmt.Fprintf(table, "%s\t%s\n", strings.Join(padded, "\t"), strings.Join(cells, "  "))
	}
	row(headings, func(f figure) string { return f.title })
	for _, t := range s.inOrder() {
		var labels []string
		for _, l := range t.group {
			labels = append(labels, l.String())
		}
		score := s.scoreOf(t)
		row(labels, func(f figure) string { return f.value(t, score) })
	}
	total := s.totalScore()
	row([]string{"total"}, func(f figure) string { return f.value(s.total, total) })
	table.Flush()
}

// notes returns what the figures alone would not tell, a line each.
func (s *summary) notes(heading func(mark) string) (lines []string) {
	note := func(count int, noun, format string) {
		if count > 0 {
			lines = append(lines, fmt.Sprintf(format, plural(count, noun)))
		}
	}
	note(s.apiWords[requestFailed], "request", "%s failed.")
	note(s.apiWords[replyCutOff], "answer", "%s did not end normally.")
	note(s.totalScore().repeats, "time", "Several answers to one puzzle shared its weight, %s.")
	note(s.total.unjudged, "solved answer", "For %s the fewest moves are not known, so none counts as shortest.")
	note(s.lost, "more line", "%s lost to a quote that does not close, with any records in them.")
	if ids := s.withoutColumn(); ids != nil {
		listed := strings.Trim(excerpt(strings.Join(ids, ", ")), `"`)
		lines = append(lines, plural(len(ids), "puzzle")+" had no column, and so no answers: "+listed)
	}
	if len(s.unreadable) > 0 {
		lines = append(lines, "Unreadable:")
	}
	for _, m := range s.unreadable {
		lines = append(lines, fmt.Sprintf("  %s%s: %s", heading(m), m.atLine(), printable(m.Reason)))
	}
	note(s.total.verdicts[Unreadable]-len(s.unreadable), "more record", "  and %s; -show records gives every cause")
	return lines
}

// withoutColumn returns the ids of the puzzles that a form did not ask.
func (s *summary) withoutColumn() (ids []string) {
	if s.set == nil {
		return nil
	}
	for _, p := range s.set.puzzles {
		if p.hadNoColumn {
			ids = append(ids, p.id)
		}
	}
	return ids
}
