package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"slices"
	"strings"
	"time"
)

// A Console plays a game a line at a time.
type Console struct {
	Out    *bufio.Writer
	Screen Screen
	Prompt bool          // someone is typing
	Delay  time.Duration // between the moves of finish

	game   *Game
	coach  *Coach
	par    *big.Int
	proven bool
}

const consoleHelp = `Put every cheese on its goal stool. Only a top cheese moves, and never onto a
smaller one. Type the stool to take from, then the stool to put on.
  1 3          make a move (13, 1,3, 1-3, 1->3, 1 to 3, a c and ac work too)
  undo, redo   take a move back, or make it again
  restart      go back to the start
  moves        list the moves so far
  hint         show one good move
  finish       watch the rest being played
  save FILE    keep the game in a file
  load FILE    go on with a saved game
  help, quit
`

const (
	longestLine   = 8 << 10
	longestFinish = 2_000_000 // moves
)

var (
	errQuit     = errors.New("quit")
	errLongLine = errors.New("that line is too long to be a move or a command")
)

// Play runs a game until it is won, the player quits or the input ends.
func (c *Console) Play(ctx context.Context, game *Game, input io.Reader) error {
	in := interruptible(ctx, input)
	defer in.Close()
	lines := bufio.NewReaderSize(in, longestLine)
	c.begin(game)
	fmt.Fprintln(c.Out, `Type two stools to move a cheese, like "1 3", or "help".`)
	c.show()
	for !c.game.Won() {
		if c.Prompt {
			c.Out.WriteString("> ")
		}
		if err := c.Out.Flush(); err != nil {
			return err
		}
		line, err := readLine(lines)
		if err == nil {
			err = c.obey(ctx, line)
		} else if err != errLongLine {
			if c.Prompt {
				c.Out.WriteString("\n")
			}
			if err != io.EOF {
				return exitError{exitUsage, fmt.Errorf("cannot read the input: %w", withoutPath(err))}
			}
			err = errQuit
		}
		switch {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case err == errQuit:
			fmt.Fprintf(c.Out, "Goodbye, after %s.\n", plural(len(c.game.History), "move"))
			return nil
		case err != nil:
			fmt.Fprintf(c.Out, "Sorry, %s.\n", printable(cheeseWords.Retell(err)))
		}
	}
	c.congratulate()
	return nil
}

// interruptible returns a reader that stops waiting for r when ctx ends.
func interruptible(ctx context.Context, r io.Reader) io.ReadCloser {
	reader, writer := io.Pipe()
	stop := context.AfterFunc(ctx, func() { writer.CloseWithError(context.Cause(ctx)) })
	go func() {
		defer stop()
		_, err := io.Copy(writer, r)
		writer.CloseWithError(err)
	}()
	return reader
}

// readLine drops the whole of a line that does not fit the reader's buffer.
func readLine(lines *bufio.Reader) (string, error) {
	line, more, err := lines.ReadLine()
	if !more {
		return strings.TrimSpace(strings.TrimPrefix(string(line), "\ufeff")), err
	}
	for more {
		_, more, _ = lines.ReadLine()
	}
	return "", errLongLine
}

// obey carries out one line. If it fails, the game is as it was.
func (c *Console) obey(ctx context.Context, line string) error {
	if line == "" {
		return nil
	}
	word := strings.Fields(line)[0]
	switch command := strings.ToLower(word); command {
	case "save", "load":
		return c.useFile(command, strings.TrimSpace(line[len(word):]))
	}
	switch strings.ToLower(line) {
	case "undo":
		m, err := c.game.Undo()
		return c.report("Undid", m, err)
	case "redo":
		m, err := c.game.Redo()
		return c.report("Moved", m, err)
	case "restart":
		c.game.Restart()
		fmt.Fprintln(c.Out, "Restarted.")
		c.show()
	case "moves":
		if len(c.game.History) == 0 {
			fmt.Fprintln(c.Out, "No moves yet.")
		}
		return writeMoves(ctx, c.Out, slices.Values(c.game.History), numbered(cheeseWords))
	case "hint":
		m, left := c.coach.Hint(c.game.Board)
		if fmt.Fprint(c.Out, "Hint: ", cheeseWords.Describe(m)); left != nil {
			fmt.Fprintf(c.Out, " (%s left)", plural(left, "move"))
		}
		fmt.Fprintln(c.Out)
	case "finish":
		return c.finish(ctx)
	case "help", "?":
		c.Out.WriteString(consoleHelp)
	case "quit", "exit", "q":
		return errQuit
	default:
		return c.move(line)
	}
	return nil
}

func (c *Console) move(line string) error {
	m, err := parseTypedMove(line, c.game.Pegs())
	if err == errNotAMove {
		return fmt.Errorf(`%s is not a move or a command; type two stools, like "1 3", or "help"`, excerpt(line))
	}
	if err == nil {
		m, err = c.game.Play(m)
	}
	return c.report("Moved", m, err)
}

func (c *Console) report(verb string, m Move, err error) error {
	if err == nil {
		fmt.Fprintln(c.Out, verb, cheeseWords.Describe(m))
		c.show()
	}
	return err
}

func (c *Console) useFile(command, name string) error {
	if len(name) > 1 && (name[0] == '"' || name[0] == '\'') && name[len(name)-1] == name[0] {
		name = name[1 : len(name)-1]
	}
	if name == "" {
		return fmt.Errorf(`%s needs a file name, like "%[1]s game.toah"`, command)
	}
	if command == "save" {
		if err := saveGame(name, c.game); err != nil {
			return fmt.Errorf("cannot save to %s: %w", name, err)
		}
		fmt.Fprintf(c.Out, "Saved to %s.\n", printable(name))
		return nil
	}
	game, err := loadGame(name)
	if err != nil {
		return fmt.Errorf("cannot load %s: %w", name, err)
	}
	fmt.Fprintf(c.Out, "Loaded %s.\n", printable(name))
	c.begin(game)
	c.show()
	return nil
}

func (c *Console) finish(ctx context.Context) error {
	found := c.coach.Way(c.game.Board)
	way, length := found.Moves, found.Length
	if length.Cmp(big.NewInt(longestFinish)) > 0 {
		return fmt.Errorf("that would take %v moves, and finish plays %d at most; hint still works", length, longestFinish)
	}
	frames := c.Screen.Frames(c.game.Board.Clone(), way, len(c.game.History)+1)
	if err := c.Screen.Animate(ctx, c.Out, "Finishing in "+plural(length, "move"), frames, c.Delay); err != nil {
		return err
	}
	for m := range way {
		if _, err := c.game.Play(m); err != nil {
			return err
		}
	}
	return nil
}

func (c *Console) begin(game *Game) {
	c.game, c.coach = game, NewCoach(game.Puzzle)
	c.par, c.proven = c.coach.Par()
	fmt.Fprintf(c.Out, "The Tour of Anne Hoy: %s, %d stools, %s.\n", plural(game.Disks(), "cheese"), game.Pegs(), cheeseWords.Ends(game.Puzzle))
}

func (c *Console) show() {
	fmt.Fprintf(c.Out, "\n%sMoves: %d", c.Screen.Draw(c.game.Board), len(c.game.History))
	if c.par != nil {
		fmt.Fprintf(c.Out, "   Par: %v", c.par)
	}
	if peg, ok := c.game.Goal.Tower(); ok && c.game.Disks() > 0 {
		fmt.Fprintf(c.Out, "   Goal: all on stool %d\n", peg+1)
	} else {
		fmt.Fprintf(c.Out, "   Goal: %v\n", c.game.Goal)
	}
}

func (c *Console) congratulate() {
	used := big.NewInt(int64(len(c.game.History)))
	fmt.Fprintf(c.Out, "Congratulations! Solved in %s", plural(used, "move"))
	switch par := c.par; {
	case par == nil:
		fmt.Fprintln(c.Out, ".")
	case used.Cmp(par) == 0:
		fmt.Fprintf(c.Out, ": par, %s.\n", standing(c.proven))
	case used.Cmp(par) > 0:
		fmt.Fprintf(c.Out, ": %v over par (%v).\n", new(big.Int).Sub(used, par), par)
	default:
		fmt.Fprintf(c.Out, ": under par (%v), and better than any tour known.\n", par)
	}
}
