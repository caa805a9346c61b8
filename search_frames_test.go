package main

import (
	"bufio"
	"fmt"
	"io"
	"regexp"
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
			viewer := Viewer{bufio.NewWriter(io.Discard), Screen{Redraws: true, Columns: 80, Lines: 24}, in, time.Second}
			if _, err := request(towers(3, 2), "bfs", "").Watch(t.Context(), viewer, spy(nil)); err != want {
				t.Errorf("after %q: got %v, want %v", keys, err, want)
			}
			in.Close()
			time.Sleep(time.Hour)
		})
	}
}
