package main

import "slices"

// apply makes a list's move on a board.
func apply(b *Board, m Move) error {
	if m.From == unsaid && m.Disk >= 1 && m.Disk <= b.Disks() {
		m.From = b.PegOf(m.Disk)
	}
	_, err := b.Apply(m)
	return err
}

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
			return gap.unclear("may hold a move that the list needs; write each move like the others")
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
