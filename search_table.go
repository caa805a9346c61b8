package main

import (
	"bufio"
	"fmt"
	"math/big"
)

// A comparison is the table of several searches. A row waits until the fewest moves
// are known, or every search has had its turn.
type comparison struct {
	out           *bufio.Writer
	repeatsHeader bool // as a trace stands between the rows
	waiting       []SearchResult
	written       bool
	best          *big.Int // the least length so far
	isFewest      bool
}

func (c *comparison) add(r SearchResult) {
	if r.Fewest != nil {
		c.best, c.isFewest = r.Fewest, true
	} else if r.Err == nil && (c.best == nil || r.Length.Cmp(c.best) < 0) {
		c.best = r.Length
	}
	r.Moves = nil // the next search needs the memory
	c.waiting = append(c.waiting, r)
	if c.isFewest || c.best == nil {
		c.flush()
	}
}

func (c *comparison) flush() {
	const layout = "%-9v  %-9v %8v  %-9s %10v %17v %8v%s\n"
	if len(c.waiting) > 0 && (!c.written || c.repeatsHeader) {
		fmt.Fprintf(c.out, layout, "algorithm", "heuristic", "length", "shortest", "expanded", "largest frontier",
			"seconds", "")
	}
	for _, r := range c.waiting {
		heuristic, length := "-", "-"
		if h := r.heuristic(); h != nil {
			heuristic = h.Name
		}
		expanded, frontier := fmt.Sprint(r.Expanded), fmt.Sprint(r.MaxFrontier)
		if r.Algo.Proves { // its states are not those of this puzzle's graph
			expanded, frontier = "-", "-"
			heuristic = "(proof)"
		}
		var remark string
		if r.Err == nil {
			length = r.Length.String()
		} else {
			remark = "  " + r.Err.Error()
		}
		seconds := fmt.Sprintf("%.3f", r.Elapsed.Seconds())
		fmt.Fprintf(c.out, layout, r.Algo, heuristic, length, c.isShortest(r), expanded, frontier, seconds, remark)
		c.written = true
	}
	c.waiting = nil
}

func (c *comparison) isShortest(r SearchResult) string {
	switch {
	case r.Err != nil:
		return "-"
	case r.Length.Cmp(c.best) > 0:
		return "no"
	case c.isFewest:
		return "yes"
	}
	return "not known"
}
