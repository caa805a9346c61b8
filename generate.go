package main

import (
	"bufio"
	"context"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"
)

const maxPuzzles = 1_000_000

// A Generator makes different random puzzles. A seed gives the same ones in
// every release, so the order of its draws must never change.
type Generator struct {
	FixedStart, FixedGoal bool
	Count                 int
	Seed                  int64
	written               int // puzzles so far, of any size
}

// available returns how many different puzzles there are, or at least maxPuzzles.
func (g *Generator) available(like Puzzle) int64 {
	boards := min(countStates(like.Pegs(), like.Disks()), maxPuzzles+1)
	switch {
	case g.FixedStart && g.FixedGoal:
		return 1
	case g.FixedStart || g.FixedGoal:
		return boards - 1
	}
	return boards * (boards - 1)
}

// Write writes puzzles with the size of another, and its ends where they are fixed.
func (g *Generator) Write(ctx context.Context, out *bufio.Writer, like Puzzle) error {
	if int64(g.Count) > g.available(like) {
		return usagef("-puzzles %d is too many: with %s on %d pegs, these flags allow %d", g.Count, plural(like.Disks(), "disk"), like.Pegs(), g.available(like))
	}
	source := rand.NewPCG(uint64(g.Seed), 0)
	draw := func(given *Board, fixed bool) *Board {
		if fixed {
			return given
		}
		layout := make(Layout, like.Disks())
		for i := range layout {
			layout[i] = uint8(source.Uint64() % uint64(like.Pegs()))
		}
		return NewBoard(like.Pegs(), layout)
	}
	distances, seen := NewDistances(thorough), map[[sha256.Size]byte]bool{}
	for len(seen) < g.Count && ctx.Err() == nil {
		p := Puzzle{draw(like.Start, g.FixedStart), draw(like.Goal, g.FixedGoal)}
		key := sha256.Sum256(slices.Concat(p.Start.Layout(), p.Goal.Layout()))
		if seen[key] || p.Start.Equal(p.Goal) && !(g.FixedStart && g.FixedGoal) {
			continue
		}
		seen[key], g.written = true, g.written+1
		fmt.Fprintf(out, `{"id":%d,"pegs":%d,"disks":%d,"from":"%v","to":"%v"`, g.written, p.Pegs(), p.Disks(), p.Start, p.Goal)
		if fewest := distances.Fewest(p); fewest != nil {
			fmt.Fprintf(out, `,"fewest":%v`, fewest)
		}
		out.WriteString("}\n")
		if err := out.Flush(); err != nil {
			return err
		}
	}
	return context.Cause(ctx)
}
