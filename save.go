package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Saved games: the format of the file, and how it is written and read.

// A saved game is text:
//
//	toah saved game, version 1
//	start 3,2,1/-/-
//	goal -/-/3,2,1
//	moves 2
//	1 3
//	1 2
//	end
//
// The count and the last line show whether it is whole. Every later version of
// toah must read every earlier version of the format.
const saveVersion = 1

var saveHeading = regexp.MustCompile(`(?i)^\s*toah saved game, version (\d+)[ \t\r]*(?:\n|$)`)

// A savedGame is what a file holds. A move is only its two stools, which takes a twelfth of
// the room that it has in a game's history.
type savedGame struct {
	Puzzle
	moves [][2]uint8
}

func asSaved(g *Game) savedGame {
	saved := savedGame{g.Puzzle, make([][2]uint8, 0, len(g.History))}
	for _, m := range g.History {
		saved.add(m)
	}
	return saved
}

func (s *savedGame) add(m Move) { s.moves = append(s.moves, [2]uint8{uint8(m.From), uint8(m.To)}) }

func (s *savedGame) equal(other savedGame) bool {
	return s.Start.Equal(other.Start) && s.Goal.Equal(other.Goal) && slices.Equal(s.moves, other.moves)
}

// isIn reports whether a file holds this game now. Only an ordinary file can be read again.
func (s *savedGame) isIn(name string) bool {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return false
	}
	other, err := readSavedGame(name)
	return err == nil && s.equal(other)
}

// saveGame writes a game to a new file, or in place of another saved game.
func saveGame(name string, g *Game) error {
	const longestHeading = 4 << 10
	file, err := newAtomicFile(name)
	if err != nil {
		return err
	}
	defer file.Discard()
	if old, err := os.Open(name); err == nil {
		err = newSavedLines(io.LimitReader(old, longestHeading)).heading()
		old.Close()
		if err != nil {
			return fmt.Errorf("the file exists and %w", err)
		}
	} else if !errors.Is(err, os.ErrNotExist) {
		return withoutPath(err)
	}
	return file.Commit(func(out *bufio.Writer) {
		fmt.Fprintf(out, "toah saved game, version %d\nstart %v\ngoal %v\nmoves %d\n",
			saveVersion, g.Start, g.Goal, len(g.History))
		// A failed write shows again when the file is flushed.
		writeMoves(context.Background(), out, slices.Values(g.History), appendPair)
		out.WriteString("end\n")
	})
}

// loadGame reads a saved game and replays its moves. Their history is made only once they are
// counted, since one that grew move by move would take its room several times over.
func loadGame(name string) (*Game, error) {
	saved, err := readSavedGame(name)
	if err != nil {
		return nil, err
	}
	const toCome = 10_000 // moves
	game := NewGame(saved.Puzzle)
	game.History = make([]Move, 0, len(saved.moves)+toCome)
	for _, m := range saved.moves {
		if _, err := game.Play(Move{anyDisk, int(m[0]), int(m[1])}); err != nil {
			return nil, err
		}
	}
	return game, nil
}

// readSavedGame refuses a file that is not whole, or has an illegal move.
func readSavedGame(name string) (saved savedGame, err error) {
	file, err := os.Open(name)
	if err != nil {
		return saved, withoutPath(err)
	}
	defer file.Close()
	if sizeOf(file) > maxInput {
		return saved, errTooLarge
	}
	saved.Puzzle, err = parseSavedGame(file, func(b *Board, m Move) error {
		saved.add(m)
		_, err := b.Apply(m)
		return err
	})
	return saved, err
}

// parseSavedGame reads a line at a time, and checks that the game is whole. It hands each move
// to take, with one board that begins as the start.
func parseSavedGame(in io.Reader, take func(*Board, Move) error) (Puzzle, error) {
	limited := &io.LimitedReader{R: in, N: maxInput + 1}
	lines := newSavedLines(limited)
	if err := lines.heading(); err != nil {
		return Puzzle{}, err
	}
	p, err := lines.game(take)
	if limited.N == 0 {
		return p, errTooLarge
	}
	if err = cmp.Or(lines.failure(), err); err != nil {
		return p, fmt.Errorf("it is damaged at line %d: %w", lines.number, err)
	}
	return p, nil
}

type savedLines struct {
	scanner *bufio.Scanner
	number  int
}

func newSavedLines(in io.Reader) *savedLines {
	const longest = 1 << 20 // the largest board takes a twentieth of that
	scanner := bufio.NewScanner(in)
	scanner.Buffer(nil, longest)
	return &savedLines{scanner: scanner}
}

// next returns the next line that is not empty, or "" at the end.
func (s *savedLines) next() (line string) {
	for line == "" && s.scanner.Scan() {
		line = strings.ToLower(strings.TrimSpace(withoutBOM(s.scanner.Text())))
		s.number++
	}
	return line
}

// failure returns what ended the lines before the end of the file, if anything did.
func (s *savedLines) failure() error {
	if s.scanner.Err() == bufio.ErrTooLong {
		return errors.New("the next line is too long")
	}
	return withoutPath(s.scanner.Err())
}

// heading checks that this version can read what follows.
func (s *savedLines) heading() error {
	heading := saveHeading.FindStringSubmatch(s.next())
	if err := s.scanner.Err(); err != nil && err != bufio.ErrTooLong {
		return withoutPath(err)
	}
	if heading == nil {
		return errors.New("it is not a saved game")
	}
	version, err := strconv.Atoi(heading[1])
	if err != nil || version > saveVersion {
		return fmt.Errorf("it comes from a newer toah (format version %.9s; this one reads version %d)",
			heading[1], saveVersion)
	}
	if version < 1 {
		return errors.New("it has no valid format version")
	}
	return nil
}

func unexpected(line, want string) error {
	if line == "" {
		return fmt.Errorf("the file ends before %s", want)
	}
	return fmt.Errorf("found %s instead of %s", excerpt(line), want)
}

func (s *savedLines) board(key string) (*Board, error) {
	line := s.next()
	position, ok := strings.CutPrefix(line, key)
	if !ok {
		return nil, unexpected(line, "the "+key)
	}
	return ParseBoard(position)
}

func (s *savedLines) game(take func(*Board, Move) error) (p Puzzle, err error) {
	if p.Start, err = s.board("start"); err != nil {
		return p, err
	}
	if p.Goal, err = s.board("goal"); err != nil {
		return p, err
	}
	if p.Start.Pegs() != p.Goal.Pegs() || p.Start.Disks() != p.Goal.Disks() || p.Pegs() < 3 {
		return p, errors.New("the start and the goal need the same cheeses and the same stools, three or more")
	}
	var count uint
	line := s.next()
	if _, err := fmt.Sscanf(line+"\n", "moves %d\n", &count); err != nil {
		return p, unexpected(line, "the number of moves")
	}
	board := p.Start.Clone()
	for i := range count {
		line := s.next()
		m, err := parseTypedMove(line, p.Pegs())
		if err != nil {
			return p, unexpected(line, fmt.Sprintf("move %d of %d", i+1, count))
		}
		if err := take(board, m.Move); err != nil {
			return p, errors.New(cheeseWords.Retell(err))
		}
	}
	if line := s.next(); line != "end" {
		return p, unexpected(line, `"end"`)
	}
	if line := s.next(); line != "" {
		return p, unexpected(line, "the end of the file")
	}
	return p, nil
}
