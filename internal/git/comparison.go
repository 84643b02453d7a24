package git

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/model"
)

// A place is where the files of one side are.
type place int

const (
	inCommit place = iota
	inIndex
	inWorktree
)

// A Comparison is a change whose files are known and whose hunks are on their
// way. One git process lists the files and then prints their patches.
type Comparison struct {
	repo       *Repo
	base, head string
	note       string
	lastCommit bool
	left       *Tree
	right      *Tree

	listed  []entry
	patches *patchReader
	cleaner *cleaner

	startLoading func()
	stopLoading  context.CancelFunc
	stopped      chan struct{} // closed when loading is over
	err          error         // why, if it was cut short

	progress sync.Cond
	loaded   []model.File // grows under progress.L
	position map[string]int
}

// An entry is a listed file.
type entry struct {
	model.File
	// untracked files are not in git's patches.
	untracked bool
}

// renameLimit bounds the search for files that were renamed and edited. Git
// compares each added file with each deleted one, up to this many squared.
const renameLimit = 5000

// diffOptions leave nothing to the configuration.
var diffOptions = []string{
	"--raw", "-z", "--patch", "--no-abbrev", "--full-index", "--src-prefix=a/", "--dst-prefix=b/",
	"--find-renames", fmt.Sprint("-l", renameLimit), "--unified=3", "--diff-algorithm=myers", "--indent-heuristic",
	"--no-color", "--no-ext-diff", "--no-textconv", "--submodule=short", "--ignore-submodules=dirty",
}

func (r *Repo) compare(ctx context.Context, base, head string, right place) (*Comparison, error) {
	command := []string{"diff-index"}
	sides := []string{r.treeOf(base)}
	switch right {
	case inCommit:
		command = []string{"diff-tree", "-r"}
		sides = append(sides, head)
	case inIndex:
		command = append(command, "--cached", "--ita-invisible-in-index")
	}
	p, err := r.start(slices.Concat(command, diffOptions, sides, []string{"--"})...)
	if err != nil {
		return nil, err
	}
	stopWatching := context.AfterFunc(ctx, p.kill)
	listed, err := readListing(p)
	if !stopWatching() {
		err = ctx.Err()
	}
	if err != nil {
		p.stop()
		return nil, err
	}

	c := &Comparison{
		repo: r, base: base, head: head, listed: listed, patches: &patchReader{process: p},
		left: &Tree{repo: r, commit: base}, right: &Tree{repo: r, commit: head, place: right},
		stopped: make(chan struct{}), progress: sync.Cond{L: new(sync.Mutex)}, position: map[string]int{},
	}
	c.cleaner = &cleaner{repo: r, paths: c.listedPaths}
	c.right.cleaner = &cleaner{repo: r, paths: c.right.Paths}
	loading, stop := context.WithCancel(context.Background())
	c.stopLoading = stop
	c.startLoading = sync.OnceFunc(func() { go c.loadAll(loading) })
	return c, nil
}

func (c *Comparison) listedPaths(context.Context) ([]string, error) {
	paths := make([]string, len(c.listed))
	for i, e := range c.listed {
		paths[i] = e.Path
	}
	return paths, nil
}

// drop takes files off the list before loading starts.
func (c *Comparison) drop(unwanted func(entry) bool) {
	c.listed = slices.DeleteFunc(c.listed, unwanted)
	c.patches.wanted = make(map[string]bool, len(c.listed))
	for _, e := range c.listed {
		c.patches.wanted[patchNames(e.File)] = !e.untracked
	}
}

// Change lists the files, without hunks or counts.
func (c *Comparison) Change() model.Change {
	files := make([]model.File, len(c.listed))
	for i, e := range c.listed {
		files[i] = e.File
	}
	return model.Change{Base: c.base, Head: c.head, Files: files}
}

// Note is a sentence for the user when the comparison is not quite the one that
// was asked for, and otherwise empty.
func (c *Comparison) Note() string {
	counts := map[model.FileStatus]int64{}
	for _, e := range c.listed {
		if !e.untracked {
			counts[e.Status]++
		}
	}
	if counts[model.Added]*counts[model.Deleted] > renameLimit*renameLimit {
		return strings.TrimSpace(c.note + " Too many files were added and deleted to compare, so one that was renamed and edited shows as both.")
	}
	return c.note
}

// IsLastCommit reports whether the last commit stands in for an empty change.
func (c *Comparison) IsLastCommit() bool { return c.lastCommit }

// Tree gives the whole repository as it is on one side.
func (c *Comparison) Tree(side model.Side) *Tree {
	if side == model.Left {
		return c.left
	}
	return c.right
}

// Stream passes every listed file to visit, in order, as soon as it has its
// hunks, counts and blob ids. It may be called again, and gives the same files.
func (c *Comparison) Stream(ctx context.Context, visit func(model.File) error) error {
	for i := range c.listed {
		f, err := c.await(ctx, func() (int, bool) { return i, i < len(c.loaded) })
		if err != nil {
			return err
		}
		if err := visit(f); err != nil {
			return err
		}
	}
	return nil
}

// Content returns one side of a changed file as it was when its hunks were made,
// whatever has been saved since. It gives fs.ErrNotExist for what cannot be had:
// an absent side, a file beyond the limit, a binary file that was overwritten.
func (c *Comparison) Content(ctx context.Context, f model.File, side model.Side) ([]byte, error) {
	content, err := c.content(ctx, f, side)
	content = diff.AsText(content)
	if errors.Is(err, errTooLarge) || !f.Exists(side) {
		return nil, fmt.Errorf("%s: %w", f.Path, errors.Join(err, fs.ErrNotExist))
	}
	return content, err
}

func (c *Comparison) content(ctx context.Context, f model.File, side model.Side) ([]byte, error) {
	if side == model.Left || c.right.place != inWorktree {
		return c.stored(ctx, f, side)
	}
	f, err := c.await(ctx, func() (int, bool) {
		i, ok := c.position[f.Path]
		return i, ok
	})
	if err != nil {
		return nil, err
	}
	if f.Unread() != "" {
		if content, err := c.cleaner.read(ctx, f.Path); err == nil && c.repo.blobID(content) == f.NewBlob {
			return content, nil
		}
		return c.stored(ctx, f, side)
	}
	before, err := c.stored(ctx, f, model.Left)
	if err != nil {
		return nil, err
	}
	return diff.Apply(diff.AsText(before), f.Hunks)
}

// stored reads one side of a file from the repository's objects. A side where
// it does not exist is empty.
func (c *Comparison) stored(ctx context.Context, f model.File, side model.Side) ([]byte, error) {
	switch {
	case !f.Exists(side):
		return nil, nil
	case side == model.Left && f.OldMode == modeSubmodule, side == model.Right && f.NewMode == modeSubmodule:
		return []byte("Subproject commit " + f.Blob(side) + "\n"), nil
	}
	blob, err := c.repo.objects.read(ctx, f.Blob(side))
	if err != nil {
		err = fmt.Errorf("%s: %w", f.Path, err)
	}
	return blob.content, err
}

// Close ends the git process. Files that were loaded stay readable.
func (c *Comparison) Close() {
	c.stopLoading()
	c.patches.kill()
	c.startLoading() // the loader reaps the process
	<-c.stopped
}
