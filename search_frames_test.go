package main

import (
	"bufio"
	"fmt"
	"io"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestTheTriangleAgreesWithTheTrace(t *testing.T) {
	row := regexp.MustCompile(`(?m)^ +\d+ +(\d+) +\S+ +(\d+) .* \d+ +\d+$`)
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
			got := fmt.Sprint(count(frames[i], "●"), count(frames[i], "*"), count(frames[i], "@"), count(frames[i], "o"), count(frames[i], "·"))
			depth, waiting := atoi(t, rows[i][1]), atoi(t, next[2])+1
			if want := fmt.Sprint(i-depth, depth, 1, waiting, 81-i-1-waiting); got != want {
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

func TestLeavingASearchEarlyIsQuitting(t *testing.T) {
	for keys, want := range map[string]error{".q": errQuit, ">>>>>>>>>>q": nil} {
		synctest.Test(t, func(t *testing.T) {
			in := pressing(keys)
			viewer := Viewer{bufio.NewWriter(io.Discard), Screen{Redraws: true, Columns: 80, Lines: 24}, NewInput(in), time.Second}
			r := &runner{SearchRequest: request(towers(3, 2), "bfs", ""), trace: spy(nil)}
			if err := watchSearches(t.Context(), viewer, []*runner{r}); err != want {
				t.Errorf("after %q: got %v, want %v", keys, err, want)
			}
			in.Close()
			time.Sleep(time.Hour)
		})
	}
}

// stillsOf returns all the frames of a search.
func stillsOf(t *testing.T, r SearchRequest) []*still {
	return slices.Collect((&runner{SearchRequest: r, trace: spy(nil)}).stills(t.Context()))
}

var usualRoom = Screen{Columns: 80, Lines: 21}

// A class that knows the rule, and sees only the list, must get every answer right.
func TestTheRuleAnswersEachQuestion(t *testing.T) {
	type candidate struct {
		position           string
		step, depth, score int
	}
	entry := regexp.MustCompile(`(\S+/\S+) +step (\d+)(?:, depth (\d+))?(?:, score (\d+))?`)
	for algo, beats := range map[string]func(later, earlier candidate) bool{
		"bfs":   func(_, _ candidate) bool { return false },
		"dfs":   func(a, b candidate) bool { return a.step > b.step },
		"best":  func(a, b candidate) bool { return a.score <= b.score },
		"climb": func(a, b candidate) bool { return a.step > b.step || a.score < b.score },
		"astar": func(a, b candidate) bool { return a.depth+a.score <= b.depth+b.score },
	} {
		for _, p := range []Puzzle{towers(3, 4), towers(4, 4)} {
			stills := stillsOf(t, request(p, algo, "misplaced"))
			for i, s := range stills[:len(stills)-1] {
				frame := s.ask(usualRoom, false)
				var columns [4][]candidate
				for _, line := range linesOf(frame[strings.Index(frame, "Which is next?"):]) {
					for column, e := range entry.FindAllStringSubmatch(line, -1) {
						c := candidate{e[1], atoi(t, e[2]), atoi(t, "0"+e[3]), atoi(t, "0"+e[4])}
						columns[column] = append(columns[column], c)
					}
				}
				listed := slices.Concat(columns[:]...)
				choice := listed[0]
				for _, c := range listed {
					if beats(c, choice) {
						choice = c
					}
				}
				answer := linesOf(stills[i+1].ask(usualRoom, true))[1]
				inOrder := slices.IsSortedFunc(listed, func(a, b candidate) int { return a.step - b.step })
				if !strings.HasPrefix(answer, "The answer: "+choice.position) || !inOrder || len(linesOf(frame)) > usualRoom.Lines {
					t.Fatalf("%s: the rule gives %s, and then comes %q, after\n%s", algo, choice.position, answer, frame)
				}
			}
		}
	}
}

func TestAFrameSaysWhatItLacks(t *testing.T) {
	for _, c := range []struct {
		r    SearchRequest
		want string
	}{
		{request(towers(3, 5), "bfs", ""), "The triangle needs 103 columns by 40 lines."},
		{request(towers(3, 8), "best", ""), "up to 7 disks.\nThe plan score is exact"},
		{request(towers(3, 4), "astar", ""), "see -heuristic misplaced"},
		{request(towers(4, 6), "best", ""), "The plan knows a way"},
	} {
		if got := stillsOf(t, c.r)[0].draw(usualRoom); !strings.Contains(got, c.want) {
			t.Errorf("no %q in\n%s", c.want, got)
		}
	}
	if got := stillsOf(t, request(towers(4, 6), "astar", ""))[0].draw(usualRoom); strings.Contains(got, "The ") {
		t.Errorf("a note in\n%s", got)
	}
	for _, size := range [][3]int{{103, 40, 1}, {102, 40, 0}, {103, 39, 0}} {
		frames := onScreen(t, "search -n 5 -animate", size[0], size[1], time.Second)
		if strings.Count(frames[0], "* path") != size[2] {
			t.Errorf("on %d by %d:\n%s", size[0], size[1], frames[0])
		}
	}
}

func TestAStudentsSearchIsToldTruly(t *testing.T) {
	for _, c := range []struct {
		name        string
		strategy    func() Strategy[string]
		want, never string
	}{
		{"a depth limit", sampleDepthLimited[string], `(?s)0 new, 2 seen, 1 cut.* cut +-/.*backtrack from a cut-off.*, and 1 cut\n +backtrack: cut-off`, "dead end"},
		{"a beam", sampleBeamSearch[string], "x dropped", "backtrack"},
		{"rounds", sampleDeepening[string], `(?s); a new round\n.*a new round: .*\n +\d+ +0 +- .*start`, "depth -1"},
	} {
		r := request(towers(3, 3), "bfs", "")
		r.Algo = &Algorithm{Title: c.name, Plain: unscored(c.strategy)}
		var text strings.Builder
		var before []stateMark
		for _, s := range stillsOf(t, r) {
			text.WriteString(s.draw(usualRoom))
			for number, mark := range before {
				if mark != unmetMark && s.marks[number] == unmetMark {
					t.Fatalf("%s: a state is no longer met in\n%s", c.name, s.draw(usualRoom))
				}
			}
			before = s.marks
		}
		r.Solve(t.Context(), &Trace{Out: bufio.NewWriter(&text), Level: "steps"})
		if got := text.String(); !regexp.MustCompile(c.want).MatchString(got) || strings.Contains(got, c.never) {
			t.Errorf("%s: got\n%s", c.name, got)
		}
	}
}

func TestARaceIsTheSearchesThemselves(t *testing.T) {
	limit := debug.SetMemoryLimit(-1)
	for _, flags := range []string{
		"-n 4 -algo bfs,dfs",
		"-n 3 -algo all -heuristic all",
		"-n 3 -pegs 4 -algo dfs,best,bfs -max-states 30",
		"-n 0 -algo bfs,dfs",
		"-n 2 -pegs 2 -algo bfs,astar",
		"-n 40 -algo bfs,dfs",
	} {
		table, _, want := toah(t, "search "+flags, "")
		race, _, status := toah(t, "search -animate -delay 0 "+flags, "")
		if !strings.HasSuffix(withoutTimings(race), "\n\n"+withoutTimings(table)) || status != want {
			t.Fatalf("%s: exit %d, and the table is not\n%s", flags, status, table)
		}
		_, last, _ := strings.Cut(race, "They have all ended.")
		for _, row := range regexp.MustCompile(`(?m)^\w+ +\S+ +(\d+|-) +\S+ +(\d+) `).FindAllStringSubmatch(table, -1) {
			moves := strings.Replace(plural(row[1], "move"), "- moves", "not solved", 1)
			if !strings.Contains(last, plural(row[2], "step")+", "+moves) {
				t.Errorf("%s: %q is not in%s", flags, row[0], last)
			}
		}
	}
	if debug.SetMemoryLimit(-1) != limit {
		t.Error("the collector is still held to the cap")
	}
}

func TestARaceHasNoMovesToMisread(t *testing.T) {
	for _, flags := range []string{"-n 3 -algo all", "-n 2 -pegs 4 -algo bfs,dfs"} {
		race, _, _ := toah(t, "search -animate -delay 0 "+flags, "")
		if v := verdictOn(t, "", race); v.Outcome != Unreadable {
			t.Errorf("%s reads back as %v", flags, v)
		}
	}
}

func TestARaceIsInStep(t *testing.T) {
	race, _, _ := toah(t, "search -n 3 -pegs 4 -algo dfs,bfs -animate -delay 0", "")
	for algo, name := range map[string]string{"dfs": "depth first", "bfs": "breadth first"} {
		got := regexp.MustCompile(name+` +(depth .*)`).FindAllStringSubmatch(race, -1)
		stills := stillsOf(t, request(towers(4, 3), algo, ""))
		for i, s := range stills[:len(stills)-1] {
			if want := fmt.Sprintf("depth %d, %d waiting", s.Depth, s.frontierSize); got[i][1] != want {
				t.Fatalf("%s, step %d: got %s, want %s", algo, i+1, got[i][1], want)
			}
		}
	}
}

func TestOnlyTheLastFrameOfARaceHolds(t *testing.T) {
	var runners []*runner
	for _, algo := range []string{"bfs", "dfs"} {
		runners = append(runners, &runner{SearchRequest: request(towers(3, 2), algo, ""), trace: spy(nil)})
	}
	frames := slices.Collect(raceFrames(t.Context(), runners))
	if held := slices.IndexFunc(frames, func(f Frame) bool { return f.Holds }); held != len(frames)-1 {
		t.Errorf("frame %d of %d is the first that holds", held+1, len(frames))
	}
}

func TestARaceSaysNothingIsSearchedOnlyWhileThatSearchRuns(t *testing.T) {
	race, _, _ := toah(t, "search -n 6 -pegs 4 -algo best,astar -animate -delay 0", "")
	frames, _, _ := strings.Cut(race, "They have all ended.")
	during, after, isLonger := strings.Cut(frames, "\nStep 18\n")
	if strings.Count(during, "nothing is searched") != 17 || !isLonger || strings.Contains(after, "searched") {
		t.Errorf("got\n%s", race)
	}
}

// heldBy returns the bytes that the stills of a search hold, and how many they are.
func heldBy(t *testing.T, r SearchRequest) (bytes int64, count int) {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	stills := stillsOf(t, r)
	runtime.GC()
	runtime.ReadMemStats(&after)
	runtime.KeepAlive(stills)
	return int64(after.HeapAlloc - before.HeapAlloc), len(stills)
}

func TestTheFramesThatAreKeptFitTheCap(t *testing.T) {
	for _, p := range []Puzzle{towers(3, 7), towers(4, 8), towers(9, 4), randomPuzzle(seeded(), 4, 2000)} {
		r := request(p, "bfs", "")
		r.MaxStates, r.Force = 300, true
		bytes, count := heldBy(t, r)
		r.Memory.bytes = 24 << 20
		if kept := int64(framesThatFit([]*runner{{SearchRequest: r}})); kept < 100 || kept*bytes/int64(count) > 6<<20 {
			t.Errorf("%d pegs, %d disks: %d frames of %d bytes", p.Pegs(), p.Disks(), kept, bytes/int64(count))
		}
	}
}
