package main

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

var (
	// stopFields say why a reply ended, and outOfTokens are their words for the limit.
	stopFields = strings.Fields("finish_reason finishReason stop_reason stopReason done_reason " +
		"incomplete_details.reason response_metadata.finish_reason response_metadata.stop_reason")
	outOfTokens = strings.Fields("length max_tokens MAX_TOKENS max_output_tokens")

	errorMessages = strings.Fields("error.message error.error.message error.errorMessage error.code error.type")
	failedResults = strings.Fields("errored canceled expired")
)

// layers returns some fields, and then those of each object on the way to the list:
// along a path, or without one through an API's envelopes.
func layers(fields []field, path string, depth int) [][]field {
	const deepest = 8
	all := [][]field{fields}
	step, rest, _ := strings.Cut(path, ".")
	for i, f := range fields {
		isLastMember := i == len(fields)-1 && f.name == strconv.Itoa(i)
		isEnvelope := isLastMember || slices.Contains(envelopes, f.name) || slices.Contains(answerFields, f.name)
		leadsOn := strings.EqualFold(f.name, step) || path == "" && isEnvelope
		if leadsOn && f.isNested() && depth < deepest {
			inner, _ := jsonFields(f.text)
			all = append(all, layers(inner, rest, depth+1)...)
		}
	}
	return all
}

// heedAPI adds what a record says of its request to the verdict on its answer.
func (v *Verdict) heedAPI(r record, path, answer string) {
	all := [][]field{r.fields}
	if v.Outcome == Unreadable || mentionsTrouble(r.source) { // which spares decoding the rest again
		all = layers(r.fields, path, 0)
	}
	isEnvelope := opensWith(answer, "{")
	hasText := !isBlankText(answer) && !isEnvelope
	var message string
	for _, fields := range all {
		message = cmp.Or(failureIn(fields, hasText), message) // the innermost says the most
		if ranOutIn(fields) {
			v.API = replyCutOff
		}
	}
	switch {
	case message != "":
		if isEnvelope && chatReply(answer) == nil { // what was judged is no reply
			*v = unreadable(v.puzzle, &ReadError{})
		}
		v.API, v.Reason = requestFailed, message
	case v.API == replyCutOff && v.Outcome == Unreadable && v.puzzle.Start != nil:
		v.Reason = "the reply ran out of tokens before it gave a list that can be read"
	}
}

func mentionsTrouble(source string) bool {
	has := func(word string) bool { return strings.Contains(source, word) }
	noErrors := strings.Count(source, `"error":null`) + strings.Count(source, `"error": null`)
	return strings.Count(source, `"error":`) > noErrors || slices.ContainsFunc(outOfTokens, has)
}

func textAt(fields []field, path string) string {
	f, _ := find(fields, path)
	return strings.TrimSpace(f.text)
}

func ranOutIn(fields []field) bool {
	return slices.ContainsFunc(stopFields, func(path string) bool {
		return slices.Contains(outOfTokens, textAt(fields, path))
	})
}

// failureIn returns the API's message, or "" if the request did not fail. Beside an
// answer, an error in plain text is somebody's remark on it.
func failureIn(fields []field, hasText bool) string {
	failure, _ := find(fields, "error")
	status, _ := strconv.Atoi(textAt(fields, "status_code"))
	if failure.isNested() {
		for _, path := range errorMessages {
			if message := textAt(fields, path); message != "" {
				return message
			}
		}
	}
	switch {
	case hasText:
		return ""
	case (failure.isString() || failure.json == nil) && !isBlankText(failure.text):
		return failure.text
	case status >= 400:
		return "the request failed with status " + strconv.Itoa(status)
	case slices.Contains(failedResults, textAt(fields, "type")):
		return "the request's result is " + textAt(fields, "type")
	}
	return ""
}
