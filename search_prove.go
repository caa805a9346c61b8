package main

import (
	"context"
	"runtime"
)

// prove gives the Frame–Stewart tour as the result, if no shorter one exists.
func prove(ctx context.Context, r *SearchResult, budget int64, w Watcher) error {
	tour, tours := r.Tour()
	p := newProof(r.Pegs(), tour.disks())
	p.MaxStates, p.Bytes, p.Workers = r.MaxStates, budget, runtime.GOMAXPROCS(0)
	p.OnDepth = func(depth int) {
		if p.Stats.Frontier >= 10_000 {
			w.Progress(Progress{Stats: p.Stats, Depth: depth, Lower: p.Lower(p.Disks)})
		}
	}
	err := p.Run(ctx)
	if r.Proof, r.Stats = p, p.Stats; err == nil {
		r.Moves, r.Length, r.Shortest = tours.Moves(tour), tours.Length(p.Disks), true
	}
	if need, ok := err.(needError); ok {
		r.Needs, err = capFor(need.bytes), errMemoryLimit
	}
	return err
}
