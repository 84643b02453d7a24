package forge

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"slices"
	"sync"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/model"
)

const (
	filesPerRequest = 50
	// batchesAtOnce stays well below any host's limit on concurrent requests.
	batchesAtOnce = 4
)

var errTooLarge = fmt.Errorf("the change is past the limit of %d MiB, %d lines or %d files for reading through the host's API; "+
	"run this inside a clone of the repository", diff.MaxPatchBytes>>20, diff.MaxPatchLines, diff.MaxPatchFiles)

// A Comparison is a change whose files are known and whose contents are on
// their way. Every content is checked against its blob id. Reading fails once the
// text files, each by its larger side, come to more than a patch may hold.
type Comparison struct {
	left, right *Tree
	listed      []host.File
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
		c.position[l.Path] = i
	}
	for batch := range slices.Chunk(c.listed, filesPerRequest) {
		c.batches = append(c.batches, sync.OnceValues(func() ([]loadedFile, error) { return c.load(ctx, batch) }))
	}
	return c, nil
}

// Change lists the files, without hunks or counts. Its Base is the merge base.
func (c *Comparison) Change() model.Change {
	return model.Change{Base: c.left.commit, Head: c.right.commit, Files: host.Convert(c.listed, bareFile)}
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
		for _, ahead := range c.batches[i+1 : min(i+batchesAtOnce, len(c.batches))] {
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
func (c *Comparison) load(ctx context.Context, batch []host.File) ([]loadedFile, error) {
	var wanted []host.BlobRequest
	for _, l := range batch {
		wanted = append(wanted,
			host.BlobRequest{
				Commit: c.left.commit, Path: cmp.Or(l.OldPath, l.Path),
				WithText: l.Patch == "" && l.Status != model.Renamed, Absent: l.Status == model.Added,
			},
			host.BlobRequest{Commit: c.right.commit, Path: l.Path, WithText: true, Absent: l.Status == model.Deleted})
	}
	blobs, err := public(c.left.client.host.Blobs(ctx, c.left.repo, wanted))
	if err != nil {
		return nil, fmt.Errorf("read the changed files: %w", err)
	}
	// The sizes are known before anything is downloaded.
	var size diff.Size
	for i, l := range batch {
		old := blobs[2*i]
		current := blobs[2*i+1]
		if larger := max(old.ByteSize, current.ByteSize); larger <= host.MaxBlobBytes && !isBinary(l, old, current) {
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
			return nil, fmt.Errorf("read %s: %w", l.Path, err)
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

func (c *Comparison) assemble(ctx context.Context, l host.File, old, current host.Blob) (loadedFile, error) {
	f := loadedFile{File: bareFile(l)}
	// A file can take the name that another gave up in the same change.
	if !f.Exists(model.Left) {
		old = host.Blob{}
	}
	if !f.Exists(model.Right) {
		current = host.Blob{}
	}
	f.OldBlob = old.Oid
	f.NewBlob = current.Oid
	if l.Patch != "" {
		f.Hunks, _ = diff.ParseHunks([]byte(l.Patch + "\n")) // one that cannot be read is made anew
	}
	var missing string
	switch {
	case isBinary(l, old, current):
		f.Binary = true
	case max(old.ByteSize, current.ByteSize) > host.MaxBlobBytes:
		missing = fmt.Sprintf("larger than %d MiB", host.MaxBlobBytes>>20)
	case f.Exists(model.Left) && old.Oid == "", f.Exists(model.Right) && current.Oid == "":
		missing = c.left.repo.Kind.Name() + " has no contents for it" // a submodule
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

// loadContents gets both contents. It keeps the host's hunks, which decide where comments
// may go, if they lead exactly from one to the other.
func (c *Comparison) loadContents(ctx context.Context, f *loadedFile, old, current host.Blob) error {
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
	if diff.IsBinary(before) || diff.IsBinary(after) { // a host may call some of those text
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
