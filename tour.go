package main

import "math"

// The best known tour, by Frame and Stewart. To move n disks on four pegs, park n-i of them
// on a spare peg, move the other i with the three pegs that are left, and bring the n-i back
// on top. Three pegs take 2^i - 1 moves for i disks, so
//
//	M(n) = the least, over i, of 2·M(n-i) + 2^i - 1
//
// On any number of pegs, the 2^i - 1 becomes the moves for i disks with a peg fewer.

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

func (t *Tours) move(small, large, from, to int, spares pegSet, yield func(Move) bool) bool {
	if small == large {
		return yield(Move{small, from, to})
	}
	park := spares.first()
	if small+1 == large { // this case spares most of the calls
		return yield(Move{small, from, park}) && yield(Move{large, from, to}) && yield(Move{small, park, to})
	}
	parked := large - t.best(large-small+1, spares.len()+2).i
	rest := spares.without(park)
	return t.move(small, parked, from, park, rest.with(to), yield) &&
		t.move(parked+1, large, from, to, rest, yield) &&
		t.move(small, parked, park, to, rest.with(from), yield)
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

// tallestByRecursion is the most disks for which the sums in best fit an int64. Three pegs
// take 2^60 - 1 moves for them. tour_tall.go goes on from there.
const tallestByRecursion = 60

// toursByRecursion fills the memo at the start, so that two goroutines can safely read it.
func toursByRecursion(pegs, disks int) *Tours {
	t := &Tours{pegs: pegs, memo: make([][]split, pegs+1)}
	for p := 2; p <= pegs; p++ {
		t.memo[p] = make([]split, disks+1)
		t.best(min(disks, tallestByRecursion), p)
	}
	return t
}
