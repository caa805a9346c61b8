package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"iter"
	"math/big"
	"strconv"
	"strings"
	"text/tabwriter"
)

// The solve command: the best way known, as a list or in frames, and the explanation of
// a tour by Frame–Stewart's recursion.

// A SolveCommand is how the solve command presents a tour.
type SolveCommand struct {
	Format                  string
	Count, Animate, Explain bool
	Viewer
}

// showTour writes the best way known. From tower to tower that is the
// Frame–Stewart tour.
func showTour(ctx context.Context, out *bufio.Writer, p Puzzle, how SolveCommand) error {
	way := NewDistances(thorough).Way(ctx, p)
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	title := fmt.Sprintf("%s, %d stools: %s, %s, %s",
		plural(p.Disks(), "cheese"), p.Pegs(), plural(way.Length, "move"), optimality(way.Shortest),
		cheeseWords.Ends(p))
	switch {
	case how.Count:
		_, err := fmt.Fprintln(out, way.Length)
		return err
	case how.Explain:
		fmt.Fprintf(out, "%s\n\n", title)
		e := newExplanation(p)
		e.writeTables(out)
		if !how.Animate {
			return e.writePhases(ctx, out)
		}
		title = "The tour:"
		fallthrough
	case how.Animate:
		draw := func(room Screen, b *Board, number int64, m Move) string {
			return moveCaption(number, way.Length, m) + room.less(1).DrawMoved(b, cheeseWords, m.Disk)
		}
		_, err := how.Play(ctx, title, boardFrames(p.Start, way.Moves, draw))
		return err
	case how.Format == "pairs":
		return writeMoves(ctx, out, way.Moves, appendPair)
	case how.Format == "json":
		return writeJSON(ctx, out, p, fmt.Sprintf(`,"length":%v,"shortest":%t`, way.Length, way.Shortest), way.Moves)
	}
	fmt.Fprintln(out, title)
	return writeMoves(ctx, out, way.Moves, numbered(cheeseWords))
}

func moveCaption(number int64, length *big.Int, m Move) string {
	const longest = 30 // digits
	count := fmt.Sprintf("Move %d of %s: ", number, roundedTo(length, longest))
	if number == 0 {
		return count + "the start\n"
	}
	return count + fmt.Sprintf("cheese %d, %d -> %d\n", m.Disk, m.From+1, m.To+1)
}

// writePhases writes the tour phase by phase.
func (e explanation) writePhases(ctx context.Context, out *bufio.Writer) error {
	out.WriteString("The tour:\n")
	spell := numbered(cheeseWords)
	for _, phase := range e.phases() {
		fmt.Fprintf(out, "\n%s\n", phase.label)
		if err := writeMoves(ctx, out, phase.moves, spell); err != nil {
			return err
		}
	}
	return nil
}

// An explanation shows why a tour is as long as it is. It speaks of i, the
// cheeses that are not parked, and of M(n), the moves for n cheeses.
type explanation struct {
	tour  Leg
	tours *Tours
	fewer *Tours // on one stool less; nil on three
}

func newExplanation(p Puzzle) explanation {
	var e explanation
	e.tour, e.tours = p.Tour()
	if p.Pegs() > 3 {
		e.fewer = NewTours(p.Pegs()-1, p.Disks())
	}
	return e
}

// bestSplit returns the i that the tour of n cheeses uses.
func (e explanation) bestSplit(n int) int { return n - int(e.tours.split[e.tours.pegs][n]) }

// unparked returns the moves for i cheeses without the parking stool.
func (e explanation) unparked(i int) *big.Int {
	if e.fewer == nil {
		return big.NewInt(1)
	}
	return e.fewer.Length(i)
}

func inWords(n int) string {
	if words := strings.Fields("two three four five six seven eight nine ten"); n-2 < len(words) {
		return words[n-2]
	}
	return strconv.Itoa(n)
}

// rounded writes a number of more than 15 digits as 1.268e+30.
func rounded(n *big.Int) string { return roundedTo(n, 15) }

func roundedTo(n *big.Int, mostDigits int) string {
	if digits := n.String(); len(digits) <= mostDigits {
		return digits
	}
	return new(big.Float).SetInt(n).Text('e', 3)
}

// writeTables writes the cost of each split, and the best for each smaller tower.
func (e explanation) writeTables(out io.Writer) {
	n, stools := e.tour.disks(), e.tours.pegs
	if n < 2 {
		fmt.Fprint(out, "Park nothing: only a tower of two cheeses or more needs to be split.\n\n")
		return
	}
	cost := "L(i)"
	splits := n - 1
	note := "where L(i) is the moves for i cheeses on " + inWords(stools-1) + " stools, found in the same way.\n"
	switch stools {
	case 3:
		cost = "i"
		splits = 1
		note = "Two stools can move only one cheese, so i is always 1.\n"
	case 4:
		cost, note = "2^i - 1", ""
	}
	fmt.Fprintf(out, "Park n-i cheeses using %s stools, move i using %s, bring the n-i back:\n"+
		"M(n) = 2·M(n-i) + %s\n%s\n",
		inWords(stools), inWords(stools-1), cost, note)
	best := e.bestSplit(n)
	writeTable(out, fmt.Sprintf("i\tM(%d-i)\t%s\tmoves\t", n, cost), splits, best, func(i int) string {
		parked, mark := e.tours.Length(n-i), ""
		moves := new(big.Int).Add(new(big.Int).Lsh(parked, 1), e.unparked(i))
		if i == best {
			mark = "  best"
		} else if moves.Cmp(e.tours.Length(n)) == 0 {
			mark = "  as good"
		}
		return fmt.Sprintf("%d\t%s\t%s\t%s\t%s", i, rounded(parked), rounded(e.unparked(i)), rounded(moves), mark)
	})
	fmt.Fprint(out, "Each smaller tower is solved in the same way, once:\n\n")
	writeTable(out, "n\tbest i\tM(n)\t", n, n, func(n int) string {
		return fmt.Sprintf("%d\t%d\t%s\t", n, e.bestSplit(n), rounded(e.tours.Length(n)))
	})
}

// writeTable writes rows 1 to last. Of a long table it keeps the first few, those
// around one in focus, and the last.
func writeTable(out io.Writer, heading string, last, focus int, row func(int) string) {
	const longest, few = 20, 4
	isShown := func(i int) bool { return last <= longest || i <= few || max(i-focus, focus-i) <= few || i == last }
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, heading)
	for i := 1; i <= last; i++ {
		if isShown(i) || isShown(i-1) && isShown(i+1) {
			fmt.Fprintln(table, row(i))
		} else if isShown(i - 1) {
			fmt.Fprintln(table, strings.Repeat(":\t", strings.Count(heading, "\t")))
		}
	}
	table.Flush()
	fmt.Fprintln(out)
}

// A phase is a labelled part of the tour.
type phase struct {
	label string
	moves iter.Seq[Move]
}

func (e explanation) phases() (phases []phase) {
	if e.tour.disks() < 2 {
		return []phase{{"There is only one phase.", e.tours.Moves(e.tour)}}
	}
	for i, leg := range e.tours.Phases(e.tour) {
		length := e.tours.Length(leg.disks())
		if i == 1 {
			length = e.unparked(leg.disks())
		}
		tasks := []string{"park %s on stool %d", "take %s across to stool %d", "bring %s back on top, at stool %d"}
		task := fmt.Sprintf(tasks[i], plural(leg.disks(), "cheese"), leg.To+1)
		label := fmt.Sprintf("Phase %d: %s, using %s stools (%s)", i+1, task,
			inWords(leg.Spares.len()+2), plural(rounded(length), "move"))
		phases = append(phases, phase{label, e.tours.Moves(leg)})
	}
	return phases
}
