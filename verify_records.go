package main

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
)

// maxRecord is the size of the largest record of a batch.
const maxRecord = 16 << 20

var errLongRecord = fmt.Errorf("it is larger than the limit of %s for a record", formatSize(maxRecord))

// A record is a line of JSON or a row of CSV.
type record struct {
	number int
	fields []field // those that are not null
	damage error
}

type field struct {
	name string // in lower case
	text string
	json json.RawMessage // nil in CSV
}

// readRecords streams a file's records until use returns false. Its error is
// what kept it from reading on. A CSV header is the first row with a column that
// isAnswer accepts; a few title lines may stand above it.
func readRecords(in io.Reader, isAnswer func(name string) bool, use func(record) bool) error {
	const mostTitles = 20
	lines := bufio.NewReaderSize(&lineFeeds{in: in}, 64<<10)
	count := 0
	numbered := func(r record) bool {
		count++
		r.number = count
		return use(r)
	}
	var titles []string
	for len(titles) < mostTitles {
		line, err := readRecordLine(lines)
		if err == io.EOF {
			break
		}
		line = strings.TrimSpace(strings.TrimPrefix(line, "\ufeff"))
		switch {
		case err != nil && err != errLongRecord:
			return err
		case strings.Contains(line, "\x00"):
			return errNotUTF8
		case strings.HasPrefix(line, "[") && titles == nil:
			return errors.New("it is one JSON array; write a record a line, as jq -c '.[]' does")
		case strings.HasPrefix(line, "{"):
			for _, line := range append(titles, line) {
				if isTitle := !strings.ContainsAny(line, `{}"`); !isTitle && !numbered(jsonRecord(line, err)) {
					return nil
				}
			}
			return readJSONRecords(lines, numbered)
		case err != nil:
			return err
		}
		if names, separator := csvHeader(line); slices.ContainsFunc(names, isAnswer) {
			if err := readCSVRecords(lines, names, separator, numbered); err != nil || count > 0 {
				return err
			}
			return errors.New("it has a header, but no records")
		}
		if line != "" {
			titles = append(titles, line)
		}
	}
	if titles == nil {
		return errors.New("it has no records")
	}
	// No column is an answer, so each record will say that.
	rest := io.MultiReader(strings.NewReader(strings.Join(titles[1:], "\n")+"\n"), lines)
	if names, separator := csvHeader(titles[0]); len(names) > 1 && len(titles) > 1 {
		return readCSVRecords(bufio.NewReader(rest), names, separator, numbered)
	}
	return errors.New("it is neither JSON Lines nor CSV with a header that names the list (answer, response, reply, moves or the -field)")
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

func readJSONRecords(lines *bufio.Reader, use func(record) bool) error {
	for {
		line, err := readRecordLine(lines)
		switch {
		case err == io.EOF:
			return nil
		case err != nil && (err != errLongRecord || line == ""):
			return err
		case !isBlankRow([]string{line}) && !use(jsonRecord(line, err)):
			return nil
		}
	}
}

func jsonRecord(line string, damage error) (r record) {
	var object map[string]json.RawMessage
	if damage != nil {
		return record{damage: damage}
	} else if err := json.Unmarshal([]byte(line), &object); err != nil {
		return record{damage: fmt.Errorf("%s is not a JSON object on one line (%w)", excerpt(line), err)}
	}
	for _, name := range slices.Sorted(maps.Keys(object)) {
		if value := string(object[name]); value != "null" {
			r.fields = append(r.fields, field{strings.ToLower(name), unquote(value), object[name]})
		}
	}
	return r
}

// csvHeader splits a line at the separator that it has most of.
func csvHeader(line string) (names []string, separator rune) {
	reader := csv.NewReader(strings.NewReader(strings.ToLower(line)))
	reader.Comma = slices.MaxFunc([]rune(",;\t|"), func(a, b rune) int { return strings.Count(line, string(a)) - strings.Count(line, string(b)) })
	reader.TrimLeadingSpace = reader.Comma != '\t'
	names, _ = reader.Read()
	for i := range names {
		names[i] = strings.TrimSpace(names[i])
	}
	return names, reader.Comma
}

func readCSVRecords(lines *bufio.Reader, names []string, separator rune, use func(record) bool) error {
	limited := &io.LimitedReader{R: lines}
	reader := csv.NewReader(limited)
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	for {
		limited.N = maxRecord
		cells, err := reader.Read()
		var r record
		var syntax *csv.ParseError
		switch {
		case limited.N == 0:
			return fmt.Errorf("a record in it is larger than the limit of %s, or has a quote that never closes", formatSize(maxRecord))
		case err == io.EOF:
			return nil
		case errors.As(err, &syntax):
			r.damage = fmt.Errorf("lines %d to %d below the header are not a row of CSV (%w)", syntax.StartLine, syntax.Line, syntax.Err)
		case err != nil:
			return err
		case isBlankRow(cells):
			continue
		case !isBlankRow(cells[min(len(cells), len(names)):]):
			r.damage = fmt.Errorf("it has %d cells, and the header %d; a cell with %q in it needs quotes", len(cells), len(names), separator)
		}
		for i, cell := range cells[:min(len(cells), len(names))] {
			r.fields = append(r.fields, field{name: names[i], text: cell})
		}
		if !use(r) {
			return nil
		}
	}
}

// isBlankRow also holds for a code fence.
func isBlankRow(cells []string) bool { return strings.Trim(strings.Join(cells, ""), "` \t\n") == "" }

// lineFeeds is a stream with each CRLF and lone CR turned into LF.
type lineFeeds struct {
	in      io.Reader
	afterCR bool
}

func (r *lineFeeds) Read(into []byte) (kept int, err error) {
	n, err := r.in.Read(into)
	for _, b := range into[:n] {
		isRest := r.afterCR && b == '\n'
		if r.afterCR = b == '\r'; r.afterCR {
			b = '\n'
		}
		if !isRest {
			into[kept] = b
			kept++
		}
	}
	return kept, err
}
