package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// The search command: which searches it runs, and their results as text, as JSON or
// in one table.

// A SearchCommand runs searches for the search command and writes what came of them.
type SearchCommand struct {
	ErrScreen             Screen
	Out, ErrOut, TraceOut *bufio.Writer
	Format                string
	TraceLevel            string
	Algos                 choice[*Algorithm]
	Heuristics            choice[*Heuristic] // or none, for each algorithm's own
	IsRange               bool               // it is run for each of several sizes
	SVG                   string             // the file to draw in, if any
	Version               string             // of toah, which a proof names
	Animate               bool
	Viewer                Viewer

	table *comparison // one for all the sizes; nil until Prepare
}

// A choice is some rows of a list, in the order that they were asked for.
type choice[T any] struct {
	rows  []T
	isAll bool
}

func (c choice[T]) isSeveral() bool { return c.isAll || len(c.rows) > 1 }

// Prepare refuses what does not go together, and settles where the trace goes.
func (c *SearchCommand) Prepare(r SearchRequest) error {
	first := c.Algos.rows[0]
	anyAlgo := func(test func(*Algorithm) bool) bool { return slices.ContainsFunc(c.Algos.rows, test) }
	walks := anyAlgo(func(a *Algorithm) bool { return !a.Proves })
	switch {
	case c.Heuristics.rows != nil && !anyAlgo(func(a *Algorithm) bool { return a.Heuristic != "" }):
		return usagef("%v uses no -heuristic; best, astar and climb do", first)
	case c.compares() && c.Format == "pairs":
		return usagef("several searches are compared, so their -format is text or json")
	case !anyAlgo(func(a *Algorithm) bool { return a.suits(r.Puzzle) }):
		return usagef("%v goes from tower to tower on three pegs or more; use -algo astar or -algo bfs", first)
	case c.Animate && (!walks || c.Format != "text"):
		return usagef("-animate shows a search's steps as text, so it cannot go with prove alone, or another -format")
	case c.Animate && c.TraceLevel != "" && c.TraceLevel != "none":
		return usagef("-animate shows the trace as frames, so it cannot go with -trace")
	case !walks && c.SVG != "":
		return usagef("%v does not walk the graph, so -svg cannot draw it; use another -algo", first)
	case c.SVG != "" && countStates(r.Pegs(), r.Disks()) > maxDrawnStates:
		return usagef("-svg draws up to 4,096 states, such as 7 disks on 3 pegs or 6 on 4; "+
			"%d disks on %d pegs are too many", r.Disks(), r.Pegs())
	}
	usualLevel := "auto"
	c.TraceOut = c.Out
	if c.Format != "text" {
		c.TraceOut = c.ErrOut
	}
	if c.Format != "text" || c.compares() || c.Animate {
		usualLevel = "none"
	}
	c.TraceLevel = cmp.Or(c.TraceLevel, usualLevel)
	if c.table == nil {
		c.table = &comparison{out: c.Out, hasSizes: c.IsRange, comesLast: c.TraceLevel != "none", shortcuts: map[string]int{}}
	}
	return nil
}

func (c SearchCommand) showsSteps() bool { return c.TraceLevel != "none" && c.TraceLevel != "progress" }
func (c SearchCommand) compares() bool   { return c.Algos.isSeveral() || c.Heuristics.isSeveral() }

// Run makes each search that was asked for. Its error is nil if one of them found
// a solution.
func (c *SearchCommand) Run(ctx context.Context, r SearchRequest) error {
	// Try the path first, but keep no file that a closed pipe could leave behind.
	if err := c.withPicture(func(*atomicFile) error { return nil }); err != nil {
		return err
	}
	defer c.table.endSize()
	r.QuickFewest = sync.OnceValue(func() *big.Int { return NewDistances(quick).Fewest(r.Puzzle) })
	c.tellOfNoProof(r.Puzzle)
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	runners := c.runners(r, fail)
	err := c.watch(ctx, runners, fail)
	if err == errQuit {
		return nil
	}
	if err != nil {
		return err
	}
	var panels []*Panel
	var failures []error
	for i, r := range runners {
		result := c.resultOf(ctx, r)
		if err := c.write(ctx, result); err != nil {
			return err
		}
		isNextKnown := i+1 < len(runners) && runners[i+1].isWatched
		if result.outcome() == "" || ctx.Err() != nil && !isNextKnown {
			return result.failure()
		}
		failures = append(failures, result.failure())
		if r.panel != nil {
			r.panel.SearchResult = result
			panels = append(panels, r.panel)
		}
	}
	place := func(p *Panel) int { return slices.Index(c.Algos.rows, p.Algo) }
	slices.SortStableFunc(panels, func(a, b *Panel) int { return place(a) - place(b) })
	err = c.withPicture(func(file *atomicFile) error {
		return file.Commit(func(out *bufio.Writer) { writeSVG(out, r.Puzzle, panels) })
	})
	if err != nil || slices.Contains(failures, nil) {
		return err
	}
	return failures[max(slices.IndexFunc(failures, func(err error) bool { return errors.Is(err, errNoSolution) }), 0)]
}

// End writes what is left of the table, after the last Run.
func (c *SearchCommand) End() {
	if c.table != nil {
		c.table.end()
	}
}

// tellOfNoProof says so if the proof was asked for by name, and does not apply.
func (c SearchCommand) tellOfNoProof(p Puzzle) {
	const words = "The proof is left out: it goes from tower to tower, on three pegs or more."
	if c.Algos.isAll || !slices.ContainsFunc(c.Algos.rows, func(a *Algorithm) bool { return !a.suits(p) }) {
		return
	}
	if c.Format == "text" {
		c.table.note(words)
	} else {
		fmt.Fprintln(c.ErrOut, words)
	}
}

// requests keeps the order of a list. Of all, it puts those that reach the largest puzzles
// first, except in JSON, whose order scripts rely on.
func (c SearchCommand) requests(r SearchRequest) (requests []SearchRequest) {
	algos, scores := slices.Clone(c.Algos.rows), slices.Clone(c.Heuristics.rows)
	if c.Algos.isAll && c.Format != "json" {
		slices.SortStableFunc(algos, func(a, b *Algorithm) int { return b.Reach - a.Reach })
	}
	if c.Heuristics.isAll && c.Format != "json" {
		slices.SortStableFunc(scores, func(a, b *Heuristic) int { return b.Reach - a.Reach })
	}
	if scores == nil {
		scores = []*Heuristic{nil}
	}
	for _, algo := range algos {
		for _, score := range scores {
			request := r
			request.Algo, request.Heuristic = algo, score
			if algo.suits(r.Puzzle) {
				requests = append(requests, request)
			}
		}
	}
	isSame := func(a, b SearchRequest) bool { return a.Algo == b.Algo && a.heuristic() == b.heuristic() }
	return slices.CompactFunc(requests, isSame)
}

// withPicture hands use the file of the picture, if one was asked for.
func (c SearchCommand) withPicture(use func(*atomicFile) error) error {
	if c.SVG == "" {
		return nil
	}
	file, err := newAtomicFile(c.SVG)
	if err == nil {
		defer file.Discard()
		err = use(file)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", c.SVG, err)
	}
	return nil
}

// runners has one for each search. The proof has no steps, and is never watched.
func (c SearchCommand) runners(r SearchRequest, fail func(error)) (runners []*runner) {
	for _, request := range c.requests(r) {
		r := c.newRunner(request, fail)
		r.isWatched = c.Animate && !r.Algo.Proves
		runners = append(runners, r)
	}
	return runners
}

// newRunner gives a search its trace, and a panel if there is a picture to draw.
func (c SearchCommand) newRunner(request SearchRequest, fail func(error)) *runner {
	r := &runner{SearchRequest: request, trace: &Trace{Out: c.TraceOut, Level: c.TraceLevel, Fail: fail}}
	if c.compares() && c.showsSteps() && r.Algo.Proves { // it has none
		r.trace.Level = "none"
	}
	if c.SVG != "" && !r.Algo.Proves {
		r.panel = NewPanel(r.Puzzle)
		r.trace.Also = append(r.trace.Also, r.panel.Record)
	}
	return r
}

// watch changes no result. A show takes memory too, so a search that ran out of it gets a new
// runner, to be run again alone.
func (c SearchCommand) watch(ctx context.Context, runners []*runner, fail func(error)) error {
	if !c.Animate {
		return nil
	}
	watched := slices.DeleteFunc(slices.Clone(runners), func(r *runner) bool { return !r.isWatched })
	if err := watchSearches(ctx, c.Viewer, watched); err != nil {
		return err
	}
	c.Out.WriteString("\n")
	for i, r := range runners {
		if r.result.Err == errMemoryLimit {
			fmt.Fprintf(c.Out, "%s and its show ran out of memory, so it runs again unwatched.\n", capitalised(r.Algo.Title))
			runners[i] = c.newRunner(r.SearchRequest, fail)
		}
	}
	return c.Out.Flush()
}

// resultOf runs a search, unless the viewer has.
func (c SearchCommand) resultOf(ctx context.Context, r *runner) SearchResult {
	if r.isWatched {
		return r.result
	}
	if r.trace.Level == "none" && c.ErrScreen.Redraws {
		r.trace.Status = c.ErrScreen.statusLine(c.ErrOut, r.Algo.Title+", ", time.Second)
	}
	return r.Solve(ctx, r.trace)
}

func (c SearchCommand) write(ctx context.Context, r SearchResult) (err error) {
	switch {
	case r.outcome() == "":
	case c.Format == "json":
		err = writeJSON(ctx, c.Out, r.Puzzle, r.jsonMembers(), r.Moves)
	case c.compares():
		if c.showsSteps() && !r.Algo.Proves {
			err = c.writeText(ctx, r)
			c.Out.WriteString("\n")
		}
		c.table.add(r)
	case c.Format == "text":
		err = c.writeText(ctx, r)
	case r.Err == nil:
		err = writeMoves(ctx, c.Out, r.Moves, appendPair)
	}
	if err != nil {
		return err
	}
	return c.Out.Flush()
}

// outcome is "" for a failure that is not an answer, such as a failed write.
func (r SearchResult) outcome() string {
	switch r.Err {
	case nil:
		return "solved"
	case errNoSolution:
		return "no-solution"
	case errStateLimit, errMemoryLimit, errOutOfReach, errOutgrown, errGaveUp, errInterrupted:
		return "limit"
	}
	return ""
}

func (r SearchResult) jsonMembers() string {
	members := fmt.Sprintf(`,"algo":%q,"outcome":%q`, r.Algo, r.outcome())
	if h := r.heuristic(); h != nil {
		members += fmt.Sprintf(`,"heuristic":%q`, h)
	}
	if r.Err == nil {
		members += fmt.Sprintf(`,"length":%d`, r.Length)
	} else if r.Proof != nil {
		members += fmt.Sprintf(`,"lower_bound":%d`, r.Proof.Lower(r.Proof.Disks))
	}
	if r.Fewest != nil {
		members += fmt.Sprintf(`,"fewest":%d`, r.Fewest)
	}
	if p := r.Proof; p != nil {
		members += fmt.Sprintf(`,"method":%q`, p.Method)
		if p.ProvenDisks > 0 {
			last := p.Claims[len(p.Claims)-1]
			members += fmt.Sprintf(`,"price":%d,"surplus":%d,"proven_disks":%d`,
				last.price, last.surplus, p.ProvenDisks)
		}
	}
	return members + fmt.Sprintf(`,"shortest":%t,"expanded":%d,"generated":%d,`+
		`"duplicates":%d,"backtracks":%d,"max_frontier":%d,"seconds":%.6f`,
		r.Err == nil && r.Shortest, r.Expanded, r.Generated, r.Duplicates, r.Backtracks, r.MaxFrontier,
		r.Elapsed.Seconds())
}

func (c SearchCommand) writeText(ctx context.Context, r SearchResult) (err error) {
	if c.TraceLevel == "none" && !c.Animate {
		fmt.Fprintln(c.Out, r.heading())
	}
	switch {
	case r.Err == nil && r.Proof != nil:
		_, err = c.Out.WriteString(r.Proof.Statement(r.Length, c.Version))
		return err
	case r.Err == nil:
		fmt.Fprint(c.Out, "Solution: ", r.headline())
		if r.isLucky() {
			fmt.Fprintf(c.Out, ", though %s does not promise that", r.Algo.Title)
		}
		c.Out.WriteString("\n")
		if err = writeSolution(ctx, c.Out, r.Start, r.Moves, r.Length.Int64()); err != nil {
			c.Out.WriteString("...\n")
		}
		c.Out.WriteString("\n")
	case r.Err == errNoSolution:
		fmt.Fprintln(c.Out, "There is no solution: every state that can be reached was tried.")
	case r.Err == errGaveUp:
		fmt.Fprintln(c.Out, "Not solved: the search gave up. Its frontier ran dry, but it had left states untried.")
	default:
		fmt.Fprintf(c.Out, "Not solved: %v%s.\n", r.Err, r.established())
	}
	backtracks := plural(r.Backtracks, "backtrack")
	if r.mayJump() && r.Backtracks > 0 { // the count does not tell the two apart
		backtracks += " or " + strings.Fields(plural(r.Backtracks, "jump"))[1]
	}
	fmt.Fprintf(c.Out, "Totals: %d expanded, %d generated, %s, %s,\n        largest frontier %d, %.3f seconds\n",
		r.Expanded, r.Generated, plural(r.Duplicates, "duplicate"), backtracks, r.MaxFrontier, r.Elapsed.Seconds())
	return err
}

// writeSolution writes each move with the position after it.
func writeSolution(ctx context.Context, out *bufio.Writer, start *Board, moves iter.Seq[Move], length int64) error {
	const spaces = "                    "
	b, number := start.Clone(), int64(0)
	numberWidth := len(strconv.FormatInt(length, 10)) + 1
	moveWidth := len(diskWords.Describe(Move{b.Disks(), b.Pegs() - 1, b.Pegs() - 1}))
	spelled := map[Move]string{} // a long path has few different moves, and fmt is slow
	return writeMoves(ctx, out, moves, func(text []byte, m Move) []byte {
		b.mustApply(m)
		number++
		words := spelled[m]
		if words == "" {
			words = fmt.Sprintf(". %-*s   ", moveWidth, diskWords.Describe(m))
			spelled[m] = words
		}
		digits := strconv.AppendInt(make([]byte, 0, len(spaces)), number, 10)
		text = append(append(text, spaces[:numberWidth-len(digits)]...), digits...)
		return append(b.appendPosition(append(text, words...)), '\n')
	})
}

func (r SearchResult) established() string {
	if r.Proof == nil {
		return ""
	}
	return fmt.Sprintf("; the lower bound so far is %s", plural(r.Proof.Lower(r.Proof.Disks), "move"))
}

// failure is the error that the command ends with: the cause, and at a limit
// what to try instead.
func (r SearchResult) failure() error {
	after := fmt.Sprintf("with %s expanded%s", plural(r.Expanded, "state"), r.established())
	var err error
	switch r.Err {
	case errNoSolution, errInterrupted:
		return fmt.Errorf("%w, %s", r.Err, after)
	case errStateLimit:
		err = fmt.Errorf("%s %w %s; raise -max-states or try %s", r.Algo, r.Err, after, r.Advice)
	case errMemoryLimit:
		limit := formatSize(r.Memory.bytes)
		remedy := "raise -max-memory or "
		if r.Memory.cause != "" {
			limit, remedy = limit+" (set by "+r.Memory.cause+")", ""
		}
		err = fmt.Errorf("%s %w of %s %s; %stry %s", r.Algo, r.Err, limit, after, remedy, r.Advice)
		if r.Proof != nil && r.Proof.Needs > 0 {
			need := formatSize(capFor(r.Proof.Needs))
			if remedy != "" {
				need = "-max-memory " + need
			}
			err = fmt.Errorf("%s on %d pegs need about %s for %s, and the cap is %s%s",
				plural(r.Disks(), "disk"), r.Pegs(), need, r.Algo, limit, r.established())
		}
	case errGaveUp:
		err = fmt.Errorf("%s %w, %s", r.Algo, r.Err, after)
	case errOutgrown:
		err = fmt.Errorf("%s stopped because %w, %s", r.Algo, r.Err, after)
	case errOutOfReach:
		note := "with -max-states it starts all the same"
		if r.Algo.Proves {
			note = fmt.Sprintf("it takes %d disks at most", provable(r.Pegs()))
		}
		err = fmt.Errorf("%s on %d pegs are %w for %s (%s)%s; try %s",
			plural(r.Disks(), "disk"), r.Pegs(), r.Err, r.Algo, note, r.established(), r.Advice)
	default:
		return r.Err
	}
	return exitError{exitLimit, err}
}

// A comparison is the table of several searches, at one size or at each of a range. A result
// waits until the fewest moves are known, or every search has had its turn at that size.
type comparison struct {
	out       *bufio.Writer
	hasSizes  bool
	comesLast bool // as traces would stand between the rows
	hasBegun  bool
	held      strings.Builder // the rows, if it comes last
	notes     []string        // the lines below the rows
	disks     int             // at the last size
	shortcuts map[string]int  // each with the most disks that it held for

	// Of the size at hand:
	waiting  []SearchResult
	best     *big.Int // the least length so far
	isFewest bool
}

func (c *comparison) add(r SearchResult) {
	if r.Fewest != nil {
		c.best, c.isFewest = r.Fewest, true
	} else if r.Err == nil && (c.best == nil || r.Length.Cmp(c.best) < 0) {
		c.best = r.Length
	}
	r.Moves = nil      // the next search needs the memory
	if r.Algo.Proves { // its states are not this graph's, so it has no row
		c.note(c.proofInWords(r))
	} else {
		c.waiting = append(c.waiting, r)
	}
	c.disks = r.Disks()
	if r.Shortcut != "" {
		c.shortcuts[r.Shortcut] = r.Disks()
	}
	if c.isFewest || c.best == nil {
		c.flush()
	}
}

func (c *comparison) proofInWords(r SearchResult) string {
	proof := "The proof"
	if c.hasSizes {
		proof += " for " + plural(r.Disks(), "disk")
	}
	if r.Err != nil {
		return fmt.Sprintf("%s did not finish: %v%s.", proof, r.Err, r.established())
	}
	return fmt.Sprintf("%s shows that no solution has fewer than %s.", proof, plural(r.Length, "move"))
}

func (c *comparison) note(line string) {
	if !slices.Contains(c.notes, line) {
		c.notes = append(c.notes, line)
	}
}

func (c *comparison) endSize() {
	c.flush()
	c.best, c.isFewest = nil, false
}

func (c *comparison) end() {
	c.out.WriteString(c.held.String())
	for _, line := range c.notes {
		fmt.Fprintln(c.out, line)
	}
	var shortcuts []string
	for _, shortcut := range slices.Sorted(maps.Keys(c.shortcuts)) {
		if most := c.shortcuts[shortcut]; most < c.disks {
			shortcut += " for up to " + plural(most, "disk")
		}
		shortcuts = append(shortcuts, shortcut)
	}
	if shortcuts != nil {
		const tableWidth = 80
		c.out.WriteString(wrapped(nothingSearched(shortcuts...), tableWidth))
	}
}

func (c *comparison) flush() {
	for _, r := range c.waiting {
		if !c.hasBegun {
			c.hasBegun = true
			c.writeHeadings()
		}
		heuristic, length := "-", "-"
		if h := r.heuristic(); h != nil {
			heuristic = h.Name
		}
		var remark string
		if r.Err == nil {
			length = r.Length.String()
		} else {
			remark = "  " + r.Err.Error()
		}
		seconds := fmt.Sprintf("%.3f", r.Elapsed.Seconds())
		c.writeRow(r.Disks(), r.Algo, heuristic, length, c.isShortest(r), r.Expanded, r.MaxFrontier, seconds, remark)
	}
	c.waiting = nil
}

func (c *comparison) writeHeadings() {
	frontier := "largest frontier"
	if c.hasSizes { // which take some of the 80 columns
		frontier = "frontier"
	}
	c.writeRow("disks", "algorithm", "heuristic", "length", "shortest", "expanded", frontier, "seconds", "")
}

// writeRow leaves out the first cell, unless the table has several sizes.
func (c *comparison) writeRow(cells ...any) {
	var row string
	if c.hasSizes {
		row = fmt.Sprintf("%5v  %-9v  %-9v %8v  %-9s %10v %10v %8v%s\n", cells...)
	} else {
		row = fmt.Sprintf("%-9v  %-9v %8v  %-9s %10v %17v %8v%s\n", cells[1:]...)
	}
	if c.comesLast {
		c.held.WriteString(row)
	} else {
		c.out.WriteString(row)
	}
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
