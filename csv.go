package main

import (
	"bufio"
	"encoding/csv"
	"errors"
	"regexp"
	"strings"
)

// A csvSplitter reads rows as spreadsheets write them, and as people type them.
type csvSplitter struct {
	separator rune
	buffer    *bufio.Reader // for one row after another
}

// row splits the row at the start of a text, and says how many bytes it takes. A
// quoted cell may hold line breaks. If the quotes do not pair up, the row is its
// first line, and the error says so.
func (s csvSplitter) row(text string) (cells []string, size int, err error) {
	read := func(text string, lazy bool) ([]string, int, error) {
		s.buffer.Reset(strings.NewReader(text))
		reader := csv.NewReader(s.buffer)
		reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = s.separator, lazy, s.separator != '\t'
		cells, err := reader.Read()
		return cells, len(strings.TrimSuffix(text[:reader.InputOffset()], "\n")), err
	}
	if cells, size, err = read(text, false); err == nil {
		return cells, size, nil
	}
	line, _, _ := strings.Cut(text, "\n")
	cells, _, _ = read(line, true)
	var syntax *csv.ParseError
	switch {
	case errors.As(err, &syntax) && syntax.Err == csv.ErrBareQuote && syntax.Line == 1: // 3" tall
		err = nil
	case s.separator == '\t' && strings.Count(line, `"`)%2 == 0: // "easy" he said
		cells, err = strings.Split(line, "\t"), nil
	}
	return cells, len(line), err
}

// A csvHeader is the row that names the columns.
type csvHeader struct {
	csvSplitter
	cells  []string
	end    int // in the text
	rating int // 0 if none was found
}

// findHeader reads the rows of a text with each separator in turn, and returns the
// first of those that rate highest.
func findHeader(text, separators string, buffer *bufio.Reader, rate func(cells []string, separator rune) int) (best csvHeader) {
	for _, separator := range separators {
		s := csvSplitter{separator, buffer}
		for start := 0; start < len(text); {
			cells, size, _ := s.row(text[start:])
			start += size + 1
			if rating := rate(cells, separator); rating > best.rating || rating > 0 && rating == best.rating && start < best.end {
				best = csvHeader{s, cells, start, rating}
			}
		}
	}
	best.end = min(best.end, len(text))
	return best
}

var (
	// takenForAValue matches what a spreadsheet would run as a formula, or a position
	// that it would turn into a date. An apostrophe in front keeps it text.
	takenForAValue = regexp.MustCompile(`^\s*[-=+@]|^\d+/\d+/\d+$`)
	// takenForADate matches the other ways to write one, which an id may look like.
	takenForADate = regexp.MustCompile(`^(?i)(\d+([-/:]\d+|\.\d+\.\d+)[-/:.\d T]*|\d+[-/ ]?` + month + `[-/ \d]*|` + month + `[-/ ]?\d[-/, \d]*)$`)
)

const month = `(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)`

// writeCSVRow writes cells that stay text in a spreadsheet. It also quotes the
// separators of other locales, which encoding/csv cannot be asked to do.
func writeCSVRow(out *bufio.Writer, cells []string) {
	for i, cell := range cells {
		if i > 0 {
			out.WriteByte(',')
		}
		text := guarded(cell)
		if strings.ContainsAny(cell, "\",;\t") || cell != strings.TrimSpace(cell) {
			text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
		}
		out.WriteString(text)
	}
	out.WriteByte('\n')
}

// guarded keeps each part of a cell text. A spreadsheet that splits at semicolons
// or tabs starts a cell after each, and there takes quotes for its own.
func guarded(cell string) string {
	var text strings.Builder
	for quotes := ""; ; quotes = `" ` {
		end := strings.IndexAny(cell, ";\t")
		if end < 0 {
			end = len(cell)
		}
		part := printable(cell[:end])
		if takenForAValue.MatchString(strings.Trim(part, quotes)) {
			text.WriteByte('\'')
		}
		text.WriteString(part)
		if end == len(cell) {
			return text.String()
		}
		text.WriteByte(cell[end])
		cell = cell[end+1:]
	}
}
