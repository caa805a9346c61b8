package main

import (
	"fmt"
	"os"
	"runtime/debug"
	"strings"
	"unsafe"
)

// machineMemory returns what Linux says that this process can still use, by
// the free memory, the container's limit and ulimit -v. Elsewhere it returns
// tooLong.
func machineMemory() int64 {
	read := func(file, label string) (n int64, ok bool) {
		text, _ := os.ReadFile(file)
		_, rest, _ := strings.Cut(string(text), label)
		_, err := fmt.Sscan(rest, &n)
		return n, err == nil
	}
	bytes := int64(tooLong)
	if kib, ok := read("/proc/meminfo", "MemAvailable:"); ok {
		bytes = kib << 10
	}
	if limit, ok := read("/sys/fs/cgroup/memory.max", ""); ok {
		bytes = min(bytes, limit)
	}
	if limit, ok := read("/proc/self/limits", "Max address space"); ok {
		kib, _ := read("/proc/self/status", "VmSize:")
		bytes = min(bytes, limit-kib<<10)
	}
	return max(bytes/4*3, 1<<20) // a cap may be passed by a quarter
}

// holdMemoryTo makes the garbage collector keep the process within a cap. It
// returns how much of the cap a search may fill, which leaves room for the
// program and its garbage, and a function that lifts the cap.
func holdMemoryTo(limit int64) (budget int64, release func()) {
	oldLimit, oldPercent := debug.SetMemoryLimit(limit), debug.SetGCPercent(50)
	return limit/8*7 - min(limit/4, 4<<20), func() {
		debug.SetMemoryLimit(oldLimit)
		debug.SetGCPercent(oldPercent)
	}
}

func sizeOf[T any]() int64 { return int64(unsafe.Sizeof(*new(T))) }
