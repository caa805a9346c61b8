package main

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// What a row leaves out, or promises wrongly, fails here.
func TestEveryRowIsWholeAndKeepsItsPromise(t *testing.T) {
	for _, h := range heuristics {
		if slices.Contains([]string{h.Name, h.Summary, h.Rule}, "") || h.Reach == 0 || h.Build == nil {
			t.Fatalf("the row of %q is not whole", h)
		}
	}
	r := seeded()
	goal := randomBoard(r, 4, 5)
	distance := bruteForce(goal)
	for _, a := range algorithms {
		hasWords := !slices.Contains([]string{a.Name, a.Title, a.Summary, a.Rule}, "")
		hasStrategy := a.Proves || a.Packed != nil && a.Wide != nil
		hasHeuristic := a.Heuristic == "" || named(heuristics, a.Heuristic) != nil
		if !hasWords || !hasStrategy || !hasHeuristic || a.Reach == 0 || a.Shortest == 0 {
			t.Fatalf("the row of %q is not whole", a)
		}
		for i := 0; i < 10 && !a.Proves; i++ {
			p := Puzzle{randomBoard(r, 4, 5), goal}
			for _, h := range slices.Concat(heuristics, []*Heuristic{{}}) {
				got := solved(t, request(p, a.Name, h.Name), nil)
				if want := int64(distance[p.Start.String()]); got.Shortest && got.Length.Int64() != want {
					t.Errorf("%v by %q calls %d moves the shortest, and %d do", a, h, got.Length, want)
				}
			}
			checkWideIsPacked(t, a, p)
		}
	}
}

func checkWideIsPacked(t *testing.T, a *Algorithm, p Puzzle) {
	start, goal := p.Start.Layout(), p.Goal.Layout()
	packed, layout := newPackedSpace(p.Pegs(), start, goal), make(Layout, p.Disks())
	_, _, want, _ := counted(packed, a.Packed(func(state uint64) int64 {
		packed.Unpack(state, layout)
		return misplaced(layout, goal)
	}))
	wide := &wideSpace{p.Pegs(), string(start), string(goal)}
	_, _, got, _ := counted(wide, a.Wide(func(state string) int64 { return misplaced(Layout(state), goal) }))
	if got != want {
		t.Errorf("%v has two strategies: %+v and %+v", a, got, want)
	}
}

// The rest of this file is what a student might add, as docs/searches.md tells.

func weightedAStar[S comparable](score func(S) int64) Strategy[S] {
	rank := func(n Node[S]) int64 { return int64(n.Depth) + 2*score(n.State) }
	return LowestFirst(rank, takeShorterWay)
}

// A shallowSet admits no state deeper than three.
type shallowSet[S comparable] struct{ *parentMap[S] }

func (s shallowSet[S]) Admit(parent Node[S], successors []S, to []Node[S]) []Node[S] {
	if parent.Depth == 3 {
		return to
	}
	return s.parentMap.Admit(parent, successors, to)
}

func depthLimited[S comparable]() Strategy[S] {
	return Strategy[S]{new(lifoQueue[S]), shallowSet[S]{newParentMap[S](takeLatestWay)}, true}
}

func leastMovesScorer(_ context.Context, p Puzzle, _ int64, _ tableProgress) (Scorer, error) {
	return Scorer{Score: func(l Layout) int64 { return leastMoves(Puzzle{NewBoard(p.Pegs(), l), p.Goal}) }}, nil
}

func TestAStudentsOwnIsOneRow(t *testing.T) {
	usualAlgorithms, usualHeuristics := algorithms, heuristics
	t.Cleanup(func() { algorithms, heuristics = usualAlgorithms, usualHeuristics })
	algorithms = append(slices.Clone(algorithms[:5]), &Algorithm{
		Name: "wastar", Title: "weighted A*", Reach: 4,
		Summary: "A* with twice the score",
		Rule:    "the lowest depth plus twice the score goes next.",
		Packed:  weightedAStar[uint64], Wide: weightedAStar[string], Heuristic: "pattern",
		Shortest: notPromised,
	}, &Algorithm{
		Name: "shallow", Title: "depth limited", Reach: 1,
		Summary: "depth first, three moves deep",
		Rule:    "go no deeper than three.",
		Packed:  unscored(depthLimited[uint64]), Wide: unscored(depthLimited[string]),
		Shortest: notPromised,
	})
	heuristics = append(slices.Clone(heuristics[:3]), &Heuristic{
		Name: "twice", Reach: 1, Build: leastMovesScorer,
		Summary: "one or two moves a disk", Rule: "two moves for a disk in the way",
	})
	const all = "search -n 2 -algo all -heuristic all"
	for _, c := range []struct{ name, line, want string }{
		{"help on an algorithm", "help search", `wastar +A\* with twice the score\n +shallow +depth first, three`},
		{"help on a heuristic", "help search", `default of astar, wastar\)\n +twice +one or two`},
		{"the rule", "search -algo wastar -heuristic twice", `Weighted A\*: the lowest .*\nScore: two moves`},
		{"the total", "search -algo wastar -heuristic twice", `score +total .*\n.* start +3,2,1/-/- +5 +10 `},
		{
			"what waits",
			"search -algo wastar -heuristic misplaced -trace full",
			`waiting:  3,2/-/1 \(5\)  3,2/1/- \(7\)`,
		},
		{"its own set", "search -algo shallow -n 2", `Solution: 3 moves`},
		{"among many states", "search -algo shallow -n 12", `There is no solution`},
		{"the table's algorithms", all, `(?s)\nwastar +twice +3 +yes .*\nshallow +- +3 +yes `},
		{"the table's heuristics", all, `\nbest +twice +\d`},
		{
			"JSON",
			all + " -format json",
			`"algo":"wastar","outcome":"solved","heuristic":"twice","length":3,.*"shortest":false`,
		},
	} {
		if out, errOut, _ := toah(t, c.line, ""); !regexp.MustCompile(c.want).MatchString(out) {
			t.Errorf("%s: no %s in\n%s%s", c.name, c.want, out, errOut)
		}
	}
	table, _, _ := toah(t, all, "")
	objects, _, _ := toah(t, all+" -format json", "")
	if rows := strings.Count(table, "\n") - 1; rows != 16 || strings.Count(objects, "\n") != rows {
		t.Errorf("the table and JSON differ:\n%s%s", table, objects)
	}
}
