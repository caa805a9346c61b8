package main

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"time"
)

// Searches as frames for the viewer. One search has a frame for each line of its trace, with the
// board, the successors, the frontier and, on three pegs, the triangle of all states. Several
// run a race, side by side.

// watchSearches runs some searches of one puzzle in a viewer. Its error is errQuit if the user
// leaves before the end, and otherwise each runner then has its result.
func watchSearches(ctx context.Context, viewer Viewer, runners []*runner) error {
	searchCtx, stop := context.WithCancelCause(ctx)
	// Each search holds the collector to the cap too. This gives it back, whichever ends last.
	searchCtx, release := holdMemoryTo(searchCtx, runners[0].Memory.bytes)
	defer release()
	var progress atomic.Value
	progress.Store("")
	for _, r := range runners {
		r.trace.Status = func(line string) { progress.Store(line) }
	}
	title, frames := runners[0].heading(), raceFrames(searchCtx, runners)
	if len(runners) == 1 {
		rule, _, _ := strings.Cut(runners[0].rule(), "\n")
		title, frames = title+"\n"+rule, runners[0].frames(searchCtx)
	}
	ended := make(chan bool, 1) // whether the viewer took the last frame
	show := Show{Title: title, Unit: "step", First: 1, Progress: func() string { return progress.Load().(string) }}
	show.Keeps = framesThatFit(runners)
	show.Frames = func(yield func(Frame) bool) {
		frames(yield)
		ended <- context.Cause(searchCtx) != errInterrupted
	}
	_, err := viewer.Play(ctx, show)
	stop(errInterrupted)
	sawAll := <-ended
	switch {
	case ctx.Err() != nil: // the results tell of that
		return nil
	case err == nil && !sawAll:
		return errQuit
	}
	return err
}

// framesThatFit keeps the frames within a quarter of the cap on memory, which they count against.
func framesThatFit(runners []*runner) int {
	stillBytes := int64(8<<10 + 16*runners[0].Disks()) // at most
	frameBytes := stillBytes * int64(len(runners))
	return int(min(max(runners[0].Memory.bytes/4/frameBytes, 1), framesKept))
}

// A runner is one search, and what follows it.
type runner struct {
	SearchRequest
	trace     *Trace
	panel     *Panel // or nil
	isWatched bool
	result    SearchResult // once it has been
}

// stills runs the search, a step for each. If they are not all wanted, it waits for ctx to end the
// search. The time spent on the stills, or waiting for them to be seen, is not the search's.
func (r *runner) stills(ctx context.Context) iter.Seq[*still] {
	return func(yield func(*still) bool) {
		defer reportPanic() // a race gives each search a goroutine
		camera := newCamera(r.SearchRequest, r.trace)
		var watching time.Duration
		more := true
		r.trace.Also = append(r.trace.Also, func(v *Visit) {
			began := time.Now()
			more = more && yield(camera.take(v))
			if !more {
				<-ctx.Done()
			}
			watching += time.Since(began)
		})
		r.result = r.Solve(ctx, r.trace)
		r.result.Elapsed -= watching
	}
}

func (r *runner) frames(ctx context.Context) iter.Seq[Frame] {
	return func(yield func(Frame) bool) {
		for s := range r.stills(ctx) {
			if !yield(Frame{Draw: s.draw, Ask: s.ask, Holds: s.isGoal}) {
				return
			}
		}
	}
}

// A heat is one frame of a race: a lane for each search.
type heat struct {
	step  int64
	lanes []lane
}

type lane struct {
	SearchRequest
	last     *still // or nil, if it was refused
	hasEnded bool
	outcome  [2]string // its steps and its moves, once it has ended
}

// raceFrames gives each search that has not ended one step a frame.
func raceFrames(ctx context.Context, runners []*runner) iter.Seq[Frame] {
	return func(yield func(Frame) bool) {
		var h heat
		var steps []func() (*still, bool)
		for _, r := range runners {
			next, stop := iter.Pull(r.stills(ctx))
			defer stop()
			steps = append(steps, next)
			h.lanes = append(h.lanes, lane{SearchRequest: r.SearchRequest})
		}
		for !h.isLast() {
			h = heat{h.step + 1, slices.Clone(h.lanes)}
			for i, r := range runners {
				h.lanes[i].advance(r, steps[i])
			}
			if !yield(Frame{Draw: h.draw, Holds: h.isLast()}) {
				return
			}
		}
	}
}

func (h heat) isLast() bool {
	return !slices.ContainsFunc(h.lanes, func(l lane) bool { return !l.hasEnded })
}

// advance lets a search that has taken its goal run on to its result.
func (l *lane) advance(r *runner, next func() (*still, bool)) {
	for s, more := next(); more; s, more = next() {
		l.last = s
		if !s.isGoal {
			return
		}
	}
	l.hasEnded = true
	l.outcome = [2]string{"done: " + plural(r.result.Expanded, "step"), "not solved"}
	if r.result.Err == nil {
		l.outcome[1] = plural(r.result.Length, "move")
	}
}

// name tells two searches apart that differ only in their score.
func (l lane) name() []string {
	if h := l.heuristic(); h != nil {
		return []string{l.Algo.Title, h.Name}
	}
	return []string{l.Algo.Title}
}

func (l lane) figures() []string {
	if l.hasEnded {
		return l.outcome[:]
	}
	return []string{fmt.Sprint("depth ", l.last.Depth), fmt.Sprint(l.last.frontierSize, " waiting")}
}

func (h heat) draw(room Screen) string {
	caption := fmt.Sprint("Step ", h.step)
	if h.isLast() {
		caption = "They have all ended."
	}
	hint := h.drawHint(room)
	return caption + "\n" + h.drawLanes(room.less(1+strings.Count(hint, "\n"))) + hint
}

// drawHint gives that of a search that is still running, or it would seem to speak of the others.
// One that has ended keeps its lines, so that nothing jumps.
func (h heat) drawHint(room Screen) (lines string) {
	for _, l := range h.lanes {
		if l.last == nil || l.last.hint == "" {
			continue
		}
		hint := wrapped(l.last.hint, room.Columns)
		if !l.hasEnded {
			return hint
		}
		lines = strings.Repeat("\n", strings.Count(hint, "\n"))
	}
	return lines
}

// drawLanes sets the triangles side by side if they fit, and else gives a line to each search.
func (h heat) drawLanes(room Screen) string {
	const leastLane, wideLane, usualLane, gap = 20, 30, 40, 2 // columns
	if slices.ContainsFunc(h.lanes, func(l lane) bool { return l.last == nil || l.last.marks == nil }) {
		return h.drawLines()
	}
	columns, lines := h.lanes[0].last.triangle.size()
	columns = max(columns+gap, leastLane)
	width := min(room.Columns/len(h.lanes), max(columns, usualLane))
	joint, headLines := ", ", 2
	if max(width, columns) < wideLane {
		joint, headLines = "\n", 4
	}
	lines += headLines + 1 // and the legend
	if columns > width || lines > room.Lines {
		const around = 4 // the title, the step, a hint and the keys
		return h.drawLines() + fmt.Sprintf("\nThe triangles need %d columns by %d lines.\n", columns*len(h.lanes), lines+around)
	}
	var text string
	hasDropped := false
	for i, l := range h.lanes {
		name := strings.Join(l.name(), joint)
		name += strings.Repeat("\n", headLines/2-strings.Count(name, "\n"))
		picture := name + strings.Join(l.figures(), joint) + "\n" + l.last.triangle.draw(l.last.marks, room.Colour)
		text = sideBySide(text, i*width, picture)
		hasDropped = hasDropped || slices.Contains(l.last.marks, droppedMark)
	}
	first, second := legend(hasDropped, room.Colour)
	return text + first + "  " + second + "\n"
}

func (h heat) drawLines() string {
	var names, figures string
	for _, l := range h.lanes {
		names += strings.Join(l.name(), ", ") + "\n"
		figures += strings.Join(l.figures(), ", ") + "\n"
	}
	return sideBySide(names, widest(names)+3, figures)
}

// A camera turns the visits of one search into stills. It changes as the search goes on.
type camera struct {
	*scene
	trace *Trace
	last  footprint
	marks []stateMark
}

// A scene is what all the stills of a search share. It never changes, so the viewer can draw
// them while the search goes on.
type scene struct {
	SearchRequest
	triangle *triangle // or nil
}

// A still is all that one frame shows.
type still struct {
	*scene
	TracedState
	caption, remark  string
	hint             string // why nothing is searched, or ""
	isGoal, isAsking bool
	isTotalled       bool // states are ranked by more than their score
	tried            []try
	fates            map[fate]int
	waiting          []waiter // the first few
	frontierSize     int64
	marks            []stateMark // by the state's number
}

// A waiter is a TracedState without its layout.
type waiter struct {
	TracedState
	position string
}

type try struct {
	Move
	score int64
	fate  fate
}

// No screen has room for more than this of a step, and many steps are kept.
const (
	mostTried   = 10
	mostWaiting = 400 // characters
)

const mostTriangleDisks = 7 // whose triangle is 255 columns wide

func newCamera(r SearchRequest, trace *Trace) *camera {
	c := &camera{scene: &scene{SearchRequest: r}, trace: trace}
	if r.Pegs() == 3 && r.Disks() > 0 && r.Disks() <= mostTriangleDisks {
		c.triangle = newTriangle(r.Disks())
		c.marks = make([]stateMark, countStates(3, r.Disks()))
	}
	return c
}

func (c *camera) take(v *Visit) *still {
	s := &still{scene: c.scene, TracedState: v.TracedState, isGoal: v.Goal, frontierSize: v.FrontierSize}
	s.caption, s.remark = c.caption(v), c.figures(v)
	s.remark += c.arrival(v)
	s.isTotalled = c.trace.Totalled
	s.hint = c.trace.Shortcut
	c.last = v.footprint()
	s.fates = v.Fates
	for successor, fate := range v.Successors {
		if len(s.tried) == mostTried {
			break
		}
		s.tried = append(s.tried, try{successor.Move, successor.Score, fate})
	}
	length := 0
	for state := range v.Frontier {
		position := withRunsIfLong(NewBoard(c.Pegs(), state.Layout))
		state.Layout = nil
		s.waiting = append(s.waiting, waiter{state, position})
		length += len(position)
		if length > mostWaiting {
			break
		}
	}
	if c.triangle != nil {
		s.marks = c.mark(v)
	}
	return s
}

func (c *camera) caption(v *Visit) string {
	step := fmt.Sprint("Step ", v.Number)
	if v.Goal {
		step = "The goal, after " + plural(v.Number, "step")
	}
	way := "the start"
	if v.Depth > 0 {
		way = fmt.Sprintf("by %d -> %d from step %d", v.Move.From+1, v.Move.To+1, v.From)
	}
	return fmt.Sprintf("%s, %s: depth %d, %s", step, c.Algo.Title, v.Depth, way)
}

func (c *camera) figures(v *Visit) string {
	text := withRunsIfLong(NewBoard(c.Pegs(), v.Layout))
	if h := c.heuristic(); h != nil {
		text += fmt.Sprintf(", %v score %s", h, scoreText(v.Score))
	}
	if c.trace.Totalled {
		text += ", total " + scoreText(v.Total)
	}
	return text
}

// arrival ends the figures of a step that does not go on from the last.
func (c *camera) arrival(v *Visit) string {
	from := fmt.Sprint("depth ", c.last.depth)
	if c.last.end != "" {
		from = "a " + c.last.end
	}
	switch v.Arrival {
	case backtrack:
		return "; backtrack from " + from
	case jump:
		return "; jump from " + from
	case newRound:
		return "; a new round"
	}
	return ""
}

// mark returns what the search knows of each state, after a visit.
func (c *camera) mark(v *Visit) []stateMark {
	for successor, fate := range v.Successors {
		if fate == fresh { // so it stays, unless it is found waiting or is expanded
			c.marks[successor.Layout.number(3)] = droppedMark
		}
	}
	here := v.Layout.number(3)
	c.marks[here] = expandedMark
	marks := slices.Clone(c.marks)
	for state := range v.Frontier {
		marks[state.Layout.number(3)] = waitingMark
	}
	for layout := range v.Path {
		marks[layout.number(3)] = pathMark
	}
	marks[here] = currentMark
	return marks
}

// ask draws the frame with a question. Its own state answers that of the frame before.
func (s still) ask(room Screen, isAnswer bool) string {
	s.isAsking = true
	if isAnswer {
		s.remark = "The answer: " + s.remark
	}
	return s.draw(room)
}

func (s *still) draw(room Screen) string {
	const leastPanel, usualPanel, legendColumns = 40, 48, 32
	const headLines, legendLines, viewersLines = 2, 2, 3
	head := s.caption + "\n" + s.remark + "\n"
	room = room.less(headLines)
	if s.marks == nil {
		return head + s.drawPanel(room, s.noTriangle())
	}
	columns, lines := s.triangle.size()
	columns = max(columns, legendColumns)
	lines += legendLines
	if leastPanel+columns > room.Columns || lines > room.Lines {
		const words = "The triangle needs %d columns by %d lines."
		return head + s.drawPanel(room, fmt.Sprintf(words, leastPanel+columns, viewersLines+headLines+lines))
	}
	first, second := legend(slices.Contains(s.marks, droppedMark), room.Colour)
	triangle := s.triangle.draw(s.marks, room.Colour) + first + "\n" + second
	panelColumns := min(room.Columns-columns, max(usualPanel, room.Columns/3))
	room.Columns = panelColumns - 1
	return head + sideBySide(s.drawPanel(room, ""), panelColumns, triangle)
}

// noTriangle says why a search on three pegs has none at any size of screen, or else is "".
func (s *scene) noTriangle() string {
	if s.Pegs() != 3 || s.Disks() <= mostTriangleDisks {
		return ""
	}
	return fmt.Sprintf("The triangle is drawn for up to %d disks.", mostTriangleDisks)
}

// drawPanel gives each part the same lines at every step, so that nothing jumps.
func (s *still) drawPanel(room Screen, note string) string {
	const leastWaiting = 3 // lines
	text := wrapped(note, room.Columns) + wrapped(s.hint, room.Columns)
	pegs := s.Pegs()
	triedLines := min(pegs*(pegs-1)/2, mostTried, max(room.Lines/3, 1))
	board := NewBoard(pegs, s.Layout)
	text += room.less(strings.Count(text, "\n")+2+triedLines+leastWaiting).DrawMoved(board, diskWords, s.Move.Disk)
	if s.isGoal {
		return text + "\nThe goal is taken from the frontier,\nso the search ends.\n"
	}
	if s.isAsking && s.waiting != nil {
		return text + "\n" + s.drawQuestion(room.less(strings.Count(text, "\n")+1))
	}
	text += "\n" + s.drawFates(triedLines) + "\n"
	for i := range triedLines {
		if i < len(s.tried) {
			text += s.drawTry(board, s.tried[i])
		}
		text += "\n"
	}
	if room.Lines-strings.Count(text, "\n") > leastWaiting {
		text += "\n"
	}
	return text + s.drawWaiting(room.less(strings.Count(text, "\n")))
}

// drawFates heads a list of successors, for which there are some lines.
func (s *still) drawFates(lines int) string {
	var counts []string
	all := 0
	for _, fate := range []fate{fresh, again, seen, cut} {
		all += s.fates[fate]
		if s.fates[fate] > 0 || fate == fresh || fate == seen {
			counts = append(counts, fmt.Sprint(s.fates[fate], " ", fate))
		}
	}
	text := "tried: " + strings.Join(counts, ", ")
	if lines < all {
		text += fmt.Sprintf("; the first %d are", lines)
	}
	return text
}

func (s *still) drawTry(from *Board, t try) string {
	line := fmt.Sprintf("  %d -> %d  %-5s  %s", t.From+1, t.To+1, t.fate, withRunsIfLong(from.After(t.Move)))
	if s.heuristic() != nil && t.fate.waits() {
		line += ", score " + scoreText(t.score)
	}
	return line
}

func (s *still) drawWaiting(room Screen) string {
	if s.frontierSize == 0 {
		return "waiting: nothing\n"
	}
	var entries []string
	for _, w := range s.waiting {
		entries = append(entries, w.position+w.rank(s.heuristic() != nil, s.isTotalled))
	}
	lines := wrapEntries(entries, "  ", room.Columns-len("  ")-len(" ..."))
	isCut := len(lines) >= room.Lines || int64(len(s.waiting)) < s.frontierSize
	lines = lines[:max(min(len(lines), room.Lines-1), 0)]
	text := fmt.Sprintf("%d waiting, next first:", s.frontierSize)
	for _, line := range lines {
		text += "\n  " + line
	}
	if isCut {
		text += " ..."
	}
	return text + "\n"
}

// drawQuestion lists the waiting states in the order in which they were found. Of too many it
// takes those that are nearest to their turn, so that the answer is among them.
func (s *still) drawQuestion(room Screen) string {
	const gap = "    "
	entries, width := s.candidates(s.waiting)
	perLine := max((room.Columns-len("  ")+len(gap))/(width+len(gap)), 1)
	shown := slices.Clone(s.waiting[:min(len(entries), perLine*max(room.Lines-1, 1))])
	slices.SortFunc(shown, func(a, b waiter) int { return cmp.Compare(a.Serial, b.Serial) })
	entries, _ = s.candidates(shown)
	text := "Which is next? In the order found:\n"
	if int64(len(shown)) < s.frontierSize {
		text = fmt.Sprintf("Which is next? %d of the %d, as found:\n", len(shown), s.frontierSize)
	}
	height := min(len(entries), max(room.Lines-1, 1))
	lines := make([]string, height)
	for i, entry := range entries { // down the columns
		lines[i%height] += fmt.Sprintf("%-*s%s", width, entry, gap)
	}
	for _, line := range lines {
		text += "  " + strings.TrimRight(line, " ") + "\n"
	}
	return text
}

// candidates gives each state with all that a strategy may go by, and the width of the widest.
func (s *still) candidates(waiting []waiter) (entries []string, width int) {
	positionWidth := 0
	for _, w := range waiting {
		positionWidth = max(positionWidth, len(w.position))
	}
	for _, w := range waiting {
		entry := fmt.Sprintf("%-*s step %d", positionWidth, w.position, w.From)
		if s.isTotalled {
			entry += fmt.Sprint(", depth ", w.Depth)
		}
		if s.heuristic() != nil {
			entry += ", score " + scoreText(w.Score)
		}
		entries = append(entries, entry)
		width = max(width, len(entry))
	}
	return entries, width
}

// A stateMark is what a search knows of a state.
type stateMark uint8

const (
	unmetMark stateMark = iota
	waitingMark
	expandedMark
	droppedMark // from the frontier, as by a beam
	currentMark
	pathMark
)

// signs differ in shape, so colour only helps. Each stands out on white and on black.
var signs = [...]struct{ shape, colour string }{
	unmetMark:    {"·", "38;5;244"},
	waitingMark:  {"o", "1;38;5;166"},
	expandedMark: {"●", "38;5;33"},
	droppedMark:  {"x", "38;5;244"},
	currentMark:  {"@", "1;7"},
	pathMark:     {"*", "1;38;5;199"},
}

func (m stateMark) draw(inColour bool) string {
	if !inColour {
		return signs[m].shape
	}
	return "\x1b[" + signs[m].colour + "m" + signs[m].shape + "\x1b[0m"
}

// A triangle has a cell for each state on three pegs, where the picture of -svg has its dot.
type triangle struct {
	rows [][]int // the number of the state in each cell, or -1
}

func newTriangle(disks int) *triangle {
	side := 1 << disks
	t := &triangle{make([][]int, side)}
	for row := range t.rows {
		t.rows[row] = slices.Repeat([]int{-1}, side+row)
	}
	rowHeight, columnWidth := 3/float64(side), math.Sqrt(3)/float64(side)
	top := -(2 - 2/float64(side))
	for number := range int(countStates(3, disks)) {
		point := placeState(NewBoard(3, numberedLayout(number, 3, disks)), 0.5)
		row := int(math.Round((imag(point) - top) / rowHeight))
		column := side - 1 + int(math.Round(real(point)/columnWidth))
		t.rows[row][column] = number
	}
	return t
}

// size includes the line that names the bottom corners.
func (t *triangle) size() (columns, lines int) { return 2*len(t.rows) - 1, len(t.rows) + 1 }

func (t *triangle) draw(marks []stateMark, inColour bool) string {
	var text strings.Builder
	for _, row := range t.rows {
		for _, number := range row {
			if number < 0 {
				text.WriteByte(' ')
			} else {
				text.WriteString(marks[number].draw(inColour))
			}
		}
		text.WriteByte('\n')
	}
	if width, _ := t.size(); width >= len("on peg 1 on peg 3") {
		fmt.Fprintf(&text, "on peg 1%*s\n", width-len("on peg 1"), "on peg 3")
	} else {
		fmt.Fprintf(&text, "1%*s\n", width-1, "3")
	}
	return text.String()
}

// legend is two lines. Only some searches drop states.
func legend(hasDropped, inColour bool) (first, second string) {
	sign := func(m stateMark) string { return m.draw(inColour) }
	first = fmt.Sprintf("%s expanded  %s this one", sign(expandedMark), sign(currentMark))
	if hasDropped {
		first += fmt.Sprintf(" %s dropped", sign(droppedMark))
	}
	return first, fmt.Sprintf("%s waiting   %s not met  %s path", sign(waitingMark), sign(unmetMark), sign(pathMark))
}
