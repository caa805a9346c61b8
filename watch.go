package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"iter"
	"os"
	"os/signal"
	"strings"
	"time"
)

// The viewer, in which solve, search and finish are watched. It knows frames and keys, and
// nothing of the puzzle.

// A Frame is one picture of a show. It is drawn only when it is seen, for the room that the
// screen then has, so it must keep its own copy of whatever may change.
type Frame struct {
	Draw func(room Screen) string
	// Holds is set for a frame to be studied, which stays for some seconds or until a key.
	Holds bool
}

// A Viewer plays frames under a title. A terminal is redrawn in place, and whatever ends
// the show, its ordinary screen comes back and gets the frame that was last seen. Anything
// else gets frame after frame.
type Viewer struct {
	Out      *bufio.Writer
	Screen   Screen
	Keyboard io.Reader // or nil
	Delay    time.Duration
}

// keyboardOf returns the input if someone can press keys on it, and else nil.
func keyboardOf(in io.Reader) io.Reader {
	if s := screenOf(in); s.Terminal && isInForeground(s.file) {
		return in
	}
	return nil
}

const (
	framesKept = 10_000 // before the newest
	holdTime   = 4 * time.Second
)

// Play returns how many frames it has shown. The key q ends it with no error. The frames
// are made on another goroutine, so that a slow one keeps no key waiting.
func (v Viewer) Play(ctx context.Context, title string, frames iter.Seq[Frame]) (shown int, err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s := &show{Viewer: v, title: title, coming: ahead(ctx, 0, frames), at: -1, owed: 1, isStale: true}
	if v.Screen.Redraws {
		err = s.onScreen(ctx)
	} else {
		err = s.inTurn(ctx)
	}
	return s.shown, err
}

// A show is a Viewer at work.
type show struct {
	Viewer
	title  string
	coming <-chan Frame // nil once they have all come
	shown  int

	kept    deque[Frame]
	dropped int       // frames before those
	at      int       // the frame on the screen, or -1 until there is one
	since   time.Time // when that came on
	isStale bool      // the screen must be drawn again

	keys    <-chan Event
	touched bool // one has been pressed
	paused  bool
	owed    int // frames to move on by without waiting
}

// room is what the title and the keys leave of the screen.
func (s *show) room() Screen { return s.Screen.Now().less(len(linesOf(s.title)) + 1) }

func (s *show) inTurn(ctx context.Context) error {
	s.Out.WriteString(s.title + "\n")
	for frame := range s.coming {
		if s.shown > 0 {
			if err := pause(ctx, s.Delay); err != nil {
				return err
			}
		}
		s.shown++
		s.Out.WriteString("\n" + frame.Draw(s.room()))
		if err := s.Out.Flush(); err != nil {
			return err
		}
	}
	return context.Cause(ctx)
}

func (s *show) onScreen(ctx context.Context) error {
	keyboard, _ := s.Keyboard.(*os.File)
	full := s.Screen.Open(s.Out, keyboard)
	defer func() {
		full.Close()
		s.Out.WriteString(s.page())
	}()
	resized := make(chan os.Signal, 1)
	if s.Screen.Terminal {
		notifyUnlessIgnored(resized, resizeSignals...)
		defer signal.Stop(resized)
	}
	if s.Keyboard != nil {
		s.keys = Events(ctx, patiently(s.Keyboard))
	}
	return s.run(ctx, full, resized)
}

// run plays to the end. Once a key has been pressed, it waits there for q.
func (s *show) run(ctx context.Context, full *FullScreen, resized <-chan os.Signal) error {
	for {
		wait := s.moveOn()
		if s.isAtEnd() && (!s.touched || full.isAway()) {
			wait = s.lastLook() - time.Since(s.since)
			if wait <= 0 {
				return context.Cause(ctx)
			}
		}
		if s.isStale || full.isAway() {
			page := s.page()
			if err := full.Show(page+s.keysLine(page), s.Screen.Now()); err != nil {
				return err
			}
			s.isStale = full.isAway()
		}
		if s.isStale { // nothing tells a job that it has the terminal again
			wait = min(wait, glance)
		}
		var coming <-chan Frame
		if s.at == s.kept.len-1 {
			coming = s.coming
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-resized:
			s.isStale = true
		case <-time.After(wait):
		case frame, more := <-coming:
			s.receive(frame, more)
		case e, more := <-s.keys:
			if !more {
				s.keys, s.paused, s.touched = nil, false, false
			} else if quits := s.obey(e); quits {
				return nil
			}
		}
	}
}

// receive keeps a frame, one ahead of the screen.
func (s *show) receive(frame Frame, more bool) {
	if !more {
		s.coming, s.isStale = nil, true
		return
	}
	s.kept.push(frame)
	if s.kept.len > framesKept+2 {
		s.kept.popFront()
		s.dropped++
		s.at--
	}
}

// moveOn turns to the next frame if that is due, and returns how long there is nothing to do.
func (s *show) moveOn() (wait time.Duration) {
	const idle = time.Hour
	if s.at == s.kept.len-1 || s.paused && s.owed == 0 {
		return idle
	}
	if s.owed == 0 {
		if wait := s.stay() - time.Since(s.since); wait > 0 {
			return wait
		}
	}
	s.at++
	s.owed = max(s.owed-1, 0)
	s.since, s.isStale = time.Now(), true
	s.shown = max(s.shown, s.dropped+s.at+1)
	return 0
}

// stay is how long the frame on the screen is left there.
func (s *show) stay() time.Duration {
	if s.isHolding() {
		return holdTime
	}
	return s.Delay
}

// lastLook is how long a last frame that holds is left there, before more text hides it.
func (s *show) lastLook() time.Duration {
	if !s.isHolding() {
		return 0
	}
	return min(8*min(s.Delay, holdTime), holdTime)
}

func (s *show) isHolding() bool { return s.at >= 0 && s.kept.at(s.at).Holds }
func (s *show) isAtEnd() bool   { return s.coming == nil && s.at == s.kept.len-1 }

func (s *show) obey(e Event) (quits bool) {
	const shortest, longest = time.Millisecond, time.Hour
	s.touched, s.isStale = true, true
	switch {
	case e.Key == 'q' || e.Key == 'Q' || e.Key == endOfInput:
		return true
	case e.Kind == forwardEvent:
		s.paused = true
		s.owed++
	case e.Kind == backEvent:
		s.paused = true
		s.back()
	case e.Key == '+' || e.Key == '=':
		s.Delay /= 2
	case e.Key == '-':
		s.Delay = max(2*min(s.Delay, longest), shortest)
	case s.isHolding() || e.Key == ' ' && s.paused:
		s.paused, s.owed = false, 1
	case e.Key == ' ':
		s.paused = true
	}
	return false
}

// back first takes back a step whose frame has not come yet.
func (s *show) back() {
	if s.isAtEnd() {
		s.owed = 0
	}
	switch {
	case s.at < 0:
	case s.owed > 0:
		s.owed--
	case s.at > 0:
		s.at--
	}
}

// page is the title and the frame, cut to fit above the keys.
func (s *show) page() string {
	text := s.title + "\n"
	if s.at >= 0 {
		text += s.kept.at(s.at).Draw(s.room())
	}
	return strings.Join(s.Screen.Now().less(1).crop(text), "\n") + "\n"
}

// keysLine stands on the last line of the screen, so that it keeps still.
func (s *show) keysLine(page string) string {
	if s.keys == nil {
		return ""
	}
	space := "Space pause"
	switch {
	case s.isAtEnd():
		space = "The end."
	case s.paused:
		space = "Paused: Space goes on"
	case s.isHolding():
		space = "Space goes on"
	}
	screen := s.Screen.Now()
	line := fmt.Sprintf("%s   ← → step   + - speed (%.3g s)   q quit", space, s.Delay.Seconds())
	if widthOf(line) > screen.Columns {
		line = "q quit  Space  ← →  + -"
	}
	return strings.Repeat("\n", max(screen.Lines-1-strings.Count(page, "\n"), 0)) + line
}
