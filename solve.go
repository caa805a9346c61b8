package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
)

// The solve command: a way to the goal, as a list or in frames, and the explanation of
// a tour by its recursion: the classic one on three stools, and Frame–Stewart's on more.

// A SolveCommand is how the solve command presents a tour.
type SolveCommand struct {
	Format                  string
	Count, Animate, Explain bool
	Split                   int // the whole tower's i, or 0 for the best
	Viewer
}

// showTour writes the shortest way that toah can find at once. From tower to tower that is
// the Frame–Stewart tour.
func showTour(ctx context.Context, out *bufio.Writer, p Puzzle, how SolveCommand) error {
	way := how.findWay(ctx, p)
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	title := titleOf(p, way)
	var e *explanation
	if how.Explain || how.Split > 0 {
		e = newExplanation(p)
	}
	if how.Split > 0 {
		if err := e.splitAt(how.Split); err != nil {
			return err
		}
		way, title = e.splitTour(p, way)
	}
	switch {
	case how.Count:
		_, err := fmt.Fprintln(out, way.Length)
		return err
	case how.Animate:
		_, err := how.Play(ctx, how.show(title, p.Start, way, e))
		return err
	case how.Explain:
		fmt.Fprintf(out, "%s\n\n", title)
		return e.write(ctx, out)
	case how.Format == "pairs":
		return writeMoves(ctx, out, way.Moves, appendPair)
	case how.Format == "json":
		return writeJSON(ctx, out, p, fmt.Sprintf(`,"length":%v,"shortest":%t`, way.Length, way.Shortest), way.Moves)
	}
	fmt.Fprintln(out, title)
	return writeMoves(ctx, out, way.Moves, numbered(cheeseWords))
}

// titleOf says how good a way is. Only a Frame–Stewart tour is the best known: between other
// positions, a search often finds a shorter way.
func titleOf(p Puzzle, way Way) string {
	quality, advice := optimality(way.Shortest), ""
	if _, _, isTour := p.trimmed().Towers(); !isTour && !way.Shortest {
		quality = "may not be the shortest"
		advice = "\nFor the shortest, give toah search -algo astar the same -from and -to."
	}
	return fmt.Sprintf("%s, %d stools: %s, %s, %s%s",
		plural(p.Disks(), "cheese"), p.Pegs(), plural(way.Length, "move"), quality, cheeseWords.Ends(p), advice)
}

// findWay may keep the first frame waiting for a second or two, so it says what it is doing.
func (how SolveCommand) findWay(ctx context.Context, p Puzzle) Way {
	if how.Animate && how.Screen.Redraws {
		status := how.Screen.statusLine(how.Out, "Working: ", 0)
		status("looking for the shortest way")
		defer status("")
	}
	return NewDistances(thorough).Way(ctx, p)
}

// show has the board after each move. With -explain the tables come first, and the open
// calls stand under each board.
func (how SolveCommand) show(title string, start *Board, way Way, e *explanation) Show {
	draw := func(room Screen, b *Board, number int64, m Move) string {
		caption := moveCaption(cheeseWords, number, way.Length, m)
		if how.Explain {
			return caption + e.drawBoard(room.less(1), b, number, m.Disk)
		}
		return caption + room.less(1).DrawMoved(b, cheeseWords, m.Disk)
	}
	boards := boardFrames(start, way.Moves, draw)
	if !how.Explain {
		return Show{Title: title, Frames: boards, Unit: "move"}
	}
	frames := func(yield func(Frame) bool) {
		if yield(Frame{Draw: e.drawTables, Holds: true}) {
			boards(yield)
		}
	}
	return Show{Title: title, Frames: frames, Unit: "move", First: -1}
}

// An explanation shows why a tour is as long as it is. It speaks of i, the
// cheeses that are not parked, and of M(n), the moves for n cheeses.
type explanation struct {
	tour  Leg
	tours *Tours
	split int // the whole tower's i, or 0 for the best
}

func newExplanation(p Puzzle) *explanation {
	tour, tours := p.Tour()
	return &explanation{tour: tour, tours: tours}
}

// bestSplit returns the best i for n cheeses on all the stools.
func (e *explanation) bestSplit(n int) int { return e.tours.best(n, e.tours.pegs).i }

// movesWith returns the length of the whole tour, if its i is this one.
func (e *explanation) movesWith(i int) *big.Int {
	parked := e.tours.Length(e.tour.disks() - i)
	return new(big.Int).Add(new(big.Int).Lsh(parked, 1), e.tours.LengthOn(i, e.tours.pegs-1))
}

func (e *explanation) length(l Leg) *big.Int {
	if l == e.tour && e.split > 0 {
		return e.movesWith(e.split)
	}
	return e.tours.LengthOn(l.disks(), l.pegs())
}

// phases takes a leg of two cheeses or more.
func (e *explanation) phases(l Leg) [3]Leg {
	phases := e.tours.Phases(l)
	if l == e.tour && e.split > 0 {
		parked := l.Large - e.split
		phases[0].Large, phases[1].Small, phases[2].Large = parked, parked+1, parked
	}
	return phases
}

// splitAt chooses the whole tower's i. The smaller towers still use their best.
func (e *explanation) splitAt(i int) error {
	if n := e.tour.disks(); i >= n {
		return usagef("-split %d is %w: of the %s to move, one at least must be parked",
			i, errTooMany, plural(n, "cheese"))
	}
	e.split = i
	return nil
}

// splitTour returns the tour with the chosen i, and a title that compares it with the best.
func (e *explanation) splitTour(p Puzzle, best Way) (_ Way, title string) {
	phases := e.phases(e.tour)
	way := Way{Moves: e.tours.Moves(phases[:]...), Length: e.length(e.tour)}
	title = fmt.Sprintf("%s, %d stools: %s with i = %d",
		plural(p.Disks(), "cheese"), p.Pegs(), plural(way.Length, "move"), e.split)
	if way.Length.Cmp(best.Length) == 0 {
		way.Shortest = best.Shortest
		title += ", " + optimality(way.Shortest)
	} else {
		title += fmt.Sprintf("; the best, i = %d, takes %v", e.bestSplit(p.Disks()), best.Length)
	}
	if e.tour.From != 0 || e.tour.To != p.Pegs()-1 {
		title += ", " + cheeseWords.Ends(p)
	}
	return way, title
}

// tasks say what each phase does with its cheeses.
var tasks = [3]string{"park %s on stool %d", "take %s across to stool %d", "bring %s back on top, at stool %d"}

func inWords(n int) string {
	if words := strings.Fields("two three four five six seven eight nine ten"); n-2 < len(words) {
		return words[n-2]
	}
	return strconv.Itoa(n)
}

// write writes the tables, then the tour phase by phase.
func (e *explanation) write(ctx context.Context, out *bufio.Writer) error {
	out.WriteString(e.drawTables(Screen{Lines: math.MaxInt}) + "\nThe tour:\n")
	spell := numbered(cheeseWords)
	if e.tour.disks() < 2 {
		out.WriteString("\nThere is only one phase.\n")
		return writeMoves(ctx, out, e.tours.TowerMoves(e.tour.disks(), e.tour.From, e.tour.To), spell)
	}
	for i, leg := range e.phases(e.tour) {
		fmt.Fprintf(out, "\nPhase %d: %s (%s)\n", i+1, e.describePhase(i, leg), plural(rounded(e.length(leg)), "move"))
		if err := writeMoves(ctx, out, e.tours.Moves(leg), spell); err != nil {
			return err
		}
	}
	return nil
}

func (e *explanation) describePhase(i int, l Leg) string {
	cheeses := plural(l.disks(), "cheese")
	switch {
	case !e.isClassic():
		return fmt.Sprintf(tasks[i]+", using %s stools", cheeses, l.To+1, inWords(l.pegs()))
	case i == 1:
		return "move the largest" + threeStools(l)
	}
	return "take " + cheeses + threeStools(l)
}

// isClassic reports whether there are three stools. Then i is always 1, and needs no mention.
func (e *explanation) isClassic() bool { return e.tours.pegs == 3 }

const classicFormula = `To take n cheeses: park n-1 on the spare, move the largest, bring the n-1 back.
M(n) = 2·M(n-1) + 1 = 2^n - 1

`

// threeStools names those of a leg. One cheese needs no spare.
func threeStools(l Leg) string {
	ends := fmt.Sprintf(" from %d to %d", l.From+1, l.To+1)
	if l.disks() == 1 {
		return ends
	}
	return fmt.Sprintf("%s, spare %d", ends, l.Spares.first()+1)
}

// drawTables gives the cost of each split, and the best for each smaller tower. On a screen
// that is redrawn they stand side by side, so as to be seen at once.
func (e *explanation) drawTables(room Screen) string {
	const mostRows, gap = 20, 1
	if e.isClassic() {
		return classicFormula + e.lengthsTable(min(room.Lines-len(linesOf(classicFormula))-1, mostRows))
	}
	if e.tour.disks() < 2 {
		return "Park nothing: only a tower of two cheeses or more needs to be split.\n"
	}
	formula, cost := e.formula()
	if !room.Redraws {
		return formula + e.splitsTable(cost, mostRows) +
			"\nEach smaller tower is solved in the same way, once:\n\n" + e.towersTable(mostRows)
	}
	rows := room.Lines - len(linesOf(formula)) - 2
	splits := "The whole tower:\n" + e.splitsTable(cost, rows)
	towers := "Each smaller tower, once:\n" + e.towersTable(rows)
	if widest(splits)+gap+widest(towers) > room.Columns {
		return formula + splits
	}
	return formula + sideBySide(splits, widest(splits)+gap, towers)
}

// formula returns the recurrence, and its term for the cheeses that are not parked.
func (e *explanation) formula() (text, cost string) {
	stools := e.tours.pegs
	cost = "L(i)"
	note := "where L(i) is the moves for i cheeses on " + inWords(stools-1) + " stools, found in the same way.\n"
	if stools == 4 {
		cost, note = "2^i - 1", ""
	}
	const words = "Park n-i cheeses using %s stools, move i using %s, bring the n-i back:\nM(n) = 2·M(n-i) + %s\n%s\n"
	return fmt.Sprintf(words, inWords(stools), inWords(stools-1), cost, note), cost
}

func (e *explanation) splitsTable(cost string, mostRows int) string {
	n := e.tour.disks()
	best := e.bestSplit(n)
	row := func(i int) string {
		var mark string
		if i == best {
			mark = "  best"
		} else if e.movesWith(i).Cmp(e.tours.Length(n)) == 0 {
			mark = "  as good"
		}
		if i == e.split {
			mark += "  chosen"
		}
		parked, others := e.tours.Length(n-i), e.tours.LengthOn(i, e.tours.pegs-1)
		return fmt.Sprintf("%d\t%s\t%s\t%s\t%s", i, rounded(parked), rounded(others), rounded(e.movesWith(i)), mark)
	}
	rows := rowsToShow(n-1, mostRows, best, cmp.Or(e.split, best))
	return tabulate(fmt.Sprintf("i\tM(%d-i)\t%s\tmoves\t", n, cost), rows, row)
}

// towersTable ends with the moves on a stool fewer, to show what the last one saves.
func (e *explanation) towersTable(mostRows int) string {
	n := e.tour.disks()
	fewer := e.tours.pegs - 1
	heading := fmt.Sprintf("n\tbest i\tM(n)\ton %s stools\t", inWords(fewer))
	return tabulate(heading, rowsToShow(n, mostRows, n), func(n int) string {
		with, without := e.tours.Length(n), e.tours.LengthOn(n, fewer)
		return fmt.Sprintf("%d\t%d\t%s\t%s\t", n, e.bestSplit(n), rounded(with), rounded(without))
	})
}

func (e *explanation) lengthsTable(mostRows int) string {
	n := e.tour.disks()
	return tabulate("n\tM(n)\t", rowsToShow(n, mostRows, n), func(n int) string {
		return fmt.Sprintf("%d\t%s\t", n, rounded(e.tours.Length(n)))
	})
}

// rowsToShow returns rows 1 to last. Of too many it keeps the first few, those around
// each in focus, and the last, with a 0 for each gap.
func rowsToShow(last, most int, foci ...int) (rows []int) {
	for few := 4; few >= 0 && (rows == nil || len(rows) > most); few-- {
		isShown := func(i int) bool {
			isNear := func(focus int) bool { return max(i-focus, focus-i) <= few }
			return last <= most || i <= few || i == last || slices.ContainsFunc(foci, isNear)
		}
		rows = nil
		for i := 1; i <= last; i++ {
			if isShown(i) || isShown(i-1) && isShown(i+1) {
				rows = append(rows, i)
			} else if isShown(i - 1) {
				rows = append(rows, 0)
			}
		}
	}
	return rows
}

func tabulate(heading string, rows []int, row func(int) string) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, heading)
	for _, i := range rows {
		if i == 0 {
			fmt.Fprintln(table, strings.Repeat(":\t", strings.Count(heading, "\t")))
		} else {
			fmt.Fprintln(table, row(i))
		}
	}
	table.Flush()
	return text.String()
}

// An openCall is a leg of the recursion that has begun, and not yet returned.
type openCall struct {
	Leg
	first int64 // the number of its first move
	phase int   // which of its three is under way, or noPhase
}

const noPhase = -1

// callsAt returns the calls that are open during a move, outermost first. A call for one
// cheese is the move itself, which only the classic recursion lists.
func (e *explanation) callsAt(move int64) (calls []openCall) {
	call := openCall{e.tour, 1, noPhase}
	for move > 0 && call.disks() > 1 {
		var inner openCall
		call.phase, inner = e.phaseAt(call, move)
		calls = append(calls, call)
		call = inner
	}
	if calls == nil || e.isClassic() {
		calls = append(calls, call)
	}
	return calls
}

// phaseAt returns which phase of a call makes a move, and the call that it is.
func (e *explanation) phaseAt(call openCall, move int64) (phase int, inner openCall) {
	phases, first := e.phases(call.Leg), call.first
	for move >= first+e.tours.CappedLength(phases[phase]) {
		first += e.tours.CappedLength(phases[phase])
		phase++
	}
	return phase, openCall{phases[phase], first, noPhase}
}

// drawBoard draws the board after a move, and under it the open calls. Where there is a stool to
// do without, it marks each that the innermost call may not use.
func (e *explanation) drawBoard(room Screen, b *Board, move int64, moved int) (text string) {
	const fewestCalls = 3 // lines
	calls := e.callsAt(move)
	if e.isClassic() {
		text = room.less(fewestCalls).DrawMoved(b, cheeseWords, moved)
	} else {
		usable := calls[len(calls)-1].usable()
		text = room.less(fewestCalls).DrawBarred(b, moved, func(stool int) bool { return !usable.has(stool) })
	}
	return text + e.drawCalls(room.less(strings.Count(text, "\n")), calls)
}

// drawCalls gives a line to each open call, further in than its caller's. The nesting is the lesson,
// so all else gives way first: the words grow fewer, and then the spans go. Of too many calls for
// the height or the width, the first and the last few stay.
func (e *explanation) drawCalls(room Screen, calls []openCall) string {
	const gap, fewestRows = 2, 3
	if e.tour.disks() == 0 {
		return ""
	}
	rows := max(min(room.Lines, len(calls)), fewestRows)
	lines, spans := e.listCalls(calls, rows)
	for rows > fewestRows && widest(nested(lines, room.Columns)) > room.Columns {
		rows--
		lines, spans = e.listCalls(calls, rows)
	}
	width := room.Columns - gap - widest(spans)
	tasks := nested(lines, width)
	if widest(tasks) > width {
		return nested(lines, room.Columns)
	}
	usualWidth := 61 // so that the spans keep still
	if !e.isClassic() {
		usualWidth = 66
	}
	return sideBySide(tasks, min(max(usualWidth, widest(tasks)), width)+gap, spans)
}

// listCalls gives the words and the span of each call that some rows have room for.
func (e *explanation) listCalls(calls []openCall, rows int) (lines []wordings, spans string) {
	hidden := len(calls) - rows
	for i, call := range calls {
		switch {
		case i == 0 || hidden <= 0 || i > hidden+1:
			lines = append(lines, e.describe(call, calls[max(i-1, 0)]))
			spans += e.span(call) + "\n"
		case i == 1:
			lines = append(lines, wordings{fmt.Sprintf("(%d more calls)", hidden+1)})
			spans += "\n"
		}
	}
	return lines, spans
}

// wordings are the ways to say one line, the fullest first.
type wordings []string

// within returns the fullest that fits a width, or else the last.
func (w wordings) within(width int) string {
	for _, text := range w {
		if len(text) <= width {
			return text
		}
	}
	return w[len(w)-1]
}

// nested indents each line more than the one above.
func nested(lines []wordings, width int) (text string) {
	for depth, line := range lines {
		indent := strings.Repeat("  ", depth)
		text += indent + line.within(width-len(indent)) + "\n"
	}
	return text
}

// span gives the moves that a call makes, if they are several.
func (e *explanation) span(call openCall) string {
	if call.disks() == 1 {
		return ""
	}
	last := new(big.Int).Add(e.length(call.Leg), big.NewInt(call.first-1))
	return fmt.Sprintf("moves %d-%s", call.first, roundedTo(last, 9))
}

// describeClassic counts a call's cheeses, which are always the smallest. It keeps the word "move"
// for one move.
func describeClassic(call openCall) wordings {
	if call.Small > 1 {
		return wordings{fmt.Sprintf("move cheese %d%s", call.Large, threeStools(call.Leg))}
	}
	var step string
	switch {
	case call.disks() == 1:
		step = ": the base case"
	case call.phase == 1:
		step = fmt.Sprint(": moving cheese ", call.Large)
	case call.phase != noPhase:
		step = fmt.Sprintf(steps[call.phase], call.disks()-1)
	}
	return wordings{
		"take " + plural(call.disks(), "cheese") + threeStools(call.Leg) + step,
		fmt.Sprint("take ", call.disks(), threeStools(call.Leg), step),
	}
}

// steps say which phase of a call is under way, and with what.
var steps = [3]string{": parking %v", ": moving %v", ": bringing %v back"}

// describe says how many stools a call has where that is news, its i where it has a choice, and
// which of its steps is under way. Every wording keeps the step.
func (e *explanation) describe(call, caller openCall) wordings {
	if e.isClassic() {
		return describeClassic(call)
	}
	var using, noun, choice, step string
	stools := call.pegs()
	if stools > 3 || stools != caller.pegs() {
		using = ", using " + inWords(stools)
	}
	if call == caller {
		noun = " stools"
	}
	if stools > 3 && call.disks() > 1 {
		choice = fmt.Sprint(", i = ", e.phases(call.Leg)[1].disks())
	}
	if call.phase != noPhase {
		step = fmt.Sprintf(steps[call.phase], cheesesOf(e.phases(call.Leg)[call.phase]))
	}
	take, target := "take "+cheesesOf(call.Leg)+" to ", pegNumber(call.To)
	return wordings{
		take + "stool " + target + using + noun + choice + step,
		take + "stool " + target + using + choice + step,
		take + target + using + choice + step,
		take + target + choice + step,
		take + target + step,
	}
}

// cheesesOf names those of a leg, as "4-6" or as "cheese 6".
func cheesesOf(l Leg) string {
	if l.disks() == 1 {
		return fmt.Sprint("cheese ", l.Small)
	}
	return fmt.Sprint(l.Small, "-", l.Large)
}
