package main

import (
	"iter"
	"math/big"
)

// The best known tour, by Frame and Stewart. To move n disks on four pegs, park n-i of them
// on a spare peg, move the other i with the three pegs that are left, and bring the n-i back
// on top. Three pegs take 2^i - 1 moves for i disks, so
//
//	M(n) = the least, over i, of 2·M(n-i) + 2^i - 1
//
// On any number of pegs, the 2^i - 1 becomes the moves for i disks with a peg fewer.

// NewTours works out the tours of up to some pegs, at least 3, and disks. It is the way in:
// NewTours(4, 8).TowerMoves(8, 0, 3) takes eight disks from the first of four pegs to the last.
//
// Asking best for the tallest tower makes it work out all the smaller ones. From then on the memo
// is only read, so goroutines can share it.
func NewTours(pegs, disks int) *Tours {
	t := &Tours{pegs: pegs, memo: make([][]split, pegs+1)}
	for p := 2; p <= pegs; p++ {
		t.memo[p] = make([]split, disks+1)
		t.best(min(disks, tallestByRecursion), p)
		tallSplits(p, disks, func(n, i int, moves int64) { t.memo[p][n] = split{i, moves} })
	}
	return t
}

// TowerMoves returns the moves that take a whole tower to another peg.
func (t *Tours) TowerMoves(disks, from, to int) iter.Seq[Move] {
	var pegs []int
	for peg := range t.pegs {
		pegs = append(pegs, peg)
	}
	return func(yield func(Move) bool) {
		if disks > 0 {
			t.move(1, disks, from, to, pegs, yield)
		}
	}
}

// best returns the best i for n disks on some pegs, and the moves that it takes. The memo sees
// to it that no tower is worked out twice.
func (t *Tours) best(n, pegs int) split {
	if known := t.memo[pegs][n]; known.moves > 0 {
		return known
	}
	if n <= 1 { // the base case: one disk takes one move
		return split{i: n, moves: int64(n)}
	}
	best := split{moves: infinity}
	for i := 1; i < n && pegs > 2; i++ { // two pegs have no room to park
		moves := 2*t.best(n-i, pegs).moves + t.best(i, pegs-1).moves
		if moves <= best.moves { // a tie goes to the larger i
			best = split{i, moves}
		}
	}
	t.memo[pegs][n] = best
	return best
}

// move hands yield the moves that take the disks small to large from one peg to another. It may
// use the given pegs, which hold no smaller disk. It returns false once yield wants no more.
func (t *Tours) move(small, large, from, to int, pegs []int, yield func(Move) bool) bool {
	if small == large {
		return yield(Move{small, from, to})
	}
	park := firstSpare(pegs, from, to)
	if len(pegs) == 3 {
		return moveOnThree(small, large, from, to, park, yield)
	}
	parked := large - t.best(large-small+1, len(pegs)).i
	return t.move(small, parked, from, park, pegs, yield) &&
		t.move(parked+1, large, from, to, without(pegs, park), yield) &&
		t.move(small, parked, park, to, pegs, yield)
}

// moveOnThree is the classic recursion, in which i is always 1.
func moveOnThree(small, large, from, to, spare int, yield func(Move) bool) bool {
	if small == large {
		return yield(Move{small, from, to})
	}
	return moveOnThree(small, large-1, from, spare, to, yield) &&
		yield(Move{large, from, to}) &&
		moveOnThree(small, large-1, spare, to, from, yield)
}

func firstSpare(pegs []int, from, to int) int {
	i := 0
	for pegs[i] == from || pegs[i] == to {
		i++
	}
	return pegs[i]
}

func without(pegs []int, peg int) []int {
	others := make([]int, 0, len(pegs))
	for _, other := range pegs {
		if other != peg {
			others = append(others, other)
		}
	}
	return others
}

// A split is a way to move a tower: all but its i largest disks are parked.
type split struct {
	i     int
	moves int64 // or infinity
}

// Tours knows the best split of every tower, up to some number of pegs and of disks.
type Tours struct {
	pegs int
	memo [][]split // [pegs][n]; it has 0 moves until it is worked out
}

// Length returns the exact number of moves for a tower that has all the pegs.
func (t *Tours) Length(disks int) *big.Int { return t.LengthOn(disks, t.pegs) }

// LengthOn takes any number of pegs up to all.
func (t *Tours) LengthOn(disks, pegs int) *big.Int { return t.setLength(new(big.Int), disks, pegs) }

// setLength lets a caller reuse one number for many lengths.
func (t *Tours) setLength(length *big.Int, n, pegs int) *big.Int {
	best := t.best(n, pegs)
	if best.moves == infinity {
		return setHugeLength(length, n, pegs, best.i)
	}
	return length.SetInt64(best.moves)
}
