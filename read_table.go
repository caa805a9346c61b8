package main

import (
	"bufio"
	"slices"
	"strings"
)

// A table is read row by row. It stays open until the next header, so that an
// empty row or a remark does not lose the rows after it.
type table struct {
	head        *listHead
	csvSplitter // with '|' for Markdown, and ' ' for any white space
	roles       []role
}

// cells splits the row at the start of a text, and says how many bytes it takes.
func (t *table) cells(text string) (cells []string, size int) {
	line := text[:lineEnd(text, 0)]
	switch t.separator {
	case ' ':
		return strings.Fields(line), len(line)
	case '|':
		return markdownCells(line), len(line)
	}
	cells, size, _ = t.row(text)
	return cells, size
}

// header returns the table that a line starts, if it names a source and a
// target, or a column of moves.
func header(line string, buffer *bufio.Reader) *table {
	// Most lines have none of the words that a header needs.
	l := newLexer(strings.ReplaceAll(line, "#", ""), nil)
	for !l.kind.in(verb, fromWord, toWord, sourceWord, targetWord) {
		l.next()
		if l.kind == endOfText {
			return nil
		}
	}
	for _, separator := range "|\t;, " {
		if !strings.ContainsRune(line, separator) || separator == ' ' && strings.ContainsAny(line, "0123456789") {
			continue
		}
		t := &table{csvSplitter: csvSplitter{separator, buffer}}
		headings, _ := t.cells(line)
		t.roles = columnRoles(headings, separator)
		if t.roles != nil {
			return t
		}
	}
	return nil
}

// columnRoles returns nil if the headings are not those of a table of moves.
func columnRoles(headings []string, separator rune) (roles []role) {
	for _, heading := range headings {
		if separator != ' ' || vocabulary[strings.ToLower(heading)].kind != pegWord {
			roles = append(roles, roleOf(heading))
		}
	}
	has := func(r role) bool { return slices.Contains(roles, r) }
	if has(spareRole) && (has(moveRole) || separator == '|') && !has(diskRole) { // these columns show the board
		for i, role := range roles {
			if role == fromRole || role == toRole {
				roles[i] = noRole
			}
		}
	}
	hasEnds := has(fromRole) && has(toRole)
	var isHeader bool
	switch separator {
	case ' ':
		isHeader = hasEnds && !has(noRole)
	case '|':
		isHeader = hasEnds || has(moveRole)
	default:
		hasMoves := has(moveRole) || has(fromRole) || has(toRole)
		hasNumbers := has(stepRole) || has(diskRole)
		isHeader = hasEnds || hasMoves && hasNumbers && !has(noRole)
	}
	if !isHeader {
		return nil
	}
	return roles
}

// tableRow reports the row that some cells make, or returns false if they make
// none: a remark may have a comma in it.
func (g *grammar) tableRow(t *table, cells []string, emit func(itemKind, written)) bool {
	first := newLexer(strings.Join(cells, " "), g.Names)
	switch {
	case first.kind == ellipsis:
		emit(cutItem, noMove)
		return true
	case strings.EqualFold(first.text, "total"):
		return true
	}
	isRow := true
	found := g.row(t.roles, cells, func(kind itemKind, m written) {
		hasPegs := m.from.given() && m.to.given() || max(m.from.kind, m.to.kind) > number
		opensWithValue := first.kind.isValue() && strings.Trim(cells[0], "* ") == first.text
		switch {
		case kind != brokenItem || hasPegs || m.disk != anyDisk || opensWithValue:
			emit(kind, m)
		case m.from.given() || m.to.given(): // a footer, such as "Number of moves,3,"
			emit(strayItem, noMove)
		default:
			isRow = false
		}
	})
	if !found && first.kind == number { // the start, or a step that has lost its move
		emit(supposedItem, noMove)
		return true
	}
	if found && isRow {
		return true
	}
	filled := slices.DeleteFunc(slices.Clone(cells), isBlankText)
	if len(filled) > 1 && len(cells) == len(t.roles) {
		emit(strayItem, noMove) // a row all the same
	}
	return false
}

// row reports the move in cells that have roles, from a table or an object. It
// returns false if they hold nothing of a move.
func (g *grammar) row(roles []role, cells []string, emit func(itemKind, written)) bool {
	m := noMove
	var stated []written
	broken := false
	for i, cell := range cells {
		l := newLexer(strings.TrimSpace(cell), g.Names)
		switch {
		case isBlank(l):
		case i >= len(roles):
			broken = true
		case l.kind == number && roles[i] == noRole && l.peek().kind == endOfText,
			l.kind == number && roles[i] == stepRole && m.label == noLabel:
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
		p.skipLabels()
		if !l.accept(endOfLine, comment) {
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
	ok = ok && endsCell(l.peek()) && (*into == anyDisk || int(*into) == disk)
	if ok {
		*into = int32(disk)
	}
	return ok
}
