package main

import "slices"

// DenseBreadthFirst is BreadthFirst in two bits a state, for a problem whose
// states are numbered from 0 by index and whose moves can all be undone.
func DenseBreadthFirst[S comparable](problem Problem[S], states int64, index func(S) uint64) Strategy[S] {
	return Strategy[S]{new(queue[S]), &ledger[S]{problem, index, make([]uint64, ledgerBytes(states)/8), 0}, false}
}

// A ledger holds 0 for a state not yet met, and otherwise 1 + its depth mod 3.
// That is enough to walk back: a state's neighbours are one shallower, as deep
// or one deeper, and those three depths differ mod 3.
type ledger[S comparable] struct {
	problem Problem[S]
	index   func(S) uint64
	bits    []uint64
	met     int64
}

func ledgerBytes(states int64) int64 { return (states/32 + 1) * 8 }

func (l *ledger[S]) Len() int64 { return l.met }

func depthCode(depth int) uint64 { return uint64(depth)%3 + 1 }

func (l *ledger[S]) Admit(parent Node[S], successors []S, to []Node[S]) []Node[S] {
	// Writing every node and keeping the new ones spares the processor a branch
	// that it cannot predict.
	code, n := depthCode(parent.Depth+1), len(to)
	unmet := 0
	to = slices.Grow(to, len(successors))[:n+len(successors)]
	for _, state := range successors {
		i := l.index(state)
		word, shift := &l.bits[i/32], i%32*2
		isNew := (*word>>shift&3 - 1) >> 63
		*word |= isNew * code << shift
		to[n+unmet] = Node[S]{state, parent.State, parent.Depth + 1}
		unmet += int(isNew)
	}
	l.met += int64(unmet)
	return to[:n+unmet]
}

// A ledger admits a state only once, so it need not note claims.
func (l *ledger[S]) Claim(Node[S]) bool { return true }
func (l *ledger[S]) Claimed(S) bool     { return false }

func (l *ledger[S]) code(state S) uint64 {
	i := l.index(state)
	return l.bits[i/32] >> (i % 32 * 2) & 3
}

func (l *ledger[S]) Has(state S) bool { return l.code(state) != 0 }

func (l *ledger[S]) Parent(state S, depth int) S {
	neighbours := l.problem.Successors(state, nil)
	return neighbours[slices.IndexFunc(neighbours, func(s S) bool { return l.code(s) == depthCode(depth-1) })]
}
