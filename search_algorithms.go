package main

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

// Every search, in the order of the help page and with the furthest first. To add
// one, give it a place in both lists, a row below and a case in strategyOf.
var (
	algorithms        = []*Algorithm{bfs, dfs, bestFirst, aStar, prover}
	algorithmsByReach = []*Algorithm{bestFirst, prover, aStar, bfs, dfs}
)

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
		Rule: "where it must search, keep only the states that might beat Frame–Stewart.",
	}
)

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
