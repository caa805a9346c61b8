package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"unsafe"
)

// maxInput is the most that is read of a move list or a saved game.
const maxInput = 256 << 20

// readText reads a stream to its end. A byte-order mark is not part of the text.
func readText(r io.Reader) (string, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxInput+1))
	if err != nil {
		return "", withoutPath(err)
	}
	if len(data) > maxInput {
		return "", fmt.Errorf("it is larger than the limit of %s", formatSize(maxInput))
	}
	text := unsafe.String(unsafe.SliceData(data), len(data)) // spares a copy; nothing else holds data
	return strings.TrimPrefix(text, "\ufeff"), nil
}

func readTextFile(name string) (string, error) {
	file, err := os.Open(name)
	if err != nil {
		return "", withoutPath(err)
	}
	defer file.Close()
	return readText(file)
}

// An atomicFile takes the place of its target whole, or not at all.
type atomicFile struct {
	file   *os.File
	target string
}

// newAtomicFile fails if the target cannot be written. The caller must Discard the
// file, whether or not it is committed.
func newAtomicFile(target string) (*atomicFile, error) {
	mode := fs.FileMode(0o666)
	old, err := os.Stat(target)
	if err == nil {
		mode = old.Mode()
		if !mode.IsRegular() {
			return nil, errors.New("it is not an ordinary file")
		}
		// Renaming over it would need only the right to write in its folder.
		file, err := os.OpenFile(target, os.O_WRONLY, 0)
		if err != nil {
			return nil, withoutPath(err)
		}
		file.Close()
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, withoutPath(err)
	}
	target = followLinks(target)
	folder, _ := filepath.Split(target)
	file, err := os.OpenFile(fmt.Sprintf("%s.toah-%x", folder, rand.Uint64()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, withoutPath(err)
	}
	if old != nil {
		file.Chmod(mode) // undoes the umask, where the file system has modes
	}
	return &atomicFile{file, target}, nil
}

// followLinks returns the name that a chain of symbolic links ends in, even if
// no such file exists yet. It does not clean the name, because ".." after a
// linked folder is for the system to resolve.
func followLinks(name string) string {
	const longestChain = 255
	for range longestChain {
		link, err := os.Readlink(name)
		if err != nil {
			break
		}
		if !filepath.IsAbs(link) {
			folder, _ := filepath.Split(name)
			link = folder + link
		}
		name = link
	}
	return name
}

// Commit fills the file and puts it in place.
func (a *atomicFile) Commit(write func(*bufio.Writer)) error {
	out := bufio.NewWriter(a.file)
	write(out)
	for _, step := range []func() error{out.Flush, a.file.Sync, a.file.Close} {
		if err := step(); err != nil {
			return withoutPath(err)
		}
	}
	return withoutPath(os.Rename(a.file.Name(), a.target))
}

func (a *atomicFile) Discard() {
	a.file.Close()
	os.Remove(a.file.Name())
}

// unusedName returns the first of game.toah, game-2.toah and so on that is free.
func unusedName(stem, extension string) string {
	name := stem + extension
	for n := 2; ; n++ {
		if _, err := os.Lstat(name); err != nil {
			return name
		}
		name = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
}
