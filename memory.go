package main

import (
	"context"
	"fmt"
	"io/fs"
	"math"
	"math/bits"
	"path"
	"reflect"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"strings"
	"time"
)

// The cap on memory: what the machine allows, and how a search is held to it.

// addressable is the most that the heap can hold. A 32-bit process may have as
// little as 2 GiB of addresses.
const addressable = min(math.MaxInt, 1<<60)

// A memoryCap is the most that a search may take, and what set it.
type memoryCap struct {
	bytes int64
	cause string // "" for -max-memory
}

func (c *memoryCap) lowerTo(bytes int64, cause string) {
	bytes = max(bytes, 0)
	if bytes < c.bytes {
		*c = memoryCap{bytes, cause}
	}
}

// heedMachine lowers the cap to what is safe here. Under the root of a Linux system
// it heeds the free memory, the control groups, and ulimit -v and -d. The heap has
// some addresses reserved already.
func (c *memoryCap) heedMachine(root fs.FS, reserved int64) {
	read := func(file, label string) (int64, bool) { return numberIn(root, file, label) }
	heed := func(room int64, cause string) { c.lowerTo(room/4*3, cause) } // a cap may be passed by a quarter
	heed(addressable, "a 32-bit build")
	c.lowerTo(debug.SetMemoryLimit(-1), "GOMEMLIMIT")
	if kib, ok := read("proc/meminfo", "MemAvailable:"); ok {
		heed(kib<<10, "the free memory")
	}
	for _, file := range cgroupLimitFiles(root) {
		if limit, ok := read(file, ""); ok {
			heed(limit-cgroupUsage(root, path.Dir(file)), "the control group's "+path.Base(file))
		}
	}
	if limit, ok := read("proc/self/limits", "Max data size"); ok {
		used, _ := read("proc/self/status", "VmData:")
		heed(limit-used<<10-overshoot, "ulimit -d")
	}
	if limit, ok := read("proc/self/limits", "Max address space"); ok {
		used, _ := read("proc/self/status", "VmSize:")
		heed((limit-used<<10-overshoot)/arena*arena+reserved-2*overshoot, "ulimit -v") // freed addresses lie scattered
	}
}

const (
	arena     = 64 << 20 // the runtime reserves addresses this many at a time
	overshoot = 16 << 20 // what a search may take beyond its cap and a quarter
)

// numberIn returns the number that follows a label in a file.
func numberIn(root fs.FS, file, label string) (n int64, ok bool) {
	text, _ := fs.ReadFile(root, file)
	_, rest, _ := strings.Cut("\n"+string(text), label)
	_, err := fmt.Sscan(rest, &n)
	return n, err == nil
}

// cgroupUsage returns what a control group uses, less the cache of files, which the
// system gives up on demand.
func cgroupUsage(root fs.FS, folder string) int64 {
	used, isVersion2 := numberIn(root, folder+"/memory.current", "")
	prefix := "\n"
	if !isVersion2 {
		used, _ = numberIn(root, folder+"/memory.usage_in_bytes", "")
		prefix = "\ntotal_"
	}
	for _, label := range []string{"active_file", "inactive_file"} {
		cached, _ := numberIn(root, folder+"/memory.stat", prefix+label)
		used -= cached
	}
	return max(used, 0)
}

// restOfArena measures from the top of the heap, which starts at a random place.
func restOfArena() int64 {
	top := reflect.ValueOf(new([33 << 10]byte)).Pointer()
	return arena - int64(top%arena)
}

// cgroupLimitFiles names the files that may hold a limit for this process's
// control group, of either version, or for any group above it.
func cgroupLimitFiles(root fs.FS) (files []string) {
	cgroups, _ := fs.ReadFile(root, "proc/self/cgroup")
	for line := range strings.Lines(string(cgroups)) {
		_, line, _ = strings.Cut(strings.TrimSpace(line), ":")
		controllers, cgroup, _ := strings.Cut(line, ":")
		mount := "sys/fs/cgroup"
		names := []string{"memory.max", "memory.high"}
		if slices.Contains(strings.Split(controllers, ","), "memory") {
			mount = "sys/fs/cgroup/memory"
			names = []string{"memory.limit_in_bytes"}
		} else if controllers != "" {
			continue
		}
		for folder := path.Join(mount, path.Clean("/"+cgroup)); len(folder) >= len(mount); folder = path.Dir(folder) {
			for _, name := range names {
				files = append(files, path.Join(folder, name))
			}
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
		samples := []metrics.Sample{
			{Name: "/gc/heap/live:bytes"},
			{Name: "/memory/classes/total:bytes"},
			{Name: "/memory/classes/heap/released:bytes"},
		}
		metrics.Read(samples)
		// What is live is known only after a collection, so heed what is held too.
		live := int64(samples[0].Value.Uint64())
		held := int64(samples[1].Value.Uint64() - samples[2].Value.Uint64())
		return live > limit/8*7+program || held > limit/16*17+6*program
	}
	if isOver(limit / 4) { // with what an earlier search has left
		debug.FreeOSMemory()
	}
	oldLimit := debug.SetMemoryLimit(limit)
	oldPercent := debug.SetGCPercent(50)
	ctx, stop := context.WithCancelCause(ctx)
	go func() {
		for pause(ctx, 4*time.Millisecond) == nil {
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
