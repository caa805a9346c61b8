package main

import (
	"os"
	"strconv"
)

// A Screen is what the output can show.
type Screen struct {
	Terminal, Redraws, Colour bool
	Columns, Lines            int
}

// screenOf takes the size from COLUMNS and LINES, else from the terminal, else
// as 80 by 24. The stream may be anything; only a terminal gets escape codes.
func screenOf(stream any) Screen {
	var s Screen
	if file, ok := stream.(*os.File); ok {
		s.Columns, s.Lines, s.Terminal = terminalSize(file)
	}
	s.Redraws = s.Terminal && os.Getenv("TERM") != "dumb"
	s.Colour = s.Redraws && os.Getenv("NO_COLOR") == ""
	size := func(variable string, actual, usual int) int {
		if n, err := strconv.Atoi(os.Getenv(variable)); err == nil && n > 0 {
			return n
		}
		if actual > 0 {
			return actual
		}
		return usual
	}
	s.Columns, s.Lines = size("COLUMNS", s.Columns, 80), size("LINES", s.Lines, 24)
	return s
}
