package main

import "slices"

// An effort bounds the search between two boards.
type effort struct {
	whole int64 // a puzzle with at most this many states times pegs squared is always settled
	reach int64 // the states that each end may meet in a larger one
}

var (
	quick    = effort{1 << 24, 1 << 14} // always 10 disks on four pegs, 8 on five, 7 on six
	thorough = effort{1 << 28, 1 << 19} // always 12, 10 and 8
)

// A boundedSearch answers within an effort.
type boundedSearch struct {
	effort
	spaces map[[2]int]*numberedSpace // by pegs and disks
}

const (
	// beyondReach is more moves than any bounded search on four pegs or more spans.
	beyondReach = 200
	// mostNumbered is the most states for which a search takes two bits each.
	mostNumbered = 1 << 26
)

func (e effort) settlesAll(p Puzzle) bool {
	return countStates(p.Pegs(), p.Disks()) <= e.whole/int64(p.Pegs()*p.Pegs())
}

// A numberedSpace is a packed space with its numbering, both dear to build.
type numberedSpace struct {
	*packedSpace
	number func(uint64) uint64
}

func (d boundedSearch) space(p Puzzle) *numberedSpace {
	size := [2]int{p.Pegs(), p.Disks()}
	if d.spaces[size] == nil {
		if len(d.spaces) == 64 {
			clear(d.spaces)
		}
		s := newPackedSpace(p.Pegs(), p.Start.Layout(), p.Goal.Layout())
		d.spaces[size] = &numberedSpace{s, s.numbering()}
	}
	return d.spaces[size]
}

// search looks for a shortest way from both ends, and counts the states it meets.
func (d boundedSearch) search(p Puzzle) (moves []Move, states int64, found bool) {
	start, goal := p.Start.Layout(), p.Goal.Layout()
	if p.Disks() > packable(p.Pegs()) {
		space := &wideSpace{p.Pegs(), string(start), string(goal)}
		return meet(space, p.Disks(), space.start, space.goal, BreadthFirst[string], d.reach*128/int64(p.Disks()+256))
	}
	space, reach, strategy := d.space(p), d.reach, BreadthFirst[uint64]
	if size := countStates(p.Pegs(), p.Disks()); size <= mostNumbered {
		strategy = func() Strategy[uint64] { return DenseBreadthFirst(space, size, space.number) }
		if reach = reach * 128 / int64(p.Pegs()*p.Pegs()); d.settlesAll(p) {
			reach = size
		}
		reach = max(reach, d.reach)
	}
	return meet(space, p.Disks(), space.pack(start), space.pack(goal), strategy, reach)
}

// A front is one end of a search from both.
type front[S comparable] struct {
	visited Visited[S]
	layer   []S // the states at the last whole depth
	depth   int
	spent   bool // the next layer would be too large
}

func startFront[S comparable](state S, breadthFirst Strategy[S]) *front[S] {
	f := &front[S]{visited: breadthFirst.Visited, layer: []S{state}}
	f.visited.Admit(Node[S]{State: state, Depth: -1}, f.layer, nil)
	return f
}

// meet grows the smaller front by a layer until the two touch. Each has its own
// reach, so that what is settled from a board is settled from the next as well.
func meet[S comparable](space Space[S], disks int, start, goal S, strategy func() Strategy[S], reach int64) (moves []Move, states int64, found bool) {
	ahead, behind := startFront(start, strategy()), startFront(goal, strategy())
	for !ahead.spent || !behind.spent {
		near, far := ahead, behind
		if ahead.spent || !behind.spent && len(behind.layer) < len(ahead.layer) {
			near, far = behind, ahead
		}
		near.grow(space, reach)
		states = ahead.visited.Len() + behind.visited.Len()
		// A spent front has met part of one more layer, so its set is no guide.
		if far.spent {
			near, far = far, near
		}
		if i := slices.IndexFunc(near.layer, far.visited.Has); i >= 0 && !far.spent {
			path, back := ahead.pathTo(near.layer[i]), behind.pathTo(near.layer[i])
			slices.Reverse(back)
			return slices.Collect(movesAlong(space, disks, append(path, back[1:]...))), states, true
		}
	}
	return nil, states, false
}

// grow adds a layer, if the reach allows it.
func (f *front[S]) grow(space Space[S], reach int64) {
	var next, successors []S
	var admitted []Node[S]
	for _, state := range f.layer {
		successors = space.Successors(state, successors[:0])
		admitted = f.visited.Admit(Node[S]{State: state, Depth: f.depth}, successors, admitted[:0])
		for _, node := range admitted {
			next = append(next, node.State)
		}
		if f.spent = f.visited.Len() > reach; f.spent {
			return
		}
	}
	f.layer, f.depth = next, f.depth+1
}

func (f *front[S]) pathTo(state S) []S {
	return pathTo(Node[S]{State: state, Depth: f.depth}, f.visited)
}

// bestOpening tries every way to begin, as deep as the effort allows, and returns
// the longest of those that do best when the plan follows, with that total.
func (d boundedSearch) bestOpening(p Puzzle, planner *Planner) (moves []Move, length int64) {
	if p.Disks() > beyondReach {
		return nil, tooLong
	}
	space := &wideSpace{pegs: p.Pegs(), start: string(p.Start.Layout())}
	f := startFront(space.start, BreadthFirst[string]())
	best, least := Node[string]{State: space.start}, int64(tooLong)
	for ; !f.spent && len(f.layer) > 0; f.grow(space, max(d.reach/16/int64(p.Disks()), int64(p.Pegs()*p.Pegs()))) {
		for _, state := range f.layer {
			if length := int64(f.depth) + planner.CappedLength(Layout(state)); length <= least {
				best, least = Node[string]{State: state, Depth: f.depth}, length
			}
		}
	}
	return slices.Collect(movesAlong(space, p.Disks(), pathTo(best, f.visited))), least
}
