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
	p := &Proof{proofTask: proofTask{
		Pegs: r.Pegs(), Disks: tour.disks(), Upper: tours.CappedLength(tour),
		MaxStates: r.MaxStates, Bytes: budget, Workers: runtime.GOMAXPROCS(0), OnTable: w.Building,
	}}
	p.OnDepth = func(depth int) {
		w.Progress(Progress{Stats: p.Stats, Depth: depth, Lower: p.Lower, Minor: p.Method != byHalfWay && p.Stats.Frontier < 10_000})
	}
	p.OnClaim = func(c claim, expanded int64) {
		w.Say(fmt.Sprintf("%d pegs, price %d: %s, after %s", c.pegs, c.price, c.inWords(), plural(expanded, "state")))
	}
	err := p.Run(ctx)
	r.Stats, r.Lower = p.Stats, p.Lower
	if need, ok := err.(needError); ok {
		r.Needs, err = capFor(need.bytes), errMemoryLimit
	}
	if r.ProvenDisks = p.ProvenDisks; err != nil {
		return err
	}
	if p.Lower < p.Upper {
		return refutation(fmt.Sprintf("a tour of %d moves exists", p.Lower))
	}
	r.Moves, r.Length, r.Shortest, r.Argument = tours.Moves(tour), p.Upper, true, argument(p)
	return nil
}

func (c claim) inWords() string {
	text := fmt.Sprintf("H(n) ≥ %d·n − %d for every n", c.price, c.surplus)
	if c.upTo != anyNumber {
		text += fmt.Sprintf(" up to %d", c.upTo)
	}
	return text
}

// argument says what was proven and how, so that a reader can check the sums.
func argument(p *Proof) string {
	const meaning = "H(n) is the fewest moves that take n disks off the first peg and leave another\n" +
		"peg empty. The shortest tour of n+1 disks has 2·H(n) + 1 moves.\n"
	switch n := p.Disks - 1; p.Method {
	case byCounting:
		return "Proof by counting: the largest disk moves once, and each other twice at least.\n"
	case byHalfWay:
		return fmt.Sprintf("Proof by the half-way search.\n%sOn %d pegs H(%d) = %d, so no tour of %s has fewer than %d moves.\n",
			meaning, p.Pegs, n, p.Lower/2, plural(p.Disks, "disk"), p.Lower)
	default:
		return fmt.Sprintf("Proof by the priced search.\n%sOn %d pegs, at a price of %d a disk, no such position has a surplus above %d.\n"+
			"So %s.\nA tour of %d disks has at least 2·(%[3]d·%[7]d − %[4]d) + 1 = %[8]d moves.\n"+
			"With the lower prices, Frame–Stewart is shortest for every tower of up to %d disks.\n",
			meaning, p.Pegs, p.Claim.price, p.Claim.surplus, p.Claim.inWords(), p.Disks, n, p.Lower, p.ProvenDisks)
	}
}

// daysOfProof reports whether a proof would take days.
func daysOfProof(r SearchRequest) bool {
	return r.Pegs() == 3 && r.DisksToMove() > 24 || r.Pegs() == 4 && r.DisksToMove() > 28 && r.DisksToMove() <= provable(4)
}
