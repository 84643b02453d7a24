package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
)

// A cleaner reads working files as git would store them. A clean filter such as
// git-crypt's is there to keep what is on disk from leaving the machine.
type cleaner struct {
	repo *Repo
	// paths lists all the files that may be asked for, so that one process can
	// give their attributes.
	paths func(context.Context) ([]string, error)

	mu        sync.Mutex
	converted map[string]bool // nil until first needed
}

// read is Repo.readWorking, followed by the conversions that git's attributes ask for.
func (c *cleaner) read(ctx context.Context, name string) ([]byte, error) {
	content, err := c.repo.readWorking(name)
	if err != nil {
		return content, err
	}
	converts, err := c.converts(ctx, name)
	if err != nil {
		return nil, err
	}
	if _, notALink := os.Readlink(c.repo.onDisk(name)); !converts || notALink == nil {
		return content, nil
	}
	content, err = c.repo.clean(ctx, name, content)
	if err != nil {
		return nil, fmt.Errorf("git could not convert it for storing: %w", err)
	}
	return content, nil
}

// converts reports whether git changes more than a file's line ends as it stores it.
func (c *cleaner) converts(ctx context.Context, name string) (bool, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.converted != nil {
		return c.converted[name], nil
	}
	paths, err := c.paths(ctx)
	if err != nil {
		return false, err
	}
	input := strings.NewReader(strings.Join(paths, "\x00") + "\x00")
	out, err := c.repo.outputWithInput(ctx, input, "check-attr", "-z", "--stdin", "filter", "working-tree-encoding", "ident")
	if err != nil {
		return false, err
	}
	c.converted = map[string]bool{}
	const fields = 3 // path, attribute and value
	for answer := range slices.Chunk(strings.Split(string(out), "\x00"), fields) {
		if len(answer) == fields && answer[2] != "unspecified" && answer[2] != "unset" {
			c.converted[answer[0]] = true
		}
	}
	return c.converted[name], nil
}

// clean gives the blob that git would make of a file. Git shows that only by
// storing it, so it stores it in a folder of ours, not in the repository.
func (r *Repo) clean(ctx context.Context, name string, content []byte) (_ []byte, err error) {
	objects, err := os.MkdirTemp("", "grippy-objects-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(objects)) }()
	aside := &Repo{Root: r.Root, env: append(slices.Clone(r.env), "GIT_OBJECT_DIRECTORY="+objects)}
	id, err := aside.outputWithInput(ctx, bytes.NewReader(content), "hash-object", "-w", "--stdin", "--path="+name)
	if err != nil {
		return nil, err
	}
	return aside.output(ctx, "cat-file", "blob", strings.TrimSpace(string(id)))
}
