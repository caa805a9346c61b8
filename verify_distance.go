package main

import "math/big"

// measure adds the position and the distances that are known.
func (v *Verdict) measure(d *Distances) {
	p := v.puzzle
	if p.Start == nil {
		return
	}
	v.Position, v.Fewest = v.board.String(), d.Fewest(p)
	if _, _, towers := p.Towers(); towers {
		v.BestKnown = d.Plan(p).Length
	}
	if v.list == nil {
		return
	}
	v.MovesLeft = d.Fewest(Puzzle{v.board, p.Goal})
	if v.Fewest != nil {
		v.FirstWasted = v.firstWasted(d)
	}
}

// firstWasted returns the first move that did not bring the goal nearer, or 0 if
// there is none or that is not known. A list that has left every shortest way
// cannot get back on time, so bisection finds the place.
func (v *Verdict) firstWasted(d *Distances) int {
	// onTime reports whether a board, after some moves, is on a shortest way.
	onTime := func(b *Board, moves int) (yes, known bool) {
		rest := Puzzle{b, v.puzzle.Goal}
		due := new(big.Int).Sub(v.Fewest, big.NewInt(int64(moves)))
		if d.Plan(rest).Length.Cmp(due) == 0 {
			return true, true
		}
		if due.Cmp(big.NewInt(leastMoves(rest))) < 0 {
			return false, true
		}
		left := d.Fewest(rest)
		return left != nil && left.Cmp(due) == 0, left != nil
	}
	if v.MovesLeft != nil && new(big.Int).Sub(v.Fewest, v.MovesLeft).Cmp(big.NewInt(int64(v.Length))) == 0 {
		return 0
	}
	// The board after good moves is on time. The one after late moves is not
	// known to be.
	board := v.puzzle.Start
	good := 0
	late := v.Length + 1
	isSure := false
	for good+1 < late {
		b, middle := board.Clone(), (good+late)/2
		for i := good; i < middle; i++ {
			m, _ := v.list.Move(i)
			apply(b, m)
		}
		if yes, known := onTime(b, middle); yes {
			board, good = b, middle
		} else {
			late, isSure = middle, known
		}
	}
	if isSure || late <= v.Length && v.movesOneDiskTwice(late) {
		return late
	}
	return 0
}

// movesOneDiskTwice reports whether a move, counted from 1, takes the disk that
// the one before it put down. No shortest way does that.
func (v *Verdict) movesOneDiskTwice(move int) bool {
	before, _ := v.list.Move(max(move-2, 0))
	m, _ := v.list.Move(move - 1)
	return move > 1 && m.From == before.To
}
