package forge

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"slices"
	"sync"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/model"
)

const filesPerRequest = 50

var errTooLarge = fmt.Errorf("the change is past the limit of %d MiB, %d lines or %d files for reading through GitHub; "+
	"run this inside a clone of the repository", diff.MaxPatchBytes>>20, diff.MaxPatchLines, diff.MaxPatchFiles)

// A Comparison is a change whose files are known and whose contents are on
// their way. Every content is checked against its blob id. Reading fails once the
// text files, each by its larger side, come to more than a patch may hold.
type Comparison struct {
	left, right *Tree
	listed      []listedFile
	position    map[string]int
	// Each batch is fetched once, by whoever first needs it or reads ahead.
	batches []func() ([]loadedFile, error)
	stop    context.CancelFunc

	mu    sync.Mutex
	total diff.Size // of what has been read
}

type loadedFile struct {
	model.File
	// contents is nil when they were not fetched, as for a binary file.
	contents map[model.Side][]byte
}

// prepare divides the listed files into batches.
func (c *Comparison) prepare() (*Comparison, error) {
	if len(c.listed) > diff.MaxPatchFiles {
		return nil, errTooLarge
	}
	ctx, stop := context.WithCancel(context.Background())
	c.listed = mergeTypeChanges(c.listed)
	c.stop = stop
	c.position = make(map[string]int, len(c.listed))
	for i, l := range c.listed {
		c.position[l.Filename] = i
	}
	for batch := range slices.Chunk(c.listed, filesPerRequest) {
		c.batches = append(c.batches, sync.OnceValues(func() ([]loadedFile, error) { return c.load(ctx, batch) }))
	}
	return c, nil
}

// Change lists the files, without hunks or counts. Its Base is the merge base.
func (c *Comparison) Change() model.Change {
	return model.Change{Base: c.left.commit, Head: c.right.commit, Files: convert(c.listed, listedFile.file)}
}

// Tree gives the whole repository as it is on one side.
func (c *Comparison) Tree(side model.Side) *Tree {
	if side == model.Left {
		return c.left
	}
	return c.right
}

// Stream passes every listed file to visit, in order, with its hunks, counts
// and blob ids.
func (c *Comparison) Stream(ctx context.Context, visit func(model.File) error) error {
	for i := range c.batches {
		for _, ahead := range c.batches[i+1 : min(i+parallelReads, len(c.batches))] {
			go ahead() //nolint:errcheck // its turn will get the error
		}
		files, err := c.await(ctx, i)
		if err != nil {
			return err
		}
		for _, f := range files {
			if err := visit(f.File); err != nil {
				return err
			}
		}
	}
	return nil
}

// Content returns one side of a changed text file, or fs.ErrNotExist.
func (c *Comparison) Content(ctx context.Context, f model.File, side model.Side) ([]byte, error) {
	if i, listed := c.position[f.Path]; listed && f.Exists(side) {
		files, err := c.await(ctx, i/filesPerRequest)
		if err != nil {
			return nil, err
		}
		if contents := files[i%filesPerRequest].contents; contents != nil {
			return contents[side], nil
		}
	}
	return nil, fmt.Errorf("%s: %w", f.Path, fs.ErrNotExist)
}

// Close abandons whatever is still on its way.
func (c *Comparison) Close() { c.stop() }

func (c *Comparison) await(ctx context.Context, batch int) ([]loadedFile, error) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		_, _ = c.batches[batch]()
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-done:
		return c.batches[batch]()
	}
}

// load asks for the old text only where no patch can give it.
func (c *Comparison) load(ctx context.Context, batch []listedFile) ([]loadedFile, error) {
	var wanted []blobRequest
	for _, l := range batch {
		wanted = append(wanted,
			blobRequest{c.left.commit, cmp.Or(l.PreviousFilename, l.Filename), l.Patch == "" && l.Status != "renamed"},
			blobRequest{c.right.commit, l.Filename, true})
	}
	blobs, err := c.left.client.blobs(ctx, c.left.repo, wanted)
	if err != nil {
		return nil, fmt.Errorf("read the changed files: %w", err)
	}
	// The sizes are known before anything is downloaded.
	var size diff.Size
	for i, l := range batch {
		old := blobs[2*i]
		current := blobs[2*i+1]
		if larger := max(old.ByteSize, current.ByteSize); larger <= maxBlobBytes && !l.isBinary(old, current) {
			size.Bytes += larger
		}
	}
	if err := c.addSize(size); err != nil {
		return nil, err
	}
	files := make([]loadedFile, len(batch))
	for i, l := range batch {
		files[i], err = c.assemble(ctx, l, blobs[2*i], blobs[2*i+1])
		if err != nil {
			return nil, fmt.Errorf("read %s: %w", l.Filename, err)
		}
	}
	return files, nil
}

// addSize counts size towards the limit, and fails once that is passed.
func (c *Comparison) addSize(size diff.Size) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.total = c.total.Add(size)
	if !c.total.Within(c.left.client.largestChange) {
		return errTooLarge
	}
	return nil
}

func (c *Comparison) assemble(ctx context.Context, l listedFile, old, current blob) (loadedFile, error) {
	f := loadedFile{File: l.file()}
	// A file can take the name that another gave up in the same change.
	if !f.Exists(model.Left) {
		old = blob{}
	}
	if !f.Exists(model.Right) {
		current = blob{}
	}
	f.OldBlob = old.Oid
	f.NewBlob = current.Oid
	if l.Patch != "" {
		f.Hunks, _ = diff.ParseHunks([]byte(l.Patch + "\n")) // one that cannot be read is made anew
	}
	var missing string
	switch {
	case l.isBinary(old, current):
		f.Binary = true
	case max(old.ByteSize, current.ByteSize) > maxBlobBytes:
		missing = fmt.Sprintf("larger than %d MiB", maxBlobBytes>>20)
	case f.Exists(model.Left) && old.Oid == "", f.Exists(model.Right) && current.Oid == "":
		missing = "GitHub has no contents for it" // a submodule
	default:
		if err := c.loadContents(ctx, &f, old, current); err != nil {
			return f, err
		}
	}
	if len(f.Hunks) == 0 {
		f.Unavailable = missing
	}
	f.Additions, f.Deletions = diff.Count(f.Hunks)
	return f, nil
}

// loadContents gets both contents. It keeps GitHub's hunks, which decide where comments
// may go, if they lead exactly from one to the other.
func (c *Comparison) loadContents(ctx context.Context, f *loadedFile, old, current blob) error {
	client := c.left.client
	repo := c.left.repo
	after, err := client.content(ctx, repo, current, nil)
	if err != nil {
		return err
	}
	reverted, revertErr := diff.Revert(after, f.Hunks)
	before, err := client.content(ctx, repo, old, reverted)
	if err != nil {
		return err
	}
	hunksFit := slices.Equal(before, reverted) && !diff.IsBinary(before) && !diff.IsBinary(after)
	before = diff.AsText(before)
	after = diff.AsText(after)
	if diff.IsBinary(before) || diff.IsBinary(after) { // GitHub calls some of those text
		f.Binary = true
		f.Hunks = nil
		return nil
	}
	if err := c.addSize(diff.Size{Lines: max(diff.SizeOf(before).Lines, diff.SizeOf(after).Lines)}); err != nil {
		return err
	}
	if revertErr != nil || !hunksFit {
		f.Hunks = diff.Hunks(before, after, diff.Context)
	}
	f.contents = map[model.Side][]byte{model.Left: before, model.Right: after}
	return nil
}
