package main

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// The choice of the answer among the items of a text.
//
// Only this file may pass over something that looks like a move. It counts what
// it passes over, and where the verdict would rest on a guess it raises a doubt.

// A permission is the condition on which a doubtful item may be passed over.
type permission uint8

const (
	never permission = iota
	always
	ifNext      // it retells the next move
	ifBeside    // it retells the move before or after it
	ifMade      // it retells some move of the list
	ifMadeApart // that, and a remark or a gap stands between it and the list
	ifRecurring // three lines or more have its shape
	ifUsual     // ifBeside or ifRecurring
)

// permissions gives the condition on which each kind of line is passed over before, among and
// after the moves. Where it is not met, the text is unreadable from there on. The kinds
// have examples in read_list.go. Inside an answer tag, a line before or after the moves
// that would always pass must meet the condition for among them; see permissionFor.
var permissions = map[itemKind]struct{ before, among, after permission }{
	asideItem:    {always, always, always},
	strayItem:    {always, ifUsual, always},
	repeatItem:   {ifRecurring, ifRecurring, ifRecurring},
	supposedItem: {always, ifBeside, ifMade},
	mentionItem:  {ifMade, ifBeside, ifMade},
	orderItem:    {ifMadeApart, ifNext, never},
	foreignItem:  {ifMadeApart, never, never},
	outlineItem:  {always, never, never},
	brokenItem:   {never, never, never},
}

// A candidate may be the answer: a bracketed list, a table, or the moves that
// stand outside them.
type candidate struct {
	moveRun
	head                  *listHead // nil for loose moves
	doubts                []doubt
	shapes                map[string]int // how many doubtful lines have each skeleton
	first, last           item           // of the moves
	seams                 []int          // indices of moves that may start another run
	steps                 []int32        // of the first moves, so long as each has one
	after                 []written      // the doubts that have come since the last move
	cut, gap              int            // lines
	trailing              int            // moves with dots after them
	trailLine             int
	wordy                 int // moves that are two numbers among words
	firstWordy            doubt
	outlined              bool
	hasUnworded, hasDisks bool // among its moves
	echoed                bool // the last move has had its echo
	remarkAt              int  // the line of a remark between the moves before it and its own

	models []string // the lines of the first moves
	others []doubt  // the lines without a move that may be like those
}

// A chooser takes the items of one text.
type chooser struct {
	*grammar
	frame

	list, loose           *candidate // the last list or table, and what came after it
	earlier               *candidate // the last with moves before that list
	remarkAt              int        // the line of the last remark, if no move has come since
	start, goal, board    *Board     // the puzzle's ends, and the last that the boards' moves have led to
	boards                candidate
	boardsSeen            int
	firstBoard, lastBoard item
	oddBoard              item // the first of the last run of them
	restartAt             int  // the line at which the start is last printed, after a jump
	resumeAt              int  // or a board next to the start, where a path is printed without its start

	moves                 int
	moveLines, doubtLines lineCounter
}

// A lineCounter counts the different lines in a rising sequence.
type lineCounter struct{ count, last int }

func (c *lineCounter) add(line int) {
	if line != c.last {
		c.count, c.last = c.count+1, line
	}
}

func (c *chooser) take(it item) {
	if c.firstBoard.line == 0 && it.isDrawn() {
		c.firstBoard = it
	}
	if it.isOddBoard && c.oddBoard.line <= c.lastBoard.line {
		c.oddBoard = it
	}
	if it.list == nil && (it.kind <= sentenceItem || it.kind == boardItem || it.kind >= asideItem) {
		c.loose.noteOther(it)
	}
	if it.kind == remarkItem {
		c.remarkAt = it.line
		return
	}
	if it.kind == boardItem {
		c.takeBoard(it)
		c.noteNewPath(it)
		return
	}
	into := c.loose
	if it.list != nil && !c.Join {
		into = c.listFor(it)
	}
	switch it.kind {
	case sentenceItem:
	case moveItem, echoItem:
		if into.len() == 0 {
			into.first, into.remarkAt = it, c.remarkAt
		}
		c.remarkAt, c.moves = 0, c.moves+1
		c.moveLines.add(it.line)
		into.add(it, c.grammar)
	case seamItem:
		if into.len() > 0 && into.last.label != 1 { // Markdown may number every line 1
			into.seams = append(into.seams, into.len())
		}
	case cutItem:
		if into.len() > 0 || it.list != nil {
			into.cut = cmp.Or(into.cut, it.line)
		}
	case gapItem:
		if into.len() > 0 {
			into.gap = it.line
		}
	case trailItem:
		into.trailing, into.trailLine = into.trailing+1, it.line
	default:
		c.doubtLines.add(it.line)
		if it.kind == outlineItem && into == c.loose && c.list == nil && into.isOutline() {
			*into = candidate{}
		}
		into.outlined = into.outlined || it.kind == outlineItem && (into.len() == 0 || c.list != nil)
		into.doubt(it, c.grammar)
		if it.to.given() && len(into.after) < mostRetried {
			into.after = append(into.after, it.written)
		}
	}
}

// listFor returns the candidate of an item's list. A new list makes a draft of
// all before it, except what may be its own first move.
func (c *chooser) listFor(it item) *candidate {
	loose := c.loose
	if c.list != nil && c.list.head == it.list {
		if loose.len() > 0 {
			between := item{kind: foreignItem, written: noMove, line: loose.last.line, text: loose.last.text}
			c.list.doubt(between, c.grammar)
		}
	} else {
		c.earlier = c.list
		if loose.len() > 0 {
			c.earlier = loose
		}
		c.list = &candidate{head: it.list}
		loose.doubts = slices.DeleteFunc(loose.doubts, func(d doubt) bool {
			mayBeMove := d.kind == orderItem || d.kind == foreignItem
			mayBeFirst := mayBeMove && d.line >= c.remarkAt && !isHeading(d.text)
			return !c.sealed && !mayBeFirst
		})
	}
	if loose.len() > 0 || len(loose.doubts) > 0 || loose.outlined {
		for _, d := range loose.doubts {
			c.list.doubt(d.item, c.grammar)
		}
		c.loose = &candidate{}
	}
	return c.list
}

// isOutline reports whether the moves so far are those of the large disks in an
// outline of the method.
func (c *candidate) isOutline() bool {
	return c.outlined && c.len() > 0 && (c.first.disk > 1 || c.first.disk == anyDisk && c.len() == 1)
}

func (c *candidate) add(it item, g *grammar) {
	c.cut = cmp.Or(c.cut, c.gap)
	if c.cut > 0 {
		return
	}
	// No move is legal twice running, so the same one in other words is an echo.
	isSame := c.len() > 0 && it.retells(c.last.written)
	c.echoed = isSame && !c.echoed && g.inOtherWords(it, c.last) && !c.endsRowLike(it, g)
	if c.echoed {
		echo := c.last
		c.pop()
		if it.kind == echoItem || it.disk == anyDisk && c.last.kind != echoItem {
			echo, it = it, echo
		}
		echo.kind = repeatItem
		defer c.doubt(echo, g)
	}
	if it.step > 0 && len(c.steps) == c.len() && c.len() < mostRetried {
		c.steps = append(c.steps, it.step)
	}
	if it.amongWords {
		if c.wordy == 0 {
			c.firstWordy = doubt{item: it, after: c.len()}
		}
		c.wordy++
	}
	c.hasUnworded = c.hasUnworded || it.isUnworded
	c.hasDisks = c.hasDisks || it.disk != anyDisk
	if len(c.models) < recurring {
		c.models = append(c.models, it.text)
	}
	c.push(it.written, it.line)
	c.last, c.after = it, nil
}

// endsRowLike reports whether the last move ends a line of several, written as this one is.
func (c *candidate) endsRowLike(it item, g *grammar) bool {
	n := c.len()
	return n > 1 && c.line(n-1) == c.line(n-2) &&
		strings.HasSuffix(g.cast(c.last.text).skeleton, g.cast(it.text).skeleton)
}

func (g *grammar) inOtherWords(a, b item) bool {
	return a.kind != b.kind || a.list == nil && !g.alike(a.text, b.text)
}

// doubt keeps an item for judge, unless it is harmless already.
func (c *candidate) doubt(it item, g *grammar) {
	const mostDoubts = 100_000
	d := doubt{item: it, after: c.len()}
	among := permissions[it.kind].among
	if among == always || (among == ifBeside || among == ifUsual) && c.len() > 0 && it.retells(c.last.written) {
		return
	}
	if among == ifRecurring || among == ifUsual {
		d.skeleton = g.cast(it.text).skeleton
		if c.shapes == nil {
			c.shapes = map[string]int{}
		}
		c.shapes[d.skeleton]++
		if c.shapes[d.skeleton] > recurring {
			return
		}
	}
	if len(c.doubts) == mostDoubts {
		c.doubts[mostDoubts-1].kind = brokenItem
	} else {
		c.doubts = append(c.doubts, d)
	}
}

// takeBoard adds the move that leads to a board. One that is further away ends
// the list with a jump.
func (c *chooser) takeBoard(it item) {
	if it.board != nil && it.board.Equal(c.board) {
		c.boardsSeen = max(c.boardsSeen, 1)
		return
	}
	c.boardsSeen++
	if !areNear(it.board, c.board) {
		c.boards.cut = cmp.Or(c.boards.cut, it.line)
	}
	if c.boards.cut == 0 {
		m := moveBetween(c.board.Layout(), it.board.Layout())
		made := between(pegName{number, int32(m.From + 1)}, pegName{number, int32(m.To + 1)})
		made.disk = int32(m.Disk)
		c.boards.push(made, it.line)
		c.board = it.board
	}
}

// areNear reports whether two boards are in order, and differ in one disk at most.
func areNear(a, b *Board) bool {
	return a != nil && b != nil && misplaced(a.Layout(), b.Layout()) <= 1
}

// noteNewPath notes where the boards may begin again, as a solution does after a trace.
func (c *chooser) noteNewPath(it item) {
	const longestSlip = 4 // boards that may be the path's own wrong start
	switch {
	case c.boards.cut == 0 || !areNear(it.board, c.start):
	case it.board.Equal(c.start):
		c.restartAt = it.line
	case !areNear(it.board, c.lastBoard.board) && c.boardsSeen > longestSlip:
		c.resumeAt = it.line
	}
	c.lastBoard = it
}

// choose settles on the answer: the last bracketed list or table; without one
// the loose moves; and without those the moves between the boards.
func (c *chooser) choose() (*MoveList, *ReadError) {
	answer, form := c.loose, "line by line"
	if c.list != nil {
		answer = c.list
		form = fmt.Sprintf("the %s at line %d", c.list.head.form, c.list.head.line)
	} else if c.boardsTellTheMoves() {
		return c.chooseBoards()
	}
	if c.unclosed {
		answer.cutAtBrokenEnd(c.lastLine())
	}
	answer.doubtWordy()
	sequel := answer.doubtNearMoves(c.grammar)
	list, problem := c.interpret(&answer.moveRun, form)
	if problem != nil {
		return nil, cmp.Or(answer.firstBroken(), problem)
	}
	list.Cut, list.Sequel = answer.cut, sequel
	if list.Len() == 0 {
		list.Sequel = cmp.Or(c.secondPath(), c.wrongFirstBoard())
	}
	if answer.trailLine == answer.last.line && answer.trailing < answer.len() {
		list.Cut = cmp.Or(list.Cut, answer.trailLine)
	}
	if c.list != nil {
		list.Sized = c.list.head.sized
		if problem := c.compareWithOthers(list); problem != nil {
			return nil, problem
		}
	}
	if problem := answer.firstBroken(); problem != nil {
		return nil, problem
	}
	var counted lineCounter
	for i := range answer.len() {
		counted.add(answer.line(i))
	}
	uncounted := c.moveLines.count - counted.count
	if c.moves > answer.len() { // they may share their line with the answer
		uncounted = max(uncounted, 1)
	}
	list.PassedOver = c.doubtLines.count + uncounted
	if list.PassedOver > 0 {
		list.note("%s like a move passed over", plural(list.PassedOver, "line"))
	}
	c.judge(answer, list)
	if c.Lines == nil && !c.sealed && answer.head == nil {
		list.Rivals = append(list.Rivals, answer.runs()...)
	}
	list.Steps, list.Frame = answer.steps, c.frame
	list.Shortened = answer.hasUnworded && answer.hasDisks
	list.Unworded = list.Shortened || c.isUnworded(answer.first)
	for _, m := range answer.after {
		told, _ := c.meaning(list, m)
		list.After = append(list.After, told)
	}
	return list, nil
}

// isUnworded reports whether a move opens with a number that no word, heading or flag
// makes a peg.
func (g *grammar) isUnworded(first item) bool {
	inTable := first.list != nil && first.list.form == "table"
	if inTable || g.Columns != nil || first.disk != anyDisk || first.from.kind != number {
		return false
	}
	for l := newLexer(first.text, nil); !l.kind.in(endOfText, toWord, arrow); l.next() {
		if l.kind.in(fromWord, sourceWord, pegWord) {
			return false
		}
	}
	return true
}

// doubtWordy takes two numbers among words for a move only if most moves are written so.
func (c *candidate) doubtWordy() {
	if c.wordy > 0 && 2*c.wordy <= c.len() {
		c.firstWordy.kind = foreignItem
		c.insert(c.firstWordy)
	}
}

// insert puts a doubt in its place among the others.
func (c *candidate) insert(d doubt) {
	c.doubts = append(c.doubts, d)
	slices.SortStableFunc(c.doubts, func(a, b doubt) int { return a.after - b.after })
}

// noteOther keeps a line that has no move. Of very many, the first and the last stay.
func (c *candidate) noteOther(it item) {
	const most = 20_000
	n := len(c.others)
	isKnown := it.line == c.last.line || n > 0 && it.line == c.others[n-1].line
	if isKnown || it.text == "" || len(it.text) > longestShape {
		return
	}
	if n == most {
		c.others = slices.Delete(c.others, most/2, most*3/4)
	}
	c.others = append(c.others, doubt{item: it, after: c.len()})
}

// doubtNearMoves raises a doubt at the first line that is spelled nearly as the moves are, whatever
// the grammar has made of it. Lines that recur have a shape of their own, and a few moves show no
// spelling, but such a line may still be their sequel. A board is doubted only if it is spelled just so.
func (c *candidate) doubtNearMoves(g *grammar) (sequel *ReadError) {
	if len(c.models) == 0 || len(c.others) == 0 {
		return nil
	}
	var models []cast
	for _, text := range c.models {
		models = append(models, g.castWithParts(text))
	}
	models = slices.CompactFunc(models, func(a, b cast) bool { return a.skeleton == b.skeleton })
	var near []doubt
	repeats := map[string]int{}
	for _, d := range c.others {
		isCommentedOut := opensWith(d.text, "#/") && !opensWith(c.first.text, "#/")
		if isCommentedOut || d.after < c.len() && c.line(d.after) == d.line {
			continue
		}
		if d.isDrawn() {
			isAlike := func(move string) bool { return len(move) == len(d.text) && g.alike(move, d.text) }
			if slices.ContainsFunc(c.models, isAlike) {
				near = append(near, d)
			}
			continue
		}
		for _, text := range c.readingsOf(d) {
			line := g.castWithParts(text)
			if slices.ContainsFunc(models, func(move cast) bool { return g.isNearly(line, move) }) {
				d.skeleton = line.skeleton
				near = append(near, d)
				repeats[d.skeleton]++
				break
			}
		}
	}
	for _, d := range near {
		isRare := repeats[d.skeleton] < recurring && len(c.models) == recurring
		if isRare || d.isDrawn() {
			d.kind, d.written = foreignItem, noMove
			c.insert(d)
			break
		}
		if isEcho := d.retells(c.last.written); d.after == c.len() && !isEcho {
			sequel = cmp.Or(sequel, d.unclear(mayHoldAMove))
		}
	}
	return sequel
}

// question matches what a program asks, and a title would not say.
var question = regexp.MustCompile(`(?i)\?|\b(enter|number of)\b`)

// readingsOf returns a line and, above the first move, each end of it that a prompt may have run into.
func (c *candidate) readingsOf(d doubt) []string {
	texts := []string{d.text}
	isTrip := d.from.given() && d.from == c.first.from && d.to == c.last.to // as a title has it
	switch {
	case d.after > 0 || d.line < c.first.line-mostAbove:
	case question.MatchString(d.text):
		for l := newLexer(d.text, nil).peek(); l.peek().peek().kind != endOfText; l.next() { // two values may be its answer
			texts = append(texts, d.text[l.start:])
		}
	case !isTrip && strings.ContainsFunc(afterLabel(d.text), unicode.IsLetter):
		texts = append(texts, afterLabel(d.text))
	}
	return texts
}

// cutAtBrokenEnd takes a doubt on the last line, after all the moves, for where the text broke off.
func (c *candidate) cutAtBrokenEnd(lastLine int) {
	isAtEnd := func(d doubt) bool { return d.line == lastLine && d.after == c.len() && d.kind >= foreignItem }
	if slices.ContainsFunc(c.doubts, isAtEnd) {
		c.doubts = slices.DeleteFunc(c.doubts, isAtEnd)
		c.cut = cmp.Or(c.cut, lastLine)
	}
}

// boardsTellTheMoves wants more than a start and a goal. Boards with a jump may
// only illustrate moves that could not be read.
func (c *chooser) boardsTellTheMoves() bool {
	mayIllustrate := c.boards.cut > 0 && len(c.loose.doubts) > 0
	isInAnotherForm := c.firstBoard.isOddBoard && !c.board.Equal(c.goal) // and only some happen to fit ours
	return c.loose.len() == 0 && c.boards.len() > 0 && c.boardsSeen > 2 && !mayIllustrate && !isInAnotherForm
}

func (c *chooser) chooseBoards() (*MoveList, *ReadError) {
	if problem := c.secondPath(); problem != nil {
		return nil, problem
	}
	list, problem := c.interpret(&c.boards.moveRun, "")
	list.How = "the moves between its boards"
	list.Jump = c.boards.cut
	list.Rivals = nil
	if c.resumeAt > 0 {
		list.rival(rival{Hints: onLines(c.resumeAt, lastOfLines)})
	}
	if c.oddBoard.line > c.lastBoard.line {
		list.Sequel = c.lacksDisks(c.oddBoard)
	}
	list.PassedOver = c.doubtLines.count
	return list, problem
}

// secondPath returns a doubt if the boards jump, and then go on from the start.
func (c *chooser) secondPath() *ReadError {
	mayBeBackwards := c.boards.len() == 0 && c.lastBoard.line == c.restartAt
	if c.restartAt == 0 || mayBeBackwards {
		return nil
	}
	const reason = "the boards begin again here; give only the solution"
	return &ReadError{Line: c.restartAt, Reason: reason, Rivals: []rival{{Hints: onLines(c.restartAt, lastOfLines)}}}
}

// wrongFirstBoard returns why the boards tell no moves, if the first is not the start.
func (c *chooser) wrongFirstBoard() *ReadError {
	first := c.firstBoard.board
	if first == nil && c.firstBoard.isOddBoard {
		return c.lacksDisks(c.firstBoard)
	}
	if first == nil || first.Equal(c.start) {
		return nil
	}
	advice := "give the boards in order from the start, or say where that is with -from"
	if first.Disks() != c.disks || first.Pegs() != c.pegs {
		advice = fmt.Sprintf("it has %s and %d pegs, which -n and -pegs set", plural(first.Disks(), "disk"), first.Pegs())
	}
	reason := fmt.Sprintf("the first board is %s, but the start is %s; %s", withRunsIfLong(first), withRunsIfLong(c.start), advice)
	return &ReadError{Line: c.firstBoard.line, Reason: reason, Drawn: first}
}

func (c *chooser) lacksDisks(board item) *ReadError {
	const reason = "this board cannot be read as the disks 1 to %d, each once and apart from the others"
	return &ReadError{Line: board.line, Reason: fmt.Sprintf(reason, c.disks)}
}

var onlyValues = regexp.MustCompile(`^[^a-z]*$`)

func (c *candidate) firstBroken() *ReadError {
	for _, d := range c.doubts {
		if d.kind == brokenItem && (c.cut == 0 || d.line <= c.cut) {
			problem := d.unclear("cannot be read as a move; mend it")
			if onlyValues.MatchString(d.text) {
				problem.Rivals = []rival{
					inColumnsOf(fromRole, toRole),
					inColumnsOf(stepRole, diskRole, fromRole, toRole),
					inColumnsOf(stepRole, fromRole, toRole, diskRole),
				}
			}
			return problem
		}
	}
	return nil
}

// compareWithOthers makes sure that the moves outside the chosen list are drafts
// or retell it, and are not more of the answer.
func (c *chooser) compareWithOthers(list *MoveList) *ReadError {
	head := c.list.head
	joined := rival{Hints: Hints{Join: true}}
	ask := func(other *candidate) *ReadError {
		const reason = "the moves here may or may not belong with the %s at line %d; give one list, or mark the answer"
		rivals := []rival{joined}
		if other == c.earlier {
			rivals = append(rivals, fromLine(head.line, other.len()))
		}
		return &ReadError{Line: other.line(0), Reason: fmt.Sprintf(reason, head.form, head.line), Rivals: rivals}
	}
	if before := c.earlier; before != nil && before.len() > 0 {
		isAside := head.supposed || head.inline && list.Len() < before.len()
		runsOn := c.list.remarkAt == 0 && list.Len() > before.len()
		if (c.sealed || isAside || runsOn) && !c.retold(list, before, true) {
			return ask(before)
		}
		list.rival(joined)
		if c.list.remarkAt > 0 && c.list.cut == 0 && 2*list.Len() < before.len() { // it may be an example
			list.rival(rival{Hints: onLines(1, head.line-1), dropsMoves: true})
		}
	}
	if after := c.loose; after.len() > 0 && !c.retold(list, after, c.sealed || after.remarkAt == 0) {
		return ask(after)
	}
	for _, d := range c.loose.doubts {
		if d.kind != outlineItem || c.loose.len() == 0 && c.remarkAt == 0 {
			c.list.doubt(d.item, c.grammar)
		}
	}
	return nil
}

// retold reports whether other moves retell a list: all of it if so asked, or
// else its start or, in an outline, moves here and there.
func (c *chooser) retold(list *MoveList, other *candidate, all bool) bool {
	told, problem := c.interpret(&other.moveRun, "")
	if problem != nil || all && told.Len() != list.Len() {
		return false
	}
	matched := 0
	for i := 0; i < list.Len() && matched < told.Len(); i++ {
		made, _ := list.Move(i)
		if m, _ := told.Move(matched); agree(m, made) {
			matched++
		} else if !other.outlined {
			break
		}
	}
	return matched == told.Len()
}

// agree compares two moves, in the parts that both of them give.
func agree(a, b Move) bool {
	same := func(x, y int) bool { return x == y || x < 0 || y < 0 }
	return same(a.Disk, b.Disk) && same(a.From, b.From) && same(a.To, b.To)
}

// judge ends the list at the first doubt that has no permission to be passed over.
func (c *chooser) judge(answer *candidate, list *MoveList) {
	made := map[Move]bool{} // each move, and each part of one that a doubt might give
	for i := 0; i < list.Len() && len(answer.doubts) > 0; i++ {
		m, _ := list.Move(i)
		for _, part := range parts(m) {
			made[part] = true
		}
	}
	for _, d := range answer.doubts {
		told, isMove := c.meaning(list, d.written)
		isNext := false
		if d.after < list.Len() {
			next, _ := list.Move(d.after)
			isNext = isMove && agree(told, next)
		}
		var passes bool
		switch permission := c.permissionFor(d, answer); permission {
		case always:
			passes = true
		case ifNext, ifBeside:
			passes = isNext
		case ifRecurring:
			passes = answer.shapes[d.skeleton] >= recurring
		case ifUsual:
			passes = answer.shapes[d.skeleton] >= recurring || isNext || !c.sealed && c.otherPegs(list, d.written)
		case ifMade, ifMadeApart:
			isMade := isMove && list.Len() > 0 && made[asTheListWould(list, told)]
			isApart := answer.remarkAt > d.line || answer.first.line > d.line+2
			passes = isMade && (permission == ifMade || isApart) || isNext && d.kind == orderItem
		}
		if !passes && (answer.cut == 0 || d.line < answer.cut) {
			why := "may or may not be a move of the list; write it like the others, or remove it"
			if d.kind == outlineItem {
				why = "moves several disks at once; write out its moves"
			} else if d.after == 0 || d.after == answer.len() {
				why = "stands outside the moves, but may be one; mend it or remove it"
			}
			list.length, list.Doubt = d.after, d.unclear(why)
			return
		}
		if d.kind != repeatItem {
			list.Gaps = append(list.Gaps, d)
		}
	}
}

// asTheListWould leaves out of a move what the list's own moves leave out.
func asTheListWould(list *MoveList, m Move) Move {
	first, _ := list.Move(0)
	if first.Disk == anyDisk {
		m.Disk = anyDisk
	}
	if first.From == unsaid {
		m.From = unsaid
	}
	return m
}

func parts(m Move) []Move {
	return []Move{
		m, {anyDisk, m.From, m.To}, {m.Disk, unsaid, m.To}, {m.Disk, m.From, unsaid},
		{anyDisk, unsaid, m.To}, {m.Disk, unsaid, unsaid},
	}
}

// permissionFor goes by where a doubt stands. Between two marks, nothing stands
// harmlessly outside the moves but an outline.
func (c *chooser) permissionFor(d doubt, answer *candidate) permission {
	row := permissions[d.kind]
	outside := row.after
	switch {
	case d.after == 0:
		outside = row.before
	case d.after < answer.len():
		return row.among
	}
	if outside == always && c.sealed && d.kind != outlineItem {
		return row.among
	}
	return outside
}

// meaning reads a doubtful move's pegs as the list would.
func (c *chooser) meaning(list *MoveList, m written) (told Move, isMove bool) {
	peg := func(name pegName) int {
		if i := slices.Index(list.run.names, name); i >= 0 {
			return list.meanings[i]
		}
		if name.kind == number {
			return int(name.value) - list.firstPeg
		}
		if name.given() {
			return int(name.value)
		}
		return unsaid
	}
	return Move{int(m.disk), peg(m.from), peg(m.to)}, m.retells(m)
}

// otherPegs reports whether a move names pegs in another way than the list.
func (c *chooser) otherPegs(list *MoveList, m written) bool {
	isAlike := func(name pegName) bool { return name.kind == m.to.kind }
	return m.to.given() && !slices.ContainsFunc(list.run.names, isAlike)
}

// runs returns ranges of lines that may each be a whole answer. A run ends at a
// seam, or where two moves stand further apart than most.
func (c *candidate) runs() (rivals []rival) {
	const mostRuns, longestGap = 16, 64
	var gaps [longestGap]int
	gap := func(i int) int { return min(c.line(i)-c.line(i-1), longestGap-1) }
	for i := 1; i < c.len(); i++ {
		gaps[gap(i)]++
	}
	usual := slices.Index(gaps[:], slices.Max(gaps[:]))
	starts := append([]int{0, c.len()}, c.seams...)
	for i := 1; i < c.len(); i++ {
		if gap(i) > max(usual, 1) {
			starts = append(starts, i)
		}
	}
	slices.Sort(starts)
	starts = slices.Compact(starts)
	if len(starts) <= 2 {
		return nil
	}
	starts = starts[max(len(starts)-mostRuns, 0):]
	for i, start := range slices.Backward(starts[:len(starts)-1]) {
		if start > 0 {
			rivals = append(rivals, fromLine(c.line(start), start))
		}
		if end := starts[i+1]; end < c.len() {
			// Legal moves after the goal are no second run.
			lines := onLines(c.line(start), c.line(end-1))
			rivals = append(rivals, rival{Hints: lines, dropsMoves: true, ifIllegal: true})
		}
	}
	return rivals
}
