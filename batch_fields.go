package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// What the fields of a record mean: which is its answer, its puzzle, its line in the set
// of -puzzles, and its group in the summary.

// A Batch says how to take the records of a file.
type Batch struct {
	Map     FieldMap
	Puzzles string // the file that has the records' puzzles, if any
	Grouping

	set *puzzleSet
}

// A decodedRecord has its replies, taken before the set can give it an answer.
type decodedRecord struct {
	record
	replies []apiReply
	err     error
}

// records streams those of a file. Its error is what kept it from reading on.
func (c *Batch) records(in io.Reader, use func(decodedRecord) bool) error {
	var sheet *form
	var refusal error
	err := readRecords(in, c.rateHeader, func(row record) bool {
		if sheet == nil {
			sheet, refusal = c.formOf(row.headings)
		}
		if refusal == nil {
			refusal = sheet.lostAnswerIn(row)
		}
		if refusal != nil {
			return false
		}
		for _, r := range sheet.records(row, c.Map) {
			replies, err := c.repliesIn(r)
			if !use(decodedRecord{r, replies, err}) {
				return false
			}
		}
		return true
	})
	if refusal != nil {
		return exitError{exitUsage, refusal}
	}
	if err == errNoHeader {
		return fmt.Errorf("%w that names the list: answer, response, reply, moves, or the column of -map answer", err)
	}
	return withoutPath(err)
}

func (c *Batch) rateHeader(headings []string) headerRank {
	has := func(name string) bool { return c.Map.hasColumnOf(name, headings) }
	hasEnd := slices.Contains(headings, "start") || slices.Contains(headings, "goal")
	switch {
	case !has("answer") && c.set != nil:
		return c.rateForm(headings, has("id"))
	case !has("answer"):
		return rankByNumber(headings)
	case len(headings) == 1:
		return possibleHeader
	case hasEnd || slices.ContainsFunc([]string{"id", "disks", "pegs", "from", "to"}, has):
		return sureHeader
	}
	return likelyHeader
}

func rankByNumber(headings []string) headerRank {
	return min(headerRank(max(len(headings)-1, 0)), namelessHeader)
}

// rateForm ranks a header that may have a column for each puzzle. One with an id
// ranks as high as one with a puzzle, so that no row of ids below it is taken for it.
func (c *Batch) rateForm(headings []string, hasID bool) headerRank {
	columns := 0
	for _, claim := range c.set.claims(headings) {
		// A row of answers has numbers in it too.
		if claim.strength == byName || claim.strength == inSeries && !anyPuzzle(Hints{}).triesMoves(claim.heading) {
			columns++
		}
	}
	switch {
	case columns > 1:
		return likelyHeader
	case len(headings) > 1 && (columns == 1 || hasID):
		return possibleHeader
	case columns == 1:
		return narrowHeader
	}
	return rankByNumber(headings)
}

// A mark is a verdict, with what the summary needs of its record.
type mark struct {
	Verdict
	group     []label    // its values of -by
	setPuzzle *setPuzzle // or nil
	lost      int        // lines that went with the record
	notUTF8   bool
	isBlank   bool       // nothing was answered, or the request failed
	isGap     bool       // as its record is
	misnamed  fieldError // of a row, if it has one
	refusal   error      // why the file cannot be marked
}

// mark gives a verdict on each reply in a record, for the record's puzzle.
func (c *Batch) mark(decoded decodedRecord, flags Verifier) (marks []mark) {
	own, answerErr := decoded.record, decoded.err
	r := own
	r.fields = slices.Clone(own.fields)
	r.adoptEnds()
	id, inSet, idErr := c.identify(&r)
	verifier, puzzleErr := c.verifierFor(r, flags)
	recordErr := cmp.Or(r.damage, idErr, puzzleErr)
	var misnamed fieldError
	if isWholeRow := own.headings != nil && len(own.fields) == len(own.headings); isWholeRow {
		errors.As(cmp.Or(r.damage, idErr, answerErr), &misnamed)
	}
	notUTF8 := slices.ContainsFunc(own.fields, field.isNotUTF8)
	for _, reply := range decoded.replies {
		text := anyPuzzle(Hints{}).likeliest(reply.reply)
		verifier.Hints.Stop = reply.stop()
		var v Verdict
		switch {
		case recordErr != nil:
			v = unreadable(Puzzle{}, &ReadError{Reason: recordErr.Error()})
		case answerErr != nil:
			p, _ := verifier.Spec.Resolve()
			v = unreadable(p, &ReadError{Reason: answerErr.Error()})
		case r.isGap: // only its puzzle matters, for its group
			v.puzzle, _ = verifier.Spec.Resolve()
		default:
			v = c.judge(r, verifier, text)
		}
		v.heedAPI(reply.failure(), verifier.Hints.Stop)
		v.ID = id.asJSON()
		m := mark{Verdict: v, setPuzzle: inSet, lost: r.lost, notUTF8: notUTF8, isGap: r.isGap, misnamed: misnamed}
		m.isBlank = isNoAnswer(text) && !reply.isAttempt()
		m.group = c.groupOf(c.withSize(r, &m.Verdict), reply.way, c.Map["answer"] != "")
		marks = append(marks, m)
	}
	return marks
}

// heedAPI adds what a record says of its request to the verdict on its answer.
func (v *Verdict) heedAPI(failure, stop string) {
	switch {
	case failure != "":
		v.API, v.Reason = requestFailed, failure
	case stop != "":
		cut := fmt.Sprintf("the reply did not end normally (%s)", stop)
		v.API, v.Reason = replyCutOff, strings.TrimSuffix(cut+"; "+v.Reason, "; ")
	}
}

// withSize gives a verdict and its record the size of the puzzle, where that is known.
func (c *Batch) withSize(r record, v *Verdict) record {
	if v.puzzle.Start != nil {
		pegs, disks := v.puzzle.Pegs(), v.puzzle.Disks()
		v.Pegs, v.Disks = &pegs, &disks
		r.fields = append(sizeFields(v.puzzle), r.fields...)
	} else if c.By == "" {
		r.fields = nil
	}
	return r
}

func sizeFields(p Puzzle) []field {
	count := func(name string, n int) field {
		return field{name: name, spelled: name, text: strconv.Itoa(n), json: json.RawMessage(strconv.Itoa(n))}
	}
	return []field{count("pegs", p.Pegs()), count("disks", p.Disks())}
}

// loadSet reads the file of -puzzles. Each puzzle gets its size as fields, for -by.
func (c *Batch) loadSet(flags Verifier) (err error) {
	if c.set, err = loadPuzzles(c.Puzzles, c.Map); err != nil {
		return usagef("-puzzles %s: %w", c.Puzzles, err)
	}
	for _, p := range c.set.puzzles {
		if v, err := c.verifierFor(p.record, flags); err == nil {
			puzzle, _ := v.Spec.build()
			p.size, p.verifier = sizeFields(puzzle), v
		}
	}
	return nil
}

// A fieldError says that the names of a record's fields leave its answer or its puzzle in
// doubt. Every row of a sheet has the same names, so a mark on the sheet would be wrong.
type fieldError struct{ error }

const fieldAdvice = "say which holds the list with -field FIELD, or -map answer=FIELD"

// repliesIn decodes a record, once, into its replies. If it fails, there is still an
// empty one, which may tell of a failed request.
func (c *Batch) repliesIn(r record) ([]apiReply, error) {
	root := r.decoded()
	path, err := c.pathToAnswer(r)
	if path == "" {
		if replies := chatReplies(root, nil); err == nil && r.source != "" && replies != nil {
			return replies, nil
		}
		err = cmp.Or(err, errors.New("it has no field answer, response, reply or moves; "+fieldAdvice))
		return []apiReply{{reply: reply{""}, way: envelopesIn(root)}}, fieldError{err}
	}
	value, way, found := valueAt(root, path)
	if !found && !c.Map.has(r, "answer") {
		err = fmt.Errorf("it has no field %s, which -field or -map answer names", excerpt(path))
	}
	text, isText := value.(string)
	if isText {
		value = decodeChat(text)
	}
	if replies := chatReplies(value, way); replies != nil {
		return replies, nil
	}
	if !isText { // a list keeps its lines
		f, _ := find(r.fields, path)
		text = f.text
	}
	if c.Map["answer"] == "" {
		way, value = nil, root
	}
	own := apiReply{reply{text}, append(way, envelopesIn(value)...), !opensWith(text, "{")}
	if !own.isPlain && own.failure() != "" { // the object is the error's, and no reply
		own.reply = reply{""}
	}
	return []apiReply{own}, err
}

// pathToAnswer returns "" unless the record has one field for its list.
func (c *Batch) pathToAnswer(r record) (string, error) {
	if path := c.Map["answer"]; strings.Contains(path, ".") {
		return path, nil
	}
	answers, _ := c.Map.fields(r, "answer")
	switch len(answers) {
	case 0:
		return c.Map["answer"], nil
	case 1:
		return answers[0].spelled, nil
	}
	return "", fmt.Errorf("it has the fields %s and %s; %s", answers[0].name, answers[1].name, fieldAdvice)
}

// decoded leaves out blank cells, and keeps a list that is no chat as its text.
func (r record) decoded() map[string]any {
	members := make(map[string]any, len(r.fields))
	for _, f := range r.fields {
		switch {
		case f.isNested() && opensWith(f.text, "["):
			members[f.spelled] = decodeChat(f.text)
		case f.json != nil && !f.isString():
			members[f.spelled] = decode(string(f.json))
		case f.json != nil || !isBlankText(f.text):
			members[f.spelled] = f.text
		}
	}
	return members
}

// identify returns a record's id, and completes the record from its puzzle in the set.
func (c *Batch) identify(r *record) (id field, p *setPuzzle, err error) {
	id, _ = find(r.fields, cmp.Or(c.Map["id"], "id"))
	if c.Map["id"] != "" {
		if _, err := c.Map.fields(*r, "id"); err != nil {
			return id, nil, err
		}
	}
	if c.set == nil {
		custom, hasCustom := find(r.fields, "custom_id")
		standsIn := hasCustom && id.text == "" && c.Map["id"] == ""
		if standsIn {
			id = custom
		}
		if standsIn || c.Map["id"] != "" {
			r.set(field{name: "id", spelled: "id", text: id.text, json: id.json})
		}
		return id, nil, nil
	}
	p, naming, err := c.set.puzzleOf(*r, c.Map)
	if err != nil {
		return id, nil, err
	}
	if own, has := find(r.fields, "id"); has && r.headings != nil && naming.name != "id" {
		r.owner = []field{own}
	}
	p.complete(r)
	if bare := bareID(naming.plain()); bare != naming.plain() && c.set.byText[naming.plain()] == nil {
		naming = textField("id", bare)
	}
	return naming, p, nil
}

// verifierFor takes a record's puzzle. The flags stand in for the parts that it lacks.
func (c *Batch) verifierFor(r record, v Verifier) (Verifier, error) {
	own := blankSpec
	parts := []struct {
		name string
		set  func(field) error
	}{
		{"disks", func(f field) error { return setOnce(&own.disks, f.value(), 0, maxDisks) }},
		{"pegs", func(f field) error { return setOnce(&own.pegs, f.value(), 3, maxPegs) }},
		{"from", func(f field) error { return setEnd(&own.from, f.value()) }},
		{"to", func(f field) error { return setEnd(&own.to, f.value()) }},
		{"names", func(f field) error { return v.Hints.SetNames(f.commaList()) }},
	}
	for _, part := range parts {
		fields, err := c.Map.fields(r, part.name)
		if err != nil {
			return v, err
		}
		for _, f := range fields {
			if f.plain() == "" {
				continue
			}
			if err := part.set(f); err != nil {
				return v, fmt.Errorf("%s %s: %w", f.name, excerpt(f.value()), err)
			}
		}
	}
	if isPosition(own.from) || isPosition(own.to) {
		v.Spec.disks, v.Spec.pegs = unset, unset
	}
	v.Spec = v.Spec.Overridden(own).Named(v.Hints.Names)
	if v.Hints.FromZero {
		v.Spec = *cmp.Or(c.endsFromZero(r, v.Spec), &v.Spec)
	}
	_, err := v.Spec.build()
	if err == errNoDisks {
		return v, errors.New("it has no field disks, n, from or to; " +
			"name its own with -map, or give -n if all start as one tower")
	}
	return v, err
}

// endsFromZero returns the spec with other people's peg numbers counted from 0, or nil
// if the record has none that can be. Under toah's own names, from and to, they cannot.
func (c *Batch) endsFromZero(r record, spec PuzzleSpec) *PuzzleSpec {
	shifts := false
	for name, end := range map[string]*string{"from": &spec.from, "to": &spec.to} {
		fields, _ := c.Map.fields(r, name)
		for _, f := range fields {
			isForeign := c.Map[name] != "" || fieldName(f.spelled) != name
			if peg, err := strconv.Atoi(f.value()); err == nil && isForeign {
				*end, shifts = strconv.Itoa(peg+1), true
			}
		}
	}
	if !shifts {
		return nil
	}
	if _, err := spec.build(); err != nil {
		return nil
	}
	return &spec
}

// judge takes other people's peg numbers to count as their list does. A list that
// is solved only if they do not is in doubt.
func (c *Batch) judge(r record, v Verifier, answer string) Verdict {
	verdict := v.Judge(answer)
	if v.Hints.FromZero { // verifierFor has shifted them
		return verdict
	}
	shifted := c.endsFromZero(r, v.Spec)
	if shifted == nil {
		return verdict
	}
	other := Verifier{*shifted, v.Hints}.Judge(answer)
	if other.list == nil || other.list.Label(0) != "0" {
		return verdict
	}
	if verdict.Outcome == Solved && other.Outcome != Solved {
		const reason = "its list numbers the pegs from 0; " +
			"give -names 0- if its start and goal do too, or else call them from and to"
		return unreadable(verdict.puzzle, &ReadError{Reason: reason})
	}
	return other
}

func setOnce(target *int, text string, least, most int64) error {
	n, err := parseNumber(text, least, most)
	if err == nil && *target != unset && *target != int(n) {
		return fmt.Errorf("another field gives %d", *target)
	}
	*target = int(n)
	return err
}

func setEnd(target *string, text string) error {
	if *target != "" && *target != text {
		return fmt.Errorf("another field gives %s", excerpt(*target))
	}
	*target = text
	return nil
}

// usualFields are toah's fields, each with the names that it goes by in a record.
var usualFields = map[string][]string{
	"id":     {"custom_id", "id", "puzzle"},
	"answer": answerFields,
	"disks":  {"disks", "n"},
	"pegs":   {"pegs", "stools"},
	"from":   {"from"},
	"to":     {"to"},
	"names":  nil,
}

// A FieldMap has the path of each of toah's fields that does not go by a usual name.
type FieldMap map[string]string

// Set takes a value of -map.
func (m FieldMap) Set(text string) error {
	name, path, _ := strings.Cut(text, "=")
	name, path = fieldName(name), strings.TrimSpace(path)
	if _, known := usualFields[name]; !known || path == "" {
		return errors.New("want NAME=PATH, where NAME is id, answer, disks, pegs, from, to or names")
	}
	if m[name] != "" {
		return fmt.Errorf("%s is given twice", name)
	}
	m[name] = path
	return nil
}

// fields returns the fields of a record that stand for one of toah's.
func (m FieldMap) fields(r record, name string) (found []field, err error) {
	if path := m[name]; path != "" {
		found = findAll(r.fields, path)
		if found == nil || found[0].isNull() && name != "answer" {
			return nil, fmt.Errorf("it has no field %s, which -map %s names", excerpt(path), name)
		}
		return found, nil
	}
	for _, usual := range usualFields[name] {
		for _, f := range r.fields {
			if f.name == usual && !f.isNull() {
				found = append(found, f)
			}
		}
	}
	return found, nil
}

func (m FieldMap) has(r record, name string) bool {
	found, _ := m.fields(r, name)
	return found != nil
}

// isHeadingOf reports whether a column holds one of toah's fields.
func (m FieldMap) isHeadingOf(name, heading string) bool {
	if path := fieldName(m[name]); path != "" {
		return path == heading || strings.HasPrefix(path, heading+".")
	}
	return slices.Contains(usualFields[name], heading)
}

func (m FieldMap) hasColumnOf(name string, headings []string) bool {
	return slices.ContainsFunc(headings, func(heading string) bool { return m.isHeadingOf(name, heading) })
}

// takesPuzzleFrom reports whether -map names a column for a part of the puzzle.
func (m FieldMap) takesPuzzleFrom(heading string) bool {
	for name := range m {
		if name != "id" && m.isHeadingOf(name, heading) {
			return true
		}
	}
	return false
}

// plain is a field's text without the apostrophe that keeps it text in a spreadsheet.
func (f field) plain() string { return strings.TrimPrefix(strings.TrimSpace(f.text), "'") }

// value also takes 3.0 for 3.
func (f field) value() string { return asNumber(f.plain()) }

// asNumber spells a number in the shortest way, and leaves other text as it is.
func asNumber(text string) string {
	if n, err := strconv.ParseFloat(text, 64); err == nil && n < 1e15 {
		return strconv.FormatFloat(n, 'f', -1, 64)
	}
	return text
}

// commaList spells a JSON list as a flag would have it.
func (f field) commaList() string {
	members, err := jsonFields(f.text)
	if err != nil {
		return f.plain()
	}
	var texts []string
	for _, member := range members {
		texts = append(texts, member.text)
	}
	return strings.Join(texts, ",")
}

// asJSON returns nil for the field that find gives when it finds none.
func (f field) asJSON() json.RawMessage {
	if f.name == "" || f.json != nil {
		return f.inUTF8().json
	}
	encoded, _ := json.Marshal(f.inUTF8().text)
	return encoded
}

func (f field) isNotUTF8() bool { return !utf8.ValidString(f.text) || !utf8.Valid(f.json) }

// inUTF8 spells out invalid bytes, so that two names that differ in one stay apart.
func (f field) inUTF8() field {
	switch {
	case !f.isNotUTF8():
	case f.json == nil:
		f.text = spellInvalid(f.text, `\x`)
	default:
		f.json = json.RawMessage(spellInvalid(string(f.json), `\\x`))
		f.text = unquote(string(f.json))
	}
	return f
}

func spellInvalid(text, escape string) string {
	var spelled strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if r == utf8.RuneError && size == 1 {
			fmt.Fprintf(&spelled, "%s%02x", escape, text[0])
		} else {
			spelled.WriteString(text[:size])
		}
		text = text[size:]
	}
	return spelled.String()
}

// set puts a field in place of any with its name.
func (r *record) set(f field) {
	r.fields = append(slices.DeleteFunc(r.fields, func(own field) bool { return own.name == f.name }), f)
}

// adoptEnds takes start and goal for from and to, if one of them holds a position.
// The other may then be a peg.
func (r *record) adoptEnds() {
	start, _ := find(r.fields, "start")
	goal, _ := find(r.fields, "goal")
	if !start.holdsPosition() && !goal.holdsPosition() {
		return
	}
	for name, f := range map[string]field{"from": start, "to": goal} {
		own, _ := find(r.fields, name)
		_, isPeg := parsePeg(f.value())
		if own.value() == "" && (isPeg || f.holdsPosition()) {
			r.set(field{name: name, spelled: f.spelled, text: f.text})
		}
	}
}

func (f field) holdsPosition() bool {
	if f.text == "" {
		return false
	}
	_, err := ParseBoard(f.value())
	isBoard := err == nil && strings.Count(f.value(), "/") != 1 // 1/2 is likelier a date
	isMeantAsOne := emptyPeg.MatchString(f.value())
	return isBoard || isMeantAsOne
}

// emptyPeg shows that a text is meant as a position, though it may be a wrong one.
var emptyPeg = regexp.MustCompile(`^[\d,/]*(-/|/-)[-\d,/]*$|^\[\[.*\]\]$`)

// A puzzleSet is the file of -puzzles.
type puzzleSet struct {
	file     string
	puzzles  []*setPuzzle
	byText   map[string]*setPuzzle
	byNumber map[string][]*setPuzzle // 3.1 and 3.10 share a key
}

// A setPuzzle is one line of a set, without its prompt or any answer.
type setPuzzle struct {
	record
	id          string
	size        []field  // its pegs and disks, if it gives a whole puzzle
	verifier    Verifier // likewise
	hadNoColumn bool     // in some form
}

func loadPuzzles(name string, names FieldMap) (*puzzleSet, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer file.Close()
	set := &puzzleSet{file: name, byText: map[string]*setPuzzle{}, byNumber: map[string][]*setPuzzle{}}
	rank := func(headings []string) headerRank {
		if slices.Contains(headings, "id") || slices.Contains(headings, fieldName(names["id"])) {
			return sureHeader
		}
		return noHeader
	}
	var problem error
	err = readRecords(file, rank, func(r record) bool {
		problem = set.add(r, names)
		return problem == nil
	})
	return set, cmp.Or(problem, withoutPath(err))
}

func (s *puzzleSet) add(r record, names FieldMap) error {
	id, found := find(r.fields, "id")
	if !found && names["id"] != "" {
		id, _ = find(r.fields, names["id"])
	}
	key := strings.Clone(id.plain())
	if r.damage != nil || key == "" {
		return fmt.Errorf("puzzle %d: %w", len(s.puzzles)+1, cmp.Or(r.damage, errors.New("it has no id")))
	}
	if s.byText[key] != nil {
		return fmt.Errorf("it has the id %s twice", excerpt(key))
	}
	p := &setPuzzle{id: key}
	r.adoptEnds()
	for _, f := range r.fields {
		if f.name != "prompt" && !slices.Contains(answerFields, f.name) {
			f.text = strings.Clone(f.text) // a cell holds on to its whole row
			p.fields = append(p.fields, f)
		}
	}
	p.set(field{name: "id", spelled: "id", text: key, json: id.json})
	s.puzzles = append(s.puzzles, p)
	s.byText[key] = p
	number := asNumber(bareID(key))
	s.byNumber[number] = append(s.byNumber[number], p)
	return nil
}

// withID matches an id as text first, and as a number only if that finds one puzzle.
func (s *puzzleSet) withID(id string) *setPuzzle {
	if p := cmp.Or(s.byText[id], s.byText[bareID(id)]); p != nil {
		return p
	}
	if equals := s.byNumber[asNumber(bareID(id))]; len(equals) == 1 {
		return equals[0]
	}
	return nil
}

// bareID takes "Puzzle 2", as a printed sheet has it, for 2.
func bareID(id string) string {
	const word = "puzzle"
	if len(id) > len(word) && strings.EqualFold(id[:len(word)], word) {
		return strings.TrimLeft(id[len(word):], " \u00a0_#")
	}
	return id
}

// puzzleOf returns a record's puzzle, and the field that names it. An API may add
// an id of its own, so a custom_id that is in the set comes first.
func (s *puzzleSet) puzzleOf(r record, names FieldMap) (*setPuzzle, field, error) {
	ids, err := names.fields(r, "id")
	if err != nil {
		return nil, field{}, err
	}
	var claims []field
	for _, id := range ids {
		p := s.withID(id.plain())
		if p != nil && id.name == "custom_id" {
			return p, id, nil
		}
		if p != nil || id.name != "custom_id" && id.looksLikeID() {
			claims = append(claims, id)
		}
	}
	if len(ids) == 0 {
		const reason = "it has no id or custom_id, which -puzzles needs; name another field with -map id=FIELD, " +
			`or head each answer's column like "Puzzle 1"`
		return nil, field{}, fieldError{errors.New(reason)}
	}
	if len(claims) == 0 {
		claims = ids[:1]
	}
	id, p := claims[0], s.withID(claims[0].plain())
	for _, other := range claims[1:] {
		if s.withID(other.plain()) != p {
			const reason = "its fields %s and %s differ; say with -map id=FIELD which names the puzzle"
			return nil, id, fieldError{fmt.Errorf(reason, id.spelled, other.spelled)}
		}
	}
	if p == nil {
		return nil, id, fmt.Errorf("%s has no puzzle with its %s, %s", s.file, id.name, excerpt(id.text))
	}
	return p, id, nil
}

// looksLikeID reports whether a field that names no puzzle of the set was meant to:
// it is a number, or a cell left blank. A field like "puzzle": "hanoi" was not.
func (f field) looksLikeID() bool {
	isBlankCell := f.json == nil && isBlankText(f.text)
	return isBlankCell || isNumber(strings.ReplaceAll(strings.TrimPrefix(bareID(f.plain()), "#"), ".", ""))
}

// complete gives a record the puzzle's id, and the fields that it lacks.
func (p *setPuzzle) complete(r *record) {
	for _, f := range p.fields {
		if own, _ := find(r.fields, f.name); own.plain() == "" || f.name == "id" {
			r.set(f)
		}
	}
}

// A form is a sheet with a column for each puzzle, and a row for each person. Its header
// settles, once, which column answers which puzzle. Any other file has a form with no columns.
type form struct {
	answers  []columnClaim        // in the order of the sheet
	suspects map[int][]*setPuzzle // by column: what it might answer after all
}

// A columnClaim is a puzzle's id in a heading.
type columnClaim struct {
	column   int
	heading  string
	id       string
	stem     string // what stands before the id
	strength strength
}

// A strength says how plainly a heading names a puzzle.
type strength int

const (
	byChance strength = iota // "Q3", with no Q1 or Q2
	inSeries                 // "Response 1", beside "Response 2"
	byName                   // "2", "Puzzle 2: your moves"
)

// formOf refuses a header that leaves a puzzle's column in doubt.
func (c *Batch) formOf(headings []string) (*form, error) {
	names := columnNames(headings)
	if c.set == nil || c.Map["answer"] != "" || c.Map.hasColumnOf("answer", names) {
		return &form{}, nil
	}
	claims := slices.DeleteFunc(c.set.claims(headings), func(claim columnClaim) bool {
		return claim.strength < byName && c.groupsBy(fieldName(claim.heading))
	})
	isPlain := func(claim columnClaim) bool { return claim.strength > byChance }
	if len(claims) == 0 || c.Map.hasColumnOf("id", names) && !slices.ContainsFunc(claims, isPlain) {
		return &form{}, nil
	}
	f := &form{suspects: map[int][]*setPuzzle{}}
	var addedOn []int
	var rest []columnClaim
	for _, claim := range claims {
		if slices.ContainsFunc(claims, claim.extends) {
			addedOn = append(addedOn, claim.column)
		} else {
			rest = append(rest, claim)
		}
	}
	for _, claim := range rest {
		if claim.isBeatenIn(rest) {
			f.suspects[claim.column] = append(f.suspects[claim.column], c.set.withID(claim.id))
		} else {
			f.answers = append(f.answers, claim)
		}
	}
	lacking := c.set.noteColumns(f.answers)
	for column, heading := range headings {
		if slices.Contains(addedOn, column) || f.isAnswer(column) || c.groupsBy(fieldName(heading)) {
			delete(f.suspects, column)
		} else {
			f.suspects[column] = append(f.suspects[column], lacking...)
		}
	}
	return f, f.check(c.set)
}

// idInHeading matches a whole word, and numberInHeading a number that may be part of one.
var (
	idInHeading     = regexp.MustCompile(`[\pL\d]+([._-][\pL\d]+)*`)
	numberInHeading = regexp.MustCompile(`\d+(\.\d+)*`)
)

// claims returns each id that the headings have in them. A number that is not in the set
// counts too, after "Puzzle" or in a series, so that its answers are not lost.
func (s *puzzleSet) claims(headings []string) (claims []columnClaim) {
	const longestHeading = 500             // a longer cell is an answer, or has numbers by chance
	series := map[string]map[string]bool{} // the ids of the set after each stem
	for column, heading := range headings {
		heading = strings.TrimSpace(heading)
		if id, isPuzzle := s.headedBy(heading); isPuzzle {
			claims = append(claims, columnClaim{column, heading, s.spelling(id), "", byName})
			continue
		}
		if len(heading) > longestHeading {
			continue
		}
		first := len(claims)
		words := idInHeading.FindAllStringIndex(heading, -1)
		for _, at := range append(words, numberInHeading.FindAllStringIndex(heading, -1)...) {
			id, stem := heading[at[0]:at[1]], strings.ToLower(heading[:at[0]])
			claim := columnClaim{column, heading, s.spelling(id), stem, byChance}
			if s.byText[id] == nil && !isNumber(id) || slices.Contains(claims[first:], claim) {
				continue
			}
			claims = append(claims, claim)
			if series[stem] == nil {
				series[stem] = map[string]bool{}
			}
			if s.byText[claim.id] != nil {
				series[stem][claim.id] = true
			}
		}
	}
	for i, claim := range claims {
		if claim.strength == byChance && len(series[claim.stem]) > 1 {
			claims[i].strength = inSeries
		}
	}
	isStray := func(c columnClaim) bool { return c.strength == byChance && s.byText[c.id] == nil }
	return slices.DeleteFunc(claims, isStray)
}

// headedBy returns the id that a column's heading is, or begins with after "Puzzle".
// A number there that is not in the set counts too, so that its answers are not lost.
func (s *puzzleSet) headedBy(heading string) (id string, isPuzzle bool) {
	id = bareID(heading)
	if s.withID(heading) != nil {
		return id, true
	}
	if id == heading {
		return "", false
	}
	if end := strings.IndexAny(id, " \u00a0\n:,;()["); end >= 0 {
		id = id[:end]
	}
	id = strings.TrimRight(id, ".-")
	return id, s.withID(id) != nil || id != "" && isDigit(id[0])
}

// spelling returns an id as the set has it, if it does.
func (s *puzzleSet) spelling(id string) string {
	if p := s.withID(id); p != nil {
		return p.id
	}
	return id
}

// extends reports whether a heading is another's with more added, as a form adds scores,
// feedback and follow-up questions.
func (c columnClaim) extends(other columnClaim) bool {
	return c.id == other.id && len(c.heading) > len(other.heading) &&
		strings.Contains(strings.ToLower(c.heading), strings.ToLower(other.heading))
}

// isBeatenIn reports whether another heading names the puzzle more plainly. A series that is
// beaten for one puzzle, as "Week 1" is by "Puzzle 1", is about something else throughout.
func (c columnClaim) isBeatenIn(all []columnClaim) bool {
	ids := map[string]bool{c.id: true}
	for _, other := range all {
		if c.strength == inSeries && other.strength == inSeries && other.stem == c.stem {
			ids[other.id] = true
		}
	}
	beats := func(other columnClaim) bool { return ids[other.id] && other.strength > c.strength }
	return slices.ContainsFunc(all, beats)
}

func (f *form) isAnswer(column int) bool {
	return slices.ContainsFunc(f.answers, func(c columnClaim) bool { return c.column == column })
}

// check wants one column for a puzzle, and one puzzle for a column.
func (f *form) check(set *puzzleSet) error {
	for i, a := range f.answers {
		if a.strength == inSeries && set.byText[a.id] == nil {
			return fmt.Errorf(`the column %s is numbered like the answers, but %s has no puzzle %s; `+
				`rename each answer's column like "Puzzle 1"`, excerpt(a.heading), set.file, a.id)
		}
		for _, b := range f.answers[i+1:] {
			if a.id == b.id {
				return fmt.Errorf(`the columns %s and %s may each be the answer to puzzle %s; `+
					`rename the one that is to "Puzzle %[3]s", and take the %[3]s out of the other`,
					excerpt(a.heading), excerpt(b.heading), a.id)
			}
			if a.column == b.column {
				return fmt.Errorf(`the column %s may answer puzzle %s or %s; rename it like "Puzzle %[2]s"`,
					excerpt(a.heading), a.id, b.id)
			}
		}
	}
	return nil
}

// noteColumns returns the puzzles that have none, and remembers them for the summary.
func (s *puzzleSet) noteColumns(answers []columnClaim) (lacking []*setPuzzle) {
	for _, p := range s.puzzles {
		if !slices.ContainsFunc(answers, func(c columnClaim) bool { return c.id == p.id }) {
			p.hadNoColumn = true
			lacking = append(lacking, p)
		}
	}
	return lacking
}

// lostAnswerIn refuses a row that would lose a mark: a column that was not taken solves a
// puzzle that it might be for.
func (f *form) lostAnswerIn(row record) error {
	for column, cell := range row.fields {
		suspects := f.suspects[column]
		if suspects == nil || !anyPuzzle(Hints{}).hasMoves(cell.text) {
			continue
		}
		for _, p := range suspects {
			if p != nil && p.size != nil && p.verifier.Judge(cell.text).Outcome == Solved {
				return fmt.Errorf(`the column %s has a solution of puzzle %s, but is not taken for its answer; `+
					`rename it to "Puzzle %[2]s", or remove it`, excerpt(cell.spelled), p.id)
			}
		}
	}
	return nil
}

// records makes one for each puzzle of a row. The row's other cells are its owner's, and say
// nothing of the puzzle unless -map names them.
func (f *form) records(row record, names FieldMap) (records []record) {
	if f.answers == nil {
		return []record{row}
	}
	var owner, mapped []field
	cells := make([]string, len(row.headings))
	for column, cell := range row.fields {
		cells[column] = cell.text
		if !f.isAnswer(column) {
			owner = append(owner, cell)
		}
		if names.takesPuzzleFrom(cell.name) {
			mapped = append(mapped, cell)
		}
	}
	hasAnswers := false
	for _, a := range f.answers {
		fields := []field{textField(cmp.Or(names["id"], "id"), a.id), textField("answer", cells[a.column])}
		r := record{fields: append(fields, mapped...), owner: owner, damage: row.damage}
		r.isGap = isNoAnswer(cells[a.column])
		if !r.isGap {
			r.lost, row.lost = row.lost, 0
			hasAnswers = true
		}
		records = append(records, r)
	}
	if !hasAnswers && row.damage != nil {
		return []record{row}
	}
	return records
}

// isNoAnswer reports whether a cell is blank, or has the dash that forms put in its place.
func isNoAnswer(text string) bool { return strings.Trim(strings.TrimSpace(text), "'-–—") == "" }

// A Grouping finds each record's values of -by.
type Grouping struct {
	By   string          // the fields, in lower case, or "" for the disks
	seen map[string]bool // the names of the records' fields, and the paths of By that they have
}

// A label is a record's value of one field of -by.
type label struct {
	name, value string
	isNumber    bool // in JSON
	found       bool // the record has the field, if only as null
	isOwn       bool // it is its writer's, though puzzles have a field of that name
}

func labelOf(name string, f field, found bool) label {
	value := strings.Clone(strings.TrimSpace(f.inUTF8().text)) // a cell holds on to its whole row
	return label{name: name, value: value, isNumber: opensWith(string(f.json), "-0123456789"), found: found}
}

func (l label) String() string { return printable(cmp.Or(l.value, "(none)")) }

// byFields splits By, unless a record has had a field of that very name.
func (g *Grouping) byFields() []string {
	if g.By != "" && g.seen[g.By] {
		return []string{g.By}
	}
	return columnNames(strings.Split(cmp.Or(g.By, "disks"), ","))
}

func (g *Grouping) groupsBy(name string) bool {
	return name != "" && name == g.By || slices.Contains(columnNames(strings.Split(g.By, ",")), name)
}

// groupOf takes the way to the record's list. An API may put a value, such as the model's
// name, on the way there. Only a way that the user has mapped hides a verdict's keys.
func (g *Grouping) groupOf(r record, way []object, isMapped bool) (group []label) {
	const mostSeen = 1000
	for _, f := range slices.Concat(r.owner, r.fields) {
		if len(g.seen) < mostSeen {
			g.seen[f.name] = true
		}
	}
	for _, name := range g.byFields() {
		f, isOwn := find(r.owner, name)
		found := isOwn
		if !found {
			f, found = find(r.fields, name)
		}
		if !found && (isMapped || !slices.Contains(verdictKeys, name)) {
			f, found = findOnTheWay(way, name)
		}
		if found {
			g.seen[name] = true
		}
		l := labelOf(name, f, found)
		l.isOwn = isOwn
		group = append(group, l)
	}
	return group
}

func findOnTheWay(way []object, path string) (f field, found bool) {
	for _, o := range slices.Backward(way) {
		if value, _, found := valueAt(map[string]any(o), path); found {
			encoded, _ := json.Marshal(value)
			return field{text: asText(value), json: encoded}, true
		}
	}
	return field{}, false
}

// fillGroup lets a verdict's own keys serve where its record has no such field.
func (v Verdict) fillGroup(group []label) {
	for i, l := range group {
		if !l.found && slices.Contains(verdictKeys, l.name) {
			encoded, _ := json.Marshal(v)
			keys, _ := jsonFields(string(encoded))
			f, found := find(keys, l.name)
			group[i] = labelOf(l.name, f, found)
		}
	}
}

// requireBy refuses a field that none of the records has had.
func (g *Grouping) requireBy() error {
	for _, name := range g.byFields() {
		if len(g.seen) > 0 && !g.seen[name] && !slices.Contains(verdictKeys, name) {
			names := strings.Join(slices.Sorted(maps.Keys(g.seen)), ", ")
			return usagef("-by: no record has the field %s; they have %s", excerpt(name), names)
		}
	}
	return nil
}

func valuesOf(group []label) (values []string) {
	for _, l := range group {
		values = append(values, l.value)
	}
	return values
}

// keyOf is the same for two groups only if their values are. People type a name in any
// case and spacing, but a file's or a puzzle's is exact.
func keyOf(group []label) string {
	values := valuesOf(group)
	for i, l := range group {
		if l.isOwn || !slices.Contains(verdictKeys, l.name) {
			values[i] = strings.ToLower(strings.Join(strings.Fields(l.value), " "))
		}
	}
	key, _ := json.Marshal(values)
	return string(key)
}
