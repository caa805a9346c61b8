package main

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// A sentence that opens as a move must be one. Any other sentence is prose, and
// what looks like a move in it becomes one of the doubtful items.

// A mood says how to take the next clause of a line.
type mood uint8

const (
	strict mood = iota // it may be a move, even of bare values
	wordy              // it may be a move if it has "to" or an arrow
	prose              // it is never a move
)

// A lineParser turns one line, or one cell of a table, into items.
type lineParser struct {
	*grammar
	*lexer
	emit    func(itemKind, written)
	heading bool
	mood    mood
	label   int32 // the number before the next move, or noLabel
	step    int32 // that, or the number of its step, or 0
	moves   int   // on this line
	earlier int   // on the lines above
	wasBare bool  // the last move had no words
	sentenceSoFar
}

// A sentenceSoFar is what the words so far have shown.
type sentenceSoFar struct {
	before    kind // the last token that no clause wanted
	opened    bool // with an imperative
	supposing bool
	sweeping  bool      // this phrase is about several disks
	reported  bool      // it has had its item
	loose     []pegName // values that belong to no move
	pegLast   bool
	foreign   bool    // it has unknown words
	glossed   written // the move on which it is a remark
}

// readClause reads one clause and reports it. It always moves on.
func (p *lineParser) readClause() {
	first := *p.lexer
	c, m, whole := p.wholeMove(p.lexer)
	switch {
	case c.empty() && !c.command:
	case p.kind == symbol && sum.MatchString(p.text) && p.moves == 0 && !c.directed: // "7 moves (2^3 - 1)"
		p.report(strayItem, noMove)
	case p.ordersSomething(&c, first):
		p.report(supposedItem, noMove)
	case p.atSeveralDisks(&c, whole):
		if c.command && p.mood <= wordy {
			p.report(outlineItem, noMove)
		}
		p.mood = prose
		p.sweeping = true
		p.opened = false
		p.reported = true
		p.supposing = p.supposing || c.command
	case whole && p.mood < prose:
		p.wholeClause(&c, m)
	case p.mood < prose:
		p.partClause(&c, m)
	default:
		p.proseClause(&c, m, whole)
	}
	_, _, isPair := p.pegPair(p.lexer)
	opensClause := isPair || p.kind.in(verb, diskWord, pegWord, stepWord, andWord, fromWord, filler) || p.text == "To"
	if p.start == first.start || p.kind.isWord() && !opensClause {
		p.skipToken()
	}
}

// ordersSomething recognizes an order with no disk or peg in it, like "take that
// back", but not "we can move it".
func (p *lineParser) ordersSomething(c *clause, first lexer) bool {
	ended := p.kind.endsLine() || p.kind == fullStop
	opens := !p.before.isWord() || first.kind == filler
	return c.empty() && c.plain && ended && opens && first.peek().kind == filler
}

func (p *lineParser) report(kind itemKind, m written) {
	p.emit(kind, m)
	p.mood, p.reported = prose, true
}

// atSeveralDisks reports whether a clause ran into the likes of "disks", "two
// smaller disks", "n-1" or "tower".
func (p *lineParser) atSeveralDisks(c *clause, whole bool) bool {
	if whole {
		return p.kind == manyWord && (!c.saysDisk || !c.to.given())
	}
	if p.text == "n" || p.kind == pegWord && c.empty() {
		return true
	}
	l := *p.lexer
	for i := 0; i < 3 && c.disk == anyDisk && !c.directed && l.accept(numberWord, otherWord, sizeWord, filler); i++ {
	}
	return l.kind == manyWord
}

// skipLabels passes over bullets and the likes of "3.", "(3)", "Step 3" and
// "Move 3 of 7:".
func (p *lineParser) skipLabels() {
	for {
		l := *p.lexer
		rest := p.source[p.start:]
		if strings.HasPrefix(rest, "[x] ") || strings.HasPrefix(rest, "[ ] ") && l.peek().peek().kind.isWord() {
			p.skipTo(p.start + len("[x] "))
			continue
		}
		if p.moves == 0 && p.isBullet() || l.kind == decimal && l.peek().kind.isWord() || l.kind == andWord {
			p.next()
			continue
		}
		counted := l.kind == stepWord || l.kind == ordinal
		worded := counted || l.kind == verb && !strings.HasSuffix(l.text, "s")
		if l.kind != ordinal && (worded || l.kind == opener) {
			for l.next(); l.kind == filler || l.kind == fullStop; l.next() {
			}
		}
		step := l.value
		if !l.accept(number, ordinal) {
			return
		}
		if counted && l.peek().kind.in(colon, comma, dash) {
			l.accept(verb, stepWord) // "1st move:"
		}
		if worded && (l.text == "/" || l.text == "of") && l.peek().kind == number {
			l = l.peek().peek()
		}
		switch next := l.peek(); {
		case l.kind.in(colon, fullStop, closer) && (worded || !next.kind.endsLine() && next.kind != comma),
			l.kind == dash && next.mayFollowLabel(),
			l.kind == arrow && next.kind.in(diskWord, verb):
			l = next
		case p.kind == stepWord:
			l.accept(comma, dash)
		case !worded || !l.kind.endsLine():
			return
		case step != p.earlier+1: // "Move 3" alone is a heading, or all that is left of a move
			p.emit(strayItem, noMove)
		}
		if step == 1 && p.kind != ordinal {
			p.emit(seamItem, noMove)
		}
		p.step = int32(step)
		if !worded {
			p.label = int32(step)
		}
		*p.lexer = l
	}
}

// mayFollowLabel tells "1 - 3 -> 2", which has a label, from "1-3" and "1-3 -> 1-2".
func (l lexer) mayFollowLabel() bool {
	if l.kind != number {
		return !l.kind.endsLine()
	}
	afterTarget := l.peek().peek().peek()
	isChain := afterTarget.kind == dash && afterTarget.peek().kind == number
	return l.peek().kind.in(arrow, toWord) && !isChain
}

// skipTitle passes over a label of any words, if a run of moves follows it.
func (p *lineParser) skipTitle() {
	for l := *p.lexer; !l.kind.endsLine() && !l.kind.in(arrow, notWord, doubtWord) && l.start < p.start+60; l.next() {
		run, moves := l.peek(), 0
		for ; moves < 3 && l.kind.in(colon, closer, fullStop, dash); moves++ {
			if _, m, whole := p.wholeMove(&run); !whole || m.from.given() && !p.isPeg(m.from) {
				break
			}
			for run.accept(comma, semicolon, fullStop, closer, andWord) {
			}
		}
		if moves == 3 {
			first := *p.lexer
			if _, _, isMove := p.wholeMove(&first); !isMove || first.start > l.start && l.kind != dash {
				*p.lexer = l.peek()
				p.emit(seamItem, noMove)
			}
			return
		}
	}
}

func (p *lineParser) isBullet() bool {
	if p.kind == dash {
		return p.pos == len(p.source) || !isDigit(p.source[p.pos])
	}
	return p.kind.in(arrow, bar, comma, semicolon) || p.kind == symbol && strings.Contains("+•◦·▪‣●▶►✓✔✅", p.text)
}

// listWords announce moves, when a colon follows.
var listWords = regexp.MustCompile(`(?i)\b(moves|steps|solution|answer|sequence|output|path)( are| is)?[\s*_"]*$`)

// skipToken passes over a token that no clause wants, and takes the mood from it.
func (p *lineParser) skipToken() {
	skipped := p.kind
	switch skipped {
	case endOfText, endOfLine:
		return
	case fullStop, semicolon:
		p.endSentence()
		p.mood = min(p.mood, wordy)
	case colon:
		p.mood = prose
		if p.before.isWord() && listWords.MatchString(p.source[max(p.start-24, 0):p.start]) && !p.peek().isLoneCount() {
			p.mood, p.sentenceSoFar = strict, sentenceSoFar{}
		}
	case ellipsis:
		p.ellipsis()
	case comma, closer:
		p.sweeping = false
	case bar:
		p.mood = max(p.mood, wordy)
	case undoWord:
		p.report(supposedItem, noMove)
	default:
		p.mood, p.pegLast = prose, p.pegLast && (!p.peek().kind.isWord() || p.text[0] >= utf8.RuneSelf)
		p.supposing = p.supposing || skipped == doubtWord
		p.sweeping = p.sweeping || skipped == manyWord
		p.reported = p.reported || p.sweeping
		p.foreign = p.foreign || skipped.in(otherWord, symbol)
	}
	p.before = skipped
	p.next()
}

// isLoneCount reports whether the rest of the line is one number, like 7 or 1,023.
func (l lexer) isLoneCount() bool {
	rest := l.source[l.start:min(l.start+40, len(l.source))]
	return loneCount.MatchString(rest[:lineEnd(rest, 0)])
}

var loneCount = regexp.MustCompile(`^\d+(,\d\d\d)*\W*([a-zA-Z(].*)?$`)

func (p *lineParser) ellipsis() {
	next := p.peek()
	switch {
	case p.mood != strict:
	case p.moves == 1 && !strings.HasSuffix(strings.TrimRight(p.source[:p.start], " "), ","):
		p.emit(trailItem, noMove)
	case p.moves == 0 && next.kind.isWord() && next.kind != andWord:
		p.emit(gapItem, noMove)
	default:
		p.emit(cutItem, noMove)
	}
}

// wholeClause reports a move, unless its surroundings make it something else.
func (p *lineParser) wholeClause(c *clause, m written) {
	worded := !c.bare() && !c.dashed || c.saysDisk
	justValues := !worded && !c.verb && !c.bracketed && p.moves == 0
	_, _, pairFollows := p.pegPair(p.lexer)
	moveFollows := pairFollows || strings.EqualFold(p.text, "then")
	runsOn := p.kind.in(otherWord, notWord, doubtWord, andWord, symbol, colon) && !moveFollows ||
		p.kind == dash && p.peek().kind == number
	wavers := strings.EqualFold(p.text, "or") || p.text == "?" || p.text == "/" && p.peek().peek().kind.endsLine()
	isDifference := c.dashed && justValues && m.from.kind == number && !p.isPeg(m.from) // "8 - 1"
	switch {
	case !c.verb && !c.saysDisk && (p.text == "means" || p.text == "is"): // "A -> B means ..."
		p.report(supposedItem, m)
		p.supposing = true
	case isDifference && p.earlier == 0 && p.Names == nil:
		p.report(foreignItem, m)
	case p.mood == wordy && !worded: // "See fig. 1, 2"
		p.report(asideItem, m)
	case wavers || p.kind == decimal, // "A to C or B"
		p.moves > 0 && c.bare() && !p.wasBare: // "A to C B A"
		p.report(brokenItem, m)
	case justValues && runsOn && p.kind != andWord && p.isPeg(m.from) && p.isPeg(m.to) && m.from != m.to: // "1 3 oops"
		p.report(foreignItem, m)
	case runsOn && (justValues || !worded && c.verb && !c.command): // "A, B and C are the pegs", a date
		p.report(strayItem, noMove)
	case runsOn && p.mood == wordy && p.moves == 0 && !c.verb && !c.saysDisk: // "Solved! A -> C complete"
		p.report(mentionItem, m)
	case p.heading:
		p.report(orderItem, m)
	default:
		p.count(c, m)
	}
}

func (p *lineParser) count(c *clause, m written) {
	if m.label == noLabel {
		m.label = p.label
	}
	m.step, p.step = p.step, 0
	p.wasBare = c.bare()
	if m.from.given() || c.command {
		p.emit(moveItem, m)
	} else { // "Disk 1 is moved to C"
		p.emit(echoItem, m)
	}
	p.moves++
	p.label = noLabel
	p.sentenceSoFar = sentenceSoFar{}
	for p.accept(closer) {
	}
	p.skipSignBeforeLike(c)
	// What follows a bracket, a dash or a colon is a remark on the move.
	if p.kind == opener && !c.bracketed || p.kind.in(dash, colon, comment) {
		p.mood, p.glossed = prose, m
	} else {
		p.accept(fullStop, comma, semicolon)
	}
}

// skipSignBeforeLike passes over any sign that stands between two moves of one form.
func (p *lineParser) skipSignBeforeLike(c *clause) {
	next := *p.lexer
	for i := 0; i < 3 && next.accept(arrow, bar, symbol); i++ {
	}
	if next.start == p.start || next.kind.endsLine() || p.isBoard(next) {
		return
	}
	after := next
	other, m, whole := p.wholeMove(&after)
	isAlike := other.count == c.count && other.bracketed == c.bracketed && other.dashed == c.dashed &&
		other.bare() == c.bare()
	isLone := c.bare() && !c.bracketed && m.from.kind == number // "3 2" may as well be a peg's disks
	if whole && isAlike && !isLone && p.isPeg(m.from) && p.isPeg(m.to) {
		*p.lexer = next
	}
}

// partClause reports a clause that opens a sentence and is no whole move.
func (p *lineParser) partClause(c *clause, m written) {
	ended := p.kind.endsLine() || p.kind.in(fullStop, ellipsis) || p.text == "?"
	switch {
	case c.byNoun && !c.saysDisk: // "Source: A"
		p.mood, p.reported = prose, true
	case p.beganAsMove(c, ended) && !p.heading, p.isValuesAlone(c, ended):
		p.report(brokenItem, m)
	case p.mood == strict && !c.restsOn && (c.command && c.count > 0 || c.saysDisk && ended): // "Disk 2 moved"
		p.emit(strayItem, noMove)
		fallthrough
	default:
		p.opened = c.plain
		if p.opened && !p.heading && p.kind == sizeWord { // "Put the smallest on"
			p.emit(supposedItem, noMove)
		}
		p.mood = prose
		p.keepLoose(c)
	}
}

// isValuesAlone recognizes too few or too many values, like "A" or "1 3 2 1".
func (p *lineParser) isValuesAlone(c *clause, ended bool) bool {
	alone := ended || p.moves > 0 && !p.kind.isWord()
	return p.mood == strict && alone && c.bare() && !c.verb && (c.count > 1 || p.isPeg(c.values[0]))
}

func (p *lineParser) beganAsMove(c *clause, ended bool) bool {
	anyPeg := p.kind == numberWord || slices.Contains([]string{"a", "any", "another", "each", "every"}, p.text)
	if c.command && (c.disk != anyDisk || // "Move disk 2"
		c.expects == fromWord && !anyPeg || // "Move from", but not "Take the top disk from any peg"
		ended && (c.saysDisk || c.count > 0) || // "Move disk", "Move A"
		c.bracketed) { // "move("
		return true
	}
	return c.disk != anyDisk && c.verb && c.expects != 0 || // "Disk 2 goes on top of"
		c.directed && (c.disk != anyDisk || c.from.given() || // "Disk 2 to", "From A"
			c.count > 0 && (p.mood == strict || c.command) || // "A ->"
			c.to.given() && (ended || p.moves > 0 || c.command && c.saysDisk)) // "to C", "A -> B -> C"
}

// proseClause reports a move, or a part of one, in the middle of a sentence.
func (p *lineParser) proseClause(c *clause, m written, whole bool) {
	whole = whole && (!c.bare() && !c.dashed || c.saysDisk || c.verb && c.bracketed)
	// Parts of a move are like "puts disk 2 on top of" and "(2) -> B".
	setsOut := c.disk != anyDisk && (c.verb && c.expects != 0 || c.from.given())
	arrives := c.directed && !c.dashed && c.to.given() && (c.count > 0 || p.opened && !p.heading)
	if !whole && !setsOut && !arrives {
		p.keepLoose(c)
		return
	}
	orders := c.plain && c.disk != anyDisk && p.before != toWord || whole && p.before == colon && p.earlier+p.moves == 0
	switch {
	case p.sweeping && c.disk == anyDisk, // "all disks from A to C"
		p.glossed.to.given() && m.retells(p.glossed):
		p.reported = true
	case arrives && !whole && m.from.kind != m.to.kind && !c.verb:
		p.report(foreignItem, noMove)
	case p.before == notWord, p.moves > 0 && !m.from.given() && !orders:
		p.report(asideItem, m)
	case p.opened && !p.heading: // "Move the blue disk from C to B"
		p.report(brokenItem, m)
	case p.supposing || !whole && !orders:
		p.report(supposedItem, m)
	case orders || p.opened:
		p.report(orderItem, m)
	default:
		p.report(mentionItem, m)
	}
}

// keepLoose notes the values of a clause that is no move.
func (p *lineParser) keepLoose(c *clause) {
	if c.disk != anyDisk && len(p.loose) == 0 {
		p.loose = append(p.loose, pegName{diskWord, int32(c.disk)})
	}
	for _, value := range append(c.values[:c.count:c.count], c.from, c.to) {
		if value.given() && len(p.loose) <= maxValues && p.kind != manyWord {
			p.loose, p.pegLast = append(p.loose, value), true
		}
	}
}

// endSentence reports a sentence that has no move in known words, but has the
// values of one.
func (p *lineParser) endSentence() {
	s := p.sentenceSoFar
	p.sentenceSoFar = sentenceSoFar{}
	n := len(s.loose)
	aBetweenPegs := n >= 3 && s.loose[n-2] == pegName{letter, 0}
	if aBetweenPegs && strings.Contains(p.source[max(p.start-40, 0):p.start], " a ") {
		s.loose = slices.Delete(s.loose, n-2, n-1) // many languages have "a" for "to"
	}
	if m, ok := p.resembled(s.loose); ok && s.foreign && !s.reported {
		switch {
		case s.pegLast && m.disk != anyDisk:
			p.emit(foreignItem, m)
		case p.moves > 0:
			p.emit(asideItem, m)
		case s.pegLast && m.to.kind != number:
			p.emit(mentionItem, m)
		default:
			p.emit(strayItem, m)
		}
	}
}

// resembled returns the move that some values would be: two different pegs, and
// perhaps a disk before them.
func (g *grammar) resembled(values []pegName) (m written, ok bool) {
	isDisk := func(v pegName) bool { return v.kind.in(number, diskWord) && int(v.value) <= g.disks }
	if n := len(values); n > 2 && values[0].kind == number && (n == 4 || !isDisk(values[0])) {
		values = values[1:] // a step
	}
	n := len(values)
	if n < 2 || n > 3 {
		return m, false
	}
	m = between(values[n-2], values[n-1])
	if n == 3 {
		m.disk = values[0].value
	}
	twoPegs := m.from.kind == m.to.kind && m.from != m.to && g.isPeg(m.from) && g.isPeg(m.to)
	return m, twoPegs && (n == 2 || isDisk(values[0]))
}
