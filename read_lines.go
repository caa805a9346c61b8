package main

import (
	"bufio"
	"cmp"
	"maps"
	"regexp"
	"slices"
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
	p := &parser{grammar: g, lexer: lexer{source: text, names: g.Names}, shapes: shapes, codeIndent: -1, buffer: new(bufio.Reader)}
	var items int
	var last item
	p.emit = func(it item) {
		if items, last = items+1, it; it.kind == moveItem || it.kind == echoItem {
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
		items, p.kind, p.pos, p.line = 0, symbol, start, line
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
	text, number, indent := strings.TrimSpace(line), p.line, span(line, " \t")
	if text == "" {
		return
	}
	above, end := p.above, start+len(line)
	emit := func(kind itemKind, m written) { p.emit(item{kind: kind, written: m, line: number, text: text}) }
	isFence := strings.HasPrefix(text, "```") && strings.Count(text, "```") == 1 || strings.HasPrefix(text, "~~~")
	if isFence || indent <= p.codeIndent && !(p.inFence && p.codeIndent == 0) {
		p.codeIndent = -1
	}
	if p.codeIndent < 0 && len(text) < 200 && strings.ContainsAny(text[len(text)-1:], ":{") && opensCode.MatchString(text) {
		p.codeIndent = indent
	}
	underHeader := isRule(text) && header(above, p.buffer) != nil
	ruled := underHeader || isRule(text) && (p.table == nil || !strings.Contains(text, "| - |")) // which is a row
	p.above, p.inGrid = text, strings.Contains(text, "|") && (p.inGrid || ruled && strings.Contains(above, "|") && !underHeader)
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
	number, first, moves := p.line, p.lexer, p.moves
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
		if (s.mood <= wordy || s.moves > 0 && strings.EqualFold(p.text, "then")) && !(p.kind == opener && p.isBoard(p.lexer)) {
			s.mood = min(s.mood, wordy)
			s.skipLabels()
		}
		line := p.line
		if board, ok := p.board(&p.lexer); ok {
			board.line, s.mood = line, max(s.mood, wordy)
			p.emit(board)
		} else if from, to, _ := p.pegPair(&p.lexer); s.mood == strict && p.atDigitPair() {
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
	return text[0] == '#' && !isDigit(text[min(1, len(text)-1)]) || strings.HasSuffix(strings.TrimRight(text, " *"), ":")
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
		} else if others++; !l.kind.in(symbol, dash, arrow, backArrow) || sum.MatchString(l.text) {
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
	before, after := p.source[max(p.start-12, 0):p.start], p.source[p.start+len(text):]
	inner := bracketParser{p.grammar, p.emit}
	head := listHead{form: "bracketed list", line: p.line, inline: s.mood == prose && s.before != colon, supposed: s.supposing}
	if !isList {
		inner.object(text, p.line, 0)
	} else if computedBefore.MatchString(before) || computedAfter.MatchString(after[:min(12, len(after))]) {
		bracketParser{p.grammar, func(it item) {
			it.kind, it.text = brokenItem, before[strings.LastIndexByte(before, '\n')+1:]+text[:min(len(text), 80)]
			p.emit(it)
		}}.list(text, closed, head)
	} else {
		inner.list(text, closed, head)
	}
	p.skipTo(p.start + len(text))
	return true
}

// A program prints every move through one format, in whatever language. So the
// lines that are alike once their values are taken out show, column by column,
// which value is the disk, the source and the target.

// A cast is a line split into its values and the rest.
type cast struct {
	skeleton string // the rest, without spaces or stops, and with a mark for each value
	values   []pegName
	before   []kind // the last telling token before each value
	doubtful bool   // it denies, undoes or speaks of several disks
}

const longestShape = 400

func (g *grammar) cast(line string) (c cast) {
	var skeleton []byte
	var before kind
	for l := newLexer(line[max(len(line)-longestShape, 0):], g.Names); l.kind != endOfText; l.next() {
		if l.kind == ordinal && isDigit(l.text[0]) || l.kind == decimal {
			l.kind = number
		} else if disk, ok := g.diskOfSize(min(l.value, 2)); ok && (l.kind == sizeWord || l.kind == side && l.peek().kind == diskWord) {
			l.kind, l.value, before = number, disk, diskWord
		}
		switch {
		case l.kind.isValue():
			c.values, c.before, before = append(c.values, l.peg()), append(c.before, before), 0
			skeleton = append(skeleton, byte(l.kind))
		case l.kind == comment:
			l.pos = l.start + 1
		case !l.kind.in(fullStop, comma, colon):
			skeleton = append(skeleton, strings.ToLower(l.text)...)
		}
		if l.kind.in(diskWord, fromWord, toWord, sourceWord, targetWord, arrow, backArrow) {
			before = l.kind
		} else if l.kind == otherWord && before == 0 && l.peek().kind == number && l.peek().peek().kind != colon {
			before = otherWord // perhaps the word for a disk
		}
		c.doubtful = c.doubtful || l.kind.in(notWord, undoWord, manyWord)
	}
	c.skeleton = string(skeleton)
	return c
}

func (g *grammar) alike(a, b string) bool { return a == b || g.cast(a).skeleton == g.cast(b).skeleton }

// A shape is a skeleton that many lines share.
type shape struct {
	lines  int
	sample []cast
	roles  []role // of each value
	lead   lead
	kind   itemKind
}

// shapes returns, by their skeletons, the shapes of a text that are moves.
func (g *grammar) shapes(text string) map[string]*shape {
	const fewestLines, sampleSize, mostShapes = 3, 64, 1000
	shapes := map[string]*shape{}
	for line := range strings.SplitSeq(text, "\n") {
		if len(line) > longestShape {
			continue
		}
		c := g.cast(line)
		isDrawn := strings.ContainsAny(c.skeleton, "[|│") && strings.Trim(c.skeleton, "[]|│█=-"+string(rune(number))) == ""
		if len(c.values) < 2 || c.doubtful || isDrawn || shapes[c.skeleton] == nil && len(shapes) == mostShapes {
			continue
		}
		l := newLexer(strings.TrimLeft(line, "- "), g.Names)
		if _, isBoard := g.board(&l); isBoard && !l.kind.isWord() {
			continue
		}
		s := cmp.Or(shapes[c.skeleton], &shape{kind: echoItem})
		if s.lines++; len(s.sample) < sampleSize {
			s.sample = append(s.sample, c)
		}
		shapes[c.skeleton] = s
	}
	maps.DeleteFunc(shapes, func(_ string, s *shape) bool { return s.lines < fewestLines || !g.assignRoles(s) })
	var commonest *shape
	for _, skeleton := range slices.Sorted(maps.Keys(shapes)) {
		if s := shapes[skeleton]; commonest == nil || s.lines > commonest.lines {
			commonest = s
		}
	}
	if commonest != nil {
		commonest.kind = moveItem
	}
	return shapes
}

// mostly reports whether a test holds for nine in ten of the sample's lines.
func (s *shape) mostly(test func(values []pegName) bool) bool {
	failed := 0
	for _, c := range s.sample {
		if !test(c.values) {
			failed++
		}
	}
	return failed*10 <= len(s.sample)+3
}

// liveColumns leaves out the columns that never change, which are text, and
// those that count up or hold large numbers, such as steps and times.
func (g *grammar) liveColumns(s *shape) (live []int) {
	for i, first := range s.sample[0].values {
		changes, unlike := false, 0
		for line, c := range s.sample[1:] {
			value, previous := c.values[i].value, s.sample[line].values[i].value
			changes = changes || value != previous
			if value > previous || first.kind == number && int(value) > max(g.disks, g.pegs) {
				unlike++
			}
		}
		counts := (first.kind == number || i == 0 && len(s.sample[0].values) > 2) && unlike*4 > (len(s.sample)-1)*3
		if s.sample[0].before[i] == diskWord && first.kind == number || changes && !counts {
			live = append(live, i)
		}
	}
	return live
}

// assignRoles takes the live columns as disk, source and target, in that order
// unless their kinds, their words or -columns say otherwise.
func (g *grammar) assignRoles(s *shape) bool {
	first, pegs := s.sample[0], g.liveColumns(s)
	s.roles, s.lead = make([]role, len(first.values)), inShape
	if g.Columns != nil && len(pegs) >= len(g.Columns) {
		for i, role := range g.Columns {
			s.roles[pegs[len(pegs)-len(g.Columns)+i]] = role
		}
	} else {
		isNumber := func(i int) bool { return first.values[i].kind == number }
		isDisk := func(i int) bool { return isNumber(i) && first.before[i] == diskWord }
		disk := slices.IndexFunc(pegs, isDisk)
		named := disk >= 0 || len(pegs) == 2
		if !named {
			disk = slices.IndexFunc(pegs, func(i int) bool { return isNumber(i) && first.before[i].in(0, otherWord) })
		}
		if disk >= 0 {
			s.roles[pegs[disk]] = diskRole
			pegs = slices.Delete(pegs, disk, disk+1)
		}
		for named && len(pegs) > 2 && pegs[0] < slices.Index(s.roles, diskRole) { // a depth, say
			pegs = pegs[1:]
		}
		if len(pegs) != 2 || slices.ContainsFunc(pegs, isDisk) {
			return false
		}
		s.roles[pegs[0]], s.roles[pegs[1]] = fromRole, toRole
		for i, value := range first.values { // the same disk on every line
			if disk < 0 && s.roles[i] == noRole && first.before[i] == otherWord && int(value.value) <= g.disks && s.mostly(func(v []pegName) bool { return v[i] == value }) {
				s.roles[i], named = diskRole, false
			}
		}
		if first.before[pegs[0]].in(toWord, targetWord) || first.before[pegs[1]].in(fromWord, sourceWord, backArrow) {
			s.roles[pegs[0]], s.roles[pegs[1]] = toRole, fromRole
		}
		if named && !first.before[pegs[1]].in(0, otherWord) {
			s.lead = noLead
		}
	}
	return s.mostly(func(values []pegName) bool {
		m, ok := s.move(values)
		return ok && m.from.kind == m.to.kind && m.from != m.to && (m.to.kind != number || g.Names != nil || g.isPeg(m.from) && g.isPeg(m.to))
	})
}

func (s *shape) move(values []pegName) (m written, ok bool) {
	m = noMove
	m.lead = s.lead
	return m, m.fill(s.roles, values)
}

// withoutPrompt looks just above the first move for one line that ends in the same
// shape, as a program's prompt makes its first move do, and cuts the prompt off.
func (g *grammar) withoutPrompt(f frame, first item) (bare frame, found bool) {
	const mostLines = 12 // a board may stand between
	model, start, number, prompts := g.cast(first.text).skeleton, 0, f.line, 0
	for line := range strings.Lines(f.text) {
		if number >= first.line {
			break
		}
		if end := strings.TrimSpace(line); number >= first.line-mostLines && len(line) < longestShape && strings.HasSuffix(g.cast(end).skeleton, model) {
			for l := newLexer(line, g.Names).peek(); l.kind > endOfLine; l.next() {
				if !l.kind.in(colon, fullStop, comma) && g.cast(strings.TrimSpace(line[l.start:])).skeleton == model {
					bare, prompts = frame{f.text[:start] + f.text[start+l.start:], f.line, f.sealed}, prompts+1
					break
				}
			}
		}
		start, number = start+len(line), number+1
	}
	return bare, prompts == 1
}
