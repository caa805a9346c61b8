package main

import "context"

// A Heuristic is a way to score states, for the searches that need one.
type Heuristic struct {
	Name    string
	Summary string // for the help page
	Rule    string // for the head of a trace
	// build makes a scorer whose tables take a share of the given bytes.
	build func(ctx context.Context, p Puzzle, bytes int64, progress tableProgress) (Scorer, error)
}

var heuristics = []*Heuristic{byMisplaced, byPlan, byPattern}

var (
	byMisplaced = &Heuristic{"misplaced", "disks not on their goal peg", "the number of disks not on their goal peg", misplacedScorer}
	byPlan      = &Heuristic{"plan", "length of a known way", "the length of a known way to finish", planScorer}
	byPattern   = &Heuristic{"pattern", "pattern databases", "exact distances for groups of the disks, added up", patternScorer}
)

func (h *Heuristic) String() string { return h.Name }
