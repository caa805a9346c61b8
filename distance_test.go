package main

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"
)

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
