package main

import (
	"fmt"
	"slices"
	"strings"
)

// A game that a model plays by tool calls: which calls make its list, and when a fault among them has ground.

// A callJudge has the words of a chat's moves, and a way to judge any text of it.
type callJudge struct {
	*grammar
	judge func(text string, join bool) Verdict
}

// judgeChat chooses between a model's tool calls and the text of its last message. A text that
// comes before several calls is only a plan, and one with fewer moves than they have may be a recap.
func (j callJudge) judgeChat(text string, deeds []deed) Verdict {
	game := j.gameIn(deeds)
	byCalls := j.judgeGame(game)
	isGame := len(game.calls) > 1 && game.hasMoves
	if isGame && !game.endsInText {
		return byCalls
	}
	byText := j.judge(text, false)
	written := 0
	if byText.list != nil {
		written = byText.list.Len()
	}
	switch {
	case j.isMarked(text) || byText.Outcome == Solved || byText.lacksDisks:
		return byText
	case isGame && byCalls.Outcome == Solved:
		return byCalls
	case written >= max(len(game.calls), byCalls.Length) || !game.hasMoves && byCalls.Outcome == Unreadable:
		return byText
	case byCalls.Outcome == Solved || !j.holdsList(text):
		return byCalls
	}
	const reason = "the list may be its tool calls or its last message, and neither is solved; mark the answer"
	return unreadable(byText.puzzle, &ReadError{Reason: reason})
}

// judgeGame takes all the calls, or else those since the user last spoke, or else the last if it is
// a whole list. Unless one of those is solved, a fault needs ground.
func (j callJudge) judgeGame(game toolGame) Verdict {
	all := j.judgeCalls(game.calls)
	if all.Outcome == Solved && areOfOneTool(game.calls) {
		return all
	}
	if game.recent > 0 && areOfOneTool(game.calls[game.recent:]) {
		if recent := j.judgeCalls(game.calls[game.recent:]); recent.Outcome == Solved {
			recent.ReadAs = "the calls since the user last spoke; " + recent.ReadAs
			return recent
		}
	}
	lastCall := game.calls[len(game.calls)-1]
	last := j.judge(lastCall.arguments, false)
	isList := last.list != nil && last.list.Len() > 1
	// It is a new try if it starts well, and the calls before it have gone wrong.
	isRetry := isList && last.Length > 0 && all.list != nil && all.Length <= all.list.Len()-last.list.Len()
	isWhole := isList && (len(game.calls) == 1 || isRetry)
	verdict, doubt := all, game.doubt
	switch {
	case isList && last.Outcome == Solved, isWhole && last.list.Frame.marked:
		return last
	case isWhole:
		verdict = last
	case isList:
		doubt = "its last call may be a new try, or a part of the list; mark the answer"
	case game.isOneTurn:
		verdict.list = nil // its one move is no tour of one disk
		doubt = "they may be one turn of a game; save the whole chat under \"messages\""
	}
	if doubt == "" || verdict.Outcome == Unreadable {
		return verdict
	}
	reason := fmt.Sprintf("its tool calls are %s as they stand, but %s", verdict.Outcome, doubt)
	return verdict.doubted(&ReadError{Reason: reason, Rivals: verdict.rivals})
}

// judgeCalls reads some calls as one list, up to the first that is no move.
func (j callJudge) judgeCalls(calls []gameCall) Verdict {
	if len(calls) == 1 {
		return j.judge(calls[0].arguments, false)
	}
	var lines []string
	for _, call := range calls {
		if call.isBroken {
			break
		}
		unmarked, _ := j.frame(frame{text: call.arguments})
		lines = append(lines, unmarked.text)
	}
	verdict := j.judge(strings.Join(lines, "\n"), true)
	if len(lines) == len(calls) || verdict.Outcome == Illegal || verdict.lacksDisks {
		return verdict
	}
	reason := fmt.Sprintf("the tool call %s cannot be read as a move; mend it", excerpt(calls[len(lines)].arguments))
	return unreadable(verdict.puzzle, &ReadError{Reason: reason})
}

// A toolGame is the calls of the tools that make moves. If no call has a move that the grammar
// knows, it is every call.
type toolGame struct {
	calls      []gameCall
	hasMoves   bool
	isOneTurn  bool   // it has one call, with no user's message before it
	recent     int    // the first of the last calls that the user has not interrupted
	endsInText bool   // the model speaks after its last call
	doubt      string // why a fault among the calls would have no ground, or ""
}

type gameCall struct {
	tool, arguments string
	isBroken        bool // it has no move
}

func areOfOneTool(calls []gameCall) bool {
	return !slices.ContainsFunc(calls, func(call gameCall) bool { return call.tool != calls[0].tool })
}

// gameIn takes deeds that have a call among them.
func (g *grammar) gameIn(deeds []deed) (game toolGame) {
	isMove, makesMoves := make([]bool, len(deeds)), map[string]bool{}
	for i, d := range deeds {
		if d.isCall() {
			isMove[i] = g.hasMoves(d.arguments)
			makesMoves[d.toolName()] = makesMoves[d.toolName()] || isMove[i]
		}
	}
	game.hasMoves = slices.Contains(isMove, true)
	interruptions, userSpoke := 0, false
	for i, d := range deeds {
		if d.kind == userSpeaks {
			userSpoke = len(game.calls) > 0
			continue
		}
		game.endsInText = d.kind == modelSpeaks
		if !d.isCall() || game.hasMoves && !makesMoves[d.toolName()] {
			continue
		}
		if userSpoke {
			game.recent, userSpoke = len(game.calls), false
			interruptions++
		}
		game.calls = append(game.calls, gameCall{d.toolName(), d.arguments, game.hasMoves && !isMove[i]})
	}
	beforeCalls := deeds[:slices.IndexFunc(deeds, deed.isCall)]
	game.isOneTurn = len(game.calls) == 1 && !slices.Contains(beforeCalls, deed{kind: userSpeaks})
	if len(makesMoves) > 1 {
		game.doubt = "they are of several tools, and one may reset the board or only ask; mark the answer"
	} else if interruptions > 0 && interruptions < len(game.calls)-1 {
		game.doubt = "the user spoke among them, and may have asked for a new try; mark the answer"
	}
	return game
}

// toolName tells the tools apart. Where a record leaves their names out, a call with no arguments
// is another tool's.
func (d deed) toolName() string {
	if d.tool == "" && d.arguments == "{}" {
		return d.arguments
	}
	return d.tool
}
