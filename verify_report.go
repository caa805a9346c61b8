package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
)

// writeText gives a verdict in words. Among several, a solved one takes a line.
func (v Verdict) writeText(out *bufio.Writer, several bool) {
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
	if v.API == replyCutOff {
		fmt.Fprintln(out, "  the reply ran out of tokens")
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
func (v Verdict) writeBoard(out *bufio.Writer, caption string) {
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
		if key == "id" {
			cell = undated(cell)
		}
		cells = append(cells, cell)
	}
	return cells
}
