package main

import (
	"iter"
	"math/big"
)

// Tours of towers that are too tall for the recursion of tour.go: a closed form for their
// splits, and lengths of any size. A test holds the closed form to the recursion.

// NewTours knows the tours of up to the given pegs, at least 3, and disks.
func NewTours(pegs, disks int) *Tours {
	t := toursByRecursion(pegs, disks)
	for p := 3; p <= pegs && disks > tallestByRecursion; p++ {
		for n, best := range closedForm(p, disks) {
			if n > tallestByRecursion {
				t.memo[p][n] = best
			}
		}
	}
	return t
}

// toursBytes estimates the size of the memo.
func toursBytes(pegs, disks int) int64 { return 16 * int64(pegs) * int64(disks) }

// closedForm yields the best split of each tower, from one disk up. On p pegs, C(t+p-3, t) disks
// add 2^t moves each, for t = 0, 1, ... The first C(t+p-4, t) of them each add one to the best i.
func closedForm(pegs, disks int) iter.Seq2[int, split] {
	return func(yield func(int, split) bool) {
		var i int
		var moves int64
		cost, count, raising := int64(1), 1, 1 // 2^t, C(t+p-3, t) and C(t+p-4, t)
		for t, n := 1, 1; n <= disks; t++ {
			for k := 0; k < count && n <= disks; k++ {
				moves = min(moves+cost, infinity)
				if k < raising {
					i++
				}
				mostI := max(n-1, 1) // a tower of two or more must park a disk
				if !yield(n, split{min(i, mostI), moves}) {
					return
				}
				n++
			}
			cost = min(2*cost, infinity)
			count = count * (t + pegs - 3) / t
			raising = raising * (t + pegs - 4) / t
		}
	}
}

// Length returns the exact number of moves for a tower that has all the pegs.
func (t *Tours) Length(disks int) *big.Int { return t.LengthOn(disks, t.pegs) }

// LengthOn takes any number of pegs up to all.
func (t *Tours) LengthOn(disks, pegs int) *big.Int { return t.setLength(new(big.Int), disks, pegs) }

// setLength lets a caller reuse one number for many lengths. Only three pegs and four have any that
// are too large for the memo, and for those the closed form adds up to a formula.
func (t *Tours) setLength(length *big.Int, n, pegs int) *big.Int {
	best := t.best(n, pegs)
	if best.moves < infinity {
		return length.SetInt64(best.moves)
	}
	one := big.NewInt(1)
	if pegs == 3 { // 2^n - 1
		length.Lsh(one, uint(n))
		return length.Sub(length, one)
	}
	level := best.i - 1 // the last disk adds 2^level moves
	length.SetInt64(int64(n - level*(level-1)/2 - 1))
	length.Lsh(length, uint(level))
	return length.Add(length, one)
}
