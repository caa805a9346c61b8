package main

import (
	"fmt"
	"regexp"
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
			joined("({f},{t})", " | "),
			joined("({f},{t})", " -> "),
			joined("({F}, {T})", " + "),
			joined("[{d},{f},{t}]", " || "),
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

func TestAFaultNeedsGround(t *testing.T) {
	list, moves := "["+commas("[{d}, {f0}, {t0}]")+"]", spell("{F}->{T}")
	allButOne := strings.Join(spell(sentence)[:6], "\n") + "\n"
	boards := func(form, sign string) string {
		var text string
		for board := range strings.SplitSeq("3_2_1,, 3_2,,1 3,2,1 3,2_1, ,2_1,3 1,2,3 1,,3_2 ,,3_2_1", " ") {
			text += fmt.Sprintf(form, strings.NewReplacer(",", sign, "_", " ").Replace(board)) + "\n"
		}
		return text
	}
	checkTexts(t, []textCase{
		{"boards between signs", Solved, []string{
			boards("%s", " | "), boards("%s", "|"), boards("%s", " ; "), boards("Now: %s", " / "),
			boards("<State %s>", " | "), boards("| %s |", " | "), strings.ReplaceAll(boards("%s", "|"), " ", ""),
		}},
		{"a jump between them", Illegal, []string{strings.Replace(boards("%s", "|"), "3|2 1|\n", "", 1)}},
		{"triples between bars", Solved, []string{lines("{d} | {f} | {t}")}},
		{"an example after the list", Unreadable, []string{
			list + "\nSo e.g. [[1, 0, 2]] moves the smallest.",
			list + "\nEach move looks like this:\n[[2, 0, 1]]",
			lines(sentence) + "Format: [[1, 3]]",
		}},
		{"the last move in other words", Unreadable, []string{
			allButOne + "The small one lands on C.",
			allButOne + "\nAnd disk 1 completes the tower on C!",
			allButOne + "// then move disk 1 from A to C",
		}},
		{"a closing remark is no move", Unfinished, []string{
			allButOne + "All disks are now on C.",
			allButOne + "Disk 3 is at the bottom of C.",
			allButOne + "Done in 6 moves.",
		}},
		{"steps out of order", Unreadable, []string{
			"Step 1: A->C\nStep 3: C->B\nStep 2: A->B\nStep 4: A->C\nStep 5: B->A\nStep 6: B->C\nStep 7: A->C",
			fmt.Sprintf("%[1]s  %[5]s\n%[2]s  %[6]s\n%[3]s  %[7]s\n%[4]s",
				moves[0], moves[1], moves[2], moves[3], moves[4], moves[5], moves[6]),
		}},
	})
}

func TestAdviceNeverDropsAMove(t *testing.T) {
	text := lines(sentence)
	for name, text := range map[string]string{
		"a typo":                strings.Replace(text, "2 from", "2 form", 1),
		"a wrong first move":    "Move disk 2 from A to B\n\n" + text,
		"a damaged first move":  "Move disk 2 from C to\n" + text,
		"a wrong list last":     text + "\nOr:\n" + strings.Replace(text, "disk 3", "disk 2", 1),
		"names that do not fit": "here -> there\nhere -> there",
	} {
		if v := verdictOn(t, "-n 3", text); v.Outcome == Solved || regexp.MustCompile(` -[a-z]`).MatchString(v.Reason) {
			t.Errorf("%s: got %v", name, v)
		}
	}
}

func TestAWordOfOtherEnds(t *testing.T) {
	for _, c := range []struct{ flags, list, want string }{
		{"", "B C", "peg B is empty (if the tower should start on peg B, use -from 2)"},
		{"", "B A", "peg B is empty (if the tower should start on peg B, use -from 2 -to 1)"},
		{"-from 1", "B C", "peg B is empty"},
		{"-to 3", "B A", "peg B is empty"},
		{"-names Src,Tmp,DST -to dst", "tmp -> src", "peg Tmp is empty"},
	} {
		if v := verdictOn(t, "-n 1 "+c.flags, c.list); v.Outcome != Illegal || v.Reason != c.want {
			t.Errorf("%s %q: got %v", c.flags, c.list, v)
		}
	}
}

func TestSeveralSizesAreNotOneList(t *testing.T) {
	for _, command := range []string{
		"search -format json",
		"search -algo all -format json",
		"solve -format json",
		"solve",
		"search",
	} {
		out, _, _ := toah(t, command+" -n 2-3", "")
		if v := verdictOn(t, "", out); v.Outcome != Unreadable {
			t.Errorf("%s: got %v", command, v)
		}
	}
}
