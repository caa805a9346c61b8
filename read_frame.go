package main

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// lastIndexFold is strings.LastIndex for a word in lower-case ASCII and a text
// in any case.
func lastIndexFold(text, word string) int {
	for i := len(text) - len(word); i >= 0; i-- {
		if text[i]|0x20 == word[0]|0x20 && strings.EqualFold(text[i:i+len(word)], word) {
			return i
		}
	}
	return -1
}

// frame drops the thinking, then takes the last answer tag, or else the last
// other mark, or else the whole text.
func (g *grammar) frame(f frame) (frame, *ReadError) {
	if end := lastIndexFold(f.text, "</think"); end >= 0 {
		f = f.from(end + strings.IndexByte(f.text[end:], '>') + 1)
	}
	if start := max(lastIndexFold(f.text, "<think>"), lastIndexFold(f.text, "<thinking>")); start >= 0 {
		f = f.from(start)
		return f, &ReadError{f.line, "the thinking never ends, so there is no answer; choose one with -lines", []rival{{"lines", fmt.Sprint(f.line+1, "-")}}}
	}
	for end := len(f.text); ; {
		start := lastIndexFold(f.text[:end], "<answer>")
		if start < 0 {
			return g.lastMark(f)
		}
		inside := start + len("<answer>")
		body, opensLine := f.text[inside:end], start == 0 || f.text[start-1] == '\n'
		closing := lastIndexFold(body, "</answer>")
		if closing >= 0 || opensLine || g.hasMoves(body) { // else it is prose about the tag
			if f = f.from(inside); closing >= 0 {
				f.text = body[:closing]
			}
			f.sealed = true
			return f, nil
		}
		end = start
	}
}

var (
	finalAnswer = regexp.MustCompile(`^(?i)final answer( is)?[ \t*_]*(:[*_]*|\n)`)
	movesMark   = regexp.MustCompile(`^(?i)moves["']?\s*[=:]\s*\[`)
	moreMoves   = regexp.MustCompile(`moves ?(\+=|\.append\(|\.extend\() ?[\[(]+\d|(?m:^)(moves ?= ?moves\b|del moves\[|moves\.(pop|reverse)\()`)
	// meantAsList matches members in brackets or quotes, or arrows, whatever they name.
	meantAsList = regexp.MustCompile(`^\W*\[[^.]*[\])}"'],\s*[\[({"'][^.]*$|(?s)(->|→).*(->|→)`)
)

// lastMark finds the last "Final answer", "moves = [" or moves key that tries to
// give moves.
func (g *grammar) lastMark(f frame) (frame, *ReadError) {
	final, moves := lastIndexFold(f.text, "final answer"), lastIndexFold(f.text, "moves")
	for end := len(f.text); max(final, moves) >= 0; {
		at := max(final, moves)
		near := f.text[at:min(at+40, end)]
		if at == final {
			final = lastIndexFold(f.text[:at], "final answer")
			if mark := finalAnswer.FindString(near); mark != "" {
				if g.triesMoves(f.text[at+len(mark) : end]) {
					return f.from(at + len(mark)), nil
				}
				end = at
			}
			continue
		}
		moves = lastIndexFold(f.text[:at], "moves")
		mark := movesMark.FindString(near)
		isKey := strings.Contains(mark, ":")
		if mark == "" || isKey && at > 0 && !strings.ContainsAny(f.text[at-1:at], "\"'\n") { // as in "legal moves: ["
			continue
		}
		start := at + len(mark) - 1
		if list, _ := bracketAt(f.text[start:end]); (g.opensList(newLexer(list, g.Names)) || meantAsList.MatchString(list)) && g.triesMoves(list) || isKey && list == "[]" {
			f = f.from(start)
			if rest := f.text[len(list):]; computedAfter.MatchString(rest) || moreMoves.MatchString(rest) {
				return f, &ReadError{Line: f.line, Reason: "this is code that would build a list, not a list; run it, and check what it prints"}
			}
			return frame{list, f.line, true}, nil
		}
		end = at
	}
	return f, nil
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

func (g *grammar) hasMoves(text string) bool { return g.weight(text, moveItem, echoItem) > 0 }

func (g *grammar) triesMoves(text string) bool {
	isMeant := meantAsList.MatchString(text[:min(len(text), 1000)]) && !g.isBoard(newLexer(strings.TrimSpace(text), g.Names))
	return isMeant || g.hasMoves(text) || g.weight(text, foreignItem, brokenItem) > 1
}

// holdsList reports whether one value of a record is a whole list.
func (g *grammar) holdsList(value string) bool {
	return len(value) > 6 && g.weight(value, moveItem, echoItem) > 1
}

// answerFields are the names under which a record holds its list.
var answerFields = []string{"answer", "response", "reply", "moves"}

// recordAnswers returns the answers of the first few records, if a text is JSON
// or CSV with a list in each record.
func (g *grammar) recordAnswers(text string) (answers []string) {
	if strings.HasPrefix(strings.TrimSpace(text), "{") {
		decoder := json.NewDecoder(strings.NewReader(text))
		for range 3 {
			var record map[string]json.RawMessage
			if decoder.Decode(&record) != nil || record["algo"] != nil { // toah's own searches solve one puzzle
				break
			}
			for _, name := range slices.Sorted(maps.Keys(record)) {
				if value := string(record[name]); slices.Contains(answerFields, name) || value[0] == '"' && g.holdsList(unquote(value)) {
					answers = append(answers, value)
					break
				}
			}
		}
		return answers
	}
	heading := text[:lineEnd(text, 0)]
	separator := strings.IndexAny(heading, ",;\t")
	if separator < 0 || strings.ContainsAny(heading, "[(>:0123456789") || header(heading, new(bufio.Reader)) != nil {
		return nil
	}
	reader := csv.NewReader(strings.NewReader(text[:min(len(text), 16*longestRow)]))
	reader.Comma = rune(heading[separator])
	if names, _ := reader.Read(); slices.ContainsFunc(names, func(name string) bool { return len(strings.Fields(name)) > 2 }) {
		return nil // a sentence
	}
	rows := 0
	for record, err := reader.Read(); err == nil && rows < 100; record, err = reader.Read() {
		if i := slices.IndexFunc(record, g.holdsList); i >= 0 {
			answers = append(answers, record[i])
		}
		rows++
	}
	if answers != nil && rows > 1 { // the other rows may hold lists too short to tell
		return append(answers, "")
	}
	return nil
}
