package main

import (
	"errors"
	"io"
	"os"
	"syscall"
	"time"
	"unsafe"
)

// The console on Windows: its size, its modes, and what Ctrl-C does to a read.

// terminalDevice is the console's input, wherever the standard input comes from.
const terminalDevice = "CONIN$"

var (
	kernel           = syscall.NewLazyDLL("kernel32.dll")
	setConsoleMode   = kernel.NewProc("SetConsoleMode")
	countInputEvents = kernel.NewProc("GetNumberOfConsoleInputEvents")
	peekInput        = kernel.NewProc("PeekConsoleInputW")
	readInput        = kernel.NewProc("ReadConsoleInputW")
	getBufferInfo    = kernel.NewProc("GetConsoleScreenBufferInfo")
)

// terminalSize reports whether a file is a console's input, or an output that takes
// escape codes, which it turns on. Only an output has a size.
func terminalSize(file *os.File) (columns, lines int, isTerminal bool) {
	const enableVirtualTerminalProcessing = 0x4
	var mode uint32
	if syscall.GetConsoleMode(syscall.Handle(file.Fd()), &mode) != nil {
		return 0, 0, false
	}
	// On the input the same bit means echo, which is refused while line input is off.
	var events uint32
	if isInput, _, _ := countInputEvents.Call(file.Fd(), uintptr(unsafe.Pointer(&events))); isInput != 0 {
		return 0, 0, true
	}
	ok, _, _ := setConsoleMode.Call(file.Fd(), uintptr(mode|enableVirtualTerminalProcessing))
	columns, lines = windowSize(file)
	return columns, lines, ok != 0
}

// windowSize is that of the window, and not of the buffer that scrolls behind it. It is 0 by 0
// if the console does not say.
func windowSize(file *os.File) (columns, lines int) {
	var info struct { // CONSOLE_SCREEN_BUFFER_INFO
		_, _                     [2]int16 // the buffer's size, and the cursor
		_                        uint16   // attributes
		left, top, right, bottom int16    // the window's first and last cells
		_                        [2]int16 // its largest size
	}
	if ok, _, _ := getBufferInfo.Call(file.Fd(), uintptr(unsafe.Pointer(&info))); ok == 0 {
		return 0, 0
	}
	return int(info.right-info.left) + 1, int(info.bottom-info.top) + 1
}

// Windows has no job control.
func obeySignal(os.Signal)         {}
func isInForeground(*os.File) bool { return true }
func keepRunningInBackground()     {}

// awaitInput returns when the console has something to read. A read keeps the mode in which it
// began. So while keys are taken singly none may begin on, say, a key's release, and then wait: it
// would take the first key of the next line, unechoed.
func awaitInput(file *os.File) {
	for {
		syscall.WaitForSingleObject(syscall.Handle(file.Fd()), syscall.INFINITE)
		if !takesKeysSingly(file) || !dropIdleEvent(file) {
			break
		}
	}
	wasCaught.Store(false) // no Ctrl-C so far can break off the read that follows
}

func takesKeysSingly(file *os.File) bool {
	const lineInput = 0x2
	var mode uint32
	return syscall.GetConsoleMode(syscall.Handle(file.Fd()), &mode) == nil && mode&lineInput == 0
}

// dropIdleEvent takes the console's next event away, if a read would get no character from it.
// Arrows and clicks come as the characters of their escape codes.
func dropIdleEvent(file *os.File) (isDropped bool) {
	const keyEventType = 1
	var event struct { // INPUT_RECORD, with the fields of a KEY_EVENT_RECORD
		kind      uint16
		isDown    int32
		_         [3]uint16 // the count of repeats, and two codes for the key
		character uint16
		_         uint32 // Shift, Ctrl and the like
	}
	var count uint32
	fetch := func(by *syscall.LazyProc) bool {
		ok, _, _ := by.Call(file.Fd(), uintptr(unsafe.Pointer(&event)), 1, uintptr(unsafe.Pointer(&count)))
		return ok != 0 && count == 1
	}
	if !fetch(peekInput) || event.kind == keyEventType && event.isDown != 0 && event.character != 0 {
		return false
	}
	return fetch(readInput)
}

// isPassing reports whether to read a console again after an error. Ctrl-C breaks off the
// read of a line as the end of the input would, just before its signal comes. And Go takes
// Ctrl-Z for that end, which it is only while whole lines are read.
func isPassing(file *os.File, err error) bool {
	isEnd := err == io.EOF || errors.Is(err, syscall.ERROR_OPERATION_ABORTED)
	if !isEnd {
		return false
	}
	if takesKeysSingly(file) {
		return true
	}
	time.Sleep(4 * glance)
	return wasCaught.Swap(false)
}

// takeKeys makes a console hand over each key and click at once, as escape codes.
func takeKeys(file *os.File) (restore func()) {
	const processedInput, mouseInput, extendedFlags, virtualTerminalInput = 0x1, 0x10, 0x80, 0x200
	var old uint32
	if syscall.GetConsoleMode(syscall.Handle(file.Fd()), &old) != nil {
		return func() {}
	}
	setConsoleMode.Call(file.Fd(), processedInput|mouseInput|extendedFlags|virtualTerminalInput)
	return func() { setConsoleMode.Call(file.Fd(), uintptr(old)) }
}

var resizeSignals, jobSignals []os.Signal
