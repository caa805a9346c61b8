package main

import (
	"context"
	"iter"
	"math/big"
	"slices"
)

// How far a goal is, and a way there: by theorem, by a bounded search, or else by the plan.

// A Way is some moves from a board to the goal.
type Way struct {
	Moves    iter.Seq[Move]
	Length   *big.Int
	Shortest bool // by a theorem or a search
}

// Distances tells every command how far a goal is, and a way there. Its work
// is counted in states, so an answer does not depend on the machine or on what
// was asked before. After the first move of a way, asking again gives a shorter
// one, so following it move by move always ends.
type Distances struct {
	boundedSearch
	goals  map[string]*knownGoal
	proven map[int]int // by pegs: the largest tower whose tour is proven shortest
	bytes  int64       // held for the goals
}

func NewDistances(l limits) *Distances {
	return &Distances{
		boundedSearch: boundedSearch{l, map[[2]int]*numberedSpace{}},
		goals:         map[string]*knownGoal{},
		proven:        map[int]int{},
	}
}

// A knownGoal is what is kept about a goal from one question to the next.
type knownGoal struct {
	planner  *Planner
	table    *distanceTable // made once searching has cost as much as it does
	searched int64          // states
}

const keptBytes = 24 << 20

func (d *Distances) about(goal *Board) *knownGoal {
	key := pegNumber(goal.Pegs()) + " " + string(goal.Layout())
	if d.goals[key] == nil {
		if d.bytes > keptBytes {
			clear(d.goals)
			d.bytes = 0
		}
		d.goals[key] = &knownGoal{planner: NewPlanner(goal)}
		d.bytes += toursBytes(goal.Pegs(), goal.Disks()) + int64(100*goal.Disks()+1000)
	}
	return d.goals[key]
}

// Plan returns a way that takes no search: the tour from tower to tower, or else the planner's.
func (d *Distances) Plan(p Puzzle) Way {
	planner := d.about(p.Goal).planner
	if from, to, towers := p.Towers(); towers && from != to {
		return Way{Moves: planner.tours.TowerMoves(p.Disks(), from, to), Length: planner.tours.Length(p.Disks())}
	}
	moves, length := planner.Plan(p.Start.Layout())
	return Way{Moves: moves, Length: length}
}

// Fewest returns the fewest moves that solve a puzzle, or nil if it cannot tell.
func (d *Distances) Fewest(p Puzzle) *big.Int {
	known := d.about(p.Goal)
	if known.table != nil {
		return big.NewInt(known.table.distance(p.Start.Layout()))
	}
	way, states := d.shortestWay(p)
	if !way.Shortest {
		return nil
	}
	size := countStates(p.Pegs(), p.Disks())
	known.searched += states
	if known.searched > size && d.settlesAll(p) {
		table, _ := newDistanceTable(context.Background(), p.Pegs(), p.Goal.Layout(), quietly)
		known.table, d.bytes = &table, d.bytes+2*size
	}
	return way.Length
}

// Way returns a shortest way if it can find one, and otherwise the best it has by
// the time that ctx ends.
func (d *Distances) Way(ctx context.Context, p Puzzle) Way {
	way, _ := d.shortestWay(p)
	if way.Shortest {
		return way
	}
	if _, _, towers := p.trimmed().Towers(); towers {
		return way
	}
	// Make the first move of the best opening, and look again from there. If the way is
	// very long, or the work is spent, make the whole opening and follow the plan. From the
	// next board the same work reaches at least as far, so the way only gets shorter.
	const longestRollout, mostWork = 600, 20_000_000
	b := p.Start.Clone()
	var opening []Move
	var spent int64
	for isLast := false; !isLast && !b.Equal(p.Goal) && ctx.Err() == nil; {
		rest := Puzzle{b, p.Goal}.trimmed()
		moves, length, work := d.bestOpening(rest, d.about(rest.Goal).planner)
		spent += work
		isLast = length > longestRollout || spent >= mostWork
		if !isLast {
			moves = moves[:1]
		}
		for _, m := range moves {
			b.mustApply(m)
		}
		opening = append(opening, moves...)
	}
	rest := d.Plan(Puzzle{b, p.Goal})
	way.Length = new(big.Int).Add(rest.Length, big.NewInt(int64(len(opening))))
	way.Moves = func(yield func(Move) bool) {
		for _, m := range opening {
			if !yield(m) {
				return
			}
		}
		rest.Moves(yield)
	}
	return way
}

// FirstWasted returns the first of some legal moves, counted from 1, that did not bring the
// goal nearer, or 0 if there is none or that is not known. Moves that have left every shortest
// way cannot get back on time, so bisection finds the place.
func (d *Distances) FirstWasted(p Puzzle, fewest *big.Int, count int, move func(i int) Move) int {
	// The board after good moves is on time. The one after late moves is not known to be.
	board := p.Start
	good := 0
	late := count + 1
	isSure := false
	for good+1 < late {
		b, middle := board.Clone(), (good+late)/2
		due := new(big.Int).Sub(fewest, big.NewInt(int64(middle)))
		if due.Sign() < 0 { // it is late wherever it is, so a long list need not be replayed
			late, isSure = middle, true
			continue
		}
		for i := good; i < middle; i++ {
			apply(b, move(i))
		}
		if yes, known := d.isSolvedIn(Puzzle{b, p.Goal}, due); yes {
			board, good = b, middle
		} else {
			late, isSure = middle, known
		}
	}
	// No shortest way takes the disk that it has just put down.
	takesItAgain := late > 1 && late <= count && move(late-1).From == move(late-2).To
	if isSure || takesItAgain {
		return late
	}
	return 0
}

// isSolvedIn takes a number of moves that no solution is under.
func (d *Distances) isSolvedIn(p Puzzle, moves *big.Int) (yes, known bool) {
	if d.Plan(p).Length.Cmp(moves) == 0 {
		return true, true
	}
	if moves.Cmp(big.NewInt(leastMoves(p))) < 0 {
		return false, true
	}
	fewest := d.Fewest(p)
	return fewest != nil && fewest.Cmp(moves) == 0, fewest != nil
}

// shortestWay returns the plan, unless a search finds a shorter way, and the states
// that the search met.
func (d *Distances) shortestWay(p Puzzle) (_ Way, states int64) {
	plan := d.Plan(p)
	least := leastMoves(p)
	trimmed := p.trimmed()
	_, _, towers := trimmed.Towers()
	isTheorem := p.Pegs() == 3 || towers && p.Pegs() == 4 // the second is Bousch's (2014)
	switch {
	case isTheorem || plan.Length.Cmp(big.NewInt(least)) == 0:
		plan.Shortest = true
	case towers:
		plan.Shortest = d.provesTour(p.Pegs(), trimmed.Disks())
	case least <= beyondReach:
		var moves []Move
		moves, states, plan.Shortest = d.search(trimmed)
		if length := big.NewInt(int64(len(moves))); plan.Shortest && length.Cmp(plan.Length) < 0 {
			plan.Moves, plan.Length = slices.Values(moves), length
		}
	}
	return plan, states
}

// provesTour runs the proof that a tour is shortest, if that takes only a moment.
func (d *Distances) provesTour(pegs, disks int) bool {
	if disks > d.proven[pegs] && isQuickToProve(pegs, disks) {
		if proof := NewProof(pegs, disks); proof.Run(context.Background()) == nil {
			d.proven[pegs] = proof.ProvenDisks
		}
	}
	return disks <= d.proven[pegs]
}

// trimmed leaves out the largest disks that need not move.
func (p Puzzle) trimmed() Puzzle {
	disks := p.DisksToMove()
	return Puzzle{NewBoard(p.Pegs(), p.Start.Layout()[:disks]), NewBoard(p.Pegs(), p.Goal.Layout()[:disks])}
}

// leastMoves is a lower bound. A misplaced disk moves once, or twice if a larger
// one makes the same trip. A disk in place moves twice if a larger one must
// leave its peg or come to it.
func leastMoves(p Puzzle) (moves int64) {
	var disturbed pegSet
	var trips [maxPegs]pegSet
	for disk := p.Disks(); disk > 0; disk-- {
		from, to := p.Start.PegOf(disk), p.Goal.PegOf(disk)
		switch {
		case from == to && !disturbed.has(from):
		case from == to || trips[from].has(to):
			moves += 2
		default:
			moves++
			disturbed = disturbed.with(from).with(to)
			trips[from] = trips[from].with(to)
		}
	}
	return moves
}

// Limits bound the search between two boards.
type limits struct {
	whole int64 // a puzzle with at most this many states times pegs squared is always settled
	reach int64 // the states that each end may meet in a larger one
}

var (
	quick    = limits{1 << 24, 1 << 14} // always 10 disks on four pegs, 8 on five, 7 on six
	thorough = limits{1 << 28, 1 << 19} // always 12, 10 and 8
)

// A boundedSearch answers within its limits.
type boundedSearch struct {
	limits
	spaces map[[2]int]*numberedSpace // by pegs and disks
}

const (
	// beyondReach is more moves than any bounded search on four pegs or more spans.
	beyondReach = 200
	// mostNumbered is the most states for which a search takes two bits each.
	mostNumbered = 1 << 26
)

func (l limits) settlesAll(p Puzzle) bool {
	return countStates(p.Pegs(), p.Disks()) <= l.whole/int64(p.Pegs()*p.Pegs())
}

// A numberedSpace is a packed space with its numbering, both dear to build.
type numberedSpace struct {
	*packedSpace
	number func(uint64) uint64
}

func (d boundedSearch) space(p Puzzle) *numberedSpace {
	size := [2]int{p.Pegs(), p.Disks()}
	if d.spaces[size] == nil {
		if len(d.spaces) == 64 {
			clear(d.spaces)
		}
		s := newPackedSpace(p.Pegs(), p.Start.Layout(), p.Goal.Layout())
		d.spaces[size] = &numberedSpace{s, s.numbering()}
	}
	return d.spaces[size]
}

// search looks for a shortest way from both ends, and counts the states it meets.
func (d boundedSearch) search(p Puzzle) (moves []Move, states int64, found bool) {
	start, goal := p.Start.Layout(), p.Goal.Layout()
	if p.Disks() > packable(p.Pegs()) {
		space := &PuzzleGraph{p.Pegs(), string(start), string(goal)}
		reach := d.reach * 128 / int64(p.Disks()+256)
		return searchBothEnds(space, space.start, space.goal, firstWays[string], reach)
	}
	space := d.space(p)
	reach := d.reach
	newSet := firstWays[uint64]
	if size := countStates(p.Pegs(), p.Disks()); size <= mostNumbered {
		newSet = func() Visited[uint64] { return newTwoBitSet(space, size, space.number) }
		reach = reach * 128 / int64(p.Pegs()*p.Pegs())
		if d.settlesAll(p) {
			reach = size
		}
		reach = max(reach, d.reach)
	}
	return searchBothEnds(space, space.pack(start), space.pack(goal), newSet, reach)
}

func firstWays[S comparable]() Visited[S] { return newParentMap[S](keepFirstWay) }

// A front is one end of a search from both.
type front[S comparable] struct {
	visited Visited[S]
	layer   []S // the states at the last whole depth
	depth   int
	full    bool // the next layer would be too large
}

func startFront[S comparable](state S, visited Visited[S]) *front[S] {
	admitStart(state, visited)
	return &front[S]{visited: visited, layer: []S{state}}
}

// searchBothEnds grows the smaller front by a layer until the two touch. Each has its own
// reach, so that what is settled from a board is settled from the next as well.
func searchBothEnds[S comparable](
	space Space[S], start, goal S, newSet func() Visited[S], reach int64,
) (moves []Move, states int64, found bool) {
	ahead := startFront(start, newSet())
	behind := startFront(goal, newSet())
	for !ahead.full || !behind.full {
		near, far := ahead, behind
		if ahead.full || !behind.full && len(behind.layer) < len(ahead.layer) {
			near, far = behind, ahead
		}
		near.grow(space, reach)
		states = ahead.visited.Len() + behind.visited.Len()
		// A full front has met part of one more layer, so its set is no guide.
		if far.full {
			near, far = far, near
		}
		if i := slices.IndexFunc(near.layer, far.visited.Has); i >= 0 && !far.full {
			path := ahead.pathTo(near.layer[i])
			back := behind.pathTo(near.layer[i])
			slices.Reverse(back)
			return slices.Collect(movesAlong(space, append(path, back[1:]...))), states, true
		}
	}
	return nil, states, false
}

// grow adds a layer, if the reach allows it.
func (f *front[S]) grow(space Space[S], reach int64) {
	var next, successors []S
	var admitted []Node[S]
	for _, state := range f.layer {
		successors = space.Successors(state, successors[:0])
		admitted = f.visited.Admit(Node[S]{State: state, Depth: f.depth}, successors, admitted[:0])
		for _, node := range admitted {
			next = append(next, node.State)
		}
		f.full = f.visited.Len() > reach
		if f.full {
			return
		}
	}
	f.layer, f.depth = next, f.depth+1
}

func (f *front[S]) pathTo(state S) []S {
	return pathTo(Node[S]{State: state, Depth: f.depth}, f.visited)
}

// bestOpening tries every way to begin, as deep as the limits allow, and returns
// the longest of those that do best when the plan follows, with that total. Its work
// is the states that it met, each weighted by what a plan costs.
func (d boundedSearch) bestOpening(p Puzzle, planner *Planner) (moves []Move, length, work int64) {
	if p.Disks() > beyondReach {
		return nil, infinity, 0
	}
	space := &PuzzleGraph{pegs: p.Pegs(), start: string(p.Start.Layout())}
	f := startFront(space.start, firstWays[string]())
	best := Node[string]{State: space.start}
	least := int64(infinity)
	for ; !f.full && len(f.layer) > 0; f.grow(space, max(d.reach/16/int64(p.Disks()), int64(p.Pegs()*p.Pegs()))) {
		for _, state := range f.layer {
			if length := int64(f.depth) + planner.CappedLength(Layout(state)); length <= least {
				best = Node[string]{State: state, Depth: f.depth}
				least = length
			}
		}
	}
	work = f.visited.Len() * int64(32+p.Disks()*(64+p.Pegs())/64)
	return slices.Collect(movesAlong(space, pathTo(best, f.visited))), least, work
}
