package main

import (
	"context"
	"math"
	"math/bits"
	"slices"
	"sync"
)

// A lowerBound says that H(n) ≥ price·n − surplus.
type lowerBound struct{ price, surplus int }

func (b lowerBound) at(disks int) int { return b.price*disks - b.surplus }

// lowerBounds all hold on one number of pegs, so the best counts.
type lowerBounds []lowerBound

func (bounds lowerBounds) at(disks int) (moves int) {
	for _, b := range bounds {
		moves = max(moves, b.at(disks))
	}
	return moves
}

// A claim is a lower bound to be proven.
type claim struct {
	pegs int
	lowerBound
	upTo int // it covers this many disks, or anyNumber
}

const anyNumber = math.MaxInt32

// A countedState has a count for each disk, in the same lanes as its pegs: how
// many moves longer its way is than the best one known without that disk.
type countedState struct{ state, counts uint64 }

// The rules say which states cannot be on a shortest way to the smallest
// half-way position that beats a claim. docs/proof.md gives the argument.
type rules struct {
	lowerBound
	upTo int
	symmetric
	lane  uint64
	evens uint64 // every other lane, whole

	// What the second and third rules need, or nil to use only the first:
	toHalfWay []int // by disks: a lower bound on H
	// earnings[m][j] is the most surplus that the disks above m can add on j pegs.
	earnings [][maxSymmetricPegs + 1]int
	fewer    [maxSymmetricPegs]*creditTable // by pegs
}

// newRules has only the first rule.
func newRules(c claim) *rules {
	width := max(laneWidth(c.pegs), bits.Len(uint(c.price-1)))
	r := &rules{
		lowerBound: c.lowerBound,
		upTo:       c.upTo,
		symmetric:  symmetric{packing: packingOfWidth(c.pegs, 64/width, width)},
		lane:       1<<width - 1,
	}
	for disk := 0; disk < r.disks; disk += 2 {
		r.evens |= r.lane << (disk * width)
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

// inPlay returns the lowest bit of the lane of each disk up to the largest.
func (r *rules) inPlay(state uint64) uint64 { return r.ones & (1<<bits.Len64(state) - 1) }

// spent returns the disks that cannot pay for another move.
func (r *rules) spent(counts uint64) uint64 { return r.disksOn(counts, r.price-1) }

// larger takes the larger of each pair of counts. The lanes between those being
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
func (r *rules) mayBeatTheClaim(t countedState, depth int) bool {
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
		}
		if stack != 0 {
			cost = r.toHalfWay[bits.OnesCount64(stack)-1] + 1
		}
		i := pegs
		for ; i > 0 && clearing[i-1] > cost; i-- {
			clearing[i] = clearing[i-1]
		}
		clearing[i], pegs = cost, pegs+1
	}
	for i, cost := range clearing[:pegs] {
		surplus -= cost
		if surplus+earnings[i+2] > r.surplus {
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
		stack := r.disksOn(state, int(state>>bits.TrailingZeros64(spent)&r.lane))
		confined, spent = confined&^stack&^(smallest-1), spent&^stack
		if game := r.fewer[pegs]; surplus+game.surplus-game.credit(state, confined, r.lane) <= r.surplus {
			return false
		}
	}
	return true
}

func highestBit(x uint64) uint64 { return 1 << 63 >> bits.LeadingZeros64(x) }

// A creditTable knows the positions of a few disks on some pegs. The credit of
// one is the most that price·k, less the fewest moves from the tower to where
// they stand, comes to for any k of its disks.
type creditTable struct {
	lowerBound            // proven for these pegs
	space      *symmetric // for the most disks
	credits    [][]int16  // by disks, then by the number of the canonical state
}

// newCreditTable searches breadth first for one number of disks after another. If
// ctx ends, it keeps those that are done.
func newCreditTable(ctx context.Context, pegs int, proven lowerBound, mostDisks int, mostStates int64) *creditTable {
	const unmet = -1
	t := &creditTable{proven, newSymmetric(pegs, 0), [][]int16{{0}}}
	for disks := 1; disks <= mostDisks && newSymmetric(pegs, disks).states() <= mostStates; disks++ {
		space := newSymmetric(pegs, disks)
		credits := slices.Repeat([]int16{unmet}, int(space.states()))
		var layer, next []uint64
		meet := func(state uint64, depth int) {
			if credit := &credits[space.number(state)]; *credit == unmet {
				*credit = int16(max(t.price*disks-depth, t.bestWithOneLess(state)))
				next = append(next, state)
			}
		}
		meet(0, 0)
		var successors []uint64
		for depth := 1; len(next) > 0; depth++ {
			if ctx.Err() != nil {
				return t
			}
			layer, next = next, layer[:0]
			for _, state := range layer {
				successors = space.successors(state, space.ones, successors[:0], nil)
				for _, successor := range successors {
					meet(successor, depth)
				}
			}
		}
		t.space, t.credits = space, append(t.credits, credits)
	}
	return t
}

// bestWithOneLess takes a state with one disk more than the table has so far.
func (t *creditTable) bestWithOneLess(state uint64) (best int) {
	all := t.space.ones<<t.space.width | 1
	for rest := all; rest != 0; rest &= rest - 1 {
		best = max(best, t.credit(state, all&^(rest&-rest), 1<<t.space.width-1))
	}
	return best
}

// credit looks up the largest of some disks of a state, as many as the table has.
func (t *creditTable) credit(state, disks, lane uint64) int {
	count := min(bits.OnesCount64(disks), t.space.disks)
	var names [maxSymmetricPegs]uint8 // of the pegs, in order of first use
	var used uint8
	var number int64
	for left := count - 1; left >= 0; left-- {
		shift := (bits.Len64(disks) - 1) & 63
		disks &^= 1 << shift
		peg := state >> shift & lane % maxSymmetricPegs
		ways := t.space.ways[left][used%maxSymmetricPegs]
		if peg != 0 && names[peg] == 0 {
			used++
			names[peg] = used
		}
		number += int64(names[peg]) * ways
	}
	return int(t.credits[count][number])
}

// A symmetric space is the puzzle with every peg but the first made
// interchangeable. Of all the states that differ only in the names of those
// pegs it keeps the canonical one, in which they are in order of their bottom
// disks, largest first, with the empty ones last.
type symmetric struct {
	packing
	// ways[n][used] counts the canonical ways to add n smaller disks to a state
	// that has used this many of the interchangeable pegs.
	ways [][maxSymmetricPegs]int64
}

const maxSymmetricPegs = 16

func newSymmetric(pegs, disks int) *symmetric {
	s := &symmetric{newPacking(pegs, disks), make([][maxSymmetricPegs]int64, disks+1)}
	for used := range pegs {
		s.ways[0][used] = 1
	}
	for n := 1; n <= disks; n++ {
		for used := range pegs {
			s.ways[n][used] = int64(used+1) * s.ways[n-1][used]
			if used+1 < pegs {
				s.ways[n][used] += s.ways[n-1][used+1]
			}
		}
	}
	return s
}

func (s *symmetric) states() int64 { return s.ways[s.disks][0] }

// number gives a canonical state's place among them all, in ascending order.
func (s *symmetric) number(state uint64) (number int64) {
	lane, used := uint64(1)<<s.width-1, uint64(0)
	for n := s.disks - 1; n >= 0; n-- {
		peg := state >> (n * s.width & 63) & lane
		number += int64(peg) * s.ways[n][used%maxSymmetricPegs]
		used = max(used, peg)
	}
	return number
}

func (s *symmetric) canonical(state uint64) (renamed uint64) {
	lane := uint64(1)<<s.width - 1
	rest := s.ones &^ s.disksOn(state, 0)
	for name := uint64(1); rest != 0; name++ {
		disks := s.disksOn(state, int(state>>((bits.Len64(rest)-1)&63)&lane))
		renamed |= disks * name
		rest &^= disks
	}
	return renamed
}

// successors appends the canonical states that a move of one of the movable
// disks leads to. Between two pegs there is one move: the smallest disk on
// either goes to the other. Unless moved is nil, it gets the disk of each.
func (s *symmetric) successors(state, movable uint64, to, moved []uint64) []uint64 {
	var on [maxSymmetricPegs]uint64
	on[0] = s.disksOn(state, 0)
	for b := 1; b < s.pegs; b++ {
		onB := s.disksOn(state, b)
		on[b] = onB
		for a, onA := range on[:b] {
			both := onA | onB
			disk := both & -both
			if disk&movable == 0 {
				continue
			}
			next := state ^ disk*uint64(a^b)
			// The order can change only if b is left empty or was empty. A disk alone
			// on an earlier peg is larger than b's bottom disk, so cannot go there.
			if onB&^disk == 0 {
				next = s.canonical(next)
			}
			if moved != nil {
				moved[len(to)] = disk
			}
			to = append(to, next)
		}
		if onB == 0 {
			break // one empty peg stands for them all
		}
	}
	return to
}
