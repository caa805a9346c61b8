package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unicode/utf8"
)

// play types lines into a game, and returns the game that is left and the output.
func play(t *testing.T, game *Game, input string) (*Game, string) {
	t.Helper()
	var out strings.Builder
	c := Console{Session: NewSession(game, ""), Out: bufio.NewWriter(&out), Screen: Screen{Columns: 80, Lines: 24}}
	if err := c.Run(t.Context(), strings.NewReader(input)); err != nil {
		t.Fatal(err)
	}
	c.Out.Flush()
	return c.Game, out.String()
}

func TestTypedMoves(t *testing.T) {
	for _, line := range []string{
		"1 3",
		"13",
		"1,3",
		"1, 3",
		"1-3",
		"1->3",
		"1 -> 3",
		"1 TO 3",
		"a c",
		"AC",
		"a to c",
		"\t1  3 \r",
		"\ufeff1 3",
		"Move  1 3",
		"\x1b[A1 \x1bOB3\x1b[3~",
		"move a to c",
		"13\nu\nR",
	} {
		if game, _ := play(t, NewGame(towers(4, 2)), line); game.Board.String() != "2/-/1/-" {
			t.Errorf("%q gave %v", line, game.Board)
		}
	}
	if game, _ := play(t, NewGame(towers(12, 2)), "12\n1 11\n"); len(game.History) != 1 || game.Board.Top(10) != 1 {
		t.Errorf("on twelve stools: %v", game.History)
	}
}

func TestNonsenseChangesNothing(t *testing.T) {
	for _, line := range []string{
		"1",
		"1 3 2",
		"123",
		"1 3x",
		"-1 3",
		"1.3",
		"0 1",
		"1 99999999999999999999",
		"no",
		"undo 0",
		"undo 1 2",
		"restart please",
		"load",
		"load .",
		"x\x1b[2J", "\x00", "\xff\xfe", "1 3" + strings.Repeat(" ", 1<<20) + "1 3",
	} {
		game, out := play(t, NewGame(towers(4, 3)), "1 2\n"+line+"\n")
		if game.Board.String() != "3,2/1/-/-" || len(game.History) != 1 || strings.Count(out, "Sorry, ") != 1 ||
			strings.Contains(out, "\x1b") {
			t.Errorf("%.20q gave %v and\n%s", line, game.Board, out)
		}
	}
}

func TestAMistakeIsAnsweredInThePlayersTerms(t *testing.T) {
	for line, want := range map[string]string{
		"udno":    "did you mean \"undo\"?\n",
		"Hnt":     `"hint"?`,
		"savee x": `"save"?`,
		"move up": "type two stools",
		"undo it": "type two stools",
		"l r":     "there is no stool l;",
		"1 E":     "there is no stool E;",
	} {
		if _, out := play(t, NewGame(towers(4, 3)), line); !strings.Contains(out, want) {
			t.Errorf("%s: no %s in\n%s", line, want, out)
		}
	}
}

func TestSeveralStepsOnALine(t *testing.T) {
	for input, want := range map[string]string{
		"1 3 1 2":              "3/2/1/-, 0 sorry",
		"13, 12":               "3/2/1/-, 0 sorry",
		"1->3; a to b":         "3/2/1/-, 0 sorry",
		"1 3 1 3 1 2":          "3,2/-/1/-, 1 sorry",
		"13 12 14\nundo 2":     "3,2/-/1/-, 0 sorry",
		"13 12\nu 9\nredo 2":   "3/2/1/-, 1 sorry",
		"\x1b[A":               "3,2,1/-/-/-, 0 sorry",
		"1 3 1 9":              "3,2/-/1/-, 1 sorry",
		"1 3 1 2 1":            "3,2,1/-/-/-, 1 sorry",
		"1->2->1->3":           "3,2,1/-/-/-, 1 sorry",
		"12 13 14 34 24 41 12": "-/-/-/3,2,1, 0 sorry",
	} {
		game, out := play(t, NewGame(towers(4, 3)), input)
		if got := fmt.Sprintf("%v, %d sorry", game.Board, strings.Count(out, "Sorry")); got != want {
			t.Errorf("%q: got %s, want %s", input, got, want)
		}
	}
	if game, _ := play(t, NewGame(towers(14, 3)), "1 12 12 13"); game.Board.Top(12) != 1 {
		t.Errorf("on 14 stools: %v", game.History)
	}
}

// followHints asks for every move, and returns how many it took.
func followHints(t *testing.T, p Puzzle) int64 {
	coach, game := NewCoach(p), NewGame(p)
	way, _ := coach.Way(t.Context(), p.Start)
	promised := way.Length.Int64()
	for !game.Won() {
		m, left, _ := coach.Hint(t.Context(), game.Board)
		if _, err := game.Play(m); err != nil || int64(len(game.History)) > promised {
			t.Fatalf("%v to %v: move %d of %v: %v", p.Start, p.Goal, len(game.History), promised, err)
		}
		if left != nil && (left.Int64() == 1) != game.Won() {
			t.Fatalf("%v to %v: %v moves were left before %v", p.Start, p.Goal, left, game.Board)
		}
	}
	return int64(len(game.History))
}

func TestHintsWin(t *testing.T) {
	t.Parallel()
	for _, c := range [][3]int{{3, 8, 255}, {4, 5, 13}, {4, 20, 289}, {5, 16, 79}, {8, 30, 113}} {
		if got := followHints(t, towers(c[0], c[1])); got != int64(c[2]) {
			t.Errorf("%d stools, %d cheeses: %d moves, want par %d", c[0], c[1], got, c[2])
		}
	}
	for _, row := range readTable(t, "testdata/positions.tsv") {
		p, want := Puzzle{board(t, row[0]), board(t, row[1])}, int64(atoi(t, row[2]))
		if par, proven := NewCoach(p).Par(); followHints(t, p) != want || par.Int64() != want || !proven {
			t.Errorf("%v: %d moves, par %v", row, followHints(t, p), par)
		}
	}
	r := seeded()
	p := Puzzle{randomBoard(r, 9, 25), randomBoard(r, 9, 25)}
	if game, out := play(t, NewGame(p), "finish\n"); !game.Won() || int64(len(game.History)) < followHints(t, p) ||
		strings.Contains(out, "Par") {
		t.Errorf("a large puzzle ended at %v, or claims a par", game.Board)
	}
}

// Here the work runs out long before the goal. Each look from further on must still gain.
func TestAWayThatRunsOutOfWorkOnlyGetsShorter(t *testing.T) {
	t.Parallel()
	p, d := randomPuzzle(seeded(), 100, 120), NewDistances(quick)
	way := d.Way(t.Context(), p)
	solves(t, p, way.Moves)
	for m := range way.Moves {
		if next := d.Way(t.Context(), Puzzle{p.Start.After(m), p.Goal}); next.Length.Cmp(way.Length) >= 0 {
			t.Errorf("%v moves, and %v after the first", way.Length, next.Length)
		}
		break
	}
}

const version1 = "testdata/saved-v1.toah"

func TestVersion1StillOpens(t *testing.T) {
	text := readFile(t, version1)
	for _, text := range []string{
		text,
		"\ufeff" + strings.ReplaceAll(text, "\n", " \r\n\r\n"),
		strings.ToUpper(text),
		strings.TrimSpace(text),
	} {
		name := filepath.Join(t.TempDir(), "game")
		os.WriteFile(name, []byte(text), 0o666)
		game, _ := play(t, NewGame(towers(3, 1)), "load "+name+"\nundo\n")
		if got := fmt.Sprint(game.Start, game.Goal, game.Board, game.History); got != "4,1/-/3,2/- -/4,3/1/2 4/-/3/2,1 [{2 2 3} {1 0 3}]" {
			t.Errorf("got %s from %q", got, text)
		}
	}
}

func TestSaveAndLoad(t *testing.T) {
	dir := t.TempDir()
	name := filepath.Join(dir, "my Game 1")
	saved, _ := play(t, NewGame(towers(12, 3)), "save "+name+"\n1 11\n1 2\nSAVE \""+name+"\"\n")
	loaded, err := loadGame(name)
	if err != nil || fmt.Sprint(loaded.Puzzle, loaded.History) != fmt.Sprint(saved.Puzzle, saved.History) {
		t.Fatalf("loaded %v (%v)", loaded, err)
	}
	for _, other := range []string{"my notes\n", "", "toah saved game, version 2\n"} {
		os.WriteFile(name, []byte(other), 0o666)
		if _, out := play(t, saved, "save "+name); !strings.Contains(out, "the file exists") ||
			readFile(t, name) != other {
			t.Errorf("saving over %q left %q", other, readFile(t, name))
		}
	}
	if files, _ := os.ReadDir(dir); len(files) != 1 {
		t.Errorf("left behind: %v", files)
	}
}

func TestAHugeFileIsRefusedUnread(t *testing.T) {
	t.Chdir(t.TempDir())
	os.WriteFile("huge", nil, 0o666)
	os.Truncate("huge", maxInput+1)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, played := play(t, NewGame(towers(3, 2)), "load huge\nsave huge\n")
	verified, _, _ := toah(t, "verify -n 2 huge", "")
	runtime.ReadMemStats(&after)
	files, _ := os.ReadDir(".")
	if strings.Count(played+verified, "limit of 256MiB") != 2 || !strings.Contains(played, "not a saved game") ||
		after.TotalAlloc-before.TotalAlloc > 16<<20 || len(files) != 1 {
		t.Errorf("%d bytes, %v and\n%s%s", after.TotalAlloc-before.TotalAlloc, files, played, verified)
	}
}

func TestATextThatTheMachineHasNoRoomForIsRefused(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(30 << 20))
	if _, err := readText(strings.NewReader(strings.Repeat(" ", 20<<20))); !strings.Contains(fmt.Sprint(err), "10MiB that GOMEMLIMIT") {
		t.Errorf("got %v", err)
	}
	if text, err := readText(strings.NewReader(strings.Repeat(" ", 9<<20))); len(text) != 9<<20 {
		t.Errorf("got %d bytes (%v)", len(text), err)
	}
}

func TestDamagedSavesAreRefused(t *testing.T) {
	whole, name := readFile(t, version1), filepath.Join(t.TempDir(), "game")
	damaged := map[string]string{
		strings.Replace(whole, "version 1", "version 2", 1): "newer toah",
		strings.Replace(whole, "moves 3", "moves 2", 1):     "line 7",
		strings.Replace(whole, "3 4", "2 4", 1):             "line 5: stool 2 is empty",
		strings.Replace(whole, "/1/2", "/2,1", 1):           "same stools",
		strings.Replace(whole, "-/4,3/", "5/4,3/", 1):       "same cheeses",
		whole + "1 2\n": "line 9",
		"toah saved game, version 1\nstart 1/-\ngoal -/1\nmoves 0\nend\n": "three or more",
	}
	for length := range len(whole) - 1 {
		damaged[whole[:length]] = "cannot load"
	}
	for text, cause := range damaged {
		os.WriteFile(name, []byte(text), 0o666)
		game, out := play(t, NewGame(towers(3, 2)), "1 2\nload "+name)
		if game.Board.String() != "2/1/-" || !strings.Contains(out, cause) {
			t.Errorf("%q gave %v and\n%s", text, game.Board, out)
		}
	}
}

func TestAnimationOnATerminal(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancelCause(t.Context())
		time.AfterFunc(1000*time.Millisecond, func() { cancel(errInterrupted) })
		var text strings.Builder
		out := bufio.NewWriter(&text)
		err := showTour(ctx, out, towers(4, 12),
			SolveCommand{
				Animate: true,
				Viewer:  Viewer{Out: out, Delay: 300 * time.Millisecond, Screen: Screen{Redraws: true, Columns: 80, Lines: 24}},
			})
		out.Flush()
		during, after, _ := strings.Cut(text.String(), "\x1b[?7h\x1b[?25h\x1b[?1049l")
		if frames := strings.Count(during, " of 81"); err != errInterrupted || frames != 4 {
			t.Errorf("%d frames in a second (%v), want 4", frames, err)
		}
		if !strings.Contains(after, "Move 3 of 81") || !strings.Contains(after, "█12█") ||
			strings.Count(after, "\n") >= 24 {
			t.Errorf("the screen is left with\n%s", after)
		}
		for line := range strings.Lines(after) {
			if utf8.RuneCountInString(line) > 80 {
				t.Errorf("too wide: %s", line)
			}
		}
	})
}

func TestSuspendingPutsTheScreenAwayAndBack(t *testing.T) {
	var text strings.Builder
	full := Screen{}.Open(bufio.NewWriter(&text), nil)
	full.Show("board", Screen{Columns: 80, Lines: 24})
	text.Reset()
	withOrdinaryScreen(func() { text.WriteString("shell") })
	full.Close()
	withOrdinaryScreen(func() { text.WriteString("shell") })
	if want := leaveScreen + "shell" + enterScreen + cursorHome + eraseBelow + "board" + leaveScreen + "shell"; text.String() != want {
		t.Errorf("got %q, want %q", text.String(), want)
	}
}

func TestTheResultIsComparedWithPar(t *testing.T) {
	for input, want := range map[string]string{
		"12\n13\n23\n":         "Solved in 3 moves: par, the fewest possible.",
		"13\n31\n12\n13\n23\n": "Solved in 5 moves: 2 over par (3).",
	} {
		if _, out := play(t, NewGame(towers(3, 2)), input); !strings.Contains(out, want) {
			t.Errorf("%q: want %s in\n%s", input, want, out)
		}
	}
}

func TestCtrlCStopsFinishAndKeepsTheGame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		c := Console{
			Session: NewSession(NewGame(towers(3, 12)), ""),
			Out:     bufio.NewWriter(&out),
			Prompt:  true,
			Delay:   time.Second,
		}
		time.AfterFunc(3500*time.Millisecond, func() { (*catcher.Load())(errStopped) })
		if err := c.Run(t.Context(), strings.NewReader("finish\nundo\n")); err != nil || len(c.History) != 2 ||
			catcher.Load() != nil {
			t.Errorf("%d moves are left (%v) after\n%s", len(c.History), err, out.String())
		}
	})
}

func TestAMoveAfterUndoingFinishIsThePlayers(t *testing.T) {
	s := NewSession(NewGame(towers(3, 2)), "")
	s.Assist(Move{anyDisk, 0, 1})
	s.TakeBack()
	for _, m := range []Move{{1, 0, 1}, {2, 0, 2}, {1, 1, 2}} {
		s.Move(m)
	}
	if got := s.Result(Screen{}, "toah play"); !strings.HasPrefix(got, "Congratulations! Solved in 3 moves") {
		t.Errorf("got %s", got)
	}
}

func TestAnUnsavedGameEndsWithTheCommandThatGoesOn(t *testing.T) {
	t.Chdir(t.TempDir())
	for input, want := range map[string]string{
		"12\nquit\n": "toah play -from 3,2/1/- -to 3", "12\nsave g\n13\n": "toah play -from 3/1/2 -to 3",
		"12\nsave g\n":             "toah play -load g",
		"save g\n12\nsave\n":       "toah play -load g",
		"12\nsave\n":               "toah play -load game.toah",
		"12\nsave g\n13\nload g\n": "toah play -load g",
		"save it's mine\n":         `toah play -load 'it'\''s mine'`,
	} {
		out, _, _ := toah(t, "play -pegs 3 -n 3 -delay 0", input)
		if !strings.HasSuffix(out, "\n"+want+"\n") {
			t.Errorf("%q: got\n%s", input, out)
		}
	}
	if out, _, _ := toah(t, "play -from 1/2/- -to 2/-/1", "board\n"); !strings.HasSuffix(out, "\ntoah play -from 1/2/- -to 2/-/1\n") || strings.Count(out, "Moves: 0") != 2 {
		t.Errorf("got\n%s", out)
	}
	if out, _, _ := toah(t, "play -n 1000", "12"); strings.Contains(out, "toah play") {
		t.Errorf("the screen is filled with\n%s", out)
	}
	out, _, _ := toah(t, "play -n 3", "12\n13\nquit\n")
	if v := verdictOn(t, "", out); v.Outcome != Unfinished || v.Length != 2 {
		t.Errorf("read back as %v", v)
	}
}

func TestAWinEndsWithALessonAndTheNextGame(t *testing.T) {
	for _, c := range [][3]string{
		{"-n 1", "14", "par, the fewest possible.\nYou took no hints.\nFor one more cheese:\ntoah play -n 2\n"},
		{"-n 0", "", "toah play -n 1\n"},
		{"-n 3 -pegs 3 -delay 0", "13\nfinish", "Finished in 7 moves, of which you made 1.\nYou took no"},
		{"-n 2 -pegs 3", "12\nh\n13\n21\nhint\n13", "Move 3 (cheese 1: 2 -> 1) was the first that did not bring the goal " +
			"nearer.\nYou took 2 hints.\nFor one more cheese:\ntoah play -n 3 -stools 3\n"},
		{"-n 1 -from 3 -to 2", "32", "toah play -n 2 -from 3 -to 2\n"},
		{"-from 1/2/- -to 1/-/2", "23", "toah play -from 1/3,2/- -to 1/-/3,2\n"},
	} {
		out, _, _ := toah(t, "play "+c[0], c[1])
		if !strings.Contains(out, c[2]) {
			t.Errorf("%s: no %q in\n%s", c[0], c[2], out)
		}
		if v := verdictOn(t, "", out); v.Outcome != Solved && !strings.Contains(c[1], "hint") {
			t.Errorf("%s reads back as %v", c[0], v)
		}
	}
	out, _, _ := toah(t, "play -n 1", "12\n24")
	if v := verdictOn(t, "", out); v.Outcome != Solved || v.FirstWasted != 1 || !strings.Contains(out, "Move 1 (") {
		t.Errorf("got %v for\n%s", v, out)
	}
}

func TestAGoalThatIsNoTowerIsDrawn(t *testing.T) {
	beside := Puzzle{board(t, "4,3,2,1/-/-"), board(t, "-/3/4,2,1")}
	apart := Puzzle{board(t, "5,4,3,2,1/-/-/-/-"), board(t, "-/3/4,2,1/5/-")}
	for _, c := range []struct {
		Puzzle
		goals int // in a game that shows four boards
	}{{beside, 4}, {apart, 2}, {towers(3, 4), 0}} {
		_, out := play(t, NewGame(c.Puzzle), "12\n13\nboard")
		if strings.Count(out, "Goal:\n") != c.goals || strings.Count(out, "┷") != (4+c.goals)*c.Pegs() {
			t.Errorf("got\n%s", out)
		}
		if v := verdictOn(t, "", out); v.Outcome != Unfinished || v.Length != 2 {
			t.Errorf("%v reads back as %v", c.Goal, v)
		}
		if _, frame, _ := mouse(t, c.Puzzle, 80, 24, "1"); strings.Count(frame, "┷") != (1+min(c.goals, 1))*c.Pegs() {
			t.Errorf("with the mouse:\n%s", frame)
		}
	}
}

func TestShortCommandsAndTheHomeFolder(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	game, out := play(t, NewGame(towers(3, 2)), "h\n1 2\nsave ~/a-1 2.toah\n1 3\nload ~/a-1 2.toah\n")
	if _, err := loadGame(filepath.Join(home, "a-1 2.toah")); err != nil || len(game.History) != 1 ||
		!strings.Contains(out, "Hint: ") {
		t.Errorf("%v, after\n%s", err, out)
	}
}

func TestALongLineIsShortenedByWords(t *testing.T) {
	for width, want := range map[int]string{17: "81 moves, the few", 16: "81 moves, the…", 13: "81 moves…", 2: "8…"} {
		if got := shortened("81 moves, the few", width); got != want {
			t.Errorf("in %d columns: got %q, want %q", width, got, want)
		}
	}
}

func TestNothingIsErasedAfterALine(t *testing.T) {
	var text strings.Builder
	full := Screen{}.Open(bufio.NewWriter(&text), nil)
	defer full.Close()
	full.Show("first\nlast", Screen{Columns: 80, Lines: 24})
	if !strings.Contains(text.String(), "first\n") || !strings.HasSuffix(text.String(), "last") {
		t.Errorf("got %q", text.String())
	}
}

// mouse feeds bytes, one by one, to a game on a screen of some size, and returns
// the game and the last frame. A NUL is a pause of a second.
func mouse(t *testing.T, p Puzzle, columns, lines int, input string) (game *Game, frame, output string) {
	synctest.Test(t, func(t *testing.T) {
		var text strings.Builder
		screen := Screen{Columns: columns, Lines: lines}
		c := MouseConsole{
			Session: NewSession(NewGame(p), ""),
			Out:     bufio.NewWriter(&text),
			Screen:  screen,
			Delay:   300 * time.Millisecond,
		}
		in, keys := io.Pipe()
		go func() {
			defer keys.Close()
			for _, b := range []byte(input) {
				if b == 0 {
					time.Sleep(time.Second)
				} else {
					keys.Write([]byte{b})
				}
			}
		}()
		if err := c.Run(t.Context(), in); err != nil {
			t.Error(err)
		}
		in.Close()
		time.Sleep(time.Hour)
		c.Out.Flush()
		game, output = c.Game, text.String()
		frame, _, _ = strings.Cut(output[strings.LastIndex(output, cursorHome)+len(cursorHome):], leaveScreen)
	})
	return game, strings.NewReplacer(eraseLine, "", eraseBelow, "").Replace(frame), output
}

// With three cheeses each stool has nine columns.
func press(stool int) string { return fmt.Sprintf("\x1b[<0;%d;4M", stool*9-4) }

func letGo(stool int) string { return fmt.Sprintf("\x1b[<0;%d;4m", stool*9-4) }

func dragTo(stool int) string { return fmt.Sprintf("\x1b[<32;%d;4M", stool*9-4) }

func click(stool int) string { return press(stool) + letGo(stool) }

func TestMouseAndKeys(t *testing.T) {
	const start, moved = "3,2,1/-/-", "3,2/-/1"
	for input, want := range map[string]string{
		click(1) + click(3):                         moved,
		press(1) + dragTo(2) + dragTo(3) + letGo(3): moved,
		"13":                 moved,
		"1" + click(3):       moved,
		"\x1b[C \x1bOD\r":    moved,
		"\x1b[M %$\x1b[M#7$": moved,
		"13ur":               moved,
		"1313":               moved,
		"213":                moved,
		"1\x1b\x0013":        moved,
		"1\x1b[<0;2\x003;4M": moved, "f\x00xuu": moved,
		"11":                       start,
		"1312n":                    start,
		"1312nr":                   moved,
		"13U":                      start,
		"19":                       start,
		"1\x1b\x003":               start,
		"1q3":                      start,
		"1\x1b3":                   start,
		press(1) + "\x1b[<0;70;4m": start,
		"1\x1b[<0;23;20M":          start, "1\x1b[<2;23;4M": start, "1\x1b[<64;23;4M": start, "1" + letGo(3): start,
	} {
		if game, _, _ := mouse(t, towers(3, 3), 80, 24, input); game.Board.String() != want {
			t.Errorf("%q: got %v, want %s", input, game.Board, want)
		}
	}
}

func TestUnknownSequencesMakeNoMove(t *testing.T) {
	for _, sequence := range []string{
		"\x1b[13~",
		"\x1b[1;3A",
		"\x1b[3$",
		"\x1b[?13;2$y",
		"\x1b[?1;2c",
		"\x1bO2P",
		"\x1b]11;rgb:13/13\a",
		"\x1bP1$r13\x1b\\",
		"\x1b(2",
		"\x1b[<0;13M",
		"\x1b[<0;1;2;3M",
		"\x1b[M`13",
		"\x1b[" + strings.Repeat("13;", 50) + "m",
	} {
		splits := min(len(sequence), 12)
		if strings.ContainsAny(sequence[1:2], "]P") { // after a pause, these are keys
			splits = 1
		}
		for split := range splits {
			input := "1" + sequence[:split] + "\x00" + sequence[split:] + "h"
			if game, frame, _ := mouse(t, towers(3, 3), 80, 24, input); len(game.History) > 0 ||
				!strings.Contains(frame, "Hint") {
				t.Errorf("%q: moved to %v, or the next key was lost", input, game.Board)
			}
		}
	}
}

func TestTheMouseScreen(t *testing.T) {
	_, lifted, _ := mouse(t, towers(3, 3), 80, 24, "13"+press(1)+dragTo(2))
	checkGolden(t, "testdata/mouse.screen", lifted+"\n")
	_, before, _ := mouse(t, towers(3, 3), 80, 24, "13")
	_, refused, _ := mouse(t, towers(3, 3), 80, 24, "1313")
	if strings.Replace(before, "Moved cheese 1: 1 -> 3", "Sorry, cheese 2 is larger than cheese 1, so it cannot go on stool 3.", 1) != refused {
		t.Errorf("a refusal turned\n%s\ninto\n%s", before, refused)
	}
	_, _, output := mouse(t, towers(3, 2), 80, 24, "121323\x00")
	if _, left, _ := strings.Cut(output, leaveScreen); !strings.Contains(left, "██2██") ||
		!strings.Contains(left, "Solved in 3 moves") {
		t.Errorf("winning left %q", left)
	}
}

func TestABoardTooBigToDrawCanBePlayed(t *testing.T) {
	game, frame, _ := mouse(t, towers(30, 400), 40, 12, "\x1b[<0;3;2M\x1b[<0;3;4m"+"10"+"1\x1b[D \x1b[C ")
	if fmt.Sprint(game.History) != "[{1 0 2} {2 0 9} {3 0 29}]" || !strings.Contains(frame, "400..5  [4 lifted]") ||
		strings.Count(frame, "\n") > 11 {
		t.Errorf("made %v, and shows\n%s", game.History, frame)
	}
	if _, frame, _ := mouse(t, towers(3, 3), 10, 3, ""); frame != "Too small:\nenlarge,\nor press q" {
		t.Errorf("a tiny screen shows %q", frame)
	}
}

func TestSavingByKeyNeverReplacesAnotherGame(t *testing.T) {
	t.Chdir(t.TempDir())
	mouse(t, towers(3, 3), 80, 24, "s13s")
	mouse(t, towers(3, 3), 80, 24, "s")
	first, _ := loadGame("game.toah")
	if second, err := loadGame("game-2.toah"); err != nil || len(first.History) != 1 || len(second.History) != 0 {
		t.Errorf("got %v and %v (%v)", first, second, err)
	}
}

func TestAPanicGivesTheTerminalBack(t *testing.T) {
	var text strings.Builder
	c := MouseConsole{Session: &Session{Game: NewGame(towers(3, 3))}, Out: bufio.NewWriter(&text)} // it has no coach
	defer func() {
		if recover() == nil || !strings.HasSuffix(text.String(), leaveScreen) {
			t.Errorf("the output ends %q", text.String())
		}
	}()
	c.Run(t.Context(), strings.NewReader("1"))
}

// A picture of three cheeses takes lines 2 to 8: the hand, the tips, the cheeses,
// the base and the labels.
func TestAClickCountsFromTheHandToTheLabel(t *testing.T) {
	for line, want := range map[int]string{1: "3,2,1/-/-", 2: "3,2/-/1", 8: "3,2/-/1", 9: "3,2,1/-/-"} {
		if game, _, _ := mouse(t, towers(3, 3), 80, 24, fmt.Sprintf("1\x1b[<0;23;%dM", line)); game.Board.String() != want {
			t.Errorf("line %d: got %v, want %s", line, game.Board, want)
		}
	}
}

func TestAClickOnALaterPagePicksTheStoolShown(t *testing.T) {
	game, frame, _ := mouse(t, towers(30, 400), 40, 12, "1"+strings.Repeat("\x1b[C", 7)+"\x1b[<0;3;4M")
	if fmt.Sprint(game.History) != "[{1 0 9}]" || !strings.Contains(strings.Split(frame, "\n")[3], "stool 10: 1") {
		t.Errorf("made %v, and shows\n%s", game.History, frame)
	}
}

func TestNoKeyAfterEscSwallowsTheRest(t *testing.T) {
	for _, key := range []byte("]PX_^[O(#\\a") {
		for _, input := range []string{
			"\x1b" + string(key) + "\x00\x00\x00",
			"\x1b\x00" + string(key) + "\x00\x00\x00",
		} {
			if _, frame, _ := mouse(t, towers(3, 9), 80, 24, input+"h"); !strings.Contains(frame, "Hint") {
				t.Errorf("%q: the next key was lost", input)
			}
		}
	}
	for _, key := range "]PX_^" {
		if _, frame, _ := mouse(t, towers(3, 3), 80, 24, "\x1b"+string(key)+"h"); !strings.Contains(frame, "Hint") {
			t.Errorf("Alt and %c: the next key was lost", key)
		}
	}
}

func TestTheMouseSkipsNoPauseOfFinish(t *testing.T) {
	if game, _, _ := mouse(t, towers(3, 3), 80, 24, "f"+dragTo(2)+dragTo(3)+letGo(3)+"\x00x"); len(game.History) != 3 {
		t.Errorf("%d moves in a second, want 3", len(game.History))
	}
}

func TestAClickOnAListedKeyPressesIt(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, columns := range []int{80, 40} {
		_, frame, _ := mouse(t, towers(3, 3), columns, 24, "")
		clickOn := func(words string) string {
			above, _, _ := strings.Cut(frame, words)
			lines := strings.Split(above, "\n")
			at := fmt.Sprintf("\x1b[<0;%d;%d", len(lines[len(lines)-1])+len(words), len(lines))
			return at + "M" + at + "m"
		}
		for _, words := range []string{"u undo", "r redo", "n restart", "h hint", "f finish", "q quit"} {
			_, clicked, _ := mouse(t, towers(3, 3), columns, 24, "1312u"+clickOn(words)+"\x002")
			if _, pressed, _ := mouse(t, towers(3, 3), columns, 24, "1312u"+words[:1]+"\x002"); clicked != pressed {
				t.Errorf("a click on %s gives\n%s\nand the key\n%s", words, clicked, pressed)
			}
		}
		if game, _, _ := mouse(t, towers(3, 3), columns, 24, "13"+clickOn("u undo ")); len(game.History) != 1 {
			t.Error("a click between two keys pressed one")
		}
	}
}

func TestANarrowScreenShowsEveryKey(t *testing.T) {
	if _, frame, _ := mouse(t, towers(3, 3), 40, 24, ""); !strings.Contains(frame, narrowKeysHelp) ||
		!strings.Contains(frame, "q quit") {
		t.Errorf("got\n%s", frame)
	}
}
