package main

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
)

var (
	// chatMark matches what the usual APIs' chats have, and a list of moves has not.
	chatMark = regexp.MustCompile(`"(role|parts|choices|messages?)"\s*:|"type"\s*:\s*"(\w*text|ai|human)"`)
	// notTheReply are the roles, types and keys of what a model was told, or thought.
	notTheReply = strings.Fields("user human system developer tool tool_result reasoning thinking " +
		"prompt input request instructions systeminstruction system_instruction")
)

// chatReply returns the last content or text of a chat that is the model's own.
// If there is only the question, the reply is empty.
func chatReply(text string) (reply string, isChat bool) {
	var chat any
	isJSON := strings.IndexAny(strings.TrimSpace(text), "[{") == 0
	if !isJSON || !strings.Contains(text, `"content"`) && !strings.Contains(text, `"text"`) || !chatMark.MatchString(text) || json.Unmarshal([]byte(text), &chat) != nil {
		return "", false
	}
	var visit func(key string, value any)
	visit = func(key string, value any) {
		switch value := value.(type) {
		case string:
			if key == "content" || key == "text" {
				reply, isChat = value, true
			}
		case []any:
			for _, member := range value {
				visit(key, member)
			}
		case map[string]any:
			role, _ := value["role"].(string)
			kind, _ := value["type"].(string)
			if slices.Contains(notTheReply, strings.ToLower(cmp.Or(role, kind))) || value["thought"] == true {
				isChat = true
				return
			}
			isText := func(key string) bool {
				_, ok := value[key].(string)
				return ok
			}
			if value["moves"] != nil || value["to"] != nil && isText("text") || slices.ContainsFunc(answerFields, isText) {
				return // any other text in it is a remark on its moves
			}
			for _, key := range slices.Sorted(maps.Keys(value)) {
				if !slices.Contains(notTheReply, strings.ToLower(key)) {
					visit(key, value[key])
				}
			}
		}
	}
	visit("", chat)
	return reply, isChat
}
