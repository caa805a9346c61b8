package main

import (
	"bufio"
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The forms of a list. A parser walks the lines, and hands each piece to the code for its
// form: brackets and objects, tables, or drawings.

// A parser walks a text once and hands each piece to the parser of its form.
type parser struct {
	*grammar
	lexer
	emit   func(item)
	shapes map[string]*shape // nil at the first reading, which knows only the grammar

	moves      int    // so far
	above      string // the last line that was not empty
	drawn      string // that line, if it was a row of a drawing
	table      *table
	buffer     *bufio.Reader
	inFence    bool
	codeIndent int  // of the line that opened a block of code, or -1
	inGrid     bool // in a Markdown table whose headings say nothing of moves
	digitPairs bool // the last move was written like "13"
}

// parse reports the items of a text whose first line has the given number.
func (g *grammar) parse(text string, line int, shapes map[string]*shape, emit func(item)) {
	p := &parser{
		grammar:    g,
		lexer:      lexer{source: text, names: g.Names},
		shapes:     shapes,
		codeIndent: -1,
		buffer:     new(bufio.Reader),
	}
	var items int
	var last item
	p.emit = func(it item) {
		items, last = items+1, it
		if it.kind == moveItem || it.kind == echoItem {
			p.moves++
		}
		emit(it)
	}
	// A line that was just a move is that move again, so long as the line above it
	// is a move too, and the list has not turned to pairs of digits since.
	type lineAs struct {
		text       string
		digitPairs bool
	}
	known, inRun := map[lineAs]written{}, false
	for start := 0; start < len(text); line++ {
		this := text[start:lineEnd(text, start)]
		if m, isKnown := known[lineAs{this, p.digitPairs}]; isKnown && inRun {
			p.emit(item{kind: moveItem, written: m, line: line, text: this})
			p.above, start = this, start+len(this)+1
			continue
		}
		items = 0
		p.kind = symbol
		p.pos = start
		p.line = line
		p.next()
		p.parseLine(this, start)
		inRun = items == 1 && last.kind == moveItem && p.line == line && p.table == nil || inRun && this == ""
		if inRun && items == 1 && len(known) < mostKnown && !strings.ContainsAny(this, "[:") {
			known[lineAs{this, p.digitPairs}] = last.written
		}
		start, line = p.pos, p.line
	}
}

var opensCode = regexp.MustCompile(`^(def|func|function|fn|class|for|if|elif|while) .*[:{]$|\) ?\{$`)

// parseLine leaves the lexer at the end of the line, or of the last line of a
// list, board or row that starts on it.
func (p *parser) parseLine(line string, start int) {
	text := strings.TrimSpace(line)
	number := p.line
	indent := span(line, " \t")
	if text == "" {
		return
	}
	above, drawn, end := p.above, p.drawn, start+len(line)
	emit := func(kind itemKind, m written) { p.emit(item{kind: kind, written: m, line: number, text: text}) }
	isFence := strings.HasPrefix(text, "```") && strings.Count(text, "```") == 1 || strings.HasPrefix(text, "~~~")
	if isFence || indent <= p.codeIndent && !(p.inFence && p.codeIndent == 0) {
		p.codeIndent = -1
	}
	mayOpenBlock := len(text) < 200 && strings.ContainsAny(text[len(text)-1:], ":{")
	if p.codeIndent < 0 && mayOpenBlock && opensCode.MatchString(text) {
		p.codeIndent = indent
	}
	underHeader := isRule(text) && header(above, p.buffer) != nil
	ruled := underHeader || isRule(text) && (p.table == nil || !strings.Contains(text, "| - |")) // which is a row
	opensGrid := ruled && strings.Contains(above, "|") && !underHeader
	p.inGrid = strings.Contains(text, "|") && (p.inGrid || opensGrid)
	p.above, p.drawn = text, ""
	switch {
	case isFence:
		p.inFence = !p.inFence
		emit(seamItem, noMove)
		emit(remarkItem, noMove)
	case ruled:
	case p.codeIndent >= 0:
		p.sentences(text, strayItem)
		return
	case len(line) <= longestRow && p.tableLine(start, emit):
		return
	case p.drawnRow(text, drawn):
	case p.shapedLine(text, emit), p.loneNumber(emit), p.labelsPegs(p.lexer, text, above):
	default:
		p.sentences(text, 0)
		return
	}
	p.skipTo(end)
}

// tableLine takes the line if it is a header, or a row of the open table.
func (p *parser) tableLine(start int, emit func(itemKind, written)) bool {
	rest := p.source[start:min(start+longestRow, len(p.source))]
	line := rest[:lineEnd(rest, 0)]
	if !p.kind.in(number, ownName) {
		if t := header(line, p.buffer); t != nil {
			t.head = &listHead{form: "table", line: p.line, sized: strings.Contains(strings.ToLower(line), "size")}
			p.table = t
			p.skipTo(start + len(line))
			return true
		}
	}
	t := p.table
	if t == nil || p.inGrid || t.separator != ' ' && !strings.ContainsRune(line, t.separator) {
		return false
	}
	cells, size := t.cells(rest)
	isRow := p.tableRow(t, cells, func(kind itemKind, m written) {
		p.emit(item{kind: kind, written: m, line: p.line, list: t.head, text: line})
	})
	if isRow {
		p.skipTo(start + size)
	}
	return isRow
}

// shapedLine takes a line that has the shape of a move, or has that and more.
func (p *parser) shapedLine(text string, emit func(itemKind, written)) bool {
	if len(p.shapes) == 0 {
		return false
	}
	c := p.cast(text)
	if s := p.shapes[c.skeleton]; s != nil && len(text) <= longestShape {
		m, _ := s.move(c.values)
		emit(s.kind, m)
		return true
	}
	for skeleton := range p.shapes {
		if strings.Contains(c.skeleton, skeleton) {
			emit(foreignItem, noMove)
			return true
		}
	}
	return false
}

// drawnRow takes a row of an upright drawing: poles and numerals, or under such a row a numeral for
// each peg. Unless those could stand there, they are left for the chooser to doubt.
func (p *parser) drawnRow(text, rowAbove string) bool {
	isLarger := func(disk, over string) bool {
		return !isNumber(over) || cmp.Or(len(disk)-len(over), strings.Compare(disk, over)) > 0
	}
	switch bracket := strings.IndexByte(text, '['); {
	case hasPoles(text) && (bracket < 0 || !p.opensWithBoard(text[bracket:])): // as "[3] | [2] | [1]" is
	case rowAbove == "" || len(strings.Fields(text)) != p.pegs || strings.Trim(text, "|0123456789 ") != "":
		return false
	case !slices.EqualFunc(strings.Fields(text), strings.Fields(rowAbove), isLarger):
		p.emit(item{isOddBoard: true, line: p.line, text: text})
	}
	p.drawn = text
	return true
}

// loneNumber takes a line that is one number. That may be a count, a step or a
// time, but one that could be a peg is all that is left of a move.
func (p *parser) loneNumber(emit func(itemKind, written)) bool {
	if !p.kind.in(number, decimal) || !p.peek().kind.endsLine() || p.atDigitPair() {
		return false
	}
	_, _, isPair := p.pegPair(&p.lexer)
	switch {
	case p.moves == 0:
	case p.kind == number && (isPair || p.value > 0 && p.isPeg(p.peg())) && p.value != p.moves && p.value != p.moves+1:
		emit(brokenItem, noMove)
	default:
		emit(strayItem, noMove)
	}
	return true
}

// atDigitPair recognizes "13" as a move if it has another beside it.
func (p *parser) atDigitPair() bool {
	if _, _, ok := p.pegPair(&p.lexer); !ok || p.kind != number {
		return false
	}
	next := p.peek()
	for next.accept(comma, semicolon, endOfLine) {
	}
	_, _, another := p.pegPair(&next)
	// "10 30" is one move between two pegs, if it stands among other lines.
	hasNeighbour := p.moves > 0 || next.peek().peek().kind == number
	twoPegs := next.line == p.line && next.peek().kind <= endOfLine && hasNeighbour
	return p.digitPairs || another && next.kind == number && !twoPegs
}

// sentences reads the rest of the line clause by clause, with the boards, lists
// and objects in it. If instead is a kind, anything like a move is of that kind.
func (p *parser) sentences(text string, instead itemKind) {
	number := p.line
	first := p.lexer
	moves := p.moves
	s := lineParser{grammar: p.grammar, lexer: &p.lexer, label: noLabel, earlier: p.moves, unread: p.start}
	s.heading = p.shapes == nil && isHeading(text)
	s.emit = func(kind itemKind, m written) {
		looksLikeMove := kind == moveItem || kind == echoItem || kind >= asideItem
		if kind == outlineItem && (isHeading(text) || strings.HasSuffix(text, "**")) {
			kind = remarkItem
		} else if looksLikeMove && instead != 0 {
			kind = instead
		} else if p.inGrid && (m.lead == inColumns || kind == brokenItem || s.wasBare) && looksLikeMove {
			kind = asideItem
		}
		p.emit(item{kind: kind, written: m, line: number, text: text})
	}
	if p.shapes != nil {
		s.skipTitle()
	}
	for p.kind > endOfLine {
		if p.kind == comment {
			if s.moves > 0 || p.text[0] == '/' {
				instead, s.mood = asideItem, prose
			} else if p.start > first.start { // "Move # 2: ..."
				instead, s.mood = supposedItem, prose
			}
			p.skipTo(p.start + span(p.text, "#/"))
			continue
		}
		mayBeMove := s.mood <= wordy || s.moves > 0 && strings.EqualFold(p.text, "then")
		if mayBeMove {
			s.mood = min(s.mood, wordy)
			s.skipLabels()
		}
		line, start := p.line, p.start
		if board, ok := p.board(&p.lexer); ok {
			s.doubtUnread(start)
			s.unread = p.start
			board.line, board.text, s.mood = line, text, max(s.mood, wordy)
			p.emit(board)
		} else if s.mood == strict && p.atDigitPair() {
			from, to, _ := p.pegPair(&p.lexer)
			p.next()
			s.count(&clause{start: start, end: p.start}, between(from, to))
			p.digitPairs = true
		} else if p.kind != comment && !(p.kind == opener && instead == 0 && p.brackets(&s)) {
			s.readClause()
		}
	}
	s.endSentence()
	if p.line == number {
		s.doubtUnread(p.start)
	}
	if p.moves == moves && p.line == number && isWordless(first) {
		s.emit(supposedItem, noMove)
	} else if s.mood == prose && p.moves == moves {
		s.emit(remarkItem, noMove)
	} else if s.mood == wordy && p.moves == moves {
		s.emit(sentenceItem, noMove)
	}
}

func isHeading(text string) bool {
	isMarkdown := text[0] == '#' && !isDigit(text[min(1, len(text)-1)])
	return isMarkdown || strings.HasSuffix(strings.TrimRight(text, " *"), ":")
}

// isWordless reports whether a line is a few values and signs, like "? -> C" or
// "-1 3", or a value and one word.
func isWordless(l lexer) bool {
	values, others := 0, 0
	if next := l.peek(); l.kind == number && l.value < 10 && next.kind == numberWord {
		return next.peek().kind.endsLine()
	}
	for ; !l.kind.endsLine() && values+others < 7; l.next() {
		if l.kind.isValue() || l.kind == decimal {
			values++
		} else if l.kind.in(symbol, dash, arrow, backArrow) && !sum.MatchString(l.text) {
			others++
		} else {
			return false
		}
	}
	return l.kind.endsLine() && values > 0
}

// brackets reads the list or the object that opens here, if one does.
func (p *parser) brackets(s *lineParser) bool {
	isList := p.opensList(p.lexer)
	if !isList && !opensObject(p.lexer) {
		return false
	}
	if s.mood == prose {
		s.emit(remarkItem, noMove)
	}
	text, closed := bracketAt(p.source[p.start:])
	before := p.source[max(p.start-12, 0):p.start]
	after := p.source[p.start+len(text):]
	inner := bracketParser{p.grammar, p.emit}
	endsSentence := s.before == fullStop && s.mood == wordy // or "e.g."
	inline := s.mood == prose && s.before != colon || endsSentence
	head := listHead{form: "bracketed list", line: p.line, inline: inline, supposed: s.supposing}
	if !isList {
		inner.object(text, p.line, 0)
	} else if computedBefore.MatchString(before) || computedAfter.MatchString(after[:min(12, len(after))]) {
		bracketParser{p.grammar, func(it item) {
			it.kind = brokenItem
			it.text = before[strings.LastIndexByte(before, '\n')+1:] + text[:min(len(text), 80)]
			p.emit(it)
		}}.list(text, closed, head)
	} else {
		inner.list(text, closed, head)
	}
	p.skipTo(p.start + len(text))
	return true
}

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
