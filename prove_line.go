package main

import "math"

// A lowerBound says that H(n) ≥ price·n − surplus.
type lowerBound struct{ price, surplus int }

func (b lowerBound) at(disks int) int { return b.price*disks - b.surplus }

// lowerBounds all hold on one number of pegs, so the best counts.
type lowerBounds []lowerBound

func (bounds lowerBounds) at(disks int) (moves int) {
	for _, b := range bounds {
		moves = max(moves, b.at(disks))
	}
	return moves
}

// A claim is a lower bound to be proven.
type claim struct {
	pegs int
	lowerBound
	upTo int // it covers this many disks, or anyNumber
}

const anyNumber = math.MaxInt32
