package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// A batch of records becomes verdicts in four steps that go one way.
//
//  1. Rows (batch_rows.go, batch_values.go): bytes become records.
//  2. Fields (batch_fields.go, batch_set.go, batch_form.go): which value is the id, the puzzle
//     and the answer.
//  3. Text (verify_chat.go): what of an object or a chat is the reply.
//  4. Verdict (verify.go, verify_calls.go): the text is judged as a file would be.

// A Batch says how to take the records of a file.
type Batch struct {
	Columns
	Puzzles      string // the file that has the records' puzzles, if any
	showsSummary bool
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
			if sheet, refusal = c.formOf(row.headings); refusal != nil {
				return false
			}
		}
		if sheet.lacksAnswers || row.headings != nil && c.showsSummary && !sheet.isSettled {
			sheet.noteLists(row)
		}
		for _, r := range sheet.records(row) {
			replies, err := c.repliesIn(r)
			if !use(decodedRecord{r, replies, err}) {
				return false
			}
		}
		return true
	})
	if sheet != nil && refusal == nil {
		refusal = sheet.requireAllMarked()
	}
	if refusal != nil {
		return exitError{exitUsage, refusal}
	}
	if err == errNoHeader {
		return fmt.Errorf("%w that names the list: answer, response, reply, moves, or the column of -map answer", err)
	}
	return withoutPath(err)
}

// A mark is a verdict, with what the summary needs of its record.
type mark struct {
	Verdict
	group     []label    // its values of -by
	setPuzzle *setPuzzle // or nil
	lost      int        // lines that went with the record
	notUTF8   bool
	isBlank   bool     // nothing was answered, or the request failed
	isStray   bool     // its puzzle or its answer was not found
	isGap     bool     // as its record is
	mayBeRoll bool     // its id is in a column that may number the people or the rows
	solvedBy  []string // then, each column that names a puzzle which it solves
	spoils    error    // why there can be no summary
	refusal   error    // why the file cannot be marked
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
	var spoils markError
	errors.As(errors.Join(r.damage, answerErr), &spoils)
	notUTF8 := slices.ContainsFunc(own.fields, field.isNotUTF8)
	judged := map[string]Verdict{}
	for _, reply := range decoded.replies {
		gist := reply.gist()
		v, isJudged := judged[gist]
		switch {
		case recordErr != nil:
			v = unreadable(Puzzle{}, &ReadError{Reason: recordErr.Error()})
		case answerErr != nil:
			p, _ := verifier.Spec.Resolve()
			v = unreadable(p, &ReadError{Reason: answerErr.Error()})
		case r.isGap: // only its puzzle matters, for its group
			v.puzzle, _ = verifier.Spec.Resolve()
		case !isJudged && len(judged) == mostChoices:
			spoils.error = errManyChoices
			v = unreadable(Puzzle{}, &ReadError{Reason: errManyChoices.Error()})
		case !isJudged:
			v = c.judge(r, verifier, reply)
		}
		if gist != "" && len(judged) < mostChoices {
			judged[gist] = v
		}
		v.heedAPI(reply.failure(), reply.stop())
		v.ID = id.asJSON()
		m := mark{Verdict: v, setPuzzle: inSet, lost: r.lost, notUTF8: notUTF8, isGap: r.isGap, spoils: spoils.error}
		m.isBlank = answerErr != nil || !reply.isAnswer(v.Outcome)
		m.mayBeRoll = r.headings != nil && inSet != nil && c.Map["id"] == ""
		if m.mayBeRoll && !m.isBlank {
			m.solvedBy = c.columnsSolved(own, m, verifier, reply)
		}
		m.isStray = cmp.Or(recordErr, answerErr) != nil && v.API != requestFailed
		m.group = c.groupOf(c.withSize(r, &m.Verdict), reply.way, c.Map["answer"] != "")
		if isOfSheet := r.headings != nil || r.ofForm; isOfSheet && !m.isBlank && !r.isGap {
			m.spoils = cmp.Or(m.spoils, idErr)
		}
		if inSet != nil && !r.ofForm && !m.isBlank {
			m.spoils = cmp.Or(m.spoils, c.requireName(m.group, inSet))
		}
		marks = append(marks, m)
	}
	return marks
}

// Each choice that goes on from earlier tool calls must read those again. So choices that are alike
// share a verdict, and a record may have only this many others.
const mostChoices = 128

var errManyChoices = fmt.Errorf("its tool calls are followed by over %d different choices; split the record", mostChoices)

// gist is the same for two such choices that are alike. Of any other reply it is "".
func (r apiReply) gist() string {
	if !hasCalls(r.earlier) {
		return ""
	}
	gist := fmt.Appendf(nil, "%d %q %q", len(r.earlier), r.reply, r.stop())
	for _, d := range r.deeds {
		gist = fmt.Appendf(gist, "%d %q %q", d.kind, d.tool, d.arguments)
	}
	return string(gist)
}

// columnsSolved takes each cell of a row for its id. An answer that has been read is only replayed.
func (c *Batch) columnsSolved(row record, m mark, v Verifier, answer apiReply) (columns []string) {
	for _, cell := range row.fields {
		var solves bool
		switch p := c.set.withID(cell.plain()); {
		case p == m.setPuzzle:
			solves = m.Outcome == Solved
		case p == nil || p.puzzle.Start == nil:
		case m.list != nil:
			end := renumbered(m.list, p.puzzle, func(disk int) int { return disk })
			solves = end != nil && end.Equal(p.puzzle.Goal)
		default:
			v.Spec = specOf(p.puzzle)
			solves = v.judgeAsGiven(answer).Outcome == Solved
		}
		if solves && cell.spelled != "" && !slices.Contains(columns, cell.spelled) {
			columns = append(columns, cell.spelled)
		}
	}
	return columns
}

// requireName refuses an answer that belongs to nobody, as somebody's mark would lack it.
// With one puzzle in the set, that answer is all of a person's.
func (c *Batch) requireName(group []label, p *setPuzzle) error {
	for _, l := range group {
		if l.isBlank && len(c.set.puzzles) > 1 && (l.isOwn || !p.label(l.name).found) {
			return fmt.Errorf("an answer to puzzle %s has nothing under %s; fill that in for every answer",
				p.id, excerpt(l.name))
		}
	}
	return nil
}

// isAnswer reports whether a reply has a weight in the marks. A model's empty reply has, but
// not a blank cell, nor what a request had come to when it was called off.
func (r apiReply) isAnswer(outcome Outcome) bool {
	if indexFold(failedResults, r.stop()) >= 0 {
		return outcome == Solved
	}
	return !isNoAnswer(anyPuzzle(Hints{}).likeliest(r.reply)) || r.isAttempt()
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
			p.puzzle, _ = v.Spec.build()
			p.size = sizeFields(p.puzzle)
		}
	}
	return nil
}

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
		if err == nil {
			err = errors.New("it has no field answer, response, reply or moves; " + fieldAdvice)
		}
		if r.headings != nil && !c.Map.hasColumnOf("answer", columnNames(r.headings)) { // so no row has one
			err = markError{err}
		}
		return []apiReply{{reply: reply{""}, way: envelopesIn(root)}}, err
	}
	value, way, found := valueAt(root, path)
	if !found && !c.Map.has(r, "answer") {
		err = fmt.Errorf("it has no field %s, which -field or -map answer names", excerpt(path))
	}
	text, isText := value.(string)
	if isText {
		value = decodeChat(text)
	}
	if replies := objectOf(root).repliesAt(path, value, way); replies != nil {
		return replies, nil
	}
	if !isText { // a list keeps its lines
		f, _ := find(r.fields, path)
		text = f.text
	}
	if samples := samplesIn(text, way); samples != nil && r.hasListAt(path) {
		if err = requireMarked(samples, path); err == nil {
			return samples, nil
		}
	}
	if c.Map["answer"] == "" {
		if other := otherReplyIn(root, text); other != "" {
			err = twoAnswers(path, other)
		}
		way, value = nil, root
	}
	own := apiReply{reply: reply{text}, way: append(way, envelopesIn(value)...), isPlain: !opensWith(text, "{")}
	if !own.isPlain && own.failure() != "" { // the object is the error's, and no reply
		own.reply = reply{""}
	}
	return []apiReply{own}, err
}

// hasListAt tells a JSON list from a text that spells one, which is judged as a file would be.
func (r record) hasListAt(path string) bool {
	f, _ := find(r.fields, path)
	return f.isNested()
}

// requireMarked wants a marked answer in each of several texts. Otherwise they may as well be
// the lines of one reply.
func requireMarked(samples []apiReply, path string) error {
	isUnmarked := func(r apiReply) bool { return !anyPuzzle(Hints{}).isMarked(r.reply[0]) }
	if len(samples) > 1 && slices.ContainsFunc(samples, isUnmarked) {
		const reason = "its field %s has several texts, which may be samples or the parts of one answer; " +
			"choose one with -field %s, or make them one text"
		return markError{fmt.Errorf(reason, path, shellQuoted(path+".0"))}
	}
	return nil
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
	return "", twoAnswers(answers[0].name, answers[1].name)
}

func twoAnswers(one, other string) error {
	return markError{fmt.Errorf("it has the fields %s and %s; %s", one, other, fieldAdvice)}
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
	if own.hasPosition() {
		v.Spec.disks, v.Spec.pegs = unset, unset
	}
	v.record = &own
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
func (c *Batch) judge(r record, v Verifier, answer apiReply) Verdict {
	verdict := v.judgeReply(answer)
	if v.Hints.FromZero { // verifierFor has shifted them
		return verdict
	}
	shifted := c.endsFromZero(r, v.Spec)
	if shifted == nil {
		return verdict
	}
	v.Spec = *shifted
	other := v.judgeReply(answer)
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
