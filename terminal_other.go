//go:build !(linux || darwin || dragonfly || freebsd || netbsd || openbsd || windows)

package main

import "os"

// These systems cannot be asked about a terminal, so output is as for a pipe.

const terminalDevice = ""

func terminalSize(*os.File) (columns, lines int, isTerminal bool) { return 0, 0, false }

func obeySignal(os.Signal) {}

func takeKeys(*os.File) (restore func()) { return func() {} }

func isInForeground(*os.File) bool { return true }

func keepRunningInBackground() {}

func awaitInput(*os.File) {}

func isPassing(*os.File, error) bool { return false }

var resizeSignals, jobSignals []os.Signal
