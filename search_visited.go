package main

import (
	"math/bits"
	"slices"
)

// A twoBitSet is a Visited for breadth-first search, where states are numbered
// from 0 by index and every move can be undone.
//
// It holds 0 for a state not yet met, and otherwise 1 + its depth mod 3.
// That is enough to walk back: a state's neighbours are one shallower, as deep
// or one deeper, and those three depths differ mod 3.
type twoBitSet[S comparable] struct {
	problem Problem[S]
	index   func(S) uint64
	bits    []uint64
	met     int64
}

func newTwoBitSet[S comparable](problem Problem[S], states int64, index func(S) uint64) Visited[S] {
	return &twoBitSet[S]{problem, index, make([]uint64, twoBitBytes(states)/8), 0}
}

func twoBitBytes(states int64) int64 { return (states/32 + 1) * 8 }

func (t *twoBitSet[S]) Len() int64 { return t.met }

func depthCode(depth int) uint64 { return uint64(depth)%3 + 1 }

func (t *twoBitSet[S]) Admit(parent Node[S], successors []S, to []Node[S]) []Node[S] {
	// Writing every node and keeping the new ones spares the processor a branch
	// that it cannot predict.
	code, n := depthCode(parent.Depth+1), len(to)
	unmet := 0
	to = slices.Grow(to, len(successors))[:n+len(successors)]
	for _, state := range successors {
		i := t.index(state)
		word, shift := &t.bits[i/32], i%32*2
		isNew := (*word>>shift&3 - 1) >> 63
		*word |= isNew * code << shift
		to[n+unmet] = Node[S]{state, parent.State, parent.Depth + 1}
		unmet += int(isNew)
	}
	t.met += int64(unmet)
	return to[:n+unmet]
}

// A twoBitSet admits a state only once, so it need not note claims.
func (t *twoBitSet[S]) Claim(Node[S]) bool { return true }

func (t *twoBitSet[S]) Claimed(S) bool { return false }

func (t *twoBitSet[S]) code(state S) uint64 {
	i := t.index(state)
	return t.bits[i/32] >> (i % 32 * 2) & 3
}

func (t *twoBitSet[S]) Has(state S) bool { return t.code(state) != 0 }

func (t *twoBitSet[S]) Parent(state S, depth int) S {
	neighbours := t.problem.Successors(state, nil)
	return neighbours[slices.IndexFunc(neighbours, func(s S) bool { return t.code(s) == depthCode(depth-1) })]
}

// A pagedSet does what a parentMap does, for packed states that are numbered from
// 0 by index. Most moves change the small disks, which are the low digits of the
// number, so neighbours share a page and stay in the processor's cache.
type pagedSet struct {
	index     func(uint64) uint64
	reopen    reopen
	directory []int32 // for each run of numbers, its place in pages, or 0 until it is used
	pages     []*[pageLen]cell
	met       int64
}

const pageLen = 256

// A cell is 0 until its state is met, and then its depth plus one. Once the state is
// claimed only its parent matters, and the cell is negative. Its complement then has the
// bits in which the two differ, and in its low six bits how far those were shifted.
type cell int32

func directoryBytes(states int64) int64 { return (states/pageLen + 1) * 4 }

func newPagedSet(states int64, index func(uint64) uint64, r reopen) Visited[uint64] {
	return &pagedSet{index, r, make([]int32, directoryBytes(states)/4), make([]*[pageLen]cell, 1), 0}
}

// cell returns that of a state's number.
func (p *pagedSet) cell(number uint64) *cell {
	page := &p.directory[number/pageLen]
	if *page == 0 {
		*page = int32(len(p.pages))
		p.pages = append(p.pages, new([pageLen]cell))
	}
	return &p.pages[*page][number%pageLen]
}

func (p *pagedSet) Len() int64                { return p.met }
func (p *pagedSet) Has(state uint64) bool     { return *p.cell(p.index(state)) != 0 }
func (p *pagedSet) Claimed(state uint64) bool { return *p.cell(p.index(state)) < 0 }

func (p *pagedSet) Admit(parent Node[uint64], successors []uint64, to []Node[uint64]) []Node[uint64] {
	depth := parent.Depth + 1
	for _, state := range successors {
		c := p.cell(p.index(state))
		if *c == 0 {
			p.met++
		} else if *c < 0 || !p.reopen.allows(int(*c-1), depth) {
			continue
		}
		*c = cell(depth + 1)
		to = append(to, Node[uint64]{state, parent.State, depth})
	}
	return to
}

func (p *pagedSet) Claim(node Node[uint64]) bool {
	c := p.cell(p.index(node.State))
	if *c < 0 {
		return false
	}
	flips := node.State ^ node.Parent
	shift := bits.TrailingZeros64(flips) & 63
	*c = ^(cell(flips>>shift)<<6 | cell(shift))
	return true
}

// Parent knows only the states that have been claimed, as all on a path are.
func (p *pagedSet) Parent(state uint64, _ int) uint64 {
	c := uint64(^*p.cell(p.index(state)))
	return state ^ c>>6<<(c&63)
}
