package main

import (
	"math"
	"slices"
	"strings"
	"testing"
)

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
var pricedCases = []struct{ pegs, disks, mostPrice int }{{3, 6, 16}, {4, 10, 8}, {5, 10, 4}, {6, 14, 4}, {7, 6, 2}, {8, 7, 2}}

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
					got, _, err := runPriced(t, newRules(claim{c.pegs, lowerBound{price, target}, upTo}).withLemmas(t.Context(), proven, 1<<12), 2)
					if err != nil || got > want || target < want && got != want {
						t.Errorf("%d pegs, price %d, up to %d disks, target %d: found %d (%v), want %d", c.pegs, price, upTo, target, got, err, want)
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
	for _, c := range [][4]int{{4, 12, 81, 15}, {5, 20, 111, 20}, {6, 35, 209, 35}, {7, 21, 71, 21}, {10, 45, 161, 45}, {16, 120, 449, 120}, {20, 16, 31, 0}, {100, 99, 197, 0}} {
		if got := solved(t, request(towers(c[0], c[1]), "prove", ""), nil); got.Length.Int64() != int64(c[2]) || got.Proof.ProvenDisks != c[3] || !got.Shortest {
			t.Errorf("%v: %d moves, proven up to %d", c, got.Length, got.Proof.ProvenDisks)
		}
	}
}

func TestProvePricedIsTheSameOnAnyNumberOfCores(t *testing.T) {
	var stats []Stats
	for _, workers := range []int{1, 2, 7} {
		p := newProof(6, 35)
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
	for flags, want := range map[string]string{
		"-pegs 6 -n 40": "lower bound so far is 249", "-pegs 5 -n 35 -max-memory 1GiB": "need about -max-memory 4GiB", "-pegs 5 -n 35 -max-states 20000": "lower bound so far is 231",
	} {
		if _, errOut, status := toah(t, "search -algo prove "+flags, ""); status != exitLimit || !strings.Contains(errOut, want) {
			t.Errorf("%s: exit %d with %q", flags, status, errOut)
		}
	}
}
