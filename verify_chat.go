package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The text to judge, out of the objects and chats that are around it. This file says what
// to take, and never what to skip. So a model's thinking stays out, whatever an API calls it.

// An answer is a clean text, out of the chats and objects that were around it.
type answer struct {
	text   string
	hints  Hints      // that are left to apply
	stated PuzzleSpec // what those objects said of the puzzle
	deeds  []deed     // of its chat, if that has tool calls
}

// unwrap takes a reply out of any others that it holds. That of a file is the whole text.
func unwrap(r apiReply, hints Hints) (a answer, problem *ReadError) {
	const deepest = 8
	g := anyPuzzle(hints)
	if text := g.likeliest(r.reply); g.choosesRecord(text) {
		r.reply, g.Lines = reply{keepLines(text, g.Lines)}, nil
	}
	a = answer{hints: g.Hints, stated: blankSpec}
	for depth := 0; r.reply != nil && depth <= deepest; depth++ {
		a.text, a.hints.Stop = g.likeliest(r.reply), cmp.Or(a.hints.Stop, r.stop())
		if r.hasCalls() {
			a.deeds = slices.Concat(r.earlier, r.deeds)
			return a, nil
		}
		a.stated = a.stated.Overridden(statedEnds(a.text))
		if r, problem = g.replyIn(a.text); problem != nil {
			return a, problem
		}
	}
	a.text, problem = cleanText(a.text)
	records := g.recordsWithLists(a.text)
	if len(records) > 1 {
		const reason = "it has an answer in each record; score them with -batch, or choose one with -lines"
		return a, &ReadError{Reason: reason}
	}
	if len(records) == 1 && !slices.ContainsFunc(records[0].fields, field.isNested) {
		if r, _ = g.replyIn(records[0].source); r.reply != nil {
			a.text, problem = cleanText(g.likeliest(r.reply))
		}
	}
	return a, problem
}

// choosesRecord reports whether the lines of -lines are a whole record of the text.
// Any others are lines of the answer.
func (g *grammar) choosesRecord(text string) bool {
	return g.Lines != nil && opensWith(text, "{") && json.Valid([]byte(keepLines(text, g.Lines))) &&
		!isChat(decodeChat(text))
}

// likeliest returns the first text that has moves, or else the first.
func (g *grammar) likeliest(r reply) string {
	if len(r) == 1 {
		return r[0]
	}
	return r[max(slices.IndexFunc(r, g.hasMoves), 0)]
}

// replyIn takes the reply of a chat, or else an object's own. It has no text if there is neither.
func (g *grammar) replyIn(text string) (r apiReply, _ *ReadError) {
	for i, choice := range chatReplies(decodeChat(text), nil) {
		if i == 0 {
			r = choice
		} else if !slices.Equal(choice.reply, r.reply) || !slices.Equal(choice.deeds, r.deeds) {
			return r, &ReadError{Reason: "it has an answer in each choice; score them with -batch"}
		}
	}
	if r.reply == nil || r.reply[0] == "" && !r.hasCalls() {
		r.reply = g.ownReply(text, r.reply)
	}
	return r, nil
}

// ownReply takes an object's own answer, or else the empty reply of its chat, or else the one string
// that is a list of moves. It returns nil if the text has none of them. An answer in words, such as
// "7 moves", gives way to a list beside it. A list keeps the numbers of its lines.
func (g *grammar) ownReply(text string, chat reply) reply {
	var fields []field
	if opensWith(text, "{") {
		fields, _ = jsonFields(strings.TrimRight(text, ",; \r\n"))
	}
	var answers, beside reply
	inWords := false
	for _, f := range fields {
		if f.isNested() {
			f.text = strings.Repeat("\n", strings.Count(text[:strings.Index(text, f.text)], "\n")) + f.text
		}
		if slices.Contains(answerFields, f.name) && (f.isString() || f.isNested()) {
			answers = append(answers, f.text)
			inWords = f.isString() && !isBlankText(f.text)
		} else if f.isNested() && opensWith(f.text, "[") {
			beside = append(beside, f.text)
		}
	}
	content, hasContent := find(fields, "content")
	switch {
	case inWords:
		return append(answers, beside...)
	case answers != nil:
		return answers
	case chat != nil:
		return chat
	case hasContent && !content.isNested():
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
	// messageKeys hold a message's text, or say whose it is.
	messageKeys = []string{"content", "text", "role", "thinking"}
	// modelRoles are the roles, or else the types, of what comes from a model.
	modelRoles = strings.Fields("assistant model ai bot chatbot gpt message succeeded")

	// blockTypes are what the usual APIs call the parts of a chat.
	blockTypes = regexp.MustCompile(`^(ai|human|\w*text|thinking|reasoning[.\w]*)$`)
)

// A reply has the texts that may hold a model's moves, the likeliest first.
type reply []string

// An apiReply is a reply, and the objects on the way to it, outermost first. They say
// how it ended.
type apiReply struct {
	reply
	way     []object
	deeds   []deed // of its chat
	earlier []deed // those before them, if the record has them apart; its choices share them
	isPlain bool   // it is a field's own text, and no message
}

func (r apiReply) hasCalls() bool { return hasCalls(r.earlier) || hasCalls(r.deeds) }

func plainReply(text string) apiReply { return apiReply{reply: reply{text}, isPlain: true} }

// decodeChat returns a text as it is, unless it is JSON with a chat's words. That spares
// a long list of moves from being decoded.
func decodeChat(text string) any {
	has := func(key string) bool { return strings.Contains(text, `"`+key+`"`) }
	if !opensWith(text, "[{") || !slices.ContainsFunc(messageKeys, has) {
		return text
	}
	return decode(text)
}

// isChat reports whether a value has what the usual APIs' chats have, and a list of moves
// has not.
func isChat(value any) bool {
	isMessageKey := func(key string, member any) bool {
		return slices.Contains(messageKeys, key) || key == "type" && member == "thinking"
	}
	return hasMember(value, isMessageKey) && hasMember(value, marksAChat)
}

func marksAChat(key string, member any) bool {
	switch key {
	case "role", "parts", "choices", "candidates", "reasoningContent":
		return true
	case "thought":
		return member == true
	case "type":
		return blockTypes.MatchString(asText(member))
	case "message", "messages":
		if list, isList := member.([]any); isList && len(list) > 0 {
			member = list[0]
		}
		_, isObject := member.(map[string]any)
		return isObject
	}
	return false
}

// hasMember looks through objects at any depth.
func hasMember(value any, test func(key string, member any) bool) bool {
	if list, isList := value.([]any); isList {
		return slices.ContainsFunc(list, func(member any) bool { return hasMember(member, test) })
	}
	members, _ := value.(map[string]any)
	for key, member := range members {
		if test(key, member) || hasMember(member, test) {
			return true
		}
	}
	return false
}

// chatReplies returns a reply for each choice of a chat, or nil if a value is no chat. If
// the chat has only the question, or only thinking, the reply is empty.
func chatReplies(value any, way []object) []apiReply {
	if !isChat(value) {
		return nil
	}
	if list, isList := value.([]any); isList && plainTexts(list)[0] != "" {
		return []apiReply{{reply: contentOf(list), way: way, deeds: deedsIn(list)}}
	}
	if replies := lastReplies(value, way); replies != nil {
		return replies
	}
	own := append(objectOf(value).ownAnswers(), "")
	return []apiReply{{reply: own, way: slices.Concat(way, envelopesIn(value))}}
}

// repliesAt returns those of the value that a record has at a path, or nil if that is no chat.
func (o object) repliesAt(path string, value any, way []object) (replies []apiReply) {
	steps := strings.Split(path, ".")
	if holdsChoices(steps[len(steps)-1]) {
		replies = eachChoice(value, way)
	}
	if replies == nil {
		replies = chatReplies(value, way)
	}
	return o.afterPrompt(steps[0], replies)
}

// outputFields are where a harness keeps what a model wrote.
var outputFields = strings.Fields("output outputs completion prediction generation")

// otherReplyIn returns the key of a model's reply that is not the record's plain answer, or "".
// Beside such a reply, a field called answer may well be the answer key.
func otherReplyIn(root map[string]any, answer string) string {
	for _, key := range slices.Sorted(maps.Keys(root)) {
		name, member := strings.ToLower(key), map[string]any{key: root[key]}
		isOwnContent := name == "content" && slices.Contains(modelRoles, objectOf(root).speaker())
		isOutput := isOwnContent || slices.Contains(outputFields, name)
		if isOutput && root[key] != nil && asText(root[key]) != answer {
			return key
		}
		differs := func(r apiReply) bool { return r.reply[0] != answer }
		if endsWithModel(member) && slices.ContainsFunc(chatReplies(member, nil), differs) {
			return key
		}
	}
	return ""
}

// samplesIn returns the members of a list of strings, if one of them is a whole answer and not
// one move. Otherwise it returns nil.
func samplesIn(list string, way []object) (samples []apiReply) {
	const mostTried = 8 // a list of moves may be long
	var texts []string
	inside, isList := strings.CutPrefix(list, "[")
	if !isList || !opensWith(inside, `"`) || json.Unmarshal([]byte(list), &texts) != nil {
		return nil
	}
	g := anyPuzzle(Hints{})
	isWhole := func(text string) bool {
		return g.isMarked(text) || !opensWith(text, "[(") && g.weight(text, moveItem) > 1
	}
	if !slices.ContainsFunc(texts[:min(len(texts), mostTried)], isWhole) {
		return nil
	}
	for _, text := range texts {
		samples = append(samples, apiReply{reply: reply{text}, way: way, isPlain: true})
	}
	return samples
}

// lastReplies finds the model's last message in a value, or returns nil.
func lastReplies(value any, way []object) []apiReply {
	if list, isList := value.([]any); isList {
		return lastInList(list, way)
	}
	o := objectOf(value)
	if o == nil || !o.mayBeModels() {
		return nil
	}
	way = append(slices.Clip(way), o)
	if own := o.ownAnswers(); own != nil {
		return []apiReply{{reply: append(own, o.message()...), way: way}}
	}
	if r := o.message(); r != nil {
		return []apiReply{{reply: r, way: way, deeds: deedsIn(value)}}
	}
	for _, key := range envelopes {
		repliesIn := lastReplies
		if holdsChoices(key) {
			repliesIn = eachChoice
		}
		if replies := repliesIn(o[key], way); replies != nil {
			return o.afterPrompt(key, replies)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(o)) {
		if endsWithModel(o[key]) {
			return lastReplies(o[key], way)
		}
	}
	return nil
}

func holdsChoices(key string) bool { return key == "choices" || key == "candidates" }

// eachChoice keeps even one that was stopped before it had a message, or whose message has no
// reply.
func eachChoice(choices any, way []object) (replies []apiReply) {
	list, isList := choices.([]any)
	if !isList {
		return lastReplies(choices, way)
	}
	for _, choice := range list {
		own := lastReplies(choice, way)
		empty := apiReply{reply: reply{""}, way: append(slices.Clip(way), objectOf(choice))}
		if own == nil && (empty.stop() != "" || objectOf(choice)["message"] != nil) {
			own = []apiReply{empty}
		}
		replies = append(replies, own...)
	}
	return replies
}

// lastInList takes the last member that has a reply. If there are only tool calls, the reply is empty.
func lastInList(list []any, way []object) []apiReply {
	for i, member := range slices.Backward(list) {
		if replies := lastReplies(member, way); replies != nil {
			replies[0].deeds = slices.Concat(deedsIn(list[:i]), replies[0].deeds, deedsIn(list[i+1:]))
			return replies
		}
	}
	if deeds := deedsIn(list); hasCalls(deeds) {
		return []apiReply{{reply: reply{""}, way: way, deeds: deeds}}
	}
	return nil
}

// promptKeys hold the turns before a reply, where a record keeps the two apart.
var promptKeys = strings.Fields("request messages contents conversation input")

// afterPrompt gives the deeds of those turns to the replies under another key. A record may also
// keep the whole chat there, with the reply once more.
func (o object) afterPrompt(key string, replies []apiReply) []apiReply {
	if indexFold(promptKeys, key) >= 0 {
		return replies
	}
	var earlier []deed
	var isAnswered bool
	for _, name := range promptKeys {
		deeds := deedsIn(o[name])
		tellsMore := len(deeds) > len(earlier)
		if hasCalls(deeds) != hasCalls(earlier) { // a prompt with no calls hides none, however long
			tellsMore = hasCalls(deeds)
		}
		if tellsMore {
			earlier, isAnswered = deeds, deeds[len(deeds)-1].id != "" || endsWithModel(o[name])
		}
	}
	for i, r := range replies {
		if len(earlier) <= len(r.earlier) {
			continue
		}
		replies[i].earlier = earlier
		if start := len(earlier) - len(r.deeds); isAnswered && start >= 0 && slices.Equal(earlier[start:], r.deeds) {
			replies[i].earlier = earlier[:start]
		}
	}
	return replies
}

// envelopesIn returns the objects in which a message would be, outermost first.
func envelopesIn(value any) (way []object) {
	if list, isList := value.([]any); isList && len(list) > 0 {
		return envelopesIn(list[len(list)-1])
	}
	o := objectOf(value)
	if o == nil {
		return nil
	}
	way = []object{o}
	for _, key := range slices.Sorted(maps.Keys(o)) {
		if slices.Contains(envelopes, key) || slices.Contains(answerFields, key) {
			way = append(way, envelopesIn(o[key])...)
		}
	}
	return way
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

// message takes the texts of a message. It returns nil if the object is none.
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
	if r == nil && (o.text("role") != "" || o["tool_calls"] != nil) {
		return reply{""}
	}
	return r
}

// contentOf takes a string, a list of blocks, or the message that stands in for them.
func contentOf(content any) reply {
	switch content := content.(type) {
	case []any:
		return plainTexts(content)
	case map[string]any:
		if replies := lastReplies(content, nil); replies != nil {
			return replies[0].reply
		}
		return reply{""}
	}
	return reply{asText(content)}
}

// plainTexts joins the blocks that are plain text, or lines of it. A tool call ends a
// text, and the last text comes first.
func plainTexts(blocks []any) (texts reply) {
	var text strings.Builder
	for _, member := range blocks {
		block := objectOf(member)
		line, isLine := member.(string)
		switch {
		case isLine:
			text.WriteString(line + "\n")
		case block.isCall():
			texts = append(texts, text.String())
			text.Reset()
		case block.isPlainText():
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

func (o object) isPlainText() bool {
	kind := o.speaker()
	return kind == "text" || kind == "output_text" || kind == "" && o["thought"] != true
}

// A deed is one thing that is done in a chat. Their order tells which tool calls make one game.
type deed struct {
	kind                deedKind
	id, tool, arguments string // of a call
}

type deedKind int

const (
	userSpeaks deedKind = iota
	modelSpeaks
	modelCalls
)

func (d deed) isCall() bool { return d.kind == modelCalls }

func hasCalls(deeds []deed) bool { return slices.ContainsFunc(deeds, deed.isCall) }

// turnKeys lead from a chat to its messages, and from a message to its blocks.
var turnKeys = strings.Fields("body messages contents input message data content parts")

// deedsIn lists those of a chat, a message or a block.
func deedsIn(value any) (deeds []deed) {
	switch value := value.(type) {
	case string:
		if !isBlankText(value) {
			return []deed{{kind: modelSpeaks}}
		}
	case []any:
		for _, member := range value {
			deeds = append(deeds, deedsIn(member)...)
		}
	case map[string]any:
		return objectOf(value).deeds()
	}
	return deeds
}

func (o object) deeds() (deeds []deed) {
	switch {
	case o.isUsersWord():
		return []deed{{kind: userSpeaks}}
	case o.isCall():
		return []deed{o.asCall()}
	case o.isPlainText() && o["text"] != nil:
		return deedsIn(o["text"])
	}
	for _, key := range turnKeys {
		deeds = append(deeds, deedsIn(o[key])...)
	}
	if listed, _ := o["tool_calls"].([]any); len(listed) > 0 {
		deeds = slices.DeleteFunc(deeds, deed.isCall) // some libraries have each among the blocks too
		for _, call := range listed {
			deeds = append(deeds, objectOf(call).asCall())
		}
	}
	if !o.mayBeModels() { // its words are another's, but only a model calls tools, whatever its role is named
		return slices.DeleteFunc(deeds, func(d deed) bool { return !d.isCall() })
	}
	return deeds
}

// isUsersWord tells the user's own message from a tool's result, which some APIs send as the user's.
func (o object) isUsersWord() bool {
	isResult := func(key string, member any) bool {
		return member == "tool_result" || indexFold([]string{"functionResponse", "function_response", "toolResult"}, key) >= 0
	}
	return (o.speaker() == "user" || o.speaker() == "human") && !hasMember(map[string]any(o), isResult)
}

var (
	// callTypes and callKeys are the two ways in which the usual APIs mark a tool call.
	callTypes = strings.Fields("function_call mcp_call custom_tool_call")
	callKeys  = strings.Fields("functioncall function_call tooluse executablecode")
	// argumentKeys lead from a call to its arguments.
	argumentKeys = strings.Fields("function custom functioncall function_call tooluse arguments args input")
)

func (o object) isCall() bool {
	kind := o.text("type")
	hasKey := func(key string) bool { return o[key] != nil && o["messages"] == nil } // a request has it as a setting
	return strings.HasSuffix(kind, "tool_use") || slices.Contains(callTypes, kind) || slices.ContainsFunc(callKeys, hasKey)
}

func (o object) asCall() deed {
	call := deed{kind: modelCalls, id: cmp.Or(o.text("call_id"), o.text("id"))}
	var arguments any = map[string]any(o)
	for _, key := range argumentKeys {
		outer := objectOf(arguments)
		if inner := outer[key]; inner != nil {
			call.tool = cmp.Or(outer.text("name"), call.tool)
			arguments = inner
		}
	}
	call.tool = cmp.Or(call.tool, objectOf(arguments).text("name")) // a call may have no arguments
	call.arguments = asText(arguments)
	return call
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

var (
	// stopFields say why a reply ended, and normalEnds are their words for a whole one.
	stopFields = strings.Fields("finish_reason finishreason stop_reason stopreason done_reason " +
		"incomplete_details.reason response_metadata.finish_reason response_metadata.stop_reason")
	normalEnds = strings.Fields("stop end_turn stop_sequence eos eos_token end complete completed finished " +
		"tool_calls tool_call tool_use function_call none null nan")

	errorMessages = strings.Fields("error.message error.error.message error.errormessage error.code error.type")
	// failedResults are the words for a request that did not run to an end.
	failedResults = strings.Fields("errored error failed canceled cancelled abort aborted expired queued in_progress")
	goodStatuses  = strings.Fields("ok success succeeded completed")
)

// stop returns the API's word for a reply that did not end normally, or else "". The first
// field to have a word decides: a later one may quote the text that it stopped at.
func (r apiReply) stop() string {
	if slices.ContainsFunc(r.way, object.isChunk) {
		return streamChunk
	}
	for _, o := range slices.Backward(r.way) {
		for _, path := range stopFields {
			word := o.at(path)
			if indexFold(normalEnds, word) >= 0 {
				return ""
			}
			if word != "" && !isNumber(word) {
				return word
			}
		}
		if status := o.at("status"); o.isResponse() && status != "" && indexFold(goodStatuses, status) < 0 {
			return status
		}
	}
	return ""
}

// isResponse reports whether an object's status is that of a request, and no remark on an answer.
func (o object) isResponse() bool {
	output, isList := o["output"].([]any)
	return o.text("object") == "response" || isList && len(output) == 0
}

const streamChunk = "one chunk of a stream, which is not done"

func (o object) isChunk() bool {
	hasPart := o["response"] != nil || o["message"] != nil
	return o["done"] == false && hasPart || o.text("object") == "chat.completion.chunk"
}

// failure returns the API's message if the request failed, or else "". Any words are
// better than a bare status, and the innermost say the most.
func (r apiReply) failure() string {
	// Beside a field's own answer, an error in plain text is somebody's remark on it.
	isAnswered := r.isPlain && !isBlankText(r.reply[0])
	var message, status string
	for _, o := range r.way {
		message = cmp.Or(o.errorMessage(), message)
		if !isAnswered {
			message = cmp.Or(o.errorText(), message)
			status = cmp.Or(o.failedStatus(), status)
		}
	}
	if stop := r.stop(); indexFold(failedResults, stop) >= 0 {
		status = cmp.Or(status, "the request did not run to an end ("+stop+")")
	}
	return cmp.Or(message, status)
}

// isAttempt reports whether a model has replied, even if with nothing.
func (r apiReply) isAttempt() bool { return r.failure() == "" && (!r.isPlain || r.stop() != "") }

// errorMessage takes the message of an error that is an object.
func (o object) errorMessage() string {
	if o.text("object") == "error" {
		return o.at("message")
	}
	for _, path := range errorMessages {
		if message := o.at(path); message != "" {
			return message
		}
	}
	return ""
}

// errorText takes an error in plain text, or a status that stands in for the response.
func (o object) errorText() string {
	text, status := strings.TrimSpace(o.text("error")), strings.TrimSpace(o.text("status"))
	response, hasResponse := o["response"]
	if text != "" || status == "" || !hasResponse || indexFold(goodStatuses, status) >= 0 {
		return text
	}
	if slices.Contains([]string{"", "{}"}, asText(response)) {
		return status
	}
	return ""
}

func (o object) failedStatus() string {
	if status, _ := strconv.Atoi(o.at("status_code")); status >= 400 {
		return "the request failed with status " + strconv.Itoa(status)
	}
	if slices.Contains(failedResults, o.text("type")) {
		return "the request's result is " + o.text("type")
	}
	return ""
}
