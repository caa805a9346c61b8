package main

import (
	"bufio"
	"context"
	"crypto/sha256"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
)

// The generate command: random puzzles as JSON, as prompts, or as a sheet to hand out.

const maxPuzzles = 1_000_000

// A Generator makes different random puzzles. A seed gives the same ones in
// every release, so the order of its draws must never change.
type Generator struct {
	FixedStart, FixedGoal bool
	Count                 int
	Seed                  int64
	Format                string // json or text
	Prompt                bool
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
		return usagef("-puzzles %d is %w: with %s on %d pegs, these flags allow %d",
			g.Count, errTooMany, plural(like.Disks(), "disk"), like.Pegs(), g.available(like))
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
	distances := NewDistances(thorough)
	seen := map[[sha256.Size]byte]bool{}
	for len(seen) < g.Count && ctx.Err() == nil {
		p := Puzzle{draw(like.Start, g.FixedStart), draw(like.Goal, g.FixedGoal)}
		key := sha256.Sum256(slices.Concat(p.Start.Layout(), p.Goal.Layout()))
		if seen[key] || p.Start.Equal(p.Goal) && !(g.FixedStart && g.FixedGoal) {
			continue
		}
		seen[key], g.written = true, g.written+1
		if g.Format == "text" {
			g.writeSheet(out, p)
		} else {
			g.writeLine(out, p, distances.Fewest(p))
		}
		if err := out.Flush(); err != nil {
			return err
		}
	}
	return context.Cause(ctx)
}

func (g *Generator) writeLine(out *bufio.Writer, p Puzzle, fewest *big.Int) {
	fmt.Fprintf(out, `{"id":%d,"pegs":%d,"disks":%d,"from":"%v","to":"%v"`,
		g.written, p.Pegs(), p.Disks(), p.Start, p.Goal)
	if fewest != nil {
		fmt.Fprintf(out, `,"fewest":%v`, fewest)
	}
	if g.Prompt {
		fmt.Fprintf(out, `,"prompt":%q`, prompt(p)) // plain ASCII, which Go quotes as JSON does
	}
	out.WriteString("}\n")
}

// The form of a move is shown with blanks, as any real move solves some puzzle.
const (
	puzzleRules = `Turn the start into the goal, in as few moves as you can. A move takes the top
disk of one peg and puts it on another. A disk may never rest on a smaller one.
Disks are numbered from 1, the smallest, and pegs from 1.
`
	moveForm = "Move disk ? from peg ? to peg ?\n"
)

func (g *Generator) writeSheet(out *bufio.Writer, p Puzzle) {
	if g.written == 1 {
		out.WriteString("The Towers of Hanoi\n\n" + puzzleRules)
		out.WriteString("\nWrite one move a line, like this, with a number for each question mark:\n" + moveForm)
	}
	paper := Screen{Columns: 80, Lines: 30}
	fmt.Fprintf(out, "\nPuzzle %d\n", g.written)
	fmt.Fprintf(out, "Start:\n%sGoal:\n%s", paper.Draw(p.Start, diskWords), paper.Draw(p.Goal, diskWords))
}

func prompt(p Puzzle) string {
	stacks := func(b *Board) (text string) {
		for peg := range b.Pegs() {
			text += fmt.Sprintf("peg %d: %s\n", peg+1, strings.ReplaceAll(fmt.Sprint(b.Stack(peg)), " ", ", "))
		}
		return text
	}
	return fmt.Sprintf("Solve this Towers of Hanoi puzzle with %s on %d pegs.\n%s\n"+
		"Each peg is listed from bottom to top.\n\nStart:\n%s\nGoal:\n%s\n"+
		"End your reply with all the moves inside answer tags, one a line and nothing else, "+
		"with a number for each question mark:\n<answer>\n%s</answer>",
		plural(p.Disks(), "disk"), p.Pegs(), puzzleRules, stacks(p.Start), stacks(p.Goal), moveForm+moveForm)
}
