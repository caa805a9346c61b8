package main

import "fmt"

const positionHelp = `
Pegs count from 1 and disk 1 is the smallest. A position lists the pegs, each
bottom to top, with - for an empty one: 4,3/-/2,1. It sets both numbers.
`

// helpTexts has a page for each command, and the overview under "".
var helpTexts = map[string]string{
	"": `toah is the Tour of Anne Hoy: the Towers of Hanoi on any number of pegs.

Usage: toah COMMAND [flags]

  play      play the puzzle, with undo, hints and saved games
  solve     list or watch the best known solution
  search    follow breadth-first, depth-first, best-first or A* search,
            or prove a tour shortest
  verify    check lists of moves
  help      show this page, or with a command its flags
  version   show the version

Examples:
  toah play -n 5
  toah solve -stools 4 -n 12 -animate -delay 0.3
  toah search -pegs 3 -disks 4 -algo bfs
  toah solve -pegs 3 -n 4 | toah verify -n 4

Exit status: 0 done, 1 the answer is no or output failed, 2 wrong call or
unreadable input, 3 stopped at a limit, 130 interrupted.
`,

	"play": `Usage: toah play [flags]

Play the puzzle, a line at a time, from a terminal or a pipe.

  -n, -disks N        cheeses, 0 to 10000 (default 5)
  -stools, -pegs N    stools, 3 to 100 (default 4)
  -from, -to WHERE    start and goal, each a stool or a position
                      (default: the first stool and the last)
  -load FILE          go on with a saved game
  -delay SECONDS      pause between the moves of finish (default 0.5)
` + positionHelp + "\n" + consoleHelp + `
Examples:
  toah play -n 5
  toah play -from 4,3/-/2,1 -to 2
`,

	"solve": `Usage: toah solve [flags]

Show the Frame–Stewart tour from tower to tower. It is the shortest on three
and four stools, and the best known on more.

  -n, -disks N        cheeses, 0 to 10000 (default 8)
  -stools, -pegs N    stools, 3 to 100 (default 4)
  -from, -to STOOL    start and goal (default: the first stool and the last)
  -count              print only the number of moves
  -animate            draw the board after each move
  -delay SECONDS      pause between boards, like 0.3 or 300ms (default 0.5)
  -format FORMAT      text (default), pairs (FROM TO on each line) or json

Examples:
  toah solve -stools 4 -n 12 -animate -delay 0.3
  toah solve -stools 3 -n 64 -count
  toah solve -n 6 -format pairs
`,

	"search": `Usage: toah search [flags]

Search for a solution, and print the trace, the solution and the totals.

  -n, -disks N        disks, 0 to 10000 (default 3)
  -pegs, -stools N    pegs, 2 to 100 (default 3)
  -from, -to WHERE    start and goal, each a peg or a position
                      (default: the first peg and the last)
` + searchChoices() + `  -trace LEVEL        none, progress, steps (each state expanded), full (each
                      successor too) or auto (default: 500 steps, then progress)
  -format FORMAT      text (default), pairs or json; with those two there is
                      no trace unless asked for, and it goes to standard error
  -max-states N       stop with exit 3 after expanding N states
  -max-memory SIZE    stop with exit 3 at this much memory (default 2GiB)
  -svg FILE           draw the search on the graph of up to 4096 states
` + positionHelp + `
A line of the trace is a state taken from the frontier: its depth, the states
left waiting, the move that led to it, and how many of its successors went on
the frontier (new) or were dropped (seen).

Examples:
  toah search -pegs 3 -disks 4 -algo bfs
  toah search -from 4,3/-/2,1 -to 2 -algo astar -trace full
  toah search -disks 5 -algo all -svg searches.svg
  toah search -pegs 5 -disks 16 -algo prove
`,

	"verify": `Usage: toah verify [flags] [FILE...]

Replay each list of moves (standard input without a file, or for -) and give a
verdict: solved (exit 0), unfinished or illegal (1), or unreadable (2). The exit
status is the highest of them.

A list may be pairs (1 3), letters (A C), arrows (A->C), sentences, a CSV or
Markdown table with a header, brackets ([[1, 0, 2], ...]), JSON, or a whole
reply with prose around it, up to 256 MiB. Of several bracketed lists or tables
the last is the answer. Pegs are numbers from 1 (from 0 if the list names peg
0), letters from A, or left, middle and right.

  -n, -disks N        disks, 0 to 10000 (needed, unless a position gives it)
  -pegs, -stools N    pegs, 3 to 100 (default 3)
  -from, -to WHERE    start and goal, each a peg or a position
                      (default: the first peg and the last)
  -names A,B,C        the list's own names for the pegs, in order
  -columns ROLES      the order of values in a move with no header: from, to,
                      disk and step, as in from,to,disk (default [disk,]from,to)
  -lines FIRST-LAST   read only these lines; either end may be left out
  -format FORMAT      text (default) or json (an object for each file)
` + positionHelp + `
Examples:
  toah verify -n 3 moves.txt
  toah verify -n 8 -names src,tmp,dst -format json answers/*.txt
  toah solve -pegs 3 -n 4 | toah verify -n 4
`,
}

// searchChoices describes -algo and -heuristic from their tables.
func searchChoices() string {
	const indent = "                      "
	text := "  -algo NAME          the search:\n"
	for _, a := range algorithms {
		text += fmt.Sprintf("%s%-7s %s\n", indent, a.Name, a.Summary)
	}
	text += indent + "all     each that applies, in one table\n"
	text += "  -heuristic NAME     the score that guides a search:\n"
	for _, h := range heuristics {
		text += fmt.Sprintf("%s%-10s %s", indent, h.Name, h.Summary)
		for _, a := range algorithms {
			if a.Heuristic == h {
				text += " (default of " + a.Name + ")"
			}
		}
		text += "\n"
	}
	return text
}
