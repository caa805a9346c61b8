package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"time"
	"unicode"
)

// A MouseConsole plays a game by clicks, drags and single keys, on a board that
// stays in place.
type MouseConsole struct {
	*Host
	Out    *bufio.Writer
	Screen func() Screen // as it is now
	Delay  time.Duration // between the moves of finish
	File   string        // to save in, or "" for a new one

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
	fmt.Fprintf(c.Out, "%s\n%s%s\n", c.Title(), c.Screen().Draw(c.Board), c.Farewell())
	if err == errQuit {
		return nil
	}
	return err
}

func (c *MouseConsole) play(ctx context.Context, input io.Reader) (err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	keyboard, _ := input.(*os.File)
	c.full = c.Screen().Open(c.Out, keyboard)
	defer c.full.Close()
	if c.resized = make(chan os.Signal, 1); keyboard != nil {
		notifyUnlessIgnored(c.resized, resizeSignals...)
		defer signal.Stop(c.resized)
	}
	c.events, c.over = Events(ctx, input), nowhere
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
	v := view{Screen: c.Screen(), board: c.Board, over: c.over}
	if c.from != nowhere {
		v.lifted = c.Board.Top(c.from)
	}
	return v
}

func (c *MouseConsole) draw() error {
	v := c.view()
	return c.full.Show(v.draw(c.Title(), c.status, c.message), v.Lines)
}

// await keeps the screen drawn until there is an event or the time is up.
func (c *MouseConsole) await(ctx context.Context, timeUp <-chan time.Time) (e Event, happened bool, err error) {
	for {
		if err := c.draw(); err != nil {
			return e, false, err
		}
		select {
		case <-c.resized:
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
	if c.from, c.dragging, c.message = nowhere, false, said; err != nil {
		c.message = apology(err)
	}
	left := "?"
	if moves := c.Left(); moves != nil {
		left = moves.String()
	}
	c.status = c.Status("Left: " + left)
}

var keyCommands = map[byte]string{'u': "undo", 'r': "redo", 'h': "hint"}

func (c *MouseConsole) handle(ctx context.Context, e Event) error {
	const endOfInput = 4 // Ctrl-D
	stool, key := c.view().stoolAt(e), byte(unicode.ToLower(rune(e.Key)))
	switch {
	case e.Kind == pressEvent && stool != nowhere:
		c.touch(stool)
		c.dragging = c.from != nowhere
	case e.Kind == dragEvent && c.dragging && stool != nowhere:
		c.over = stool
	case e.Kind == releaseEvent && c.dragging:
		if c.dragging, c.over = false, c.from; stool != nowhere && stool != c.from {
			c.touch(stool)
		}
	case e.Kind == backEvent:
		c.over = (max(c.over, 0) + c.Pegs() - 1) % c.Pegs()
	case e.Kind == forwardEvent:
		c.over = (c.over + 1) % c.Pegs()
	case (key == ' ' || key == '\n' || key == '\r') && c.over != nowhere:
		c.touch(c.over)
	case '0' <= key && key <= '9':
		c.touch((int(key-'0') + 9) % 10) // 0 is the tenth
	case key == escape:
		c.tell("", nil)
	case keyCommands[key] != "":
		c.tell(c.Do(keyCommands[key], ""))
	case key == 's':
		c.File = cmp.Or(c.File, unusedName("game", ".toah"))
		c.tell(c.Do("save", c.File))
	case key == 'f':
		return c.finish(ctx)
	case key == 'q' || key == endOfInput:
		return errQuit
	}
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
		c.from, c.message = stool, fmt.Sprintf("Cheese %d is lifted from stool %d.", c.Board.Top(stool), stool+1)
	}
}

// finish plays the rest, until a key, a click or Ctrl-C.
func (c *MouseConsole) finish(ctx context.Context) error {
	way, err := c.Finish()
	if c.tell("Finishing; any key stops.", err); err != nil {
		return nil
	}
	ctx, release := catchInterrupt(ctx)
	defer release()
	c.over = nowhere
	for m := range way.Moves {
		e, happened, err := c.await(ctx, time.After(c.Delay))
		if err == errStopped || happened && e.Kind != releaseEvent && e.Kind != dragEvent {
			c.tell("Stopped; the game goes on from here.", nil)
			return nil
		} else if err != nil {
			return err
		}
		said, err := c.Move(m)
		c.tell(said+"   (any key stops)", err)
	}
	return nil
}
