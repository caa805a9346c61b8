package main

import (
	"runtime/debug"
	"strings"
	"testing"
	"testing/fstest"
)

func TestMachineMemory(t *testing.T) {
	const mib = 1 << 20
	for want, files := range map[int64]map[string]string{
		addressable / 4 * 3: {},
		3 * mib:             {"proc/meminfo": "MemTotal: 9999 kB\nMemAvailable: 4096 kB\n"},
		6 * mib:             {"proc/self/cgroup": "0::/\n", "sys/fs/cgroup/memory.max": "8388608\n"},
		9 * mib:             {"proc/self/cgroup": "0::/a/b\n", "sys/fs/cgroup/a/b/memory.max": "max\n", "sys/fs/cgroup/a/memory.max": "12582912\n"},
		12 * mib:            {"proc/self/cgroup": "5:cpu:/\n4:memory:/a\n0::/\n", "sys/fs/cgroup/memory/a/memory.limit_in_bytes": "16777216\n"},
		15 * mib:            {"proc/self/limits": "Max data size 22020096 unlimited\nMax address space unlimited\n", "proc/self/status": "VmData: 1024 kB\n"},
		18 * mib:            {"proc/self/limits": "Max data size unlimited\nMax address space 26214400\n", "proc/self/status": "VmSize: 1024 kB\n"},
	} {
		root := fstest.MapFS{}
		for name, text := range files {
			root[name] = &fstest.MapFile{Data: []byte(text)}
		}
		if got := machineMemory(root); got != want {
			t.Errorf("%v: got %d, want %d", files, got, want)
		}
	}
}

func TestTheCollectorIsHeldToTheCap(t *testing.T) {
	r, before := request(towers(3, 2), "bfs", ""), debug.SetMemoryLimit(-1)
	var during int64
	solved(t, r, func(*Visit) { during = debug.SetMemoryLimit(-1) })
	if after := debug.SetMemoryLimit(-1); during != r.MaxMemory || after != before {
		t.Errorf("the limit was %d, then %d, then %d", before, during, after)
	}
}

func TestTheMemoryLimitHasItsOwnExitStatus(t *testing.T) {
	if _, errOut, status := toah(t, "search -pegs 4 -n 14 -algo dfs -trace none -max-memory 4MiB", ""); status != 3 || !strings.Contains(errOut, "memory limit of 4MiB") {
		t.Errorf("exit %d with %q", status, errOut)
	}
}
