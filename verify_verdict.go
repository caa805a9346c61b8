package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/big"
	"strings"
)

// The verdict on one list of moves: what it holds, its distances from the goal, and its words.

// An Outcome is a verdict in one word.
type Outcome string

const (
	Solved     Outcome = "solved"
	Unfinished Outcome = "unfinished"
	Illegal    Outcome = "illegal"
	Unreadable Outcome = "unreadable"
)

func (o Outcome) exitStatus() int {
	switch o {
	case Solved:
		return 0
	case Unreadable:
		return exitUsage
	}
	return exitNo
}

// A Verdict is what became of one list. Its exported fields are the JSON.
type Verdict struct {
	Record      int             `json:"record,omitempty"`
	ID          json.RawMessage `json:"id,omitempty"`
	Pegs        *int            `json:"pegs,omitempty"`
	Disks       *int            `json:"disks,omitempty"`
	By          string          `json:"by,omitempty"`
	File        string          `json:"file"`
	Outcome     Outcome         `json:"verdict"`
	Length      int             `json:"length"`
	Position    string          `json:"position"`
	ReadAs      string          `json:"read_as"`
	BestKnown   *big.Int        `json:"best_known,omitempty"`
	BadMove     int             `json:"bad_move,omitempty"`
	Line        int             `json:"line,omitempty"`
	Reason      string          `json:"reason,omitempty"`
	Fault       string          `json:"fault,omitempty"`
	Fewest      *big.Int        `json:"fewest,omitempty"`
	MovesLeft   *big.Int        `json:"moves_left,omitempty"`
	FirstWasted int             `json:"first_wasted,omitempty"`
	PassedOver  int             `json:"passed_over,omitempty"`
	API         apiWord         `json:"api,omitempty"`

	puzzle     Puzzle    // empty if it is not known
	board      *Board    // after the legal moves
	list       *MoveList // nil if unreadable
	groundless *MoveList // in its place, if it was read and its fault has no ground
	drawn      *Board    // the first in the text, if that is not the start
	lacksDisks bool      // neither the flags nor the text give their number
	isUnclear  bool      // it is unreadable for the way in which its text is written
	lacksPeg   bool      // its fault is a peg that the puzzle does not have
	rivals     []rival   // none if it is solved
}

// An apiWord is what an API's own record says went wrong.
type apiWord string

const (
	requestFailed apiWord = "error"
	replyCutOff   apiWord = "cut-off"
)

// verdictKeys are those of the JSON, in the order of the CSV.
var verdictKeys = strings.Fields("record id pegs disks by file verdict length position read_as best_known " +
	"bad_move line reason fault fewest moves_left first_wasted passed_over api")

var faultNames = map[Fault]string{
	NoSuchDisk: "no-such-disk", NoSuchPeg: "no-such-peg", SamePeg: "same-peg",
	EmptyPeg: "empty-peg", NotOnTop: "not-on-top", LargerOnSmaller: "larger-on-smaller",
}

func unreadable(p Puzzle, problem *ReadError) Verdict {
	return Verdict{
		Outcome:  Unreadable,
		Line:     problem.Line,
		Reason:   problem.Reason,
		puzzle:   p,
		board:    p.Start,
		rivals:   problem.Rivals,
		lacksPeg: problem.LacksPeg,
		drawn:    problem.Drawn,
	}
}

// doubted takes the place of a verdict whose fault has no ground.
func (v Verdict) doubted(problem *ReadError) Verdict {
	doubted := unreadable(v.puzzle, problem)
	doubted.groundless = v.list
	return doubted
}

// measure adds the position and the distances that are known.
func (v *Verdict) measure(d *Distances) {
	p := v.puzzle
	if p.Start == nil {
		return
	}
	v.Position, v.Fewest = v.board.String(), d.Fewest(p)
	if _, _, towers := p.Towers(); towers {
		v.BestKnown = d.Plan(p).Length
	}
	if v.list == nil {
		return
	}
	v.MovesLeft = d.Fewest(Puzzle{v.board, p.Goal})
	if v.Fewest == nil {
		return
	}
	due := new(big.Int).Sub(v.Fewest, big.NewInt(int64(v.Length)))
	if v.MovesLeft == nil || v.MovesLeft.Cmp(due) != 0 {
		v.FirstWasted = d.FirstWasted(p, v.Fewest, v.Length, func(i int) Move {
			m, _ := v.list.Move(i)
			return m
		})
	}
}

// writeText gives a verdict in words. Among several, a solved one takes a line.
func (v Verdict) writeText(out *strings.Builder, several bool) {
	if several || v.File != "-" && v.Record == 0 {
		fmt.Fprintf(out, "%s: ", printable(v.File))
	}
	moves := plural(v.Length, "move")
	reason := printable(v.Reason)
	at := v.atLine()
	switch v.Outcome {
	case Solved:
		fmt.Fprintf(out, "solved in %s", moves)
		if best := cmp.Or(v.Fewest, v.BestKnown); best != nil {
			fmt.Fprintf(out, " (%s is %v)", optimality(v.Fewest != nil), best)
		}
		if several && v.PassedOver > 0 {
			fmt.Fprintf(out, ", with %s passed over", plural(v.PassedOver, "line"))
		}
		out.WriteString("\n")
		if several {
			return
		}
	case Unfinished:
		fmt.Fprintf(out, "unfinished after %s: %s%s\n", moves, reason, at)
		v.writeBoard(out, "the disks ended at")
	case Illegal:
		fmt.Fprintf(out, "illegal at move %d%s: %s\n", v.BadMove, at, reason)
		v.writeBoard(out, "the board before it is")
	default:
		fmt.Fprintf(out, "unreadable%s: %s\n", at, reason)
		return
	}
	if v.Outcome == Solved && v.API != "" {
		fmt.Fprintf(out, "  %s\n", reason)
	}
	if v.FirstWasted > 0 {
		_, line := v.list.Move(v.FirstWasted - 1)
		fmt.Fprintf(out, "  move %d (line %d) is the first that did not bring the goal nearer\n", v.FirstWasted, line)
	}
	fmt.Fprintf(out, "  read as: %s\n", printable(v.ReadAs))
}

func (v Verdict) atLine() string {
	if v.Line == 0 {
		return ""
	}
	return fmt.Sprintf(" (line %d)", v.Line)
}

// writeBoard gives the position, then each peg under the list's name for it.
func (v Verdict) writeBoard(out *strings.Builder, caption string) {
	fmt.Fprintf(out, "  %s %s", caption, v.Position)
	if v.MovesLeft != nil {
		fmt.Fprintf(out, ", %s from the goal", plural(v.MovesLeft, "move"))
	}
	if v.Fewest != nil {
		fmt.Fprintf(out, " (the start is %v from it)", v.Fewest)
	}
	out.WriteString("\n")
	for peg := range v.board.Pegs() {
		fmt.Fprintf(out, "    peg %s:%s\n", v.list.Label(peg), listDisks(v.board.Stack(peg), v.board.Disks() > 30))
	}
}

// cells returns the values of some JSON keys, as text.
func (v Verdict) cells(keys []string) (cells []string) {
	var values map[string]json.RawMessage
	encoded, _ := json.Marshal(v)
	json.Unmarshal(encoded, &values)
	for _, key := range keys {
		cell := unquote(string(values[key]))
		if key == "id" || key == "by" {
			cell = undated(cell)
		}
		cells = append(cells, cell)
	}
	return cells
}
