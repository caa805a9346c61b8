package main

import (
	"bufio"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
)

// A csvSplitter reads rows as spreadsheets write them, and as people type them.
type csvSplitter struct {
	separator rune
	buffer    *bufio.Reader // for one row after another
}

func (s csvSplitter) reader(in io.Reader) *csv.Reader {
	s.buffer.Reset(in)
	reader := csv.NewReader(s.buffer)
	reader.Comma = s.separator
	reader.FieldsPerRecord = -1
	reader.TrimLeadingSpace = s.separator != '\t'
	return reader
}

// row splits the row at the start of a text, and says how many bytes it takes. A
// quoted cell may hold line breaks. If the quotes do not pair up, the row is its
// first line, and the error says so.
func (s csvSplitter) row(text string) (cells []string, size int, err error) {
	reader := s.reader(strings.NewReader(text))
	cells, err = reader.Read()
	if err == nil {
		return cells, len(strings.TrimSuffix(text[:reader.InputOffset()], "\n")), nil
	}
	line, _, _ := strings.Cut(text, "\n")
	cells, err = s.mend(line, err)
	return cells, len(line), err
}

// mend splits a row that encoding/csv has refused. The refusal stands unless the
// quotes are plainly part of the text, as in 3" tall.
func (s csvSplitter) mend(row string, refusal error) ([]string, error) {
	lazily := func(text string) []string {
		reader := s.reader(strings.NewReader(text))
		reader.LazyQuotes = true
		cells, _ := reader.Read()
		return cells
	}
	row = strings.TrimSuffix(row, "\n")
	line, _, _ := strings.Cut(row, "\n")
	switch {
	case errors.Is(refusal, csv.ErrBareQuote) && slices.Equal(lazily(row), lazily(row+"\n")): // no cell is left open
		return lazily(row), nil
	case s.separator == '\t' && row == line && strings.Count(line, `"`)%2 == 0: // "easy" he said
		return strings.Split(line, "\t"), nil
	}
	return lazily(line), refusal
}

var (
	// takenForAValue matches what a spreadsheet would run as a formula, or a position
	// that it would turn into a date. An apostrophe in front keeps it text.
	takenForAValue = regexp.MustCompile(`^\s*[-=+@]|^\d+/\d+/\d+$`)
	// takenForADate matches the other ways to write one, which an id may look like.
	takenForADate = regexp.MustCompile(`^(?i)(\d+([-/:]\d+|\.\d+\.\d+)[-/:.\d T]*|` +
		`\d+[-/ ]?` + month + `[-/ \d]*|` + month + `[-/ ]?\d[-/, \d]*)$`)
)

const month = `(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|` +
	`aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)`

// undated keeps an id or a name from being turned into a date.
func undated(cell string) string {
	if takenForADate.MatchString(cell) {
		return "'" + cell
	}
	return cell
}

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
