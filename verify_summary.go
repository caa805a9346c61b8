package main

import (
	"bufio"
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
)

// A tally adds up some verdicts.
type tally struct {
	verdicts           map[Outcome]int
	answers, lost      int
	shortest, unjudged int         // of the solved: in the fewest moves; the fewest not known
	faults             map[int]int // how many lists have each bad_move
}

func (s *tally) add(v Verdict) {
	s.answers++
	s.lost += v.lost
	s.verdicts[v.Verdict]++
	switch {
	case v.BadMove > 0:
		s.faults[v.BadMove]++
	case v.Verdict != Solved:
	case v.Fewest == nil:
		s.unjudged++
	case v.Fewest.Cmp(big.NewInt(int64(v.Length))) == 0:
		s.shortest++
	}
}

func (s *tally) medianFault() string {
	count := s.verdicts[Illegal]
	before := 0
	sum := 0
	if count == 0 {
		return "-"
	}
	for _, move := range slices.Sorted(maps.Keys(s.faults)) {
		for _, middle := range []int{(count - 1) / 2, count / 2} {
			if before <= middle && middle < before+s.faults[move] {
				sum += move
			}
		}
		before += s.faults[move]
	}
	return strconv.FormatFloat(float64(sum)/2, 'f', -1, 64)
}

func (s *tally) inWords() string {
	var counts []string
	for _, name := range []Outcome{Solved, Unfinished, Illegal, Unreadable} {
		if s.verdicts[name] > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", s.verdicts[name], name))
		}
	}
	return strings.Join(counts, ", ")
}

func newTally() *tally { return &tally{verdicts: map[Outcome]int{}, faults: map[int]int{}} }

// A summary has a tally for each group of verdicts, and one for them all.
type summary struct {
	groups map[string]*tally // by their values, each with a tab after it
	total  *tally
}

// byValue puts numbers in their order, before other text.
func byValue(a, b string) int {
	value := func(text string) float64 {
		if n, err := strconv.ParseFloat(text, 64); err == nil {
			return n
		}
		return math.Inf(1)
	}
	return cmp.Or(cmp.Compare(value(a), value(b)), strings.Compare(a, b))
}

func (s summary) add(v Verdict) {
	var group string
	for _, value := range v.group {
		group += printable(cmp.Or(value, "(none)")) + "\t"
	}
	group = cmp.Or(group, "(none)\t") // a file that could not be read
	if s.groups[group] == nil {
		s.groups[group] = newTally()
	}
	s.groups[group].add(v)
	s.total.add(v)
}

func (s summary) writeTable(out *bufio.Writer, headings []string) {
	if s.total.verdicts[Unreadable] > 0 {
		out.WriteString("\n")
	}
	const layout = "%7v  %6v  %8v  %7v  %10v  %10v  %18v  %8v\n"
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	row := func(labels string, t *tally) {
		labels += strings.Repeat("\t", max(len(headings)-strings.Count(labels, "\t"), 0))
		fmt.Fprintf(table, "%s"+layout, labels, t.answers, t.verdicts[Solved], t.shortest, t.verdicts[Illegal], t.verdicts[Unfinished],
			t.verdicts[Unreadable], t.medianFault(), fmt.Sprintf("%.1f", 100*float64(t.verdicts[Solved])/float64(max(t.answers, 1))))
	}
	for _, heading := range headings {
		fmt.Fprint(table, printable(heading), "\t")
	}
	fmt.Fprintf(table, layout, "answers", "solved", "shortest", "illegal", "unfinished", "unreadable", "median first fault", "% solved")
	inOrder := func(a, b string) int {
		return slices.CompareFunc(strings.Split(a, "\t"), strings.Split(b, "\t"), byValue)
	}
	for _, labels := range slices.SortedFunc(maps.Keys(s.groups), inOrder) {
		row(labels, s.groups[labels])
	}
	row("total", s.total)
	table.Flush()
	if s.total.unjudged > 0 {
		fmt.Fprintf(out, "\nFor %d of the solved the fewest moves are not known, so they do not count as shortest.\n", s.total.unjudged)
	}
	if s.total.lost > 0 {
		fmt.Fprintf(out, "\n%s lost to a quote that does not close, with any records in them.\n", plural(s.total.lost, "more line"))
	}
}
