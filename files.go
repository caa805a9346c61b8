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
	return strings.TrimPrefix(string(data), "\ufeff"), nil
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
	if resolved, err := filepath.EvalSymlinks(target); err == nil {
		target = resolved
	}
	mode := fs.FileMode(0o666)
	if info, err := os.Stat(target); err == nil {
		if mode = info.Mode(); !mode.IsRegular() {
			return nil, errors.New("it is not an ordinary file")
		} else if mode&0o200 == 0 {
			return nil, errors.New("it is read-only")
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, withoutPath(err)
	}
	name := filepath.Join(filepath.Dir(target), fmt.Sprintf(".toah-%x", rand.Uint64()))
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, withoutPath(err)
	}
	return &Draft{file, target}, nil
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
