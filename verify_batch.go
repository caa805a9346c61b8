package main

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"math"
	"math/big"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A VerifyCommand gives a verdict on each file, or on each record.
type VerifyCommand struct {
	Verifier
	Out     *bufio.Writer
	Format  string
	Records bool // each file is a batch of them
	Batch

	distances *Distances
	summary   summary
	status    int
}

// Run reads the files in turn, where "-" is stdin.
func (c *VerifyCommand) Run(ctx context.Context, files []string, stdin io.Reader) error {
	c.distances, c.summary = NewDistances(quick), summary{map[string]*tally{}, newTally()}
	if c.Format == "csv" {
		writeCSVRow(c.Out, c.columns())
	}
	for _, file := range files {
		if err := c.runFile(ctx, file, stdin, len(files) > 1); err != nil {
			return err
		}
	}
	switch {
	case c.Format != "text":
	case c.Records:
		c.summary.writeTable(c.Out, cmp.Or(c.By, "disks"))
	case len(files) > 1:
		fmt.Fprintf(c.Out, "\n%d files: %s\n", len(files), c.summary.total.inWords())
	}
	if c.status != 0 {
		return exitError{status: c.status}
	}
	return nil
}

func (c *VerifyCommand) runFile(ctx context.Context, file string, stdin io.Reader, several bool) error {
	// Opening, reading and checking can all take long, and Ctrl-C does not wait.
	verdicts := make(chan Verdict, 64) // so that reading goes on during a search
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		defer close(verdicts)
		for verdict := range c.verdicts(file, stdin) {
			if !send(ctx, verdicts, verdict) {
				return
			}
		}
	}()
	for {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case verdict, more := <-verdicts:
			if !more {
				return context.Cause(ctx)
			}
			if !c.Records && verdict.lacksDisks {
				return errNoDisks
			}
			verdict.File = file
			verdict.measure(c.distances)
			if err := c.report(verdict, several); err != nil {
				return err
			}
		}
	}
}

func (c *VerifyCommand) verdicts(name string, in io.Reader) iter.Seq[Verdict] {
	return func(yield func(Verdict) bool) {
		fail := func(err error) {
			p, _ := c.Spec.Resolve()
			yield(unreadable(p, &ReadError{Reason: err.Error()}))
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
		if c.Records {
			number := 0
			err := readRecords(in, c.rateHeader, func(r record) bool {
				verdict := c.check(r, c.Verifier)
				number++
				verdict.Record, verdict.lost = number, r.lost
				return yield(verdict)
			})
			if err != nil {
				fail(withoutPath(err))
			}
		} else if text, err := readText(in); err != nil {
			fail(err)
		} else {
			yield(c.Check(text))
		}
	}
}

func (c *VerifyCommand) report(v Verdict, several bool) error {
	const mostCauses = 20 // shown above a summary
	group := v.By
	if c.By == "" && v.Disks != nil {
		group = strconv.Itoa(*v.Disks)
	}
	if c.status = max(c.status, verdictStatus[v.Verdict]); c.Format == "text" {
		c.summary.add(group, v)
	}
	switch {
	case c.Format == "json":
		json.NewEncoder(c.Out).Encode(v) // a failed write shows at the flush
	case c.Format == "csv":
		writeCSVRow(c.Out, v.cells(c.columns()))
	case !c.Records:
		v.writeText(c.Out, several)
	case v.Verdict == "unreadable" && c.summary.total.verdicts["unreadable"] <= mostCauses:
		v.writeText(c.Out, several)
	case v.Verdict == "unreadable" && c.summary.total.verdicts["unreadable"] == mostCauses+1:
		fmt.Fprintln(c.Out, "(more are unreadable; -format csv gives every cause)")
	}
	return c.Out.Flush()
}

// columns are the JSON keys that a verdict can have in this run.
func (c *VerifyCommand) columns() []string {
	columns := strings.Fields("file verdict length position read_as best_known bad_move line reason fault fewest moves_left first_wasted passed_over")
	if c.By != "" {
		columns = append([]string{"by"}, columns...)
	}
	if c.Records {
		columns = append([]string{"record", "id", "pegs", "disks"}, columns...)
	}
	return columns
}

// A Batch says how to take the records of a file.
type Batch struct {
	Field string // where the list is, or "" for the usual names
	By    string // what the summary goes by, or "" for the disks
}

func (c Batch) isAnswer(name string) bool {
	if c.Field != "" {
		return strings.EqualFold(name, c.Field)
	}
	return slices.Contains(answerFields, name)
}

var puzzleFields = []string{"disks", "n", "pegs", "stools", "from", "to", "start", "goal"}

func (c Batch) rateHeader(names []string) int {
	names = slices.DeleteFunc(names, func(name string) bool { return name == "" })
	switch {
	case !slices.ContainsFunc(names, c.isAnswer):
		return min(max(len(names)-1, 0), namelessHeader)
	case len(names) == 1:
		return possibleHeader
	case !slices.ContainsFunc(names, func(name string) bool { return name == "id" || slices.Contains(puzzleFields, name) }):
		return likelyHeader
	}
	return sureHeader
}

// check gives a verdict on the list in a record, for the record's puzzle.
func (c Batch) check(r record, flags Verifier) Verdict {
	spec, specErr := r.spec(flags.Spec)
	answer, answerErr := c.answerIn(r)
	var v Verdict
	if err := cmp.Or(r.damage, specErr, answerErr); err == nil {
		v = Verifier{spec, flags.Hints}.Check(answer)
	} else {
		var p Puzzle
		if r.damage == nil && specErr == nil {
			p, _ = spec.Resolve()
		}
		v = unreadable(p, &ReadError{Reason: err.Error()})
	}
	if v.puzzle.Start != nil {
		pegs, disks := v.puzzle.Pegs(), v.puzzle.Disks()
		v.Pegs, v.Disks = &pegs, &disks
		v.By = map[string]string{"pegs": strconv.Itoa(pegs), "disks": strconv.Itoa(disks)}[strings.ToLower(c.By)]
	}
	for _, f := range r.fields {
		if f.name == "id" {
			if v.ID = bytes.ToValidUTF8(f.json, []byte("\ufffd")); f.json == nil {
				v.ID, _ = json.Marshal(f.text)
			}
		}
		if c.By != "" && strings.EqualFold(f.name, c.By) {
			v.By = cmp.Or(v.By, strings.TrimSpace(f.text))
		}
	}
	return v
}

func (c Batch) answerIn(r record) (answer string, err error) {
	var names []string
	for _, f := range r.fields {
		if c.isAnswer(f.name) {
			answer, names = f.text, append(names, f.name)
		}
	}
	switch {
	case len(names) > 1:
		return "", fmt.Errorf("it has the fields %s; say with -field which holds the list", strings.Join(names, " and "))
	case names == nil && c.Field != "":
		return "", fmt.Errorf("it has no field %s, which -field names", excerpt(c.Field))
	case names == nil:
		return "", errors.New("it has no field answer, response, reply or moves; say with -field which holds the list")
	}
	return answer, nil
}

// spec returns the record's puzzle. The flags stand in for the parts it lacks.
func (r record) spec(flags PuzzleSpec) (PuzzleSpec, error) {
	own := PuzzleSpec{disks: unset, pegs: unset}
	for _, f := range r.fields {
		text := strings.TrimSpace(f.text)
		if n, err := strconv.ParseFloat(text, 64); err == nil {
			text = strconv.FormatFloat(n, 'g', -1, 64) // a spreadsheet may write 3 as 3.0
		}
		var err error
		switch {
		case text == "":
		case f.name == "disks" || f.name == "n":
			err = setOnce(&own.disks, text, 0, maxDisks)
		case f.name == "pegs" || f.name == "stools":
			err = setOnce(&own.pegs, text, 3, maxPegs)
		case f.name == "from":
			own.from = strings.TrimPrefix(text, "'") // which keeps a cell text
		case f.name == "to":
			own.to = strings.TrimPrefix(text, "'")
		}
		if err != nil {
			return own, fmt.Errorf("%s %s: %w", f.name, excerpt(text), err)
		}
	}
	if isPosition(own.from) || isPosition(own.to) {
		flags.disks, flags.pegs = unset, unset
	}
	spec := flags.Overridden(own)
	_, err := spec.Resolve()
	if err == errNoDisks {
		return spec, errors.New("it has no field disks, n or position, and no -n was given")
	} else if err != nil {
		return spec, errors.New(strings.TrimPrefix(err.Error(), "-"))
	}
	return spec, nil
}

func setOnce(target *int, text string, least, most int64) error {
	n, err := parseNumber(text, least, most)
	if err == nil && *target != unset && *target != int(n) {
		return fmt.Errorf("another field gives %d", *target)
	}
	*target = int(n)
	return err
}

// cells returns the values of some JSON keys, as text.
func (v Verdict) cells(keys []string) (cells []string) {
	var values map[string]json.RawMessage
	encoded, _ := json.Marshal(v)
	json.Unmarshal(encoded, &values)
	for _, key := range keys {
		cell := unquote(string(values[key]))
		if key == "id" && takenForADate.MatchString(cell) {
			cell = "'" + cell
		}
		cells = append(cells, cell)
	}
	return cells
}

// A tally adds up some verdicts.
type tally struct {
	verdicts           map[string]int
	answers            int
	shortest, unjudged int         // of the solved: in the fewest moves; the fewest not known
	faults             map[int]int // how many lists have each bad_move
}

func newTally() *tally { return &tally{verdicts: map[string]int{}, faults: map[int]int{}} }

func (s *tally) add(v Verdict) {
	s.answers++
	s.verdicts[v.Verdict]++
	switch {
	case v.BadMove > 0:
		s.faults[v.BadMove]++
	case v.Verdict != "solved":
	case v.Fewest == nil:
		s.unjudged++
	case v.Fewest.Cmp(big.NewInt(int64(v.Length))) == 0:
		s.shortest++
	}
}

func (s *tally) medianFault() string {
	count, before, sum := s.verdicts["illegal"], 0, 0
	if count == 0 {
		return "-"
	}
	for _, move := range slices.Sorted(maps.Keys(s.faults)) {
		for _, middle := range []int{(count - 1) / 2, count / 2} {
			if before <= middle && middle < before+s.faults[move] {
				sum += move
			}
		}
		before += s.faults[move]
	}
	return strconv.FormatFloat(float64(sum)/2, 'f', -1, 64)
}

func (s *tally) inWords() string {
	var counts []string
	for _, name := range verdictNames {
		if s.verdicts[name] > 0 {
			counts = append(counts, fmt.Sprint(s.verdicts[name], " ", name))
		}
	}
	return strings.Join(counts, ", ")
}

// A summary has a tally for each group of verdicts, and one for them all.
type summary struct {
	groups map[string]*tally
	total  *tally
}

func (s summary) add(group string, v Verdict) {
	if s.groups[group] == nil {
		s.groups[group] = newTally()
	}
	s.groups[group].add(v)
	s.total.add(v)
}

// byValue puts numbers in their order, before other text.
func byValue(a, b string) int {
	value := func(text string) float64 {
		if n, err := strconv.ParseFloat(text, 64); err == nil {
			return n
		}
		return math.Inf(1)
	}
	return cmp.Or(cmp.Compare(value(a), value(b)), strings.Compare(a, b))
}

func (s summary) writeTable(out *bufio.Writer, heading string) {
	names := slices.SortedFunc(maps.Keys(s.groups), byValue)
	label := func(name string) string { return printable(cmp.Or(name, "(none)")) }
	width := len("total")
	for _, name := range append(names, heading) {
		width = max(width, utf8.RuneCountInString(label(name)))
	}
	const layout = "%-*s  %7v  %6v  %8v  %7v  %10v  %10v  %18v\n"
	row := func(name string, s *tally) {
		fmt.Fprintf(out, layout, width, label(name), s.answers, s.verdicts["solved"], s.shortest,
			s.verdicts["illegal"], s.verdicts["unfinished"], s.verdicts["unreadable"], s.medianFault())
	}
	if s.total.verdicts["unreadable"] > 0 {
		out.WriteString("\n")
	}
	fmt.Fprintf(out, layout, width, label(heading), "answers", "solved", "shortest", "illegal", "unfinished", "unreadable", "median first fault")
	for _, name := range names {
		row(name, s.groups[name])
	}
	row("total", s.total)
	if s.total.unjudged > 0 {
		fmt.Fprintf(out, "\nFor %d of the solved the fewest moves are not known, so they do not count as shortest.\n", s.total.unjudged)
	}
}
