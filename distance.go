package main

import (
	"context"
	"iter"
	"math/big"
	"slices"
)

// A Way is some moves from a board to the goal.
type Way struct {
	Moves    iter.Seq[Move]
	Length   *big.Int
	Shortest bool // by a theorem or a search
}

// Distances tells every command how far a goal is, and a way there. Its effort
// is counted in states, so an answer does not depend on the machine or on what
// was asked before. After the first move of a way, asking again gives a shorter
// one, so following it move by move always ends.
type Distances struct {
	boundedSearch
	goals  map[string]*knownGoal
	proven map[int]int // by pegs: the largest tower whose tour is proven shortest
	bytes  int64       // held for the goals
}

func NewDistances(e effort) *Distances {
	return &Distances{boundedSearch: boundedSearch{e, map[[2]int]*numberedSpace{}}, goals: map[string]*knownGoal{}, proven: map[int]int{}}
}

// A knownGoal is what is kept about a goal from one question to the next.
type knownGoal struct {
	planner *Planner
	table   *distanceTable // made once searching has cost as much as it does
	spent   int64          // states
}

const keptBytes = 24 << 20

func (d *Distances) about(goal *Board) *knownGoal {
	key := pegNumber(goal.Pegs()) + " " + string(goal.Layout())
	if d.goals[key] == nil {
		if d.bytes > keptBytes {
			clear(d.goals)
			d.bytes = 0
		}
		d.goals[key] = &knownGoal{planner: NewPlanner(goal)}
		d.bytes += toursBytes(goal.Pegs(), goal.Disks()) + int64(100*goal.Disks()+1000)
	}
	return d.goals[key]
}

// Plan returns the planner's moves and how many they are, which takes no search.
func (d *Distances) Plan(p Puzzle) Way {
	moves, length := d.about(p.Goal).planner.Plan(p.Start.Layout())
	return Way{Moves: moves, Length: length}
}

// Fewest returns the fewest moves that solve a puzzle, or nil if it cannot tell.
func (d *Distances) Fewest(p Puzzle) *big.Int {
	known := d.about(p.Goal)
	if known.table != nil {
		return big.NewInt(known.table.distance(p.Start.Layout()))
	}
	way, states := d.settle(p)
	if !way.Shortest {
		return nil
	}
	size := countStates(p.Pegs(), p.Disks())
	if known.spent += states; known.spent > size && d.settlesAll(p) {
		table, _ := newDistanceTable(context.Background(), p.Pegs(), p.Goal.Layout(), quietly)
		known.table, d.bytes = &table, d.bytes+2*size
	}
	return way.Length
}

// Way returns a shortest way if it can find one, and otherwise the best it has.
func (d *Distances) Way(p Puzzle) Way {
	way, _ := d.settle(p)
	if way.Shortest {
		return way
	}
	if _, _, towers := p.essence().Towers(); towers {
		return way
	}
	// Make the first move of the best opening, and look again from there. If the
	// way is very long, look only once.
	const longestRollout = 600
	b := p.Start.Clone()
	var opening []Move
	for !b.Equal(p.Goal) {
		rest := Puzzle{b, p.Goal}.essence()
		moves, length := d.bestOpening(rest, d.about(rest.Goal).planner)
		if length <= longestRollout {
			moves = moves[:1]
		}
		for _, m := range moves {
			b.mustApply(m)
		}
		if opening = append(opening, moves...); length > longestRollout {
			break
		}
	}
	rest := d.Plan(Puzzle{b, p.Goal})
	way.Length = new(big.Int).Add(rest.Length, big.NewInt(int64(len(opening))))
	way.Moves = func(yield func(Move) bool) {
		for _, m := range opening {
			if !yield(m) {
				return
			}
		}
		rest.Moves(yield)
	}
	return way
}

// settle returns the plan, unless a search finds a shorter way, and the states
// that the search met.
func (d *Distances) settle(p Puzzle) (_ Way, states int64) {
	plan, least, essence := d.Plan(p), leastMoves(p), p.essence()
	_, _, towers := essence.Towers()
	isTheorem := p.Pegs() == 3 || towers && p.Pegs() == 4 // the second is Bousch's (2014)
	switch {
	case isTheorem || plan.Length.Cmp(big.NewInt(least)) == 0:
		plan.Shortest = true
	case towers:
		plan.Shortest = d.provesTour(p.Pegs(), essence.Disks())
	case least <= beyondReach:
		var moves []Move
		moves, states, plan.Shortest = d.search(essence)
		if length := big.NewInt(int64(len(moves))); plan.Shortest && length.Cmp(plan.Length) < 0 {
			plan.Moves, plan.Length = slices.Values(moves), length
		}
	}
	return plan, states
}

// provesTour runs the proof that a tour is shortest, if that takes only a moment.
func (d *Distances) provesTour(pegs, disks int) bool {
	if disks > d.proven[pegs] && isQuickToProve(pegs, disks) {
		if proof := newProof(pegs, disks); proof.Run(context.Background()) == nil {
			d.proven[pegs] = proof.ProvenDisks
		}
	}
	return disks <= d.proven[pegs]
}

// essence leaves out the largest disks that need not move.
func (p Puzzle) essence() Puzzle {
	disks := p.DisksToMove()
	return Puzzle{NewBoard(p.Pegs(), p.Start.Layout()[:disks]), NewBoard(p.Pegs(), p.Goal.Layout()[:disks])}
}

// leastMoves is a lower bound. A misplaced disk moves once, or twice if a larger
// one makes the same trip. A disk in place moves twice if a larger one must
// leave its peg or come to it.
func leastMoves(p Puzzle) (moves int64) {
	var disturbed pegSet
	var trips [maxPegs]pegSet
	for disk := p.Disks(); disk > 0; disk-- {
		switch from, to := p.Start.PegOf(disk), p.Goal.PegOf(disk); {
		case from == to && !disturbed.has(from):
		case from == to || trips[from].has(to):
			moves += 2
		default:
			moves++
			disturbed, trips[from] = disturbed.with(from).with(to), trips[from].with(to)
		}
	}
	return moves
}
