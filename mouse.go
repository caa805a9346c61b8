package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"regexp"
	"strings"
	"time"
	"unicode"
)

// The mouse game: clicks, drags and single keys, and the screen on which they land.

// A MouseConsole plays a game by clicks, drags and single keys, on a board that
// stays in place.
type MouseConsole struct {
	*Session
	Out    *bufio.Writer
	Screen Screen
	Delay  time.Duration // between the moves of finish

	full    *FullScreen
	events  <-chan Event
	resized chan os.Signal

	from, over int  // the stool that the lifted cheese left, and the one under it; or nowhere
	dragging   bool // the button that lifted it is still down
	status     string
	message    string
}

// Run plays until the game is won, the player quits or the input ends. It leaves
// the last board on the ordinary screen.
func (c *MouseConsole) Run(ctx context.Context, input io.Reader) error {
	err := c.play(ctx, input)
	screen := c.Screen.Now()
	fmt.Fprintf(c.Out, "%s\n%s", c.Title(), screen.Draw(c.Board, cheeseWords))
	fmt.Fprintln(c.Out, c.Result(screen, "toah play -mouse"))
	return ending(err)
}

func (c *MouseConsole) play(ctx context.Context, input io.Reader) (err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	keyboard := NewInput(input)
	c.full = c.Screen.OpenWithMouse(c.Out, keyboard.terminal)
	defer c.full.Close()
	c.resized = make(chan os.Signal, 1)
	if keyboard.terminal != nil {
		notifyUnlessIgnored(c.resized, resizeSignals...)
		defer signal.Stop(c.resized)
	}
	c.events = Events(ctx, keyboard.Until(ctx))
	c.over = nowhere
	c.tell("", nil)
	for err == nil && !c.Won() {
		var e Event
		if e, _, err = c.await(ctx, nil); err == nil {
			err = c.handle(ctx, e)
		}
	}
	return err
}

func (c *MouseConsole) view() view {
	v := view{Screen: c.Screen.Now(), board: c.Board, goal: c.Goal, over: c.over, warns: c.putOff != ""}
	if c.from != nowhere {
		v.lifted = c.Board.Top(c.from)
	}
	return v
}

func (c *MouseConsole) draw() error {
	v := c.view()
	return c.full.Show(v.draw(c.Title(), c.status, c.message), v.Screen)
}

// await keeps the screen drawn until there is an event or the time is up. In the background
// it waits, as a game must.
func (c *MouseConsole) await(ctx context.Context, timeUp <-chan time.Time) (e Event, happened bool, err error) {
	for {
		for c.full.isAway() {
			if err := pause(ctx, glance); err != nil {
				return e, false, err
			}
		}
		if err := c.draw(); err != nil {
			return e, false, err
		}
		select {
		case <-c.resized:
			c.full.Resume()
		case <-timeUp:
			return e, false, nil
		case <-ctx.Done():
			return e, false, context.Cause(ctx)
		case e, more := <-c.events:
			if !more {
				return e, false, errQuit
			}
			return e, true, nil
		}
	}
}

// tell puts back any lifted cheese, and shows what came of a command.
func (c *MouseConsole) tell(said string, err error) {
	c.GoOn()
	c.from = nowhere
	c.dragging = false
	c.message = said
	if err != nil {
		c.message = errorLine(err)
	}
	left := "?"
	if moves := c.Left(); moves != nil {
		left = moves.String()
	}
	c.status = c.Status("Left: " + left)
}

func (c *MouseConsole) handle(ctx context.Context, e Event) error {
	v := c.view()
	stool := v.stoolAt(e)
	key := byte(unicode.ToLower(rune(e.Key)))
	if e.Kind == pressEvent {
		key = v.keyAt(e)
	}
	switch {
	case e.Kind == pressEvent && stool != nowhere:
		c.touch(stool)
		c.dragging = c.from != nowhere
	case e.Kind == dragEvent && c.dragging && stool != nowhere:
		c.over = stool
	case e.Kind == releaseEvent && c.dragging:
		c.dragging, c.over = false, c.from
		if stool != nowhere && stool != c.from {
			c.touch(stool)
		}
	case e.Kind == backEvent:
		c.over = (max(c.over, 0) + c.Pegs() - 1) % c.Pegs()
	case e.Kind == forwardEvent:
		c.over = (c.over + 1) % c.Pegs()
	case (key == ' ' || e.isEnter()) && c.over != nowhere:
		c.touch(c.over)
	case '0' <= key && key <= '9':
		c.touch((int(key-'0') + 9) % 10) // 0 is the tenth
	case key == escape:
		c.tell("", nil)
	case key == 'u':
		c.tell(c.TakeBack())
	case key == 'r':
		c.tell(c.MakeAgain())
	case key == 'n':
		c.tell(c.StartOver())
	case key == 's':
		c.tell(c.Save(""))
	case key == 'h':
		ctx, release := c.think(ctx)
		defer release()
		c.tell(c.Hint(ctx))
	case key == 'f':
		return c.finish(ctx)
	case key == 'q':
		return c.quit()
	case key == endOfInput:
		return errQuit
	}
	return nil
}

// quit leaves unsaved moves only while the screen warns of them.
func (c *MouseConsole) quit() error {
	warning, remedy := c.PutOff("quit"), "s to save"
	if warning == "" {
		return errQuit
	}
	if len(c.redoable()) > 0 { // which save leaves out
		remedy = "r to redo and s to save"
	}
	c.message = fmt.Sprintf("%s Press %s, or q again.", warning, remedy)
	return nil
}

// touch lifts a stool's top cheese, or puts down the one that is lifted.
func (c *MouseConsole) touch(stool int) {
	if stool < c.Pegs() {
		c.over = stool
	}
	switch {
	case c.from == stool:
		c.tell("", nil)
	case c.from != nowhere:
		c.tell(c.Move(Move{anyDisk, c.from, stool}))
	default:
		if err := c.MayLift(stool); err != nil {
			c.tell("", err)
			return
		}
		c.GoOn()
		c.from, c.message = stool, fmt.Sprintf("Cheese %d is lifted from stool %d.", c.Board.Top(stool), stool+1)
	}
}

// think shows that a search has begun, and returns a context that Ctrl-C ends.
func (c *MouseConsole) think(ctx context.Context) (_ context.Context, release func()) {
	ctx, release = catchInterrupt(ctx)
	c.message = "Thinking; Ctrl-C stops."
	c.draw() // a failed write shows again at the next
	return ctx, release
}

// finish plays the rest, until a key, a click or Ctrl-C.
func (c *MouseConsole) finish(ctx context.Context) error {
	ctx, release := c.think(ctx)
	defer release()
	way, err := c.Finish(ctx)
	c.tell("Finishing; any key stops.", err)
	if err != nil {
		return nil
	}
	c.over = nowhere
	for m := range way.Moves {
		timeUp := time.After(c.Delay)
		e, happened, err := c.await(ctx, timeUp)
		for happened && (e.Kind == releaseEvent || e.Kind == dragEvent) {
			e, happened, err = c.await(ctx, timeUp)
		}
		if err == errStopped || happened {
			c.tell("", errStopped)
			return nil
		}
		if err != nil {
			return err
		}
		c.tell(c.Assist(m)+"   (any key stops)", nil)
	}
	return nil
}

// A view is the screen of the mouse game: a title, the board, the status, a
// message and the keys. The board keeps its place whatever the others say.
type view struct {
	Screen
	board, goal *Board
	lifted      int  // a cheese, or 0
	over        int  // the stool that it, or the arrow keys' pointer, is over; or nowhere
	warns       bool // the message is of unsaved moves, and must show on any screen
}

const (
	nowhere   = -1
	textLines = 5 // the title above the board, and four below it
	keysHelp  = "Click, drag, or press a stool's number (or arrows and Space). Esc puts back.\n" +
		"u undo   r redo   n restart   h hint   f finish   s save   q quit"
	narrowKeysHelp = "q quit  s save  u undo  r redo\nh hint  f finish  n restart  1-9: move"
)

// picture returns the width of a stool's column, or 0 if the board is a list.
func (v view) picture() (column, growth int) {
	const hand = 1
	return v.fit(v.board, cheeseWords, textLines+hand+aroundDisks)
}

// window returns the stools that a list has room for. It turns a page at a time
// to follow the pointer.
func (v view) window() (first, count int) {
	count = max(v.Lines-textLines, 1)
	first = max(v.over, 0) / count * count
	return first, min(count, v.board.Pegs()-first)
}

// stoolAt returns the stool drawn at a cell of the screen, or nowhere.
func (v view) stoolAt(e Event) int {
	row := e.Line - 1 // under the title
	if column, _ := v.picture(); column > 0 {
		if row < 0 || row > v.board.Disks()+3 || e.Column < 0 || e.Column >= column*v.board.Pegs() {
			return nowhere
		}
		return e.Column / column
	}
	if first, count := v.window(); row >= 0 && row < count {
		return first + row
	}
	return nowhere
}

func (v view) draw(title, status, message string) string {
	const shortWarning = "Not saved: q again quits."
	isTooSmall := v.Lines < textLines+1 || v.Columns < 20
	switch {
	case isTooSmall && v.warns:
		return wrapped(shortWarning, v.Columns)
	case isTooSmall:
		return "Too small:\nenlarge,\nor press q"
	case v.warns && widthOf(message) > v.Columns:
		message = shortWarning
	}
	board, hasGoal := v.drawBoard()
	text := title + "\n" + board + status + "\n" + message + "\n" + v.keys()
	if withGoal := text + "\n" + v.drawGoal(v.goal); !hasGoal && len(linesOf(withGoal)) <= v.Lines {
		return withGoal
	}
	return text
}

func (v view) keys() string {
	if v.Columns < widest(keysHelp) {
		return narrowKeysHelp
	}
	return keysHelp
}

// listedKey matches a letter and what it does, or the words for Esc.
var listedKey = regexp.MustCompile(`(?:^|  )([a-z] [a-z]+)|(Esc puts back)`)

// keyAt returns the key that is listed at a cell of the screen, or 0.
func (v view) keyAt(e Event) byte {
	lines := v.crop(v.draw("", "", ""))
	if e.Line < 0 || e.Line >= len(lines) {
		return 0
	}
	line := lines[e.Line]
	for _, at := range listedKey.FindAllStringSubmatchIndex(line, -1) {
		if at[2] <= e.Column && e.Column < at[3] {
			return line[at[2]]
		}
		if at[4] <= e.Column && e.Column < at[5] {
			return escape
		}
	}
	return 0
}

func (v view) drawBoard() (_ string, hasGoal bool) {
	column, growth := v.picture()
	if column == 0 {
		return v.drawList(), false
	}
	hand, width := "▼", 1
	if v.lifted != 0 {
		hand, width = v.drawDisk(v.lifted, diskWidth(v.lifted, growth))
	}
	if v.over == nowhere {
		hand = ""
	} else {
		hand = strings.Repeat(" ", v.over*column+(column-width)/2) + hand
	}
	return v.withGoal(hand+"\n"+v.drawPicture(v.board, cheeseWords, column, growth, v.lifted, 0), column, v.goal)
}

// drawList gives a line for each stool. A stack that is too long loses its
// bottom, as play happens at the top.
func (v view) drawList() (text string) {
	first, count := v.window()
	for stool := first; stool < first+count; stool++ {
		stack := v.board.Stack(stool)
		pointer := " "
		hand := ""
		if v.lifted != 0 && v.board.Top(stool) == v.lifted {
			stack = stack[:len(stack)-1]
		}
		if stool == v.over {
			pointer = ">"
		}
		if stool == v.over && v.lifted != 0 {
			hand = fmt.Sprintf("  [%d lifted]", v.lifted)
		}
		label := fmt.Sprintf("%s stool %*d:", pointer, len(pegNumber(v.board.Pegs()-1)), stool+1)
		cheeses := listDisks(stack, true)
		if excess := len(label+cheeses+hand) - v.Columns; excess > 0 {
			_, top, _ := strings.Cut(cheeses[min(excess+2, len(cheeses)):], " ")
			cheeses = " … " + top
		}
		text += label + cheeses + hand + "\n"
	}
	return text
}
