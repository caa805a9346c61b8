package main

// An Algorithm is a row of the list of searches. It carries all that makes it differ.
type Algorithm struct {
	Name    string
	Title   string // as it stands inside a sentence
	Summary string // for the help page
	Rule    string // for the head of a trace
	Reach   int    // a table starts with the highest

	// Packed and Wide are one strategy, for states that fit a word and for the rest.
	Packed    func(score func(uint64) int64) Strategy[uint64]
	Wide      func(score func(string) int64) Strategy[string]
	Heuristic string // the name of its usual one, or "" if it uses none
	Shortest  promise
	Greedy    bool // it may reach a goal among any number of states
	Proves    bool // it is the proof, which has no strategy
}

// A promise says when an algorithm's solution is a shortest one.
type promise int

const (
	notPromised promise = iota + 1
	promised
	promisedIfAdmissible
)

// algorithms is every search, in the order of the help page. The first is the default.
var algorithms = []*Algorithm{
	{
		Name: "bfs", Title: "breadth first", Reach: 2,
		Summary: "breadth first; shortest (default)",
		Rule:    "the state that has waited longest goes next.",
		Packed:  unscored(BreadthFirst[uint64]), Wide: unscored(BreadthFirst[string]),
		Shortest: promised,
	},
	{
		Name: "dfs", Title: "depth first", Reach: 1,
		Summary: "depth first; may be very long",
		Rule:    "take the first move to a state not yet expanded, or back up.",
		Packed:  unscored(DepthFirst[uint64]), Wide: unscored(DepthFirst[string]),
		Shortest: notPromised,
	},
	{
		Name: "best", Title: "best first", Reach: 5,
		Summary: "best first; goes furthest, may not be shortest",
		Rule:    "the lowest score goes next, the newest among equals.",
		Packed:  BestFirst[uint64], Wide: BestFirst[string], Heuristic: "plan",
		Shortest: notPromised, Greedy: true,
	},
	{
		Name: "astar", Title: "A*", Reach: 3,
		Summary: "A*; shortest, unless by plan on over three pegs",
		Rule:    "the lowest total of depth and score goes next, the newest among equals.",
		Packed:  AStar[uint64], Wide: AStar[string], Heuristic: "pattern",
		Shortest: promisedIfAdmissible,
	},
	{
		Name: "prove", Title: "proof", Reach: 4,
		Summary:  "shows a tour shortest, tower to tower",
		Rule:     "where it must search, keep only the states that might beat Frame–Stewart.",
		Shortest: promised, Proves: true,
	},
}

// unscored fits a strategy that needs no score into a row.
func unscored[S comparable](strategy func() Strategy[S]) func(func(S) int64) Strategy[S] {
	return func(func(S) int64) Strategy[S] { return strategy() }
}

func (a *Algorithm) String() string { return a.Name }

// suits reports whether the algorithm applies to a puzzle.
func (a *Algorithm) suits(p Puzzle) bool {
	_, _, towers := p.Towers()
	return !a.Proves || towers && p.Pegs() >= 3
}
