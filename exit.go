package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path"
	"runtime"
	"sync/atomic"
	"syscall"
	"time"
)

// How the program ends: with a status, at Ctrl-C, or in a panic on any goroutine. Each way gives
// the terminal back first.

// endsByCtrlC is set by a Ctrl-C that nothing has caught.
var endsByCtrlC atomic.Bool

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

// standardInput returns os.Stdin, as a pipeInput if it is a pipe.
func standardInput(ctx context.Context) io.Reader {
	if info, err := os.Stdin.Stat(); err == nil && info.Mode()&fs.ModeNamedPipe != 0 {
		return &pipeInput{ctx: ctx, pipe: os.Stdin, began: time.Now()}
	}
	return os.Stdin
}

// A pipeInput tells the end of a pipe from Ctrl-C. That kills the writer too, and the end that it
// leaves may come just before the signal. So the end waits a moment: next to none if the input came
// at once, as it does in a script.
type pipeInput struct {
	ctx      context.Context
	pipe     io.Reader
	began    time.Time
	hasEnded bool
}

func (p *pipeInput) Read(into []byte) (int, error) {
	const longestWait = 50 * time.Millisecond
	n, err := p.pipe.Read(into)
	if err == io.EOF && !p.hasEnded {
		p.hasEnded = true
		err = cmp.Or(pause(p.ctx, min(time.Since(p.began)/4, longestWait)), err)
	}
	return n, err
}

// catcher is what the next Ctrl-C ends, instead of the program.
var catcher atomic.Pointer[context.CancelCauseFunc]

var errStopped = errors.New("stopped")

// catchInterrupt returns a context that one Ctrl-C ends with errStopped, until
// it is released.
func catchInterrupt(ctx context.Context) (_ context.Context, release func()) {
	ctx, stop := context.WithCancelCause(ctx)
	catcher.Store(&stop)
	return ctx, func() {
		catcher.Store(nil)
		stop(nil)
	}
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

func pause(ctx context.Context, delay time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(delay):
	}
	return context.Cause(ctx)
}
