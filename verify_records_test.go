package main

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// verdictsOn returns the verdict on each record.
func verdictsOn(t *testing.T, flags, records string) (verdicts []Verdict) {
	t.Helper()
	out, _, _ := toah(t, "verify -batch -format json "+flags, records)
	for line := range strings.Lines(out) {
		var v Verdict
		if err := json.Unmarshal([]byte(line), &v); err != nil {
			t.Fatal(err)
		}
		verdicts = append(verdicts, v)
	}
	return verdicts
}

func quoted(text string) string {
	encoded, _ := json.Marshal(text)
	return string(encoded)
}

// A wrapper makes a file with a record for each text.
type wrapper func(texts []string) string

func sheet(separator rune, crlf bool, title string) wrapper {
	return func(texts []string) string {
		var file strings.Builder
		file.WriteString(title)
		rows := csv.NewWriter(&file)
		rows.Comma, rows.UseCRLF = separator, crlf
		rows.Write([]string{"student", "answer"})
		for _, text := range texts {
			rows.Write([]string{"s", text})
		}
		rows.Flush()
		return file.String()
	}
}

// objects puts each text at the @ of a form. Its halves go at @1 and @2.
func objects(opening, form, between, closing string) wrapper {
	return func(texts []string) string {
		var records []string
		for _, text := range texts {
			half := strings.LastIndexByte(text[:len(text)/2], ' ') + 1
			filler := strings.NewReplacer("@1", quoted(text[:half]), "@2", quoted(text[half:]), "@", quoted(text))
			records = append(records, filler.Replace(form))
		}
		return opening + strings.Join(records, between) + closing
	}
}

func jsonLines(form string) wrapper { return objects("", form, "\n", "\n") }

var wrappers = map[string]wrapper{
	"commas":              sheet(',', false, ""),
	"semicolons and CRLF": sheet(';', true, ""),
	"tabs":                sheet('\t', false, ""),
	"bars":                sheet('|', false, ""),
	"a title":             sheet(',', false, "Week 3,\n\n"),
	"lines":               jsonLines(`{"answer": @}`),
	"an array":            objects("[\n", `{"reply": @}`, ",\n", "\n]"),
	"indented objects":    jsonLines("{\n  \"id\": 1,\n  \"answer\": @\n}"),
	"a chat": jsonLines(`{"response": [{"role": "system", "content": "1 2"}, {"role": "assistant", "content": "1 3"},` +
		`{"role": "user", "content": "2 3"}, {"role": "assistant", "content": @}]}`),
	"thinking beside": jsonLines(`{"choices": [{"message": {"content": @, "musings": [{"type": "text", "text": "1 3"}]}}]}`),
	"blocks": jsonLines(`{"response": {"role": "assistant", "content": [{"type": "thinking", "thinking": "1 3"},` +
		`{"type": "text", "text": @1}, {"type": "text", "text": @2}]}}`),
	"parts": jsonLines(`{"candidates": [{"content": {"parts": [{"text": @1}, {"text": "1 3", "thought": true}, {"text": @2}]}}]}`),
}

// awkwardText returns a sample list or a made-up one, among lines that a reader of
// records might take for its own.
func awkwardText(t *testing.T, r *rand.Rand, samples []string) string {
	awkward := []string{
		"",
		"",
		"\n\n",
		"```\n",
		"id,disks,answer\n",
		"| Moves | id |\n|-|-|\n",
		"\"\n",
		",,\n",
		"{\n",
		"}\n",
	}
	_, _, items, join := randomList(r)
	text := join(items)
	if r.IntN(2) == 0 {
		text = readFile(t, samples[r.IntN(len(samples))])
	}
	text = strings.TrimPrefix(strings.ToValidUTF8(text, "?"), "\ufeff")
	return awkward[r.IntN(len(awkward))] + strings.ReplaceAll(text, "\r\n", "\n") + awkward[r.IntN(len(awkward))]
}

func TestATextHasOneVerdictInAnyWrapper(t *testing.T) {
	t.Parallel()
	r := seeded()
	samples, _ := filepath.Glob("testdata/*-lists/*.txt")
	gist := func(v Verdict) string { return fmt.Sprint(v.Outcome, " ", v.Length, " ", v.Position, " line ", v.Line) }
	for range 100 {
		var texts, want []string
		for range 1 + r.IntN(4) {
			text := awkwardText(t, r, samples)
			texts = append(texts, text)
			want = append(want, gist(verdictOn(t, "-n 3", text)))
		}
		for name, wrap := range wrappers {
			var got []string
			for _, v := range verdictsOn(t, "-n 3", wrap(texts)) {
				got = append(got, gist(v))
			}
			if !slices.Equal(got, want) {
				t.Fatalf("in %s: got %q, and alone %q, for\n%s", name, got, want, wrap(texts))
			}
		}
	}
}

// A markingCase is a batch and its verdicts. Puzzle 1 of the set is solved by "1 3",
// and puzzle 2 by "1 2".
type markingCase struct {
	name, flags, records string
	want                 string
	reason               string // of the first
}

func checkMarking(t *testing.T, cases []markingCase) {
	t.Chdir(t.TempDir())
	os.WriteFile("set", []byte(`{"id": 1, "from": "1/-/-", "to": "-/-/1", "answer": "1 3"}
{"id": 2, "from": "1/-/-", "to": "-/1/-", "answer": "1 2"}
{"id": "3.1", "start": "1/-/-", "goal": "-/-/1"}
{"id": "3.10", "start": "1/-/-", "goal": "-/1/-"}`), 0o666)
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			verdicts := verdictsOn(t, c.flags, c.records)
			var got []string
			for _, v := range verdicts {
				got = append(got, string(v.Outcome))
			}
			if strings.Join(got, " ") != c.want || !strings.Contains(verdicts[0].Reason, c.reason) {
				t.Errorf("got %v, want %s (%s)", verdicts, c.want, c.reason)
			}
		})
	}
}

func TestARecordGetsItsOwnPuzzle(t *testing.T) {
	const set = "-puzzles set"
	checkMarking(t, []markingCase{
		{"the set's answer is not the student's", set, "id,answer\n1,\n2,1 2", "unreadable solved", ""},
		{"nor where the record has none", set, `{"id": 1}`, "unreadable", "-map answer"},
		{"ids match as text first", set, "id,answer\n3.10,1 2\n3.1,1 3", "solved solved", ""},
		{"then as numbers, if one does", set, "id,answer\n3.100,1 2\n2.0,1 2", "unreadable solved", "no puzzle"},
		{"ID and id", set, "ID,id,answer\n1,2,1 2\n2,2,1 2", "unreadable solved", "-map id="},
		{
			"a form's own ID",
			set,
			"ID,Puzzle,answer\n1,2,1 3\n1,,1 3\n1,9,1 3",
			"unreadable unreadable unreadable",
			"-map id=",
		},
		{"-map settles it", set + " -map id=id", "ID,id,answer\n1,2,1 2", "solved", ""},
		{"a puzzle column alone", set, "Puzzle,answer\n2,1 2", "solved", ""},
		{"a puzzle that is no id", set, `{"id": 2, "puzzle": "hanoi", "answer": "1 2"}`, "solved", ""},
		{"custom_id beats id", set, `{"id": 1, "custom_id": "2", "answer": "1 2"}`, "solved", ""},
		{"unless it is unknown", set, `{"id": 2, "custom_id": "r7", "answer": "1 2"}`, "solved", ""},
		{"a goal counts as its list does", "", `{"start": [[1], [], []], "goal": 2, "answer": [[1, 0, 2]]}
{"start": [[1], [], []], "goal": 2, "answer": [[1, 1, 2]]}
{"start": [[1], [], []], "goal": 3, "answer": [[1, 0, 2]]}`, "solved solved solved", ""},
		{"or is in doubt", "", `{"start": [[1], [], []], "goal": 2, "answer": [[1, 0, 1]]}`, "unreadable", "-names 0-"},
		{
			"which -names ends",
			"-names 0-",
			`{"start": [[1], [], []], "goal": 2, "answer": [[1, 0, 1]]}`,
			"unfinished",
			"",
		},
		{"toah's own goal counts from 1", "-names 0-", `{"disks": 1, "to": 2, "answer": [[1, 0, 1]]}`, "solved", ""},
	})
}

func TestMapTakesFieldsFromAnywhere(t *testing.T) {
	checkMarking(t, []markingCase{
		{"an id", "-puzzles set -map id=key", `{"id": 1, "key": 2, "answer": "1 2"}`, "solved", ""},
		{"a column", "-map disks=Size -map answer=Text", "n,size,text\n5,1,1 3", "solved", ""},
		{
			"paths",
			"-map from=t.a -map to=t.b -map answer=o.0",
			`{"t": {"a": [[], [1], []], "b": 1}, "o": ["2 1"]}`,
			"solved",
			"",
		},
		{"names as a list", "-n 1 -map names=l", `{"l": ["Q", "E", "T", "U"], "answer": "Q->U"}`, "solved", ""},
		{"names as text", "-n 1 -map names=l", "l,to,answer\n\"q, e, t\",E,Q->E", "solved", ""},
		{"names only through -map", "-n 1", `{"names": "C,B,A", "answer": "A->C"}`, "solved", ""},
		{"a path that is lacking", "-n 1 -map from=t.a", `{"from": 1, "answer": "1 3"}`, "unreadable", "-map from"},
		{"or null", "-n 1 -map to=t", `{"t": null, "answer": "1 3"}`, "unreadable", "-map to"},
		{"no puzzle", "", `{"answer": "1 3"}`, "unreadable", "-map"},
	})
}

func TestOnlyTheModelsReplyIsMarked(t *testing.T) {
	const call = `{"function": {"arguments": "{\"from\": 1, \"to\": 3}"}}`
	checkMarking(t, []markingCase{
		{
			"thinking and a null reply",
			"-n 1",
			`{"response": {"role": "assistant", "content": null, "reasoning": "1 3"}}`,
			"unreadable",
			"",
		},
		{"thinking and an empty reply", "-n 1", `{"response": {"response": "", "thinking": "1 3"}}`, "unreadable", ""},
		{
			"calls beside a text",
			"-n 1",
			`{"answer": {"role": " Assistant ", "content": "Here", "tool_calls": [` + call + `]}}`,
			"solved",
			"",
		},
		{
			"calls beside moves",
			"-n 1",
			`{"answer": {"role": "assistant", "content": "1 2", "tool_calls": [` + call + `]}}`,
			"unfinished",
			"",
		},
		{
			"a system turn last",
			"-n 1",
			`{"messages": [{"role": "assistant", "content": "1 2"}, {"role": "system", "content": "1 3"}]}`,
			"unfinished",
			"",
		},
		{"a system turn alone", "-n 1", `{"messages": [{"role": "system", "content": "1 3"}]}`, "unreadable", ""},
	})
}

func TestAColumnForEachPuzzle(t *testing.T) {
	const set = "-puzzles set"
	checkMarking(t, []markingCase{
		{
			"headings as on the sheet",
			set,
			"Student,Puzzle 1,puzzle 2: your moves\ns1,1 3,1 3\ns2,,1 2",
			"solved unfinished solved",
			"",
		},
		{"bare ids", set, "Student;2;3.10;3.1\ns1;1 2;1 2;1 3", "solved solved solved", ""},
		{"one puzzle", set, "Student;2\ns1;1 3, 3 1, 1 2", "solved", ""},
		{"the form's own ID", set, "ID,Puzzle 2.,Puzzle 3.10 (hard)\n1,1 2,1 2", "solved solved", ""},
		{"a title", set, "Puzzle 1 and more\n\nStudent,Puzzle 1\ns1,1 3", "solved", ""},
		{"a puzzle that the set lacks", set, "Student,Puzzle 12,Puzzle 1\ns1,1 3,1 3", "unreadable solved", `"12"`},
		{"a column for the list wins", set, "id,Puzzle 1,answer\n2,1 3,1 2", "solved", ""},
		{"ids are no header", set, "student,id,text\ns1,1,1 3\ns2,2,1 2", "unreadable unreadable", "-map answer"},
		{"a cell too many", set, "Student,Puzzle 1\ns1,1 2,2 3\ns2,1 3", "unreadable solved", "needs quotes"},
		{"Puzzle 2 in a cell", set, "id,answer\nPuzzle 2,1 2\nPUZZLE 3.10,1 2", "solved solved", ""},
	})
}

func TestTheAPIsOwnWord(t *testing.T) {
	const path = "-field response.choices.0.message.content"
	choice := func(text, stop string) string {
		return fmt.Sprintf(`{"message": {"role": "assistant", "content": %q}, "finish_reason": %q}`, text, stop)
	}
	for _, c := range []struct{ name, flags, record, want string }{
		{
			"a status and a message",
			"",
			`{"response": {"status_code": 429, "body": {"error": {"message": "Wait"}}}}`,
			"error unreadable Wait",
		},
		{
			"off the path",
			path,
			`{"response": null, "error": {"code": "expired", "message": "Late"}}`,
			"error unreadable Late",
		},
		{
			"a status alone",
			"",
			`{"response": {"status_code": 500, "body": null}}`,
			"error unreadable the request failed",
		},
		{
			"an errored result",
			"",
			`{"result": {"type": "errored", "error": {"error": {"message": "Busy"}}}}`,
			"error unreadable Busy",
		},
		{"an expired one", "", `{"result": {"type": "expired"}}`, "error unreadable the request's"},
		{"a message like moves", "", `{"response": {"error": "1 2, 2 3"}}`, "error unreadable 1 2"},
		{"a cell", "", "answer,error\n,Timed out", "error unreadable Timed out"},
		{"a remark beside an answer", "", `{"answer": "1 2", "error": "wrong peg"}`, " unfinished"},
		{"no error", "", `{"error": null, "response": {"choices": [` + choice("1 3", "stop") + `]}}`, " solved"},
		{"cut after the moves", "", `{"response": {"choices": [` + choice("1 3", "length") + `]}}`, "cut-off solved"},
		{
			"cut before them",
			path,
			`{"response": {"choices": [` + choice("", "length") + `]}}`,
			"cut-off unreadable the reply ran out",
		},
		{
			"another choice cut",
			path,
			`{"response": {"choices": [` + choice("1 3", "stop") + "," + choice("", "length") + `]}}`,
			" solved",
		},
		{
			"parts",
			"",
			`{"candidates": [{"content": {"parts": [{"text": "1 2"}]}, "finishReason": "MAX_TOKENS"}]}`,
			"cut-off unfinished",
		},
		{
			"a limit that was only asked for",
			"",
			`{"request": {"max_tokens": 9}, "length": 1, "answer": "1 3"}`,
			" solved",
		},
	} {
		v := verdictsOn(t, "-n 1 "+c.flags, c.record)[0]
		if got := fmt.Sprintf("%s %s %s", v.API, v.Outcome, v.Reason); !strings.HasPrefix(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
