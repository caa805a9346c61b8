package main

import (
	"cmp"
	"context"
	"iter"
	"math/big"
)

// A walker watches one of the searches that walk the graph state by state.
type walker[S comparable] struct {
	*SearchResult
	counter *counter[S]
	space   Space[S]
	score   func(S) int64 // or nil
}

// walk runs the search in a space. It keeps its states in visited, unless that is nil.
func walk[S comparable](ctx context.Context, r *SearchResult, space Space[S], visited Visited[S], trace *Trace) (err error) {
	w := walker[S]{SearchResult: r, space: space}
	var scorer Scorer
	if h := r.heuristic(); h != nil {
		if scorer, err = h.build(ctx, r.Puzzle, budgetOf(r.MaxMemory), trace.Building); err != nil {
			return err
		}
		layout := make(Layout, r.Disks())
		w.score = func(state S) int64 {
			if ctx.Err() != nil { // scoring thousands of wide successors takes seconds
				return 0
			}
			space.Unpack(state, layout)
			return scorer.Score(layout)
		}
	}
	strategy := strategyOf(r.Algo, w.score)
	if visited != nil {
		strategy.Visited = visited
	}
	w.counter = newCounter(space, strategy)
	path, err := Search(space, strategy, w.watch(ctx, trace))
	r.Stats = w.counter.Stats
	if err = cmp.Or(context.Cause(ctx), err); err != nil {
		return err
	}
	r.Length, r.Moves = big.NewInt(int64(len(path)-1)), movesAlong(space, r.Disks(), path)
	r.Shortest = r.Algo == bfs || r.Algo == aStar && scorer.Admissible
	return nil
}

func strategyOf[S comparable](a *Algorithm, score func(S) int64) Strategy[S] {
	switch a {
	case dfs:
		return DepthFirst[S]()
	case bestFirst:
		return BestFirst(score)
	case aStar:
		return AStar(score)
	}
	return BreadthFirst[S]()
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

// watch returns the function that sees each step: it holds the search to its
// limits, counts, and tells the trace.
func (w *walker[S]) watch(ctx context.Context, trace *Trace) func(*Step[S]) error {
	const checkEvery = 64 // successors
	var nextCheck int64
	c, detailed, depth, byLayer := w.counter, true, -1, w.Algo == bfs
	return func(step *Step[S]) error {
		if c.Expanded >= w.MaxStates && !step.Goal {
			return errStateLimit
		}
		if byLayer && step.Depth > depth { // the frontier is exactly this layer
			depth = step.Depth
			trace.Layer(depth, c.Stats, "")
		}
		c.count(step)
		detailed = detailed && trace.Visit(w.visit(step))
		if c.Generated < nextCheck || step.Goal {
			return nil
		}
		nextCheck = c.Generated + checkEvery
		if !byLayer {
			trace.Tick(step.Depth, c.Stats)
		}
		return ctx.Err()
	}
}

func (w *walker[S]) visit(step *Step[S]) *Visit {
	c := w.counter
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
