package main

import (
	"math"
	"math/big"
)

// Tours of towers that are too tall for the recursion of tour.go: a closed form for their
// splits, and lengths of any size. A test holds the closed form to the recursion.

// infinity stands for every length from itself up. Two of them can be added.
const infinity = math.MaxInt64 / 2

// tallestByRecursion is as far as the recursion goes. Three pegs take 2^60 - 1 moves for that
// tower, and a few disks more would overflow the sums.
const tallestByRecursion = 60

// tallSplits gives keep the best i and the moves of each taller tower. Two pegs can move none.
func tallSplits(pegs, disks int, keep func(n, i int, moves int64)) {
	if pegs == 2 || disks <= tallestByRecursion {
		return
	}
	closedForm(pegs, disks, func(n, i int, moves int64) {
		if n > tallestByRecursion {
			keep(n, i, moves)
		}
	})
}

// toursBytes estimates the size of the memo.
func toursBytes(pegs, disks int) int64 { return 16 * int64(pegs) * int64(disks) }

// closedForm gives keep the best split of each tower, from one disk up. On p pegs, C(t+p-3, t) disks
// add 2^t moves each, for t = 0, 1, ... The first C(t+p-4, t) of them each add one to the best i.
func closedForm(pegs, disks int, keep func(n, i int, moves int64)) {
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
			keep(n, min(i, mostI), moves)
			n++
		}
		cost = min(2*cost, infinity)
		count = count * (t + pegs - 3) / t
		raising = raising * (t + pegs - 4) / t
	}
}

// setHugeLength takes a tower whose moves are too many for the memo, and its best i. Only three
// pegs and four have any such, and for those the closed form adds up to a formula.
func setHugeLength(length *big.Int, n, pegs, i int) *big.Int {
	one := big.NewInt(1)
	if pegs == 3 { // 2^n - 1
		length.Lsh(one, uint(n))
		return length.Sub(length, one)
	}
	level := i - 1 // the last disk adds 2^level moves
	length.SetInt64(int64(n - level*(level-1)/2 - 1))
	length.Lsh(length, uint(level))
	return length.Add(length, one)
}
