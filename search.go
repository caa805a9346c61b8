package main

// This file is a lesson in search, and knows nothing of Hanoi.
//
// Every search here is the same loop: take a state from the frontier, stop if
// it is the goal, and otherwise put its successors on the frontier. A Visited
// keeps the loop from going in circles and finds the way back. The strategies
// differ in which waiting state they take next.

import (
	"container/heap"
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

// A Frontier holds the nodes that wait to be expanded.
type Frontier[S comparable] interface {
	Add(siblings []Node[S])
	Take() Node[S]
}

// A Visited knows the states that the search has met.
type Visited[S comparable] interface {
	// Admit appends a node for each successor that should go on the frontier,
	// and counts those among them that it has never met.
	Admit(parent Node[S], successors []S, to []Node[S]) (admitted []Node[S], unmet int)
	// Claim reports whether a node is the first to be taken for its state.
	Claim(node Node[S]) bool
	// Parent returns the state one move nearer the start than one at this depth.
	Parent(state S, depth int) S
}

// A Strategy serves for one search.
type Strategy[S comparable] struct {
	Frontier Frontier[S]
	Visited  Visited[S]
	// Backtracks is set where the search follows a path, so that taking a
	// state that the last one did not lead to is backing up.
	Backtracks bool
}

// BreadthFirst takes the oldest state. It finishes each depth before the next,
// so its path is a shortest one.
func BreadthFirst[S comparable]() Strategy[S] {
	return Strategy[S]{new(queue[S]), newTrail[S](keepFirstWay), false}
}

// DepthFirst takes the first successor of the newest state that has one left.
func DepthFirst[S comparable]() Strategy[S] {
	return Strategy[S]{new(stack[S]), newTrail[S](takeLatestWay), true}
}

// BestFirst takes the state that seems closest to the goal.
func BestFirst[S comparable](score func(S) int64) Strategy[S] {
	rank := func(n Node[S]) int64 { return score(n.State) }
	return Strategy[S]{newRanking(rank), newTrail[S](keepFirstWay), true}
}

// AStar takes the state with the least moves made plus score. Its path is a
// shortest one if the score is 0 at the goal and no move changes it by more
// than one, so that it never overestimates.
func AStar[S comparable](score func(S) int64) Strategy[S] {
	rank := func(n Node[S]) int64 { return int64(n.Depth) + score(n.State) }
	return Strategy[S]{newRanking(rank), newTrail[S](takeShorterWay), true}
}

// Stats count a search's work.
type Stats struct {
	Expanded    int64 // states whose moves were tried
	Generated   int64 // successors found
	Duplicates  int64 // successors dropped because they had been seen
	Backtracks  int64
	Frontier    int64 // states waiting now
	MaxFrontier int64
	Queued      int64 // nodes on the frontier: a state has one for each time it was admitted
}

// A Step is one turn of the loop, valid until the next.
type Step[S comparable] struct {
	Node[S]
	Goal        bool // if so, it was not expanded
	Backtracked bool
	Waiting     int64 // states left on the frontier when this one was taken
	Successors  []S
	Admitted    []Node[S]
}

var errNoSolution = errors.New("no solution")

// Search returns a path from the start to a goal, both included. It asks
// mayExpand before each expansion and gives up with its error. It shows each
// step to observe, if that is not nil.
func Search[S comparable](problem Problem[S], strategy Strategy[S],
	mayExpand func(*Stats) error, observe func(*Step[S], *Stats)) ([]S, Stats, error) {

	frontier, visited := strategy.Frontier, strategy.Visited
	previous := problem.Start()
	var step Step[S]
	step.Admitted, _ = visited.Admit(Node[S]{State: previous, Depth: -1}, []S{previous}, nil)
	frontier.Add(step.Admitted)
	stats := Stats{Frontier: 1, MaxFrontier: 1, Queued: 1}

	for stats.Frontier > 0 {
		node := frontier.Take()
		stats.Queued--
		if !visited.Claim(node) {
			continue
		}
		stats.Frontier--
		step.Node, step.Waiting = node, stats.Frontier
		step.Goal = problem.IsGoal(node.State)
		step.Backtracked = strategy.Backtracks && node.Parent != previous
		step.Successors, step.Admitted = step.Successors[:0], step.Admitted[:0]
		previous = node.State

		if !step.Goal {
			if err := mayExpand(&stats); err != nil {
				return nil, stats, err
			}
			var unmet int
			step.Successors = problem.Successors(node.State, step.Successors)
			step.Admitted, unmet = visited.Admit(node, step.Successors, step.Admitted)
			frontier.Add(step.Admitted)
			stats.countExpansion(len(step.Successors), len(step.Admitted), unmet)
		}
		if step.Backtracked {
			stats.Backtracks++
		}
		if observe != nil {
			observe(&step, &stats)
		}
		if step.Goal {
			return pathTo(node, visited), stats, nil
		}
	}
	return nil, stats, errNoSolution
}

func (s *Stats) countExpansion(successors, admitted, unmet int) {
	s.Expanded++
	s.Generated += int64(successors)
	s.Duplicates += int64(successors - admitted)
	s.Queued += int64(admitted)
	s.Frontier += int64(unmet)
	s.MaxFrontier = max(s.MaxFrontier, s.Frontier)
}

func pathTo[S comparable](goal Node[S], visited Visited[S]) []S {
	path := make([]S, goal.Depth+1)
	path[goal.Depth] = goal.State
	for depth := goal.Depth; depth > 0; depth-- {
		path[depth-1] = visited.Parent(path[depth], depth)
	}
	return path
}

// A queue is first in, first out.
type queue[S comparable] struct{ nodes deque[Node[S]] }

func (q *queue[S]) Take() Node[S] { return q.nodes.popFront() }

func (q *queue[S]) Add(siblings []Node[S]) {
	for _, node := range siblings {
		q.nodes.push(node)
	}
}

// A stack is last in, first out, with the first of the siblings on top.
type stack[S comparable] struct{ nodes deque[Node[S]] }

func (s *stack[S]) Take() Node[S] { return s.nodes.popBack() }

func (s *stack[S]) Add(siblings []Node[S]) {
	for _, node := range slices.Backward(siblings) {
		s.nodes.push(node)
	}
}

// A ranking gives the node of lowest rank, and the newest among equals. Many
// nodes share a rank, so it keeps a pile for each and sorts only the ranks.
type ranking[S comparable] struct {
	rank  func(Node[S]) int64
	piles map[int64]*[]Node[S]
	ranks rankHeap
}

func newRanking[S comparable](rank func(Node[S]) int64) *ranking[S] {
	return &ranking[S]{rank: rank, piles: map[int64]*[]Node[S]{}}
}

func (r *ranking[S]) Add(siblings []Node[S]) {
	for _, node := range siblings {
		rank := r.rank(node)
		pile := r.piles[rank]
		if pile == nil {
			pile = new([]Node[S])
			r.piles[rank] = pile
			heap.Push(&r.ranks, rank)
		}
		*pile = append(*pile, node)
	}
}

func (r *ranking[S]) Take() Node[S] {
	pile := r.piles[r.ranks[0]]
	node := (*pile)[len(*pile)-1]
	if *pile = (*pile)[:len(*pile)-1]; len(*pile) == 0 {
		delete(r.piles, heap.Pop(&r.ranks).(int64))
	}
	return node
}

type rankHeap []int64

func (h rankHeap) Len() int           { return len(h) }
func (h rankHeap) Less(i, j int) bool { return h[i] < h[j] }
func (h rankHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *rankHeap) Push(rank any)     { *h = append(*h, rank.(int64)) }

func (h *rankHeap) Pop() (rank any) {
	rank, *h = (*h)[len(*h)-1], (*h)[:len(*h)-1]
	return rank
}

// A trail is the Visited that suits any problem: a map from each state to its
// parent. It never lets a state be expanded twice.
type trail[S comparable] struct {
	marks   map[S]mark[S]
	reroute reroute
}

type mark[S comparable] struct {
	parent  S
	depth   int32
	claimed bool
}

// A reroute decides whether a state that is still waiting, and is now reached
// by another way, goes on the frontier again with that way.
type reroute func(oldDepth, newDepth int) bool

func keepFirstWay(_, _ int) bool                 { return false }
func takeLatestWay(_, _ int) bool                { return true }
func takeShorterWay(oldDepth, newDepth int) bool { return newDepth < oldDepth }

func newTrail[S comparable](r reroute) *trail[S] { return &trail[S]{map[S]mark[S]{}, r} }

func (t *trail[S]) Admit(parent Node[S], successors []S, to []Node[S]) (admitted []Node[S], unmet int) {
	depth := parent.Depth + 1
	for _, state := range successors {
		if old, met := t.marks[state]; !met {
			unmet++
		} else if old.claimed || !t.reroute(int(old.depth), depth) {
			continue
		}
		t.marks[state] = mark[S]{parent: parent.State, depth: int32(depth)}
		to = append(to, Node[S]{state, parent.State, depth})
	}
	return to, unmet
}

func (t *trail[S]) Claim(node Node[S]) bool {
	if t.marks[node.State].claimed {
		return false
	}
	t.marks[node.State] = mark[S]{node.Parent, int32(node.Depth), true}
	return true
}

func (t *trail[S]) Parent(state S, _ int) S { return t.marks[state].parent }

// DenseBreadthFirst is BreadthFirst in two bits a state, for a problem whose
// states are numbered from 0 by index and whose moves can all be undone.
func DenseBreadthFirst[S comparable](problem Problem[S], states int64, index func(S) uint64) Strategy[S] {
	return Strategy[S]{new(queue[S]), &ledger[S]{problem, index, make([]uint64, states/32+1)}, false}
}

// A ledger holds 0 for a state not yet met, and otherwise 1 + its depth mod 3.
// That is enough to walk back: a state's neighbours are one shallower, as deep
// or one deeper, and those three depths differ mod 3.
type ledger[S comparable] struct {
	problem Problem[S]
	index   func(S) uint64
	bits    []uint64
}

func depthCode(depth int) uint64 { return uint64(depth)%3 + 1 }

func (l *ledger[S]) Admit(parent Node[S], successors []S, to []Node[S]) (admitted []Node[S], unmet int) {
	// Writing every node and keeping the new ones spares the processor a branch
	// that it cannot predict.
	code, n := depthCode(parent.Depth+1), len(to)
	to = slices.Grow(to, len(successors))[:n+len(successors)]
	for _, state := range successors {
		i := l.index(state)
		word, shift := &l.bits[i/32], i%32*2
		isNew := (*word>>shift&3 - 1) >> 63
		*word |= isNew * code << shift
		to[n+unmet] = Node[S]{state, parent.State, parent.Depth + 1}
		unmet += int(isNew)
	}
	return to[:n+unmet], unmet
}

func (l *ledger[S]) Claim(Node[S]) bool { return true }

func (l *ledger[S]) Parent(state S, depth int) S {
	neighbours := l.problem.Successors(state, nil)
	return neighbours[slices.IndexFunc(neighbours, func(neighbour S) bool {
		i := l.index(neighbour)
		return l.bits[i/32]>>(i%32*2)&3 == depthCode(depth-1)
	})]
}
