package main

import (
	"math/bits"
)

// A symmetric space is the puzzle with every peg but the first made
// interchangeable. Of all the states that differ only in the names of those
// pegs it keeps the canonical one, in which they are in order of their bottom
// disks, largest first, with the empty ones last.
type symmetric struct {
	packing
	// ways[n][used] counts the canonical ways to add n smaller disks to a state
	// that has used this many of the interchangeable pegs.
	ways [][maxSymmetricPegs]int64
}

const maxSymmetricPegs = 16

func newSymmetric(pegs, disks int) *symmetric {
	s := &symmetric{newPacking(pegs, disks), make([][maxSymmetricPegs]int64, disks+1)}
	for used := range pegs {
		s.ways[0][used] = 1
	}
	for n := 1; n <= disks; n++ {
		for used := range pegs {
			s.ways[n][used] = int64(used+1) * s.ways[n-1][used]
			if used+1 < pegs {
				s.ways[n][used] += s.ways[n-1][used+1]
			}
		}
	}
	return s
}

func (s *symmetric) states() int64 { return s.ways[s.disks][0] }

// number gives a canonical state's place among them all, in ascending order.
func (s *symmetric) number(state uint64) (number int64) {
	field, used := uint64(1)<<s.width-1, uint64(0)
	for n := s.disks - 1; n >= 0; n-- {
		peg := state >> (n * s.width & 63) & field
		number += int64(peg) * s.ways[n][used%maxSymmetricPegs]
		used = max(used, peg)
	}
	return number
}

func (s *symmetric) canonical(state uint64) (renamed uint64) {
	field := uint64(1)<<s.width - 1
	rest := s.ones &^ s.disksOn(state, 0)
	for name := uint64(1); rest != 0; name++ {
		disks := s.disksOn(state, int(state>>((bits.Len64(rest)-1)&63)&field))
		renamed |= disks * name
		rest &^= disks
	}
	return renamed
}

// successors appends the canonical states that a move of one of the movable
// disks leads to. Between two pegs there is one move: the smallest disk on
// either goes to the other. Unless moved is nil, it gets the disk of each.
func (s *symmetric) successors(state, movable uint64, to, moved []uint64) []uint64 {
	var on [maxSymmetricPegs]uint64
	on[0] = s.disksOn(state, 0)
	for b := 1; b < s.pegs; b++ {
		onB := s.disksOn(state, b)
		on[b] = onB
		for a, onA := range on[:b] {
			both := onA | onB
			disk := both & -both
			if disk&movable == 0 {
				continue
			}
			next := state ^ disk*uint64(a^b)
			// The order can change only if b is left empty or was empty. A disk alone
			// on an earlier peg is larger than b's bottom disk, so cannot go there.
			if onB&^disk == 0 {
				next = s.canonical(next)
			}
			if moved != nil {
				moved[len(to)] = disk
			}
			to = append(to, next)
		}
		if onB == 0 {
			break // one empty peg stands for them all
		}
	}
	return to
}
