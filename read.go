package main

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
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

// usualNames are what three pegs are called, other than A, B and C. A row is a
// family, with the words for the first peg, the spare and the last.
var usualNames = [][3]string{
	{"source src origin start initial", "auxiliary aux helper spare temp tmp temporary intermediate buffer via middle", "destination dest dst target goal end final"},
	{"s", "a", "d"}, {"s", "h", "d"}, {"s", "t", "d"}, {"s", "a", "t"}, {"s", "h", "t"}, {"l", "m", "r"}, {"l", "c", "r"},
}

// ReadMoves finds the list of moves in a clean text, from an offset on. If it
// finds none, it tries each family of names of which the text has two.
func ReadMoves(text string, offset int, p Puzzle, hints Hints) (*MoveList, *ReadError) {
	list, problem := (&grammar{p.Pegs(), p.Disks(), hints}).read(text, offset, p.Start)
	if problem == nil && list.Len() > 0 || hints.Names != nil || p.Pegs() != 3 {
		return list, problem
	}
	uses := map[string]int{}
	for word := range strings.FieldsFuncSeq(strings.ToLower(text[max(len(text)-longestRow, 0):]), func(r rune) bool { return !unicode.IsLetter(r) }) {
		uses[word]++
	}
	for _, family := range usualNames {
		hints.Names = nil
		for _, words := range family {
			hints.Names = append(hints.Names, slices.MaxFunc(strings.Fields(words), func(a, b string) int { return uses[a] - uses[b] }))
		}
		if unused := slices.DeleteFunc(slices.Clone(hints.Names), func(name string) bool { return uses[name] > 0 }); len(unused) > 1 {
			continue
		}
		if named, failed := (&grammar{p.Pegs(), p.Disks(), hints}).read(text, offset, p.Start); failed == nil && named.Len() > 0 {
			return named, nil
		}
	}
	return list, problem
}

func (g *grammar) read(text string, offset int, start *Board) (*MoveList, *ReadError) {
	f := frame{text: text, line: 1}.from(offset)
	if g.Lines != nil {
		f = frame{text: keepLines(text, g.Lines), line: 1}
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
	return g.gather(f, start).choose()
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
	// Where the grammar finds next to nothing, or trips over words that the moves
	// share, go by the shape of the lines.
	onlyBoards := c.boards.len() > 1 && len(c.loose.doubts) == 0
	trips := slices.ContainsFunc(c.loose.doubts, func(d doubt) bool { return d.kind >= foreignItem && g.alike(d.text, c.loose.first.text) })
	if c.loose.len() < 3 && !onlyBoards || trips {
		if found := g.shapes(f.text); len(found) > 0 || c.loose.len() == 0 || trips {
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
