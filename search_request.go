package main

import (
	"cmp"
	"context"
	"iter"
	"math/big"
	"time"
)

// An Algorithm is a row of the table in search_algorithms.go.
type Algorithm struct {
	Name, Title string
	Summary     string     // for the help page
	Rule        string     // for the head of a trace
	Heuristic   *Heuristic // its usual one, or nil if it uses none
	AddsDepth   bool       // to the score
	ByLayer     bool       // it finishes each depth before the next
	IsProof     bool       // it goes from tower to tower, and has no steps to show

	// hopeless reports whether running to a limit would only waste the user's time.
	hopeless func(SearchRequest) bool
	run      runner
}

// A runner fills in the result of its request, within a budget of bytes.
type runner func(ctx context.Context, r *SearchResult, budget int64, w Watcher) error

func (a *Algorithm) String() string { return a.Name }

// suits reports whether the algorithm applies to a puzzle.
func (a *Algorithm) suits(p Puzzle) bool {
	_, _, towers := p.Towers()
	return !a.IsProof || towers && p.Pegs() >= 3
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

// A Watcher follows a search as it runs.
type Watcher interface {
	// Building is called every so often while a pattern table is filled.
	Building(disks int, done, entries int64)
	// Visit is shown each state taken from the frontier, until it returns false.
	Visit(*Visit) (more bool)
	// Progress is called at each new depth of bfs and prove, and every so often
	// in the other searches.
	Progress(Progress)
}

// A Visit is a Step in the terms of the puzzle, valid until the next.
type Visit struct {
	TracedState
	Number            int64 // of the expansion
	Depth             int
	Waiting           int64
	Goal, Backtracked bool
	Admitted, Dropped int
	// Successors yields each of them, and whether it went on the frontier.
	Successors iter.Seq2[TracedState, bool]
	// Frontier yields the states that now wait, and their depths, next first.
	Frontier     iter.Seq2[TracedState, int]
	FrontierSize int64
}

// A TracedState is a state and the move that led to it, which for the start is zero.
type TracedState struct {
	Layout Layout
	Move   Move
	Score  int64
}

type Progress struct {
	Stats
	Depth int
	Lower int64 // from a proof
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
func (r SearchRequest) Solve(ctx context.Context, w Watcher) SearchResult {
	result, began := SearchResult{SearchRequest: r, Err: errOutOfReach}, time.Now()
	ctx, release := holdMemoryTo(ctx, r.MaxMemory)
	defer release()
	if r.Insist || r.Pegs() == 2 || !r.Algo.hopeless(r) {
		result.Err = r.Algo.run(ctx, &result, budgetOf(r.MaxMemory), w)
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
