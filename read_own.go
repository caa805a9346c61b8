package main

import (
	"encoding/json"
	"regexp"
	"strings"
)

// toah's own text opens with a line that gives the puzzle. A trace or an
// explanation may stand between that line and the moves.
var (
	ownHeading = regexp.MustCompile(`(?m)^(?:The Tour of Anne Hoy: )?(\d+) (?:cheese|disk)s?, (\d+) (?:stools|pegs)(?::|,|\.$)`)
	ownEnds    = regexp.MustCompile(`(?:from|pegs:) (?:stool )?([\d,/-]+) to (?:stool )?([\d,/-]+)\.?\s*$`)
	ownPreface = regexp.MustCompile(`(?m)^ +step +depth |^depth \d+: |^Proof: |^Park `)
	ownMoves   = regexp.MustCompile(`\n(Solution: \d.*|The tour:|Not solved.*|There is no solution.*)\n`)
)

// ownOutput returns what a text that toah wrote says of its puzzle, and the
// offset at which its moves may begin. Of any other text it says nothing.
func ownOutput(text string) (stated PuzzleSpec, offset int, problem *ReadError) {
	stated = PuzzleSpec{disks: unset, pegs: unset}
	top := text[:min(len(text), 1000)]
	if saveHeading.MatchString(top) {
		game, err := parseSavedGame(text, func(*Game, Move) error { return nil })
		if err != nil {
			return stated, 0, &ReadError{Reason: "it opens as a saved game, but " + err.Error()}
		}
		return specOf(game.Puzzle), lineEnd(text, lastIndexFold(text, "moves")), nil
	}
	if strings.HasPrefix(strings.TrimSpace(top), "{") {
		var ends struct{ From, To string }
		if json.NewDecoder(strings.NewReader(text)).Decode(&ends) == nil && strings.Contains(ends.From, "/") && strings.Contains(ends.To, "/") {
			stated.from, stated.to = ends.From, ends.To
		}
		return stated, 0, nil
	}
	if !strings.Contains(top, " stools") && !strings.Contains(top, " pegs:") {
		return stated, 0, nil
	}
	at := ownHeading.FindStringSubmatchIndex(top)
	if at == nil || (&grammar{pegs: maxPegs, disks: maxDisks}).hasMoves(text[:at[0]]) {
		return stated, 0, nil
	}
	offset = lineEnd(text, at[0])
	ends := ownEnds.FindStringSubmatch(text[at[0]:offset])
	disks, diskErr := parseNumber(text[at[2]:at[3]], 0, maxDisks)
	pegs, pegErr := parseNumber(text[at[4]:at[5]], 3, maxPegs)
	if diskErr != nil || pegErr != nil || ends == nil && !strings.Contains(top[at[0]:at[1]], "cheese") {
		return stated, 0, nil
	}
	if stated.disks, stated.pegs = int(disks), int(pegs); ends != nil {
		stated.from, stated.to = ends[1], ends[2]
	}
	if moves := ownMoves.FindStringIndex(text[offset:min(offset+200, len(text))]); moves != nil {
		offset += moves[1]
	} else if ownPreface.MatchString(text[offset:min(offset+1000, len(text))]) {
		if moves = ownMoves.FindStringIndex(text[offset:]); moves == nil {
			return stated, len(text), nil
		}
		offset += moves[1]
	}
	return stated, offset, nil
}
