package main

import (
	"context"
	"math/bits"
	"slices"
)

// The scores that guide best first and A*. The list of heuristics comes first, and then
// the pattern databases.

// A Heuristic is a row of the list of ways to score states.
type Heuristic struct {
	Name    string
	Summary string // for the help page
	Rule    string // for the head of a trace
	Reach   int    // a table starts with the highest
	// Build makes a scorer whose tables keep within the limits.
	Build  func(ctx context.Context, p Puzzle, limits tableLimits, progress tableProgress) (Scorer, error)
	IsPlan bool // a search by it walks straight on, and is as long as the plan
}

// heuristics is every score, in the order of the help page.
var heuristics = []*Heuristic{
	{
		Name: "misplaced", Reach: 1, Build: misplacedScorer,
		Summary: "disks not on their goal peg",
		Rule:    "the number of disks not on their goal peg",
	},
	{
		Name: "plan", Reach: 3, Build: planScorer, IsPlan: true,
		Summary: "length of a known way",
		Rule:    "the length of a known way to finish",
	},
	{
		Name: "pattern", Reach: 2, Build: patternScorer,
		Summary: "pattern databases",
		Rule:    "exact distances for groups of the disks, added up",
	},
}

func (h *Heuristic) String() string { return h.Name }

// A Scorer says how far a layout is from the goal.
type Scorer struct {
	Score func(Layout) int64
	// Consistent means that the goal scores 0 and no move changes the score by more
	// than one. A* needs that: as it expands no state twice, it is not enough that the
	// score never overestimates.
	Consistent bool
	// Exact may be set where the score is the fewest moves left, for toah to say so.
	Exact bool
	// Packed, unless it is nil, gives the same score without unpacking a state.
	Packed func(state uint64) int64
}

func misplacedScorer(_ context.Context, p Puzzle, _ tableLimits, _ tableProgress) (Scorer, error) {
	s := Scorer{Score: func(l Layout) int64 { return misplaced(l, p.Goal.Layout()) }, Consistent: true}
	if p.Disks() <= packable(p.Pegs()) {
		lanes := newPacking(p.Pegs(), p.Disks())
		goal := lanes.pack(p.Goal.Layout())
		s.Packed = func(state uint64) int64 {
			return int64(lanes.disks - bits.OnesCount64(lanes.disksOn(state^goal, 0)))
		}
	}
	return s, nil
}

func planScorer(_ context.Context, p Puzzle, limits tableLimits, _ tableProgress) (Scorer, error) {
	if toursBytes(p.Pegs(), p.Disks()) > limits.bytes {
		return Scorer{}, errMemoryLimit
	}
	return Scorer{Score: NewPlanner(p.Goal).CappedLength, Consistent: p.Pegs() == 3, Exact: p.Pegs() == 3}, nil
}

// tableLimits are those of the whole search, of which its tables may take a share.
type tableLimits struct{ bytes, states int64 }

// A tableProgress is told how many entries of a table are done.
type tableProgress func(disks int, done, entries int64)

func quietly(int, int64, int64) {}

// A distanceTable holds the exact distance to one goal from every layout.
type distanceTable struct {
	pegs      int
	distances []uint16 // by the layout's number
}

// maxTableDisks keeps distances within 16 bits, even on three pegs.
const maxTableDisks = 16

// everywhere is a space with no goal, so a search of it visits every state.
type everywhere struct{ *packedSpace }

func (everywhere) IsGoal(uint64) bool { return false }

// newDistanceTable searches breadth first, backwards from the goal.
func newDistanceTable(ctx context.Context, pegs int, goal Layout, progress tableProgress) (distanceTable, error) {
	space := everywhere{newPackedSpace(pegs, goal, goal)}
	number := space.numbering()
	states := countStates(pegs, len(goal))
	distances := make([]uint16, states)
	var done int64
	strategy := BreadthFirst[uint64]()
	strategy.Visited = newTwoBitSet(space, states, number)
	Search(space, strategy, func(step *Step[uint64]) error {
		distances[number(step.State)] = uint16(step.Depth)
		done++
		if done%(1<<12) != 0 {
			return nil
		}
		progress(len(goal), done, states)
		return ctx.Err()
	})
	return distanceTable{pegs, distances}, context.Cause(ctx)
}

func (t distanceTable) distance(l Layout) int64 { return int64(t.distances[l.number(t.pegs)]) }

// patternSize picks how many disks go in a pattern: enough to leave the search
// about as much work as the tables, within what the limits and patience allow.
func patternSize(p Puzzle, limits tableLimits) int {
	// Work is entries times pairs of pegs, over all the tables.
	const momentsWork, mostWork = 1 << 27, 1 << 32
	const entryWork = 48 // what an entry costs besides, which shows in a moment
	disks, pegs := p.DisksToMove(), int64(p.Pegs())
	// An entry takes two bytes, and the queue that fills it is longer with more pegs.
	entries := min(limits.bytes/min(pegs*pegs/3, 32), mostWork/(pegs*pegs))
	entries = min(entries, max(limits.states, momentsWork/(entryWork+pegs*pegs)))
	_, oneTable := p.Goal.Tower()
	leftOut := min(disks/5, 2)
	if pegs == 3 { // each disk left out would halve the score
		leftOut = 0
	}
	size := min(maxTableDisks, disks-leftOut)
	for ; size > 1; size-- {
		tables := int64(2 * (disks / size))
		if oneTable {
			tables = 1
		}
		if countStates(p.Pegs(), size) <= entries/tables {
			break
		}
	}
	return max(size, 1)
}

func patternScorer(ctx context.Context, p Puzzle, limits tableLimits, progress tableProgress) (Scorer, error) {
	return patternsOfSize(ctx, p, patternSize(p, limits), progress)
}

// patternsOfSize splits the disks into patterns and adds up the exact distance
// of each pattern, as if the others were not there. A move moves one disk, so it
// counts in one pattern only and the sum never overestimates. The disks are cut
// into patterns twice, from the largest and from the smallest, and the better
// sum counts.
func patternsOfSize(ctx context.Context, p Puzzle, size int, progress tableProgress) (Scorer, error) {
	type pattern struct {
		first, end int
		table      distanceTable
	}
	goal, disks := p.Goal.Layout(), p.DisksToMove()
	h := Scorer{Consistent: true, Exact: size >= disks}
	tables := map[string]distanceTable{} // patterns with the same goal share one
	var cuts [][]pattern
	for _, offset := range slices.Compact([]int{(disks%size - size) % size, 0}) {
		var cut []pattern
		for first := offset; first < disks; first += size {
			part := pattern{first: max(first, 0), end: min(first+size, disks)}
			target := goal[part.first:part.end]
			if _, built := tables[string(target)]; !built {
				table, err := newDistanceTable(ctx, p.Pegs(), target, progress)
				if err != nil {
					return h, err
				}
				tables[string(target)] = table
			}
			part.table = tables[string(target)]
			cut = append(cut, part)
		}
		cuts = append(cuts, cut)
	}
	h.Score = func(l Layout) (best int64) {
		for _, cut := range cuts {
			var sum int64
			for _, part := range cut {
				sum += part.table.distance(l[part.first:part.end])
			}
			best = max(best, sum)
		}
		return best + misplaced(l[disks:], goal[disks:])
	}
	return h, nil
}
