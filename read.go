package main

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// The reader turns a text into moves, in three stages that go one way.
//
//  1. Frame (this file): explicit marks say where the answer is.
//  2. Items (read_forms.go, read_shape.go): a parser for each form reports all that it finds.
//  3. Choose (read_choose.go): one place decides which items are the answer.
//
// It does not know whether a move is legal.

// cleanText gives a text plain line ends and no terminal codes.
func cleanText(text string) (string, *ReadError) {
	if strings.Contains(text, "\x00") {
		return "", &ReadError{Reason: errNotUTF8.Error()}
	}
	if strings.Contains(text, "\x1b") {
		text = terminalCode.ReplaceAllString(text, "")
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"), nil
}

// keepLines empties the lines outside some ranges, so the others keep their numbers.
// The ranges are in order.
func keepLines(text string, ranges [][2]int) string {
	var kept strings.Builder
	number := 0
	for line := range strings.Lines(text) {
		number++
		for len(ranges) > 0 && ranges[0][1] < number {
			ranges = ranges[1:]
		}
		if len(ranges) == 0 || number < ranges[0][0] {
			line = "\n"
		}
		kept.WriteString(line)
	}
	return kept.String()
}

// usualNames are what three pegs are called, other than A, B and C. A row is a
// family, with the words for the first peg, the spare and the last.
var usualNames = [][3]string{
	{
		"source src origin start initial",
		"auxiliary aux helper spare temp tmp temporary intermediate buffer via middle",
		"destination dest dst target goal end final",
	},
	{"s", "a", "d"}, {"s", "h", "d"}, {"s", "t", "d"}, {"s", "a", "t"}, {"s", "h", "t"},
	{"l", "m", "r"}, {"l", "c", "r"},
}

// readMoves finds the list of moves in a clean text, from an offset on. If it
// finds none, it tries each family of names of which the text has two.
func readMoves(text string, offset int, p Puzzle, hints Hints) (*MoveList, *ReadError) {
	list, problem := (&grammar{pegs: p.Pegs(), disks: p.Disks(), Hints: hints}).read(text, offset, p)
	if problem == nil && list.Len() > 0 || hints.Names != nil || p.Pegs() != 3 {
		return list, problem
	}
	for _, names := range familiesIn(text) {
		hints.Names = names
		g := &grammar{pegs: p.Pegs(), disks: p.Disks(), Hints: hints}
		if named, failed := g.read(text, offset, p); failed == nil && named.Len() > 0 {
			return named, nil
		}
	}
	return list, problem
}

var namedMove = regexp.MustCompile(`(\pL[\pL\d_]*) ?(?:-+>|→|=>| to ) ?(?:peg |rod |tower )?(\pL[\pL\d_]*)`)

// ownNames returns a rival for a text whose moves go between as many words as there
// are pegs. It takes the first for the start and the last for the goal.
func ownNames(text string, pegs int) []rival {
	var names []string
	var last string
	for _, move := range namedMove.FindAllStringSubmatch(text[:min(len(text), longestRow)], -1) {
		for _, name := range move[1:] {
			if indexFold(names, name) < 0 {
				names = append(names, name)
			}
			last = name
		}
		if len(names) > pegs {
			break
		}
	}
	if len(names) != pegs {
		return nil
	}
	goal := indexFold(names, last)
	names = append(slices.Delete(names, goal, goal+1), last)
	return []rival{{Hints: Hints{Names: names}}}
}

// familiesIn returns the commonest words of each family of which a text has two.
func familiesIn(text string) (families [][]string) {
	end := strings.ToLower(text[max(len(text)-longestRow, 0):])
	uses := map[string]int{}
	for word := range strings.FieldsFuncSeq(end, func(r rune) bool { return !unicode.IsLetter(r) }) {
		uses[word]++
	}
	for _, family := range usualNames {
		var names []string
		used := 0
		for _, words := range family {
			name := slices.MaxFunc(strings.Fields(words), func(a, b string) int { return uses[a] - uses[b] })
			names = append(names, name)
			used += min(uses[name], 1)
		}
		if used >= 2 {
			families = append(families, names)
		}
	}
	return families
}

func (g *grammar) read(text string, offset int, p Puzzle) (*MoveList, *ReadError) {
	f := frame{text: text, line: 1}.from(offset)
	if g.Lines != nil {
		f = frame{text: keepLines(text, g.Lines), line: 1}
	}
	f, problem := g.frame(f)
	if problem != nil {
		return nil, problem
	}
	f.text = g.bracketBoards(f.text)
	return g.gather(f, p).choose()
}

// gather hands a frame's items to a chooser.
func (g *grammar) gather(f frame, p Puzzle) *chooser {
	var shapes map[string]*shape
	read := func(f frame) *chooser {
		c := &chooser{grammar: g, frame: f, loose: &candidate{}, start: p.Start, goal: p.Goal, board: p.Start}
		g.parse(f.text, f.line, shapes, c.take)
		return c
	}
	c := read(f)
	if c.list != nil {
		return c
	}
	// Where the grammar finds next to nothing, or trips over words that the moves
	// share, go by the shape of the lines.
	onlyBoards := c.boards.len() > 1 && len(c.loose.doubts) == 0
	trips := slices.ContainsFunc(c.loose.doubts, func(d doubt) bool {
		return d.kind >= foreignItem && g.alike(d.text, c.loose.first.text)
	})
	if c.loose.len() < 3 && !onlyBoards || trips {
		found := g.shapes(f.text)
		if len(found) == 0 && strings.ContainsAny(f.text, "#/") { // a comment follows a move, and these follow none
			g.movesFollowSigns = true
			found = g.shapes(f.text)
			g.movesFollowSigns = len(found) > 0
		}
		if len(found) > 0 || c.loose.len() == 0 || trips {
			shapes = found
			c = read(f)
		}
	}
	if bare, prompt := g.withoutPrompt(f, c.loose.first); prompt != "" {
		other := read(bare)
		switch first := other.loose.first; {
		case g.isTitlesNumbers(prompt, first):
		case g.hasLargeNumber(first.written): // the prompt's last digit may have run into it
			first.kind = brokenItem
			c.loose.doubt(first, g)
		case question.MatchString(prompt) && !first.isBare():
			c = other
		default: // it may yet be a title
			c, other.loose.seams = other, append(other.loose.seams, 1)
		}
	}
	return c
}

// commandLine matches a shell's sign, or the file of a program.
var commandLine = regexp.MustCompile(`[$%] |\./|\w\.[a-z]+ `)

// isBare reports whether a move is two numbers and no more.
func (it item) isBare() bool {
	return it.to.kind == number && strings.Trim(it.text, "0123456789-, \t") == ""
}

// isTitlesNumbers reports whether what follows a prompt is two bare numbers that are no move: the
// arguments of a command, the size of the puzzle, or a date. Anything else is the first move,
// legal or not.
func (g *grammar) isTitlesNumbers(prompt string, first item) bool {
	awaitsInput := strings.Contains(prompt, "?") || isHeading(prompt)
	isCommand := !awaitsInput && commandLine.MatchString(prompt)
	mayBeMove := awaitsInput && g.disks < g.pegs
	isSize := g.isSize(first.written) && !mayBeMove
	return first.isBare() && (isCommand || isSize || g.hasLargeNumber(first.written))
}

// lastIndexFold is strings.LastIndex for a word in lower-case ASCII and a text
// in any case.
func lastIndexFold(text, word string) int {
	first := word[0] | 0x20
	starts := text[:max(len(text)-len(word)+1, 0)]
	for i := len(starts) - 1; i >= 0; i-- {
		if starts[i]|0x20 == first && strings.EqualFold(text[i:i+len(word)], word) {
			return i
		}
	}
	return -1
}

var thinkingTag = regexp.MustCompile(`<(?i:/?(think|thinking|thought|reasoning)>)`)

// withoutThinking empties what stands between a pair of tags of one name, or before a closing tag
// that was never opened. The lines keep their numbers. Thinking that never ends is returned as the rest.
func withoutThinking(text string) (kept, rest string) {
	var said strings.Builder
	lineEnds := func(text string) string { return strings.Repeat("\n", strings.Count(text, "\n")) }
	done, dropped := 0, 0 // in text, and in said
	var open string       // the name of the open tag, or ""
	for end := 0; ; {
		tag := thinkingTag.FindStringIndex(text[end:])
		if tag == nil {
			break
		}
		start := end + tag[0]
		end += tag[1]
		name, closes := strings.CutPrefix(text[start+1:end-1], "/")
		switch {
		case open == "" && closes:
			said.WriteString(lineEnds(text[done:end]))
			done, dropped = end, said.Len()
		case open == "":
			said.WriteString(text[done:start])
			done, open = start, name
		case closes && strings.EqualFold(name, open):
			said.WriteString(lineEnds(text[done:end]) + " ")
			done, open = end, ""
		}
	}
	kept = lineEnds(said.String()[:dropped]) + said.String()[dropped:]
	if open != "" {
		return kept, text[done:]
	}
	return kept + text[done:], ""
}

// frame drops the thinking, and takes the answer from what is left. Before thinking that never
// ends, only an answer with a mark at both ends is no draft.
func (g *grammar) frame(whole frame) (frame, *ReadError) {
	kept, endless := withoutThinking(whole.text)
	f, problem := g.answerIn(frame{text: kept, line: whole.line})
	if endless == "" || f.sealed && !f.unclosed {
		return f, problem
	}
	f = whole.from(len(whole.text) - len(endless))
	const reason = "the thinking never ends, so there is no answer"
	return f, &ReadError{Line: f.line, Reason: reason, Rivals: []rival{{Hints: onLines(f.line+1, lastOfLines)}}}
}

// answerIn takes the last answer tag, or else the last other mark, or else the whole text.
func (g *grammar) answerIn(f frame) (frame, *ReadError) {
	for end := len(f.text); ; {
		start := lastIndexFold(f.text[:end], "<answer>")
		if start < 0 {
			return g.lastMark(f)
		}
		inside := start + len("<answer>")
		body := f.text[inside:end]
		opensLine := start == 0 || f.text[start-1] == '\n'
		closing := lastIndexFold(body, "</answer>")
		var isMark bool
		if closing >= 0 {
			isMark = !mentionsTags(f.text[:start], body[:closing], body[closing+len("</answer>"):])
		} else {
			isMark = opensLine || g.hasMoves(body)
		}
		if isMark {
			f.before = f.text[:start]
			f = f.from(inside)
			if closing >= 0 {
				f.text = body[:closing]
			}
			f.marked, f.sealed, f.unclosed = true, true, closing < 0
			if g.sumsUp(f.text) {
				return f, &ReadError{Line: f.line, Reason: "its answer tag counts the moves, and does not list them"}
			}
			return f, nil
		}
		end = start
	}
}

func (g *grammar) isMarked(text string) bool {
	f, _ := g.frame(frame{text: text, line: 1})
	return f.marked
}

// mentionsTags reports whether a pair of tags holds nothing and is part of a sentence.
// One that stands alone, or after a colon, is an empty answer.
func mentionsTags(before, inside, after string) bool {
	isEmpty := slices.Contains([]string{"", "and"}, strings.Trim(inside, " `.…/"))
	before = strings.TrimRight(before[max(len(before)-4, 0):], " *`")
	after = strings.TrimLeft(after[:min(len(after), 4)], " *`.")
	hasWordsBefore := before != "" && !strings.HasSuffix(before, "\n") && !strings.HasSuffix(before, ":")
	hasWordsAfter := after != "" && !strings.HasPrefix(after, "\n")
	return isEmpty && (hasWordsBefore || hasWordsAfter)
}

var (
	finalAnswer = regexp.MustCompile(`^(?i)final answer( is)?[ \t*_]*(:[*_]*|\n)`)
	movesMark   = regexp.MustCompile(`^(?i)moves["']?\s*[=:]\s*\[`)
	moreMoves   = regexp.MustCompile(`moves ?(\+=|\.append\(|\.extend\() ?[\[(]+\d|` +
		`(?m:^)(moves ?= ?moves\b|del moves\[|moves\.(pop|reverse)\()`)
	// meantAsList matches members in brackets or quotes, or arrows, whatever they name.
	meantAsList = regexp.MustCompile(`^\W*\[[^.]*[\])}"'],\s*[\[({"'][^.]*$|(?s)(->|→).*(->|→)`)
)

// lastMark finds the last "Final answer", "moves = [" or moves key that tries to
// give moves.
func (g *grammar) lastMark(f frame) (frame, *ReadError) {
	final := lastIndexFold(f.text, "final answer")
	moves := lastIndexFold(f.text, "moves")
	for end := len(f.text); max(final, moves) >= 0; {
		at := max(final, moves)
		near := f.text[at:min(at+40, end)]
		if at == final {
			final = lastIndexFold(f.text[:at], "final answer")
			mark := finalAnswer.FindString(near)
			if mark == "" || !mayBeMark(f.text, at) {
				continue
			}
			answer := f.text[at+len(mark) : end]
			if g.sumsUp(answer) {
				f.text = f.text[:at]
			} else if g.triesMoves(answer) {
				f.marked, f.before = true, f.text[:at]
				return f.from(at + len(mark)), nil
			}
			end = at
			continue
		}
		moves = lastIndexFold(f.text[:at], "moves")
		mark := movesMark.FindString(near)
		isKey := strings.Contains(mark, ":")
		isProse := isKey && at > 0 && !strings.ContainsAny(f.text[at-1:at], "\"'\n") // as in "legal moves: ["
		if mark == "" || isProse || !mayBeMark(f.text, at) {
			continue
		}
		start := at + len(mark) - 1
		list, _ := bracketAt(f.text[start:end])
		isList := g.opensList(newLexer(list, g.Names)) || meantAsList.MatchString(list)
		isEmptyAnswer := isKey && list == "[]"
		if isList && g.triesMoves(list) || isEmptyAnswer {
			f.before = f.text[:at]
			f = f.from(start)
			if rest := f.text[len(list):]; computedAfter.MatchString(rest) || moreMoves.MatchString(rest) {
				const reason = "this is code that would build a list, not a list; run it, and check what it prints"
				return f, &ReadError{Line: f.line, Reason: reason}
			}
			return frame{text: list, line: f.line, marked: true, sealed: true, before: f.before}, nil
		}
		end = at
	}
	return f, nil
}

var (
	// beforeNoMark matches the first part of a longer name, or words that bring in an example.
	beforeNoMark = regexp.MustCompile(`(?i)([\pL\d]_?|\b(e\.g\.|for example|for instance|such as)[ ,:"'{*\x60]*)$`)
	// moveCount matches a count of more than one, as in "7 moves" or "7 (A → C)".
	moveCount = regexp.MustCompile(`(?i)\b([2-9]|\d\d+|two|three|four|five|six|seven|eight|nine|\w+teen)` +
		`[ *$}]+(\w+ )?(moves|steps)\b|` +
		`\b(moves|steps)\W{1,5}([2-9]|\d\d+)\W*\(|^\W*(boxed\W*)?([2-9]|\d\d+)[ *$}]* \(`)
)

// mayBeMark reports whether a mark's word is a whole one, and no example.
func mayBeMark(text string, at int) bool { return !beforeNoMark.MatchString(text[max(at-24, 0):at]) }

// sumsUp reports whether a text counts several moves and names one trip at most.
func (g *grammar) sumsUp(text string) bool {
	const longest = 300
	return len(text) < longest && moveCount.MatchString(text) && g.weight(text, moveItem, echoItem) < 2
}

// weight counts some kinds of item near the start of a text. Any item of a
// bracketed list counts as two, as it shows a list even if it is alone or cut short.
func (g *grammar) weight(text string, kinds ...itemKind) (count int) {
	g.parse(text[:min(len(text), longestRow)], 1, nil, func(it item) {
		if it.list != nil {
			count += 2
		} else if slices.Contains(kinds, it.kind) {
			count++
		}
	})
	return count
}

// anyPuzzle is the grammar that tells whether a text has moves, before its puzzle is
// known. Nine pegs are the most on which "13" is still a move.
func anyPuzzle(hints Hints) *grammar { return &grammar{pegs: 9, disks: maxDisks, Hints: hints} }

func (g *grammar) hasMoves(text string) bool { return g.weight(text, moveItem, echoItem) > 0 }

func (g *grammar) triesMoves(text string) bool {
	isMeant := meantAsList.MatchString(text[:min(len(text), 1000)]) &&
		!g.isBoard(newLexer(strings.TrimSpace(text), g.Names))
	return isMeant || g.hasMoves(text) || g.weight(text, foreignItem, brokenItem) > 1
}

// toah's own text opens with a line that gives the puzzle. A trace or an
// explanation may stand between that line and the moves.
var (
	ownHeading = regexp.MustCompile(`(?m)^(?:The Tour of Anne Hoy: )?` +
		`(\d+) (?:cheese|disk)s?, (\d+) (?:stools|pegs)(?::|,|\.$)`)
	ownEnds    = regexp.MustCompile(`(?:from|pegs:) (?:stool )?([\d,/.-]+) to (?:stool )?([\d,/.-]*[\d-])\.?\s*$`)
	ownPreface = regexp.MustCompile(`(?m)^ +step +depth |^depth \d+: |^Pro(of|ven): |^Park |^To take n\b|^Step 1, |^The goal, `)
	ownMoves   = regexp.MustCompile(`\n(Solution: \d.*|The tour:|Not solved.*|There is no solution.*)\n`)
)

// statedEnds returns the start and the goal of a text that opens as toah's own JSON does.
func statedEnds(text string) PuzzleSpec {
	stated := blankSpec
	if !opensWith(text, "{") || !strings.Contains(text, `"from"`) || !strings.Contains(text, "/") {
		return stated
	}
	var ends struct{ From, To string }
	err := json.NewDecoder(strings.NewReader(text)).Decode(&ends)
	if err == nil && strings.Contains(ends.From, "/") && strings.Contains(ends.To, "/") {
		stated.from, stated.to = ends.From, ends.To
	}
	return stated
}

// ownOutput returns what a text that toah wrote says of its puzzle, and the
// offset at which its moves may begin. Of any other text it says nothing.
func ownOutput(text string) (stated PuzzleSpec, offset int, problem *ReadError) {
	stated = blankSpec
	top := text[:min(len(text), 1000)]
	if saveHeading.MatchString(top) {
		p, err := parseSavedGame(strings.NewReader(text), func(*Board, Move) error { return nil })
		if err != nil {
			return stated, 0, &ReadError{Reason: "it opens as a saved game, but " + err.Error()}
		}
		return specOf(p), lineEnd(text, lastIndexFold(text, "moves")), nil
	}
	if opensWith(top, "{") || !strings.Contains(top, " stools") && !strings.Contains(top, " pegs:") {
		return stated, 0, nil
	}
	at := ownHeading.FindStringSubmatchIndex(top)
	if at == nil || anyPuzzle(Hints{}).hasMoves(text[:at[0]]) {
		return stated, 0, nil
	}
	offset = lineEnd(text, at[0])
	ends := ownEnds.FindStringSubmatch(text[at[0]:offset])
	disks, diskErr := parseNumber(text[at[2]:at[3]], 0, maxDisks)
	pegs, pegErr := parseNumber(text[at[4]:at[5]], 3, maxPegs)
	if diskErr != nil || pegErr != nil || ends == nil && !strings.Contains(top[at[0]:at[1]], "cheese") {
		return stated, 0, nil
	}
	stated.disks, stated.pegs = int(disks), int(pegs)
	if ends != nil {
		stated.from, stated.to = ends[1], ends[2]
	}
	if frames := strings.Index(text[offset:min(offset+4000, len(text))], firstCaption); frames >= 0 {
		offset += frames
	} else if moves := ownMoves.FindStringIndex(text[offset:min(offset+200, len(text))]); moves != nil {
		offset += moves[1]
	} else if ownPreface.MatchString(text[offset:min(offset+1000, len(text))]) {
		moves = ownMoves.FindStringIndex(text[offset:])
		if moves == nil {
			return stated, len(text), nil
		}
		offset += moves[1]
	}
	return stated, offset, nil
}

// firstCaption opens the frames of toah's own animation.
const firstCaption = "\nMove 0 of "

// ownList leaves one list in a text that toah wrote, and empties the other lines. Of several
// searches of one puzzle that is the first solution.
func ownList(text string, offset int) string {
	heading, _, _ := strings.Cut(text, "\n")
	if strings.Contains(heading, " pegs: ") {
		if next := strings.Index(text[offset:], "\n\n"+heading+"\n"); next >= 0 {
			return text[:offset+next]
		}
	}
	isAnimation := strings.HasPrefix(text[offset:], firstCaption)
	isGame := strings.Contains(text[:offset], "The Tour of Anne Hoy")
	isExplained := strings.HasSuffix(text[:offset], "The tour:\n")
	if !isAnimation && !isGame && !isExplained {
		return text
	}
	var kept strings.Builder
	kept.WriteString(text[:offset])
	var above string
	for line := range strings.Lines(text[offset:]) {
		isCaption := strings.HasPrefix(line, "Move ") && !strings.HasPrefix(line, firstCaption[1:])
		isLabels := strings.Contains(above, "┷")
		isBoard := strings.ContainsAny(line, "█▒│┷") || isLabels || strings.HasPrefix(line, "stool ")
		isLesson := strings.HasSuffix(line, "bring the goal nearer.\n")
		isPhase := isExplained && strings.HasPrefix(line, "Phase ")
		above = line
		if isAnimation && !isCaption || isBoard || isLesson || isPhase {
			line = "\n"
		}
		kept.WriteString(line)
	}
	return kept.String()
}
