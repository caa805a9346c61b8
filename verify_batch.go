package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"os"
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
	c.distances = NewDistances(quick)
	c.summary = summary{map[string]*tally{}, newTally()}
	c.By, c.seen = strings.ToLower(c.By), map[string]bool{}
	if c.Puzzles != "" {
		set, err := loadPuzzles(c.Puzzles, c.Map)
		if err != nil {
			return usagef("-puzzles %s: %w", c.Puzzles, err)
		}
		c.set, c.answered = set, map[*setPuzzle]bool{}
	}
	if c.Format == "csv" {
		writeCSVRow(c.Out, c.columns())
	}
	for _, file := range files {
		if err := c.runFile(ctx, file, stdin, len(files) > 1); err != nil {
			return err
		}
	}
	switch err := c.requireBy(); {
	case err != nil:
		return err
	case c.Format != "text":
	case c.Records:
		c.summary.writeTable(c.Out, c.byFields())
		if c.set != nil {
			fmt.Fprintf(c.Out, "\n%d of the %s got no answer.\n", len(c.set.puzzles)-len(c.answered), plural(len(c.set.puzzles), "puzzle"))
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
			for r := range ahead(ctx, 4, func(use func(record) bool) { err = c.records(in, use) }) {
				verdict := c.mark(r, c.Verifier)
				number++
				verdict.Record, verdict.lost = number, r.lost
				if !yield(verdict) {
					return
				}
			}
			if err != nil {
				fail(err)
			}
		} else if text, err := readText(in); err != nil {
			fail(err)
		} else {
			yield(c.Judge(text))
		}
	}
}

func (c *VerifyCommand) report(v Verdict, several bool) error {
	const mostCauses = 20 // shown above a summary
	c.status = max(c.status, v.Verdict.exitStatus())
	if c.Format == "text" {
		c.summary.add(v)
	}
	switch {
	case c.Format == "json":
		json.NewEncoder(c.Out).Encode(v) // a failed write shows at the flush
	case c.Format == "csv":
		writeCSVRow(c.Out, v.cells(c.columns()))
	case !c.Records:
		v.writeText(c.Out, several)
	case v.Verdict == Unreadable && c.summary.total.verdicts[Unreadable] <= mostCauses:
		v.writeText(c.Out, several)
	case v.Verdict == Unreadable && c.summary.total.verdicts[Unreadable] == mostCauses+1:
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
		columns = append(columns, "api")
	}
	return columns
}
