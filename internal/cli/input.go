package cli

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/cli/go-gh/v2/pkg/term"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
)

// input is standard input, which a signal stops waiting for.
func (e *env) input(ctx context.Context) *bufio.Reader {
	const pipeBytes = 64 << 10 // each read costs a goroutine, so they are large
	return bufio.NewReaderSize(interruptible{ctx, e.stdin}, pipeBytes)
}

// An interruptible leaves a read behind when its context ends, since a read from
// a terminal or a pipe cannot be called off.
type interruptible struct {
	ctx  context.Context
	from io.Reader
}

func (r interruptible) Read(p []byte) (int, error) {
	var n int
	buffer := make([]byte, len(p))
	done := make(chan error, 1)
	go func() {
		var err error
		n, err = r.from.Read(buffer)
		done <- err
	}()
	select {
	case err := <-done:
		return copy(p, buffer[:n]), err
	case <-r.ctx.Done():
		return 0, r.ctx.Err()
	}
}

// confirm asks before something that cannot be undone. It gives
// app.ErrCancelled unless the user agrees, and an error that names --yes when
// there is no terminal to ask at.
func (e *env) confirm(ctx context.Context, question string) error {
	if !term.IsTerminal(os.Stdin) {
		return fmt.Errorf("there is no terminal to ask %q at; nothing was done; pass --yes to go ahead", question)
	}
	fmt.Fprintf(e.stderr, "%s [y/N] ", safetext.Line(question))
	line, _ := e.input(ctx).ReadString('\n') // the end of input is a no
	if answer := strings.ToLower(strings.TrimSpace(line)); answer == "y" || answer == "yes" {
		return nil
	}
	return app.ErrCancelled
}
