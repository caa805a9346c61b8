package main

import (
	"encoding/xml"
	"math"
	"math/cmplx"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func picture(t *testing.T, flags string) string {
	name := filepath.Join(t.TempDir(), "picture.svg")
	toah(t, "search -svg "+name+" "+flags, "")
	return readFile(t, name)
}

func TestPictureShowsEveryStateAndMove(t *testing.T) {
	for flags, want := range map[string]struct{ panels, states, moves, expanded int }{
		"-n 4":                       {1, 81, 120, 70},
		"-n 0":                       {1, 1, 0, 0},
		"-n 2 -pegs 2":               {1, 4, 2, 2},
		"-n 3 -pegs 4 -max-states 9": {1, 64, 168, 9},
		"-n 1 -algo all":             {4, 3, 3, 2},
	} {
		var svg struct {
			Groups []struct {
				Circles []string `xml:"circle>title"`
				Paths   []struct {
					D     string `xml:"d,attr"`
					Title string `xml:"title"`
				} `xml:"path"`
			} `xml:"g"`
		}
		if err := xml.Unmarshal([]byte(picture(t, flags)), &svg); err != nil || len(svg.Groups) != want.panels+1 {
			t.Fatalf("%s: %d groups (%v), want the panels and a legend", flags, len(svg.Groups), err)
		}
		panel := svg.Groups[0]
		states, moves := len(panel.Circles)+len(panel.Paths)-1, strings.Count(panel.Paths[0].D, "L")
		if expanded := strings.Count(strings.Join(panel.Circles, ""), "step"); states != want.states || moves != want.moves || expanded != want.expanded {
			t.Errorf("%s: %d states, %d moves, %d expanded; want %+v", flags, states, moves, expanded, want)
		}
	}
}

// In the Sierpiński triangle every move is one step of the same length.
func TestThreePegsMakeTheTriangle(t *testing.T) {
	g := newGraph(towers(3, 5))
	step := cmplx.Abs(g.points[1] - g.points[0])
	for _, b := range g.boards {
		for _, m := range b.LegalMoves() {
			if length := cmplx.Abs(g.point(b) - g.point(b.After(m))); math.Abs(length-step) > 1e-6 {
				t.Fatalf("%v, %v: length %f, want %f", b, m, length, step)
			}
		}
	}
}

func TestUnwritablePictureIsRefusedFirst(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{dir, filepath.Join(dir, "missing", "a.svg")} {
		if out, errOut, status := toah(t, "search -svg "+name, ""); out != "" || status != exitNo || !strings.Contains(errOut, "cannot write") {
			t.Errorf("%s: exit %d with %q and %q", name, status, out, errOut)
		}
	}
	if files, _ := os.ReadDir(dir); len(files) > 0 {
		t.Errorf("left behind: %v", files)
	}
}

func TestReadmePicture(t *testing.T) {
	checkGolden(t, "docs/searches.svg", picture(t, "-disks 3 -algo all -heuristic misplaced"))
}

func TestSmallPicturesAreLabelled(t *testing.T) {
	for flags, want := range map[string][2]bool{"-n 3": {true, true}, "-n 4": {true, false}, "-n 6": {false, false}} {
		svg := picture(t, flags)
		if got := [2]bool{strings.Contains(svg, ">17</text>"), strings.Contains(svg, "2,1/-/-</text>")}; got != want {
			t.Errorf("%s: steps and positions %v, want %v", flags, got, want)
		}
	}
}
