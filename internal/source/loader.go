package source

import (
	"context"
	"fmt"
	"io/fs"
	"slices"
	"sync"

	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// A Loader streams a source once, beginning when someone first waits for it. It
// is safe for concurrent use.
type Loader struct {
	from Source
	life context.Context

	start   func()
	key     func() string // valid once all files have arrived
	indexOf map[string]int
	arrived []chan struct{} // each is closed when its file has its hunks
	stopped chan struct{}   // closed when the stream has ended, after err is set
	err     error

	mu     sync.Mutex
	change model.Change
}

// NewLoader returns a loader whose stream ends with ctx at the latest.
func NewLoader(ctx context.Context, from Source) *Loader {
	l := &Loader{from: from, life: ctx, change: from.Change(), indexOf: map[string]int{}, stopped: make(chan struct{})}
	l.change.Files = slices.Clone(l.change.Files)
	for i, file := range l.change.Files {
		l.indexOf[file.Path] = i
		l.arrived = append(l.arrived, make(chan struct{}))
	}
	l.start = sync.OnceFunc(func() { go l.run(ctx, from) })
	l.key = sync.OnceValue(func() string { return l.Change().Key() })
	return l
}

func (l *Loader) run(ctx context.Context, from Source) {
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

func (l *Loader) wait(ctx context.Context, index int) (model.File, error) {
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

// Load waits for the hunks of every file. If each is not nil it is called with
// the files in order as they arrive. Any number of callers share one reading.
func (l *Loader) Load(ctx context.Context, each func(int, model.File)) error {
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

// File waits for the changed file with this path, if there is one.
func (l *Loader) File(ctx context.Context, path string) (file model.File, changed bool, err error) {
	index, changed := l.indexOf[path]
	if changed {
		file, err = l.wait(ctx, index)
	}
	return file, changed, err
}

// Change returns the change with the hunks that have arrived so far.
func (l *Loader) Change() model.Change {
	l.mu.Lock()
	defer l.mu.Unlock()
	change := l.change
	change.Files = slices.Clone(change.Files)
	return change
}

// Changes reports whether a path is among the changed files.
func (l *Loader) Changes(path string) bool {
	_, changed := l.indexOf[path]
	return changed
}

// Origin says what the source is.
func (l *Loader) Origin() Origin { return l.from.Origin() }

// Tree reaches beyond the changed files, and is nil where the source cannot.
func (l *Loader) Tree(side model.Side) Tree { return l.from.Tree(side) }

// Key identifies the change by its commits and content.
func (l *Loader) Key(ctx context.Context) (string, error) {
	if key := l.Origin().Key; key != "" {
		return key, nil
	}
	if err := l.Load(ctx, nil); err != nil {
		return "", err
	}
	return l.key(), nil
}

// Content returns one side of a file, changed or not, by its File.Path. It
// gives fs.ErrNotExist when there is none to be had, as in a patch.
func (l *Loader) Content(ctx context.Context, path string, side model.Side) ([]byte, error) {
	file, changed, err := l.File(ctx, path)
	switch {
	case err != nil:
		return nil, err
	case changed && file.Exists(side):
		return l.from.Content(ctx, file, side)
	case !changed && l.from.Tree(side) != nil:
		return l.from.Tree(side).Read(ctx, path)
	}
	return nil, fmt.Errorf("%s: %w", path, fs.ErrNotExist)
}

// Snapshot is the whole change, as lifecycle takes it.
func (l *Loader) Snapshot(ctx context.Context) (lifecycle.Snapshot, error) {
	key, err := l.Key(ctx)
	if err == nil {
		err = l.Load(ctx, nil)
	}
	content := func(path string, side model.Side) ([]byte, bool) {
		text, err := l.Content(ctx, path, side)
		return text, err == nil
	}
	return lifecycle.Snapshot{Key: key, Change: l.Change(), Content: content}, err
}

// Excerpt is the whole change, with a way to read its files.
func (l *Loader) Excerpt(ctx context.Context) (Excerpt, error) {
	err := l.Load(ctx, nil)
	return Excerpt{l.Change(), l.from.Content}, err
}

// Beside returns a loader for another source, which is closed when l's life ends.
func (l *Loader) Beside(other Source) *Loader {
	// A stored source holds nothing open, and one is made for every earlier snapshot.
	if other.Origin().Kind != FromStore {
		context.AfterFunc(l.life, other.Close)
	}
	return NewLoader(l.life, other)
}

// Close releases the source.
func (l *Loader) Close() { l.from.Close() }
