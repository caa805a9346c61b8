package main

import (
	"bufio"
	"context"
	"io"
	"os"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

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

// Now returns the screen with the size that it has now.
func (s Screen) Now() Screen {
	if s.Terminal && s.file != nil {
		return screenOf(s.file)
	}
	return s
}

// glance is the time between looks at a terminal that another job has.
const glance = 50 * time.Millisecond

// A patientReader waits out the errors of a terminal that do not end its input.
type patientReader struct{ file *os.File }

func patiently(in io.Reader) io.Reader {
	if s := screenOf(in); s.Terminal {
		keepRunningInBackground()
		return patientReader{s.file}
	}
	return in
}

func (r patientReader) Read(into []byte) (int, error) {
	for ; ; time.Sleep(glance) {
		if n, err := r.file.Read(into); err == nil || !isPassing(r.file, err) {
			return n, err
		}
	}
}

// A FullScreen is the terminal's alternate screen, redrawn in place. However
// the program ends or is suspended, the terminal gets its ordinary screen back.
type FullScreen struct {
	mutex sync.Mutex // signals come from another goroutine
	out   *bufio.Writer
	frame string

	keyboard *os.File // if keys and clicks are wanted one by one
	restore  func()   // its modes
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

// Open takes over the terminal until Close, and its keyboard unless that is nil.
func (s Screen) Open(out *bufio.Writer, keyboard *os.File) *FullScreen {
	f := &FullScreen{out: out, keyboard: keyboard}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if s.Terminal {
		guardScreen()
	}
	openScreen.Store(f)
	f.enter()
	return f
}

// enter waits until the keyboard is this job's to take, or the program is to end.
func (f *FullScreen) enter() {
	for f.keyboard != nil && !isInForeground(f.keyboard) {
		time.Sleep(glance)
		if interrupted.Load() {
			return
		}
	}
	f.entered = true
	if f.keyboard != nil {
		f.restore = takeKeys(f.keyboard)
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
		f.out.WriteString(ignoreMouse)
	}
	f.out.WriteString(leaveScreen)
	f.out.Flush()
}

// Show replaces what is on the screen with as many lines of a text as fit.
func (f *FullScreen) Show(text string, height int) error {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	lines := strings.Split(text, "\n")
	lines = lines[:min(len(lines), height)]
	// Erase first: after a line of full width, the cursor stands on its last character.
	f.frame = cursorHome
	for _, line := range lines[:len(lines)-1] {
		f.frame += eraseLine + line + "\n"
	}
	f.frame += eraseBelow + lines[len(lines)-1]
	if f.entered {
		f.out.WriteString(f.frame)
	}
	return f.out.Flush()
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

var interrupted atomic.Bool

// interruptContext returns a context that ends at Ctrl-C or SIGTERM. Whoever
// started the program with a signal ignored wants it to stay so.
func interruptContext() context.Context {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	notifyUnlessIgnored(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		for <-signals == os.Interrupt && catcher.Load() != nil {
			if stop := catcher.Swap(nil); stop != nil {
				(*stop)(errStopped)
			}
		}
		interrupted.Store(true)
		cancel(errInterrupted)
		exit := func() { os.Exit(exitInterrupted) }
		time.Sleep(2 * time.Second)       // a blocked open or write never looks at ctx
		time.AfterFunc(time.Second, exit) // and it may be the screen that is blocked
		withOrdinaryScreen(exit)
	}()
	return ctx
}
