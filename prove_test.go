package main

import (
	"encoding/json"
	"errors"
	"math"
	"math/bits"
	"slices"
	"strings"
	"testing"
)

// halfWayMoves returns H(0), H(1) and so on, by a plain breadth-first search over
// the canonical states. The test below holds it to the model.
func halfWayMoves(pegs, most int) (moves []int) {
	for disks := range most + 1 {
		space := newSymmetric(pegs, disks)
		depths := map[uint64]int{0: 0}
		for queue := []uint64{0}; len(moves) == disks; queue = queue[1:] {
			if state := queue[0]; space.disksOn(state, 0)|space.disksOn(state, pegs-1) == 0 {
				moves = append(moves, depths[state])
			}
			for _, next := range space.successors(queue[0], space.ones, nil, nil) {
				if _, met := depths[next]; !met {
					depths[next], queue = depths[queue[0]]+1, append(queue, next)
				}
			}
		}
	}
	return moves
}

func TestCanonicalStatesAreCountedAndNumbered(t *testing.T) {
	space := newSymmetric(5, 8)
	met := map[int64]bool{0: true}
	for queue := []uint64{0}; len(queue) > 0; queue = queue[1:] {
		for _, next := range space.successors(queue[0], space.ones, nil, nil) {
			if number := space.number(next); !met[number] && number < space.states() {
				met[number], queue = true, append(queue, next)
			}
		}
	}
	// Burnside's lemma over the 24 ways to rename four pegs, by the pegs they fix.
	want := (countStates(5, 8) + 6*countStates(3, 8) + 8*countStates(2, 8) + 9) / 24
	if int64(len(met)) != want || space.states() != want {
		t.Errorf("met %d of %d states, want %d", len(met), space.states(), want)
	}
}

// Eleven disks are the most that a proof's tables hold on seven pegs.
func TestCreditTablesMatchBruteForce(t *testing.T) {
	t.Parallel()
	const price = 4
	r := seeded()
	for _, size := range [][2]int{{3, 11}, {4, 7}, {6, 5}} {
		pegs, disks := size[0], size[1]
		var distances []map[string]int
		for k := range disks + 1 {
			distances = append(distances, bruteForce(NewTower(pegs, k, 0)))
		}
		table := newCreditTable(t.Context(), pegs, lowerBound{price: price}, disks, 1<<20)
		for range 100 {
			layout := randomBoard(r, pegs, disks-r.IntN(3)).Layout()
			want := 0
			for chosen := range uint(1) << len(layout) {
				var some Layout
				for ; chosen != 0; chosen &= chosen - 1 {
					some = append(some, layout[bits.TrailingZeros(chosen)])
				}
				want = max(want, price*len(some)-distances[len(some)][NewBoard(pegs, some).String()])
			}
			p := newPacking(pegs, len(layout))
			if got := table.credit(p.pack(layout), p.ones, 1<<p.width-1); got != want {
				t.Fatalf("%d pegs, %v: credit %d, want %d", pegs, layout, got, want)
			}
		}
	}
}

func TestARefutedClaimIsNotKept(t *testing.T) {
	p := NewProof(3, 5)
	p.lemmas = make([]lowerBounds, 4)
	err := p.proveClaim(t.Context(), claim{3, lowerBound{4, 4}, anyNumber}) // but H(2) = 3
	if !errors.Is(err, errRefuted) || p.Claims != nil || p.lemmas[3] != nil {
		t.Errorf("got %v, and kept %v", err, p.Claims)
	}
}

func TestAPartialClaimHoldsOnlyAsFarAsItGoes(t *testing.T) {
	t.Parallel()
	p := NewProof(7, 22)
	if err := p.Run(t.Context()); err != nil || p.ProvenDisks != 22 || p.Claims[2].upTo != 21 || len(p.lemmas[7]) != 2 {
		t.Fatalf("got %v with %v, up to %d disks, and lemmas %v", err, p.Claims, p.ProvenDisks, p.lemmas[7])
	}
	if at, beyond := p.Lower(22), p.Lower(23); at != 79 || beyond != 79 {
		t.Errorf("the bounds for 22 and 23 disks are %d and %d", at, beyond)
	}
	if text := p.Statement(NewTours(7, 22).Length(22), version()); !strings.Contains(text, "4·n − 45 for n up to 21\n") {
		t.Errorf("got\n%s", text)
	}
}

func TestABoundThatMissesTheTourProvesNothing(t *testing.T) {
	p := NewProof(4, 10)
	p.lemmas = make([]lowerBounds, 5)
	if err := p.provePrice(t.Context(), 4); err == nil || p.ProvenDisks != 3 { // the lower prices are missing
		t.Errorf("got %v, and %d disks proven", err, p.ProvenDisks)
	}
}

func TestProveNamesItsMethod(t *testing.T) {
	type keys struct {
		Method                 string
		Length, Price, Surplus int
		Expanded               int
	}
	for flags, want := range map[string]keys{
		"-pegs 9 -n 8": {"counting", 15, 0, 0, 0}, "-n 0": {"counting", 0, 0, 0, 0}, "-n 7": {"theorem", 127, 0, 0, 0},
		"-pegs 4 -n 22 -max-states 1": {"theorem", 385, 0, 0, 0},
		"-n 6":                        {"priced", 63, 16, 49, 1},
		"-pegs 6 -n 35":               {"priced", 209, 4, 32, 1},
	} {
		out, _, _ := toah(t, "search -algo prove -format json "+flags, "")
		var got keys
		json.Unmarshal([]byte(out), &got)
		got.Expanded = min(got.Expanded, 1)
		if got != want {
			t.Errorf("%s: got %+v", flags, got)
		}
	}
	if out, _, _ := toah(t, "search -algo prove -n 100", ""); !strings.Contains(out,
		"1267650600228229401496703205375 moves") {
		t.Errorf("got\n%s", out)
	}
}

// trueSurplus looks at up to some number of disks.
func trueSurplus(moves []int, price, upTo int) (best int) {
	for n, h := range moves[:min(len(moves)-1, upTo)+1] {
		best = max(best, price*n-h)
	}
	return best
}

func runPriced(t *testing.T, r *rules, workers int) (best int, stats Stats, err error) {
	s := newPricedSearch(r, workers)
	best, err = s.run(t.Context(), func() error { return nil })
	return best, s.Stats, err
}

// The greatest surplus is at or before the last disk that costs less than the price.
var pricedCases = []struct{ pegs, disks, mostPrice int }{
	{3, 6, 16},
	{4, 10, 8},
	{5, 10, 4},
	{6, 14, 4},
	{7, 6, 2},
	{8, 7, 2},
}

func TestProvePricedRulesFindTheTrueSurplus(t *testing.T) {
	moves := make([][]int, 9)
	for _, c := range pricedCases {
		moves[c.pegs] = halfWayMoves(c.pegs, min(c.disks, 10))
		for _, row := range readTable(t, "testdata/lengths.tsv") { // too many disks for brute force
			if n := atoi(t, row[0]) - 1; n > 10 && n <= c.disks {
				moves[c.pegs] = append(moves[c.pegs], atoi(t, row[c.pegs-2])/2)
			}
		}
		for price := 1; price <= c.mostPrice; price++ {
			want := trueSurplus(moves[c.pegs], price, anyNumber)
			if c.pegs < 6 || price < 4 {
				if got, _, err := runPriced(t, newRules(claim{c.pegs, lowerBound{price: price}, anyNumber}), 2); got != want || err != nil {
					t.Errorf("%d pegs, price %d: the first rule finds %d (%v), want %d", c.pegs, price, got, err, want)
				}
			}
			proven := make([]lowerBounds, c.pegs+1)
			for pegs := 3; pegs <= c.pegs; pegs++ {
				for lower := 1; lower < price || lower == price && pegs < c.pegs; lower++ {
					proven[pegs] = append(proven[pegs], lowerBound{lower, trueSurplus(moves[pegs], lower, anyNumber)})
				}
			}
			for _, upTo := range []int{anyNumber, c.disks, c.disks - 1, 4, 2} {
				want := trueSurplus(moves[c.pegs], price, upTo)
				for _, target := range []int{want, max(want-1, 0)} {
					got, _, err := runPriced(t,
						newRules(claim{c.pegs, lowerBound{price, target}, upTo}).withLemmas(t.Context(), proven,
							1<<12), 2)
					if err != nil || got > want || target < want && got != want {
						t.Errorf("%d pegs, price %d, up to %d disks, target %d: found %d (%v), want %d",
							c.pegs, price, upTo, target, got, err, want)
					}
				}
			}
		}
	}
}

func TestProveFirstRuleMatchesTheModel(t *testing.T) {
	for _, c := range [][3]int{{3, 5, 9}, {4, 6, 4}, {5, 4, 2}} {
		pegs, moves := c[0], []int{0}
		for disks := 1; disks <= c[1]; disks++ {
			fewest := math.MaxInt
			for position, distance := range bruteForce(NewTower(pegs, disks, 0)) {
				if strings.HasPrefix(position, "-") && strings.Count(position, "-") > 1 {
					fewest = min(fewest, distance)
				}
			}
			moves = append(moves, fewest)
		}
		if got := halfWayMoves(pegs, c[1]); !slices.Equal(got, moves) {
			t.Errorf("%d pegs: the canonical states give %v, and the model %v", pegs, got, moves)
		}
		for price := 1; price <= c[2]; price++ {
			if got, _, _ := runPriced(t, newRules(claim{pegs, lowerBound{price: price}, anyNumber}), 1); got != trueSurplus(moves, price, anyNumber) {
				t.Errorf("%d pegs, price %d: found %d, and the moves are %v", pegs, price, got, moves)
			}
		}
	}
}

func TestProveStopsWhenAStateOutgrowsItsWord(t *testing.T) {
	r := newRules(claim{4, lowerBound{price: 4}, anyNumber})
	r.packing = packingOfWidth(4, 4, r.width)
	if _, _, err := runPriced(t, r, 1); err != errOutgrown {
		t.Errorf("got %v", err)
	}
}

func TestProveCoversWholeRanges(t *testing.T) {
	for _, c := range [][4]int{
		{4, 12, 81, 15},
		{5, 20, 111, 20},
		{6, 35, 209, 35},
		{7, 21, 71, 21},
		{10, 45, 161, 45},
		{16, 120, 449, 120},
		{20, 16, 31, 0},
		{100, 99, 197, 0},
	} {
		if got := solved(t, request(towers(c[0], c[1]), "prove", ""), nil); got.Length.Int64() != int64(c[2]) ||
			got.Proof.ProvenDisks != c[3] || !got.Shortest {
			t.Errorf("%v: %d moves, proven up to %d", c, got.Length, got.Proof.ProvenDisks)
		}
	}
}

func TestProvePricedIsTheSameOnAnyNumberOfCores(t *testing.T) {
	var stats []Stats
	for _, workers := range []int{1, 2, 7} {
		p := NewProof(6, 35)
		p.Workers = workers
		if err := p.Run(t.Context()); err != nil || p.Lower(35) != 209 {
			t.Fatalf("%d workers: %d (%v)", workers, p.Lower(35), err)
		}
		stats = append(stats, p.Stats)
	}
	if len(slices.Compact(stats)) != 1 {
		t.Errorf("got %+v", stats)
	}
}

func TestProveBeyondItsLimitsGivesTheBoundSoFar(t *testing.T) {
	t.Parallel()
	for flags, want := range map[string]string{
		"-pegs 6 -n 40":                   "lower bound so far is 249",
		"-pegs 5 -n 35 -max-memory 1GiB":  "need about -max-memory 4GiB",
		"-pegs 5 -n 35 -max-states 20000": "lower bound so far is 231",
	} {
		if _, errOut, status := toah(t, "search -algo prove "+flags, ""); status != exitLimit ||
			!strings.Contains(errOut, want) {
			t.Errorf("%s: exit %d with %q", flags, status, errOut)
		}
	}
}
