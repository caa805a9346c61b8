package main

import (
	"context"
	"math/bits"
)

// A sweep is a breadth-first search on all cores that keeps only its last two
// layers. That is enough to recognize old states, because a move leads back
// one layer at most.
//
// A layer is split into parts by a hash of the larger disks. A part is small
// enough to have its duplicates removed in cache, and the moves of the small
// disks, which are most moves, stay inside it. Only the others go by post.
type sweep struct {
	space             *symmetric
	small             uint64 // the fields of the small disks
	previous, current [][]uint64
	workers           []*sweeper
	free              *budget
	Stats             // Frontier is the size of the current layer
}

// A sweeper is what one goroutine keeps from part to part.
type sweeper struct {
	outbox                [][]uint64 // successors for each part
	candidates, seen      []uint64
	generated, duplicates int64
	_                     [64]byte // keeps two sweepers out of one cache line
}

// A sieve is handed a part of a new layer, and returns the states worth keeping
// in the same slice. Sieves run concurrently.
type sieve func(states []uint64) []uint64

// partSize is the mean size at which parts are split. A quarter of it, or four
// times as much, runs no faster.
const partSize = 2048

// newSweep returns a sweep with no states. It charges its memory to free.
func newSweep(space *symmetric, workers int, free *budget) *sweep {
	s := &sweep{space: space, free: free, previous: make([][]uint64, 1), current: make([][]uint64, 1)}
	s.small = 1<<(space.disks*2/5*space.width) - 1
	for range workers {
		s.workers = append(s.workers, &sweeper{outbox: make([][]uint64, 1)})
	}
	return s
}

func (s *sweep) partOf(state uint64) uint64 {
	part, _ := bits.Mul64(state&^s.small*0x9e3779b97f4a7c15, uint64(len(s.current)))
	return part
}

// post adds states to their parts, or reports that memory has run out.
func (s *sweep) post(parts [][]uint64, states ...uint64) bool {
	for _, state := range states {
		part := &parts[s.partOf(state)]
		if len(*part) == cap(*part) && !grow(s.free, part, 8) {
			return false
		}
		*part = append(*part, state)
	}
	return true
}

// seed adds a state to the first layer.
func (s *sweep) seed(ctx context.Context, state uint64) error {
	s.Frontier++
	if !s.post(s.current, state) {
		return errMemoryLimit
	}
	return s.split(ctx)
}

// split doubles the parts until they are small enough. Part i becomes parts
// 2i and 2i+1.
func (s *sweep) split(ctx context.Context) error {
	for s.Frontier > partSize*int64(len(s.current)) {
		previous, current, n := s.previous, s.current, 2*len(s.current)
		s.previous, s.current = make([][]uint64, n), make([][]uint64, n)
		for _, w := range s.workers {
			w.outbox = make([][]uint64, n)
		}
		err := eachPart(ctx, s.workers, len(current), func(_ *sweeper, i int) bool {
			return s.repost(&previous[i], s.previous) && s.repost(&current[i], s.current)
		})
		if err != nil {
			return err
		}
	}
	return context.Cause(ctx)
}

func (s *sweep) repost(states *[]uint64, parts [][]uint64) bool {
	defer release(s.free, states)
	return s.post(parts, *states...)
}

// advance expands the current layer and makes what the sieve keeps of the next
// one current.
func (s *sweep) advance(ctx context.Context, keep sieve) error {
	if err := eachPart(ctx, s.workers, len(s.current), s.postLargeMoves); err != nil {
		return err
	}
	err := eachPart(ctx, s.workers, len(s.current), func(w *sweeper, i int) bool { return s.advancePart(w, i, keep) })
	if err != nil {
		return err
	}
	s.Expanded += s.Frontier
	s.Frontier, s.Generated, s.Duplicates = 0, 0, 0
	for _, part := range s.current {
		s.Frontier += int64(len(part))
	}
	for _, w := range s.workers {
		s.Generated += w.generated
		s.Duplicates += w.duplicates
	}
	s.MaxFrontier = max(s.MaxFrontier, s.Frontier)
	return s.split(ctx)
}

// successors leaves in w.candidates the moves of some disks from a part.
func (s *sweep) successors(w *sweeper, part int, movable uint64) bool {
	w.candidates = w.candidates[:0]
	room := s.space.pegs * s.space.pegs
	for _, state := range s.current[part] {
		if cap(w.candidates)-len(w.candidates) < room && !grow(s.free, &w.candidates, room) {
			return false
		}
		w.candidates = s.space.successors(state, movable, w.candidates, nil)
	}
	return true
}

func (s *sweep) postLargeMoves(w *sweeper, part int) bool {
	return s.successors(w, part, ^s.small) && s.post(w.outbox, w.candidates...)
}

func (s *sweep) advancePart(w *sweeper, part int, keep sieve) bool {
	if !s.successors(w, part, s.small) {
		return false
	}
	for _, sender := range s.workers {
		if !grow(s.free, &w.candidates, len(sender.outbox[part])) {
			return false
		}
		w.candidates = append(w.candidates, sender.outbox[part]...)
		release(s.free, &sender.outbox[part])
	}
	previous, current := s.previous[part], s.current[part]
	slots := 2 << bits.Len(uint(len(previous)+len(current)+len(w.candidates)))
	if w.seen = w.seen[:0]; !grow(s.free, &w.seen, slots) {
		return false
	}
	seen := stateSet(w.seen[:slots])
	clear(seen)
	seen.addNew(previous)
	seen.addNew(current)
	fresh := seen.addNew(w.candidates)
	w.generated += int64(len(w.candidates))
	w.duplicates += int64(len(w.candidates) - len(fresh))

	fresh = keep(fresh)
	release(s.free, &s.previous[part])
	var next []uint64
	if !grow(s.free, &next, len(fresh)) {
		return false
	}
	s.previous[part], s.current[part] = current, append(next, fresh...)
	return true
}

// A stateSet is an open-addressed hash table with a power of two of slots. It
// holds each state inverted, so that an empty slot is 0.
type stateSet []uint64

// addNew adds states, and returns in the same slice those that were not there.
func (set stateSet) addNew(states []uint64) []uint64 {
	mask, n := uint64(len(set)-1), 0
	shift := bits.LeadingZeros64(mask) & 63
	for _, state := range states {
		slot := state * 0xd6e8feb86659fd93 >> shift
		for min(set[slot], set[slot]^^state) != 0 { // neither empty nor this state
			slot = (slot + 1) & mask
		}
		states[n] = state
		if set[slot] == 0 {
			n++
		}
		set[slot] = ^state
	}
	return states[:n]
}
