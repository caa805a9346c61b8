package main

import (
	"cmp"
	"context"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"math/cmplx"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

// spy returns a silent trace that hands each visit to a function, if it has one.
func spy(watch func(*Visit)) *Trace {
	trace := &Trace{Level: "none"}
	if watch != nil {
		trace.Also = append(trace.Also, watch)
	}
	return trace
}

var ampleLimits = tableLimits{1 << 40, math.MaxInt64}

func request(p Puzzle, algo, heuristic string) SearchRequest {
	return SearchRequest{
		Puzzle:    p,
		Algo:      named(algorithms, algo),
		Heuristic: named(heuristics, heuristic),
		MaxStates: math.MaxInt64,
		Memory:    memoryCap{bytes: 1 << 30},
	}
}

// solved runs a search and replays its solution through the model.
func solved(t *testing.T, r SearchRequest, watch func(*Visit)) SearchResult {
	t.Helper()
	result := r.Solve(t.Context(), spy(watch))
	if result.Err != nil {
		t.Fatalf("%s, %v to %v: %v", r.Algo, r.Start, r.Goal, result.Err)
	}
	if got := solves(t, r.Puzzle, result.Moves); int64(got) != result.Length.Int64() {
		t.Fatalf("%s, %v to %v: %d moves, said to be %d", r.Algo, r.Start, r.Goal, got, result.Length)
	}
	return result
}

// counted runs the bare loop, and returns the states in the order taken.
func counted[S comparable](problem Problem[S], strategy Strategy[S]) (order, path []S, stats Stats, err error) {
	if strategy.Visited == nil {
		strategy.Visited = newParentMap[S](strategy.Reopen)
	}
	c := newCounter(problem, strategy, true)
	path, err = Search(problem, strategy, func(step *Step[S]) error {
		c.count(step)
		order = append(order, step.State)
		return nil
	})
	return order, path, c.Stats, err
}

// A maze is a Problem with nothing of Hanoi in it. It goes from a to z.
type maze map[rune]string

func (maze) Start() rune                           { return 'a' }
func (maze) IsGoal(r rune) bool                    { return r == 'z' }
func (m maze) Successors(r rune, to []rune) []rune { return append(to, []rune(m[r])...) }

func TestEachStrategyInAMaze(t *testing.T) {
	m := maze{'a': "bcd", 'b': "ed", 'e': "a", 'c': "z", 'd': "f", 'f': "z"}
	score := func(r rune) int64 { return map[rune]int64{'a': 1, 'b': 1, 'c': 1, 'd': 1}[r] }
	for _, c := range []struct {
		name, order, path string
		strategy          Strategy[rune]
		backtracks        int64
	}{
		{"bfs", "abcdez", "acz", BreadthFirst[rune](), 0},
		{"dfs", "abedfz", "abdfz", DepthFirst[rune](), 1},
		{"best", "adfz", "adfz", BestFirst(score), 0},
		{"climb", "abedfz", "abdfz", HillClimbing(score), 1},
		{"astar", "adfcz", "acz", AStar(score), 1},
	} {
		order, path, stats, err := counted(m, c.strategy)
		if err != nil || string(order) != c.order || string(path) != c.path || stats.Backtracks != c.backtracks {
			t.Errorf("%s: took %s, found %s with %d backtracks (%v); want %s, %s, %d",
				c.name, string(order), string(path), stats.Backtracks, err, c.order, c.path, c.backtracks)
		}
	}
}

func TestDepthFirstIsTheRecursiveOne(t *testing.T) {
	p := towers(4, 5)
	var want, got []string
	seen := map[string]bool{}
	var descend func(b *Board) bool
	descend = func(b *Board) bool {
		if seen[b.String()] {
			return false
		}
		seen[b.String()], want = true, append(want, b.String())
		return b.Equal(p.Goal) || slices.ContainsFunc(b.LegalMoves(), func(m Move) bool { return descend(b.After(m)) })
	}
	descend(p.Start)
	solved(t, request(p, "dfs", ""), func(v *Visit) { got = append(got, NewBoard(4, v.Layout).String()) })
	if !slices.Equal(got, want) {
		t.Errorf("took %d states, and recursion takes %d or another order", len(got), len(want))
	}
}

// climbByRecursion is the exercise's own definition. It returns the moves, and the states in the order expanded.
func climbByRecursion(p Puzzle, score func(Layout) int64) (moves []Move, order []string) {
	expanded := map[string]bool{}
	var climb func(b *Board) bool
	climb = func(b *Board) bool {
		if b.Equal(p.Goal) {
			return true
		}
		expanded[string(b.Layout())] = true
		order = append(order, string(b.Layout()))
		tries := b.LegalMoves()
		slices.SortStableFunc(tries, func(one, other Move) int {
			return cmp.Compare(score(b.After(one).Layout()), score(b.After(other).Layout()))
		})
		for _, m := range tries {
			if next := b.After(m); !expanded[string(next.Layout())] && climb(next) {
				moves = append(moves, m)
				return true
			}
		}
		return false
	}
	climb(p.Start)
	slices.Reverse(moves)
	return moves, order
}

func TestHillClimbingIsTheRecursiveOne(t *testing.T) {
	t.Parallel()
	r := seeded()
	puzzles := []Puzzle{randomPuzzle(r, 3, 8), randomPuzzle(r, 4, 7), randomPuzzle(r, 9, 4), randomPuzzle(r, 3, 11)} // packed
	for range 20 {
		pegs := 3 + r.IntN(3)
		puzzles = append(puzzles, randomPuzzle(r, pegs, r.IntN(9-pegs)))
	}
	for _, p := range puzzles {
		for _, name := range []string{"misplaced", "plan", "pattern"} {
			scorer, _ := named(heuristics, name).Build(t.Context(), p, ampleLimits, quietly)
			wantMoves, wantOrder := climbByRecursion(p, scorer.Score)
			var order []string
			got := solved(t, request(p, "climb", name), func(v *Visit) { order = append(order, string(v.Layout)) })
			if !slices.Equal(slices.Collect(got.Moves), wantMoves) || !slices.Equal(order[:len(order)-1], wantOrder) {
				t.Errorf("%v to %v by %s: %v moves from %d states, and recursion makes %d from %d, or others",
					p.Start, p.Goal, name, got.Length, got.Expanded, len(wantMoves), len(wantOrder))
			}
		}
	}
}

func TestHillClimbingBacksUpAndNeverJumps(t *testing.T) {
	for disks, want := range map[int][2]int{3: {17, 20}, 4: {23, 23}, 5: {83, 114}, 6: {125, 125}, 7: {491, 748}} {
		if got := found(t, towers(3, disks), "-algo climb"); [2]int{got.Length, got.Expanded} != want {
			t.Errorf("%d disks: %d moves from %d states, want %v", disks, got.Length, got.Expanded, want)
		}
	}
	out, _, _ := toah(t, "search -algo climb -n 5", "")
	if !strings.Contains(out, "backtrack: dead end") || strings.Contains(out, "jump") {
		t.Errorf("got\n%s", out)
	}
}

func TestKnownDistances(t *testing.T) {
	t.Parallel()
	for _, row := range readTable(t, "testdata/positions.tsv") {
		p, want := Puzzle{board(t, row[0]), board(t, row[1])}, int64(atoi(t, row[2]))
		for _, how := range []string{
			"bfs/",
			"dfs/",
			"best/plan",
			"best/misplaced",
			"best/pattern",
			"climb/misplaced",
			"astar/pattern",
			"astar/misplaced",
			"astar/plan",
		} {
			algo, heuristic, _ := strings.Cut(how, "/")
			expanded := map[string]bool{}
			result := solved(t, request(p, algo, heuristic), func(v *Visit) {
				if expanded[string(v.Layout)] {
					t.Fatalf("%s, %v: %v expanded twice", how, row, v.Layout)
				}
				expanded[string(v.Layout)] = true
			})
			shortest := algo == "bfs" || algo == "astar" && (heuristic != "plan" || p.Pegs() == 3)
			if result.Shortest != shortest || result.Length.Int64() < want ||
				shortest && result.Length.Int64() != want {
				t.Errorf("%s, %v: length %d, shortest %t", how, row, result.Length, result.Shortest)
			}
		}
	}
}

func TestExactSearchesAgreeOnSmallTowers(t *testing.T) {
	t.Parallel()
	for pegs := 3; pegs <= 20; pegs++ {
		for disks := 0; countStates(pegs, disks) < 100_000; disks++ {
			want := solved(t, request(towers(pegs, disks), "bfs", ""), nil).Length.Int64()
			for _, algo := range []string{"astar", "prove"} {
				if got := solved(t, request(towers(pegs, disks), algo, ""), nil); got.Length.Int64() != want ||
					!got.Shortest {
					t.Errorf("%s, %d pegs, %d disks: %d moves, and bfs finds %d", algo, pegs, disks, got.Length, want)
				}
			}
		}
	}
}

func TestAStarAgreesOnRandomPositions(t *testing.T) {
	r := seeded()
	for range 100 {
		pegs := 3 + r.IntN(4)
		disks := r.IntN(12 - pegs)
		p := Puzzle{randomBoard(r, pegs, disks), randomBoard(r, pegs, disks)}
		got := solved(t, request(p, "astar", ""), nil).Length.Int64()
		want := solved(t, request(p, "bfs", ""), nil).Length.Int64()
		if got != want {
			t.Errorf("%v to %v: %d moves, and bfs finds %d", p.Start, p.Goal, got, want)
		}
	}
}

func TestPatternsNeverOverestimate(t *testing.T) {
	r := seeded()
	for _, size := range [][2]int{{3, 7}, {4, 5}, {5, 4}} {
		p := Puzzle{randomBoard(r, size[0], size[1]), randomBoard(r, size[0], size[1])}
		distances := bruteForce(p.Goal)
		for group := 1; group <= size[1]; group++ {
			h, _ := patternsOfSize(t.Context(), p, group, quietly)
			for position, distance := range distances {
				b := board(t, position)
				score, next := h.Score(b.Layout()), h.Score(b.After(b.LegalMoves()[0]).Layout())
				if score > int64(distance) || max(score-next, next-score) > 1 {
					t.Fatalf("groups of %d: %v scores %d, a neighbour %d, at distance %d from %v",
						group, b, score, next, distance, p.Goal)
				}
			}
		}
	}
}

func TestDenseMemoryKeepsOrderAndCounts(t *testing.T) {
	r := seeded()
	for _, size := range [][2]int{{2, 3}, {3, 8}, {4, 7}, {5, 5}, {9, 4}} {
		pegs, disks := size[0], size[1]
		space := newPackedSpace(pegs, randomBoard(r, pegs, disks).Layout(), randomBoard(r, pegs, disks).Layout())
		var orders [2][]uint64
		var stats [2]Stats
		var paths [2][]uint64
		for i, strategy := range []Strategy[uint64]{
			BreadthFirst[uint64](),
			{
				Frontier: new(fifoQueue[uint64]),
				Visited:  newTwoBitSet(space, countStates(pegs, disks), space.numbering()),
			},
		} {
			orders[i], paths[i], stats[i], _ = counted(space, strategy)
		}
		if !slices.Equal(orders[0], orders[1]) || stats[0] != stats[1] || len(paths[0]) != len(paths[1]) {
			t.Errorf("%d pegs, %d disks: map %+v, dense %+v", pegs, disks, stats[0], stats[1])
		}
	}
}

func TestThePagedSetChangesNothing(t *testing.T) {
	r := seeded()
	for _, size := range [][2]int{{2, 3}, {3, 8}, {4, 7}, {5, 5}, {9, 4}, {70, 2}} {
		pegs, disks := size[0], size[1]
		space := newPackedSpace(pegs, randomBoard(r, pegs, disks).Layout(), randomBoard(r, pegs, disks).Layout())
		score := func(state uint64) int64 { return int64(bits.OnesCount64(state ^ space.goal)) }
		for _, name := range []string{"bfs", "dfs", "best", "astar", "climb"} {
			algo := named(algorithms, name)
			plain := algo.Packed(score)
			plain.Visited = newParentMap[uint64](plain.Reopen)
			order, path, stats, _ := counted(space, plain)
			paged := algo.Packed(score)
			paged.Visited = newPagedSet(space, paged.Reopen)
			if o, p, s, _ := counted(space, paged); !slices.Equal(o, order) || !slices.Equal(p, path) || s != stats {
				t.Errorf("%v on %d pegs: map %+v, pages %+v", algo, pegs, stats, s)
			}
			for _, state := range order {
				for _, next := range space.Successors(state, nil) {
					if paged.Visited.Has(next) != plain.Visited.Has(next) {
						t.Fatalf("%v on %d pegs: the sets differ on %b", algo, pegs, next)
					}
				}
			}
		}
	}
}

func TestACellTellsTheShorterWayAtAnyDepth(t *testing.T) {
	for _, depth := range []int{8000, 1<<14 - 1, 1 << 14, 1<<20 + 1} {
		for _, excess := range []int{-8000, -2, -1, 0, 1, 2, 8000} {
			if c := waitingCell(depth + excess); c <= 0 || c.excess(waitingCell(depth)) != excess {
				t.Errorf("%d deeper than %d: cell %d", excess, depth, c)
			}
		}
	}
}

func successorMoves[S comparable](space Space[S]) (moves []Move) {
	for _, state := range space.Successors(space.Start(), nil) {
		moves = append(moves, space.MoveBetween(space.Start(), state))
	}
	return moves
}

func TestSpacesHaveTheModelsMovesInOrder(t *testing.T) {
	r := seeded()
	for range 400 {
		pegs := []int{2, 3, 4, 5, 8, 9, 17, maxPegs}[r.IntN(8)]
		b := randomBoard(r, pegs, min(r.IntN(packable(pegs)+5), packable(pegs)))
		if got := successorMoves(newPackedSpace(pegs, b.Layout(), b.Layout())); !slices.Equal(got, b.LegalMoves()) {
			t.Fatalf("packed %v: %v, want %v", b, got, b.LegalMoves())
		}
		if got := successorMoves(&PuzzleGraph{pegs: pegs, start: string(b.Layout())}); !slices.Equal(got,
			b.LegalMoves()) {
			t.Fatalf("plain %v: %v, want %v", b, got, b.LegalMoves())
		}
	}
}

func TestASmallPuzzleRunsOnThePlainGraph(t *testing.T) {
	for disks, want := range map[int]string{4: "plain", 7: "plain", 8: "packed"} {
		var got string
		r := request(towers(3, disks), "bfs", "")
		r.Algo = &Algorithm{
			Title: "either",
			Plain: unscored(func() Strategy[string] {
				got = "plain"
				return BreadthFirst[string]()
			}),
			Packed: unscored(func() Strategy[uint64] {
				got = "packed"
				return BreadthFirst[uint64]()
			}),
		}
		if solved(t, r, nil); got != want {
			t.Errorf("%d disks: %s states, want %s", disks, got, want)
		}
	}
}

func TestWideStates(t *testing.T) {
	goal := slices.Clone(NewTower(4, 70, 0).Layout())
	copy(goal, Layout{3, 3, 3})
	for _, algo := range []string{"bfs", "best", "astar"} {
		if got := solved(t, request(Puzzle{NewTower(4, 70, 0), NewBoard(4, goal)}, algo, ""), nil).Length.Int64(); got != 5 {
			t.Errorf("%s: %d moves, want 5", algo, got)
		}
	}
}

func TestBestReachesFrameStewart(t *testing.T) {
	for _, c := range [][3]int{{3, 14, 16383}, {4, 20, 289}, {4, 40, 2817}, {6, 30, 169}, {10, 100, 601}} {
		if got := solved(t, request(towers(c[0], c[1]), "best", ""), nil).Length.Int64(); got != int64(c[2]) {
			t.Errorf("%d pegs, %d disks: %d moves, want %d", c[0], c[1], got, c[2])
		}
	}
}

func TestSearchesStop(t *testing.T) {
	useOwnRows(t)
	interrupted, interrupt := context.WithCancelCause(t.Context())
	interrupt(errInterrupted)
	for _, a := range algorithms {
		algo := a.Name
		few, small := request(towers(4, 10), algo, "misplaced"), request(towers(4, 20), algo, "misplaced")
		few.MaxStates, small.Memory.bytes = 20, 2<<20
		huge := request(towers(5, 3000), algo, "")
		if a.Greedy { // only a plan can be known to be too long for it
			huge.Heuristic = named(heuristics, "plan")
		}
		for want, got := range map[error]SearchResult{
			errStateLimit:  few.Solve(t.Context(), spy(nil)),
			errMemoryLimit: small.Solve(t.Context(), spy(nil)),
			errInterrupted: small.Solve(interrupted, spy(nil)),
			errOutOfReach:  huge.Solve(t.Context(), spy(nil)),
		} {
			if !errors.Is(got.Err, want) || got.Moves != nil || got.Expanded > got.MaxStates {
				t.Errorf("%s: got %v after %d states, want %v", algo, got.Err, got.Expanded, want)
			}
		}
		if algo != "prove" {
			if got := request(towers(2, 2), algo, "").Solve(t.Context(), spy(nil)); got.Err != errNoSolution {
				t.Errorf("%s on two pegs: got %v", algo, got.Err)
			}
		}
	}
}

// On three pegs the farthest layout of n disks is 2^n - 1 moves away.
func TestPatternDistancesFitTheirTable(t *testing.T) {
	for disks := 15; disks <= 24; disks++ {
		if size := patternSize(towers(3, disks), ampleLimits); 1<<size-1 > math.MaxUint16 {
			t.Errorf("%d disks: a group of %d", disks, size)
		}
	}
}

func TestMaxStatesSizesTheTables(t *testing.T) {
	for _, c := range []struct {
		pegs, disks int
		states      int64
		want        int
	}{{4, 100, 10, 10}, {6, 30, 1000, 7}, {4, 100, 1 << 24, 12}, {4, 12, 1, 10}, {3, 13, 1, 13}, {100, 2, 1, 2}} {
		if got := patternSize(towers(c.pegs, c.disks), tableLimits{1 << 30, c.states}); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}

func TestTheFrontierIsShownInTheOrderTaken(t *testing.T) {
	small, paged := towers(4, 4), Puzzle{board(t, "9,8,7,6,5,4,3,2,1/-/-/-"), board(t, "9,8,7,6,5/-/-/4,3,2,1")}
	for _, r := range []SearchRequest{
		request(small, "bfs", ""),
		request(small, "dfs", ""),
		request(small, "best", "misplaced"),
		request(small, "astar", "misplaced"),
		request(small, "climb", "misplaced"),
		request(paged, "astar", "misplaced"),
	} {
		var before []string
		algo := r.Algo
		solved(t, r, func(v *Visit) {
			if before != nil && before[0] != string(v.Layout) {
				t.Fatalf("%s, step %d: took %v, and not the first that waited", algo, v.Number, v.Layout)
			}
			var now []string
			for s := range v.Frontier {
				now = append(now, string(s.Layout))
			}
			if !v.Goal && (int64(len(now)) != v.FrontierSize || v.admitted() == 0 && !slices.Equal(now, before[1:])) {
				t.Fatalf("%s, step %d: %d states wait, and %d are shown, or in a new order",
					algo, v.Number, v.FrontierSize, len(now))
			}
			before = now
		})
	}
}

func picture(t *testing.T, flags string) string {
	name := filepath.Join(t.TempDir(), "picture.svg")
	toah(t, "search -svg "+name+" "+flags, "")
	return readFile(t, name)
}

func TestPictureShowsEveryStateAndMove(t *testing.T) {
	useOwnRows(t)
	for flags, want := range map[string]struct{ panels, states, moves, expanded int }{
		"-n 4":                       {1, 81, 120, 70},
		"-n 0":                       {1, 1, 0, 0},
		"-n 2 -pegs 2":               {1, 4, 2, 2},
		"-n 3 -pegs 4 -max-states 9": {1, 64, 168, 9},
		"-n 1 -algo all":             {5, 3, 3, 2},
	} {
		var svg struct {
			Groups []struct {
				Circles []string `xml:"circle>title"`
				Paths   []struct {
					D     string `xml:"d,attr"`
					Title string `xml:"title"`
				} `xml:"path"`
			} `xml:"g"`
		}
		if err := xml.Unmarshal([]byte(picture(t, flags)), &svg); err != nil || len(svg.Groups) != want.panels+1 {
			t.Fatalf("%s: %d groups (%v), want the panels and a legend", flags, len(svg.Groups), err)
		}
		panel := svg.Groups[0]
		states, moves := len(panel.Circles)+len(panel.Paths)-1, strings.Count(panel.Paths[0].D, "L")
		if expanded := strings.Count(strings.Join(panel.Circles, ""), "step"); states != want.states ||
			moves != want.moves || expanded != want.expanded {
			t.Errorf("%s: %d states, %d moves, %d expanded; want %+v", flags, states, moves, expanded, want)
		}
	}
}

// In the Sierpiński triangle every move is one step of the same length.
func TestThreePegsMakeTheTriangle(t *testing.T) {
	g := newGraph(towers(3, 5))
	step := cmplx.Abs(g.points[1] - g.points[0])
	for _, b := range g.boards {
		for _, m := range b.LegalMoves() {
			if length := cmplx.Abs(g.point(b) - g.point(b.After(m))); math.Abs(length-step) > 1e-6 {
				t.Fatalf("%v, %v: length %f, want %f", b, m, length, step)
			}
		}
	}
}

func TestUnwritablePictureIsRefusedFirst(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{dir, filepath.Join(dir, "missing", "a.svg")} {
		if out, errOut, status := toah(t, "search -svg "+name, ""); out != "" || status != exitNo ||
			!strings.Contains(errOut, "cannot write") {
			t.Errorf("%s: exit %d with %q and %q", name, status, out, errOut)
		}
	}
	if files, _ := os.ReadDir(dir); len(files) > 0 {
		t.Errorf("left behind: %v", files)
	}
}

func TestAPicturesNameMayStartAtHome(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	_, errOut, _ := toah(t, "search -svg ~/a.svg", "")
	if _, err := os.Stat(filepath.Join(home, "a.svg")); err != nil {
		t.Error(err, errOut)
	}
}

func TestReadmePicture(t *testing.T) {
	checkGolden(t, "docs/searches.svg", picture(t, "-disks 3 -algo bfs,dfs,best,astar -heuristic misplaced"))
}

func TestSmallPicturesAreLabelled(t *testing.T) {
	for flags, want := range map[string][2]bool{"-n 3": {true, true}, "-n 4": {true, false}, "-n 6": {false, false}} {
		svg := picture(t, flags)
		if got := [2]bool{strings.Contains(svg, ">17</text>"), strings.Contains(svg, "2,1/-/-</text>")}; got != want {
			t.Errorf("%s: steps and positions %v, want %v", flags, got, want)
		}
	}
}

func TestTheMachineLowersTheCap(t *testing.T) {
	const mib = 1 << 20
	for want, files := range map[memoryCap]map[string]string{
		{1024 * mib, ""}:             {},
		{3 * mib, "the free memory"}: {"proc/meminfo": "MemTotal: 9999 kB\nMemAvailable: 4096 kB\n"},
		{6 * mib, "the control group's memory.high"}: {
			"proc/self/cgroup":          "0::/\n",
			"sys/fs/cgroup/memory.high": "8388608\n",
		},
		{9 * mib, "the control group's memory.max"}: {
			"proc/self/cgroup":             "0::/a/b\n",
			"sys/fs/cgroup/a/b/memory.max": "max\n",
			"sys/fs/cgroup/a/memory.max":   "12582912\n",
		},
		{12 * mib, "the control group's memory.limit_in_bytes"}: {
			"proc/self/cgroup": "5:cpu:/\n4:memory:/a\n0::/\n",
			"sys/fs/cgroup/memory/a/memory.limit_in_bytes": "16777216\n",
		},
		{3 * mib, "ulimit -d"}: {
			"proc/self/limits": "Max data size 22020096 unlimited\nMax address space unlimited\n",
			"proc/self/status": "VmData: 1024 kB\n",
		},
		{30 * mib, "ulimit -v"}: {
			"proc/self/limits": "Max data size unlimited\nMax address space 136314880\n",
			"proc/self/status": "VmSize: 1024 kB\n",
		},
	} {
		root := fstest.MapFS{}
		for name, text := range files {
			root[name] = &fstest.MapFile{Data: []byte(text)}
		}
		got := memoryCap{bytes: 1024 * mib}
		got.heedMachine(root, 8*mib)
		if got != want {
			t.Errorf("%v: got %v, want %v", files, got, want)
		}
	}
}

func TestALimitSaysWhatSetItAndAdvisesWhatFits(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(32 << 20))
	_, errOut, status := toah(t, "search -algo dfs -pegs 100 -n 10000 -max-states 99999 -trace none", "")
	if status != exitLimit || !strings.Contains(errOut, "32MiB (set by GOMEMLIMIT)") ||
		!strings.HasSuffix(errOut, "; try toah solve\n") {
		t.Errorf("exit %d with %q", status, errOut)
	}
}

func TestTheCollectorIsHeldToTheCap(t *testing.T) {
	r, before := request(towers(3, 2), "bfs", ""), debug.SetMemoryLimit(-1)
	var during int64
	solved(t, r, func(*Visit) { during = debug.SetMemoryLimit(-1) })
	if after := debug.SetMemoryLimit(-1); during != r.Memory.bytes || after != before {
		t.Errorf("the limit was %d, then %d, then %d", before, during, after)
	}
}

func TestTheMemoryLimitHasItsOwnExitStatus(t *testing.T) {
	if _, errOut, status := toah(t, "search -pegs 4 -n 14 -algo dfs -trace none -max-memory 4MiB", ""); status != 3 || !strings.Contains(errOut, "memory limit of 4MiB") {
		t.Errorf("exit %d with %q", status, errOut)
	}
}

func TestTheTableSaysWhichRowsAreShortest(t *testing.T) {
	useOwnRows(t)
	for flags, want := range map[string]string{
		"-n 4 -algo all -heuristic all":           "best plan yes, best pattern yes, best misplaced no, astar plan yes, astar pattern yes, astar misplaced yes, bfs - yes, dfs - no, climb plan yes, climb pattern yes, climb misplaced no",
		"-n 4 -algo best -heuristic all":          "best plan yes, best pattern yes, best misplaced no",
		"-pegs 2 -n 1 -algo astar -heuristic all": "astar misplaced yes",
		// No quick search settles these, so the first row waits for the others.
		"-pegs 7 -n 22 -algo all -max-memory 64MiB -heuristic plan -max-states 9000":                   "best plan not, astar plan not, bfs - -, dfs - -, climb plan not",
		"-from 11,9,6,1/10,5,2/12,8,3/7,4 -to 12,7,4,3/11,2/9,8,5/10,6,1 -algo all -max-states 200000": "best plan no, astar pattern yes, bfs - -, dfs - -, climb misplaced no",
	} {
		out, _, _ := toah(t, "search "+flags, "")
		var rows []string
		table, _, _ := strings.Cut(out, "\nThe ") // the notes
		for _, line := range linesOf(table)[1:] {
			cells := strings.Fields(line)
			rows = append(rows, cells[0]+" "+cells[1]+" "+cells[3])
		}
		if strings.Join(rows, ", ") != want {
			t.Errorf("%s: got\n%s", flags, out)
		}
	}
}

func TestAnExactScoreIsOwnedUpTo(t *testing.T) {
	useOwnRows(t)
	for flags, want := range map[string]string{
		"-n 4 -algo best":                          "The plan score is exact",
		"-n 4 -algo astar -trace progress":         "The pattern score is exact",
		"-n 4 -algo bfs,dfs,best":                  "The plan score is exact",
		"-n 1-4 -algo bfs,best":                    "The plan score is exact",
		"-n 3-6 -pegs 4 -algo bfs,astar":           "The pattern score is exact for up to 4 disks",
		"-n 4 -algo all":                           "The pattern score is exact and the plan score is exact",
		"-n 4 -pegs 4 -algo bfs,best":              "The plan knows a way",
		"-n 6 -pegs 4 -algo astar":                 "",
		"-n 4 -algo bfs,best -heuristic misplaced": "",
		"-n 4 -algo bfs,best -format json":         "",
	} {
		out, _, _ := toah(t, "search "+flags, "")
		notes := regexp.MustCompile(`(?m)^(.*), so nothing\sis\ssearched`).FindAllStringSubmatch(out, -1)
		var got string
		for _, note := range notes {
			got += note[1]
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", flags, got, want)
		}
	}
}

func TestAListRunsThoseInThatOrder(t *testing.T) {
	for flags, want := range map[string]string{
		"-algo dfs,BFS,dfs":                            "dfs bfs",
		"-algo astar,bfs -heuristic pattern,misplaced": "astar pattern astar misplaced bfs",
		"-algo prove,best -from 2/1/-":                 "best plan",
	} {
		out, _, _ := toah(t, "search -format json "+flags, "")
		var got []string
		for _, name := range regexp.MustCompile(`"(?:algo|heuristic)":"(\w+)"`).FindAllStringSubmatch(out, -1) {
			got = append(got, name[1])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %v", flags, got)
		}
	}
}

func TestAProofThatIsLeftOutSaysSo(t *testing.T) {
	const line, want = "search -from 3/2/1 -algo ", "The proof is left out"
	named, _, _ := toah(t, line+"bfs,prove", "")
	all, _, _ := toah(t, line+"all", "")
	object, note, _ := toah(t, line+"bfs,prove -format json", "")
	if !strings.Contains(named, want) || strings.Contains(all+object, want) || !strings.Contains(note, want) {
		t.Errorf("got\n%s%s%s%s", named, all, object, note)
	}
}

func TestSeveralTracesEndInOneTable(t *testing.T) {
	for _, flags := range []string{"-algo all -heuristic misplaced", "-algo prove,dfs"} {
		out, _, _ := toah(t, "search -trace steps "+flags, "")
		outline := regexp.MustCompile(`(?m)^(  step|Solution|algorithm|The proof)`).FindAllString(out, -1)
		if !regexp.MustCompile(`^(  step Solution )+algorithm The proof$`).MatchString(strings.Join(outline, " ")) ||
			strings.Count(out, " pegs: ") != strings.Count(out, "Solution") {
			t.Errorf("%s: got\n%s", flags, out)
		}
		if v := verdictOn(t, "", out); v.Outcome != Solved {
			t.Errorf("%s reads back as %v", flags, v)
		}
	}
}

func TestTheFromColumnLeadsBackAlongTheSolution(t *testing.T) {
	for _, flags := range []string{"bfs", "dfs", "climb", "best -heuristic misplaced", "astar -heuristic misplaced"} {
		out, _, _ := toah(t, "search -pegs 4 -trace steps -algo "+flags, "")
		rows := map[string][]string{}
		for _, row := range regexp.MustCompile(`(?m)^ +(\w+) +\d+ +(\S+) +\d+ .*? (\S+/\S+)`).FindAllStringSubmatch(out, -1) {
			rows[row[1]] = row
		}
		step := "goal"
		for _, move := range slices.Backward(regexp.MustCompile(`\. disk .* (\S+)\n`).FindAllStringSubmatch(out, -1)) {
			if rows[step][3] != move[1] {
				t.Fatalf("%s: step %s is not %s in\n%s", flags, step, move[1], out)
			}
			step = rows[step][2]
		}
		if step != "1" {
			t.Errorf("%s: the path leads back to step %s", flags, step)
		}
	}
}

func TestAFullTraceCutsOnlyAFrontierOfOverFifty(t *testing.T) {
	out, _, _ := toah(t, "search -pegs 4 -n 5 -trace full", "")
	lists := regexp.MustCompile(`waiting:([^a-z]*?)(and \d+ more)?\n +\w+ +\d+ +\d+ +(\d+) `).FindAllStringSubmatch(out, -1)
	for _, list := range lists {
		waiting := atoi(t, list[3]) + 1
		if len(strings.Fields(list[1])) != min(waiting, 50) || (list[2] != "") != (waiting > 50) || widest(list[0]) > 80 {
			t.Fatalf("%d wait in\n%s", waiting, list[0])
		}
	}
	if len(lists) < 500 {
		t.Errorf("found only %d lists", len(lists))
	}
}

// found runs the real command, and replays the solution in its JSON.
func found(t *testing.T, p Puzzle, flags string) (result struct {
	Length, Expanded, Generated, Duplicates, Backtracks int
	Shortest                                            bool
	Moves                                               []Move
}) {
	t.Helper()
	out, errOut, _ := toah(t, fmt.Sprintf("search -format json -from %v -to %v %s", p.Start, p.Goal, flags), "")
	if err := json.Unmarshal([]byte(out), &result); err != nil {
		t.Fatal(err, errOut)
	}
	for i, m := range result.Moves {
		result.Moves[i] = Move{m.Disk, m.From - 1, m.To - 1}
	}
	if length := solves(t, p, slices.Values(result.Moves)); length != result.Length {
		t.Fatalf("%s: %d moves, said to be %d", flags, length, result.Length)
	}
	return result
}

// Above 65,536 states the command keeps its visited states in other ways than a map.
func TestLargeSearchesAreThoseOfTheMap(t *testing.T) {
	r := seeded()
	for range 2 {
		p := Puzzle{randomBoard(r, 5, 7), randomBoard(r, 5, 7)}
		space, layout := newPackedSpace(5, p.Start.Layout(), p.Goal.Layout()), make(Layout, 7)
		score := func(state uint64) int64 {
			space.Unpack(state, layout)
			return misplaced(layout, p.Goal.Layout())
		}
		for flags, strategy := range map[string]Strategy[uint64]{
			"-algo bfs":                        BreadthFirst[uint64](),
			"-algo dfs":                        DepthFirst[uint64](),
			"-algo best -heuristic misplaced":  BestFirst(score),
			"-algo astar -heuristic misplaced": AStar(score),
		} {
			_, path, s, _ := counted(space, strategy)
			f := found(t, p, flags)
			got := fmt.Sprint(f.Length, f.Expanded, f.Generated, f.Duplicates, f.Backtracks)
			if want := fmt.Sprint(len(path)-1, s.Expanded, s.Generated, s.Duplicates, s.Backtracks); got != want {
				t.Errorf("%s, %v to %v: got %s, and with a map %s", flags, p.Start, p.Goal, got, want)
			}
		}
	}
}

func TestLargeAStarMatchesBruteForce(t *testing.T) {
	t.Parallel()
	r := seeded()
	goal := randomBoard(r, 5, 7)
	distance := bruteForce(goal)
	for range 25 {
		p := Puzzle{randomBoard(r, 5, 7), goal}
		for _, heuristic := range []string{"misplaced", "pattern"} {
			got := found(t, p, "-algo astar -heuristic "+heuristic)
			if want := distance[p.Start.String()]; got.Length != want || !got.Shortest {
				t.Errorf("%v to %v by %s: %d moves, want %d", p.Start, goal, heuristic, got.Length, want)
			}
		}
	}
}

// A map of these 531,441 states would take twice the cap.
func TestCompactSetsFitWhereAMapWouldNot(t *testing.T) {
	for _, flags := range []string{"-algo bfs", "-algo astar -heuristic misplaced"} {
		if _, errOut, status := toah(t, "search -n 12 -format pairs -max-memory 12MiB "+flags, ""); status != 0 {
			t.Errorf("%s: exit %d with %s", flags, status, errOut)
		}
	}
}

func TestTheLowestLimitWins(t *testing.T) {
	got := memoryCap{bytes: 1 << 30}
	got.heedMachine(fstest.MapFS{
		"proc/meminfo":             {Data: []byte("MemAvailable: 4096 kB\n")},
		"proc/self/cgroup":         {Data: []byte("0::/\n")},
		"sys/fs/cgroup/memory.max": {Data: []byte("8388608\n")},
	}, 0)
	if want := (memoryCap{3 << 20, "the free memory"}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTheCapStopsAHeapThatPassesIt(t *testing.T) {
	const limit = 64 << 20
	ctx, release := holdMemoryTo(t.Context(), limit)
	defer release()
	held := make([]byte, limit/4*5)
	runtime.GC()
	if err := pause(ctx, 5*time.Second); err != errMemoryLimit {
		t.Errorf("got %v with a quarter more than the cap", err)
	}
	runtime.KeepAlive(held)
}

func TestNoStateIsNewTwice(t *testing.T) {
	out, _, _ := toah(t, "search -algo dfs -disks 2 -trace full", "")
	isNew := map[string]bool{}
	for _, try := range regexp.MustCompile(`try +\d -> \d +(\S+) +(new|again)`).FindAllStringSubmatch(out, -1) {
		if isNew[try[1]] != (try[2] == "again") {
			t.Errorf("%s is called %s", try[1], try[2])
		}
		isNew[try[1]] = true
	}
	if !strings.Contains(out, "again") {
		t.Errorf("nothing is taken up again in\n%s", out)
	}
}

func TestADeadEndHasNoNewSuccessor(t *testing.T) {
	out, _, _ := toah(t, "search -n 5 -algo best -heuristic misplaced", "")
	backtracks := regexp.MustCompile(`(\d+) +\d+\n +(?:backtrack|jump): (dead end)?`).FindAllStringSubmatch(out, -1)
	seen := map[string]bool{}
	for _, b := range backtracks {
		fresh, isDeadEnd := b[1], b[2] != ""
		seen[fresh] = true
		if isDeadEnd != (fresh == "0") {
			t.Errorf("after %s new: %s", fresh, b[0])
		}
	}
	if !seen["0"] || !seen["1"] {
		t.Errorf("it backs up only after these numbers of new states: %v", seen)
	}
}

// The trace's own column of "from" gives each path.
func TestABacktrackGoesBackAlongThePath(t *testing.T) {
	counts := map[string]int{}
	for _, flags := range []string{"dfs", "climb", "best -heuristic misplaced", "astar -heuristic misplaced"} {
		out, _, _ := toah(t, "search -n 5 -algo "+flags, "")
		from, last := map[string]string{}, "-"
		rows := regexp.MustCompile(`(?m)^(?: +(backtrack|jump):.*\n)? +(\w+) +\d+ +(\d+|-) `)
		for _, row := range rows.FindAllStringSubmatch(out, -1) {
			said, step, parent := row[1], row[2], row[3]
			want := "jump"
			for on := from[last]; on != ""; on = from[on] {
				if on == parent {
					want = "backtrack"
				}
			}
			if parent == last {
				want = ""
			}
			if said != want {
				t.Fatalf("%s, step %s: got %q, want %q", flags, step, said, want)
			}
			counts[said]++
			from[step], last = parent, step
		}
	}
	if counts["jump"] < 10 || counts["backtrack"] < 10 {
		t.Errorf("too few to tell: %v", counts)
	}
}

func TestTheUsualTraceShows500Steps(t *testing.T) {
	out, _, _ := toah(t, "search -n 7", "")
	if !regexp.MustCompile(`\n +500 .*\n\(that was the first 500 steps`).MatchString(out) {
		t.Errorf("got\n%s", out)
	}
}

func TestALongHeadingHasRunsAndReadsBack(t *testing.T) {
	out, _, _ := toah(t, "search -algo best -pegs 8 -n 30", "")
	if v := verdictOn(t, "", out); v.Outcome != Solved || !strings.HasPrefix(out, "30 disks, 8 pegs: 30..1/-/") {
		t.Errorf("got %v for %.200s", v, out)
	}
	for _, position := range []string{"1..3/-", "3../-", "3..0/-", "3..1/2", "10001..1/-", "3..2..1/-"} {
		if b, err := ParseBoard(position); err == nil {
			t.Errorf("%s is read as %v", position, b)
		}
	}
}

func TestASolutionIsComparedWithTheFewest(t *testing.T) {
	for flags, want := range map[string]string{
		"-algo best -heuristic misplaced":       "Solution: 9 moves; the fewest possible is 7\n",
		"-algo best":                            "Solution: 7 moves, the fewest possible, though best first does not promise that\n",
		"-algo best -pegs 8 -n 40":              "Solution: 193 moves, may not be the shortest\n",
		"-algo best -format json":               `"length":7,"fewest":7,"shortest":false`,
		"-max-states 1 -format json":            `"outcome":"limit","fewest":7,"shortest":false`,
		"-algo all -pegs 8 -n 40 -max-states 9": "\nThe proof did not finish: stopped at the state limit; the lower bound so far is 79 moves.\n",
		"-algo all -n 1-2":                      "The proof for 2 disks shows",
		"-algo prove -pegs 6 -n 10":             "H(n) ≥ n for every n",
	} {
		if out, _, _ := toah(t, "search -trace none "+flags, ""); !strings.Contains(out, want) {
			t.Errorf("%s: no %q in\n%s", flags, want, out)
		}
	}
	if _, errOut, _ := toah(t, "search -algo prove -pegs 8 -n 40", ""); !strings.HasSuffix(errOut,
		"; try toah solve\n") {
		t.Errorf("a refused proof says %q", errOut)
	}
}

func TestAControlGroupsUseIsTakenFromItsLimit(t *testing.T) {
	const mib = 1 << 20
	for _, c := range []struct {
		name, cgroup, folder, limit, usage, stat string
		want                                     int64
	}{
		{"no cache", "0::/", "", "max", "current", "", 318 * mib},
		{"some cache", "0::/", "", "max", "current", "inactive_file 104857600\nactive_file 4194304\n", 396 * mib},
		{
			"version 1",
			"4:memory:/",
			"memory/",
			"limit_in_bytes",
			"usage_in_bytes",
			"inactive_file 1\ntotal_inactive_file 104857600\n",
			393 * mib,
		},
	} {
		prefix := "sys/fs/cgroup/" + c.folder + "memory."
		got := memoryCap{bytes: 1024 * mib}
		got.heedMachine(fstest.MapFS{
			"proc/self/cgroup": {Data: []byte(c.cgroup)},
			prefix + c.limit:   {Data: fmt.Append(nil, 1024*mib)},
			prefix + c.usage:   {Data: fmt.Append(nil, 600*mib)},
			prefix + "stat":    {Data: []byte(c.stat)},
		}, 0)
		if got.bytes != c.want {
			t.Errorf("%s: got %v, want %d", c.name, got, c.want)
		}
	}
}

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
		hasStrategy := a.Proves || a.Plain != nil
		hasHeuristic := a.Heuristic == "" || named(heuristics, a.Heuristic) != nil
		if !hasWords || !hasStrategy || !hasHeuristic || a.Reach == 0 || a.Shortest == 0 {
			t.Fatalf("the row of %q is not whole", a)
		}
		for i := 0; i < 10 && !a.Proves; i++ {
			p := Puzzle{randomBoard(r, 4, 5), goal}
			for _, h := range slices.Concat(heuristics, []*Heuristic{{}}) {
				if a.Shortest == notPromised && request(p, a.Name, h.Name).Solve(t.Context(), spy(nil)).Err == errGaveUp {
					continue // as a beam may
				}
				got := solved(t, request(p, a.Name, h.Name), nil)
				if want := int64(distance[p.Start.String()]); got.Shortest && got.Length.Int64() != want {
					t.Errorf("%v by %q calls %d moves the shortest, and %d do", a, h, got.Length, want)
				}
			}
			if a.Packed != nil {
				checkPlainIsPacked(t, a, p)
			}
		}
	}
}

// inconsistency returns a move that changes a score by more than one, or "".
func inconsistency(score func(Layout) int64, goal *Board) string {
	if score(goal.Layout()) != 0 {
		return "the goal does not score 0"
	}
	for number := range int(countStates(goal.Pegs(), goal.Disks())) {
		b := NewBoard(goal.Pegs(), numberedLayout(number, goal.Pegs(), goal.Disks()))
		for _, m := range b.LegalMoves() {
			if before, after := score(b.Layout()), score(b.After(m).Layout()); before > after+1 {
				return fmt.Sprintf("%v scores %d and %v scores %d", b, before, b.After(m), after)
			}
		}
	}
	return ""
}

func TestEveryRowThatSaysConsistentIs(t *testing.T) {
	r := seeded()
	for _, p := range []Puzzle{towers(3, 6), towers(4, 5), randomPuzzle(r, 3, 6), randomPuzzle(r, 4, 5), randomPuzzle(r, 5, 4)} {
		for _, h := range heuristics {
			scorer, err := h.Build(t.Context(), p, ampleLimits, quietly)
			if err != nil {
				t.Fatal(err)
			}
			if fault := inconsistency(scorer.Score, p.Goal); scorer.Consistent && fault != "" {
				t.Errorf("%v is called consistent, but on the way to %v, %s", h, p.Goal, fault)
			}
		}
	}
}

func checkPlainIsPacked(t *testing.T, a *Algorithm, p Puzzle) {
	start, goal := p.Start.Layout(), p.Goal.Layout()
	packed, layout := newPackedSpace(p.Pegs(), start, goal), make(Layout, p.Disks())
	_, _, want, _ := counted(packed, a.Packed(func(state uint64) int64 {
		packed.Unpack(state, layout)
		return misplaced(layout, goal)
	}))
	plain := &PuzzleGraph{p.Pegs(), string(start), string(goal)}
	_, _, got, _ := counted(plain, a.Plain(func(state string) int64 { return misplaced(Layout(state), goal) }))
	if got != want {
		t.Errorf("%v has two strategies: %+v and %+v", a, got, want)
	}
}

func TestARowNeedsNoPackedStrategy(t *testing.T) {
	r := request(towers(4, 7), "bfs", "")
	r.Algo = &Algorithm{Title: "plain", Plain: r.Algo.Plain}
	if got := solved(t, r, nil); !r.isWorthPacking() || got.Length.Int64() != 25 {
		t.Errorf("got %v moves", got.Length)
	}
}

// useOwnRows leaves out, for one test, any search or score that a student has added.
func useOwnRows(t *testing.T) {
	allAlgorithms, allHeuristics := algorithms, heuristics
	t.Cleanup(func() { algorithms, heuristics = allAlgorithms, allHeuristics })
	algorithms, heuristics = nil, nil
	for _, name := range []string{"bfs", "dfs", "best", "astar", "prove", "climb"} {
		algorithms = append(algorithms, named(allAlgorithms, name))
	}
	for _, name := range []string{"misplaced", "plan", "pattern"} {
		heuristics = append(heuristics, named(allHeuristics, name))
	}
}

// A student who copies a recipe must be able to compile the tests.
func TestNoTestTakesANameFromTheRecipes(t *testing.T) {
	recipes := regexp.MustCompile(`\nfunc \w+[\[(]`).FindAllString(readFile(t, "docs/searches.md"), -1)
	if len(recipes) < 2 {
		t.Fatalf("found only %q", recipes)
	}
	tests, _ := filepath.Glob("*_test.go")
	for _, file := range tests {
		for _, declaration := range recipes {
			if strings.Contains(readFile(t, file), declaration) {
				t.Errorf("%s has %q too", file, declaration)
			}
		}
	}
}

// The rest of this file is what a student might add, as docs/searches.md tells. Each name starts
// with "sample", so that it is not one that the student would choose.

func sampleWeightedAStar[S comparable](score func(S) int64) Strategy[S] {
	rank := func(n Node[S]) int64 { return int64(n.Depth) + 2*score(n.State) }
	return LowestFirst(rank, takeShorterWay)
}

// A sampleShallowSet admits no state deeper than three.
type sampleShallowSet[S comparable] struct{ *parentMap[S] }

func (s sampleShallowSet[S]) Admit(parent Node[S], successors []S, to []Node[S]) []Node[S] {
	if parent.Depth == 3 {
		return to
	}
	return s.parentMap.Admit(parent, successors, to)
}

func sampleDepthLimited[S comparable]() Strategy[S] {
	s := DepthFirst[S]()
	s.Visited = sampleShallowSet[S]{newParentMap[S](takeLatestWay)}
	return s
}

// A sampleBeam keeps only the three nodes that have waited least.
type sampleBeam[S comparable] struct{ fifoQueue[S] }

func (b *sampleBeam[S]) Add(siblings []Node[S]) {
	b.fifoQueue.Add(siblings)
	for b.Len() > 3 {
		b.Take()
	}
}

func sampleBeamSearch[S comparable]() Strategy[S] {
	s := BreadthFirst[S]()
	s.Frontier = new(sampleBeam[S])
	return s
}

// A sampleDeepener is both the stack and the set of iterative deepening. When the stack runs dry, it
// forgets every state and starts again, to go one move deeper.
type sampleDeepener[S comparable] struct {
	lifoQueue[S]
	set   *parentMap[S]
	start Node[S]
	limit int
}

func (d *sampleDeepener[S]) Len() int { return max(d.lifoQueue.Len(), 1) }

func (d *sampleDeepener[S]) Take() Node[S] {
	if d.lifoQueue.Len() == 0 {
		d.limit++
		clear(d.set.sightings)
		return d.start
	}
	node := d.lifoQueue.Take()
	if node.Depth == 0 {
		d.start = node
	}
	return node
}

type sampleDeepenersSet[S comparable] struct {
	*parentMap[S]
	limit *int
}

func (s sampleDeepenersSet[S]) Admit(parent Node[S], successors []S, to []Node[S]) []Node[S] {
	if parent.Depth == *s.limit {
		return to
	}
	return s.parentMap.Admit(parent, successors, to)
}

func sampleDeepening[S comparable]() Strategy[S] {
	d := &sampleDeepener[S]{set: newParentMap[S](takeLatestWay)}
	return Strategy[S]{Frontier: d, Visited: sampleDeepenersSet[S]{d.set, &d.limit}, Backtracks: true}
}

// A sampleForgetfulSet starts again, as iterative deepening does, each time that it has nine states.
type sampleForgetfulSet[S comparable] struct{ *parentMap[S] }

func (s sampleForgetfulSet[S]) Admit(parent Node[S], successors []S, to []Node[S]) []Node[S] {
	if s.Len() >= 9 {
		clear(s.sightings)
	}
	return s.parentMap.Admit(parent, successors, to)
}

func TestTheFrontierIsWhatWaits(t *testing.T) {
	r := request(towers(4, 9), "bfs", "")
	r.Algo = &Algorithm{Title: "beam", Packed: unscored(sampleBeamSearch[uint64])}
	if got := r.Solve(t.Context(), spy(nil)); got.MaxFrontier != 3 || got.Err != errGaveUp {
		t.Errorf("a beam of three: %v with %+v", got.Err, got.Stats)
	}
	queue := new(fifoQueue[uint64])
	r.MaxStates = 100
	r.Algo.Packed = unscored(func() Strategy[uint64] {
		return Strategy[uint64]{Frontier: queue, Visited: sampleForgetfulSet[uint64]{newParentMap[uint64](keepFirstWay)}}
	})
	r.Solve(t.Context(), spy(func(v *Visit) {
		if v.FrontierSize != int64(queue.Len()) {
			t.Fatalf("step %d: %d wait, and %d are counted", v.Number, queue.Len(), v.FrontierSize)
		}
	}))
}

// A sampleStuckSet admits only the start, some number of times.
type sampleStuckSet struct {
	*parentMap[string]
	times *int
}

func (s sampleStuckSet) Claim(Node[string]) bool { return true }

func (s sampleStuckSet) Admit(parent Node[string], _ []string, to []Node[string]) []Node[string] {
	if *s.times == 0 {
		return to
	}
	*s.times--
	return append(to, Node[string]{parent.State, parent.State, 0})
}

func TestOnTwoPegsGivingUpProvesNothing(t *testing.T) {
	for _, c := range []struct{ disks, times int }{{1, 1}, {1, 3}, {2, 1}} {
		r := request(towers(2, c.disks), "bfs", "")
		r.Algo = &Algorithm{Title: "stuck", Plain: unscored(func() Strategy[string] {
			set := sampleStuckSet{newParentMap[string](keepFirstWay), &c.times}
			return Strategy[string]{Frontier: new(fifoQueue[string]), Visited: set}
		})}
		if got := r.Solve(t.Context(), spy(nil)); got.Err != errGaveUp {
			t.Errorf("%d disks: %v, after %d steps", c.disks, got.Err, got.Expanded)
		}
	}
}

func sampleLeastMovesScorer(_ context.Context, p Puzzle, _ tableLimits, _ tableProgress) (Scorer, error) {
	return Scorer{Score: func(l Layout) int64 { return leastMoves(Puzzle{NewBoard(p.Pegs(), l), p.Goal}) }}, nil
}

// sampleJumpyScorer never overestimates, but is wrong to call itself consistent.
func sampleJumpyScorer(ctx context.Context, p Puzzle, limits tableLimits, progress tableProgress) (Scorer, error) {
	pattern, err := patternScorer(ctx, p, limits, progress)
	score := func(l Layout) int64 {
		if l[0] == p.Goal.Layout()[0] {
			return pattern.Score(l)
		}
		return misplaced(l, p.Goal.Layout())
	}
	return Scorer{Score: score, Consistent: true}, err
}

func TestAWrongPromiseIsCaught(t *testing.T) {
	useOwnRows(t)
	heuristics = append(heuristics, &Heuristic{Name: "jumpy", Build: sampleJumpyScorer})
	out, _, _ := toah(t, "search -n 5 -algo astar -heuristic jumpy -trace none", "")
	if !strings.Contains(out, "Solution: 35 moves; the fewest possible is 31") {
		t.Errorf("got\n%s", out)
	}
	scorer, _ := sampleJumpyScorer(t.Context(), towers(3, 5), ampleLimits, quietly)
	if inconsistency(scorer.Score, towers(3, 5).Goal) == "" {
		t.Error("the test of the rows would pass it")
	}
}

func TestAStudentsOwnIsOneRow(t *testing.T) {
	useOwnRows(t)
	algorithms = append(algorithms, &Algorithm{
		Name: "wastar", Title: "weighted A*", Reach: 4,
		Summary: "A* with twice the score",
		Rule:    "the lowest depth plus twice the score goes next.",
		Plain:   sampleWeightedAStar[string], Packed: sampleWeightedAStar[uint64], Heuristic: "pattern",
		Shortest: notPromised,
	}, &Algorithm{
		Name: "shallow", Title: "depth limited", Reach: 1,
		Summary: "depth first, three moves deep",
		Rule:    "go no deeper than three.",
		Plain:   unscored(sampleDepthLimited[string]), Packed: unscored(sampleDepthLimited[uint64]),
		Shortest: notPromised,
	})
	heuristics = append(heuristics, &Heuristic{
		Name: "twice", Reach: 1, Build: sampleLeastMovesScorer,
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
		{"among many states", "search -algo shallow -n 12", `Not solved: the search gave up`},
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
	table, _, _ = strings.Cut(table, "\nThe ")
	if rows := len(linesOf(table)) - 1; rows != 19 || len(linesOf(objects)) != rows+1 { // the proof has no row
		t.Errorf("the table and JSON differ:\n%s%s", table, objects)
	}
}
