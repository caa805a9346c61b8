package main

import (
	"bufio"
	"context"
	"fmt"
	"time"
)

// A SolveCommand is how the solve command presents a tour.
type SolveCommand struct {
	Format                  string
	Count, Animate, Explain bool
	Delay                   time.Duration
	Screen                  Screen
}

// showTour writes the best way known. From tower to tower that is the
// Frame–Stewart tour.
func showTour(ctx context.Context, out *bufio.Writer, p Puzzle, how SolveCommand) error {
	way := NewDistances(thorough).Way(p)
	title := fmt.Sprintf("%s, %d stools: %s, %s, %s",
		plural(p.Disks(), "cheese"), p.Pegs(), plural(way.Length, "move"), standing(way.Shortest), cheeseWords.Ends(p))
	switch {
	case how.Count:
		_, err := fmt.Fprintln(out, way.Length)
		return err
	case how.Explain:
		fmt.Fprintf(out, "%s\n\n", title)
		return how.explainTour(ctx, out, p)
	case how.Animate:
		return how.Screen.Animate(ctx, out, title, how.Screen.Frames(p.Start.Clone(), way.Moves, 1), how.Delay)
	case how.Format == "pairs":
		return writeMoves(ctx, out, way.Moves, appendPair)
	case how.Format == "json":
		return writeJSON(ctx, out, p, fmt.Sprintf(`,"length":%v,"shortest":%t`, way.Length, way.Shortest), way.Moves)
	}
	fmt.Fprintln(out, title)
	return writeMoves(ctx, out, way.Moves, numbered(cheeseWords))
}

// explainTour writes the tables, then the tour phase by phase.
func (how SolveCommand) explainTour(ctx context.Context, out *bufio.Writer, p Puzzle) error {
	e := newExplanation(p)
	e.writeTables(out)
	if how.Animate {
		return how.Screen.Animate(ctx, out, "The tour:", e.frames(how.Screen, p.Start.Clone()), how.Delay)
	}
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
