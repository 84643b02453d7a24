package git

import (
	"bytes"
	"cmp"
	"context"
	"io/fs"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/model"
)

// Git and this loader keep two cores busy. Once a screenful of changed lines is
// there they pause, so that the first screen does not queue behind the rest.
const (
	screenful = 300
	pause     = 25 * time.Millisecond
)

// loadAll gives each listed file its hunks. It runs once, by itself, so that a
// caller who gives up waiting spoils nothing for the others.
func (c *Comparison) loadAll(ctx context.Context) {
	defer close(c.stopped)
	defer c.patches.stop()
	working := newWorkingFiles(ctx, c.repo, c.listed)
	err := fs.ErrNotExist // for anyone who waits on a file that is not listed
	defer func() { c.broadcast(func() { c.err = err }) }()

	lines := 0
	for _, e := range c.listed {
		f, loadErr := c.load(ctx, e, working)
		loadErr = cmp.Or(ctx.Err(), loadErr)
		if loadErr != nil {
			err = loadErr
			return
		}
		f.Additions, f.Deletions = diff.Count(f.Hunks)
		c.broadcast(func() {
			c.position[f.Path] = len(c.loaded)
			c.loaded = append(c.loaded, f)
		})
		before := lines
		lines += f.Additions + f.Deletions
		filledScreen := before < screenful && lines >= screenful
		if filledScreen && len(c.loaded) < len(c.listed) {
			time.Sleep(pause)
		}
	}
}

// broadcast runs an update under the lock and wakes those who wait.
func (c *Comparison) broadcast(update func()) {
	c.progress.L.Lock()
	defer c.progress.L.Unlock()
	update()
	c.progress.Broadcast()
}

// await returns a loaded file as soon as find can give its index.
func (c *Comparison) await(ctx context.Context, find func() (int, bool)) (model.File, error) {
	c.startLoading()
	defer context.AfterFunc(ctx, func() { c.broadcast(func() {}) })()
	c.progress.L.Lock()
	defer c.progress.L.Unlock()
	for ctx.Err() == nil {
		if i, ok := find(); ok {
			return c.loaded[i], nil
		}
		if c.err != nil {
			return model.File{}, c.err
		}
		c.progress.Wait()
	}
	return model.File{}, ctx.Err()
}

func (c *Comparison) load(ctx context.Context, e entry, working *workingFiles) (model.File, error) {
	f := e.File
	if f.Unavailable != "" {
		return f, nil
	}
	if !e.untracked {
		if err := c.patches.fill(&f); err != nil || !f.Binary {
			return f, err
		}
		// An attribute such as -diff must not hide code, so the content decides.
	}
	after, afterErr := c.newContent(ctx, &f, working)
	if f.Status == model.Renamed && f.NewBlob == f.OldBlob {
		return f, nil
	}
	after = diff.AsText(after)
	f.Binary = diff.IsBinary(after)
	if f.Binary {
		return f, nil
	}
	before, beforeErr := c.stored(ctx, f, model.Left)
	before = diff.AsText(before)
	f.Binary = diff.IsBinary(before)
	if f.Binary {
		return f, nil
	}
	err := cmp.Or(afterErr, beforeErr)
	if err == nil {
		err = c.patches.budget.spend(before, after)
	}
	if err != nil {
		f.Unavailable = err.Error()
		return f, nil
	}
	f.Hunks = diff.Hunks(before, after, diff.Context)
	return f, nil
}

// newContent reads the right side of a file that git gave no hunks for.
func (c *Comparison) newContent(ctx context.Context, f *model.File, working *workingFiles) ([]byte, error) {
	if c.right.place != inWorktree || !f.Exists(model.Right) || f.NewMode == modeSubmodule {
		return c.stored(ctx, *f, model.Right)
	}
	content, err := c.cleaner.read(ctx, f.Path)
	if err != nil {
		return content, err
	}
	if !diff.IsBinary(content) && bytes.Contains(content, []byte("\r\n")) {
		content = working.asCommitted(*f, content)
	}
	f.NewBlob = c.repo.blobID(content)
	return content, nil
}
