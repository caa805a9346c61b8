package main

import (
	"bufio"
	"encoding/csv"
	"slices"
	"strings"
)

// A table is read row by row. It stays open until the next header, so that an
// empty row or a remark does not lose the rows after it.
type table struct {
	head      *listHead
	separator rune // ' ' for any white space
	roles     []role
	buffer    *bufio.Reader // for one record after another
}

// longestRow keeps lines that cannot be rows from being split into cells.
const longestRow = 64 << 10

// cells splits the row at the start of a text, and says how many bytes it takes.
func (t *table) cells(text string) (cells []string, size int) {
	line := text[:lineEnd(text, 0)]
	switch t.separator {
	case ' ':
		return strings.Fields(line), len(line)
	case '|':
		return strings.Split(strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(line), "|"), "|"), "|"), len(line)
	}
	// A quoted cell may hold line breaks. If the quotes do not pair up, the row
	// is its first line.
	for _, lazy := range []bool{false, true} {
		t.buffer.Reset(strings.NewReader(text))
		reader := csv.NewReader(t.buffer)
		reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = t.separator, lazy, t.separator != '\t'
		if cells, err := reader.Read(); err == nil {
			return cells, len(strings.TrimSuffix(text[:reader.InputOffset()], "\n"))
		}
		text = line
	}
	return nil, len(line)
}

// header returns the table that a line starts, if it names a source and a
// target, or a column of moves.
func header(line string, buffer *bufio.Reader) *table {
	// Most lines have none of the words that a header needs.
	l := newLexer(strings.ReplaceAll(line, "#", ""), nil)
	for l.kind != endOfText && !l.kind.in(verb, fromWord, toWord, sourceWord, targetWord) {
		l.next()
	}
	for _, separator := range "|\t;, " {
		if l.kind == endOfText || !strings.ContainsRune(line, separator) || separator == ' ' && strings.ContainsAny(line, "0123456789") {
			continue
		}
		t := &table{separator: separator, buffer: buffer}
		headings, _ := t.cells(line)
		for _, heading := range headings {
			if separator != ' ' || vocabulary[strings.ToLower(heading)].kind != pegWord {
				t.roles = append(t.roles, roleOf(heading))
			}
		}
		has := func(r role) bool { return slices.Contains(t.roles, r) }
		if has(spareRole) && (has(moveRole) || separator == '|') && !has(diskRole) { // these columns show the board
			for i, role := range t.roles {
				if role == fromRole || role == toRole {
					t.roles[i] = noRole
				}
			}
		}
		isHeader := has(fromRole) && has(toRole)
		switch separator {
		case ' ':
			isHeader = isHeader && !has(noRole)
		case '|':
			isHeader = isHeader || has(moveRole)
		default:
			isHeader = isHeader || (has(moveRole) || has(fromRole) || has(toRole)) && (has(stepRole) || has(diskRole)) && !has(noRole)
		}
		if isHeader {
			return t
		}
	}
	return nil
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
	if filled := slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return strings.TrimSpace(cell) == "" }); !(found && isRow) && len(filled) > 1 && len(cells) == len(t.roles) {
		emit(strayItem, noMove) // a row all the same
	}
	return found && isRow
}
