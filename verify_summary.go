package main

import (
	"cmp"
	"maps"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// A tally adds up some marks.
type tally struct {
	group              []label
	verdicts           map[Outcome]int
	answers            int
	shortest, unjudged int         // of the solved: in the fewest moves; the fewest not known
	faults             map[int]int // how many lists have each bad_move

	owed   int                  // puzzles of the set
	shares map[*setPuzzle]share // of those that it has answered
}

// A share counts one group's answers to one puzzle.
type share struct{ solved, answers int32 }

func newTally(group []label) *tally {
	return &tally{group: group, verdicts: map[Outcome]int{}, faults: map[int]int{}, shares: map[*setPuzzle]share{}}
}

func (t *tally) add(v Verdict) {
	t.answers++
	t.verdicts[v.Outcome]++
	switch {
	case v.BadMove > 0:
		t.faults[v.BadMove]++
	case v.Outcome != Solved:
	case v.Fewest == nil:
		t.unjudged++
	case v.Fewest.Cmp(big.NewInt(int64(v.Length))) == 0:
		t.shortest++
	}
}

// medianFault returns "" if no list is illegal.
func (t *tally) medianFault() string {
	count := t.verdicts[Illegal]
	if count == 0 {
		return ""
	}
	before, sum := 0, 0
	for _, move := range slices.Sorted(maps.Keys(t.faults)) {
		for _, middle := range []int{(count - 1) / 2, count / 2} {
			if before <= middle && middle < before+t.faults[move] {
				sum += move
			}
		}
		before += t.faults[move]
	}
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

func (s score) plus(other score) score {
	return score{
		s.earned + other.earned,
		s.possible + other.possible,
		s.missing + other.missing,
		s.repeats + other.repeats,
	}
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

	lost       int
	apiWords   map[apiWord]int
	unreadable []mark // the first few, and each file that could not be read to its end
}

func newSummary(set *puzzleSet) *summary {
	return &summary{set: set, groups: map[string]*tally{}, total: newTally(nil), apiWords: map[apiWord]int{}}
}

func (s *summary) add(m mark) {
	const mostUnreadable = 5
	key := keyOf(m.group)
	if s.groups[key] == nil {
		s.groups[key] = newTally(m.group)
	}
	t := s.groups[key]
	t.add(m.Verdict)
	s.total.add(m.Verdict)
	if s.set != nil {
		s.credit(t, m)
	}
	s.lost += m.lost
	s.apiWords[m.API]++
	if m.Outcome == Unreadable && (len(s.unreadable) < mostUnreadable || m.Record == 0) {
		s.unreadable = append(s.unreadable, m)
	}
}

// credit counts an answer to a puzzle that its group owes: one that agrees with the
// group in the fields that puzzles have. A group with a blank value owes none.
func (s *summary) credit(t *tally, m mark) {
	if slices.Contains(valuesOf(t.group), "") {
		return
	}
	if s.keys == nil {
		s.indexSet(t.group)
	}
	isOthers := func(l label) bool { return !slices.Contains(s.setFields, l.name) }
	key := keyOf(slices.DeleteFunc(slices.Clone(t.group), isOthers))
	t.owed = s.owed[key]
	if m.setPuzzle == nil || s.keys[m.setPuzzle] != key {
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
		if slices.ContainsFunc(s.set.puzzles, hasField) {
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

func (p *setPuzzle) label(name string) label {
	f, found := find(slices.Concat(p.size, p.fields), name)
	return labelOf(name, f, found)
}

// scoreOf weighs each answer the same or, with a set, each puzzle that is owed.
func (s *summary) scoreOf(t *tally) score {
	if s.set == nil {
		return score{earned: float64(t.verdicts[Solved]), possible: t.answers}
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
		sum = sum.plus(s.scoreOf(t))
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
		if n, err := strconv.ParseFloat(l.value, 64); err == nil {
			return n
		}
		return math.Inf(1)
	}
	return cmp.Or(cmp.Compare(number(a), number(b)), strings.Compare(a.String(), b.String()))
}
