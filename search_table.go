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
	if r.Err == nil && !r.Shortest && c.best == nil && r.Pegs() > 2 {
		c.best = NewDistances(quick).Fewest(r.Puzzle)
		c.isFewest = c.best != nil
	}
	if r.Err == nil && (c.best == nil || r.Length.Cmp(c.best) <= 0) {
		c.best, c.isFewest = r.Length, c.isFewest || r.Shortest
	}
	r.Moves = nil // the next search needs the memory
	c.waiting = append(c.waiting, r)
	if c.isFewest || c.best == nil {
		c.flush()
	}
}

func (c *comparison) flush() {
	const layout = "%-9v  %-9v %8v  %-9s %10v %17v %8v%s\n"
	for i, r := range c.waiting {
		if i == 0 && (!c.written || c.repeatsHeader) {
			fmt.Fprintf(c.out, layout, "algorithm", "heuristic", "length", "shortest", "expanded", "largest frontier", "seconds", "")
		}
		heuristic := "-"
		length := fmt.Sprint(r.Length)
		shortest := "not known"
		remark := ""
		if h := r.heuristic(); h != nil {
			heuristic = h.Name
		}
		switch {
		case r.Err != nil:
			length = "-"
			shortest = "-"
			remark = "  " + r.Err.Error()
		case r.Length.Cmp(c.best) > 0:
			shortest = "no"
		case c.isFewest:
			shortest = "yes"
		}
		fmt.Fprintf(c.out, layout, r.Algo, heuristic, length, shortest, r.Expanded, r.MaxFrontier, fmt.Sprintf("%.3f", r.Elapsed.Seconds()), remark)
		c.written = true
	}
	c.waiting = nil
}
