package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// Forms that the grammar does not know, and that are read by their shape.
var shapedForms = []string{
	"Bewege Scheibe {d} von {F} nach {T}",
	"Mover disco {d} de la torre {f} a la torre {t}",
	"Déplacer le disque {d} de {F} vers {T}.",
	"Переместить диск {d} с {F} на {T}",
	"将第{d}个盘子从{F}移到{T}",
	"第{i}步：{F}--->{T}",
	"{d}번 원반을 {F}에서 {T}로 이동",
	"Paso {i}: {F} a {T}",
	"[INFO] 12:00:0{i} " + sentence,
	"2024-05-01 10:11:12.{i}47 hanoi: " + sentence,
	"Move slab {d} from spike {F} to spike {T}",
	"Put {d} atop {T} coming from {F}",
	`<move disk="{d}" from="{F}" to="{T}"/>`,
	"<li>" + sentence + "</li>",
	"Disk {d} van {F} naar {T}",
	"| {i} | Scheibe {d} | {F} | {T} |", sentence + ":", "# " + sentence, "Torre{F}->Torre{T}",
}

func TestShapes(t *testing.T) {
	for _, form := range shapedForms {
		for _, prompt := range []string{"", "Anzahl: ", "Hanoi\n\n"} {
			if v := verdictOn(t, "-n 3", prompt+lines(form)); v.Outcome != Solved || v.Length != 7 {
				t.Errorf("%q after %q: got %v", form, prompt, v)
			}
		}
		items := spell(form)
		items[3], items[4] = items[4], items[3]
		if v := verdictOn(t, "-n 3", strings.Join(items, "\n")); v.Outcome != Illegal && v.Outcome != Unreadable {
			t.Errorf("%q with two moves swapped: got %v", form, v)
		}
	}
}

func TestMarksSettleTheAnswer(t *testing.T) {
	text, list := lines(sentence), "["+commas("[{d}, {f0}, {t0}]")+"]"
	const noise = "Move disk 3 from A to\nundo\n[[2, 0, 1]]\nSince it is free, move disk 2 from C to A.\n"
	checkTexts(t, []textCase{
		{"noise outside the mark", Solved, []string{
			noise + "<ANSWER>" + text + "</ANSWER>" + noise,
			"<answer>A->B</answer>\n<answer>" + text,
			"<answer>" + list + "</answer> as in the <answer> tags",
			noise + "moves = " + list + "\n" + noise,
			"moves = " + list + "\nmoves = [[disk, from, to], ...]\nmoves = []",
			noise + `{"moves": ` + list + "}" + noise,
			noise + "**Final Answer:**\n" + text,
			text + "Final answer: 7 moves",
			"<think>" + noise + "<answer>A->B</answer></think>" + text,
			`{"id": 1, "response": "Sure.\n<answer>` + strings.ReplaceAll(text, "\n", `\n`) + `</answer>"}`,
		}},
		{"a wrong answer inside it", Illegal, []string{
			"<answer>Move disk 3 from A to C\n\n" + text + "</answer>",
			text + "<answer>B->C</answer>",
			list + "\nmoves = [[2, 0, 1]]",
		}},
		{"a marked list cut short", Unfinished, []string{
			list + "\nFinal answer: [", "moves = " + list + "\nmoves = [[1, 0, 2], [2,",
		}},
		{"no falling back on a draft", Unreadable, []string{
			text + "<answer>7</answer>",
			text + "<answer>\n",
			"<think>" + text,
			"<answer>[[1, 0, 1]]\nand\n" + list + "</answer>",
		}},
		{"several answers", Unreadable, []string{
			`{"moves": [[1, 0, 1]]}` + "\n" + `{"moves": ` + list + "}",
			"name;text\na;\"A->B, B->C\"\nb;\"" + commas("{F}->{T}") + "\"",
		}},
	})
}

func TestBoards(t *testing.T) {
	tour, tours := towers(3, 3).Tour()
	boards := []*Board{NewTower(3, 3, 0)}
	for m := range tours.Moves(tour) {
		boards = append(boards, boards[len(boards)-1].After(m))
	}
	for _, form := range []string{
		"[%s] [%s] [%s]",
		"[[%s], [%s], [%s]]",
		"[%s] | [%s] | [%s]",
		"| [%s] | [%s] | [%s] |",
		"A: %s\nB: %s\nC: %s\n",
		"Peg 1: [%s]\nPeg 2: [%s]\nPeg 3: [%s]\n---",
		"A=[%s], B=[%s], C=[%s]",
		"{'A': [%s], 'B': [%s], 'C': [%s]}",
		"Source: [%s] | Helper: [%s] | Target: [%s]",
		"- Torre A: %s\n- Torre B: %s\n- Torre C: %s",
		"[%s]\n[%s]\n[%s]\n",
		"((%s), (%s), (%s))",
		"[(%s), (%s), (%s)]",
		"(%s) (%s) (%s)",
		"{'A': (%s), 'B': (%s), 'C': (%s)}",
		"state: ((%s), (%s), (%s))",
	} {
		var drawn []string
		for _, b := range boards {
			stack := func(peg int) string {
				if len(b.Stack(peg)) == 1 && strings.Contains(form, "(%s)") {
					return fmt.Sprint(b.Top(peg), ",")
				}
				return strings.ReplaceAll(strings.Trim(fmt.Sprint(b.Stack(peg)), "[]"), " ", ", ")
			}
			drawn = append(drawn, fmt.Sprintf(form, stack(0), stack(1), stack(2)))
		}
		for _, drawn := range [][]string{drawn, drawn[1:]} {
			if v := verdictOn(t, "-n 3", strings.Join(drawn, "\n")); v.Outcome != Solved || v.Length != 7 {
				t.Errorf("%q: got %v", form, v)
			}
		}
		if v := verdictOn(t, "-n 3", drawn[0]+"\n"+drawn[7]); v.Outcome != Unreadable {
			t.Errorf("%q, the start and the goal alone: got %v", form, v)
		}
		if v := verdictOn(t, "-n 3", strings.Join(slices.Delete(drawn, 4, 5), "\n")); v.Outcome != Illegal ||
			v.BadMove != 4 {
			t.Errorf("%q with a jump: got %v", form, v)
		}
	}
}

func TestAMoveBetweenBoardsNamesItsDisk(t *testing.T) {
	v := verdictOn(t, "-n 2", "[2, 1] [] []\n[2] [1] []\n[] [2, 1] []\n[] [1] [2]\n[] [] [2, 1]")
	if v.BadMove != 2 || v.Fault != "larger-on-smaller" {
		t.Errorf("a disk put underneath: got %v", v)
	}
	v = verdictOn(t, "-n 2", "[2, 1] [] []\n[1] [2] []\n[] [2] [1]\n[] [] [2, 1]\n[] [1] [2]")
	if v.BadMove != 1 || v.Reason != "the top of peg 1 is disk 1, not disk 2" {
		t.Errorf("a disk taken from underneath: got %v", v)
	}
}

func TestAZeroIsPaddingOnlyWhereItStandsForNothing(t *testing.T) {
	checkOutcomes(t, "-n 2", map[string]Outcome{
		"[2, 1] [0, 0] [0, 0]\n[2, 0] [1, 0] [0, 0]\n[0, 0] [1, 0] [2, 0]\n[0, 0] [0, 0] [2, 1]": Solved,
		"[2, 1] [0] [0]\n[2] [1] [0]\n[0] [1] [2]\n[0] [0] [2, 1]":                               Solved,
		"[2, 1, 0] [] []\n[2, 0] [1] []\n[0] [1] [2]\n[] [] [2, 1, 0]":                           Unreadable,
		"[2, 1] [] []\n[2] [1] []\n[] [1] [2]\n[] [] [2]":                                        Unreadable,
	})
	for _, form := range []string{`{"source": {f0}, "target": {t0}}`, "{'src': {f0}, 'dst': {t0}}"} {
		checkOutcomes(t, "-n 3", map[string]Outcome{lines(form): Solved, spell(form)[0] + "\n" + lines(form): Illegal})
	}
}

func TestNothingThatIsWrittenAsTheMovesAreIsABoard(t *testing.T) {
	checkTexts(t, []textCase{
		{"three values that differ", Unreadable, []string{lines(`{"n": {d}, "start": {f}, "end": {t}}`)}},
		{"nor is a move part of a drawing", Solved, []string{lines("{f}-{t}  [2] | [] | [3 1]")}},
		{"nor is a board a move", Unreadable, []string{"2 1 | | 0\n2 | 1 | 0\n2 | 1 0 |\n| 1 0 | 2\n0 | 1 | 2"}},
	})
}

func TestBoardsThatAreNoOnePathSayWhy(t *testing.T) {
	const start, goal = "[2, 1] [] []\n", "[] [] [2, 1]\n"
	const middle = "[2] [1] []\n[] [1] [2]\n"
	const trace = start + "[2] [1] []\n[2] [] [1]\n[] [1] [2]\n[] [2] [1]\n" + goal
	for _, c := range []struct {
		flags, text string
		line        int
		want        string
	}{
		{"-n 2", trace + "Solution:\n" + start + middle + goal, 8, "(it is solved with -lines 8-)"},
		{"-n 2", trace + "Solution:\n" + middle + goal, 4, "but solved with -lines 8-"},
		{"-n 2", strings.Repeat(start+middle+goal, 2), 5, "(it is solved with -lines 5-)"},
		{"-n 2", start + goal + start + middle + goal, 3, "(it is solved with -lines 3-)"},
		{"-n 2", trace + start + middle, 7, "the boards begin again"},
		{"-n 2", "Path:\n" + goal + "[] [1] [2]\n[2] [1] []\n" + start, 2, "the first board is -/-/2,1, but the start is 2,1/-/-; give"},
		{"-n 3", start + middle + goal, 1, "is 2,1/-/-, but the start is 3,2,1/-/-; it has 2 disks and 3 pegs"},
		{"-n 2", "[1, 0] [] []\n[1] [0] []\n[] [0] [1]\n[] [] [1, 0]", 1, "cannot be read as the disks 1 to 2"},
		{"-n 2", "A:21 B: C:\nA:2 B:1 C:\nA: B:1 C:2\nA: B: C:21", 1, "cannot be read as the disks 1 to 2"},
		{"-n 1", "1/-/-/-\n-/-/-/1", 1, "it has 1 disk and 4 pegs"},
	} {
		if v := verdictOn(t, c.flags, c.text); v.Outcome != Unreadable || v.Line != c.line || !strings.Contains(v.Reason, c.want) {
			t.Errorf("%q: got %v", c.text, v)
		}
	}
	if v := verdictOn(t, "-n 2", start+"[2] [1] []\n"+goal+middle+goal); v.Outcome != Illegal {
		t.Errorf("a short slip is no trace: got %v", v)
	}
}

func TestOnlyAProgramIsToldWhatToPrint(t *testing.T) {
	for _, drawing := range []string{
		"1 0 0\n2 0 0\n3 0 0\n",
		"1\t\t\n2\t\t\n3\t\t\n",
		"1 - -\n2 - -\n3 - -\n",
		"  X|X   |  |\n XX|XX  |  |\nXXX|XXX |  |\n",
	} {
		for _, moves := range []string{"", lines("{f} {t}")} {
			v := verdictOn(t, "-n 3", drawing+moves+drawing)
			if v.Outcome != Unreadable || !strings.HasSuffix(v.Reason, printAdvice) {
				t.Errorf("%q: got %v", drawing, v)
			}
		}
	}
	traced := "depth=1 queue=0 visited=1\n" + lines("{f} {t}")
	for _, text := range []string{"Working\nWorking...", "1 3\n1 2\n3 2\n1\n2 1", traced} {
		if v := verdictOn(t, "-n 3", text); !strings.HasSuffix(v.Reason, printAdvice) || strings.Contains(v.Reason, "drawing") {
			t.Errorf("%q: got %v", text, v)
		}
		for flags, form := range map[string]string{
			"-batch": `{"answer": %q}`, "": `{"role": "assistant", "content": %q}`, "-pegs 3": "<answer>%s</answer>",
		} {
			if v := verdictOn(t, "-n 3 "+flags, fmt.Sprintf(form, text)); v.Outcome != Unreadable || strings.Contains(v.Reason, "program") {
				t.Errorf("%q in %s: got %v", text, form, v)
			}
		}
	}
}

func TestOnlyAPipeThatIsTooLargeIsToldOfHead(t *testing.T) {
	t.Chdir(t.TempDir())
	os.WriteFile("large", nil, 0o666)
	os.Truncate("large", maxInput+1)
	if v := verdictOn(t, "-n 3 large", ""); v.Reason != errTooLarge.Error() {
		t.Errorf("got %v", v)
	}
}

func TestWhatIsPassedOverIsCounted(t *testing.T) {
	text := lines("{i}. " + sentence)
	if v := verdictOn(t, "-n 1", "Not [[1, 2]] but: [[1, 3]]"); v.Outcome != Solved || v.PassedOver != 1 {
		t.Errorf("a draft on the answer's line: got %v with %d passed over", v, v.PassedOver)
	}
	for extra, want := range map[string]int{
		"":                               0,
		"That is all.":                   0,
		"Never move disk 3 from A to B.": 1,
		"// Move disk 1 from C to A\nThe key was moving disk 3 from A to C.": 2,
	} {
		if v := verdictOn(t, "-n 3", text+extra); v.Outcome != Solved || v.PassedOver != want {
			t.Errorf("%q: got %v with %d passed over", extra, v, v.PassedOver)
		}
	}
}

// Where a verdict would be a guess, the flag in the message must settle it.
func TestTheNamedFlagSettlesIt(t *testing.T) {
	text, list := lines(sentence), "["+commas("[{f}, {t}]")+"]"
	for name, text := range map[string]string{
		"an earlier attempt":    "Two disks\n1 2\n1 3\n2 3\nThree disks\n" + lines("{f} {t}"),
		"the same list twice":   text + "Once more:\n" + text,
		"an attempt in the tag": "<answer>[[1, 2], [1, 3], [2, 3]]\n" + list + "</answer>",
		"the target first":      lines("Nach {T} von {F}"),
		"the disk last":         "[" + commas("[{f}, {t}, {d}]") + "]",
		"one run of numbers":    strings.Join(spell("{f} {t}"), " "),
		"four columns":          "[" + commas("[{i}, {d}, {f}, {t}]") + "]",
		"names of its own":      strings.NewReplacer("A", "Here", "B", "yonder", "C", "THERE").Replace(commas("{F} -> {T}")),
		"endless thinking":      "<think>\n" + text,
		"two tables":            "|From|To|\n|A|C|\n|A|B|\n|C|B|\n\nThen:\n\n|From|To|\n|A|C|\n|B|A|\n|B|C|\n|A|C|",
	} {
		v := verdictOn(t, "-n 3", text)
		flag := spelledFlag.FindString(v.Reason)
		if settled := verdictOn(t, "-n 3 "+flag, text); v.Outcome != Unreadable || settled.Outcome != Solved {
			t.Errorf("%s: got %v, and with %q %v", name, v, flag, settled)
		}
	}
}

// Whole forms hold a list as one piece. Each is a frame, an item and a separator.
var wholeForms = [][3]string{
	{"[%s]", "[{d}, {f0}, {t0}]", ", "},
	{"[\n%s\n]", `{"from": "{F}", "to": "{T}"}`, ",\n"},
	{"[%s]", `"{F}->{T}"`, ","},
	{"%s", "{F}->{T}", ", "},
	{"disk,from,to\n%s", "{d},{F},{T}", "\n"}, {"| Step | Move |\n|--|--|\n%s", "| {i} | {F} to {T} |", "\n"},
}

var proseForms = []string{
	"Since it is not in the way, move disk {d} from {F} to {T}.",
	"Player moves disk {d} to {T}",
	"Oh, and I shift disk {d} from {F} to {T}",
	"Move the blue disk from {F} to {T}",
	"return ring {d} from {F} to {T} (oops)",
	"{F}({d}) -> {T}",
	"[[{d}, {f0}, {t0}]]",
	`{"d": {d}, "a": {f}, "b": {t}}`,
}

// randomList returns a puzzle, a right list for it with a detour or none, and
// the list's items in a random form, with a function that puts items together.
func randomList(r *rand.Rand) (p Puzzle, moves []Move, items []string, join func([]string) string) {
	p = towers(3+r.IntN(2), 3+r.IntN(2))
	b := p.Start.Clone()
	for range r.IntN(3) {
		legal := b.LegalMoves()
		moves = append(moves, legal[r.IntN(len(legal))])
		b.mustApply(moves[len(moves)-1])
	}
	rest, _ := NewPlanner(p.Goal).Plan(b.Layout())
	moves = slices.AppendSeq(moves, rest)
	forms := slices.Concat(lineForms, shapedForms)
	form := [3]string{"%s\n", forms[r.IntN(len(forms))], "\n"}
	if r.IntN(4) == 0 {
		form = wholeForms[r.IntN(len(wholeForms))]
	}
	if forThree := strings.Contains(form[1], "{size}") || strings.Contains(form[1], "{from}") ||
		strings.Contains(form[1], "\n"); forThree && p.Pegs()+p.Disks() > 6 {
		return randomList(r)
	}
	if r.IntN(3) == 0 {
		form[0] = "Let me think.\n<answer>" + form[0] + "</answer>"
	}
	for i, m := range moves {
		items = append(items, spellMove(form[1], i+1, m))
	}
	return p, moves, items, func(items []string) string { return fmt.Sprintf(form[0], strings.Join(items, form[2])) }
}

func TestNoRightListIsIllegal(t *testing.T) {
	t.Parallel()
	r := seeded()
	for range 2000 {
		p, moves, items, join := randomList(r)
		if v := (Verifier{Spec: specOf(p)}).Judge(join(items)); v.Outcome != Solved || v.Length != len(moves) {
			t.Errorf("got %v for %q", v, join(items))
		}
	}
}

// One extra move, in any form and at any place. A remark that retells a move of
// the list is the one thing that may be passed over, and the verdict must say so.
func TestAnExtraMoveIsNeverLost(t *testing.T) {
	t.Parallel()
	r := seeded()
	forms := slices.Concat(lineForms, shapedForms, proseForms, proseForms, proseForms)
	for range 5000 {
		p, moves, items, join := randomList(r)
		at, from := r.IntN(len(moves)+1), r.IntN(3)
		extra := Move{1 + r.IntN(3), from, (from + 1 + r.IntN(2)) % 3}
		form := strings.TrimPrefix(strings.TrimPrefix(forms[r.IntN(len(forms))], "#"), " ") // which would be a comment
		text := join(slices.Insert(items, at, spellMove(form, at+1, extra)))
		v := Verifier{Spec: specOf(p)}.Judge(text)
		retells := slices.ContainsFunc(moves,
			func(m Move) bool { return m.To == extra.To || m.To == extra.From && m.From == extra.To })
		if counted := v.Length == len(moves)+1; v.Outcome == Solved && !counted && !(retells && v.PassedOver > 0) {
			t.Errorf("extra move %d: got %v for %q", at+1, v, text)
		}
	}
}

// Other wordings of each kind in testdata/everyday-lists.
func TestEverydayWordings(t *testing.T) {
	named := func(form, a, b, c string) string {
		return strings.NewReplacer("<A>", a, "<B>", b, "<C>", c).Replace(lines(strings.NewReplacer("{F}", "<{F}>", "{T}", "<{T}>").Replace(form)))
	}
	text, run, list := lines("{i}. "+sentence), commas("{F}->{T}"), "["+commas("[{d}, {f0}, {t0}]")+"]"
	among := func(form, line string) string { return strings.Join(slices.Insert(spell(form), 3, line), "\n") }
	checkTexts(t, []textCase{
		{"usual names of pegs", Solved, []string{
			named(sentence, "Source", "Helper", "Target"),
			named("{F} to {T}", "source", "spare", "destination"),
			named("{F} {T}", "src", "tmp", "dst"),
			named("{F} -> {T}", "S", "H", "D"),
			named("Move a disk from {F} to {T}", "S", "A", "D"),
			named("({d}, '{F}', '{T}')", "L", "M", "R"),
			"The goal is to get all disks across.\n" + named("{i}. Move disk {d} from the {F} peg to the {T} peg.",
				"start", "auxiliary", "end"),
			"From,To\n" + named("{F},{T}", "Source", "Auxiliary", "Destination"),
			"<answer>" + named(sentence, "S", "A", "T") + "</answer>",
		}},
		{"words that all moves share", Solved, []string{
			lines("Move the {size} disk from dowel {F} to dowel {T}"),
			lines("Lug the {size} ring from {f} to {t}"),
			lines("{F} moves to {T}"),
			lines("{F} is moved to {T}"),
			lines("{F} gives a disk to {T}"),
			lines("b) " + sentence),
			lines("A: " + sentence),
			lines("Anne: {F} -> {T}"),
			lines("Move disk {d} from spot {f} across to spot {t}"),
			"a) A->C\nb) A->B\nc) C->B\nd) A->C\ne) B->A\nf) B->C\ng) A->C",
			lines("{F} -> {T} using disk {d}"),
			lines("{F} -> {T} | disk {d}"),
		}},
		{"one label", Solved, []string{
			"Q1) " + run,
			"1a. " + run,
			"Task 2 - " + run,
			"My answer to part b: " + run,
			"3 disks: " + run,
			"(ii) " + commas("{f}-{t}"),
			"DFS: " + commas("{f} {t}"),
			"b) " + commas("{F} to {T}"),
			"Hanoi\nA*: " + commas("({f},{t})"),
			"[Q3] " + commas("{F}{T}"),
			"Ex. 4: " + commas(sentence),
			"n=3: " + run,
		}},
		{"sums", Solved, []string{
			text + "That is 2^3 - 1 = 7 moves.",
			text + "Total: 7 moves ($2^{3} - 1$)",
			text + "It takes 7 moves (2**3 - 1).",
			text + "3 + 1 + 3 = 7",
			text + "Moves: 2^n - 1 = 8 - 1 = 7",
			"We need 2³ − 1 moves.\n" + text,
			text + "T(3) = 2*3 + 1 = 7",
			text + "Done in 7 moves (8 - 1).",
			lines("{f} {t}") + "2^3 - 1",
			text + "7 moves (3 + 1 + 3)",
		}},
		{"number signs", Solved, []string{
			"moves = [ #7 moves\n" + lines("[{d}, {f0}, {t0}], #{i}: disk {d} to {T}") + "]",
			"[" + commas(`{"$id": "#{i}", "from": {f}, "to": {t}}`) + "]",
			"[" + commas(`"Move disk #{d} from {F} to {T}"`) + "]",
			"[" + commas("disk #{d} from {F} to {T}") + "]",
			text + "Final answer: [[], [], [3, 2, 1]]",
		}},
		{"echoes and outlines", Solved, []string{
			lines(sentence + "\nMoved disk {d} from {F} to {T}."), lines("Move {i} from {F} to {T}"),
			"It comes to moving 2 disks to the spare peg, moving the largest disk, then moving 2 disks back.\n" + text,
			"Plan:\n- Move 2 disks from A to B\n- Move disk 3 from A to C\n- Move 2 disks from B to C\n\n" + lines(sentence),
		}},
		{"no list, or two", Unreadable, []string{
			"2^3 - 1\n= 8 - 1\n= 7",
			"2^3 - 1 = 7",
			"Move 2 disks to B.\nMove disk 3 from A to C.\nPut the rest back.",
			"DFS: " + run + "\nBFS: " + run,
			"Do not try this: " + run,
		}},
		{"a mark that cannot be read", Unreadable, []string{
			list + "\nFinal answer: here -> there, here -> yonder",
			list + "\nmoves = [(\"x\", \"yy\"), (\"x\", \"zz\")]",
			list + "\nFinal answer:\n" + lines("Move disk {d} from {F} to"),
		}},
		{"a list that code changes", Unreadable, []string{
			"moves = " + list + "[::-1]",
			"moves = " + list + ".slice(0, 2)",
			"moves = " + list + "\nmoves = moves[:3]",
			list + "[1:]",
		}},
		{"a doubt among the moves", Unreadable, []string{
			among(sentence, "Step # 4: disk 1 from B to A"),
			among("{F} -> {T}", "## Move the other disk from C to B"),
			among("{F} -> {T}", "Move the remaining ring from B to A:"),
			"From,To\n" + among("{F},{T}", "-,-"),
			"|From|To|\n|-|-|\n" + among("|{F}|{T}|", "| - | - |"),
			"From\tTo\n" + among("{F}\t{T}", "n/a\tn/a"),
		}},
		{"disks and pegs in doubt", Unreadable, []string{
			lines("Bewege Scheibe 1 von {F} nach {T}"),
			lines("{f}->{t} shunting disk {t}"),
			named("{F} -> {T}", "2", "3", "4"),
			named("{F} {T}", "10", "20", "30"),
			strings.NewReplacer("disk 1", "disk 3", "disk 3", "disk 1").Replace(text),
			strings.Replace(lines("Move the {size} disk from {F} to {T}"), "middle", "next-largest", 2),
			"Move 1 from A to C\nMove 2 from A to B\nMove 3 from C to B",
		}},
		{"a wrong disk or an extra move", Illegal, []string{
			lines("{F} -> {T} with disk 1"),
			among(sentence, "Move disk 1 from C to B"),
			named(sentence, "S", "A", "D") + "Move disk 3 from D to S",
			strings.Replace(lines("{F} {T}\nYou moved disk {d} from {F} to {T}."), "A B",
				"A C\nYou moved disk 1 from A to C.\nA B", 1),
		}},
	})
}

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
		{"steps with a slip", Solved, []string{strings.Replace(lines("{i}. {F} -> {T}"), "5.", "9.", 1)}},
		{"a wrong disk as a label", Illegal, []string{
			wrongDisk("({d}) {F} to {T}"),
			wrongDisk("{F} -> {T} ({d})"),
			strings.Replace(lines("{d}: {F} -> {T}"), "3:", "4:", 1),
			strings.Replace(lines("{d}: {F} -> {T}"), "3:", "9:", 1),
			strings.Replace(lines("{F} -> {T} ({d})"), "(1)", "(0)", 1),
			wrongDisk("Scheibe {d} von {F} nach {T}"),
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
		{"", "1 0", "peg 1 is empty (if the tower should start on peg 1, use -from 2 -to 1, as -from counts from 1)"},
		{"-from 1", "B C", "peg B is empty"},
		{"-to 3", "B A", "peg B is empty"},
		{"-names Src,Tmp,DST -to dst", "tmp -> src", "peg Tmp is empty"},
	} {
		if v := verdictOn(t, "-n 1 "+c.flags, c.list); v.Outcome != Illegal || v.Reason != c.want {
			t.Errorf("%s %q: got %v", c.flags, c.list, v)
		}
	}
}

func TestAdviceToAListFromZeroSaysHowItCounts(t *testing.T) {
	const want = "the whole tower is on peg 1, which is not the goal (if it should be, use -to 2, as -to counts from 1)"
	if v := verdictOn(t, "-n 1", "0 1"); v.Reason != want {
		t.Errorf("got %v", v)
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

func TestThinkingIsDroppedUnderEachOfItsTags(t *testing.T) {
	for _, tag := range []string{"think", "thinking", "Thought", "REASONING"} {
		opening, closing := "<"+tag+">\n", "</"+tag+">"
		checkTexts(t, []textCase{
			{tag, Solved, []string{opening + "<answer>A->B</answer>\nA->B\n" + closing + lines(sentence)}},
			{tag + " never ends", Unreadable, []string{
				opening + "Perhaps <answer>" + lines(sentence) + "</answer> but",
				lines(sentence) + opening + "But wait",
			}},
			{tag + " after the answer", Solved, []string{
				"<answer>" + lines(sentence) + "</answer>" + opening + "<answer>A->B</answer>" + closing,
				"<answer>" + lines(sentence) + "</answer>" + opening + "A->B was",
				lines(sentence) + opening + "A->B\n" + closing,
			}},
			{tag + " among the moves", Solved, []string{
				strings.Replace(lines("{F}->{T}"), "\n", opening+"A->B"+closing, 2),
			}},
			{tag + " is never opened", Solved, []string{
				"A->B\n" + closing + lines(sentence),
				"A->B\n" + opening + opening + closing + "A->B\n" + closing + lines(sentence),
			}},
		})
		if v := verdictOn(t, "-n 3", "A->B\n"+opening+"\n"+closing+"\nA->B"); v.Outcome != Illegal || v.Line != 5 {
			t.Errorf("a fault below the thinking: got %v", v)
		}
	}
}

func TestThinkingEndsOnlyAtItsOwnTag(t *testing.T) {
	checkOutcomes(t, "-n 1", map[string]Outcome{
		"<think><reasoning>One disk.</reasoning>\n1 -> 3":                 Unreadable,
		"<think><reasoning>One disk.</reasoning>\n1 -> 2</THINK>\n1 -> 3": Solved,
		"<answer>\n1 3\n<think>But wait":                                  Unreadable,
		"1<think>or 2?</think>3":                                          Solved,
	})
}

func TestMarkedPartsAreNotJudgedByTheLast(t *testing.T) {
	for _, form := range []string{"moves = [%s]\n", "<answer>%s</answer>", "Final answer: %s\n"} {
		first, rest := fmt.Sprintf(form, "[1, 2], [1, 3]"), fmt.Sprintf(form, "[2, 3], [3, 1]")
		checkOutcomes(t, "-n 2 -join", map[string]Outcome{
			first + rest: Unreadable,
			rest:         Illegal,
			first + fmt.Sprintf(form, "[1, 2], [1, 3], [2, 3]"): Solved,
		})
	}
}

func TestNumbersInARemarkAreNoMove(t *testing.T) {
	moves := spell("{f}-{t}")
	all, allButOne := strings.Join(moves, ", "), strings.Join(moves[:6], ", ")
	checkTexts(t, []textCase{
		{"a count before the moves", Solved, []string{
			"7 moves: " + all, "(7 moves) " + all, "7 moves: " + lines("{F} to {T}"),
			"3 moves: 1-3, 1-2, 3-2\n4 moves: 1-3, 2-1, 2-3, 1-3",
		}},
		{"or a disk", Unreadable, []string{"7 moves " + all}},
		{"a range in a remark", Unreadable, []string{
			allButOne + "\ntook 1-3 tries", allButOne + "\n1 to 3 tries", allButOne + "\n(1-3 tries)",
			allButOne + ", it took 1-3 tries", "took 1-3 tries\n" + strings.Join(moves[1:], "\n"),
		}},
		{"words that moves have", Solved, []string{
			lines("go {f}-{t} now"), "I took " + all, all + " done", allButOne + "\nMove 1 to 3 finally",
		}},
	})
}

func TestAMoveAfterAQuestionCountsWhetherOrNotItIsLegal(t *testing.T) {
	for _, form := range []string{"{f} -> {t}", "{f} {t}", "{F}->{T}", "move({f}, {t})", sentence} {
		for _, bad := range []Move{{1, 0, 0}, {1, 0, 3}, {1, 3, 1}, {1, 1, 2}} {
			text := "How many rings? " + spellMove(form, 1, bad) + "\n" + lines(form)
			if v := verdictOn(t, "-n 3", text); v.Outcome == Solved {
				t.Errorf("%q: got %v", text, v)
			}
		}
	}
	checkOutcomes(t, "-n 3", map[string]Outcome{"How many? 1 -> 12\n" + lines("{f} -> {t}"): Unreadable})
	checkOutcomes(t, "-n 3", map[string]Outcome{
		"How many? C -> A\n" + lines("{F} -> {T}"): Illegal,
		"Goal: A -> C\n" + lines("{F} -> {T}"):     Unreadable,
	})
	tour, _, _ := toah(t, "solve -n 3 -format pairs", "")
	checkOutcomes(t, "-n 3 -pegs 4", map[string]Outcome{"java Tour 4 3\n" + tour: Solved, "Disks? 4 3\n" + tour: Unreadable})
	checkTexts(t, []textCase{{"numbers in a title", Solved, []string{
		"Disks and pegs: 3 3\n" + lines("{f} {t}"),
		"$ python3 tour.py 3 4\n" + lines("{f} {t}"),
		"C:\\>python tour.py 2 1\n" + lines("{f} {t}"),
		"Number of disks" + lines("{f} {t}"),
		"Lab 2, 2026\n" + lines("{f}, {t}"),
		"Due 3-12\n" + lines("{f}-{t}"),
	}}})
}

func TestADiskBeforeItsNounIsChecked(t *testing.T) {
	for _, form := range []string{"{d} ring goes from {F} to {T}", "Move {d} disk from {f} to {t}", "{i}. {d} disk: {F} -> {T}"} {
		count := strings.Replace(form, "{d}", "1", 1)
		oneWrong := spell(form)
		oneWrong[1] = spell(count)[1]
		checkOutcomes(t, "-n 3", map[string]Outcome{lines(form): Solved, lines(count): Solved, strings.Join(oneWrong, "\n"): Illegal})
	}
	for _, form := range []string{"{F}->{T} ({d} ring)", "{d}-ring {F}->{T}"} {
		count := strings.Replace(form, "{d}", "1", 1)
		oneWrong := strings.Replace(lines(form), "2", "3", 1)
		checkOutcomes(t, "-n 3", map[string]Outcome{lines(form): Solved, lines(count): Solved})
		if v := verdictOn(t, "-n 3", oneWrong); v.Outcome == Solved {
			t.Errorf("%q: got %v", oneWrong, v)
		}
	}
	checkOutcomes(t, "-n 3", map[string]Outcome{lines("{F} -> {T} (3 disk game)"): Solved, lines("3-ring tower: {f} to {t}"): Solved})
	checkOutcomes(t, "-n 3", map[string]Outcome{lines("Step {i} disk from {F} to {T}"): Solved, lines("{f} -> {t} disk moved"): Solved})
}

func TestACommentIsNoPartOfALinesShape(t *testing.T) {
	remarks := []string{"the small one", "not disk 3", "", "all 7 moves", "A -> C next", "x", "done"}
	for _, form := range []string{"g.move({f0}, {t0})  # ", "game.hop({f}, {t}); // ", "self.go({d}, '{F}', '{T}'),  # ", "Scheibe {d} von {F} nach {T} # "} {
		items := spell(form)
		for i, remark := range remarks {
			items[i] = strings.TrimRight(items[i]+remark, " #/")
		}
		checkOutcomes(t, "-n 3", map[string]Outcome{
			strings.Join(items, "\n"):                                 Solved,
			strings.Join(slices.Insert(items, 1, items[0]+"!"), "\n"): Illegal,
		})
	}
}

func TestOnlyWhatFollowsAMoveIsAComment(t *testing.T) {
	for _, form := range []string{
		"10:15:0{i} // {F} -> {T}",
		"00:01:0{i} # {f} nach {t}",
		"Scheibe {d} von Stab # {f} nach Stab # {t}",
	} {
		checkOutcomes(t, "-n 3", map[string]Outcome{lines(form): Solved, lines(form) + spell(form)[0]: Illegal})
	}
	items := spell("Scheibe # {d} von Stab # {f} nach Stab # {t}")
	items[2] += " # nicht 1 nach 2"
	checkOutcomes(t, "-n 3", map[string]Outcome{strings.Join(items, "\n"): Solved})
}

// Each wording has a second spelling, which one line may take.
var twoSpellings = [][2]string{
	{"Move from {F} to {T}", "Hop from {F} to {T}"},
	{"Leg schijf {d} van {f} op {t}", "Leg de schijf van {f} op {t}"},
	{"Polož kotouč z {F} na {T}", "Polož kotouč ze {F} na {T}"},
	{"Lleva el aro de {f} a {t}", "Luego pasa el aro de {f} a {t}"},
	{"把盘从{F}移到{T}", "再将盘从{F}放到{T}"},
	{"{f} -> {t}", "sitten {f} -> {t}"},
	{"{f} {t}", "{f}, {t}"},
}

func TestNoMixOfWordingAndMistakeGetsAFalseVerdict(t *testing.T) {
	t.Parallel()
	r := seeded()
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	for range 1500 {
		p := towers(3+r.IntN(2), 3)
		tour, tours := p.Tour()
		moves := slices.Collect(tours.Moves(tour))
		at := r.IntN(len(moves) + 1)
		want, legal := Solved, len(moves)
		if r.IntN(2) == 0 {
			b := p.Start.Clone()
			for _, m := range moves[:at] {
				b.mustApply(m)
			}
			bad := Move{anyDisk, 0, 0}
			for bad.From == bad.To || b.Check(bad) == nil {
				bad.From, bad.To = r.IntN(p.Pegs()), r.IntN(p.Pegs())
			}
			moves = slices.Insert(moves, at, Move{1, bad.From, bad.To})
			want, legal = Illegal, at
		}
		spellings, odd := twoSpellings[r.IntN(len(twoSpellings))], r.IntN(2)
		around := pick("@", "@", "{i}) @", "09:30:{i} // @", "@ (3 ring puzzle)")
		if spellings[0] == "{f} {t}" {
			around = "@"
		}
		text := pick("", "Hanoi\n", "How tall? ", fmt.Sprintf("$ ./tour %d 3\n", p.Pegs()))
		for i, m := range moves {
			form := spellings[0]
			if i == at {
				form = spellings[odd]
			}
			text += spellMove(strings.Replace(around, "@", form, 1), i+1, m) + "\n"
		}
		text += pick("", "That took 0.01 s\n")
		v := Verifier{Spec: specOf(p)}.Judge(text)
		isPlain := odd == 0 && want == Solved
		if (v.Outcome != want || v.Length != legal) && (v.Outcome != Unreadable || isPlain) {
			t.Fatalf("got %v, want %s after %d, for\n%s", v, want, legal, text)
		}
	}
}

// A studentsRun is some moves on three disks, and the stacks before and after each. Its last move may
// take a disk from underneath, which only a board or a named disk shows.
type studentsRun struct {
	moves  []Move
	boards [][3][]int
	want   Outcome
	legal  int
}

func randomRun(r *rand.Rand) studentsRun {
	moves := slices.Collect(NewTours(3, 3).TowerMoves(3, 0, 2))
	run := studentsRun{moves: moves, want: Solved, legal: len(moves)}
	switch r.IntN(3) {
	case 0:
		run.legal = 4 + r.IntN(3)
		run.moves, run.want = moves[:run.legal], Unfinished
	case 1: // disk 2 is under disk 1 then
		run.legal = 3 + r.IntN(2)
		run.moves, run.want = append(moves[:run.legal], Move{2, 1, 2 * (4 - run.legal)}), Illegal
	}
	stacks := [3][]int{{3, 2, 1}, {}, {}}
	run.boards = append(run.boards, stacks)
	for _, m := range run.moves {
		stacks[m.From] = slices.DeleteFunc(slices.Clone(stacks[m.From]), func(disk int) bool { return disk == m.Disk })
		stacks[m.To] = append(slices.Clone(stacks[m.To]), m.Disk)
		run.boards = append(run.boards, stacks)
	}
	return run
}

func (run studentsRun) spelled(form func(i int) string) (items []string) {
	for i, m := range run.moves {
		items = append(items, spellMove(form(i), i+1, m))
	}
	return items
}

func (run studentsRun) drawn(draw func(stacks [3][]int) string) (items []string) {
	for _, stacks := range run.boards {
		items = append(items, draw(stacks))
	}
	return items
}

func TestNoMixOfPrintingAndBugGetsAFalseVerdict(t *testing.T) {
	t.Parallel()
	r := seeded()
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	for range 1500 {
		run, joint, isPlain := randomRun(r), "\n", false
		var items []string
		switch r.IntN(5) {
		case 0:
			form := pick(`{"disk": {d}, "source": {f0}, "target": {t0}}`, "{'src': {f0}, 'dst': {t0}, 'disk': {d}}")
			items, isPlain = run.spelled(func(int) string { return form }), true
		case 1:
			form, smallest := pick("%v %v %v", "%v | %v | %v", "A: %v\nB: %v\nC: %v"), r.IntN(2)
			renumber := strings.NewReplacer("1", fmt.Sprint(smallest), "2", fmt.Sprint(smallest+1), "3", fmt.Sprint(smallest+2))
			items = run.drawn(func(s [3][]int) string { return renumber.Replace(fmt.Sprintf(form, s[0], s[1], s[2])) })
			isPlain = smallest == 1
		case 2:
			items = run.drawn(func(s [3][]int) string {
				pegOf := func(disk int) int {
					return slices.IndexFunc(s[:], func(stack []int) bool { return slices.Contains(stack, disk) })
				}
				return fmt.Sprintf("(%d, %d, %d)", pegOf(1), pegOf(2), pegOf(3))
			})
		case 3:
			usual, lastInFull := pick("Move disk {d} from peg {f} to peg {t}", "disk {d} to {t}"), r.IntN(4)
			joint = pick("\n", ". ", ", ")
			items = run.spelled(func(i int) string {
				if i <= lastInFull || i == run.legal {
					return usual
				}
				return "Move {d} to {t}"
			})
		case 4:
			form, at := pick("Move disk {d} from peg {f} to peg {t}", "{size} disk to peg {t}"), r.IntN(len(run.moves))
			items, joint = run.spelled(func(int) string { return form }), pick("\n", ". ", ", ")
			word := pick("Move", "disk", "from", "to", "peg")
			items[at] = strings.Replace(items[at], word, word+word[1:2], 1)
		}
		text := strings.Join(items, joint)
		v := Verifier{Spec: specOf(towers(3, 3))}.Judge(text)
		if (v.Outcome != run.want || v.Length != run.legal) && (v.Outcome != Unreadable || isPlain) {
			t.Fatalf("got %v, want %s after %d, for\n%s", v, run.want, run.legal, text)
		}
	}
}

func TestOnlyThreeLinesOrMoreHaveAShapeOfTheirOwn(t *testing.T) {
	for _, forms := range [][2]string{
		{sentence, "Disk {d} is moved to {T}"},
		{sentence, "{i}.5"},
		{"Move from {F} to {T}", "Gone from {F} to {T}"},
	} {
		for count, want := range map[int]Outcome{2: Unreadable, 3: Solved} {
			items := spell(forms[0])
			for i, other := range spell(forms[1])[:count] {
				items[i] += "\n" + other
			}
			checkOutcomes(t, "-n 3", map[string]Outcome{strings.Join(items, "\n"): want})
		}
	}
}

func TestATypedSentenceIsNeverLost(t *testing.T) {
	const full, sized = "Move disk {d} from peg {f} to peg {t}", "{size} disk to peg {t}"
	for _, joint := range []string{"\n", ". ", ", ", " then "} {
		changed := func(form string, at int, word, typo string) string {
			items := spell(form)
			items[at] = strings.Replace(items[at], word, typo, 1)
			return strings.Join(items, joint) + "."
		}
		shortened := func(form, short string) string {
			return strings.Join(append(spell(form)[:2], spell(short)[2:]...), joint)
		}
		checkTexts(t, []textCase{
			{"as they should be", Solved, []string{changed(full, 0, "", ""), changed(sized, 0, "", "")}},
			{"with a slip", Unreadable, []string{
				changed(full, 0, "from", "form"),
				"Q1) " + changed(full, 0, "to", "ot"),
				changed(sized, 6, "disk", "dsik"),
				changed("disk {d} goes to {T}", 6, "goes", "gos"),
			}},
			{"going on in short", Unreadable, []string{
				shortened(full, "Move {d} to {t}"),
				shortened(full, "Move {d} to {t}") + joint + "Move 2 to 1",
				shortened(sized, "{size} to peg {t}"),
			}},
		})
	}
	checkOutcomes(t, "-n 3", map[string]Outcome{
		"Move disk 1 from peg 1 to peg 3, Move peg 1 to peg 2, Move from 2 to 2": Illegal,
		"[" + commas("Move(src={f}, dst={t})") + "]":                             Unreadable,
	})
}

func TestRowsThatAreNoMovesAreNotIllegal(t *testing.T) {
	checkTexts(t, []textCase{
		{"states", Unreadable, []string{
			"[(0, 0, 0), (2, 0, 0), (2, 1, 0), (1, 1, 0), (1, 1, 2), (0, 1, 2), (0, 2, 2), (2, 2, 2)]",
			"1 1 3\n1 2 3\n1 2 2\n3 2 2",
		}},
		{"but every disk straight across is", Illegal, []string{"[[1, 0, 2], [2, 0, 2], [3, 0, 2]]"}},
		{"a drawing", Solved, []string{lines(sentence + "\n|  |  1\n4  3  2\n7  6  5"), lines("{d} {f} {t}\n|  |  |\n3  2  1\n=======")}},
		{"a board above the first move", Solved, []string{"A: 3 2 1\nB:\nC:\n" + lines("{f} {t}")}},
	})
	checkOutcomes(t, "-n 2", map[string]Outcome{"[(1, 1), (2, 1), (2, 3), (3, 3)]": Unreadable, "1 1, 1 2, 1 3, 2 3": Illegal})
}

func TestWhatIsOnlyALittleLikeAMoveIsPassedOver(t *testing.T) {
	checkTexts(t, []textCase{{"titles and footers", Solved, []string{
		"Date: 3-5\n" + lines("{f} -> {t}"),
		"Enter the two ends: A C\n" + lines("{F} -> {T}") + "Done: A -> C",
		"Hanoi 3 3\n" + lines("Siirrä {f} {t}"),
		"Aufgabe: von A nach C\n" + lines("Zug von {F} nach {T}"),
		lines("[log] 09:30:0{i} {f} till {t}") + "[log] 09:30:08 7 drag",
		lines("move({f}, {t})") + "// move(3, 1)",
		lines("Move from {F} to {T}\nGone from {F} to {T}"),
	}}})
}
