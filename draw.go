package main

import (
	"bufio"
	"context"
	"fmt"
	"iter"
	"os"
	"strconv"
	"strings"
	"time"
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

// Draw returns a picture of the board or, if that would not fit, a line for
// each stool.
func (s Screen) Draw(b *Board) string {
	const otherLines = 6 // the tips, the base, the labels, and three of text
	// Each disk is two cells wider than the last if there is room, else one.
	for _, growth := range []int{2, 1} {
		column := max(diskWidth(b.Disks(), growth)|1, 5) + 2
		if column*b.Pegs() <= s.Columns && b.Disks()+otherLines <= s.Lines {
			return s.drawPicture(b, column, growth)
		}
	}
	return s.drawLines(b)
}

func diskWidth(disk, growth int) int { return 3 + (disk-1)*growth }

func (s Screen) drawPicture(b *Board, column, growth int) string {
	var picture strings.Builder
	row := func(cell func(peg int) (text string, width int)) {
		var line strings.Builder
		for peg := range b.Pegs() {
			text, width := cell(peg)
			left := (column - width) / 2
			line.WriteString(strings.Repeat(" ", left) + text + strings.Repeat(" ", column-width-left))
		}
		picture.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	}
	for level := b.Disks(); level >= 0; level-- {
		row(func(peg int) (string, int) {
			if stack := b.Stack(peg); level < len(stack) {
				return s.drawDisk(stack[level], diskWidth(stack[level], growth))
			}
			return "│", 1
		})
	}
	row(func(int) (string, int) {
		side := strings.Repeat("━", column/2-1)
		return side + "┷" + side, column - 2
	})
	row(func(peg int) (string, int) { return pegNumber(peg), len(pegNumber(peg)) })
	return picture.String()
}

// rainbow holds colours of the 256-colour palette, all light enough for black
// numerals.
var rainbow = []int{203, 209, 214, 220, 190, 114, 79, 80, 75, 111, 141, 212}

// drawDisk returns a disk and the cells it takes. An even width ends in two
// half cells, which keeps it centred on the pole.
func (s Screen) drawDisk(disk, width int) (string, int) {
	label, whole := strconv.Itoa(disk), (width-1)|1
	left := (whole - len(label)) / 2
	right := whole - len(label) - left
	var paint, reset string
	if s.Colour {
		colour := rainbow[(disk-1)%len(rainbow)]
		paint, reset = fmt.Sprintf("\x1b[38;5;%dm", colour), "\x1b[0m"
		label = fmt.Sprintf("\x1b[38;5;16;48;5;%dm%s%s%s", colour, label, reset, paint)
	}
	body := strings.Repeat("█", left) + label + strings.Repeat("█", right)
	if width%2 == 0 {
		body = "▐" + body + "▌"
	}
	return paint + body + reset, width | 1
}

func (s Screen) drawLines(b *Board) string {
	var lines strings.Builder
	for peg := range b.Pegs() {
		label := fmt.Sprintf("stool %*d:", len(strconv.Itoa(b.Pegs())), peg+1)
		disks := listDisks(b.Stack(peg), false)
		if len(label)+len(disks) > s.Columns {
			disks = listDisks(b.Stack(peg), true)
		}
		lines.WriteString(label + disks + "\n")
	}
	return lines.String()
}

// listDisks writes a stack bottom to top, with runs as 9..4 if asked.
func listDisks(stack []int, runs bool) string {
	if len(stack) == 0 {
		return " -"
	}
	var text []byte
	for i := 0; i < len(stack); i++ {
		text = fmt.Appendf(text, " %d", stack[i])
		first := i
		for runs && i+1 < len(stack) && stack[i+1] == stack[i]-1 {
			i++
		}
		if i > first {
			text = fmt.Appendf(text, "..%d", stack[i])
		}
	}
	return string(text)
}

// Animate shows frames under a title, with a pause between them. A terminal is
// redrawn in place on its alternate screen; whatever ends the show, the
// ordinary screen comes back and gets the last frame.
func (s Screen) Animate(ctx context.Context, out *bufio.Writer, title string, frames iter.Seq[string], delay time.Duration) error {
	const (
		enter    = "\x1b[?1049h\x1b[?25l\x1b[?7l" // alternate screen, no cursor, no wrapping
		leave    = "\x1b[?7h\x1b[?25h\x1b[?1049l"
		home     = "\x1b[H"
		eraseEnd = "\x1b[K"
		eraseAll = "\x1b[J"
	)
	shown := ""
	if s.Redraws {
		out.WriteString(enter)
		defer func() { out.WriteString(leave + title + "\n" + shown) }()
	} else {
		out.WriteString(title + "\n")
	}
	for frame := range frames {
		if shown != "" {
			if err := pause(ctx, delay); err != nil {
				return err
			}
		}
		shown = frame
		if s.Redraws {
			lines := strings.Split(title+"\n"+frame, "\n")
			frame = home + strings.Join(lines[:min(len(lines), s.Lines)], eraseEnd+"\n") + eraseAll
		} else {
			out.WriteString("\n")
		}
		out.WriteString(frame)
		if err := out.Flush(); err != nil {
			return err
		}
	}
	return nil
}

func pause(ctx context.Context, delay time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(delay):
	}
	return context.Cause(ctx)
}

// Frames draws a board, then makes each move on it and draws it again. Moves
// are numbered from first.
func (s Screen) Frames(b *Board, moves iter.Seq[Move], first int) iter.Seq[string] {
	return func(yield func(string) bool) {
		if !yield("Start\n" + s.Draw(b)) {
			return
		}
		number := first
		for m := range moves {
			b.mustApply(m)
			if !yield(fmt.Sprintf("%d. %s\n%s", number, cheeseWords.Describe(m), s.Draw(b))) {
				return
			}
			number++
		}
	}
}
