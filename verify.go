package main

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/big"
	"runtime/debug"
	"strings"
)

// A Verdict is what became of one list. Its exported fields are the JSON.
type Verdict struct {
	File       string   `json:"file"`
	Verdict    string   `json:"verdict"`
	Length     int      `json:"length"`
	Position   string   `json:"position"`
	ReadAs     string   `json:"read_as"`
	BestKnown  *big.Int `json:"best_known,omitempty"`
	BadMove    int      `json:"bad_move,omitempty"`
	Line       int      `json:"line,omitempty"`
	Reason     string   `json:"reason,omitempty"`
	PassedOver int      `json:"passed_over,omitempty"`

	puzzle Puzzle
	proven bool // that BestKnown is the fewest

	board *Board
	label func(peg int) string
}

var (
	verdictNames  = []string{"solved", "unfinished", "illegal", "unreadable"}
	verdictStatus = map[string]int{"unfinished": exitNo, "illegal": exitNo, "unreadable": exitUsage}
)

// A Verifier checks lists of moves against the puzzle that the flags and each
// list give.
type Verifier struct {
	Spec   PuzzleSpec
	Hints  Hints
	Out    *bufio.Writer
	Format string
}

// Run gives a verdict on each file, where "-" is stdin.
func (v Verifier) Run(ctx context.Context, files []string, stdin io.Reader) error {
	status, tally := 0, map[string]int{}
	for _, file := range files {
		// Reading a huge list takes seconds, and Ctrl-C does not wait for it.
		done := make(chan Verdict, 1)
		go func() { done <- v.checkFile(file, stdin) }()
		var verdict Verdict
		select {
		case verdict = <-done:
		case <-ctx.Done():
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if verdict.Reason == errNoDisks.Error() {
			return errNoDisks
		}
		verdict.File = file
		if verdict.board != nil {
			verdict.Position = verdict.board.String()
			if _, _, towers := verdict.puzzle.Towers(); towers {
				tour, tours := verdict.puzzle.Tour()
				verdict.BestKnown, verdict.proven = tours.Length(tour.disks()), tours.Proven()
			}
		}
		if v.Format == "json" {
			json.NewEncoder(v.Out).Encode(verdict) // a failed write shows at the flush
		} else {
			v.writeText(verdict, len(files) > 1)
		}
		if err := v.Out.Flush(); err != nil {
			return err
		}
		status = max(status, verdictStatus[verdict.Verdict])
		tally[verdict.Verdict]++
	}
	if len(files) > 1 && v.Format == "text" {
		var counts []string
		for _, name := range verdictNames {
			if tally[name] > 0 {
				counts = append(counts, fmt.Sprint(tally[name], " ", name))
			}
		}
		fmt.Fprintf(v.Out, "\n%d files: %s\n", len(files), strings.Join(counts, ", "))
	}
	if status != 0 {
		return exitError{status: status}
	}
	return nil
}

func (v Verifier) checkFile(file string, stdin io.Reader) Verdict {
	var text string
	var err error
	if file == "-" {
		text, err = readText(stdin)
	} else {
		text, err = readTextFile(file)
	}
	if err != nil {
		p, _ := v.Spec.Resolve()
		return unreadable(p, &ReadError{0, err.Error()})
	}
	return v.Check(text)
}

func unreadable(p Puzzle, problem *ReadError) Verdict {
	return Verdict{Verdict: "unreadable", Line: problem.Line, Reason: problem.Reason, puzzle: p, board: p.Start}
}

// Check reads a list and replays it.
func (v Verifier) Check(text string) Verdict {
	p, _ := v.Spec.Resolve()
	text, problem := cleanText(text)
	stated, offset, damage := ownOutput(text)
	if problem = cmp.Or(problem, damage); problem != nil {
		return unreadable(p, problem)
	}
	agreed, err := v.Spec.Agree(stated)
	if err == errContradiction {
		err = errors.New("it gives its own puzzle, and the flags contradict it; leave them out")
	}
	if err != nil {
		return unreadable(p, &ReadError{0, err.Error()})
	}
	if len(text) > maxInput/16 { // leave less garbage lying
		defer debug.SetGCPercent(debug.SetGCPercent(20))
	}
	verdict, list := replay(text, offset, agreed, v.Hints)
	if list == nil || verdict.Verdict == "solved" {
		return verdict
	}
	for _, rival := range list.Rivals {
		hints, isNew := v.Hints.with(rival[0], rival[1])
		if !isNew {
			continue
		}
		if other, _ := replay(text, offset, agreed, hints); other.Verdict == "solved" {
			return unreadable(agreed, &ReadError{verdict.Line, fmt.Sprintf("it is %s as it stands, but solved with -%s; say which is meant by giving -%s",
				verdict.Verdict, strings.TrimSpace(rival[0]+" "+rival[1]), rival[0])})
		}
	}
	return verdict
}

// replay reads a text in one way, and makes its moves.
func replay(text string, offset int, p Puzzle, hints Hints) (Verdict, *MoveList) {
	list, problem := ReadMoves(text, offset, p, hints)
	if problem != nil {
		return unreadable(p, problem), nil
	}
	if list.Len() == 0 && list.Cut == 0 && list.Doubt == nil && !p.Start.Equal(p.Goal) {
		return unreadable(p, &ReadError{0, "no moves were found (toah help verify lists the forms; pegs with names of their own need -names)"}), nil
	}
	b := p.Start.Clone()
	verdict := Verdict{Verdict: "unfinished", ReadAs: list.How, PassedOver: list.PassedOver, puzzle: p, board: b, label: list.Label}
	for ; verdict.Length < list.Len(); verdict.Length++ {
		m, line := list.Move(verdict.Length)
		if m.From == unsaid && m.Disk >= 1 && m.Disk <= b.Disks() {
			m.From = b.PegOf(m.Disk)
		}
		if _, err := b.Apply(m); err != nil {
			verdict.Verdict, verdict.BadMove, verdict.Line = "illegal", verdict.Length+1, line
			verdict.Reason = Words{"disk", "peg", list.Label}.Retell(err)
			return verdict, list
		}
	}
	peg, isTower := b.Tower()
	switch {
	case list.Doubt != nil:
		return unreadable(p, list.Doubt), nil
	case list.Jump > 0:
		verdict.Verdict, verdict.BadMove, verdict.Line = "illegal", verdict.Length+1, list.Jump
		verdict.Reason = "no one move leads to this board"
	case list.Cut > 0:
		verdict.Line, verdict.Reason = list.Cut, "the list is cut off"
	case b.Equal(p.Goal):
		verdict.Verdict = "solved"
	case isTower:
		verdict.Reason = "the whole tower is on peg " + list.Label(peg) + ", which is not the goal"
		if !b.Equal(p.Start) {
			verdict.Reason += fmt.Sprintf(" (if it should be, use -to %d)", peg+1)
		}
	default:
		verdict.Reason = "the disks are not all in place"
	}
	return verdict, list
}

func (v Verifier) writeText(verdict Verdict, several bool) {
	if verdict.File != "-" || several {
		fmt.Fprintf(v.Out, "%s: ", printable(verdict.File))
	}
	moves, reason, at := plural(verdict.Length, "move"), printable(verdict.Reason), ""
	if verdict.Line > 0 {
		at = fmt.Sprintf(" (line %d)", verdict.Line)
	}
	switch verdict.Verdict {
	case "solved":
		fmt.Fprintf(v.Out, "solved in %s", moves)
		if verdict.BestKnown != nil {
			fmt.Fprintf(v.Out, " (%s is %v)", standing(verdict.proven), verdict.BestKnown)
		}
		v.Out.WriteString("\n")
	case "unfinished":
		fmt.Fprintf(v.Out, "unfinished after %s: %s%s\n", moves, reason, at)
		v.writeBoard(verdict, "the disks ended at")
	case "illegal":
		fmt.Fprintf(v.Out, "illegal at move %d%s: %s\n", verdict.BadMove, at, reason)
		v.writeBoard(verdict, "the board before it is")
	default:
		fmt.Fprintf(v.Out, "unreadable%s: %s\n", at, reason)
		return
	}
	fmt.Fprintf(v.Out, "  read as: %s\n", printable(verdict.ReadAs))
}

// writeBoard gives the position, then each peg under the list's name for it.
func (v Verifier) writeBoard(verdict Verdict, caption string) {
	fmt.Fprintf(v.Out, "  %s %s\n", caption, verdict.Position)
	for peg := range verdict.board.Pegs() {
		fmt.Fprintf(v.Out, "    peg %s:%s\n", verdict.label(peg), listDisks(verdict.board.Stack(peg), verdict.board.Disks() > 30))
	}
}
