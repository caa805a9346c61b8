package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"math/big"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"
)

// The verify command: a verdict on each file, or with -batch on each record, and the show
// of one list.

// A VerifyCommand gives a verdict on each file, or on each record.
type VerifyCommand struct {
	Verifier
	Out, ErrOut *bufio.Writer
	Format      string
	Field       string
	Records     bool   // each file is a batch of them
	Show        string // of a batch: "summary", "records", or "" for what suits the format
	Animate     bool
	Viewer      Viewer
	ErrScreen   Screen
	Batch

	severalFiles bool
	distances    *Distances
	summary      *summary
	saidNotUTF8  bool
	status       int
}

// Prepare comes before Run. It is told whether the standard input is a terminal.
func (c *VerifyCommand) Prepare(files []string, atTerminal bool) error {
	c.severalFiles = len(files) > 1
	if err := c.takeField(); err != nil {
		return err
	}
	if err := c.checkFlags(atTerminal && files[0] == "-"); err != nil {
		return err
	}
	c.showsSummary = c.Show == "summary" || c.Records && c.Show == "" && c.Format == "text"
	c.distances = NewDistances(quick)
	c.Grouping = Grouping{strings.ToLower(c.By), map[string]bool{}}
	for _, name := range c.byFields() {
		if c.showsSummary && c.Format != "text" && named(figures, name).key != "" {
			return usagef("-by %s: the summary has a key of that name; rename the field, or use -format text", name)
		}
	}
	if c.Puzzles != "" {
		err := c.loadSet(c.Verifier)
		if errors.Is(err, errNotUTF8) { // whose advice is to pipe it
			return usagef(`-puzzles %s: it is not UTF-8 text; if PowerShell's > wrote it, let cmd write it, `+
				`as in cmd /c "toah generate > set.jsonl"`, c.Puzzles)
		}
		if err != nil {
			return err
		}
	}
	c.summary = newSummary(c.set)
	return nil
}

// takeField makes -field a pattern of headings, or else the path of the answer.
func (c *VerifyCommand) takeField() error {
	field := strings.ReplaceAll(c.Field, strings.ToUpper(idMark), idMark)
	switch marks := strings.Count(field, idMark); {
	case marks > 1 || marks == 1 && (c.Puzzles == "" || c.Map["answer"] != ""):
		return usagef("a pattern in -field has %s once; it needs -puzzles, and cannot go with -map answer", idMark)
	case marks == 1:
		c.Pattern = newPattern(strings.ToValidUTF8(field, "\ufffd"))
	case field != "":
		if err := c.Map.Set("answer=" + field); err != nil {
			return usagef("-field is short for -map answer=PATH: %w", err)
		}
	}
	return nil
}

// checkFlags refuses those that do not go together. A file may give the puzzle, but nobody types such a file.
func (c *VerifyCommand) checkFlags(isTyped bool) error {
	p, err := c.Spec.Resolve()
	switch {
	case c.Animate && (c.Records || c.severalFiles || c.Format != "text"):
		return usagef("-animate plays one list, so it cannot go with -batch, several files, or a -format other than text")
	case !c.Records && (len(c.Map) > 0 || c.By+c.Puzzles+c.Show != ""):
		return usagef("-field, -map, -by, -show and -puzzles go with -batch")
	case c.Records && !c.Spec.hasPosition(): // each record has its own size
	case err != nil && (err != errNoDisks || isTyped):
		return err
	case err == nil && c.Hints.Names != nil && len(c.Hints.Names) != p.Pegs():
		return namesDoNotFit(c.Hints.Names, p)
	}
	return nil
}

// Run reads the files in turn, where "-" is stdin.
func (c *VerifyCommand) Run(ctx context.Context, files []string, stdin io.Reader) error {
	if c.Format == "csv" && !c.showsSummary {
		writeCSVRow(c.Out, c.columns())
	}
	for _, file := range files {
		if err := c.runFile(ctx, file, stdin); err != nil {
			return err
		}
	}
	if err := c.requireBy(); err != nil {
		return err
	}
	if c.showsSummary {
		if err := c.summary.requireGround(); err != nil {
			return err
		}
		c.writeSummary()
	} else if c.Format == "text" && c.severalFiles && !c.Records {
		fmt.Fprintf(c.Out, "\n%d files: %s\n", len(files), c.summary.total.inWords())
	}
	return exitError{status: c.status}
}

func (c *VerifyCommand) runFile(ctx context.Context, file string, stdin io.Reader) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	// Opening, reading and checking can all take long, and Ctrl-C does not wait.
	marks := ahead(ctx, 64, c.marks(ctx, file, stdin))
	for {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case m, more := <-marks:
			if !more || ctx.Err() != nil {
				return context.Cause(ctx)
			}
			if !c.Records && m.lacksDisks {
				return errNoDisks
			}
			if c.showsSummary && m.spoils != nil {
				m.refusal = m.spoils
			}
			if m.refusal != nil {
				return usagef("%s cannot be marked: %v", excerpt(file), m.refusal)
			}
			m.File = file
			if err := c.report(ctx, m); err != nil {
				return err
			}
		}
	}
}

// marks yields one for the file or for each record, and one for what stops the reading.
func (c *VerifyCommand) marks(ctx context.Context, name string, in io.Reader) iter.Seq[mark] {
	return func(yield func(mark) bool) {
		fail := func(err error) {
			if errors.As(err, new(exitError)) {
				yield(mark{refusal: err})
				return
			}
			p, _ := c.Spec.Resolve()
			yield(mark{Verdict: unreadable(p, &ReadError{Reason: err.Error()}), group: c.groupOf(record{}, nil, false)})
		}
		if name != "-" {
			file, err := os.Open(name)
			if err != nil {
				fail(withoutPath(err))
				return
			}
			defer file.Close()
			in = file
		}
		stopWaiting := c.tellOfWait(name, in)
		defer stopWaiting()
		if !c.Records {
			text, err := readText(in)
			stopWaiting()
			if err == errTooLarge && name == "-" && sizeOf(in) == 0 {
				err = fmt.Errorf("%w; if a program never ends, put %q after it", err, cutShort())
			}
			if err != nil {
				fail(err)
			} else {
				yield(mark{Verdict: c.Judge(text)})
			}
			return
		}
		var err error
		number := 0
		// Decoding a record takes as long as checking it, so the two overlap.
		for r := range ahead(ctx, 4, func(use func(decodedRecord) bool) { err = c.records(in, use) }) {
			stopWaiting()
			if !r.isGap {
				number++
			}
			for _, m := range c.mark(r, c.Verifier) {
				m.Record = number
				if !yield(m) {
					return
				}
			}
		}
		if err != nil {
			fail(err)
		}
	}
}

// tellOfWait says what the standard input is waited for, unless it is stopped in time. A pipe
// swallows a program's question, and then toah would seem to hang. Nothing is redrawn, as the user
// may be typing.
func (c *VerifyCommand) tellOfWait(name string, in io.Reader) (stop func()) {
	const patience = 2 * time.Second
	say := func(text string) {
		if name == "-" && c.ErrScreen.Terminal && !c.ErrScreen.isAway() {
			c.ErrScreen.file.WriteString(text) // ErrOut is another goroutine's
		}
	}
	if screenOf(in).Terminal {
		what := `moves, one a line, like "1 3"`
		if c.Records {
			what = "records"
		}
		say(fmt.Sprintf("toah: type the %s. End with %s.\n", what, endOfTyping()))
		return func() {}
	}
	timer := time.AfterFunc(patience, func() {
		say(fmt.Sprintf("toah: waiting for your program. If it has asked a question, type the answer.\n"+
			"      If it never ends, put %q after it.\n", cutShort()))
	})
	return func() { timer.Stop() }
}

// endOfTyping names the keys that end a terminal's input.
func endOfTyping() string {
	if runtime.GOOS == "windows" {
		return "Ctrl-Z and Enter"
	}
	return "Ctrl-D"
}

// cutShort is what ends a program's output early. Windows has no head, but PowerShell has its like.
func cutShort() string {
	if runtime.GOOS == "windows" {
		return "| select -First 1000"
	}
	return "| head -1000"
}

func (c *VerifyCommand) report(ctx context.Context, m mark) error {
	if m.isGap {
		c.summary.enrol(m)
		return nil
	}
	m.measure(c.distances)
	if c.Animate && m.Outcome != Unreadable {
		if _, err := c.Viewer.Play(ctx, m.show()); err != nil {
			return err
		}
		c.Out.WriteString("\n")
	}
	m.fillGroup(m.group)
	if c.By != "" && m.Record > 0 {
		m.By = strings.Join(valuesOf(m.group), ",")
	}
	c.status = max(c.status, m.Outcome.exitStatus())
	if m.notUTF8 && !c.saidNotUTF8 {
		c.saidNotUTF8 = true
		const warning = `toah: %s is not UTF-8, so some letters are shown as bytes like \xe9; save it as UTF-8`
		fmt.Fprintf(c.ErrOut, warning+"\n", printable(m.File))
	}
	switch {
	case c.showsSummary:
		c.summary.add(m)
	case c.Format == "json":
		json.NewEncoder(c.Out).Encode(m.Verdict) // a failed write shows at the flush
	case c.Format == "csv":
		writeCSVRow(c.Out, m.cells(c.columns()))
	case c.Records:
		if m.Record > 0 {
			fmt.Fprintf(c.Out, "%s:\n", c.heading(m))
		}
		c.writeInWords(m.Verdict, false)
		c.Out.WriteString("\n")
	default:
		c.summary.total.add(m.Verdict)
		c.writeInWords(m.Verdict, c.severalFiles)
	}
	return c.Out.Flush()
}

// writeInWords breaks a long line between its words, where a terminal would break it anywhere.
func (c *VerifyCommand) writeInWords(v Verdict, several bool) {
	var text strings.Builder
	v.writeText(&text, several)
	screen := c.Viewer.Screen.Now()
	for _, line := range linesOf(text.String()) {
		if screen.Terminal {
			line = hanging(line, screen.Columns)
		}
		fmt.Fprintln(c.Out, line)
	}
}

// heading names a record as its owner would know it.
func (c *VerifyCommand) heading(m mark) string {
	var parts []string
	if c.severalFiles || m.Record == 0 {
		parts = append(parts, m.File)
	}
	for _, l := range m.group {
		if c.By != "" && l.value != "" && (l.name != "id" || l.isOwn) {
			parts = append(parts, l.name+" "+l.value)
		}
	}
	if id := unquote(string(m.ID)); id != "" && id != "null" {
		parts = append(parts, "id "+id)
	} else if m.Record > 0 {
		parts = append(parts, fmt.Sprint("record ", m.Record))
	}
	return printable(strings.Join(parts, ", "))
}

// writeSummary puts the notes under a table, or else on standard error.
func (c *VerifyCommand) writeSummary() {
	notes, notesOut := c.summary.notes(c.heading), c.ErrOut
	switch c.Format {
	case "json":
		c.summary.writeJSON(c.Out)
	case "csv":
		c.summary.writeCSV(c.Out, c.byFields())
	default:
		c.summary.writeTable(c.Out, c.byFields())
		notesOut = c.Out
		if notes != nil {
			c.Out.WriteString("\n")
		}
	}
	for _, line := range notes {
		fmt.Fprintln(notesOut, line)
	}
}

// columns are the JSON keys that a verdict can have in this run.
func (c *VerifyCommand) columns() []string {
	return slices.DeleteFunc(slices.Clone(verdictKeys), func(key string) bool {
		isOfRecords := slices.Contains([]string{"record", "id", "pegs", "disks", "api"}, key)
		return isOfRecords && !c.Records || key == "by" && c.By == ""
	})
}

// show has the board after each legal move, and then the fault, if there is one. It lingers there,
// and at the first wasted move.
func (v Verdict) show() Show {
	words := Words{"disk", "peg", v.list.Label}
	length := big.NewInt(int64(max(v.list.Len(), v.BadMove)))
	isWasted := func(number int64) bool { return number > 0 && number == int64(v.FirstWasted) }
	drawUnder := func(caption string, room Screen, b *Board, moved int) string {
		const captionLines = 2 // so that the board keeps still
		caption += strings.Repeat("\n", max(captionLines-strings.Count(caption, "\n"), 0))
		return caption + room.less(strings.Count(caption, "\n")).DrawMoved(b, words, moved)
	}
	drawMove := func(room Screen, b *Board, number int64, m Move) string {
		caption := moveCaption(words, number, length, m)
		if isWasted(number) {
			caption += wrapped("This is the first that does not bring the goal nearer.", room.Columns)
		}
		return drawUnder(caption, room, b, m.Disk)
	}
	drawFault := func(room Screen) string {
		caption := wrapped(fmt.Sprintf("Move %d is illegal: %s", v.BadMove, printable(v.Reason)), room.Columns)
		if m, isWhole := v.illegalMove(); isWhole {
			caption = moveCaption(words, int64(v.BadMove), length, m) + caption
		}
		return drawUnder(caption, room, v.board, 0)
	}
	frames := func(yield func(Frame) bool) {
		var number int64
		for frame := range boardFrames(v.puzzle.Start, v.legalMoves, drawMove) {
			frame.Holds = isWasted(number)
			if !yield(frame) {
				return
			}
			number++
		}
		if v.Outcome == Illegal {
			yield(Frame{Draw: drawFault, Holds: true})
		}
	}
	return Show{Title: v.puzzle.heading(), Frames: frames, Unit: "move"}
}

// legalMoves yields those before any fault, each with its disk and both its pegs.
func (v Verdict) legalMoves(yield func(Move) bool) {
	b := v.puzzle.Start.Clone()
	for i := range v.Length {
		listed, _ := v.list.Move(i)
		made, _ := b.Apply(withSource(b, listed))
		if !yield(made) {
			return
		}
	}
}

// illegalMove is not whole if the list jumps to a board, or names only a disk that is not there.
func (v Verdict) illegalMove() (m Move, isWhole bool) {
	if v.Length == v.list.Len() {
		return m, false
	}
	m, _ = v.list.Move(v.Length)
	m = withSource(v.board, m)
	return m, m.From != unsaid
}
