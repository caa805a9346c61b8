package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A rival is another way to read a text: a flag and its value.
type rival struct {
	flag, value string
	dropsMoves  bool // so it may cast doubt on a verdict, but is never advised
	ifIllegal   bool // it casts none on a list that is only unfinished
}

// fromLine is the rival that leaves out some moves above a line. Fewer than three are
// no whole attempt, and may be the list's own wrong start.
func fromLine(line, movesAbove int) rival {
	return rival{flag: "lines", value: fmt.Sprint(line, "-"), dropsMoves: movesAbove < 3}
}

// Hints settle what a list leaves open.
type Hints struct {
	Names    []string // of the pegs
	FromZero bool     // pegs with numbers count from 0, however many there are
	Columns  []role
	Lines    [][2]int // the ranges to read, in order
	Join     bool     // several lists are parts of one
}

// with adds the rival's flag to some hints, unless the user has given that one.
func (r rival) with(h Hints) (_ Hints, isNew bool) {
	switch r.flag {
	case "names":
		isNew = h.Names == nil && !h.FromZero && h.SetNames(r.value) == nil
	case "columns":
		isNew = h.Columns == nil && h.SetColumns(r.value) == nil
	case "lines":
		isNew = h.Lines == nil && h.SetLines(r.value) == nil
	case "join":
		isNew, h.Join = h.Lines == nil, true
	}
	return h, isNew
}

func (h *Hints) SetNames(text string) error {
	h.Names, h.FromZero = nil, text == "0-"
	if h.FromZero {
		return nil
	}
	for name := range strings.SplitSeq(text, ",") {
		name = strings.TrimSpace(name)
		first, _ := utf8.DecodeRuneInString(name)
		if !unicode.In(first, unicode.Letter, unicode.Digit) || printable(name) != name {
			return errors.New("want names that start with a letter or a digit, like src,tmp,dst")
		}
		if indexFold(h.Names, name) >= 0 {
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
	h.Lines = nil
	previous := 0
	for lines := range strings.SplitSeq(text, ",") {
		first, last, isRange := strings.Cut(lines, "-")
		if !isRange {
			last = first
		} else {
			first = cmp.Or(first, "1")
			last = cmp.Or(last, strconv.Itoa(math.MaxInt32))
		}
		from, _ := parseNumber(first, 1, math.MaxInt32) // 0 if it is no line number
		to, _ := parseNumber(last, 1, math.MaxInt32)
		if int(from) <= previous || to < from {
			return errors.New("want ranges of lines in order, like 12-40 or 12- or 1-4,6-")
		}
		h.Lines = append(h.Lines, [2]int{int(from), int(to)})
		previous = int(to)
	}
	return nil
}

// A role is what a column of a table, or a key of an object, holds.
type role uint8

const (
	noRole role = iota
	stepRole
	diskRole
	fromRole
	toRole
	spareRole
	moveRole // a whole move, or under a heading like "Move" perhaps its number
)

// roleOf reads a heading such as "From peg", "disk_id" or "From → To".
func roleOf(heading string) role {
	heading, _, _ = strings.Cut(heading, "(")
	var has [moveRole + 1]bool
	for l := newLexer(heading, nil); l.kind != endOfText; l.next() {
		switch l.kind {
		case stepWord, comment:
			has[stepRole] = true
		case diskWord:
			has[diskRole] = true
		case fromWord, sourceWord:
			has[fromRole] = true
		case toWord, targetWord:
			has[toRole] = true
		case spareWord:
			has[spareRole] = true
		case verb:
			has[moveRole] = !strings.HasSuffix(l.text, "s")
		case filler:
			has[stepRole], has[diskRole] = true, has[diskRole] || strings.EqualFold(l.text, "size")
		case pegWord, arrow, dash, fullStop, symbol:
		default:
			return noRole
		}
	}
	if has[fromRole] && has[toRole] {
		return moveRole
	}
	for _, r := range []role{fromRole, toRole, spareRole, diskRole, stepRole, moveRole} {
		if has[r] {
			return r
		}
	}
	return noRole
}
