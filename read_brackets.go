package main

import (
	"regexp"
	"strings"
)

// deepestObject bounds the recursion through JSON objects.
const deepestObject = 16

// readBrackets reads the board, list or JSON object that opens here, if one does.
func (r *reader) readBrackets(mayBeBoard bool) bool {
	switch {
	case r.opensList(r.lexer):
		r.readList()
	case opensObject(r.lexer):
		line := r.line
		if m, found := r.readObject(0); found == wholeItem {
			r.addLoose(m, false)
		} else if found == brokenItem {
			r.loose.fail(r.problem(line, "holds an object that is not a whole move"))
		}
	default:
		return mayBeBoard && r.skipBoard(&r.lexer)
	}
	return true
}

func skipSpace(l *lexer) {
	for l.accept(endOfLine, comment) {
	}
}

// opensList reports whether this bracket holds brackets, or moves in words with
// commas between them. The bracket of a call holds neither.
func (g *grammar) opensList(l lexer) bool {
	square := l.text == "["
	if l.text == "(" && l.start > 0 && isAlphanumeric(l.source[l.start-1]) {
		return false
	}
	l.next()
	skipSpace(&l)
	if l.kind == opener || !square {
		return l.kind == opener
	}
	quoted := strings.ContainsAny(l.source[l.start-1:l.start], `"'`)
	// The first item is read from a short copy without brackets, which keeps
	// this look ahead from nesting.
	item := l.ahead()
	if l.kind == verb && l.peek().text == "(" {
		return true
	}
	item, _, _ = strings.Cut(item, "[")
	end := strings.IndexAny(item, ",]\n")
	if end < 0 || !quoted && item[end] != ',' {
		return false
	}
	first := newLexer(item[:end], l.names)
	_, _, whole := g.wholeMove(&first)
	return whole
}

func opensObject(l lexer) bool {
	if l.text != "{" {
		return false
	}
	l.next()
	skipSpace(&l)
	for i := 0; i < 5 && (l.kind.isWord() || l.kind.isValue()); i++ {
		l.next()
	}
	return l.kind == colon
}

// skipBoard passes over a board such as [3, 2], [], [1]: a group of numbers
// for each peg, with no number twice. No list of moves looks like that.
func (g *grammar) skipBoard(from *lexer) bool {
	l := *from
	var disks [maxDisks/64 + 1]uint64
	for groups, empty := 1, false; groups <= g.pegs+1 && l.accept(opener); groups++ {
		empty = empty || l.kind == closer
		for ; l.kind == number; l.accept(comma) {
			if l.value < 1 || l.value > maxDisks || disks[l.value/64]>>(l.value%64)&1 != 0 {
				return false
			}
			disks[l.value/64] |= 1 << (l.value % 64)
			l.next()
		}
		if !l.accept(closer) {
			return false
		}
		end := l
		l.accept(comma, bar)
		skipSpace(&l)
		if groups == g.pegs && l.line > end.line || groups >= g.pegs && l.kind != opener || empty && groups > 1 && l.kind == closer {
			*from = end
			return true
		}
	}
	return false
}

// An item is what a part of a list, table or object turned out to be.
type item uint8

const (
	noItem item = iota
	wholeItem
	brokenItem
)

// A list with an operator beside it is part of a computation.
var (
	computedBefore = regexp.MustCompile(`(\+=?|extend\(|concat\()\s*$`)
	computedAfter  = regexp.MustCompile(`^[ \t]*(\+\s*[\w\[(]|\*\s*[\d(]|for )`)
)

// readList reads a list of moves, which becomes the answer so far.
func (r *reader) readList() {
	list := &moveList{form: "bracketed list", line: r.line}
	computed := computedBefore.MatchString(r.source[max(r.start-12, 0):r.start])
	r.next()
	skipSpace(&r.lexer)
	if r.skipBoard(&r.lexer) {
		return
	}
	width := 0
	for r.kind != closer {
		start := r.lexer
		switch {
		case r.accept(comma, semicolon, endOfLine, comment):
			continue
		case r.kind == ellipsis:
			list.cutAt(r.line)
			r.next()
			continue
		case r.kind == endOfText, r.kind == opener && r.opensList(r.lexer):
			list.cutAt(r.line)
			r.propose(list)
			return
		}
		m, values, found := r.readListItem()
		if width == 0 {
			width = values
		}
		switch rest := r.ahead(); {
		case found == wholeItem && values == width:
			m.lead = noLead
			list.add(m)
		case !strings.ContainsAny(rest[:lineEnd(rest, 0)], ")]}") && r.start == start.start || r.kind.endsLine() && found == noItem:
			// The list breaks off, in the middle of an item or before some prose.
			list.begun = list.begun || values > 0
			list.cutAt(start.line)
			r.propose(list)
			return
		default:
			list.begun = list.begun || values > 1
			if list.problem == nil && list.cut == 0 {
				item := start.source[start.start:max(r.start, start.pos)]
				list.fail(&ReadError{start.line, excerpt(item) + " is not a move like the others in its list; if it is one, give the order of its values with -columns"})
			}
			if r.start == start.start {
				r.next()
			}
		}
	}
	if computed || computedAfter.MatchString(r.source[r.pos:min(r.pos+12, len(r.source))]) {
		list.fail(r.problem(r.line, "is code that would build a list, not a list"))
	}
	r.next()
	r.propose(list)
}

// longestItem bounds the text that is looked at for one item of a list.
const longestItem = 300

func (l *lexer) ahead() string { return l.source[l.start:min(l.start+longestItem, len(l.source))] }

// readListItem reads one item, and counts the values in it. An item that the
// end of the text or some prose cuts short is noItem.
func (r *reader) readListItem() (m written, values int, found item) {
	line := r.line
	if opensObject(r.lexer) {
		m, found = r.readObject(deepestObject)
		if r.kind == endOfText && !strings.HasSuffix(strings.TrimSpace(r.source), "}") {
			found = noItem
		} else if found == noItem && !r.kind.endsLine() {
			return m, 0, brokenItem
		}
		return m, 2, found
	}
	if r.kind == verb && r.peek().kind == opener { // Move(1, 3)
		r.next()
	}
	text, bracketed := r.ahead(), r.kind == opener
	if bracketed {
		end := scanTo(text, 1, "")
		if end == len(text) || text[end] == '`' {
			if r.peek().kind.isValue() {
				values = 1
			}
			r.skipTo(lineEnd(r.source, r.start))
			return m, values, noItem
		}
		r.skipTo(r.start + end + 1)
		text = strings.Join(strings.Fields(text[1:end]), " ")
	} else {
		text = text[:scanTo(strings.ReplaceAll(text, `"`, " "), 0, ",\r\n")]
	}
	inner := newLexer(text, r.names)
	c, m, whole := r.wholeMove(&inner)
	for inner.accept(closer, fullStop) {
	}
	if m.line, values = int32(line), c.count; whole && !c.bare() {
		values = 2
	}
	if !whole || inner.kind != endOfText {
		return m, values, brokenItem
	}
	if !bracketed {
		r.skipTo(r.start + len(text))
	}
	return m, values, wholeItem
}

// scanTo returns the offset of the first of the stops, or of a bracket that
// closes, outside the brackets and quotes that open from the given offset on.
// A code fence ends the scan too.
func scanTo(text string, offset int, stops string) int {
	depth := 0
	for ; offset < len(text); offset++ {
		switch b := text[offset]; {
		case depth == 0 && strings.IndexByte(stops, b) >= 0:
			return offset
		case b == '(' || b == '[' || b == '{':
			depth++
		case b == ')' || b == ']' || b == '}':
			if depth--; depth < 0 {
				return offset
			}
		case b == '`' && strings.HasPrefix(text[offset:], "```"):
			return offset
		case b == '"':
			for offset++; offset < len(text) && text[offset] != '"' && text[offset] != '\n'; offset++ {
				if text[offset] == '\\' {
					offset++
				}
			}
		}
	}
	return len(text)
}

// readObject reads a JSON object as a row whose keys name its columns. Lists
// and objects inside it are read in turn, down to deepestObject; an object that
// holds moves is not itself one.
func (r *reader) readObject(depth int) (written, item) {
	var roles []role
	var cells []string
	line, answer := r.line, r.answer
	for r.next(); r.kind != closer; {
		if r.accept(comma, endOfLine, comment) {
			continue
		}
		key := r.start
		for r.kind != colon && !r.kind.endsLine() && !r.kind.in(opener, closer) {
			r.next()
		}
		if r.kind != colon {
			return written{}, noItem
		}
		role, value := roleOf(r.source[key:r.start]), r.pos
		r.next()
		skipSpace(&r.lexer)
		unquoted := strings.TrimSpace(r.source[value:r.start]) == ""
		switch mayNest := r.kind == opener && unquoted && depth < deepestObject; {
		case mayNest && r.opensList(r.lexer):
			r.readList()
		case mayNest && role != moveRole && opensObject(r.lexer):
			r.readObject(depth + 1)
		default:
			end := scanTo(r.source, value, ",")
			roles, cells = append(roles, role), append(cells, r.source[value:end])
			r.skipTo(max(end, r.start))
		}
	}
	r.next()
	if r.answer != answer {
		return written{}, noItem
	}
	return r.readRow(roles, cells, line)
}
