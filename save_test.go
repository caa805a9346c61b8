package main

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
)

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

func TestASoftLimitOnMemoryRefusesNoText(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(40 << 20))
	if text, err := readText(strings.NewReader(strings.Repeat(" ", 16<<20))); len(text) != 16<<20 {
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
		whole + "1 2\n":                                                   "line 9",
		whole + strings.Repeat("?", 2<<20):                                "too long",
		strings.Replace(whole, "moves 3", "moves 4000000000", 1):          "move 4 of 4000000000",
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

func movesIn(t *testing.T, name string) int {
	t.Helper()
	game, err := loadGame(name)
	if err != nil {
		t.Fatal(name, err)
	}
	return len(game.History)
}

func TestABareSaveKeepsTheGameFromBeforeARestart(t *testing.T) {
	t.Chdir(t.TempDir())
	toah(t, "play", "12\n13\nsave a\n")
	out, _, _ := toah(t, "play -load a", "restart\nsave\n14\nsave\n")
	if movesIn(t, "a") != 2 || movesIn(t, "game.toah") != 1 || strings.Count(out, "keeps the old game") != 1 {
		t.Errorf("got\n%s", out)
	}
	mouse(t, towers(3, 3), 80, 24, "1213sns")
	if movesIn(t, "game-2.toah") != 2 || movesIn(t, "game-3.toah") != 0 {
		t.Error("the keys n and s lost a game")
	}
	if toah(t, "play -load a", "restart\nsave a\n"); movesIn(t, "a") != 0 {
		t.Error("a file that was named was not replaced")
	}
}

func TestABareSaveKeepsWhatAnotherGameSaved(t *testing.T) {
	for _, other := range []string{"-n 3 -pegs 3:13", "-n 4 -pegs 3:12", "-n 3 -pegs 4:12", "-n 3 -pegs 3 -to 2:12"} {
		t.Chdir(t.TempDir())
		s := NewSession(NewGame(towers(3, 3)), "")
		s.Move(Move{anyDisk, 0, 1})
		s.Save("a")
		flags, move, _ := strings.Cut(other, ":")
		toah(t, "play "+flags, move+"\nsave a\n")
		theirs := readFile(t, "a")
		if result := s.Result(Screen{Columns: 80, Lines: 24}, "toah play"); strings.Contains(result, "-load") {
			t.Errorf("after %s: %s", other, result)
		}
		said, err := s.Save("")
		if readFile(t, "a") != theirs || said != "Saved to game.toah; a no longer holds this game." {
			t.Errorf("after %s: %s (%v)", other, said, err)
		}
		os.Remove("game.toah")
		if said, err := s.Save(""); said != "Saved to game.toah." {
			t.Errorf("with its file gone: %s (%v)", said, err)
		}
	}
}

// typed plays as at a terminal, and returns the warnings and whether the input was read to its end.
func typed(t *testing.T, lines string) (warnings string, goesOn bool) {
	var out strings.Builder
	c := Console{Session: NewSession(NewGame(towers(3, 3)), ""), Out: bufio.NewWriter(&out), Prompt: true}
	c.Run(t.Context(), strings.NewReader(strings.ReplaceAll(lines, "; ", "\n")+"\nhelp\n"))
	c.Out.Flush()
	found := regexp.MustCompile(`\d+ moves? \w+ not saved.*|Loaded a`).FindAllString(out.String(), -1)
	return strings.Join(found, " "), strings.Contains(out.String(), consoleHelp)
}

func TestLeavingUnsavedMovesIsPutOffOnce(t *testing.T) {
	const one, oneLoad = "1 move is not saved. Type save, or quit again.", "1 move is not saved. Type save, or load again."
	t.Chdir(t.TempDir())
	for _, c := range []struct {
		lines, want string
		goesOn      bool
	}{
		{"quit", "", false},
		{"12; quit", one, true},
		{"12; quit; q", one, false},
		{"12; quit; hint; quit", one + " " + one, true},
		{"12; quit; save a; quit", one, false},
		{"12 13; save a; 23; quit", one, true},
		{"12 13; save a; restart; quit", "", false},
		{"12; save a; undo; 13; quit", one, true},
		{"12 13 23; restart; quit", "3 moves are not saved. Type redo 3 and then save, or quit again.", true},
		{"12 13; undo; save a; quit", "", false},
		{"12 13; undo; save a; load a", "Loaded a", true},
		{"12 13; undo; save a; redo; quit", one, true},
		{"12 13; undo; save a; redo; undo 2; quit", "", false},
		{"12 13 23; restart; save a; quit", "", false},
		{"12 13; undo; save a; 23 12; restart; quit", "2 moves are not saved. Type redo 3 and then save, or quit again.", true},
		{"save a; 12; load a", oneLoad, true},
		{"save a; 12; load a; load a; quit", oneLoad + " Loaded a", false},
		{"save a; save b; 12; load a; load b", oneLoad + " " + oneLoad, true},
		{"save a; 12; quit; load a", one + " " + oneLoad, true},
		{"12; load nothing", "", true},
	} {
		if got, goesOn := typed(t, c.lines); got != c.want || goesOn != c.goesOn {
			t.Errorf("%s: got %q, and goes on: %t", c.lines, got, goesOn)
		}
	}
	if out, _, _ := toah(t, "play", "save a\n12\nload a\n12\nquit\n13"); strings.Contains(out, "not saved") ||
		strings.Count(out, "Goodbye") != 1 || !strings.Contains(out, "Goodbye, after 1 move. To play on from this board:\n") {
		t.Errorf("from a pipe:\n%s", out)
	}
}

func TestASaveSaysWhatItLeavesOut(t *testing.T) {
	t.Chdir(t.TempDir())
	out, _, _ := toah(t, "play", "12\n14\nundo\nsave a\nredo\nsave\n")
	if !strings.Contains(out, "Saved to a, without 1 undone move.\n") || !strings.Contains(out, "Saved to a.\n") {
		t.Errorf("got\n%s", out)
	}
	if c, _, _ := mouse(t, towers(4, 3), 80, 24, "1214usq13"); len(c.History) != 1 {
		t.Errorf("the mouse game went on to %v", c.History)
	}
}

func TestMovesAreUnsavedOnceTheirFileIsGone(t *testing.T) {
	t.Chdir(t.TempDir())
	s := NewSession(NewGame(towers(3, 3)), "")
	s.Move(Move{anyDisk, 0, 1})
	s.Save("a")
	os.Remove("a")
	if s.PutOff("quit") == "" {
		t.Error("no warning")
	}
}

func TestAWinClaimsNothingOfThePlayBeforeALoad(t *testing.T) {
	t.Chdir(t.TempDir())
	for input, want := range map[string]string{
		"h\nsave a\nload a\n12 13 23":          "the fewest possible.\nFor one more",
		"h\n12\nsave a\nload a\nh\n13 23":      "You took 1 hint since loading.\n",
		"12\nsave a\nload a\n13\nfinish":       "of which you made 1 since loading.\nFor one more",
		"13\nsave a\nload a\nu\n12 13\nfinish": "of which you made 2 since loading.",
		"h\nsave a\n12 13 23":                  "You took 1 hint.\n",
	} {
		if out, _, _ := toah(t, "play -n 2 -pegs 3 -delay 0", input); !strings.Contains(out, want) {
			t.Errorf("%q: no %q in\n%s", input, want, out)
		}
	}
}
