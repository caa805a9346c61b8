package main

import (
	"encoding/json"
	"errors"
	"math/bits"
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
	p := newProof(3, 5)
	p.lemmas = make([]lowerBounds, 4)
	err := p.proveClaim(t.Context(), claim{3, lowerBound{4, 4}, anyNumber}) // but H(2) = 3
	if !errors.Is(err, errRefuted) || p.Claims != nil || p.lemmas[3] != nil {
		t.Errorf("got %v, and kept %v", err, p.Claims)
	}
}

func TestAPartialClaimHoldsOnlyAsFarAsItGoes(t *testing.T) {
	p := newProof(7, 22)
	if err := p.Run(t.Context()); err != nil || p.ProvenDisks != 22 || p.Claims[2].upTo != 21 || len(p.lemmas[7]) != 2 {
		t.Fatalf("got %v with %v, up to %d disks, and lemmas %v", err, p.Claims, p.ProvenDisks, p.lemmas[7])
	}
	if at, beyond := p.Lower(22), p.Lower(23); at != 79 || beyond != 79 {
		t.Errorf("the bounds for 22 and 23 disks are %d and %d", at, beyond)
	}
	if text := p.Statement(NewTours(7, 22).Length(22)); !strings.Contains(text, "4·n − 45 for n up to 21\n") {
		t.Errorf("got\n%s", text)
	}
}

func TestABoundThatMissesTheTourProvesNothing(t *testing.T) {
	p := newProof(4, 10)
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
		"-pegs 4 -n 22 -max-states 1": {"theorem", 385, 0, 0, 0}, "-n 6": {"priced", 63, 16, 49, 1}, "-pegs 6 -n 35": {"priced", 209, 4, 32, 1},
	} {
		out, _, _ := toah(t, "search -algo prove -format json "+flags, "")
		var got keys
		json.Unmarshal([]byte(out), &got)
		if got.Expanded = min(got.Expanded, 1); got != want {
			t.Errorf("%s: got %+v", flags, got)
		}
	}
	if out, _, _ := toah(t, "search -algo prove -n 100", ""); !strings.Contains(out, "1267650600228229401496703205375 moves") {
		t.Errorf("got\n%s", out)
	}
}
