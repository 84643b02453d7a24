package agent

import (
	"context"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/cli/go-gh/v2/pkg/term"
	"github.com/creack/pty"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/internal/store"
)

// maxOutput is how much of the end of an agent's output is kept.
const maxOutput = 64 << 10

// An Output is what the agent's command printed when it last ran.
type Output struct {
	Agent string `json:"agent"`
	Text  string `json:"text"`
	// Unread is set until the user has asked for it.
	Unread bool `json:"unread,omitempty"`
}

var outputDocument = store.Document[Output]{Scope: store.PerRecord, Name: "agent_output"}

// LastOutput has no Text if no command has printed any.
func LastOutput(ctx context.Context, s *app.Session) (Output, error) {
	return record.Get(ctx, s.Record, outputDocument.Get)
}

// ReadOutput is LastOutput for showing it to the user.
func ReadOutput(ctx context.Context, s *app.Session) (Output, error) {
	output, err := LastOutput(ctx, s)
	if err != nil || !output.Unread {
		return output, err
	}
	output.Unread = false
	return output, saveOutput(ctx, s, output)
}

func saveOutput(ctx context.Context, s *app.Session, output Output) error {
	return s.Record.Update(ctx, func(tx *store.Tx) error { return outputDocument.Put(tx, output) })
}

// keepOutput passes on what a command prints, and returns a function that gives
// it as plain text once the command has ended.
func keepOutput(cmd *exec.Cmd, streams Streams) (printed func() string) {
	kept := new(tail)
	var endOut, endErr func()
	cmd.Stdout, endOut = tee(streams.Out, kept)
	cmd.Stderr, endErr = tee(streams.Err, kept)
	return func() string {
		endOut()
		endErr()
		return kept.text()
	}
}

// tee gives a writer that copies to both. For a terminal it is a terminal too,
// where the system has them, since an agent may ask its user questions there.
func tee(to, kept io.Writer) (_ io.Writer, end func()) {
	if to == nil {
		return kept, func() {}
	}
	both := io.MultiWriter(kept, to)
	screen, isFile := to.(*os.File)
	if !isFile || !term.IsTerminal(screen) {
		return both, func() {}
	}
	ours, theirs, err := pty.Open()
	if err != nil {
		return both, func() {}
	}
	_ = pty.InheritSize(screen, ours) // without a size, programs assume one
	copied := make(chan struct{})
	go func() {
		defer close(copied)
		_, _ = io.Copy(both, ours) // a closed terminal ends with an error
	}()
	return theirs, func() {
		theirs.Close()
		select {
		case <-copied:
		case <-time.After(leftoverWait):
		}
		ours.Close()
	}
}

// A tail keeps the end of what is written to it, from any goroutine.
type tail struct {
	mu    sync.Mutex
	bytes []byte
}

func (t *tail) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.bytes = append(t.bytes, p...)
	t.bytes = t.bytes[max(len(t.bytes)-maxOutput, 0):]
	return len(p), nil
}

func (t *tail) text() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	lines := strings.Split(ansi.Strip(strings.ToValidUTF8(string(t.bytes), "")), "\n")
	for i, line := range lines {
		// Of a line that was drawn again and again, the last drawing stands.
		line = strings.TrimRight(line, "\r")
		lines[i] = line[strings.LastIndex(line, "\r")+1:]
	}
	return safetext.MaskSecrets(strings.TrimSpace(strings.Join(lines, "\n")))
}
