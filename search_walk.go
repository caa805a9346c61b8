package main

import (
	"cmp"
	"context"
	"iter"
	"math/big"
)

// A walker runs one of the strategies that walk the graph state by state.
type walker[S comparable] struct {
	*SearchResult
	space      Space[S]
	budget     int64 // bytes that its tables and sets may take
	score      func(S) int64
	admissible bool
}

// walking returns a runner for a strategy, which is given once for each type
// of state.
func walking(packed func(*walker[uint64]) Strategy[uint64], wide func(*walker[string]) Strategy[string]) runner {
	return func(ctx context.Context, r *SearchResult, budget int64, watcher Watcher) error {
		start, goal := r.Start.Layout(), r.Goal.Layout()
		if r.Disks() <= packable(r.Pegs()) {
			w := walker[uint64]{SearchResult: r, space: newPackedSpace(r.Pegs(), start, goal), budget: budget}
			return w.walk(ctx, packed, watcher)
		}
		w := walker[string]{SearchResult: r, space: &wideSpace{r.Pegs(), string(start), string(goal)}, budget: budget}
		return w.walk(ctx, wide, watcher)
	}
}

func (w *walker[S]) walk(ctx context.Context, choose func(*walker[S]) Strategy[S], watcher Watcher) error {
	if err := w.buildScore(ctx, watcher); err != nil {
		return err
	}
	strategy := choose(w)
	counter := newCounter(w.space, strategy)
	path, err := Search(w.space, strategy, w.watch(ctx, counter, watcher))
	w.Stats = counter.Stats
	if err = cmp.Or(context.Cause(ctx), err); err != nil {
		return err
	}
	w.Length, w.Moves = big.NewInt(int64(len(path)-1)), movesAlong(w.space, w.Disks(), path)
	return nil
}

func movesAlong[S comparable](space Space[S], disks int, path []S) iter.Seq[Move] {
	return func(yield func(Move) bool) {
		before, after := make(Layout, disks), make(Layout, disks)
		space.Unpack(path[0], before)
		for _, state := range path[1:] {
			space.Unpack(state, after)
			if !yield(moveBetween(before, after)) {
				return
			}
			before, after = after, before
		}
	}
}

// buildScore makes the heuristic's tables, if the search has one.
func (w *walker[S]) buildScore(ctx context.Context, watcher Watcher) error {
	if w.heuristic() == nil {
		return nil
	}
	scorer, err := w.heuristic().build(ctx, w.Puzzle, w.budget, watcher.Building)
	w.admissible = scorer.Admissible
	layout := make(Layout, w.Disks())
	w.score = func(state S) int64 {
		if ctx.Err() != nil { // scoring thousands of wide successors takes seconds
			return 0
		}
		w.space.Unpack(state, layout)
		return scorer.Score(layout)
	}
	return err
}

// watch returns the function that sees each step: it holds the search to its
// limits, counts, and tells the watcher.
func (w *walker[S]) watch(ctx context.Context, c *counter[S], watcher Watcher) func(*Step[S]) error {
	const checkEvery = 64 // successors
	var nextCheck int64
	detailed, depth := true, -1
	return func(step *Step[S]) error {
		if c.Expanded >= w.MaxStates && !step.Goal {
			return errStateLimit
		}
		if w.Algo.ByLayer && step.Depth > depth { // the frontier is exactly this layer
			depth = step.Depth
			watcher.Progress(Progress{Stats: c.Stats, Depth: depth})
		}
		c.count(step)
		detailed = detailed && watcher.Visit(w.visit(step, c))
		if c.Generated < nextCheck || step.Goal {
			return nil
		}
		nextCheck = c.Generated + checkEvery
		if !w.Algo.ByLayer {
			watcher.Progress(Progress{Stats: c.Stats, Depth: step.Depth})
		}
		return ctx.Err()
	}
}

func (w *walker[S]) visit(step *Step[S], c *counter[S]) *Visit {
	traced := func(parent, state S) TracedState {
		before, p := make(Layout, w.Disks()), TracedState{Layout: make(Layout, w.Disks())}
		w.space.Unpack(parent, before)
		w.space.Unpack(state, p.Layout)
		if state != parent {
			p.Move = moveBetween(before, p.Layout)
		}
		if w.score != nil {
			p.Score = w.score(state)
		}
		return p
	}
	return &Visit{
		TracedState: traced(step.Parent, step.State), Number: c.Expanded, Depth: step.Depth, Waiting: c.waiting,
		Goal: step.Goal, Backtracked: c.backtracked,
		Admitted: len(step.Admitted), Dropped: len(step.Successors) - len(step.Admitted),
		FrontierSize: c.Frontier,
		Frontier: func(yield func(TracedState, int) bool) {
			listed := map[S]bool{} // a state that was reached again has several nodes
			for node := range c.strategy.Frontier.Order {
				if !listed[node.State] && !c.strategy.Visited.Claimed(node.State) && !yield(traced(node.Parent, node.State), node.Depth) {
					return
				}
				listed[node.State] = true
			}
		},
		Successors: func(yield func(TracedState, bool) bool) {
			admitted := step.Admitted
			for _, state := range step.Successors {
				isNew := len(admitted) > 0 && admitted[0].State == state
				if isNew {
					admitted = admitted[1:]
				}
				if !yield(traced(step.State, state), isNew) {
					return
				}
			}
		},
	}
}
