package main

import (
	"fmt"
	"io/fs"
	"math"
	"math/bits"
	"path"
	"runtime/debug"
	"slices"
	"strings"
	"unsafe"
)

// addressable is the most that the heap can hold. A 32-bit process may have as
// little as 2 GiB of addresses.
const addressable = min(math.MaxInt, 1<<60)

// machineMemory returns the largest cap that is safe here. Under the root of a
// Linux system it heeds the free memory, the control groups, and ulimit -v and -d.
func machineMemory(root fs.FS) int64 {
	read := func(file, label string) (n int64, ok bool) {
		text, _ := fs.ReadFile(root, file)
		_, rest, _ := strings.Cut(string(text), label)
		_, err := fmt.Sscan(rest, &n)
		return n, err == nil
	}
	bytes := int64(addressable)
	if kib, ok := read("proc/meminfo", "MemAvailable:"); ok {
		bytes = min(bytes, kib<<10)
	}
	for _, file := range groupLimitFiles(root) {
		if limit, ok := read(file, ""); ok {
			bytes = min(bytes, limit)
		}
	}
	for name, used := range map[string]string{"Max address space": "VmSize:", "Max data size": "VmData:"} {
		if limit, ok := read("proc/self/limits", name); ok {
			kib, _ := read("proc/self/status", used)
			bytes = min(bytes, limit-kib<<10)
		}
	}
	return max(bytes/4*3, 1<<20) // a cap may be passed by a quarter
}

// groupLimitFiles names the files that may hold a limit for this process's
// control group, of either version, or for any group above it.
func groupLimitFiles(root fs.FS) (files []string) {
	groups, _ := fs.ReadFile(root, "proc/self/cgroup")
	for line := range strings.Lines(string(groups)) {
		_, line, _ = strings.Cut(strings.TrimSpace(line), ":")
		controllers, group, _ := strings.Cut(line, ":")
		mount, file := "sys/fs/cgroup", "memory.max"
		if slices.Contains(strings.Split(controllers, ","), "memory") {
			mount, file = "sys/fs/cgroup/memory", "memory.limit_in_bytes"
		} else if controllers != "" {
			continue
		}
		files = append(files, path.Join(mount, file))
		for group = path.Clean("/" + group); group != "/"; group = path.Dir(group) {
			files = append(files, path.Join(mount, group, file))
		}
	}
	return files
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

// capFor returns a round cap that leaves a search a given budget.
func capFor(budget int64) int64 { return 1 << bits.Len64(uint64(budget/7*8+5<<20)) }
