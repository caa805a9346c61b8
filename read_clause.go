package main

import (
	"slices"
	"strings"
)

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
	disk     int // or anyDisk
	from, to pegName
	values   [maxValues]pegName
	count    int // of values

	expects   kind // fromWord or toWord, while its peg is still to come
	verb      bool
	command   bool // the verb came first
	plain     bool // and in its plain form, unlike "moving"
	saysDisk  bool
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
	c := clause{disk: anyDisk}
	for !l.kind.endsLine() && g.take(&c, l) {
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
		return c.count < 2 && !c.to.given() && !c.empty()
	case comma, semicolon, colon, bar:
		c.gap = k
		if k == colon && c.bare() && c.count > 0 && l.peek().kind == verb { // "Phase 2: move ..."
			return false
		}
		return !c.empty() || c.verb && k == colon
	case andWord:
		return !c.bare() || c.count == 0
	case pegWord, filler:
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
	case c.count >= 2 && c.gap != c.join, c.count == maxValues, c.restsOn:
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
	}
	c.saysDisk = true
	return true
}

// diskOfSize returns the disk that a sizeWord's value names. Only three disks
// have a middle one.
func (g *grammar) diskOfSize(size int) (disk int, ok bool) {
	return []int{1, 2, g.disks}[size], size != 1 || g.disks == 3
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

// fill gives each value its role.
func (m *written) fill(roles []role, values []pegName) bool {
	for i, value := range values {
		switch roles[i] {
		case fromRole:
			m.from = value
		case toRole:
			m.to = value
		case diskRole:
			m.disk = value.value
			if value.kind != number {
				return false
			}
		}
	}
	return true
}

// wholeMove reads a clause and, after it, a remark that names its disk, as in
// "A to C (disk 1)". It also reads two letters side by side, as in "AC".
func (g *grammar) wholeMove(l *lexer) (c clause, m written, whole bool) {
	if from, to, ok := g.pegPair(l); ok && from.kind == letter {
		l.next()
		return clause{disk: anyDisk, count: 2}, between(from, to), true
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
	numberInBrackets := l.kind == opener && after.kind == number && after.peek().kind == closer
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
