package git

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"io/fs"
	"strconv"
	"strings"
	"sync"

	"github.com/gh-grippy/gh-grippy/internal/diff"
)

// MaxFileBytes is the size of the largest file that is read or compared.
const MaxFileBytes = 32 << 20

const maxFileLines = 1_000_000

// errTooLarge comes with the first diff.SniffBytes of the content.
var errTooLarge = fmt.Errorf("larger than %d MiB or %d lines", MaxFileBytes>>20, maxFileLines)

// readContent reads size bytes, unless that is too many.
func readContent(from io.Reader, size int64) ([]byte, error) {
	var tooLarge error
	if size > MaxFileBytes {
		size = diff.SniffBytes
		tooLarge = errTooLarge
	}
	content := make([]byte, size)
	if _, err := io.ReadFull(from, content); err != nil {
		return nil, err
	}
	if bytes.Count(content, []byte("\n")) > maxFileLines {
		return content[:diff.SniffBytes], errTooLarge
	}
	return content, tooLarge
}

// An objectReader answers every question about names and objects from one
// cat-file process, which it starts on first use and again after a failure.
type objectReader struct {
	repo *Repo

	mu      sync.Mutex
	process *process
	closed  bool
}

type object struct {
	id      string
	content []byte
}

// read returns the object that a revision names, or fs.ErrNotExist.
func (o *objectReader) read(ctx context.Context, name string) (object, error) {
	if name == "" || strings.ContainsAny(name, "\n\x00") {
		return object{}, fs.ErrNotExist
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if err := o.prepare(ctx); err != nil {
		return object{}, err
	}
	stopWatching := context.AfterFunc(ctx, o.process.kill)
	found, err := o.ask(name)
	if !stopWatching() {
		err = ctx.Err()
	}
	if err != nil {
		o.stop() // it may be in the middle of an answer
	} else if found.id == "" {
		err = fs.ErrNotExist
	}
	return found, err
}

func (o *objectReader) prepare(ctx context.Context) (err error) {
	switch {
	case o.closed:
		return fs.ErrClosed
	case ctx.Err() != nil:
		return ctx.Err()
	case o.process == nil:
		o.process, err = o.repo.start("cat-file", "--batch=%(objectname) %(objectsize)")
	}
	return err
}

func (o *objectReader) ask(name string) (object, error) {
	p := o.process
	if _, err := io.WriteString(p.in, name+"\n"); err != nil {
		return object{}, p.failure(err)
	}
	header, err := p.out.ReadString('\n')
	if err != nil {
		return object{}, p.failure(err)
	}
	id, sizeText, _ := strings.Cut(strings.TrimSuffix(header, "\n"), " ")
	size, notNumber := strconv.ParseInt(sizeText, 10, 64)
	if notNumber != nil { // "missing" or "ambiguous"
		return object{}, nil
	}
	content, err := readContent(p.out, size)
	if err == nil {
		_, err = p.out.Discard(len("\n"))
	}
	return object{id, content}, err
}

func (o *objectReader) stop() {
	if o.process != nil {
		o.process.stop()
		o.process = nil
	}
}

func (o *objectReader) close() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.closed = true
	o.stop()
}
