package main

import (
	"iter"
	"math"
)

// The best known tour, by Frame and Stewart. To move n disks on four pegs, park n-i of them
// on a spare peg, move the other i with the three pegs that are left, and bring the n-i back
// on top. Three pegs take 2^i - 1 moves for i disks, so
//
//	M(n) = the least, over i, of 2·M(n-i) + 2^i - 1
//
// On any number of pegs, the 2^i - 1 becomes the moves for i disks with a peg fewer.

// TowerMoves is the way in: the moves that take a whole tower to another peg. The solve command
// makes this same call of move from Moves, in plan.go, which also takes parts of towers.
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

// infinity stands for every length from itself up. Two of them can be added.
const infinity = math.MaxInt64 / 2

// Tours knows the best split of every tower, up to some number of pegs and of disks.
type Tours struct {
	pegs int
	memo [][]split // [pegs][n]; it has 0 moves until it is worked out
}

// tallestByRecursion is as far as best recurses. Three pegs take 2^60 - 1 moves for that tower,
// and a few disks more would overflow the sums. tour_tall.go adds the taller ones to the memo.
const tallestByRecursion = 60

// toursByRecursion asks for the tallest tower on each number of pegs, which makes best work out
// all the smaller ones. From then on the memo is only read, so goroutines can share it.
func toursByRecursion(pegs, disks int) *Tours {
	t := &Tours{pegs: pegs, memo: make([][]split, pegs+1)}
	for p := 2; p <= pegs; p++ {
		t.memo[p] = make([]split, disks+1)
		t.best(min(disks, tallestByRecursion), p)
	}
	return t
}
