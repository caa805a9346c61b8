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
	"unicode/utf8"
)

// A score adds up some verdicts.
type score struct {
	verdicts           map[string]int
	answers            int
	shortest, unjudged int         // of the solved: in the fewest moves; the fewest not known
	faults             map[int]int // how many lists have each bad_move
}

func newScore() *score { return &score{verdicts: map[string]int{}, faults: map[int]int{}} }

func (s *score) add(v Verdict) {
	s.answers++
	s.verdicts[v.Verdict]++
	switch {
	case v.BadMove > 0:
		s.faults[v.BadMove]++
	case v.Verdict != "solved":
	case v.Fewest == nil:
		s.unjudged++
	case v.Fewest.Cmp(big.NewInt(int64(v.Length))) == 0:
		s.shortest++
	}
}

func (s *score) medianFault() string {
	count, before, sum := s.verdicts["illegal"], 0, 0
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

func (s *score) inWords() string {
	var counts []string
	for _, name := range verdictNames {
		if s.verdicts[name] > 0 {
			counts = append(counts, fmt.Sprint(s.verdicts[name], " ", name))
		}
	}
	return strings.Join(counts, ", ")
}

// A summary has a score for each group of verdicts, and one for them all.
type summary struct {
	groups map[string]*score
	total  *score
}

func (s summary) add(group string, v Verdict) {
	if s.groups[group] == nil {
		s.groups[group] = newScore()
	}
	s.groups[group].add(v)
	s.total.add(v)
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

func (s summary) writeTable(out *bufio.Writer, heading string) {
	names := slices.SortedFunc(maps.Keys(s.groups), byValue)
	label := func(name string) string { return printable(cmp.Or(name, "(none)")) }
	width := len("total")
	for _, name := range append(names, heading) {
		width = max(width, utf8.RuneCountInString(label(name)))
	}
	const layout = "%-*s  %7v  %6v  %8v  %7v  %10v  %10v  %18v\n"
	row := func(name string, s *score) {
		fmt.Fprintf(out, layout, width, label(name), s.answers, s.verdicts["solved"], s.shortest,
			s.verdicts["illegal"], s.verdicts["unfinished"], s.verdicts["unreadable"], s.medianFault())
	}
	if s.total.verdicts["unreadable"] > 0 {
		out.WriteString("\n")
	}
	fmt.Fprintf(out, layout, width, label(heading), "answers", "solved", "shortest", "illegal", "unfinished", "unreadable", "median first fault")
	for _, name := range names {
		row(name, s.groups[name])
	}
	row("total", s.total)
	if s.total.unjudged > 0 {
		fmt.Fprintf(out, "\nFor %d of the solved the fewest moves are not known, so they do not count as shortest.\n", s.total.unjudged)
	}
}
