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

// A cell gives a state's parent as the bits in which the two differ.
type cell struct {
	depth        int32
	flip, shift  uint8
	met, claimed bool
}

func directoryBytes(states int64) int64 { return (states/pageLen + 1) * 4 }

func newPagedSet(states int64, index func(uint64) uint64, r reopen) Visited[uint64] {
	return &pagedSet{index, r, make([]int32, directoryBytes(states)/4), make([]*[pageLen]cell, 1), 0}
}

func (p *pagedSet) cell(state uint64) *cell {
	i := p.index(state)
	page := &p.directory[i/pageLen]
	if *page == 0 {
		*page = int32(len(p.pages))
		p.pages = append(p.pages, new([pageLen]cell))
	}
	return &p.pages[*page][i%pageLen]
}

func (c *cell) set(node Node[uint64], claimed bool) {
	shift := bits.TrailingZeros64(node.State^node.Parent) & 63
	*c = cell{int32(node.Depth), uint8((node.State ^ node.Parent) >> shift), uint8(shift), true, claimed}
}

func (p *pagedSet) Len() int64 { return p.met }

func (p *pagedSet) Has(state uint64) bool { return p.cell(state).met }

func (p *pagedSet) Claimed(state uint64) bool { return p.cell(state).claimed }

func (p *pagedSet) Admit(parent Node[uint64], successors []uint64, to []Node[uint64]) []Node[uint64] {
	for _, state := range successors {
		c := p.cell(state)
		node := Node[uint64]{state, parent.State, parent.Depth + 1}
		if !c.met {
			p.met++
		} else if c.claimed || !p.reopen.allows(int(c.depth), node.Depth) {
			continue
		}
		c.set(node, false)
		to = append(to, node)
	}
	return to
}

func (p *pagedSet) Claim(node Node[uint64]) bool {
	c := p.cell(node.State)
	if c.claimed {
		return false
	}
	c.set(node, true)
	return true
}

func (p *pagedSet) Parent(state uint64, _ int) uint64 {
	c := p.cell(state)
	return state ^ uint64(c.flip)<<c.shift
}
