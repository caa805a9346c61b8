package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"regexp"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// typedMove matches two pegs: single characters side by side, or any two with
// something between them.
var typedMove = regexp.MustCompile(`^(?:([a-z\d])([a-z\d])|([a-z]|\d+)(?:\s*(?:,|-+>?|=?>|→)\s*|\s+to\s+|\s+)([a-z]|\d+))$`)

var errNotAMove = errors.New("not a move")

// parseTypedMove reads a move as a player types it. The move may be illegal.
func parseTypedMove(text string, pegs int) (Move, error) {
	match := typedMove.FindStringSubmatch(strings.ToLower(text))
	if match == nil {
		return Move{}, errNotAMove
	}
	if _, err := strconv.Atoi(text); err == nil && pegs >= 10 {
		return Move{}, errors.New("with ten stools or more, put a space between the two")
	}
	from, fromOK := parsePeg(match[1] + match[3])
	to, toOK := parsePeg(match[2] + match[4])
	isWord := len(text) == 2 && unicode.IsLetter(rune(text[0])) && max(from, to) > pegs // "no", "ok"
	if !fromOK || !toOK || isWord {
		return Move{}, errNotAMove
	}
	return Move{anyDisk, from, to}, nil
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
func writeMoves(ctx context.Context, out *bufio.Writer, moves iter.Seq[Move], appendMove func([]byte, Move) []byte) error {
	const batch = 64 << 10
	text := make([]byte, 0, 2*batch)
	var err error
	moves(func(m Move) bool {
		if text = appendMove(text, m); len(text) < batch {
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
	text = append(strconv.AppendInt(text, int64(m.From+1), 10), ' ')
	return append(strconv.AppendInt(text, int64(m.To+1), 10), '\n')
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

// writeJSON writes a puzzle as one JSON object. Fields go between the puzzle
// and the moves, each with a comma before it; nil moves are left out.
func writeJSON(ctx context.Context, out *bufio.Writer, p Puzzle, fields string, moves iter.Seq[Move]) error {
	fmt.Fprintf(out, `{"pegs":%d,"disks":%d,"from":"%v","to":"%v"%s`, p.Pegs(), p.Disks(), p.Start, p.Goal, fields)
	if moves != nil {
		out.WriteString(`,"moves":[`)
		comma := ""
		err := writeMoves(ctx, out, moves, func(text []byte, m Move) []byte {
			text = append(text, comma...)
			comma = ","
			text = strconv.AppendInt(append(text, `{"disk":`...), int64(m.Disk), 10)
			text = strconv.AppendInt(append(text, `,"from":`...), int64(m.From+1), 10)
			text = strconv.AppendInt(append(text, `,"to":`...), int64(m.To+1), 10)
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

const unset = -1

// A PuzzleSpec is a puzzle as flags or a file describe it, with parts left out.
type PuzzleSpec struct {
	disks, pegs           int    // or unset
	from, to              string // a peg, a position or ""
	usualDisks, usualPegs int
	fewestPegs            int
	names                 []string // that from and to may use
}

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
		ends[i].board, p.pegs, p.disks = b, b.Pegs(), b.Disks()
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
		} else if named := slices.Index(p.names, strings.ToLower(end.text)); named >= 0 && !isNumber(end.text) {
			peg, ok = named, true
		}
		if !ok || peg < 0 || peg >= p.pegs {
			return Puzzle{}, fmt.Errorf("%s %s: want a peg from 1 to %d, or a position like 4,3/-/2,1", end.name, excerpt(end.text), p.pegs)
		}
		ends[i].board = NewTower(p.pegs, p.disks, peg)
	}
	return Puzzle{ends[0].board, ends[1].board}, nil
}

func isPosition(text string) bool { return strings.ContainsAny(text, "/,[") }

// plural writes a count of any integer type with its noun.
func plural(count any, noun string) string {
	if number := fmt.Sprint(count); number != "1" {
		return number + " " + noun + "s"
	}
	return "1 " + noun
}

// printable spells out control characters and invalid bytes, so that a user's
// text cannot drive the terminal or break a line.
func printable(text string) string {
	const joiners = "\u00ad\u200c\u200d\u200e\u200f" // and other marks that names are spelled with
	var safe strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) || strings.ContainsRune(joiners, r) {
			safe.WriteRune(r)
		} else {
			safe.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return safe.String()
}

// excerpt quotes the start of a user's text.
func excerpt(text string) string {
	const most = 60
	if text = strings.TrimSpace(text); len(text) > most {
		text = strings.ToValidUTF8(text[:most], "") + "..."
	}
	return `"` + printable(text) + `"`
}

// opensWith reports whether the first sign of a text is one of these.
func opensWith(text, signs string) bool {
	text = strings.TrimSpace(text)
	return text != "" && strings.Contains(signs, text[:1])
}

func isNumber(text string) bool { return text != "" && span(text, "0123456789") == len(text) }

// span returns the length of the start of text that is made of these characters.
func span(text, characters string) int { return len(text) - len(strings.TrimLeft(text, characters)) }

func parseNumber(text string, least, most int64) (int64, error) {
	n, err := strconv.ParseInt(text, 10, 64)
	if most == math.MaxInt64 && (err != nil || n < least) {
		return 0, fmt.Errorf("want a whole number, %d or more", least)
	} else if err != nil || n < least || n > most {
		return 0, fmt.Errorf("want a whole number from %d to %d", least, most)
	}
	return n, nil
}

var sizeUnits = []string{"B", "KiB", "MiB", "GiB", "TiB"}

var sizeSyntax = regexp.MustCompile(`^(\d+(?:\.\d+)?) ?(?:([kmgt])(i?b)?|b)?$`)

// parseSize reads 512MiB, 1.5G (the same as GiB), 500MB (powers of 1000) or a
// number of bytes.
func parseSize(text string) (int64, error) {
	match := sizeSyntax.FindStringSubmatch(strings.ToLower(text))
	if match == nil {
		return 0, errors.New("want a size like 512MiB or 8GiB")
	}
	size, _ := strconv.ParseFloat(match[1], 64)
	base := 1024.0
	if match[3] == "b" {
		base = 1000
	}
	for range strings.Index(" kmgt", match[2]) {
		size *= base
	}
	if size < leastCap || size > 1<<50 {
		return 0, errors.New("want a size from 1MiB to 1024TiB")
	}
	return int64(size), nil
}

func formatSize(bytes int64) string {
	size, unit := float64(bytes), 0
	for ; size >= 1024 && unit+1 < len(sizeUnits); unit++ {
		size /= 1024
	}
	return fmt.Sprintf("%.4g%s", size, sizeUnits[unit])
}

// version names this build, with its commit where Go's build information has it.
func version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "toah (unknown)"
	}
	for _, setting := range info.Settings {
		if setting.Key == "vcs.revision" && !strings.Contains(info.Main.Version, fmt.Sprintf("%.7s", setting.Value)) {
			return fmt.Sprintf("toah %s, commit %.12s", info.Main.Version, setting.Value)
		}
	}
	return "toah " + info.Main.Version
}
