package github

import (
	"context"
	"fmt"
	"io"
	"net/url"
	"strings"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/forge/internal/rest"
	"github.com/gh-grippy/gh-grippy/model"
)

// Blobs looks up many files in one request. If their texts are too much for
// GitHub, it does without them, and they are downloaded one by one.
func (c *Client) Blobs(ctx context.Context, repo model.Repository, wanted []host.BlobRequest) ([]host.Blob, error) {
	found, err := c.lookUpBlobs(ctx, repo, wanted)
	if rest.IsTransient(err) {
		withoutText := func(w host.BlobRequest) host.BlobRequest { return host.BlobRequest{Commit: w.Commit, Path: w.Path} }
		return c.lookUpBlobs(ctx, repo, host.Convert(wanted, withoutText))
	}
	return found, err
}

func (c *Client) lookUpBlobs(ctx context.Context, repo model.Repository, wanted []host.BlobRequest) ([]host.Blob, error) {
	var parameters, fields strings.Builder
	vars := variables{"owner": repo.Owner, "name": repo.Name}
	for i, w := range wanted {
		text := ""
		if w.WithText {
			text = "... on Blob { text }"
		}
		fmt.Fprintf(&parameters, ", $f%d: String!", i)
		fmt.Fprintf(&fields, "f%d: object(expression: $f%[1]d) { ...blob %s }\n", i, text)
		vars[fmt.Sprint("f", i)] = w.Commit + ":" + w.Path
	}
	query := fmt.Sprintf("query Blobs($owner: String!, $name: String!%s) { repository(owner: $owner, name: $name) {\n%s} }\n%s",
		&parameters, &fields, document("blob"))
	var reply struct{ Repository map[string]host.Blob }
	err := c.query(ctx, query, vars, &reply)
	found := make([]host.Blob, len(wanted))
	for i := range found {
		found[i] = reply.Repository[fmt.Sprint("f", i)]
	}
	return found, err
}

// Download gets a blob's exact bytes.
func (c *Client) Download(ctx context.Context, repo model.Repository, b host.Blob) (content []byte, err error) {
	err = c.get(ctx, fmt.Sprintf("repos/%s/git/blobs/%s", repo, b.Oid), "application/vnd.github.raw", func(body io.Reader) (err error) {
		content, err = io.ReadAll(io.LimitReader(body, host.MaxBlobBytes))
		if err == nil && !b.Matches(content) {
			err = fmt.Errorf("blob %.12s arrived damaged", b.Oid)
		}
		return err
	})
	return content, err
}

// Tree lists the files of a commit. GitHub stops at 100,000.
func (c *Client) Tree(ctx context.Context, repo model.Repository, commit string) (entries []host.TreeEntry, truncated bool, err error) {
	var reply struct {
		Tree      []host.TreeEntry
		Truncated bool
	}
	err = c.getJSON(ctx, fmt.Sprintf("repos/%s/git/trees/%s?recursive=1", repo, url.PathEscape(commit)), &reply)
	return reply.Tree, reply.Truncated, err
}
