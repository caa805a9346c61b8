package main

import (
	"math"
	"math/big"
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
