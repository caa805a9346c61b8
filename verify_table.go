package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
)

// This file writes the summary of a batch, in each format.

var summaryKeys = strings.Fields("answers solved shortest illegal unfinished unreadable " +
	"median_first_fault percent_solved missing")

func (s *summary) keysOfFigures() []string {
	if s.set == nil {
		return summaryKeys[:len(summaryKeys)-1]
	}
	return summaryKeys
}

// figures are by key. One that has no value is "".
func figures(t *tally, score score) map[string]string {
	all := map[string]string{"median_first_fault": t.medianFault(), "percent_solved": score.percent()}
	for key, count := range map[string]int{"answers": t.answers, "shortest": t.shortest, "missing": score.missing} {
		all[key] = strconv.Itoa(count)
	}
	for _, outcome := range []Outcome{Solved, Illegal, Unfinished, Unreadable} {
		all[string(outcome)] = strconv.Itoa(t.verdicts[outcome])
	}
	return all
}

func (s *summary) writeJSON(out *bufio.Writer) {
	for _, t := range s.inOrder() {
		var members []string
		for _, l := range t.group {
			name, _ := json.Marshal(l.name)
			value, _ := json.Marshal(l.value)
			if l.isNumber || l.value == "" {
				value = []byte(cmp.Or(l.value, "null"))
			}
			members = append(members, fmt.Sprintf("%s:%s", name, value))
		}
		values := figures(t, s.scoreOf(t))
		for _, key := range s.keysOfFigures() {
			members = append(members, fmt.Sprintf("%q:%s", key, cmp.Or(values[key], "null")))
		}
		fmt.Fprintf(out, "{%s}\n", strings.Join(members, ","))
	}
}

func (s *summary) writeCSV(out *bufio.Writer, headings []string) {
	writeCSVRow(out, slices.Concat(headings, s.keysOfFigures()))
	for _, t := range s.inOrder() {
		cells := make([]string, len(headings))
		for i, l := range t.group[:min(len(t.group), len(cells))] {
			cells[i] = undated(l.value)
		}
		values := figures(t, s.scoreOf(t))
		for _, key := range s.keysOfFigures() {
			cells = append(cells, values[key])
		}
		writeCSVRow(out, cells)
	}
}

func (s *summary) writeTable(out *bufio.Writer, headings []string) {
	keys := s.keysOfFigures()
	keys = slices.Concat(keys[:6], keys[8:], keys[6:8]) // missing stands with the other counts
	titles := map[string]string{"median_first_fault": "median first fault", "percent_solved": "% solved"}
	for _, key := range keys {
		titles[key] = cmp.Or(titles[key], key)
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	row := func(labels []string, values map[string]string) {
		padded := make([]string, len(headings))
		copy(padded, labels)
		var cells []string
		for _, key := range keys {
			cells = append(cells, fmt.Sprintf("%*s", len(titles[key]), cmp.Or(values[key], "-")))
		}
		fmt.Fprintf(table, "%s\t%s\n", strings.Join(padded, "\t"), strings.Join(cells, "  "))
	}
	var names []string
	for _, heading := range headings {
		names = append(names, printable(heading))
	}
	row(names, titles)
	for _, t := range s.inOrder() {
		var labels []string
		for _, l := range t.group {
			labels = append(labels, l.String())
		}
		row(labels, figures(t, s.scoreOf(t)))
	}
	row([]string{"total"}, figures(s.total, s.totalScore()))
	table.Flush()
}

// notes returns what the figures alone would not tell, a line each.
func (s *summary) notes(heading func(mark) string) (lines []string) {
	note := func(count int, noun, format string) {
		if count > 0 {
			lines = append(lines, fmt.Sprintf(format, plural(count, noun)))
		}
	}
	note(s.apiWords[requestFailed], "request", "%s failed.")
	note(s.apiWords[replyCutOff], "answer", "%s ran out of tokens.")
	note(s.totalScore().repeats, "time", "Several answers to one puzzle shared its weight, %s.")
	note(s.total.unjudged, "solved answer", "For %s the fewest moves are not known, so none counts as shortest.")
	note(s.lost, "more line", "%s lost to a quote that does not close, with any records in them.")
	if len(s.unreadable) > 0 {
		lines = append(lines, "Unreadable:")
	}
	for _, m := range s.unreadable {
		lines = append(lines, fmt.Sprintf("  %s%s: %s", heading(m), m.atLine(), printable(m.Reason)))
	}
	note(s.total.verdicts[Unreadable]-len(s.unreadable), "more record", "  and %s; -show records gives every cause")
	return lines
}
