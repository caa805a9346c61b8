package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
)

// A proof finds H, the fewest moves that take all disks but the largest to a
// half-way position: off the first peg, with another peg empty. The shortest tour
// is 2·H + 1. There are two searches for it, and docs/proof.md has their arguments:
//
//   - the half-way search (prove_halfway.go) settles one tower;
//   - the priced search (prove_priced.go) settles a whole range of them.
//
// Frame–Stewart gives the length to aim at, and is never used as a bound.

// A Method is a way to prove a tour shortest.
type Method int

const (
	byCounting Method = iota // every disk but the largest moves twice
	byHalfWay
	byPrice
)

// A Proof is to be run once.
type Proof struct {
	proofTask
	OnClaim func(c claim, expanded int64) // after each priced search

	Method      Method
	Stats       Stats
	Lower       int64 // no tour is shorter; after a complete run, one is this long
	Claim       claim // the last that was proven on these pegs
	ProvenDisks int   // after a priced search: no tour of up to this many disks is shorter than Frame–Stewart

	tours []*Tours // by pegs
	lines []bound  // by pegs: what is proven for any number of disks
}

// A needError refuses a search that is known to need more memory than it has.
type needError struct{ bytes int64 }

func (needError) Error() string { return errMemoryLimit.Error() }

// A cost is what a dear search was measured to take.
type cost struct {
	pegs, disks int // the row holds for this tower and any larger one, up to the next row
	method      Method
	whole       bool  // proving the rest of the range costs little more
	bytes       int64 // the least budget that it runs in
}

// costs covers the towers that take more than a moment, in order. The half-way
// search fits its tables to the cap, so it is refused only where that cannot help.
var costs = []cost{
	{4, 16, byHalfWay, false, 0},
	{4, 19, byPrice, true, 0},
	{4, 22, byHalfWay, false, 0},
	{4, 24, byHalfWay, false, 4 << 30}, // by the growth from 22 disks to 23
	{5, 21, byHalfWay, false, 0},
	{5, 22, byPrice, false, 800 << 20},
	{5, 23, byPrice, false, 1800 << 20},
	{5, 24, byPrice, true, 2800 << 20},
	{7, 22, byPrice, false, 0},
	{7, 26, byPrice, true, 0},
}

func costOf(pegs, disks int) cost {
	found := cost{method: byPrice, whole: true}
	for _, c := range costs {
		if c.pegs == pegs && c.disks <= disks {
			found = c
		}
	}
	switch {
	case disks < pegs:
		found.method = byCounting
	case pegs == 3:
		found.method = byHalfWay
	}
	return found
}

func isQuickToProve(pegs, disks int) bool {
	return disks <= provable(pegs) && !slices.ContainsFunc(costs, func(c cost) bool { return c.pegs == pegs && c.disks <= disks })
}

// provable returns the most disks for which the states of a proof fit their word.
func provable(pegs int) int {
	switch {
	case pegs <= 4:
		return packable(pegs) + 1
	case pegs <= 7:
		return []int{35, 35, 56}[pegs-5]
	case pegs <= maxSymmetricPegs:
		return pegs * (pegs - 1) / 2
	}
	return pegs - 1
}

// Run searches until Lower is the true length, or returns what stopped it. Out of
// reach, it still proves the bound that the quick searches give.
func (p *Proof) Run(ctx context.Context) error {
	cost := costOf(p.Pegs, p.Disks)
	p.Method, p.Lower = cost.method, int64(max(2*p.Disks-1, 0))
	var refusal error
	switch {
	case p.Lower >= p.Upper:
		return nil
	case p.Disks > provable(p.Pegs):
		refusal = errOutOfReach
	case cost.bytes > p.Bytes && p.MaxStates == math.MaxInt64:
		refusal = needError{cost.bytes}
	case p.Method == byHalfWay:
		return p.halfWay(ctx)
	}
	if p.Pegs > maxSymmetricPegs {
		return refusal
	}
	return cmp.Or(p.priced(ctx, cost.whole, refusal != nil), refusal)
}

func (p *Proof) halfWay(ctx context.Context) error {
	s := &halfWaySearch{proofTask: p.proofTask}
	s.OnDepth = func(depth int) {
		p.Stats, p.Lower = s.Stats, s.Lower
		p.OnDepth(depth)
	}
	return s.Run(ctx)
}

// priced proves a line at each price, doubling it until the tower is covered.
func (p *Proof) priced(ctx context.Context, whole, onlyQuick bool) error {
	p.tours, p.lines = make([]*Tours, p.Pegs+1), make([]bound, p.Pegs+1)
	for price := 1; p.ProvenDisks < p.Disks; price *= 2 {
		if price > maxPrice || onlyQuick && !isQuickToProve(p.Pegs, p.ProvenDisks+1) {
			return nil
		}
		for pegs := 3; pegs <= p.Pegs; pegs++ {
			c, end := p.target(pegs, price)
			if pegs == p.Pegs && !whole && end >= p.Disks {
				c.upTo, end = p.Disks-1, p.Disks
			}
			if err := p.proveClaim(ctx, c); err != nil {
				return err
			}
			if pegs == p.Pegs {
				p.Claim, p.Lower = c, max(p.Lower, 2*int64(bound{c.line}.at(p.Disks-1))+1)
				p.ProvenDisks = end
			}
		}
	}
	return nil
}

// target returns the line that Frame–Stewart's tours reach at a price, and the
// largest tower whose tour is on it.
func (p *Proof) target(pegs, price int) (c claim, end int) {
	if p.tours[pegs] == nil {
		p.tours[pegs] = NewTours(pegs, maxSymmetricPegs*maxSymmetricPegs)
	}
	c = claim{pegs: pegs, line: line{price: price}, upTo: anyNumber}
	for n := 0; ; n++ {
		surplus := price*n - int(p.tours[pegs].Length(n+1).Int64()/2)
		if surplus < c.surplus {
			return c, n
		}
		c.surplus = surplus
	}
}

// proveClaim runs one priced search, and adds its line to what others may lean on.
func (p *Proof) proveClaim(ctx context.Context, c claim) error {
	s := newPricedSearch(newRules(c).leanOn(ctx, p.lines, min(p.Bytes/256, 1<<20)), p.Workers, newBudget(p.Bytes/8*7))
	before := p.Stats
	total := func() {
		p.Stats = Stats{
			Expanded: before.Expanded + s.Expanded, Generated: before.Generated + s.Generated, Duplicates: before.Duplicates + s.Duplicates,
			Frontier: s.Frontier, MaxFrontier: max(before.MaxFrontier, s.MaxFrontier),
		}
	}
	best, err := s.run(ctx, func() error {
		if total(); p.Stats.Expanded+s.Frontier > p.MaxStates {
			return errStateLimit
		}
		p.OnDepth(s.depth)
		return nil
	})
	if total(); err != nil {
		return err
	}
	if best > c.surplus {
		return refutation(fmt.Sprintf("on %d pegs at price %d, a surplus of %d exists", c.pegs, c.price, best))
	}
	p.lines[c.pegs] = append(p.lines[c.pegs], c.line)
	p.OnClaim(c, s.Expanded)
	return nil
}

// refutation reports a tour that beats Frame–Stewart. No paths are kept, so there
// is none to show.
func refutation(finding string) error {
	return errors.New(finding + ", which refutes the Frame–Stewart conjecture or shows a bug: please report it")
}
