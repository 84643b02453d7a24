// Package source reads a change and the trees around it, from git, a host, a
// patch or the store. It writes nothing, and knows nothing of findings.
//
// A Source is one of those four. A Loader streams a Source once, for any number
// of readers.
package source

import (
	"context"

	"github.com/gh-grippy/gh-grippy/model"
)

// A Source is where a change comes from: git, a host, a patch or the store.
type Source interface {
	Origin() Origin
	// Change lists the files at once. They need not have their hunks.
	Change() model.Change
	// Stream gives every listed file, in order and with its hunks.
	Stream(ctx context.Context, each func(model.File) error) error
	// Content gives one side of a streamed file, or fs.ErrNotExist if the
	// source will never have it.
	Content(ctx context.Context, file model.File, side model.Side) ([]byte, error)
	// Tree reaches beyond the changed files, and is nil where the source cannot.
	Tree(side model.Side) Tree
	Close()
}

// A Kind is a sort of Source.
type Kind int

// The kinds.
const (
	FromGit Kind = iota
	FromHost
	FromPatch
	FromStore
)

// An Origin is what a source says of itself.
type Origin struct {
	Kind Kind
	// Key is set when the change's key is known without reading its hunks.
	Key string
	// LastCommit is set when the last commit stands in for a change that is empty.
	LastCommit bool
	// Note is a sentence for the user when the change is not quite the one asked for.
	Note string
}

// An Excerpt is a loaded change to read beside the one under review.
type Excerpt struct {
	Change model.Change
	// Content gives one side of one of its files, or fs.ErrNotExist.
	Content func(context.Context, model.File, model.Side) ([]byte, error)
}
