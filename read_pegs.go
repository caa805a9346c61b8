package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A MoveList is a list of moves whose pegs have been given their meaning.
type MoveList struct {
	How string // a description of the form and of each choice made
	Cut int    // the line at which the list breaks off, or 0

	moves       *deque[written]
	peg         func(pegName) int
	Label       func(peg int) string // a peg as the list would write it
	leadIsCount bool
}

// unsaid is the source of a move that names only its disk and its target.
const unsaid = -2

func (r *MoveList) Len() int { return r.moves.len }

func (r *MoveList) Move(i int) (m Move, line int) {
	w := r.moves.at(i)
	m = Move{int(w.disk), unsaid, r.peg(w.to)}
	if w.from.given() {
		m.From = r.peg(w.from)
	}
	if r.leadIsCount {
		m.Disk = anyDisk
	}
	return m, int(w.line)
}

func (r *MoveList) note(format string, args ...any) { r.How += "; " + fmt.Sprintf(format, args...) }

// interpret works out from a whole list how it names its pegs.
func (r *reader) interpret(list *moveList) (*MoveList, *ReadError) {
	if list.problem != nil {
		return nil, list.problem
	}
	reading := &MoveList{How: list.form, Cut: list.cut, moves: &list.moves, Label: pegNumber}
	if list.moves.len == 0 {
		return reading, nil
	}
	first := *list.moves.at(0)
	firstNumber, counts := 1, first.disk <= 1
	for i := range list.moves.len {
		m := list.moves.at(i)
		for _, peg := range [...]pegName{m.from, m.to} {
			if reason := r.misnamed(peg, first.to); reason != "" {
				return nil, &ReadError{int(m.line), reason}
			}
			if peg == (pegName{number, 0}) {
				firstNumber = 0
			}
		}
		if (m.lead == inColumns) != (first.lead == inColumns) && m.disk*first.disk < 0 {
			return nil, &ReadError{int(m.line), fmt.Sprintf("this move and the one at line %d have different numbers of values", first.line)}
		}
		counts = counts && m.lead != noLead && m.disk == first.disk+int32(i)
	}

	switch {
	case r.names != nil:
		reading.note("pegs %s", strings.Join(r.names, ", "))
		reading.Label = func(peg int) string { return r.names[peg] }
		reading.peg = r.ownPeg
	case first.to.kind == number:
		reading.note("pegs numbered from %d", firstNumber)
		reading.Label = func(peg int) string { return strconv.Itoa(peg + firstNumber) }
		reading.peg = func(p pegName) int { return int(p.value) - firstNumber }
	default:
		reading.note("pegs %s", map[kind]string{letter: "lettered from A", side: "left, middle, right"}[first.to.kind])
		reading.Label = func(peg int) string { return pegName{first.to.kind, int32(peg)}.String() }
		reading.peg = func(p pegName) int { return int(p.value) }
	}

	switch counts = counts && list.moves.len > max(r.disks, 1); {
	case counts && first.lead == inColumns:
		return nil, &ReadError{int(first.line), "the first column counts up, so it may be steps or disks; " +
			"say which with -columns step,from,to or -columns disk,from,to"}
	case counts:
		reading.leadIsCount = true
		reading.note("leading numbers are steps")
	case first.disk != anyDisk:
		reading.note("disks named and checked")
	}
	return reading, nil
}

// ownPeg finds a peg among the -names, or returns -1.
func (r *reader) ownPeg(p pegName) int {
	if p.kind == ownName {
		return int(p.value)
	}
	return slices.Index(r.names, p.String())
}

// misnamed says why a peg cannot be understood, given the list's first.
func (r *reader) misnamed(peg, first pegName) string {
	const useNames = "; if the pegs have names of their own, give them in order with -names"
	switch {
	case !peg.given():
	case r.names != nil:
		if r.ownPeg(peg) < 0 {
			return fmt.Sprintf("peg %v is not one of the -names", peg)
		}
	case peg.kind != first.kind:
		return fmt.Sprintf("the list names its pegs in two ways, like %v and like %v", first, peg) + useNames
	case peg.kind == side && r.pegs != 3:
		return fmt.Sprintf("left, middle and right name three pegs, not %d", r.pegs) + useNames
	case peg.kind == letter && int(peg.value) > r.pegs: // one peg too many is an illegal move
		return fmt.Sprintf("peg %v is not one of A to %v", peg, pegName{letter, int32(r.pegs - 1)}) + useNames
	}
	return ""
}
