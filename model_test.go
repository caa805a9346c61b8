package main

import (
	"errors"
	"iter"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func board(t testing.TB, position string) *Board {
	t.Helper()
	b, err := ParseBoard(position)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func towers(pegs, disks int) Puzzle {
	return Puzzle{NewTower(pegs, disks, 0), NewTower(pegs, disks, pegs-1)}
}

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1883, 1941)) }

func randomBoard(r *rand.Rand, pegs, disks int) *Board {
	layout := make(Layout, disks)
	for i := range layout {
		layout[i] = uint8(r.IntN(pegs))
	}
	return NewBoard(pegs, layout)
}

// solves replays moves through the model, fails unless they solve the puzzle,
// and returns how many they were.
func solves(t testing.TB, p Puzzle, moves iter.Seq[Move]) (length int) {
	t.Helper()
	b := p.Start.Clone()
	for m := range moves {
		if _, err := b.Apply(m); err != nil {
			t.Fatalf("%v to %v: move %d: %v", p.Start, p.Goal, length+1, err)
		}
		length++
	}
	if !b.Equal(p.Goal) {
		t.Fatalf("%v to %v: ended at %v", p.Start, p.Goal, b)
	}
	return length
}

// bruteForce returns the distance from goal to every position, using nothing
// but the model.
func bruteForce(goal *Board) map[string]int {
	distance := map[string]int{goal.String(): 0}
	for queue := []*Board{goal}; len(queue) > 0; queue = queue[1:] {
		for _, m := range queue[0].LegalMoves() {
			next := queue[0].After(m)
			if _, seen := distance[next.String()]; !seen {
				distance[next.String()] = distance[queue[0].String()] + 1
				queue = append(queue, next)
			}
		}
	}
	return distance
}

func readFile(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// readTable returns the rows of a tab-separated file, without its header.
func readTable(t testing.TB, name string) (rows [][]string) {
	for line := range strings.Lines(readFile(t, name)) {
		rows = append(rows, strings.Split(strings.TrimSuffix(line, "\n"), "\t"))
	}
	return rows[1:]
}

func atoi(t testing.TB, text string) int {
	t.Helper()
	n, err := strconv.Atoi(text)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func TestIllegalMoves(t *testing.T) {
	for _, c := range []struct {
		move   Move
		fault  Fault
		reason string
	}{
		{Move{anyDisk, 0, 3}, NoSuchPeg, "there is no peg 4"},
		{Move{anyDisk, -1, 0}, NoSuchPeg, "there is no peg 0"},
		{Move{0, 2, 1}, NoSuchDisk, "there is no disk 0: they count from 1, the smallest, to 3"},
		{Move{anyDisk, 0, 0}, SamePeg, "the move starts and ends on peg 1"},
		{Move{anyDisk, 1, 0}, EmptyPeg, "peg 2 is empty"},
		{Move{3, 0, 1}, NotOnTop, "the top of peg 1 is disk 2, not disk 3"},
		{Move{anyDisk, 0, 2}, LargerOnSmaller, "disk 2 is larger than disk 1, so it cannot go on peg 3"},
	} {
		b := board(t, "3,2/-/1")
		_, err := b.Apply(c.move)
		var illegal *IllegalMove
		if !errors.As(err, &illegal) || illegal.Fault != c.fault || err.Error() != c.reason {
			t.Errorf("%v: got %v, want %s", c.move, err, c.reason)
		}
		if b.String() != "3,2/-/1" {
			t.Errorf("%v changed the board to %v", c.move, b)
		}
	}
}

func TestBadPositions(t *testing.T) {
	for position, cause := range map[string]string{
		"3,2,1":      "2 to 100 pegs",
		"1,2/-/-":    "disk 2 is on the smaller disk 1",
		"2,1/1/-":    "disk 1 appears twice",
		"3,1/-/-":    "disk 2 is missing",
		"2,1//-":     "an empty peg is -",
		"x/-/-":      `"x" on peg 1`,
		"[[1,2],[]]": "disk 2 is on the smaller disk 1",
		"[3,2,1]":    "one for each peg",
		"[]":         "2 to 100 pegs",
		"0/-/-":      "not a disk",
		"10001/-/-":  "not a disk",
	} {
		if _, err := ParseBoard(position); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %s", position, err, cause)
		}
	}
}

func TestRandomPlay(t *testing.T) {
	r := seeded()
	for range 200 {
		pegs, disks := 2+r.IntN(6), r.IntN(9)
		start := randomBoard(r, pegs, disks)
		game := NewGame(Puzzle{start, start})
		for range 100 {
			before, count := game.Board.Clone(), len(game.History)
			from, to := r.IntN(pegs+2)-1, r.IntN(pegs+2)-1
			// The rule put another way: of the disks on two pegs, the smallest may move.
			smallest := slices.IndexFunc(before.Layout(),
				func(peg uint8) bool { return int(peg) == from || int(peg) == to })
			legal := from != to && to >= 0 && to < pegs && smallest >= 0 && before.PegOf(smallest+1) == from
			if _, err := game.Play(Move{anyDisk, from, to}); (err == nil) != legal {
				t.Fatalf("%v, %d to %d: got %v", before, from, to, err)
			}
			if legal == game.Board.Equal(before) || legal == (len(game.History) == count) {
				t.Fatalf("%v, %d to %d: now %v after %d moves", before, from, to, game.Board, len(game.History))
			}
			if !board(t, game.Board.String()).Equal(game.Board) {
				t.Fatalf("%v does not read back", game.Board)
			}
		}
		end := game.Board.Clone()
		length := solves(t, Puzzle{start, end}, slices.Values(game.History))
		game.Restart()
		if _, err := game.Undo(); err != errNothingToUndo || !game.Board.Equal(start) {
			t.Fatalf("undoing everything gave %v, want %v", game.Board, start)
		}
		for range length {
			game.Redo()
		}
		if _, err := game.Redo(); err != errNothingToRedo || !game.Board.Equal(end) {
			t.Fatalf("redoing everything gave %v, want %v", game.Board, end)
		}
	}
}

func TestANewMoveEndsTheRedo(t *testing.T) {
	game := NewGame(towers(4, 2))
	game.Play(Move{anyDisk, 0, 1})
	game.Undo()
	game.Play(Move{anyDisk, 0, 2})
	if _, err := game.Redo(); err != errNothingToRedo || len(game.History) != 1 {
		t.Errorf("redo gave %v, and the moves %v", err, game.History)
	}
}

func TestPositionsAsLists(t *testing.T) {
	if got := board(t, " [[4, 3], [], [2,1]]").String(); got != "4,3/-/2,1" {
		t.Errorf("got %s", got)
	}
}
