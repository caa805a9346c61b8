package main

import (
	"regexp"
	"slices"
	"strings"
)

// Printed boards, which the reader must tell from moves: as stacks, as positions, as upright
// drawings, or between bars.

// A drawnStack is one peg of a printed board:
//
//	stack = label ":" numbers | [label [":"]] "[" numbers "]"
//	label = [word [word]] [peg]
type drawnStack struct {
	name  pegName
	disks []int
	sure  bool // it is a stack even without the rest of its board
}

func (g *grammar) stack(l *lexer) (s drawnStack, ok bool) {
	start, saysPeg := l.start, false
	for i := 0; i < 2 && l.kind.in(pegWord, otherWord, sourceWord, targetWord, spareWord); i++ {
		saysPeg = saysPeg || l.kind != otherWord
		l.next()
	}
	if l.kind.isValue() && (l.kind != number || l.start > start) {
		s.name = l.peg()
		l.next()
		l.accept(pegWord)
	}
	sign := l.kind
	lettered := s.name.given() && s.name.kind != number
	signed := l.start > start && l.accept(colon, bar, arrow, dash)
	s.sure = s.name.given() && (lettered || saysPeg) && (sign.in(colon, bar) || l.text == "[")
	bracketed := l.accept(opener)
	if !bracketed && (!signed || sign.in(arrow, dash) && !lettered || !s.name.given() && !saysPeg) {
		return s, false
	}
	for l.kind == number && len(s.disks) <= maxDisks {
		s.disks = append(s.disks, l.value)
		l.next()
		if l.kind.in(comma, dash, ellipsis) && l.peek().kind == number {
			l.next()
		}
	}
	if bracketed {
		if len(s.disks) == 1 { // Python writes a tuple of one as (2,)
			l.accept(comma)
		}
		return s, l.accept(closer) && !(l.kind.in(toWord, dash, arrow) && l.peek().peek().kind.endsLine())
	}
	if len(s.disks) == 0 && l.kind.in(dash, otherWord) && l.peek().kind.endsLine() { // "-" or "empty"
		l.next()
	}
	if l.kind.isValue() { // it must label the next stack, and "A->B:" is a move
		return s, l.peek().kind == colon && !sign.in(arrow, dash)
	}
	return s, !l.kind.in(toWord, fromWord, arrow, dash)
}

// stacks reads a stack for each peg, on one line or several. They must hold no disk twice, as that
// many moves would, or else be a list with one in it that is written empty.
func (g *grammar) stacks(l *lexer) (stacks []drawnStack) {
	var disks []int
	hasEmpty := false
	for line := l.line; len(stacks) <= g.pegs; {
		next := *l
		if stacks != nil {
			next.skipSeparators()
		}
		if len(stacks) == g.pegs && next.line > l.line {
			break
		}
		s, ok := g.stack(&next)
		if !ok || stacks != nil && !s.mayFollow(stacks[len(stacks)-1]) {
			break
		}
		hasEmpty = hasEmpty || len(s.disks) == 0 && next.line == line
		stacks = append(stacks, s)
		disks = append(disks, s.disks...)
		*l = next
	}
	disks = slices.DeleteFunc(disks, isZero)
	slices.Sort(disks)
	isWhole := len(stacks) >= g.pegs && len(slices.Compact(disks)) == len(disks)
	if isWhole || len(stacks) > 1 && hasEmpty && !stacks[0].name.given() && l.kind == closer {
		return stacks
	}
	return nil
}

func isZero(disk int) bool { return disk == 0 }

// arePadded reports whether the zeros of a board stand for nothing. One alone is a disk, unless it
// takes the place of the only empty peg.
func arePadded(stacks []drawnStack) bool {
	zeros, hasEmpty, standsAlone := 0, false, false
	for _, s := range stacks {
		for _, disk := range s.disks {
			if disk == 0 {
				zeros++
				standsAlone = len(s.disks) == 1
			}
		}
		hasEmpty = hasEmpty || len(s.disks) == 0
	}
	return zeros != 1 || standsAlone && !hasEmpty
}

// mayFollow holds numbered and lettered stacks to their order.
func (s drawnStack) mayFollow(previous drawnStack) bool {
	isNext := s.name.value == previous.name.value+1
	return !s.name.kind.in(number, letter) || isNext && (s.name.kind == letter || previous.name.given())
}

// skipSeparators moves past what may stand between two stacks, a bullet included.
func (l *lexer) skipSeparators() {
	for range 4 {
		if l.kind.in(comma, semicolon, bar, endOfLine) || l.kind == dash && l.peek().kind != number {
			l.next()
		}
	}
}

// board moves past the board, or the single stack, that starts here. It is a
// boardItem if it has this puzzle's pegs and disks, and otherwise a remark.
func (g *grammar) board(from *lexer) (it item, ok bool) {
	if from.kind == position {
		b, err := ParseBoard(from.text)
		from.next()
		if err != nil {
			return item{isOddBoard: true}, true
		}
		return g.itemOf(b), true
	}
	if from.kind.in(verb, diskWord, number) {
		return item{}, false
	}
	for _, wrapped := range []bool{false, true} {
		l := *from
		if wrapped && !l.accept(opener) {
			break
		}
		for wrapped && l.accept(endOfLine) {
		}
		stacks := g.stacks(&l)
		for wrapped && l.accept(endOfLine, comma) {
		}
		if stacks != nil && (!wrapped || l.accept(closer)) {
			*from = l
			return g.boardOf(stacks), true
		}
	}
	l := *from
	if s, ok := g.stack(&l); ok && s.sure {
		*from = l
		return item{}, true
	}
	return item{}, false
}

func (g *grammar) isBoard(l lexer) bool {
	_, ok := g.board(&l)
	return ok
}

// opensWithBoard wants a stack for each peg.
func (g *grammar) opensWithBoard(text string) bool {
	l := newLexer(text, g.Names)
	it, _ := g.board(&l)
	return it.isDrawn()
}

// boardOf takes each stack bottom to top or top to bottom.
func (g *grammar) boardOf(stacks []drawnStack) item {
	pegOf, inOrder, isPadded := map[int]int{}, true, arePadded(stacks)
	for peg, s := range stacks {
		if isPadded {
			s.disks = slices.DeleteFunc(s.disks, isZero)
		}
		for _, disk := range s.disks {
			pegOf[disk] = peg
		}
		descends := slices.IsSortedFunc(s.disks, func(a, b int) int { return b - a })
		inOrder = inOrder && (descends || slices.IsSorted(s.disks))
	}
	layout, err := layoutOf(pegOf)
	if err != nil || len(layout) == 0 && g.disks > 0 {
		return item{isOddBoard: err != nil}
	}
	it := g.itemOf(NewBoard(len(stacks), layout))
	if !inOrder {
		it.board = nil
	}
	return it
}

func (g *grammar) itemOf(b *Board) item {
	if b.Pegs() != g.pegs || b.Disks() != g.disks {
		return item{isOddBoard: true, board: b}
	}
	return item{kind: boardItem, board: b}
}

// labelsPegs recognizes the line that names every peg of a drawing. Numbers need a rule above them.
func (g *grammar) labelsPegs(l lexer, text, above string) bool {
	if l.kind == number && !(isRule(above) && strings.Contains(text, "  ")) {
		return false
	}
	l.accept(pegWord)
	first := l.token
	for peg := range g.pegs {
		l.accept(pegWord)
		if !l.kind.isValue() || l.kind != first.kind || l.value != first.value+peg {
			return false
		}
		l.next()
	}
	return l.kind.endsLine()
}

// hasPoles tells the bars of a drawing from those of a table of numbers.
func hasPoles(text string) bool {
	if strings.Trim(text, "|│█▐▌=-[]()<>0123456789 ") != "" || !strings.ContainsAny(text, "|│█") {
		return false
	}
	cells := markdownCells(text)
	isDrawn := func(cell string) bool { return !isNumber(strings.TrimSpace(cell)) }
	return len(cells) < 2 || slices.ContainsFunc(cells, isDrawn)
}

// isRule recognizes a line drawn across the page, or under a table's header.
func isRule(text string) bool {
	return len(text) > 1 && strings.Trim(text, "-=_+|:#^━─┷┴═ \t") == "" && strings.Trim(text, "| ") != ""
}

// A board like "3 | 2 | 1" is also a move. Only the text as a whole tells which.

// bracketBoards rewrites each such board as "[3] [2] [1]", if the first lines that
// have its sign are boards, and one of them cannot be a move.
func (g *grammar) bracketBoards(text string) string {
	for _, sign := range []string{"|", ";", "/"} {
		if !g.printsBoards(text[:min(len(text), longestRow)], sign) {
			continue
		}
		var rewritten strings.Builder
		for line := range strings.Lines(text) {
			if label, cells := g.boardCells(line, sign); cells != nil {
				line = label + " [" + strings.Join(cells, "] [") + "]\n"
			}
			rewritten.WriteString(line)
		}
		return rewritten.String()
	}
	return text
}

func (g *grammar) printsBoards(text, sign string) bool {
	if strings.Count(text, sign) < recurring*(g.pegs-1) {
		return false
	}
	boards, others, isNoMove := 0, 0, false
	for line := range strings.Lines(text) {
		if strings.Count(line, sign) < g.pegs-1 || !strings.ContainsAny(line, "123456789") {
			continue
		}
		label, cells := g.boardCells(line, sign)
		l := newLexer("["+strings.Join(cells, "] [")+"]", nil)
		it, _ := g.board(&l)
		hasStack := slices.ContainsFunc(cells, func(cell string) bool { return strings.ContainsAny(cell, " ,") })
		if it.kind == boardItem || it.isOddBoard && isBlankText(label) {
			boards++
			isNoMove = isNoMove || hasStack || it.kind == boardItem && slices.Contains(cells, "")
		} else {
			others++
		}
		if others > boards+recurring {
			return false
		}
	}
	return boards >= recurring && boards > 2*others && isNoMove
}

// boardLine matches a label or a step's number, then digits and signs to the end of the line.
var boardLine = regexp.MustCompile(`^(.*[:=)<(>]|\s*\d+\.|[^\d|;/]*)([-\d, \t|;/]+)[>).]?\s*$`)

// boardCells returns the disks of each peg, or nil if the line has not a cell for each.
func (g *grammar) boardCells(line, sign string) (label string, cells []string) {
	match := boardLine.FindStringSubmatch(line)
	if match == nil {
		return "", nil
	}
	cells = strings.Split(match[2], sign)
	if n := len(cells); n == g.pegs+2 && isBlankText(cells[0]+cells[n-1]) { // it has a border
		cells = cells[1 : n-1]
	}
	if len(cells) != g.pegs {
		return "", nil
	}
	for i, cell := range cells {
		cells[i] = strings.Trim(cell, "- \t")
		if g.disks < 10 && isNumber(cells[i]) { // 321
			cells[i] = strings.Join(strings.Split(cells[i], ""), " ")
		}
	}
	return strings.TrimRight(match[1], "<("), cells
}
