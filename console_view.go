package main

import (
	"fmt"
	"strings"
)

// A view is the screen of the mouse game: a title, the board, the status, a
// message and the keys. The board keeps its place whatever the others say.
type view struct {
	Screen
	board  *Board
	lifted int // a cheese, or 0
	over   int // the stool that it, or the arrow keys' pointer, is over; or nowhere
}

const (
	nowhere   = -1
	textLines = 5 // the title above the board, and four below it
	keysHelp  = "Click, drag, or press a stool's number (or arrows and Space). Esc puts back.\n" +
		"u undo   r redo   h hint   f finish   s save   q quit"
)

// picture returns the width of a stool's column, or 0 if the board is a list.
func (v view) picture() (column, growth int) {
	const hand, tips, base, labels = 1, 1, 1, 1
	return v.fit(v.board, textLines+hand+tips+base+labels)
}

// window returns the stools that a list has room for. It turns a page at a time
// to follow the pointer.
func (v view) window() (first, count int) {
	count = max(v.Lines-textLines, 1)
	first = max(v.over, 0) / count * count
	return first, min(count, v.board.Pegs()-first)
}

// stoolAt returns the stool drawn at a cell of the screen, or nowhere.
func (v view) stoolAt(e Event) int {
	row := e.Line - 1 // under the title
	if column, _ := v.picture(); column > 0 {
		if row < 0 || row > v.board.Disks()+3 || e.Column < 0 || e.Column >= column*v.board.Pegs() {
			return nowhere
		}
		return e.Column / column
	}
	if first, count := v.window(); row >= 0 && row < count {
		return first + row
	}
	return nowhere
}

func (v view) draw(title, status, message string) string {
	if v.Lines < textLines+1 || v.Columns < 20 {
		return "Too small.\nEnlarge, or q."
	}
	lines := strings.Split(title+"\n"+v.drawBoard()+status+"\n"+message+"\n"+keysHelp, "\n")
	for i, line := range lines {
		if cells := []rune(line); len(cells) > v.Columns && !strings.Contains(line, "\x1b") {
			lines[i] = string(cells[:v.Columns-1]) + "…"
		}
	}
	return strings.Join(lines, "\n")
}

func (v view) drawBoard() string {
	column, growth := v.picture()
	if column == 0 {
		return v.drawList()
	}
	hand, width := "▼", 1
	if v.lifted != 0 {
		hand, width = v.drawDisk(v.lifted, diskWidth(v.lifted, growth))
	}
	if v.over == nowhere {
		hand = ""
	} else {
		hand = strings.Repeat(" ", v.over*column+(column-width)/2) + hand
	}
	return hand + "\n" + v.drawPicture(v.board, column, growth, v.lifted)
}

// drawList gives a line for each stool. A stack that is too long loses its
// bottom, as play happens at the top.
func (v view) drawList() (text string) {
	first, count := v.window()
	for stool := first; stool < first+count; stool++ {
		stack, pointer, hand := v.board.Stack(stool), " ", ""
		if v.lifted != 0 && v.board.Top(stool) == v.lifted {
			stack = stack[:len(stack)-1]
		}
		if stool == v.over {
			pointer = ">"
		}
		if stool == v.over && v.lifted != 0 {
			hand = fmt.Sprintf("  [%d lifted]", v.lifted)
		}
		label, cheeses := fmt.Sprintf("%s stool %*d:", pointer, len(pegNumber(v.board.Pegs()-1)), stool+1), listDisks(stack, true)
		if excess := len(label+cheeses+hand) - v.Columns; excess > 0 {
			_, top, _ := strings.Cut(cheeses[min(excess+2, len(cheeses)):], " ")
			cheeses = " … " + top
		}
		text += label + cheeses + hand + "\n"
	}
	return text
}
