package main

import (
	"context"
	"errors"
	"io"
	"iter"
	"os"
	"os/signal"
	"sync/atomic"
	"time"
)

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

// ahead runs a sequence on its own goroutine, up to some values ahead of whoever
// receives them. It closes the channel when the sequence or ctx ends.
func ahead[T any](ctx context.Context, values int, sequence iter.Seq[T]) <-chan T {
	channel := make(chan T, values)
	go func() {
		defer close(channel)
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

// interruptible returns a reader that stops waiting for r when ctx ends.
func interruptible(ctx context.Context, r io.Reader) io.ReadCloser {
	reader, writer := io.Pipe()
	stop := context.AfterFunc(ctx, func() { writer.CloseWithError(context.Cause(ctx)) })
	go func() {
		defer stop()
		_, err := io.Copy(writer, r)
		writer.CloseWithError(err)
	}()
	return reader
}
