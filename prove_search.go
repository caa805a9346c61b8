package main

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"
)

// A pricedSearch goes breadth first from an endless tower, and keeps only the
// states that the rules allow. If it ends without meeting a half-way position
// whose surplus beats the claim, the claim is proven.
//
// States with the same large disks form a bucket. Most moves stay inside their
// bucket, and taking one disk out of each of its states leads to one other bucket,
// so the work on a bucket stays in the processor's cache.
type pricedSearch struct {
	*rules
	workers   []*worker
	smallBits int // of a state; the rest name its bucket
	buckets   map[uint64]*bucket
	depth     int
	Stats
}

type bucket struct {
	name     uint64
	frontier []countedState
	inbox    [][]countedState // successors from other buckets
	met      []uint32         // at this depth; they join the depths once nobody is reading it
	depths   depthTable
	lastMet  int
}

// A worker is what one goroutine keeps from bucket to bucket.
type worker struct {
	outbox                map[uint64]*[]countedState
	candidates            []countedState
	bottoms               []uint64
	slots                 []int32
	next, moved           [maxSymmetricPegs * maxSymmetricPegs / 2]uint64
	generated, duplicates int64
	best                  int  // the greatest surplus of a half-way position
	outgrown              bool // a state needs one more lane
}

var errOutgrown = errors.New("a state outgrew its 64-bit word")

func newPricedSearch(r *rules, workers int) *pricedSearch {
	s := &pricedSearch{rules: r, buckets: map[uint64]*bucket{0: {frontier: []countedState{{}}, met: []uint32{0}}}}
	s.smallBits = keyBits / r.width * r.width
	s.Frontier, s.MaxFrontier = 1, 1
	for range workers {
		s.workers = append(s.workers, &worker{outbox: map[uint64]*[]countedState{}})
	}
	return s
}

// run returns the greatest surplus that it met. It asks proceed before each layer.
func (s *pricedSearch) run(ctx context.Context, proceed func() error) (best int, err error) {
	for s.Frontier > 0 && (s.earnings == nil || best <= s.surplus) {
		if err := proceed(); err != nil {
			return best, err
		}
		if err := s.advance(ctx); err != nil {
			return best, err
		}
		for _, w := range s.workers {
			best = max(best, w.best)
			if w.outgrown {
				return best, errOutgrown
			}
		}
	}
	return best, nil
}

// eachBucket shares out the busy buckets among the workers, each on its own goroutine.
func (s *pricedSearch) eachBucket(ctx context.Context, job func(*worker, *bucket)) error {
	var busy []*bucket
	for _, b := range s.buckets {
		if len(b.met) > 0 || len(b.frontier) > 0 || len(b.inbox) > 0 {
			busy = append(busy, b)
		}
	}
	// Neighbours look into the same buckets.
	slices.SortFunc(busy, func(a, b *bucket) int { return cmp.Compare(a.name, b.name) })
	var taken atomic.Int64
	var crew sync.WaitGroup
	for _, w := range s.workers[:min(len(busy), len(s.workers))] {
		crew.Go(func() {
			for i := int(taken.Add(1)) - 1; i < len(busy) && ctx.Err() == nil; i = int(taken.Add(1)) - 1 {
				job(w, busy[i])
			}
		})
	}
	crew.Wait()
	return context.Cause(ctx)
}

// advance replaces the frontier by the next layer.
func (s *pricedSearch) advance(ctx context.Context) error {
	oldest := s.depth - s.price + 1 // a longer memory would seldom help
	err := s.eachBucket(ctx, func(w *worker, b *bucket) {
		b.depths.add(b.met, s.depth, oldest)
		b.met, b.lastMet = nil, s.depth
		s.postLargeMoves(w, b)
	})
	if err != nil {
		return err
	}
	s.deliver(oldest)
	s.depth++
	if err := s.eachBucket(ctx, s.advanceBucket); err != nil {
		return err
	}
	s.Expanded += s.Frontier
	s.Frontier = 0
	s.Generated = 0
	s.Duplicates = 0
	for _, b := range s.buckets {
		s.Frontier += int64(len(b.frontier))
	}
	for _, w := range s.workers {
		s.Generated += w.generated
		s.Duplicates += w.duplicates
	}
	s.MaxFrontier = max(s.MaxFrontier, s.Frontier)
	return nil
}

// deliver empties the outboxes, and forgets the buckets that have long been idle.
func (s *pricedSearch) deliver(oldest int) {
	for _, w := range s.workers {
		for name, post := range w.outbox {
			b := s.buckets[name]
			if b == nil {
				b = &bucket{name: name}
				s.buckets[name] = b
			}
			b.inbox = append(b.inbox, *post)
		}
		clear(w.outbox)
	}
	for name, b := range s.buckets {
		if b.lastMet < oldest && b.inbox == nil {
			delete(s.buckets, name)
		}
	}
}

// expand leaves in w.candidates the moves that some disks can pay for.
func (s *pricedSearch) expand(w *worker, b *bucket, disks uint64) {
	w.candidates = w.candidates[:0]
	for _, t := range b.frontier {
		largest := highestBit(s.inPlay(t.state))
		for i, next := range s.successors(t.state, disks&^s.spent(t.counts), w.next[:0], w.moved[:]) {
			if next >= largest { // no shortest way takes it back to the first peg
				w.candidates = append(w.candidates, countedState{next, t.counts + w.moved[i]})
			}
		}
	}
}

func (s *pricedSearch) postLargeMoves(w *worker, b *bucket) {
	s.expand(w, b, ^uint64(0)<<s.smallBits)
	var name uint64
	var post *[]countedState
	for _, t := range w.candidates {
		if to := t.state >> s.smallBits; post == nil || to != name {
			name, post = to, w.outbox[to]
			if post == nil {
				post = new([]countedState)
				w.outbox[name] = post
			}
		}
		*post = append(*post, t)
	}
}

func (s *pricedSearch) key(state uint64) uint32 { return uint32(state & (1<<(s.smallBits&63) - 1)) }

func (s *pricedSearch) advanceBucket(w *worker, b *bucket) {
	s.expand(w, b, 1<<s.smallBits-1)
	for _, post := range b.inbox {
		w.candidates = append(w.candidates, post...)
	}
	b.inbox, b.frontier = nil, nil

	fresh := s.mergeNew(w, b)
	w.generated += int64(len(w.candidates))
	w.duplicates += int64(len(w.candidates) - len(fresh))
	// The states that the look-ups drop are remembered too: ways to them are real.
	hopeless := func(t countedState) bool { return !s.mayBeatTheClaim(t, s.depth) }
	fresh = slices.DeleteFunc(fresh, hopeless)
	b.met = slices.Grow(b.met, len(fresh))
	for _, t := range fresh {
		b.met = append(b.met, s.key(t.state))
	}
	fresh = slices.DeleteFunc(s.raiseCounts(w, fresh), hopeless)
	for _, t := range fresh {
		if s.disksOn(t.state, 0)&s.inPlay(t.state)|s.disksOn(t.state, s.pegs-1) == 0 { // half-way
			m := s.largest(t.state)
			w.best = max(w.best, s.price*m-s.depth)
			w.outgrown = w.outgrown || m == s.disks && m < s.upTo
		}
	}
	b.frontier = append(b.frontier, fresh...)
}

// mergeNew returns the candidates that the bucket has not met, each once, with the
// largest counts of all the ways to it.
func (s *pricedSearch) mergeNew(w *worker, b *bucket) []countedState {
	size := 1 << bits.Len(uint(2*len(w.candidates)))
	w.slots = slices.Grow(w.slots[:0], size)[:size] // each is 1 + an index into merged, or 0
	clear(w.slots)
	slots, merged := w.slots, w.candidates[:0]
	for _, t := range w.candidates {
		i := int(uint64(s.key(t.state)*0x9e3779b1) * uint64(size) >> 32)
		for slots[i] != 0 && merged[slots[i]-1].state != t.state {
			i = (i + 1) & (size - 1)
		}
		if slots[i] == 0 {
			merged = append(merged, t)
			slots[i] = int32(len(merged))
		} else {
			first := &merged[slots[i]-1]
			first.counts = s.larger(first.counts, t.counts)
		}
	}
	return slices.DeleteFunc(merged, func(t countedState) bool { return b.depths.depth(s.key(t.state)) != neverMet })
}

// raiseCounts looks up each state without each of its disks, and returns those
// whose disks all still pay for themselves.
func (s *pricedSearch) raiseCounts(w *worker, states []countedState) []countedState {
	bottoms, all := w.bottoms[:0], uint64(0)
	for _, t := range states {
		var these uint64
		for peg := 1; peg < s.pegs; peg++ {
			these |= highestBit(s.disksOn(t.state, peg))
		}
		bottoms, all = append(bottoms, these), all|t.state
	}
	w.bottoms = bottoms
	for k := range s.largest(all) {
		shift := k * s.width & 63
		disk, kept := uint64(1)<<shift, 0
		name, other := ^uint64(0), (*bucket)(nil)
		for i, t := range states {
			smaller := s.without(t.state, disk)
			if bottoms[i]&disk != 0 {
				smaller = s.canonical(smaller)
			}
			if smaller>>(s.smallBits&63) != name {
				name = smaller >> (s.smallBits & 63)
				other = s.buckets[name]
			}
			count := 0
			if other != nil && t.state >= disk {
				old := int(t.counts >> shift & s.lane)
				count = max(old, s.depth-other.depths.depth(s.key(smaller)))
				t.counts += uint64(count-old) << shift
			}
			states[kept], bottoms[kept] = t, bottoms[i]
			if count < s.price {
				kept++
			}
		}
		states = states[:kept]
	}
	return states
}

// A depthTable remembers the depth at which each state of one bucket was first met.
// It is an open-addressed table whose entries are the state's small disks, then
// a byte that holds the depth plus one.
type depthTable struct {
	slots []uint32
	used  int
}

const (
	keyBits = 24
	// No depth reaches neverMet: at the highest price, a word holds 16 disks with 15 moves each.
	neverMet = math.MaxUint8
)

func (h *depthTable) home(key uint32) int {
	return int(uint64(key*0x9e3779b1) * uint64(len(h.slots)) >> 32)
}

// find returns the slot that has a key, or else the empty one where it would go.
func (h *depthTable) find(key uint32) int {
	i := h.home(key)
	for entry := h.slots[i]; min(entry, entry>>8^key) != 0; entry = h.slots[i] {
		i++
		if i == len(h.slots) {
			i = 0
		}
	}
	return i
}

// depth returns that of a key, or neverMet.
func (h *depthTable) depth(key uint32) int {
	if h.used == 0 {
		return neverMet
	}
	return int(uint8(h.slots[h.find(key)] - 1))
}

// add records new keys. When it needs room it forgets what is shallower than oldest.
func (h *depthTable) add(keys []uint32, depth, oldest int) {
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
