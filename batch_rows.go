package main

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Bytes become records, from CSV or JSON as people save them. Rows of CSV are written
// here too, so that a spreadsheet keeps them as text.

// maxRecord is the size of the largest record of a batch.
const maxRecord = 16 << 20

var (
	errLongRecord = fmt.Errorf("it is larger than the limit of %s for a record", formatSize(maxRecord))
	errNoRecords  = errors.New("it has no records")
	errNoHeader   = errors.New("it is neither JSON nor CSV with a header")
)

// A record is a JSON object or a row of CSV.
type record struct {
	fields   []field
	owner    []field  // the columns that are its writer's own, whatever a puzzle has
	source   string   // of an object
	headings []string // of a row
	damage   error
	ofForm   bool // its row has all of its owner's answers
	isGap    bool // a form's cell with no answer: it has no verdict, but its owner has a mark
	lost     int  // lines that an unclosed quote took with it
}

// readRecords streams a file's records until use returns false. Its error is what
// kept it from reading on. A few title lines may stand above them.
func readRecords(in io.Reader, rank headerRanking, use func(record) bool) error {
	const mostLines, longestHead = 40, 64 << 10
	lines := bufio.NewReaderSize(&lineFeeds{in: in}, 16<<10)
	var head string
	var header csvHeader
	for count := 0; count < mostLines && len(head) < longestHead && header.rank < sureHeader; {
		start := peekLine(lines)
		if header.rank < possibleHeader && opensJSON.Match(start) {
			return readJSON(head, lines, use)
		}
		line, err := readRecordLine(lines)
		if err == io.EOF {
			break
		}
		if strings.Contains(line, "\x00") {
			return errNotUTF8
		}
		if err != nil {
			return err
		}
		head += line
		if !isFiller(line) {
			count++
			header = findHeader(head, rank)
		}
	}
	switch {
	case isFiller(head):
		return errNoRecords
	case header.rank == noHeader:
		return errNoHeader
	}
	return readSheet(io.MultiReader(strings.NewReader(head[header.end:]), lines), header, use)
}

// peekLine drops a byte-order mark, and returns as much of the next line as has come.
func peekLine(lines *bufio.Reader) []byte {
	start, _ := lines.Peek(utf8.UTFMax)
	lines.Discard(len(start) - len(withoutBOM(string(start))))
	buffered, _ := lines.Peek(lines.Buffered())
	line, _, _ := bytes.Cut(buffered, []byte("\n"))
	return line
}

// isFiller reports whether a line is empty or a code fence.
func isFiller(line string) bool {
	line = strings.TrimSpace(line)
	language, isFence := strings.CutPrefix(line, "```")
	return line == "" || isFence && strings.TrimFunc(language, unicode.IsLetter) == ""
}

// A headerRank says how much a row looks like the header of a sheet.
type headerRank int

const (
	noHeader       headerRank = iota
	narrowHeader              // it has two names, and neither is the list's
	namelessHeader            // or it has more
	possibleHeader            // it names the list, as a title might
	likelyHeader              // and has other names
	sureHeader                // and one of those is a field that toah knows
)

// A headerRanking ranks a row by its cells, in lower case and without the blank ones.
type headerRanking func(names []string) headerRank

// A csvHeader is the row that names the columns.
type csvHeader struct {
	csvSplitter
	cells []string
	end   int // in the text
	rank  headerRank
}

// findHeader returns the first row that can be the header, unless that proves to
// be a title above a better one. A row lasts as long as its quotes do, so the lines
// in a quoted cell are never rows. Of two separators, the rows below decide.
func findHeader(head string, rank headerRanking) (header csvHeader) {
	buffer := new(bufio.Reader)
	for start := 0; start < len(head); {
		start += span(head[start:], "\n")
		rest := head[start:]
		line := rest[:lineEnd(rest, 0)]
		best := header
		rowSize := len(line)
		isOpen := false
		for _, separator := range ",;\t|" {
			s := csvSplitter{separator, buffer}
			cells, size, err := s.row(rest)
			row := csvHeader{s, cells, min(start+size+1, len(head)), rank(columnNames(cells))}
			fitsBetter := row.rank == best.rank && best.rank > header.rank && row.rowsThatAgree(head) > best.rowsThatAgree(head)
			if (row.rank > best.rank || fitsBetter) && (header.rank < possibleHeader || row.headsRows(head)) {
				best = row
			}
			rowSize = max(rowSize, size)
			isOpen = isOpen || err != nil && strings.Count(line, `"`)%2 == 1
		}
		if isOpen && rowSize == len(line) && header.rank >= possibleHeader {
			return header // the head ends inside a cell
		}
		header = best
		start += rowSize + 1
	}
	return header
}

// rowsThatAgree counts those below a header that have as many cells, if that is several.
func (h csvHeader) rowsThatAgree(head string) (count int) {
	for rest := head[h.end:]; len(h.cells) > 1 && !isBlankText(rest); {
		cells, size, _ := h.row(rest)
		if len(cells) == len(h.cells) {
			count++
		}
		rest = rest[min(size+1, len(rest)):]
	}
	return count
}

// notAHeading matches what an answer may have in it, and a heading has not.
var notAHeading = regexp.MustCompile(`["<>]|^\s*\d`)

// headsRows reports whether a row is made of headings, with a row of cells below it.
func (h csvHeader) headsRows(head string) bool {
	below, _, _ := h.row(head[h.end:])
	return len(below) > 1 && !slices.ContainsFunc(h.cells, notAHeading.MatchString)
}

func columnNames(cells []string) (names []string) {
	for _, cell := range cells {
		if !isBlankText(cell) {
			names = append(names, fieldName(cell))
		}
	}
	return names
}

// readSheet streams the rows below a header.
func readSheet(in io.Reader, header csvHeader, use func(record) bool) error {
	var unread bytes.Buffer // the text of the rows to come, for mending one
	limited := &io.LimitedReader{R: in, N: maxRecord}
	rows := csvSplitter{header.separator, new(bufio.Reader)}.reader(io.TeeReader(limited, &unread))
	ending := errors.New("it has a header, but no records")
	for {
		start := rows.InputOffset()
		cells, err := rows.Read()
		text := string(unread.Next(int(rows.InputOffset() - start)))
		var syntax *csv.ParseError
		switch {
		case limited.N == 0:
			return fmt.Errorf("a record in it is larger than the limit of %s, "+
				"or has a quote that never closes, so the rest was not read",
				formatSize(maxRecord))
		case err == io.EOF:
			return ending
		case errors.As(err, &syntax):
			cells, err = header.mend(strings.TrimLeft(text, "\n"), err)
		case err != nil:
			return err
		}
		limited.N = maxRecord
		if header.isEmptyRow(cells, text) {
			continue
		}
		r := header.record(cells)
		if err != nil {
			r.damage = fmt.Errorf("lines %d to %d below the header are not a row of CSV, as a quote does not close",
				syntax.StartLine, syntax.Line)
			r.lost = syntax.Line - syntax.StartLine
		}
		if !use(r) {
			return nil
		}
		ending = nil
	}
}

// isEmptyRow reports whether a row is no record. In a sheet of one column, quotes
// are all that tells a blank answer from an empty line.
func (h csvHeader) isEmptyRow(cells []string, text string) bool {
	return isFiller(text) || len(h.cells) > 1 && isBlankText(strings.Join(cells, ""))
}

func (h csvHeader) record(cells []string) (r record) {
	r.headings = h.cells
	for i, cell := range cells {
		if i < len(h.cells) {
			r.fields = append(r.fields, textField(h.cells[i], cell))
		} else if !isBlankText(cell) {
			r.damage = fmt.Errorf("it has %d cells, and the header %d; a cell with %q in it needs quotes",
				len(cells), len(h.cells), h.separator)
		}
	}
	return r
}

// repeatsHeader reports whether a row has its own headings for cells, as where two sheets were joined.
func (r record) repeatsHeader() bool {
	isHeading := func(f field, heading string) bool { return fieldName(withoutBOM(f.text)) == fieldName(heading) }
	return len(r.headings) > 1 && slices.EqualFunc(r.fields, r.headings, isHeading)
}

var (
	opensJSON = regexp.MustCompile(`^\s*(\[\s*(\{|\]\s*$|$)|\{\s*(["'}]|\w+:|$))`)
	// recordPart matches what is left of a record, and would not be in a title.
	recordPart = regexp.MustCompile(`[{}"]|\\n|->|\d \d, |\b(answer|response|reply|moves)\W?:`)
)

// readJSON streams an array of objects or a run of them. The lines of the head above
// them are titles, or records that have lost their start.
func readJSON(head string, lines *bufio.Reader, use func(record) bool) error {
	for line := range strings.Lines(head) {
		if recordPart.MatchString(line) && !use(jsonRecord(line)) {
			return nil
		}
	}
	if bytes.TrimSpace(peekLine(lines))[0] == '[' {
		return readJSONArray(lines, use)
	}
	for {
		records, err := readObjects(lines)
		if err == io.EOF {
			return nil
		}
		if err != nil {
			return err
		}
		for _, r := range records {
			if !use(r) {
				return nil
			}
		}
	}
}

// readObjects reads the record that starts on the next line. That is the whole line,
// as a rule; else it is an indented object, several with no break between, or damaged.
func readObjects(lines *bufio.Reader) ([]record, error) {
	line, err := readRecordLine(lines)
	switch {
	case err == errLongRecord && line != "":
		return []record{{damage: err}}, nil
	case err != nil || isFiller(line):
		return nil, err
	}
	if r := jsonRecord(line); r.damage == nil || !strings.HasPrefix(strings.TrimSpace(line), "{") {
		return []record{r}, nil
	}
	text := restOfObject(line, lines)
	if len(text) > maxRecord {
		return []record{{damage: errLongRecord}}, nil
	}
	var records []record
	for decoder := json.NewDecoder(strings.NewReader(text)); decoder.More(); {
		var value json.RawMessage
		if decoder.Decode(&value) != nil {
			return []record{jsonRecord(text)}, nil
		}
		records = append(records, jsonRecord(string(value)))
	}
	return records, nil
}

// restOfObject adds to an object's first line those that are indented under it, or
// open with a key or its closing brace.
func restOfObject(first string, lines *bufio.Reader) string {
	indent := span(first, " \t")
	text := []byte(first)
	for line := first; strings.TrimRight(line, " \n") != first[:indent]+"}"; {
		start, err := lines.Peek(indent + 1)
		if err != nil || len(bytes.Trim(start, " \t\n\"}")) > 0 {
			break
		}
		line, _ = readRecordLine(lines)
		if len(text) <= maxRecord {
			text = append(text, line...)
		}
	}
	return string(text)
}

// readJSONArray stops at any damage, as it cannot tell where the next record starts.
func readJSONArray(in io.Reader, use func(record) bool) error {
	damaged := func(err error) error {
		return fmt.Errorf("its JSON array is damaged, or has a record of over %s, so the rest was not read (%v)",
			formatSize(maxRecord), err)
	}
	limited := &io.LimitedReader{R: in, N: maxRecord}
	decoder := json.NewDecoder(limited)
	decoder.Token()
	if !decoder.More() {
		return errNoRecords
	}
	for decoder.More() {
		var value json.RawMessage
		if err := decoder.Decode(&value); err != nil {
			return damaged(err)
		}
		if !use(jsonRecord(string(value))) {
			return nil
		}
		limited.N = maxRecord
	}
	if _, err := decoder.Token(); err != nil {
		return damaged(err)
	}
	rest, _ := io.ReadAll(io.MultiReader(decoder.Buffered(), limited))
	if !isFiller(string(rest)) {
		return damaged(errors.New("more follows its end"))
	}
	return nil
}

func jsonRecord(text string) record {
	fields, err := jsonFields(text)
	if err == nil && !strings.HasPrefix(strings.TrimSpace(text), "{") {
		err = errors.New("it does not open with {")
	}
	if err != nil {
		return record{damage: fmt.Errorf("%s is not a JSON object (%w)", excerpt(text), err)}
	}
	return record{fields: fields, source: text}
}

// readRecordLine keeps only the start of a line that is too long.
func readRecordLine(lines *bufio.Reader) (string, error) {
	var line []byte
	for {
		part, err := lines.ReadSlice('\n')
		if len(line) <= maxRecord {
			line = append(line, part...)
		}
		switch {
		case err == bufio.ErrBufferFull && len(line) > maxRecord && !bytes.ContainsRune(line[:100], '{'):
			return "", errLongRecord // this is no JSON, so its end is of no use
		case err == bufio.ErrBufferFull:
		case len(line) > maxRecord:
			return string(line[:100]), errLongRecord
		case err == io.EOF && len(line) > 0:
			return string(line), nil
		default:
			return string(line), err
		}
	}
}

// lineFeeds is a stream with each CRLF and lone CR turned into LF.
type lineFeeds struct {
	in      io.Reader
	afterCR bool
}

func (r *lineFeeds) Read(into []byte) (kept int, err error) {
	n, err := r.in.Read(into)
	if !r.afterCR && bytes.IndexByte(into[:n], '\r') < 0 {
		return n, err
	}
	for _, b := range into[:n] {
		isRest := r.afterCR && b == '\n'
		r.afterCR = b == '\r'
		if r.afterCR {
			b = '\n'
		}
		if !isRest {
			into[kept] = b
			kept++
		}
	}
	return kept, err
}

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
