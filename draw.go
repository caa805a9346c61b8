package main

import (
	"fmt"
	"iter"
	"math/big"
	"strconv"
	"strings"
)

// Boards as text: a picture where one fits, and else a line for each peg.

// textAround is the lines that Draw leaves for text.
const textAround = 3

func (s Screen) Draw(b *Board, w Words) string { return s.less(textAround).DrawMoved(b, w, 0) }

// DrawMoved may fill the screen. It marks the disk that has just moved, unless that is 0.
func (s Screen) DrawMoved(b *Board, w Words, moved int) string {
	if column, growth := s.fit(b, w, aroundDisks); column > 0 {
		return s.drawPicture(b, w, column, growth, 0, moved)
	}
	return s.drawLines(b, w, moved)
}

// DrawBarred is DrawMoved with one more line, which marks the stools that may not be used.
func (s Screen) DrawBarred(b *Board, moved int, isBarred func(stool int) bool) string {
	const mark = "barred" // which fits the narrowest column
	s = s.less(1)
	column, _ := s.fit(b, cheeseWords, aroundDisks)
	var under string
	var numbers []string
	for stool := range b.Pegs() {
		if isBarred(stool) {
			under = fmt.Sprintf("%-*s%s", stool*column+(column+1-len(mark))/2, under, mark)
			numbers = append(numbers, pegNumber(stool))
		}
	}
	if column == 0 && numbers != nil { // the board is a list
		under = mark + ": stool " + strings.Join(numbers, ", ")
	}
	return s.DrawMoved(b, cheeseWords, moved) + under + "\n"
}

// aroundDisks is the other lines of a picture: the tips, the base and the labels.
const aroundDisks = 3

// DrawWithGoal is Draw under an empty line, with the goal beside it as withGoal sets it.
func (s Screen) DrawWithGoal(b, goal *Board) (_ string, isBeside bool) {
	column, _ := s.fit(b, cheeseWords, textAround+aroundDisks)
	return s.withGoal("\n"+s.Draw(b, cheeseWords), column, goal)
}

// withGoal sets a goal that is no tower beside the picture of a board, whose columns are
// given. The picture has one more line on top. If there is no room it stays as it is.
func (s Screen) withGoal(picture string, column int, goal *Board) (_ string, isBeside bool) {
	const gap = 4
	left := column*goal.Pegs() + gap
	s.Columns -= left
	goalColumn, growth := s.fit(goal, cheeseWords, 0)
	if _, isTower := goal.Tower(); isTower || column == 0 || goalColumn == 0 {
		return picture, false
	}
	return sideBySide(picture, left, " Goal:\n"+s.drawPicture(goal, cheeseWords, goalColumn, growth, 0, 0)), true
}

// drawGoal draws one that is no tower on lines of its own.
func (s Screen) drawGoal(goal *Board) string {
	if _, isTower := goal.Tower(); isTower {
		return ""
	}
	return "Goal:\n" + s.Draw(goal, cheeseWords)
}

// fit returns the width of a stool's column, or 0 if no picture fits. Each disk
// is two cells wider than the last if there is room, else one.
func (s Screen) fit(b *Board, w Words, otherLines int) (column, growth int) {
	narrowest := max(widestLabel(b, w), 5)
	for _, growth := range []int{2, 1} {
		width := max(diskWidth(b.Disks(), growth), narrowest) | 1 // odd, so that the pole is in the middle
		column := width + 2
		if column*b.Pegs() <= s.Columns && b.Disks()+otherLines <= s.Lines {
			return column, growth
		}
	}
	return 0, 0
}

func diskWidth(disk, growth int) int { return 3 + (disk-1)*growth }

func widestLabel(b *Board, w Words) (width int) {
	for peg := range b.Pegs() {
		width = max(width, widthOf(w.Label(peg)))
	}
	return width
}

// drawPicture leaves out the lifted disk and marks the moved one. Either may be 0.
func (s Screen) drawPicture(b *Board, w Words, column, growth, lifted, moved int) string {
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
			stack := b.Stack(peg)
			if level >= len(stack) || stack[level] == lifted {
				return "│", 1
			}
			disk, width := s.drawDisk(stack[level], diskWidth(stack[level], growth))
			if stack[level] == moved {
				return "»" + strings.ReplaceAll(disk, "█", "▒") + "«", width + 2
			}
			return disk, width
		})
	}
	row(func(int) (string, int) {
		side := strings.Repeat("━", column/2-1)
		return side + "┷" + side, column - 2
	})
	row(func(peg int) (string, int) { return w.Label(peg), widthOf(w.Label(peg)) })
	return picture.String()
}

// rainbow holds colours of the 256-colour palette. Each stands out on white and on black, and
// is light enough for black numerals.
var rainbow = []int{196, 202, 136, 100, 64, 29, 31, 33, 63, 135, 201, 198}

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

func (s Screen) drawLines(b *Board, w Words, moved int) string {
	var lines strings.Builder
	labelWidth := widestLabel(b, w)
	for peg := range b.Pegs() {
		label := fmt.Sprintf("%s %*s:", w.Peg, labelWidth, w.Label(peg))
		disks := listDisks(b.Stack(peg), false)
		var mark string
		if moved != 0 && b.Top(peg) == moved {
			mark = "«"
		}
		if widthOf(label)+len(disks)+widthOf(mark) > s.Columns {
			disks = listDisks(b.Stack(peg), true)
		}
		lines.WriteString(label + disks + mark + "\n")
	}
	return lines.String()
}

// heading writes runs of disks as 30..1, if the line would be too long without.
func (p Puzzle) heading() string {
	size := fmt.Sprintf("%s, %d pegs: ", plural(p.Disks(), "disk"), p.Pegs())
	if line := fmt.Sprint(size, p.Start, " to ", p.Goal); len(line) <= 80 {
		return line
	}
	return size + withRuns(p.Start) + " to " + withRuns(p.Goal)
}

// A boardDrawer draws the board after a move. At the start the move and its number are zero.
type boardDrawer func(room Screen, b *Board, number int64, m Move) string

func moveCaption(w Words, number int64, length *big.Int, m Move) string {
	const longest = 30 // digits
	count := fmt.Sprintf("Move %d of %s: ", number, roundedTo(length, longest))
	if number == 0 {
		return count + "the start\n"
	}
	if m.Disk != anyDisk {
		count += fmt.Sprintf("%s %d, ", w.Disk, m.Disk)
	}
	return count + w.Label(m.From) + " -> " + w.Label(m.To) + "\n"
}

// boardFrames has a frame for the start, and one after each move. They share their boards,
// as a board may be large and many frames are kept.
func boardFrames(start *Board, moves iter.Seq[Move], draw boardDrawer) iter.Seq[Frame] {
	const mostShared = 256
	frame := func(from *Board, since []Move, number int64) Frame {
		return Frame{Draw: func(room Screen) string {
			b := from.Clone()
			var last Move
			for _, last = range since {
				b.mustApply(last)
			}
			return draw(room, b, number, last)
		}}
	}
	return func(yield func(Frame) bool) {
		if !yield(frame(start, nil, 0)) {
			return
		}
		from, now := start, start.Clone()
		var since []Move
		var number int64
		for m := range moves {
			if len(since) == mostShared {
				from, since = now.Clone(), nil
			}
			now.mustApply(m)
			since = append(since, m)
			number++
			if !yield(frame(from, since, number)) {
				return
			}
		}
	}
}
