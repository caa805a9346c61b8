package main

import (
	"os"
	"syscall"
	"unsafe"
)

// The terminal on Linux: its names for the requests that read and set the modes, and the wait
// for input.

const getModes, setModes = syscall.TCGETS, syscall.TCSETS

// awaitInput returns when a read would not have to wait. One that began while keys were taken
// singly would overlook a later Ctrl-D.
func awaitInput(file *os.File) {
	const pollIn = 1
	request := struct { // pollfd
		file      int32
		events, _ int16
	}{file: int32(file.Fd()), events: pollIn}
	for errno := syscall.EINTR; errno == syscall.EINTR; {
		_, _, errno = syscall.Syscall6(syscall.SYS_PPOLL, uintptr(unsafe.Pointer(&request)), 1, 0, 0, 0, 0)
	}
}
