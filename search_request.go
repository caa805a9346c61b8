package main

import (
	"cmp"
	"context"
	"iter"
	"math/big"
	"time"
)

// An Algorithm is a row of the table of searches.
type Algorithm struct {
	Name, Title string
	Summary     string     // for the help page
	Rule        string     // for the head of a trace
	Heuristic   *Heuristic // its usual one, or nil if it uses none
}

func (a *Algorithm) String() string { return a.Name }

// suits reports whether the algorithm applies to a puzzle.
func (a *Algorithm) suits(p Puzzle) bool {
	_, _, towers := p.Towers()
	return a != prover || towers && p.Pegs() >= 3
}

// A SearchRequest asks one algorithm to solve a puzzle within limits.
type SearchRequest struct {
	Puzzle
	Algo      *Algorithm
	Heuristic *Heuristic // nil for the algorithm's own
	MaxStates int64
	MaxMemory int64
	Insist    bool // search even where it is hopeless, until a limit stops it
}

// A SearchResult is how a search ended.
type SearchResult struct {
	SearchRequest
	Stats
	Err      error // nil if solved
	Moves    iter.Seq[Move]
	Length   *big.Int
	Shortest bool
	Elapsed  time.Duration

	Proof *Proof // or nil
	Needs int64  // the cap without which a proof was refused
}

// heuristic returns the one that the search uses, if any.
func (r SearchRequest) heuristic() *Heuristic {
	switch {
	case r.Algo.Heuristic == nil:
		return nil
	case r.Pegs() == 2: // only the smallest disk can ever move
		return byMisplaced
	}
	return cmp.Or(r.Heuristic, r.Algo.Heuristic)
}

// Solve runs the search.
func (r SearchRequest) Solve(ctx context.Context, trace *Trace) SearchResult {
	rule := r.Algo.Title + ": " + r.Algo.Rule
	if h := r.heuristic(); h != nil {
		rule += "\nScore: " + h.Rule + "."
	}
	trace.Begin(r.Puzzle, rule, r.heuristic() != nil, r.Algo == aStar)
	defer trace.End()
	result, began := SearchResult{SearchRequest: r}, time.Now()
	ctx, release := holdMemoryTo(ctx, r.MaxMemory)
	defer release()
	switch start, goal := r.Start.Layout(), r.Goal.Layout(); {
	case r.Algo == prover:
		result.Err = result.prove(ctx, trace)
	case !r.Insist && r.isHopeless():
		result.Err = errOutOfReach
	case r.Disks() <= packable(r.Pegs()):
		space := newPackedSpace(r.Pegs(), start, goal)
		result.Err = walk(ctx, &result, space, r.compactSet(space), trace)
	default:
		result.Err = walk(ctx, &result, &wideSpace{r.Pegs(), string(start), string(goal)}, nil, trace)
	}
	result.Elapsed = time.Since(began)
	return result
}

// headline says in a few words how a search ended.
func (r SearchResult) headline() string {
	switch {
	case r.Err != nil:
		return r.Err.Error()
	case r.Shortest:
		return plural(r.Length, "move") + ", the shortest"
	}
	return plural(r.Length, "move") + ", may not be the shortest"
}
