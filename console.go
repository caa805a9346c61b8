package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"
)

// The line game: it reads a move or a command, has the session carry it out, and prints the board.

// A Console plays a game a line at a time.
type Console struct {
	*Session
	Out    *bufio.Writer
	Screen Screen
	Prompt bool          // someone is typing
	Delay  time.Duration // between the moves of finish

	input     *Input
	drawnGoal *Board
}

const consoleHelp = `Put every cheese on its goal stool. Only a top cheese moves, and never onto a
smaller one. Type the stool to take from, then the stool to put on.
  1 3          make a move (13, 1,3, 1->3, 1 to 3, move 1 3 and a c work too)
  1 3 1 2      make several
  undo, redo   take a move back, or make it again (or u, r; undo 2 for two)
  restart      go back to the start
  board        show the board again (or press Enter)
  moves        list the moves so far
  hint         show one good move (or h)
  finish       watch the rest being played (Space pauses, q stops)
  save FILE    keep the game in a file; save alone uses the last one
  load FILE    go on with a saved game
  help, quit
`

var errLongLine = errors.New("that line is too long to be a move or a command")

// A terminal leaves the code of an arrow key in the line, and moves no cursor. Only before
// anything is typed can that do no harm.
var (
	leadingKeys  = regexp.MustCompile(`^(?:\x1b(?:\[[0-9;]*[A-Za-z~]|O[A-Z])\s*)+`)
	errKeyInLine = errors.New("arrows and such keys cannot edit a line, only Backspace; type it again")
)

const longestLine = 8 << 10

// Run plays until the game is won, the player quits or the input ends.
func (c *Console) Run(ctx context.Context, input io.Reader) error {
	c.input = NewInput(input)
	lines := bufio.NewReaderSize(c.input.Until(ctx), longestLine)
	fmt.Fprintln(c.Out, c.Title())
	fmt.Fprintln(c.Out, `Type two stools to move a cheese, like "1 3", or "help".`)
	c.show()
	err := c.play(ctx, lines)
	fmt.Fprintln(c.Out, c.Result(c.Screen.Now(), "toah play"))
	return ending(err)
}

func (c *Console) play(ctx context.Context, lines *bufio.Reader) error {
	for !c.Won() {
		if c.Prompt {
			c.Out.WriteString("> ")
		}
		if err := c.Out.Flush(); err != nil {
			return err
		}
		line, err := readLine(lines)
		if err != nil && err != errLongLine {
			return c.endOfInput(ctx, err)
		}
		if err == nil {
			err = c.obey(ctx, line)
		}
		if ctx.Err() != nil || err == errQuit {
			return context.Cause(ctx)
		}
		if err != nil {
			fmt.Fprintln(c.Out, errorLine(err))
		}
	}
	return nil
}

// endOfInput ends the prompt's line, and returns nil if the input simply ran out.
func (c *Console) endOfInput(ctx context.Context, err error) error {
	if c.Prompt {
		c.Out.WriteString("\n")
	}
	if err != io.EOF && ctx.Err() == nil {
		return usagef("cannot read the input: %w", withoutPath(err))
	}
	return context.Cause(ctx)
}

// readLine drops the whole of a line that does not fit the reader's buffer.
func readLine(lines *bufio.Reader) (string, error) {
	line, more, err := lines.ReadLine()
	if !more {
		return strings.TrimSpace(withoutBOM(string(line))), err
	}
	for more {
		_, more, _ = lines.ReadLine()
	}
	return "", errLongLine
}

// obey carries out one line. A step that fails leaves the game as it was.
func (c *Console) obey(ctx context.Context, line string) error {
	if c.Prompt { // Ctrl-C stops a hint or a finish, and the game goes on
		var release func()
		ctx, release = catchInterrupt(ctx)
		defer release()
	}
	line = leadingKeys.ReplaceAllString(line, "")
	if strings.ContainsRune(line, escape) {
		return errKeyInLine
	}
	command, argument := splitCommand(line)
	switch command {
	case "quit", "exit", "q":
		if c.isPutOff("quit", "") {
			return nil
		}
		return errQuit
	case "load":
		return c.load(fileName(argument))
	}
	c.GoOn()
	switch command {
	case "":
		if c.Prompt {
			c.show()
		}
	case "board":
		c.drawnGoal = nil
		c.show()
	case "moves":
		if len(c.History) == 0 {
			fmt.Fprintln(c.Out, "No moves yet.")
		}
		return writeMoves(ctx, c.Out, slices.Values(c.History), numbered(cheeseWords))
	case "finish":
		return c.finish(ctx)
	case "help", "?":
		c.Out.WriteString(consoleHelp)
	case "hint", "h":
		return c.say(c.Hint(ctx))
	case "undo", "u":
		return c.repeatTimes(argument, c.TakeBack)
	case "redo", "r":
		return c.repeatTimes(argument, c.MakeAgain)
	case "restart":
		return c.sayAndShow(c.StartOver())
	case "save":
		return c.say(c.Save(fileName(argument)))
	default:
		return c.move(line)
	}
	return nil
}

func (c *Console) move(line string) error {
	pegs := line
	if word, rest, _ := strings.Cut(line, " "); strings.EqualFold(word, "move") {
		pegs = strings.TrimSpace(rest)
	}
	moves, err := parseTypedMoves(pegs, c.Pegs())
	if err == errNotAMove {
		return notUnderstood(line)
	}
	if err != nil {
		return err
	}
	return c.repeat(len(moves), func(i int) (string, error) { return c.moveAsTyped(moves[i]) })
}

// repeat takes some steps, up to the first that fails or wins, and then shows the board.
func (c *Console) repeat(count int, step func(i int) (said string, err error)) (err error) {
	done := 0
	for done < count && !c.Won() {
		if err = c.say(step(done)); err != nil {
			break
		}
		done++
	}
	if done > 0 {
		c.show()
	}
	return err
}

// repeatTimes takes a step as often as a player has typed, or once.
func (c *Console) repeatTimes(times string, step func() (said string, err error)) error {
	count, err := parseNumber(cmp.Or(times, "1"), 1, math.MaxInt32)
	if err != nil {
		return fmt.Errorf(`%s is not a number of moves; type one like "undo 2"`, excerpt(times))
	}
	return c.repeat(int(count), func(int) (string, error) { return step() })
}

// moveAsTyped names a stool that is not there as the player did.
func (c *Console) moveAsTyped(t TypedMove) (said string, err error) {
	said, err = c.Move(t.Move)
	if illegal, ok := err.(*IllegalMove); ok && illegal.Fault == NoSuchPeg {
		reason := illegal.Explain(Words{"cheese", "stool", t.label})
		return "", fmt.Errorf("%s; they are 1 to %d", reason, c.Pegs())
	}
	return said, err
}

// otherWords are what players try for a command.
var otherWords = map[string]string{"solve": "finish", "reset": "restart", "back": "undo"}

func notUnderstood(line string) error {
	const mostQuoted = 18 // so that the refusal fits 80 columns
	commands := strings.Fields("undo redo restart board moves hint finish save load help quit exit")
	word, _, _ := strings.Cut(strings.ToLower(line), " ")
	meant := otherWords[word]
	i := slices.IndexFunc(commands, func(command string) bool { return isSlipOf(word, command) })
	if i >= 0 && word != "move" { // which opens a move, and is no slip
		meant = commands[i]
	}
	advice := `try "1 3", or "help"`
	if meant != "" {
		advice = fmt.Sprintf("did you mean %q?", meant)
	}
	return fmt.Errorf(`"%s" is not a move or a command; %s`, shortened(printable(line), mostQuoted), advice)
}

// load reads the file first, so that one that cannot be loaded needs no warning.
func (c *Console) load(file string) error {
	if file == "" {
		return errors.New(`load needs a file name, like "load game.toah"`)
	}
	game, err := loadGame(file)
	if err != nil {
		return fmt.Errorf("cannot load %s: %w", file, err)
	}
	if c.isPutOff("load", file) {
		return nil
	}
	return c.sayAndShow(c.Resume(game, file), nil)
}

// isPutOff warns someone who is typing of unsaved moves. A pipe is never asked.
func (c *Console) isPutOff(command, argument string) bool {
	if !c.Prompt {
		return false
	}
	warning, remedy := c.PutOff(command+argument), "save"
	if undone := len(c.redoable()); undone > 0 { // which save leaves out
		remedy = fmt.Sprintf("redo %d and then save", undone)
	}
	if warning != "" {
		fmt.Fprintf(c.Out, "%s Type %s, or %s again.\n", warning, remedy, command)
	}
	return warning != ""
}

// say tells what came of a command, unless it failed.
func (c *Console) say(said string, err error) error {
	if err == nil {
		fmt.Fprintln(c.Out, said)
	}
	return err
}

func (c *Console) sayAndShow(said string, err error) error {
	if c.say(said, err) == nil {
		c.show()
	}
	return err
}

// splitCommand takes the argument off a command that may have one.
func splitCommand(line string) (command, argument string) {
	command = strings.ToLower(line)
	words := strings.Fields(command)
	if len(words) < 2 {
		return command, ""
	}
	isCounted := slices.Contains([]string{"undo", "redo", "u", "r"}, words[0]) && isNumber(words[1])
	if isCounted || words[0] == "save" || words[0] == "load" {
		return words[0], strings.TrimSpace(line[len(words[0]):])
	}
	return command, ""
}

// fileName takes the quotes off a name, and spells out the home folder.
func fileName(file string) string {
	if len(file) > 1 && (file[0] == '"' || file[0] == '\'') && file[len(file)-1] == file[0] {
		file = file[1 : len(file)-1]
	}
	return expandHome(file)
}

// finish plays the rest. Someone who is typing can stop it, and go on from the board that was
// last shown.
func (c *Console) finish(ctx context.Context) error {
	way, err := c.Finish(ctx)
	if err != nil {
		return err
	}
	title := "Finishing in " + plural(way.Length, "move")
	viewer := Viewer{Out: c.Out, Screen: c.Screen, Delay: c.Delay}
	if c.Prompt && c.Screen.Redraws {
		viewer.Keyboard = c.input
		title += " (q stops)"
	} else if c.Prompt {
		title += " (Ctrl-C stops)"
	}
	made := int64(len(c.History))
	draw := func(room Screen, b *Board, number int64, m Move) string {
		caption := "Start"
		if number > 0 {
			caption = fmt.Sprintf("%d. %s", made+number, cheeseWords.Describe(m))
		}
		return caption + "\n" + room.less(1).DrawMoved(b, cheeseWords, m.Disk)
	}
	frames := boardFrames(c.Board.Clone(), way.Moves, draw)
	shown, err := viewer.Play(ctx, Show{Title: title, Frames: frames, Unit: "move", First: made})
	for m := range way.Moves {
		if int64(len(c.History)) >= shown {
			break
		}
		c.Assist(m)
	}
	if err == nil && !c.Won() {
		return errStopped
	}
	return err
}

// show draws the board, with the goal beside it if there is room. If not, the goal is drawn
// above it when a game begins, and when the player asks for the board.
func (c *Console) show() {
	screen := c.Screen.Now()
	picture, isBeside := screen.DrawWithGoal(c.Board, c.Goal)
	if !isBeside && c.drawnGoal != c.Goal {
		c.Out.WriteString(screen.drawGoal(c.Goal))
	}
	c.drawnGoal = c.Goal
	fmt.Fprintf(c.Out, "%s%s\n", picture, c.Status())
}
