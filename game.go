package main

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"
)

// What the line game and the mouse game share: the session that they drive, and the coach
// that gives its hints.

// startGame begins a new game, or with a file name goes on with a saved one.
func startGame(spec PuzzleSpec, saved string) (*Game, error) {
	if saved == "" {
		p, err := spec.Resolve()
		if err != nil {
			return nil, err
		}
		return NewGame(p), nil
	}
	game, err := loadGame(saved)
	if err != nil {
		return nil, usagef("cannot load %s: %w", saved, err)
	}
	if _, err := spec.Agree(specOf(game.Puzzle)); err != nil {
		return nil, usagef("the other flags contradict %s, which has its own puzzle", saved)
	}
	return game, nil
}

// A Session runs a game for either controller. They turn input into moves and commands,
// and show what it says; neither knows a rule.
type Session struct {
	*Game
	coach    *Coach
	par      *big.Int // nil where it is not known
	proven   bool     // that nobody can beat par
	hints    int
	assisted map[int]bool // the places in History of the moves that finish made

	// A file does not say who made its moves, or with how many hints.
	loaded    bool
	inherited int // the moves at the start of History that came from the file

	file      string    // in which the game was last saved, or from which it was loaded
	saved     savedGame // as it was then
	restarted bool      // since then
	leftOut   int       // the undone moves that it was saved without, which are the last for redo

	putOff string // the last command, if it was put off for the sake of unsaved moves
}

// NewSession takes the file that the game was loaded from, or "".
func NewSession(game *Game, file string) *Session {
	s := &Session{Game: game, file: file, coach: NewCoach(game.Puzzle), assisted: map[int]bool{}}
	if file != "" {
		s.saved = asSaved(game)
		s.loaded = true
		s.inherited = len(game.History)
	}
	s.par, s.proven = s.coach.Par()
	return s
}

// Move makes a move and says so. If it fails, the game is as it was.
func (s *Session) Move(m Move) (said string, err error) {
	if m, err = s.Play(m); err == nil {
		delete(s.assisted, len(s.History)-1)
		s.inherited = min(s.inherited, len(s.History)-1)
		s.leftOut = 0
	}
	return "Moved " + cheeseWords.Describe(m), err
}

// Assist makes a move of finish.
func (s *Session) Assist(m Move) (said string) {
	said, _ = s.Move(m)
	s.assisted[len(s.History)-1] = true
	return said
}

// TakeBack and the commands below it say what came of them, as Move does.
func (s *Session) TakeBack() (said string, err error) {
	m, err := s.Undo()
	return "Undid " + cheeseWords.Describe(m), err
}

func (s *Session) MakeAgain() (said string, err error) {
	m, err := s.Redo()
	return "Moved " + cheeseWords.Describe(m), err
}

func (s *Session) StartOver() (said string, err error) {
	s.Restart()
	s.restarted = true
	return "Restarted.", nil
}

// Save takes "" for a file of its own choice.
func (s *Session) Save(file string) (said string, err error) {
	var why string
	if file == "" {
		file, why = s.chooseFile()
	}
	if err := saveGame(file, s.Game); err != nil {
		return "", fmt.Errorf("cannot save to %s: %w", file, err)
	}
	s.file = file
	s.saved = asSaved(s.Game)
	s.restarted = false
	s.leftOut = len(s.undone)
	said = "Saved to " + file
	if s.leftOut > 0 {
		said += ", without " + plural(s.leftOut, "undone move")
	}
	return printable(said+why) + ".", nil
}

// chooseFile returns the file that was loaded or last saved, if replacing it loses nothing.
// Otherwise it returns a new name, and why.
func (s *Session) chooseFile() (file, why string) {
	unused := unusedName("game", ".toah")
	switch {
	case s.file == "":
		return unused, ""
	case isUnused(s.file):
		return s.file, ""
	case !s.saved.isIn(s.file):
		return unused, "; " + s.file + " no longer holds this game"
	case s.restarted:
		return unused, "; " + s.file + " keeps the old game"
	}
	return s.file, ""
}

// isSaved reports whether the file holds the game as it stands, move for move.
func (s *Session) isSaved() bool {
	return s.file != "" && s.saved.equal(asSaved(s.Game)) && s.saved.isIn(s.file)
}

// redoable returns the undone moves that the player may still want, the next for redo last.
// Saving without a move gives it up.
func (s *Session) redoable() []Move { return s.undone[min(s.leftOut, len(s.undone)):] }

// unsavedMoves counts those that the file lacks, of the moves made and then of the redoable ones.
func (s *Session) unsavedMoves() int {
	all := asSaved(s.Game)
	for _, m := range slices.Backward(s.redoable()) {
		all.add(m)
	}
	kept := 0
	for kept < min(len(all.moves), len(s.saved.moves)) && all.moves[kept] == s.saved.moves[kept] {
		kept++
	}
	if kept > 0 && !s.saved.isIn(s.file) {
		kept = 0
	}
	return len(all.moves) - kept
}

// PutOff is the one rule for leaving a game: a command that would drop unsaved moves gets a
// warning, and the same again goes ahead. Then the warning is "".
func (s *Session) PutOff(command string) (warning string) {
	if s.putOff == command {
		return ""
	}
	s.putOff = command
	switch count := s.unsavedMoves(); count {
	case 0:
		return ""
	case 1:
		return "1 move is not saved."
	default:
		return fmt.Sprint(count, " moves are not saved.")
	}
}

// GoOn forgets what was put off, as the player has done something else.
func (s *Session) GoOn() { s.putOff = "" }

// Resume goes on with a game from a file, in place of this one.
func (s *Session) Resume(game *Game, file string) (said string) {
	*s = *NewSession(game, file)
	return "Loaded " + printable(file) + ".\n" + s.Title()
}

func (s *Session) Hint(ctx context.Context) (said string, err error) {
	m, left, err := s.coach.Hint(ctx, s.Board)
	if err == nil {
		s.hints++
	}
	if left == nil {
		return "Hint: " + cheeseWords.Describe(m), err
	}
	return fmt.Sprintf("Hint: %s (%s left)", cheeseWords.Describe(m), plural(left, "move")), nil
}

// MayLift returns the model's reason why no move can start from a stool, if it has one.
func (s *Session) MayLift(stool int) error {
	err := s.Board.Check(Move{anyDisk, stool, (stool + 1) % s.Pegs()})
	if illegal, ok := err.(*IllegalMove); ok && illegal.Fault == LargerOnSmaller {
		return nil // that concerns the other stool
	}
	return err
}

const longestFinish = 2_000_000 // moves

// Finish returns the way to the goal, for a controller to play move by move.
func (s *Session) Finish(ctx context.Context) (Way, error) {
	way, err := s.coach.Way(ctx, s.Board)
	if err == nil && way.Length.Cmp(big.NewInt(longestFinish)) > 0 {
		return way, fmt.Errorf("that would take %v moves, and finish plays %d at most; hint still works",
			way.Length, longestFinish)
	}
	return way, err
}

// Left returns the fewest moves to the goal, or nil if that is not known at once.
func (s *Session) Left() *big.Int {
	if s.proven && s.Board.Equal(s.Start) {
		return s.par
	}
	return s.coach.Left(s.Board)
}

// ending leaves the last word to the game's result, however the player has left.
func ending(err error) error {
	switch err {
	case errQuit:
		return nil
	case errInterrupted:
		return exitError{status: exitInterrupted}
	}
	return err
}

func errorLine(err error) string {
	if err == errStopped {
		return "Stopped; the game goes on from here."
	}
	reason := printable(cheeseWords.Retell(err))
	if !strings.HasSuffix(reason, "?") && !strings.HasSuffix(reason, ".") { // as Windows ends its own
		reason += "."
	}
	return "Sorry, " + reason
}

func (s *Session) Title() string {
	return fmt.Sprintf("The Tour of Anne Hoy: %s, %d stools, %s.",
		plural(s.Disks(), "cheese"), s.Pegs(), cheeseWords.Ends(s.Puzzle))
}

// Status gives the count, par, whatever else is given, and the goal.
func (s *Session) Status(more ...string) string {
	parts := []string{fmt.Sprint("Moves: ", len(s.History))}
	if s.par != nil {
		parts = append(parts, fmt.Sprint("Par: ", s.par))
	}
	goal := "Goal: " + s.Goal.String()
	if peg, ok := s.Goal.Tower(); ok && s.Disks() > 0 {
		goal = "Goal: all on stool " + pegNumber(peg)
	}
	return strings.Join(append(append(parts, more...), goal), "   ")
}

// Result ends a game, with a command for what to do next. That starts as given: "toah play",
// with any flags.
func (s *Session) Result(screen Screen, command string) string {
	offer := func(words, flags string) string {
		if len(command+flags) > screen.Columns*screen.Lines/2 {
			return ""
		}
		return words + "\n" + command + " " + flags
	}
	goodbye := "Goodbye, after " + plural(len(s.History), "move") + "."
	switch {
	case !s.Won() && s.isSaved():
		return goodbye + offer(" This goes on with the saved game:", "-load "+shellQuoted(s.file))
	case !s.Won() && len(s.History) == 0:
		return goodbye + offer(" This starts the game again:", flagsOf(s.Puzzle))
	case !s.Won():
		return goodbye + offer(" To play on from this board:", flagsOf(Puzzle{s.Board, s.Goal}))
	case s.Disks() == maxDisks:
		return s.score() + s.lesson()
	}
	return s.score() + s.lesson() + offer("\nFor one more cheese:", flagsOf(s.withOneMore()))
}

// score compares a game that is won with par.
func (s *Session) score() string {
	used := big.NewInt(int64(len(s.History)))
	own := 0
	for i := s.inherited; i < len(s.History); i++ {
		if !s.assisted[i] {
			own++
		}
	}
	solved := "Congratulations! Solved in " + plural(used, "move")
	switch {
	case s.inherited+own < len(s.History):
		return fmt.Sprintf("Finished in %s, of which you made %d%s.", plural(used, "move"), own, s.sinceLoading())
	case s.par == nil:
		return solved + "."
	case used.Cmp(s.par) == 0:
		return fmt.Sprintf("%s: par, %s.", solved, optimality(s.proven))
	case used.Cmp(s.par) > 0:
		return fmt.Sprintf("%s: %v over par (%v).", solved, new(big.Int).Sub(used, s.par), s.par)
	}
	return fmt.Sprintf("%s: under par (%v), and better than any tour known.", solved, s.par)
}

// lesson says where the moves went, if that is known, and how many hints were taken.
func (s *Session) lesson() (text string) {
	if s.proven && s.par.Cmp(big.NewInt(int64(len(s.History)))) < 0 {
		move := func(i int) Move { return s.History[i] }
		if wasted := s.coach.quick.FirstWasted(s.Puzzle, s.par, len(s.History), move); wasted > 0 {
			const words = "\nMove %d (%s) was the first that did not bring the goal nearer."
			text = fmt.Sprintf(words, wasted, cheeseWords.Describe(move(wasted-1)))
		}
	}
	switch {
	case s.hints > 0:
		text += "\nYou took " + plural(s.hints, "hint") + s.sinceLoading() + "."
	case !s.loaded:
		text += "\nYou took no hints."
	}
	return text
}

// sinceLoading qualifies a count that leaves out what came before.
func (s *Session) sinceLoading() string {
	if s.loaded {
		return " since loading"
	}
	return ""
}

// withOneMore puts a larger cheese under the largest, at both ends.
func (p Puzzle) withOneMore() Puzzle {
	grown := func(b *Board, stool int) *Board {
		if b.Disks() > 0 {
			stool = b.PegOf(b.Disks())
		}
		return NewBoard(b.Pegs(), append(slices.Clone(b.Layout()), uint8(stool)))
	}
	return Puzzle{grown(p.Start, 0), grown(p.Goal, p.Pegs()-1)}
}

// flagsOf spells a puzzle for play, without what play takes for granted.
func flagsOf(p Puzzle) string {
	const usualStools = 4
	from, to, towers := p.Towers()
	if !towers {
		goal := p.Goal.String()
		if stool, isTower := p.Goal.Tower(); isTower {
			goal = pegNumber(stool)
		}
		return fmt.Sprintf("-from %v -to %s", p.Start, goal)
	}
	flags := fmt.Sprint("-n ", p.Disks())
	if p.Pegs() != usualStools {
		flags += fmt.Sprint(" -stools ", p.Pegs())
	}
	if from != 0 || to != p.Pegs()-1 {
		flags += fmt.Sprintf(" -from %d -to %d", from+1, to+1)
	}
	return flags
}

// A Coach answers a player's questions about one puzzle. It remembers the way
// that it last found, so a player who follows it never waits twice.
type Coach struct {
	puzzle          Puzzle
	quick, thorough *Distances

	board    *Board // where the remembered way starts
	ahead    []Move // its first moves
	left     *big.Int
	shortest bool
}

func NewCoach(p Puzzle) *Coach {
	return &Coach{puzzle: p, quick: NewDistances(quick), thorough: NewDistances(thorough)}
}

// Par returns the moves to beat, or nil, and whether nobody can. A game from a
// tower starts at once, so there it makes only the quick search.
func (c *Coach) Par() (par *big.Int, proven bool) {
	distances := c.thorough
	if _, tower := c.puzzle.Start.Tower(); tower {
		distances = c.quick
	}
	if fewest := distances.Fewest(c.puzzle); fewest != nil {
		return fewest, true
	}
	if _, _, towers := c.puzzle.Towers(); towers {
		return distances.Plan(c.puzzle).Length, false
	}
	return nil, false
}

// Way returns the best way that can be found from a board, and remembers it.
func (c *Coach) Way(ctx context.Context, from *Board) (Way, error) {
	const remembered = 1000 // moves
	way := c.thorough.Way(ctx, Puzzle{from.Clone(), c.puzzle.Goal})
	if ctx.Err() != nil {
		return way, context.Cause(ctx)
	}
	c.board = from.Clone()
	c.ahead = nil
	c.left = way.Length
	c.shortest = way.Shortest
	for m := range way.Moves {
		c.ahead = append(c.ahead, m)
		if len(c.ahead) == remembered {
			break
		}
	}
	return way, nil
}

// follow moves along the remembered way to a board, if that is on it.
func (c *Coach) follow(to *Board) bool {
	if c.board == nil {
		return false
	}
	b := c.board.Clone()
	for i, m := range c.ahead {
		if b.Equal(to) {
			c.board = b
			c.ahead = c.ahead[i:]
			c.left = new(big.Int).Sub(c.left, big.NewInt(int64(i)))
			return true
		}
		b.mustApply(m)
	}
	return false
}

// Left returns the fewest moves from a board to the goal, or nil if it cannot
// tell at once.
func (c *Coach) Left(from *Board) *big.Int {
	if c.shortest && c.follow(from) {
		return c.left
	}
	return c.quick.Fewest(Puzzle{from, c.puzzle.Goal})
}

// Hint returns a move from a board that is not the goal, and the fewest moves
// left with that one, or nil. A way that may not be the shortest is given up
// when a search has a chance to do better.
func (c *Coach) Hint(ctx context.Context, from *Board) (m Move, left *big.Int, err error) {
	p := Puzzle{from, c.puzzle.Goal}
	if !c.follow(from) || !c.shortest && (thorough.settlesAll(p.trimmed()) || c.quick.Fewest(p) != nil) {
		if _, err := c.Way(ctx, from); err != nil {
			return m, nil, err
		}
	}
	if c.shortest {
		left = c.left
	}
	return c.ahead[0], left, nil
}
