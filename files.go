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

// A Draft is a file that takes the place of its target whole, or not at all.
type Draft struct {
	file   *os.File
	target string
}

// NewDraft fails if the target cannot be written. The caller must Discard the
// draft, whether or not it is published.
func NewDraft(target string) (*Draft, error) {
	mode := fs.FileMode(0o666)
	old, err := os.Stat(target)
	if err == nil {
		if mode = old.Mode(); !mode.IsRegular() {
			return nil, errors.New("it is not an ordinary file")
		} else if mode&0o200 == 0 {
			return nil, errors.New("it is read-only")
		}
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
	return &Draft{file, target}, nil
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
		if folder, _ := filepath.Split(name); !filepath.IsAbs(link) {
			link = folder + link
		}
		name = link
	}
	return name
}

// Publish fills the draft and puts it in place.
func (d *Draft) Publish(write func(*bufio.Writer)) error {
	out := bufio.NewWriter(d.file)
	write(out)
	for _, step := range []func() error{out.Flush, d.file.Sync, d.file.Close} {
		if err := step(); err != nil {
			return withoutPath(err)
		}
	}
	return withoutPath(os.Rename(d.file.Name(), d.target))
}

func (d *Draft) Discard() {
	d.file.Close()
	os.Remove(d.file.Name())
}

// lineFeeds is a stream with each CRLF and lone CR turned into LF.
type lineFeeds struct {
	in      io.Reader
	afterCR bool
}

func (r *lineFeeds) Read(into []byte) (kept int, err error) {
	n, err := r.in.Read(into)
	for _, b := range into[:n] {
		isRest := r.afterCR && b == '\n'
		if r.afterCR = b == '\r'; r.afterCR {
			b = '\n'
		}
		if !isRest {
			into[kept] = b
			kept++
		}
	}
	return kept, err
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
