package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unicode/utf8"
)

var update = flag.Bool("update", false, "rewrite the transcripts and the README's picture")

func TestMain(m *testing.M) {
	if os.Getenv("BE_TOAH") != "" { // for the tests in a terminal
		heuristics = append(heuristics, &Heuristic{Name: "buggy", Rule: "a student's slip", Build: buggyScorer})
		main()
	}
	os.Unsetenv("COLUMNS")
	os.Unsetenv("LINES")
	m.Run()
}

// buggyScorer reads past the end of a layout, once the largest disk has moved.
func buggyScorer(context.Context, Puzzle, tableLimits, tableProgress) (Scorer, error) {
	return Scorer{Score: func(l Layout) int64 { return int64(l[len(l)*int(l[len(l)-1])]) }}, nil
}

// toah runs a command line, whose arguments hold no spaces.
func toah(t testing.TB, line, stdin string) (out, errOut string, status int) {
	var stdout, stderr strings.Builder
	status = run(t.Context(), strings.Fields(line), strings.NewReader(stdin), &stdout, &stderr)
	return stdout.String(), stderr.String(), status
}

var timings = regexp.MustCompile(`\d+\.\d{3,}`)

func withoutTimings(text string) string {
	return timings.ReplaceAllString(strings.ReplaceAll(text, version(), "toah VERSION"), "0.000")
}

// checkGolden compares text with a file, or with -update rewrites the file.
func checkGolden(t *testing.T, name, got string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(name, []byte(got), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if got != readFile(t, name) {
		t.Errorf("%s is out of date: run go test -update and read the difference", name)
	}
}

// In a transcript, "$ toah" starts a command and "< " a line of its input. The
// output follows, with "! " before standard error.
func TestTranscripts(t *testing.T) {
	for _, command := range []string{"play", "solve", "search", "verify", "errors"} {
		name := "testdata/" + command + ".transcript"
		var got strings.Builder
		for _, part := range strings.Split("\n"+readFile(t, name), "\n$ toah ")[1:] {
			line, rest, _ := strings.Cut(part, "\n")
			fmt.Fprintf(&got, "$ toah %s\n", line)
			var stdin string
			for input := range strings.Lines(rest + "\n") {
				if typed, ok := strings.CutPrefix(input, "< "); ok {
					stdin += typed
					got.WriteString(input)
				}
			}
			out, errOut, status := toah(t, line, stdin)
			if command == "errors" && (status != exitUsage || out != "" || strings.Count(errOut, "\n") != 1 ||
				!strings.HasPrefix(errOut, "toah: ")) {
				t.Errorf("toah %s: exit %d with %q and %q, want exit 2 and one line", line, status, out, errOut)
			}
			got.WriteString(out)
			for line := range strings.Lines(errOut) {
				got.WriteString(strings.TrimSpace("! "+line) + "\n")
			}
			fmt.Fprintf(&got, "[exit %d]\n\n", status)
		}
		_, missing := os.Open("missing") // each system has its own words for that
		inUnixWords := strings.ReplaceAll(got.String(), withoutPath(missing).Error(), "no such file or directory")
		checkGolden(t, name, withoutTimings(inUnixWords))
	}
}

// The docs' examples are the lines that start with "$ toah". What follows one
// is part of its output, with "..." for what is left out.
func TestDocumentedExamples(t *testing.T) {
	pages, _ := filepath.Glob("docs/*.md")
	var examples []string
	for _, page := range append(pages, "README.md") {
		for _, block := range regexp.MustCompile("(?s)\n\\$ (toah .*?)\n```").FindAllStringSubmatch(readFile(t,
			page), -1) {
			examples = append(examples, strings.Split(block[1], "\n$ ")...)
		}
	}
	for _, text := range helpTexts {
		examples = append(examples,
			regexp.MustCompile(`toah (play|solve|search|generate) .*`).FindAllString(text[strings.Index(text, "Examples:"):], -1)...)
	}
	if len(examples) < 20 {
		t.Fatalf("found only %d examples", len(examples))
	}
	scratch := t.TempDir()
	if err := os.CopyFS(filepath.Join(scratch, "docs"), os.DirFS("docs")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(scratch)
	for _, example := range examples {
		synctest.Test(t, func(t *testing.T) { // so that -delay takes no time
			pipeline, shown, _ := strings.Cut(example, "\n")
			pipeline, saveAs, isSaved := strings.Cut(pipeline, " > ")
			var out, errOut string
			var status int
			for command := range strings.SplitSeq(pipeline, "| ") {
				out, errOut, status = toah(t, strings.TrimPrefix(command, "toah "), out)
			}
			if isSaved {
				os.WriteFile(saveAs, []byte(out), 0o666)
			}
			if strings.HasPrefix(errOut, "toah:") || status != 0 && shown == "" && !isSaved {
				t.Errorf("%s: exit %d: %s", pipeline, status, errOut)
			}
			for part := range strings.SplitSeq(shown+"\n", "...\n") {
				if !strings.Contains(withoutTimings(out), withoutTimings(strings.TrimSuffix(part, "\n"))) {
					t.Errorf("%s does not print\n%s", pipeline, part)
				}
			}
		})
	}
}

func TestHelp(t *testing.T) {
	for command := range helpTexts {
		page, _ := helpPage(command)
		for _, line := range []string{"help " + command, command + " -h", command + " --help"} {
			if out, errOut, status := toah(t, line, ""); out != page || errOut != "" || status != 0 {
				t.Errorf("toah %s: exit %d with %q and %q", line, status, out, errOut)
			}
		}
		for line := range strings.SplitSeq(page, "\n") {
			if utf8.RuneCountInString(line) > 80 {
				t.Errorf("wider than 80 columns: %s", line)
			}
		}
	}
	if out, errOut, status := toah(t, "", ""); out != "" || errOut != helpTexts[""] || status != exitUsage {
		t.Errorf("bare toah: exit %d with %q and %q", status, out, errOut)
	}
}

func TestJSONMovesReplay(t *testing.T) {
	for _, line := range []string{
		"solve -n 9 -pegs 12",
		"search -algo dfs -pegs 4",
		"search -algo prove -from 3 -to 2",
	} {
		out, _, _ := toah(t, line+" -format json", "")
		var got struct {
			From, To string
			Length   int
			Moves    []Move
		}
		if err := json.Unmarshal([]byte(out), &got); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		length := solves(t, Puzzle{board(t, got.From), board(t, got.To)}, func(yield func(Move) bool) {
			for _, m := range got.Moves {
				yield(Move{m.Disk, m.From - 1, m.To - 1})
			}
		})
		if length != got.Length {
			t.Errorf("%s: %d moves, said to be %d", line, length, got.Length)
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

// Most of these would run for ever if they did not notice.
var endless = []string{
	"play", "solve -pegs 3 -n 64", "solve -pegs 3 -n 64 -format pairs", "solve -pegs 3 -n 64 -format json",
	"solve -pegs 3 -n 64 -animate",
	"search -n 30 -trace steps",
	"search -n 30 -animate",
	"search -n 30 -algo bfs,dfs -animate",
	"search -pegs 5 -n 22 -algo prove",
	"search -n 20 -algo all -trace progress",
	"verify -n 3",
	"verify -batch",
	"generate -n 30 -puzzles 1000000",
}

func TestFailedWritesAreReported(t *testing.T) {
	for _, line := range append(endless, "help", "version", "solve -count") {
		var errOut strings.Builder
		status := run(t.Context(), strings.Fields(line), strings.NewReader(""), fullDisk{}, &errOut)
		if status != exitNo || errOut.String() != "toah: cannot write the output: no space left\n" {
			t.Errorf("toah %s: exit %d with %q", line, status, errOut.String())
		}
	}
}

func TestInterrupt(t *testing.T) {
	for _, line := range endless {
		ctx, cancel := context.WithCancelCause(t.Context())
		time.AfterFunc(5*time.Millisecond, func() { cancel(errInterrupted) })
		silent, keyboard := io.Pipe()
		var out strings.Builder
		status := run(ctx, strings.Fields(line), silent, &out, io.Discard)
		keyboard.Close()
		if status != exitInterrupted ||
			strings.HasPrefix(line, "search") && !strings.Contains(out.String(), "expanded") {
			t.Errorf("toah %s: exit %d, or no totals", line, status)
		}
	}
}

func TestCtrlCJustAfterThePipeEndsIsStillAnInterruption(t *testing.T) {
	for _, line := range []string{"verify -n 3", "verify -n 3 -batch", "play"} {
		for delay, interrupts := range map[time.Duration]bool{20 * time.Millisecond: true, time.Second / 10: false} {
			synctest.Test(t, func(t *testing.T) {
				ctx, cancel := context.WithCancelCause(t.Context())
				pipe, writer := io.Pipe()
				time.AfterFunc(time.Second, func() { writer.Close() })
				time.AfterFunc(time.Second+delay, func() { cancel(errInterrupted) })
				var out strings.Builder
				status := run(ctx, strings.Fields(line), &pipeInput{ctx: ctx, pipe: pipe, began: time.Now()}, &out, io.Discard)
				if (status == exitInterrupted) != interrupts || interrupts && strings.Contains(out.String(), "unreadable") {
					t.Errorf("%s, with Ctrl-C %v after the end: exit %d with %q", line, delay, status, &out)
				}
				time.Sleep(time.Second)
			})
		}
	}
}

func TestSizes(t *testing.T) {
	for text, want := range map[string]int64{
		"512MiB":   512 << 20,
		"8gib":     8 << 30,
		"1.5G":     3 << 29,
		"500MB":    500e6,
		"2097152":  2 << 20,
		"2048 KiB": 2 << 20,
	} {
		if got, err := parseSize(text); got != want || err != nil {
			t.Errorf("%s: got %d (%v), want %d", text, got, err, want)
		}
	}
}

// Courses and benchmarks rely on this, so the text here must never change.
func TestASeedKeepsItsPuzzles(t *testing.T) {
	const want = `{"id":1,"pegs":4,"disks":6,"from":"2/6,4,3/5,1/-","to":"-/6,5/4,2/3,1","fewest":8}
{"id":2,"pegs":4,"disks":6,"from":"-/6/5,4/3,2,1","to":"-/6,3/4/5,2,1","fewest":9}
{"id":3,"pegs":4,"disks":6,"from":"5/3,2/-/6,4,1","to":"-/6,5,3/4,2/1","fewest":10}
`
	if out, _, _ := toah(t, "generate -n 6 -pegs 4 -puzzles 3 -seed 7", ""); out != want {
		t.Errorf("got\n%s", out)
	}
}

func TestEveryPuzzleIsGeneratedOnce(t *testing.T) {
	for flags, count := range map[string]int{
		"-n 2":               72,
		"-n 3 -pegs 4 -to 2": 63,
		"-from 2/1/-":        8,
		"-from 2/1/- -to 3":  1,
	} {
		out, _, _ := toah(t, fmt.Sprint("generate ", flags, " -puzzles ", count), "")
		seen := map[string]bool{}
		for line := range strings.Lines(out) {
			var p struct {
				From, To string
				Fewest   int
			}
			if err := json.Unmarshal([]byte(line), &p); err != nil || p.Fewest == 0 ||
				p.Fewest != bruteForce(board(t, p.To))[p.From] {
				t.Fatalf("%s: %s (%v)", flags, line, err)
			}
			seen[p.From+" "+p.To] = true
		}
		if _, _, status := toah(t, fmt.Sprint("generate ", flags, " -puzzles ", count+1), ""); len(seen) != count ||
			status != exitUsage {
			t.Errorf("%s: %d different puzzles, and exit %d for one more", flags, len(seen), status)
		}
	}
}

func TestARangeIsEachSizeInTurn(t *testing.T) {
	for command, want := range map[string]int{
		"solve -count":                        0,
		"solve":                               0,
		"search -format pairs -max-states 30": exitLimit,
		"search -pegs 2 -trace none":          exitNo,
	} {
		var alone, errors string
		for disks := 1; disks <= 4; disks++ {
			out, errOut, _ := toah(t, fmt.Sprint(command, " -n ", disks), "")
			alone, errors = alone+out, errors+errOut
		}
		if out, errOut, status := toah(t, command+" -n 1-4", ""); withoutTimings(out) != withoutTimings(alone) ||
			errOut != errors || status != want {
			t.Errorf("%s: exit %d with\n%s%s", command, status, out, errOut)
		}
	}
	both, _, _ := toah(t, "generate -n 3-4 -puzzles 2 -seed 7", "")
	second, _, _ := toah(t, "generate -n 4 -puzzles 2 -seed 7", "")
	if want := strings.NewReplacer(`"id":1`, `"id":3`, `"id":2`, `"id":4`).Replace(second); !strings.HasSuffix(both, want) || strings.Count(both, "\n") != 4 {
		t.Errorf("got\n%s", both)
	}
}

func TestASheetOrAPromptIsNoAnswer(t *testing.T) {
	for _, flags := range []string{
		"-n 1 -puzzles 6",
		"-n 2 -puzzles 20",
		"-n 1 -pegs 30",
		"-n 2 -from 1 -to 1",
		"-n 40",
	} {
		set, _, _ := toah(t, "generate -prompt "+flags, "")
		plain, _, _ := toah(t, "generate "+flags, "")
		sheet, _, _ := toah(t, "generate -format text "+flags, "")
		if regexp.MustCompile(`,"prompt":".*"`).ReplaceAllString(set, "") != plain ||
			strings.Count(sheet, "Goal:") != strings.Count(plain, "\n") {
			t.Errorf("%s: the puzzles differ", flags)
		}
		for line := range strings.Lines(set) {
			var p struct{ From, To, Prompt string }
			json.Unmarshal([]byte(line), &p)
			v := Verifier{Spec: specOf(Puzzle{board(t, p.From), board(t, p.To)})}
			if got := v.Judge(p.Prompt).Outcome + " " + v.Judge(sheet).Outcome; got != "unreadable unreadable" {
				t.Fatalf("%s: the prompt and the sheet are %s", line, got)
			}
		}
	}
}

func TestAPromptSaysWhichWayItListsAPeg(t *testing.T) {
	got := prompt(towers(3, 3))
	if !strings.Contains(got, "from bottom to top") || !strings.Contains(got, "peg 1: [3, 2, 1]") {
		t.Errorf("got\n%s", got)
	}
}

// boardIn reads back the board under a label, in a prompt or drawn on a sheet.
func boardIn(t *testing.T, text, label string, pegs int) *Board {
	_, text, _ = strings.Cut(text, label+":\n")
	pegOf := map[int]int{}
	for row, line := range strings.Split(text, "\n") {
		isList := strings.HasPrefix(line, "peg ")
		if isList && row == pegs || strings.Contains(line, "━") || line == "" {
			break
		}
		for _, at := range regexp.MustCompile(`\d+`).FindAllStringIndex(line, -1) {
			if disk := atoi(t, line[at[0]:at[1]]); !isList {
				pegOf[disk] = utf8.RuneCountInString(line[:at[0]]) / 11 // a peg's columns, with four disks
			} else if at[0] > strings.Index(line, ":") {
				pegOf[disk] = row
			}
		}
	}
	layout, err := layoutOf(pegOf)
	if err != nil {
		t.Fatal(err)
	}
	return NewBoard(pegs, layout)
}

func TestSolvingWhatASheetOrAPromptStatesIsRight(t *testing.T) {
	const flags = " -n 4 -pegs 4 -puzzles 5"
	set, _, _ := toah(t, "generate -prompt"+flags, "")
	sheet, _, _ := toah(t, "generate -format text"+flags, "")
	for i, line := range slices.Collect(strings.Lines(set)) {
		var p struct{ From, To, Prompt string }
		json.Unmarshal([]byte(line), &p)
		for _, text := range []string{p.Prompt, strings.Split(sheet, "\nPuzzle ")[i+1]} {
			start, goal := boardIn(t, text, "Start", 4), boardIn(t, text, "Goal", 4)
			moves, _, _ := toah(t, fmt.Sprintf("solve -format pairs -from %v -to %v", start, goal), "")
			if v := verdictOn(t, "-from "+p.From+" -to "+p.To, moves); v.Outcome != Solved {
				t.Errorf("got %v by solving\n%s", v, text)
			}
		}
	}
}

func TestARangeOfSeveralSearchesIsOneTable(t *testing.T) {
	var want []string
	for disks := 1; disks <= 4; disks++ {
		alone, _, _ := toah(t, fmt.Sprint("search -algo bfs,dfs -n ", disks), "")
		for _, row := range linesOf(alone)[1:] {
			want = append(want, strings.Fields(fmt.Sprint(disks, " ", withoutTimings(row)))...)
		}
	}
	for _, flags := range []string{"", "-trace steps"} {
		out, _, _ := toah(t, "search -algo bfs,dfs -n 1-4 "+flags, "")
		_, rows, _ := strings.Cut(out, "frontier  seconds\n")
		if !slices.Equal(strings.Fields(withoutTimings(rows)), want) || widest(rows) > 80 {
			t.Errorf("with %q:\n%s", flags, out)
		}
	}
	out, _, _ := toah(t, "search -algo best,astar -heuristic plan -pegs 20 -n 38-40", "")
	if strings.Count(out, " no ") > 0 || !strings.Contains(out, "not known") {
		t.Errorf("a size is compared with the one before:\n%s", out)
	}
}

func TestCtrlCEndsARange(t *testing.T) {
	ctx, cancel := context.WithCancelCause(t.Context())
	cancel(errInterrupted)
	var out, errOut strings.Builder
	status := run(ctx, strings.Fields("search -n 5-9"), nil, &out, &errOut)
	if status != exitInterrupted || strings.Contains(out.String(), "6 disks") ||
		strings.Count(errOut.String(), "\n") != 1 {
		t.Errorf("exit %d with\n%s%s", status, &out, &errOut)
	}
}

func TestARangeEndsAtAWrongFlagButNotAtTooFewPuzzles(t *testing.T) {
	if _, errOut, _ := toah(t, "solve -n 1-5 -to 9", ""); strings.Count(errOut, "\n") != 1 {
		t.Errorf("got\n%s", errOut)
	}
	if out, _, status := toah(t, "generate -n 1-2 -puzzles 7", ""); status != exitUsage ||
		strings.Count(out, "\n") != 7 {
		t.Errorf("exit %d with\n%s", status, out)
	}
}

func TestWildcardsAreExpandedOnWindows(t *testing.T) {
	t.Chdir(t.TempDir())
	os.Mkdir("lab[1]", 0o777)
	for _, name := range []string{"a.txt", "B.TXT", "c.md", "lab[1]/d.txt"} {
		os.WriteFile(name, []byte("1 3"), 0o666)
	}
	got := strings.Join(expandWildcards([]string{"*.txt", "-", "lab[1]/?.txt", "[a].txt", "*.csv"}), " ")
	if want := "B.TXT a.txt - lab[1]/d.txt [a].txt *.csv"; filepath.ToSlash(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for _, name := range []string{"subs/s1/Answer.txt", "subs/s2/answer.TXT", "subs/s3/Week/answer.txt"} {
		os.MkdirAll(filepath.Dir(name), 0o777)
		os.WriteFile(name, nil, 0o666)
	}
	if got := expandWildcards([]string{"subs/*/answer.txt", "subs/S?/week/ANSWER.txt"}); len(got) != 3 {
		t.Errorf("got %q", got)
	}
	if out, _, _ := toah(t, "verify -n 1 *.txt", ""); strings.Contains(out, "2 solved") != (runtime.GOOS == "windows") {
		t.Errorf("got\n%s", out)
	}
}
