package main

import "fmt"

// algorithms is every search. To add one, give it a row here and a case in
// strategyOf.
var algorithms = []*Algorithm{bfs, dfs, bestFirst, aStar, prover}

var (
	bfs = &Algorithm{
		Name: "bfs", Title: "Breadth first", Summary: "breadth first; shortest (default)",
		Rule: "the state that has waited longest goes next.",
	}
	dfs = &Algorithm{
		Name: "dfs", Title: "Depth first", Summary: "depth first; may be very long",
		Rule: "take the first move to a state not yet expanded, or back up.",
	}
	bestFirst = &Algorithm{
		Name: "best", Title: "Best first", Summary: "best first; goes furthest, may not be shortest",
		Rule:      "the lowest score goes next, the newest among equals.",
		Heuristic: byPlan,
	}
	aStar = &Algorithm{
		Name: "astar", Title: "A*", Summary: "A*; shortest, unless by plan on over three pegs",
		Rule:      "the lowest total of depth and score goes next, the newest among equals.",
		Heuristic: byPattern,
	}
	prover = &Algorithm{
		Name: "prove", Title: "Proof", Summary: "shows a tour shortest, tower to tower",
		Rule: "keep only the states that might beat Frame–Stewart, until none is left.",
	}
)

// compactSet returns a Visited that takes less than the map, or nil. Small puzzles
// keep the map, so that the solution follows the trace's moves.
func (r SearchRequest) compactSet(space *packedSpace) Visited[uint64] {
	if states := countStates(r.Pegs(), r.Disks()); r.Algo == bfs && states > 1<<16 && ledgerBytes(states) < budgetOf(r.MaxMemory)/4*3 {
		return DenseBreadthFirst(space, states, space.numbering()).Visited
	}
	return nil
}

// planTooLong reports whether a search follows the plan, and the path alone
// would not fit.
func planTooLong(r SearchRequest) bool {
	return r.heuristic() == byPlan && NewPlanner(r.Goal).CappedLength(r.Start.Layout()) > r.MaxMemory/64
}

// isHopeless reports whether running to a limit would only waste the user's time.
func (r SearchRequest) isHopeless() bool {
	if r.heuristic() == byPlan {
		return planTooLong(r)
	}
	_, _, towers := r.Towers()
	return towers && r.Algo != bestFirst && r.Pegs() > 2 && countStates(r.Pegs(), r.DisksToMove()) > 1<<50
}

// alternative names a way to solve the puzzle that goes further.
func (r SearchRequest) alternative() string {
	_, _, towers := r.Towers()
	exact := ""
	switch {
	case r.Algo == prover || r.Pegs() == 2:
	case towers && r.Pegs() > 3 && (r.Pegs() == 4 || r.Disks() <= provable(r.Pegs())) && costOf(r.Pegs(), r.Disks()).bytes == 0:
		exact = fmt.Sprintf("-algo %v (shortest), or ", prover)
	case r.Algo != aStar && countStates(r.Pegs(), r.DisksToMove()) <= 1<<32:
		exact = fmt.Sprintf("-algo %v (shortest), or ", aStar)
	}
	if r.heuristic() != byPlan && !planTooLong(SearchRequest{Puzzle: r.Puzzle, Algo: bestFirst, MaxMemory: r.MaxMemory}) {
		return exact + fmt.Sprintf("-algo %v with its %v score", bestFirst, byPlan)
	}
	return exact + "toah solve"
}
