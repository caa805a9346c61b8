package main

import "testing"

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
