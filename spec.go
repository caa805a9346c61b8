package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
)

const unset = -1

// A PuzzleSpec is a puzzle as flags or a file describe it, with parts left out.
type PuzzleSpec struct {
	disks, pegs           int    // or unset
	from, to              string // a peg, a position or ""
	usualDisks, usualPegs int
	fewestPegs            int
	names                 []string // that from and to may use
}

// blankSpec says nothing of a puzzle.
var blankSpec = PuzzleSpec{disks: unset, pegs: unset}

// specOf describes a puzzle in full.
func specOf(p Puzzle) PuzzleSpec {
	return PuzzleSpec{disks: p.Disks(), pegs: p.Pegs(), from: p.Start.String(), to: p.Goal.String()}
}

var (
	errNoDisks       = usagef("give the number of disks with -n, or a position with -from or -to")
	errContradiction = errors.New("the flags contradict it")
)

// Overridden returns the spec with every part that another one gives.
func (p PuzzleSpec) Overridden(by PuzzleSpec) PuzzleSpec {
	if by.disks != unset {
		p.disks = by.disks
	}
	if by.pegs != unset {
		p.pegs = by.pegs
	}
	p.from, p.to = cmp.Or(by.from, p.from), cmp.Or(by.to, p.to)
	return p
}

// Named returns the spec for a list with these names for its pegs, which give their number.
func (p PuzzleSpec) Named(names []string) PuzzleSpec {
	p.names, p.usualPegs = names, max(p.fewestPegs, len(names))
	return p
}

// Agree returns the puzzle that a file states. The flags may complete or repeat
// what it says, but not contradict it.
func (p PuzzleSpec) Agree(stated PuzzleSpec) (Puzzle, error) {
	byFile, err := p.Overridden(stated).Resolve()
	if err != nil {
		return Puzzle{}, err
	}
	byFlags, err := p.Overridden(stated).Overridden(p).Resolve()
	if err != nil || !byFile.Start.Equal(byFlags.Start) || !byFile.Goal.Equal(byFlags.Goal) {
		return Puzzle{}, errContradiction
	}
	return byFile, nil
}

// Resolve builds the puzzle. An error names the flag that is at fault.
func (p PuzzleSpec) Resolve() (Puzzle, error) {
	puzzle, err := p.build()
	if err != nil && err != errNoDisks {
		return puzzle, usagef("-%w", err)
	}
	return puzzle, err
}

// build lets positions fix the size of the puzzle, then builds the towers. An error
// opens with the end that is at fault, "from" or "to".
func (p PuzzleSpec) build() (Puzzle, error) {
	ends := []struct {
		name, text string
		board      *Board
	}{{name: "from", text: p.from}, {name: "to", text: p.to}}
	for i, end := range ends {
		if !isPosition(end.text) {
			continue
		}
		b, err := ParseBoard(end.text)
		switch {
		case err != nil:
		case b.Pegs() < p.fewestPegs:
			err = fmt.Errorf("this command needs %d pegs or more", p.fewestPegs)
		case p.pegs != unset && p.pegs != b.Pegs():
			err = fmt.Errorf("it has %d pegs, but elsewhere %d are given", b.Pegs(), p.pegs)
		case p.disks != unset && p.disks != b.Disks():
			err = fmt.Errorf("it has %s, but elsewhere %d are given", plural(b.Disks(), "disk"), p.disks)
		}
		if err != nil {
			return Puzzle{}, fmt.Errorf("%s %s: %w", end.name, excerpt(end.text), err)
		}
		ends[i].board = b
		p.pegs = b.Pegs()
		p.disks = b.Disks()
	}
	if p.pegs == unset {
		p.pegs = p.usualPegs
	}
	if p.disks == unset {
		p.disks = p.usualDisks
	}
	if p.disks == unset {
		return Puzzle{}, errNoDisks
	}
	for i, end := range ends {
		if end.board != nil {
			continue
		}
		peg, ok := parsePeg(end.text)
		if end.text == "" {
			peg, ok = i*(p.pegs-1), true
		} else if named := indexFold(p.names, end.text); named >= 0 && !isNumber(end.text) {
			peg, ok = named, true
		}
		if !ok || peg < 0 || peg >= p.pegs {
			return Puzzle{}, fmt.Errorf("%s %s: want a peg from 1 to %d, or a position like 4,3/-/2,1",
				end.name, excerpt(end.text), p.pegs)
		}
		ends[i].board = NewTower(p.pegs, p.disks, peg)
	}
	return Puzzle{ends[0].board, ends[1].board}, nil
}

func isPosition(text string) bool { return strings.ContainsAny(text, "/,[") }
