package main

import (
	"context"
	"fmt"
	"math/big"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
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
			if got := solves(t, towers(pegs, disks), tours.Moves(tours.WholeTower(disks, 0, pegs-1))); got != atoi(t,
				want) {
				t.Errorf("%d pegs, %d disks: %d moves, want %s", pegs, disks, got, want)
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
		if got := solves(t, p, tours.Moves(tours.WholeTower(disks, from, to))); int64(got) != tours.Length(disks).Int64() {
			t.Errorf("%d pegs, %d disks: %d moves, want %v", pegs, disks, got, tours.Length(disks))
		}
	}
}

func TestAnExplainedTourIsTheSameTour(t *testing.T) {
	for _, puzzle := range []string{
		"-n 0",
		"-n 1",
		"-n 2",
		"-n 4 -pegs 3",
		"-n 7 -from 3 -to 1",
		"-n 3 -from 2 -to 2",
		"-n 12 -pegs 5",
		"-n 30 -pegs 12",
		"-n 300 -pegs 9",
	} {
		plain, _, _ := toah(t, "solve "+puzzle, "")
		explained, _, _ := toah(t, "solve -explain "+puzzle, "")
		moves := regexp.MustCompile(`(?m)^\d+\. .*`)
		tables, _, _ := strings.Cut(explained, "The tour:")
		if !slices.Equal(moves.FindAllString(plain, -1), moves.FindAllString(explained, -1)) ||
			strings.Count(tables, "\n") > 50 {
			t.Errorf("%s: other moves, or long tables:\n%s", puzzle, tables)
		}
		animated, _, _ := toah(t, "solve -explain -animate -delay 0 "+puzzle, "")
		for _, text := range []string{explained, animated} {
			if v := verdictOn(t, "", text); v.Outcome != Solved || v.PassedOver > 0 {
				t.Errorf("%s: got %v", puzzle, v)
			}
		}
	}
}

func TestEverySplitIsATour(t *testing.T) {
	for i, want := range []int{27, 21, 17, 21, 33} {
		flags := fmt.Sprint("-n 6 -from 3 -to 2 -split ", i+1)
		for _, how := range []string{"", "-explain", "-animate -delay 0", "-animate -explain -delay 0", "-format json"} {
			out, _, _ := toah(t, "solve "+how+" "+flags, "")
			if v := verdictOn(t, "", out); v.Outcome != Solved || v.Length != want {
				t.Errorf("%s %s: got %v, want %d moves", how, flags, v, want)
			}
			if isShortest := strings.Contains(out, "fewest") || strings.Contains(out, "true"); isShortest != (want == 17) {
				t.Errorf("%s %s: shortest is %t", how, flags, isShortest)
			}
		}
	}
	if out, _, status := toah(t, "solve -n 2-4 -split 2 -count", ""); out != "5\n9\n" || status != exitUsage {
		t.Errorf("a range gives %q, and exit %d", out, status)
	}
}

func TestPlanIsShortestOnThreePegs(t *testing.T) {
	r := seeded()
	for range 10 {
		goal := randomBoard(r, 3, 6)
		planner := NewPlanner(goal)
		for position, want := range bruteForce(goal) {
			start := board(t, position)
			moves, length := planner.Plan(start.Layout())
			if got := solves(t, Puzzle{start, goal}, moves); got != want || length.Int64() != int64(want) {
				t.Fatalf("%v to %v: %d moves, said to be %v, want %d", start, goal, got, length, want)
			}
		}
	}
}

// Stability is what makes hints win and keeps best first from getting stuck.
func TestEveryMoveOfAPlanShortensItByOne(t *testing.T) {
	t.Parallel()
	r := seeded()
	for round := range 3000 {
		pegs := 3 + r.IntN(6)
		disks := r.IntN(3 * pegs)
		if round%100 == 0 {
			pegs, disks = maxPegs, 250
		}
		p := Puzzle{randomBoard(r, pegs, disks), randomBoard(r, pegs, disks)}
		if round%3 > 0 {
			p.Goal = NewTower(pegs, disks, r.IntN(pegs))
		}
		if round%5 == 0 {
			p.Start = NewTower(pegs, disks, r.IntN(pegs))
		}
		planner, b := NewPlanner(p.Goal), p.Start.Clone()
		moves, length := planner.Plan(b.Layout())
		left := length.Int64()
		for m := range moves {
			if got := planner.CappedLength(b.Layout()); got != left {
				t.Fatalf("%v to %v: at %v the plan has %d moves, want %d", p.Start, p.Goal, b, got, left)
			}
			if _, err := b.Apply(m); err != nil {
				t.Fatal(err)
			}
			left--
		}
		if left != 0 || !b.Equal(p.Goal) {
			t.Fatalf("%v to %v: ended at %v with %d moves left", p.Start, p.Goal, b, left)
		}
	}
}

func TestPlanLengthDoesNotOverflow(t *testing.T) {
	p := towers(3, 100)
	planner := NewPlanner(p.Goal)
	_, length := planner.Plan(p.Start.Layout())
	if length.String() != "1267650600228229401496703205375" || planner.CappedLength(p.Start.Layout()) != infinity {
		t.Errorf("length %v, capped %d", length, planner.CappedLength(p.Start.Layout()))
	}
}

func randomPuzzle(r *rand.Rand, pegs, disks int) Puzzle {
	return Puzzle{randomBoard(r, pegs, disks), randomBoard(r, pegs, disks)}
}

// wander makes some random moves on a board, and returns them.
func wander(r *rand.Rand, b *Board, count int) (moves []Move) {
	for range count {
		legal := b.LegalMoves()
		moves = append(moves, legal[r.IntN(len(legal))])
		b.mustApply(moves[len(moves)-1])
	}
	return moves
}

// With so little effort most answers are unknown, but none may be wrong.
var feeble = limits{whole: 0, reach: 12}

func TestDistancesMatchBruteForce(t *testing.T) {
	r := seeded()
	for _, size := range [][2]int{{3, 5}, {4, 5}, {4, 5}, {5, 4}, {7, 3}} {
		goal := randomBoard(r, size[0], size[1])
		full, partial := NewDistances(quick), NewDistances(feeble)
		for position, want := range bruteForce(goal) {
			p := Puzzle{board(t, position), goal}
			if got := full.Fewest(p); got == nil || got.Int64() != int64(want) || leastMoves(p) > int64(want) {
				t.Fatalf("%v to %v: %v moves, at least %d; want %d", p.Start, goal, got, leastMoves(p), want)
			}
			for _, d := range []*Distances{full, partial} {
				way := d.Way(context.Background(), p)
				if got := solves(t, p, way.Moves); int64(got) != way.Length.Int64() || way.Shortest && got != want ||
					d == full && !way.Shortest {
					t.Fatalf("%v to %v: %d moves, said to be %v, shortest %t; want %d",
						p.Start, goal, got, way.Length, way.Shortest, want)
				}
			}
		}
	}
}

func TestEachWayLeadsToAShorterOne(t *testing.T) {
	r, d := seeded(), NewDistances(limits{reach: 100})
	for range 30 {
		p := randomPuzzle(r, 4+r.IntN(2), 9)
		for way := d.Way(context.Background(), p); way.Length.Sign() > 0; {
			p.Start = p.Start.After(slices.Collect(way.Moves)[0])
			next := d.Way(context.Background(), p)
			if next.Length.Cmp(way.Length) >= 0 {
				t.Fatalf("%v to %v: %v moves, after %v", p.Start, p.Goal, next.Length, way.Length)
			}
			way = next
		}
	}
}

func TestANearGoalIsExactAtAnySize(t *testing.T) {
	r, d := seeded(), NewDistances(thorough)
	for _, size := range [][2]int{{4, 30}, {5, 60}, {6, 21}, {6, 500}, {6, maxDisks}} {
		// The small disks are scattered, so that there are many moves to try.
		p := randomPuzzle(r, size[0], size[1])
		p.Goal = p.Start.Clone()
		wander(r, p.Goal, 6)
		if way := d.Way(context.Background(), p); !way.Shortest || solves(t, p, way.Moves) > 6 {
			t.Errorf("%v: %v moves, shortest %t", size, way.Length, way.Shortest)
		}
	}
	if way := d.Way(context.Background(), Puzzle{
		board(t, "4,3,2,1/5/10,9,8,7,6/11"),
		board(t, "4,3,2/11/10,9,8,7,6,5,1/-"),
	}); way.Length.Int64() != 3 {
		t.Errorf("%v moves, want 3", way.Length)
	}
}

func TestTowersAreShortestOnlyWhereProven(t *testing.T) {
	d := NewDistances(quick)
	for size, want := range map[[2]int]bool{
		{3, 500}: true,
		{4, 500}: true,
		{5, 20}:  true,
		{5, 21}:  false,
		{9, 36}:  true,
		{9, 37}:  false,
		{50, 49}: true,
		{50, 50}: false,
	} {
		if got := d.Fewest(towers(size[0], size[1])); (got != nil) != want {
			t.Errorf("%v: got %v", size, got)
		}
	}
}
