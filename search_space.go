package main

import (
	"math/bits"
	"slices"
)

// A Space is a puzzle as a Problem. Its moves come in ascending order of
// (from, to); tests hold them to the model's.
type Space[S comparable] interface {
	Problem[S]
	// Unpack fills in a state's layout.
	Unpack(state S, into Layout)
}

// A packedSpace has states of one word.
type packedSpace struct {
	packing
	start, goal uint64
	tops        []uint64
}

func newPackedSpace(pegs int, start, goal Layout) *packedSpace {
	p := newPacking(pegs, len(start))
	return &packedSpace{p, p.pack(start), p.pack(goal), make([]uint64, pegs)}
}

func (s *packedSpace) Start() uint64            { return s.start }
func (s *packedSpace) IsGoal(state uint64) bool { return state == s.goal }

func (s *packedSpace) Successors(state uint64, to []uint64) []uint64 {
	// A top is the bits below a peg's smallest disk: all of them if it is empty.
	tops := s.tops
	for peg := range tops {
		disks := s.disksOn(state, peg)
		tops[peg] = (disks - 1) &^ disks
	}
	n := len(to)
	to = slices.Grow(to, len(tops)*len(tops))
	to = to[:cap(to)]
	for source, top := range tops {
		for target, other := range tops {
			to[n] = state ^ (top+1)*uint64(source^target)
			_, smaller := bits.Sub64(top, other, 0) // 1 or 0, without a branch
			n += int(smaller)
		}
	}
	return to[:n]
}

// A wideSpace has a byte for each disk, for puzzles that do not pack.
type wideSpace struct {
	pegs        int
	start, goal string
}

func (s *wideSpace) Start() string                    { return s.start }
func (s *wideSpace) IsGoal(state string) bool         { return state == s.goal }
func (s *wideSpace) Unpack(state string, into Layout) { copy(into, state) }

func (s *wideSpace) Successors(state string, to []string) []string {
	next, tops := []byte(state), slices.Repeat([]int{len(state)}, s.pegs)
	for i, peg := range slices.Backward(next) {
		tops[peg] = i
	}
	for source, top := range tops {
		for target, other := range tops {
			if top < other {
				next[top] = byte(target)
				to = append(to, string(next))
				next[top] = byte(source)
			}
		}
	}
	return to
}
