package main

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"os"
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
	c.distances, c.summary = NewDistances(quick), summary{map[string]*score{}, newScore()}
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
			if err := readRecords(in, c.isAnswer, func(r record) bool { return yield(c.check(r, c.Verifier)) }); err != nil {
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
