package main

import (
	"strings"
	"unicode"
)

// A long list is the same few pieces over and over. This many are remembered.
const mostKnown = 1000

// mostRetried bounds the moves that are tried in another order, or after a list's end.
const mostRetried = 1000

// longestRow keeps lines that cannot be rows from being split into cells.
const longestRow = 64 << 10

const recurring = 3 // lines of one shape

// A written move is a move as a list has it. Any part may be missing.
type written struct {
	from, to pegName
	disk     int32 // or anyDisk
	label    int32 // a number beside the move, as in "3." or "(3)", or noLabel
	step     int32 // any number that labels it, as "Step 3" does too, or 0
	lead     lead
}

const noLabel = -1

func between(from, to pegName) written {
	return written{from: from, to: to, disk: anyDisk, label: noLabel}
}

// noMove is the move of an item that names neither a disk nor a peg.
var noMove = between(pegName{}, pegName{})

// A lead is how a move came by the roles of its values, where no words gave them.
type lead uint8

const (
	noLead     lead = iota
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

// An item is what a parser made of a piece of text. Parsers only report;
// read_choose.go decides what counts.
type item struct {
	kind itemKind
	written
	line  int
	list  *listHead // nil outside a bracketed list or table
	text  string    // the line, or the part of a list, to quote
	board *Board    // of a boardItem; nil if its disks are out of order
}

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
	remarkItem itemKind = iota // nothing like a move
	moveItem
	echoItem  // a move, unless the one beside it is the same
	boardItem // a whole board of this puzzle
	seamItem  // the numbering starts again, or a code fence opens or closes
	cutItem   // the list breaks off
	gapItem   // dots and then words: a cut if more moves follow
	trailItem // dots after a move: a cut unless all moves have them

	// The rest look like moves. The table of leaves says where each is harmless.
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

// A ReadError is why a text is not a list of moves.
type ReadError struct {
	Line   int // or 0
	Reason string
	Rivals []rival // to be tried before they are advised
}

// A frame is the part of a text that explicit marks give as the answer.
type frame struct {
	text     string
	line     int  // of its start
	sealed   bool // it has a mark at both ends
	unclosed bool // but the text ends before its answer tag does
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

// A grammar reads clauses for one puzzle.
type grammar struct {
	pegs, disks int
	Hints
}

// isPeg reports whether a value could be a peg of this puzzle.
func (g *grammar) isPeg(p pegName) bool {
	return p.given() && (int(p.value) < g.pegs || p.kind == number && int(p.value) == g.pegs)
}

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
