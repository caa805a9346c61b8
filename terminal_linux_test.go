package main

import (
	"io/fs"
	"os"
	"path/filepath"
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

func TestAReadOnlyFileIsNotReplaced(t *testing.T) {
	name, before := filepath.Join(t.TempDir(), "game"), readFile(t, version1)
	os.WriteFile(name, []byte(before), 0o444)
	if err := saveGame(name, NewGame(towers(3, 2))); err == nil || readFile(t, name) != before {
		t.Errorf("got %v, and the file holds %q", err, readFile(t, name))
	}
}
