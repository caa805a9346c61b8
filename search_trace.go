package main

import (
	"bufio"
	"fmt"
	"strconv"
	"strings"
	"time"
)

var traceLevels = []string{"none", "progress", "steps", "full", "auto"}

// autoSteps is how many steps the auto level shows.
const autoSteps = 500

// A Trace is a Watcher that writes a search as text.
type Trace struct {
	out     *bufio.Writer
	level   string
	request SearchRequest
	fail    func(error) // stops the search when a write fails

	positionWidth int
	lastDepth     int
	wasDeadEnd    bool
	began, shown  time.Time // shown is when the user last got a line
	nextCount     int64     // of states expanded, at which progress is due
}

func NewTrace(out *bufio.Writer, level string, r SearchRequest, fail func(error)) *Trace {
	t := &Trace{out: out, level: level, request: r, fail: fail, began: time.Now(), shown: time.Now(), nextCount: 1000}
	// The longest position has every other peg empty.
	t.positionWidth = max(len("position"), len(NewTower(r.Pegs(), r.Disks(), 0).String()))
	if level != "none" {
		fmt.Fprintf(out, "%s\n%s\n\n", r.heading(), explain(r))
		t.flush()
	}
	return t
}

// explain says by what rule a search chooses.
func explain(r SearchRequest) string {
	text := r.Algo.Title + ": " + r.Algo.Rule
	if h := r.heuristic(); h != nil {
		text += "\nScore: " + h.Rule + "."
	}
	return text
}

func (t *Trace) flush() {
	t.shown = time.Now()
	if err := t.out.Flush(); err != nil {
		t.fail(err)
	}
}

// End closes the trace with an empty line.
func (t *Trace) End() {
	if t.level != "none" {
		t.out.WriteString("\n")
		t.flush()
	}
}

func (t *Trace) Building(disks int, done, entries int64) {
	if t.level != "none" && time.Since(t.shown) > time.Second {
		fmt.Fprintf(t.out, "pattern table for %d disks: %d%% of %d states\n", disks, 100*done/entries, entries)
		t.flush()
	}
}

func (t *Trace) Progress(p Progress) {
	switch algo := t.request.Algo; {
	case t.level == "none", t.level != "progress" && !algo.IsProof:
		return
	case algo.ByLayer:
		fmt.Fprintf(t.out, "depth %d: %s, %d expanded", p.Depth, plural(p.Frontier, "state"), p.Expanded)
		if algo.IsProof {
			fmt.Fprintf(t.out, ", no tour under %d", p.Lower)
		}
	case p.Expanded >= t.nextCount || time.Since(t.shown) > time.Second:
		fmt.Fprintf(t.out, "depth %d: %d on the frontier, %d expanded", p.Depth, p.Frontier, p.Expanded)
		for t.nextCount <= p.Expanded {
			t.nextCount *= 10
		}
	default:
		return
	}
	if elapsed := time.Since(t.began); elapsed > time.Second {
		fmt.Fprintf(t.out, ", %.1f s", elapsed.Seconds())
	}
	t.out.WriteString("\n")
	t.flush()
}

func (t *Trace) Visit(v *Visit) (more bool) {
	if t.level == "auto" && v.Number > autoSteps {
		fmt.Fprintf(t.out, "(that was the first %d steps; only progress follows, and -trace steps shows them all)\n", autoSteps)
		t.level = "progress"
		t.flush()
	}
	if t.level == "none" || t.level == "progress" {
		return false
	}
	if v.Depth == 0 {
		t.row("step", "depth", "frontier", "move", "position", "score", "total", "new", "seen")
	}
	if v.Backtracked {
		why := "a waiting state scores better"
		if t.wasDeadEnd {
			why = "dead end"
		}
		fmt.Fprintf(t.out, "%6s  backtrack: %s, so from depth %d to a move left untried at depth %d\n", "", why, t.lastDepth, v.Depth-1)
	}
	t.lastDepth, t.wasDeadEnd = v.Depth, v.Admitted == 0
	number, admitted, dropped := fmt.Sprint(v.Number), fmt.Sprint(v.Admitted), fmt.Sprint(v.Dropped)
	if v.Goal {
		number, admitted, dropped = "goal", "", ""
	}
	t.state(number, fmt.Sprint(v.Depth), fmt.Sprint(v.Waiting), v.TracedState, v.Depth, admitted, dropped)
	if t.level == "full" {
		for successor, isNew := range v.Successors {
			if isNew {
				t.state("", "", "try", successor, v.Depth+1, "new", "")
			} else {
				t.state("", "", "try", successor, v.Depth+1, "", "seen")
			}
		}
		if !v.Goal {
			t.frontier(v)
		}
	}
	if time.Since(t.shown) > time.Second/10 {
		t.flush()
	}
	return true
}

func (t *Trace) state(step, depth, frontier string, p TracedState, moves int, admitted, dropped string) {
	move := "start"
	if p.Move != (Move{}) {
		move = pegNumber(p.Move.From) + " -> " + pegNumber(p.Move.To)
	}
	score, total := "huge", "huge"
	if p.Score < tooLong {
		score, total = fmt.Sprint(p.Score), fmt.Sprint(p.Score+int64(moves))
	}
	t.row(step, depth, frontier, move, NewBoard(t.request.Pegs(), p.Layout).String(), score, total, admitted, dropped)
}

// row lays out the columns that this search has.
func (t *Trace) row(step, depth, frontier, move, position, score, total, admitted, dropped string) {
	moveWidth := len(" -> ") + 2*len(strconv.Itoa(t.request.Pegs()))
	line := fmt.Sprintf("%6s %6s %9s  %-*s  %-*s", step, depth, frontier, moveWidth, move, t.positionWidth, position)
	if t.request.heuristic() != nil {
		line += fmt.Sprintf(" %6s", score)
	}
	if t.request.Algo.AddsDepth {
		line += fmt.Sprintf(" %6s", total)
	}
	line += fmt.Sprintf(" %6s %5s", admitted, dropped)
	t.out.WriteString(strings.TrimRight(line, " ") + "\n")
}

func (p Puzzle) heading() string {
	return fmt.Sprintf("%s, %d pegs: %v to %v", plural(p.Disks(), "disk"), p.Pegs(), p.Start, p.Goal)
}

// frontier lists the first few waiting states, each with what it is ranked by.
func (t *Trace) frontier(v *Visit) {
	const indent, width = "        waiting:", 66
	line, left := indent, v.FrontierSize
	for s, depth := range v.Frontier {
		entry := "  " + NewBoard(t.request.Pegs(), s.Layout).String()
		if t.request.Algo.AddsDepth {
			s.Score += int64(depth)
		}
		if t.request.heuristic() != nil && s.Score < tooLong {
			entry += fmt.Sprintf(" (%d)", s.Score)
		}
		if line != indent && len(line+entry) > width {
			break
		}
		line, left = line+entry, left-1
	}
	if left > 0 {
		line += fmt.Sprintf("  and %d more", left)
	} else if line == indent {
		line += "  nothing"
	}
	fmt.Fprintln(t.out, line)
}
