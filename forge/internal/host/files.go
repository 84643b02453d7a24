package host

import (
	"context"
	"errors"
	"io"

	"golang.org/x/sync/errgroup"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/model"
)

// MaxBlobBytes bounds the files that are downloaded.
const MaxBlobBytes = 16 << 20

// Files is how a change is read without a clone.
type Files interface {
	Compare(ctx context.Context, repo model.Repository, base, head string) (Changes, error)
	Changes(context.Context, model.PullRequest) (Changes, error)
	// Blobs gives one blob for each request.
	Blobs(context.Context, model.Repository, []BlobRequest) ([]Blob, error)
	// Download is asked only for a blob whose Text is not its exact content.
	Download(context.Context, model.Repository, Blob) ([]byte, error)
	Tree(ctx context.Context, repo model.Repository, commit string) (entries []TreeEntry, truncated bool, err error)
}

// Changes lists what a head changed.
type Changes struct {
	MergeBase string
	Files     []File
	// Whole says that no file is missing. Otherwise the two trees give the rest.
	Whole bool
}

// A File is one changed file.
type File struct {
	// OldPath is set only for a rename or a copy.
	Path, OldPath string
	Status        model.FileStatus
	// Patch is the host's hunks without the last newline. They are made if it is empty.
	Patch string
}

// A TreeEntry has git's Type: blob, tree or commit.
type TreeEntry struct{ Path, Mode, Type, SHA string }

// A BlobRequest names a file in a commit.
type BlobRequest struct {
	Commit, Path string
	// WithText says that the content is needed, and Absent that nothing is.
	WithText, Absent bool
}

// A Blob is what a host says of a file. It is zero where there is no file.
type Blob struct {
	Oid      string
	ByteSize int
	IsBinary bool
	// Text may be missing, cut or re-encoded.
	Text string
}

// Matches reports whether some bytes are the blob's own.
func (b Blob) Matches(content []byte) bool { return diff.BlobID(content) == b.Oid }

// RawFiles gives Blobs and Download to a host that serves one file at a time.
type RawFiles struct {
	// Read passes a file's bytes to consume, or fails with ErrNotFound.
	Read func(ctx context.Context, repo model.Repository, commit, path string, consume func(io.Reader) error) error
}

// Blobs reads every file whole.
func (r RawFiles) Blobs(ctx context.Context, repo model.Repository, wanted []BlobRequest) ([]Blob, error) {
	blobs := make([]Blob, len(wanted))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(4)
	for i, w := range wanted {
		if !w.Absent {
			group.Go(func() error { return r.readBlob(ctx, repo, w, &blobs[i]) })
		}
	}
	return blobs, group.Wait()
}

func (r RawFiles) readBlob(ctx context.Context, repo model.Repository, w BlobRequest, b *Blob) error {
	err := r.Read(ctx, repo, w.Commit, w.Path, func(body io.Reader) error {
		content, err := io.ReadAll(io.LimitReader(body, MaxBlobBytes+1))
		*b = Blob{Oid: diff.BlobID(content), ByteSize: len(content), Text: string(content)}
		if len(content) > MaxBlobBytes { // its end was not read, so the id must not outlast the commit
			*b = Blob{Oid: diff.BlobID([]byte(w.Commit + ":" + w.Path)), ByteSize: len(content)}
		}
		b.IsBinary = diff.IsBinary(diff.AsText(content))
		return err
	})
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	return err
}

// Download has nothing to ask for, since Blobs read it all.
func (RawFiles) Download(_ context.Context, _ model.Repository, b Blob) ([]byte, error) {
	return []byte(b.Text), nil
}
