package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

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
		{"bfs", "4", "12"},
		{"bfs", "4", "11"},
		{"astar", "4", "14"},
		{"dfs", "4", "11"},
		{"climb", "4", "11"},
		{"best -heuristic misplaced", "4", "11"},
		{"astar -heuristic misplaced", "4", "11"},
		{"prove", "4", "21"},
		{"prove", "5", "20"},
		{"prove", "6", "35"},
		{"prove", "7", "56"},
		{"prove", "10", "45"},
		{"prove", "16", "120"},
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

// No first hint may take much longer than that on four stools and 20 cheeses.
func BenchmarkHint(b *testing.B) {
	for _, pegs := range []int{3, 4, 5, 6, 10, 30, 60, 100} {
		for _, disks := range []int{9, 11, 13, 20, 24, 30, 60, 120, 200, maxDisks} {
			b.Run(fmt.Sprintf("%dx%d", pegs, disks), func(b *testing.B) {
				r := seeded()
				for b.Loop() {
					p := randomPuzzle(r, pegs, disks)
					NewCoach(p).Hint(b.Context(), p.Start)
				}
			})
		}
	}
}

// Each text is a megabyte of one piece. None may take much longer than the rest.
func BenchmarkVerifyHostileMegabyte(b *testing.B) {
	for _, piece := range []string{
		"[",
		"[[1,",
		"(",
		"{a:",
		`{"a":`,
		"[] ",
		"[[1,2]]",
		"move ",
		"disk 1 ",
		"the ",
		"A ",
		"1 ",
		"1,",
		"1/",
		"-",
		"|",
		"a,b\n",
		`"`,
		"x: ",
		"1. ",
		"Step ",
		"#",
		"<answer>",
		"moves = [",
		"Final answer:",
		"so 1 2\n",
		"A: 1\n",
		"[\n",
		"move disk 1 from A to B and ",
		"from,to\n\"",
		"[\"",
		"a(",
	} {
		b.Run(piece, func(b *testing.B) {
			v, text := Verifier{Spec: specOf(towers(3, 3))}, strings.Repeat(piece, 1<<20/len(piece))
			for b.Loop() {
				v.Judge(text)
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
					v.Judge(text)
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

// Ten times the choices, after ten times the calls, may take about ten times as long.
func BenchmarkVerifyManyChoices(b *testing.B) {
	for _, count := range []int{1000, 10_000} {
		record := manyChoices(count, count, func(int) string { return `{"from": 1, "to": 3}` })
		b.Run(fmt.Sprint(count), func(b *testing.B) { benchmark(b, "verify -batch -n 1", record) })
	}
}

// Each answer has 2 kB of remarks. The heap must grow with the groups, not with those.
func BenchmarkMarkAClass(b *testing.B) {
	b.Chdir(b.TempDir())
	set, _, _ := toah(b, "generate -n 4 -puzzles 100", "")
	os.WriteFile("set", []byte(set), 0o666)
	header, answers := "Student", ""
	for i, line := range slices.Collect(strings.Lines(set)) {
		var p struct{ From, To string }
		json.Unmarshal([]byte(line), &p)
		moves, _, _ := toah(b, "solve -format pairs -from "+p.From+" -to "+p.To, "")
		header += fmt.Sprint(",Puzzle ", i+1)
		answers += `,"` + strings.Repeat("Hm. ", 500) + "<answer>" + moves + `</answer>"`
	}
	for _, students := range []int{300, 3000} {
		b.Run(fmt.Sprint(students), func(b *testing.B) {
			var peak uint64
			for b.Loop() {
				sheet, writer := io.Pipe()
				go func() {
					fmt.Fprintln(writer, header)
					for student := range students {
						fmt.Fprint(writer, "s", student, answers, "\n")
						var memory runtime.MemStats
						runtime.ReadMemStats(&memory)
						peak = max(peak, memory.HeapInuse)
					}
					writer.Close()
				}()
				if status := run(b.Context(), strings.Fields("verify -batch -puzzles set -by student"), sheet, io.Discard, io.Discard); status != 0 {
					b.Fatal("exit ", status)
				}
			}
			b.ReportMetric(float64(peak)/(1<<20), "peak-MiB")
		})
	}
}

// Nobody solves anything. Twice the puzzles, each with its score and feedback, may take about twice as long.
func BenchmarkMarkUnsolved(b *testing.B) {
	b.Chdir(b.TempDir())
	for _, puzzles := range []int{100, 200} {
		set, _, _ := toah(b, fmt.Sprint("generate -n 5 -puzzles ", puzzles), "")
		os.WriteFile("set", []byte(set), 0o666)
		var sheet strings.Builder
		sheet.WriteString("Student")
		for id := 1; id <= puzzles; id++ {
			fmt.Fprintf(&sheet, ",Puzzle %d,Puzzle %[1]d [Score],Puzzle %[1]d [Feedback]", id)
		}
		for student := range 1000 {
			fmt.Fprint(&sheet, "\ns", student, strings.Repeat(`,"A->C, A->C, A->C",0,Try again`, puzzles))
		}
		b.Run(fmt.Sprint(puzzles), func(b *testing.B) {
			for b.Loop() {
				if _, errOut, status := toah(b, "verify -batch -puzzles set -by student", sheet.String()); status != exitNo {
					b.Fatal(errOut)
				}
			}
		})
	}
}

// Ten times the lines and ranges may take about ten times as long.
func BenchmarkVerifyManyRanges(b *testing.B) {
	for _, ranges := range []int{10_000, 100_000} {
		var odd []string
		for i := range 2*ranges + 1 {
			odd = append(odd, fmt.Sprint(2*i+1))
		}
		text := strings.Repeat("1 2\n?\n2 1\n?\n", ranges) + "1 3\n"
		b.Run(fmt.Sprint(ranges), func(b *testing.B) {
			benchmark(b, "verify -n 1 -lines "+strings.Join(odd, ","), text)
		})
	}
}

// The frames are those of 64 cheeses on three stools, which never end. The heap must not grow
// with the length of the jump.
func BenchmarkJump(b *testing.B) {
	for _, move := range []string{"10000", "10000000"} {
		b.Run(move, func(b *testing.B) {
			var memory runtime.MemStats
			for b.Loop() {
				in, keys := io.Pipe()
				screen := screenSpy(func(text string) {
					if strings.Contains(text, "Move 0 of") && !strings.Contains(text, "Go") {
						go io.WriteString(keys, move+"\n")
					} else if strings.Contains(text, "Move "+move+" of") {
						runtime.ReadMemStats(&memory)
						go io.WriteString(keys, "q")
					}
				})
				out := bufio.NewWriter(screen)
				viewer := Viewer{Out: out, Screen: Screen{Redraws: true, Columns: 80, Lines: 24}, Keyboard: NewInput(in), Delay: time.Hour}
				showTour(b.Context(), out, towers(3, 64), SolveCommand{Animate: true, Viewer: viewer})
				in.Close()
			}
			b.ReportMetric(float64(memory.HeapInuse)/(1<<20), "heap-MiB")
		})
	}
}

// A screenSpy is shown each write.
type screenSpy func(string)

func (spy screenSpy) Write(text []byte) (int, error) {
	spy(string(text))
	return len(text), nil
}

// The peak is that of the whole process, so run this one alone.
func BenchmarkLoadFourMillionMoves(b *testing.B) {
	b.Chdir(b.TempDir())
	const heading = "toah saved game, version 1\nstart 3,2,1/-/-\ngoal -/-/3,2,1\nmoves 4000000\n"
	os.WriteFile("game", []byte(heading+strings.Repeat("1 2\n2 1\n", 2_000_000)+"end\n"), 0o666)
	benchmark(b, "play -load game", "1 3\n")
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys)/(1<<20), "peak-MiB")
}
