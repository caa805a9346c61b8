package main

import (
	"bytes"
	"cmp"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A member is one element of a list, or one key and value of an object.
type member struct {
	key, value string
	offset     int
}

// opensList reports whether a bracket holds brackets, strings or moves in words.
// The bracket of a call holds none of them.
func (g *grammar) opensList(l lexer) bool {
	square := l.text == "["
	inside := strings.TrimLeft(l.source[l.pos:min(l.pos+80, len(l.source))], " \t\n")
	if l.kind != opener || !square && l.start > 0 && isAlphanumeric(l.source[l.start-1]) {
		return false
	}
	for l.next(); l.accept(endOfLine, comment); {
	}
	if l.kind == opener || !square {
		return l.kind == opener
	}
	end := strings.IndexAny(inside, ",[]\n")
	if l.kind == endOfText || l.kind == verb && l.peek().text == "(" {
		return true
	}
	if end < 0 || inside[end] != ',' && !strings.ContainsAny(inside[:1], `"'`) {
		return false
	}
	first := newLexer(unquote(inside[:end]), g.Names)
	_, _, whole := g.wholeMove(&first)
	return whole
}

// firstKey matches the start of an object: any key in quotes, or a few words.
var firstKey = regexp.MustCompile(`^\{(\s|(#|//).*\n)*("[^"\n]*"|'[^'\n]*'|[\pL\d_ *"']{0,40})\s*[:=]`)

func opensObject(l lexer) bool {
	return l.text == "{" && firstKey.MatchString(l.source[l.start:min(l.start+400, len(l.source))])
}

// extent measures the bracket at the start of a text. It calls split where each
// of its members ends: at a comma, a semicolon or the start of the next. If it
// does not close, it ends before a code fence, or before prose: a line that opens
// with a word where its members do not.
func extent(text string, split func(offset int), comment func(from, to int)) (size int, closed bool) {
	opensWithWord := func(text string) bool {
		r, _ := utf8.DecodeRuneInString(strings.TrimLeft(text, " \t*"))
		return unicode.IsLetter(r)
	}
	depth := 0
	afterMember := false
	wordy := opensWithWord(strings.TrimLeft(text[1:], " \n{"))
	for i := 0; i < len(text); i++ {
		b := text[i]
		if afterMember && b > ' ' {
			afterMember = false
			if isAlphanumeric(b) || strings.IndexByte(`([{"'`, b) >= 0 {
				split(i)
			}
		}
		switch {
		case b == '(' || b == '[' || b == '{':
			depth++
		case b == ')' || b == ']' || b == '}':
			depth--
			if depth == 0 {
				return i + 1, true
			}
			afterMember = depth == 1
		case (b == ',' || b == ';') && depth == 1:
			split(i)
		case b == '"' || b == '\'' && !isAlphanumeric(text[i-1]):
			for i++; i+1 < len(text) && text[i] != b && text[i+1] != '\n'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
			afterMember = depth == 1
		case b == '#' && !numberSign.MatchString(text[max(i-2, 0):min(i+2, len(text))]),
			strings.HasPrefix(text[i:], "//"):
			comment(i, lineEnd(text, i))
			i = lineEnd(text, i) - 1
		case strings.HasPrefix(text[i:], "```"),
			b == '\n' && (!wordy || text[i-1] == '\n') && opensWithWord(text[i+1:]):
			return i, false
		}
	}
	return len(text), false
}

// bracketAt returns the bracket that a text starts with, as far as extent takes it.
func bracketAt(text string) (bracket string, closed bool) {
	size, closed := extent(text, func(int) {}, func(int, int) {})
	return text[:size], closed
}

// A list with an operator beside it is part of a computation.
var (
	computedBefore = regexp.MustCompile(`(\+=?|extend\(|concat\()\s*$`)
	computedAfter  = regexp.MustCompile(`^([ \t]*(\+\s*[\w\[(]|\*\s*[\d(]|for )|\[[-\w ]*:|\.\w+\()`)
)

var (
	numberSign = regexp.MustCompile(`[a-z] ?#\d`) // "disk #2" is no comment
	memberKey  = regexp.MustCompile(`^("[^"]*"|[^:]*)\s*:\s*`)
)

// members splits a list or an object, as JSON, Python, JavaScript and people
// write them, and leaves out its comments.
func members(text string, closed bool, each func(member)) {
	start := 1
	isObject := opensObject(newLexer(text, nil))
	plain := []byte(text)
	cut := func(end int) {
		value := bytes.TrimLeftFunc(plain[start:end], unicode.IsSpace)
		m := member{value: string(bytes.TrimSpace(value)), offset: end - len(value)}
		if isObject {
			m.key = memberKey.FindString(m.value)
			m.key, m.value = strings.TrimRight(m.key, ": \n"), m.value[len(m.key):]
		}
		start = end + span(text[end:min(end+1, len(text))], ",;")
		if m.value != "" {
			each(m)
		}
	}
	size, _ := extent(text, cut, func(from, to int) { copy(plain[from:], strings.Repeat(" ", to-from)) })
	if closed {
		size--
	}
	cut(max(size, start))
}

// A bracketParser reports the items of a list or an object.
type bracketParser struct {
	*grammar
	emit func(item)
}

// deepestObject bounds the recursion through objects.
const deepestObject = 8

// list reports a list's items, if any of its members tries to be a move.
func (p bracketParser) list(text string, closed bool, head listHead) (begun bool) {
	var held []item // until the list has begun
	line, counted, width := head.line, 0, 0
	report := func(it item, begins bool) {
		it.line = line
		it.list = &head
		begun = begun || begins
		held = append(held[:min(len(held), 1)], it)
		if begun {
			for _, it := range held {
				p.emit(it)
			}
			held = held[:0]
		}
	}
	type element struct {
		item
		values int
	}
	known := map[string]element{}
	var damaged *item // harmless if it is where the list breaks off
	members(text, closed, func(m member) {
		if damaged != nil {
			report(*damaged, false)
		}
		line += strings.Count(text[counted:m.offset], "\n")
		counted = m.offset
		damaged = nil
		read, isKnown := known[m.value]
		if !isKnown {
			read.item, read.values = p.element(m.value)
		}
		if !isKnown && len(text) > longestRow && len(known) < mostKnown {
			known[m.value] = read
		}
		it, values := read.item, read.values
		width = cmp.Or(width, values)
		switch {
		case it.kind == boardItem || it.kind == remarkItem:
			it.line = line
			p.emit(it)
		case it.kind == brokenItem || it.kind == moveItem && values != width:
			damaged = &item{kind: brokenItem, written: noMove, text: m.value}
			begun = begun || values > 1 || values > 0 && !closed
		default:
			report(it, it.kind == moveItem)
		}
	})
	if !closed {
		report(item{kind: cutItem}, strings.Trim(text, "([{ \t\n") == "")
	} else if damaged != nil {
		report(*damaged, false)
	}
	return begun
}

// element reads one member of a list, and counts the values in it.
func (p bracketParser) element(text string) (it item, values int) {
	it = item{kind: brokenItem, text: text}
	l := newLexer(strings.ReplaceAll(unquote(text), "\n", " "), p.Names)
	if opensObject(l) {
		found := 0
		bracketParser{p.grammar, func(inner item) { it, found = inner, found+1 }}.object(l.source[l.start:], 0, 1)
		if _, closed := bracketAt(l.source[l.start:]); found != 1 || !closed || it.kind > boardItem {
			it.kind = brokenItem
		}
		return it, 2 * min(found, 1)
	}
	if board, ok := p.board(&l); ok && l.kind == endOfText {
		return board, 0
	}
	l = newLexer(l.source, p.Names)
	if l.kind == ellipsis {
		return item{kind: cutItem}, 0
	}
	depth := 0
	if l.kind == verb && l.peek().kind == opener { // Move(1, 3)
		l.next()
	}
	if l.accept(opener) {
		depth++
	}
	c, m, whole := p.wholeMove(&l)
	for ; l.kind.in(closer, fullStop); l.next() {
		depth--
	}
	values = c.count
	if whole && !c.bare() {
		values = 2
	}
	if m.lead == inColumns {
		m.lead = inList
	}
	if whole && depth <= 0 && l.kind == endOfText {
		it.kind, it.written = moveItem, m
	}
	return it, values
}

// object reports an object as a row whose keys name its columns. One that has
// a list or another object with moves in it is not itself a move.
func (p bracketParser) object(text string, line, depth int) (found bool) {
	var roles []role
	var cells []string
	var values []pegName
	text, closed := bracketAt(text)
	inner, counted := line, 0
	members(text, closed, func(m member) {
		inner += strings.Count(text[counted:m.offset], "\n")
		counted = m.offset
		value, role := unquote(m.value), roleOf(m.key)
		switch l := newLexer(value, p.Names); {
		case opensObject(l) && depth < deepestObject:
			found = p.object(value[l.start:], inner, depth+1) || found
		case p.opensList(l) && depth == 0 && !p.isBoard(l):
			_, closed := bracketAt(value[l.start:])
			found = p.list(value[l.start:], closed, listHead{form: "bracketed list", line: inner}) || found
		default:
			roles, cells = append(roles, role), append(cells, value)
			if l.kind.isValue() && l.peek().kind == endOfText {
				values = append(values, l.peg())
			}
		}
	})
	emit := func(kind itemKind, m written) { p.emit(item{kind: kind, written: m, line: line, text: text}) }
	if found || p.row(roles, cells, emit) {
		return true
	}
	if m, ok := p.resembled(values); ok && depth == 0 {
		emit(foreignItem, m)
	} else if depth == 0 {
		emit(strayItem, noMove)
	}
	return false
}
