package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
)

// flags wraps a FlagSet, for strict values and one-line errors.
type flags struct {
	set *flag.FlagSet
	err error // the value that was refused
	// lastDisks ends a range like -n 3-8. It is unset without one.
	lastDisks int
}

func newFlags(command string) *flags {
	f := &flags{set: flag.NewFlagSet(command, flag.ContinueOnError), lastDisks: unset}
	f.set.SetOutput(io.Discard)
	return f
}

func (f *flags) value(set func(string) error, names ...string) {
	for _, name := range names {
		f.set.Func(name, "", func(text string) error {
			if err := set(text); err != nil {
				f.err = usagef("-%s %s: %w", name, excerpt(text), err)
			}
			return f.err
		})
	}
}

func (f *flags) text(name string, target *string) {
	f.value(func(text string) error {
		*target = text
		if text == "" {
			return errors.New("the value is empty")
		}
		return nil
	}, name)
}

// choose defines a flag that takes one of the choices, as they print.
func choose[T any](f *flags, name string, target *T, choices ...T) {
	f.value(func(text string) error {
		var names []string
		for _, choice := range choices {
			if strings.EqualFold(text, fmt.Sprint(choice)) {
				*target = choice
				return nil
			}
			names = append(names, fmt.Sprint(choice))
		}
		return errors.New("want one of " + strings.Join(names, ", "))
	}, name)
}

func wholeNumber[T int | int64](f *flags, target *T, least, most int64, names ...string) {
	f.value(func(text string) error {
		n, err := parseNumber(text, least, most)
		*target = T(n)
		return err
	}, names...)
}

func (f *flags) delay(target *time.Duration) {
	*target = 500 * time.Millisecond
	f.value(func(text string) (err error) {
		if strings.Trim(text, "0123456789.") == "" {
			text += "s"
		}
		if *target, err = time.ParseDuration(text); err != nil || *target < 0 {
			return errors.New("want seconds, like 0.3, or a time like 300ms")
		}
		return nil
	}, "delay")
}

// parseWithArguments takes flags before, between and after the arguments, up
// to a "--".
func (f *flags) parseWithArguments(args []string) (arguments []string, err error) {
	for {
		err := f.set.Parse(args)
		if err == flag.ErrHelp {
			return nil, err
		}
		if err != nil {
			return nil, cmp.Or(f.err, usagef("%w; see toah help %s", err, f.set.Name()))
		}
		rest := f.set.Args()
		if parsed := len(args) - len(rest); len(rest) == 0 || parsed > 0 && args[parsed-1] == "--" {
			return append(arguments, rest...), nil
		}
		arguments, args = append(arguments, rest[0]), rest[1:]
	}
}

func (f *flags) parse(args []string) error {
	stray, err := f.parseWithArguments(args)
	if len(stray) > 0 {
		return usagef("unexpected argument %s; see toah help %s", excerpt(stray[0]), f.set.Name())
	}
	return err
}

func (f *flags) puzzle(usualDisks, usualPegs, fewestPegs int) *PuzzleSpec {
	p := &PuzzleSpec{disks: unset, pegs: unset, usualDisks: usualDisks, usualPegs: usualPegs, fewestPegs: fewestPegs}
	takesRange := slices.Contains([]string{"solve", "search", "generate"}, f.set.Name())
	f.value(func(text string) error {
		first, last, isRange := strings.Cut(text, "-")
		if !isRange || first == "" || !takesRange {
			n, err := parseNumber(text, 0, maxDisks)
			p.disks, f.lastDisks = int(n), unset
			return err
		}
		low, lowErr := parseNumber(first, 0, maxDisks)
		high, highErr := parseNumber(last, 0, maxDisks)
		p.disks, f.lastDisks = int(low), int(high)
		if lowErr != nil || highErr != nil || high < low {
			return fmt.Errorf("want a range from the smaller number to the larger, like 3-8, up to %d", maxDisks)
		}
		return nil
	}, "n", "disks")
	wholeNumber(f, &p.pegs, int64(fewestPegs), maxPegs, "stools", "pegs")
	f.text("from", &p.from)
	f.text("to", &p.to)
	return p
}
