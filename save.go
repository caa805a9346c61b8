package main

import (
	"bufio"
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

// saveGame writes a game to a new file, or in place of another saved game.
func saveGame(name string, g *Game) error {
	file, err := newAtomicFile(name)
	if err != nil {
		return err
	}
	defer file.Discard()
	if old, err := os.Open(name); err == nil {
		err = checkHeading(old)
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

// checkHeading reads only the start of a file.
func checkHeading(file *os.File) error {
	const longestHeading = 4 << 10
	start, err := readText(io.NewSectionReader(file, 0, longestHeading))
	if err == nil {
		_, err = savedGameBody(start)
	}
	return err
}

// savedGameBody returns what follows the heading, if this version can read it.
func savedGameBody(text string) (string, error) {
	heading := saveHeading.FindStringSubmatch(text)
	if heading == nil {
		return "", errors.New("it is not a saved game")
	}
	version, err := strconv.Atoi(heading[1])
	if err != nil || version > saveVersion {
		return "", fmt.Errorf("it comes from a newer toah (format version %.9s; this one reads version %d)",
			heading[1], saveVersion)
	}
	if version < 1 {
		return "", errors.New("it has no valid format version")
	}
	return text[len(heading[0]):], nil
}

// loadGame reads a saved game and replays its moves.
func loadGame(name string) (*Game, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer file.Close()
	text, err := readText(file)
	if err != nil {
		return nil, err
	}
	return parseSavedGame(text, func(g *Game, m Move) error {
		_, err := g.Play(m)
		return err
	})
}

// parseSavedGame checks that a saved game is whole, and hands each move to play.
func parseSavedGame(text string, play func(*Game, Move) error) (*Game, error) {
	body, err := savedGameBody(text)
	if err != nil {
		return nil, err
	}
	lines := savedLines{rest: body, number: strings.Count(text[:len(text)-len(body)], "\n")}
	game, err := lines.game(play)
	if err != nil {
		return nil, fmt.Errorf("it is damaged at line %d: %w", lines.number, err)
	}
	return game, nil
}

type savedLines struct {
	rest   string
	number int
}

// next returns the next line that is not empty, or "" at the end.
func (s *savedLines) next() (line string) {
	for line == "" && s.rest != "" {
		line, s.rest, _ = strings.Cut(s.rest, "\n")
		line = strings.ToLower(strings.TrimSpace(line))
		s.number++
	}
	return line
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

func (s *savedLines) game(play func(*Game, Move) error) (*Game, error) {
	start, err := s.board("start")
	if err != nil {
		return nil, err
	}
	goal, err := s.board("goal")
	if err != nil {
		return nil, err
	}
	if start.Pegs() != goal.Pegs() || start.Disks() != goal.Disks() || start.Pegs() < 3 {
		return nil, errors.New("the start and the goal need the same cheeses and the same stools, three or more")
	}
	var count uint
	line := s.next()
	if _, err := fmt.Sscanf(line+"\n", "moves %d\n", &count); err != nil {
		return nil, unexpected(line, "the number of moves")
	}
	game := NewGame(Puzzle{start, goal})
	for i := range count {
		line := s.next()
		m, err := parseTypedMove(line, start.Pegs())
		if err != nil {
			return nil, unexpected(line, fmt.Sprintf("move %d of %d", i+1, count))
		}
		if err := play(game, m.Move); err != nil {
			return nil, errors.New(cheeseWords.Retell(err))
		}
	}
	if line := s.next(); line != "end" {
		return nil, unexpected(line, `"end"`)
	}
	if line := s.next(); line != "" {
		return nil, unexpected(line, "the end of the file")
	}
	return game, nil
}
