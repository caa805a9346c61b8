package main

import (
	"fmt"
	"math/big"
	"strings"
)

// A Host runs a game for either controller. They turn input into moves and commands,
// and show what it says; neither knows a rule.
type Host struct {
	*Game
	coach  *Coach
	par    *big.Int // nil where it is not known
	proven bool     // that nobody can beat par
}

func NewHost(game *Game) *Host {
	h := &Host{Game: game, coach: NewCoach(game.Puzzle)}
	h.par, h.proven = h.coach.Par()
	return h
}

// Move makes a move and says so. If it fails, the game is as it was.
func (h *Host) Move(m Move) (said string, err error) {
	m, err = h.Play(m)
	return "Moved " + cheeseWords.Describe(m), err
}

// Do does the same for a command, of which save and load take a file.
func (h *Host) Do(command, file string) (said string, err error) {
	switch command {
	case "undo":
		m, err := h.Undo()
		return "Undid " + cheeseWords.Describe(m), err
	case "redo":
		m, err := h.Redo()
		return "Moved " + cheeseWords.Describe(m), err
	case "restart":
		h.Restart()
		return "Restarted.", nil
	case "save":
		if err := saveGame(file, h.Game); err != nil {
			return "", fmt.Errorf("cannot save to %s: %w", file, err)
		}
		return "Saved to " + printable(file) + ".", nil
	case "load":
		game, err := loadGame(file)
		if err != nil {
			return "", fmt.Errorf("cannot load %s: %w", file, err)
		}
		*h = *NewHost(game)
		return "Loaded " + printable(file) + ".\n" + h.Title(), nil
	}
	return h.hint(), nil
}

func (h *Host) hint() string {
	m, left := h.coach.Hint(h.Board)
	if left == nil {
		return "Hint: " + cheeseWords.Describe(m)
	}
	return fmt.Sprintf("Hint: %s (%s left)", cheeseWords.Describe(m), plural(left, "move"))
}

// MayLift returns the model's reason why no move can start from a stool, if it has one.
func (h *Host) MayLift(stool int) error {
	err := h.Board.Check(Move{anyDisk, stool, (stool + 1) % h.Pegs()})
	if illegal, ok := err.(*IllegalMove); ok && illegal.Fault == LargerOnSmaller {
		return nil // that concerns the other stool
	}
	return err
}

const longestFinish = 2_000_000 // moves

// Finish returns the way to the goal, for a controller to play move by move.
func (h *Host) Finish() (Way, error) {
	way := h.coach.Way(h.Board)
	if way.Length.Cmp(big.NewInt(longestFinish)) > 0 {
		return way, fmt.Errorf("that would take %v moves, and finish plays %d at most; hint still works", way.Length, longestFinish)
	}
	return way, nil
}

// Left returns the fewest moves to the goal, or nil if that is not known at once.
func (h *Host) Left() *big.Int {
	if h.proven && h.Board.Equal(h.Start) {
		return h.par
	}
	return h.coach.Left(h.Board)
}

func apology(err error) string { return "Sorry, " + printable(cheeseWords.Retell(err)) + "." }

func (h *Host) Title() string {
	return fmt.Sprintf("The Tour of Anne Hoy: %s, %d stools, %s.", plural(h.Disks(), "cheese"), h.Pegs(), cheeseWords.Ends(h.Puzzle))
}

// Status gives the count, par, whatever else is given, and the goal.
func (h *Host) Status(more ...string) string {
	parts := []string{fmt.Sprint("Moves: ", len(h.History))}
	if h.par != nil {
		parts = append(parts, fmt.Sprint("Par: ", h.par))
	}
	goal := "Goal: " + h.Goal.String()
	if peg, ok := h.Goal.Tower(); ok && h.Disks() > 0 {
		goal = "Goal: all on stool " + pegNumber(peg)
	}
	return strings.Join(append(append(parts, more...), goal), "   ")
}

// Farewell ends a game, won or not.
func (h *Host) Farewell() string {
	used := big.NewInt(int64(len(h.History)))
	solved := "Congratulations! Solved in " + plural(used, "move")
	switch {
	case !h.Won():
		return "Goodbye, after " + plural(used, "move") + "."
	case h.par == nil:
		return solved + "."
	case used.Cmp(h.par) == 0:
		return fmt.Sprintf("%s: par, %s.", solved, standing(h.proven))
	case used.Cmp(h.par) > 0:
		return fmt.Sprintf("%s: %v over par (%v).", solved, new(big.Int).Sub(used, h.par), h.par)
	}
	return fmt.Sprintf("%s: under par (%v), and better than any tour known.", solved, h.par)
}

// startGame begins a new game, or with a file name goes on with a saved one.
func startGame(spec PuzzleSpec, saved string) (*Game, error) {
	if saved == "" {
		p, err := spec.Resolve()
		if err != nil {
			return nil, err
		}
		return NewGame(p), nil
	}
	game, err := loadGame(saved)
	if err != nil {
		return nil, usagef("cannot load %s: %w", saved, err)
	}
	if _, err := spec.Agree(specOf(game.Puzzle)); err != nil {
		return nil, usagef("the other flags contradict %s, which has its own puzzle", saved)
	}
	return game, nil
}
