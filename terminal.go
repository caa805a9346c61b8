package main

import (
	"bufio"
	"context"
	"io"
	"os"
	"os/signal"
	"strconv"
	"sync"
	"sync/atomic"
	"time"
)

// The terminal: what it can show, the input at which readers take turns, and the full screen
// that is always given back. What differs by system is in terminal_*.go.

// A Screen is what the output can show.
type Screen struct {
	Terminal, Redraws, Colour bool
	Columns, Lines            int
	file                      *os.File
}

// screenOf takes the size from COLUMNS and LINES, else from the terminal, else
// as 80 by 24. The stream may be anything; only a terminal gets escape codes.
func screenOf(stream any) Screen {
	var s Screen
	if file, ok := stream.(*os.File); ok {
		s.Columns, s.Lines, s.Terminal = terminalSize(file)
		s.file = file
	}
	s.Redraws = s.Terminal && os.Getenv("TERM") != "dumb"
	s.Colour = s.Redraws && os.Getenv("NO_COLOR") == ""
	size := func(variable string, actual, usual int) int {
		if n, err := strconv.Atoi(os.Getenv(variable)); err == nil && n > 0 {
			return n
		}
		if actual > 0 {
			return actual
		}
		return usual
	}
	s.Columns = size("COLUMNS", s.Columns, 80)
	s.Lines = size("LINES", s.Lines, 24)
	return s
}

// less returns the room that is left below some lines.
func (s Screen) less(lines int) Screen {
	s.Lines -= lines
	return s
}

// Now returns the screen with the size that it has now.
func (s Screen) Now() Screen {
	if s.Terminal && s.file != nil {
		return screenOf(s.file)
	}
	return s
}

// isAway reports whether the screen is a terminal that another job has.
func (s Screen) isAway() bool { return s.file != nil && s.Terminal && !isInForeground(s.file) }

// glance is the time between looks at a terminal that another job has.
const glance = 50 * time.Millisecond

// An Input is a stream at which readers take turns: the line game, say, and the viewer. It is
// read only on demand, and what comes too late for one reader is kept for the next.
type Input struct {
	source   io.Reader
	terminal *os.File // if the source is one

	mutex  sync.Mutex
	coming chan delivery // nil unless a read is under way
	unread delivery
}

type delivery struct {
	bytes []byte
	err   error
}

func NewInput(source io.Reader) *Input {
	in := &Input{source: source}
	if s := screenOf(source); s.Terminal {
		in.terminal = s.file
	}
	return in
}

// Until returns a reader whose turn ends with ctx, even if it is waiting.
func (in *Input) Until(ctx context.Context) io.Reader {
	if in.terminal != nil {
		keepRunningInBackground()
	}
	return turn{in, ctx}
}

type turn struct {
	*Input
	ctx context.Context
}

func (t turn) Read(into []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	for t.ctx.Err() == nil {
		if len(t.unread.bytes) > 0 {
			n := copy(into, t.unread.bytes)
			t.unread.bytes = t.unread.bytes[n:]
			return n, nil
		}
		if t.unread.err != nil {
			return 0, t.unread.err
		}
		if t.coming == nil {
			t.coming = make(chan delivery, 1)
			go t.fetch(t.coming)
		}
		select {
		case t.unread = <-t.coming:
			t.coming = nil
		case <-t.ctx.Done():
		}
	}
	return 0, context.Cause(t.ctx)
}

// wasCaught is set by a Ctrl-C that does not end the program. On Windows it breaks off a read,
// which must then be made again.
var wasCaught atomic.Bool

// fetch reads once. It waits out the errors of a terminal that do not end its input.
func (in *Input) fetch(to chan<- delivery) {
	bytes := make([]byte, 8<<10)
	for ; ; time.Sleep(glance) {
		if in.terminal != nil {
			awaitInput(in.terminal) // a read keeps some of the modes in which it began
		}
		n, err := in.source.Read(bytes)
		if err == nil || in.terminal == nil || !isPassing(in.terminal, err) {
			to <- delivery{bytes[:n], err}
			return
		}
	}
}

// A FullScreen is the terminal's alternate screen, redrawn in place. However
// the program ends or is suspended, the terminal gets its ordinary screen back.
type FullScreen struct {
	mutex  sync.Mutex // signals come from another goroutine
	screen Screen
	out    *bufio.Writer
	frame  string

	keyboard *os.File // if keys are wanted one by one
	restore  func()   // its modes
	mouse    bool
	entered  bool
}

const (
	enterScreen = "\x1b[?1049h\x1b[?25l\x1b[?7l" // alternate screen, no cursor, no wrapping
	leaveScreen = "\x1b[?7h\x1b[?25h\x1b[?1049l"
	reportMouse = "\x1b[?1000h\x1b[?1002h\x1b[?1006h" // clicks and drags, in decimal
	ignoreMouse = "\x1b[?1006l\x1b[?1002l\x1b[?1000l"
	cursorHome  = "\x1b[H"
	eraseLine   = "\x1b[K"
	eraseBelow  = "\x1b[J"
)

// openScreen is the FullScreen that a signal must put away, if any.
var openScreen atomic.Pointer[FullScreen]

// guardScreen lets the job signals act only once the terminal is put right.
var guardScreen = sync.OnceFunc(func() {
	signals := make(chan os.Signal, 1)
	notifyUnlessIgnored(signals, jobSignals...)
	go func() {
		for s := range signals {
			withOrdinaryScreen(func() { obeySignal(s) })
		}
	}()
})

// Open takes over the terminal until Close, and its keyboard unless that is nil. In the
// background it shows nothing, and its owner goes on.
func (s Screen) Open(out *bufio.Writer, keyboard *os.File) *FullScreen {
	return s.open(&FullScreen{out: out, keyboard: keyboard})
}

// OpenWithMouse takes the clicks too.
func (s Screen) OpenWithMouse(out *bufio.Writer, keyboard *os.File) *FullScreen {
	return s.open(&FullScreen{out: out, keyboard: keyboard, mouse: keyboard != nil})
}

func (s Screen) open(f *FullScreen) *FullScreen {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.screen = s
	if s.Terminal {
		guardScreen()
	}
	openScreen.Store(f)
	f.enter()
	return f
}

// isAway reports whether another job has the screen or the keyboard.
func (f *FullScreen) isAway() bool {
	return f.screen.isAway() || f.keyboard != nil && !isInForeground(f.keyboard)
}

func (f *FullScreen) enter() {
	if f.isAway() {
		return
	}
	f.entered = true
	if f.keyboard != nil {
		f.restore = takeKeys(f.keyboard)
	}
	if f.mouse {
		f.out.WriteString(reportMouse)
	}
	f.out.WriteString(enterScreen + f.frame)
	f.out.Flush() // a failed write shows again at the next flush
}

func (f *FullScreen) leave() {
	if !f.entered {
		return
	}
	f.entered = false
	if f.keyboard != nil {
		defer f.restore()
	}
	if f.mouse {
		f.out.WriteString(ignoreMouse)
	}
	f.out.WriteString(leaveScreen)
	f.out.Flush()
}

// Show replaces what is on the screen with as much of a text as fits.
func (f *FullScreen) Show(text string, s Screen) error {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	lines := s.crop(text)
	// Erase first: after a line of full width, the cursor stands on its last character.
	f.frame = cursorHome
	for _, line := range lines[:len(lines)-1] {
		f.frame += eraseLine + line + "\n"
	}
	f.frame += eraseBelow + lines[len(lines)-1]
	if f.entered {
		f.out.WriteString(f.frame)
	} else {
		f.enter()
	}
	return f.out.Flush()
}

// Resume puts the terminal right after SIGSTOP. That cannot be caught, so the screen stays open
// while the shell sets its own modes.
func (f *FullScreen) Resume() {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.isAway() {
		f.leave()
	} else if f.entered && f.keyboard != nil {
		takeKeys(f.keyboard) // the modes to restore are still the first ones
	}
}

// crop returns the lines of a text that fit the screen, one at least.
func (s Screen) crop(text string) []string {
	lines := linesOf(text)
	lines = lines[:min(len(lines), max(s.Lines, 1))]
	for i, line := range lines {
		lines[i] = shortened(line, s.Columns)
	}
	return lines
}

func (f *FullScreen) Close() {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	openScreen.Store(nil)
	f.leave()
}

// withOrdinaryScreen puts the open screen away for as long as an action takes.
func withOrdinaryScreen(action func()) {
	if f := openScreen.Load(); f != nil {
		f.mutex.Lock()
		defer f.mutex.Unlock()
		if openScreen.Load() == f { // it may have closed in the meantime
			f.leave()
			defer f.enter()
		}
	}
	action()
}

// statusLine returns a function that redraws one line of a terminal, or with "" erases it. It
// keeps quiet for some time first, and in the background. A failed write is no loss.
func (s Screen) statusLine(out *bufio.Writer, label string, quiet time.Duration) func(text string) {
	began := time.Now()
	isShown := false
	return func(text string) {
		if time.Since(began) < quiet || s.isAway() {
			isShown = false
			return
		}
		if text == "" && !isShown {
			return
		}
		isShown = text != ""
		out.WriteString("\r" + eraseLine)
		if isShown {
			out.WriteString(shortened(label+text, s.Now().Columns-1))
		}
		out.Flush()
	}
}

func notifyUnlessIgnored(to chan<- os.Signal, signals ...os.Signal) {
	for _, s := range signals {
		if !signal.Ignored(s) {
			signal.Notify(to, s)
		}
	}
}
