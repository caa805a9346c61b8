package main

import (
	"bufio"
	"context"
	"fmt"
	"time"
)

// A SolveCommand is how the solve command presents a tour.
type SolveCommand struct {
	Format         string
	Count, Animate bool
	Delay          time.Duration
	Screen         Screen
}

// showTour writes the Frame–Stewart tour of a puzzle that goes from tower to
// tower.
func showTour(ctx context.Context, out *bufio.Writer, p Puzzle, how SolveCommand) error {
	tour, tours := p.Tour()
	moves, length := tours.Moves(tour), tours.Length(tour.disks())
	title := fmt.Sprintf("%s, %d stools: %s, %s, %s",
		plural(p.Disks(), "cheese"), p.Pegs(), plural(length, "move"), standing(tours.Proven()), cheeseWords.Ends(p))
	switch {
	case how.Count:
		_, err := fmt.Fprintln(out, length)
		return err
	case how.Animate:
		return how.Screen.Animate(ctx, out, title, how.Screen.Frames(p.Start.Clone(), moves, 1), how.Delay)
	case how.Format == "pairs":
		return writeMoves(ctx, out, moves, appendPair)
	case how.Format == "json":
		return writeJSON(ctx, out, p, fmt.Sprintf(`,"length":%v,"shortest":%t`, length, tours.Proven()), moves)
	}
	fmt.Fprintln(out, title)
	return writeMoves(ctx, out, moves, numbered(cheeseWords))
}

// standing says how good a best known length is.
func standing(proven bool) string {
	if proven {
		return "the fewest possible"
	}
	return "the best known"
}
