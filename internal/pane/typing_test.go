package pane

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/testkit/tmuxserver"
)

func typeInto(t *testing.T, id, text string) error {
	t.Helper()
	pane, err := Find(t.Context(), id)
	if err != nil {
		t.Fatal(err)
	}
	return pane.Type(t.Context(), text)
}

// running starts a shell script that stands in for an agent, and prints "ready".
func running(t *testing.T, script string) (*tmuxserver.Server, string) {
	t.Helper()
	server := startTmux(t)
	id := server.Pane("sh", "-c", script+"; sleep 600; exit")
	server.Shows(id, "ready")
	return server, id
}

func TestAQuestionOnScreenIsSentNoKey(t *testing.T) {
	for name, asks := range map[string]string{
		"with a default":     `printf 'ready\nDelete it all? [Y/n] '`,
		"for a name":         `printf 'ready\nBranch to delete [main]: '`,
		"on the row above":   `printf 'ready\nDelete it all?\n'`,
		"for a password":     `stty -echo; echo ready`,
		"for one key":        `stty raw; printf 'ready (y/N) '`,
		"in a dialog's hint": `stty raw; printf 'ready\r\nPress enter to confirm or esc to cancel'`,
	} {
		t.Run(name, func(t *testing.T) {
			server, id := running(t, asks+"; head -c 1; echo answered")
			before := server.Screen(id)
			if err := typeInto(t, id, "yes\nyes"); !errors.Is(err, ErrAsking) || server.Screen(id) != before {
				t.Errorf("got %v, and the screen:\n%s", err, server.Screen(id))
			}
		})
	}
}

func TestADialogThatIgnoresAPasteGetsNoAnswer(t *testing.T) {
	usual := patience
	patience = time.Second
	t.Cleanup(func() { patience = usual })
	for name, tc := range map[string]struct{ script, want string }{
		"open from the start": {`stty raw -echo; echo ready; head -c 3 >/dev/null; head -c 1`, "nothing was typed"},
		"opened by the time of Enter": {
			`stty raw -echo; echo ready; head -c 3; head -c 8; head -c 17 >/dev/null; head -c 1`, "Enter was not pressed",
		},
		"opened below the text": {
			`stty raw -echo; echo ready; head -c 3; head -c 8; printf '%s\r\nenter confirm' "$(head -c 17)"; head -c 1`, "Enter was not pressed",
		},
	} {
		t.Run(name, func(t *testing.T) {
			server, id := running(t, tc.script+"; echo answered")
			err := typeInto(t, id, "yes\nyes")
			if err == nil || !strings.Contains(err.Error(), tc.want) || strings.Contains(server.Screen(id), "answered") {
				t.Errorf("got %v, and the screen:\n%s", err, server.Screen(id))
			}
		})
	}
}

func TestAnAgentThatReadsLinesGetsOneHoweverLong(t *testing.T) {
	server, id := running(t, `echo ready; read -r line; echo "read $(echo "$line" | grep -o word | wc -l | tr -d ' ') words"; read -r line; echo answered`)
	if err := typeInto(t, id, strings.Repeat("one word\n", 800)); err != nil {
		t.Fatal(err)
	}
	server.Shows(id, "read 800 words")
	if strings.Contains(server.Screen(id), "answered") {
		t.Error("a second line was entered")
	}
}

func TestAPaneThatIsScrolledBackStillGetsOnePaste(t *testing.T) {
	server, id := running(t, `stty raw -echo; printf '\033[?2004hready'; cat -v`)
	server.Run("copy-mode", "-t", id)
	if err := typeInto(t, id, "one\ntwo"); err != nil {
		t.Fatal(err)
	}
	server.Shows(id, "^[[200~ one^Mtwo^[[201~")
}
