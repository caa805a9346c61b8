package main

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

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

// The keys after the q's make one more move, if the game is still there.
func TestOneStrayQLosesNoMoves(t *testing.T) {
	t.Chdir(t.TempDir())
	for keys, want := range map[string]int{
		"q13":       0,
		"12q13":     2,
		"12\x0413":  1,
		"12nq13":    1,
		"12q1q3":    2,
		"12qq13":    1,
		"12sq13":    1,
		"12qsq13":   1,
		"12q23q12":  3,
		"12s23q12":  3,
		"1213quq13": 2,
	} {
		if game, _, _ := mouse(t, towers(3, 3), 80, 24, keys); len(game.History) != want {
			t.Errorf("%q: %d moves, want %d", keys, len(game.History), want)
		}
	}
	for size, want := range map[[2]int]string{
		{80, 24}: "1 move is not saved. Press s to save, or q again.",
		{40, 24}: "Not saved: q again quits.",
		{80, 4}:  "Not saved: q again quits.",
		{10, 3}:  "Not saved:\nq again\nquits.",
	} {
		if _, frame, _ := mouse(t, towers(3, 3), size[0], size[1], "12q"); !strings.Contains(frame, want) {
			t.Errorf("got\n%s", frame)
		}
	}
}
