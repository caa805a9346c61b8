package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"
)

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
		cancel(errInterrupted)
		time.Sleep(2 * time.Second) // a blocked open or write never looks at ctx
		os.Exit(exitInterrupted)
	}()
	return ctx
}

func notifyUnlessIgnored(to chan<- os.Signal, signals ...os.Signal) {
	for _, s := range signals {
		if !signal.Ignored(s) {
			signal.Notify(to, s)
		}
	}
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

// send reports whether a value was sent before ctx ended.
func send[T any](ctx context.Context, to chan<- T, value T) bool {
	select {
	case to <- value:
		return true
	case <-ctx.Done():
		return false
	}
}

func pause(ctx context.Context, delay time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(delay):
	}
	return context.Cause(ctx)
}
