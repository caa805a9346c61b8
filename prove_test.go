package main

import (
	"slices"
	"strings"
	"testing"
)

func halfWay(pegs, disks int, upper int64, workers int) *halfWaySearch {
	s := &halfWaySearch{proofTask: quietTask(pegs, disks, upper)}
	s.Workers = workers
	return s
}

// A tight bound would hide an estimate that is too high.
func TestHalfWayRefutesABoundThatIsTooLong(t *testing.T) {
	for _, row := range readTable(t, "testdata/lengths.tsv")[1:15] {
		for i, length := range row[1:] {
			pegs, disks, want := i+3, atoi(t, row[0]), int64(atoi(t, length))
			for _, extra := range []int64{0, 1, 2, 8, 1000} {
				if disks > 10 && (pegs > 5 || extra > 8) {
					continue
				}
				p := halfWay(pegs, disks, want+extra, 2)
				if err := p.Run(t.Context()); err != nil || p.Lower != want {
					t.Errorf("%d pegs, %d disks, bound %d: found %d (%v), want %d", pegs, disks, p.Upper, p.Lower, err, want)
				}
			}
		}
	}
}

func TestProveIsTheSameOnAnyNumberOfCores(t *testing.T) {
	var first Stats
	for _, workers := range []int{1, 2, 7} {
		p := halfWay(5, 15, 73, workers)
		if err := p.Run(t.Context()); err != nil || p.Lower != 71 {
			t.Fatalf("%d workers: found %d (%v), want 71", workers, p.Lower, err)
		}
		if workers == 1 {
			first = p.Stats
		}
		if p.Stats != first || first.MaxFrontier < 4*partSize {
			t.Errorf("%d workers: %+v, want %+v and layers of several parts", workers, p.Stats, first)
		}
	}
}

func TestProveKeepsATrueLowerBoundAtALimit(t *testing.T) {
	p := halfWay(4, 14, 113, 2)
	p.MaxStates = 2000
	if err := p.Run(t.Context()); err != errStateLimit || p.Lower <= 2*14-1 || p.Lower >= 113 {
		t.Errorf("got %v with bound %d", err, p.Lower)
	}
}

// The tables use the packing, the symmetry, the numbering and the sweep, so
// this holds them all to the model.
func TestProveTablesMatchBruteForce(t *testing.T) {
	for _, size := range [][2]int{{3, 6}, {4, 5}, {6, 4}} {
		pegs, disks := size[0], size[1]
		want := map[string]int{}
		var layer []*Board
		for position := range bruteForce(NewTower(pegs, disks, 0)) {
			b := board(t, position)
			if b.Top(0) == 0 && slices.ContainsFunc(b.stacks[1:], func(stack []int) bool { return len(stack) == 0 }) {
				want[position], layer = 0, append(layer, b)
			}
		}
		for ; len(layer) > 0; layer = layer[1:] {
			for _, m := range layer[0].LegalMoves() {
				next := layer[0].After(m)
				if _, seen := want[next.String()]; !seen {
					want[next.String()], layer = want[layer[0].String()]+1, append(layer, next)
				}
			}
		}
		free := newBudget(1 << 30)
		table := &halfWayTable{symmetric: newSymmetric(pegs, disks)}
		if err := table.fill(t.Context(), 2, free, quietly); err != nil {
			t.Fatal(err)
		}
		for position, distance := range want {
			if got := table.distance[table.number(table.canonical(table.pack(board(t, position).Layout())))]; int(got) != distance {
				t.Fatalf("%s: %d moves to half-way, want %d", position, got, distance)
			}
		}
	}
}

func TestProveSweepMeetsEveryStateOnce(t *testing.T) {
	free := newBudget(1 << 30)
	s := newSweep(newSymmetric(5, 10), 3, free)
	for err := s.seed(t.Context(), 0); s.Frontier > 0; err = s.advance(t.Context(), func(all []uint64) []uint64 { return all }) {
		if err != nil {
			t.Fatal(err)
		}
	}
	// Burnside's lemma over the 24 ways to rename four pegs, by the pegs they fix.
	want := (countStates(5, 10) + 6*countStates(3, 10) + 8*countStates(2, 10) + 9) / 24
	if s.Expanded != want || s.space.states() != want {
		t.Errorf("expanded %d of %d states, want %d", s.Expanded, s.space.states(), want)
	}
}

func TestProveNeverCallsALongTourShortest(t *testing.T) {
	r := SearchResult{SearchRequest: request(towers(4, 6), "prove", "")}
	onThreePegs, tours := towers(3, 6).Tour()
	err := proveTour(t.Context(), &r, onThreePegs, tours, 1<<30, spy(nil))
	if err == nil || !strings.Contains(err.Error(), "a tour of 17 moves exists") || r.Shortest {
		t.Errorf("got %v, shortest %t", err, r.Shortest)
	}
}
