package main

import (
	"io/fs"
	"os"
	"runtime"
	"syscall"
	"testing"
)

func TestSavingKeepsModesAndLinks(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o022))
	t.Chdir(t.TempDir())
	os.MkdirAll("real/deep", 0o777)
	os.Symlink("real/deep", "folder")
	os.Symlink("../game", "real/deep/link")
	os.Symlink("loop", "loop")
	game := NewGame(towers(3, 2))
	for _, want := range []fs.FileMode{0o644, 0o664, 0o600} {
		os.Chmod("real/game", want) // the first time, the link dangles
		if err := saveGame("folder/link", game); err != nil {
			t.Fatal(err)
		}
		if info, err := os.Lstat("real/game"); err != nil || info.Mode() != want {
			t.Errorf("got %v (%v), want mode %v", info, err, want)
		}
		if _, err := os.Readlink("folder/link"); err != nil {
			t.Errorf("the link is gone: %v", err)
		}
	}
	if err := saveGame("loop", game); err == nil {
		t.Error("saved through a link to itself")
	}
}

func TestOnlyAFileThatThisUserMayWriteIsReplaced(t *testing.T) {
	before, game := readFile(t, version1), NewGame(towers(3, 2))
	t.Chdir(t.TempDir())
	os.Chmod(".", 0o777)
	writable := map[fs.FileMode]bool{0o444: false, 0o666: true}
	if os.Getuid() == 0 { // then the files are another user's
		writable[0o644], writable[0o466] = false, true
	}
	for mode := range writable {
		os.WriteFile(mode.String(), []byte(before), 0o600)
		os.Chmod(mode.String(), mode)
	}
	runtime.LockOSThread() // and never unlocked, so the thread ends with the test
	const nobody = 65534
	syscall.Setfsuid(nobody)
	defer syscall.Setfsuid(os.Getuid())
	for mode, want := range writable {
		if err := saveGame(mode.String(), game); (err == nil) != want || (readFile(t, mode.String()) != before) != want {
			t.Errorf("mode %v: got %v", mode, err)
		}
	}
}
