package main

import (
	"cmp"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"unicode"
)

// The judging of one list of moves: its replay, and the ground that a fault needs.

// A Verifier judges lists of moves against the puzzle that its spec and each
// list give.
type Verifier struct {
	Spec   PuzzleSpec
	Hints  Hints
	record *PuzzleSpec // what the text's record says of the puzzle, or nil if the text is a file
}

// Judge takes the text of a file.
func (v Verifier) Judge(text string) Verdict { return v.judgeReply(plainReply(text)) }

// judgeReply reads a list and replays it. If a flag would solve a list that is not solved,
// the verdict would be a guess.
func (v Verifier) judgeReply(reply apiReply) Verdict {
	text := reply.reply[0]
	if len(text) > maxInput/16 { // leave less garbage lying
		defer debug.SetGCPercent(debug.SetGCPercent(20))
	}
	verdict := v.judgeAsGiven(reply)
	for _, r := range verdict.rivals {
		if r.ifIllegal && verdict.Outcome == Unfinished {
			continue
		}
		hints, isNew := r.with(v.Hints)
		isOfUse := isNew && (verdict.list != nil || !r.dropsMoves)
		if isOfUse && (Verifier{v.Spec, hints, v.record}).judgeAsGiven(reply).Outcome == Solved {
			return unreadable(verdict.puzzle, &ReadError{Line: verdict.Line, Reason: verdict.doubtedBy(r)})
		}
	}
	if flags := v.sizeThatSolves(reply, verdict); flags != "" {
		verdict.Reason += " (it is solved with" + flags + ")"
	} else if verdict.isUnclear && v.mayBePrinted(text) {
		verdict.Reason += printAdvice
	}
	return verdict
}

// printAdvice makes any program's output readable, so toah need not guess what is in it.
const printAdvice = `; if a program wrote this, have it print each move on a line, like "1 3", and the rest to standard error`

// mayBePrinted is false of an answer in a record, and of a model's reply.
func (v Verifier) mayBePrinted(text string) bool {
	f, problem := anyPuzzle(v.Hints).frame(frame{text: text})
	return v.record == nil && problem == nil && !f.marked && !isChat(decodeChat(text))
}

// sizeThatSolves returns the flags for a list's own numbers of pegs and disks, if it is solved with
// those. Otherwise it returns "". It keeps any number of pegs that was given, and a record's disks.
func (v Verifier) sizeThatSolves(reply apiReply, verdict Verdict) (flags string) {
	if verdict.Outcome == Solved || verdict.puzzle.Start == nil {
		return ""
	}
	list := cmp.Or(verdict.list, verdict.groundless)
	if list == nil && v.Spec.pegs == unset && len(reply.reply[0]) <= longestRow {
		roomy := v
		roomy.Spec.pegs = anyPuzzle(v.Hints).pegs
		list = roomy.judgeAsGiven(reply).list
	}
	var pegs, disks int
	if verdict.drawn != nil {
		pegs, disks = verdict.drawn.Pegs(), verdict.drawn.Disks()
	} else if list != nil && list.Len() > 0 {
		pegs, disks = min(slices.Max(list.meanings)+1, maxPegs), list.towerSize()
	}
	isOfFlag := v.record == nil || v.record.disks == unset
	if isOfFlag && disks > 0 && disks <= maxDisks && disks != verdict.puzzle.Disks() {
		v.Spec.disks, flags = disks, fmt.Sprint(" -n ", disks)
	}
	if v.Spec.pegs == unset && pegs > verdict.puzzle.Pegs() {
		v.Spec.pegs, flags = pegs, flags+fmt.Sprint(" -pegs ", pegs)
	}
	if flags == "" || v.judgeAsGiven(reply).Outcome != Solved {
		return ""
	}
	return flags
}

// doubtedBy gives the reason for a verdict on a list that a rival solves.
func (v Verdict) doubtedBy(r rival) string {
	name, value := r.flag()
	flag := strings.TrimSpace(name + " " + value)
	switch {
	case r.dropsMoves:
		return fmt.Sprintf("it is %s as it stands, but it may be more than one list; give one, or mark the answer",
			v.Outcome)
	case v.list == nil:
		return fmt.Sprintf("%s (it is solved with %s)", v.Reason, flag)
	}
	return fmt.Sprintf("it is %s as it stands, but solved with %s; give %s to say which is meant",
		v.Outcome, flag, name)
}

// judgeAsGiven reads a reply with the hints that it has been given, and tries no others.
func (v Verifier) judgeAsGiven(reply apiReply) Verdict {
	a, problem := unwrap(reply, v.Hints)
	isText := problem == nil
	stated, offset, damage := ownOutput(a.text)
	stated = a.stated.Overridden(stated)
	p, err := v.Spec.Agree(stated)
	switch {
	case err == errContradiction:
		problem = &ReadError{Reason: "it gives its own puzzle, and the flags contradict it; leave them out"}
	case a.deeds != nil: // the calls may yet give the puzzle
		v.Spec, v.Hints = v.Spec.Overridden(a.stated), a.hints
		return callJudge{anyPuzzle(v.Hints), v.judgeText}.judgeChat(a.text, a.deeds)
	case err != nil:
		problem = cmp.Or(problem, &ReadError{Reason: err.Error()})
	case v.Hints.Names != nil && len(v.Hints.Names) != p.Pegs():
		problem = &ReadError{Reason: namesDoNotFit(v.Hints.Names, p).Error()}
	}
	problem = cmp.Or(damage, problem)
	if problem != nil {
		p, _ = v.Spec.Resolve()
		verdict := unreadable(p, problem)
		verdict.lacksDisks = err == errNoDisks && damage == nil && isText
		return verdict
	}
	if offset > 0 {
		a.text = ownList(a.text, offset)
	}
	verdict := replay(a.text, offset, p, a.hints)
	if problem := cmp.Or(doubtWhole(verdict.list, p, a.hints), doubtJoin(verdict, a.hints)); problem != nil {
		return unreadable(p, problem)
	}
	if verdict.lacksPeg {
		verdict.Reason += fmt.Sprintf("; the puzzle has %d pegs", p.Pegs())
		if !v.Spec.Overridden(stated).hasPosition() && stated.pegs == unset && v.Hints.Names == nil {
			verdict.Reason += ", and -pegs sets that"
		}
	}
	if verdict.list == nil {
		verdict.isUnclear = true
		verdict.rivals = append(verdict.rivals, ownNames(a.text, p.Pegs())...)
	} else if verdict.Outcome != Solved {
		verdict.Reason += otherEnds(verdict.list, p, v.Spec.Overridden(stated))
	}
	return verdict
}

// judgeText takes a part of a chat. With join, its lists are parts of one.
func (v Verifier) judgeText(text string, join bool) Verdict {
	v.Hints.Join = v.Hints.Join || join
	return v.judgeAsGiven(plainReply(text))
}

// doubtWhole returns a doubt if a reply did not end normally, unless its list is marked as
// the answer or runs up to the cut.
func doubtWhole(list *MoveList, p Puzzle, hints Hints) *ReadError {
	switch {
	case hints.Stop == streamChunk:
		return &ReadError{Reason: "it is only a part of a reply; join the chunks"}
	case hints.Stop == "" || list == nil || list.Len() == 0 || list.Frame.marked || runsToTheEnd(list, p, hints):
		return nil
	}
	const reason = "its moves may be a draft, as they are not marked and the text goes on"
	return &ReadError{Line: list.run.line(0), Reason: reason}
}

// doubtJoin returns a doubt if the last of several marked answers has a fault, and the user has
// said that lists are parts of one.
func doubtJoin(v Verdict, hints Hints) *ReadError {
	if !hints.Join || v.list == nil || v.Outcome == Solved || !anyPuzzle(hints).isMarked(v.list.Frame.before) {
		return nil
	}
	const reason = "marked answers cannot be joined, and the last is not solved alone; mark one whole list, or take the marks out"
	return &ReadError{Line: v.list.Frame.line, Reason: reason}
}

// runsToTheEnd reports whether the last word of a text is part of its list: whether the
// list is another without that word.
func runsToTheEnd(list *MoveList, p Puzzle, hints Hints) bool {
	isInWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	f := list.Frame
	f.text = strings.TrimRightFunc(f.text, func(r rune) bool { return !isInWord(r) })
	if list.Cut >= f.lastLine() {
		return true
	}
	hints.Lines = nil
	shorter, problem := readMoves(strings.TrimRightFunc(f.text, isInWord), 0, p, hints)
	isAnother := problem != nil || shorter.Len() != list.Len()
	return isAnother && list.run.line(list.Len()-1) == f.lastLine()
}

func namesDoNotFit(names []string, p Puzzle) error {
	return usagef("-names gives %s, but there are %d pegs", plural(len(names), "name"), p.Pegs())
}

// replay reads a text in one way, and makes its moves.
func replay(text string, offset int, p Puzzle, hints Hints) Verdict {
	list, problem := readMoves(text, offset, p, hints)
	if problem != nil {
		return unreadable(p, problem)
	}
	if list.Len() == 0 && list.Cut == 0 && list.Doubt == nil && !p.Start.Equal(p.Goal) {
		if isBlankText(text) {
			return unreadable(p, &ReadError{Reason: "the answer is empty"})
		}
		noMoves := &ReadError{Reason: "no moves were found", Rivals: []rival{inColumnsOf(fromRole, toRole)}}
		return unreadable(p, cmp.Or(list.Sequel, noMoves))
	}
	b := p.Start.Clone()
	verdict := Verdict{
		Outcome:    Unfinished,
		ReadAs:     list.How,
		PassedOver: list.PassedOver,
		puzzle:     p,
		board:      b,
		list:       list,
		rivals:     list.Rivals,
	}
	for ; verdict.Length < list.Len(); verdict.Length++ {
		m, line := list.Move(verdict.Length)
		if err := apply(b, m); err != nil {
			problem := cmp.Or(excuse(list, p, verdict.Length), excuseOrder(list, p), excusePairs(verdict))
			if problem != nil {
				problem.Rivals = list.Rivals
				return verdict.doubted(problem)
			}
			if namesTheRightDisks(list, p) { // then to leave them out would only hide a wrong one
				verdict.rivals = slices.DeleteFunc(slices.Clone(verdict.rivals), rival.dropsDisks)
			}
			illegal := err.(*IllegalMove)
			verdict.Outcome = Illegal
			verdict.BadMove = verdict.Length + 1
			verdict.Line = line
			verdict.Reason = illegal.Explain(Words{"disk", "peg", list.Label})
			verdict.Fault = faultNames[illegal.Fault]
			verdict.lacksPeg = illegal.Fault == NoSuchPeg
			return verdict
		}
	}
	peg, isTower := b.Tower()
	switch {
	case list.Doubt != nil:
		list.Doubt.Rivals = append(list.Doubt.Rivals, list.Rivals...)
		return unreadable(p, list.Doubt)
	case list.Jump > 0:
		verdict.Outcome = Illegal
		verdict.BadMove = verdict.Length + 1
		verdict.Line = list.Jump
		verdict.Reason = "no one move leads to this board"
	case list.Cut > 0:
		verdict.Line, verdict.Reason = list.Cut, "the list is cut off"
	case b.Equal(p.Goal):
		verdict.Outcome, verdict.rivals = Solved, nil
	case isTower:
		verdict.Reason = "the whole tower is on peg " + list.Label(peg) + ", which is not the goal"
	default:
		verdict.Reason = "the disks are not all in place"
	}
	if verdict.Outcome == Solved && hints.Columns == nil { // which say what each value is
		if problem := doubtDisks(list, p); problem != nil {
			return unreadable(p, problem)
		}
	}
	if verdict.Outcome == Unfinished && list.Cut == 0 {
		if problem := cmp.Or(excuseOrder(list, p), excusePairs(verdict), excuseEnd(list, p, b), list.Sequel); problem != nil {
			return verdict.doubted(problem)
		}
	}
	return verdict
}

// namesTheRightDisks reports whether two thirds of a list's moves name the disk that they move.
func namesTheRightDisks(list *MoveList, p Puzzle) bool {
	b, right := p.Start.Clone(), 0
	for i := range list.Len() {
		m, _ := list.Move(i)
		made, err := b.Apply(Move{anyDisk, m.From, m.To})
		if err != nil {
			break
		}
		if made.Disk == m.Disk {
			right++
		}
	}
	return 3*right >= 2*list.Len()
}

func (r rival) dropsDisks() bool { return r.Columns != nil && !slices.Contains(r.Columns, diskRole) }

// doubtDisks returns a doubt if the line of each legal move names a disk that the reader
// did not take for the move's own, and one of those is not the disk that moved.
func doubtDisks(list *MoveList, p Puzzle) (problem *ReadError) {
	b, rest := p.Start.Clone(), list.Frame
	shared, isShared := 0, true // every line has it before the noun, as in "1 disk" or "3 disk game"
	for i := range list.Len() {
		m, number := list.Move(i)
		if m.Disk != anyDisk || number < rest.line {
			return nil
		}
		var line string
		for ; rest.line <= number; rest.line++ {
			line, rest.text, _ = strings.Cut(rest.text, "\n")
		}
		named, beforeNoun := disksIn(line)
		if len(named) != 1 || named[0] == 0 { // they may count from 0
			return nil
		}
		shared = cmp.Or(shared, named[0])
		isShared = isShared && beforeNoun && named[0] == shared
		if made, _ := b.Apply(m); made.Disk != named[0] && problem == nil {
			reason := fmt.Sprintf("%s names disk %d, but moves disk %d", excerpt(line), named[0], made.Disk)
			problem = &ReadError{Line: number, Reason: reason}
		}
	}
	if isShared {
		return nil
	}
	return problem
}

// disksIn returns each number of a line that follows a word for a disk. Failing those, it returns
// each that stands before one, unless it numbers the step.
func disksIn(line string) (disks []int, beforeNoun bool) {
	var before []int
	var previous kind
	for l := newLexer(line, nil); l.kind != endOfText; l.next() {
		next := l.peek()
		value, noun := next, next
		value.accept(colon)
		if noun.start == l.pos { // "2-ring"
			noun.accept(dash)
		}
		if l.kind == diskWord && value.kind == number {
			disks = append(disks, value.value)
		}
		if l.kind == number && noun.kind == diskWord && !previous.in(stepWord, pegWord, toWord, arrow) {
			before = append(before, l.value)
		}
		previous = l.kind
	}
	if disks == nil {
		return before, true
	}
	return disks, false
}

// excuse returns why a list that is illegal at some move may be misread, or nil
// if the fault stays however the text is taken.
func excuse(list *MoveList, p Puzzle, fault int) *ReadError {
	_, line := list.Move(fault)
	end := renumbered(list, p, func(disk int) int { return p.Disks() + 1 - disk })
	if end != nil && end.Equal(p.Goal) && !list.Sized {
		const reason = "it is solved only if its disks count from the largest; number them from the smallest"
		return &ReadError{Line: line, Reason: reason}
	}
	if list.MayCount && renumbered(list, p, func(int) int { return anyDisk }) != nil {
		const reason = `the numbers of its moves may be steps or disks; write "step" or "disk" before them`
		return &ReadError{Line: line, Reason: reason}
	}
	// From this move on, the list leads to the goal from some board.
	tail := list.Len()
	for b := p.Goal.Clone(); tail > 0 && len(list.Gaps) > 0; tail-- {
		m, _ := list.Move(tail - 1)
		if _, err := b.Apply(Move{m.Disk, m.To, m.From}); err != nil {
			break
		}
	}
	for _, gap := range slices.Backward(list.Gaps) {
		if gap.kind == outlineItem && fault == 0 || tail <= gap.after && gap.after <= fault {
			return gap.unclear(mayHoldAMove)
		}
	}
	return nil
}

// reread makes a list's moves, each taken in some way, up to the first that is then illegal. It
// returns the board, and how many were made.
func reread(list *MoveList, start *Board, as func(i int, m Move) Move) (b *Board, made int) {
	for b = start.Clone(); made < list.Len(); made++ {
		if m, _ := list.Move(made); apply(b, as(made, m)) != nil {
			break
		}
	}
	return b, made
}

// renumbered returns the board that a list ends on with other numbers for its
// disks, or nil if it is then illegal.
func renumbered(list *MoveList, p Puzzle, disk func(int) int) *Board {
	end, made := reread(list, p.Start, func(_ int, m Move) Move {
		if m.Disk != anyDisk {
			m.Disk = disk(m.Disk)
		}
		return m
	})
	if made < list.Len() {
		return nil
	}
	return end
}

// excuseOrder returns a doubt if a list is solved by its steps' numbers, or read down
// its columns.
func excuseOrder(list *MoveList, p Puzzle) *ReadError {
	if list.Len() > mostRetried {
		return nil
	}
	var columns []int32 // each move's place on its line
	for i := range list.Len() {
		columns = append(columns, 0)
		if i > 0 && list.run.line(i) == list.run.line(i-1) {
			columns[i] = columns[i-1] + 1
		}
	}
	for _, keys := range [][]int32{list.Steps, columns} {
		if len(keys) != list.Len() || slices.IsSorted(keys) {
			continue
		}
		order := make([]int, len(keys))
		for i := range order {
			order[i] = i
		}
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(keys[a], keys[b]) })
		var moves []Move
		for _, i := range order {
			m, _ := list.Move(i)
			moves = append(moves, m)
		}
		if leadsTo(p.Goal, p.Start, moves) {
			const reason = "its moves may be meant in another order than they stand in; write one a line, in order"
			return &ReadError{Line: list.run.line(0), Reason: reason}
		}
	}
	return nil
}

// excusePairs returns a doubt if a list is solved when each pair is a disk and its target. Where other
// moves name their disks that reading is as likely, so it need only be as good as the other.
func excusePairs(v Verdict) *ReadError {
	list, p := v.list, v.puzzle
	if !list.Unworded {
		return nil
	}
	b, made := reread(list, p.Start, func(i int, m Move) Move {
		if list.Shortened && m.Disk != anyDisk {
			return m
		}
		return Move{int(list.run.names[list.run.pegs.at(i)[0]].value), unsaid, m.To}
	})
	isSolved := made == list.Len() && b.Equal(p.Goal)
	isAsGood := made > v.Length || made == list.Len() && !b.Equal(v.board)
	if !isSolved && !(list.Shortened && isAsGood) {
		return nil
	}
	const reason = `the first number of a move may be a peg or a disk; write "from" or "disk" before it`
	return &ReadError{Line: list.run.line(0), Reason: reason}
}

func leadsTo(goal, from *Board, moves []Move) bool {
	b := from.Clone()
	isIllegal := func(m Move) bool { return apply(b, m) != nil }
	return !slices.ContainsFunc(moves, isIllegal) && b.Equal(goal)
}

// excuseEnd returns a doubt if what follows an unfinished list may be its missing moves.
func excuseEnd(list *MoveList, p Puzzle, end *Board) *ReadError {
	if list.Len() == 0 {
		return nil
	}
	last := list.run.line(list.Len() - 1)
	if leadsTo(p.Goal, end, list.After) {
		return &ReadError{Line: last, Reason: "what follows this move " + mayHoldAMove}
	}
	if misplaced(end.Layout(), p.Goal.Layout()) != 1 {
		return nil
	}
	missing := moveBetween(end.Layout(), p.Goal.Layout())
	if end.Check(missing) != nil {
		return nil
	}
	number := list.Frame.line
	for line := range strings.Lines(list.Frame.text) {
		if number > last && speaksOf(line, missing.Disk) {
			return &ReadError{Line: number, Reason: excerpt(line) + " " + mayHoldAMove}
		}
		number++
	}
	return nil
}

// speaksOf reports whether a line is about one disk, which may be this one, and says
// where it is or goes.
func speaksOf(line string, disk int) bool {
	hasDisk, hasPlace := false, false
	for l := newLexer(line, nil); l.kind != endOfText; l.next() {
		next := l.peek()
		isOtherDisk := l.kind == diskWord && next.kind == number && next.value != disk
		if isOtherDisk || l.kind.in(manyWord, notWord) {
			return false
		}
		hasDisk = hasDisk || l.kind.in(diskWord, sizeWord) ||
			strings.EqualFold(l.text, "last") && next.kind == numberWord
		hasPlace = hasPlace || hasDisk && l.kind.in(toWord, onWord, arrow, letter)
	}
	return hasPlace
}

// otherEnds returns a word of -from and -to, if they were not given and a list takes a
// whole tower between other pegs.
func otherEnds(list *MoveList, p Puzzle, given PuzzleSpec) string {
	if list.Len() == 0 || list.Cut > 0 || list.Jump > 0 || list.Doubt != nil {
		return ""
	}
	start, flags := p.Start, ""
	first, _ := list.Move(0)
	if given.from == "" && first.From > 0 && first.From < p.Pegs() {
		start = NewTower(p.Pegs(), p.Disks(), first.From)
		flags = fmt.Sprint(" -from ", first.From+1)
	}
	end := renumbered(list, Puzzle{start, p.Goal}, func(disk int) int { return disk })
	if end == nil || end.Equal(start) {
		return ""
	}
	if peg, isTower := end.Tower(); isTower && given.to == "" && !end.Equal(p.Goal) {
		flags += fmt.Sprint(" -to ", peg+1)
	} else if !end.Equal(p.Goal) {
		return ""
	}
	if list.Label(0) == "0" {
		name := strings.Fields(flags)[0]
		flags += ", as " + name + " counts from 1"
	}
	if start == p.Start {
		return " (if it should be, use" + flags + ")"
	}
	return fmt.Sprintf(" (if the tower should start on peg %s, use%s)", list.Label(first.From), flags)
}
