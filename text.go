package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"math/big"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// What every command says to people: errors with their exit status, and the small
// helpers that read and write numbers, sizes and a user's own text.

const (
	exitNo          = 1
	exitUsage       = 2
	exitPanic       = 2 // as for any Go program
	exitLimit       = 3
	exitInterrupted = 130
)

// An exitError carries its exit status. Any other error exits with exitNo.
type exitError struct {
	status int
	error  // nil if the output has said it all
}

func (e exitError) Unwrap() error { return e.error }

var (
	errQuit        = errors.New("quit")
	errInterrupted = errors.New("interrupted")
	errStateLimit  = errors.New("stopped at the state limit")
	errMemoryLimit = errors.New("stopped at the memory limit")
	errNoSolution  = errors.New("no solution")
	errGaveUp      = errors.New("gave up")
	errOutOfReach  = errors.New("out of reach")
)

// errTooMany is a count that is wrong at one size of a range, and may be right at the next.
var errTooMany = errors.New("too many")

var errNotUTF8 = errors.New("it is not UTF-8 text (it has NUL bytes, as UTF-16 and .xlsx files have); " +
	"if PowerShell's > wrote it, pipe the program into toah instead; or save it as UTF-8, and a spreadsheet as CSV")

func usagef(format string, args ...any) error {
	return exitError{exitUsage, fmt.Errorf(format, args...)}
}

// withoutPath keeps the cause of a file error, for a message that names the
// file in its own way.
func withoutPath(err error) error {
	switch err := err.(type) {
	case *fs.PathError:
		return err.Err
	case *os.LinkError:
		return err.Err
	}
	return err
}

// plural writes a count of any integer type with its noun.
func plural(count any, noun string) string {
	if number := fmt.Sprint(count); number != "1" {
		return number + " " + noun + "s"
	}
	return "1 " + noun
}

// terminalCode matches the escape sequences of ECMA-48.
var terminalCode = regexp.MustCompile(`\x1b(\[[0-?]*[ -/]*[@-~]|\][^\a\x1b\n]*(\a|\x1b\\)|[ -/]*[0-~])`)

// printable spells out control characters and replaces invalid bytes with U+FFFD, so
// that a user's text cannot drive the terminal or break a line.
func printable(text string) string {
	const joiners = "\u00ad\u200c\u200d\u200e\u200f" // and other marks that names are spelled with
	var safe strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) || strings.ContainsRune(joiners, r) {
			safe.WriteRune(r)
		} else {
			safe.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return safe.String()
}

// widthOf counts the cells that some of the program's own text takes on a screen.
func widthOf(line string) int {
	if strings.Contains(line, "\x1b") {
		line = terminalCode.ReplaceAllString(line, "")
	}
	return utf8.RuneCountInString(line)
}

// shortened drops words from the end of a line until it fits. A line in colour is a
// picture, which was drawn to fit.
func shortened(line string, width int) string {
	cells := []rune(line)
	if len(cells) <= width || strings.Contains(line, "\x1b") {
		return line
	}
	kept := string(cells[:max(width, 0)])
	if end := strings.LastIndexByte(kept, ' '); end > 0 {
		return strings.TrimRight(kept[:end], " ,;:") + "…"
	}
	return string(cells[:max(width-1, 0)]) + "…"
}

func linesOf(text string) []string { return strings.Split(strings.TrimSuffix(text, "\n"), "\n") }

func widest(text string) (width int) {
	for _, line := range linesOf(text) {
		width = max(width, widthOf(line))
	}
	return width
}

// wrapEntries fills lines of some width, with a gap between the entries. Each line has one at least.
func wrapEntries(entries []string, gap string, width int) (lines []string) {
	for _, entry := range entries {
		if last := len(lines) - 1; last >= 0 && len(lines[last]+gap+entry) <= width {
			lines[last] += gap + entry
		} else {
			lines = append(lines, entry)
		}
	}
	return lines
}

// wrapped breaks a text between its words. An empty one has no lines.
func wrapped(text string, width int) (lines string) {
	for _, line := range wrapEntries(strings.Fields(text), " ", width) {
		lines += line + "\n"
	}
	return lines
}

// hanging breaks a line between its words, and indents the rest more than its start.
func hanging(line string, width int) string {
	if widthOf(line) <= width {
		return line
	}
	indent := line[:span(line, " ")]
	deeper := indent + "    "
	words := strings.Split(line[len(indent):], " ")
	return indent + strings.Join(wrapEntries(words, " ", width-len(deeper)), "\n"+deeper)
}

// sideBySide sets one text to the right of another, which gets some columns.
func sideBySide(left string, columns int, right string) string {
	lefts, rights := linesOf(left), linesOf(right)
	var text strings.Builder
	for i := range max(len(lefts), len(rights)) {
		var line string
		if i < len(lefts) {
			line = shortened(lefts[i], columns)
		}
		if i < len(rights) {
			line += strings.Repeat(" ", max(columns-widthOf(line), 0)) + rights[i]
		}
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return text.String()
}

// excerpt quotes the start of a user's text.
func excerpt(text string) string {
	const most = 60
	text = strings.TrimSpace(text)
	if len(text) > most {
		text = strings.ToValidUTF8(text[:most], "") + "..."
	}
	return `"` + printable(text) + `"`
}

// shellQuoted spells an argument of a command that the user may copy.
func shellQuoted(text string) string {
	if runtime.GOOS == "windows" {
		return quotedForWindows(text)
	}
	if plainOnUnix.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(printable(text), "'", `'\''`) + "'"
}

// quotedForWindows uses double quotes, as cmd takes no others and PowerShell takes both.
func quotedForWindows(text string) string {
	if plainOnWindows.MatchString(text) {
		return text
	}
	return `"` + strings.ReplaceAll(printable(text), `"`, `""`) + `"`
}

var (
	plainOnUnix    = regexp.MustCompile(`^[\pL\d_./-]+$`)
	plainOnWindows = regexp.MustCompile(`^[\pL\d_./\\:-]+$`)
)

// unquote decodes a JSON string, and leaves anything else as it is.
func unquote(text string) string {
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, `"`) {
		json.Unmarshal([]byte(text), &text)
	}
	return text
}

// opensWith reports whether the first sign of a text is one of these.
func opensWith(text, signs string) bool {
	text = strings.TrimSpace(text)
	return text != "" && strings.Contains(signs, text[:1])
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func isNumber(text string) bool { return text != "" && span(text, "0123456789") == len(text) }

// span returns the length of the start of text that is made of these characters.
func span(text, characters string) int { return len(text) - len(strings.TrimLeft(text, characters)) }

func parseNumber(text string, least, most int64) (int64, error) {
	n, err := strconv.ParseInt(text, 10, 64)
	if most == math.MaxInt64 && (err != nil || n < least) {
		return 0, fmt.Errorf("want a whole number, %d or more", least)
	}
	if err != nil || n < least || n > most {
		return 0, fmt.Errorf("want a whole number from %d to %d", least, most)
	}
	return n, nil
}

const leastCap = 1e6

var sizeUnits = []string{"B", "KiB", "MiB", "GiB", "TiB"}

var sizeSyntax = regexp.MustCompile(`^(\d+(?:\.\d+)?) ?(?:([kmgt])(i?b)?|b)?$`)

// parseSize reads 512MiB, 1.5G (the same as GiB), 500MB (powers of 1000) or a
// number of bytes.
func parseSize(text string) (int64, error) {
	match := sizeSyntax.FindStringSubmatch(strings.ToLower(text))
	if match == nil {
		return 0, errors.New("want a size like 512MiB or 8GiB")
	}
	size, _ := strconv.ParseFloat(match[1], 64)
	base := 1024.0
	if match[3] == "b" {
		base = 1000
	}
	for range strings.Index(" kmgt", match[2]) {
		size *= base
	}
	if size < leastCap || size > 1<<50 {
		return 0, errors.New("want a size from 1MiB to 1024TiB")
	}
	return int64(size), nil
}

func formatSize(bytes int64) string {
	size, unit := float64(bytes), 0
	for ; size >= 1024 && unit+1 < len(sizeUnits); unit++ {
		size /= 1024
	}
	return fmt.Sprintf("%.4g%s", size, sizeUnits[unit])
}

// lineEnd returns the offset of the end of the line that holds an offset.
func lineEnd(text string, offset int) int {
	if i := strings.IndexByte(text[offset:], '\n'); i >= 0 {
		return offset + i
	}
	return len(text)
}

// withoutBOM drops the byte-order mark with which some editors start a file.
func withoutBOM(text string) string { return strings.TrimPrefix(text, "\ufeff") }

// isSlipOf reports whether a word is another with one letter wrong, missing or added, or
// with two swapped.
func isSlipOf(typed, meant string) bool {
	for typed != "" && meant != "" && typed[0] == meant[0] {
		typed, meant = typed[1:], meant[1:]
	}
	for typed != "" && meant != "" && typed[len(typed)-1] == meant[len(meant)-1] {
		typed, meant = typed[:len(typed)-1], meant[:len(meant)-1]
	}
	isSwap := len(typed) == 2 && meant == typed[1:]+typed[:1]
	return isSwap || max(len(typed), len(meant)) == 1
}

func isBlankText(text string) bool { return strings.TrimSpace(text) == "" }

// named returns the row of a list that prints as a name, or none.
func named[T fmt.Stringer](list []T, name string) (none T) {
	for _, row := range list {
		if row.String() == name {
			return row
		}
	}
	return none
}

// capitalised makes some of the program's own words open a sentence.
func capitalised(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// indexFold is slices.Index in any letter case.
func indexFold(words []string, word string) int {
	return slices.IndexFunc(words, func(w string) bool { return strings.EqualFold(w, word) })
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

// rounded writes a number of more than 15 digits as 1.268e+30.
func rounded(n *big.Int) string { return roundedTo(n, 15) }

func roundedTo(n *big.Int, mostDigits int) string {
	if digits := n.String(); len(digits) <= mostDigits {
		return digits
	}
	return new(big.Float).SetInt(n).Text('e', 3)
}
