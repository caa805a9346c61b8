package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// apply makes a list's move on a board.
func apply(b *Board, m Move) error {
	if m.From == unsaid && m.Disk >= 1 && m.Disk <= b.Disks() {
		m.From = b.PegOf(m.Disk)
	}
	_, err := b.Apply(m)
	return err
}

const mayHoldAMove = "may hold a move that the list needs; write each move like the others"

// excuse returns why a list that is illegal at some move may be misread, or nil
// if the fault stays however the text is taken.
func excuse(list *MoveList, p Puzzle, fault int) *ReadError {
	_, line := list.Move(fault)
	end := renumbered(list, p, func(disk int) int { return p.Disks() + 1 - disk })
	if end != nil && end.Equal(p.Goal) && !list.Sized {
		const reason = "it is solved only if its disks count from the largest; number them from the smallest"
		return &ReadError{Line: line, Reason: reason}
	}
	if list.MayCount && renumbered(list, p, func(int) int { return anyDisk }) != nil {
		const reason = `the numbers of its moves may be steps or disks; write "step" or "disk" before them`
		return &ReadError{Line: line, Reason: reason}
	}
	// From this move on, the list leads to the goal from some board.
	tail := list.Len()
	for b := p.Goal.Clone(); tail > 0 && len(list.Gaps) > 0; tail-- {
		m, _ := list.Move(tail - 1)
		if _, err := b.Apply(Move{m.Disk, m.To, m.From}); err != nil {
			break
		}
	}
	for _, gap := range slices.Backward(list.Gaps) {
		if gap.kind == outlineItem && fault == 0 || tail <= gap.after && gap.after <= fault {
			return gap.unclear(mayHoldAMove)
		}
	}
	return nil
}

// renumbered returns the board that a list ends on with other numbers for its
// disks, or nil if it is then illegal.
func renumbered(list *MoveList, p Puzzle, disk func(int) int) *Board {
	b := p.Start.Clone()
	for i := range list.Len() {
		m, _ := list.Move(i)
		if m.Disk != anyDisk {
			m.Disk = disk(m.Disk)
		}
		if apply(b, m) != nil {
			return nil
		}
	}
	return b
}

// excuseOrder returns a doubt if a list is solved by its steps' numbers, or read down
// its columns.
func excuseOrder(list *MoveList, p Puzzle) *ReadError {
	if list.Len() > mostRetried {
		return nil
	}
	var columns []int32 // each move's place on its line
	for i := range list.Len() {
		columns = append(columns, 0)
		if i > 0 && list.run.line(i) == list.run.line(i-1) {
			columns[i] = columns[i-1] + 1
		}
	}
	for _, keys := range [][]int32{list.Steps, columns} {
		if len(keys) != list.Len() || slices.IsSorted(keys) {
			continue
		}
		order := make([]int, len(keys))
		for i := range order {
			order[i] = i
		}
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(keys[a], keys[b]) })
		var moves []Move
		for _, i := range order {
			m, _ := list.Move(i)
			moves = append(moves, m)
		}
		if leadsTo(p.Goal, p.Start, moves) {
			const reason = "its moves may be meant in another order than they stand in; write one a line, in order"
			return &ReadError{Line: list.run.line(0), Reason: reason}
		}
	}
	return nil
}

func leadsTo(goal, from *Board, moves []Move) bool {
	b := from.Clone()
	isIllegal := func(m Move) bool { return apply(b, m) != nil }
	return !slices.ContainsFunc(moves, isIllegal) && b.Equal(goal)
}

// excuseEnd returns a doubt if what follows an unfinished list may be its missing moves.
func excuseEnd(list *MoveList, p Puzzle, end *Board) *ReadError {
	if list.Len() == 0 {
		return nil
	}
	last := list.run.line(list.Len() - 1)
	if leadsTo(p.Goal, end, list.After) {
		return &ReadError{Line: last, Reason: "what follows this move " + mayHoldAMove}
	}
	if misplaced(end.Layout(), p.Goal.Layout()) != 1 {
		return nil
	}
	missing := moveBetween(end.Layout(), p.Goal.Layout())
	if end.Check(missing) != nil {
		return nil
	}
	number := list.Frame.line
	for line := range strings.Lines(list.Frame.text) {
		if number > last && speaksOf(line, missing.Disk) {
			return &ReadError{Line: number, Reason: excerpt(line) + " " + mayHoldAMove}
		}
		number++
	}
	return nil
}

// speaksOf reports whether a line is about one disk, which may be this one, and says
// where it is or goes.
func speaksOf(line string, disk int) bool {
	hasDisk, hasPlace := false, false
	for l := newLexer(line, nil); l.kind != endOfText; l.next() {
		next := l.peek()
		isOtherDisk := l.kind == diskWord && next.kind == number && next.value != disk
		if isOtherDisk || l.kind.in(manyWord, notWord) {
			return false
		}
		hasDisk = hasDisk || l.kind.in(diskWord, sizeWord) ||
			strings.EqualFold(l.text, "last") && next.kind == numberWord
		hasPlace = hasPlace || hasDisk && l.kind.in(toWord, onWord, arrow, letter)
	}
	return hasPlace
}

// otherEnds returns a word of -from and -to, if they were not given and a list takes a
// whole tower between other pegs.
func otherEnds(list *MoveList, p Puzzle, given PuzzleSpec) string {
	if list.Len() == 0 || list.Cut > 0 || list.Jump > 0 || list.Doubt != nil {
		return ""
	}
	start, flags := p.Start, ""
	first, _ := list.Move(0)
	if given.from == "" && first.From > 0 && first.From < p.Pegs() {
		start = NewTower(p.Pegs(), p.Disks(), first.From)
		flags = fmt.Sprint(" -from ", first.From+1)
	}
	end := renumbered(list, Puzzle{start, p.Goal}, func(disk int) int { return disk })
	if end == nil || end.Equal(start) {
		return ""
	}
	if peg, isTower := end.Tower(); isTower && given.to == "" && !end.Equal(p.Goal) {
		flags += fmt.Sprint(" -to ", peg+1)
	} else if !end.Equal(p.Goal) {
		return ""
	}
	if start == p.Start {
		return " (if it should be, use" + flags + ")"
	}
	return fmt.Sprintf(" (if the tower should start on peg %s, use%s)", list.Label(first.From), flags)
}
