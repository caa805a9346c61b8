package main

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
)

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
					m = slices.Collect(full.Way(Puzzle{b, goal}).Moves)[0]
				}
				b.mustApply(m)
				if text += string(appendPair(nil, m)); want == 0 && distance[b.String()] >= before {
					want = i + 1
				}
			}
			v := Verifier{specOf(p), Hints{Names: strings.Split("1,2,3,4,5", ",")[:size[0]]}}.Check(text)
			unsure := v
			v.measure(full)
			if v.FirstWasted != want || v.Fewest.Int64() != int64(distance[p.Start.String()]) || v.MovesLeft.Int64() != int64(distance[b.String()]) {
				t.Fatalf("%v to %v by %q: fewest %v, left %v, first wasted %d, want %d", p.Start, goal, text, v.Fewest, v.MovesLeft, v.FirstWasted, want)
			}
			if unsure.measure(partial); unsure.FirstWasted != want && unsure.FirstWasted != 0 {
				t.Fatalf("%v to %v by %q: with little effort, first wasted %d, want %d", p.Start, goal, text, unsure.FirstWasted, want)
			}
		}
	}
}

func TestFaultsHaveNames(t *testing.T) {
	for list, want := range map[string]string{
		"9 1 2": "no-such-disk", "1 4": "no-such-peg", "1 1": "same-peg", "2 3": "empty-peg", "2 1 3": "not-on-top", "1 3\n1 3": "larger-on-smaller", "1 3": "",
	} {
		if v := verdictOn(t, "-n 3", list); v.Fault != want {
			t.Errorf("%q: got %q", list, v.Fault)
		}
	}
}

// batch returns each record's verdict, length and reason.
func batch(t *testing.T, flags, records string) (lines []string) {
	out, _, _ := toah(t, "verify -batch -format json "+flags, records)
	for line := range strings.Lines(out) {
		var v Verdict
		if err := json.Unmarshal([]byte(line), &v); err != nil {
			t.Fatal(err)
		}
		lines = append(lines, strings.TrimSpace(fmt.Sprint(v.Record, " ", v.Verdict, " ", v.Length, " ", v.Reason)))
	}
	return lines
}

func TestADamagedRecordDoesNotStopTheRest(t *testing.T) {
	cases := [][2]string{
		{`"n": 1, "answer": "A->C"}`, "unreadable 0 \"\"n"},
		{`{"answer": "A->C"}`, "solved 1"},
		{`{"Disks": "2", "pegs": 4.0, "to": "B", "answer": null, "Moves": [[1, 3], [1, 2], [3, 2]]}`, "solved 3"},
		{`{"from": [[2], [1], []], "to": 2, "reply": "<answer>2 3, 1 2, 3 2</answer>"}`, "solved 3"},
		{`{"answer": "A->C"`, "not a JSON object"},
		{`[1]`, "not a JSON object"},
		{`{"text": "A->C"}`, "-field"},
		{`{"answer": "A->C", "moves": 1}`, "answer and moves"},
		{`{"disks": 2, "n": 1, "answer": "A->C"}`, "another field gives 2"},
		{`{"disks": 1.5, "answer": "A->C"}`, "want a whole number"},
		{`{"disks": 3, "from": "2/1/-", "answer": "A->C"}`, "it has 2 disks"},
		{`{"answer": "` + strings.Repeat("x", maxRecord) + `"}`, "limit of 16MiB"},
		{`{"answer": "A->B"}`, "unfinished 1"},
	}
	records := "\ufeffResults\r\n"
	for _, c := range cases {
		records += c[0] + "\r\n\r\n"
	}
	got := batch(t, "-n 1", records)
	for i, c := range cases {
		if len(got) != len(cases) || !strings.HasPrefix(got[i], fmt.Sprint(i+1, " ")) || !strings.Contains(got[i], c[1]) {
			t.Fatalf("%.80s: want %s in %q", c[0], c[1], got)
		}
	}
}

func TestCSVAsSpreadsheetsSaveIt(t *testing.T) {
	const clean = "id,disks,from,answer\n1,2,,\"A->B\nA->C\nB->C\"\n2,,2/1/-,1 2\n"
	want := batch(t, "", clean)
	if len(want) != 2 || want[0] != "1 solved 3" || !strings.HasPrefix(want[1], "2 illegal 0") {
		t.Fatalf("got %q", want)
	}
	for _, text := range []string{
		"\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"), "sep=;\n" + strings.ReplaceAll(clean, ",", ";"), strings.ReplaceAll(clean, ",", "\t"), strings.ReplaceAll(clean, ",", ", "),
		"Week 3,,,\n,,,\n" + strings.ToUpper(clean) + ",,,\n", strings.Replace(clean, "1,2,", "1,2.0,", 1), strings.TrimSpace(clean), strings.ReplaceAll(clean, "\n", "\r"),
	} {
		if got := batch(t, "", text); !slices.Equal(got, want) {
			t.Errorf("%q: got %q", text, got)
		}
	}
	for text, cause := range map[string]string{
		"n,answer\n1,A,C\n1,AC": "needs quotes", "n,answer\n1,A\"C\n1,AC": "not a row of CSV", "n,text\n1,AC": "-field", "": "no records", "n,answer": "no records", "[{}]": "JSON array",
	} {
		if got := batch(t, "", text); !strings.Contains(got[0], cause) || len(got) > 1 && got[1] != "2 solved 1" {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func TestCSVCellsStayText(t *testing.T) {
	out, _, _ := toah(t, "verify -batch -n 1 -format csv -by who", `{"id": "=1+1", "who": "@a,\u001b\"b", "answer": "AC"}`)
	rows, err := csv.NewReader(strings.NewReader(out)).ReadAll()
	if want := []string{"1", "'=1+1", "3", "1", `'@a,\x1b"b`, "'-", "solved", "1", "'-/-/1"}; err != nil || len(rows) != 2 || !slices.Equal(rows[1][:9], want) {
		t.Errorf("got %q (%v)", rows, err)
	}
	for _, f := range reflect.VisibleFields(reflect.TypeFor[Verdict]()) {
		if key, _, _ := strings.Cut(f.Tag.Get("json"), ","); f.IsExported() && !slices.Contains(rows[0], key) {
			t.Errorf("no column for %s", key)
		}
	}
}

func TestMedianFirstFault(t *testing.T) {
	s := newScore()
	for i, want := range []string{"9", "5.5", "2", "3"} {
		if s.add(Verdict{Verdict: "illegal", BadMove: []int{9, 2, 2, 4}[i]}); s.medianFault() != want {
			t.Errorf("after %d: got %s, want %s", i+1, s.medianFault(), want)
		}
	}
}
