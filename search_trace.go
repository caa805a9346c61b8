package main

import (
	"bufio"
	"cmp"
	"fmt"
	"iter"
	"strconv"
	"strings"
	"time"
)

// The trace: each step of a search as a line of text, or only its progress.

var traceLevels = []string{"none", "progress", "steps", "full", "auto"}

// autoSteps is how many steps the auto level shows.
const autoSteps = 500

// A Trace follows a search as it runs, and writes it as text.
type Trace struct {
	Puzzle
	Out   *bufio.Writer
	Level string
	Fail  func(error) // stops the search when a write fails
	// Status, unless it is nil, gets a line of progress where the level is none, and "" at the end.
	Status func(line string)
	Also   []func(*Visit) // each is shown every visit

	Totalled bool   // states are ranked by more than their score
	Shortcut string // why nothing has to be searched, or ""

	scored        bool
	positionWidth int
	last          footprint
	began, shown  time.Time // shown is when the user last got a line
	nextCount     int64     // of states expanded, at which progress is due
}

// Begin writes the puzzle, and the rule by which the search chooses.
func (t *Trace) Begin(p Puzzle, rule string, scored bool) {
	t.Puzzle = p
	t.scored = scored
	t.began = time.Now()
	t.shown = t.began
	t.nextCount = 1000
	// The longest position has every other peg empty.
	t.positionWidth = max(len("position"), len(NewTower(p.Pegs(), p.Disks(), 0).String()))
	if t.Level == "none" {
		return
	}
	fmt.Fprintln(t.Out, p.heading())
	if t.Level != "progress" {
		fmt.Fprintln(t.Out, "A position lists the pegs between slashes, each bottom to top; - is empty.")
	}
	fmt.Fprintf(t.Out, "%s\n\n", rule)
	t.flush()
}

// TellOf ends the head with a shortcut, which is known only once the score has its tables.
func (t *Trace) TellOf(shortcut string) {
	t.Shortcut = shortcut
	if t.Level != "none" {
		fmt.Fprintf(t.Out, "%s\n\n", shortcut)
	}
}

func (t *Trace) flush() {
	t.shown = time.Now()
	if err := t.Out.Flush(); err != nil {
		t.Fail(err)
	}
}

// End closes the trace with an empty line.
func (t *Trace) End() {
	if t.Status != nil {
		t.Status("")
	}
	if t.Level != "none" {
		t.Out.WriteString("\n")
		t.flush()
	}
}

// Building is called every so often while a pattern table is filled.
func (t *Trace) Building(disks int, done, entries int64) {
	isDue := t.Level != "none" && time.Since(t.shown) > time.Second
	if isDue || t.isStatusDue() {
		t.progress(fmt.Sprintf("pattern table for %d disks: %d%% of %d states", disks, 100*done/entries, entries))
	}
}

// Layer tells of a new depth, in a search that finishes each before the next.
func (t *Trace) Layer(depth int, s Stats, remark string) {
	if t.Level == "progress" || t.isStatusDue() {
		t.progress(fmt.Sprintf("depth %d: %s, %d expanded%s", depth, plural(s.Frontier, "state"), s.Expanded, remark))
	}
}

// Tick tells how far a search has come, if a line is due. A trace by layers has its own.
func (t *Trace) Tick(depth int, s *Stats, byLayer bool) {
	isDue := t.Level == "progress" && !byLayer && (s.Expanded >= t.nextCount || time.Since(t.shown) > time.Second)
	if isDue || t.isStatusDue() {
		t.progress(fmt.Sprintf("depth %d: %d on the frontier, %d expanded", depth, s.Frontier, s.Expanded))
		for t.nextCount <= s.Expanded {
			t.nextCount *= 10
		}
	}
}

func (t *Trace) isStatusDue() bool {
	return t.Status != nil && time.Since(t.shown) > time.Second/5
}

func (t *Trace) progress(line string) {
	if elapsed := time.Since(t.began); elapsed > time.Second {
		line += fmt.Sprintf(", %.1f s", elapsed.Seconds())
	}
	if t.Status != nil {
		t.Status(line)
		t.shown = time.Now()
		return
	}
	fmt.Fprintln(t.Out, line)
	t.flush()
}

// Visit is shown each state taken from the frontier, until it wants no more.
func (t *Trace) Visit(v *Visit) (more bool) {
	for _, also := range t.Also {
		also(v)
	}
	if t.Level == "auto" && v.Number > autoSteps {
		fmt.Fprintf(t.Out, "(that was the first %d steps; only progress follows, and -trace steps shows them all)\n",
			autoSteps)
		t.Level = "progress"
		t.flush()
	}
	if t.Level == "none" || t.Level == "progress" {
		return t.Also != nil
	}
	if v.Depth == 0 && v.Arrival != newRound {
		t.row(countColumns("step", "depth", "from", "frontier"), "move", "position", "score", "total", "new", "seen")
	}
	if v.Arrival != onward {
		fmt.Fprintf(t.Out, "%6s  %s\n", "", t.last.wayTo(v, t.scored))
	}
	t.last = v.footprint()
	number := fmt.Sprint(v.Number)
	admitted := fmt.Sprint(v.admitted())
	dropped := fmt.Sprint(v.Fates[seen])
	if v.Fates[cut] > 0 {
		dropped = fmt.Sprintf("%5s, and %d cut", dropped, v.Fates[cut])
	}
	if v.Goal {
		number, admitted, dropped = "goal", "", ""
	}
	from := "-"
	if v.Depth > 0 {
		from = fmt.Sprint(v.From)
	}
	t.state(countColumns(number, fmt.Sprint(v.Depth), from, fmt.Sprint(v.Waiting)), v.TracedState, admitted, dropped)
	if t.Level == "full" {
		t.tries(v)
		if !v.Goal {
			t.frontier(v)
		}
	}
	if time.Since(t.shown) > time.Second/10 {
		t.flush()
	}
	return true
}

func (t *Trace) tries(v *Visit) {
	for successor, fate := range v.Successors {
		if !fate.waits() {
			t.state(countColumns("", "", "", "try"), successor, "", string(fate))
		} else {
			t.state(countColumns("", "", "", "try"), successor, string(fate), "")
		}
	}
}

func (t *Trace) state(counts string, p TracedState, admitted, dropped string) {
	move := "start"
	if p.Move != (Move{}) {
		move = pegNumber(p.Move.From) + " -> " + pegNumber(p.Move.To)
	}
	position := NewBoard(t.Pegs(), p.Layout).String()
	t.row(counts, move, position, scoreText(p.Score), scoreText(p.Total), admitted, dropped)
}

func scoreText(score int64) string {
	if score >= infinity {
		return "huge"
	}
	return fmt.Sprint(score)
}

// countColumns lays out those before the move.
func countColumns(step, depth, from, frontier string) string {
	return fmt.Sprintf("%6s %6s %5s %9s", step, depth, from, frontier)
}

// row lays out the columns that this search has.
func (t *Trace) row(counts, move, position, score, total, admitted, dropped string) {
	moveWidth := len(" -> ") + 2*len(strconv.Itoa(t.Pegs()))
	line := fmt.Sprintf("%s  %-*s  %-*s", counts, moveWidth, move, t.positionWidth, position)
	if t.scored {
		line += fmt.Sprintf(" %6s", score)
	}
	if t.Totalled {
		line += fmt.Sprintf(" %6s", total)
	}
	line += fmt.Sprintf(" %6s %5s", admitted, dropped)
	t.Out.WriteString(strings.TrimRight(line, " ") + "\n")
}

// frontier lists the waiting states, unless they are very many.
func (t *Trace) frontier(v *Visit) {
	const label, most, width = "        waiting:  ", 50, 80
	var entries []string
	for s := range v.Frontier {
		if len(entries) == most {
			entries = append(entries, fmt.Sprintf("and %d more", v.FrontierSize-most))
			break
		}
		entries = append(entries, NewBoard(t.Pegs(), s.Layout).String()+s.rank(t.scored, t.Totalled))
	}
	if entries == nil {
		entries = []string{"nothing"}
	}
	indent := "\n" + strings.Repeat(" ", len(label))
	fmt.Fprintln(t.Out, label+strings.Join(wrapEntries(entries, "  ", width-len(label)), indent))
}

// rank is what follows a waiting state's position: the number by which it is ranked, if any.
func (s TracedState) rank(scored, totalled bool) string {
	switch {
	case !scored || s.Score >= infinity:
		return ""
	case totalled:
		return fmt.Sprintf(" (%d)", s.Total)
	}
	return fmt.Sprintf(" (%d)", s.Score)
}

// Stats count a search's work.
type Stats struct {
	Expanded    int64 // states whose moves were tried
	Generated   int64 // successors found
	Duplicates  int64 // successors dropped because they had been seen
	Backtracks  int64
	Frontier    int64 // states waiting now
	MaxFrontier int64
}

// A Visit is a Step in the terms of the puzzle, valid until the next.
type Visit struct {
	TracedState
	Number     int64 // of the expansion
	Goal       bool
	Arrival    arrival
	Path       iter.Seq[Layout] // from this state back to the start, each valid until the next
	Waiting    int64            // other states, when this one was taken
	Successors iter.Seq2[TracedState, fate]
	Fates      map[fate]int // how many successors had each
	// Frontier yields the states that now wait, next first.
	Frontier     iter.Seq[TracedState]
	FrontierSize int64
}

func (v *Visit) admitted() int { return v.Fates[fresh] + v.Fates[again] }

// An arrival is how a search came from one state to the next.
type arrival int

const (
	onward    arrival = iota // by one move, or in a search that follows no path
	backtrack                // back along its path, and then by one move
	jump                     // to a state that hangs off another path
	newRound                 // to the start again
)

// A footprint is what is kept of a visit, to tell why the search does not go on from it.
type footprint struct {
	depth int
	end   string // why it leads nowhere, or ""
}

func (v *Visit) footprint() footprint {
	switch {
	case v.admitted() > 0:
		return footprint{v.Depth, ""}
	case v.Fates[cut] > 0:
		return footprint{v.Depth, "cut-off"}
	}
	return footprint{v.Depth, "dead end"}
}

// wayTo takes a visit that is not onward.
func (f footprint) wayTo(v *Visit, scored bool) string {
	why := "another state comes first"
	if scored {
		why = "a waiting state scores better"
	}
	why = cmp.Or(f.end, why)
	switch v.Arrival {
	case backtrack:
		return fmt.Sprintf("backtrack: %s, so from depth %d to a move left untried at depth %d", why, f.depth, v.Depth-1)
	case jump:
		return fmt.Sprintf("jump: %s, so from depth %d to another path, at depth %d", why, f.depth, v.Depth)
	}
	return "a new round: the search starts again"
}

// A fate is what became of a successor.
type fate string

const (
	fresh fate = "new"
	again fate = "again" // it was waiting, and is now taken up by this way
	seen  fate = "seen"  // it was met before, and is dropped
	cut   fate = "cut"   // it is dropped though it was never met, as by a depth limit
)

func (f fate) waits() bool { return f == fresh || f == again }

// A TracedState is a state and the move that led to it, which for the start is zero.
type TracedState struct {
	Layout Layout
	Move   Move
	Depth  int
	From   int64 // the step that found it, or 0 for the start
	Serial int64 // rises in the order in which states were found
	Score  int64
	Total  int64 // where the trace is Totalled
}
