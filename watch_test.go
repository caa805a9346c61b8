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

// pressing returns a keyboard on which keys are pressed. A dot among them is a wait of a second,
// < and > are the arrows, { and } Page Up and Page Down, H and E Home and End, and $ closes the
// keyboard. It needs the clock of synctest.
func pressing(keys string) *io.PipeReader {
	codes := strings.NewReplacer("<", "\x1b[D", ">", "\x1b[C", "{", "\x1b[5~", "}", "\x1b[6~", "H", "\x1b[H", "E", "\x1b[F")
	in, keyboard := io.Pipe()
	go func() {
		time.Sleep(time.Millisecond)
		for _, key := range keys {
			switch key {
			case '.':
				time.Sleep(time.Second)
			case '$':
				keyboard.Close()
			default:
				io.WriteString(keyboard, codes.Replace(string(key)))
				time.Sleep(time.Microsecond)
			}
		}
	}()
	return in
}

// A viewing is what came of a show.
type viewing struct {
	seen   string // the numbers of the frames, in order
	during string // all that was drawn
	left   string // on the ordinary screen
	took   time.Duration
}

// watch plays numbered frames, a second apart, while keys are pressed.
func watch(t *testing.T, frames iter.Seq[Frame], keys string) viewing {
	return watchFrom(t, 0, frames, keys)
}

func watchFrom(t *testing.T, first int64, frames iter.Seq[Frame], keys string) (got viewing) {
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithTimeout(t.Context(), time.Hour)
		defer stop()
		in := pressing(keys)
		var text strings.Builder
		v := Viewer{bufio.NewWriter(&text), Screen{Redraws: true, Columns: 80, Lines: 4}, NewInput(in), time.Second}
		began := time.Now()
		show := Show{Title: "title", Frames: frames, Unit: "move", First: first, Progress: func() string { return "half done" }}
		if _, err := v.Play(ctx, show); err != nil {
			t.Errorf("after %.20q: %v", keys, err)
		}
		got.took = time.Since(began).Truncate(10 * time.Millisecond)
		in.Close()
		time.Sleep(time.Hour)
		v.Out.Flush()
		got.during, got.left, _ = strings.Cut(text.String(), leaveScreen)
	})
	var seen []string
	for _, frame := range regexp.MustCompile(`frame (\w+)`).FindAllStringSubmatch(got.during, -1) {
		seen = append(seen, frame[1])
	}
	got.seen = strings.Join(slices.Compact(seen), " ")
	return got
}

// slowly takes some time over each frame after the first.
func slowly(frames iter.Seq[Frame], each time.Duration) iter.Seq[Frame] {
	return func(yield func(Frame) bool) {
		for frame := range frames {
			if !yield(frame) {
				return
			}
			time.Sleep(each)
		}
	}
}

func numberedFrames(count int, firstHolds bool) iter.Seq[Frame] {
	return func(yield func(Frame) bool) {
		for i := range count {
			draw := func(Screen) string { return fmt.Sprintln("frame", i) }
			if !yield(Frame{Draw: draw, Holds: firstHolds && i == 0}) {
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
		{"Esc", ".\x1b", false, "0 1", "1.1s"},
		{"a clicker", "}}{..q", false, "0 1 2 1", "2s"},
		{"Home, which pauses", "..H..q", false, "0 1 2 0", "4s"},
		{"End", "E..q", false, "0 3", "2s"},
		{"and back from there", "E<q", false, "0 3 2", "0s"},
		{"a number, which pauses", "2\n..q", false, "0 2", "2s"},
		{"an earlier one", "E01\r>q", false, "0 3 1 2", "0s"},
		{"one that is mended", "13\x7f\b\b2\nq", false, "0 2", "0s"},
		{"one that is given up", "3>\nq", false, "0 1", "0s"},
		{"one that Esc drops", "3\x1b.\n>q", false, "0 1", "1s"},
		{"one past the end", strings.Repeat("9", 30) + "\n<q", false, "0 3 2", "0s"},
		{"a keyboard that closes ends a pause", " ..$", false, "0 1 2 3", "4s"},
	} {
		got := watch(t, numberedFrames(4, c.holds), c.keys)
		if got.seen != c.seen || got.took.String() != c.took {
			t.Errorf("%s: saw %s in %v, want %s in %s", c.name, got.seen, got.took, c.seen, c.took)
		}
		if want := "title\nframe " + c.seen[len(c.seen)-1:] + "\n"; got.left != want {
			t.Errorf("%s: left %q, want %q", c.name, got.left, want)
		}
	}
}

func TestTheLastLineSaysHowTheShowStands(t *testing.T) {
	for keys, want := range map[string]string{
		" q":                            "Paused",
		strings.Repeat("7", 30) + "q":   "Go to move " + strings.Repeat("7", 18) + "_",
		"12\x7f3q":                      "Go to move 13_",
		">>>.q":                         "The end",
		strings.Repeat("+", 40) + "-q":  "0.001 s",
		strings.Repeat("+", 40) + "--q": "0.002 s",
	} {
		got := watch(t, numberedFrames(4, false), keys)
		if last := got.during[strings.LastIndex(got.during, eraseBelow):]; !strings.Contains(last, want) {
			t.Errorf("after %q: no %q in %q", keys, want, last)
		}
	}
}

// withQuestions lets each frame be asked: frame 2 is then drawn as 2q, or as an answer 2a.
func withQuestions(frames iter.Seq[Frame]) iter.Seq[Frame] {
	return func(yield func(Frame) bool) {
		for frame := range frames {
			frame.Ask = func(room Screen, isAnswer bool) string {
				return strings.TrimSpace(frame.Draw(room)) + map[bool]string{false: "q\n", true: "a\n"}[isAnswer]
			}
			if !yield(frame) {
				return
			}
		}
	}
}

func TestTheKeyThatAsks(t *testing.T) {
	for keys, want := range map[string]string{
		"?...q":   "0 0q",
		"?>q":     "0 0q 1a",
		">?>><q":  "0 1 1q 2a 3a 2q",
		"?>??q":   "0 0q 1a 1 1q",
		"?Eq":     "0 0q 3q",
		"?>?...q": "0 0q 1a 1",
	} {
		if got := watch(t, withQuestions(numberedFrames(4, false)), keys); got.seen != want {
			t.Errorf("%q: saw %s, want %s", keys, got.seen, want)
		}
	}
	if got := watch(t, numberedFrames(4, false), "?..q"); got.seen != "0 1 2" {
		t.Errorf("with nothing to ask: saw %s", got.seen)
	}
}

// The tables of -explain come before move 0.
func TestHomeGoesToTheFirstFrameWhateverItsNumber(t *testing.T) {
	if got := watchFrom(t, -1, numberedFrames(4, false), "EHq"); got.seen != "0 3 0" {
		t.Errorf("saw %s", got.seen)
	}
}

func TestQuickStepsAddUp(t *testing.T) {
	if got := watch(t, slowly(numberedFrames(9, false), time.Second/2), ">>>....q"); got.seen != "0 1 2 3" {
		t.Errorf("saw %s", got.seen)
	}
}

func TestALastFrameThatHoldsIsLeftToBeSeen(t *testing.T) {
	if got := watch(t, numberedFrames(1, true), ""); got.took != holdTime {
		t.Errorf("it stayed for %v", got.took)
	}
}

func TestBackCancelsAStepWhoseFrameHasNotCome(t *testing.T) {
	if got := watch(t, slowly(numberedFrames(4, false), time.Second/2), ">.>><..q"); got.seen != "0 1 2" {
		t.Errorf("saw %s", got.seen)
	}
	if got := watch(t, slowly(numberedFrames(4, false), time.Second/2), "><..q"); got.seen != "0" {
		t.Errorf("saw %s", got.seen)
	}
}

func TestBackReachesTenThousandFramesAndNoMoreAreKept(t *testing.T) {
	keys := strings.Repeat(">", 10_600) + strings.Repeat("<", 10_100) + "q"
	if got := watch(t, numberedFrames(math.MaxInt, false), keys); got.left != "title\nframe 600\n" {
		t.Errorf("left %q", got.left)
	}
}

func TestANumberThatIsNoLongerKeptSaysSo(t *testing.T) {
	got := watch(t, numberedFrames(math.MaxInt, false), "20000\n5\nq")
	if got.seen != "0 20000 10000" || !strings.Contains(got.during, "the earliest move that is kept") {
		t.Errorf("saw %s in %q", got.seen, got.during)
	}
}

func TestAnyKeyStopsALongJumpWhereItIs(t *testing.T) {
	for _, key := range []string{"x", "q", ">", "7"} {
		got := watch(t, slowly(numberedFrames(math.MaxInt, false), 7*time.Millisecond), "E."+key+"..q")
		if got.seen != "0 143" || got.took != 3*time.Second || !strings.Contains(got.during, "move 128 so far") {
			t.Errorf("%s: saw %s in %v, and %q", key, got.seen, got.took, got.during)
		}
	}
}

func TestAKeyDuringAShortJumpIsForItsEnd(t *testing.T) {
	if got := watch(t, slowly(numberedFrames(40, false), time.Millisecond), "30\n<.q"); got.seen != "0 30 29" {
		t.Errorf("saw %s", got.seen)
	}
}

func TestAFrameThatKeepsTheShowWaitingSaysWhy(t *testing.T) {
	for each, want := range map[time.Duration]bool{time.Second / 2: false, 2 * time.Second: true} {
		got := watch(t, slowly(numberedFrames(3, false), each), "")
		if strings.Contains(got.during, "Working: half done") != want || strings.Contains(got.left, "Working") {
			t.Errorf("with a frame every %v: %q", each, got.during)
		}
	}
}

func TestHomeAndEndAsEachTerminalSendsThem(t *testing.T) {
	for _, pair := range [][2]string{{"OH", "OF"}, {"[1~", "[4~"}, {"[7~", "[8~"}} {
		var got []EventKind
		for e := range Events(t.Context(), strings.NewReader("\x1b"+pair[0]+"\x1b"+pair[1])) {
			got = append(got, e.Kind)
		}
		if !slices.Equal(got, []EventKind{homeEvent, endEvent}) {
			t.Errorf("%q: got %v", pair, got)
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
		{"search -disks 4 -algo bfs,dfs -animate", 80, 24, []int{8, 45, 70}},
		{"search -disks 4 -algo dfs,astar -animate", 80, 24, []int{8}},
		{"search -disks 3 -algo best,astar,bfs,dfs -animate", 80, 24, []int{9}},
		{"search -disks 4 -algo all -heuristic misplaced -animate", 80, 24, []int{45}},
		{"search -disks 3 -pegs 4 -algo bfs,dfs -max-states 30 -animate", 80, 24, []int{30}},
		{"solve -stools 3 -n 4 -animate -explain", 80, 24, []int{0, 6, 7}},
		{"solve -stools 5 -n 20 -animate -explain", 80, 24, []int{0, 16}},
		{"solve -n 6 -animate -explain", 80, 24, []int{0, 8}},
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

// luminance is WCAG's, of a colour in xterm's cube or among its greys.
func luminance(colour int) float64 {
	linear := func(level int) float64 {
		if level <= 10 {
			return float64(level) / 255 / 12.92
		}
		return math.Pow((float64(level)/255+0.055)/1.055, 2.4)
	}
	if colour >= 232 {
		return linear(8 + 10*(colour-232))
	}
	levels, cube := [6]int{0, 95, 135, 175, 215, 255}, colour-16
	return 0.2126*linear(levels[cube/36]) + 0.7152*linear(levels[cube/6%6]) + 0.0722*linear(levels[cube%6])
}

func contrast(a, b int) float64 {
	return (max(luminance(a), luminance(b)) + 0.05) / (min(luminance(a), luminance(b)) + 0.05)
}

// Only the colours from 16 up are the same in every terminal, so no others may be used.
func TestEveryColourStandsOutOnWhiteAndOnBlack(t *testing.T) {
	const black, white = 16, 231
	if got := fmt.Sprintf("%.2f %.2f", contrast(black, white), contrast(190, white)); got != "21.00 1.15" {
		t.Fatalf("the yardstick gives %s", got)
	}
	text := Screen{Colour: true, Columns: 200, Lines: 50}.Draw(NewTower(3, 24, 0), cheeseWords)
	for mark := range stateMark(len(signs)) {
		text += mark.draw(true)
	}
	known := regexp.MustCompile(`^(?:0|1;7|(?:1;)?38;5;(\d+)(?:;48;5;(\d+))?)$`)
	for _, code := range regexp.MustCompile("\x1b\\[(.*?)m").FindAllStringSubmatch(text, -1) {
		switch colours := known.FindStringSubmatch(code[1]); {
		case colours == nil:
			t.Errorf("the code %s has no known colour", code[1])
		case colours[2] != "":
			if got := contrast(atoi(t, colours[1]), atoi(t, colours[2])); got < 4.5 {
				t.Errorf("a numeral in %s has a contrast of %.2f", code[1], got)
			}
		case colours[1] != "":
			ink := atoi(t, colours[1])
			if got := min(contrast(ink, white), contrast(ink, black)); ink < 16 || got < 3 {
				t.Errorf("colour %d has a contrast of %.2f", ink, got)
			}
		}
	}
}

// A keySpy notes when it is read, and presses q.
type keySpy struct{ at *time.Time }

func (spy keySpy) Read(into []byte) (int, error) {
	*spy.at = time.Now()
	return copy(into, "q"), io.EOF
}

func TestNoKeyIsReadBeforeTheModesAreSet(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var read time.Time
		began := time.Now()
		slow := screenSpy(func(string) { time.Sleep(time.Second) })
		v := Viewer{bufio.NewWriter(slow), Screen{Redraws: true, Columns: 80, Lines: 24}, NewInput(keySpy{&read}), time.Hour}
		v.Play(t.Context(), Show{Frames: numberedFrames(2, false)})
		if !read.After(began) {
			t.Error("the keyboard was read while the screen was being opened")
		}
	})
}
