package main

import (
	"math"
)

// A history remembers the depth at which each state of one group was first met.
// It is an open-addressed table whose entries are the state's small disks, then
// a byte that holds the depth plus one.
type history struct {
	slots []uint32
	used  int
}

const (
	historyKeyBits = 24
	neverMet       = math.MaxUint8
	// maxPrice keeps depths below neverMet: a word holds 16 disks with 15 moves each.
	maxPrice = 16
)

func (h *history) home(key uint32) int {
	return int(uint64(key*0x9e3779b1) * uint64(len(h.slots)) >> 32)
}

// find returns the slot that has a key, or else the empty one where it would go.
func (h *history) find(key uint32) int {
	i := h.home(key)
	for entry := h.slots[i]; min(entry, entry>>8^key) != 0; entry = h.slots[i] {
		if i++; i == len(h.slots) {
			i = 0
		}
	}
	return i
}

// depth returns that of a key, or neverMet.
func (h *history) depth(key uint32) int {
	if h.used == 0 {
		return neverMet
	}
	return int(uint8(h.slots[h.find(key)] - 1))
}

// add records new keys. When it needs room it forgets what is shallower than oldest.
func (h *history) add(keys []uint32, depth, oldest int) {
	if (h.used+len(keys))*10 > len(h.slots)*6 {
		old, kept := h.slots, 0
		for _, entry := range old {
			old[kept] = entry
			if int(uint8(entry)) > max(oldest, 0) {
				kept++
			}
		}
		h.slots, h.used = make([]uint32, (kept+2*len(keys))*2+2), kept
		for _, entry := range old[:kept] {
			h.slots[h.find(entry>>8)] = entry
		}
	}
	for _, key := range keys {
		h.slots[h.find(key)] = key<<8 | uint32(depth+1)
	}
	h.used += len(keys)
}
