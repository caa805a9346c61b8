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
	"os"
	"slices"
	"strconv"
	"strings"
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
	c.Field, c.By, c.seen = strings.ToLower(c.Field), strings.ToLower(c.By), map[string]bool{}
	if c.Puzzles != "" {
		if err := c.loadPuzzles(); err != nil {
			return usagef("-puzzles %s: %w", c.Puzzles, err)
		}
	}
	if c.Format == "csv" {
		writeCSVRow(c.Out, c.columns())
	}
	for _, file := range files {
		if err := c.runFile(ctx, file, stdin, len(files) > 1); err != nil {
			return err
		}
	}
	switch err := c.checkBy(); {
	case err != nil:
		return err
	case c.Format != "text":
	case c.Records:
		c.summary.writeTable(c.Out, c.byFields())
		if unanswered := len(c.puzzles) - len(c.answered); c.puzzles != nil {
			fmt.Fprintf(c.Out, "\n%d of the %s got no answer.\n", unanswered, plural(len(c.puzzles), "puzzle"))
		}
	case len(files) > 1:
		fmt.Fprintf(c.Out, "\n%d files: %s\n", len(files), c.summary.total.inWords())
	}
	if c.status != 0 {
		return exitError{status: c.status}
	}
	return nil
}

func (c *VerifyCommand) runFile(ctx context.Context, file string, stdin io.Reader, several bool) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	// Opening, reading and checking can all take long, and Ctrl-C does not wait.
	verdicts := ahead(ctx, 64, c.verdicts(ctx, file, stdin))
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

func (c *VerifyCommand) verdicts(ctx context.Context, name string, in io.Reader) iter.Seq[Verdict] {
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
			var err error
			number := 0
			// Decoding a record takes as long as checking it, so the two overlap.
			for r := range ahead(ctx, 4, func(use func(record) bool) { err = readRecords(in, c.rateHeader, use) }) {
				verdict := c.check(r, c.Verifier)
				number++
				if verdict.Record, verdict.lost = number, r.lost; !yield(verdict) {
					return
				}
			}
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
	if c.status = max(c.status, verdictStatus[v.Verdict]); c.Format == "text" {
		c.summary.add(v)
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

// A Batch says how to take the records of a file. Names are in lower case.
type Batch struct {
	Field   string // the path to the list, or "" for the usual names
	By      string // the fields that the summary goes by, or "" for the disks
	Puzzles string // the file that has the records' puzzles, if any

	puzzles  map[string][]field // by id
	answered map[string]bool
	seen     map[string]bool // the names of the records' fields, and the paths of By that they have
}

// loadPuzzles keeps, of each line, only the fields that a record may need.
func (c *Batch) loadPuzzles() error {
	file, err := os.Open(c.Puzzles)
	if err != nil {
		return withoutPath(err)
	}
	defer file.Close()
	c.puzzles, c.answered = map[string][]field{}, map[string]bool{}
	rate := func(names []string) int {
		if slices.Contains(names, "id") {
			return sureHeader
		}
		return 0
	}
	var problem error
	err = readRecords(file, rate, func(r record) bool {
		id, _ := find(r.fields, "id")
		switch key := id.value(); {
		case r.damage != nil || key == "":
			problem = fmt.Errorf("puzzle %d: %w", len(c.puzzles)+1, cmp.Or(r.damage, errors.New("it has no id")))
		case c.puzzles[key] != nil:
			problem = fmt.Errorf("it has the id %s twice", excerpt(key))
		default:
			c.puzzles[key] = slices.Clone(slices.DeleteFunc(r.fields, func(f field) bool { return f.name == "prompt" && c.Field != f.name }))
		}
		return problem == nil
	})
	return cmp.Or(problem, withoutPath(err))
}

// join gives a record the fields that it lacks from its puzzle, and that puzzle's id.
func (c *Batch) join(r *record) (problem error) {
	for _, name := range []string{"custom_id", "id"} { // an API may add an id of its own
		id, _ := find(r.fields, name)
		if puzzle := c.puzzles[id.value()]; puzzle != nil {
			id.name, c.answered[id.value()] = "id", true
			r.set(id)
			for _, f := range puzzle {
				if own, _ := find(r.fields, f.name); own.value() == "" {
					r.set(f)
				}
			}
			return nil
		} else if id.value() != "" && problem == nil {
			problem = fmt.Errorf("%s has no puzzle with its %s, %s", c.Puzzles, name, excerpt(id.text))
		}
	}
	return cmp.Or(problem, errors.New("it has no id or custom_id, which -puzzles needs"))
}

func (c *Batch) isAnswer(name string) bool {
	if c.Field != "" {
		return c.Field == name || strings.HasPrefix(c.Field, name+".")
	}
	return slices.Contains(answerFields, name)
}

var puzzleFields = []string{"disks", "n", "pegs", "stools", "from", "to", "start", "goal"}

func (c *Batch) rateHeader(names []string) int {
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
func (c *Batch) check(r record, flags Verifier) Verdict {
	if r.adoptEnds(); c.puzzles != nil {
		r.damage = cmp.Or(r.damage, c.join(&r))
	}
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
	if id, found := find(r.fields, "id"); found && id.json != nil {
		v.ID = bytes.ToValidUTF8(id.json, []byte("\ufffd"))
	} else if found {
		v.ID, _ = json.Marshal(id.text)
	}
	if v.puzzle.Start != nil {
		pegs, disks := v.puzzle.Pegs(), v.puzzle.Disks()
		v.Pegs, v.Disks = &pegs, &disks
		r.fields = append([]field{{name: "pegs", text: strconv.Itoa(pegs)}, {name: "disks", text: strconv.Itoa(disks)}}, r.fields...)
	} else if c.By == "" {
		r.fields = nil
	}
	if v.group = c.groupOf(r); c.By != "" {
		v.By = strings.Join(v.group, ",")
	}
	return v
}

// byFields splits By, unless a record has had a field of that very name.
func (c *Batch) byFields() []string {
	if c.seen[c.By] {
		return []string{c.By}
	}
	return columnNames(strings.Split(cmp.Or(c.By, "disks"), ","))
}

// groupOf returns a record's values of By. An API may put one, such as the model's
// name, on the way to the list.
func (c *Batch) groupOf(r record) (values []string) {
	const mostSeen = 1000
	for _, f := range r.fields {
		if len(c.seen) < mostSeen {
			c.seen[f.name] = true
		}
	}
	for _, name := range c.byFields() {
		f, found := find(r.fields, name)
		for i := len(c.Field) - 1; i > 0 && !found; i-- {
			if c.Field[i] == '.' {
				f, found = find(r.fields, c.Field[:i+1]+name)
			}
		}
		if values = append(values, strings.TrimSpace(f.text)); found {
			c.seen[name] = true
		}
	}
	return values
}

// checkBy refuses a field that none of the records has had.
func (c *Batch) checkBy() error {
	for _, name := range c.byFields() {
		if c.By != "" && len(c.seen) > 0 && !c.seen[name] && name != "disks" && name != "pegs" {
			return usagef("-by: no record has the field %s; they have %s", excerpt(name), strings.Join(slices.Sorted(maps.Keys(c.seen)), ", "))
		}
	}
	return nil
}

func (c *Batch) answerIn(r record) (answer string, err error) {
	var names []string
	for _, f := range r.fields {
		if c.isAnswer(f.name) && cmp.Or(c.Field, f.name) == f.name {
			answer, names = f.text, append(names, f.name)
		}
	}
	if len(names) > 1 {
		return "", fmt.Errorf("it has the fields %s; say with -field which holds the list", strings.Join(names, " and "))
	} else if names != nil {
		return answer, nil
	}
	if c.Field != "" {
		if f, found := find(r.fields, c.Field); found {
			return f.text, nil
		}
		return "", fmt.Errorf("it has no field %s, which -field names", excerpt(c.Field))
	}
	if reply, isChat := chatReply(r.source); isChat {
		return reply, nil
	}
	return "", errors.New("it has no field answer, response, reply or moves; say with -field which holds the list")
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
