package main

import (
	"context"
	"fmt"
	"io/fs"
	"math"
	"math/bits"
	"path"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"strings"
	"time"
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

// budgetOf returns how much of a cap a search may plan to fill, which leaves room
// for the program and its garbage.
func budgetOf(limit int64) int64 { return limit/8*7 - min(limit/4, 4<<20) }

// holdMemoryTo makes the garbage collector keep the process within a cap, until
// release. The context ends with errMemoryLimit when the collector no longer can.
func holdMemoryTo(ctx context.Context, limit int64) (_ context.Context, release func()) {
	const program = 2 << 20
	isOver := func(limit int64) bool {
		samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
		metrics.Read(samples)
		// What is live is known only after a collection, so heed what is held too.
		live, held := int64(samples[0].Value.Uint64()), int64(samples[1].Value.Uint64()-samples[2].Value.Uint64())
		return live > limit/8*7+program || held > limit/16*17+6*program
	}
	if isOver(limit / 4) { // with what an earlier search has left
		debug.FreeOSMemory()
	}
	oldLimit, oldPercent := debug.SetMemoryLimit(limit), debug.SetGCPercent(50)
	ctx, stop := context.WithCancelCause(ctx)
	go func() {
		for pause(ctx, 2*time.Millisecond) == nil {
			if isOver(limit) {
				stop(errMemoryLimit)
			}
		}
	}()
	return ctx, func() {
		stop(nil)
		debug.SetMemoryLimit(oldLimit)
		debug.SetGCPercent(oldPercent)
	}
}

// capFor returns a round cap that leaves a search a given budget.
func capFor(budget int64) int64 { return 1 << bits.Len64(uint64(budget/7*8+5<<20)) }
