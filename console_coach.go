package main

import (
	"context"
	"iter"
	"math/big"
	"slices"
)

// A Coach knows par, and a way to the goal from any board. The way is a
// shortest one on three pegs and in small puzzles, and otherwise the Planner's.
type Coach struct {
	Par    *big.Int // nil where it is not known
	Proven bool     // that nobody can beat par

	goal    *Board
	planner *Planner
	exact   func(Layout) int64 // nil unless the puzzle is small
}

// smallPuzzle is the most work, in states times pairs of pegs, that a coach
// does to know every distance: a few hundredths of a second.
const smallPuzzle = 1 << 24

func NewCoach(p Puzzle) *Coach {
	c := &Coach{goal: p.Goal, planner: NewPlanner(p.Goal)}
	if p.Pegs() > 3 && countStates(p.Pegs(), p.Disks()) <= smallPuzzle/int64(p.Pegs()*p.Pegs()) {
		table, _ := newDistanceTable(context.Background(), p.Pegs(), p.Goal.Layout(), quietly)
		c.exact = table.distance
	}
	_, _, towers := p.Towers()
	c.Proven = c.exact != nil || p.Pegs() == 3 || towers && c.planner.tours.Proven()
	if c.Proven || towers {
		_, c.Par = c.Way(p.Start)
	}
	return c
}

// Way returns the moves from a board to the goal, and how many they are. After
// the first of them, the way from the new board is one move shorter.
func (c *Coach) Way(from *Board) (iter.Seq[Move], *big.Int) {
	if c.exact == nil {
		return c.planner.Plan(from.Layout())
	}
	start := from.Clone()
	return func(yield func(Move) bool) {
		for b := start.Clone(); !b.Equal(c.goal) && yield(c.descend(b)); {
		}
	}, big.NewInt(c.exact(start.Layout()))
}

// descend makes the first move that brings a board nearer the goal.
func (c *Coach) descend(b *Board) Move {
	moves, distance := b.LegalMoves(), c.exact(b.Layout())
	m := moves[slices.IndexFunc(moves, func(m Move) bool { return c.exact(b.After(m).Layout()) < distance })]
	b.mustApply(m)
	return m
}
