package main

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The reader's grammar for one line: its sentences, and the clause that states a move.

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
	emit      func(itemKind, written)
	heading   bool
	mood      mood
	label     int32  // the number before the next move, or noLabel
	step      int32  // that, or the number of its step, or 0
	moves     int    // on this line
	earlier   int    // on the lines above
	wasBare   bool   // the last move had no words
	model     string // its text
	modelCast cast   // of that, once it is needed
	unread    int    // where the text begins that no move has taken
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
		m.amongWords = p.isAmongWords(&c, m, first)
		p.wholeClause(&c, m)
	case p.mood < prose:
		p.partClause(&c, m)
	default:
		p.proseClause(&c, m, whole)
	}
	_, _, isPair := p.pegPair(p.lexer)
	opensClause := isPair || p.kind.in(verb, diskWord, pegWord, stepWord, andWord, fromWord, filler) || p.text == "To" ||
		p.kind.in(sizeWord, side) && first.kind.in(sizeWord, side)
	if p.start == first.start || p.kind.isWord() && !opensClause {
		p.skipToken()
	}
}

// isAmongWords reports whether a clause is two numbers with words around them, and nothing
// that only a move would have: a disk, an arrow, a peg, the word "move" or more moves beside it.
func (p *lineParser) isAmongWords(c *clause, m written, first lexer) bool {
	hasWords := p.kind == otherWord || c.verb && (c.bare() || c.dashed)
	isInRun := p.moves > 0 && !c.verb || p.kind.in(comma, semicolon, andWord, number)
	if !hasWords || isInRun || m.disk != anyDisk || m.to.kind != number {
		return false
	}
	for l := first; l.start < p.start && l.kind != endOfText; l.next() {
		if l.kind.in(arrow, backArrow, pegWord, diskWord, colon) || strings.EqualFold(l.text, "move") {
			return false
		}
	}
	return true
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
// "Move 3 of 7:". A board's first stack is none of those.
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
		if isCount := indexFold([]string{"move", "moves"}, l.text) >= 0; isCount && l.peek().kind.in(colon, closer, dash) {
			l.next() // "7 moves:"
		}
		if worded && (l.text == "/" || l.text == "of") && l.peek().kind == number {
			l = l.peek().peek()
		}
		switch next := l.peek(); {
		case p.kind == opener && l.kind == closer && p.isBoard(*p.lexer):
			return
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
		label := p.source[p.start:l.pos]
		isInBrackets := strings.Count(label, "(") > strings.Count(label, ")")
		for ; moves < 3 && l.kind.in(colon, closer, fullStop, dash) && !isInBrackets; moves++ {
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

// sentenceEnds are the ways to part the moves of one line.
var sentenceEnds = strings.NewReplacer(",", ".", ";", ".", " then ", ".", " and ", ".")

// doubtUnread holds a sentence beside a move to the rule for lines: if it is spelled nearly as
// the move is, it is not passed over. It takes the text from the last move, or from the line's start.
func (p *lineParser) doubtUnread(end int) {
	text := p.source[min(p.unread, end):end]
	p.unread = end
	if p.model == "" || !strings.ContainsFunc(text, unicode.IsLetter) {
		return
	}
	sentences := strings.Split(sentenceEnds.Replace(" "+text), ".")
	if p.moves > 0 || len(sentences) == 1 { // the first is then the rest of a move's own
		sentences = sentences[1:]
	}
	for _, sentence := range sentences {
		if p.isNearModel(sentence) || p.isNearModel(afterLabel(sentence)) {
			p.emit(foreignItem, noMove)
		}
	}
}

// isNearModel wants words on both sides, as bare values beside a move are likelier a board.
func (p *lineParser) isNearModel(sentence string) bool {
	const aWordOrTwo = 12 // bytes
	if len(sentence) > len(p.model)+aWordOrTwo || !strings.Contains(strings.TrimSpace(sentence), " ") {
		return false
	}
	if p.modelCast.parts == nil {
		p.modelCast = p.castWithParts(p.model)
	}
	other := p.castWithParts(sentence)
	return other.hasWord() && p.modelCast.hasWord() && p.isNearly(other, p.modelCast)
}

func (p *lineParser) count(c *clause, m written) {
	p.model, p.modelCast = p.source[c.start:c.end], cast{}
	p.doubtUnread(c.start)
	p.unread = c.end
	if m.label == noLabel {
		m.label = p.label
	}
	m.step, p.step = p.step, 0
	m.isUnworded = m.disk == anyDisk && m.from.kind == number && !c.from.given() && !c.saysPeg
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

// A clause is what a run of tokens says about one move. The grammar is a set of
// slots, filled in any order:
//
//	disk    "disk 2", "the smallest disk"
//	source  "from X", or the value before "to" or an arrow
//	target  "to X", "onto X", "-> X"
//	values  whatever has no word to give it a role, as in "2 A C"
//
// Verbs, fillers and punctuation may come between them. Any other word ends
// the clause.
type clause struct {
	disk       int // or anyDisk
	from, to   pegName
	values     [maxValues]pegName
	count      int // of values
	start, end int // in the text, up to its last value

	expects   kind // fromWord or toWord, while its peg is still to come
	verb      bool
	command   bool // the verb came first
	plain     bool // and in its plain form, unlike "moving"
	saysDisk  bool
	saysPeg   bool // before its first value
	saysOne   bool // a 1 stood before that word
	directed  bool // it has "from", "to" or an arrow
	dashed    bool // the arrow is a mere dash
	backwards bool // the arrow points left
	byNoun    bool // "source" or "target" gave a role
	restsOn   bool // "on" gave the target, which may yet prove to be the source
	bracketed bool
	gap, join kind // the punctuation since the last value, and between the first two
}

const maxValues = 6

func (c *clause) empty() bool {
	return c.count == 0 && !c.saysDisk && !c.from.given() && !c.to.given() && c.expects == 0
}

// bare reports whether the clause is nothing but values.
func (c *clause) bare() bool { return !c.to.given() && !c.from.given() && !c.directed && !c.saysDisk }

// clause reads tokens for as long as they can belong to one move.
func (g *grammar) clause(l *lexer) clause {
	c := clause{disk: anyDisk, start: l.start, end: l.start}
	for !l.kind.endsLine() && g.take(&c, l) {
		if l.kind.isValue() {
			c.end = l.pos
		}
		l.next()
	}
	return c
}

// take adds the lexer's token to the clause, if it belongs there.
func (g *grammar) take(c *clause, l *lexer) bool {
	k := g.kindInContext(c, l)
	if c.to.given() && c.expects == 0 && !c.restsOn && !g.mayFollowTarget(c, l, k) {
		return false
	}
	switch k {
	case number, letter, side, ownName:
		return g.takeValue(c, l, pegName{k, int32(l.value)})
	case verb:
		if word := strings.ToLower(l.text); c.empty() && !strings.HasSuffix(word, "s") {
			c.command = true
			c.plain = !strings.HasSuffix(word, "ing") && !strings.HasSuffix(word, "ed")
		}
		c.verb = true
		return (!c.bare() || c.count < 2) && (c.expects == 0 || c.gap != comma)
	case diskWord:
		return g.takeDisk(c, l)
	case sizeWord:
		return g.takeSize(c, l)
	case fromWord, toWord, onWord, arrow, backArrow, sourceWord, targetWord:
		return c.takeRole(k)
	case dash:
		next := l.peek()
		if next.kind == number && next.start == l.pos && l.start > 0 && !isAlphanumeric(l.source[l.start-1]) {
			return false // a negative number
		}
		if c.count > 0 && c.gap == 0 && c.expects == 0 && (next.kind.isValue() || next.kind == pegWord) {
			c.dashed = true
			return c.takeRole(arrow)
		}
		c.gap = k
		return !c.empty() || c.verb
	case opener:
		return g.takeOpener(c, l)
	case closer:
		endsLabel := c.bare() && !c.bracketed && l.peek().kind.in(verb, diskWord) // "Q1) Move ..."
		return c.count < 2 && !c.to.given() && !c.empty() && !endsLabel
	case comma, semicolon, colon, bar:
		c.gap = k
		if k == colon && c.bare() && c.count > 0 && l.peek().kind == verb { // "Phase 2: move ..."
			return false
		}
		return !c.empty() || c.verb && k == colon
	case andWord:
		return !c.bare() || c.count == 0
	case pegWord, filler:
		c.saysPeg = c.saysPeg || k == pegWord && c.count == 0
		return true
	}
	return false
}

// kindInContext settles the words that can be two things.
func (g *grammar) kindInContext(c *clause, l *lexer) kind {
	switch l.kind {
	case letter, ownName:
		if l.text == "n" && l.kind == letter && g.pegs < 14 { // "move n-1 disks"
			return manyWord
		}
		if l.text == "a" || l.text == "A" && c.empty() || l.text == "I" && c.empty() {
			next := l.peek().kind
			if next.in(verb, diskWord, sizeWord, filler, spareWord) && c.expects == 0 {
				return filler
			}
			if next.in(pegWord, spareWord) || next == otherWord && l.text != "A" {
				return otherWord
			}
		}
	case side:
		if l.peek().kind == diskWord {
			return sizeWord
		}
	case manyWord:
		if l.peek().kind == diskWord { // "the remaining disk"
			return filler
		}
	case pegWord: // "tower A" and "the left tower", but not "move the tower"
		if next := l.peek().kind; c.empty() && !next.isValue() && next.in(fromWord, toWord, filler, verb) {
			return manyWord
		}
	case ordinal:
		if c.expects != 0 {
			return number
		}
		if !l.peek().kind.in(diskWord, sizeWord, pegWord) {
			return filler
		}
	case numberWord:
		next := l.peek().kind
		if c.expects != 0 && next != pegWord {
			return number
		}
		if l.value == 1 && next == diskWord {
			return filler
		}
	case sourceWord, targetWord, spareWord: // "from the source peg A"
		if c.expects != 0 {
			return filler
		}
	}
	return l.kind
}

// mayFollowTarget allows "to C from A" and "to the right peg".
func (g *grammar) mayFollowTarget(c *clause, l *lexer, k kind) bool {
	if k == pegWord {
		return !l.peek().kind.isValue()
	}
	if c.from.given() || c.count > 0 && !c.verb {
		return false
	}
	if k == comma {
		k = l.peek().kind
	}
	return k == fromWord || k == sourceWord || c.count == 0 && c.disk == anyDisk && k.in(verb, diskWord)
}

func (g *grammar) takeValue(c *clause, l *lexer, value pegName) bool {
	switch {
	case c.expects == fromWord:
		c.from, c.expects = value, 0
	case c.expects == toWord:
		c.to, c.expects = value, 0
	case c.count >= 2 && c.gap != c.join, c.count == maxValues, c.restsOn, c.count >= 2 && l.labelsAMove():
		return false // the next move, as in "1 3, 1 2"
	case g.Columns != nil && c.count == len(g.Columns):
		return false
	default:
		if c.count == 1 {
			c.join = c.gap
		}
		c.values[c.count] = value
		c.count++
	}
	c.gap = 0
	return true
}

// labelsAMove recognizes the "5:" of "A C   5: B A", where a list stands in columns.
func (l lexer) labelsAMove() bool {
	before := l.source[:l.start]
	isApart := strings.HasSuffix(before, "  ") || strings.HasSuffix(before, "\t")
	if l.kind != number || l.pos == len(l.source) {
		return false
	}
	isLabel := l.source[l.pos] == ':' || isApart && strings.IndexByte(".)", l.source[l.pos]) >= 0
	if !isLabel {
		return false
	}
	first := l.peek().peek()
	return first.kind.isValue() && first.peek().kind.isValue()
}

func (c *clause) takeRole(k kind) bool {
	role := toWord
	switch {
	case c.expects != 0 && k == toWord: // "on to"
		return c.expects == toWord
	case c.expects != 0:
		return false
	case k == fromWord || k == sourceWord:
		role = fromWord
		if c.from.given() {
			return false
		}
	case c.restsOn: // "the disk on A goes to C"
		if c.from.given() || c.count > 0 {
			return false
		}
		c.from, c.to = c.to, pegName{}
	}
	if role == toWord {
		c.restsOn = k == onWord && !c.from.given() && c.count == 0
	}
	c.expects = role
	c.backwards = c.backwards || k == backArrow
	c.byNoun = c.byNoun || k == sourceWord || k == targetWord
	c.directed = c.directed || k.in(fromWord, toWord, arrow, backArrow)
	return true
}

// takeDisk reads "disk" and its number, if it has one.
func (g *grammar) takeDisk(c *clause, l *lexer) bool {
	next := l.peek()
	for next.accept(filler, colon, fullStop) && next.start < l.pos+len(" number: ") {
	}
	if next.kind == opener && next.peek().peek().kind == closer { // "disk (3)"
		next.next()
	}
	if next.kind == number || next.kind == numberWord {
		if c.disk != anyDisk && c.disk != next.value || c.expects != 0 {
			return false
		}
		c.disk, *l = next.value, next
	} else if c.count == 1 && c.values[0] == (pegName{number, 1}) { // "move 1 disk"
		c.count = 0
		c.saysOne = true
	}
	c.saysDisk = true
	return true
}

func (g *grammar) takeSize(c *clause, l *lexer) bool {
	disk, ok := g.diskOfSize(l.value)
	if !ok || c.disk != anyDisk || !l.peek().kind.in(diskWord, fromWord, numberWord) {
		return false
	}
	c.disk, c.saysDisk = disk, true
	if l.peek().kind == numberWord { // "the smallest one"
		l.next()
	}
	return true
}

// takeOpener passes over an aside, as in "from A (the left peg) to C". Other
// brackets are punctuation, unless they open a list.
func (g *grammar) takeOpener(c *clause, l *lexer) bool {
	if l.text == "(" && c.expects == 0 && (c.saysDisk || c.from.given()) {
		aside := l.peek()
		for range 6 {
			if aside.kind.endsLine() || aside.kind.in(closer, arrow, dash, toWord, fromWord, comma) {
				break
			}
			aside.next()
		}
		if aside.kind == closer {
			*l = aside
			return true
		}
	}
	listForPeg := l.text == "[" && c.expects != 0 && l.peek().peek().kind != closer
	afterName := c.bare() && c.count > 0 && c.values[0].kind != number
	if l.text == "{" || listForPeg || afterName || c.count > 1 {
		return false
	}
	c.bracketed = true
	return l.peek().kind != opener
}

// move returns the move that a clause states, if it is whole.
func (g *grammar) move(c *clause) (m written, whole bool) {
	m = written{from: c.from, to: c.to, disk: int32(c.disk), label: noLabel}
	values := c.values[:c.count]
	switch {
	case c.expects != 0, c.byNoun && !c.verb && c.disk == anyDisk, c.restsOn && !c.verb:
		return m, false
	case c.to.given():
		if n := len(values); !m.from.given() && n > 0 {
			m.from, values = values[n-1], values[:n-1]
		}
		if c.verb && m.from.kind == number && m.to.kind != number && c.disk == anyDisk && !c.from.given() {
			m.from, values = pegName{}, c.values[:c.count] // "move 1 to C"
		}
		if c.backwards {
			m.from, m.to = m.to, m.from
		}
		m.lead = beforeMove
	case c.from.given():
		return m, false
	case len(values) == len(g.Columns) && c.disk == anyDisk && g.Columns != nil:
		return m, m.fill(g.Columns, values)
	case len(values) == 3 && values[0].kind != number:
		return m, c.disk == anyDisk && m.fill([]role{fromRole, toRole, diskRole}, values)
	case len(values) >= 2:
		n := len(values)
		m.from = values[n-2]
		m.to = values[n-1]
		values = values[:n-2]
		m.lead = inColumns
	default:
		return m, false
	}
	switch {
	case len(values) == 0:
		m.lead = noLead
		if c.saysOne {
			m.lead = oneDisk
		}
		return m, m.to.given() && (m.from.given() || m.disk != anyDisk)
	case len(values) > 1 || values[0].kind != number:
		return m, false
	case c.disk != anyDisk: // "4 Move disk 1 ...", but not "Move disk 1 and 2 ..."
		m.lead = noLead
		return m, !c.command
	}
	m.disk = values[0].value
	return m, true
}

// wholeMove reads a clause and, after it, a remark that names its disk, as in
// "A to C (disk 1)". It also reads two letters side by side, as in "AC".
func (g *grammar) wholeMove(l *lexer) (c clause, m written, whole bool) {
	if from, to, ok := g.pegPair(l); ok && from.kind == letter {
		l.next()
		return clause{disk: anyDisk, count: 2, start: l.start, end: l.start}, between(from, to), true
	}
	c = g.clause(l)
	m, whole = g.move(&c)
	whole = whole && (!m.from.given() || m.from.kind == m.to.kind || g.Names != nil)
	if !whole || m.disk != anyDisk || l.kind.endsLine() {
		return c, m, whole
	}
	after := *l
	for after.accept(comma, colon, dash, opener, bar, semicolon) && after.start < l.start+8 {
	}
	if slices.Contains([]string{"using", "with", "carrying", "for"}, strings.ToLower(after.text)) {
		after.next()
	}
	numberInBrackets := l.kind == opener && after.kind == number && after.peek().kind == closer && !g.isBoard(*l)
	if numberInBrackets && !c.bare() && !c.bracketed { // "A->C (2)"
		m.label, *l = int32(after.value), after.peek()
	} else if after.kind.in(diskWord, verb, filler, sizeWord) {
		remark := g.clause(&after)
		namesOnlyDisk := remark.disk != anyDisk && remark.count == 0 && !remark.directed && !remark.to.given()
		if namesOnlyDisk && !after.kind.isWord() {
			m.disk, *l = int32(remark.disk), after
		}
	} else if disk := after.peek(); after.kind == otherWord && disk.accept(diskWord) && disk.kind == number {
		m.label = int32(disk.value) // which is the move's own disk, if every move has one
	}
	return c, m, whole
}

// pegPair reads a token such as "AC" or "13" as two pegs, unless it names one.
func (g *grammar) pegPair(l *lexer) (from, to pegName, ok bool) {
	if len(l.text) != 2 || g.Names != nil || !l.kind.in(otherWord, number) || l.value > 9 && l.value <= g.pegs {
		return from, to, false
	}
	first := newLexer(l.text[:1], nil)
	second := newLexer(l.text[1:], nil)
	from, to = first.peg(), second.peg()
	return from, to, to.kind.isValue() && g.isPeg(from) && g.isPeg(to) && max(from.value, to.value) < 8
}
