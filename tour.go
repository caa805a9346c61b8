package main

import (
	"iter"
	"math"
	"math/big"
	"math/bits"
)

// The best known tour, by Frame and Stewart. To move n disks on four pegs, park n-i of them
// on a spare peg, move the other i with the three pegs that are left, and bring the n-i back
// on top. Three pegs take 2^i - 1 moves for i disks, so
//
//	M(n) = the least, over i, of 2·M(n-i) + 2^i - 1
//
// On any number of pegs, L(i) stands for the 2^i - 1: the moves for i disks with a peg fewer.

// Tours is the memo of that recurrence.
type Tours struct {
	pegs   int
	bestI  [][]int16 // [pegs][n]
	capped [][]int64 // [pegs][n]: M(n), or infinity
	exact  []big.Int // [n]: M(n) on all the pegs
}

// NewTours fills the memo for up to the given pegs, at least 3, and disks.
func NewTours(pegs, disks int) *Tours {
	t := &Tours{pegs: pegs, bestI: make([][]int16, pegs+1), capped: make([][]int64, pegs+1)}
	t.capped[2] = []int64{0, 1} // two pegs can move one disk at most
	M := make([]big.Int, disks+1)
	L := make([]big.Int, disks+1)
	if disks > 0 {
		M[1].SetInt64(1)
	}
	for p := 3; p <= pegs; p++ {
		L, M = M, L // with one more peg M is the new L, and the old L is only room to write in
		t.bestI[p] = frameStewart(M, L, p)
		t.capped[p] = capped(M)
	}
	t.exact = M
	return t
}

// frameStewart fills in M from L, and returns the best i for each n. A tie goes to the larger i.
func frameStewart(M, L []big.Int, pegs int) (bestI []int16) {
	bestI = make([]int16, len(M))
	moves := new(big.Int)
	for n := 1; n < len(M); n++ {
		first, last := worthTrying(n, int(bestI[n-1]), pegs)
		for i := first; i <= last; i++ {
			moves.Lsh(&M[n-i], 1)   // 2·M(n-i)
			moves.Add(moves, &L[i]) // + L(i)
			if i == first || moves.Cmp(&M[n]) <= 0 {
				M[n].Set(moves)
				bestI[n] = int16(i)
			}
		}
	}
	return bestI
}

// worthTrying is a shortcut, which spares trying every i from 1 to n-1. Lengths are convex: each
// disk adds at least as many moves as the one before. So the best i for n disks is the best i
// for n-1, or one more.
func worthTrying(n, bestBefore, pegs int) (first, last int) {
	if pegs == 3 || n <= 2 { // then there is no other choice
		return 1, 1
	}
	return bestBefore, bestBefore + 1
}

// infinity stands for every length from itself up. Two of them can be added.
const infinity = math.MaxInt64 / 2

func capped(lengths []big.Int) []int64 {
	words := make([]int64, len(lengths))
	for n := range lengths {
		words[n] = infinity
		if lengths[n].IsInt64() {
			words[n] = min(lengths[n].Int64(), infinity)
		}
	}
	return words
}

// Length returns the exact number of moves for a tower that has all the pegs.
// The caller must not change it.
func (t *Tours) Length(disks int) *big.Int { return &t.exact[disks] }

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

func (l Leg) disks() int { return l.Large - l.Small + 1 }
func (l Leg) pegs() int  { return l.Spares.len() + 2 }

// Phases splits a leg of two disks or more as Moves does: park the small disks,
// move the others, and bring the small ones back.
func (t *Tours) Phases(l Leg) [3]Leg {
	park := l.Spares.first()
	parked := l.Large - int(t.bestI[l.pegs()][l.disks()])
	rest := l.Spares.without(park)
	return [3]Leg{
		{l.Small, parked, l.From, park, rest.with(l.To)},
		{parked + 1, l.Large, l.From, l.To, rest},
		{l.Small, parked, park, l.To, rest.with(l.From)},
	}
}

// CappedLength returns the number of moves in a leg, or infinity.
func (t *Tours) CappedLength(l Leg) int64 { return t.capped[l.pegs()][l.disks()] }

// Moves streams the moves of one leg after another, in memory that grows only
// with their disks.
func (t *Tours) Moves(legs ...Leg) iter.Seq[Move] {
	return func(yield func(Move) bool) {
		for _, l := range legs {
			if l.disks() > 0 && !t.move(l.Small, l.Large, l.From, l.To, l.Spares, yield) {
				return
			}
		}
	}
}

func (t *Tours) move(small, large, from, to int, spares pegSet, yield func(Move) bool) bool {
	if small == large {
		return yield(Move{small, from, to})
	}
	park := spares.first()
	if small+1 == large { // this case spares most of the calls
		return yield(Move{small, from, park}) && yield(Move{large, from, to}) && yield(Move{small, park, to})
	}
	parked := large - int(t.bestI[spares.len()+2][large-small+1])
	rest := spares.without(park)
	return t.move(small, parked, from, park, rest.with(to), yield) &&
		t.move(parked+1, large, from, to, rest, yield) &&
		t.move(small, parked, park, to, rest.with(from), yield)
}

// exactLengths has those of the tours on fewer pegs too, which a Tours keeps only capped.
type exactLengths struct {
	tours  *Tours
	byPegs map[int]*Tours // each made when a length is first too large
}

func newExactLengths(t *Tours) exactLengths { return exactLengths{t, map[int]*Tours{t.pegs: t}} }

// of returns a length that the caller must not change.
func (e exactLengths) of(disks, pegs int) *big.Int {
	if length := e.tours.capped[pegs][disks]; length < infinity {
		return big.NewInt(length)
	}
	if e.byPegs[pegs] == nil {
		e.byPegs[pegs] = NewTours(pegs, len(e.tours.exact)-1)
	}
	return e.byPegs[pegs].Length(disks)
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
