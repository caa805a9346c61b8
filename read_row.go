package main

import (
	"slices"
	"strings"
)

// row reports the move in cells that have roles, from a table or an object. It
// returns false if they hold nothing of a move.
func (g *grammar) row(roles []role, cells []string, emit func(itemKind, written)) bool {
	m, stated, broken := noMove, []written(nil), false
	for i, cell := range cells {
		l := newLexer(strings.TrimSpace(cell), g.Names)
		switch {
		case isBlank(l):
		case i >= len(roles):
			broken = true
		case l.kind == number && (roles[i] == noRole && l.peek().kind == endOfText || roles[i] == stepRole && m.label == noLabel):
			m.label = int32(l.value)
		case roles[i] == moveRole:
			moves, ok := g.cellMoves(l)
			stated, broken = append(stated, moves...), broken || !ok
		case roles[i] == diskRole:
			broken = !g.diskCell(l, &m.disk) || broken
		case roles[i] == fromRole:
			broken = !pegCell(l, &m.from) || broken
		case roles[i] == toRole:
			broken = !pegCell(l, &m.to) || broken
		}
	}
	if m.to.given() && (m.from.given() || m.disk != anyDisk && !slices.Contains(roles, fromRole)) {
		broken = broken || len(stated) > 1 || len(stated) == 1 && !stated[0].retells(m)
		stated = []written{m}
	} else if len(stated) == 1 && m.disk != anyDisk {
		broken = broken || !m.retells(stated[0])
		stated[0].disk = m.disk
	} else if m.from.given() || m.to.given() || m.disk != anyDisk {
		broken = true
	}
	if broken {
		emit(brokenItem, m)
		return true
	}
	for _, m := range stated {
		emit(moveItem, m)
	}
	return stated != nil
}

// cellMoves reads a cell that should hold moves, and may hold a step's number or
// a remark instead.
func (g *grammar) cellMoves(l lexer) (moves []written, ok bool) {
	if l.kind == number && l.peek().kind.endsLine() {
		return nil, true
	}
	ok = true
	p := lineParser{grammar: g, lexer: &l, label: noLabel, emit: func(kind itemKind, m written) {
		if kind == moveItem || kind == echoItem {
			moves = append(moves, m)
		} else if kind > strayItem && (moves == nil || !m.retells(moves[len(moves)-1])) || kind == cutItem {
			ok = false
		}
	}}
	for l.kind != endOfText {
		if p.skipLabels(); !l.accept(endOfLine, comment) {
			p.readClause()
		}
	}
	p.endSentence()
	return moves, ok
}

func isBlank(l lexer) bool {
	for l.accept(dash) {
	}
	return l.kind.in(endOfText, position) || l.text == "null"
}

// endsCell allows an aside after a value, as in "A (left)".
func endsCell(l lexer) bool {
	l.accept(pegWord, diskWord)
	return l.kind.endsLine() || l.text == "("
}

// pegCell reads a cell like "A" or "peg 1". A second column with the same role
// would be ambiguous.
func pegCell(l lexer, peg *pegName) bool {
	for l.accept(pegWord, filler) {
	}
	if !l.kind.isValue() || !endsCell(l.peek()) || peg.given() {
		return false
	}
	*peg = l.peg()
	return true
}

func (g *grammar) diskCell(l lexer, into *int32) bool {
	l.accept(diskWord)
	disk, ok := l.value, l.kind == number
	if l.kind == sizeWord {
		disk, ok = g.diskOfSize(l.value)
	}
	if ok = ok && endsCell(l.peek()) && (*into == anyDisk || int(*into) == disk); ok {
		*into = int32(disk)
	}
	return ok
}
