package main

import (
	"errors"
	"slices"
)

// The puzzle itself. It is first a graph for a search to walk, with the exercise's questions and
// their answers. Then come a board, which judges the moves that it is given, and a game with undo.
// Disks count from 1, the smallest. Pegs count from 0 in code and from 1 in text.

// What is a state? The peg of each disk, smallest disk first. That says it all, and every
// such Layout is a legal position, because disks can stand on a peg in only one order.
type Layout []uint8

// A PuzzleGraph has a point for each state, and a line for each move.
//
// How are repeats avoided? A search keeps a map of the states that it has met. A slice cannot be
// the key of a map, so here a state is a string with the bytes of its Layout.
type PuzzleGraph struct {
	pegs        int
	start, goal string
}

func (g *PuzzleGraph) Start() string { return g.start }

// When is a state the goal? When every disk is on the peg where the goal has it.
func (g *PuzzleGraph) IsGoal(state string) bool { return state == g.goal }

// What are the moves? The top disk of a peg may go to any peg whose top is larger. An empty peg
// counts as having a top that is larger than every disk. Successors appends the state after each
// move. A test makes sure that these are just the moves that Check, below, allows.
func (g *PuzzleGraph) Successors(state string, to []string) []string {
	next := Layout(state)
	tops := slices.Repeat([]int{len(state) + 1}, g.pegs)
	for i, peg := range slices.Backward(next) { // the smallest comes last, and so ends on top
		tops[peg] = i + 1
	}
	for source, top := range tops {
		for target, other := range tops {
			if top < other {
				next[top-1] = uint8(target)
				to = append(to, string(next))
				next[top-1] = uint8(source)
			}
		}
	}
	return to
}

// Is there a score that tells progress? The simplest counts the disks that are not on their goal
// peg. It is a poor guide, as a disk must often leave that peg again. search_score.go has better.
func misplaced(layout, goal Layout) (count int64) {
	for i, peg := range layout {
		if peg != goal[i] {
			count++
		}
	}
	return count
}

// A Move takes the top disk of one peg to another.
type Move struct {
	Disk     int // or anyDisk
	From, To int
}

// anyDisk stands in a move that does not say which disk it takes.
const anyDisk = -1

// A Board is a legal position.
type Board struct {
	stacks [][]int // the disks of each peg, bottom to top
	layout Layout
}

// Check judges a move that may be anything, such as a player's. Successors has the same rule, put
// as a way to list the moves. Check also says why a move is refused, in an *IllegalMove.
func (b *Board) Check(m Move) error {
	switch {
	case m.Disk != anyDisk && (m.Disk < 1 || m.Disk > b.Disks()):
		return &IllegalMove{NoSuchDisk, m, b.Disks()}
	case m.From < 0 || m.From >= b.Pegs():
		return &IllegalMove{NoSuchPeg, m, m.From}
	case m.To < 0 || m.To >= b.Pegs():
		return &IllegalMove{NoSuchPeg, m, m.To}
	case m.From == m.To:
		return &IllegalMove{SamePeg, m, m.From}
	}
	top, target := b.Top(m.From), b.Top(m.To)
	switch {
	case top == 0:
		return &IllegalMove{EmptyPeg, m, m.From}
	case m.Disk != anyDisk && m.Disk != top:
		return &IllegalMove{NotOnTop, m, top}
	case target != 0 && target < top:
		return &IllegalMove{LargerOnSmaller, Move{top, m.From, m.To}, target}
	}
	return nil
}

// Apply makes a move and returns it with its disk named. An illegal move
// changes nothing.
func (b *Board) Apply(m Move) (Move, error) {
	if err := b.Check(m); err != nil {
		return m, err
	}
	m.Disk = b.Top(m.From)
	b.stacks[m.From] = b.stacks[m.From][:len(b.stacks[m.From])-1]
	b.stacks[m.To] = append(b.stacks[m.To], m.Disk)
	b.layout[m.Disk-1] = uint8(m.To)
	return m, nil
}

// LegalMoves lists the moves that Check allows, in ascending order of (from, to).
func (b *Board) LegalMoves() (moves []Move) {
	for from := range b.Pegs() {
		for to := range b.Pegs() {
			if m := (Move{b.Top(from), from, to}); b.Check(m) == nil {
				moves = append(moves, m)
			}
		}
	}
	return moves
}

// After returns the board that a legal move leads to.
func (b *Board) After(m Move) *Board {
	next := b.Clone()
	next.mustApply(m)
	return next
}

// mustApply makes a move that the program itself came up with.
func (b *Board) mustApply(m Move) {
	if _, err := b.Apply(m); err != nil {
		panic(err)
	}
}

// A Fault is the rule that a move breaks.
type Fault int

const (
	NoSuchDisk Fault = iota
	NoSuchPeg
	SamePeg
	EmptyPeg
	NotOnTop
	LargerOnSmaller
)

// An IllegalMove is a refused move and the reason for it.
type IllegalMove struct {
	Fault Fault
	Move  Move
	cause int // the peg at fault, the disk in the way, or the number of disks
}

// NewBoard returns a board with its own copy of the layout.
func NewBoard(pegs int, layout Layout) *Board {
	b := &Board{stacks: make([][]int, pegs), layout: slices.Clone(layout)}
	for i, peg := range slices.Backward(layout) {
		b.stacks[peg] = append(b.stacks[peg], i+1)
	}
	return b
}

// NewTower returns a board with every disk on one peg.
func NewTower(pegs, disks, peg int) *Board {
	return NewBoard(pegs, slices.Repeat(Layout{uint8(peg)}, disks))
}

func (b *Board) Pegs() int          { return len(b.stacks) }
func (b *Board) Disks() int         { return len(b.layout) }
func (b *Board) PegOf(disk int) int { return int(b.layout[disk-1]) }
func (b *Board) Clone() *Board      { return NewBoard(b.Pegs(), b.layout) }

// Layout and Stack (a peg's disks, bottom to top) are views, for reading only.
func (b *Board) Layout() Layout      { return b.layout }
func (b *Board) Stack(peg int) []int { return b.stacks[peg] }

// Top returns the top disk of a peg, or 0 if it is empty.
func (b *Board) Top(peg int) int {
	if stack := b.stacks[peg]; len(stack) > 0 {
		return stack[len(stack)-1]
	}
	return 0
}

func (b *Board) Equal(other *Board) bool {
	return b.Pegs() == other.Pegs() && slices.Equal(b.layout, other.layout)
}

// Tower returns the peg that holds every disk, if there is one.
func (b *Board) Tower() (peg int, ok bool) {
	peg = slices.IndexFunc(b.stacks, func(stack []int) bool { return len(stack) == b.Disks() })
	return peg, peg >= 0
}

const (
	maxDisks = 10_000
	maxPegs  = 100
)

// A Puzzle is a start and a goal with the same pegs and disks. Neither board
// is ever moved on.
type Puzzle struct{ Start, Goal *Board }

func (p Puzzle) Pegs() int  { return p.Start.Pegs() }
func (p Puzzle) Disks() int { return p.Start.Disks() }

// Towers returns the two pegs of a puzzle that goes from tower to tower.
func (p Puzzle) Towers() (from, to int, ok bool) {
	from, startOK := p.Start.Tower()
	to, goalOK := p.Goal.Tower()
	return from, to, startOK && goalOK
}

// DisksToMove leaves out the largest disks that start where they must end.
// No shortest solution moves those.
func (p Puzzle) DisksToMove() int {
	disk := p.Disks()
	for disk > 0 && p.Start.PegOf(disk) == p.Goal.PegOf(disk) {
		disk--
	}
	return disk
}

// A Game is a puzzle being played. Replaying History on Start gives Board.
type Game struct {
	Puzzle
	Board   *Board
	History []Move
	undone  []Move
}

var (
	errNothingToUndo = errors.New("there is no move to undo")
	errNothingToRedo = errors.New("there is no move to redo")
)

func NewGame(p Puzzle) *Game { return &Game{Puzzle: p, Board: p.Start.Clone()} }

func (g *Game) Won() bool { return g.Board.Equal(g.Goal) }

// Play makes a move and records it. What was undone can no longer be redone.
func (g *Game) Play(m Move) (Move, error) {
	m, err := g.Board.Apply(m)
	if err == nil {
		g.History, g.undone = append(g.History, m), nil
	}
	return m, err
}

// Undo takes back the last move and returns it.
func (g *Game) Undo() (Move, error) {
	last := len(g.History) - 1
	if last < 0 {
		return Move{}, errNothingToUndo
	}
	m := g.History[last]
	g.History, g.undone = g.History[:last], append(g.undone, m)
	_, err := g.Board.Apply(Move{m.Disk, m.To, m.From})
	return m, err
}

// Redo makes again the move that was last undone.
func (g *Game) Redo() (Move, error) {
	last := len(g.undone) - 1
	if last < 0 {
		return Move{}, errNothingToRedo
	}
	m := g.undone[last]
	g.History, g.undone = append(g.History, m), g.undone[:last]
	return g.Board.Apply(m)
}

// Restart undoes every move, so Redo can still bring them back.
func (g *Game) Restart() {
	for len(g.History) > 0 {
		g.Undo()
	}
}
