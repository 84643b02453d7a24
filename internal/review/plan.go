package review

import (
	"context"
	"strings"

	"github.com/gh-grippy/gh-grippy/model"
)

// Survey is the coverage of a change that no model has read, for a reason.
func Survey(subject Subject, reason string) model.Coverage {
	code := newCodebase(subject)
	coverage := model.Coverage{Files: len(subject.Snapshot.Change.Files)}
	for _, f := range subject.Snapshot.Change.Files {
		skip, skipped := code.skip(f)
		if !skipped {
			skip = model.Skip{Path: f.Path, Reason: reason, Unread: true}
		}
		coverage.Skipped = append(coverage.Skipped, skip)
	}
	return coverage
}

// skip is Rules.Skip with the whole file at hand.
func (c *codebase) skip(f model.File) (model.Skip, bool) {
	skip, skipped := c.subject.Rules.skip(f, c.header(f, model.Left), c.header(f, model.Right))
	switch {
	case skip.Reason == binary && c.wasText(f):
		return model.Skip{Path: f.Path, Reason: "binary only since this change", Unread: true}, true
	case skipped && !skip.Unread, f.Binary, f.Unavailable != "", hasChangedLines(f):
		return skip, skipped
	case f.Additions+f.Deletions > 0:
		return model.Skip{Path: f.Path, Reason: "its changed lines could not be loaded", Unread: true}, true
	}
	return model.Skip{Path: f.Path, Reason: "no changed lines"}, true
}

// wasText reports whether a file that is still there could be read at the base.
func (c *codebase) wasText(f model.File) bool {
	if !f.Exists(model.Left) || !f.Exists(model.Right) || c.subject.Snapshot.Content == nil || c.subject.Rules.marked(f.Path, binary, false) {
		return false
	}
	before, ok := c.subject.Snapshot.Content(f.Path, model.Left)
	return ok && len(before) > 0 && isText(before)
}

func hasChangedLines(f model.File) bool {
	for _, hunk := range f.Hunks {
		for _, line := range hunk.Lines {
			if line.Added() || line.Deleted() {
				return true
			}
		}
	}
	return false
}

func (c *codebase) header(f model.File, side model.Side) []string {
	data, ok := c.content(f.Path, side)
	if !ok {
		return hunkHeader(f, side)
	}
	return strings.SplitN(string(data[:min(len(data), headerLines*longestLine)]), "\n", headerLines+1)
}

// A filePlan is how far the reading of one file has come.
type filePlan struct {
	path string
	// left counts the chunks that have not been tried.
	left int
	// skip is set from the start, or once a chunk fails.
	skip *model.Skip
}

// A job is a chunk that waits to be read.
type job struct {
	chunk
	plan *filePlan
}

func (e *Engine) plan(ctx context.Context) ([]*filePlan, []job) {
	var files []*filePlan
	var jobs []job
	limit := e.budget().code
	for _, f := range e.subject.Snapshot.Change.Files {
		plan := &filePlan{path: f.Path}
		files = append(files, plan)
		if ctx.Err() != nil {
			plan.skip = &model.Skip{Path: f.Path, Reason: stoppedEarly, Unread: true}
		} else if skip, skipped := e.code.skip(f); skipped {
			plan.skip = &skip
		} else {
			for _, c := range chunksOf(f, e.code.open(ctx, f.Path), limit) {
				jobs = append(jobs, job{c, plan})
				plan.left++
			}
		}
	}
	return files, jobs
}
