package main

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestSavingKeepsModesAndLinks(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o022))
	t.Chdir(t.TempDir())
	os.MkdirAll("real/deep", 0o777)
	os.Symlink("real/deep", "folder")
	os.Symlink("../game", "real/deep/link")
	os.Symlink("loop", "loop")
	game := NewGame(towers(3, 2))
	for _, want := range []fs.FileMode{0o644, 0o664, 0o600} {
		os.Chmod("real/game", want) // the first time, the link dangles
		if err := saveGame("folder/link", game); err != nil {
			t.Fatal(err)
		}
		if info, err := os.Lstat("real/game"); err != nil || info.Mode() != want {
			t.Errorf("got %v (%v), want mode %v", info, err, want)
		}
		if _, err := os.Readlink("folder/link"); err != nil {
			t.Errorf("the link is gone: %v", err)
		}
	}
	if err := saveGame("loop", game); err == nil {
		t.Error("saved through a link to itself")
	}
}

func TestOnlyAFileThatThisUserMayWriteIsReplaced(t *testing.T) {
	before, game := readFile(t, version1), NewGame(towers(3, 2))
	t.Chdir(t.TempDir())
	os.Chmod(".", 0o777)
	writable := map[fs.FileMode]bool{0o444: false, 0o666: true}
	if os.Getuid() == 0 { // then the files are another user's
		writable[0o644], writable[0o466] = false, true
	}
	for mode := range writable {
		os.WriteFile(mode.String(), []byte(before), 0o600)
		os.Chmod(mode.String(), mode)
	}
	runtime.LockOSThread() // and never unlocked, so the thread ends with the test
	const nobody = 65534
	syscall.Setfsuid(nobody)
	defer syscall.Setfsuid(os.Getuid())
	for mode, want := range writable {
		if err := saveGame(mode.String(), game); (err == nil) != want ||
			(readFile(t, mode.String()) != before) != want {
			t.Errorf("mode %v: got %v", mode, err)
		}
	}
}

func TestAPipeIsNotReadAgainToSeeIfItHoldsTheGame(t *testing.T) {
	text := readFile(t, version1)
	saved, _ := readSavedGame(version1)
	t.Chdir(t.TempDir())
	syscall.Mkfifo("pipe", 0o666)
	go os.WriteFile("pipe", []byte(text), 0o666)
	if saved.isIn("pipe") {
		t.Fatal("it was read")
	}
	readFile(t, "pipe") // which lets the writer go
}

// A shell is an interactive bash in a pseudo-terminal, where $toah is the program.
type shell struct {
	*testing.T
	pty    *os.File
	device string // the name of its terminal
	unread string
}

func newShell(t *testing.T) *shell {
	pty, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	bash, missing := exec.LookPath("bash")
	if err != nil || missing != nil {
		t.Skip("no pseudo-terminal, or no bash")
	}
	var number, unlocked uint32
	ioctl(pty, syscall.TIOCGPTN, &number)
	ioctl(pty, syscall.TIOCSPTLCK, &unlocked)
	terminal, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|syscall.O_NOCTTY, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer terminal.Close()
	self, _ := os.Executable()
	command := exec.Command(bash, "--norc", "-i")
	command.Stdin, command.Stdout, command.Stderr, command.Dir = terminal, terminal, terminal, t.TempDir()
	command.Env = []string{
		"BE_TOAH=1",
		"toah=" + self,
		"TERM=xterm",
		"PS1=prompt>",
		"HISTFILE=",
		"PATH=" + os.Getenv("PATH"),
	}
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	guard := time.AfterFunc(30*time.Second, func() { command.Process.Signal(syscall.SIGHUP) }) // so that a hang fails
	t.Cleanup(func() {
		guard.Stop()
		pty.Close()
		command.Wait()
	})
	s := &shell{T: t, pty: pty, device: terminal.Name()}
	s.resize(80, 24)
	s.say("", "prompt>")
	return s
}

func (s *shell) resize(columns, lines uint16) {
	ioctl(s.pty, syscall.TIOCSWINSZ, &[4]uint16{lines, columns})
}

// say types some keys, and waits for each text in turn. It returns what came before the last.
func (s *shell) say(keys string, want ...string) (before string) {
	s.Helper()
	s.pty.WriteString(keys)
	for _, text := range want {
		for buffer := make([]byte, 4096); !strings.Contains(s.unread, text); {
			n, err := s.pty.Read(buffer)
			s.unread += string(buffer[:n])
			if err != nil {
				s.Fatalf("after %q, no %q in %q", keys, text, s.unread)
			}
		}
		before, s.unread, _ = strings.Cut(s.unread, text)
	}
	return before
}

func TestTheGameComesBackUnderAWrapper(t *testing.T) {
	s := newShell(t)
	s.say(`sh -c 'was=$(stty -g); $toah play -mouse; [ $was = $(stty -g) ] && echo same$?'`+"\n", "q quit")
	for range 8 {
		s.say("\x1a", leaveScreen)
		time.Sleep(glance) // as no hand is quicker
		s.say("fg\n", enterScreen, "q quit")
		time.Sleep(glance)
	}
	s.say("12qq", leaveScreen, "toah play -mouse -from 5,4,3,2/1/-/- -to 4", "same0")
}

func TestAStoppedGameCanBeKilled(t *testing.T) {
	s := newShell(t)
	for _, flags := range []string{"-mouse", ""} {
		s.say("$toah play "+flags+"\n", "Moves: 0")
		s.say("\x1a", "Stopped", "prompt>")
		s.say("kill %%; while kill -0 %% 2>&-; do sleep 0.05; jobs >&-; done; echo gone$?\n",
			"toah play "+flags, "-n 5", "gone0")
	}
}

func TestASlowHintCanBeInterrupted(t *testing.T) {
	s, r := newShell(t), seeded()
	s.say(fmt.Sprintf("$toah play -mouse -from %v -to %v\n", randomBoard(r, 4, 20), randomBoard(r, 4, 20)), "q quit")
	for _, key := range []string{"h", "f"} {
		s.say(key, "Thinking")
		s.say("\x03", "Stopped; the game")
	}
	time.Sleep(glance)
	s.say("\x03", leaveScreen, "toah play -mouse -from", "prompt>")
	s.say("echo status$?\n", "status130")
}

// No next frame comes, so only the resize can redraw it.
func TestAnAnimationFollowsTheWindow(t *testing.T) {
	s := newShell(t)
	s.say("$toah solve -n 12 -animate -delay 99\n", "━━━┷━━━", "q quit")
	s.resize(40, 24)
	s.say("", "stool 4:")
	s.say("\x03", leaveScreen, "prompt>")
}

func TestAShowWithAKeyboardAndWithout(t *testing.T) {
	s := newShell(t)
	const watch = "$toah search -n 4 -animate -delay "
	s.say(`was=$(stty -g); `+watch+"99\n", "Step 1,", "q quit")
	s.say("\x1b[C", "Step 2,")
	s.say("\x1a", leaveScreen, "Stopped", "prompt>")
	s.say(`fg; echo status$?; [ $was = $(stty -g) ] && echo same$?`+"\n", enterScreen, "Step 2,")
	s.say("q", leaveScreen, "Step 2,", "status0", "same0")
	s.say(watch+"0 < /dev/null; "+watch+"0 & wait; echo status$?\n", "Totals:", "Totals:", "status0")
	s.say(watch+"0.02\n", "Step 2,")
	s.say("\x1a", "Stopped", "prompt>")
	s.say("bg; wait; echo status$?\n", "Totals:", "status0")
}

func TestALongSearchShowsItsProgressAndErasesIt(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	s.say("$toah search -n 20 -format json\n", "\r"+eraseLine+"breadth first, depth ", " expanded, 1.")
	s.say("\x03", "\r"+eraseLine+`{"pegs"`, "prompt>")
}

func TestASearchInTheBackgroundShowsNoProgress(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	if out := s.say("$toah search -n 20 -format json > out & sleep 2; kill $!; wait; echo gone$?\n", "gone0"); strings.Contains(out, "expanded,") {
		t.Errorf("got %q", out)
	}
}

func TestAShowInTheBackgroundWaitsForTheTerminal(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	for input, leave := range map[string]string{"": "q", "< /dev/null": "\x03"} {
		out := s.say("$toah solve -n 9 -animate -delay 99 "+input+" & sleep 0.5; echo slept$?\n", "slept0")
		if strings.Contains(out, enterScreen) {
			t.Errorf("got %q", out)
		}
		s.say("fg\n", enterScreen, "Move 0 of")
		s.say(leave, leaveScreen, "prompt>")
	}
}

func TestAShowThatWaitsForQEndsInTheBackground(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	s.say("$toah solve -n 3 -animate -delay 99\n", "q quit")
	s.say("\x1b[F", "The end.")
	s.say("\x1a", "Stopped", "prompt>")
	s.say("bg; wait; echo status$?\n", "Move 5 of 5", "status0")
}

func TestAShowOnAnotherScreenLeavesTheShellItsKeyboard(t *testing.T) {
	t.Parallel()
	s, other := newShell(t), newShell(t)
	s.say("$toah solve -n 2 -animate -delay 0 > "+other.device+" & wait; echo status$?\n", "status0")
	if out := other.say("", "Move 3 of 3"); strings.Contains(out, enterScreen) {
		t.Errorf("it took over from the background: %q", out)
	}
}

func TestTheKeysComeBackAfterAStopThatCannotBeCaught(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	for _, command := range []string{"solve -animate -delay 99", "play -mouse"} {
		for _, goOn := range []string{"fg", "bg; sleep 0.2; fg"} {
			s.say("was=$(stty -g); $toah "+command+"\n", "q quit")
			var job int32
			ioctl(s.pty, syscall.TIOCGPGRP, &job)
			syscall.Kill(int(job), syscall.SIGSTOP)
			s.say("", "Stopped", "prompt>")
			s.say(goOn+`; [ $was = $(stty -g) ] && echo same$?`+"\n", "q quit")
			s.say("q", leaveScreen, "same0")
		}
	}
}

func TestFinishTakesTheViewersKeys(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	s.say("$toah play -delay 99; echo status$?\n", "Moves: 0", "> ")
	s.say("finish\n", "(q stops)", "q quit")
	if out := s.say("zz4\n", "4. cheese"); strings.Contains(out, "zz") {
		t.Errorf("keys were echoed: %q", out)
	}
	s.say("q", leaveScreen, "Stopped; the game", "> ")
	s.say("undo\n", "Undid", "Moves: 3", "> ")
	for _, stop := range []string{"\x03", "q"} {
		s.say("finish\n", "q quit")
		s.say(stop, leaveScreen, "Stopped; the game", "> ")
	}
	s.say("\x04", "Goodbye, after 3 moves", "status0")
}

func TestCtrlCOnTheLastFrameIsAnInterruption(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	for _, algos := range []string{"bfs", "bfs,dfs"} {
		s.say("$toah search -animate -delay 99 -algo "+algos+"\n", "q quit")
		s.say("\x1b[F", "The end.")
		s.say("\x03", leaveScreen, "prompt>")
		s.say("echo status$?\n", "status130")
	}
}

func TestOneCtrlCEndsAShellsLoop(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	s.say("was=$(stty -g); for n in 7 8 9; do $toah solve -n $n -animate -delay 99; done\n", "7 cheeses", "q quit")
	s.say("\x03", leaveScreen, "prompt>")
	s.say("echo status$?; [ $was = $(stty -g) ] && echo same$?\n", "status130", "same0")
}

func TestAPanicGivesTheTerminalBackAndNamesItsLine(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	for _, flags := range []string{
		"-algo best -trace none",
		"-algo best -animate",
		"-algo best -animate -from 2", // at the first state
		"-algo bfs,best,dfs -animate",
	} {
		before := s.say("was=$(stty -g); $toah search -delay 0 -heuristic buggy "+flags+"\n", "toah: panic: ")
		if strings.Count(before, enterScreen) != strings.Count(before, leaveScreen) {
			t.Errorf("%s: reported on the alternate screen", flags)
		}
		if rest := s.say("", "index out of range", "\n  at main_test.go:", "buggyScorer", "prompt>"); strings.Contains(rest, enterScreen) {
			t.Errorf("%s: the alternate screen came back", flags)
		}
		s.say("echo status$?; [ $was = $(stty -g) ] && echo same$?\n", "status2", "same0")
	}
}

func TestAListIsWatchedWithKeysWhereverItComesFrom(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	const watch = "$toah verify -n 2 -animate -delay 99"
	s.say("was=$(stty -g); echo 1 2, 1 2 > moves\n", "prompt>")
	for _, command := range []string{watch + " moves", watch + " < moves", "cat moves | " + watch} {
		s.say(command+`; echo status$?; [ $was = $(stty -g) ] && echo same$?`+"\n", "Move 0 of 2", "q quit")
		s.say("\x1b[C", "Move 1 of 2")
		s.say("q", leaveScreen, "illegal at move 2", "status1", "same0")
	}
}

func TestVerifySaysWhatItWaitsFor(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	const waiting = "waiting for your program"
	s.say("$toah verify -n 1\n", "type the moves", "Ctrl-D")
	s.say("1 3\n\x04", "solved in 1 move", "prompt>")
	s.say("(read peg; echo 1 $peg) | $toah verify -n 1\n", waiting, "| head -1000")
	s.say("3\n", "solved in 1 move", "prompt>")
	const quiet = "(sleep 2.5; echo 1 3) | $toah verify -n 1"
	said := s.say(quiet+" & "+quiet+" 2> errors; wait; cat errors; echo status$?\n", "status0")
	if strings.Contains(said, waiting) || strings.Count(said, "solved") != 2 {
		t.Errorf("in the background, or into a file: %q", said)
	}
}

func TestAVerdictBreaksBetweenWordsOnlyOnATerminal(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	const verify = "echo 1 3, 1 3 | $toah verify -n 10"
	s.say(verify+" | cat\n", "so it cannot go on peg 3\r\n", "prompt>")
	said := s.say(verify+"\n", "illegal", "read as")
	for _, line := range strings.Split("illegal"+said, "\r\n") {
		if len(line) > 80 {
			t.Errorf("too wide: %q", line)
		}
	}
	if !strings.Contains(said, " 1023 ") {
		t.Errorf("got %q", said)
	}
}

// Under the lower cap the search fits, and the search with its show does not.
func TestWatchingToTheEndChangesNoResult(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	for flags, want := range map[string]string{"-n 7 -max-memory 12M": "The goal, after", "-n 8 -max-memory 5M": "runs again"} {
		s.say("$toah search -pegs 4 -animate -delay 99 "+flags+"; echo status$?\n", "q quit")
		s.say("\x1b[F", "The end.")
		s.say("q", leaveScreen, want, "Solution: ", "status0")
	}
}
