package main

import (
	"iter"
	"math/big"
	"math/bits"
)

// The plan: a known way between any two positions. solve, hint and the plan score follow it.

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
	length, ofLeg := new(big.Int), new(big.Int)
	p.route(from, twice, func(leg Leg) {
		legs = append(legs, leg)
		length.Add(length, p.tours.setLength(ofLeg, leg.disks(), leg.pegs()))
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
	fewest := large - p.tours.best(large-small+1, spares.len()+2).i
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

// A Leg takes the stack of disks Small to Large from one peg to another. The
// Spares hold no smaller disk.
type Leg struct {
	Small, Large int
	From, To     int
	Spares       pegSet
}

// WholeTower returns the leg that moves every disk with the help of every peg,
// or an empty one if the tower is there already.
func (t *Tours) WholeTower(disks, from, to int) Leg {
	if from == to {
		return Leg{Small: 1, Large: 0}
	}
	return Leg{1, disks, from, to, firstPegs(t.pegs).without(from).without(to)}
}

// Tour returns the Frame–Stewart tour of a puzzle that goes from tower to tower,
// and the tables that know its length and moves.
func (p Puzzle) Tour() (Leg, *Tours) {
	from, to, _ := p.Towers()
	tours := NewTours(p.Pegs(), p.Disks())
	return tours.WholeTower(p.Disks(), from, to), tours
}

func (l Leg) disks() int     { return l.Large - l.Small + 1 }
func (l Leg) pegs() int      { return l.Spares.len() + 2 }
func (l Leg) usable() pegSet { return l.Spares.with(l.From).with(l.To) }

// Phases splits a leg of two disks or more as Moves does: park the small disks,
// move the others, and bring the small ones back.
func (t *Tours) Phases(l Leg) [3]Leg {
	park := l.Spares.first()
	parked := l.Large - t.best(l.disks(), l.pegs()).i
	rest := l.Spares.without(park)
	return [3]Leg{
		{l.Small, parked, l.From, park, rest.with(l.To)},
		{parked + 1, l.Large, l.From, l.To, rest},
		{l.Small, parked, park, l.To, rest.with(l.From)},
	}
}

// CappedLength returns the number of moves in a leg, or infinity.
func (t *Tours) CappedLength(l Leg) int64 { return t.best(l.disks(), l.pegs()).moves }

// Moves streams the moves of one leg after another, in memory that grows only
// with their disks.
func (t *Tours) Moves(legs ...Leg) iter.Seq[Move] {
	return func(yield func(Move) bool) {
		for _, l := range legs {
			if l.disks() > 0 && !t.move(l.Small, l.Large, l.From, l.To, l.usable().list(), yield) {
				return
			}
		}
	}
}

// A pegSet has a bit for each of up to 128 pegs.
type pegSet struct{ low, high uint64 }

func firstPegs(n int) pegSet {
	return pegSet{1<<n - 1, 1<<max(n-64, 0) - 1}
}

func (s pegSet) with(peg int) pegSet {
	return pegSet{s.low | 1<<uint(peg), s.high | 1<<uint(peg-64)}
}

func (s pegSet) without(peg int) pegSet {
	return pegSet{s.low &^ (1 << uint(peg)), s.high &^ (1 << uint(peg-64))}
}

func (s pegSet) has(peg int) bool { return s.with(peg) == s }
func (s pegSet) len() int         { return bits.OnesCount64(s.low) + bits.OnesCount64(s.high) }

func (s pegSet) first() int {
	if s.low != 0 {
		return bits.TrailingZeros64(s.low)
	}
	return 64 + bits.TrailingZeros64(s.high)
}

func (s pegSet) list() (pegs []int) {
	for ; s.len() > 0; s = s.without(s.first()) {
		pegs = append(pegs, s.first())
	}
	return pegs
}
