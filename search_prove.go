package main

import (
	"context"
	"fmt"
	"runtime"
)

// prove gives the Frame–Stewart tour as the result, if no shorter one exists.
func (r *SearchResult) prove(ctx context.Context, trace *Trace) error {
	tour, tours := r.Tour()
	p := newProof(r.Pegs(), tour.disks())
	p.MaxStates, p.Bytes, p.Workers = r.MaxStates, budgetOf(r.MaxMemory), runtime.GOMAXPROCS(0)
	if trace.Level != "none" { // it has no steps to show
		trace.Level = "progress"
	}
	p.OnDepth = func(depth int) {
		if p.Stats.Frontier >= 10_000 {
			trace.Layer(depth, p.Stats, fmt.Sprint(", no tour under ", p.Lower(p.Disks)))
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
