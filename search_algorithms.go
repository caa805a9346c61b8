package main

import "fmt"

// algorithms is every search. To add one, give it a row here and a function
// that returns its Strategy.
var algorithms = []*Algorithm{bfs, dfs, bestFirst, aStar, proof}

var (
	bfs = &Algorithm{
		Name: "bfs", Title: "Breadth first", Summary: "breadth first; shortest (default)",
		Rule:     "the state that has waited longest goes next.",
		ByLayer:  true,
		hopeless: tooManyStates, run: walking(denseIfItFits, breadthFirst),
	}
	dfs = &Algorithm{
		Name: "dfs", Title: "Depth first", Summary: "depth first; may be very long",
		Rule:     "take the first move to a state not yet expanded, or back up.",
		hopeless: tooManyStates, run: walking(depthFirst, depthFirst),
	}
	bestFirst = &Algorithm{
		Name: "best", Title: "Best first", Summary: "best first; goes furthest, may not be shortest",
		Rule:      "the lowest score goes next, the newest among equals.",
		Heuristic: byPlan,
		hopeless:  planTooLong, run: walking(lowestScore, lowestScore),
	}
	aStar = &Algorithm{
		Name: "astar", Title: "A*", Summary: "A*; shortest, unless by plan on over three pegs",
		Rule:      "the lowest total of depth and score goes next, the newest among equals.",
		Heuristic: byPattern, AddsDepth: true,
		hopeless: tooManyStates, run: walking(lowestTotal, lowestTotal),
	}
	proof = &Algorithm{
		Name: "prove", Title: "Proof", Summary: "shows a tour shortest, tower to tower",
		Rule:    "keep only the states that might beat Frame–Stewart, until none is left.",
		ByLayer: true, IsProof: true,
		hopeless: func(SearchRequest) bool { return false }, run: prove,
	}
)

func breadthFirst[S comparable](w *walker[S]) Strategy[S] {
	w.Shortest = true
	return BreadthFirst[S]()
}

// denseIfItFits is breadthFirst with a ledger. Small puzzles keep the map, so
// that the solution follows the trace's moves.
func denseIfItFits(w *walker[uint64]) Strategy[uint64] {
	strategy, states := breadthFirst(w), countStates(w.Pegs(), w.Disks())
	if states <= 1<<16 || ledgerBytes(states) >= w.budget/4*3 {
		return strategy
	}
	fields := newPacking(w.Pegs(), w.Disks())
	return DenseBreadthFirst(w.space, states, fields.numbering())
}

func depthFirst[S comparable](*walker[S]) Strategy[S] { return DepthFirst[S]() }

func lowestScore[S comparable](w *walker[S]) Strategy[S] { return BestFirst(w.score) }

func lowestTotal[S comparable](w *walker[S]) Strategy[S] {
	w.Shortest = w.admissible
	return AStar(w.score)
}

// planTooLong reports whether a search follows the plan, and the path alone
// would not fit.
func planTooLong(r SearchRequest) bool {
	return r.heuristic() == byPlan && NewPlanner(r.Goal).CappedLength(r.Start.Layout()) > r.MaxMemory/64
}

func tooManyStates(r SearchRequest) bool {
	if r.heuristic() == byPlan {
		return planTooLong(r)
	}
	_, _, towers := r.Towers()
	return towers && countStates(r.Pegs(), r.DisksToMove()) > 1<<50
}

// alternative names a way to solve the puzzle that goes further.
func (r SearchRequest) alternative() string {
	_, _, towers := r.Towers()
	exact := ""
	switch {
	case r.Algo == proof || r.Pegs() == 2:
	case towers && r.Pegs() > 3 && (r.Pegs() == 4 || r.Disks() <= provable(r.Pegs())) && costOf(r.Pegs(), r.Disks()).bytes == 0:
		exact = fmt.Sprintf("-algo %v (shortest), or ", proof)
	case r.Algo != aStar && countStates(r.Pegs(), r.DisksToMove()) <= 1<<32:
		exact = fmt.Sprintf("-algo %v (shortest), or ", aStar)
	}
	if r.heuristic() != byPlan && !planTooLong(SearchRequest{Puzzle: r.Puzzle, Algo: bestFirst, MaxMemory: r.MaxMemory}) {
		return exact + fmt.Sprintf("-algo %v with its %v score", bestFirst, byPlan)
	}
	return exact + "toah solve"
}
