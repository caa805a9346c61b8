package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// The text to judge, out of the objects and chats that are around it. This file says what
// to take, and never what to skip. So a model's thinking stays out, whatever an API calls it.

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

var (
	// answerFields are the names under which a record or an object holds its list.
	answerFields = []string{"answer", "response", "reply", "moves"}
	// envelopes are the keys on the way from an API's record to the model's message.
	envelopes = strings.Fields("response result body data choices candidates output outputs completion " +
		"message delta messages contents conversation")
	// modelRoles are the roles, or else the types, of what comes from a model.
	modelRoles = strings.Fields("assistant model ai bot chatbot gpt message succeeded")

	// chatMark matches what the usual APIs' chats have, and a list of moves has not.
	chatMark = regexp.MustCompile(`"(role|parts|choices|candidates|reasoningContent)"\s*:|"thought"\s*:\s*true|` +
		`"messages?"\s*:\s*\[?\s*\{|"type"\s*:\s*"(ai|human|\w*text|thinking|reasoning[.\w]*)"`)
)

// A reply has the texts that may hold a model's moves, the likeliest first.
type reply []string

// An object is decoded JSON, with its keys in lower case.
type object map[string]any

// chatReply returns nil if a text is no chat. If the chat has only the question, or
// only thinking, the reply is empty.
func chatReply(text string) reply {
	var chat any
	if !looksLikeChat(text) || json.Unmarshal([]byte(text), &chat) != nil {
		return nil
	}
	if list, isList := chat.([]any); isList && plainTexts(list)[0] != "" {
		return contentOf(list)
	}
	if r := lastReply(chat); r != nil {
		return r
	}
	return reply{""}
}

// looksLikeChat spares a long list of moves from being decoded.
func looksLikeChat(text string) bool {
	has := func(word string) bool { return strings.Contains(text, word) }
	return opensWith(text, "[{") && slices.ContainsFunc([]string{`"content"`, `"text"`, `"role"`, `"thinking"`}, has) &&
		chatMark.MatchString(text)
}

// lastReply finds the model's last message in a value, or returns nil.
func lastReply(value any) reply {
	if list, isList := value.([]any); isList {
		for _, member := range slices.Backward(list) {
			if r := lastReply(member); r != nil {
				return append(r, callsAmong(list)...)
			}
		}
		return callsAmong(list)
	}
	o := objectOf(value)
	if o == nil || !o.mayBeModels() {
		return nil
	}
	if r := append(o.ownAnswers(), o.message()...); r != nil {
		return r
	}
	for _, key := range envelopes {
		if r := lastReply(o[key]); r != nil {
			return r
		}
	}
	for _, key := range slices.Sorted(maps.Keys(o)) {
		if endsWithModel(o[key]) {
			return lastReply(o[key])
		}
	}
	return nil
}

// ownAnswers leaves out a response that is only an envelope.
func (o object) ownAnswers() (r reply) {
	for _, name := range answerFields {
		if text, isText := o[name].(string); isText {
			r = append(r, text)
		} else if o[name] != nil && !slices.Contains(envelopes, name) {
			r = append(r, asText(o[name]))
		}
	}
	return r
}

// message takes the text of a message, then its tool calls. It returns nil if the
// object is none.
func (o object) message() (r reply) {
	for _, key := range []string{"content", "parts"} {
		if content, has := o[key]; has {
			r = append(r, contentOf(content)...)
		}
	}
	isMove := o["to"] != nil // whose text is a remark
	if text, isText := o["text"].(string); isText && o["thought"] != true && !isMove {
		r = append(r, text)
	}
	if calls, hasCalls := o["tool_calls"].([]any); hasCalls {
		r = append(r, arguments(calls))
	}
	if r == nil && o.text("role") != "" {
		return reply{""}
	}
	return r
}

// contentOf takes a string, a list of blocks, or the message that stands in for them.
func contentOf(content any) reply {
	switch content := content.(type) {
	case []any:
		return append(plainTexts(content), callsAmong(content)...)
	case map[string]any:
		return append(lastReply(content), "")
	}
	return reply{asText(content)}
}

// plainTexts joins the blocks that are plain text, or lines of it. A tool call ends a
// text, and the last text comes first.
func plainTexts(blocks []any) (texts reply) {
	var text strings.Builder
	for _, member := range blocks {
		block := objectOf(member)
		kind := block.speaker()
		line, isLine := member.(string)
		switch {
		case isLine:
			text.WriteString(line + "\n")
		case block.isCall():
			texts = append(texts, text.String())
			text.Reset()
		case kind == "text" || kind == "output_text" || kind == "" && block["thought"] != true:
			text.WriteString(block.text("text"))
		}
	}
	texts = slices.DeleteFunc(append(texts, text.String()), isBlankText)
	slices.Reverse(texts)
	if len(texts) == 0 {
		return reply{""}
	}
	return texts
}

func (o object) isCall() bool {
	kind := o.text("type")
	return strings.HasSuffix(kind, "tool_use") || kind == "function_call" ||
		o["functioncall"] != nil || o["tooluse"] != nil || o["executablecode"] != nil
}

// callsAmong takes the blocks that are tool calls.
func callsAmong(blocks []any) reply {
	var calls []any
	for _, member := range blocks {
		if objectOf(member).isCall() {
			calls = append(calls, member)
		}
	}
	if calls == nil {
		return nil
	}
	return reply{arguments(calls)}
}

// arguments gives those of each tool call on a line.
func arguments(calls []any) string {
	var lines []string
	for _, call := range calls {
		for _, key := range []string{"function", "functioncall", "tooluse", "arguments", "args", "input"} {
			if inner := objectOf(call)[key]; inner != nil {
				call = inner
			}
		}
		lines = append(lines, asText(call))
	}
	return strings.Join(lines, "\n")
}

func (o object) speaker() string {
	return strings.ToLower(strings.TrimSpace(cmp.Or(o.text("role"), o.text("type"))))
}

// mayBeModels reports whether nothing says that an object is somebody else's. The
// type of an envelope says nothing.
func (o object) mayBeModels() bool {
	isEnvelope := o.text("role") == "" && o["content"] == nil && o["text"] == nil && o["data"] == nil
	return isEnvelope || o.speaker() == "" || slices.Contains(modelRoles, o.speaker())
}

// endsWithModel tells a chat that has been answered, under any key, from a prompt.
func endsWithModel(value any) bool {
	if list, isList := value.([]any); isList {
		return len(list) > 0 && endsWithModel(list[len(list)-1])
	}
	o := objectOf(value)
	if o.speaker() != "" {
		return slices.Contains(modelRoles, o.speaker())
	}
	return o["choices"] != nil || o["candidates"] != nil ||
		slices.ContainsFunc(slices.Collect(maps.Values(o)), endsWithModel)
}

// objectOf returns an empty object for any other kind of value.
func objectOf(value any) object {
	members, _ := value.(map[string]any)
	if members == nil {
		return nil
	}
	o := make(object, len(members))
	for key, member := range members {
		o[strings.ToLower(key)] = member
	}
	return o
}

func (o object) text(key string) string {
	text, _ := o[key].(string)
	return text
}

// asText spells any other value than a string as JSON.
func asText(value any) string {
	if text, isText := value.(string); isText || value == nil {
		return text
	}
	text, _ := json.Marshal(value)
	return string(text)
}
