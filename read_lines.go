package main

import (
	"regexp"
	"slices"
	"strings"
)

// Moves that stand in neither a bracketed list nor a table are found sentence
// by sentence. A sentence that opens as a move must be one. Any other sentence
// is prose, and a move inside it is only a mention: it is not counted, but it
// has to repeat a move that is.

// A mood says how to take the next clause of a line.
type mood uint8

const (
	strict   mood = iota // it may be a move, even of bare values
	wordy                // it may be a move if it has "to" or an arrow
	prose                // a move is a mention
	sweeping             // the sentence is about several disks, so a mention must name one
	ignoring             // nothing is a move: this is a board, code, or what might have been
)

// A lineReader reads the rest of one line.
type lineReader struct {
	*reader
	heading   bool
	mood      mood
	announced bool   // the clause follows "Moves:"
	previous  clause // the last move on the line
	moves     int
}

func (r *reader) readSentences(m mood, heading bool) {
	s := lineReader{reader: r, mood: m, heading: heading}
	start := r.lexer
	for !r.kind.endsLine() && r.line == start.line {
		if s.mood <= wordy {
			s.skipLabels()
		}
		if !r.kind.endsLine() && (r.kind != opener || !r.readBrackets(s.mood == strict)) {
			s.readClause()
		}
	}
	if m == strict && s.moves == 0 && r.loose.moves.len > 0 && isWordless(start) {
		s.broken()
	}
}

// isWordless reports whether a line is a few values and signs, like "? -> C" or
// "-1 3". After a move, that is a damaged move.
func isWordless(l lexer) bool {
	values, signs := 0, 0
	for ; !l.kind.endsLine() && values+signs < 7; l.next() {
		switch isDrawn := l.text >= "─" && l.text <= "▟"; {
		case l.kind.isValue():
			values++
		case l.kind == decimal:
			values += 2
		case l.kind.in(symbol, dash, arrow, backArrow) && !isDrawn:
			signs++
		default:
			return false
		}
	}
	return l.kind.endsLine() && values > 0 && values+signs > 1
}

// readClause reads one clause and acts on it. It always moves on.
func (s *lineReader) readClause() {
	first := s.lexer
	if s.moves > 0 && s.atThen() {
		s.mood = min(s.mood, wordy)
	}
	c, m, whole := s.wholeMove(&s.lexer)
	switch {
	case s.mood == ignoring || c.empty() && !c.command:
	case s.atSeveralDisks(&c, whole):
		s.severalDisks(&c)
	case whole && !isBoard(first):
		s.wholeClause(&c, m)
	default:
		s.partClause(&c, first)
	}
	opensClause := s.kind.in(verb, diskWord, pegWord, stepWord, andWord, fromWord, filler) || s.isLetterPair(&s.lexer)
	if s.start == first.start || s.kind.isWord() && !opensClause {
		s.skipToken()
	}
}

func (l *lexer) atThen() bool { return l.kind == andWord && strings.EqualFold(l.text, "then") }

// atSeveralDisks reports whether a clause ran into the likes of "disks", "two
// smaller disks", "n-1" or "tower".
func (s *lineReader) atSeveralDisks(c *clause, whole bool) bool {
	if whole {
		return s.kind == manyWord && (!c.saysDisk || !c.to.given())
	}
	if s.text == "n" || s.kind == pegWord && c.empty() {
		return true
	}
	l := s.lexer
	for i := 0; i < 3 && c.disk == anyDisk && !c.directed && l.accept(numberWord, otherWord, sizeWord, filler); i++ {
	}
	return l.kind == manyWord
}

// skipLabels passes over bullets and the likes of "3.", "(3)", "Step 3" and
// "Move 3 of 7:".
func (s *lineReader) skipLabels() {
	for {
		l := s.lexer
		if rest := s.source[s.start:]; strings.HasPrefix(rest, "[x] ") || strings.HasPrefix(rest, "[ ] ") && l.peek().peek().kind.isWord() {
			s.skipTo(s.start + len("[x] "))
			continue
		}
		if s.moves == 0 && s.isBullet() || l.kind == decimal && l.peek().kind.isWord() || l.kind == andWord {
			s.next()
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
		case l.kind.in(colon, fullStop, closer) && (worded || !next.kind.endsLine() && next.kind != comma):
			l = next
		case l.kind == dash && (next.kind != number || next.peek().kind.in(arrow, toWord)) && !next.kind.endsLine():
			l = next
		case l.kind == arrow && next.kind.in(diskWord, verb):
			l = next
		case s.kind == stepWord:
			l.accept(comma, dash)
		case !worded || !l.kind.endsLine() || step != s.loose.moves.len+1:
			return
		}
		if step == 1 && s.kind != ordinal {
			s.startAgain()
		}
		s.lexer = l
	}
}

func (s *lineReader) isBullet() bool {
	if s.kind == dash {
		return s.pos == len(s.source) || !isDigit(s.source[s.pos])
	}
	return s.kind.in(arrow, bar, comma, semicolon) || s.kind == symbol && strings.Contains("+•◦·▪‣●▶►✓✔✅", s.text)
}

// listWords announce moves, when a colon follows.
var listWords = regexp.MustCompile(`(?i)\b(moves|steps|solution|answer|sequence|output|path)( are| is)?[\s*_"]*$`)

// skipToken passes over a token that no clause wants, and takes the mood from it.
func (s *lineReader) skipToken() {
	s.announced = false
	switch s.kind {
	case fullStop, semicolon:
		if s.mood > strict && !s.inCode {
			s.mood = wordy
		}
	case colon:
		if !s.inCode && listWords.MatchString(s.source[max(s.start-24, 0):s.start]) {
			s.mood, s.announced = strict, true
		} else {
			s.mood = max(s.mood, prose)
		}
	case ellipsis:
		if s.mood == strict && (s.moves == 0 || strings.HasSuffix(strings.TrimRight(s.source[:s.start], " "), ",")) {
			s.loose.cutAt(s.line)
		}
	case comma, closer, position:
	case bar:
		s.mood = max(s.mood, wordy)
	case manyWord:
		s.mood = max(s.mood, sweeping)
	case doubtWord:
		s.mood = ignoring
	case undoWord:
		if s.mood == strict {
			s.loose.fail(s.problem(s.line, "takes a move back, which a list cannot do"))
		}
		fallthrough
	default:
		s.mood = max(s.mood, prose)
	}
	s.next()
}

// isBoard reports whether a clause opens like "A: 3 2" or "Peg 1 = [3, 2]".
func isBoard(first lexer) bool {
	first.accept(arrow)
	named := first.accept(pegWord)
	if !first.kind.isValue() || first.kind == number && !named {
		return false
	}
	first.next()
	return first.kind.in(colon, opener) || first.kind == bar && !first.peek().kind.in(letter, side, ownName)
}

// severalDisks deals with the likes of "Move the top two disks to B", which is
// a plan and not a move. As a heading or before the list it does no harm.
func (s *lineReader) severalDisks(c *clause) {
	if c.command && s.mood <= wordy && !s.isHeading() && s.moves == 0 {
		s.outlined = true
		if s.loose.moves.len > 0 && s.outline == nil {
			s.outline = s.problem(s.line, "moves several disks at once")
		}
	}
	s.mood = sweeping
}

func (s *lineReader) isHeading() bool {
	text := s.lineText()
	return s.heading || strings.HasSuffix(strings.TrimRight(text, " *"), ":") || strings.HasPrefix(text, "**") && strings.HasSuffix(text, "**")
}

// wholeClause counts a move, unless its surroundings make it something else.
func (s *lineReader) wholeClause(c *clause, m written) {
	worded := !c.bare() && !c.dashed || c.saysDisk
	justValues := !worded && !c.verb && !c.bracketed && s.moves == 0
	if !c.verb && !c.saysDisk && (s.text == "means" || s.text == "is") { // "A -> B means ..."
		s.mood = max(s.mood, prose)
	}
	switch {
	case s.mood >= prose:
		if worded && m.from.given() && !c.restsOn && (s.mood == prose || c.disk != anyDisk) {
			s.mentions = append(s.mentions, mention{m, s.loose.moves.len, c.verb || c.saysDisk})
		}
	case s.mood == wordy && !worded, // "See fig. 1, 2"
		s.announced && c.join == comma && !c.bracketed && s.kind.endsLine(): // "Moves: 1,023"
		s.mood = prose
	case justValues && s.kind.in(otherWord, symbol) && s.loose.moves.len > 0, // "1 3 oops"
		s.text == "or" || s.text == "?" || s.kind == decimal, // "A to C or B"
		s.moves > 0 && c.bare() && !s.previous.bare():        // "A to C B A"
		s.broken()
	case (justValues || !worded && c.verb && !c.command) && !s.atThen() && (s.kind.in(otherWord, doubtWord, andWord, symbol, colon) || s.kind == dash && s.peek().kind == number):
		s.suspect() // "A, B and C are the pegs", "Moves 1-3 clear the way", a date
		s.mood = prose
	default:
		s.count(c, m)
	}
}

func (s *lineReader) count(c *clause, m written) {
	s.addLoose(m, s.heading || !m.from.given() && !c.command || s.kind == colon && s.peek().kind.endsLine())
	s.previous, s.moves, s.announced = *c, s.moves+1, false
	for s.accept(closer) {
	}
	// What follows a bracket, a dash or a colon is a remark on the move.
	if s.kind == opener && !c.bracketed || s.kind.in(dash, colon) {
		s.mood = prose
	} else if s.kind == fullStop || s.kind == comma || s.kind == semicolon {
		s.next()
	}
}

// partClause decides what to make of a clause that is no whole move.
func (s *lineReader) partClause(c *clause, first lexer) {
	mood, ended := s.mood, s.kind.endsLine() || s.kind.in(fullStop, ellipsis) || s.text == "?"
	s.mood = max(mood, prose)
	switch {
	case mood >= prose, c.byNoun && !c.saysDisk: // "Source: A"
	case isBoard(first):
		s.mood = ignoring
	case s.beganAsMove(c, mood, ended):
		s.broken()
	case mood != strict || s.announced, // "Moves: 7"
		c.verb && !c.command && c.disk == anyDisk, // "7 moves"
		c.restsOn: // "Disk 3 is on C"
	case c.bare() && c.count > 0 && (ended || s.moves > 0):
		s.bareValues(c)
	case c.bare() && c.count == 1 && c.gap == 0 && int(c.values[0].value) <= s.pegs && s.loose.moves.len > 0 && s.peek().kind.endsLine():
		s.broken() // "1 three"
	case c.command && c.count > 0, c.saysDisk && ended: // "Move 4 is the key", "Disk 2 moved"
		s.suspect()
	}
}

func (s *lineReader) beganAsMove(c *clause, m mood, ended bool) bool {
	anyPeg := s.kind == numberWord || slices.Contains([]string{"a", "any", "another", "each", "every"}, s.text)
	if c.command && (c.disk != anyDisk || // "Move disk 2"
		c.expects == fromWord && !anyPeg || // "Move from", but not "Take the top disk from any peg"
		ended && (c.saysDisk || c.count > 0) || // "Move disk", "Move A"
		c.bracketed) { // "move("
		return true
	}
	return c.directed && (c.disk != anyDisk || c.from.given() || // "Disk 2 to", "From A"
		c.count > 0 && (m == strict || c.command) || // "A ->"
		c.to.given() && (ended || s.moves > 0 || c.command && c.saysDisk)) // "to C", "A -> B -> C"
}

// bareValues deals with a line of too few or too many values. One number may be
// the count of moves, before the list or after it.
func (s *lineReader) bareValues(c *clause) {
	count := s.loose.moves.len
	switch {
	case c.count > 3:
		s.loose.fail(s.problem(s.line, "has more values than a move; give their roles with -columns"))
	case c.count > 1 || c.values[0].kind != number || s.moves > 0:
		s.broken()
	case count == 0 && !s.counted:
		s.counted = true
	case count > 0 && int(c.values[0].value) == count:
		s.suspect()
	default:
		s.broken()
	}
}

func (s *lineReader) broken() {
	if s.mood = ignoring; s.loose.problem != nil {
		return
	}
	what := "starts as a move but cannot be read"
	if s.kind.in(otherWord, arrow, toWord) || s.kind.endsLine() && strings.Contains(s.lineText(), "source") {
		what += tryNames
	}
	s.loose.fail(s.problem(s.line, what))
}

// suspect marks a line that would be harmless before or after the list, but
// that between two moves is more likely a damaged one.
func (s *lineReader) suspect() {
	if s.loose.moves.len > 0 && s.suspected == nil {
		s.suspected = s.problem(s.line, "stands among the moves but cannot be read as one")
	}
}
