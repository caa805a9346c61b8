package main

import (
	"bufio"
	"context"
	"io"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Keys and clicks: the bytes that a terminal sends, decoded into events.

// An Event is a key, or something that the mouse did.
type Event struct {
	Kind         EventKind
	Key          byte
	Column, Line int // of the mouse, from 0
}

func (e Event) isEnter() bool     { return e.Key == '\n' || e.Key == '\r' }
func (e Event) isBackspace() bool { return e.Key == '\b' || e.Key == 0x7f }

type EventKind int

const (
	keyEvent     EventKind = iota
	backEvent              // the left or up arrow, or Page Up
	forwardEvent           // the right or down arrow, or Page Down
	homeEvent
	endEvent
	pressEvent // of the first button
	dragEvent
	releaseEvent
)

const (
	escape     = 0x1b
	endOfInput = 4 // Ctrl-D
)

// A Decoder turns a terminal's bytes into events, however they are split. It
// swallows every escape sequence that it does not know, so that the digits in
// one are never taken for keys.
type Decoder struct {
	sequence []byte // so far
	lapsed   bool   // its opening Esc has been reported as a key
}

// Patience returns how long the rest of an open sequence may take, or 0.
func (d *Decoder) Patience() time.Duration {
	switch {
	case d.sequence == nil:
		return 0
	case len(d.sequence) == 1 && !d.lapsed || d.inString():
		return 100 * time.Millisecond
	}
	return 2 * time.Second // a slow line may split a report of the mouse
}

// inString reports whether the sequence is one that runs until Esc or a bell.
func (d *Decoder) inString() bool {
	return len(d.sequence) > 1 && (d.sequence[1] == ']' || d.sequence[1] == 'P')
}

// Lapse gives up waiting. A lone Esc is then the key, though for a while a sequence
// that follows it is still read as one.
func (d *Decoder) Lapse() (e Event, ok bool) {
	d.lapsed = len(d.sequence) == 1 && !d.lapsed
	if !d.lapsed {
		d.sequence = nil
	}
	return Event{Key: escape}, d.lapsed
}

// Feed takes one byte, and returns the event that it completes, if any.
func (d *Decoder) Feed(b byte) (e Event, ok bool) {
	const longestSequence = 40
	const oldMouse = "\x1b[M" // three raw bytes follow
	opening := string(d.sequence[:min(len(d.sequence), 3)])
	waiting := len(d.sequence) == 1 && !d.lapsed
	if b == escape {
		d.sequence, d.lapsed = append(d.sequence[:0], b), false
		return Event{Key: escape}, waiting
	}
	afterKey := len(opening) == 1 && d.lapsed && !strings.ContainsRune("[O(", rune(b))
	afterAlt := len(opening) == 2 && d.inString() && !isDigit(b) // a terminal's strings open with a number
	if opening == "" || afterKey || afterAlt {
		d.sequence = nil
		return Event{Key: b}, true
	}
	d.sequence = append(d.sequence[:min(len(d.sequence), longestSequence)], b)
	var ended bool
	switch s := string(d.sequence); {
	case len(s) == 2:
		ended = b >= '0' && !strings.ContainsRune("[O]P", rune(b))
		e, ok = Event{Key: escape}, ended && waiting // Alt and a key
	case strings.HasPrefix(s, oldMouse):
		ended = len(s) == len(oldMouse)+3
		if ended {
			e, ok = mouseEvent(int(s[3])-32, int(s[4])-32, int(s[5])-32, s[3]&3 == 3)
		}
	case s[1] == '[' || s[1] == 'O':
		ended = b >= '@' || b == '$' && isNumber(s[2:len(s)-1]) // rxvt ends a shifted key so
		if ended {
			e, ok = knownSequence(s[2:])
		}
	case s[1] < '0':
		ended = b >= '0'
	default: // a string, which Esc also ends
		ended = b == '\a'
	}
	if ended {
		d.sequence = nil
	}
	return e, ok
}

var mouseReport = regexp.MustCompile(`^<(\d{1,3});(\d{1,5});(\d{1,5})([Mm])$`)

// knownSequence takes Home and End as xterm, the VT220 and rxvt each send them.
func knownSequence(body string) (Event, bool) {
	switch body {
	case "A", "D", "5~":
		return Event{Kind: backEvent}, true
	case "B", "C", "6~":
		return Event{Kind: forwardEvent}, true
	case "H", "1~", "7~":
		return Event{Kind: homeEvent}, true
	case "F", "4~", "8~":
		return Event{Kind: endEvent}, true
	}
	report := mouseReport.FindStringSubmatch(body)
	if report == nil {
		return Event{}, false
	}
	number := func(i int) int {
		n, _ := strconv.Atoi(report[i])
		return n
	}
	return mouseEvent(number(1), number(2), number(3), report[4] == "m")
}

// mouseEvent knows only the first button, with or without Shift, Alt or Ctrl.
func mouseEvent(button, column, line int, released bool) (Event, bool) {
	const modifiers, motion, none = 0b11100, 32, 3
	e := Event{Kind: pressEvent, Column: column - 1, Line: line - 1}
	button &^= modifiers
	switch {
	case released:
		e.Kind = releaseEvent
		return e, button == 0 || button == none
	case button == motion:
		e.Kind = dragEvent
		return e, true
	}
	return e, button == 0
}

// Events decodes a stream until it or ctx ends, and then closes the channel.
func Events(ctx context.Context, in io.Reader) <-chan Event {
	bytes := ahead(ctx, 0, func(yield func(byte) bool) {
		reader := bufio.NewReader(in)
		for b, err := reader.ReadByte(); err == nil && yield(b); b, err = reader.ReadByte() {
		}
	})
	return ahead(ctx, 0, func(yield func(Event) bool) {
		var d Decoder
		for {
			var lapse <-chan time.Time
			if patience := d.Patience(); patience > 0 {
				lapse = time.After(patience)
			}
			select {
			case <-lapse:
				if e, ok := d.Lapse(); ok && !yield(e) {
					return
				}
			case b, more := <-bytes:
				if !more {
					return
				}
				if e, ok := d.Feed(b); ok && !yield(e) {
					return
				}
			}
		}
	})
}
