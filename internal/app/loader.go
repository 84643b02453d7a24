package app

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/gh-grippy/gh-grippy/model"
)

// Change returns the change with the hunks that have arrived so far.
func (s *Session) Change() model.Change { return s.loader.snapshot() }

// Load waits for every file's hunks. If each is not nil it is called with the
// files in order as they arrive. Any number of callers share one reading.
func (s *Session) Load(ctx context.Context, each func(index int, file model.File)) error {
	return s.loader.all(ctx, each)
}

// Key identifies the session's change by its commits and content.
func (s *Session) Key(ctx context.Context) (string, error) {
	if stored, ok := s.source.(interface{ key() string }); ok {
		return stored.key(), nil
	}
	if err := s.Load(ctx, nil); err != nil {
		return "", err
	}
	return s.loader.key(), nil
}

// A loader streams a source once, beginning when someone first waits for it.
type loader struct {
	start   func()
	key     func() string // valid once all files have arrived
	indexOf map[string]int
	arrived []chan struct{} // each is closed when its file has its hunks
	stopped chan struct{}   // closed when the stream has ended, after err is set
	err     error

	mu     sync.Mutex
	change model.Change
}

func newLoader(ctx context.Context, from source) *loader {
	l := &loader{change: from.Change(), indexOf: map[string]int{}, stopped: make(chan struct{})}
	l.change.Files = slices.Clone(l.change.Files)
	for i, file := range l.change.Files {
		l.indexOf[file.Path] = i
		l.arrived = append(l.arrived, make(chan struct{}))
	}
	l.start = sync.OnceFunc(func() { go l.run(ctx, from) })
	l.key = sync.OnceValue(func() string { return l.snapshot().Key() })
	return l
}

func (l *loader) run(ctx context.Context, from source) {
	defer close(l.stopped)
	next := 0
	l.err = from.Stream(ctx, func(file model.File) error {
		l.mu.Lock()
		defer l.mu.Unlock()
		if next == len(l.arrived) || l.change.Files[next].Path != file.Path {
			return fmt.Errorf("%s changed while it was being read; try again", file.Path)
		}
		l.change.Files[next] = file
		close(l.arrived[next])
		next++
		return nil
	})
	if l.err == nil && next < len(l.arrived) {
		l.err = fmt.Errorf("only %d of %d changed files could be read; try again", next, len(l.arrived))
	}
}

func (l *loader) wait(ctx context.Context, index int) (model.File, error) {
	l.start()
	select {
	case <-ctx.Done():
		return model.File{}, ctx.Err()
	case <-l.arrived[index]:
	case <-l.stopped:
	}
	select {
	case <-l.arrived[index]:
	default:
		return model.File{}, l.err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.change.Files[index], nil
}

func (l *loader) all(ctx context.Context, each func(int, model.File)) error {
	for i := range l.arrived {
		file, err := l.wait(ctx, i)
		if err != nil {
			return err
		}
		if each != nil {
			each(i, file)
		}
	}
	return nil
}

// file waits for the changed file with this path, if there is one.
func (l *loader) file(ctx context.Context, path string) (file model.File, changed bool, err error) {
	index, changed := l.indexOf[path]
	if changed {
		file, err = l.wait(ctx, index)
	}
	return file, changed, err
}

func (l *loader) snapshot() model.Change {
	l.mu.Lock()
	defer l.mu.Unlock()
	change := l.change
	change.Files = slices.Clone(change.Files)
	return change
}

// changes reports whether a path is among the changed files.
func (s *Session) changes(path string) bool {
	_, changed := s.loader.indexOf[path]
	return changed
}
