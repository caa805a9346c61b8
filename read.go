package main

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The reader turns a text into moves, in three stages that go one way.
//
//  1. Frame (read_frame.go): explicit marks say where the answer is.
//  2. Items (read_items.go): a parser for each form reports all that it finds.
//  3. Choose (read_choose.go): one place decides which items are the answer.
//
// It does not know whether a move is legal.

// terminalCode matches the escape sequences of ECMA-48.
var terminalCode = regexp.MustCompile(`\x1b(\[[0-?]*[ -/]*[@-~]|\][^\a\x1b\n]*(\a|\x1b\\)|[ -/]*[0-~])`)

// cleanText gives a text plain line ends and no terminal codes.
func cleanText(text string) (string, *ReadError) {
	if strings.Contains(text, "\x00") {
		return "", &ReadError{Reason: errNotUTF8.Error()}
	}
	if strings.Contains(text, "\x1b") {
		text = terminalCode.ReplaceAllString(text, "")
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"), nil
}

// keepLines empties the lines outside some ranges, so the others keep their numbers.
func keepLines(text string, ranges [][2]int) string {
	var kept strings.Builder
	number := 0
	for line := range strings.Lines(text) {
		if number++; number > ranges[0][1] {
			if ranges = ranges[1:]; len(ranges) == 0 {
				break
			}
		}
		if number < ranges[0][0] {
			line = "\n"
		}
		kept.WriteString(line)
	}
	return kept.String()
}

// ReadMoves finds the list of moves in a clean text, from an offset on.
func ReadMoves(text string, offset int, p Puzzle, hints Hints) (*MoveList, *ReadError) {
	g, f := &grammar{p.Pegs(), p.Disks(), hints}, frame{text: text, line: 1}.from(offset)
	if hints.Lines != nil {
		f = frame{text: keepLines(text, hints.Lines), line: 1}
	}
	switch answers := g.recordAnswers(f.text); {
	case len(answers) > 1:
		return nil, &ReadError{Reason: "it has an answer in each record; score them with -batch, or choose one with -lines"}
	case len(answers) == 1 && answers[0][0] == '"' && g.hasMoves(unquote(answers[0])):
		f.text, _ = cleanText(unquote(answers[0]))
	}
	f, problem := g.frame(f)
	if problem != nil {
		return nil, problem
	}
	list, problem := g.gather(f, p.Start).choose()
	// A list that counts pegs from 0 need not name the first, if that has no work.
	if problem == nil && list.firstPeg == 1 && slices.Equal(p.Start.Stack(0), p.Goal.Stack(0)) {
		names := "0"
		for peg := 1; peg < p.Pegs(); peg++ {
			names += "," + strconv.Itoa(peg)
		}
		list.rival("names", names)
	}
	return list, problem
}

// gather hands a frame's items to a chooser.
func (g *grammar) gather(f frame, start *Board) *chooser {
	var shapes map[string]*shape
	read := func(f frame) *chooser {
		c := &chooser{grammar: g, sealed: f.sealed, loose: &candidate{}, board: start}
		g.parse(f.text, f.line, shapes, c.take)
		return c
	}
	c := read(f)
	if c.list != nil {
		return c
	}
	// Where the grammar finds next to nothing, go by the shape of the lines.
	if onlyBoards := c.boards.len() > 1 && len(c.loose.doubts) == 0; c.loose.len() < 3 && !onlyBoards {
		if found := g.shapes(f.text); len(found) > 0 || c.loose.len() == 0 && len(c.loose.doubts) > 0 {
			shapes = found
			c = read(f)
		}
	}
	if bare, found := g.withoutPrompt(f, c.loose.first); found {
		other := read(bare)
		if m := other.loose.first; m.from != m.to && (m.to.kind != number || g.isPeg(m.from) && g.isPeg(m.to)) {
			c, other.loose.seams = other, append(other.loose.seams, 1)
		}
	}
	return c
}
