package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

// Courses and benchmarks rely on this, so the text here must never change.
func TestASeedKeepsItsPuzzles(t *testing.T) {
	const want = `{"id":1,"pegs":4,"disks":6,"from":"2/6,4,3/5,1/-","to":"-/6,5/4,2/3,1","fewest":8}
{"id":2,"pegs":4,"disks":6,"from":"-/6/5,4/3,2,1","to":"-/6,3/4/5,2,1","fewest":9}
{"id":3,"pegs":4,"disks":6,"from":"5/3,2/-/6,4,1","to":"-/6,5,3/4,2/1","fewest":10}
`
	if out, _, _ := toah(t, "generate -n 6 -pegs 4 -puzzles 3 -seed 7", ""); out != want {
		t.Errorf("got\n%s", out)
	}
}

func TestEveryPuzzleIsGeneratedOnce(t *testing.T) {
	for flags, count := range map[string]int{"-n 2": 72, "-n 3 -pegs 4 -to 2": 63, "-from 2/1/-": 8, "-from 2/1/- -to 3": 1} {
		out, _, _ := toah(t, fmt.Sprint("generate ", flags, " -puzzles ", count), "")
		seen := map[string]bool{}
		for line := range strings.Lines(out) {
			var p struct {
				From, To string
				Fewest   int
			}
			if err := json.Unmarshal([]byte(line), &p); err != nil || p.Fewest == 0 || p.Fewest != bruteForce(board(t, p.To))[p.From] {
				t.Fatalf("%s: %s (%v)", flags, line, err)
			}
			seen[p.From+" "+p.To] = true
		}
		if _, _, status := toah(t, fmt.Sprint("generate ", flags, " -puzzles ", count+1), ""); len(seen) != count || status != exitUsage {
			t.Errorf("%s: %d different puzzles, and exit %d for one more", flags, len(seen), status)
		}
	}
}
