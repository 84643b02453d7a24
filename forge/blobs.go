package forge

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/model"
)

// maxBlobBytes bounds the files that are downloaded.
const maxBlobBytes = 16 << 20

// A blob is what GraphQL says of a file. It is zero where there is no file.
type blob struct {
	Oid      string
	ByteSize int
	IsBinary bool
	// Text is cut when long and re-encoded when it is not UTF-8.
	Text string
}

// matches reports whether some bytes are the blob's own.
func (b blob) matches(content []byte) bool { return diff.BlobID(content) == b.Oid }

type blobRequest struct {
	commit, path string
	withText     bool
}

// blobs looks up many files in one request. If their texts are too much for
// GitHub, it does without them, and they are downloaded one by one.
func (c *Client) blobs(ctx context.Context, repo model.Repository, wanted []blobRequest) ([]blob, error) {
	found, err := c.lookUpBlobs(ctx, repo, wanted)
	if isTransient(err) {
		return c.lookUpBlobs(ctx, repo, convert(wanted, func(w blobRequest) blobRequest { return blobRequest{w.commit, w.path, false} }))
	}
	return found, err
}

func (c *Client) lookUpBlobs(ctx context.Context, repo model.Repository, wanted []blobRequest) ([]blob, error) {
	var parameters, fields strings.Builder
	vars := variables{"owner": repo.Owner, "name": repo.Name}
	for i, w := range wanted {
		text := ""
		if w.withText {
			text = "... on Blob { text }"
		}
		fmt.Fprintf(&parameters, ", $f%d: String!", i)
		fmt.Fprintf(&fields, "f%d: object(expression: $f%[1]d) { ...blob %s }\n", i, text)
		vars[fmt.Sprint("f", i)] = w.commit + ":" + w.path
	}
	query := fmt.Sprintf("query Blobs($owner: String!, $name: String!%s) { repository(owner: $owner, name: $name) {\n%s} }\n%s",
		&parameters, &fields, document("blob"))
	var reply struct{ Repository map[string]blob }
	err := c.query(ctx, query, vars, &reply)
	found := make([]blob, len(wanted))
	for i := range found {
		found[i] = reply.Repository[fmt.Sprint("f", i)]
	}
	return found, err
}

// content returns a blob's exact bytes: the guess or its text if either has the
// blob's id, and otherwise a download.
func (c *Client) content(ctx context.Context, repo model.Repository, b blob, guess []byte) ([]byte, error) {
	if b.Oid == "" {
		return nil, nil
	}
	for _, known := range [][]byte{guess, []byte(b.Text)} {
		if b.matches(known) {
			return known, nil
		}
	}
	if b.ByteSize > maxBlobBytes {
		return nil, fmt.Errorf("a file of %d MiB is too large to download; the limit is %d", b.ByteSize>>20, maxBlobBytes>>20)
	}
	var content []byte
	err := c.get(ctx, fmt.Sprintf("repos/%s/git/blobs/%s", repo, b.Oid), "application/vnd.github.raw", func(body io.Reader) (err error) {
		content, err = io.ReadAll(io.LimitReader(body, maxBlobBytes))
		if err == nil && !b.matches(content) {
			err = fmt.Errorf("blob %.12s arrived damaged", b.Oid)
		}
		return err
	})
	return content, err
}
