package main

import (
	"slices"
	"strings"
)

// A role is what a column of a table, or a key of an object, holds.
type role uint8

const (
	noRole role = iota
	stepRole
	diskRole
	fromRole
	toRole
	spareRole
	moveRole // a whole move, or under a heading like "Move" perhaps its number
)

// roleOf reads a heading such as "From peg", "disk_id" or "From → To".
func roleOf(heading string) role {
	heading, _, _ = strings.Cut(heading, "(")
	var has [moveRole + 1]bool
	for l := newLexer(heading, nil); l.kind != endOfText; l.next() {
		switch l.kind {
		case stepWord, comment:
			has[stepRole] = true
		case diskWord:
			has[diskRole] = true
		case fromWord, sourceWord:
			has[fromRole] = true
		case toWord, targetWord:
			has[toRole] = true
		case spareWord:
			has[spareRole] = true
		case verb:
			has[moveRole] = !strings.HasSuffix(l.text, "s")
		case filler:
			has[stepRole] = has[stepRole] || !has[fromRole] && !has[toRole]
		case pegWord, arrow, dash, fullStop, symbol:
		default:
			return noRole
		}
	}
	if has[fromRole] && has[toRole] {
		return moveRole
	}
	for _, r := range []role{fromRole, toRole, spareRole, diskRole, stepRole, moveRole} {
		if has[r] {
			return r
		}
	}
	return noRole
}

// A table is being read, row by row. It stays open until the next header, so
// that an empty row or a remark does not lose the rows after it.
type table struct {
	separator string // " " for any white space
	roles     []role
	list      *moveList
}

func splitRow(line, separator string) (cells []string) {
	switch separator {
	case " ":
		return strings.Fields(line)
	case "|":
		return strings.Split(strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(line), "|"), "|"), "|")
	}
	for {
		end := scanTo(line, 0, separator)
		if cells = append(cells, line[:end]); end == len(line) {
			return cells
		}
		line = line[end+1:]
	}
}

// longestRow keeps lines that cannot be rows from being split into cells.
const longestRow = 64 << 10

// openTable starts a table if the line is a header: one that names a source and
// a target, or a column of moves, or has a Markdown rule under it.
func (r *reader) openTable(line string) bool {
	if r.kind.isValue() || len(line) > longestRow {
		return false
	}
	for _, separator := range []string{"|", "\t", ";", ",", " "} {
		if !strings.Contains(line, separator) || separator == " " && strings.ContainsAny(line, "0123456789") {
			continue
		}
		var roles []role
		for _, heading := range splitRow(line, separator) {
			if separator != " " || vocabulary[strings.ToLower(heading)].kind != pegWord {
				roles = append(roles, roleOf(heading))
			}
		}
		has := func(r role) bool { return slices.Contains(roles, r) }
		if has(spareRole) && (has(moveRole) || separator == "|") && !has(diskRole) { // these columns show the board
			for i, role := range roles {
				if role == fromRole || role == toRole {
					roles[i] = noRole
				}
			}
		}
		isHeader := has(fromRole) && has(toRole)
		switch separator {
		case " ":
			isHeader = isHeader && !has(noRole)
		case "|":
			isHeader = isHeader || has(moveRole) || r.ruleFollows() && (r.table == nil || r.kind != bar || !r.peek().kind.isValue())
		default:
			isHeader = isHeader || (has(moveRole) || has(fromRole) || has(toRole)) && (has(stepRole) || has(diskRole)) && !has(noRole)
		}
		if isHeader {
			r.table = &table{separator, roles, &moveList{form: "table", line: r.line}}
			return true
		}
	}
	return false
}

func isRule(line string) bool {
	return strings.Contains(line, "--") && strings.Trim(line, "|-:+= \t") == ""
}

func (r *reader) ruleFollows() bool {
	next := len(r.source) - len(strings.TrimLeft(r.source[lineEnd(r.source, r.start):], "\r\n"))
	line := r.source[next:lineEnd(r.source, next)]
	return isRule(line) && strings.Contains(line, "|")
}

// readTableRow takes the line if it is a row of the open table.
func (r *reader) readTableRow(line string) bool {
	t := r.table
	if t == nil || len(line) > longestRow || t.separator != " " && !strings.Contains(line, t.separator) {
		return false
	}
	cells := splitRow(line, t.separator)
	m, found := r.readRow(t.roles, cells, r.line)
	if len(cells) > len(t.roles) && strings.TrimSpace(strings.Join(cells[len(t.roles):], "")) != "" && found == wholeItem {
		found = brokenItem
	}
	first := r.lexer
	first.accept(bar)
	switch {
	case strings.EqualFold(first.text, "total"):
		return true
	case found == wholeItem:
		t.list.add(m)
	case first.kind == ellipsis:
		t.list.cutAt(r.line)
	case !m.from.given() && !m.to.given() && m.disk == anyDisk && (found == noItem || !slices.Contains(t.roles, moveRole)) &&
		!(first.kind.isValue() && strings.Trim(cells[0], `"* `) == first.text):
		return t.separator == "|" // a remark, or prose with a comma in it
	case found == noItem && t.list.moves.len == 0:
		return true // the start, before any move
	case t.list.problem == nil && t.list.cut == 0:
		t.list.begun = slices.Contains(t.roles, fromRole)
		t.list.fail(r.problem(r.line, "is a row that holds no whole move"+tryNames))
	}
	r.propose(t.list)
	return true
}

// readRow finds the move in cells that have roles.
func (r *reader) readRow(roles []role, cells []string, line int) (m written, found item) {
	m = written{disk: anyDisk, line: int32(line)}
	var stated written
	for i, cell := range cells[:min(len(cells), len(roles))] {
		l := newLexer(strings.TrimSpace(cell), r.names)
		if roles[i] == noRole || roles[i] == stepRole || l.kind == position || isBlank(l) {
			continue
		}
		switch roles[i] {
		case moveRole:
			c, move, whole := r.wholeMove(&l)
			if whole && l.kind != comma && l.text != "or" && !stated.to.given() {
				stated = move
			} else if c.directed || c.saysDisk || whole {
				found = brokenItem
			}
		case diskRole:
			if disk, ok := r.diskIn(l); !ok || m.disk != anyDisk {
				found = brokenItem
			} else {
				m.disk = int32(disk)
			}
		case fromRole:
			m.from, found = pegIn(l, m.from, found)
		case toRole:
			m.to, found = pegIn(l, m.to, found)
		}
	}
	if stated.to.given() && !m.to.given() && !m.from.given() {
		m.from, m.to = stated.from, stated.to
		if m.disk == anyDisk {
			m.disk = stated.disk
		} else if stated.disk != anyDisk && stated.disk != m.disk {
			found = brokenItem
		}
	}
	switch {
	case found == brokenItem:
	case m.to.given() && (m.from.given() || m.disk != anyDisk && !slices.Contains(roles, fromRole)):
		found = wholeItem
	case m.from.given() || m.to.given() || m.disk != anyDisk:
		found = brokenItem
	}
	return m, found
}

func isBlank(l lexer) bool {
	for l.accept(dash) {
	}
	return l.kind == endOfText || l.text == "null"
}

// endsCell allows an aside after a value, as in "A (left)".
func endsCell(l lexer) bool {
	l.accept(pegWord, diskWord)
	return l.kind.endsLine() || l.text == "("
}

// pegIn reads a cell like "A" or "peg 1". A second column with the same role
// would be ambiguous.
func pegIn(l lexer, earlier pegName, found item) (pegName, item) {
	for l.accept(pegWord, filler) {
	}
	if !l.kind.isValue() || !endsCell(l.peek()) || earlier.given() {
		return earlier, brokenItem
	}
	return l.peg(), found
}

func (g *grammar) diskIn(l lexer) (disk int, ok bool) {
	l.accept(diskWord)
	disk, ok = l.value, l.kind == number
	if l.kind == sizeWord {
		disk, ok = g.diskOfSize(l.value)
	}
	return disk, ok && endsCell(l.peek())
}
