package main

import "math/big"

// A Coach answers a player's questions about one puzzle. It remembers the way
// that it last found, so a player who follows it never waits twice.
type Coach struct {
	puzzle          Puzzle
	quick, thorough *Distances

	board    *Board // where the remembered way starts
	ahead    []Move // its first moves
	left     *big.Int
	shortest bool
}

func NewCoach(p Puzzle) *Coach {
	return &Coach{puzzle: p, quick: NewDistances(quick), thorough: NewDistances(thorough)}
}

// Par returns the moves to beat, or nil, and whether nobody can. A game from a
// tower starts at once, so there it makes only the quick search.
func (c *Coach) Par() (par *big.Int, proven bool) {
	distances := c.thorough
	if _, tower := c.puzzle.Start.Tower(); tower {
		distances = c.quick
	}
	if fewest := distances.Fewest(c.puzzle); fewest != nil {
		return fewest, true
	}
	if _, _, towers := c.puzzle.Towers(); towers {
		return distances.Plan(c.puzzle).Length, false
	}
	return nil, false
}

// Way returns the best way that can be found from a board, and remembers it.
func (c *Coach) Way(from *Board) Way {
	const remembered = 1000 // moves
	way := c.thorough.Way(Puzzle{from.Clone(), c.puzzle.Goal})
	c.board, c.ahead, c.left, c.shortest = from.Clone(), nil, way.Length, way.Shortest
	for m := range way.Moves {
		if c.ahead = append(c.ahead, m); len(c.ahead) == remembered {
			break
		}
	}
	return way
}

// follow moves along the remembered way to a board, if that is on it.
func (c *Coach) follow(to *Board) bool {
	if c.board == nil {
		return false
	}
	b := c.board.Clone()
	for i, m := range c.ahead {
		if b.Equal(to) {
			c.board, c.ahead, c.left = b, c.ahead[i:], new(big.Int).Sub(c.left, big.NewInt(int64(i)))
			return true
		}
		b.mustApply(m)
	}
	return false
}

// Left returns the fewest moves from a board to the goal, or nil if it cannot
// tell at once.
func (c *Coach) Left(from *Board) *big.Int {
	if c.shortest && c.follow(from) {
		return c.left
	}
	return c.quick.Fewest(Puzzle{from, c.puzzle.Goal})
}

// Hint returns a move from a board that is not the goal, and the fewest moves
// left with that one, or nil. A way that may not be the shortest is given up
// when a search has a chance to do better.
func (c *Coach) Hint(from *Board) (m Move, left *big.Int) {
	p := Puzzle{from, c.puzzle.Goal}
	if !c.follow(from) || !c.shortest && (thorough.settlesAll(p.essence()) || c.quick.Fewest(p) != nil) {
		c.Way(from)
	}
	if c.shortest {
		left = c.left
	}
	return c.ahead[0], left
}
