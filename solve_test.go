package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestAnExplainedTourIsTheSameTour(t *testing.T) {
	for _, puzzle := range []string{
		"-n 0",
		"-n 1",
		"-n 2",
		"-n 4 -pegs 3",
		"-n 2 -pegs 3 -from 2 -to 1",
		"-n 1 -pegs 3",
		"-n 0 -pegs 3",
		"-n 7 -from 3 -to 1",
		"-n 3 -from 2 -to 2",
		"-n 12 -pegs 5",
		"-n 30 -pegs 12",
		"-n 300 -pegs 9",
	} {
		plain, _, _ := toah(t, "solve "+puzzle, "")
		explained, _, _ := toah(t, "solve -explain "+puzzle, "")
		moves := regexp.MustCompile(`(?m)^\d+\. .*`)
		tables, _, _ := strings.Cut(explained, "The tour:")
		if !slices.Equal(moves.FindAllString(plain, -1), moves.FindAllString(explained, -1)) ||
			strings.Count(tables, "\n") > 50 {
			t.Errorf("%s: other moves, or long tables:\n%s", puzzle, tables)
		}
		animated, _, _ := toah(t, "solve -explain -animate -delay 0 "+puzzle, "")
		for _, text := range []string{explained, animated} {
			if v := verdictOn(t, "", text); v.Outcome != Solved || v.PassedOver > 0 {
				t.Errorf("%s: got %v", puzzle, v)
			}
		}
	}
}

func TestEverySplitIsATour(t *testing.T) {
	for i, want := range []int{27, 21, 17, 21, 33} {
		flags := fmt.Sprint("-n 6 -from 3 -to 2 -split ", i+1)
		for _, how := range []string{"", "-explain", "-animate -delay 0", "-animate -explain -delay 0", "-format json"} {
			out, _, _ := toah(t, "solve "+how+" "+flags, "")
			if v := verdictOn(t, "", out); v.Outcome != Solved || v.Length != want {
				t.Errorf("%s %s: got %v, want %d moves", how, flags, v, want)
			}
			if isShortest := strings.Contains(out, "fewest") || strings.Contains(out, "true"); isShortest != (want == 17) {
				t.Errorf("%s %s: shortest is %t", how, flags, isShortest)
			}
		}
	}
	if out, _, status := toah(t, "solve -n 2-4 -split 2 -count", ""); out != "5\n9\n" || status != exitUsage {
		t.Errorf("a range gives %q, and exit %d", out, status)
	}
}

// A call's moves must take just its cheeses, from its stool to its other.
func TestTheCallsAreThoseOfTheToursMoves(t *testing.T) {
	for _, p := range []Puzzle{towers(3, 6), towers(4, 12), towers(6, 17), towers(4, 1)} {
		e := newExplanation(p)
		moves := slices.Collect(e.tours.Moves(e.tour))
		for i, m := range moves {
			calls := e.callsAt(int64(i + 1))
			for _, call := range calls {
				first, end := call.first-1, call.first-1+e.length(call.Leg).Int64()
				if int64(i) < first || int64(i) >= end {
					t.Fatalf("move %d is not in %+v", i+1, call)
				}
				var shifted []Move
				for _, m := range moves[first:end] {
					shifted = append(shifted, Move{m.Disk - call.Small + 1, m.From, m.To})
				}
				leg := Puzzle{NewTower(p.Pegs(), call.disks(), call.From), NewTower(p.Pegs(), call.disks(), call.To)}
				solves(t, leg, slices.Values(shifted))
			}
			if last := calls[len(calls)-1]; last.disks() > 1 {
				if phases := e.phases(last.Leg); !slices.ContainsFunc(phases[:], func(l Leg) bool {
					return l.disks() == 1 && m == Move{l.Small, l.From, l.To}
				}) {
					t.Fatalf("move %d is not made by %+v itself", i+1, last)
				}
			}
		}
	}
}

func TestASplitAsGoodAsTheBestIsNoBetterProven(t *testing.T) {
	out, _, _ := toah(t, "solve -n 40 -stools 5 -split 20", "")
	if title, _, _ := strings.Cut(out, "\n"); !strings.HasSuffix(title, "511 moves with i = 20, the best known") {
		t.Errorf("got %s", title)
	}
}

// The textbook's recursion, which prints its own open calls, is the yardstick.
func TestTheClassicCallsAreTheTextbooks(t *testing.T) {
	var want []string
	var hanoi func(n, from, to, spare int, open string)
	hanoi = func(n, from, to, spare int, open string) {
		if n == 1 {
			want = append(want, open+fmt.Sprintf("take 1 cheese from %d to %d: the base case", from, to))
			return
		}
		call := open + fmt.Sprintf("take %d cheeses from %d to %d, spare %d: ", n, from, to, spare)
		moves := fmt.Sprintf(" moves %d-%d ", len(want)+1, len(want)+1<<n-1)
		hanoi(n-1, from, spare, to, call+fmt.Sprint("parking ", n-1)+moves)
		want = append(want, call+fmt.Sprintf("moving cheese %d%smove cheese %d from %d to %d", n, moves, n, from, to))
		hanoi(n-1, spare, to, from, call+fmt.Sprint("bringing ", n-1, " back")+moves)
	}
	hanoi(6, 2, 1, 3, "")
	e := newExplanation(Puzzle{NewTower(3, 6, 1), NewTower(3, 6, 0)})
	for i, calls := range want {
		if got := strings.Join(strings.Fields(e.drawCalls(usualRoom, e.callsAt(int64(i+1)))), " "); got != calls {
			t.Fatalf("move %d: got %s, want %s", i+1, got, calls)
		}
	}
}

func TestEachOpenCallSaysWhichStepIsUnderWay(t *testing.T) {
	e := newExplanation(towers(4, 6))
	for move, want := range map[int64][]string{
		1:  {"i = 3: parking 1-3", "i = 2: parking cheese 1"},
		9:  {"i = 3: moving 4-6", "using three: moving cheese 6"},
		17: {"i = 3: bringing 1-3 back", "i = 2: bringing cheese 1 back"},
	} {
		got := linesOf(e.drawCalls(usualRoom, e.callsAt(move)))
		if !slices.EqualFunc(got, want, strings.Contains) {
			t.Errorf("move %d: got %q", move, got)
		}
	}
}

// A stool is barred just when it holds a cheese that is smaller than all of the call's.
func TestTheBarredStoolsHoldSmallerCheeses(t *testing.T) {
	for _, p := range []Puzzle{towers(4, 6), towers(5, 7), {NewTower(6, 9, 2), NewTower(6, 9, 0)}} {
		e, b, marked := newExplanation(p), p.Start.Clone(), 0
		for i, m := range slices.Collect(e.tours.Moves(e.tour)) {
			b.mustApply(m)
			calls := e.callsAt(int64(i + 1))
			frame := linesOf(e.drawBoard(Screen{Columns: 200, Lines: 50}, b, int64(i+1), m.Disk))
			labels, marks := frame[p.Disks()+2], fmt.Sprintf("%-200s", frame[p.Disks()+3])
			for stool := range p.Pegs() {
				want := b.Top(stool) > 0 && b.Top(stool) < calls[len(calls)-1].Small
				if got := marks[strings.Index(labels, pegNumber(stool))] != ' '; got != want {
					t.Fatalf("move %d, stool %d:\n%s", i+1, stool+1, strings.Join(frame, "\n"))
				}
			}
			marked += strings.Count(marks, "barred")
		}
		if marked == 0 {
			t.Errorf("%d stools: none is ever barred", p.Pegs())
		}
	}
}

func TestEachOpenCallStandsFurtherInThanItsCaller(t *testing.T) {
	call := regexp.MustCompile(`^( *)(?:take|move|\(\d+ more).*?( *)(moves \d\S*)?$`)
	step := regexp.MustCompile(`: (parking|moving|bringing .* back|the base case)|move cheese|more calls`)
	for _, p := range []Puzzle{towers(4, 4), towers(4, 8), towers(4, 20), towers(5, 30), towers(12, 90), towers(3, 11), towers(3, 64)} {
		e := newExplanation(p)
		for move := range min(e.tours.CappedLength(e.tour), 300) {
			for _, room := range []Screen{{Columns: 80, Lines: 12}, {Columns: 80, Lines: 50}, {Columns: 50, Lines: 20}} {
				text := e.drawCalls(room, e.callsAt(move+1))
				for depth, line := range linesOf(text) {
					parts := call.FindStringSubmatch(line)
					runsTogether := parts[3] != "" && len(parts[2]) < 2
					if len(parts[1]) != 2*depth || runsTogether || !step.MatchString(line) || len(line) > room.Columns {
						t.Fatalf("move %d in %d columns:\n%s", move+1, room.Columns, text)
					}
				}
			}
		}
	}
}

func TestOnlyATourIsCalledTheBestKnown(t *testing.T) {
	t.Parallel()
	const far = "-from 13,10,8,6,5,4/9/12,7,3,2/14,11,1 -to -/14,11,7/13,12,6,5,4,3/10,9,8,2,1"
	for flags, want := range map[string]string{
		far:                                      "may not be the shortest",
		far + " -animate -delay 0":               "may not be the shortest",
		"-n 40 -stools 5":                        "the best known",
		"-from 41..1/-/-/-/- -to 41/-/40..1/-/-": "the best known",
		"-from 3/2,1/-/-":                        "the fewest possible",
	} {
		out, _, _ := toah(t, "solve "+flags, "")
		title, _, _ := strings.Cut(out, "\n")
		if !strings.Contains(title, want) || strings.Contains(out, "-algo astar") != strings.HasPrefix(flags, far) {
			t.Errorf("%s: got %.300s", flags, out)
		}
		if v := verdictOn(t, "", out); v.Outcome != Solved || v.PassedOver > 0 {
			t.Errorf("%s reads back as %v", flags, v)
		}
	}
}
