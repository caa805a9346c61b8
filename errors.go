package main

import (
	"errors"
	"fmt"
)

const (
	exitNo          = 1
	exitUsage       = 2
	exitLimit       = 3
	exitInterrupted = 130
)

// An exitError carries its exit status. Any other error exits with exitNo.
type exitError struct {
	status int
	error  // nil if the output has said it all
}

func (e exitError) Unwrap() error { return e.error }

var (
	errInterrupted = errors.New("interrupted")
	errStateLimit  = errors.New("stopped at the state limit")
	errMemoryLimit = errors.New("stopped at the memory limit")
	errOutOfReach  = errors.New("out of reach")
)

func usagef(format string, args ...any) error {
	return exitError{exitUsage, fmt.Errorf(format, args...)}
}

// withoutPath keeps the cause of a file error, for a message that names the
// file in its own way.
func withoutPath(err error) error {
	if cause := errors.Unwrap(err); cause != nil {
		return cause
	}
	return err
}

var errNotUTF8 = errors.New("it is not UTF-8 text (it has NUL bytes, as UTF-16 has); save it as UTF-8")
