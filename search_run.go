package main

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math/big"
	"runtime"
	"runtime/debug"
	"strings"
	"time"
)

// The searches of search.go, run on the puzzle. The list of algorithms comes first, and
// then how one of them is run, watched and held to its limits.

// An Algorithm is a row of the list of searches. It carries all that makes it differ.
type Algorithm struct {
	Name    string
	Title   string // as it stands inside a sentence
	Summary string // for the help page
	Rule    string // for the head of a trace
	Reach   int    // a table starts with the highest

	// Plain and Packed are one strategy, for the states of model.go and for those packed in a word.
	// Packed may be nil: a large search is then slower, and takes more memory.
	Plain     func(score func(string) int64) Strategy[string]
	Packed    func(score func(uint64) int64) Strategy[uint64]
	Heuristic string // the name of its usual one, or "" if it uses none
	Shortest  promise
	Greedy    bool // it may reach a goal among any number of states
	OnePath   bool // for all its score, it never jumps to another path
	Proves    bool // it is the proof, which has no strategy
}

// A promise says when an algorithm's solution is a shortest one.
type promise int

const (
	notPromised promise = iota + 1
	promised
	promisedIfConsistent
)

// algorithms is every search, in the order of the help page. The first is the default.
var algorithms = []*Algorithm{
	{
		Name: "bfs", Title: "breadth first", Reach: 2,
		Summary: "breadth first; finds a shortest solution (default)",
		Rule:    "the state that has waited longest goes next.",
		Plain:   unscored(BreadthFirst[string]), Packed: unscored(BreadthFirst[uint64]),
		Shortest: promised,
	},
	{
		Name: "dfs", Title: "depth first", Reach: 1,
		Summary: "depth first; its solution may be very long",
		Rule:    "take the first move to a state not yet expanded, or back up.",
		Plain:   unscored(DepthFirst[string]), Packed: unscored(DepthFirst[uint64]),
		Shortest: notPromised,
	},
	{
		Name: "best", Title: "best first", Reach: 5,
		Summary: "best first; may jump to any state that waits",
		Rule:    "the lowest score goes next, the newest among equals.",
		Plain:   BestFirst[string], Packed: BestFirst[uint64], Heuristic: "plan",
		Shortest: notPromised, Greedy: true,
	},
	{
		Name: "astar", Title: "A*", Reach: 3,
		Summary: "A*; like bfs, but a score spares it some states",
		Rule:    "the lowest total of depth and score goes next, the newest among equals.",
		Plain:   AStar[string], Packed: AStar[uint64], Heuristic: "pattern",
		Shortest: promisedIfConsistent,
	},
	{
		Name: "prove", Title: "proof", Reach: 4,
		Summary:  "shows that no tour beats Frame–Stewart's",
		Rule:     "where it must search, keep only the states that might beat Frame–Stewart.",
		Shortest: promised, Proves: true,
	},
	{
		Name: "climb", Title: "hill climbing", Reach: 1,
		Summary: "best first, done depth first; only backs up",
		Rule:    "take the best move to a state not yet expanded, or back up.",
		Plain:   HillClimbing[string], Packed: HillClimbing[uint64], Heuristic: "misplaced",
		Shortest: notPromised, Greedy: true, OnePath: true,
	},
}

// unscored fits a strategy that needs no score into a row.
func unscored[S comparable](strategy func() Strategy[S]) func(func(S) int64) Strategy[S] {
	return func(func(S) int64) Strategy[S] { return strategy() }
}

func (a *Algorithm) String() string { return a.Name }

// suits reports whether the algorithm applies to a puzzle.
func (a *Algorithm) suits(p Puzzle) bool {
	_, _, towers := p.Towers()
	return !a.Proves || towers && p.Pegs() >= 3
}

// A SearchRequest asks one algorithm to solve a puzzle within limits.
type SearchRequest struct {
	Puzzle
	Algo      *Algorithm
	Heuristic *Heuristic // nil for the algorithm's own
	MaxStates int64
	Memory    memoryCap
	Force     bool // search even where it is hopeless, until a limit stops it
	// QuickFewest, unless it is nil, gives the puzzle's fewest moves where they are soon found.
	QuickFewest func() *big.Int
}

// A SearchResult is how a search ended.
type SearchResult struct {
	SearchRequest
	Stats
	Err      error // nil if solved
	Moves    iter.Seq[Move]
	Length   *big.Int
	Shortest bool     // this search, or a theorem, proves it
	Fewest   *big.Int // or nil if that is not known
	Elapsed  time.Duration
	Advice   string // what to try instead, after a limit
	Shortcut string // why nothing had to be searched, or ""
	Proof    *Proof // or nil
}

// heuristic returns the one that the search uses, if any.
func (r SearchRequest) heuristic() *Heuristic {
	switch {
	case r.Algo.Heuristic == "":
		return nil
	case r.Pegs() == 2: // only the smallest disk can ever move
		return named(heuristics, "misplaced")
	}
	return cmp.Or(r.Heuristic, named(heuristics, r.Algo.Heuristic))
}

func (r SearchRequest) mayJump() bool     { return r.heuristic() != nil && !r.Algo.OnePath }
func (r SearchRequest) followsPlan() bool { return r.heuristic() != nil && r.heuristic().IsPlan }

// rule says how the search chooses, and on a second line how it scores.
func (r SearchRequest) rule() string {
	rule := capitalised(r.Algo.Title) + ": " + r.Algo.Rule
	if h := r.heuristic(); h != nil {
		rule += "\nScore: " + h.Rule + "."
	}
	return rule
}

// shortcut says why a search goes straight to the goal, or else is "".
func (r SearchRequest) shortcut(scorer Scorer) string {
	switch {
	case scorer.Exact:
		return fmt.Sprintf("the %v score is exact", r.heuristic())
	case r.followsPlan():
		return "the plan knows a way"
	}
	return ""
}

// nothingSearched makes one sentence of some shortcuts.
func nothingSearched(shortcuts ...string) string {
	return capitalised(strings.Join(shortcuts, " and ")) + ", so nothing is searched; see -heuristic misplaced."
}

// Solve runs the search.
func (r SearchRequest) Solve(ctx context.Context, trace *Trace) SearchResult {
	if r.Algo.Proves && trace.Level != "none" { // it has no steps to show
		trace.Level = "progress"
	}
	trace.Begin(r.Puzzle, r.rule(), r.heuristic() != nil)
	defer trace.End()
	result, began := SearchResult{SearchRequest: r}, time.Now()
	if r.Memory.bytes < leastCap && countStates(r.Pegs(), r.Disks()) > 1000 {
		result.Err, result.Advice = errMemoryLimit, "toah solve" // it would die before it could notice
		return result
	}
	ctx, release := holdMemoryTo(ctx, r.Memory.bytes)
	defer release()
	start, goal := r.Start.Layout(), r.Goal.Layout()
	switch {
	case r.Algo.Proves:
		result.Err = result.prove(ctx, trace)
	case !r.Force && r.isHopeless():
		result.Err = errOutOfReach
	case r.Algo.Packed != nil && r.isWorthPacking():
		result.Err = walk(ctx, &result, newPackedSpace(r.Pegs(), start, goal), r.Algo.Packed, trace)
	default:
		result.Err = walk(ctx, &result, &PuzzleGraph{r.Pegs(), string(start), string(goal)}, r.Algo.Plain, trace)
	}
	result.Elapsed = time.Since(began)
	if result.Err == errMemoryLimit {
		debug.FreeOSMemory() // the advice may need tables
	}
	if result.Err == errMemoryLimit || result.Err == errStateLimit || result.Err == errOutOfReach {
		result.Advice = r.alternative()
	}
	result.Fewest = result.fewest()
	// A row's promise may be wrong, and a known distance is not.
	result.Shortest = result.Shortest && result.Length.Cmp(result.Fewest) == 0
	return result
}

// isWorthPacking is false of a small puzzle, which takes only a moment on the plain graph, and of
// one whose states do not fit a word.
func (r SearchRequest) isWorthPacking() bool {
	const fewStates = 4096
	return countStates(r.Pegs(), r.Disks()) > fewStates && r.Disks() <= packable(r.Pegs())
}

// fewest asks the quick distances, where they apply and there is room for them.
func (r SearchResult) fewest() (fewest *big.Int) {
	hasRoom := r.Err != errMemoryLimit && toursBytes(r.Pegs(), r.Disks()) <= budgetOf(r.Memory.bytes)
	isProven := r.Shortest && r.Proof != nil
	if r.QuickFewest != nil && r.Pegs() > 2 && r.Err != errInterrupted && hasRoom && !isProven {
		fewest = r.QuickFewest()
	}
	if fewest == nil && r.Shortest {
		return r.Length
	}
	return fewest
}

// isLucky reports whether a solution has the fewest moves, though nothing promised that.
func (r SearchResult) isLucky() bool {
	return r.Err == nil && !r.Shortest && r.Fewest != nil && r.Length.Cmp(r.Fewest) == 0
}

// headline says in a few words how a search ended.
func (r SearchResult) headline() string {
	switch {
	case r.Err != nil:
		return r.Err.Error()
	case r.Shortest:
		return plural(r.Length, "move") + ", the shortest"
	case r.isLucky():
		return plural(r.Length, "move") + ", the fewest possible"
	case r.Fewest != nil:
		return fmt.Sprintf("%s; the fewest possible is %v", plural(r.Length, "move"), r.Fewest)
	}
	return plural(r.Length, "move") + ", may not be the shortest"
}

// compactSet returns a Visited that beats the map on this puzzle, or nil.
func (r SearchRequest) compactSet(space *packedSpace, rule reopen, byLayer bool) Visited[uint64] {
	states := countStates(r.Pegs(), r.Disks())
	budget := budgetOf(r.Memory.bytes)
	// A set takes some memory at once, which a search of a few states would not repay.
	const aLittle, mapEntry = 64 << 20, 64
	repays := func(bytes int64) bool { return bytes <= aLittle || bytes/mapEntry <= r.MaxStates }
	switch {
	case states <= 1<<16: // so that the solution of bfs follows the trace's moves
	case byLayer && rule != takeLatestWay && twoBitBytes(states) < budget/4*3 && repays(twoBitBytes(states)):
		return newTwoBitSet(space, states, space.numbering())
	case r.followsPlan(): // it walks straight on, and would leave its pages empty
	case !repays(directoryBytes(states)):
	case directoryBytes(states) < budget/16 && (r.Pegs() <= 4 || states < budget/16):
		// With more pegs the pages are sparse, so there must be room for them all.
		return newPagedSet(space, rule)
	}
	return nil
}

// planLength returns the length of the plan, or infinity if its tables do not fit.
func (r SearchRequest) planLength() int64 {
	if toursBytes(r.Pegs(), r.Disks()) > budgetOf(r.Memory.bytes) {
		return infinity
	}
	return NewPlanner(r.Goal).CappedLength(r.Start.Layout())
}

// isHopeless reports whether running to a limit would only waste the user's time.
func (r SearchRequest) isHopeless() bool {
	if r.followsPlan() {
		return r.planLength() > r.Memory.bytes/64 // the path alone would not fit
	}
	_, _, towers := r.Towers()
	return towers && !r.Algo.Greedy && r.Pegs() > 2 && countStates(r.Pegs(), r.DisksToMove()) > 1<<50
}

// alternative names a way to solve the puzzle that goes further within the cap.
func (r SearchRequest) alternative() (advice string) {
	pegs, disks := r.Pegs(), r.DisksToMove()
	_, _, towers := r.Towers()
	switch {
	case pegs == 2:
		return "three pegs"
	case r.Algo.Proves: // no other search would prove anything
		return "toah solve"
	case towers && pegs > 3 && proofFits(pegs, r.Disks(), r.Memory.bytes):
		advice = "-algo prove (shortest), or "
	case r.Algo.Name != "astar" && countStates(pegs, disks) <= 2*r.Memory.bytes:
		advice = "-algo astar (shortest), or "
	}
	// Each move of the plan leaves its siblings on the frontier.
	const entryBytes = 160
	moveBytes := int64(min(pegs/2+1, disks) * pegs * (entryBytes + r.Disks()))
	if !r.followsPlan() && r.planLength() < r.Memory.bytes/max(moveBytes, 1) {
		return advice + "-algo best with its plan score"
	}
	return advice + "toah solve"
}

// prove gives the Frame–Stewart tour as the result, if no shorter one exists.
func (r *SearchResult) prove(ctx context.Context, trace *Trace) error {
	tour, tours := r.Tour()
	p := NewProof(r.Pegs(), tour.disks())
	p.MaxStates = r.MaxStates
	p.Bytes = budgetOf(r.Memory.bytes)
	p.Workers = runtime.GOMAXPROCS(0)
	p.OnDepth = func(depth int) {
		if p.Stats.Frontier >= 10_000 {
			trace.Layer(depth, p.Stats, fmt.Sprint(", no tour under ", p.Lower(p.Disks)))
		}
	}
	err := p.Run(ctx)
	r.Proof, r.Stats = p, p.Stats
	if err == nil {
		r.Moves = tours.TowerMoves(tour.disks(), tour.From, tour.To)
		r.Length = tours.Length(p.Disks)
		r.Shortest = true
	}
	return err
}

// A walker watches one of the searches that walk the graph state by state.
type walker[S comparable] struct {
	*SearchResult
	counter *counter[S]
	space   Space[S]
	score   func(S) int64 // or nil

	// These are kept only while steps are shown.
	waiting map[S]*trail[S]       // the latest way to each state that waits
	byNode  map[Node[S]]*trail[S] // every way, where a Visited may let a state wait twice over
	found   int64                 // how many trails have been made
	last    *trail[S]
	depth   int // of the last
}

// A trail is the way by which a state was found. It leads back to the start.
type trail[S comparable] struct {
	state  S
	parent *trail[S]
	from   int64 // the step that found it
	serial int64 // rises in the order of finding
}

// back returns the trail as it was some moves earlier, or nil.
func (t *trail[S]) back(moves int) *trail[S] {
	for ; t != nil && moves > 0; moves-- {
		t = t.parent
	}
	return t
}

// walk runs the search in a space.
func walk[S comparable](
	ctx context.Context, r *SearchResult, space Space[S], newStrategy func(func(S) int64) Strategy[S], trace *Trace,
) (err error) {
	w := walker[S]{SearchResult: r, space: space, waiting: map[S]*trail[S]{}, byNode: map[Node[S]]*trail[S]{}}
	var scorer Scorer
	if h := r.heuristic(); h != nil {
		limits := tableLimits{budgetOf(r.Memory.bytes), r.MaxStates}
		if scorer, err = h.Build(ctx, r.Puzzle, limits, trace.Building); err != nil {
			return err
		}
		w.score = w.scoreBy(ctx, scorer)
	}
	strategy := newStrategy(w.score)
	keepsAll := strategy.Visited == nil
	if keepsAll {
		strategy.Visited = w.usualSet(strategy)
	}
	w.counter = newCounter(space, strategy, keepsAll)
	trace.Totalled = strategy.Total != nil
	r.Shortcut = r.shortcut(scorer)
	if r.Shortcut != "" {
		trace.TellOf(nothingSearched(r.Shortcut))
	}
	path, err := Search(space, strategy, w.watch(ctx, trace))
	r.Stats = w.counter.Stats
	if err == errRanDry {
		err = r.whyDry()
	}
	if err = cmp.Or(context.Cause(ctx), err); err != nil {
		return err
	}
	r.Length, r.Moves = big.NewInt(int64(len(path)-1)), movesAlong(space, path)
	r.Shortest = r.Algo.Shortest == promised || r.Algo.Shortest == promisedIfConsistent && scorer.Consistent
	return nil
}

// whyDry tells a search that had tried everything from one that had dropped states. Three
// pegs solve any puzzle, and on two only the smallest disk can move, so two states are all.
func (r SearchResult) whyDry() error {
	if r.Pegs() == 2 && r.Expanded >= 2 && r.DisksToMove() > 1 {
		return errNoSolution
	}
	return errGaveUp
}

func (w *walker[S]) scoreBy(ctx context.Context, scorer Scorer) func(S) int64 {
	if score, fits := any(scorer.Packed).(func(S) int64); fits && score != nil {
		return score
	}
	layout := make(Layout, w.Disks())
	return func(state S) int64 {
		if ctx.Err() != nil { // scoring thousands of wide successors takes seconds
			return 0
		}
		w.space.Unpack(state, layout)
		return scorer.Score(layout)
	}
}

// usualSet returns a compact set in place of the map, where one fits.
func (w *walker[S]) usualSet(strategy Strategy[S]) Visited[S] {
	if packed, isPacked := any(w.space).(*packedSpace); isPacked {
		isWhole := strategy.ByLayer && w.Algo.Shortest == promised // a layer of a beam is not
		if set, fits := w.compactSet(packed, strategy.Reopen, isWhole).(Visited[S]); fits {
			return set
		}
	}
	return newParentMap[S](strategy.Reopen)
}

// watch returns the function that sees each step: it holds the search to its
// limits, counts, and tells the trace.
func (w *walker[S]) watch(ctx context.Context, trace *Trace) func(*Step[S]) error {
	const checkEvery = 64 // successors
	var nextCheck int64
	c := w.counter
	byLayer := c.strategy.ByLayer
	detailed := true
	depth := -1
	return func(step *Step[S]) error {
		if c.Expanded >= w.MaxStates && !step.Goal {
			return errStateLimit
		}
		if byLayer && step.Depth > depth { // the frontier is exactly this layer
			depth = step.Depth
			trace.Layer(depth, c.Stats, "")
		}
		c.count(step)
		detailed = detailed && trace.Visit(w.visit(step))
		if c.Generated < nextCheck || step.Goal {
			return nil
		}
		nextCheck = c.Generated + checkEvery
		trace.Tick(step.Depth, &c.Stats, byLayer)
		return ctx.Err()
	}
}

func (w *walker[S]) visit(step *Step[S]) *Visit {
	c := w.counter
	here := w.takeTrail(step.Node)
	v := &Visit{
		TracedState: w.traced(step.Node, here), Number: c.Expanded, Goal: step.Goal, Arrival: w.arrival(step, here),
		Waiting: c.waiting, FrontierSize: c.Frontier, Frontier: w.frontier, Fates: map[fate]int{},
	}
	w.last, w.depth = here, step.Depth
	fates := w.fates(step)
	for _, fate := range fates {
		v.Fates[fate]++
	}
	w.extend(here, step.Admitted)
	v.Successors = func(yield func(TracedState, fate) bool) {
		for i, state := range step.Successors {
			if !yield(w.traced(Node[S]{state, step.State, step.Depth + 1}, &trail[S]{}), fates[i]) {
				return
			}
		}
	}
	v.Path = func(yield func(Layout) bool) {
		layout := make(Layout, w.Disks())
		for t := here; t != nil; t = t.parent {
			w.space.Unpack(t.state, layout)
			if !yield(layout) {
				return
			}
		}
	}
	return v
}

func (w *walker[S]) traced(node Node[S], way *trail[S]) TracedState {
	s := TracedState{Layout: make(Layout, w.Disks()), Depth: node.Depth, From: way.from, Serial: way.serial}
	w.space.Unpack(node.State, s.Layout)
	if node.Depth > 0 && node.State != node.Parent {
		s.Move = w.space.MoveBetween(node.Parent, node.State)
	}
	if w.score != nil {
		s.Score = w.score(node.State)
	}
	if total := w.counter.strategy.Total; total != nil {
		s.Total = total(node)
	}
	return s
}

// frontier yields the states that wait, next first.
func (w *walker[S]) frontier(yield func(TracedState) bool) {
	listed := map[S]bool{} // a state that was reached again has several nodes
	for node := range w.counter.strategy.Frontier.Order {
		way := w.waiting[node.State]
		if way != nil && !listed[node.State] && !yield(w.traced(node, way)) {
			return
		}
		listed[node.State] = true
	}
}

// takeTrail returns that of a node, which no longer waits.
func (w *walker[S]) takeTrail(node Node[S]) *trail[S] {
	way := cmp.Or(w.byNode[node], w.waiting[node.State])
	delete(w.waiting, node.State)
	if way == nil || node.Depth == 0 {
		return &trail[S]{state: node.State}
	}
	return way
}

// extend notes the nodes that a step has put on the frontier.
func (w *walker[S]) extend(here *trail[S], admitted []Node[S]) {
	for _, node := range admitted {
		w.found++
		w.waiting[node.State] = &trail[S]{node.State, here, w.counter.Expanded, w.found}
		if !w.counter.keepsAll {
			w.byNode[node] = w.waiting[node.State]
		}
	}
}

// arrival says how a step stands to the path of the one before.
func (w *walker[S]) arrival(step *Step[S], here *trail[S]) arrival {
	switch {
	case w.last != nil && step.Depth == 0:
		return newRound
	case !w.counter.backtracked:
		return onward
	case w.last.back(w.depth-step.Depth+1) == here.parent:
		return backtrack
	}
	return jump
}

// fates says what became of each successor.
func (w *walker[S]) fates(step *Step[S]) []fate {
	admitted := map[S]bool{}
	for _, node := range step.Admitted {
		admitted[node.State] = true
	}
	fates := make([]fate, len(step.Successors))
	for i, state := range step.Successors {
		switch {
		case admitted[state] && w.waiting[state] != nil:
			fates[i] = again
		case admitted[state]:
			fates[i] = fresh
		case w.counter.strategy.Visited.Has(state):
			fates[i] = seen
		default:
			fates[i] = cut
		}
	}
	return fates
}

// A counter keeps the Stats of a Search by watching its steps.
type counter[S comparable] struct {
	Stats
	strategy Strategy[S]
	keepsAll bool // the set has each state that was met, and lets it be expanded once
	previous S

	// Of the last step:
	waiting     int64 // states left on the frontier when it was taken
	backtracked bool
}

func newCounter[S comparable](problem Problem[S], strategy Strategy[S], keepsAll bool) *counter[S] {
	start := Stats{Frontier: 1, MaxFrontier: 1}
	return &counter[S]{Stats: start, strategy: strategy, keepsAll: keepsAll, previous: problem.Start()}
}

func (c *counter[S]) count(step *Step[S]) {
	c.waiting = c.Frontier - 1
	c.backtracked = c.strategy.Backtracks && step.Parent != c.previous
	c.previous = step.State
	if c.backtracked {
		c.Backtracks++
	}
	if step.Goal {
		return
	}
	c.Expanded++
	c.Generated += int64(len(step.Successors))
	c.Duplicates += int64(len(step.Successors) - len(step.Admitted))
	c.Frontier = int64(c.strategy.Frontier.Len())
	// A state that was reached again has several nodes, and counts once.
	if c.keepsAll && c.strategy.Reopen != keepFirstWay {
		c.Frontier = min(c.Frontier, c.strategy.Visited.Len()-c.Expanded)
	}
	c.MaxFrontier = max(c.MaxFrontier, c.Frontier)
}
