package main

import "context"

// A Scorer says how far a layout is from the goal.
type Scorer struct {
	Score func(Layout) int64
	// Admissible means that no move changes the score by more than one, so that
	// it never overestimates.
	Admissible bool
}

func misplacedScorer(_ context.Context, p Puzzle, _ int64, _ tableProgress) (Scorer, error) {
	return Scorer{Score: func(l Layout) int64 { return misplaced(l, p.Goal.Layout()) }, Admissible: true}, nil
}

func planScorer(_ context.Context, p Puzzle, bytes int64, _ tableProgress) (Scorer, error) {
	if toursBytes(p.Pegs(), p.Disks()) > bytes {
		return Scorer{}, errMemoryLimit
	}
	return Scorer{NewPlanner(p.Goal).CappedLength, p.Pegs() == 3}, nil
}
