//go:build linux || darwin || dragonfly || freebsd || netbsd || openbsd

package main

import (
	"os"
	"os/signal"
	"syscall"
	"time"
	"unsafe"
)

func ioctl[T any](file *os.File, request uintptr, argument *T) bool {
	_, _, errno := syscall.Syscall(syscall.SYS_IOCTL, file.Fd(), request, uintptr(unsafe.Pointer(argument)))
	return errno == 0
}

// terminalSize reports whether a file is a terminal, and its size if known.
func terminalSize(file *os.File) (columns, lines int, isTerminal bool) {
	var size struct{ lines, columns, _, _ uint16 }
	isTerminal = ioctl(file, syscall.TIOCGWINSZ, &size)
	return int(size.columns), int(size.lines), isTerminal
}

// takeKeys makes a terminal hand over each key at once, unechoed. Ctrl-C and
// Ctrl-Z stay signals.
func takeKeys(file *os.File) (restore func()) {
	var old syscall.Termios
	if !ioctl(file, getModes, &old) {
		return func() {}
	}
	modes := old
	modes.Lflag &^= syscall.ICANON | syscall.ECHO
	modes.Cc[syscall.VMIN], modes.Cc[syscall.VTIME] = 1, 0
	ioctl(file, setModes, &modes)
	return func() { ioctl(file, setModes, &old) }
}

// resizeSignals come when the terminal may have a new size.
var resizeSignals = []os.Signal{syscall.SIGWINCH, syscall.SIGCONT}

// jobSignals are Ctrl-Z, Ctrl-\ and a hang-up.
var jobSignals = []os.Signal{syscall.SIGTSTP, syscall.SIGQUIT, syscall.SIGHUP}

// obeySignal does what one of them would have done, had it not been caught.
func obeySignal(s os.Signal) {
	if s == syscall.SIGTSTP {
		suspend()
		return
	}
	signal.Reset(s)
	syscall.Kill(os.Getpid(), s.(syscall.Signal))
	time.Sleep(time.Second) // until it is delivered
}

// suspend returns when the process is continued. It uses SIGSTOP, because Go
// cannot give SIGTSTP its default action back.
func suspend() {
	if session, _, _ := syscall.RawSyscall(syscall.SYS_GETSID, 0, 0, 0); int(session) == syscall.Getpgrp() {
		return // no shell with job control is there to continue it
	}
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, syscall.SIGCONT)
	defer signal.Stop(continued)
	syscall.Kill(os.Getpid(), syscall.SIGSTOP)
	<-continued
}
