package main

import (
	"bufio"
	"regexp"
	"strings"
)

// A parser walks a text once and hands each piece to the parser of its form.
type parser struct {
	*grammar
	lexer
	emit   func(item)
	shapes map[string]*shape // nil at the first reading, which knows only the grammar

	moves      int    // so far
	above      string // the last line that was not empty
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
	// is a move too.
	known, inRun := map[string]written{}, false
	for start := 0; start < len(text); line++ {
		this := text[start:lineEnd(text, start)]
		if m, isKnown := known[this]; isKnown && inRun {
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
			known[this] = last.written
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
	above, end := p.above, start+len(line)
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
	p.above = text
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
	case p.shapedLine(text, emit), p.loneNumber(emit):
	case p.isDrawing(p.lexer, text, above):
		if strings.Contains(text, "|") {
			p.above = "|" // the drawing goes on
		}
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
	twoPegs := next.line == p.line && next.peek().kind == endOfLine && next.peek().peek().kind == number // "10 30"
	return p.digitPairs || another && next.kind == number && !twoPegs
}

// sentences reads the rest of the line clause by clause, with the boards, lists
// and objects in it. If instead is a kind, anything like a move is of that kind.
func (p *parser) sentences(text string, instead itemKind) {
	number := p.line
	first := p.lexer
	moves := p.moves
	s := lineParser{grammar: p.grammar, lexer: &p.lexer, label: noLabel, earlier: p.moves}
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
		if mayBeMove && !(p.kind == opener && p.isBoard(p.lexer)) {
			s.mood = min(s.mood, wordy)
			s.skipLabels()
		}
		line := p.line
		if board, ok := p.board(&p.lexer); ok {
			board.line, s.mood = line, max(s.mood, wordy)
			p.emit(board)
		} else if s.mood == strict && p.atDigitPair() {
			from, to, _ := p.pegPair(&p.lexer)
			p.next()
			s.count(&clause{}, between(from, to))
			p.digitPairs = true
		} else if p.kind != comment && !(p.kind == opener && instead == 0 && p.brackets(&s)) {
			s.readClause()
		}
	}
	s.endSentence()
	if p.moves == moves && p.line == number && isWordless(first) {
		s.emit(supposedItem, noMove)
	} else if s.mood == prose && p.moves == moves {
		s.emit(remarkItem, noMove)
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
