package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// The proof that a tour is shortest: the claims to prove, the search that proves one,
// and the rules by which it drops states. docs/proof.md has the argument.
//
// A proof bounds H(n), the fewest moves that take n disks to a half-way position:
// off the first peg, with another peg empty. The shortest tour of n+1 disks has
// 2·H(n) + 1 moves. Frame–Stewart gives the length to aim at, and is never used as a bound.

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

// costOf reports too whether the tower takes only a moment, and so has no row.
func costOf(pegs, disks int) (found cost, isQuick bool) {
	for _, c := range slices.Backward(costs) {
		if c.pegs == pegs && c.disks <= disks {
			return c, false
		}
	}
	return cost{whole: true}, true
}

func isQuickToProve(pegs, disks int) bool {
	_, isQuick := costOf(pegs, disks)
	return isQuick && disks <= provable(pegs)
}

// proofFits reports whether a tower is sure to be proven within a cap.
func proofFits(pegs, disks int, bytes int64) bool {
	if disks > provable(pegs) {
		return pegs <= 4
	}
	c, isQuick := costOf(pegs, disks)
	return isQuick && bytes >= 16<<20 || bytes >= max(2*c.bytes, 1<<30)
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
	c, _ := costOf(p.Pegs, p.Disks)
	switch {
	case p.Disks < p.Pegs:
		p.Method = byCounting
		return nil
	case p.Disks > provable(p.Pegs) && p.Pegs <= 4:
		p.Method = byTheorem
		return nil
	case p.Disks > provable(p.Pegs):
		refusal = errOutOfReach
	case c.bytes > p.Bytes && p.MaxStates == math.MaxInt64:
		p.Needs, refusal = c.bytes, errMemoryLimit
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
		if measured, _ := costOf(pegs, p.Disks); pegs == p.Pegs && !measured.whole && aim >= p.Disks {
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
func (p *Proof) Statement(length *big.Int, version string) string {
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
	return fmt.Sprintf("%s, in %s.\n", &text, version)
}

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
			defer reportPanic()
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
			defer reportPanic()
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
