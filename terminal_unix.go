//go:build linux || darwin || dragonfly || freebsd || netbsd || openbsd

package main

import (
	"errors"
	"os"
	"os/signal"
	"syscall"
	"time"
	"unsafe"
)

// The terminal on Unix: its size, its modes, and job control.

const terminalDevice = "/dev/tty"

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
	var old, ours, now syscall.Termios
	if !ioctl(file, getModes, &old) {
		return func() {}
	}
	ours = old
	ours.Lflag &^= syscall.ICANON | syscall.ECHO
	ours.Cc[syscall.VMIN], ours.Cc[syscall.VTIME] = 1, 0
	ioctl(file, setModes, &ours)
	return func() {
		// Under a wrapper such as go run, the shell may have set its own modes already.
		if ioctl(file, getModes, &now) && now == ours || isInForeground(file) {
			ioctl(file, setModes, &old)
		}
	}
}

func isInForeground(file *os.File) bool {
	var job int32
	return !ioctl(file, syscall.TIOCGPGRP, &job) || int(job) == syscall.Getpgrp()
}

// keepRunningInBackground lets a game tidy up there, and end when it is killed.
// Otherwise touching the terminal would stop it. Reading then fails instead.
func keepRunningInBackground() { signal.Ignore(syscall.SIGTTIN, syscall.SIGTTOU) }

// isPassing reports whether to read a terminal again after an error.
func isPassing(file *os.File, err error) bool {
	_, _, isOpen := terminalSize(file)
	return isOpen && errors.Is(err, syscall.EIO)
}

// resizeSignals come when the terminal may have a new size, or other modes.
var resizeSignals = []os.Signal{syscall.SIGWINCH, syscall.SIGCONT}

// jobSignals are Ctrl-Z, Ctrl-\ and a hang-up.
var jobSignals = []os.Signal{syscall.SIGTSTP, syscall.SIGQUIT, syscall.SIGHUP}

// obeySignal does what one of them, or Ctrl-C, would have done, had it not been caught.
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
