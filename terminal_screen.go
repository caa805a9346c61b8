package main

import (
	"bufio"
	"os"
	"strings"
	"sync"
	"sync/atomic"
)

// A FullScreen is the terminal's alternate screen, redrawn in place. However
// the program ends or is suspended, the terminal gets its ordinary screen back.
type FullScreen struct {
	mutex sync.Mutex // signals come from another goroutine
	out   *bufio.Writer
	frame string

	keyboard *os.File // if keys and clicks are wanted one by one
	restore  func()   // its modes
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

func (f *FullScreen) enter() {
	if f.keyboard != nil {
		f.restore = takeKeys(f.keyboard)
		f.out.WriteString(reportMouse)
	}
	f.out.WriteString(enterScreen + f.frame)
	f.out.Flush() // a failed write shows again at the next flush
}

func (f *FullScreen) leave() {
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
	f.frame = cursorHome + strings.Join(lines[:min(len(lines), height)], eraseLine+"\n") + eraseBelow
	f.out.WriteString(f.frame)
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
