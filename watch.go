package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"iter"
	"math"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"time"
)

// The viewer, in which solve, search and finish are watched. It knows frames and keys, and
// nothing of the puzzle.

// A Show is some frames under a title. They have numbers, by which one can go to them.
type Show struct {
	Title  string
	Frames iter.Seq[Frame]
	Unit   string // what the numbers count: "move" or "step"
	First  int64  // the number of the first frame
	Keeps  int    // how many frames are kept before the newest, or 0 for framesKept
	// Progress, unless it is nil, says what keeps a frame waiting. It is called while
	// another goroutine makes the frames.
	Progress func() string
}

// A Frame is one picture of a show. It is drawn only when it is seen, for the room that the
// screen then has, so it must keep its own copy of whatever may change.
type Frame struct {
	Draw func(room Screen) string
	// Ask, unless it is nil, draws it as a question that the next frame answers. It is told
	// whether it is itself an answer.
	Ask func(room Screen, isAnswer bool) string
	// Holds is set for a frame to be studied, which stays for some seconds or until a key.
	Holds bool
}

// A Viewer plays shows. A terminal is redrawn in place, and whatever ends the show, its
// ordinary screen comes back and gets the frame that was last seen. Anything else gets frame
// after frame.
type Viewer struct {
	Out      *bufio.Writer
	Screen   Screen
	Keyboard *Input // or nil
	Delay    time.Duration
}

// keyboardOf returns the input if someone can press keys on it, and else nil.
func keyboardOf(in *Input) *Input {
	if in.terminal != nil {
		return in
	}
	return nil
}

// terminalKeyboard serves a command whose input is not for keys. It is nil if there is no terminal.
// The file stays open, as a read may still be waiting on it when toah ends.
func terminalKeyboard() *Input {
	file, err := os.OpenFile(terminalDevice, os.O_RDWR, 0)
	if err != nil {
		return nil
	}
	return keyboardOf(NewInput(file))
}

const (
	framesKept = 10_000 // at most
	holdTime   = 4 * time.Second
	moment     = time.Second / 10 // a wait that needs no explaining
)

// Play returns the number of the frame that was last seen. The key q ends it with no error.
// The frames are made on another goroutine, so that a slow one keeps no key waiting.
func (v Viewer) Play(ctx context.Context, show Show) (last int64, err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s := &showing{Viewer: v, Show: show, since: time.Now(), isStale: true}
	s.oldest = show.First
	s.wanted = show.First
	s.at = show.First - 1
	if v.Screen.Redraws {
		err = s.onScreen(ctx)
	} else {
		err = s.inTurn(ctx)
	}
	return s.at, err
}

// A showing is a Viewer at work.
type showing struct {
	Viewer
	Show
	coming <-chan Frame // nil once they have all come
	kept   deque[Frame]
	oldest int64 // the number of the first that is kept

	full    *FullScreen
	frame   Frame     // on the screen, if it has a Draw
	at      int64     // its number
	since   time.Time // when it came on
	wanted  int64     // the frame to move on to without waiting, if that is a later one
	isStale bool      // the screen must be drawn again

	keys    <-chan Event
	touched bool // one has been pressed
	paused  bool
	asking  bool
	answers bool   // the frame before this one was asked
	typed   string // the digits so far of a frame to go to
	remark  string // for the last line, until the next key
}

func (s *showing) newest() int64  { return s.oldest + int64(s.kept.len) - 1 }
func (s *showing) isAtEnd() bool  { return s.coming == nil && s.at == s.newest() }
func (s *showing) isMoving() bool { return !s.paused || s.wanted > s.at }

// room is what the title and the keys leave of the screen.
func (s *showing) room() Screen { return s.Screen.Now().less(len(linesOf(s.Title)) + 1) }

func (s *showing) inTurn(ctx context.Context) error {
	s.Out.WriteString(s.Title + "\n")
	for frame := range ahead(ctx, 0, s.Frames) {
		if s.at >= s.First {
			if err := pause(ctx, s.Delay); err != nil {
				return err
			}
		}
		s.at++
		s.Out.WriteString("\n" + frame.Draw(s.room()))
		if err := s.Out.Flush(); err != nil {
			return err
		}
	}
	return context.Cause(ctx)
}

func (s *showing) onScreen(ctx context.Context) error {
	var keyboard *os.File
	if s.Keyboard != nil {
		keyboard = s.Keyboard.terminal
	}
	s.full = s.Screen.Open(s.Out, keyboard)
	if s.Keyboard != nil { // only now, as a read on Windows keeps the mode in which it began
		s.keys = Events(ctx, s.Keyboard.Until(ctx))
	}
	defer func() {
		s.full.Close()
		s.Out.WriteString(s.page())
	}()
	s.coming = ahead(ctx, 0, s.Frames) // only now, so that a panic finds the screen to put away
	resized := make(chan os.Signal, 1)
	if s.Screen.Terminal {
		notifyUnlessIgnored(resized, resizeSignals...)
		defer signal.Stop(resized)
	}
	return s.run(ctx, resized)
}

// run plays to the end. Once a key has been pressed, it waits there for q.
func (s *showing) run(ctx context.Context, resized <-chan os.Signal) error {
	for {
		wait := s.moveOn()
		if s.isAtEnd() && (!s.touched || s.full.isAway()) {
			wait = s.lastLook() - time.Since(s.since)
			if wait <= 0 {
				return context.Cause(ctx)
			}
		}
		if s.isStale || s.full.isAway() || s.isKeptWaiting() {
			if err := s.draw(s.lastLine()); err != nil {
				return err
			}
			s.isStale = s.full.isAway()
		}
		if s.isStale { // nothing tells a job that it has the terminal again
			wait = min(wait, glance)
		}
		var coming <-chan Frame
		if s.at == s.newest() {
			coming = s.coming
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-resized:
			s.full.Resume()
			s.isStale = true
		case <-time.After(wait):
		case frame, more := <-coming:
			s.receive(frame, more)
		case e, more := <-s.keys:
			if !more {
				s.keys, s.paused, s.touched = nil, false, false
			} else if quits := s.obey(ctx, e); quits {
				return nil
			}
		}
	}
}

// receive keeps a frame. Outside a jump, that is one ahead of the screen.
func (s *showing) receive(frame Frame, more bool) {
	if !more {
		s.coming, s.isStale = nil, true
		return
	}
	s.kept.push(frame)
	if s.kept.len > cmp.Or(s.Keeps, framesKept)+2 {
		s.kept.popFront()
		s.oldest++
	}
}

// turnTo puts a frame on the screen, or the nearest that is kept.
func (s *showing) turnTo(number int64) {
	if s.kept.len == 0 {
		return
	}
	number = min(max(number, s.oldest), s.newest())
	s.answers = s.asking && number == s.at+1
	s.at = number
	s.frame = *s.kept.at(int(s.at - s.oldest))
	s.since, s.isStale = time.Now(), true
}

// moveOn turns to the next frame if that is due, and returns how long there is nothing to do.
func (s *showing) moveOn() (wait time.Duration) {
	const idle = time.Hour
	switch {
	case s.isAtEnd() || !s.isMoving():
		return idle
	case s.at == s.newest():
		return moment
	case s.untilNext() > 0:
		return s.untilNext()
	}
	s.turnTo(s.at + 1)
	return 0
}

// untilNext is how long the frame on the screen has yet to stay.
func (s *showing) untilNext() time.Duration {
	stay := s.Delay
	if s.wanted > s.at {
		stay = 0
	} else if s.frame.Holds {
		stay = holdTime
	}
	return stay - time.Since(s.since)
}

// isKeptWaiting reports whether the next frame is overdue, and has not been made yet.
func (s *showing) isKeptWaiting() bool {
	return s.coming != nil && s.at == s.newest() && s.isMoving() && s.untilNext() < -moment
}

// lastLook is how long a last frame that holds is left there, before more text hides it.
func (s *showing) lastLook() time.Duration {
	if !s.frame.Holds {
		return 0
	}
	return min(8*min(s.Delay, holdTime), holdTime)
}

func (s *showing) obey(ctx context.Context, e Event) (quits bool) {
	const shortest, longest = time.Millisecond, time.Hour
	const mostDigits = 18 // which fit a word
	typed := s.typed
	s.typed, s.remark = "", ""
	s.touched, s.isStale = true, true
	switch {
	case e.Key == escape && typed != "": // it drops only the number
	case e.Key == 'q' || e.Key == 'Q' || e.Key == escape || e.Key == endOfInput:
		return true
	case e.Kind == forwardEvent:
		s.paused = true
		s.wanted = max(s.wanted, s.at) + 1
	case e.Kind == backEvent:
		s.back()
	case e.Kind == homeEvent:
		s.jump(ctx, s.First)
	case e.Kind == endEvent:
		s.jump(ctx, math.MaxInt64)
	case isDigit(e.Key):
		s.paused = true
		s.typed = typed[:min(len(typed), mostDigits-1)] + string(e.Key)
	case e.isBackspace():
		s.typed = typed[:max(len(typed)-1, 0)]
	case e.isEnter() && typed != "":
		number, _ := strconv.ParseInt(typed, 10, 64)
		s.jump(ctx, number)
	case e.Key == '?' && s.frame.Ask != nil:
		s.asking = !s.asking
		s.answers = false
		s.paused = true
	case e.Key == '+' || e.Key == '=':
		s.Delay /= 2
	case e.Key == '-':
		s.Delay = max(2*min(s.Delay, longest), shortest)
	case s.frame.Holds || e.Key == ' ' && s.paused:
		s.paused = false
		s.wanted = s.at + 1
	case e.Key == ' ':
		s.paused = true
	}
	return false
}

// back first takes back a step whose frame has not come yet.
func (s *showing) back() {
	if s.wanted > s.at && !s.isAtEnd() {
		s.paused = true
		s.wanted = max(s.wanted-1, s.First)
	} else {
		s.pauseAt(s.at - 1)
	}
}

func (s *showing) pauseAt(number int64) {
	s.turnTo(number)
	s.paused = true
	s.wanted = max(s.at, s.First)
	if number < s.oldest && s.oldest > s.First {
		s.remark = fmt.Sprintf("Paused at the earliest %s that is kept", s.Unit)
	}
}

// jump draws no frames on the way. If it takes more than a moment it says how far it has come,
// and any key stops it there. Until then, a key is meant for the frame at its end.
func (s *showing) jump(ctx context.Context, to int64) {
	ticker := time.NewTicker(moment)
	defer ticker.Stop()
	var keys <-chan Event
	for s.coming != nil && s.newest() < to {
		select {
		case frame, more := <-s.coming:
			s.receive(frame, more)
		case <-ticker.C:
			keys = s.keys
			reached := fmt.Sprintf("Going on: %s %d so far. Any key stops here.", s.Unit, max(s.newest(), 0))
			s.draw(reached) // a failed write shows again at the next
		case <-keys:
			to = s.newest()
		case <-ctx.Done():
			return
		}
	}
	s.pauseAt(to)
}

// draw keeps the last line on the last line of the screen, so that it keeps still.
func (s *showing) draw(lastLine string) error {
	screen, page := s.Screen.Now(), s.page()
	if s.frame.Draw == nil && s.isKeptWaiting() {
		page += "\n" + s.progress() + "\n"
	}
	if lastLine != "" {
		page += strings.Repeat("\n", max(screen.Lines-1-strings.Count(page, "\n"), 0)) + lastLine
	}
	return s.full.Show(page, screen)
}

// page is the title and the frame, cut to fit above the keys.
func (s *showing) page() string {
	text := s.Title + "\n"
	if s.asking && s.frame.Ask != nil {
		text += s.frame.Ask(s.room(), s.answers)
	} else if s.frame.Draw != nil {
		text += s.frame.Draw(s.room())
	}
	return strings.Join(s.Screen.Now().less(1).crop(text), "\n") + "\n"
}

func (s *showing) progress() string {
	var cause string
	if s.Progress != nil {
		cause = s.Progress()
	}
	return "Working: " + cmp.Or(cause, "the next frame is slow to make")
}

func (s *showing) lastLine() string {
	switch {
	case s.typed != "":
		return fmt.Sprintf("Go to %s %s_   Enter goes there   Backspace mends   Esc drops it", s.Unit, s.typed)
	case s.frame.Draw != nil && s.isKeptWaiting():
		return s.progress()
	case s.keys == nil:
		return ""
	case s.remark != "":
		return s.remark + "   q quit"
	}
	return s.keysLine()
}

// keysLine says as much as the screen has room for.
func (s *showing) keysLine() string {
	state := "Space pause"
	switch {
	case s.isAtEnd():
		state = "The end."
	case s.paused && s.asking:
		state = "Paused: → answers"
	case s.paused:
		state = "Paused: Space goes on"
	case s.frame.Holds:
		state = "Space goes on"
	}
	ask := ""
	if s.frame.Ask != nil {
		ask = "  ? ask"
	}
	speed := fmt.Sprintf("+ - %.3g s", s.Delay.Seconds())
	for _, keys := range []string{"← → step  Home End  0-9 go to  " + speed, "← →  Home End  0-9  + -", "← →"} {
		if line := state + "  " + keys + ask + "  q quit"; widthOf(line) <= s.Screen.Now().Columns {
			return line
		}
	}
	return "q quit  Space  ← →  + -"
}
