package scenario

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/terminal"
)

// A speaker's recorder saves "what was said" only when it is interrupted, as a
// real one finishes its file. It writes to a pipe once it is listening.
type speaker struct {
	user
	listening string
}

func newSpeaker(t *testing.T) speaker {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for a microphone is a shell script")
	}
	u := newcomer(t)
	s := speaker{u, filepath.Join(u.Home, "listening")}
	u.Finish(u.Program("mkfifo", s.listening)).Exits(0)
	u.Configure(`model: none
voice:
  transcribe: cat
  record:
    - sh
    - -c
    - trap 'echo Name this greeting. > "$0"; kill $!; exit' INT; sleep 60 & echo > "$HOME/listening"; wait
`)
	return s
}

func (s speaker) speaks() {
	s.t.Helper()
	if _, err := os.ReadFile(s.listening); err != nil {
		s.t.Fatal(err)
	}
}

func (s speaker) onTheNewLine() *terminal.Terminal {
	s.t.Helper()
	return s.Open().Sees("checks only").Click(terminal.Left, "func Hello")
}

func TestDictationLandsAsEditableTextOnTheSelection(t *testing.T) {
	s := newSpeaker(t)
	screen := s.onTheNewLine().Press("ctrl+r").Sees("recording")
	s.speaks()
	screen.Press("ctrl+r").Sees("Name this greeting.").Type(" Please.").Press("ctrl+s").Sees("pending 1").Quit()
	s.Run("list", "--jq", `.[] | "\(.line) \(.title) \(.body)"`).Prints("3 ", "Name this greeting.", "Please.")
}

func TestAHeldKeyRecordsUntilItIsReleased(t *testing.T) {
	// As a terminal with the kitty keyboard protocol sends them.
	const supported, pressed, repeated, released = "\x1b[?3u", "\x1b[114;5u", "\x1b[114;5:2u", "\x1b[114;1:3u"
	s := newSpeaker(t)
	screen := s.onTheNewLine().Type(supported + pressed + repeated + repeated).Sees("recording")
	s.speaks()
	screen.Type(repeated + released).Sees("Name this greeting.").Press("esc").Quit()
}

func TestQuittingWhileDictatingKeepsTheWordsAsADraft(t *testing.T) {
	s := newSpeaker(t)
	screen := s.onTheNewLine().Press("ctrl+r").Sees("recording")
	s.speaks()
	screen.Quit()
	s.Open().Sees("Name this greeting.").Quit()
}

func TestTheVoiceCommandRecordsUntilEnter(t *testing.T) {
	s := newSpeaker(t)
	screen := terminal.Start(t, s.Command("voice", "--json"), 80, 24).Sees("Press Enter")
	s.speaks()
	if code := screen.Press("enter").Sees(`"text": "Name this greeting."`).Exit(); code != 0 {
		t.Errorf("exited %d", code)
	}
	s.Try("voice", "--file", "absent.wav").Exits(1).Says("absent.wav")
}
