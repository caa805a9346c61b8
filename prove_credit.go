package main

import (
	"context"
	"math/bits"
	"slices"
)

// A creditTable knows the positions of a few disks on some pegs. The credit of
// one is the most that price·k, less the fewest moves from the tower to where
// they stand, comes to for any k of its disks.
type creditTable struct {
	lowerBound            // proven for these pegs
	space      *symmetric // for the most disks
	credits    [][]int16  // by disks, then by the number of the canonical state
}

// newCreditTable searches breadth first for one number of disks after another. If
// ctx ends, it keeps those that are done.
func newCreditTable(ctx context.Context, pegs int, proven lowerBound, mostDisks int, mostStates int64) *creditTable {
	const unmet = -1
	t := &creditTable{proven, newSymmetric(pegs, 0), [][]int16{{0}}}
	for disks := 1; disks <= mostDisks && newSymmetric(pegs, disks).states() <= mostStates; disks++ {
		space := newSymmetric(pegs, disks)
		credits := slices.Repeat([]int16{unmet}, int(space.states()))
		var layer, next []uint64
		meet := func(state uint64, depth int) {
			if credit := &credits[space.number(state)]; *credit == unmet {
				*credit, next = int16(max(t.price*disks-depth, t.bestWithOneLess(state))), append(next, state)
			}
		}
		meet(0, 0)
		var successors []uint64
		for depth := 1; len(next) > 0; depth++ {
			if ctx.Err() != nil {
				return t
			}
			layer, next = next, layer[:0]
			for _, state := range layer {
				successors = space.successors(state, space.ones, successors[:0], nil)
				for _, successor := range successors {
					meet(successor, depth)
				}
			}
		}
		t.space, t.credits = space, append(t.credits, credits)
	}
	return t
}

// bestWithOneLess takes a state with one disk more than the table has so far.
func (t *creditTable) bestWithOneLess(state uint64) (best int) {
	all := t.space.ones<<t.space.width | 1
	for rest := all; rest != 0; rest &= rest - 1 {
		best = max(best, t.credit(state, all&^(rest&-rest), 1<<t.space.width-1))
	}
	return best
}

// credit looks up the largest of some disks of a state, as many as the table has.
func (t *creditTable) credit(state, disks, field uint64) int {
	count := min(bits.OnesCount64(disks), t.space.disks)
	var names [maxSymmetricPegs]uint8 // of the pegs, in order of first use
	var used uint8
	var number int64
	for left := count - 1; left >= 0; left-- {
		shift := (bits.Len64(disks) - 1) & 63
		disks &^= 1 << shift
		peg, ways := state>>shift&field%maxSymmetricPegs, t.space.ways[left][used%maxSymmetricPegs]
		if peg != 0 && names[peg] == 0 {
			used++
			names[peg] = used
		}
		number += int64(names[peg]) * ways
	}
	return int(t.credits[count][number])
}
