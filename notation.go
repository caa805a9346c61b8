package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"iter"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// typedMove matches two pegs: single characters side by side, or any two with
// something between them.
var typedMove = regexp.MustCompile(`^(?:([a-z\d])([a-z\d])|` + typedPeg + typedJoint + typedPeg + `)$`)

const (
	typedPeg   = `([a-z]|\d+)`
	typedJoint = `(?:\s*(?:,|-+>?|=?>|→)\s*|\s+to\s+|\s+)`
)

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
