package main

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// How puzzles and moves are written down: a position, the words for a move and its fault, a
// puzzle as flags or a file give it, a move as a player types it, and moves as pairs, numbered
// lines or JSON.

// ParseBoard reads a position as String writes it, with runs like 9..4 or without,
// or as lists: [[4,3],[],[2,1]].
func ParseBoard(position string) (*Board, error) {
	stacks := strings.Split(position, "/")
	if strings.HasPrefix(strings.TrimSpace(position), "[") {
		var lists [][]int
		if json.Unmarshal([]byte(position), &lists) != nil {
			return nil, errors.New("a position as lists has one for each peg, like [[4,3],[],[2,1]]")
		}
		stacks = strings.Split((&Board{stacks: lists}).String(), "/")
	}
	if len(stacks) < 2 || len(stacks) > maxPegs {
		return nil, fmt.Errorf("a position lists 2 to %d pegs, like 4,3/-/2,1", maxPegs)
	}
	pegOf := map[int]int{}
	for peg, stack := range stacks {
		if strings.TrimSpace(stack) == "-" {
			continue
		}
		below := maxDisks + 1
		for text := range strings.SplitSeq(stack, ",") {
			bottom, top, ok := parseRun(text)
			if !ok {
				return nil, fmt.Errorf("%q on peg %d is not a disk from 1 to %d (an empty peg is -)",
					text, peg+1, maxDisks)
			}
			for disk := bottom; disk >= top; disk-- {
				if _, twice := pegOf[disk]; twice {
					return nil, fmt.Errorf("disk %d appears twice", disk)
				}
				if disk > below {
					return nil, fmt.Errorf("disk %d is on the smaller disk %d (list each peg bottom to top)",
						disk, below)
				}
				pegOf[disk], below = peg, disk
			}
		}
	}
	layout, err := layoutOf(pegOf)
	if err != nil {
		return nil, err
	}
	return NewBoard(len(stacks), layout), nil
}

// parseRun reads a disk, or a run of them like 9..4.
func parseRun(text string) (bottom, top int, ok bool) {
	first, last, isRun := strings.Cut(strings.TrimSpace(text), "..")
	if !isRun {
		last = first
	}
	bottom, bottomErr := strconv.Atoi(first)
	top, topErr := strconv.Atoi(last)
	return bottom, top, bottomErr == nil && topErr == nil && 1 <= top && top <= bottom && bottom <= maxDisks
}

// layoutOf takes the peg of each disk. The disks must count from 1 without a gap.
func layoutOf(pegOf map[int]int) (Layout, error) {
	layout := make(Layout, len(pegOf))
	for i := range layout {
		peg, found := pegOf[i+1]
		if !found {
			return nil, fmt.Errorf("disk %d is missing", i+1)
		}
		layout[i] = uint8(peg)
	}
	return layout, nil
}

// String returns the position: each peg bottom to top, as in 4,3/-/2,1.
func (b *Board) String() string { return string(b.appendPosition(nil)) }

func (b *Board) appendPosition(text []byte) []byte {
	for _, stack := range b.stacks {
		if len(stack) == 0 {
			text = append(text, "-,"...)
		}
		for _, disk := range stack {
			text = append(appendNumber(text, disk), ',')
		}
		text[len(text)-1] = '/'
	}
	return bytes.TrimSuffix(text, []byte("/"))
}

// listDisks writes a stack bottom to top, with runs as 9..4 if asked.
func listDisks(stack []int, runs bool) string {
	if len(stack) == 0 {
		return " -"
	}
	var text []byte
	for i := 0; i < len(stack); i++ {
		text = fmt.Appendf(text, " %d", stack[i])
		first := i
		for runs && i+1 < len(stack) && stack[i+1] == stack[i]-1 {
			i++
		}
		if i > first {
			text = fmt.Appendf(text, "..%d", stack[i])
		}
	}
	return string(text)
}

func withRuns(b *Board) string {
	var stacks []string
	for peg := range b.Pegs() {
		stacks = append(stacks, strings.Join(strings.Fields(listDisks(b.Stack(peg), true)), ","))
	}
	return strings.Join(stacks, "/")
}

func withRunsIfLong(b *Board) string {
	if position := b.String(); len(position) <= 40 {
		return position
	}
	return withRuns(b)
}

// Words are what a front end calls the pieces.
type Words struct {
	Disk, Peg string
	Label     func(peg int) string
}

var (
	diskWords   = Words{"disk", "peg", pegNumber}
	cheeseWords = Words{"cheese", "stool", pegNumber}
)

func pegNumber(peg int) string { return strconv.Itoa(peg + 1) }

// Describe writes a move for people, as in "cheese 1: 1 -> 2".
func (w Words) Describe(m Move) string {
	return w.Disk + " " + strconv.Itoa(m.Disk) + ": " + w.Label(m.From) + " -> " + w.Label(m.To)
}

// Ends says where a puzzle starts and ends, in the way that verify reads back.
func (w Words) Ends(p Puzzle) string {
	end := func(b *Board) string {
		if peg, ok := b.Tower(); ok && b.Disks() > 0 {
			return w.Peg + " " + w.Label(peg)
		}
		return b.String()
	}
	return "from " + end(p.Start) + " to " + end(p.Goal)
}

// Retell gives an error's message, in these words if it is an illegal move.
func (w Words) Retell(err error) string {
	var illegal *IllegalMove
	if errors.As(err, &illegal) {
		return illegal.Explain(w)
	}
	return err.Error()
}

func (e *IllegalMove) Error() string { return e.Explain(diskWords) }

// Explain gives the reason as a sentence.
func (e *IllegalMove) Explain(w Words) string {
	disk := func(d int) string { return w.Disk + " " + strconv.Itoa(d) }
	peg := func(p int) string { return w.Peg + " " + w.Label(p) }
	switch e.Fault {
	case NoSuchDisk:
		return fmt.Sprintf("there is no %s: they count from 1, the smallest, to %d", disk(e.Move.Disk), e.cause)
	case NoSuchPeg:
		return "there is no " + peg(e.cause)
	case SamePeg:
		return "the move starts and ends on " + peg(e.cause)
	case EmptyPeg:
		return peg(e.cause) + " is empty"
	case NotOnTop:
		return fmt.Sprintf("the top of %s is %s, not %s", peg(e.Move.From), disk(e.cause), disk(e.Move.Disk))
	}
	return fmt.Sprintf("%s is larger than %s, so it cannot go on %s", disk(e.Move.Disk), disk(e.cause), peg(e.Move.To))
}

const unset = -1

// A PuzzleSpec is a puzzle as flags or a file describe it, with parts left out.
type PuzzleSpec struct {
	disks, pegs           int    // or unset
	from, to              string // a peg, a position or ""
	usualDisks, usualPegs int
	fewestPegs            int
	names                 []string // that from and to may use
}

// blankSpec says nothing of a puzzle.
var blankSpec = PuzzleSpec{disks: unset, pegs: unset}

// specOf describes a puzzle in full.
func specOf(p Puzzle) PuzzleSpec {
	return PuzzleSpec{disks: p.Disks(), pegs: p.Pegs(), from: p.Start.String(), to: p.Goal.String()}
}

var (
	errNoDisks       = usagef("give the number of disks with -n, or a position with -from or -to")
	errContradiction = errors.New("the flags contradict it")
)

// Overridden returns the spec with every part that another one gives.
func (p PuzzleSpec) Overridden(by PuzzleSpec) PuzzleSpec {
	if by.disks != unset {
		p.disks = by.disks
	}
	if by.pegs != unset {
		p.pegs = by.pegs
	}
	p.from, p.to = cmp.Or(by.from, p.from), cmp.Or(by.to, p.to)
	return p
}

// Named returns the spec for a list with these names for its pegs, which give their number.
func (p PuzzleSpec) Named(names []string) PuzzleSpec {
	p.names, p.usualPegs = names, max(p.fewestPegs, len(names))
	return p
}

// Agree returns the puzzle that a file states. The flags may complete or repeat
// what it says, but not contradict it.
func (p PuzzleSpec) Agree(stated PuzzleSpec) (Puzzle, error) {
	byFile, err := p.Overridden(stated).Resolve()
	if err != nil {
		return Puzzle{}, err
	}
	byFlags, err := p.Overridden(stated).Overridden(p).Resolve()
	if err != nil || !byFile.Start.Equal(byFlags.Start) || !byFile.Goal.Equal(byFlags.Goal) {
		return Puzzle{}, errContradiction
	}
	return byFile, nil
}

// Resolve builds the puzzle. An error names the flag that is at fault.
func (p PuzzleSpec) Resolve() (Puzzle, error) {
	puzzle, err := p.build()
	if err != nil && err != errNoDisks {
		return puzzle, usagef("-%w", err)
	}
	return puzzle, err
}

// build lets positions fix the size of the puzzle, then builds the towers. An error
// opens with the end that is at fault, "from" or "to".
func (p PuzzleSpec) build() (Puzzle, error) {
	ends := []struct {
		name, text string
		board      *Board
	}{{name: "from", text: p.from}, {name: "to", text: p.to}}
	for i, end := range ends {
		if !isPosition(end.text) {
			continue
		}
		b, err := ParseBoard(end.text)
		switch {
		case err != nil:
		case b.Pegs() < p.fewestPegs:
			err = fmt.Errorf("this command needs %d pegs or more", p.fewestPegs)
		case p.pegs != unset && p.pegs != b.Pegs():
			err = fmt.Errorf("it has %d pegs, but elsewhere %d are given", b.Pegs(), p.pegs)
		case p.disks != unset && p.disks != b.Disks():
			err = fmt.Errorf("it has %s, but elsewhere %d are given", plural(b.Disks(), "disk"), p.disks)
		}
		if err != nil {
			return Puzzle{}, fmt.Errorf("%s %s: %w", end.name, excerpt(end.text), err)
		}
		ends[i].board = b
		p.pegs = b.Pegs()
		p.disks = b.Disks()
	}
	if p.pegs == unset {
		p.pegs = p.usualPegs
	}
	if p.disks == unset {
		p.disks = p.usualDisks
	}
	if p.disks == unset {
		return Puzzle{}, errNoDisks
	}
	for i, end := range ends {
		if end.board != nil {
			continue
		}
		peg, ok := parsePeg(end.text)
		if end.text == "" {
			peg, ok = i*(p.pegs-1), true
		} else if named := indexFold(p.names, end.text); named >= 0 && !isNumber(end.text) {
			peg, ok = named, true
		}
		if !ok || peg < 0 || peg >= p.pegs {
			return Puzzle{}, fmt.Errorf("%s %s: want a peg from 1 to %d, or a position like 4,3/-/2,1",
				end.name, excerpt(end.text), p.pegs)
		}
		ends[i].board = NewTower(p.pegs, p.disks, peg)
	}
	return Puzzle{ends[0].board, ends[1].board}, nil
}

// hasPosition reports whether an end gives the numbers of pegs and disks.
func (p PuzzleSpec) hasPosition() bool { return isPosition(p.from) || isPosition(p.to) }

func isPosition(text string) bool { return strings.ContainsAny(text, "/,[") }

// typedMove matches two pegs: single characters side by side, or any two with
// something between them.
var typedMove = regexp.MustCompile(`^(?i)(?:([a-z\d])([a-z\d])|` + typedPeg + typedJoint + typedPeg + `)$`)

const (
	typedPeg   = `([a-z]|\d+)`
	typedJoint = `(?:\s*(?:,|-+>?|=?>|→)\s*|\s+to\s+|\s+)`
)

var errNotAMove = errors.New("not a move")

// A TypedMove has its pegs as the player wrote them, too.
type TypedMove struct {
	Move
	from, to string
}

// label names either peg as it was typed.
func (t TypedMove) label(peg int) string {
	if peg == t.From {
		return t.from
	}
	return t.to
}

// parseTypedMove reads a move as a player types it. The move may be illegal.
func parseTypedMove(text string, pegs int) (TypedMove, error) {
	match := typedMove.FindStringSubmatch(text)
	if match == nil {
		return TypedMove{}, errNotAMove
	}
	if _, err := strconv.Atoi(text); err == nil && pegs >= 10 {
		return TypedMove{}, errors.New("with ten stools or more, put a space between the two")
	}
	t := TypedMove{from: match[1] + match[3], to: match[2] + match[4]}
	from, fromOK := parsePeg(t.from)
	to, toOK := parsePeg(t.to)
	isWord := len(text) == 2 && unicode.IsLetter(rune(text[0])) && max(from, to) > pegs // "no", "ok"
	if !fromOK || !toOK || isWord {
		return TypedMove{}, errNotAMove
	}
	t.Move = Move{anyDisk, from, to}
	return t, nil
}

// firstOfMoves matches a move with something between its pegs, where more may follow.
var firstOfMoves = regexp.MustCompile(`^(?i)(` + typedPeg + typedJoint + typedPeg + `)(?:[\s,;]+|$)`)

// parseTypedMoves reads a line of one move or more, like "1 3 1 2" or "13, 12".
func parseTypedMoves(line string, pegs int) ([]TypedMove, error) {
	words := strings.FieldsFunc(line, func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) })
	if moves, err := parseEach(words, pegs); err == nil && moves != nil {
		return moves, nil
	}
	var texts []string
	for {
		match := firstOfMoves.FindStringSubmatch(line)
		if match == nil {
			break
		}
		texts = append(texts, match[1])
		line = line[len(match[0]):]
	}
	if line != "" || texts == nil {
		texts = append(texts, line)
	}
	return parseEach(texts, pegs)
}

func parseEach(texts []string, pegs int) (moves []TypedMove, err error) {
	for _, text := range texts {
		t, err := parseTypedMove(text, pegs)
		if err != nil {
			return nil, err
		}
		moves = append(moves, t)
	}
	return moves, nil
}

// unsaid is the source of a move that names only its disk and its target.
const unsaid = -2

// apply makes a list's move on a board.
func apply(b *Board, m Move) error {
	_, err := b.Apply(withSource(b, m))
	return err
}

// withSource fills in the peg that a move leaves unsaid.
func withSource(b *Board, m Move) Move {
	if m.From == unsaid && m.Disk >= 1 && m.Disk <= b.Disks() {
		m.From = b.PegOf(m.Disk)
	}
	return m
}

// parsePeg reads a number from 1 or a letter from A.
func parsePeg(text string) (peg int, ok bool) {
	if len(text) == 1 && unicode.IsLetter(rune(text[0])) {
		return int(unicode.ToLower(rune(text[0])) - 'a'), true
	}
	n, err := strconv.ParseUint(text, 10, 30)
	return int(n) - 1, err == nil
}

// writeMoves streams moves as appendMove spells them, until a write fails or
// ctx ends.
func writeMoves(
	ctx context.Context, out *bufio.Writer, moves iter.Seq[Move], appendMove func([]byte, Move) []byte,
) error {
	const batch = 64 << 10
	text := make([]byte, 0, 2*batch)
	var err error
	moves(func(m Move) bool {
		text = appendMove(text, m)
		if len(text) < batch {
			return true
		}
		if _, err = out.Write(text); err == nil {
			text, err = text[:0], context.Cause(ctx)
		}
		return err == nil
	})
	if err == nil {
		_, err = out.Write(text)
	}
	return err
}

// appendPair spells a move in the pairs format.
func appendPair(text []byte, m Move) []byte {
	if m.From < 9 && m.To < 9 {
		return append(text, byte('1'+m.From), ' ', byte('1'+m.To), '\n')
	}
	text = append(appendNumber(text, m.From+1), ' ')
	return append(appendNumber(text, m.To+1), '\n')
}

// appendNumber spares strconv the single digits that most moves are made of.
func appendNumber(text []byte, n int) []byte {
	if n < 10 {
		return append(text, byte('0'+n))
	}
	return strconv.AppendInt(text, int64(n), 10)
}

// numbered spells moves a line each, as in "1. cheese 1: 1 -> 2".
func numbered(w Words) func([]byte, Move) []byte {
	var count int64
	return func(text []byte, m Move) []byte {
		count++
		text = append(strconv.AppendInt(text, count, 10), ". "...)
		return append(append(text, w.Describe(m)...), '\n')
	}
}

// writeJSON writes a puzzle as one JSON object. Members go between the puzzle
// and the moves, each with a comma before it; nil moves are left out.
func writeJSON(ctx context.Context, out *bufio.Writer, p Puzzle, members string, moves iter.Seq[Move]) error {
	fmt.Fprintf(out, `{"pegs":%d,"disks":%d,"from":"%v","to":"%v"%s`, p.Pegs(), p.Disks(), p.Start, p.Goal, members)
	if moves != nil {
		out.WriteString(`,"moves":[`)
		comma := ""
		err := writeMoves(ctx, out, moves, func(text []byte, m Move) []byte {
			text = append(text, comma...)
			comma = ","
			text = appendNumber(append(text, `{"disk":`...), m.Disk)
			text = appendNumber(append(text, `,"from":`...), m.From+1)
			text = appendNumber(append(text, `,"to":`...), m.To+1)
			return append(text, '}')
		})
		if err != nil {
			return err
		}
		out.WriteByte(']')
	}
	_, err := out.WriteString("}\n")
	return err
}

// optimality says how good a best known length is.
func optimality(proven bool) string {
	if proven {
		return "the fewest possible"
	}
	return "the best known"
}
