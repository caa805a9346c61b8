package main

import (
	"context"
	"fmt"
	"runtime"
)

func prove(ctx context.Context, r *SearchResult, budget int64, w Watcher) error {
	tour, tours := r.Tour()
	return proveTour(ctx, r, tour, tours, budget, w)
}

// proveTour gives the tour as the result only if no shorter one exists.
func proveTour(ctx context.Context, r *SearchResult, tour Leg, tours *Tours, budget int64, w Watcher) error {
	if tour.disks() > provable(r.Pegs()) {
		return errOutOfReach
	}
	p := &halfWaySearch{
		Pegs: r.Pegs(), Disks: tour.disks(), Upper: tours.CappedLength(tour),
		MaxStates: r.MaxStates, Bytes: budget, Workers: runtime.GOMAXPROCS(0),
	}
	p.OnTable = w.Building
	p.OnDepth = func(depth int) { w.Progress(Progress{p.Stats, depth, p.Lower}) }
	err := p.Run(ctx)
	r.Stats, r.Lower = p.Stats, p.Lower
	if err != nil {
		return err
	}
	if p.Lower < p.Upper { // prove keeps no paths, so it has none to show
		return fmt.Errorf("a tour of %d moves exists, which refutes the Frame–Stewart conjecture or shows a bug: please report it", p.Lower)
	}
	r.Moves, r.Length, r.Shortest = tours.Moves(tour), p.Upper, true
	return nil
}

// daysOfProof reports whether a proof would take days.
func daysOfProof(r SearchRequest) bool {
	return r.Pegs() == 3 && r.DisksToMove() > 24 || r.Pegs() == 4 && r.DisksToMove() > 28
}
