package main

import (
	"context"
	"iter"
	"math/big"
	"math/bits"
	"slices"
)

// The scores that guide best first and A*. The list of heuristics comes first, then the
// pattern databases, and then the plan, which solve and hint use too.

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
	return Scorer{Score: NewPlanner(p.Goal).CappedLength, Consistent: p.Pegs() == 3}, nil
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
	h := Scorer{Consistent: true}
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

// A Planner knows a way from any position to one goal, on three pegs or more.
// It extends Frame–Stewart from towers to positions: gather the small disks on
// a peg that the others do not need, see to the others without that peg, and
// spread the small ones to their places. What comes out is a chain of legs.
//
// From tower to tower the plan is the Frame–Stewart tour, and on three pegs it
// is a shortest way. It is also stable: after its first move, planning afresh
// gives the rest of the same length, so following it move by move always ends.
type Planner struct {
	tours *Tours
	goal  end
	runs  []int // reused for each start
}

// An end is where the disks stand before or after part of a plan: as in a
// layout or, without one, stacked on a single peg.
type end struct {
	layout Layout
	runs   []int // runs[d-1] is the largest disk that shares a peg with all from d up to it
	peg    int
}

func stackedOn(peg int) end { return end{peg: peg} }

func laidOut(layout Layout, runs []int) end {
	for i := len(layout) - 1; i >= 0; i-- {
		runs[i] = i + 1
		if i+1 < len(layout) && layout[i+1] == layout[i] {
			runs[i] = runs[i+1]
		}
	}
	return end{layout: layout, runs: runs}
}

func (e *end) pegOf(disk int) int {
	if e.layout == nil {
		return e.peg
	}
	return int(e.layout[disk-1])
}

func (e *end) run(disk int) int {
	if e.layout == nil {
		return maxDisks
	}
	return e.runs[disk-1]
}

func NewPlanner(goal *Board) *Planner {
	n := goal.Disks()
	return &Planner{NewTours(goal.Pegs(), n), laidOut(goal.Layout(), make([]int, n)), make([]int, n)}
}

// toursBytes estimates the size of the tables.
func toursBytes(pegs, disks int) int64 { return int64(disks) * int64(10*pegs+disks/16) }

// CappedLength returns the length of the plan from a layout, or infinity.
func (p *Planner) CappedLength(from Layout) int64 {
	length := func(twice bool) (sum int64) {
		p.route(from, twice, func(leg Leg) { sum = min(sum+p.tours.CappedLength(leg), infinity) })
		return sum
	}
	if p.tours.pegs == 3 {
		return min(length(false), length(true))
	}
	return length(false)
}

// Plan returns the moves from a layout to the goal, and how many they are.
func (p *Planner) Plan(from Layout) (iter.Seq[Move], *big.Int) {
	legs, length := p.measure(from, false)
	if p.tours.pegs == 3 {
		if other, otherLength := p.measure(from, true); otherLength.Cmp(length) < 0 {
			legs, length = other, otherLength
		}
	}
	return p.tours.Moves(legs...), length
}

// measure collects a route's legs and adds up their lengths.
func (p *Planner) measure(from Layout, twice bool) (legs []Leg, length *big.Int) {
	length = new(big.Int)
	exact := newExactLengths(p.tours)
	p.route(from, twice, func(leg Leg) {
		legs = append(legs, leg)
		length.Add(length, exact.of(leg.disks(), leg.pegs()))
	})
	return legs, length
}

// route visits the legs of a way to the goal. On three pegs a shortest way
// moves the largest misplaced disk either once or twice, by the third peg.
func (p *Planner) route(from Layout, twice bool, visit func(Leg)) {
	start, all := laidOut(from, p.runs), firstPegs(p.tours.pegs)
	large := len(from)
	for large > 0 && start.pegOf(large) == p.goal.pegOf(large) {
		large--
	}
	if !twice || large == 0 {
		p.carry(1, large, &start, &p.goal, all, visit)
		return
	}
	source, target := start.pegOf(large), p.goal.pegOf(large)
	onSource := stackedOn(source)
	onTarget := stackedOn(target)
	third := 3 - source - target
	p.carry(1, large-1, &start, &onTarget, all, visit)
	visit(Leg{Small: large, Large: large, From: source, To: third})
	visit(p.tours.WholeTower(large-1, target, source))
	visit(Leg{Small: large, Large: large, From: third, To: target})
	p.carry(1, large-1, &onSource, &p.goal, all, visit)
}

// carry takes the disks small to large from one end to the other, using only
// the given pegs.
func (p *Planner) carry(small, large int, from, to *end, pegs pegSet, visit func(Leg)) {
	for large >= small && from.pegOf(large) == to.pegOf(large) {
		large--
	}
	if large < small {
		return
	}
	source, target := from.pegOf(large), to.pegOf(large)
	spares := pegs.without(source).without(target)
	if from.run(small) >= large && to.run(small) >= large {
		visit(Leg{small, large, source, target, spares})
		return
	}
	parked, park := p.choosePark(small, large, from, to, spares)
	onPark := stackedOn(park)
	p.carry(small, parked, from, &onPark, pegs, visit)
	p.carry(parked+1, large, from, to, pegs.without(park), visit)
	p.carry(small, parked, &onPark, to, pegs, visit)
}

// choosePark picks the largest disk to park and a peg that no larger disk uses
// at either end. It parks no fewer disks than Frame–Stewart would, and no more
// than it must.
func (p *Planner) choosePark(small, large int, from, to *end, spares pegSet) (parked, park int) {
	fewest := small - 1 + int(p.tours.split[spares.len()+2][large-small+1])
	for parked = large - 1; parked > fewest; parked-- {
		if parked == from.run(small) && spares.has(from.pegOf(small)) {
			break // these are parked already
		}
		free := spares.without(from.pegOf(parked)).without(to.pegOf(parked))
		if free.len() == 0 {
			break
		}
		spares = free
	}
	for _, peg := range [...]int{from.pegOf(parked), to.pegOf(parked)} {
		if spares.has(peg) {
			return parked, peg
		}
	}
	return parked, spares.first()
}
