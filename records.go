package main

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// maxRecord is the size of the largest record of a batch.
const maxRecord = 16 << 20

var errLongRecord = fmt.Errorf("it is larger than the limit of %s for a record", formatSize(maxRecord))

// A record is a JSON object or a row of CSV.
type record struct {
	fields []field // those that are not null
	source string  // of an object
	damage error
	lost   int // lines that an unclosed quote took with it
}

type field struct {
	name string // in lower case
	text string
	json json.RawMessage // nil in CSV
}

// find returns the value at a path like a.b.0.c. A field with that very name wins.
func find(fields []field, path string) (_ field, found bool) {
	for _, f := range fields {
		if f.name == path {
			return f, true
		}
	}
	for _, f := range fields {
		if rest, ok := strings.CutPrefix(path, f.name+"."); ok {
			inner, _ := jsonFields(f.text)
			return find(inner, rest)
		}
	}
	return field{}, false
}

// jsonFields returns the members of an object, or of a list, named by their places.
func jsonFields(text string) (fields []field, err error) {
	add := func(name string, value json.RawMessage) {
		if string(value) != "null" {
			fields = append(fields, field{strings.ToLower(name), unquote(string(value)), value})
		}
	}
	if strings.HasPrefix(strings.TrimSpace(text), "[") {
		var list []json.RawMessage
		err = json.Unmarshal([]byte(text), &list)
		for i, value := range list {
			add(strconv.Itoa(i), value)
		}
		return fields, err
	}
	var object map[string]json.RawMessage
	err = json.Unmarshal([]byte(text), &object)
	for _, name := range slices.Sorted(maps.Keys(object)) {
		add(name, object[name])
	}
	return fields, err
}

var (
	opensJSON = regexp.MustCompile(`^\s*(\[\s*(\{|\]\s*$|$)|\{\s*(["'}]|\w+:|$))`)
	// recordPart matches what is left of a record, and would not be in a title.
	recordPart = regexp.MustCompile(`[{}"]|\\n|->|\d \d, |\b(answer|response|reply|moves)\W?:`)
)

// readRecords streams a file's records until use returns false. Its error is what
// kept it from reading on. A few title lines may stand above them. A CSV header is
// the row that rate likes best.
func readRecords(in io.Reader, rate func(names []string) int, use func(record) bool) error {
	const mostTitles, longestHead = 40, 64 << 10
	lines := bufio.NewReaderSize(&lineFeeds{in: in}, 64<<10)
	var head string
	var header csvHeader
	for count := 0; count < mostTitles && len(head) < longestHead && header.rating < sureHeader; {
		if start, _ := lines.Peek(3); string(start) == "\ufeff" {
			lines.Discard(3)
		}
		start, _ := lines.Peek(lines.Buffered())
		if start, _, _ = bytes.Cut(start, []byte("\n")); header.rating < possibleHeader && opensJSON.Match(start) {
			for title := range strings.Lines(head) {
				if recordPart.MatchString(title) && !use(jsonRecord(title, nil)) {
					return nil
				}
			}
			if bytes.TrimSpace(start)[0] == '[' {
				return readJSONArray(lines, use)
			}
			return readJSONLines(lines, use)
		}
		line, err := readRecordLine(lines)
		if err == io.EOF {
			break
		} else if strings.Contains(line, "\x00") {
			return errNotUTF8
		} else if err != nil {
			return err
		} else if isBlankRow([]string{line}) {
			continue
		}
		head, count = head+line, count+1
		header = findHeader(head, ",;\t|", new(bufio.Reader), func(cells []string, _ rune) int { return rate(columnNames(cells)) })
	}
	switch {
	case head == "":
		return errors.New("it has no records")
	case header.rating == 0:
		return errors.New("it is neither JSON nor CSV with a header that names the list (answer, response, reply, moves or the -field)")
	}
	return readCSVRecords(bufio.NewReader(io.MultiReader(strings.NewReader(head[header.end:]), lines)), header, use)
}

// How much a row looks like a header.
const (
	namelessHeader = 1 + iota // it has several cells, and none names the list
	possibleHeader            // it names the list, as a title might
	likelyHeader              // and has other cells
	sureHeader                // and one of those is a field that toah knows
)

func columnNames(cells []string) (names []string) {
	for _, cell := range cells {
		names = append(names, strings.ToLower(strings.TrimSpace(cell)))
	}
	return names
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

func readJSONLines(lines *bufio.Reader, use func(record) bool) error {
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

// readJSONArray stops at any damage, as it cannot tell where the next record starts.
func readJSONArray(in io.Reader, use func(record) bool) error {
	limited := &io.LimitedReader{R: in, N: maxRecord}
	decoder := json.NewDecoder(limited)
	decoder.Token()
	if !decoder.More() {
		return errors.New("it has no records")
	}
	var err error
	for err == nil && decoder.More() {
		var value json.RawMessage
		if err, limited.N = decoder.Decode(&value), maxRecord; err == nil && !use(jsonRecord(string(value), nil)) {
			return nil
		}
	}
	if err == nil {
		_, err = decoder.Token()
	}
	if rest, _ := io.ReadAll(io.MultiReader(decoder.Buffered(), limited)); err == nil && !isBlankRow([]string{string(rest)}) {
		err = errors.New("more follows its end")
	}
	if err != nil {
		return fmt.Errorf("its JSON array is damaged, or has a record of over %s, so the rest was not read (%v)", formatSize(maxRecord), err)
	}
	return nil
}

func jsonRecord(text string, damage error) record {
	if damage != nil {
		return record{damage: damage}
	}
	fields, err := jsonFields(text)
	if err == nil && !strings.HasPrefix(strings.TrimSpace(text), "{") {
		err = errors.New("it does not open with {")
	}
	if err != nil {
		return record{damage: fmt.Errorf("%s is not a JSON object on one line (%w)", excerpt(text), err)}
	}
	return record{fields: fields, source: text}
}

func readCSVRecords(lines *bufio.Reader, header csvHeader, use func(record) bool) error {
	names, isEmpty := columnNames(header.cells), true
	for number := 1; ; {
		text, err := readCSVRow(lines, header.csvSplitter)
		if err == io.EOF && isEmpty {
			return errors.New("it has a header, but no records")
		} else if err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		var r record
		cells, _, err := header.row(text)
		first, taken := number, strings.Count(strings.TrimSuffix(text, "\n"), "\n")+1
		switch number += taken; {
		case isBlankRow(cells):
			continue
		case err != nil:
			r.damage = fmt.Errorf("lines %d to %d below the header are not a row of CSV, as a quote does not close", first, number-1)
			r.lost = taken - 1
		case !isBlankRow(cells[min(len(cells), len(names)):]):
			r.damage = fmt.Errorf("it has %d cells, and the header %d; a cell with %q in it needs quotes", len(cells), len(names), header.separator)
		}
		for i, cell := range cells[:min(len(cells), len(names))] {
			r.fields = append(r.fields, field{name: names[i], text: cell})
		}
		if isEmpty = false; !use(r) {
			return nil
		}
	}
}

// readCSVRow reads a line, and more while a quoted cell is open.
func readCSVRow(lines *bufio.Reader, s csvSplitter) (string, error) {
	first, err := readRecordLine(lines)
	if err != nil || strings.Count(first, `"`)%2 == 0 {
		return first, err
	} else if _, _, err := s.row(first); err == nil {
		return first, nil
	}
	text := []byte(first)
	for quotes := 1; quotes%2 == 1; {
		line, err := readRecordLine(lines)
		if err == io.EOF {
			break
		} else if text = append(text, line...); err != nil || len(text) > maxRecord {
			return "", cmp.Or(err, fmt.Errorf("a record in it is larger than the limit of %s, or has a quote that never closes, so the rest was not read", formatSize(maxRecord)))
		}
		quotes += strings.Count(line, `"`)
		if quotes%2 == 1 && strings.Contains(line, `"`) {
			if _, _, err := s.row(`"` + line + `"`); err != nil { // this is a row of its own
				break
			}
		}
	}
	return string(text), nil
}

// isBlankRow also holds for a code fence.
func isBlankRow(cells []string) bool {
	text := strings.TrimSpace(strings.Join(cells, ""))
	return text == "" || strings.HasPrefix(text, "```") && !strings.ContainsAny(text, " \n")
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
