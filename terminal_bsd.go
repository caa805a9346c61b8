//go:build darwin || dragonfly || freebsd || netbsd || openbsd

package main

import "syscall"

// The names on macOS and the BSDs for the requests that read and set a terminal's modes.

const getModes, setModes = syscall.TIOCGETA, syscall.TIOCSETA
