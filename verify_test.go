package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func (v Verdict) String() string {
	return fmt.Sprintf("%s after %d moves (line %d: %s; %s)", v.Outcome, v.Length, v.Line, v.Reason, v.ReadAs)
}

func verdictOn(t *testing.T, flags, list string) Verdict {
	t.Helper()
	out, errOut, status := toah(t, "verify -format json "+flags, list)
	var v Verdict
	if err := json.Unmarshal([]byte(out), &v); err != nil || status != v.Outcome.exitStatus() {
		t.Fatalf("exit %d with %s%s", status, out, errOut)
	}
	return v
}

func checkOutcomes(t *testing.T, flags string, wanted map[string]Outcome) {
	t.Helper()
	for text, want := range wanted {
		if v := verdictOn(t, flags, text); v.Outcome != want {
			t.Errorf("%q: got %v", text, v)
		}
	}
}

func TestSampleLists(t *testing.T) {
	for _, row := range readTable(t, "testdata/move-lists/index.tsv") {
		text := readFile(t, "testdata/move-lists/"+row[0])
		for _, text := range []string{
			text, strings.ToUpper(text), strings.ToLower(text), strings.TrimSpace(text), "My answer\n\n" + text,
			strings.ReplaceAll(text, "\n", "\r\n\r\n"),
			strings.ReplaceAll(text, "\n", "\r"),
			strings.ReplaceAll(text, " ", "\u00a0"),
		} {
			v := verdictOn(t, row[1], text)
			if v.Outcome != Outcome(row[2]) || row[3] != "" && (v.Length != atoi(t, row[3]) || v.Position != row[4]) {
				t.Errorf("%s: got %+v, want %v, for %q", row[0], v, row[2:5], text)
			}
		}
	}
}

// Verdicts joined by | are each acceptable. A flag that a message spells out must
// solve the list.
func TestHardAndEverydayLists(t *testing.T) {
	for _, folder := range []string{"testdata/hard-lists/", "testdata/everyday-lists/", "testdata/misread-lists/"} {
		for _, row := range readTable(t, folder+"index.tsv") {
			text := readFile(t, folder+row[0])
			for _, text := range []string{
				text,
				strings.ReplaceAll(text, "\n", "\r\n"),
				strings.ReplaceAll(text, "\n", "\n\n"),
			} {
				v := verdictOn(t, row[1], text)
				wrongEnd := v.Outcome != Unreadable && row[3] != "" &&
					(v.Length != atoi(t, row[3]) || v.Position != row[4])
				if !slices.Contains(strings.Split(row[2], "|"), string(v.Outcome)) || wrongEnd {
					t.Errorf("%s: got %+v, want %v", row[0], v, row[2:5])
				}
				if flag := spelledFlag.FindString(v.Reason); flag != "" &&
					verdictOn(t, row[1]+" "+flag, text).Outcome != Solved {
					t.Errorf("%s is not solved with %s", row[0], flag)
				}
			}
		}
	}
}

func TestTheCacheOfLinesChangesNoVerdict(t *testing.T) {
	usual := mostKnown
	defer func() { mostKnown = usual }()
	lists := [][2]string{
		{"-n 3", "10 30\n10 20\n30 20\n10 30\n20 10\n20 30\n10 30\n"},
		{"-n 3", "10 30\n10 20\n13\n12\n10 30"},
		{"-n 3", "1 3\n12 32\n1 3\n12 32"},
	}
	indexes, _ := filepath.Glob("testdata/*-lists/index.tsv")
	for _, index := range indexes {
		for _, row := range readTable(t, index) {
			lists = append(lists, [2]string{row[1], readFile(t, filepath.Join(filepath.Dir(index), row[0]))})
		}
	}
	gist := func(v Verdict) string { return fmt.Sprint(v.Outcome, " ", v.Length, " ", v.Position, " ", v.Line) }
	for _, list := range lists {
		mostKnown = usual
		cached := verdictOn(t, list[0], list[1])
		mostKnown = 0
		fresh := verdictOn(t, list[0], list[1])
		if gist(cached) != gist(fresh) {
			t.Errorf("%.200q is %v, and without the cache %v", list[1], cached, fresh)
		}
	}
}

func TestAPairIsADiskAndItsTargetOnlyWithoutWords(t *testing.T) {
	checkOutcomes(t, "-n 2", map[string]Outcome{
		"1 => 2\n2 => 3\n1 => 3":                     Unreadable,
		"[[1, 2], [2, 3], [1, 3]]":                   Unreadable,
		"1 => 2\n2 => 3\n1 => 3\n1 => 3":             Illegal,
		"from 1 to 2\nfrom 2 to 3\nfrom 1 to 3":      Illegal,
		"peg 1 -> peg 2, peg 2 -> peg 3, peg 1 -> 3": Illegal,
		"from,to\n1,2\n2,3\n1,3":                     Illegal,
	})
}

func TestADiskBesideEveryMoveIsChecked(t *testing.T) {
	for _, form := range []string{"{f}->{t}, turn {i}, disk {d}", "{F}->{T} ok disk {d}", "{F} to {T}; done; disk={d}"} {
		if v := verdictOn(t, "-n 3", lines(form)); v.Outcome != Solved {
			t.Errorf("%s: got %v", form, v)
		}
		if v := verdictOn(t, "-n 3", lines(strings.Replace(form, "{d}", "1", 1))); v.Outcome == Solved {
			t.Errorf("%s, always with disk 1: got %v", form, v)
		}
	}
}

func TestNumberedPairsInTwoColumnsAreNeverIllegal(t *testing.T) {
	for _, form := range []string{"{i}: {F} {T}", "{i}. {F} {T}", "{i}) {f} {t}", "{i}: {f} {t}", "{i}: {d} {F} {T}"} {
		for _, gap := range []string{"   ", "\t"} {
			moves := spell(form)
			var down, across string
			for row := range 3 {
				down += moves[row] + gap + moves[row+4] + "\n"
				across += moves[2*row] + gap + moves[2*row+1] + "\n"
			}
			if v := verdictOn(t, "-n 3", down+moves[3]); v.Outcome != Unreadable {
				t.Errorf("%q: got %v", down, v)
			}
			if v := verdictOn(t, "-n 3", across+moves[6]); v.Outcome != Solved {
				t.Errorf("%q: got %v", across, v)
			}
		}
	}
}

func TestMorePegsAreAdvisedWhereTheySolve(t *testing.T) {
	for _, c := range [][3]string{
		{"-n 2", "A->B, A->D, B->D", "-pegs 4"},
		{"-n 2", "12 14 24", "-pegs 4"},
		{"-n 3", "A->B, A->C, A->E, C->E, B->E", "-pegs 5"},
		{"-n 2", "A->B, A->D", ""},
		{"-n 2 -pegs 3", "A->B, A->D, B->D", ""},
		{"-from 2,1/-/-", "A->B, A->D, B->D", ""},
	} {
		if v := verdictOn(t, c[0], c[1]); v.Outcome == Solved || spelledFlag.FindString(v.Reason) != c[2] {
			t.Errorf("%q: got %v", c, v)
		}
	}
}

func TestATourOfAnotherSizeIsToldItsOwn(t *testing.T) {
	eight, _, _ := toah(t, "solve -n 8 -format pairs", "")
	for _, c := range [][3]string{
		{"-n 6 -stools 4", eight, "-n 8"},
		{"-n 9 -stools 4", eight, "-n 8"},
		{"-n 6", eight, "-n 8 -pegs 4"},
		{"-n 6", lines(sentence), "-n 3"},
		{"-n 2", lines("Move disk {d} to {T}"), "-n 3"},
		{"-n 6", "[2, 1] [] []\n[2] [1] []\n[] [1] [2]\n[] [] [2, 1]", "-n 2"},
		{"-n 6 -batch", `{"answer": "1 2, 1 3, 2 3"}`, "-n 2"},
		{"-batch", `{"disks": 6, "answer": "1 2, 1 3, 2 3"}`, ""},
		{"-n 6", "1 3, 1 3", ""},
		{"-from 3,2,1/-/-", "1 2, 1 3, 2 3", ""},
	} {
		v := verdictOn(t, c[0], c[1])
		if _, advice, _ := strings.Cut(v.Reason, "(it is solved with "); v.Outcome == Solved || strings.TrimSuffix(advice, ")") != c[2] {
			t.Errorf("%s, %.40q: got %v", c[0], c[1], v)
		}
	}
}

func TestAPegThatIsNotThereIsToldHowManyThereAre(t *testing.T) {
	const advice = "; the puzzle has 3 pegs, and -pegs sets that"
	for _, c := range [][3]string{
		{"-n 2", "1 2, 1 4, 1 4", "there is no peg 4" + advice},
		{"-n 2", "1 2, 1 4, 2 4", "there is no peg 4" + advice + " (it is solved with -pegs 4)"},
		{"-n 2", "A->B, A->E", "peg E is not one of A to C" + advice + printAdvice},
		{"-from 2,1/-/-", "1 2, 1 4", "there is no peg 4; the puzzle has 3 pegs"},
	} {
		if v := verdictOn(t, c[0], c[1]); v.Reason != c[2] {
			t.Errorf("%q: got %v", c, v)
		}
	}
}

func TestAMentionOfTheTagsIsNoMark(t *testing.T) {
	checkOutcomes(t, "-n 1", map[string]Outcome{
		"<answer>1 3</answer>\nIt is between <answer></answer> as asked.": Solved,
		"<answer>1 3</answer> I used `<answer>` and `</answer>`.":         Solved,
		"<answer>1 2</answer>\n<answer>...</answer> is what was asked":    Unfinished,
		"<answer>1 3</answer>\nNo, I give up.\n<answer></answer>":         Unreadable,
		"1 3\nMy answer: <answer> </answer>":                              Unreadable,
		"<answer>1 3</answer> or rather <answer>none</answer> at all":     Unreadable,
	})
}

var spelledFlag = regexp.MustCompile(`-(lines \d[\d,-]*|(columns|names) \w+,[\w,]+|names 0-|join|pegs \d+|(from \d+ -)?to \d+|from \d+)`)

// spellMove writes a move in a form with placeholders: {i} the step, {d} the
// disk, {F} {T} letters, {f} {t} numbers, {f0} {t0} numbers from 0.
func spellMove(form string, step int, m Move) string {
	sides, sizes := []string{"left", "middle", "right", ""}, []string{"", "smallest", "middle", "largest", ""}
	return strings.NewReplacer(
		"{i}", fmt.Sprint(step), "{d}", fmt.Sprint(m.Disk), "{size}", sizes[m.Disk],
		"{F}", "ABCD"[m.From:m.From+1], "{T}", "ABCD"[m.To:m.To+1], "{from}", sides[m.From], "{to}", sides[m.To],
		"{f}", fmt.Sprint(m.From+1), "{t}", fmt.Sprint(m.To+1), "{f0}", fmt.Sprint(m.From), "{t0}", fmt.Sprint(m.To),
	).Replace(form)
}

// spell writes the solution for three disks.
func spell(form string) (items []string) {
	tour, tours := towers(3, 3).Tour()
	for m := range tours.Moves(tour) {
		items = append(items, spellMove(form, len(items)+1, m))
	}
	return items
}

func lines(form string) string  { return strings.Join(spell(form), "\n") + "\n" }
func commas(form string) string { return strings.Join(spell(form), ", ") }

const sentence = "Move disk {d} from {F} to {T}"

var lineForms = []string{
	"{f} {t}",
	"{f},{t}",
	"{f}, {t}",
	"{f};{t}",
	"{f}\t{t}",
	"{f}-{t}",
	"{f} - {t}",
	"{f}->{t}",
	"{f} to {t}",
	"{f}.0,{t}.0",
	`"{f}","{t}",`,
	"{F}{T}",
	"{F}-{T}",
	"{F} => {T}",
	"{F} --> {T}",
	"{F}>{T}",
	"{F} to {T}",
	"{T} <- {F}",
	"{F} ➡️ {T}",
	`${F} \to {T}$`,
	"{F},{T}",
	"{F}–{T}",
	"{d} {f} {t}",
	"{d},{F},{T}",
	"{d} {F}->{T}",
	"{i} {F}->{T}",
	"{F} {T} {d}",
	"({f}, {t})",
	"[{d}, {f0}, {t0}],",
	"({d}, '{F}', '{T}')",
	"[{F} -> {T}]",
	"{i}. {f} {t}",
	"{i}) {f}->{t}",
	"{i}: {F} {T}",
	"({i}) {F} to {T}",
	"[{i}] {f} -> {t}",
	"#{i}: {F}->{T}",
	"{i} - {F} to {T}",
	"{i}.{F}->{T}",
	"1. {F} → {T}",
	"- {f} {t}",
	"* {F} -> {T}",
	"• " + sentence,
	"> " + sentence,
	"- [x] " + sentence,
	"| {d} | {F} | {T} |",
	"{i}\t" + sentence,
	"1.{i} " + sentence,
	"Step {i}: " + sentence,
	"Step {i} - {f} -> {t}",
	"Step {i} {F} {T}",
	"Move {i}: {f} -> {t}",
	"Move #{i}: disk {d}, {F} -> {T}",
	"Move {i} of 7: {F} to {T}",
	"Move {i}/7: {F}->{T}",
	"### Move {i}\n" + sentence,
	"**Step {i}.** Move **disk {d}** from `{F}` to `{T}`.",
	"## Step {i}: " + sentence + "\n- " + sentence,
	"Step {i}:\n{f} {t}",
	"Move {d} from {F} to {T}",
	"Move {d} from {f} to {t}",
	"Move from {F} to {T}",
	"Move {F} {T}",
	"move disk {d} {F} {T}",
	"Move disk {d} to {T} from {F}",
	"Move {d} to {t} from {f}",
	"From {F} to {T}",
	"From {F}, move disk {d} to {T}",
	"From {F} to {T}, move disk {d}",
	"From peg {f} to peg {t}: disk {d}",
	"To {T} from {F}",
	"from: {F}, to: {T}",
	"{F} -> {T} (disk {d})",
	"{f} -> {t}: disk {d}",
	"Disk {d}: {f} -> {t}",
	"Disk {d} ({F} -> {T})",
	"D{d}: {F}->{T}",
	"disk={d} from={f} to={t}",
	"Disk #{d} from Peg{f} to Peg{t}",
	"Disk {d} is moved from {F} to {T}",
	"Disk {d} goes from {F} to {T}",
	"Disk {d} on {F} moves to {T}",
	"Move disk {d} to {T}",
	"Put disk {d} on peg {t}",
	"Peg {F} -> Peg {T}",
	"Take disk {d} from {F} and put it on {T}",
	"Take the top disk off peg {f} and place it onto peg {t}.",
	"Pick up ring {d} from pole {F}, then drop it on pole {T}",
	"Move the top disk of tower {f} to tower {t}",
	"Move a disk from {F} to {T}",
	"Transfer disc {d} from stack {F} to stack {T}",
	"Moving disk {d} from {F} to {T}...",
	"Move the {size} disk from the {from} peg to the {to} peg",
	"Move disk {d} (the {size}) from {F} ({from}) to {T} ({to})",
	"Move the disk of size {d} from {F} to {T}",
	"Next, we carefully slide disk {d} from {F} over to {T}.",
	"I move disk {d} from {F} to {T}",
	"Move disk {d} from source {F} to destination {T}",
	"Move the {size} disk ({d}) from {F} to {T}",
	"Move one disk from [{F}] to [{T}]",
	"Move the top-most disk from {F} to {T}",
	"Move {i} ({F} → {T})",
	"Move {i} → Disk {d} from {F} to {T}",
	"move({F}, {T})",
	"moveDisk({d}, '{F}', '{T}');",
	"move_disk({f}, {t})",
	"Move(disk={d}, src={f0}, dst={t0})",
	`{"disk": {d}, "from": "{F}", "to": "{T}"}`,
	sentence + " (now 2 are left)",
	sentence + " to free the next one",
	sentence + ": A=[3,2], B=[], C=[1]",
	sentence + " -> [[3, 2], [], [1]]",
	"{f} -> {t}  [[3], [2], [1]]",
	"{F} to {T} [1] [2] [3]",
	"{F}->{T}: 3/2/1",
	sentence + " using the spare peg",
	sentence + " │ ok",
	sentence + "  # 1 -> 2",
	"{f} {t} // ok",
	sentence + " | 3 2 | | 1",
	sentence + ". State: A: 3 2; B: ; C: 1",
	"[{d}, {f0}, {t0}] - move disk {d} from {f0} to {t0}",
	sentence + "\n[3, 2] [] [1]",
	sentence + "\n[3, 2]\n[]\n[1]",
	sentence + "\nPeg 1: 3 2\nPeg 2:\nPeg 3: 1",
	sentence + "\nA | 3 2\nB |\nC | 1",
	sentence + "\nState: ([3, 2], [], [1])",
	sentence + "\n  |    |    |\n  2    |    |\n  3    |    1\n--------------\n  A    B    C",
	sentence + "\nDisk {d} is now on peg {T}.",
}

func TestWordings(t *testing.T) {
	for _, form := range lineForms {
		items := spell(form)
		if v := verdictOn(t, "-n 3", lines(form)); v.Outcome != Solved || v.Length != 7 {
			t.Errorf("%q: got %+v", form, v)
		}
		items[3], items[4] = items[4], items[3]
		if v := verdictOn(t, "-n 3", strings.Join(items, "\n")); v.Outcome == Solved {
			t.Errorf("%q with two moves swapped: got %+v", form, v)
		}
		if strings.Contains(form, "{d}") && !strings.Contains(form, "\n") {
			if v := verdictOn(t, "-n 3", lines(strings.ReplaceAll(form, "{d}", "1"))); v.Outcome == Solved {
				t.Errorf("%q with wrong disks: got %+v", form, v)
			}
		}
	}
}

// A textCase is some texts of one kind, for three disks. A solved one has seven moves.
type textCase struct {
	name  string
	want  Outcome
	texts []string
}

func checkTexts(t *testing.T, cases []textCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			for _, text := range c.texts {
				if v := verdictOn(t, "-n 3", text); v.Outcome != c.want || c.want == Solved && v.Length != 7 {
					t.Errorf("got %v, want %s, for\n%s", v, c.want, text)
				}
			}
		})
	}
}

func TestWholeTexts(t *testing.T) {
	list, text := "["+commas("[{d}, {f0}, {t0}]")+"]", lines("{i}. "+sentence)
	table := "| Step | Disk | From | To |\n|---|:-:|---|---|\n" + lines("| {i} | {d} | {F} | {T} |")
	code := "```python\ndef hanoi(n, a, c, b):\n    if n == 1:\n        move(a, c)\n        return [(a, c)]\n    print(f\"Move disk {n} from {a} to {c}\")\n\nmove(3, 'A', 'C', 'B')\n```\n"
	checkTexts(t, []textCase{
		{"moves on one line", Solved, []string{
			commas("{f} {t}"),
			commas("{f}-{t}"),
			commas("({f},{t})"),
			"Moves: " + commas("{F}->{T}"),
			"The solution is: " + commas("{F}{T}"),
			strings.Join(spell("{f},{t}"), " "),
			strings.Join(spell("{F}->{T}"), " "),
			strings.Join(spell("{f} {t}"), "; "),
			strings.Join(spell("{i}. {F}->{T}"), " "),
			strings.Join(spell(sentence+" to free the other disks"), ", then "),
			strings.Join(spell(sentence+"."), " Then "),
			"First, " + strings.Join(spell(sentence), ", then "),
			strings.Join(spell("move({f},{t})"), " "),
		}},
		{"brackets and JSON", Solved, []string{
			"[" + commas(`"{F}->{T}"`) + "]",
			"[" + commas("{F} -> {T}") + "]",
			"[" + commas(`"`+sentence+`"`) + "]",
			"[" + commas("Move({f}, {t})") + "]",
			"{" + commas("{{f}, {t}}") + "}",
			"(" + commas("({f} {t})") + ")",
			"[" + commas("[\n  {d},\n  {f0},\n  {t0}\n]") + "]",
			`\boxed{` + list + "}",
			"[" + commas(`{"to": {t}, "note": "a, b}", "from": {f}, "state": [[3, 2], [], [1]]}`) + "]",
			"[" + commas("{'step': {i}, 'fromPeg': '{F}', 'toPeg': '{T}'}") + "]",
			"[" + commas(`{"step": {i}, "move": "{F} to {T}"}`) + "]",
			"[" + commas(`{"move": [{d}, {f0}, {t0}]}`) + "]",
			"{\n \"from\": \"A\",\n \"answer\": {\"moves\": " + list + "},\n \"to\": \"C\"\n}",
		}},
		{"tables", Solved, []string{
			table,
			"| From | To |\n|--|--|\n| A | B |\n\nBetter:\n\n" + table + "| Total | 7 | | |\n\nDone, as asked.",
			table + "\n| Peg | Disks |\n|--|--|\n| 1 | 0 |\n| 3 | 3 |\n",
			"To;Disk size;Source peg\n" + lines("{T};{d};{F}\n;;"),
			"Report\nfrom\tto\n" + lines("{f}\t{t}"),
			"step disk from to\n" + lines("{i}  {d}  {f}  {t}"),
			"Move | From → To | State\n--|--|--\n0 | - | [3,2,1] [] []\n" + lines("{i} | {F} → {T} | [3,2] [] [1]"),
			"src,dst,note\n" + lines(`{f},{t},"a, b"`) + "Total,7\nA fine tour, with no waste.\nDisk 3 moves once, as it must.",
			"| # | Action | Source | Auxiliary | Target |\n|-|-|-|-|-|\n| 0 | Start | 3,2,1 | | |\n" + lines("| {i} | "+sentence+" | 3 | 2 | 1 |"),
		}},
		{"totals and colours", Solved, []string{
			"disk,from,to\n" + lines("{d},{f},{t}") + "Total,12,16\n", lines("\x1b[1;32m{f} {t}\x1b[0m"),
			"Move,Disk,From,To\n" + lines("{i},Disk {d},Peg {F},Peg {T}"),
			lines("{f} {t}") + "7\n",
			lines("{f} {t}") + "Total moves: 1,023\n7 moves, 2^3 - 1 = 7\n",
		}},
		{"rules or a plan first", Solved, []string{
			"The goal is to move all disks from A to C.\nA, B and C are the pegs.\nSource: A, Target: C\nRules:\n1. Move one disk at a time.\n2. Take the top disk from one peg and put it on another.\n" +
				"3. Never move disk 3 from A to B.\n\n" + text + "\nThe key step is moving disk 3 from A to C. Disk 1 moves 4 times.",
			"Plan:\n1. Move the top 2 disks from A to B\n2. Move the largest disk from A to C\n3. Move the 2 disks from B to C\n\nIn full:\n" + text,
		}},
		{"remarks among the moves", Solved, []string{
			strings.Replace(text, "5.", "**Move the two smaller disks from B to C**\n5.", 1),
			strings.Replace(text, "4.", "Now disk 3 is free, so it can go from A to C.\n4.", 1),
			"<think>\nMove disk 1 from A to B. No.\n</think>\nX -> Y means move a disk from X to Y.\n" + text + "- B – auxiliary\n",
		}},
		{"a closing remark", Solved, []string{
			text + "Tower moved from A to C in 7 steps",
			text + "Solved! A -> C complete",
			`\boxed{` + commas(`{F} \to {T}`) + "}",
			strings.Join(spell("{F}{T}"), " "),
		}},
		{"other brackets", Solved, []string{
			"[" + strings.Join(spell("[{f} {t}]"), " ") + "]",
			"(" + strings.Join(spell("({F} {T})"), "") + ")",
			"[" + strings.Join(spell("({f}, {t})"), "; ") + "]",
		}},
		{"code, drafts and retellings", Solved, []string{
			code + text, text + code, code + list, "Move disk 1 from A to\n" + list, list + "\nIn words:\n" + text,
			list + "\nThe format is [[disk, from, to], ...] and the states are [[[3,2,1],[],[]], [[3,2],[],[1]]].",
			"[[1, 0, 1], [2, 0\n\nNo, again:\n" + list,
			list + "\nHow it works:\n1. Move the top two disks from peg 0 to peg 1.\n2. Move disk 3 from peg 0 to peg 2.\n",
		}},
		{"a list cut short", Unfinished, []string{
			strings.TrimSuffix(list, "]"),
			strings.TrimSuffix(list, "]") + ", ...]",
			list[:30],
			list[:30] + "\n```\nThat is all.",
			list + "\nOr rather: [[1, 0",
			list + "\n[[1, 0, 2]]",
		}},
		{"dots, or a move too many", Unfinished, []string{
			"[[1, 0, 2], ..., [1, 0, 2]]",
			"[[1, 0, 2], [2, 0, 1], and so on",
			text + "...\n",
			text + "\nOne more:\nMove disk 1 from C to A",
			"A->C, A->B, ...",
			table + "| ... | ... | ... | ... |\n",
			table + "\nOne more:\n| 8 | 1 | C | A |\n",
			`{"moves": [{"from": 1, "to": 3}, {"from": 1, "to`, lines("{f} {t}") + "3 1",
		}},
		{"a disk or a peg that is not there", Illegal, []string{
			"Move disk 0 from A to C",
			"A D",
			"1 99999999999999999999",
			"Move disk 2 to C",
			"Move disk 9 to C",
			list + "\n[[2, 0, 1]]",
		}},
		{"code, or no list", Unreadable, []string{
			"",
			"[]",
			code,
			"moves.append([1, 0, 2])",
			`print("Move disk 1 from A to C")`,
			"moves = " + list + " * 2",
			"moves = " + list + "\nmoves += [[1, 2, 0]]",
		}},
		{"names and numbers in doubt", Unreadable, []string{
			"S -> D\nS -> X",
			"here -> there",
			"Move disk 1 from source to B",
			"A C\n1 2",
			"1 3\n2 1 2",
			"1 3 1 2 3 2",
			lines("{i} {f} {t}"),
			"A -> B -> C",
			"1\x003\x00",
		}},
		{"damaged lists and tables", Unreadable, []string{
			"[[1, 0, 2], [2, 0], [1, 2, 1]]",
			"[[1, 0, 2], oops, [2, 0, 1]]",
			"[[1, 0, -1]]",
			"[[1, 0, 2.5]]",
			list + "\n[" + commas("[{i}, {d}, {f0}, {t0}]") + "]",
			`[{"from": 1, "to": 3}, {"from": 1}]`,
			`[{"from": 1, "to": 3}, {"x": 1}]`,
			table + "| 8 | 1 | C | |\n",
			table + "| 8 | 1 | C | ? |\n",
			"from,to\n1,3,2\n",
			"disk,from\n1,3\n",
		}},
		{"lines that may be moves", Unreadable, []string{
			list + "\nThen move disk 1 from 2 to 0.",
			text + "Oh, and for luck I shift disk 1 from C to A.",
			text + "Move 2 disks from C to A",
			text + "undo",
			text + "Move the red ring to A",
			"1 0 0\n2 0 0\n3 0 0\n\n0 0 0\n2 0 0\n3 0 1",
			strings.Repeat("| | |\n2 | 1\n3 | 2\n1 | 3\n=====\n", 3),
			"List(" + strings.Join(spell("{{f},{t}}"), ",\n") + ")",
			text + "Actually, take that back.",
			text + "C[1] => A",
			text + "if x == 1: move disk 1 from C to A",
			"A to C / B",
		}},
		{"rival lists", Unreadable, []string{
			"Nr,Width,From,To\n" + lines("{i},{t},{F},{T}"),
			`{"moves": [], "best": ` + list + "}",
			`{"out": "moves = [[2,0,2]]"}` + "\n" + `{"out": "` + list + `"}`,
		}},
		{"stray words", Unreadable, []string{
			lines("{f} {t}") + "3 1 oops",
			text + "All disks are home, so move disk 1 from C to A.",
			"From,To\nA,C\nfoo,B\nA,B\n",
		}},
	})
}

// A damaged move among good ones must never be passed over.
func TestDamageIsNeverSkipped(t *testing.T) {
	for form, damaged := range map[string][]string{
		"{f} {t}": {
			"1",
			"1 x",
			"1 ?",
			"? 3",
			"1 3x",
			"1.3",
			"-1 3",
			"1 -3",
			"1 3.5",
			"1 three",
			"1 ->",
			"1 3 2 1",
			"1,",
		},
		"{F} -> {T}": {
			"A ->",
			"-> C",
			"A -> ?",
			"? -> C",
			"A",
			"A -> Z",
			"A -> C or B",
			"A -> 3",
			"A ~> C",
			"A <-> C",
			"A -> CC",
		},
		"move({f},{t})": {"move(1,)", "move(1", "move(,3)", "move()"},
		"{i}. " + sentence: {
			"Move disk 2 from A",
			"Move disk 2",
			"Move disk",
			"Move disk 2 from to B",
			"Move disk 2 from A to somewhere",
			"Move disk x from A to B",
			"4. Move disk 2 form A to B",
			"Mvoe disk 2 from C to B",
			"Move dsk 2 from C to B",
			"Disk 2 from A",
			"Disk 2 moved",
			"Move disks 1 and 2 from A to B",
			"Move disk 1 and 2 from A to B",
			"Move disk -1 from A to B",
			"From A to",
			"Move disk 2 from A to a spare peg",
			"Move the blue disk from C to B",
		},
	} {
		items := spell(form)
		for _, line := range damaged {
			text := strings.Join(items[:4], "\n") + "\n" + line + "\n" + strings.Join(items[4:], "\n")
			if v := verdictOn(t, "-n 3", text); v.Outcome != Unreadable || v.Line != 5 {
				t.Errorf("%q among %q: got %+v", line, form, v)
			}
		}
	}
}

func TestFlagsSettleAmbiguity(t *testing.T) {
	named := func(a, b, c string) string {
		return strings.NewReplacer("A", a, "B", b, "C", c).Replace(lines("{F} -> {T}"))
	}
	for flags, text := range map[string]string{
		"-columns step,from,to":        lines("{i} {f} {t}"),
		"-columns from,to":             strings.Join(spell("{f} {t}"), " "),
		"-columns from,to,disk":        "[" + commas("[{f}, {t}, {d}]") + "]",
		"-columns step,from,to,disk":   lines("{i},{f},{t},{d}"),
		"-join":                        "Part one: [[1,3],[1,2],[3,2]]\nPart two: [[1,3],[2,1],[2,3],[1,3]]",
		"-lines 1-4,6-":                strings.Replace(lines("{F} {T}"), "B A", "B\nB A", 1),
		"-lines 3-9":                   "A B\nA B\n" + lines("{F} {T}") + "C A\n",
		"-names Here,Aux,There":        named("here", "aux", "there"),
		"-names t1,t10,t_2 -to T_2":    named("T1", "T10", "T_2"),
		"-names 10,20,30":              named("10", "20", "30"),
		"-names c,b,a":                 named("C", "B", "A"),
		"-names früh,mitte,spät -to 3": named("Früh", "Mitte", "Spät"),
	} {
		if verdictOn(t, "-n 3", text).Outcome == Solved {
			t.Errorf("solved without %s:\n%s", flags, text)
		}
		if v := verdictOn(t, "-n 3 "+flags, text); v.Outcome != Solved {
			t.Errorf("%s: got %+v for\n%s", flags, v, text)
		}
	}
}

func TestVerifyReadsWhatToahWrites(t *testing.T) {
	for _, puzzle := range []string{
		"-pegs 3 -n 0",
		"-pegs 3 -n 1",
		"-pegs 3 -n 6",
		"-pegs 4 -n 4 -from 2 -to 1",
		"-pegs 11 -n 3",
		"-from 4,1/-/3,2/- -to -/4,3/1/2",
	} {
		for _, command := range []string{
			"solve", "solve -format pairs", "solve -format json", "solve -animate -delay 0", "play -delay 0",
			"search",
			"search -trace full -algo astar",
			"search -algo dfs",
			"search -algo best -heuristic misplaced",
			"search -algo prove -format json",
			"search -trace progress", "search -format pairs", "search -format json", "search -algo all -format json",
		} {
			if strings.Contains(puzzle, "/") && strings.Contains(command, "prove") {
				continue
			}
			for _, columns := range []string{"80", "10"} {
				t.Setenv("COLUMNS", columns)
				out, _, _ := toah(t, command+" "+puzzle, "finish\n")
				if v := verdictOn(t, puzzle, out); v.Outcome != Solved {
					t.Errorf("%s %s: got %+v", command, puzzle, v)
				}
				if strings.Contains(command, "pairs") {
					continue
				}
				alone, other := verdictOn(t, "", out), verdictOn(t, "-n 9", out)
				if alone.Outcome != Solved || other.Outcome != Unreadable {
					t.Errorf("%s %s: got %v without flags, and %v with wrong ones", command, puzzle, alone, other)
				}
			}
		}
	}
	if v := verdictOn(t, "", readFile(t, version1)); v.Outcome != Unfinished || v.Length != 3 {
		t.Errorf("a saved game: got %+v", v)
	}
	out, _, _ := toah(t, "search -n 5 -trace full -max-states 40", "")
	if v := verdictOn(t, "-n 5", out); v.Outcome != Unreadable {
		t.Errorf("a trace with no solution: got %+v", v)
	}
}

// On many pegs, numbers such as 12 could be taken for a pair.
func TestEveryFormatReadsBackOnAnyNumberOfPegs(t *testing.T) {
	t.Parallel()
	r, saved := seeded(), filepath.Join(t.TempDir(), "game.toah")
	check := func(p Puzzle, commands ...string) {
		flags := fmt.Sprintf(" -from %v -to %v", p.Start, p.Goal)
		for _, command := range commands {
			name, _, _ := strings.Cut(command, " -format")
			stated, _, _ := toah(t, strings.NewReplacer("-explain", "", "-animate", "").Replace(name)+" -format pairs"+flags, "")
			out, _, _ := toah(t, command+flags, "")
			if v := (Verifier{Spec: specOf(p)}).Judge(out); v.Outcome != Solved ||
				v.Length != strings.Count(stated, "\n") {
				t.Errorf("%s%s: got %v", command, flags, v)
			}
		}
	}
	counts := []int{21, 26, 27, 31, 32, 33, 34, 47, 63, 64, 65, 66, 83, 99, maxPegs} // around the limits of letters and bits
	for pegs := 3; pegs <= 20; pegs++ {
		counts = append(counts, pegs)
	}
	for _, pegs := range counts {
		disks := min(pegs-1, 30)
		check(Puzzle{NewTower(pegs, disks, r.IntN(pegs)), NewTower(pegs, disks, r.IntN(pegs))},
			"solve", "solve -format pairs", "solve -format json", "solve -explain",
			"search -algo prove -format json", "search -algo prove -format pairs")
		check(randomPuzzle(r, pegs, r.IntN(2)), "solve -animate -delay 0", "search", "search -trace full",
			"search -format pairs")
		check(randomPuzzle(r, pegs, 3), "search -algo best", "search -algo best -format pairs",
			"search -algo best -format json")

		game := NewGame(randomPuzzle(r, pegs, 6))
		for range 20 {
			legal := game.Board.LegalMoves()
			game.Play(legal[r.IntN(len(legal))])
		}
		if err := saveGame(saved, game); err != nil {
			t.Fatal(err)
		}
		record, _ := json.Marshal(map[string]string{
			"from":   game.Start.String(),
			"to":     game.Goal.String(),
			"answer": readFile(t, saved),
		})
		for flags, text := range map[string]string{"": readFile(t, saved), "-batch": string(record)} {
			if v := verdictOn(t, flags, text); v.Length != 20 || v.Position != game.Board.String() ||
				(v.Outcome == Solved) != game.Won() {
				t.Errorf("got %v for %s", v, text)
			}
		}
	}
}

func TestLongLines(t *testing.T) {
	for _, command := range []string{"solve -format json", "solve -format pairs"} {
		out, _, _ := toah(t, command+" -pegs 3 -n 15", "")
		if v := verdictOn(t, "-n 15", strings.ReplaceAll(out, "\n", ", ")); v.Outcome != Solved {
			t.Errorf("%s: got %+v", command, v)
		}
	}
}

func FuzzVerify(f *testing.F) {
	samples, _ := filepath.Glob("testdata/*-lists/*")
	for _, sample := range samples {
		f.Add(readFile(f, sample))
	}
	for _, form := range slices.Concat(lineForms, shapedForms) {
		f.Add(lines(form))
	}
	f.Add("Move two disks to B\n[[1, 3]]\n1 3\n1. 1 2")
	f.Add("2 cheeses, 2 stools.\n1 2")
	f.Add(`{"a": {"moves": [{"move": "A->C"}, {"from": 1, "to": 2}]}}`)
	v := Verifier{Spec: specOf(towers(3, 3))}
	f.Fuzz(func(t *testing.T, text string) {
		verdict := v.Judge(text)
		verdict.measure(NewDistances(feeble))
		if verdict.Outcome == Solved && (verdict.Length < 7 || !verdict.board.Equal(verdict.puzzle.Goal)) {
			t.Errorf("solved in %d moves at %v", verdict.Length, verdict.board)
		}
		if verdict.Outcome != Solved && verdict.Reason == "" ||
			verdict.Line > 1+strings.Count(text, "\n")+strings.Count(text, "\r") {
			t.Errorf("got %+v", verdict)
		}
	})
}

func TestWastedMovesMatchBruteForce(t *testing.T) {
	r := seeded()
	for _, size := range [][2]int{{3, 5}, {4, 5}, {5, 4}} {
		goal := randomBoard(r, size[0], size[1])
		distance, full, partial := bruteForce(goal), NewDistances(quick), NewDistances(feeble)
		for range 200 {
			p := Puzzle{randomBoard(r, size[0], size[1]), goal}
			b, text, want := p.Start.Clone(), "", 0
			for i := range 1 + r.IntN(25) {
				before, legal := distance[b.String()], b.LegalMoves()
				m := legal[r.IntN(len(legal))]
				if r.IntN(6) > 0 && before > 0 {
					m = slices.Collect(full.Way(context.Background(), Puzzle{b, goal}).Moves)[0]
				}
				b.mustApply(m)
				text += string(appendPair(nil, m))
				if want == 0 && distance[b.String()] >= before {
					want = i + 1
				}
			}
			v := Verifier{Spec: specOf(p), Hints: Hints{Names: strings.Split("1,2,3,4,5", ",")[:size[0]]}}.Judge(text)
			unsure := v
			v.measure(full)
			if v.FirstWasted != want || v.Fewest.Int64() != int64(distance[p.Start.String()]) ||
				v.MovesLeft.Int64() != int64(distance[b.String()]) {
				t.Fatalf("%v to %v by %q: fewest %v, left %v, first wasted %d, want %d",
					p.Start, goal, text, v.Fewest, v.MovesLeft, v.FirstWasted, want)
			}
			unsure.measure(partial)
			if unsure.FirstWasted != want && unsure.FirstWasted != 0 {
				t.Fatalf("%v to %v by %q: with little effort, first wasted %d, want %d",
					p.Start, goal, text, unsure.FirstWasted, want)
			}
		}
	}
}

func TestFaultsHaveNames(t *testing.T) {
	for list, want := range map[string]string{
		"9 1 2":    "no-such-disk",
		"1 4":      "no-such-peg",
		"1 1":      "same-peg",
		"2 3":      "empty-peg",
		"2 1 3":    "not-on-top",
		"1 3\n1 3": "larger-on-smaller",
		"1 3":      "",
	} {
		if v := verdictOn(t, "-n 3", list); v.Fault != want {
			t.Errorf("%q: got %q", list, v.Fault)
		}
	}
}

func TestPegsFromZeroOnAnyNumber(t *testing.T) {
	for pegs := 3; pegs <= 12; pegs++ {
		flags := fmt.Sprintf("-n 1 -from 2 -pegs %d", pegs)
		list := fmt.Sprintf("[[1, 1, %d]]", pegs-1) // which never touches peg 0
		if v := verdictOn(t, flags, list); v.Outcome != Unreadable || !strings.Contains(v.Reason, "-names 0-") {
			t.Errorf("%d pegs: got %v", pegs, v)
		}
		if v := verdictOn(t, flags+" -names 0-", list); v.Outcome != Solved {
			t.Errorf("%d pegs from 0: got %v", pegs, v)
		}
	}
}

func TestAShowEndsInTheListsOwnVerdict(t *testing.T) {
	namesFlag := regexp.MustCompile(`-names \S+`)
	indexes, _ := filepath.Glob("testdata/*-lists/index.tsv")
	for _, index := range indexes {
		for _, row := range readTable(t, index) {
			list := readFile(t, filepath.Join(filepath.Dir(index), row[0]))
			verdict, _, want := toah(t, "verify "+row[1], list)
			out, _, status := toah(t, "verify -animate -delay 0 "+row[1], list)
			frames, isLast := strings.CutSuffix(out, verdict)
			if !isLast || status != want || (frames == "") != (want == exitUsage) {
				t.Fatalf("%s: exit %d with\n%s", row[0], status, out)
			}
			if frames == "" {
				continue
			}
			v, names := verdictOn(t, row[1], list), namesFlag.FindString(row[1])
			if strings.Contains(v.ReadAs, "pegs numbered from 0") { // the show may end before it names peg 0
				names = "-names 0-"
			}
			back := verdictOn(t, names, out)
			if back.Outcome != Unreadable && (back.Position != v.Position || back.Fault != v.Fault) {
				t.Errorf("%s is %v, and its show reads back as %v", row[0], v, back)
			}
		}
	}
}

func TestAShowLingersAtTheFirstWastedMoveAndAtTheFault(t *testing.T) {
	v := Verifier{Spec: specOf(towers(3, 2))}.Judge("A->B, B->C, A->B, B->C")
	v.measure(NewDistances(quick))
	var held []string
	for frame := range v.show().Frames {
		if frame.Holds {
			held = append(held, linesOf(frame.Draw(usualRoom))[:2]...)
		}
	}
	if want := []string{
		"Move 2 of 4: disk 1, B -> C",
		"This is the first that does not bring the goal nearer.",
		"Move 4 of 4: B -> C",
		"Move 4 is illegal: disk 2 is larger than disk 1, so it cannot go on peg C",
	}; !slices.Equal(held, want) {
		t.Errorf("got %q", held)
	}
}

func TestTheLastFrameHasOnlyWhatTheListSays(t *testing.T) {
	for list, want := range map[string]string{
		"disk 1 to B\ndisk 7 to C":               "Move 2 is illegal: there is no disk 7: they count from 1, the smallest, to 2",
		"[2, 1] [] []\n[2] [1] []\n[] [] [2, 1]": "Move 2 is illegal: no one move leads to this board",
	} {
		frames := slices.Collect(Verifier{Spec: specOf(towers(3, 2))}.Judge(list).show().Frames)
		before, last := frames[1].Draw(usualRoom), frames[len(frames)-1].Draw(usualRoom)
		if !strings.HasPrefix(before, "Move 1 of 2:") || linesOf(last)[0] != want {
			t.Errorf("%q: got\n%s%s", list, before, last)
		}
	}
}

// callForms are a turn with one tool call, and its result, in each API: @ is the arguments, and % the tool.
var callForms = map[string]string{
	"tool_calls":    `{"role": "assistant", "content": null, "tool_calls": [{"function": {"name": "%", "arguments": @}}]}, {"role": "tool", "content": "ok"}`,
	"function_call": `{"role": "assistant", "content": null, "function_call": {"name": "%", "arguments": @}}, {"role": "function", "content": "ok"}`,
	"blocks": `{"role": "assistant", "content": [{"type": "text", "text": "Move disk 1 from B to C"}, {"type": "tool_use", "name": "%", "input": @}]},` +
		`{"role": "user", "content": [{"type": "tool_result", "content": "ok"}]}`,
	"items": `{"type": "message", "role": "assistant", "content": "1 -> 3"}, {"type": "function_call", "name": "%", "arguments": @},` +
		`{"type": "function_call_output", "output": "ok"}`,
	"both":             `{"type": "ai", "content": [{"type": "tool_use", "name": "%", "input": @}], "tool_calls": [{"name": "%", "args": @}]}`,
	"mcp_call":         `{"type": "mcp_call", "name": "%", "arguments": @, "output": "ok"}`,
	"custom_tool_call": `{"type": "custom_tool_call", "name": "%", "input": @}, {"type": "custom_tool_call_output", "output": "ok"}`,
	"parts":            `{"role": "model", "parts": [{"functionCall": {"name": "%", "args": @}}]}, {"role": "user", "parts": [{"functionResponse": {}}]}`,
	"parts in Python":  `{"role": "model", "parts": [{"text": null, "function_call": {"name": "%", "args": @}}]}, {"role": "user", "parts": [{"function_response": {}}]}`,
}

func TestToolCallsOverSeveralTurnsAreOneList(t *testing.T) {
	const user = `{"role": "user", "content": "Go on."}`
	says := func(text string) string { return fmt.Sprintf(`{"role": "assistant", "content": %q}`, text) }
	for api, form := range callForms {
		call := func(tool, arguments string) string {
			return strings.NewReplacer("%", tool, "@", arguments).Replace(form)
		}
		move := func(from, to int) string { return call("move", fmt.Sprintf(`{"from": %d, "to": %d}`, from, to)) }
		list := func(moves string) string { return call("submit", `{"moves": [`+moves+`]}`) }
		a, b, c, bad := move(1, 2), move(1, 3), move(2, 3), move(2, 1)
		const plan = `{"role": "assistant", "content": "1 2, 1 3, 2 3", "tool_calls": [{"name": "move", "args": {"from": 1, "to": 3}}]}`
		for _, c := range []struct {
			name   string
			want   Outcome
			length int
			turns  []string
		}{
			{"a move a turn", Solved, 3, []string{a, call("look", `{}`), b, c}},
			{"words in closing", Solved, 3, []string{a, b, c, says("Last, 2 to 3.")}},
			{"a recap in closing", Solved, 3, []string{a, b, c, says("1 -> 3, 2 -> 3")}},
			{"a recap of a wrong game", Unreadable, 0, []string{a, b, b, says("1 -> 3, 1 -> 3")}},
			{"a list in closing", Solved, 3, []string{b, b, says("1 -> 2, 1 -> 3, 2 -> 3")}},
			{"a mark in closing", Unfinished, 1, []string{a, b, c, says("<answer>1 2</answer>")}},
			{"a plan beside a call", Unfinished, 2, []string{a, plan}},
			{"asked for each", Solved, 3, []string{a, user, b, user, c}},
			{"asked for each, with a fault", Illegal, 1, []string{a, user, a, user, c}},
			{"under another role", Solved, 3, []string{a, strings.NewReplacer(`"assistant"`, `"agent"`, `"model"`, `"agent"`, `"ai"`, `"agent"`).Replace(b), c}},
			{"told to go on", Solved, 3, []string{a, b, user, c}},
			{"asked afterwards", Solved, 3, []string{a, b, c, user, says("Yes.")}},
			{"a wrong move first", Illegal, 0, []string{bad, a, b, c}},
			{"only a start", Unfinished, 2, []string{a, b}},
			{"asked to try again", Solved, 3, []string{b, b, user, a, b, c}},
			{"wrong again", Unreadable, 0, []string{b, b, user, a, a}},
			{"a reset", Unreadable, 0, []string{b, call("reset", `{}`), a, b, c}},
			{"a question first", Unreadable, 0, []string{call("is_legal", `{"from": 1, "to": 2}`), a, b, c}},
			{"questions in place of moves", Unreadable, 0, []string{a, call("is_legal", `{"from": 1, "to": 3}`), c}},
			{"and after a new try", Unreadable, 0, []string{b, user, a, call("is_legal", `{"from": 1, "to": 3}`), c}},
			{"three calls and one new try", Unreadable, 0, []string{b, user, a, a}},
			{"a call that is no move", Unreadable, 0, []string{a, call("move", `{"from": 2}`), b, c}},
			{"a call with no arguments", Unreadable, 0, []string{a, b, c, call("move", `{}`)}},
			{"a fault before such a call", Illegal, 1, []string{a, a, call("move", `{}`)}},
			{"a whole list, put right", Solved, 3, []string{list("[1, 3], [1, 3]"), list("[1, 2], [1, 3], [2, 3]")}},
			{"a whole list, wrong again", Unfinished, 2, []string{list("[1, 3], [1, 3]"), list("[1, 2], [1, 3]")}},
			{"a list in parts", Solved, 3, []string{list("[1, 2], [1, 3]"), list("[2, 3]")}},
			{"a wrong list in parts", Unreadable, 0, []string{list("[1, 2], [1, 3]"), list("[2, 1], [2, 1]")}},
		} {
			chat := `{"messages": [` + user + ", " + strings.Join(c.turns, ", ") + "]}"
			for _, flags := range []string{"-n 2", "-n 2 -batch"} {
				if v := verdictOn(t, flags, chat); v.Outcome != c.want || v.Length != c.length {
					t.Errorf("%s, %s, %s: got %v", api, c.name, flags, v)
				}
			}
		}
	}
}

func TestCallsInTheResponseFollowThoseOfThePrompt(t *testing.T) {
	turn := func(from, to int) string {
		return fmt.Sprintf(`{"role": "assistant", "tool_calls": [{"name": "move", "args": {"from": %d, "to": %d}}]}`, from, to)
	}
	const result = `, {"role": "tool", "content": "ok"}`
	before := turn(1, 2) + result + ", " + turn(1, 3) + result
	for prompt, want := range map[string]Outcome{
		before:                              Solved,
		before + ", " + turn(2, 3):          Solved,
		before + ", " + turn(2, 3) + result: Illegal,
	} {
		record := `{"messages": [` + prompt + `], "response": {"choices": [{"message": ` + turn(2, 3) + `}]}}`
		checkOutcomes(t, "-n 2", map[string]Outcome{record: want})
		checkOutcomes(t, "-n 2 -batch", map[string]Outcome{record: want})
	}
	const user = `{"role": "user", "content": "Go."}`
	reply := func(from, to int) string { return `{"choices": [{"message": ` + turn(from, to) + `}]}` }
	for record, want := range map[string]Outcome{
		reply(2, 3): Unreadable,
		reply(1, 3): Unreadable,
		`{"messages": [` + before + `], "input": [` + strings.Repeat(user+", ", 4) + user + `], "response": ` + reply(2, 3) + "}": Solved,
		`{"responses": [` + reply(1, 2) + ", " + reply(1, 3) + ", " + reply(2, 3) + "]}":                                          Unreadable,
		`{"history": [` + user + ", " + before + `], "response": ` + reply(2, 3) + "}":                                            Unreadable,
		`{"messages": [` + user + `], "response": ` + reply(2, 3) + "}":                                                           Illegal,
	} {
		for _, flags := range []string{"-n 2", "-n 2 -batch"} {
			if v := verdictOn(t, flags, record); v.Outcome != want || want == Unreadable && !strings.HasSuffix(v.Reason, `"messages"`) {
				t.Errorf("%s, %s: got %v", flags, record, v)
			}
		}
	}
	checkOutcomes(t, "-n 1", map[string]Outcome{reply(1, 3): Solved})
}

// callChat has a user's message, and then a turn for each call's arguments.
func callChat(arguments ...string) string {
	turns := []string{`{"role": "user", "content": "Go."}`}
	for _, text := range arguments {
		turns = append(turns, strings.NewReplacer("%", "move", "@", text).Replace(callForms["tool_calls"]))
	}
	return `"messages": [` + strings.Join(turns, ", ") + "]"
}

func TestARetryKeepsTheCalls(t *testing.T) {
	fromZero := callChat(`{"from": 0, "to": 1}`, `{"from": 0, "to": 2}`, `{"from": 1, "to": 2}`)
	checkOutcomes(t, "-batch", map[string]Outcome{`{"start": [[2, 1], [], []], "goal": 2, ` + fromZero + "}": Solved})
	neverZero := "{" + callChat(`{"from": 1, "to": 2}`) + "}"
	for _, flags := range []string{"-n 1 -from 2", "-n 1 -from 2 -batch"} {
		if v := verdictOn(t, flags, neverZero); !strings.Contains(v.Reason, "solved with -names 0-") {
			t.Errorf("%s: got %v", flags, v)
		}
	}
}

func TestAChatsOwnPuzzleMustAgreeWithTheFlags(t *testing.T) {
	chat := `{"from": "1/-/-", "to": "-/1/-", ` + callChat(`{"from": 1, "to": 2}`) + "}"
	for flags, want := range map[string]Outcome{"": Solved, "-n 1 -to 2": Solved, "-n 1 -to 3": Unreadable} {
		checkOutcomes(t, flags, map[string]Outcome{chat: want})
	}
}

// manyChoices is a record with some calls that come to nothing, and then choices of the last call.
func manyChoices(calls, choices int, last func(choice int) string) string {
	var list []string
	for i := range choices {
		list = append(list, fmt.Sprintf(`{"message": {"role": "assistant", "tool_calls": [{"id": "c%d", "name": "move", "args": %s}]}}`, i, last(i)))
	}
	detour := slices.Repeat([]string{`{"from": 1, "to": 2}`, `{"from": 2, "to": 1}`}, calls/2)
	return "{" + callChat(detour...) + `, "response": {"choices": [` + strings.Join(list, ", ") + "]}}"
}

func TestChoicesThatAreAlikeShareAVerdict(t *testing.T) {
	alike := manyChoices(4, 200, func(i int) string { return fmt.Sprintf(`{"from": 1, "to": %d}`, 3-i%2) })
	verdicts := verdictsOn(t, "-n 1", alike)
	for i, v := range verdicts {
		if want := []Outcome{Solved, Unfinished}[i%2]; v.Outcome != want || len(verdicts) != 200 {
			t.Fatalf("choice %d of %d: got %v", i, len(verdicts), v)
		}
	}
	unlike := manyChoices(4, 129, func(i int) string { return fmt.Sprintf(`{"from": 1, "to": 3, "why": "x%d"}`, i) })
	if v := verdictsOn(t, "-n 1", unlike); v[127].Outcome != Solved || !strings.Contains(v[128].Reason, "over 128") {
		t.Errorf("got %v", v[127:])
	}
}

func TestUTF16IsRefusedWithAWayRound(t *testing.T) {
	if v := verdictOn(t, "-n 1", "\xff\xfe1\x00 \x003\x00"); v.Outcome != Unreadable || !strings.Contains(v.Reason, "pipe the program") {
		t.Errorf("got %v", v)
	}
	t.Chdir(t.TempDir())
	os.WriteFile("set", []byte("\xff\xfe{\x00}\x00"), 0o666)
	if _, errOut, _ := toah(t, "verify -batch -puzzles set", ""); !strings.Contains(errOut, "cmd /c") || strings.Contains(errOut, "pipe") {
		t.Errorf("got %s", errOut)
	}
}
