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

// A call's moves must take just its cheeses, from its stool to its other.
func TestTheCallsAreThoseOfTheToursMoves(t *testing.T) {
	for _, p := range []Puzzle{towers(3, 6), towers(4, 12), towers(6, 17), towers(4, 1)} {
		e := newExplanation(p)
		moves := slices.Collect(e.tours.Moves(e.tour))
		for i, m := range moves {
			calls := e.callsAt(int64(i + 1))
			for _, call := range calls {
				first, end := call.first-1, call.first-1+e.length(call.Leg).Int64()
				if int64(i) < first || int64(i) >= end {
					t.Fatalf("move %d is not in %+v", i+1, call)
				}
				var shifted []Move
				for _, m := range moves[first:end] {
					shifted = append(shifted, Move{m.Disk - call.Small + 1, m.From, m.To})
				}
				leg := Puzzle{NewTower(p.Pegs(), call.disks(), call.From), NewTower(p.Pegs(), call.disks(), call.To)}
				solves(t, leg, slices.Values(shifted))
			}
			if last := calls[len(calls)-1]; last.disks() > 1 {
				if phases := e.phases(last.Leg); !slices.ContainsFunc(phases[:], func(l Leg) bool {
					return l.disks() == 1 && m == Move{l.Small, l.From, l.To}
				}) {
					t.Fatalf("move %d is not made by %+v itself", i+1, last)
				}
			}
		}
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

func TestTheTriangleAgreesWithTheTrace(t *testing.T) {
	row := regexp.MustCompile(`(?m)^ +\d+ +\d+ +\S+ +(\d+) .* (\d+) +\d+$`)
	for _, flags := range []string{"-algo bfs", "-algo best -heuristic misplaced", "-algo astar -heuristic misplaced"} {
		trace, _, _ := toah(t, "search -n 4 "+flags, "")
		out, _, _ := toah(t, "search -n 4 -animate -delay 0 "+flags, "")
		frames, rows := regexp.MustCompile(`\n(Step|The goal,) `).Split(out, -1)[1:], row.FindAllStringSubmatch(trace, -1)
		if len(frames) != len(rows)+1 {
			t.Fatalf("%s: %d frames for %d steps", flags, len(frames), len(rows))
		}
		count := func(frame, sign string) (n int) {
			for _, line := range linesOf(frame)[2:18] {
				n += strings.Count(string([]rune(line)[48:]), sign)
			}
			return n
		}
		for i, next := range rows[1:] {
			got := fmt.Sprint(count(frames[i], "●"), count(frames[i], "@"), count(frames[i], "o"), count(frames[i], "·"))
			waiting := atoi(t, next[1]) + 1
			if want := fmt.Sprint(i, 1, waiting, 81-i-1-waiting); got != want {
				t.Fatalf("%s, step %d: the triangle has %s, and the trace %s", flags, i+1, got, want)
			}
		}
		if v := verdictOn(t, "", out); v.Outcome != Solved || count(frames[len(rows)], "*") != v.Length {
			t.Errorf("%s: %v, after\n%s", flags, v, frames[len(rows)])
		}
	}
}

func TestAMoveIsOneStepOnTheTriangle(t *testing.T) {
	place := map[int][2]int{}
	for row, cells := range newTriangle(5).rows {
		for column, number := range cells {
			place[number] = [2]int{row, column}
		}
	}
	for position := range bruteForce(NewTower(3, 5, 0)) {
		b := board(t, position)
		for _, m := range b.LegalMoves() {
			from, to := place[b.Layout().number(3)], place[b.After(m).Layout().number(3)]
			if down, across := from[0]-to[0], from[1]-to[1]; 3*down*down+across*across != 4 {
				t.Fatalf("%v, %v: from %v to %v", b, m, from, to)
			}
		}
	}
}

func TestWatchingIsNotInTheSearchsSeconds(t *testing.T) {
	frames := onScreen(t, "search -n 2 -animate -delay 1", 80, 24, time.Minute)
	if !strings.Contains(frames[len(frames)-2], "* path") {
		t.Errorf("the path is never on the screen")
	}
	if last := frames[len(frames)-1]; !strings.Contains(last, " 0.000 seconds") {
		t.Errorf("got\n%s", last)
	}
}
