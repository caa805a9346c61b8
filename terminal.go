package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"iter"
	"os"
	"path"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

// The terminal: what it can show, the full screen that is always given back, and the
// decoder of its keys and clicks. What differs by system is in terminal_*.go.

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

// wasCaught is set by a Ctrl-C that does not end the program, and endsByCtrlC by one that does.
var wasCaught, endsByCtrlC atomic.Bool

// exitWith ends the program. After Ctrl-C it dies by the signal itself, since only then does a
// shell stop its loop or script too. The first process of a container cannot die so.
func exitWith(status int) {
	if status == exitInterrupted && endsByCtrlC.Load() && os.Getpid() != 1 {
		obeySignal(os.Interrupt)
	}
	os.Exit(status)
}

// interruptContext returns a context that ends at Ctrl-C or SIGTERM. Whoever
// started the program with a signal ignored wants it to stay so.
func interruptContext() context.Context {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	notifyUnlessIgnored(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		for <-signals == os.Interrupt {
			stop := catcher.Swap(nil)
			if stop == nil {
				endsByCtrlC.Store(true)
				break
			}
			wasCaught.Store(true)
			(*stop)(errStopped)
		}
		cancel(errInterrupted)
		exit := func() { exitWith(exitInterrupted) }
		time.Sleep(2 * time.Second)       // a blocked open or write never looks at ctx
		time.AfterFunc(time.Second, exit) // and it may be the screen that is blocked
		withOrdinaryScreen(exit)
	}()
	return ctx
}

// reportPanic is deferred by each goroutine that may panic while the full screen is open. Go's own
// report would be lost on that screen. This one keeps to toah's files, so that the line at fault,
// perhaps a student's own, comes first and does not scroll away.
func reportPanic() {
	cause := recover()
	if cause == nil {
		return
	}
	const mostCalls = 20
	calls := make([]uintptr, mostCalls)
	frames := runtime.CallersFrames(calls[:runtime.Callers(1, calls)])
	here, more := frames.Next()
	report := fmt.Sprintln("toah: panic:", cause)
	for label := "at"; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if path.Dir(frame.File) == path.Dir(here.File) {
			report += fmt.Sprintf("  %s %s:%d, in %s\n", label, path.Base(frame.File), frame.Line, frame.Function)
			label = "called from"
		}
	}
	withOrdinaryScreen(func() {
		os.Stderr.WriteString(report)
		os.Exit(exitPanic)
	})
}

// ahead runs a sequence on its own goroutine, up to some values ahead of whoever
// receives them. It closes the channel when the sequence or ctx ends.
func ahead[T any](ctx context.Context, values int, sequence iter.Seq[T]) <-chan T {
	channel := make(chan T, values)
	go func() {
		defer close(channel)
		defer reportPanic()
		for value := range sequence {
			select {
			case channel <- value:
			case <-ctx.Done():
				return
			}
		}
	}()
	return channel
}

// An Event is a key, or something that the mouse did.
type Event struct {
	Kind         EventKind
	Key          byte
	Column, Line int // of the mouse, from 0
}

func (e Event) isEnter() bool     { return e.Key == '\n' || e.Key == '\r' }
func (e Event) isBackspace() bool { return e.Key == '\b' || e.Key == 0x7f }

type EventKind int

const (
	keyEvent     EventKind = iota
	backEvent              // the left or up arrow, or Page Up
	forwardEvent           // the right or down arrow, or Page Down
	homeEvent
	endEvent
	pressEvent // of the first button
	dragEvent
	releaseEvent
)

const (
	escape     = 0x1b
	endOfInput = 4 // Ctrl-D
)

// A Decoder turns a terminal's bytes into events, however they are split. It
// swallows every escape sequence that it does not know, so that the digits in
// one are never taken for keys.
type Decoder struct {
	sequence []byte // so far
	lapsed   bool   // its opening Esc has been reported as a key
}

// Patience returns how long the rest of an open sequence may take, or 0.
func (d *Decoder) Patience() time.Duration {
	switch {
	case d.sequence == nil:
		return 0
	case len(d.sequence) == 1 && !d.lapsed || d.inString():
		return 100 * time.Millisecond
	}
	return 2 * time.Second // a slow line may split a report of the mouse
}

// inString reports whether the sequence is one that runs until Esc or a bell.
func (d *Decoder) inString() bool {
	return len(d.sequence) > 1 && (d.sequence[1] == ']' || d.sequence[1] == 'P')
}

// Lapse gives up waiting. A lone Esc is then the key, though for a while a sequence
// that follows it is still read as one.
func (d *Decoder) Lapse() (e Event, ok bool) {
	d.lapsed = len(d.sequence) == 1 && !d.lapsed
	if !d.lapsed {
		d.sequence = nil
	}
	return Event{Key: escape}, d.lapsed
}

// Feed takes one byte, and returns the event that it completes, if any.
func (d *Decoder) Feed(b byte) (e Event, ok bool) {
	const longestSequence = 40
	const oldMouse = "\x1b[M" // three raw bytes follow
	opening := string(d.sequence[:min(len(d.sequence), 3)])
	waiting := len(d.sequence) == 1 && !d.lapsed
	if b == escape {
		d.sequence, d.lapsed = append(d.sequence[:0], b), false
		return Event{Key: escape}, waiting
	}
	afterKey := len(opening) == 1 && d.lapsed && !strings.ContainsRune("[O(", rune(b))
	afterAlt := len(opening) == 2 && d.inString() && !isDigit(b) // a terminal's strings open with a number
	if opening == "" || afterKey || afterAlt {
		d.sequence = nil
		return Event{Key: b}, true
	}
	d.sequence = append(d.sequence[:min(len(d.sequence), longestSequence)], b)
	var ended bool
	switch s := string(d.sequence); {
	case len(s) == 2:
		ended = b >= '0' && !strings.ContainsRune("[O]P", rune(b))
		e, ok = Event{Key: escape}, ended && waiting // Alt and a key
	case strings.HasPrefix(s, oldMouse):
		ended = len(s) == len(oldMouse)+3
		if ended {
			e, ok = mouseEvent(int(s[3])-32, int(s[4])-32, int(s[5])-32, s[3]&3 == 3)
		}
	case s[1] == '[' || s[1] == 'O':
		ended = b >= '@' || b == '$' && isNumber(s[2:len(s)-1]) // rxvt ends a shifted key so
		if ended {
			e, ok = knownSequence(s[2:])
		}
	case s[1] < '0':
		ended = b >= '0'
	default: // a string, which Esc also ends
		ended = b == '\a'
	}
	if ended {
		d.sequence = nil
	}
	return e, ok
}

var mouseReport = regexp.MustCompile(`^<(\d{1,3});(\d{1,5});(\d{1,5})([Mm])$`)

// knownSequence takes Home and End as xterm, the VT220 and rxvt each send them.
func knownSequence(body string) (Event, bool) {
	switch body {
	case "A", "D", "5~":
		return Event{Kind: backEvent}, true
	case "B", "C", "6~":
		return Event{Kind: forwardEvent}, true
	case "H", "1~", "7~":
		return Event{Kind: homeEvent}, true
	case "F", "4~", "8~":
		return Event{Kind: endEvent}, true
	}
	report := mouseReport.FindStringSubmatch(body)
	if report == nil {
		return Event{}, false
	}
	number := func(i int) int {
		n, _ := strconv.Atoi(report[i])
		return n
	}
	return mouseEvent(number(1), number(2), number(3), report[4] == "m")
}

// mouseEvent knows only the first button, with or without Shift, Alt or Ctrl.
func mouseEvent(button, column, line int, released bool) (Event, bool) {
	const modifiers, motion, none = 0b11100, 32, 3
	e := Event{Kind: pressEvent, Column: column - 1, Line: line - 1}
	button &^= modifiers
	switch {
	case released:
		e.Kind = releaseEvent
		return e, button == 0 || button == none
	case button == motion:
		e.Kind = dragEvent
		return e, true
	}
	return e, button == 0
}

// Events decodes a stream until it or ctx ends, and then closes the channel.
func Events(ctx context.Context, in io.Reader) <-chan Event {
	bytes := ahead(ctx, 0, func(yield func(byte) bool) {
		reader := bufio.NewReader(in)
		for b, err := reader.ReadByte(); err == nil && yield(b); b, err = reader.ReadByte() {
		}
	})
	return ahead(ctx, 0, func(yield func(Event) bool) {
		var d Decoder
		for {
			var lapse <-chan time.Time
			if patience := d.Patience(); patience > 0 {
				lapse = time.After(patience)
			}
			select {
			case <-lapse:
				if e, ok := d.Lapse(); ok && !yield(e) {
					return
				}
			case b, more := <-bytes:
				if !more {
					return
				}
				if e, ok := d.Feed(b); ok && !yield(e) {
					return
				}
			}
		}
	})
}
