package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"iter"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// watch plays numbered frames, a second apart, while keys are pressed. A dot among the keys
// is a wait of a second, < and > are the arrows. It returns the frames in the order seen,
// what is left on the ordinary screen, and how long the show took.
func watch(t *testing.T, frames iter.Seq[Frame], keys string) (seen []string, left string, took time.Duration) {
	synctest.Test(t, func(t *testing.T) {
		in, keyboard := io.Pipe()
		go func() {
			time.Sleep(time.Millisecond)
			for _, key := range keys {
				if key == '.' {
					time.Sleep(time.Second)
				} else {
					io.WriteString(keyboard, strings.NewReplacer("<", "\x1b[D", ">", "\x1b[C").Replace(string(key)))
					time.Sleep(time.Microsecond)
				}
			}
		}()
		var text strings.Builder
		v := Viewer{bufio.NewWriter(&text), Screen{Redraws: true, Columns: 80, Lines: 4}, in, time.Second}
		began := time.Now()
		if _, err := v.Play(t.Context(), "title", frames); err != nil {
			t.Error(err)
		}
		took = time.Since(began).Truncate(10 * time.Millisecond)
		in.Close()
		time.Sleep(time.Hour)
		v.Out.Flush()
		var during string
		during, left, _ = strings.Cut(text.String(), leaveScreen)
		for _, frame := range regexp.MustCompile(`frame (\w+)`).FindAllStringSubmatch(during, -1) {
			seen = append(seen, frame[1])
		}
	})
	return slices.Compact(seen), left, took
}

func numberedFrames(count int, firstHolds bool) iter.Seq[Frame] {
	return func(yield func(Frame) bool) {
		for i := range count {
			if !yield(Frame{func(Screen) string { return fmt.Sprintln("frame", i) }, firstHolds && i == 0}) {
				return
			}
		}
	}
}

func TestTheViewersKeys(t *testing.T) {
	for _, c := range []struct {
		name, keys string
		holds      bool
		seen, took string
	}{
		{"left alone", "", false, "0 1 2 3", "3s"},
		{"quit", ".q", false, "0 1", "1s"},
		{"pause", ". .....q", false, "0 1", "6s"},
		{"go on", " ..... .q", false, "0 1 2", "6s"},
		{"step, which pauses", ">>..q", false, "0 1 2", "2s"},
		{"back", "..<<<.>q", false, "0 1 2 1 0 1", "3s"},
		{"and play again", "..<< ..q", false, "0 1 2 1 0 1 2 3", "4s"},
		{"past the end, and back", ">>>>>><q", false, "0 1 2 3 2", "0s"},
		{"faster, at once", "++.q", false, "0 1 2 3", "1s"},
		{"slower", "-...q", false, "0 1", "3s"},
		{"the end waits after a key", "x.........q", false, "0 1 2 3", "9s"},
		{"a page holds", "", true, "0 1 2 3", "6s"},
		{"until a key", "x.q", true, "0 1 2", "1s"},
		{"or for longer", "<.........q", true, "0", "9s"},
	} {
		seen, left, took := watch(t, numberedFrames(4, c.holds), c.keys)
		if got := strings.Join(seen, " "); got != c.seen || took.String() != c.took {
			t.Errorf("%s: saw %s in %v, want %s in %s", c.name, got, took, c.seen, c.took)
		}
		if want := "title\nframe " + c.seen[len(c.seen)-1:] + "\n"; left != want {
			t.Errorf("%s: left %q, want %q", c.name, left, want)
		}
	}
}

func TestBackReachesTenThousandFramesAndNoMoreAreKept(t *testing.T) {
	_, left, _ := watch(t, numberedFrames(math.MaxInt, false), strings.Repeat(">", 10_600)+strings.Repeat("<", 10_100)+"q")
	if left != "title\nframe 600\n" {
		t.Errorf("left %q", left)
	}
}

// onScreen returns the first frames of a command, as a terminal of some size shows them.
func onScreen(t *testing.T, line string, columns, lines int, until time.Duration) (frames []string) {
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithTimeout(t.Context(), until)
		defer stop()
		var text strings.Builder
		out := bufio.NewWriter(&text)
		c := call{strings.NewReader(""), out, out, Screen{Redraws: true, Columns: columns, Lines: lines}, Screen{}}
		args := strings.Fields(line)
		c.dispatch(ctx, args[0], args[1:])
		out.Flush()
		during, after, _ := strings.Cut(strings.NewReplacer(eraseLine, "", eraseBelow, "").Replace(text.String()), leaveScreen)
		frames = append(strings.Split(during, cursorHome)[2:], after)
	})
	return frames
}

func TestFramesOnAScreen(t *testing.T) {
	var got strings.Builder
	for _, c := range []struct {
		line           string
		columns, lines int
		frames         []int
	}{
		{"solve -stools 4 -n 12 -animate", 80, 24, []int{14}},
		{"solve -stools 4 -n 12 -animate -explain", 80, 24, []int{0, 1, 15}},
		{"solve -stools 4 -n 12 -animate -explain", 50, 24, []int{0, 15}},
		{"solve -stools 3 -n 64 -animate -explain", 80, 24, []int{0, 5}},
		{"search -pegs 3 -disks 4 -algo bfs -animate", 80, 24, []int{21, 70}},
		{"search -n 4 -algo best -heuristic misplaced -animate", 80, 24, []int{3, 46}},
		{"search -n 2 -algo dfs -animate", 80, 24, []int{1}},
		{"search -n 5 -pegs 4 -algo astar -heuristic misplaced -animate", 80, 24, []int{40}},
		{"search -n 4 -algo dfs -animate", 50, 24, []int{30}},
		{"solve -stools 5 -n 20 -animate -explain", 80, 24, []int{0}},
	} {
		frames := onScreen(t, c.line, c.columns, c.lines, 40*time.Second)
		for _, i := range c.frames {
			fmt.Fprintf(&got, "== toah %s: frame %d on %d by %d\n%s\n", c.line, i, c.columns, c.lines, frames[i])
		}
		for _, frame := range frames {
			if c.columns == 80 && strings.Contains(frame[strings.IndexByte(frame, '\n'):], "…") {
				t.Errorf("%s: a line is cut in\n%s", c.line, frame)
			}
		}
	}
	checkGolden(t, "testdata/frames.screen", got.String())
}
