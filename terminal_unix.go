//go:build unix

package main

import (
	"os"
	"syscall"
	"unsafe"
)

// terminalSize reports whether a file is a terminal, and its size if known.
func terminalSize(file *os.File) (columns, lines int, isTerminal bool) {
	var size struct{ lines, columns, _, _ uint16 }
	_, _, errno := syscall.Syscall(syscall.SYS_IOCTL, file.Fd(), syscall.TIOCGWINSZ, uintptr(unsafe.Pointer(&size)))
	return int(size.columns), int(size.lines), errno == 0
}
