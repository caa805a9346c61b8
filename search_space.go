package main

import (
	"iter"
	"math/bits"
	"slices"
)

// How a search keeps its states: the way from a state back to a layout and a move, the states
// of model.go's graph packed in a word, and two compact sets of those that have been visited.

// A Space is a puzzle as a Problem. Its moves come in ascending order of
// (from, to); tests hold them to the model's.
type Space[S comparable] interface {
	Problem[S]
	// Unpack fills in a state's layout.
	Unpack(state S, into Layout)
	// MoveBetween returns the move from a state to one of its successors.
	MoveBetween(before, after S) Move
}

// Unpack and MoveBetween turn states back into layouts and moves, for whoever watches a search.
func (g *PuzzleGraph) Unpack(state string, into Layout) { copy(into, state) }

func (g *PuzzleGraph) MoveBetween(before, after string) Move {
	return moveBetween(Layout(before), Layout(after))
}

// moveBetween returns the move that turns one layout into its neighbour.
func moveBetween(before, after Layout) Move {
	i := 0
	for before[i] == after[i] {
		i++
	}
	return Move{i + 1, int(before[i]), int(after[i])}
}

// number reads a layout as digits in base pegs, as numbering does a packed one.
func (l Layout) number(pegs int) (number int) {
	for _, peg := range slices.Backward(l) {
		number = number*pegs + int(peg)
	}
	return number
}

// A packedSpace has states of one word.
type packedSpace struct {
	packing
	start, goal uint64
	tops        []uint64
	// The few smallest disks often cover all pegs but one, and then no other disk
	// can move. For those values of their lanes, flips lists the bits that each
	// move changes, which saves a fifth of the time of bfs.
	flips [][]uint16
}

func newPackedSpace(pegs int, start, goal Layout) *packedSpace {
	p := newPacking(pegs, len(start))
	s := &packedSpace{p, p.pack(start), p.pack(goal), make([]uint64, pegs), make([][]uint16, 1)}
	if small := newPacking(pegs, 12/p.width); p.disks > small.disks && pegs-1 <= small.disks {
		few := &packedSpace{packing: small, tops: s.tops, flips: s.flips}
		s.flips = make([][]uint16, 1<<(small.disks*p.width))
		for state := range uint64(len(s.flips)) {
			if successors := few.Successors(state, nil); len(successors) == pegs*(pegs-1)/2 {
				for _, next := range successors {
					s.flips[state] = append(s.flips[state], uint16(state^next))
				}
			}
		}
	}
	return s
}

func (s *packedSpace) Start() uint64            { return s.start }
func (s *packedSpace) IsGoal(state uint64) bool { return state == s.goal }

func (s *packedSpace) Successors(state uint64, to []uint64) []uint64 {
	if flips := s.flips[state&uint64(len(s.flips)-1)]; flips != nil {
		for _, flip := range flips {
			to = append(to, state^uint64(flip))
		}
		return to
	}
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

func (s *packedSpace) MoveBetween(before, after uint64) Move {
	disk := bits.TrailingZeros64(before^after) / s.width
	peg := func(state uint64) int { return int(state >> (disk * s.width) & (1<<s.width - 1)) }
	return Move{disk + 1, peg(before), peg(after)}
}

func movesAlong[S comparable](space Space[S], path []S) iter.Seq[Move] {
	return func(yield func(Move) bool) {
		for i := 1; i < len(path); i++ {
			if !yield(space.MoveBetween(path[i-1], path[i])) {
				return
			}
		}
	}
}

// A packing fits a layout in 64 bits: a lane for each disk that holds its
// peg, with the smallest disk in the lowest lane.
type packing struct {
	pegs, disks int
	width       int    // bits in a lane
	ones, highs uint64 // the lowest and the highest bit of every lane
}

func laneWidth(pegs int) int { return bits.Len(uint(pegs - 1)) }

// packable returns the most disks that a packing holds.
func packable(pegs int) int { return 64 / laneWidth(pegs) }

func newPacking(pegs, disks int) packing { return packingOfWidth(pegs, disks, laneWidth(pegs)) }

func packingOfWidth(pegs, disks, width int) packing {
	p := packing{pegs: pegs, disks: disks, width: width}
	for disk := range disks {
		p.ones |= 1 << (disk * p.width)
	}
	p.highs = p.ones << (p.width - 1)
	return p
}

func (p *packing) pack(layout Layout) (state uint64) {
	for i, peg := range layout {
		state |= uint64(peg) << (i * p.width)
	}
	return state
}

func (p *packing) Unpack(state uint64, into Layout) {
	for i := range into {
		into[i] = uint8(state & (1<<p.width - 1))
		state >>= p.width
	}
}

// disksOn returns the lowest bit of each lane that holds peg. After the XOR
// those lanes are zero, and only a zero lane neither has its high bit set
// nor carries into it when its other bits are added to all ones.
func (p *packing) disksOn(state uint64, peg int) uint64 {
	x, lows := state^p.ones*uint64(peg), p.highs-p.ones
	return p.highs &^ (x&lows + lows | x) >> ((p.width - 1) & 63)
}

// isGapless reports whether every value of a lane is a peg.
func (p *packing) isGapless() bool { return p.pegs == 1<<p.width }

// numbering returns a function that numbers the states from 0 without gaps, by
// reading the lanes as digits in base pegs, a dozen bits at a time.
func (p *packing) numbering() func(state uint64) uint64 {
	if p.isGapless() {
		return func(state uint64) uint64 { return state }
	}
	digits := 12 / p.width
	chunkBits := digits * p.width
	scale := uint64(countStates(p.pegs, digits))
	values := make([]uint16, 1<<chunkBits)
	chunk := make(Layout, digits)
	for i := range values {
		p.Unpack(uint64(i), chunk)
		values[i] = uint16(chunk.number(p.pegs))
	}
	return func(state uint64) (number uint64) {
		for weight := uint64(1); state != 0; weight *= scale {
			number += uint64(values[state&uint64(len(values)-1)]) * weight
			state >>= chunkBits & 63
		}
		return number
	}
}

// without returns a state with one disk, given by its lowest bit, taken out.
func (p *packing) without(state, disk uint64) uint64 {
	return state&(disk-1) | state>>(p.width&63)&^(disk-1)
}

// countStates returns pegs to the power of disks, or infinity.
func countStates(pegs, disks int) int64 {
	states := int64(1)
	for range disks {
		if states > infinity/int64(pegs) {
			return infinity
		}
		states *= int64(pegs)
	}
	return states
}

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
	index     func(uint64) uint64 // or nil, where a state is its own number
	reopen    reopen
	directory []int32 // for each run of numbers, its place in pages, or 0 until it is used
	pages     []*[pageLen]cell
	met       int64
}

const pageLen = 256

// A cell is 0 until its state is met, and then holds the low bits of its depth. Those tell
// the shorter of two ways, unless they differ by thousands. Once the state is claimed only
// its parent matters, and the cell is negative. Its complement then has the bits in which the
// two differ, and in its low six bits how far those were shifted.
type cell int16

func waitingCell(depth int) cell { return cell(depth&(1<<14-1) | 1<<14) }

// excess returns how much deeper a waiting cell is than another.
func (c cell) excess(other cell) int { return int((c - other) << 2 >> 2) }

func directoryBytes(states int64) int64 { return (states/pageLen + 1) * 4 }

func newPagedSet(space *packedSpace, r reopen) Visited[uint64] {
	p := &pagedSet{reopen: r, pages: make([]*[pageLen]cell, 1)}
	p.directory = make([]int32, directoryBytes(countStates(space.pegs, space.disks))/4)
	if !space.isGapless() {
		p.index = space.numbering()
	}
	return p
}

func (p *pagedSet) number(state uint64) uint64 {
	if p.index == nil { // which spares a call, and a tenth of the time
		return state
	}
	return p.index(state)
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

func (p *pagedSet) Len() int64            { return p.met }
func (p *pagedSet) Has(state uint64) bool { return *p.cell(p.number(state)) != 0 }

func (p *pagedSet) Admit(parent Node[uint64], successors []uint64, to []Node[uint64]) []Node[uint64] {
	depth := parent.Depth + 1
	waiting := waitingCell(depth)
	for _, state := range successors {
		c := p.cell(p.number(state))
		if *c == 0 {
			p.met++
		} else if *c < 0 || !p.reopen.allows(depth+c.excess(waiting), depth) {
			continue
		}
		*c = waiting
		to = append(to, Node[uint64]{state, parent.State, depth})
	}
	return to
}

func (p *pagedSet) Claim(node Node[uint64]) bool {
	c := p.cell(p.number(node.State))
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
	c := uint64(^*p.cell(p.number(state)))
	return state ^ c>>6<<(c&63)
}
