package main

import (
	"strings"
	"testing"
)

// These are other wordings of each kind in testdata/misread-lists.

func TestAMarkIsAWholeWordThatGivesMoves(t *testing.T) {
	text, list := lines(sentence), "["+commas("[{d}, {f0}, {t0}]")+"]"
	checkTexts(t, []textCase{
		{"a mark that sums up", Solved, []string{
			text + "Final answer: 7 moves (A -> C)",
			text + "Final answer: seven steps, from A to C.",
			text + "## Final Answer\nMove from A to C in **7** legal moves",
			text + `Final answer: \boxed{7} (A → C)`,
			"moves = " + list + "\nFinal answer: 0 -> 2 in 7 moves",
			"Final answer: 7 moves\n" + text,
		}},
		{"a tag that does", Unreadable, []string{text + "<answer>A -> C in 7 moves</answer>"}},
		{"the end of a name", Illegal, []string{
			"moves = [[1, 0, 2], [2, 0, 2]]\nbestMoves = " + list,
			`{"moves": [[1, 0, 2], [2, 0, 2]]}` + "\nexpected_moves = " + list,
		}},
		{"an example", Solved, []string{"moves = " + list + "\nEach is [disk, from, to], e.g. moves = [[1, 0, 2]]"}},
		{"a tag that never closes", Unfinished, []string{
			"<answer>\nA->C\nA-",
			"<answer>A->C, A->B, C->",
			"<answer>\n" + strings.TrimSuffix(text, " C\n"),
			"<answer>\n1 3\n1 2\n1\n",
		}},
		{"damage that is no cut", Unreadable, []string{"<answer>\nA->C\nA-\n</answer>", "<answer>\nA->C\nA-\nA->B"}},
	})
}

func TestNothingOnALineOfMovesIsLost(t *testing.T) {
	joined := func(form, sign string) string { return strings.Join(spell(form), sign) }
	wrongDisk := func(form string) string {
		items := spell(form)
		items[2] = spellMove(form, 3, Move{2, 2, 1})
		return strings.Join(items, "\n")
	}
	checkTexts(t, []textCase{
		{"any sign between moves", Solved, []string{
			joined("({f},{t})", " | "), joined("({f},{t})", " -> "), joined("({F}, {T})", " + "), joined("[{d},{f},{t}]", " || "),
			joined("{f}-{t}", " -> "), joined("{f}-{t}", " => "), joined("{F}->{T}", " • "),
			joined("{F}{T}", " | "), joined("{F}{T}", " -> "),
		}},
		{"a label that is a disk", Solved, []string{lines("{d}: {F} -> {T}"), lines("({d}) {F} to {T}")}},
		{"labels that start again", Solved, []string{"1. A->C\n2. A->B\n3. C->B\n1. A->C\n1. B->A\n2. B->C\n3. A->C"}},
		{"a wrong disk as a label", Unreadable, []string{
			wrongDisk("({d}) {F} to {T}"),
			wrongDisk("{F} -> {T} ({d})"),
			strings.Replace(lines("{d}: {F} -> {T}"), "3:", "4:", 1),
		}},
	})
}
