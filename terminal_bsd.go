//go:build darwin || dragonfly || freebsd || netbsd || openbsd

package main

import "syscall"

const getModes, setModes = syscall.TIOCGETA, syscall.TIOCSETA
