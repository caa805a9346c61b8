package main

import (
	"bufio"
	"encoding/json"
	"slices"
	"strings"
)

// An answer is a clean text, out of the chats and objects that were around it.
type answer struct {
	text   string
	hints  Hints      // that are left to apply
	stated PuzzleSpec // what those objects said of the puzzle
}

func unwrap(text string, hints Hints) (a answer, problem *ReadError) {
	const deepest = 8
	g := anyPuzzle(hints)
	if g.choosesRecord(text) {
		text, g.Lines = keepLines(text, g.Lines), nil
	}
	a = answer{hints: g.Hints, stated: blankSpec}
	for range deepest {
		a.stated = a.stated.Overridden(statedEnds(text))
		r := g.replyIn(text)
		if r == nil {
			break
		}
		text = g.likeliest(r)
	}
	a.text, problem = cleanText(text)
	records := g.recordsWithLists(a.text)
	if len(records) > 1 {
		const reason = "it has an answer in each record; score them with -batch, or choose one with -lines"
		return a, &ReadError{Reason: reason}
	}
	if len(records) == 1 && !slices.ContainsFunc(records[0].fields, field.isNested) {
		if r := g.replyIn(records[0].source); r != nil {
			a.text, problem = cleanText(g.likeliest(r))
		}
	}
	return a, problem
}

// anyPuzzle is a grammar that tells whether a text has moves, before its puzzle is known.
func anyPuzzle(hints Hints) *grammar { return &grammar{pegs: 9, disks: maxDisks, Hints: hints} }

// choosesRecord reports whether the lines of -lines are a whole record of the text.
// Any others are lines of the answer.
func (g *grammar) choosesRecord(text string) bool {
	return g.Lines != nil && opensWith(text, "{") && json.Valid([]byte(keepLines(text, g.Lines))) &&
		chatReply(text) == nil
}

// likeliest returns the first text that has moves, or else the first.
func (g *grammar) likeliest(r reply) string {
	if len(r) == 1 {
		return r[0]
	}
	return r[max(slices.IndexFunc(r, g.hasMoves), 0)]
}

// replyIn takes the reply of a chat, or else an object's own answer, or else the one
// string that is a list of moves. It returns nil if the text has none of them.
func (g *grammar) replyIn(text string) reply {
	chat := chatReply(text)
	if chat != nil && chat[0] != "" {
		return chat
	}
	var fields []field
	if opensWith(text, "{") {
		fields, _ = jsonFields(strings.TrimRight(text, ",; \r\n"))
	}
	if own := ownAnswer(text, fields); own != nil {
		return own
	}
	if chat != nil {
		return chat
	}
	if content, found := find(fields, "content"); found && !content.isNested() {
		return reply{content.text}
	}
	var lists reply
	for _, f := range fields {
		if f.isString() && g.holdsList(f.text) {
			lists = append(lists, f.text)
		}
	}
	if len(lists) > 1 {
		return reply{""} // one of them may be a draft, or an example
	}
	return lists
}

// ownAnswer takes the answer fields of an object. An answer in words, such as
// "7 moves", gives way to a list beside it. A list keeps the numbers of its lines.
func ownAnswer(object string, fields []field) reply {
	var answers, beside reply
	inWords := false
	for _, f := range fields {
		text := f.text
		if f.isNested() {
			text = strings.Repeat("\n", strings.Count(object[:strings.Index(object, text)], "\n")) + text
		}
		switch {
		case slices.Contains(answerFields, f.name) && (f.isString() || f.isNested()):
			answers = append(answers, text)
			inWords = f.isString() && !isBlankText(text)
		case opensWith(text, "[") && f.isNested():
			beside = append(beside, text)
		}
	}
	if inWords {
		return append(answers, beside...)
	}
	return answers
}

// recordsWithLists returns the first few records that have a list, if a text is JSON
// objects or a sheet. A field that holds a list in one record is the list in the others.
func (g *grammar) recordsWithLists(text string) (records []record) {
	const mostRecords = 100
	isJSON := opensWith(text, "{")
	if g.Lines != nil {
		text = keepLines(text, g.Lines)
	}
	if !isJSON && !opensSheet(text) {
		return nil
	}
	isList := map[string]bool{}
	readRecords(strings.NewReader(text), rankByWidth, func(r record) bool {
		for _, f := range r.fields {
			isNamed := isJSON && slices.Contains(answerFields, f.name)
			isList[f.name] = isList[f.name] || isNamed || !f.isNested() && g.holdsList(f.text)
		}
		if r.damage != nil && r.damage != errLongRecord {
			return false
		}
		if len(records) == 0 || !r.repeatsSearch(records[0]) {
			records = append(records, r)
		}
		return len(records) < mostRecords
	})
	return slices.DeleteFunc(records, func(r record) bool {
		return r.damage == nil && !slices.ContainsFunc(r.fields, func(f field) bool { return isList[f.name] })
	})
}

// repeatsSearch reports whether two records are toah's own searches of one puzzle.
func (r record) repeatsSearch(other record) bool {
	_, isSearch := find(r.fields, "algo")
	start, _ := find(r.fields, "from")
	otherStart, _ := find(other.fields, "from")
	return isSearch && start.text == otherStart.text
}

func rankByWidth(names []string) headerRank {
	if len(names) > 1 {
		return sureHeader
	}
	return noHeader
}

// opensSheet reports whether a text's first line is made of headings, and not those
// of a table of moves.
func opensSheet(text string) bool {
	line := text[:min(lineEnd(text, 0), longestRow)]
	if !strings.ContainsAny(line, ",;\t") || strings.ContainsAny(line, "[(>:0123456789") {
		return false
	}
	isSentence := func(cell string) bool { return len(strings.Fields(cell)) > 2 }
	found := findHeader(line, rankByWidth)
	return found.rank > noHeader && !slices.ContainsFunc(found.cells, isSentence) &&
		header(line, new(bufio.Reader)) == nil
}

// holdsList reports whether one value of a record is a whole list.
func (g *grammar) holdsList(value string) bool {
	return len(value) > 6 && g.weight(value, moveItem, echoItem) > 1
}
