package main

import (
	"math/bits"
	"slices"
)

// countStates returns pegs to the power of disks, or tooLong.
func countStates(pegs, disks int) int64 {
	states := int64(1)
	for range disks {
		if states > tooLong/int64(pegs) {
			return tooLong
		}
		states *= int64(pegs)
	}
	return states
}

// A packing fits a layout in 64 bits: a field for each disk that holds its
// peg, with the smallest disk in the lowest field.
type packing struct {
	pegs, disks int
	width       int    // bits in a field
	ones, highs uint64 // the lowest and the highest bit of every field
}

func fieldWidth(pegs int) int { return bits.Len(uint(pegs - 1)) }

// packable returns the most disks that a packing holds.
func packable(pegs int) int { return 64 / fieldWidth(pegs) }

func newPacking(pegs, disks int) packing { return packingOfWidth(pegs, disks, fieldWidth(pegs)) }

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

// disksOn returns the lowest bit of each field that holds peg. After the XOR
// those fields are zero, and only a zero field neither has its high bit set
// nor carries into it when its other bits are added to all ones.
func (p *packing) disksOn(state uint64, peg int) uint64 {
	x, lows := state^p.ones*uint64(peg), p.highs-p.ones
	return p.highs &^ (x&lows + lows | x) >> ((p.width - 1) & 63)
}

// numbering returns a function that numbers the states from 0 without gaps, by
// reading the fields as digits in base pegs, a dozen bits at a time.
func (p *packing) numbering() func(state uint64) uint64 {
	if p.pegs == 1<<p.width {
		return func(state uint64) uint64 { return state }
	}
	digits := 12 / p.width
	chunkBits, scale := digits*p.width, uint64(countStates(p.pegs, digits))
	values, chunk := make([]uint16, 1<<chunkBits), make(Layout, digits)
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

// number agrees with the numbering of the packed layout.
func (l Layout) number(pegs int) (number int) {
	for _, peg := range slices.Backward(l) {
		number = number*pegs + int(peg)
	}
	return number
}

// without returns a state with one disk, given by its lowest bit, taken out.
func (p *packing) without(state, disk uint64) uint64 {
	return state&(disk-1) | state>>(p.width&63)&^(disk-1)
}

// moveBetween returns the move that turns one layout into its neighbour.
func moveBetween(before, after Layout) Move {
	i := 0
	for before[i] == after[i] {
		i++
	}
	return Move{i + 1, int(before[i]), int(after[i])}
}

// misplaced counts the disks that are not on their goal peg.
func misplaced(layout, goal Layout) (count int64) {
	for i, peg := range layout {
		if peg != goal[i] {
			count++
		}
	}
	return count
}
