package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"strings"
)

// A proof bounds H(n), the fewest moves that take n disks to a half-way position:
// off the first peg, with another peg empty. The shortest tour of n+1 disks has
// 2·H(n) + 1 moves. This file chooses the claims, and docs/proof.md has the
// argument. Frame–Stewart gives the length to aim at, and is never used as a bound.

// The methods of proof.
const (
	byCounting = "counting" // every disk but the largest moves twice
	byPrice    = "priced"
	byTheorem  = "theorem" // on three and four pegs, where no priced search reaches
)

// A Proof shows that the Frame–Stewart tour of a tower is shortest. It is run once.
type Proof struct {
	Pegs, Disks int
	MaxStates   int64
	Bytes       int64 // the memory that it may fill
	Workers     int
	OnDepth     func(depth int)

	Method      string
	Stats       Stats
	Claims      []claim // those proven on these pegs, by rising price
	ProvenDisks int     // the claims meet the tour of every tower of up to this many
	Needs       int64   // the bytes without which it was refused

	lemmas []lowerBounds // by pegs: what is proven for any number of disks
}

func NewProof(pegs, disks int) *Proof {
	return &Proof{Pegs: pegs, Disks: disks, MaxStates: math.MaxInt64, Bytes: 1 << 30, Workers: 1, OnDepth: func(int) {}}
}

// A cost is what a dear search was measured to take.
type cost struct {
	pegs, disks int   // the row holds for this tower and any larger one, up to the next row
	whole       bool  // proving the rest of the range costs little more
	bytes       int64 // the least that it runs in, where that is much
}

// costs covers the towers that take more than a moment, in order.
var costs = []cost{
	{4, 16, false, 0},
	{4, 19, true, 0},
	{5, 21, false, 0},
	{5, 22, false, 800 << 20},
	{5, 23, false, 1800 << 20},
	{5, 24, true, 2800 << 20},
	{7, 22, false, 0},
	{7, 26, true, 0},
}

func costOf(pegs, disks int) cost {
	found := cost{whole: true}
	for _, c := range costs {
		if c.pegs == pegs && c.disks <= disks {
			found = c
		}
	}
	return found
}

func isQuickToProve(pegs, disks int) bool {
	return disks <= provable(pegs) && costOf(pegs, disks).pegs == 0
}

// proofFits reports whether a tower is sure to be proven within a cap.
func proofFits(pegs, disks int, bytes int64) bool {
	if disks > provable(pegs) {
		return pegs <= 4
	}
	return isQuickToProve(pegs, disks) && bytes >= 16<<20 || bytes >= max(2*costOf(pegs, disks).bytes, 1<<30)
}

// provable returns the most disks that counting or a priced search reaches. Beyond
// them a state would not fit its word.
func provable(pegs int) int {
	switch {
	case pegs <= 7:
		return []int{6, 21, 35, 35, 56}[pegs-3]
	case pegs <= maxSymmetricPegs:
		return pegs * (pegs - 1) / 2
	}
	return pegs - 1
}

// Run proves the tower, or returns what stopped it. A tower that it refuses still
// gets the bound that the quick searches give.
func (p *Proof) Run(ctx context.Context) error {
	var refusal error
	switch need := costOf(p.Pegs, p.Disks).bytes; {
	case p.Disks < p.Pegs:
		p.Method = byCounting
		return nil
	case p.Disks > provable(p.Pegs) && p.Pegs <= 4:
		p.Method = byTheorem
		return nil
	case p.Disks > provable(p.Pegs):
		refusal = errOutOfReach
	case need > p.Bytes && p.MaxStates == math.MaxInt64:
		p.Needs, refusal = need, errMemoryLimit
	}
	p.Method, p.lemmas = byPrice, make([]lowerBounds, p.Pegs+1)
	for price := 1; p.ProvenDisks < p.Disks; price *= 2 {
		if p.Pegs > maxSymmetricPegs || refusal != nil && !isQuickToProve(p.Pegs, p.ProvenDisks+1) {
			return cmp.Or(refusal, errOutOfReach)
		}
		if err := p.provePrice(ctx, price); err != nil {
			return err
		}
	}
	return nil
}

// provePrice proves a claim on three pegs, four and so on, then counts the towers
// whose tours the bound now meets.
func (p *Proof) provePrice(ctx context.Context, price int) error {
	var tours *Tours
	var aim int
	for pegs := 3; pegs <= p.Pegs; pegs++ {
		tours = NewTours(pegs, maxSymmetricPegs*maxSymmetricPegs)
		var c claim
		c, aim = target(tours, price)
		if pegs == p.Pegs && !costOf(pegs, p.Disks).whole && aim >= p.Disks {
			c.upTo, aim = p.Disks-1, p.Disks
		}
		if err := p.proveClaim(ctx, c); err != nil {
			return err
		}
	}
	for ; p.ProvenDisks < aim; p.ProvenDisks++ {
		if disks := p.ProvenDisks + 1; tours.Length(disks).Cmp(big.NewInt(p.Lower(disks))) != 0 {
			return fmt.Errorf("the bound for %d disks misses their tour, which shows a bug: please report it", disks)
		}
	}
	return nil
}

// target returns the claim that Frame–Stewart's tours reach at a price, and the
// largest tower whose tour it would meet.
func target(tours *Tours, price int) (c claim, disks int) {
	c = claim{tours.pegs, lowerBound{price: price}, anyNumber}
	for n := 0; ; n++ {
		surplus := price*n - int(tours.Length(n+1).Int64()/2)
		if surplus < c.surplus {
			return c, n
		}
		c.surplus = surplus
	}
}

var errRefuted = errors.New("which refutes the Frame–Stewart conjecture or shows a bug: please report it")

// proveClaim runs one priced search, and keeps the claim if it holds.
func (p *Proof) proveClaim(ctx context.Context, c claim) error {
	s := newPricedSearch(newRules(c).withLemmas(ctx, p.lemmas, min(p.Bytes/256, 1<<20)), p.Workers)
	before := p.Stats
	total := func() {
		p.Stats = Stats{
			Expanded:    before.Expanded + s.Expanded,
			Generated:   before.Generated + s.Generated,
			Duplicates:  before.Duplicates + s.Duplicates,
			Frontier:    s.Frontier,
			MaxFrontier: max(before.MaxFrontier, s.MaxFrontier),
		}
	}
	best, err := s.run(ctx, func() error {
		total()
		if p.Stats.Expanded+s.Frontier > p.MaxStates {
			return errStateLimit
		}
		p.OnDepth(s.depth)
		return nil
	})
	total()
	if err != nil {
		return err
	}
	if best > c.surplus { // no paths are kept, so there is no tour to show
		return fmt.Errorf("on %d pegs at price %d, a surplus of %d exists, %w", c.pegs, c.price, best, errRefuted)
	}
	if c.upTo == anyNumber {
		p.lemmas[c.pegs] = append(p.lemmas[c.pegs], c.lowerBound)
	}
	if c.pegs == p.Pegs {
		p.Claims = append(p.Claims, c)
	}
	return nil
}

// Lower returns the length that no tour of a tower is under, by counting and by
// the claims that cover it.
func (p *Proof) Lower(disks int) int64 {
	half := disks - 1
	for _, c := range p.Claims {
		if disks-1 <= c.upTo {
			half = max(half, c.at(disks-1))
		}
	}
	return int64(max(2*half+1, 0))
}

func (c claim) String() string {
	bound := "n"
	if c.price != 1 {
		bound = fmt.Sprint(c.price, "·n")
	}
	if c.surplus != 0 {
		bound += fmt.Sprint(" − ", c.surplus)
	}
	if c.upTo != anyNumber {
		return fmt.Sprintf("H(n) ≥ %s for n up to %d", bound, c.upTo)
	}
	return fmt.Sprintf("H(n) ≥ %s for every n", bound)
}

// Statement says what a finished proof has shown and how, in a form to be quoted.
func (p *Proof) Statement(length *big.Int) string {
	var text strings.Builder
	fmt.Fprintf(&text, "Proven: the shortest tour of %s on %d pegs has %s.\n",
		plural(p.Disks, "disk"), p.Pegs, plural(length, "move"))
	switch {
	case p.Method == byCounting:
		text.WriteString("By counting: the largest disk moves once, and each other twice at least.\n" +
			"Nothing was searched")
	case p.Method == byTheorem && p.Pegs == 3:
		text.WriteString("By the classical theorem that n disks on three pegs take 2^n − 1 moves.\n" +
			"Nothing was searched")
	case p.Method == byTheorem:
		text.WriteString("By Bousch's theorem (2014) that Frame–Stewart is shortest on four pegs.\n" +
			"Nothing was searched")
	default:
		fmt.Fprintf(&text, "Frame–Stewart is shortest on %d pegs for every tower of up to %d disks.\n",
			p.Pegs, p.ProvenDisks)
		text.WriteString("A tour of n + 1 disks has at least 2·H(n) + 1 moves, where H(n) is the fewest\n" +
			"that take n disks off the first peg and leave another empty. By priced search:\n")
		for _, c := range p.Claims {
			fmt.Fprintf(&text, "  %v\n", c)
		}
		fmt.Fprintf(&text, "That took %s", plural(p.Stats.Expanded, "state"))
	}
	return fmt.Sprintf("%s, in %s.\n", &text, version())
}
