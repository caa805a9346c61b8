package main

import (
	"fmt"
	"strings"
)

// The help pages.

const positionHelp = `
Pegs count from 1 and disk 1 is the smallest. A position lists the pegs, each
bottom to top, with - for an empty one: 4,3/-/2,1 or "[[4,3],[],[2,1]]".
It sets both numbers.
`

const watchHelp = `
With -animate, Space pauses, the arrows or Page Up and Page Down step, + and -
change the speed, and q or Esc quits. Home, End, or a number and Enter go to
that frame. In a search, ? asks the class which state is next.
`

// helpPage returns a command's page, or the overview for "".
func helpPage(command string) (page string, found bool) {
	page, found = helpTexts[command]
	return strings.Replace(page, "SEARCH CHOICES\n", searchChoices(), 1), found
}

var helpTexts = map[string]string{
	"": `toah is the Tour of Anne Hoy: the Towers of Hanoi on any number of pegs.

Usage: toah COMMAND [flags]

  play      play the puzzle, with undo, hints and saved games
  solve     list or watch a solution: for a tower, the best known
  search    follow breadth-first, depth-first, best-first or A* search,
            or prove a tour shortest
  verify    check lists of moves, or score a whole class or benchmark
  generate  make random puzzles, with their fewest moves
  help      show this page, or with a command its flags
  version   show the version

Examples:
  toah play -n 5
  toah solve -stools 4 -n 12 -animate -delay 0.3
  toah search -pegs 3 -disks 4 -algo bfs
  toah solve -n 5 | toah verify

Exit status: 0 done, 1 the answer is no or output failed, 2 wrong call or
unreadable input, 3 stopped at a limit, 130 interrupted.
`,

	"play": `Usage: toah play [flags]

Play the puzzle: a line at a time, from a terminal or a pipe, or with the mouse.

  -n, -disks N        cheeses, 0 to 10000 (default 5)
  -stools, -pegs N    stools, 3 to 100 (default 4)
  -from, -to WHERE    start and goal, each a stool or a position
                      (default: the first stool and the last)
  -mouse              click, drag or press single keys; the screen lists them
  -load FILE          go on with a saved game
  -delay SECONDS      pause between the moves of finish (default 0.5)
` + positionHelp + "\n" + consoleHelp + `
Examples:
  toah play -n 5
  toah play -from 4,3/-/2,1 -to 2
`,

	"solve": `Usage: toah solve [flags]

Show a solution, and say whether it is the shortest. From tower to tower it is
the Frame–Stewart tour, the best known. Between other positions it may not be
the shortest; toah search -algo astar would tell.

  -n, -disks N        cheeses, 0 to 10000 (default 8), or a range like 3-8
  -stools, -pegs N    stools, 3 to 100 (default 4)
  -from, -to WHERE    start and goal, each a stool or a position
                      (default: the first stool and the last)
  -count              print only the number of moves
  -explain            show the recursion, its costs and the tour in its phases;
                      with -animate, the calls that have not yet returned
  -split I            park all but I cheeses first, however long that makes it
  -animate            draw the board after each move
  -delay SECONDS      pause between boards, like 0.3 or 300ms (default 0.5)
  -format FORMAT      text (default), pairs (FROM TO on each line) or json
` + watchHelp + positionHelp + `
Examples:
  toah solve -stools 4 -n 12 -animate -delay 0.3
  toah solve -stools 3 -n 4 -explain -animate
  toah solve -n 6 -explain -animate
  toah solve -n 6 -split 2
  toah solve -stools 3 -n 64 -count
  toah solve -from 3/2,1/- -to -/1/3,2 -format pairs
`,

	"search": `Usage: toah search [flags]

Search for a solution, and print the trace, the solution and the totals.

  -n, -disks N        disks, 0 to 10000 (default 3), or a range like 3-8
  -pegs, -stools N    pegs, 2 to 100 (default 3)
  -from, -to WHERE    start and goal, each a peg or a position
                      (default: the first peg and the last)
SEARCH CHOICES
  -animate            show each step: the board, what is tried and what waits;
                      several searches run a race, side by side
  -delay SECONDS      pause between steps, like 0.3 or 300ms (default 0.5)
  -trace LEVEL        none, progress, steps (each state expanded), full (each
                      successor, and what waits) or auto (default: 500 steps,
                      then progress)
  -format FORMAT      text (default), pairs or json; with those two there is
                      no trace unless asked for, and it goes to standard error
  -max-states N       stop with exit 3 after expanding N states
  -max-memory SIZE    stop with exit 3 at this much memory (default 2GiB)
  -svg FILE           draw the search on the graph of up to 4096 states
` + watchHelp + positionHelp + `
A line of the trace is a state taken from the frontier: its depth, the step that
found it, the states left waiting, the move that led to it, and how many of its
successors went on the frontier (new) or were dropped (seen).

Courses mean two things by "best first". best takes the lowest score of all the
states that wait, so it jumps between paths. climb is depth first that tries the
best move first, and backs up from a dead end.

A solution is "the shortest" where the search itself guarantees that. bfs always
does. astar does too, except with the plan score on four pegs or more, which can
guess too high. It has "the fewest possible" moves where the search promised
nothing, but toah knows from elsewhere that no solution is shorter.

Examples:
  toah search -pegs 3 -disks 4 -algo bfs
  toah search -disks 4 -algo best -heuristic misplaced -animate
  toah search -disks 4 -algo bfs,dfs -animate
  toah search -disks 4 -algo best,climb -heuristic misplaced
  toah search -from 4,3/-/2,1 -to 2 -algo astar -trace full
  toah search -disks 4 -algo all -heuristic all
  toah search -algo bfs,dfs -trace steps
  toah search -disks 5 -algo all -svg searches.svg
  toah search -pegs 6 -disks 35 -algo prove
`,

	"generate": `Usage: toah generate [flags]

Print different random puzzles, a JSON object a line, each with its fewest moves
where that is known. verify -batch -puzzles marks the answers against them.

  -n, -disks N        disks, 1 to 10000 (default 5), or a range like 3-8
  -pegs, -stools N    pegs, 3 to 100 (default 3)
  -from, -to WHERE    fix the start or the goal, each a peg or a position
                      (default: both are random)
  -puzzles N          how many, up to 1000000 (default 1)
  -seed N             the same seed gives the same puzzles (default 1)
  -format FORMAT      json (default), or text: a sheet with no answers
  -prompt             add to each line a prompt for a language model
` + positionHelp + `
Examples:
  toah generate -n 6 -puzzles 30 -seed 7
  toah generate -n 3-4 -puzzles 2 -format text
  toah generate -n 8 -pegs 4 -to 4 -puzzles 5
`,

	"verify": `Usage: toah verify [flags] [FILE...]

Replay each list of moves (standard input without a file, or for -) and give a
verdict: solved (exit 0), unfinished or illegal (1), or unreadable (2). The exit
status is the highest of them.

A list may be pairs (1 3), arrows (A->C), sentences, a program's output in any
language, a CSV or Markdown table, brackets ([[1, 0, 2], ...]), JSON, a board
after each move, or a whole reply, up to 256 MiB. In a reply, the last <answer>
tag, "moves = [...]" or "Final answer" is the list. Pegs are numbers from 1
(from 0 if the list names peg 0), letters from A, or the usual names, such as
left, middle and right, or source, auxiliary and destination.

  -n, -disks N        disks, 0 to 10000 (needed, unless a position, a record
                      or toah's own output gives it)
  -pegs, -stools N    pegs, 3 to 100 (default 3)
  -from, -to WHERE    start and goal, each a peg or a position
                      (default: the first peg and the last)
  -names A,B,C        the list's own names for the pegs, in order; -names 0-
                      says that it numbers them from 0
  -columns ROLES      the order of values in a move with no header: from, to,
                      disk and step, as in from,to,disk (default [disk,]from,to)
  -lines RANGES       read only these lines, like 12-40 or 12- or 1-4,6-
  -join               read several lists or tables as parts of one
  -animate            play one list up to its fault, before the verdict
  -delay SECONDS      pause between boards, like 0.3 or 300ms (default 0.5)
  -format FORMAT      text (default), json (an object a verdict) or csv
  -batch              each file is CSV or JSON, with a list in each record
                      and perhaps disks, pegs, from, to and id
  -puzzles FILE       take what a record lacks from the line of FILE, as
                      generate wrote it, that has its id or custom_id; a sheet
                      may then have a column for each puzzle
  -field PATH         the list's field (default: answer, response, reply or
                      moves), or a path, like choices.0.message.content, or the
                      heading of each puzzle's column (default "Puzzle {id}")
  -map NAME=PATH      take id, answer, disks, pegs, from, to or names from a
                      column or a path of your own; once for each
  -by FIELDS          a row of the summary for each value or combination,
                      as in model,disks (default: disks); file and api serve too
  -show WHAT          summary (default in text) or records (in json and csv)
` + watchHelp + positionHelp + `
Examples:
  toah verify -n 3 moves.txt
  python3 tour.py | toah verify -n 6 -stools 4 -animate
  toah verify -batch -puzzles set.jsonl -by student -show records class.csv
  toah verify -batch -puzzles prompts.jsonl -by model,disks replies.jsonl
  toah verify -n 8 -names src,tmp,dst -format json answers/*.txt
  toah solve -n 5 | toah verify
`,
}

// searchChoices describes -algo and -heuristic from their tables.
func searchChoices() string {
	const indent = "                      "
	text := "  -algo NAME          the search, or several to compare, like bfs,dfs,best:\n"
	for _, a := range algorithms {
		text += fmt.Sprintf("%s%-7s %s\n", indent, a.Name, a.Summary)
	}
	text += indent + "all     each that applies, in one table\n"
	text += "  -heuristic NAME     the score, a guess at the moves left; or several:\n"
	for _, h := range heuristics {
		text += fmt.Sprintf("%s%-10s %s", indent, h.Name, h.Summary)
		var users []string
		for _, a := range algorithms {
			if a.Heuristic == h.Name {
				users = append(users, a.Name)
			}
		}
		if users != nil {
			text += " (default of " + strings.Join(users, ", ") + ")"
		}
		text += "\n"
	}
	return text + indent + "all        each of them, in one table\n"
}
