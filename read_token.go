package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The reader's words: the lexer that turns a line into tokens, and the hints by which a
// user says how to take them.

// A kind is the part that a token plays in a move.
type kind uint8

const (
	endOfText kind = iota
	endOfLine

	number
	letter  // A, B, C
	side    // left, middle, right
	ownName // from -names

	verb       // move, take, put
	diskWord   // disk, ring
	pegWord    // peg, rod
	stepWord   // step
	fromWord   // from, off
	toWord     // to, onto
	onWord     // on, at: either end of a move
	sourceWord // source, src
	targetWord // target, dst
	spareWord  // auxiliary, spare
	sizeWord   // smallest, medium, largest
	numberWord // one, two
	ordinal    // first, 2nd
	filler     // the, it, now
	andWord    // and, then
	manyWord   // disks, all: more than one move can carry
	notWord    // not, never
	doubtWord  // if, would
	undoWord   // undo, restart
	otherWord

	arrow
	backArrow
	dash
	comma
	semicolon
	colon // or =
	fullStop
	ellipsis
	opener
	closer
	bar
	comment  // from # or // to the end of the line
	position // 4,3/-/2,1
	decimal  // 2.1
	symbol
)

type token struct {
	kind  kind
	value int
	text  string
}

func (k kind) isValue() bool  { return k >= number && k <= ownName }
func (k kind) isWord() bool   { return k >= verb && k <= otherWord }
func (k kind) endsLine() bool { return k <= endOfLine || k == comment }

func (k kind) in(kinds ...kind) bool { return slices.Contains(kinds, k) }

// vocabulary gives the kind of each word and sign. Where a row has commas, they
// separate the values 0, 1, 2 and so on.
var vocabulary = func() map[string]token {
	known := map[string]token{}
	for k, row := range map[kind]string{
		side: "left leftmost, middle center centre, right rightmost",
		verb: "move moves moved moving take takes took taking put puts putting place places placed placing " +
			"transfer transfers transferred transferring shift shifts shifted shifting slide slides slid " +
			"carry carries carried relocate bring send sent pick lift remove drop go goes went return play action",
		diskWord:   "disk disc ring cheese piece plate",
		pegWord:    "peg rod tower pole stool stack post pillar needle spindle pin column",
		stepWord:   "step turn",
		fromWord:   "from off",
		toWord:     "to onto into",
		onWord:     "on at in",
		sourceWord: "source src origin start",
		targetWord: "target destination dest dst end",
		spareWord:  "auxiliary aux spare helper temp tmp temporary via",
		sizeWord:   "smallest small, medium, largest large biggest big",
		numberWord: "zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve",
		ordinal:    "zeroth, first, second, third, fourth, fifth, sixth",
		filler: "the it its is was be gets of up down over back again now next last top topmost most upper single " +
			"we you will we'll i'll let's lets please after that afterwards number no size id index",
		andWord: "and then",
		manyWord: "disks discs rings cheeses pieces plates pegs rods towers stools " +
			"all both everything whole entire remaining subtower",
		notWord:   "not cannot can't don't never",
		doubtWord: "if would could example",
		undoWord:  "undo undid restart restarted",
		arrow:     `→ ⟶ ➔ ➜ ➝ ➞ ➡ ⇒ ⟹ ↦ ⇨ ⭢ > \to \rightarrow \longrightarrow \mapsto &rarr;`,
		backArrow: `← ⟵ \leftarrow`,
		dash:      "- – — −",
		ellipsis:  "… ⋮ etc",
		colon:     ": = ：",
		fullStop:  ". !",
	} {
		for value, words := range strings.Split(row, ",") {
			for _, word := range strings.Fields(words) {
				known[word] = token{kind: k, value: value}
			}
		}
	}
	return known
}()

// A lexer holds one token of a text. To look ahead, copy it.
type lexer struct {
	token
	source     string
	start, pos int // of the token, and of what follows it
	line       int
	names      []string
}

func newLexer(source string, names []string) lexer {
	l := lexer{source: source, line: 1, names: names}
	l.next()
	return l
}

func (l lexer) peek() lexer {
	l.next()
	return l
}

// accept moves past the token if it is of one of these kinds.
func (l *lexer) accept(kinds ...kind) bool {
	if !l.kind.in(kinds...) {
		return false
	}
	l.next()
	return true
}

// skipTo goes on from a later offset.
func (l *lexer) skipTo(offset int) {
	l.line += strings.Count(l.source[min(l.start, offset):offset], "\n")
	l.kind, l.pos = symbol, offset
	l.next()
}

// isDecoration reports whether a character is as good as a space: quotes, and
// the marks of Markdown and TeX.
func isDecoration(r rune) bool {
	return r == ' ' || r != '\n' && unicode.IsSpace(r) ||
		strings.ContainsRune("\"'`*_$“”‘’\ufeff\u200b\ufe0f", r)
}

// markup matches TeX's delimiters and boxes, and HTML's tags for style.
var markup = regexp.MustCompile(`^(\\([()[\]\\]|[a-z]+\{)|</?(b|i|p|br|em|li|code|strong)>)`)

// qualifier makes a size that of another disk, as in "next smallest".
var qualifier = regexp.MustCompile(`(?i)\b(next|last|to)[ -]$`)

// sum matches what follows the first number of one, as in "2^3 - 1 = 7".
var sum = regexp.MustCompile(`^((\^|[+×·] ?|\*\*?)[({]?[\dn]+[)}]?|[²³⁴-⁹ⁿ¹⁰]+)( ?[-−+=×·*^] ?[({]?\d+[)}]?)*`)

func isAlphanumeric(b byte) bool { return isDigit(b) || b|0x20 >= 'a' && b|0x20 <= 'z' }

func (l *lexer) next() {
	if l.kind == endOfLine {
		l.line++
	}
	rest := strings.TrimLeft(l.source[l.pos:], " ")
	isSign := rest != "" && !isAlphanumeric(rest[0]) && plainSigns[rest[0]] == 0
	tail := ""
	if isSign && l.kind == number {
		tail = sum.FindString(rest)
	}
	if isSign && tail == "" {
		rest = strings.TrimLeftFunc(rest, isDecoration)
		for rest != "" && (rest[0] == '\\' || rest[0] == '<') && markup.MatchString(rest) {
			rest = strings.TrimLeftFunc(rest[len(markup.FindString(rest)):], isDecoration)
		}
	}
	if len(rest) > 1 && rest[0] == '#' && isDigit(rest[1]) && (l.kind != opener || l.source[l.pos] == '#') {
		rest = rest[1:]
	}
	l.start = len(l.source) - len(rest)
	size := 0
	l.token = token{}
	if tail != "" {
		l.kind, size = symbol, len(tail)
	} else if r, _ := utf8.DecodeRuneInString(rest); unicode.IsLetter(r) || '0' <= r && r <= '9' {
		size = l.scanName(rest)
	} else if rest != "" {
		l.kind, size = scanSign(rest)
	}
	l.text, l.pos = rest[:size], l.start+size
}

func (l *lexer) scanName(rest string) (size int) {
	for i, name := range l.names {
		if hasPrefixFold(rest, name) {
			if r, _ := utf8.DecodeRuneInString(rest[len(name):]); !unicode.Is(unicode.Latin, r) && !unicode.IsDigit(r) {
				if isNumber(name) {
					break // it may yet be a disk
				}
				l.kind, l.value = ownName, i
				return len(name)
			}
		}
	}
	if isDigit(rest[0]) {
		return l.scanNumber(rest)
	}
	size = wordLength(rest)
	word := strings.ToLower(rest[:size])
	switch known, ok := vocabulary[word]; {
	case ok && known.kind == sizeWord && qualifier.MatchString(l.source[max(l.start-8, 0):l.start]):
		l.kind = otherWord
	case ok:
		l.token = known
	case size > 2 && rest[0] <= 'Z' && vocabulary[rest[1:size]].kind.in(fromWord, toWord): // "Ato C"
		l.kind = letter
		l.value = int(word[0] - 'a')
		size = 1
	case size > 1 && strings.HasSuffix(word, "ly") && word != "only":
		l.kind = filler
	case size > 1:
		l.kind = otherWord
	case len(rest) == 1 || !isDigit(rest[1]):
		l.kind, l.value = letter, int(word[0]-'a')
	case word == "d": // D1
		l.kind = diskWord
	case word == "p" || word == "t":
		l.kind = pegWord
	default:
		l.kind = otherWord
	}
	return size
}

// wordLength ends a word where the script changes, and where a capital shows
// that a space is missing: fromPeg, TorreA and CMove are two words each.
func wordLength(text string) int {
	var previous rune
	for i, r := range text {
		if 'a' <= r && r <= 'z' && previous < utf8.RuneSelf {
			previous = r
			continue
		}
		following, _ := utf8.DecodeRuneInString(text[min(i+utf8.RuneLen(r), len(text)):])
		if (r == '\'' || r == '’') && unicode.IsLower(following) {
			continue
		}
		newScript := i > 0 && unicode.Is(unicode.Latin, r) != unicode.Is(unicode.Latin, previous)
		newWord := unicode.IsUpper(r) && (unicode.IsLower(previous) || i == 1 && unicode.IsLower(following))
		if !unicode.IsLetter(r) || newScript || newWord {
			return i
		}
		previous = r
	}
	return len(text)
}

// hugeNumber stands for every number from itself up.
const hugeNumber = 999_999_999

func (l *lexer) scanNumber(rest string) (size int) {
	l.kind = number
	for ; size < len(rest) && isDigit(rest[size]); size++ {
		l.value = int(min(int64(l.value)*10+int64(rest[size]-'0'), hugeNumber))
	}
	after := rest[size:]
	if after == "" || after[0] == ' ' || after[0] == '\n' {
		return size
	}
	if n := positionLength(rest, l.start > 0 && l.source[l.start-1] == ','); n > 0 {
		l.kind = position
		return n
	}
	if len(after) > 1 && after[0] == '.' && isDigit(after[1]) {
		fraction := strings.TrimRight(after[:span(after, ".0123456789")], ".")
		if strings.Trim(fraction, "0") != "." { // a spreadsheet may write 3 as 3.0
			l.kind = decimal
		}
		return size + len(fraction)
	}
	if wordLength(after) == 2 && slices.Contains([]string{"st", "nd", "rd", "th"}, strings.ToLower(after[:2])) {
		l.kind, size = ordinal, size+2
	}
	return size
}

// positionLength measures a position at the start of text. One does not start
// in the middle of a run of numbers, so no run is measured twice.
func positionLength(text string, afterComma bool) int {
	if afterComma {
		return 0
	}
	n := 0
	for ; n < len(text); n++ {
		emptyPeg := text[n] == '-' && (n == 0 || text[n-1] == '/')
		if !emptyPeg && !isDigit(text[n]) && text[n] != ',' && text[n] != '/' {
			break
		}
	}
	run := strings.TrimRight(text[:n], ",")
	if strings.Count(run, "/") < 2 || strings.Contains(run, "//") {
		return 0
	}
	return len(run)
}

var plainSigns = [256]kind{
	'\n': endOfLine, ',': comma, ';': semicolon, '|': bar,
	'(': opener, '[': opener, '{': opener, ')': closer, ']': closer, '}': closer,
}

func scanSign(rest string) (kind, int) {
	if k := plainSigns[rest[0]]; k != 0 {
		return k, 1
	}
	switch shaft := span(rest[:min(len(rest), 8)], "-=–—"); {
	case rest[0] == '#' || strings.HasPrefix(rest, "//"):
		return comment, lineEnd(rest, 0)
	case shaft > 0 && strings.HasPrefix(rest[shaft:], ">"):
		return arrow, shaft + span(rest[shaft:], ">")
	case strings.HasPrefix(rest, "-&gt;"):
		return arrow, len("-&gt;")
	case strings.HasPrefix(rest, "<-") && !strings.HasPrefix(rest, "<->"):
		return backArrow, 1 + span(rest[1:], "-")
	case strings.HasPrefix(rest, ".."):
		return ellipsis, span(rest, ".")
	case strings.HasPrefix(rest, "-/"):
		if n := positionLength(rest, false); n > 0 {
			return position, n
		}
	case rest[0] == '\\':
		command := rest[:1+wordLength(rest[1:])]
		if known, ok := vocabulary[strings.ToLower(command)]; ok {
			return known.kind, len(command)
		}
	}
	_, size := utf8.DecodeRuneInString(rest)
	if known, ok := vocabulary[rest[:size]]; ok {
		return known.kind, size
	}
	return symbol, size
}

func markdownCells(line string) []string {
	return strings.Split(strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(line), "|"), "|"), "|")
}

// A pegName is a peg as a list writes it. Its kind is a value's, or 0 if the
// list does not say.
type pegName struct {
	kind  kind
	value int32
}

func (t token) peg() pegName { return pegName{t.kind, int32(t.value)} }

func (p pegName) given() bool { return p.kind != 0 }

func (p pegName) String() string {
	switch p.kind {
	case letter:
		return string('A' + p.value)
	case side:
		return []string{"left", "middle", "right"}[p.value]
	}
	return strconv.Itoa(int(p.value))
}

// A rival is another way to read a text. Its hints are those of one flag.
type rival struct {
	Hints
	dropsMoves bool // so it may cast doubt on a verdict, but is never advised
	ifIllegal  bool // it casts none on a list that is only unfinished
}

func inColumnsOf(roles ...role) rival { return rival{Hints: Hints{Columns: roles}} }

func onLines(first, last int) Hints { return Hints{Lines: [][2]int{{first, last}}} }

// lastOfLines ends a range that is left open.
const lastOfLines = math.MaxInt32

// fromLine is the rival that leaves out some moves above a line. Fewer than three are
// no whole attempt, and may be the list's own wrong start.
func fromLine(line, movesAbove int) rival {
	return rival{Hints: onLines(line, lastOfLines), dropsMoves: movesAbove < 3}
}

// Hints settle what a list leaves open.
type Hints struct {
	Names    []string // of the pegs
	FromZero bool     // pegs with numbers count from 0, however many there are
	Columns  []role
	Lines    [][2]int // the ranges to read, in order
	Join     bool     // several lists are parts of one
	Stop     string   // the API's word, if the reply did not end normally
}

// with adds the rival's hints to the user's, unless those settle the same thing.
func (r rival) with(h Hints) (_ Hints, isNew bool) {
	switch {
	case r.Names != nil || r.FromZero:
		isNew = h.Names == nil && !h.FromZero
		h.Names, h.FromZero = r.Names, r.FromZero
	case r.Columns != nil:
		isNew, h.Columns = h.Columns == nil, r.Columns
	case r.Lines != nil:
		isNew, h.Lines = h.Lines == nil, r.Lines
	case r.Join:
		isNew, h.Join = h.Lines == nil, true
	}
	return h, isNew
}

// flag spells the rival, for advice.
func (r rival) flag() (name, value string) {
	switch {
	case r.FromZero:
		return "-names", "0-"
	case r.Names != nil:
		return "-names", strings.Join(r.Names, ",")
	case r.Columns != nil:
		var names []string
		for _, column := range r.Columns {
			names = append(names, roleNames[column])
		}
		return "-columns", strings.Join(names, ",")
	case r.Join:
		return "-join", ""
	case r.Lines[0][1] == lastOfLines:
		return "-lines", fmt.Sprint(r.Lines[0][0], "-")
	}
	return "-lines", fmt.Sprint(r.Lines[0][0], "-", r.Lines[0][1])
}

func (h *Hints) SetNames(text string) error {
	h.Names, h.FromZero = nil, text == "0-"
	if h.FromZero {
		return nil
	}
	for name := range strings.SplitSeq(text, ",") {
		name = strings.TrimSpace(name)
		first, _ := utf8.DecodeRuneInString(name)
		if !unicode.In(first, unicode.Letter, unicode.Digit) || printable(name) != name {
			return errors.New("want names that start with a letter or a digit, like src,tmp,dst")
		}
		if indexFold(h.Names, name) >= 0 {
			return fmt.Errorf("%s is given twice", name)
		}
		h.Names = append(h.Names, name)
	}
	if len(h.Names) > maxPegs {
		return fmt.Errorf("there are %d pegs at most", maxPegs)
	}
	return nil
}

func (h *Hints) SetColumns(text string) error {
	h.Columns = nil
	for name := range strings.SplitSeq(text, ",") {
		r := roleOf(name)
		if r < stepRole || r > toRole || slices.Contains(h.Columns, r) {
			return errors.New("want from, to and perhaps disk and step, once each")
		}
		h.Columns = append(h.Columns, r)
	}
	if !slices.Contains(h.Columns, fromRole) || !slices.Contains(h.Columns, toRole) {
		return errors.New("want both from and to")
	}
	return nil
}

func (h *Hints) SetLines(text string) error {
	h.Lines = nil
	previous := 0
	for lines := range strings.SplitSeq(text, ",") {
		first, last, isRange := strings.Cut(lines, "-")
		if !isRange {
			last = first
		} else {
			first = cmp.Or(first, "1")
			last = cmp.Or(last, strconv.Itoa(lastOfLines))
		}
		from, _ := parseNumber(first, 1, lastOfLines) // 0 if it is no line number
		to, _ := parseNumber(last, 1, lastOfLines)
		if int(from) <= previous || to < from {
			return errors.New("want ranges of lines in order, like 12-40 or 12- or 1-4,6-")
		}
		h.Lines = append(h.Lines, [2]int{int(from), int(to)})
		previous = int(to)
	}
	return nil
}

// A role is what a column of a table, or a key of an object, holds.
type role uint8

const (
	noRole role = iota
	stepRole
	diskRole
	fromRole
	toRole
	spareRole
	moveRole // a whole move, or under a heading like "Move" perhaps its number
)

var roleNames = map[role]string{stepRole: "step", diskRole: "disk", fromRole: "from", toRole: "to"}

// roleOf reads a heading such as "From peg", "disk_id" or "From → To".
func roleOf(heading string) role {
	heading, _, _ = strings.Cut(heading, "(")
	var has [moveRole + 1]bool
	for l := newLexer(heading, nil); l.kind != endOfText; l.next() {
		switch l.kind {
		case stepWord, comment:
			has[stepRole] = true
		case diskWord:
			has[diskRole] = true
		case fromWord, sourceWord:
			has[fromRole] = true
		case toWord, targetWord:
			has[toRole] = true
		case spareWord:
			has[spareRole] = true
		case verb:
			has[moveRole] = !strings.HasSuffix(l.text, "s")
		case filler:
			has[stepRole], has[diskRole] = true, has[diskRole] || strings.EqualFold(l.text, "size")
		case pegWord, arrow, dash, fullStop, symbol:
		default:
			return noRole
		}
	}
	if has[fromRole] && has[toRole] {
		return moveRole
	}
	for _, r := range []role{fromRole, toRole, spareRole, diskRole, stepRole, moveRole} {
		if has[r] {
			return r
		}
	}
	return noRole
}
