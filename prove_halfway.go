package main

import (
	"context"
	"math"
	"sync"
)

// A halfWaySearch finds the fewest moves to a half-way position for one tower,
// breadth first, keeping only the states that might beat a known tour.
type halfWaySearch struct {
	proofTask

	Stats Stats
	Lower int64 // no tour is shorter; after a complete run, one is this long
}

// Run searches until Lower is the true length, or returns what stopped it.
func (p *halfWaySearch) Run(ctx context.Context) error {
	p.Lower = int64(2*p.Disks - 1) // each smaller disk leaves the first peg
	disks := p.Disks - 1
	space := newSymmetric(p.Pegs, disks)
	free := newBudget(p.Bytes)
	estimate, err := p.buildEstimate(ctx, space, free)
	if err != nil {
		return err
	}

	// A state is dropped unless it may lead to a tour shorter than Upper. Every
	// such tour passes through every layer, so the most hopeful state of a layer
	// gives a lower bound, and an empty layer proves Upper.
	var (
		mutex   sync.Mutex
		depth   int64
		least   = p.Upper
		arrived bool
	)
	keep := func(states []uint64) []uint64 {
		kept, best, halfWay := states[:0], p.Upper, false
		for _, state := range states {
			left := estimate(state)
			if tour := 2*(depth+left) + 1; tour < p.Upper {
				kept, best = append(kept, state), min(best, tour)
				halfWay = halfWay || left == 0 && space.isHalfWay(state)
			}
		}
		mutex.Lock()
		defer mutex.Unlock()
		least, arrived = min(least, best), arrived || halfWay
		return kept
	}

	s := newSweep(space, p.Workers, free)
	if start := keep([]uint64{0}); len(start) > 0 {
		err = s.seed(ctx, start[0])
	}
	for err == nil {
		p.Stats, p.Lower = s.Stats, max(p.Lower, least)
		p.OnDepth(int(depth))
		if arrived || s.Frontier == 0 {
			return nil
		}
		if s.Expanded+s.Frontier > p.MaxStates {
			return errStateLimit
		}
		depth, least = depth+1, p.Upper
		err = s.advance(ctx, keep)
	}
	return err
}

// buildEstimate returns a function that never overestimates the moves to a
// half-way position: the sum of exact distances for groups of the disks, the
// largest disks in the largest group.
func (p *halfWaySearch) buildEstimate(ctx context.Context, space *symmetric, free *budget) (func(uint64) int64, error) {
	type group struct {
		*halfWayTable
		shift int
		mask  uint64
	}
	var groups []group
	var table *halfWayTable
	size := tableDisks(space, p.Bytes)
	for left := space.disks; left > 0; left -= size {
		if size = min(size, left); table == nil || table.disks != size {
			table = &halfWayTable{symmetric: newSymmetric(space.pegs, size)}
			if err := table.fill(ctx, p.Workers, free, p.OnTable); err != nil {
				return nil, err
			}
		}
		groups = append(groups, group{table, (left - size) * space.width, 1<<(size*space.width) - 1})
	}
	return func(state uint64) (sum int64) {
		for i := range groups {
			g := &groups[i]
			disks := state >> g.shift & g.mask
			if i > 0 { // the largest disks of a canonical state are canonical already
				disks = g.canonical(disks)
			}
			sum += int64(g.distance[g.number(disks)])
		}
		return sum
	}, nil
}

// tableDisks sizes the largest group so that, in benchmarks, its table takes
// about as long as the search. A second or third grouping of the disks
// would save up to a third of the states, but cost more time than that.
func tableDisks(space *symmetric, bytes int64) int {
	size := 2 * space.disks / 3
	if space.pegs == 4 {
		size = (3*space.disks + 1) / 4
	}
	bytesPerEntry := int64(3 * max(space.pegs-3, 1)) // with the layers that fill it
	for size > 1 && space.ways[size][0] > bytes/bytesPerEntry {
		size--
	}
	return max(size, 1)
}

// A halfWayTable is a pattern database: for each canonical state of a few
// disks, the fewest moves to a half-way position, or 255 if that is less.
type halfWayTable struct {
	*symmetric
	distance []uint8
}

// fill sweeps backwards from all half-way positions at once.
func (t *halfWayTable) fill(ctx context.Context, workers int, free *budget, progress tableProgress) error {
	if free.Add(-t.states()) < 0 {
		return errMemoryLimit
	}
	defer free.Store(free.Load()) // the sweep's memory comes back
	t.distance = make([]uint8, t.states())
	s := newSweep(t.symmetric, workers, free)
	for state := range t.halfWays() {
		if err := s.seed(ctx, state); err != nil {
			return err
		}
	}
	for depth := 1; s.Frontier > 0; depth++ {
		progress(t.disks, s.Expanded, t.states())
		err := s.advance(ctx, func(states []uint64) []uint64 {
			for _, state := range states {
				t.distance[t.number(state)] = uint8(min(depth, math.MaxUint8))
			}
			return states
		})
		if err != nil {
			return err
		}
	}
	return nil
}
