package main

// This file is a lesson in search, and knows nothing of Hanoi.
//
// Every search here is the same loop: take a state from the frontier, stop if
// it is the goal, and otherwise put its successors on the frontier. A Visited set
// keeps the loop from going in circles and finds the way back. The strategies
// differ in which waiting state they take next.

import (
	"cmp"
	"errors"
	"slices"
)

// A Problem is a graph of states in which every move costs one.
type Problem[S comparable] interface {
	Start() S
	IsGoal(state S) bool
	// Successors appends the states one move away, always in the same order.
	Successors(state S, to []S) []S
}

// A Node is a state and how the search got to it.
type Node[S comparable] struct {
	State, Parent S
	Depth         int
}

// Search returns a path from the start to a goal, both included. It shows each
// step to watch, and gives up if that returns an error.
func Search[S comparable](problem Problem[S], strategy Strategy[S], watch func(*Step[S]) error) ([]S, error) {
	frontier, visited := strategy.Frontier, strategy.Visited
	if visited == nil {
		visited = newParentMap[S](strategy.Reopen)
	}
	frontier.Add(admitStart(problem.Start(), visited))

	var step Step[S]
	for frontier.Len() > 0 {
		node := frontier.Take()
		if !visited.Claim(node) { // it has been expanded by another way
			continue
		}
		if problem.IsGoal(node.State) {
			return pathTo(node, visited), watch(&Step[S]{Node: node, Goal: true})
		}
		step.Node = node
		step.Successors = problem.Successors(node.State, step.Successors[:0])
		step.Admitted = visited.Admit(node, step.Successors, step.Admitted[:0])
		frontier.Add(step.Admitted)
		if err := watch(&step); err != nil {
			return nil, err
		}
	}
	return nil, errRanDry
}

// admitStart notes the start as met. Admit takes a state one move deeper than its parent, and the
// start has none. So it stands in as its own parent, at depth -1, and no set needs a special case.
func admitStart[S comparable](start S, visited Visited[S]) []Node[S] {
	return visited.Admit(Node[S]{State: start, Depth: -1}, []S{start}, nil)
}

// pathTo follows the parents from the goal back to the start.
func pathTo[S comparable](goal Node[S], visited Visited[S]) []S {
	path := make([]S, goal.Depth+1)
	path[goal.Depth] = goal.State
	for depth := goal.Depth; depth > 0; depth-- {
		path[depth-1] = visited.Parent(path[depth], depth)
	}
	return path
}

// errRanDry proves that there is no solution only if the strategy has dropped no state.
var errRanDry = errors.New("the frontier is empty")

// A Step is one turn of the loop, valid until the next.
type Step[S comparable] struct {
	Node[S]
	Goal       bool // if so, it was not expanded
	Successors []S
	Admitted   []Node[S] // the successors that went on the frontier
}

// BreadthFirst takes the oldest state. It finishes each depth before the next,
// so its path is a shortest one.
func BreadthFirst[S comparable]() Strategy[S] {
	return Strategy[S]{Frontier: new(fifoQueue[S]), Reopen: keepFirstWay, ByLayer: true}
}

// DepthFirst takes the first successor of the newest state that has one left. At a dead end no
// move is undone: the next state on the stack is a move left untried, so taking it is backing up.
func DepthFirst[S comparable]() Strategy[S] {
	return Strategy[S]{Frontier: new(lifoQueue[S]), Reopen: takeLatestWay, Backtracks: true}
}

// HillClimbing is depth first that tries the successor closest to the goal first. Some courses
// call this best first. It keeps to one path, and leaves it only by backing up from a dead end.
func HillClimbing[S comparable](score func(S) int64) Strategy[S] {
	return Strategy[S]{Frontier: &sortingStack[S]{score: score}, Reopen: takeLatestWay, Backtracks: true}
}

// BestFirst takes the state that seems closest to the goal, of all that wait. So it jumps between paths.
func BestFirst[S comparable](score func(S) int64) Strategy[S] {
	rank := func(n Node[S]) int64 { return score(n.State) }
	return Strategy[S]{Frontier: &priorityQueue[S]{rank: rank}, Reopen: keepFirstWay, Backtracks: true}
}

// AStar takes the state with the least moves made plus score. Its path is a
// shortest one if the score is 0 at the goal and no move changes it by more
// than one.
func AStar[S comparable](score func(S) int64) Strategy[S] {
	rank := func(n Node[S]) int64 { return int64(n.Depth) + score(n.State) }
	return LowestFirst(rank, takeShorterWay)
}

// LowestFirst takes the node of lowest rank.
func LowestFirst[S comparable](rank func(Node[S]) int64, r reopen) Strategy[S] {
	return Strategy[S]{Frontier: &priorityQueue[S]{rank: rank}, Reopen: r, Backtracks: true, Total: rank}
}

// A Strategy serves for one search. It says what kind it is, for whoever watches.
type Strategy[S comparable] struct {
	Frontier Frontier[S]
	// Visited is nil for the usual set, which keeps every state and goes by Reopen.
	Visited Visited[S]
	Reopen  reopen
	// ByLayer is set where each depth is finished before the next.
	ByLayer bool
	// Backtracks is set where the search follows a path, so that taking a
	// state that the last one did not lead to is backing up.
	Backtracks bool
	// Total is what nodes are ranked by, where that is more than their score.
	Total func(Node[S]) int64
}

// A Frontier holds the nodes that wait to be expanded.
type Frontier[S comparable] interface {
	Add(siblings []Node[S])
	Take() Node[S]
	// Order yields the nodes as Take would give them, if none were added.
	Order(yield func(Node[S]) bool)
	Len() int
}

// A Visited set knows the states that the search has met.
type Visited[S comparable] interface {
	// Admit appends a node for each successor that should go on the frontier.
	Admit(parent Node[S], successors []S, to []Node[S]) []Node[S]
	// Claim reports whether a node is the first to be taken for its state.
	Claim(node Node[S]) bool
	// Parent returns the state one move nearer the start than one at this depth.
	Parent(state S, depth int) S
	Has(state S) bool
	Len() int64
}

// A parentMap is the Visited that suits any problem: a map from each state to its
// parent. It never lets a state be expanded twice.
type parentMap[S comparable] struct {
	sightings map[S]sighting[S]
	reopen    reopen
}

type sighting[S comparable] struct {
	parent  S
	depth   int32
	claimed bool
}

// A reopen says whether a state that is still waiting, and is now reached by
// another way, goes on the frontier again with that way.
type reopen int

const (
	keepFirstWay reopen = iota
	takeLatestWay
	takeShorterWay
)

func (r reopen) allows(oldDepth, newDepth int) bool {
	return r == takeLatestWay || r == takeShorterWay && newDepth < oldDepth
}

func newParentMap[S comparable](r reopen) *parentMap[S] { return &parentMap[S]{map[S]sighting[S]{}, r} }

func (p *parentMap[S]) Has(state S) bool {
	_, met := p.sightings[state]
	return met
}

func (p *parentMap[S]) Len() int64 { return int64(len(p.sightings)) }

func (p *parentMap[S]) Admit(parent Node[S], successors []S, to []Node[S]) []Node[S] {
	depth := parent.Depth + 1
	for _, state := range successors {
		if old, met := p.sightings[state]; !met || !old.claimed && p.reopen.allows(int(old.depth), depth) {
			p.sightings[state] = sighting[S]{parent: parent.State, depth: int32(depth)}
			to = append(to, Node[S]{state, parent.State, depth})
		}
	}
	return to
}

func (p *parentMap[S]) Claim(node Node[S]) bool {
	if p.sightings[node.State].claimed {
		return false
	}
	p.sightings[node.State] = sighting[S]{node.Parent, int32(node.Depth), true}
	return true
}

func (p *parentMap[S]) Parent(state S, _ int) S { return p.sightings[state].parent }

// A fifoQueue is first in, first out.
type fifoQueue[S comparable] struct{ nodes deque[Node[S]] }

func (q *fifoQueue[S]) Take() Node[S] { return q.nodes.popFront() }
func (q *fifoQueue[S]) Len() int      { return q.nodes.len }

func (q *fifoQueue[S]) Add(siblings []Node[S]) {
	for _, node := range siblings {
		q.nodes.push(node)
	}
}

func (q *fifoQueue[S]) Order(yield func(Node[S]) bool) {
	for i := 0; i < q.nodes.len && yield(*q.nodes.at(i)); i++ {
	}
}

// A lifoQueue is a stack: last in, first out, with the first of the siblings on top.
type lifoQueue[S comparable] struct{ nodes deque[Node[S]] }

func (q *lifoQueue[S]) Take() Node[S] { return q.nodes.popBack() }
func (q *lifoQueue[S]) Len() int      { return q.nodes.len }

func (q *lifoQueue[S]) Add(siblings []Node[S]) {
	for _, node := range slices.Backward(siblings) {
		q.nodes.push(node)
	}
}

func (q *lifoQueue[S]) Order(yield func(Node[S]) bool) {
	for i := q.nodes.len - 1; i >= 0 && yield(*q.nodes.at(i)); i-- {
	}
}

// A sortingStack is a stack with the best of the siblings on top: the lowest score, the first among equals.
type sortingStack[S comparable] struct {
	lifoQueue[S]
	score  func(S) int64
	sorted []scoredNode[S] // its room is used again at each step
}

type scoredNode[S comparable] struct {
	node  Node[S]
	score int64
}

func (q *sortingStack[S]) Add(siblings []Node[S]) {
	q.sorted = q.sorted[:0]
	for _, node := range siblings {
		q.sorted = append(q.sorted, scoredNode[S]{node, q.score(node.State)})
	}
	slices.SortStableFunc(q.sorted, func(a, b scoredNode[S]) int { return cmp.Compare(a.score, b.score) })
	for _, sibling := range slices.Backward(q.sorted) {
		q.nodes.push(sibling.node)
	}
}

// A priorityQueue gives the node of lowest rank, and the newest among equals.
// Many nodes share a rank, so it keeps a pile for each and sorts only those.
type priorityQueue[S comparable] struct {
	rank  func(Node[S]) int64
	piles []pile[S] // the lowest rank last
	spare []Node[S] // the room of the pile last emptied, for the next new one
	len   int
}

type pile[S comparable] struct {
	rank  int64
	nodes []Node[S]
}

// compare orders the piles by falling rank.
func (p pile[S]) compare(rank int64) int { return cmp.Compare(rank, p.rank) }

func (q *priorityQueue[S]) Len() int { return q.len }

func (q *priorityQueue[S]) Add(siblings []Node[S]) {
	q.len += len(siblings)
	for _, node := range siblings {
		rank := q.rank(node)
		i, found := slices.BinarySearchFunc(q.piles, rank, pile[S].compare)
		if !found {
			q.piles = slices.Insert(q.piles, i, pile[S]{rank, q.spare})
			q.spare = nil
		}
		q.piles[i].nodes = append(q.piles[i].nodes, node)
	}
}

func (q *priorityQueue[S]) Take() Node[S] {
	q.len--
	lowest := &q.piles[len(q.piles)-1]
	node := lowest.nodes[len(lowest.nodes)-1]
	lowest.nodes = lowest.nodes[:len(lowest.nodes)-1]
	if len(lowest.nodes) == 0 {
		q.spare = lowest.nodes
		q.piles = slices.Delete(q.piles, len(q.piles)-1, len(q.piles))
	}
	return node
}

func (q *priorityQueue[S]) Order(yield func(Node[S]) bool) {
	for _, pile := range slices.Backward(q.piles) {
		for _, node := range slices.Backward(pile.nodes) {
			if !yield(node) {
				return
			}
		}
	}
}

// A deque is a list kept in small blocks. Unlike a slice it never needs room
// for a second copy of itself, so a search can fill its memory cap safely.
type deque[T any] struct {
	blocks     []*[blockLen]T
	spare      *[blockLen]T // the block last emptied, to be used again
	first, len int          // first is an index into blocks[0]
}

const blockLen = 512

func (d *deque[T]) at(i int) *T {
	slot := uint(d.first + i)
	return &d.blocks[slot/blockLen][slot%blockLen]
}

func (d *deque[T]) push(item T) {
	if d.first+d.len == len(d.blocks)*blockLen {
		if d.spare == nil {
			d.spare = new([blockLen]T)
		}
		d.blocks, d.spare = append(d.blocks, d.spare), nil
	}
	*d.at(d.len) = item
	d.len++
}

func (d *deque[T]) popBack() T {
	d.len--
	return *d.at(d.len)
}

func (d *deque[T]) popFront() T {
	item := *d.at(0)
	d.first++
	d.len--
	if d.first == blockLen {
		d.spare, d.blocks[0] = d.blocks[0], nil
		d.blocks, d.first = d.blocks[1:], 0
	}
	return item
}
