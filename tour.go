package main

import (
	"iter"
	"math"
	"math/big"
	"math/bits"
)

// Tours holds the memoized Frame–Stewart recurrence. To move n disks on p
// pegs, park the smallest k on a spare peg, move the rest without that peg,
// and bring the k back on top:
//
//	length(n, p) = the least, over k, of 2·length(k, p) + length(n-k, p-1)
type Tours struct {
	pegs   int
	split  [][]int16 // [p][n]: the best k
	capped [][]int64 // [p][n]: the length, or infinity
	exact  []big.Int // [n]: the length on all the pegs
}

// infinity stands for every length from itself up. Two of them can be added.
const infinity = math.MaxInt64 / 2

// NewTours fills the tables for up to the given pegs, at least 3, and disks.
func NewTours(pegs, disks int) *Tours {
	t := &Tours{pegs: pegs, split: make([][]int16, pegs+1), capped: make([][]int64, pegs+1)}
	t.capped[2] = []int64{0, 1}
	row := make([]big.Int, disks+1)
	fewer := make([]big.Int, disks+1)
	if disks > 0 {
		row[1].SetInt64(1)
		fewer[1].SetInt64(1)
	}
	var rival big.Int
	cost := func(z *big.Int, n, k int) *big.Int { return z.Add(z.Lsh(&row[k], 1), &fewer[n-k]) }
	for p := 3; p <= pegs; p++ {
		row, fewer = fewer, row
		t.split[p] = make([]int16, disks+1)
		t.capped[p] = make([]int64, disks+1)
		// Lengths are convex in n, so one more disk raises the best k by 0 or 1.
		for n, k := 2, 1; n <= disks; n++ {
			if p == 3 {
				k = n - 1
			} else if k < n-1 && cost(&rival, n, k+1).Cmp(cost(&row[n], n, k)) < 0 {
				k++
			}
			cost(&row[n], n, k)
			t.split[p][n] = int16(k)
		}
		for n := range row {
			t.capped[p][n] = infinity
			if row[n].IsInt64() {
				t.capped[p][n] = min(row[n].Int64(), infinity)
			}
		}
	}
	t.exact = row
	return t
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
	parked := l.Small - 1 + int(t.split[l.Spares.len()+2][l.disks()])
	rest := l.Spares.without(park)
	return [3]Leg{
		{l.Small, parked, l.From, park, rest.with(l.To)},
		{parked + 1, l.Large, l.From, l.To, rest},
		{l.Small, parked, park, l.To, rest.with(l.From)},
	}
}

// CappedLength returns the number of moves in a leg, or infinity.
func (t *Tours) CappedLength(l Leg) int64 { return t.capped[l.Spares.len()+2][l.disks()] }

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
	parked := small - 1 + int(t.split[spares.len()+2][large-small+1])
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
