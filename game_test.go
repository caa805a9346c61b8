package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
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
		"\x1b[A\x1bOB \x1b[3~\x1b[1;5D1 3",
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

func TestALineWithAnArrowKeyInItDoesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, line := range []string{"1 4\x1b[D3", "1 2\x1bOD3", "1 3\x1b[D\x1b[3~", "3\x1b[H1 ", "\x1b[A1\x1b[D2", "save a\x1b[Db"} {
		game, out := play(t, NewGame(towers(50, 2)), line)
		if files, _ := os.ReadDir("."); len(game.History)+len(files) > 0 || !strings.Contains(out, "Sorry, arrows") {
			t.Errorf("%q: got\n%s", line, out)
		}
	}
}

func TestAMistakeIsAnsweredInThePlayersTerms(t *testing.T) {
	for line, want := range map[string]string{
		"udno":                             "did you mean \"undo\"?\n",
		"solve":                            `"finish"?`,
		"Reset":                            `"restart"?`,
		"back 2":                           `"undo"?`,
		"reset " + strings.Repeat("x", 99): `"restart"?`,
		strings.Repeat("x", 99):            `try "1 3"`,
		"reset the board now!":             `"restart"?`,
		"Hnt":                              `"hint"?`,
		"savee x":                          `"save"?`,
		"move up":                          `try "1 3"`,
		"undo it":                          `try "1 3"`,
		"l r":                              "there is no stool l;",
		"1 E":                              "there is no stool E;",
	} {
		if _, out := play(t, NewGame(towers(4, 3)), line); !strings.Contains(out, want) || widest(out) > 80 {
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

func TestTheBoardIsShownAfterALineThatEndsBadly(t *testing.T) {
	if _, out := play(t, NewGame(towers(4, 3)), "1 3 1 3"); strings.Count(out, "┷") != 2*4 {
		t.Errorf("got\n%s", out)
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
		"12\nsave g\n23\n32\n":     "toah play -from 3,2/1/- -to 3",
		"12\nsave g\n13\nundo\n":   "toah play -load g",
		"12\nsave g\n":             "toah play -load g",
		"save g\n12\nsave\n":       "toah play -load g",
		"12\nsave\n":               "toah play -load game.toah",
		"12\nsave g\n13\nload g\n": "toah play -load g",
		"save it's mine\n":         "toah play -load " + shellQuoted("it's mine"),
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
	game, out := play(t, NewGame(towers(3, 2)), "h\n1 2\nsave ~"+string(os.PathSeparator)+"a-1 2.toah\n1 3\nload ~/a-1 2.toah\n")
	if _, err := loadGame(filepath.Join(home, "a-1 2.toah")); err != nil || len(game.History) != 1 ||
		!strings.Contains(out, "Hint: ") {
		t.Errorf("%v, after\n%s", err, out)
	}
	name := "~" + string(os.PathSeparator) + "g.toah"
	toah(t, "play", "1 2\nsave "+name)
	if out, errOut, _ := toah(t, "play -load "+name, ""); !strings.Contains(out, "Moves: 1") {
		t.Errorf("got %s%s", out, errOut)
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

func TestFinishPlaysMoreMovesThanTheViewerKeeps(t *testing.T) {
	screen := Screen{Redraws: true, Columns: 20, Lines: 6}
	c := Console{Session: NewSession(NewGame(towers(3, 14)), ""), Out: bufio.NewWriter(io.Discard), Screen: screen}
	if err := c.Run(t.Context(), strings.NewReader("finish\n")); err != nil || !c.Won() {
		t.Errorf("it stops after %d moves (%v)", len(c.History), err)
	}
}

func TestAnArgumentIsQuotedForThisSystemsShells(t *testing.T) {
	for text, want := range map[string][2]string{
		"a/g-2.toah":  {"a/g-2.toah", "a/g-2.toah"},
		`C:\a\g.toah`: {`'C:\a\g.toah'`, `C:\a\g.toah`},
		"it's mine":   {`'it'\''s mine'`, `"it's mine"`},
		"Q{id}":       {"'Q{id}'", `"Q{id}"`},
	} {
		here := want[0]
		if runtime.GOOS == "windows" {
			here = want[1]
		}
		if shellQuoted(text) != here || quotedForWindows(text) != want[1] {
			t.Errorf("%s: got %s, and for Windows %s", text, shellQuoted(text), quotedForWindows(text))
		}
	}
}

func TestARefusalEndsInOneFullStop(t *testing.T) {
	for _, reason := range []string{"Access is denied", "Access is denied."} {
		if got := errorLine(errors.New(reason)); got != "Sorry, Access is denied." {
			t.Errorf("got %s", got)
		}
	}
}
