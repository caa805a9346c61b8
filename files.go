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
	"unicode"
)

// Files: how they are named, read within a limit, and written whole.

// maxInput is the most that is read of a move list or a saved game.
const maxInput = 256 << 20

var errTooLarge = fmt.Errorf("it is larger than the limit of %s", formatSize(maxInput))

// readText reads a stream to its end. A byte-order mark is not part of the text.
func readText(r io.Reader) (string, error) {
	if sizeOf(r) > maxInput {
		return "", errTooLarge
	}
	text, err := io.ReadAll(io.LimitReader(r, maxInput+1))
	if len(text) > maxInput {
		return "", errTooLarge
	}
	return withoutBOM(string(text)), withoutPath(err)
}

// sizeOf returns the size of an ordinary file, and 0 for any other stream.
func sizeOf(r io.Reader) int64 {
	if file, isFile := r.(*os.File); isFile {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return info.Size()
		}
	}
	return 0
}

// expandHome spells out a ~/ that opens a name, or on Windows a ~\ too.
func expandHome(name string) string {
	isAtHome := len(name) > 1 && name[0] == '~' && os.IsPathSeparator(name[1])
	if home, err := os.UserHomeDir(); err == nil && isAtHome {
		return home + name[1:]
	}
	return name
}

// expandWildcards does for Windows what other systems' shells do. There * and ? are in no file's
// name, [ is a sign like any other, and letter case does not matter. A name that matches nothing stays.
func expandWildcards(names []string) (files []string) {
	for _, name := range names {
		name = expandHome(name)
		matches, _ := filepath.Glob(asGlob(name))
		if matches == nil {
			matches = []string{name}
		}
		files = append(files, matches...)
	}
	return files
}

// asGlob spells a name for filepath.Glob. That leaves the folders above the first wildcard to the
// system, and itself matches all the rest, in exact letter case.
func asGlob(name string) string {
	volume := len(filepath.VolumeName(name))
	first := strings.IndexAny(name[volume:], "*?[")
	if first < 0 {
		return name
	}
	glob, _ := filepath.Split(name[:volume+first])
	for _, r := range name[len(glob):] {
		if r == '[' || unicode.IsLetter(r) {
			glob += fmt.Sprintf("[%c%c]", unicode.ToLower(r), unicode.ToUpper(r))
		} else {
			glob += string(r)
		}
	}
	return glob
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
	for n := 2; !isUnused(name); n++ {
		name = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
	return name
}

func isUnused(name string) bool {
	_, err := os.Lstat(name)
	return err != nil
}
