package main

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// The shape of a line. A program prints every move through one format, in whatever language. So the
// lines that are alike once their values are taken out show, column by column,
// which value is the disk, the source and the target.

// A cast is a line split into its values and the rest. A comment after its move is no part of it.
type cast struct {
	skeleton string  // the rest, without spaces or stops, and with a mark for each value
	parts    []token // those of the skeleton, and any colons; only castWithParts keeps them
	values   []pegName
	before   []kind // the last telling token before each value
	doubtful bool   // it denies, undoes or speaks of several disks
}

const longestShape = 400

func (g *grammar) cast(line string) cast { return g.castKeeping(line, false) }

// castWithParts is slower, and is for the few lines that isNearly compares.
func (g *grammar) castWithParts(line string) cast { return g.castKeeping(line, true) }

func (g *grammar) castKeeping(line string, keepsParts bool) (c cast) {
	var skeleton []byte
	var before, previous kind
	for l := newLexer(line[max(len(line)-longestShape, 0):], g.Names); l.kind != endOfText; l.next() {
		mayEndAMove := len(c.values) >= 2 && (previous.isValue() || previous.in(closer, semicolon, comma, fullStop))
		if l.kind == comment && mayEndAMove && !g.movesFollowSigns { // after a word, # may as well mean "number"
			break
		}
		previous = l.kind
		isSize := l.kind == sizeWord || l.kind == side && l.peek().kind == diskWord
		if l.kind == ordinal && isDigit(l.text[0]) || l.kind == decimal {
			l.kind = number
		} else if disk, ok := g.diskOfSize(min(l.value, 2)); ok && isSize {
			l.kind = number
			l.value = disk
			before = diskWord
		}
		if keepsParts && !l.kind.in(fullStop, comma, comment) {
			c.parts = append(c.parts, l.token)
		}
		switch {
		case l.kind.isValue():
			c.values = append(c.values, l.peg())
			c.before = append(c.before, before)
			before = 0
			skeleton = append(skeleton, byte(l.kind))
		case l.kind == comment:
			l.pos = l.start + 1
		case !l.kind.in(fullStop, comma, colon):
			skeleton = append(skeleton, strings.ToLower(l.text)...)
		}
		if l.kind.in(diskWord, fromWord, toWord, sourceWord, targetWord, arrow, backArrow) {
			before = l.kind
		} else if l.kind == otherWord && before == 0 && l.peek().kind == number && l.peek().peek().kind != colon {
			before = otherWord // perhaps the word for a disk
		}
		c.doubtful = c.doubtful || l.kind.in(notWord, undoWord, manyWord)
	}
	c.skeleton = string(skeleton)
	return c
}

func (g *grammar) alike(a, b string) bool { return a == b || g.cast(a).skeleton == g.cast(b).skeleton }

// isNearly reports whether a line has a move's shape but for a word or two, or for words left out.
// With no word in common, it may have only one word more, and must not end as a title does.
func (g *grammar) isNearly(line, move cast) bool {
	n := len(line.values)
	if n == 0 || line.doubtful && !move.doubtful {
		return false
	}
	changes := changesBetween(move, line.parts)
	isShortened := n == len(move.values) && changes == len(move.parts)-len(line.parts)
	if changes > min(n, 2) && !isShortened {
		return false
	}
	isShared := func(word token) bool { return word.kind.isWord() && slices.ContainsFunc(move.parts, word.isLike) }
	last := between(line.values[max(n-2, 0)], line.values[n-1])
	isTitle := g.isSize(last) || g.hasLargeNumber(last)
	return slices.ContainsFunc(line.parts, isShared) || len(line.parts) <= len(move.parts)+1 && !isTitle
}

func (c cast) hasWord() bool {
	return slices.ContainsFunc(c.parts, func(t token) bool { return t.kind.isWord() })
}

// afterLabel returns what follows the likes of "Answer:" or "Q1)", or "".
func afterLabel(text string) string {
	if end := strings.IndexAny(text, ":)"); end >= 0 {
		return text[end+1:]
	}
	return ""
}

// isLike reports whether two tokens are the same to a line's shape.
func (t token) isLike(other token) bool {
	return t.kind == other.kind && (t.kind.isValue() || strings.EqualFold(t.text, other.text))
}

// changesBetween counts the fewest tokens to add, drop or replace, to make a line out of a move.
// A colon that is added counts twice, as it makes a label or a heading. So does the loss of one of
// the last two values, but not of a small letter, which is a word in many languages.
func changesBetween(move cast, line []token) int {
	gain := func(t token) int {
		if t.kind == colon {
			return 2
		}
		return 1
	}
	changes := []int{0} // from the move's tokens so far, to each start of the line
	for i, other := range line {
		changes = append(changes, changes[i]+gain(other))
	}
	valuesLeft := len(move.values)
	for _, part := range move.parts {
		loss := 1
		if part.kind.isValue() {
			valuesLeft--
			if valuesLeft < 2 && !unicode.IsLower(rune(part.text[0])) {
				loss = 2
			}
		}
		diagonal := changes[0]
		changes[0] += loss
		for i, other := range line {
			replaced := diagonal
			if !part.isLike(other) {
				replaced += max(loss, gain(other))
			}
			diagonal = changes[i+1]
			changes[i+1] = min(replaced, diagonal+loss, changes[i]+gain(other))
		}
	}
	return changes[len(line)]
}

// A shape is a skeleton that many lines share.
type shape struct {
	lines  int
	sample []cast
	roles  []role // of each value
	lead   lead
	kind   itemKind
}

// shapes returns, by their skeletons, the shapes of a text that are moves.
func (g *grammar) shapes(text string) map[string]*shape {
	const fewestLines, sampleSize, mostShapes = 3, 64, 1000
	shapes := map[string]*shape{}
	for line := range strings.SplitSeq(text, "\n") {
		if len(line) > longestShape {
			continue
		}
		c := g.cast(line)
		isDrawn := strings.ContainsAny(c.skeleton, "[|│") &&
			strings.Trim(c.skeleton, "[]|│█=-"+string(rune(number))) == ""
		if len(c.values) < 2 || c.doubtful || isDrawn || shapes[c.skeleton] == nil && len(shapes) == mostShapes {
			continue
		}
		l := newLexer(strings.TrimLeft(line, "- "), g.Names)
		if _, isBoard := g.board(&l); isBoard && !l.kind.isWord() {
			continue
		}
		s := cmp.Or(shapes[c.skeleton], &shape{kind: echoItem})
		s.lines++
		if len(s.sample) < sampleSize {
			s.sample = append(s.sample, c)
		}
		shapes[c.skeleton] = s
	}
	maps.DeleteFunc(shapes, func(_ string, s *shape) bool { return s.lines < fewestLines || !g.assignRoles(s) })
	var commonest *shape
	for _, skeleton := range slices.Sorted(maps.Keys(shapes)) {
		if s := shapes[skeleton]; commonest == nil || s.lines > commonest.lines {
			commonest = s
		}
	}
	if commonest != nil {
		commonest.kind = moveItem
	}
	return shapes
}

// mostly reports whether a test holds for nine in ten of the sample's lines.
func (s *shape) mostly(test func(values []pegName) bool) bool {
	failed := 0
	for _, c := range s.sample {
		if !test(c.values) {
			failed++
		}
	}
	return failed*10 <= len(s.sample)+3
}

// liveColumns leaves out the columns that never change, which are text, and
// those that count up or hold large numbers, such as steps and times.
func (g *grammar) liveColumns(s *shape) (live []int) {
	for i, first := range s.sample[0].values {
		changes, unlike := false, 0
		for line, c := range s.sample[1:] {
			value, previous := c.values[i].value, s.sample[line].values[i].value
			changes = changes || value != previous
			if value > previous || first.kind == number && int(value) > max(g.disks, g.pegs) {
				unlike++
			}
		}
		counts := (first.kind == number || i == 0 && len(s.sample[0].values) > 2) && unlike*4 > (len(s.sample)-1)*3
		if s.sample[0].before[i] == diskWord && first.kind == number || changes && !counts {
			live = append(live, i)
		}
	}
	return live
}

// assignRoles takes the live columns as disk, source and target, in that order
// unless their kinds, their words or -columns say otherwise.
func (g *grammar) assignRoles(s *shape) bool {
	first, pegs := s.sample[0], g.liveColumns(s)
	s.roles, s.lead = make([]role, len(first.values)), inShape
	if g.Columns != nil && len(pegs) >= len(g.Columns) {
		for i, role := range g.Columns {
			s.roles[pegs[len(pegs)-len(g.Columns)+i]] = role
		}
	} else {
		isNumber := func(i int) bool { return first.values[i].kind == number }
		isDisk := func(i int) bool { return isNumber(i) && first.before[i] == diskWord }
		disk := slices.IndexFunc(pegs, isDisk)
		named := disk >= 0 || len(pegs) == 2
		if !named {
			disk = slices.IndexFunc(pegs, func(i int) bool { return isNumber(i) && first.before[i].in(0, otherWord) })
		}
		if disk >= 0 {
			s.roles[pegs[disk]] = diskRole
			pegs = slices.Delete(pegs, disk, disk+1)
		}
		for named && len(pegs) > 2 && pegs[0] < slices.Index(s.roles, diskRole) { // a depth, say
			pegs = pegs[1:]
		}
		if len(pegs) != 2 || slices.ContainsFunc(pegs, isDisk) {
			return false
		}
		s.roles[pegs[0]], s.roles[pegs[1]] = fromRole, toRole
		for i, value := range first.values { // the same disk on every line
			mayBeDisk := s.roles[i] == noRole && first.before[i] == otherWord && int(value.value) <= g.disks
			if disk < 0 && mayBeDisk && s.mostly(func(v []pegName) bool { return v[i] == value }) {
				s.roles[i], named = diskRole, false
			}
		}
		if first.before[pegs[0]].in(toWord, targetWord) || first.before[pegs[1]].in(fromWord, sourceWord, backArrow) {
			s.roles[pegs[0]], s.roles[pegs[1]] = toRole, fromRole
		}
		if named && !first.before[pegs[1]].in(0, otherWord) {
			s.lead = noLead
		}
	}
	return s.mostly(func(values []pegName) bool {
		m, ok := s.move(values)
		inRange := m.to.kind != number || g.Names != nil || g.isPeg(m.from) && g.isPeg(m.to)
		return ok && m.from.kind == m.to.kind && m.from != m.to && inRange
	})
}

func (s *shape) move(values []pegName) (m written, ok bool) {
	m = noMove
	m.lead = s.lead
	return m, m.fill(s.roles, values)
}

// mostAbove is how many lines a prompt may stand above the moves. A board may stand between.
const mostAbove = 12

// withoutPrompt looks just above the first move for one line that ends in the same
// shape, as a program's prompt makes its first move do, and cuts the prompt off.
// The prompt is "" if there is not just one.
func (g *grammar) withoutPrompt(f frame, first item) (bare frame, prompt string) {
	model := g.cast(first.text).skeleton
	start := 0
	number := f.line
	prompts := 0
	for line := range strings.Lines(f.text) {
		if number >= first.line {
			break
		}
		isNear := number >= first.line-mostAbove && len(line) < longestShape
		if isNear && strings.HasSuffix(g.cast(strings.TrimSpace(line)).skeleton, model) && !g.opensWithBoard(f.text[start:]) {
			for l := newLexer(line, g.Names).peek(); l.kind > endOfLine; l.next() {
				if !l.kind.in(colon, fullStop, comma) && g.cast(strings.TrimSpace(line[l.start:])).skeleton == model {
					bare, prompt = f, line[:l.start]
					bare.text = f.text[:start] + f.text[start+l.start:]
					prompts++
					break
				}
			}
		}
		start, number = start+len(line), number+1
	}
	if prompts != 1 {
		return f, ""
	}
	return bare, prompt
}
