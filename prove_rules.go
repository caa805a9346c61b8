package main

import (
	"context"
	"math/bits"
	"slices"
	"sync"
)

// A tallied state has a count for each disk, in the same fields as its pegs: how
// many moves longer its way is than the best one known without that disk.
type tallied struct{ state, counts uint64 }

// The rules say which states cannot be on a shortest way to the smallest
// half-way position that beats a claim. docs/proof.md gives the argument.
type rules struct {
	lowerBound
	upTo int
	symmetric
	field uint64
	evens uint64 // every other field, whole

	// What the second and third rules need, or nil to use only the first:
	toHalfWay []int // by disks: a lower bound on H
	// earnings[m][j] is the most surplus that the disks above m can add on j pegs.
	earnings [][maxSymmetricPegs + 1]int
	fewer    [maxSymmetricPegs]*creditTable // by pegs
}

// newRules has only the first rule.
func newRules(c claim) *rules {
	width := max(fieldWidth(c.pegs), bits.Len(uint(c.price-1)))
	r := &rules{lowerBound: c.lowerBound, upTo: c.upTo, symmetric: symmetric{packing: packingOfWidth(c.pegs, 64/width, width)}, field: 1<<width - 1}
	for disk := 0; disk < r.disks; disk += 2 {
		r.evens |= r.field << (disk * width)
	}
	return r
}

// withLemmas adds the other rules. It takes, by pegs, the bounds proven for any number
// of disks: the lower prices on these pegs, and up to this price on fewer.
func (r *rules) withLemmas(ctx context.Context, proven []lowerBounds, tableStates int64) *rules {
	// The claim itself holds for fewer disks than the first that beats it.
	bounds := slices.Clone(proven)
	bounds[r.pegs] = append(slices.Clone(bounds[r.pegs]), r.lowerBound)
	r.earnings = make([][maxSymmetricPegs + 1]int, r.disks+1)
	for m := range r.earnings {
		r.toHalfWay = append(r.toHalfWay, bounds[r.pegs].at(m))
		for j := 3; j <= r.pegs; j++ {
			// Each disk earns less than the last, until one earns nothing.
			for more := 1; more <= r.upTo-m && r.price*more-bounds[j].at(more) > r.earnings[m][j]; more++ {
				r.earnings[m][j] = r.price*more - bounds[j].at(more)
			}
		}
	}
	var builders sync.WaitGroup
	for j := 3; j < r.pegs; j++ {
		builders.Go(func() {
			r.fewer[j] = newCreditTable(ctx, j, bounds[j][len(bounds[j])-1], r.surplus/r.price, tableStates)
		})
	}
	builders.Wait()
	return r
}

// largest returns the largest disk that is off the first peg, or 0.
func (r *rules) largest(state uint64) int { return (bits.Len64(state) + r.width - 1) / r.width }

// inPlay returns the lowest bit of the field of each disk up to the largest.
func (r *rules) inPlay(state uint64) uint64 { return r.ones & (1<<bits.Len64(state) - 1) }

// spent returns the disks that cannot pay for another move.
func (r *rules) spent(counts uint64) uint64 { return r.disksOn(counts, r.price-1) }

// larger takes the larger of each pair of counts. The fields between those being
// compared catch the borrows.
func (r *rules) larger(a, b uint64) uint64 {
	w := r.width & 63
	guards := r.evens & r.ones << w
	keepA := func(a, b uint64) uint64 {
		noBorrow := (a&r.evens | guards - b&r.evens) & guards
		return noBorrow - noBorrow>>w
	}
	mask := keepA(a, b) | keepA(a>>w, b>>w)<<w
	return a&mask | b&^mask
}

// mayBeatTheClaim applies the rules to a state whose counts are below the price.
func (r *rules) mayBeatTheClaim(t tallied, depth int) bool {
	m, spent := r.largest(t.state), r.spent(t.counts)
	returned := r.disksOn(t.state, 0) & r.inPlay(t.state) // these must move again
	if returned&spent != 0 || m > r.upTo {
		return false
	}
	surplus := r.price*m - depth
	return r.earnings == nil ||
		r.restMayMakeUp(t.state, spent, surplus-r.toHalfWay[bits.OnesCount64(returned)], &r.earnings[m]) &&
			r.confinedMayMakeUp(t.state, spent, surplus)
}

// restMayMakeUp is the second rule: the disks still in the tower earn more with
// each peg, but its stack has to leave first.
func (r *rules) restMayMakeUp(state, spent uint64, surplus int, earnings *[maxSymmetricPegs + 1]int) bool {
	var clearing [maxSymmetricPegs]int // the costs of the pegs that can be cleared, in order
	pegs := 0
	for peg := 1; peg < r.pegs; peg++ {
		stack, cost := r.disksOn(state, peg), 0
		if stack&spent != 0 {
			continue
		} else if stack != 0 {
			cost = r.toHalfWay[bits.OnesCount64(stack)-1] + 1
		}
		i := pegs
		for ; i > 0 && clearing[i-1] > cost; i-- {
			clearing[i] = clearing[i-1]
		}
		clearing[i], pegs = cost, pegs+1
	}
	for i, cost := range clearing[:pegs] {
		if surplus -= cost; surplus+earnings[i+2] > r.surplus {
			return true
		}
	}
	return false
}

// confinedMayMakeUp is the third rule: a spent disk shuts its peg to all larger
// ones, which are then in a game on fewer pegs, and have had part of its surplus.
func (r *rules) confinedMayMakeUp(state, spent uint64, surplus int) bool {
	confined := r.inPlay(state)
	for pegs := r.pegs - 1; spent != 0 && pegs >= 3; pegs-- {
		smallest := spent & -spent
		stack := r.disksOn(state, int(state>>bits.TrailingZeros64(spent)&r.field))
		confined, spent = confined&^stack&^(smallest-1), spent&^stack
		if game := r.fewer[pegs]; surplus+game.surplus-game.credit(state, confined, r.field) <= r.surplus {
			return false
		}
	}
	return true
}

func highestBit(x uint64) uint64 { return 1 << 63 >> bits.LeadingZeros64(x) }
