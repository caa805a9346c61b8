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
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

var update = flag.Bool("update", false, "rewrite the transcripts and the README's picture")

func TestMain(m *testing.M) {
	if os.Getenv("BE_TOAH") != "" { // for the tests in a terminal
		main()
	}
	os.Unsetenv("COLUMNS")
	os.Unsetenv("LINES")
	m.Run()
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
			if command == "errors" && (status != exitUsage || out != "" || strings.Count(errOut, "\n") != 1 || !strings.HasPrefix(errOut, "toah: ")) {
				t.Errorf("toah %s: exit %d with %q and %q, want exit 2 and one line", line, status, out, errOut)
			}
			got.WriteString(out)
			for line := range strings.Lines(errOut) {
				got.WriteString(strings.TrimSpace("! "+line) + "\n")
			}
			fmt.Fprintf(&got, "[exit %d]\n\n", status)
		}
		checkGolden(t, name, withoutTimings(got.String()))
	}
}

// The docs' examples are the lines that start with "$ toah". What follows one
// is part of its output, with "..." for what is left out.
func TestDocumentedExamples(t *testing.T) {
	pages, _ := filepath.Glob("docs/*.md")
	var examples []string
	for _, page := range append(pages, "README.md") {
		for _, block := range regexp.MustCompile("(?s)\n\\$ (toah .*?)\n```").FindAllStringSubmatch(readFile(t, page), -1) {
			examples = append(examples, strings.Split(block[1], "\n$ ")...)
		}
	}
	for _, text := range helpTexts {
		examples = append(examples, regexp.MustCompile(`toah (play|solve|search|generate) .*`).FindAllString(text[strings.Index(text, "Examples:"):], -1)...)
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
			if status != 0 && (shown == "" || status == exitUsage) {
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
	for topic, want := range helpTexts {
		for _, line := range []string{"help " + topic, topic + " -h", topic + " --help"} {
			if out, _, status := toah(t, line, ""); out != want || status != 0 {
				t.Errorf("toah %s: exit %d with %q", line, status, out)
			}
		}
	}
	if out, errOut, status := toah(t, "", ""); out != "" || errOut != helpTexts[""] || status != exitUsage {
		t.Errorf("bare toah: exit %d with %q and %q", status, out, errOut)
	}
}

func TestJSONMovesReplay(t *testing.T) {
	for _, line := range []string{"solve -n 9 -pegs 12", "search -algo dfs -pegs 4", "search -algo prove -from 3 -to 2"} {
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
	"solve -pegs 3 -n 64 -animate", "search -n 30 -trace steps", "search -pegs 5 -n 22 -algo prove", "search -n 20 -algo all -trace progress", "verify -n 3", "verify -batch",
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
		if status != exitInterrupted || strings.HasPrefix(line, "search") && !strings.Contains(out.String(), "expanded") {
			t.Errorf("toah %s: exit %d, or no totals", line, status)
		}
	}
}

func TestSizes(t *testing.T) {
	for text, want := range map[string]int64{"512MiB": 512 << 20, "8gib": 8 << 30, "1.5G": 3 << 29, "500MB": 500e6, "2097152": 2 << 20, "2048 KiB": 2 << 20} {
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
	for flags, count := range map[string]int{"-n 2": 72, "-n 3 -pegs 4 -to 2": 63, "-from 2/1/-": 8, "-from 2/1/- -to 3": 1} {
		out, _, _ := toah(t, fmt.Sprint("generate ", flags, " -puzzles ", count), "")
		seen := map[string]bool{}
		for line := range strings.Lines(out) {
			var p struct {
				From, To string
				Fewest   int
			}
			if err := json.Unmarshal([]byte(line), &p); err != nil || p.Fewest == 0 || p.Fewest != bruteForce(board(t, p.To))[p.From] {
				t.Fatalf("%s: %s (%v)", flags, line, err)
			}
			seen[p.From+" "+p.To] = true
		}
		if _, _, status := toah(t, fmt.Sprint("generate ", flags, " -puzzles ", count+1), ""); len(seen) != count || status != exitUsage {
			t.Errorf("%s: %d different puzzles, and exit %d for one more", flags, len(seen), status)
		}
	}
}

// benchmark times a command line that must succeed.
func benchmark(b *testing.B, line, stdin string) {
	for b.Loop() {
		if status := run(context.Background(), strings.Fields(line), strings.NewReader(stdin), io.Discard, io.Discard); status != 0 {
			b.Fatalf("toah %s: exit %d", line, status)
		}
	}
}

func BenchmarkSolveCount(b *testing.B) {
	for _, pegs := range []string{"3", "4", "100"} {
		b.Run(pegs+"x10000", func(b *testing.B) { benchmark(b, "solve -count -n 10000 -pegs "+pegs, "") })
	}
}

func BenchmarkSolvePairs(b *testing.B) {
	for _, size := range [][2]string{{"3", "26"}, {"4", "250"}, {"5", "1200"}} {
		b.Run(size[0]+"x"+size[1], func(b *testing.B) {
			benchmark(b, "solve -format pairs -pegs "+size[0]+" -n "+size[1], "")
			disks := atoi(b, size[1])
			moves := NewTours(atoi(b, size[0]), disks).Length(disks).Int64()
			b.ReportMetric(float64(moves)*float64(b.N)/b.Elapsed().Seconds()/1e6, "Mmoves/s")
		})
	}
}

func BenchmarkSearch(b *testing.B) {
	for _, c := range [][3]string{
		{"bfs", "4", "12"}, {"astar", "4", "14"}, {"dfs", "4", "11"}, {"best -heuristic misplaced", "4", "11"}, {"astar -heuristic misplaced", "4", "11"},
		{"prove", "4", "21"}, {"prove", "5", "20"}, {"prove", "6", "35"}, {"prove", "7", "56"}, {"prove", "10", "45"}, {"prove", "16", "120"},
		{"best", "4", "40"}, {"best", "6", "30"}, {"best", "10", "100"},
	} {
		b.Run(c[0]+"/"+c[1]+"x"+c[2], func(b *testing.B) {
			benchmark(b, "search -algo "+c[0]+" -pegs "+c[1]+" -n "+c[2], "")
		})
	}
}

func BenchmarkVerifyTenMillionPairs(b *testing.B) {
	const detour = 10_000_000 - 4 // moves that come to nothing, before a solution in four
	benchmark(b, "verify -n 2", strings.Repeat("1 2\n2 1\n", detour/2)+"1 3\n3 2\n1 3\n2 3\n")
}

func BenchmarkHint(b *testing.B) {
	for _, pegs := range []string{"3", "100"} {
		b.Run(pegs+"x10000", func(b *testing.B) {
			from := randomBoard(seeded(), atoi(b, pegs), maxDisks)
			benchmark(b, "play -from "+from.String(), "hint\n")
		})
	}
}

// Each text is a megabyte of one piece. None may take much longer than the rest.
func BenchmarkVerifyHostileMegabyte(b *testing.B) {
	for _, piece := range []string{
		"[", "[[1,", "(", "{a:", `{"a":`, "[] ", "[[1,2]]", "move ", "disk 1 ", "the ", "A ", "1 ", "1,", "1/", "-", "|", "a,b\n", `"`, "x: ", "1. ", "Step ", "#",
		"<answer>", "moves = [", "Final answer:", "so 1 2\n", "A: 1\n", "[\n", "move disk 1 from A to B and ", "from,to\n\"", "[\"", "a(",
	} {
		b.Run(piece, func(b *testing.B) {
			v, text := Verifier{Spec: specOf(towers(3, 3))}, strings.Repeat(piece, 1<<20/len(piece))
			for b.Loop() {
				v.Check(text)
			}
		})
	}
}

// Ten times the text may take at most twelve times as long.
func BenchmarkVerifyJunk(b *testing.B) {
	for _, piece := range []string{"so 1 2\n", "[[1,2]]"} {
		for _, megabytes := range []int{1, 10} {
			b.Run(fmt.Sprint(piece, megabytes), func(b *testing.B) {
				v, text := Verifier{Spec: specOf(towers(3, 3))}, strings.Repeat(piece, megabytes<<20/len(piece))
				for b.Loop() {
					v.Check(text)
				}
			})
		}
	}
}

func BenchmarkWay(b *testing.B) {
	for _, size := range [][2]int{{4, 12}, {5, 10}, {6, 8}, {4, 20}, {6, 30}, {10, 7}, {100, 50}} {
		b.Run(fmt.Sprintf("%dx%d", size[0], size[1]), func(b *testing.B) {
			r, slowest := seeded(), time.Duration(0)
			for b.Loop() {
				began := time.Now()
				NewDistances(thorough).Way(context.Background(), randomPuzzle(r, size[0], size[1]))
				slowest = max(slowest, time.Since(began))
			}
			b.ReportMetric(slowest.Seconds(), "slowest-s")
		})
	}
}

// The records are like a model's replies: some working, then the list in tags.
func BenchmarkVerifyBatch(b *testing.B) {
	const records = 30_000
	const chat = `{"body":{"choices":[{"message":{"role":"assistant","content":%s},"finish_reason":"stop"}]}}`
	for _, c := range []struct{ name, flags, response string }{
		{"text", "", "%s"},
		{"chat", "", chat},
		{"path", "-field response.body.choices.0.message.content", chat},
	} {
		b.Run(c.name, func(b *testing.B) {
			r, d := seeded(), NewDistances(quick)
			var text strings.Builder
			for range records {
				p := towers(3+r.IntN(2), 3+r.IntN(6))
				var list strings.Builder
				for m := range d.Way(context.Background(), p).Moves {
					fmt.Fprintf(&list, "Move disk %d from Peg %d to Peg %d\n", m.Disk, m.From+1, m.To+1)
				}
				response := fmt.Sprintf(c.response, strconv.Quote(list.String()+"<answer>"+list.String()+"</answer>"))
				fmt.Fprintf(&text, `{"pegs":%d,"disks":%d,"response":%s}`+"\n", p.Pegs(), p.Disks(), response)
			}
			benchmark(b, "verify -batch "+c.flags, text.String())
			b.ReportMetric(records*float64(b.N)/b.Elapsed().Seconds(), "records/s")
		})
	}
}

func TestARangeIsEachSizeInTurn(t *testing.T) {
	for command, want := range map[string]int{"solve -count": 0, "solve": 0, "search -format pairs -max-states 30": exitLimit, "search -pegs 2 -trace none": exitNo} {
		var alone, errors string
		for disks := 1; disks <= 4; disks++ {
			out, errOut, _ := toah(t, fmt.Sprint(command, " -n ", disks), "")
			alone, errors = alone+out, errors+errOut
		}
		if out, errOut, status := toah(t, command+" -n 1-4", ""); withoutTimings(out) != withoutTimings(alone) || errOut != errors || status != want {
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
	for _, flags := range []string{"-n 1 -puzzles 6", "-n 2 -puzzles 20", "-n 1 -pegs 30", "-n 2 -from 1 -to 1", "-n 40"} {
		set, _, _ := toah(t, "generate -prompt "+flags, "")
		plain, _, _ := toah(t, "generate "+flags, "")
		sheet, _, _ := toah(t, "generate -format text "+flags, "")
		if regexp.MustCompile(`,"prompt":".*"`).ReplaceAllString(set, "") != plain || strings.Count(sheet, "Goal:") != strings.Count(plain, "\n") {
			t.Errorf("%s: the puzzles differ", flags)
		}
		for line := range strings.Lines(set) {
			var p struct{ From, To, Prompt string }
			json.Unmarshal([]byte(line), &p)
			v := Verifier{Spec: specOf(Puzzle{board(t, p.From), board(t, p.To)})}
			if got := v.Check(p.Prompt).Verdict + " " + v.Check(sheet).Verdict; got != "unreadable unreadable" {
				t.Fatalf("%s: the prompt and the sheet are %s", line, got)
			}
		}
	}
}
