//go:build darwin || dragonfly || freebsd || netbsd || openbsd

package main

import (
	"os"
	"syscall"
)

// The names on macOS and the BSDs for the requests that read and set a terminal's modes.

const getModes, setModes = syscall.TIOCGETA, syscall.TIOCSETA

// awaitInput leaves the waiting to the read, since poll does not take a terminal on macOS.
func awaitInput(*os.File) {}
