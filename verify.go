package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/big"
	"runtime/debug"
	"strings"
)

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
	lacksDisks bool      // neither the flags nor the text give their number
	rivals     []rival   // none if it is solved
}

// verdictKeys are those of the JSON, in the order of the CSV.
var verdictKeys = strings.Fields("record id pegs disks by file verdict length position read_as best_known " +
	"bad_move line reason fault fewest moves_left first_wasted passed_over api")

var faultNames = map[Fault]string{
	NoSuchDisk: "no-such-disk", NoSuchPeg: "no-such-peg", SamePeg: "same-peg",
	EmptyPeg: "empty-peg", NotOnTop: "not-on-top", LargerOnSmaller: "larger-on-smaller",
}

func unreadable(p Puzzle, problem *ReadError) Verdict {
	return Verdict{
		Outcome: Unreadable,
		Line:    problem.Line,
		Reason:  problem.Reason,
		puzzle:  p,
		board:   p.Start,
		rivals:  problem.Rivals,
	}
}

// A Verifier judges lists of moves against the puzzle that its spec and each
// list give.
type Verifier struct {
	Spec  PuzzleSpec
	Hints Hints
}

// Judge reads a list and replays it. If a flag would solve a list that is not solved,
// the verdict would be a guess.
func (v Verifier) Judge(text string) Verdict {
	if len(text) > maxInput/16 { // leave less garbage lying
		defer debug.SetGCPercent(debug.SetGCPercent(20))
	}
	verdict := v.judgeAsGiven(text)
	for _, r := range verdict.rivals {
		if r.ifIllegal && verdict.Outcome == Unfinished {
			continue
		}
		hints, isNew := r.with(v.Hints)
		isOfUse := isNew && (verdict.list != nil || !r.dropsMoves)
		if isOfUse && (Verifier{v.Spec, hints}).judgeAsGiven(text).Outcome == Solved {
			return unreadable(verdict.puzzle, &ReadError{Line: verdict.Line, Reason: verdict.doubtedBy(r)})
		}
	}
	return verdict
}

// doubtedBy gives the reason for a verdict on a list that a rival solves.
func (v Verdict) doubtedBy(r rival) string {
	flag := strings.TrimSpace(r.flag + " " + r.value)
	switch {
	case r.dropsMoves:
		return fmt.Sprintf("it is %s as it stands, but it may be more than one list; give one, or mark the answer",
			v.Outcome)
	case v.list == nil:
		return fmt.Sprintf("%s (it is solved with -%s)", v.Reason, flag)
	}
	return fmt.Sprintf("it is %s as it stands, but solved with -%s; give -%s to say which is meant",
		v.Outcome, flag, r.flag)
}

// judgeAsGiven reads a text with the hints that it has been given, and tries no others.
func (v Verifier) judgeAsGiven(wrapped string) Verdict {
	a, problem := unwrap(wrapped, v.Hints)
	isText := problem == nil
	stated, offset, damage := ownOutput(a.text)
	stated = a.stated.Overridden(stated)
	p, err := v.Spec.Agree(stated)
	switch {
	case err == errContradiction:
		problem = &ReadError{Reason: "it gives its own puzzle, and the flags contradict it; leave them out"}
	case err != nil:
		problem = cmp.Or(problem, &ReadError{Reason: err.Error()})
	case v.Hints.Names != nil && len(v.Hints.Names) != p.Pegs():
		problem = &ReadError{Reason: namesDoNotFit(v.Hints.Names, p).Error()}
	}
	problem = cmp.Or(damage, problem)
	if problem != nil {
		p, _ = v.Spec.Resolve()
		verdict := unreadable(p, problem)
		verdict.lacksDisks = err == errNoDisks && damage == nil && isText
		return verdict
	}
	verdict := replay(a.text, offset, p, a.hints)
	if verdict.list == nil {
		verdict.rivals = append(verdict.rivals, ownNames(a.text, p.Pegs())...)
	} else if verdict.Outcome != Solved {
		verdict.Reason += otherEnds(verdict.list, p, v.Spec.Overridden(stated))
	}
	return verdict
}

func namesDoNotFit(names []string, p Puzzle) error {
	return usagef("-names gives %s, but there are %d pegs", plural(len(names), "name"), p.Pegs())
}

// replay reads a text in one way, and makes its moves.
func replay(text string, offset int, p Puzzle, hints Hints) Verdict {
	list, problem := readMoves(text, offset, p, hints)
	if problem != nil {
		return unreadable(p, problem)
	}
	if list.Len() == 0 && list.Cut == 0 && list.Doubt == nil && !p.Start.Equal(p.Goal) {
		if isBlankText(text) {
			return unreadable(p, &ReadError{Reason: "the answer is empty"})
		}
		const reason = "no moves were found; toah help verify lists the forms"
		return unreadable(p, &ReadError{Reason: reason, Rivals: []rival{{flag: "columns", value: "from,to"}}})
	}
	b := p.Start.Clone()
	verdict := Verdict{
		Outcome:    Unfinished,
		ReadAs:     list.How,
		PassedOver: list.PassedOver,
		puzzle:     p,
		board:      b,
		list:       list,
		rivals:     list.Rivals,
	}
	for ; verdict.Length < list.Len(); verdict.Length++ {
		m, line := list.Move(verdict.Length)
		if err := apply(b, m); err != nil {
			if problem := cmp.Or(excuse(list, p, verdict.Length), excuseOrder(list, p)); problem != nil {
				problem.Rivals = list.Rivals
				return unreadable(p, problem)
			}
			illegal := err.(*IllegalMove)
			verdict.Outcome = Illegal
			verdict.BadMove = verdict.Length + 1
			verdict.Line = line
			verdict.Reason = illegal.Explain(Words{"disk", "peg", list.Label})
			verdict.Fault = faultNames[illegal.Fault]
			return verdict
		}
	}
	peg, isTower := b.Tower()
	switch {
	case list.Doubt != nil:
		list.Doubt.Rivals = append(list.Doubt.Rivals, list.Rivals...)
		return unreadable(p, list.Doubt)
	case list.Jump > 0:
		verdict.Outcome = Illegal
		verdict.BadMove = verdict.Length + 1
		verdict.Line = list.Jump
		verdict.Reason = "no one move leads to this board"
	case list.Cut > 0:
		verdict.Line, verdict.Reason = list.Cut, "the list is cut off"
	case b.Equal(p.Goal):
		verdict.Outcome, verdict.rivals = Solved, nil
	case isTower:
		verdict.Reason = "the whole tower is on peg " + list.Label(peg) + ", which is not the goal"
	default:
		verdict.Reason = "the disks are not all in place"
	}
	if verdict.Outcome == Unfinished && list.Cut == 0 {
		if problem := cmp.Or(excuseOrder(list, p), excuseEnd(list, p, b)); problem != nil {
			return unreadable(p, problem)
		}
	}
	return verdict
}

// An apiWord is what an API's own record says went wrong.
type apiWord string

const (
	requestFailed apiWord = "error"
	replyCutOff   apiWord = "cut-off"
)
