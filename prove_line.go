package main

import "math"

// A line is a proven bound: H(n) ≥ price·n − surplus, where H(n) is the fewest
// moves that take n disks to a half-way position.
type line struct{ price, surplus int }

// A bound is the best of some lines for one number of pegs.
type bound []line

func (b bound) at(disks int) (moves int) {
	for _, l := range b {
		moves = max(moves, l.price*disks-l.surplus)
	}
	return moves
}

// A claim is a line to be proven.
type claim struct {
	pegs int
	line
	upTo int // it covers this many disks, or anyNumber
}

const anyNumber = math.MaxInt32
