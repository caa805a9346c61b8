package main

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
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
		{"but only in decimals", set, "id,answer\n0_2,1 2\n0x1p1,1 2\n2e0,1 2\n2.0E+00,1 2",
			"unreadable unreadable unreadable solved", "no puzzle"},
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
	around := func(before, after string) string {
		return fmt.Sprintf(`{"role": "assistant", "content": [{"type": "text", "text": %q},`+
			`{"type": "tool_use", "input": {}}, {"type": "text", "text": %q}]}`, before, after)
	}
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
		{"the text after a call", "-n 1", around("First try: A->B", "A->C"), "solved", ""},
		{"or before it, if that has the moves", "-n 1", around("A->C", "That works."), "solved", ""},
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
		{"they come before a column for the list", set, "id,Puzzle 1,moves\n2,1 3,1", "solved", ""},
		{"unless -field names it", set + " -field moves", "id,Puzzle 1,moves\n2,1 2,1 2", "solved", ""},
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
		{"a status beside no response", "", `{"response": {}, "status": "Too long"}`, "error unreadable Too long"},
		{"a status beside one", "", `{"response": "1 3", "status": "Late"}`, " solved"},
		{"a status in a sheet", "", "response,status\n,Absent", " unreadable the answer is empty"},
		{
			"a message beside a status",
			"",
			`{"response": {"status_code": 400, "body": null}, "error": {"object": "error", "message": "No model"}}`,
			"error unreadable No model",
		},
		{
			"a body that is an error",
			"",
			`{"response": {"status_code": 400, "body": {"object": "error", "message": "No model"}}}`,
			"error unreadable No model",
		},
		{
			"however the JSON is spaced",
			"",
			`{"response": {"choices": [` + choice("1 3", "stop") + `], "error" :{"message": "Busy"}}}`,
			"error solved Busy",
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
			"cut-off unreadable the reply did not end normally (length)",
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

func TestEachChoiceIsAnAnswer(t *testing.T) {
	const choices = `{"choices": [{"message": {"content": "1 3"}}, {"message": {"content": "1 2"}}]}`
	const blocked = `{"candidates": [{"finishReason": "MAX_TOKENS"}, {"content": {"parts": [{"text": "1 3"}]}}]}`
	got := strings.Join(batch(t, "-n 1", choices+"\n"+blocked), "\n")
	if !regexp.MustCompile(`^1 solved.*\n1 unfinished.*\n2 unreadable.*\n2 solved 1$`).MatchString(got) {
		t.Errorf("got\n%s", got)
	}
	if got := batch(t, "-n 1", strings.Replace(choices, `"content"`, `"role": "tool", "content"`, 1)); len(got) != 2 {
		t.Errorf("a choice is lost: %q", got)
	}
	if v := verdictOn(t, "-n 1", choices); !strings.Contains(v.Reason, "-batch") {
		t.Errorf("alone it is %v", v)
	}
}

func TestADraftIsNoAnswer(t *testing.T) {
	for _, c := range []struct{ text, stop, want string }{
		{"Try:\nA->B\nA->C\nB->C\nHmm, but is", "stop", " solved"},
		{"Try:\nA->B\nA->C\nB->C\nHmm, but is", "length", "cut-off unreadable"},
		{"A->B, A->C, B->C. Or perhaps I", "content_filter", "cut-off unreadable"},
		{"[[1,2],[1,3],[2,3]] is one way, though", "a_new_word", "cut-off unreadable"},
		{"<answer>A->B, A->C, B->C</answer> since", "length", "cut-off solved"},
		{"Final answer:\nA->B\nA->C\nB->C\nThis is", "length", "cut-off solved"},
		{"```\nA->B\nA->C\nB->C\n```", "length", "cut-off solved"},
		{"A->B\nA->C\n", "SAFETY", "cut-off unfinished"},
		{"So [[1,2],[1,3],[2", "length", "cut-off unfinished"},
	} {
		record := fmt.Sprintf(`{"choices": [{"message": {"content": %q}, "finish_reason": %q, "stop_reason": "</a>"}]}`,
			c.text, c.stop)
		v := verdictsOn(t, "-n 2", record)[0]
		if got := fmt.Sprint(v.API, " ", v.Outcome); got != c.want || v.API != "" && !strings.Contains(v.Reason, c.stop) {
			t.Errorf("%v: got %s: %s", c, got, v.Reason)
		}
		if alone := verdictOn(t, "-n 2", record); alone.Outcome != v.Outcome {
			t.Errorf("%v: alone it is %v", c, alone)
		}
	}
	checkMarking(t, []markingCase{
		{"a chunk", "-n 1", `{"response": "1 3", "done": false}`, "unreadable", "chunk of a stream"},
		{"of a chat", "-n 1", `{"message": {"content": "1 3"}, "done": false}`, "unreadable", "chunk of a stream"},
		{"a whole reply", "-n 1", `{"response": "1 3", "done": true}`, "solved", ""},
	})
}

func TestACustomIDServesWhereThereIsNoOther(t *testing.T) {
	verdicts := verdictsOn(t, "-n 1", `{"custom_id": "a", "answer": "1 3"} {"id": 7, "custom_id": "b", "answer": "1 3"}`)
	if got := string(verdicts[0].ID) + string(verdicts[1].ID); got != `"a"7` {
		t.Errorf("got %s", got)
	}
}

// marksOf returns each group's percentage, or the message of a refusal. Puzzle 1 is solved by
// "1 3", puzzle 2 by "1 2" and puzzle 3 by "2 1".
func marksOf(t *testing.T, flags, records string) string {
	t.Chdir(t.TempDir())
	os.WriteFile("set", []byte("id,from,to\n1,1/-/-,3\n2,1/-/-,2\n3,-/1/-,1\n"), 0o666)
	out, errOut, status := toah(t, "verify -batch -show summary -format csv "+flags, records)
	if out == "" && status == exitUsage {
		return "refused: " + errOut
	}
	rows, err := csv.NewReader(strings.NewReader(out)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	var marks []string
	for _, row := range rows[1:] {
		marks = append(marks, row[0]+"="+row[slices.Index(rows[0], "percent_solved")])
	}
	return strings.Join(marks, " ")
}

// A markCase wants a pattern that the marks match.
type markCase struct{ name, flags, records, want string }

func checkMarks(t *testing.T, cases []markCase) {
	for _, c := range cases {
		if got := marksOf(t, c.flags, c.records); !regexp.MustCompile("^" + c.want + "\n?$").MatchString(got) {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestAColumnWithNoHeadingIsNoGroup(t *testing.T) {
	checkMarks(t, []markCase{{"an index", "", ",n,answer\n7,1,1 3\n8,1,1 2", "1=50.0"}})
}

func TestAHeadingSaysWhichPuzzleByAPattern(t *testing.T) {
	const by, right = "-puzzles set -by who", "1 3,1 2,2 1"
	const byQ = by + " -field Q{id}"
	checkMarks(t, []markCase{
		{"scores", by, "who,Puzzle 1,Puzzle 1 [Score],Points - Puzzle 1,2\ns,1 3,0,0,7", "s=33.3"},
		{"a follow-up with a move", by, "who,Puzzle 1,Puzzle 1: how?\ns,1 3,1 3", "s=33.3"},
		{"anywhere in a heading", by, "who,Your moves for puzzle-1,PUZZLE_2_moves,Puzzle 3: not puzzle 1\ns," + right, "s=100.0"},
		{"points as headings", by, "who,id,71: Puzzle 1,1.0,72: Puzzle 2,1.0,score\ns,9,1 3,0.0,1 2,1.0,1.0", "s=66.7"},
		{"the id alone", by, "who,Week 1,Week 2,1,2\ns,y,y,1 3,1 2", "s=66.7"},
		{"other numbered headings", by, "who,Week 1,Week 2,Week 3,Week 4,Puzzle 1\ns,y,y,n,y,1 3", "s=33.3"},
		{"a count of moves", by, "ID,who,Puzzle 1,Puzzle 2,Moves\n3,s,1 3,1 2,2", "s=66.7"},
		{"a pattern", by + " -field antwort{id}", "who,Grade/3,Antwort 1,Antwort 2,Antwort 3\ns,2," + right, "s=100.0"},
		{"with words after the id", by + " -field {id}(moves)", "who,1 (time),1 (moves),2 (moves)\ns,9,1 3,1 2", "s=66.7"},
		{"and points", byQ, "who,Q1,1.0,Q2,2.0\ns,1 3,0.0,1 2,0.0", "s=66.7"},
		{"and one more question", byQ, "who,Q1,Q2,Q3,Q4\ns," + right + ",thanks", "s=100.0"},
		{"and one more puzzle", byQ, "who,Q2,Q3,Q4\ns," + right, `refused: .*no puzzle with its id, "4".*`},
		{"and scores", byQ, "who,Q1,Q1 score,Q2 (3 disks),Q3\ns,1 3,0,1 2,2 1", "s=100.0"},
		{"and a title", byQ, "Quiz 1,March 3\nwho,Q01,Q02,Q03\ns," + right, "s=100.0"},
		{"that no heading has", byQ, "who,id,answer\ns,1,1 3", `refused: .*no heading is like "Q\{id\}".*`},
		{"nor one that is a key", byQ, "who,1,Attempt\ns,1 3,1 2;2 1", `refused: .*moves: "1", "Attempt".*`},
		{"with no set", "-n 1 -field Q{id}", "Q1\n1 3", "refused: .*needs -puzzles.*"},
		{"a group with a number", "-puzzles set -by lab3", "lab3,Puzzle 1\ns,1 3", "s=33.3"},
		{"their own columns", by, "who,From,n,Puzzle 1\ns,Oslo,7,1 3", "s=33.3"},
		{"their own ids", "-puzzles set -by id", "ID,1,2,3\n1," + right + "\n9,1 3", "1=100.0 9=33.3"},
		{"in a row for each answer", "-puzzles set -by id -map id=puzzle", "ID,Puzzle,answer\n9,1,1 3", "9=33.3"},
		{"the answers say nothing of it", by, "who,Puzzle 1,Puzzle 2\ns,1 2,1 3", "s=0.0"},
	})
	if out, _, _ := toah(t, "verify -batch -puzzles set", "who,Puzzle 2\ns,1 2"); !strings.Contains(out,
		"2 puzzles had no column, and so no answers: 1, 3") {
		t.Errorf("got\n%s", out)
	}
}

// A refusalCase is a batch that cannot be marked, and the same once its advice is followed.
type refusalCase struct {
	name, records, advice string
	flags, old, new       string // to add, and to replace in the records
	want                  string
}

func checkRefusals(t *testing.T, cases []refusalCase) {
	const by = "-puzzles set -by who "
	for _, c := range cases {
		checkMarks(t, []markCase{
			{c.name, by, c.records, "refused: .*" + c.advice + ".*"},
			{c.name + ", mended", by + c.flags, strings.Replace(c.records, c.old, c.new, 1), c.want},
		})
	}
}

func TestAHeaderInDoubtIsRefusedUntilItIsRenamed(t *testing.T) {
	renamed := func(name, old, new, rows, quoted, want string) refusalCase {
		return refusalCase{name, "who," + old + "\n" + rows, quoted + ".*" + headingAdvice, "", old, new, want}
	}
	const both = "Puzzle 1,Puzzle 2"
	checkRefusals(t, []refusalCase{
		renamed("two columns", "Puzzle 1: a,Puzzle 1: b", "a,Puzzle 1", "s,2 3,1 3", `"Puzzle 1: a" and "Puzzle 1: b"`, "s=33.3"),
		renamed("the same twice", "Puzzle 1,Puzzle 1", "a,Puzzle 1", "s,2 3,1 3", "", "s=33.3"),
		renamed("two kinds", "Puzzle 1,Q2", both, "s,1 3,1 2", `"Q2"`, "s=66.7"),
		renamed("a column for the mark", "Puzzle 1 moves,Puzzle 1", "Puzzle 1,Mark", "s,1 2;2 3,", `"Puzzle 1 moves"`, "s=33.3"),
		renamed("a plainer heading", "Puzzle 1 time,Moves for 1", "Time,Puzzle 1", "s,40,1 2;2 3", `"Moves for 1"`, "s=33.3"),
		renamed("no column at all", "First,Second", both, "s,1 3,1 2", "no heading", "s=66.7"),
		renamed("no one pattern", "First (1),Second (2)", both, "s,1 3,1 2", `"First \(1\)"`, "s=66.7"),
	})
	checkRefusals(t, []refusalCase{{"two ids", "ID,who,Puzzle,answer\n9,s,2,1 2", "-map id=", "-map id=puzzle", "", "", "s=33.3"}})
}

// @ is a list that solves puzzle 1, and not puzzle 2.
func TestEveryListInASheetIsMarkedOrThereAreNoMarks(t *testing.T) {
	advice := "; say which are the answers: give -field their heading, with {id} for the puzzle's id, as in -field " +
		shellQuoted("Response {id}") + "; or " + headingAdvice
	settled := func(name, records, columns, field, want string) refusalCase {
		records = strings.ReplaceAll(records, "@", "A->B; B->C")
		return refusalCase{name, records, regexp.QuoteMeta("moves: "+columns+advice) + "\n?$", "-field " + field, "", "", want}
	}
	checkRefusals(t, []refusalCase{
		settled("a series", "who,Grade,Response 1,Response 2\nr,2,-,-\ns,1,,@", `"Response 2"`, "Response{id}", "r=0.0 s=0.0"),
		settled("one of a series", "who,id,71: Antwort 1\ns,9,@", `"71: Antwort 1"`, "Antwort{id}", "s=33.3"),
		settled("a key that names the puzzle", "who,Q1,Key for puzzle 1\nr,,@\ns,@,@", `"Q1", "Key for puzzle 1"`, "Q{id}", "r=0.0 s=33.3"),
		settled("a key that comes first", "who,Key 1,Q1\nr,@,\ns,@,@", `"Key 1", "Q1"`, "Q{id}", "r=0.0 s=33.3"),
		settled("a key in the feedback", "who,Puzzle 1,Puzzle 1 [Feedback]\ns,1 2,@", `"Puzzle 1", "Puzzle 1 [Feedback]"`, "Puzzle{id}", "s=0.0"),
		settled("a key beside bare ids", "who,1,Key\ns,1 2,@", `"1", "Key"`, "{id}", "s=0.0"),
		settled("a key with no heading", "who,id,answer,\ns,1,1 2,@", `"answer", "column 4"`, "answer", "s=0.0"),
		settled("a key called answer", "who,id,theirs,answer\ns,1,A->B; B->A,@", `"theirs", "answer"`, "theirs", "s=0.0"),
		settled("a score like an id", "who,Score,Antwort 1\nr,2,@\ns,3,@", `"Antwort 1"`, "Antwort{id}", "r=33.3 s=33.3"),
		settled("no column for the list", "who,id,text\nr,1,-\ns,1,@", `"text"`, "text", "r=0.0 s=33.3"),
		settled("many", "who,id,a,b,c,d,e,f,g\ns,1,@,@,@,@,@,@,@", `"a", "b", "c", "d", "e", "f", and more`, "g", "s=33.3"),
	})
	const others = "who,When,ID,Initials,Score,Phone,Remark,Start,Puzzle 1\n" +
		`AB CD,2026/03/12 10:12:13,21,AC,"1,0",+1 555 0123,"I tried A to C, but no.","[[3,2],[4,1],[6,5]]",1 3`
	checkMarks(t, []markCase{
		{"what is no list", "-puzzles set -by who", others, "AB CD=33.3"},
		{"with no set", "-n 1", "answer,Key\n1 3,1 2;2 3", `refused: .*"answer", "Key".*give -field their heading`},
	})
	if got := batch(t, "-n 1", "answer,Key\n1 3,1 2;2 3"); !slices.Equal(got, []string{"1 solved 1"}) {
		t.Errorf("with no summary to refuse: got %q", got)
	}
}

func TestTheSeparatorIsTheOneThatTheRowsAgreeWith(t *testing.T) {
	const sheet = "who@Puzzle 1 (1 disk% 3 pegs)@Puzzle 2 (1 disk% 3 pegs)\n\nr@1 2% 2 3@1 2\ns@1 3@\n"
	for _, signs := range []string{";,", "\t,", "|,", ",;", "\t;"} {
		records := strings.NewReplacer("@", signs[:1], "%", signs[1:]).Replace(sheet)
		checkMarks(t, []markCase{{signs, "-puzzles set -by who", records, "r=66.7 s=33.3"}})
	}
}

func TestARowOfHeadingsIsNobody(t *testing.T) {
	removed := func(name, header, row, rows string) refusalCase {
		return refusalCase{name, header + row + rows, "keep one row of headings", "", "\n" + row, "\n", "s=66.7"}
	}
	const form, answers = "who,Puzzle 1,Puzzle 2\n", "s,1 3,1 2"
	checkRefusals(t, []refusalCase{
		removed("labels", form, "Name,Puzzle 1: from 1/-/- to -/-/1,Puzzle 2\n", answers),
		removed("codes", form, `x,"{""Id"": ""QID1_TEXT""}","{""Id"": ""QID2_TEXT""}"`+"\n", answers),
		removed("other codes", form, "x,QID11,QID12\n", answers),
		removed("codes without numbers", form, `x,"{""Id"": ""first""}","{""Id"": ""second""}"`+"\n", answers),
		{"a person", form + "r,stuck on 1,stuck on 2\n" + answers, "if it is a person", "", "stuck on 1,stuck on 2", ",", "r=0.0 s=66.7"},
		removed("labels without numbers", form, "Who,First,Second\n", answers),
		removed("labels and a question", "who,Puzzle 1,Puzzle 2,Puzzle 3\n", "Name,Solve puzzle 1,Puzzle 2,Any comments?\n", answers),
		removed("two sheets joined", "who,id,answer\ns,1,1 3\n", "\ufeffWho,id,answer\n", "s,2,1 2"),
	})
	checkMarks(t, []markCase{
		{"answers may name theirs", "-puzzles set -by who", form + "r,Puzzle 1: A->C,Puzzle 2: A->B\n" + answers, `r=\S+ s=66.7`},
		{"with no colon too", "-puzzles set -by who", form + "r,Puzzle 1 A->C,Puzzle 2 A->B\n" + answers, `r=\S+ s=66.7`},
		{"further down it is a person", "-puzzles set -by who", form + answers + "\nt,Puzzle 1?,Puzzle 2?", "s=66.7 t=0.0"},
		{"lists alike", "-puzzles set -by who", form + "r,\"1 till 2\n2 till 1\n1 till 3\",\"1 till 3\n3 till 1\n1 till 2\"", "r=66.7"},
		{"numbers are poor answers", "-puzzles set -by who", form + "r,1,2\n" + answers, "r=0.0 s=66.7"},
		{"or disks", "-puzzles set -by who", form + "r,disk 1 left,disk 1 left and disk 2 right\n" + answers, "r=0.0 s=66.7"},
		{"under a pattern", "-puzzles set -by who -field Q{id}", "who,Q1,Q2\nName,Puzzle 1,Puzzle 2\n" + answers, "refused: .*one row of headings.*"},
		{"one may be named", "-puzzles set -by who", form + "r,Puzzle 1 is hard,no\n" + answers, "r=0.0 s=66.7"},
	})
}

func TestARowOfAnswersIsNeverTheHeader(t *testing.T) {
	const by = "-puzzles set -by who"
	checkMarks(t, []markCase{
		{"one puzzle", by, "who,Q1\nr,Puzzle 1: 1 2; 2 3\ns,1 3", `refused: .*moves: "Q1".*`},
		{"with no -by", "-puzzles set", "who,Q1\nr,Puzzle 1: 1 2; 2 3\ns,1 3", `refused: .*moves: "Q1".*`},
		{"with no moves", by, "who,Q1\nr,Puzzle 1: no idea\ns,1 3", `refused: .*moves: "Q1".*`},
		{"two puzzles", by, "who,Q1,Q2\nr,Puzzle 1: 1 3,Puzzle 2: 1 2\ns,1 3,1 2", `refused: .*moves: "Q1", "Q2".*`},
		{"a heading may have a trip", by, "Week 3\nwho,Puzzle 1: A to C\ns,1 3", "s=33.3"},
	})
}

func TestTwoThingsThatMayBeTheAnswerAreRefused(t *testing.T) {
	const key, wrong = `{"who": "m", "id": 1, "answer": "1 3", `, `{"role": "assistant", "content": "1 2"}`
	beside := func(field, value, want string) refusalCase {
		return refusalCase{field, key + value + "}", "answer and " + field + ".*-field", "-field " + field, "", "", want}
	}
	checkRefusals(t, []refusalCase{
		beside("response", `"response": "1 2"`, "m=0.0"),
		beside("completion", `"completion": "1 2"`, "m=0.0"),
		beside("message", `"message": `+wrong, "m=0.0"),
		beside("content", `"role": "assistant", "content": "1 2"`, "m=0.0"),
		beside("choices", `"choices": [{"message": {"content": "1 3"}}, {"message": `+wrong+`}]`, "m=16.7"),
		{"in a sheet", "who,id,answer,output\nm,1,1 3,1 2", "answer and output", "-field output", "", "", "m=0.0"},
	})
	const by, question = "-puzzles set -by who", `{"role": "user", "content": "Go"}`
	checkMarks(t, []markCase{
		{"a prompt with an example", by, key + `"messages": [` + wrong + "," + question + "]}", "m=33.3"},
		{"the same text twice", by, key + `"message": {"role": "assistant", "content": "1 3"}}`, "m=33.3"},
	})
}

func TestEachSampleIsAnAnswer(t *testing.T) {
	const by = "-puzzles set -by who"
	record := func(list string) string { return `{"who": "m", "id": 1, "response": [` + list + `]}` }
	checkMarks(t, []markCase{
		{"each is marked", by, record(`"<answer>1 3</answer>", "Final answer: A->B"`), "m=16.7"},
		{"there is one", by, record(`"1 2, 2 3"`), "m=33.3"},
		{"they are moves", by, record(`"A->B", "B->C"`), "m=33.3"},
	})
	checkRefusals(t, []refusalCase{
		{"samples", record(`"<answer>1 3</answer>", "No."`), "-field response.0", "-field response.0", "", "", "m=33.3"},
		{"parts", record(`"1 2, 2 1", "1 3"`), "make them one text", "", `", "1 3`, ", 1 3", "m=33.3"},
	})
}

func TestAnIDMayHaveTheWordPuzzle(t *testing.T) {
	checkMarks(t, []markCase{{"any joint", "-puzzles set", "id,answer\npuzzle-1,1 3\npuzzle_2,1 2\nPuzzle #3,2 1", "1=100.0"}})
}

func TestMarksNeedGround(t *testing.T) {
	checkRefusals(t, []refusalCase{
		{"no id", `{"who": "m", "key": 1, "answer": "1 3"}`, "-map id=", "-map id=key", "", "", "m=33.3"},
		{"other ids", "who,id,key,answer\nm,r7,1,1 3", `"r7".*-map id=`, "-map id=key", "", "", "m=33.3"},
		{"one id is not in the set", "id,who,key,answer\n3,m,1,1 3\n4,n,1,1 3", `"4".*-map id=`, "-map id=key", "", "", "m=33.3 n=33.3"},
		{"roll numbers", "ID,who,key,answer\n1,m,1,1 3\n1,m,2,1 2\n2,n,1,1 3", `"key".* 3 .* 1; give -map id=key`, "-map id=key", "", "", "m=66.7 n=33.3"},
		{"and a misspelt name", "ID,who,try,key,answer\n1,m,1,1,1 3\n1,m.,1,2,1 2\n2,n,1,1,1 3", "-map id=key", "-map id=key", "", "", "m=33.3 m.=33.3 n=33.3"},
		{"a count of the rows", "ID,who,key,answer\n1,m,2,1 2\n2,m,1,1 3", "-map id=key", "-map id=key", "", "", "m=66.7"},
		{"unreadable for the wrong puzzle", "ID;who;key;answer\n3;m;1;\"1 disk, 3 pegs: 1/-/- to -/-/1\n1 3\"", "-map id=key", "-map id=key", "", "", "m=33.3"},
		{"other names for the puzzles", "ID,who,key,answer\n1,m,Q1,1 3\n1,m,Q2,1 2", "an id of their own", "-map id=key", "Q1,1 3\n1,m,Q2", "1,1 3\n1,m,2", "m=66.7"},
		{"or only tries", "id,who,answer\n1,m,1 2\n1,m,1 3", "an id of their own", "-map id=id", "", "", "m=16.7"},
		{"no list", `{"who": "m", "id": 1, "text": "1 3"}`, "-field", "-field text", "", "", "m=33.3"},
		{"only blanks", "who,Puzzle 1\nm,", "no record has both", "", "m,", "m,1 3", "m=33.3"},
		{"only failures", `{"who": "m", "id": 1, "error": "Busy"}`, "Busy", "", `"error": "Busy"`, `"answer": "1 3"`, "m=33.3"},
	})
	checkMarks(t, []markCase{
		{"tries that are all right", "-puzzles set -by who", "id,who,answer\n1,m,1 3\n1,m,1 3", "m=33.3"},
		{"roll numbers without -by", "-puzzles set", "ID,key,answer\n1,1,1 3\n1,2,1 2", "refused: .*-map id=key.*"},
		{"a column of attempts", "-puzzles set -by who", "who,id,try,answer\nm,1,1,1 3\nm,2,1,1 3\nm,2,2,1 2\nm,3,1,2 1", "m=83.3"},
		{"a puzzle each", "-puzzles set -by who", "id,who,answer\n1,m,1 3\n2,n,1 2", "m=33.3 n=33.3"},
		{"two tries each at one", "-puzzles set -by who", "id,who,answer\n1,m,1 3\n1,m,1 3\n1,n,1 3\n1,n,1 3", "m=33.3 n=33.3"},
		{"two tries each at two", "-puzzles set -by who", "id,who,answer\n1,m,1 3\n1,m,1 3\n2,m,1 2\n2,m,1 2", "m=66.7"},
		{"by puzzle", "-puzzles set -by id", "id,answer\n1,1 3\n1,1 3\n2,1 2\n2,1 2", "1=100.0 2=100.0"},
		{"a stray id with no answer", "-puzzles set -by who", "who,id,answer\nm,1,1 3\nm,9,", "m=33.3"},
		{"a stray id outside a sheet", "-puzzles set -by who", `{"who": "m", "id": 1, "answer": "1 3"} {"who": "m", "id": 9, "answer": "1 3"}`, "m=33.3"},
	})
	os.WriteFile("right", []byte("id,answer\n1,1 3"), 0o666)
	os.WriteFile("blank", []byte("id,answer\n1,"), 0o666)
	os.WriteFile("other", []byte("id,answer\n9,1 3"), 0o666)
	for second, wantsMarks := range map[string]bool{"blank": true, "other": false} {
		if out, _, _ := toah(t, "verify -batch -puzzles set -by file right "+second, ""); (out != "") != wantsMarks {
			t.Errorf("beside the file %s: got %q", second, out)
		}
	}
}

func TestEveryoneIsInTheMarksOnce(t *testing.T) {
	const by = "-puzzles set -by who"
	checkRefusals(t, []refusalCase{
		{"a name written once", "who,id,answer\ns,1,1 3\n,2,1 2", `under "who"; fill`, "", "\n,", "\ns,", "s=66.7"},
		{"in JSON", `{"who": " ", "id": 1, "answer": "1 3"}`, `under "who"; fill`, "", `" "`, `"s"`, "s=33.3"},
	})
	checkMarks(t, []markCase{
		{"no name and no answer", by, "who,id,answer\ns,1,1 3\n,2,", "=0.0 s=33.3"},
		{"no answers", by, "who,Puzzle 1,Puzzle 2\na,1 3,\nb,,-\nc", "a=33.3 b=0.0 c=0.0"},
		{"in each size and file", by + ",disks,file", "who,Puzzle 1\na,1 3\nb,", "a=33.3 b=0.0"},
		{"but under no verdict", "-puzzles set -by verdict", "who,Puzzle 1\na,1 3\nb,", "solved=33.3"},
		{"no name", by, "who,Puzzle 1\n,1 3", "=33.3"},
		{"one name, typed twice", by, "who,id,answer\nÅ b,1,1 3\n å  B ,2,1 2", "Å b=66.7"},
	})
}

func TestFilesAndIdsThatDifferInCaseAreTwoGroups(t *testing.T) {
	checkMarks(t, []markCase{
		{"ids", "-n 1 -by id", "id,answer\na,1 3\nA,1 2", "A=0.0 a=100.0"},
		{"files", "-n 1 -by file", "file,answer\na.csv,1 3\nA.csv,1 2", "A.csv=0.0 a.csv=100.0"},
	})
}

func TestOnlyAnswersAreWeighed(t *testing.T) {
	const failed = `{"id": 1, "response": {"status_code": 429}}` + "\n"
	const silent = `{"id": 1, "choices": [{"message": {"content": ""}, "finish_reason": "length"}]}` + "\n"
	const right = `{"id": 1, "response": "1 3"}`
	response := func(status, output string) string {
		return fmt.Sprintf(`{"id": 1, "response": {"object": "response", "status": %q, "output": [%s]}}`, status, output)
	}
	checkMarks(t, []markCase{
		{"dashes in a form", "-puzzles set", "who,1,2\ns,1 3,-\ns,—,1 2", "1=66.7"},
		{"blanks in rows", "-puzzles set", "id,answer\n1,\n1,-\n1,1 3", "1=33.3"},
		{"a retry", "-puzzles set", failed + right, "1=33.3"},
		{"with no set", "-n 1", failed + right, "1=100.0"},
		{"where a blank is all that shows a puzzle", "-n 1", "id,answer\n1,\n2,1 3", "1=50.0"},
		{"a request that was called off", "-puzzles set", response("cancelled", "") + right, "1=33.3"},
		{"or is under way", "-n 1", response("in_progress", `{"role": "assistant", "content": "1 2"}`) + right, "1=100.0"},
		{"a status alone", "-puzzles set", `{"id": 1, "status": "expired"}` + right, "1=33.3"},
		{"a choice that was aborted", "-puzzles set", strings.Replace(silent, "length", "abort", 1) + right, "1=33.3"},
		{"a whole reply with nothing in it", "-puzzles set", response("completed", "") + right, "1=16.7"},
		{"a reply that ran out", "-puzzles set", silent + right, "1=16.7"},
	})
}

// batch returns each record's verdict, length and reason.
func batch(t *testing.T, flags, records string) (lines []string) {
	for _, v := range verdictsOn(t, flags, records) {
		lines = append(lines, strings.TrimSpace(fmt.Sprint(v.Record, " ", v.Outcome, " ", v.Length, " ", v.Reason)))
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
		if len(got) != len(cases) || !strings.HasPrefix(got[i], fmt.Sprint(i+1, " ")) ||
			!strings.Contains(got[i], c[1]) {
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
		"\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"sep=;\n" + strings.ReplaceAll(clean, ",", ";"),
		strings.ReplaceAll(clean, ",", "\t"),
		strings.ReplaceAll(clean, ",", ", "),
		"Week 3,,,\n,,,\n" + strings.ToUpper(clean) + ",,,\n",
		strings.Replace(clean, "1,2,", "1,2.0,", 1),
		strings.TrimSpace(clean),
		strings.ReplaceAll(clean, "\n", "\r"),
	} {
		if got := batch(t, "", text); !slices.Equal(got, want) {
			t.Errorf("%q: got %q", text, got)
		}
	}
	for text, cause := range map[string]string{
		"n,answer\n1,A,C\n1,AC":    "needs quotes",
		"n,answer\n1,\"A\"C\n1,AC": "not a row of CSV",
		"n,text\n1,AC":             "-field",
		"":                         "no records",
		"n,answer":                 "no records",
		"[{":                       "JSON array",
	} {
		if got := batch(t, "", text); !strings.Contains(got[0], cause) || len(got) > 1 && got[1] != "2 solved 1" {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func TestCSVCellsStayText(t *testing.T) {
	out, _, _ := toah(t, "verify -batch -n 1 -format csv -by who",
		`{"id": "=1+1", "who": "@a,\u001b\"b", "answer": "AC"}`)
	rows, err := csv.NewReader(strings.NewReader(out)).ReadAll()
	if want := []string{
		"1",
		"'=1+1",
		"3",
		"1",
		`'@a,\x1b"b`,
		"'-",
		"solved",
		"1",
		"'-/-/1",
	}; err != nil || len(rows) != 2 || !slices.Equal(rows[1][:9], want) {
		t.Errorf("got %q (%v)", rows, err)
	}
	for _, f := range reflect.VisibleFields(reflect.TypeFor[Verdict]()) {
		if key, _, _ := strings.Cut(f.Tag.Get("json"), ","); f.IsExported() && !slices.Contains(rows[0], key) {
			t.Errorf("no column for %s", key)
		}
	}
}

func TestMedianFirstFault(t *testing.T) {
	s := newTally(nil)
	for i, want := range []string{"9", "5.5", "2", "3"} {
		s.add(Verdict{Outcome: "illegal", BadMove: []int{9, 2, 2, 4}[i]})
		if s.medianFault() != want {
			t.Errorf("after %d: got %s, want %s", i+1, s.medianFault(), want)
		}
	}
}

func TestTheSummaryCountsOnlyKnownOptimaAndSortsByValue(t *testing.T) {
	var records string
	for _, size := range [][2]int{{5, 21}, {3, 10}, {3, 9}} { // no quick proof reaches the first
		moves, _, _ := toah(t, fmt.Sprintf("solve -format pairs -pegs %d -n %d", size[0], size[1]), "")
		records += fmt.Sprintf(`{"pegs":%d,"disks":%d,"answer":%q}`+"\n", size[0], size[1], moves)
	}
	out, _, _ := toah(t, "verify -batch", records)
	var got []string
	for _, line := range strings.Split(out, "\n")[1:5] {
		got = append(got, strings.Join(strings.Fields(line)[:4], " "))
	}
	if want := []string{"9 1 1 1", "10 1 1 1", "21 1 1 0", "total 3 3 2"}; !slices.Equal(got, want) {
		t.Errorf("got\n%s", out)
	}
}

func TestRecordsAsPeopleSaveThem(t *testing.T) {
	const right, example = `1 2, 1 3, 2 3`, `Like this: moves = [[1,2],[1,3],[2,3]]`
	reply := func(json string) string {
		return `{"disks": 2, "response": ` + strings.ReplaceAll(json, "@", right) + "}"
	}
	checkMarking(t, []markingCase{
		{
			"an example in the question",
			"",
			reply(`[{"role": "user", "content": "` + example + `"}, {"role": "assistant", "content": "No."}]`),
			"unreadable",
			"",
		},
		{
			"only a prompt",
			"",
			reply(`{"system": [{"type": "text", "text": "@"}], "messages": [{"role": "user", "content": [{"type": "text", "text": "@"}]}]}`),
			"unreadable",
			"",
		},
		{
			"thanks after the reply",
			"",
			reply(`[{"role": "assistant", "content": "@"}, {"role": "user", "content": "Thanks"}]`),
			"solved",
			"",
		},
		{
			"a block of thinking",
			"",
			reply(`{"role": "assistant", "content": [{"type": "thinking", "thinking": "1 3"}, {"type": "text", "text": "@"}]}`),
			"solved",
			"",
		},
		{
			"a part that is a thought",
			"",
			reply(`{"candidates": [{"content": {"role": "model", "parts": [{"text": "@"}, {"text": "1 3", "thought": true}]}}]}`),
			"solved",
			"",
		},
		{
			"output text",
			"",
			reply(`{"output": [{"type": "message", "content": [{"type": "output_text", "text": "@"}]}], "text": {"format": {"type": "text"}}}`),
			"solved",
			"",
		},
		{
			"an answer of its own",
			"",
			reply(`{"moves": [[1, 2], [1, 3], [2, 3]], "type": "text", "text": "Done."}`),
			"solved",
			"",
		},
		{"a bare chat", "", `{"disks": 2, "choices": [{"message": {"content": "` + right + `"}}]}`, "solved", ""},
		{"a path in any case", "-field Response.a.1.B", reply(`{"a": ["1 3", {"b": "@"}]}`), "solved", ""},
		{
			"a name with a dot",
			"-field response.a",
			`{"disks": 2, "response.a": "` + right + `", "response": {"a": "1 3"}}`,
			"solved",
			"",
		},
		{"a path too far", "-field response.a.2", reply(`{"a": ["@"]}`), "unreadable", ""},
		{"a first line that lost its start", "", "1 3, 2 3\n" + reply(`"@"`), "unreadable solved", ""},
		{"a first line that is no JSON", "", "id: 1, answer: none\n" + reply(`"@"`), "unreadable solved", ""},
		{"a title in brackets", "", "[Week 3] Results, so far\n" + reply(`"@"`), "solved", ""},
		{
			"a number in an array",
			"",
			"[\n" + reply(`"@"`) + ",\n7,\n" + reply(`"1 3"`) + "\n]\n",
			"solved unreadable unfinished",
			"",
		},
		{"an array cut short", "", "[" + reply(`"@"`) + ", {", "solved unreadable", ""},
		{"start and goal", "", `{"start": "2,1/-/-", "goal": "B", "answer": "1 3, 1 2, 3 2"}`, "solved", ""},
		{"a wrong position", "-n 2", `{"start": "2,2/-/-", "answer": "` + right + `"}`, "unreadable", ""},
		{"a start that is a date", "-n 2", `{"start": "5/1/2026", "goal": 2, "answer": "` + right + `"}`, "solved", ""},
		{"an index column, with tabs", "", "\tdisks\tid\tanswer\tnote\n3\t2\t17\t" + right + "\t\n", "solved", ""},
		{"an index column", "", ",disks,answer\n0,2,\"" + right + "\"\n", "solved", ""},
		{"a heading of two lines", "", "id;\"Name, first,\nlast, title\";disks;answer\n1;s1;2;" + right, "solved", ""},
		{
			"quotes that are text",
			"",
			"note\tdisks\tanswer\n\"easy\" he said\t2\t" + right + "\n3\" tall\t2\t" + right + "\n\t2\t[[\"A\",\"B\"],[\"A\",\"C\"],[\"B\",\"C\"]]",
			"solved solved solved",
			"",
		},
		{
			"an open quote in a title",
			"-n 2",
			"Moves,,\n[CS101] \"Hanoi\nname,answer\ns1,\"" + right + "\"",
			"solved",
			"",
		},
		{"a title like a header", "-n 2", "Answer, week 3\nid,answer\n1,\"" + right + "\"", "solved", ""},
	})
}

func TestLinesLostToAQuoteAreCounted(t *testing.T) {
	out, _, status := toah(t, "verify -batch -n 1", "id,answer\n1,AC\n2,\"AC\n3,AC\n4,\"AC\"\n5,AC\n")
	if status != exitUsage || !strings.Contains(out, "2 more lines lost") ||
		!regexp.MustCompile(`total +3 +2 `).MatchString(out) {
		t.Errorf("exit %d with\n%s", status, out)
	}
}

func TestABenchmarkFromPuzzlesToMarks(t *testing.T) {
	t.Chdir(t.TempDir())
	set, _, _ := toah(t, "generate -n 9-10 -puzzles 2 -prompt", "")
	os.WriteFile("set", []byte(set), 0o666)
	os.WriteFile("twice", []byte(set+set), 0o666)
	var replies string
	for i, line := range strings.Split(set, "\n")[:3] {
		var p struct{ From, To, Prompt string }
		json.Unmarshal([]byte(line), &p)
		moves, _, _ := toah(t, "solve -format pairs -from "+p.From+" -to "+p.To, "")
		for model, text := range map[string]string{
			"good": p.Prompt + "<answer>" + moves + "</answer>",
			"echo": p.Prompt,
		} {
			replies += fmt.Sprintf(`{"id":"req","custom_id":"%d","response":{"body":{"model":%q,"choices":[{"message":{"content":%q}}]}}}`+"\n", i+1, model, text)
		}
	}
	const flags = "verify -batch -field response.body.choices.0.message.content "
	out, _, _ := toah(t, flags+"-puzzles set -by model,disks", replies+`{"id": 9}`)
	for _, want := range []string{
		`no puzzle with its id, "9"`,
		`echo +9 +2 +0 .* 0.0\necho +10 +1 +0 .*\ngood +9 +2 +2 .* 100.0\n`,
		`good +10 +1 +1 .* 1 +- +50.0\n`,
		`total +7 +3 .* 2 +- +37.5`,
	} {
		if !regexp.MustCompile(want).MatchString(out) {
			t.Errorf("no %s in\n%s", want, out)
		}
	}
	if out, _, _ := toah(t, flags+"-puzzles set -by model,disks -format json", replies); !strings.Contains(out,
		`"id":"3","pegs":3,"disks":10,"by":"good,10"`) {
		t.Errorf("got\n%s", out)
	}
	for more, want := range map[string]string{
		"-puzzles twice":         `the id "1" twice`,
		"-puzzles set -by modle": "custom_id, disks, fewest",
	} {
		if _, errOut, status := toah(t, flags+more, replies); status != exitUsage || !strings.Contains(errOut, want) {
			t.Errorf("%s: exit %d with %q", more, status, errOut)
		}
	}
}

func TestCSVKeepsIdsAndNames(t *testing.T) {
	if out, _, _ := toah(t, "verify -batch -n 1 -format csv -by class", "class,answer\n3-4,AC"); !strings.Contains(out,
		",'3-4,") {
		t.Errorf("got\n%s", out)
	}
	for id, want := range map[string]string{
		"a;=1+1;b": `"a;'=1+1;b"`, "a\t @b": "\"a\t' @b\"", `a;"=1"`: `"a;'""=1"""`, "a\tb;": "\"a\tb;\"",
		"1-2":              "'1-2",
		"2026-01-05":       "'2026-01-05",
		"SEPT2":            "'SEPT2",
		"5.1.26":           "'5.1.26",
		"17":               "17",
		"May":              "May",
		"山田\u3000花\u200d子": "山田\u3000花\u200d子",
	} {
		record, _ := json.Marshal(map[string]string{"id": id, "answer": "AC"})
		if out, _, _ := toah(t, "verify -batch -n 1 -format csv", string(record)); !strings.Contains(out,
			"\n1,"+want+",3,") {
			t.Errorf("%q: got\n%s", id, out)
		}
	}
}

func TestThePercentageIsAMarkOnTheSet(t *testing.T) {
	t.Chdir(t.TempDir())
	os.WriteFile("set", []byte("id,disks,level\n1,1,easy\n2,1,hard\n3,2,hard\n4,2,hard\n"), 0o666)
	const class = "who,id,answer\na,1,1 3\nb,1,1 3\nb,1,1 3\nb,1,1 2\nb,3,\"1 2, 1 3, 2 3\"\nc,9,\nd,2,1 3\n"
	for _, c := range []struct{ name, by, want string }{
		{"a student owes all", "who", "a 1 3 25.0, b 4 2 41.7, c 1 4 0.0, d 1 3 25.0"},
		{"a size owes its own", "disks", "1 5 0 87.5, 2 1 1 50.0,  1 0"},
		{"any field of the set", "who,level", "a easy 1 0 100.0, b easy 3 0 66.7, b hard 1 2 33.3, c  1 0, d hard 1 2 33.3"},
		{"a key of the verdict", "file", "'- 7 1 68.8"},
	} {
		out, _, _ := toah(t, "verify -batch -puzzles set -show summary -format csv -by "+c.by, class)
		rows, err := csv.NewReader(strings.NewReader(out)).ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, row := range rows[1:] {
			answers, last := slices.Index(rows[0], "answers"), len(row)-1
			got = append(got, strings.TrimRight(strings.Join(append(row[:answers+1], row[last], row[last-1]), " "),
				" "))
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s: got %q, want %q", c.name, strings.Join(got, ", "), c.want)
		}
	}
	const want = `{"who":"b","answers":4,"solved":3,"shortest":3,"illegal":0,"unfinished":1,"unreadable":0,` +
		`"median_first_fault":null,"percent_solved":41.7,"missing":2}`
	out, notes, _ := toah(t, "verify -batch -puzzles set -show summary -format json -by who", class)
	if !strings.Contains(out, want) || !strings.Contains(notes, "shared its weight, 1 time") ||
		!strings.Contains(notes, "who c, id 9: ") {
		t.Errorf("got\n%s%s", out, notes)
	}
}

func TestANullFieldIsStillTheRecordsOwn(t *testing.T) {
	verdicts := verdictsOn(t, "-n 1 -by file", `{"answer": "1 3", "file": null}`+"\n"+`{"answer": "1 3"}`)
	if verdicts[0].By != "" || verdicts[1].By != "-" {
		t.Errorf("got %q and %q", verdicts[0].By, verdicts[1].By)
	}
}

func TestRecordsInTextAreThoseOfSingleFiles(t *testing.T) {
	var want string
	for i, list := range []string{"1 2\n1 2", "1 2\n1 3\n2 3"} {
		alone, _, _ := toah(t, "verify -n 2", list)
		want += fmt.Sprintf("who s, id %d:\n%s\n", i+1, alone)
	}
	const sheet = "who,id,answer\ns,1,\"1 2\n1 2\"\ns,2,\"1 2\n1 3\n2 3\""
	if got, _, _ := toah(t, "verify -batch -n 2 -by who -show records", sheet); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestNamesThatAreNotUTF8StayApart(t *testing.T) {
	for _, records := range []string{
		"who,answer\nRen\xe9,1 3\nRen\xe8,1 3\n",
		"{\"who\": \"Ren\xe9\", \"answer\": \"1 3\"}\n{\"who\": \"Ren\xe8\", \"answer\": \"1 3\"}",
	} {
		for _, flags := range []string{"", "-format json", "-format csv -show summary"} {
			out, errOut, status := toah(t, "verify -batch -n 1 -by who "+flags, records)
			if !strings.Contains(out, `\xe9`) || !strings.Contains(out, `\xe8`) ||
				strings.Count(errOut, "save it as UTF-8") != 1 || status != 0 {
				t.Errorf("%s: exit %d with\n%s%s", flags, status, out, errOut)
			}
		}
	}
}

func TestTheExactSpellingWinsAtEachStepOfAPath(t *testing.T) {
	const record = `{"Out": {"m": "1 2", "M": "2 1"}, "out": {"m": "1 3", "M": "1 2"}, ` +
		`"T": {"n": 2}, "t": {"n": 1}, "chat": {"role": "assistant", "Content": "1 2", "content": "1 3"}}`
	for path, want := range map[string]Outcome{
		"out.m": Solved, "out.M": Unfinished, "Out.m": Unfinished, "Out.M": Illegal, "OUT.m": Unfinished, "chat": Solved,
	} {
		for _, v := range verdictsOn(t, "-map disks=t.n -field "+path, strings.Repeat(record+"\n", 200)) {
			if v.Outcome != want || *v.Disks != 1 {
				t.Fatalf("%s: got %v", path, v)
			}
		}
	}
}
