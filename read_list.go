package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// What the reader's stages hand on: the items that a parser reports, and the list of
// moves that they become once their pegs and disks have a meaning.

// A grammar reads clauses for one puzzle.
type grammar struct {
	pegs, disks int
	Hints
	movesFollowSigns bool // so what stands after # or // is no comment to a line's shape
}

// isPeg reports whether a value could be a peg of this puzzle.
func (g *grammar) isPeg(p pegName) bool {
	return p.given() && (int(p.value) < g.pegs || p.kind == number && int(p.value) == g.pegs)
}

// isSize reports whether a move's pegs are the numbers of disks and pegs, in either order.
func (g *grammar) isSize(m written) bool {
	disks, pegs := pegName{number, int32(g.disks)}, pegName{number, int32(g.pegs)}
	return m.from == disks && m.to == pegs || m.from == pegs && m.to == disks
}

// hasLargeNumber reports whether a move names a peg by two digits or more, and there is no such peg.
func (g *grammar) hasLargeNumber(move written) bool {
	return move.to.kind == number && g.Names == nil && int(max(move.from.value, move.to.value)) > max(g.pegs, 9)
}

// diskOfSize returns the disk that a sizeWord's value names. Only three disks
// have a middle one.
func (g *grammar) diskOfSize(size int) (disk int, ok bool) {
	return []int{1, 2, g.disks}[size], size != 1 || g.disks == 3
}

// A ReadError is why a text is not a list of moves.
type ReadError struct {
	Line   int // or 0
	Reason string
	Rivals []rival // to be tried before they are advised
	// LacksPeg is set if the text names a peg that the puzzle does not have.
	LacksPeg bool
	Drawn    *Board // the first board, if that is at fault
}

// A frame is the part of a text that explicit marks give as the answer.
type frame struct {
	text     string
	line     int    // of its start
	marked   bool   // it follows a mark
	sealed   bool   // it has a mark at both ends
	unclosed bool   // but the text ends before its answer tag does
	before   string // the text above its mark
}

func (f frame) from(offset int) frame {
	f.line += strings.Count(f.text[:offset], "\n")
	f.text = f.text[offset:]
	return f
}

// lastLine returns the number of the last line that is not blank.
func (f frame) lastLine() int {
	return f.line + strings.Count(strings.TrimRightFunc(f.text, unicode.IsSpace), "\n")
}

// A long list is the same few pieces over and over. This many are remembered.
var mostKnown = 1000

// mostRetried bounds the moves that are tried in another order, or after a list's end.
const mostRetried = 1000

// longestRow keeps lines that cannot be rows from being split into cells.
const longestRow = 64 << 10

const recurring = 3 // lines of one shape

// A written move is a move as a list has it. Any part may be missing.
type written struct {
	from, to   pegName
	disk       int32 // or anyDisk
	label      int32 // a number beside the move, as in "3." or "(3)", or noLabel
	step       int32 // any number that labels it, as "Step 3" does too, or 0
	lead       lead
	isUnworded bool // it names no disk, and no word says that its first number is a peg
	amongWords bool // it is two numbers that may be part of a remark, as in "took 1-3 tries"
}

const noLabel = anyDisk

func between(from, to pegName) written {
	return written{from: from, to: to, disk: anyDisk, label: noLabel}
}

// noMove is the move of an item that names neither a disk nor a peg.
var noMove = between(pegName{}, pegName{})

// A lead is how a move came by the roles of its values, where no words gave them.
type lead uint8

const (
	noLead     lead = iota
	oneDisk         // "1 disk from A to B", which is a count unless other moves have a number there
	beforeMove      // "2 A->B"
	inColumns       // "2 A B"
	inList          // "[[2, 0, 1], ...]"
	inShape         // "Scheibe 2 von A nach B"
)

// retells reports whether a move says something, and nothing that another denies.
func (m written) retells(other written) bool {
	agree := func(a, b pegName) bool { return a == b || !a.given() || !b.given() }
	return (m.to.given() || m.disk != anyDisk) && agree(m.from, other.from) && agree(m.to, other.to) &&
		(m.disk == other.disk || m.disk == anyDisk || other.disk == anyDisk)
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

// An item is what a parser made of a piece of text. Parsers only report;
// read_choose.go decides what counts.
type item struct {
	kind itemKind
	written
	line  int
	list  *listHead // nil outside a bracketed list or table
	text  string    // the line, or the part of a list, to quote
	board *Board    // of a boardItem, unless its disks are out of order; an odd one may have another puzzle's
	// isOddBoard is set for a remark that is written as a board, but has not this puzzle's disks and pegs.
	isOddBoard bool
}

// isDrawn reports whether an item is written as a whole board, of this puzzle or not.
func (it item) isDrawn() bool { return it.kind == boardItem || it.isOddBoard }

// A listHead is shared by the items of one bracketed list or table.
type listHead struct {
	form     string
	line     int
	inline   bool // it stands in the middle of a sentence
	supposed bool // which has "if" or "would" in it
	sized    bool // a heading calls the disks' numbers sizes
}

type itemKind uint8

const (
	remarkItem   itemKind = iota // nothing like a move
	sentenceItem                 // the same, but it has come to a full stop, and so leads into no list
	moveItem
	echoItem  // a move, unless the one beside it is the same
	boardItem // a whole board of this puzzle
	seamItem  // the numbering starts again, or a code fence opens or closes
	cutItem   // the list breaks off
	gapItem   // dots and then words: a cut if more moves follow
	trailItem // dots after a move: a cut unless all moves have them

	// The rest look like moves. The table of permissions says where each is harmless.
	asideItem    // "Never move disk 3 from A to B", or a comment
	strayItem    // a lone number, a line of code, two pegs in a sentence
	repeatItem   // an echoItem that was the same
	supposedItem // "If disk 1 goes from A to C"
	mentionItem  // "The key is moving disk 3 from A to C"
	orderItem    // "Now that it is free, move disk 3 from A to C", or a heading
	foreignItem  // a disk and two pegs among unknown words
	outlineItem  // "Move the top two disks to B"
	brokenItem   // "Move disk 2 from A to"
)

const mayHoldAMove = "may hold a move that the list needs; write each move like the others"

// A doubt is a doubtful item and the number of moves before it.
type doubt struct {
	item
	after    int
	skeleton string
}

// unclear is the error for a doubt that cannot be passed over.
func (d doubt) unclear(why string) *ReadError {
	return &ReadError{Line: d.line, Reason: excerpt(d.text) + " " + why}
}

// A moveRun holds moves as they were written, in six bytes each if they name no
// disk, so that the largest file fits in memory.
type moveRun struct {
	names   []pegName // each that occurs, in order of first use
	nameAt  []int     // the line of that use
	pegs    deque[[2]uint8]
	lines   deque[int32]
	numbers deque[numbers] // it ends with the last move that has any
}

type numbers struct {
	disk, label int32
	lead        lead
}

var noNumbers = numbers{anyDisk, noLabel, noLead}

func (r *moveRun) len() int       { return r.pegs.len }
func (r *moveRun) line(i int) int { return int(*r.lines.at(i)) }

// nameIndex gives up at 256 names, by when some move is long since illegal.
func (r *moveRun) nameIndex(name pegName, line int) uint8 {
	i := slices.Index(r.names, name)
	if i < 0 && len(r.names) <= math.MaxUint8 {
		r.names = append(r.names, name)
		r.nameAt = append(r.nameAt, line)
		i = len(r.names) - 1
	}
	return uint8(i)
}

func (r *moveRun) push(m written, line int) {
	if n := (numbers{m.disk, m.label, m.lead}); n != noNumbers {
		for r.numbers.len < r.len() {
			r.numbers.push(noNumbers)
		}
		r.numbers.push(n)
	}
	r.pegs.push([2]uint8{r.nameIndex(m.from, line), r.nameIndex(m.to, line)})
	r.lines.push(int32(line))
}

func (r *moveRun) pop() {
	if r.numbers.len == r.len() {
		r.numbers.popBack()
	}
	r.pegs.popBack()
	r.lines.popBack()
}

func (r *moveRun) numbersAt(i int) numbers {
	if i < r.numbers.len {
		return *r.numbers.at(i)
	}
	return noNumbers
}

// A MoveList is a run whose pegs and numbers have been given their meaning.
type MoveList struct {
	How        string // a description of the form and of each choice made
	Cut        int    // the line at which the list breaks off, or 0
	Jump       int    // the line of a board that no one move leads to, or 0
	PassedOver int    // lines that look like moves and were not counted
	// Doubt is a line that may or may not be the next move, after which the list
	// is not known.
	Doubt *ReadError
	// Sequel, unless it is nil, is a line after the last move that may be the next. It matters
	// only if the list is unfinished or empty.
	Sequel *ReadError
	// Rivals are other ways to read the text. If one
	// solves the puzzle and this list does not, the verdict would be a guess.
	Rivals    []rival
	Gaps      []doubt              // the lines that were passed over, though they may be moves
	MayCount  bool                 // the numbers taken for disks count up, as steps would
	Unworded  bool                 // nothing says that the first number of a pair is a peg
	Shortened bool                 // and beside those pairs are moves that name their disks
	Sized     bool                 // they are called sizes, so they count from the smallest
	Label     func(peg int) string // a peg as the list would write it

	// What else may show that a list is not as wrong as it seems:
	Steps []int32 // the numbers of its first moves
	After []Move  // the moves that were passed over after its last
	Frame frame

	run      *moveRun
	length   int
	meanings []int // of each of the run's names
	disk     func(numbers) int
	firstPeg int // the number of the first peg
}

func (l *MoveList) Len() int { return l.length }

func (l *MoveList) Move(i int) (m Move, line int) {
	pegs := l.run.pegs.at(i)
	return Move{l.disk(l.run.numbersAt(i)), l.meanings[pegs[0]], l.meanings[pegs[1]]}, l.run.line(i)
}

// towerSize returns the disks that a list has moved, if they all leave its first peg for its last. Else it is 0.
func (l *MoveList) towerSize() int {
	var gains [math.MaxUint8 + 1]int // by the index of a peg's name
	largest := 0
	for i := range l.Len() {
		pegs := l.run.pegs.at(i)
		gains[pegs[0]]--
		gains[pegs[1]]++
		largest = max(largest, int(l.run.numbersAt(i).disk))
	}
	first, last := l.run.pegs.at(0)[0], l.run.pegs.at(l.Len() - 1)[1]
	switch {
	case l.meanings[first] == unsaid:
		return largest
	case gains[last] == -gains[first]:
		return gains[last]
	}
	return 0
}

func (l *MoveList) note(format string, args ...any) { l.How += "; " + fmt.Sprintf(format, args...) }

func (l *MoveList) rival(rivals ...rival) { l.Rivals = append(l.Rivals, rivals...) }

// interpret works out from a whole run how it names its pegs and disks.
func (g *grammar) interpret(r *moveRun, form string) (*MoveList, *ReadError) {
	l := &MoveList{How: form, Label: pegNumber, run: r, length: r.len(), firstPeg: 1}
	if r.len() == 0 {
		return l, nil
	}
	return l, cmp.Or(g.interpretPegs(l), g.interpretNumbers(l))
}

func (g *grammar) interpretPegs(l *MoveList) *ReadError {
	given := slices.DeleteFunc(slices.Clone(l.run.names), func(p pegName) bool { return !p.given() })
	first := given[0]
	byValue := func(a, b pegName) int { return int(a.value - b.value) }
	least := int(slices.MinFunc(given, byValue).value)
	most := int(slices.MaxFunc(given, byValue).value)
	base := 0
	switch {
	case g.Names != nil:
		l.note("pegs %s", strings.Join(g.Names, ", "))
	case first.kind == number && g.FromZero:
		l.firstPeg = 0
		l.note("pegs numbered from 0")
	case first.kind == number:
		base = min(least, 1)
		l.firstPeg = base
		l.note("pegs numbered from %d", base)
		// A list may count from 0 and never name peg 0, or count from anywhere.
		if most < g.pegs && least > 0 {
			l.rival(rival{Hints: Hints{FromZero: true}})
		} else if least > 1 && most > g.pegs {
			l.rival(rival{Hints: Hints{Names: counting(least, g.pegs)}})
		}
	case first.kind == side:
		l.note("pegs left, middle, right")
	default:
		if len(given) == g.pegs && most-least == g.pegs-1 && int(first.value) == least { // X, Y, Z
			base = least
		}
		l.note("pegs lettered from %v", pegName{letter, int32(base)})
	}
	for i, name := range l.run.names {
		meaning, reason, lacksPeg := int(name.value)-base, "", false
		switch {
		case !name.given():
			meaning = unsaid
		case name.kind == ownName:
		case g.Names != nil:
			meaning = indexFold(g.Names, name.String())
			if meaning < 0 && name.kind == number && isNumber(g.Names[0]) {
				meaning = g.pegs + i
			} else if meaning < 0 {
				reason = fmt.Sprintf("peg %v is not one of the -names", name)
			}
		case name.kind != first.kind:
			reason = fmt.Sprintf("the list names its pegs in two ways, like %v and like %v", first, name)
		case name.kind == side && g.pegs != 3:
			reason = fmt.Sprintf("left, middle and right name three pegs, not %d", g.pegs)
		case name.kind == letter && meaning > g.pegs, name.kind == number && least > g.pegs:
			// One peg too many is an illegal move, and no reason.
			lowest := pegName{name.kind, int32(base)}
			highest := pegName{name.kind, int32(base + g.pegs - 1)}
			reason = fmt.Sprintf("peg %v is not one of %v to %v", name, lowest, highest)
			lacksPeg = true
		}
		l.meanings = append(l.meanings, meaning)
		if reason != "" {
			return &ReadError{Line: l.run.nameAt[i], Reason: reason, Rivals: l.Rivals, LacksPeg: lacksPeg}
		}
	}
	l.Label = func(peg int) string {
		switch {
		case g.Names == nil:
			return pegName{first.kind, int32(peg + base)}.String()
		case peg < g.pegs:
			return g.Names[peg]
		}
		return l.run.names[peg-g.pegs].String()
	}
	return nil
}

func counting(from, count int) (names []string) {
	for n := range count {
		names = append(names, strconv.Itoa(from+n))
	}
	return names
}

// labelsAreSteps reports whether most labels count up, and they either never fall or
// each is the next number or 1 again.
func (r *moveRun) labelsAreSteps() bool {
	inOrder, falls, skips := 0, false, false
	for i := 1; i < r.len(); i++ {
		label := r.numbersAt(i).label
		rise := label - r.numbersAt(i-1).label
		if rise == 0 || rise == 1 {
			inOrder++
		}
		falls = falls || rise < 0
		skips = skips || rise != 1 && label != 1
	}
	return inOrder*2 >= r.len() && !(falls && skips)
}

// labelsMayBeSteps reports whether over two thirds of the first steps' numbers are there, in any order.
func (r *moveRun) labelsMayBeSteps() bool {
	count := min(r.len(), mostRetried)
	steps := map[int32]bool{}
	for i := range count {
		if label := r.numbersAt(i).label; label >= 1 && int(label) <= count {
			steps[label] = true
		}
	}
	return 3*len(steps) > 2*count
}

// mayBeStates reports whether a run has a value for each disk, most rows change just one, and some
// would move nothing. That is how a path of states goes.
func (g *grammar) mayBeStates(r *moveRun) bool {
	hasThree := r.numbersAt(0).disk != anyDisk
	if hasThree && g.disks != 3 || !hasThree && g.disks != 2 {
		return false
	}
	steps, idle := 0, 0
	for i := range min(r.len(), mostRetried) {
		before, after := r.pegs.at(max(i-1, 0)), r.pegs.at(i)
		keepsPegs, keepsAPeg := *before == *after, before[0] == after[0] || before[1] == after[1]
		keepsDisk := r.numbersAt(max(i-1, 0)).disk == r.numbersAt(i).disk
		if keepsAPeg && keepsPegs != keepsDisk {
			steps++
		}
		if after[0] == after[1] {
			idle++
		}
	}
	return 2*steps > min(r.len(), mostRetried) && (idle > 1 || idle > 0 && hasThree) // legal pairs often change one
}

// settleOnes takes the 1 of "1 disk" for disk 1, if another move has a number in its place.
func (r *moveRun) settleOnes() {
	hasOthers := false
	for i := range r.numbers.len {
		hasOthers = hasOthers || r.numbers.at(i).lead == beforeMove
	}
	for i := 0; hasOthers && i < r.numbers.len; i++ {
		if n := r.numbers.at(i); n.lead == oneDisk && n.disk == anyDisk {
			n.disk, n.lead = 1, beforeMove
		}
	}
}

// interpretNumbers tells disks from steps, and disks that count from 0.
func (g *grammar) interpretNumbers(l *MoveList) *ReadError {
	l.run.settleOnes()
	r, first := l.run, l.run.numbersAt(0)
	isTriple := func(n numbers) bool { return n.lead == inColumns && n.disk != anyDisk }
	counts := first.disk <= 1 && r.len() > 1
	fitting := 0 // labels that could be disks
	mostLabel := g.disks
	if r.len() > g.disks+1 { // then one too many is a wrong disk, and not the last step
		mostLabel++
	}
	least := int32(math.MaxInt32)
	most := int32(anyDisk)
	idle := 0
	for i := range min(r.len(), r.numbers.len+1) {
		n := r.numbersAt(i)
		if isTriple(n) != isTriple(first) {
			const reason = "this move and the one at line %d have different numbers of values; write them alike"
			return &ReadError{Line: r.line(i), Reason: fmt.Sprintf(reason, r.line(0))}
		}
		counts = counts && (n.lead == beforeMove || n.lead == inColumns) && n.disk == first.disk+int32(i)
		if n.label >= 1 && int(n.label) <= mostLabel {
			fitting++
		}
		if pegs := r.pegs.at(i); pegs[0] == pegs[1] {
			idle++
		}
		if n.disk != anyDisk {
			least, most = min(least, n.disk), max(most, n.disk)
		}
	}
	// A few wrong values do not turn a column of disks into labels, nor one of steps into disks.
	mostlyFit := 2*fitting > r.len() && !r.labelsMayBeSteps()
	labelled := most == anyDisk && (fitting == r.len() || mostlyFit)
	l.disk = func(n numbers) int { return int(n.disk) }
	onlyFirst := r.numbers.len == 1 && r.len() > 1 && first.lead == beforeMove // "7 moves 1-3, 1-2"
	l.MayCount = counts || onlyFirst
	counts = counts && r.len() > g.disks
	switch {
	case isTriple(first) && idle >= max(r.len()/5, 3), g.mayBeStates(r):
		const reason = "these rows of numbers look more like boards than moves"
		return &ReadError{Line: r.line(0), Reason: reason}
	case counts && first.lead == inColumns:
		const reason = `the first column counts up, so it may be steps or disks; write "step" or "disk" before it`
		return &ReadError{Line: r.line(0), Reason: reason, Rivals: []rival{inColumnsOf(stepRole, fromRole, toRole)}}
	case counts:
		l.disk = func(numbers) int { return anyDisk }
		l.note("leading numbers are steps")
	case labelled && r.len() > 2 && !r.labelsAreSteps() && !slices.Contains(g.Columns, stepRole):
		l.disk = func(n numbers) int { return int(n.label) }
		l.note("the numbers beside the moves do not count up, so they are disks")
		l.rival(inColumnsOf(stepRole, fromRole, toRole))
	case least == 0 && int(most) < g.disks && (most > 0 || g.disks == 1):
		l.disk = func(n numbers) int { return cmp.Or(int(n.disk)+1, anyDisk) }
		l.note("disks numbered from 0 and checked")
	case first.disk != anyDisk:
		l.note("disks named and checked")
	}
	if first.lead >= inColumns && first.disk != anyDisk {
		l.rival(inColumnsOf(fromRole, toRole, diskRole), inColumnsOf(fromRole, diskRole, toRole))
	}
	if first.lead == inShape {
		l.note("source taken to come before target")
		l.rival(inColumnsOf(diskRole, toRole, fromRole), inColumnsOf(toRole, fromRole, diskRole))
		l.rival(inColumnsOf(toRole, fromRole), inColumnsOf(fromRole, toRole))
	}
	return nil
}
