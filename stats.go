package main

// Stats count a search's work.
type Stats struct {
	Expanded    int64 // states whose moves were tried
	Generated   int64 // successors found
	Duplicates  int64 // successors dropped because they had been seen
	Backtracks  int64
	Frontier    int64 // states waiting now
	MaxFrontier int64
}

// A tableProgress is told how many entries of a table are done.
type tableProgress func(disks int, done, entries int64)

func quietly(int, int64, int64) {}

// A counter keeps the Stats of a Search by watching its steps.
type counter[S comparable] struct {
	Stats
	strategy Strategy[S]
	previous S

	// Of the last step:
	waiting     int64 // states left on the frontier when it was taken
	backtracked bool
}

func newCounter[S comparable](problem Problem[S], strategy Strategy[S]) *counter[S] {
	return &counter[S]{Stats: Stats{Frontier: 1, MaxFrontier: 1}, strategy: strategy, previous: problem.Start()}
}

func (c *counter[S]) count(step *Step[S]) {
	c.waiting = c.Frontier - 1
	c.backtracked = c.strategy.Backtracks && step.Parent != c.previous
	c.previous = step.State
	if c.backtracked {
		c.Backtracks++
	}
	if step.Goal {
		return
	}
	c.Expanded++
	c.Generated += int64(len(step.Successors))
	c.Duplicates += int64(len(step.Successors) - len(step.Admitted))
	c.Frontier = c.strategy.Visited.Len() - c.Expanded
	c.MaxFrontier = max(c.MaxFrontier, c.Frontier)
}
