package main

import (
	"math/big"
	"slices"
	"testing"
)

func TestToursHaveThePublishedLengths(t *testing.T) {
	for _, row := range readTable(t, "testdata/lengths.tsv") {
		disks := atoi(t, row[0])
		for i, want := range row[1:] {
			pegs := i + 3
			tours := NewTours(pegs, disks)
			if got := tours.Length(disks).String(); got != want {
				t.Errorf("%d pegs, %d disks: length %s, want %s", pegs, disks, got, want)
			}
			if pegs == 3 && disks > 20 {
				continue
			}
			if got := solves(t, towers(pegs, disks), tours.TowerMoves(disks, 0, pegs-1)); got != atoi(t, want) {
				t.Errorf("%d pegs, %d disks: %d moves, want %s", pegs, disks, got, want)
			}
		}
	}
}

func TestTheClosedFormIsTheRecursion(t *testing.T) {
	tours := NewTours(maxPegs, tallestByRecursion)
	for pegs := 3; pegs <= maxPegs; pegs++ {
		towers := 0
		closedForm(pegs, tallestByRecursion, func(n, i int, moves int64) {
			towers++
			if got, want := (split{i, moves}), tours.best(n, pegs); got != want || n != towers {
				t.Fatalf("%d pegs, %d disks: %+v, want %+v", pegs, n, got, want)
			}
		})
		if towers != tallestByRecursion {
			t.Fatalf("%d pegs: %d towers", pegs, towers)
		}
	}
}

// A gap would be filled late, by sums that overflow and while others read the memo.
func TestTheMemoIsWholeFromTheStart(t *testing.T) {
	const pegs = 8
	for disks := tallestByRecursion - 1; disks <= 70; disks++ {
		tours := NewTours(pegs, disks)
		for p := 3; p <= pegs; p++ {
			closedForm(p, disks, func(n, i int, moves int64) {
				if got, want := tours.memo[p][n], (split{i, moves}); n > 1 && got != want {
					t.Errorf("%d pegs, %d of %d disks: %+v, want %+v", p, n, disks, got, want)
				}
			})
		}
	}
	if got := solved(t, request(towers(pegs, 62), "best", "plan"), nil); got.Expanded != 369 {
		t.Errorf("best first takes %d steps for a plan of 369 moves", got.Expanded)
	}
}

// The cost of a split is convex in i, so one that beats its neighbours beats them all.
func TestATallTowerHasItsBestSplit(t *testing.T) {
	tours := NewTours(maxPegs, maxDisks)
	for _, pegs := range []int{4, 5, 9, 64, 65, maxPegs} {
		for n := tallestByRecursion; n <= maxDisks; n += 1 + n/200 {
			excess := func(i int) int {
				moves := new(big.Int).Lsh(tours.LengthOn(n-i, pegs), 1)
				return moves.Add(moves, tours.LengthOn(i, pegs-1)).Cmp(tours.LengthOn(n, pegs))
			}
			if i := tours.best(n, pegs).i; excess(i-1) < 0 || excess(i) != 0 || i+1 < n && excess(i+1) <= 0 {
				t.Fatalf("%d pegs, %d disks: i = %d is not the last of the best", pegs, n, i)
			}
		}
	}
}

// In the closed form, C(t+p-3, p-3) disks cost 2^t moves each, for t = 0, 1, ...
func TestLengthsMatchTheClosedForm(t *testing.T) {
	for _, pegs := range []int{3, 4, 5, 9, 64, 65, maxPegs} {
		tours := NewTours(pegs, maxDisks)
		want, disks := new(big.Int), 0
		for level := 0; disks < maxDisks; level++ {
			count := new(big.Int).Binomial(int64(level+pegs-3), int64(pegs-3)).Int64()
			for ; count > 0 && disks < maxDisks; count-- {
				disks++
				want.Add(want, new(big.Int).Lsh(big.NewInt(1), uint(level)))
				if tours.Length(disks).Cmp(want) != 0 {
					t.Fatalf("%d pegs, %d disks: %v, want %v", pegs, disks, tours.Length(disks), want)
				}
			}
		}
	}
}

func TestToursBetweenAnyPegs(t *testing.T) {
	r := seeded()
	for range 50 {
		pegs, disks := 5+r.IntN(maxPegs-4), r.IntN(300)
		from := r.IntN(pegs)
		to := (from + 1 + r.IntN(pegs-1)) % pegs
		tours := NewTours(pegs, disks)
		p := Puzzle{NewTower(pegs, disks, from), NewTower(pegs, disks, to)}
		if got := solves(t, p, tours.TowerMoves(disks, from, to)); int64(got) != tours.Length(disks).Int64() {
			t.Errorf("%d pegs, %d disks: %d moves, want %v", pegs, disks, got, tours.Length(disks))
		}
		planned, _ := NewPlanner(p.Goal).Plan(p.Start.Layout())
		if !slices.Equal(slices.Collect(planned), slices.Collect(tours.TowerMoves(disks, from, to))) {
			t.Errorf("%d pegs, %d disks: the plan is not the tour", pegs, disks)
		}
	}
}
