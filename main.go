// Toah is the Tour of Anne Hoy: the Towers of Hanoi on any number of pegs.
// Run "toah help" for its commands.
package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"time"
)

func main() {
	defer reportPanic()
	ctx := interruptContext()
	exitWith(run(ctx, os.Args[1:], standardInput(ctx), os.Stdout, os.Stderr))
}

// A call is one run of the program.
type call struct {
	in                io.Reader
	out, errOut       *bufio.Writer
	screen, errScreen Screen // of those
}

// run carries out a command line and returns the exit status.
func run(ctx context.Context, args []string, in io.Reader, out, errOut io.Writer) int {
	c := call{in, bufio.NewWriterSize(out, 32<<10), bufio.NewWriter(errOut), screenOf(out), screenOf(errOut)}
	defer c.errOut.Flush()
	if len(args) == 0 {
		c.errOut.WriteString(helpTexts[""])
		return exitUsage
	}
	err := c.dispatch(ctx, args[0], args[1:])
	if errors.Is(err, flag.ErrHelp) {
		err = c.help(args[:1])
	}
	return c.report(ctx, err)
}

// report ends the output, tells of any error, and returns the exit status.
func (c call) report(ctx context.Context, err error) int {
	defer c.errOut.Flush()
	if failed := c.out.Flush(); failed != nil {
		err = fmt.Errorf("cannot write the output: %w", withoutPath(failed))
	}
	if err == nil && ctx.Err() == nil {
		return 0
	}
	exit := exitError{exitNo, err}
	errors.As(err, &exit)
	if ctx.Err() != nil {
		exit.status = exitInterrupted
		if exit.error != nil && !errors.Is(err, errInterrupted) {
			exit.error = errInterrupted
		}
	}
	if exit.error != nil {
		fmt.Fprintln(c.errOut, "toah:", printable(exit.Error()))
	}
	return exit.status
}

func (c call) dispatch(ctx context.Context, command string, args []string) error {
	switch command {
	case "play":
		return c.play(ctx, args)
	case "solve":
		return c.solve(ctx, args)
	case "search":
		return c.search(ctx, args)
	case "verify":
		return c.verify(ctx, args)
	case "generate":
		return c.generate(ctx, args)
	case "help", "-h", "-help", "--help":
		return c.help(args)
	case "version", "-version", "--version":
		return c.version(args)
	}
	return unknownCommand(command)
}

func unknownCommand(name string) error {
	return usagef("unknown command %s; the commands are play, solve, search, verify, generate, help and version",
		excerpt(name))
}

func (c call) help(args []string) error {
	if len(args) > 1 {
		return usagef("unexpected argument %s; help takes one command", excerpt(args[1]))
	}
	topic := strings.Join(args, "")
	if slices.Contains([]string{"help", "version", "h"}, strings.TrimLeft(topic, "-")) {
		topic = ""
	}
	text, ok := helpPage(topic)
	if !ok {
		return unknownCommand(topic)
	}
	_, err := c.out.WriteString(text)
	return err
}

func (c call) version(args []string) error {
	if err := newFlags("version").parse(args); err != nil {
		return err
	}
	_, err := fmt.Fprintln(c.out, version())
	return err
}

// version names this build, with its commit where Go's build information has it.
func version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "toah (unknown)"
	}
	for _, setting := range info.Settings {
		if setting.Key == "vcs.revision" && !strings.Contains(info.Main.Version, fmt.Sprintf("%.7s", setting.Value)) {
			return fmt.Sprintf("toah %s, commit %.12s", info.Main.Version, setting.Value)
		}
	}
	return "toah " + info.Main.Version
}

// eachSize runs a command on its puzzle, or on each of a range like -n 3-8. Then the
// exit status is the highest.
func (c call) eachSize(ctx context.Context, f *flags, spec PuzzleSpec, draws bool, command func(Puzzle) error) error {
	runAt := func(disks int) error {
		spec.disks = disks
		p, err := spec.Resolve()
		if err != nil {
			return err
		}
		return command(p)
	}
	if f.lastDisks == unset {
		return runAt(spec.disks)
	}
	if draws || spec.hasPosition() {
		return usagef("a range of sizes cannot go with a position, -animate or -svg")
	}
	highest := 0
	for disks := spec.disks; disks <= f.lastDisks; disks++ {
		err := runAt(disks)
		if ctx.Err() != nil || c.out.Flush() != nil {
			return cmp.Or(err, context.Cause(ctx))
		}
		status := c.report(ctx, err)
		highest = max(highest, status)
		if status == exitUsage && !errors.Is(err, errTooMany) { // any other flag is wrong at every size
			break
		}
	}
	return exitError{status: highest}
}

func (c call) viewer() Viewer {
	return Viewer{Out: c.out, Screen: c.screen, Keyboard: keyboardOf(NewInput(c.in))}
}

func (c call) play(ctx context.Context, args []string) error {
	f := newFlags("play")
	spec := f.puzzle(sizes{usualDisks: 5, usualPegs: 4, fewestPegs: 3})
	var delay time.Duration
	f.delay(&delay)
	var saved string
	f.file("load", &saved)
	mouse := f.set.Bool("mouse", false, "")
	if err := f.parse(args); err != nil {
		return err
	}
	game, err := startGame(*spec, saved)
	if err != nil {
		return err
	}
	typed := screenOf(c.in).Terminal
	session := NewSession(game, saved)
	if !*mouse {
		console := Console{Session: session, Out: c.out, Screen: c.screen, Prompt: typed, Delay: delay}
		return console.Run(ctx, c.in)
	}
	if !typed || !c.screen.Redraws {
		return usagef("-mouse needs a terminal that can redraw, for both input and output; " +
			"leave it out to play by lines")
	}
	console := MouseConsole{Session: session, Out: c.out, Screen: c.screen, Delay: delay}
	return console.Run(ctx, c.in)
}

func (c call) solve(ctx context.Context, args []string) error {
	f := newFlags("solve")
	spec := f.puzzle(sizes{usualDisks: 8, usualPegs: 4, fewestPegs: 3, takesRange: true})
	how := SolveCommand{Format: "text", Viewer: c.viewer()}
	choose(f, "format", &how.Format, "text", "pairs", "json")
	f.set.BoolVar(&how.Count, "count", false, "")
	f.set.BoolVar(&how.Animate, "animate", false, "")
	f.set.BoolVar(&how.Explain, "explain", false, "")
	wholeNumber(f, &how.Split, 1, maxDisks-1, "split")
	f.delay(&how.Delay)
	if err := f.parse(args); err != nil {
		return err
	}
	if how.Animate && (how.Count || how.Format != "text") {
		return usagef("-animate draws boards, so it cannot go with -count, or a -format other than text")
	}
	return c.eachSize(ctx, f, *spec, how.Animate, func(p Puzzle) error {
		_, _, towers := p.Towers()
		if how.Split > 0 && (!towers || p.Pegs() < 4) {
			return usagef("-split needs a tour from tower to tower, on four stools or more")
		}
		if how.Explain && (!towers || how.Count || how.Format != "text") {
			return usagef("-explain tells of a tour from tower to tower, in text; " +
				"it cannot go with other positions, -count or another -format")
		}
		return showTour(ctx, c.out, p, how)
	})
}

func (c call) search(ctx context.Context, args []string) error {
	f := newFlags("search")
	spec := f.puzzle(sizes{usualDisks: 3, usualPegs: 3, fewestPegs: 2, takesRange: true})
	r := SearchRequest{MaxStates: math.MaxInt64, Memory: memoryCap{bytes: 2 << 30}}
	command := SearchCommand{Out: c.out, Format: "text", Version: version(), Viewer: c.viewer()}
	command.ErrOut, command.ErrScreen = c.errOut, c.errScreen
	command.Algos.rows = algorithms[:1]
	chooseSome(f, "algo", &command.Algos, algorithms)
	chooseSome(f, "heuristic", &command.Heuristics, heuristics)
	choose(f, "format", &command.Format, "text", "pairs", "json")
	choose(f, "trace", &command.TraceLevel, traceLevels...)
	f.file("svg", &command.SVG)
	f.set.BoolVar(&command.Animate, "animate", false, "")
	f.delay(&command.Viewer.Delay)
	wholeNumber(f, &r.MaxStates, 1, math.MaxInt64, "max-states")
	f.value(func(text string) (err error) {
		r.Memory.bytes, err = parseSize(text)
		return err
	}, "max-memory")
	if err := f.parse(args); err != nil {
		return err
	}
	f.set.Visit(func(given *flag.Flag) { r.Force = r.Force || strings.HasPrefix(given.Name, "max-") })
	r.Memory.heedMachine(os.DirFS("/"), restOfArena())
	command.IsRange = f.lastDisks != unset
	defer command.End()
	return c.eachSize(ctx, f, *spec, command.SVG != "" || command.Animate, func(p Puzzle) error {
		r.Puzzle = p
		if err := command.Prepare(r); err != nil {
			return err
		}
		return command.Run(ctx, r)
	})
}

func (c call) verify(ctx context.Context, args []string) error {
	f := newFlags("verify")
	spec := f.puzzle(sizes{usualDisks: unset, usualPegs: 3, fewestPegs: 3})
	v := VerifyCommand{Out: c.out, ErrOut: c.errOut, ErrScreen: c.errScreen, Format: "text", Viewer: c.viewer()}
	choose(f, "format", &v.Format, "text", "json", "csv")
	f.value(v.Hints.SetNames, "names")
	f.value(v.Hints.SetColumns, "columns")
	f.value(v.Hints.SetLines, "lines")
	f.set.BoolVar(&v.Hints.Join, "join", false, "")
	f.set.BoolVar(&v.Records, "batch", false, "")
	v.Map = FieldMap{}
	f.value(v.Map.Set, "map")
	f.text("field", &v.Field)
	f.text("by", &v.By)
	choose(f, "show", &v.Show, "summary", "records")
	f.file("puzzles", &v.Puzzles)
	f.set.BoolVar(&v.Animate, "animate", false, "")
	f.delay(&v.Viewer.Delay)
	files, err := f.parseWithArguments(args)
	if err != nil {
		return err
	}
	if runtime.GOOS == "windows" {
		files = expandWildcards(files)
	}
	if len(files) == 0 {
		files = []string{"-"}
	}
	v.Spec = spec.Named(v.Hints.Names)
	if err := v.Prepare(files, screenOf(c.in).Terminal); err != nil {
		return err
	}
	if v.Animate && c.screen.Terminal && v.Viewer.Keyboard == nil { // the moves may come through a pipe
		v.Viewer.Keyboard = terminalKeyboard()
	}
	return v.Run(ctx, files, c.in)
}

func (c call) generate(ctx context.Context, args []string) error {
	f := newFlags("generate")
	spec := f.puzzle(sizes{usualDisks: 5, usualPegs: 3, fewestPegs: 3, takesRange: true})
	g := Generator{Count: 1, Seed: 1, Format: "json"}
	choose(f, "format", &g.Format, "json", "text")
	f.set.BoolVar(&g.Prompt, "prompt", false, "")
	wholeNumber(f, &g.Count, 1, maxPuzzles, "puzzles")
	wholeNumber(f, &g.Seed, 0, math.MaxInt64, "seed")
	if err := f.parse(args); err != nil {
		return err
	}
	if g.Prompt && g.Format != "json" {
		return usagef("-prompt adds to each JSON line, so it cannot go with -format text")
	}
	g.FixedStart, g.FixedGoal = spec.from != "", spec.to != ""
	return c.eachSize(ctx, f, *spec, false, func(p Puzzle) error { return g.Write(ctx, c.out, p) })
}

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
	f.value(func(text string) error { return setText(target, text) }, name)
}

// file defines a flag that takes a file's name. No shell of Windows spells out the home folder.
func (f *flags) file(name string, target *string) {
	f.value(func(text string) error { return setText(target, expandHome(text)) }, name)
}

func setText(target *string, text string) error {
	*target = text
	if text == "" {
		return errors.New("the value is empty")
	}
	return nil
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

// chooseSome defines a flag that takes all, or some of the rows with commas between them.
func chooseSome[T fmt.Stringer](f *flags, name string, target *choice[T], rows []T) {
	var names []string
	for _, row := range rows {
		names = append(names, row.String())
	}
	f.value(func(text string) error {
		if strings.EqualFold(text, "all") {
			*target = choice[T]{rows, true}
			return nil
		}
		*target = choice[T]{}
		var taken []int
		for word := range strings.SplitSeq(text, ",") {
			i := indexFold(names, strings.TrimSpace(word))
			if i < 0 {
				return errors.New("want all, or one or more of " + strings.Join(names, ", "))
			}
			if !slices.Contains(taken, i) {
				taken = append(taken, i)
				target.rows = append(target.rows, rows[i])
			}
		}
		return nil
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

// sizes are the puzzles that a command takes, and the one that it takes by default.
type sizes struct {
	usualDisks, usualPegs, fewestPegs int
	takesRange                        bool // like -n 3-8
}

// puzzle defines the flags that describe one.
func (f *flags) puzzle(s sizes) *PuzzleSpec {
	p := &PuzzleSpec{disks: unset, pegs: unset, usualDisks: s.usualDisks, usualPegs: s.usualPegs, fewestPegs: s.fewestPegs}
	f.value(func(text string) error {
		first, last, isRange := strings.Cut(text, "-")
		if !isRange || first == "" || !s.takesRange {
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
	wholeNumber(f, &p.pegs, int64(s.fewestPegs), maxPegs, "stools", "pegs")
	f.text("from", &p.from)
	f.text("to", &p.to)
	return p
}
