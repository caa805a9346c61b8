package main

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"runtime"
	"slices"
	"time"
	"unsafe"
)

var algorithmNames = []string{"bfs", "dfs", "best", "astar", "prove"}

// A SearchRequest asks one algorithm to solve a puzzle within limits.
type SearchRequest struct {
	Puzzle
	Algo      string
	Heuristic string // "" for the algorithm's own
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
	Length   int64
	Shortest bool
	Lower    int64 // from prove: no tour is shorter
	Elapsed  time.Duration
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
	Lower int64 // from prove
}

// heuristic names the score that the search uses, if any.
func (r SearchRequest) heuristic() string {
	usual := map[string]string{"best": "plan", "astar": "pattern"}[r.Algo]
	switch {
	case usual == "":
		return ""
	case r.Pegs() == 2: // only the smallest disk can ever move
		return "misplaced"
	}
	return cmp.Or(r.Heuristic, usual)
}

// Solve runs the search.
func (r SearchRequest) Solve(ctx context.Context, w Watcher) SearchResult {
	result, began := SearchResult{SearchRequest: r}, time.Now()
	budget, release := holdMemoryTo(r.MaxMemory)
	defer release()
	start, goal := r.Start.Layout(), r.Goal.Layout()
	switch {
	case r.outOfReach():
		result.Err = errOutOfReach
	case r.Algo == "prove":
		result.Err = prove(ctx, &result, budget, w)
	case r.Disks() <= packable(r.Pegs()):
		result.Err = walk(ctx, &result, newPackedSpace(r.Pegs(), start, goal), budget, w)
	default:
		result.Err = walk(ctx, &result, &wideSpace{r.Pegs(), string(start), string(goal)}, budget, w)
	}
	result.Elapsed = time.Since(began)
	return result
}

// outOfReach reports whether the search is so far from having a chance that
// running it to its limit would only waste the user's time.
func (r SearchRequest) outOfReach() bool {
	_, _, towers := r.Towers()
	pegs, disks := r.Pegs(), r.DisksToMove()
	switch {
	case r.Algo == "prove" && disks > provable(pegs):
		return true
	case r.Insist || pegs == 2:
		return false
	case r.Algo == "prove": // days of work
		return pegs == 3 && disks > 24 || pegs == 4 && disks > 28
	case r.heuristic() == "plan": // the path alone would not fit
		return NewPlanner(r.Goal).CappedLength(r.Start.Layout()) > r.MaxMemory/64
	}
	return r.Algo != "best" && towers && countStates(pegs, disks) > 1<<50
}

// suitsProve reports whether the half-way argument holds for a puzzle.
func (p Puzzle) suitsProve() bool {
	_, _, towers := p.Towers()
	return towers && p.Pegs() >= 3
}

func prove(ctx context.Context, r *SearchResult, budget int64, w Watcher) error {
	tour, tours := r.Tour()
	p := &Proof{
		Pegs: r.Pegs(), Disks: tour.disks(), Upper: tours.CappedLength(tour),
		MaxStates: r.MaxStates, Bytes: budget, Workers: runtime.GOMAXPROCS(0),
	}
	p.OnTable = w.Building
	p.OnDepth = func(depth int) { w.Progress(Progress{p.Stats, depth, p.Lower}) }
	err := p.Run(ctx)
	r.Stats, r.Lower = p.Stats, p.Lower
	if err != nil {
		return err
	}
	if p.Lower < p.Upper { // prove keeps no paths, so it has none to show
		return fmt.Errorf("a tour of %d moves exists, which refutes the Frame–Stewart conjecture or shows a bug: please report it", p.Lower)
	}
	r.Moves, r.Length, r.Shortest = tours.Moves(tour), p.Upper, true
	return nil
}

// A walker runs one of the strategies that walk the graph state by state.
type walker[S comparable] struct {
	*SearchResult
	space Space[S]
	score func(S) int64

	// What the search has to spend, and its cost for each state met and each
	// node on the frontier.
	budget, stateBytes, nodeBytes int64
}

func walk[S comparable](ctx context.Context, r *SearchResult, space Space[S], budget int64, watcher Watcher) error {
	w := &walker[S]{SearchResult: r, space: space, budget: budget}
	strategy, err := w.strategy(ctx, watcher)
	if err != nil {
		return err
	}
	mayExpand := func(s *Stats) error {
		switch {
		case s.Expanded >= r.MaxStates:
			return errStateLimit
		case (s.Expanded+s.Frontier)*w.stateBytes+s.Queued*w.nodeBytes > w.budget:
			return errMemoryLimit
		}
		return ctx.Err()
	}
	path, stats, err := Search(space, strategy, mayExpand, w.observer(watcher))
	r.Stats = stats
	if err = cmp.Or(context.Cause(ctx), err); err != nil {
		return err
	}
	r.Length = int64(len(path) - 1)
	r.Moves = func(yield func(Move) bool) {
		before, after := slices.Clone(r.Start.Layout()), make(Layout, r.Disks())
		for _, state := range path[1:] {
			space.Unpack(state, after)
			if !yield(moveBetween(before, after)) {
				return
			}
			before, after = after, before
		}
	}
	return nil
}

// strategy builds the strategy and its tables, and works out what it will cost.
func (w *walker[S]) strategy(ctx context.Context, watcher Watcher) (Strategy[S], error) {
	// A Go map is 7/16 full just after it grows and its tables are rounded up,
	// so an entry can take three slots. The last word is its place in the path.
	var state S
	w.stateBytes = int64(3*(unsafe.Sizeof(state)+unsafe.Sizeof(mark[S]{})) + unsafe.Sizeof(state))
	w.nodeBytes = int64(unsafe.Sizeof(Node[S]{}))
	packed, isPacked := any(w.space).(*packedSpace)
	if !isPacked { // each state and each node may have a string of its own
		w.stateBytes += int64(w.Disks()*9/8 + 16)
		if w.Algo == "dfs" || w.Algo == "astar" {
			w.nodeBytes += int64(w.Disks()*9/8 + 16)
		}
	}
	w.budget -= int64(min(w.Pegs()/2+1, w.Disks())*w.Pegs()) * (w.stateBytes + w.nodeBytes) // one expansion

	switch w.Algo {
	case "dfs":
		return DepthFirst[S](), nil
	case "bfs":
		w.Shortest = true
		// Small puzzles keep the map, so that the solution follows the trace's moves.
		if states := countStates(w.Pegs(), w.Disks()); isPacked && states > 1<<16 && states/4 < w.budget/4*3 {
			w.budget, w.stateBytes = w.budget-states/4, 0
			return any(DenseBreadthFirst(packed, states, packed.numbering())).(Strategy[S]), nil
		}
		return BreadthFirst[S](), nil
	}

	h, err := newHeuristic(ctx, w.heuristic(), w.Puzzle, w.budget, watcher.Building)
	w.budget -= h.Bytes
	w.nodeBytes += 2 * int64(unsafe.Sizeof(Node[S]{})) // a pile that grows is there twice
	if w.heuristic() == "plan" {
		w.nodeBytes += 96 // each node may have a pile to itself
	}
	layout := make(Layout, w.Disks())
	w.score = func(state S) int64 {
		if ctx.Err() != nil { // scoring thousands of wide successors takes seconds
			return 0
		}
		w.space.Unpack(state, layout)
		return h.Score(layout)
	}
	if w.Algo == "best" {
		return BestFirst(w.score), err
	}
	w.Shortest = h.Admissible
	return AStar(w.score), err
}

// observer passes the engine's steps on to a watcher.
func (w *walker[S]) observer(watcher Watcher) func(*Step[S], *Stats) {
	detailed, byDepth, depth := true, w.Algo == "bfs", -1
	var expanded int64
	return func(step *Step[S], stats *Stats) {
		if byDepth && step.Depth > depth {
			// The frontier is exactly this layer.
			watcher.Progress(Progress{Stats: Stats{Expanded: expanded, Frontier: step.Waiting + 1}, Depth: step.Depth})
		} else if !byDepth && stats.Expanded%8 == 0 {
			watcher.Progress(Progress{Stats: *stats, Depth: step.Depth})
		}
		depth, expanded = step.Depth, stats.Expanded
		detailed = detailed && watcher.Visit(w.visit(step, expanded))
	}
}

func (w *walker[S]) visit(step *Step[S], number int64) *Visit {
	place := func(parent, state S) TracedState {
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
		TracedState: place(step.Parent, step.State), Number: number, Depth: step.Depth, Waiting: step.Waiting,
		Goal: step.Goal, Backtracked: step.Backtracked,
		Admitted: len(step.Admitted), Dropped: len(step.Successors) - len(step.Admitted),
		Successors: func(yield func(TracedState, bool) bool) {
			admitted := step.Admitted
			for _, state := range step.Successors {
				isNew := len(admitted) > 0 && admitted[0].State == state
				if isNew {
					admitted = admitted[1:]
				}
				if !yield(place(step.State, state), isNew) {
					return
				}
			}
		},
	}
}
