package gitlab

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/model"
)

// linesAbove is how much context a thread's hunk has.
const linesAbove = 5

type fileKey struct{ commit, path string }

// addHunks gives each published thread the code that it is on, which GitLab's API
// leaves out. GitLab keeps the commits of positions even after a force-push.
func (c *client) addHunks(ctx context.Context, r *reading, pr model.PullRequest) error {
	positions := map[string]position{}
	for _, d := range r.discussions {
		if len(d.Notes) > 0 {
			positions[r.id(kindThread, d.ID)] = d.Notes[0].Position
		}
	}
	byFile := map[fileKey][]*model.Thread{}
	for i, t := range pr.Threads {
		p, published := positions[t.ID]
		if !published || t.OriginalLine == 0 {
			continue
		}
		file := fileKey{p.HeadSHA, t.Path}
		if t.Side == model.Left {
			file = fileKey{p.BaseSHA, cmp.Or(p.OldPath, t.Path)}
		}
		byFile[file] = append(byFile[file], &pr.Threads[i])
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelReads)
	for file, threads := range byFile {
		group.Go(func() error {
			lines, err := c.linesOf(ctx, pr.Ref.Repository, file)
			for _, t := range threads {
				t.DiffHunk = hunk(*t, positions[t.ID], lines)
			}
			return unlessHidden(err)
		})
	}
	return group.Wait()
}

func (c *client) linesOf(ctx context.Context, repo model.Repository, file fileKey) ([]string, error) {
	if known, ok := c.lines.Load(file); ok {
		return known.([]string), nil
	}
	blobs, err := c.Blobs(ctx, repo, []host.BlobRequest{{Commit: file.commit, Path: file.path, WithText: true}})
	if err != nil {
		return nil, err
	}
	lines := slices.Collect(strings.Lines(string(diff.AsText([]byte(blobs[0].Text)))))
	c.lines.Store(file, lines)
	return lines, nil
}

// hunk has one side only. GitLab says whether the last line changed, and the
// thread's others are taken to be like it.
func hunk(t model.Thread, p position, lines []string) string {
	if t.OriginalLine > len(lines) {
		return ""
	}
	ownMark := " "
	if p.NewLine == 0 {
		ownMark = "-"
	} else if p.OldLine == 0 {
		ownMark = "+"
	}
	start := cmp.Or(t.OriginalStartLine, t.OriginalLine)
	first := max(start-linesAbove, 1)
	rows := []string{fmt.Sprintf("@@ -%[1]d +%[1]d @@", first)}
	for number := first; number <= t.OriginalLine; number++ {
		mark := " "
		if number >= start {
			mark = ownMark
		}
		rows = append(rows, mark+strings.TrimSuffix(lines[number-1], "\n"))
	}
	return strings.Join(rows, "\n")
}
