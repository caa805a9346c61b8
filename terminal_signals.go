package main

import (
	"context"
	"os"
	"os/signal"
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
		<-signals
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
