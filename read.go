package main

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Hints settle what a list leaves open.
type Hints struct {
	Names       []string // of the pegs, in lower case
	Columns     []role
	First, Last int // the lines to read, or 0
}

func (h *Hints) SetNames(text string) error {
	h.Names = nil
	for name := range strings.SplitSeq(strings.ToLower(text), ",") {
		name = strings.TrimSpace(name)
		if strings.IndexFunc(name, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) != 0 || printable(name) != name {
			return errors.New("want names that start with a letter or a digit, like src,tmp,dst")
		}
		if slices.Contains(h.Names, name) {
			return fmt.Errorf("%s is given twice", name)
		}
		h.Names = append(h.Names, name)
	}
	if len(h.Names) > maxPegs {
		return fmt.Errorf("there are %d pegs at most", maxPegs)
	}
	return nil
}

func (h *Hints) SetColumns(text string) error {
	h.Columns = nil
	for name := range strings.SplitSeq(text, ",") {
		r := roleOf(name)
		if r < stepRole || r > toRole || slices.Contains(h.Columns, r) {
			return errors.New("want from, to and perhaps disk and step, once each")
		}
		h.Columns = append(h.Columns, r)
	}
	if !slices.Contains(h.Columns, fromRole) || !slices.Contains(h.Columns, toRole) {
		return errors.New("want both from and to")
	}
	return nil
}

func (h *Hints) SetLines(text string) error {
	first, last, isRange := strings.Cut(text, "-")
	if !isRange {
		last = first
	}
	end := func(text string, open int) int {
		if text == "" && isRange {
			return open
		}
		n, _ := parseNumber(text, 1, math.MaxInt32) // 0 if it is no line number
		return int(n)
	}
	if h.First, h.Last = end(first, 1), end(last, math.MaxInt32); h.First == 0 || h.Last < h.First {
		return errors.New("want a range of lines, like 12-40 or 12-")
	}
	return nil
}

// A ReadError is why a text is not a list of moves.
type ReadError struct {
	Line   int // or 0
	Reason string
}

// tryNames ends the reason where an unknown word may be a peg.
const tryNames = "; if the pegs have names of their own, give them with -names"

// A moveList is one candidate for the answer.
type moveList struct {
	form    string
	line    int
	moves   deque[written]
	begun   bool // it tries to be a list of moves, even if none is whole
	cut     int  // the line at which it breaks off, or 0
	problem *ReadError
}

func (l *moveList) add(m written) {
	if l.cut == 0 {
		l.moves.push(m)
	}
}

func (l *moveList) cutAt(line int) {
	if l.cut == 0 && (l.moves.len > 0 || l.begun) {
		l.cut = line
	}
}

func (l *moveList) fail(problem *ReadError) {
	if l.problem == nil {
		l.problem = problem
	}
}

// A mention is a move inside a sentence of prose.
type mention struct {
	written
	after    int  // this many loose moves
	definite bool // it has a verb or a disk, unlike "the pegs go from A to C"
}

// A reader finds the answer in a text, line by line.
type reader struct {
	lexer
	grammar
	lineStart int

	answer    *moveList // the last bracketed list or table
	drafts    int       // those before it
	table     *table
	loose     moveList // the moves outside them, since the last began
	looseLost int      // and how many came before that
	mentions  []mention

	suspected  *ReadError // see suspect
	outline    *ReadError // see severalDisks
	outlined   bool
	counted    bool // a lone number came before the first move
	lastEchoes bool // see addLoose
	again      int  // see startAgain

	inFence, inCode, inTrace bool
	codeIndent               int  // of the line that opened a block of code, or -1
	afterDrawing             bool // the last line was a rule or part of a drawn board
}

var colourCode = regexp.MustCompile("\x1b\\[[0-9;]*m")

// ReadMoves finds the list of moves in a text.
func ReadMoves(text string, p Puzzle, hints Hints) (*MoveList, *ReadError) {
	if strings.Contains(text, "\x00") {
		return nil, &ReadError{0, "it is not UTF-8 text (it has NUL bytes, as UTF-16 has); save it as UTF-8"}
	}
	if strings.Contains(text, "\x1b") {
		text = colourCode.ReplaceAllString(text, "")
	}
	r := &reader{lexer: newLexer(text, hints.Names), grammar: grammar{p.Pegs(), p.Disks(), hints.Columns}, codeIndent: -1}
	if hints.Last > 0 {
		l := r.lexer
		for l.kind != endOfText && (l.line < hints.Last || l.kind != endOfLine) {
			l.next()
		}
		r.source = text[:l.start]
	}
	for r.kind != endOfText {
		if r.line >= hints.First {
			r.readLine()
		}
		if r.kind > endOfLine {
			r.skipTo(lineEnd(r.source, r.start))
		}
		r.lineStart = r.pos
		r.next()
	}
	return r.choose()
}

// lineText returns the line being read, or the start of a very long one.
func (r *reader) lineText() string {
	text := r.source[r.lineStart:min(r.lineStart+longestRow+1, len(r.source))]
	return text[:lineEnd(text, 0)]
}

func (r *reader) problem(line int, what string) *ReadError {
	return &ReadError{line, excerpt(r.source[r.lineStart:lineEnd(r.source[:min(r.lineStart+200, len(r.source))], r.lineStart)]) + " " + what}
}

var codeKeyword = regexp.MustCompile(`^((def|func|function|fn|class) \w.*[(:]|(return|yield) [^d]*[(\[]|for .* in .*:$|(if|elif|while) .*[=<>].*:)`)

// isCode recognizes a line of a program that opens a block or hands back a value.
func isCode(text string) bool {
	if body, opens := strings.CutSuffix(text, "{"); opens && strings.HasSuffix(strings.TrimSpace(body), ")") {
		return true
	}
	return len(text) < 200 && text[0] >= 'a' && codeKeyword.MatchString(text)
}

func (r *reader) readLine() {
	if r.readPlainPair() {
		return
	}
	line := r.lineText()
	text := strings.TrimSpace(line)
	indent := span(line, " \t")
	if text == "" || r.codeIndent >= 0 && indent > r.codeIndent {
		return
	}
	afterDrawing := r.afterDrawing
	r.codeIndent, r.afterDrawing = -1, strings.Trim(text, "-=_+|#^━─┷┴═ ") == ""
	switch {
	case text == "</think>": // what a model thought aloud is not its answer
		r.answer, r.table = nil, nil
		r.forgetLoose()
	case r.inTrace:
		r.inTrace = !strings.HasPrefix(strings.ToLower(text), "solution")
	case r.kind == stepWord && strings.EqualFold(r.peek().text, "depth"):
		r.inTrace = true
	case strings.HasPrefix(text, "```") && strings.Count(text, "```") == 1 || strings.HasPrefix(text, "~~~"):
		if r.inFence, r.inCode = !r.inFence, false; r.inFence {
			r.startAgain()
		}
	case isCode(text):
		r.codeIndent, r.inCode = indent, r.inFence
	case r.inCode:
		r.readSentences(ignoring, false)
	case isRule(text), r.openTable(line), r.readTableRow(line):
	case r.isDrawing(text, afterDrawing):
		r.afterDrawing = true
	case strings.HasPrefix(text, "##"):
		r.pos = r.start + span(text, "#")
		r.next()
		r.readSentences(strict, true)
	default:
		r.readSentences(strict, false)
	}
}

// readPlainPair is a short cut for the usual line of a very long list.
func (r *reader) readPlainPair() bool {
	if r.kind != number || r.table != nil || r.codeIndent >= 0 || r.inCode || r.inTrace || r.afterDrawing || r.columns != nil {
		return false
	}
	start := r.lexer
	if r.next(); r.kind == number && r.start == start.pos+1 {
		m := written{from: start.peg(), to: r.peg(), disk: anyDisk, line: int32(r.line)}
		if r.next(); r.kind == endOfLine {
			r.addLoose(m, false)
			return true
		}
	}
	r.lexer = start
	return false
}

// isDrawing recognizes a row of a drawn board: poles and numerals, or under the
// base the label of every peg.
func (r *reader) isDrawing(text string, afterDrawing bool) bool {
	if strings.Contains(text, "|") && strings.Trim(text, "|=-[]()<>0123456789 ") == "" {
		cells := splitRow(text, "|")
		return afterDrawing && text[0] != '|' || len(cells) < 2 || slices.ContainsFunc(cells, func(cell string) bool { return !isNumber(strings.TrimSpace(cell)) })
	}
	l, first := r.lexer, r.token
	if first.kind == number && (!afterDrawing || !strings.Contains(text, "  ")) {
		return false
	}
	for peg := range r.pegs {
		if l.accept(pegWord); !l.kind.isValue() || peg > 0 && (l.kind != first.kind || l.value != first.value+peg) {
			return false
		} else if peg == 0 {
			first = l.token
		}
		l.next()
	}
	return l.kind.endsLine()
}

// addLoose adds a move that stands on its own. A heading or a remark may echo
// the move next to it; the two count as one.
func (r *reader) addLoose(m written, echoes bool) {
	if r.suspected != nil {
		r.loose.fail(r.suspected)
	}
	if n := r.loose.moves.len; n > 0 && echoes != r.lastEchoes {
		if last := r.loose.moves.at(n - 1); m.repeats(*last) {
			if !echoes {
				*last, r.lastEchoes = m, false
			}
			return
		}
	}
	r.loose.add(m)
	r.lastEchoes = echoes
}

func (m written) repeats(other written) bool {
	return m.to == other.to && (m.from == other.from || !m.from.given() || !other.from.given()) &&
		(m.disk == other.disk || m.disk == anyDisk || other.disk == anyDisk)
}

// startAgain notes that the numbering is back at 1, or a code fence opens. If
// all that came before was an outline of the method, it is forgotten.
func (r *reader) startAgain() {
	if r.outlined && r.loose.moves.len <= 1 && r.outline != nil {
		r.forgetLoose()
	} else if n := r.loose.moves.len; n > 0 && (n > 1 || r.inFence) {
		r.again = r.line
	}
}

func (r *reader) forgetLoose() {
	r.looseLost += r.loose.moves.len
	r.loose, r.mentions = moveList{}, nil
	r.suspected, r.outline, r.outlined, r.again = nil, nil, false, 0
}

// propose makes a list the answer so far, if it has moves in it.
func (r *reader) propose(list *moveList) {
	if list == r.answer || list.moves.len == 0 && !list.begun {
		return
	}
	if r.answer != nil {
		r.drafts++
	}
	r.answer = list
	r.forgetLoose()
}

// choose settles on the answer: the last bracketed list or table, and without
// one the loose moves.
func (r *reader) choose() (*MoveList, *ReadError) {
	list := r.answer
	if list == nil {
		list = &r.loose
		list.form = "line by line"
		if r.outline != nil && (list.problem == nil || r.outline.Line < list.problem.Line) {
			list.problem = r.outline
		}
	} else {
		list.form = fmt.Sprintf("the %s at line %d", list.form, list.line)
	}
	reading, problem := r.interpret(list)
	if problem != nil {
		return nil, problem
	}
	if r.drafts > 0 {
		reading.note("%s before it not counted", plural(r.drafts, "draft"))
	}
	if r.looseLost > 0 {
		reading.note("%s before it not counted", plural(r.looseLost, "move"))
	}
	if r.answer != nil {
		return reading, r.checkAfterword(reading)
	}
	if r.again > 0 {
		reading.note("a new numbering or block at line %d was read as going on (if the answer starts there, use -lines %[1]d-)", r.again)
	}
	return reading, r.checkMentions(reading)
}

// checkAfterword accepts moves after the answer only if they retell it: from
// its start or, in an outline, here and there.
func (r *reader) checkAfterword(answer *MoveList) *ReadError {
	afterword, problem := r.interpret(&r.loose)
	if problem != nil {
		problem.Reason += fmt.Sprintf(" (to read only %s, use -lines)", r.answer.form)
		return problem
	}
	i := 0
	for j := range afterword.Len() {
		m, line := afterword.Move(j)
		for ; ; i++ {
			if i < answer.Len() {
				if told, _ := answer.Move(i); m.To == told.To && (m.From == told.From || m.From == unsaid) && (m.Disk == told.Disk || min(m.Disk, told.Disk) == anyDisk) {
					break
				}
			}
			if i >= answer.Len() || !r.outlined {
				return &ReadError{line, fmt.Sprintf("this move comes after %s and does not retell it; choose the answer with -lines", r.answer.form)}
			}
		}
		i++
	}
	if afterword.Len() > 0 {
		answer.note("%s after it only retell it", plural(afterword.Len(), "move"))
	}
	return nil
}

// checkMentions makes sure that no move hides in prose. A mention among the
// moves must repeat one beside it; before or after them, any of them.
func (r *reader) checkMentions(reading *MoveList) *ReadError {
	moves := &r.loose.moves
	var made map[written]bool
	for _, m := range r.mentions {
		var repeats bool
		switch {
		case moves.len > 0 && m.to.kind != moves.at(0).to.kind && !m.definite:
			continue
		case m.to.kind == letter && int(min(m.from.value, m.to.value)) > r.pegs: // "X -> Y means ..."
			continue
		case m.after > 0 && m.after < moves.len:
			repeats = m.repeats(*moves.at(m.after - 1)) || m.repeats(*moves.at(m.after))
		case !m.definite && (moves.len == 0 || m.from.kind == number):
			continue
		default:
			if made == nil {
				made = map[written]bool{}
				for i := range moves.len {
					w := moves.at(i)
					made[written{from: w.from, to: w.to, disk: w.disk}] = true
					made[written{from: w.from, to: w.to}] = true
				}
			}
			repeats = made[written{from: m.from, to: m.to, disk: m.disk}] || made[written{from: m.from, to: m.to, disk: anyDisk}] ||
				m.disk == anyDisk && made[written{from: m.from, to: m.to}]
		}
		if !repeats {
			return &ReadError{int(m.line), "a move inside a sentence or code may or may not be part of the list; give it a line of its own, or leave it out with -lines"}
		}
	}
	if len(r.mentions) > 0 {
		reading.note("prose that mentions a move, first at line %d, not counted", r.mentions[0].line)
	}
	return nil
}
