package review

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/gh-grippy/gh-grippy/internal/codenav"
	"github.com/gh-grippy/gh-grippy/internal/lookups"
	"github.com/gh-grippy/gh-grippy/model"
)

// Survey is the coverage of a change that no model has read, for a reason.
func Survey(subject Subject, reason string) model.Coverage {
	code := subject.code()
	coverage := model.Coverage{Files: len(subject.Snapshot.Change.Files)}
	for _, f := range subject.Snapshot.Change.Files {
		skip, skipped := skipFile(subject, code, f)
		if !skipped {
			skip = model.Skip{Path: f.Path, Reason: reason, Unread: true}
		}
		coverage.Skipped = append(coverage.Skipped, skip)
	}
	return coverage
}

// Unchecked lists the files that may hold code and that not even the built-in
// checks could read.
func Unchecked(subject Subject) (files []model.Skip) {
	code := subject.code()
	for _, f := range subject.Snapshot.Change.Files {
		if f.Unavailable != "" {
			files = append(files, model.Skip{Path: f.Path, Reason: f.Unavailable, Unread: true})
		} else if f.Binary {
			if skip, _ := skipFile(subject, code, f); skip.Unread {
				files = append(files, skip)
			}
		}
	}
	return files
}

// skipFile is Rules.Skip with the whole file at hand.
func skipFile(subject Subject, code *lookups.Code, f model.File) (model.Skip, bool) {
	skip, skipped := subject.Rules.skip(f, fileHeader(code, f, model.Left), fileHeader(code, f, model.Right))
	switch {
	case skip.Reason == binary && wasText(subject, f):
		return model.Skip{Path: f.Path, Reason: "binary only since this change", Unread: true}, true
	case skipped && !skip.Unread, f.Binary, f.Unavailable != "", hasChangedLines(f):
		return skip, skipped
	case f.Additions+f.Deletions > 0:
		return model.Skip{Path: f.Path, Reason: "its changed lines could not be loaded", Unread: true}, true
	}
	return model.Skip{Path: f.Path, Reason: "no changed lines"}, true
}

// wasText reports whether a file that is still there could be read at the base.
func wasText(subject Subject, f model.File) bool {
	onBothSides := f.Exists(model.Left) && f.Exists(model.Right)
	if !onBothSides || subject.Snapshot.Content == nil || subject.Rules.hasAttribute(f.Path, binary, false) {
		return false
	}
	before, ok := subject.Snapshot.Content(f.Path, model.Left)
	return ok && len(before) > 0 && codenav.IsText(before)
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

func fileHeader(code *lookups.Code, f model.File, side model.Side) []string {
	data, ok := code.Content(f.Path, side)
	if !ok {
		return hunkHeader(f, side)
	}
	return strings.SplitN(string(data[:min(len(data), headerLines*longestLine)]), "\n", headerLines+1)
}

// A filePlan is how far the reading of one file has come.
type filePlan struct {
	file model.File
	// sizes has the tokens of each chunk. The chunks themselves are held only
	// while the file is being read, since a large change's would fill the memory.
	sizes  []int
	chunks func() ([]chunk, error)
	// left counts the chunks that have not been tried.
	left int
	// skip is set from the start, or once a chunk fails.
	skip *model.Skip
}

// plan decides whether a file needs reading, and if so cuts it into chunks.
func (e *Engine) plan(ctx context.Context, f model.File) (*filePlan, []chunk) {
	if ctx.Err() != nil {
		return &filePlan{file: f, skip: &model.Skip{Path: f.Path, Reason: stoppedEarly, Unread: true}}, nil
	}
	if skip, skipped := skipFile(e.subject, e.code, f); skipped {
		return &filePlan{file: f, skip: &skip}, nil
	}
	if only := e.subject.Only; only != nil && !only(f) {
		return &filePlan{file: f, skip: &model.Skip{Path: f.Path, Reason: "outside the paths that you named", Unread: true}}, nil
	}
	cut := func() []chunk { return chunksOf(e.wholeChange(ctx, f), e.budget.code) }
	chunks := cut()
	if len(chunks) == 0 {
		return &filePlan{file: f, skip: &model.Skip{Path: f.Path, Reason: onlyFolded}}, nil
	}
	plan := &filePlan{file: f, sizes: sizesOf(chunks), left: len(chunks)}
	plan.chunks = sync.OnceValues(func() ([]chunk, error) {
		// Were it cut otherwise the second time, some lines could go unread.
		if again := cut(); slices.Equal(sizesOf(again), plan.sizes) {
			return again, nil
		}
		return nil, errors.New("it could not be read the same way twice; review again")
	})
	return plan, chunks
}

// onlyFolded is why a file is skipped whose every changed line is folded.
const onlyFolded = "only moved or reformatted"

// wholeChange is all that the model is to read of a file.
func (e *Engine) wholeChange(ctx context.Context, f model.File) chunk {
	c := chunk{file: f, source: e.code.Open(ctx, f.Path)}
	widenedIn := c.source
	if isCheap(f.Path) {
		widenedIn = nil
	}
	return c.with(e.code.Folded(f.Path, lookups.DiffRows(f, widenedIn)))
}

func sizesOf(chunks []chunk) []int {
	sizes := make([]int, len(chunks))
	for i, c := range chunks {
		sizes[i] = c.tokens()
	}
	return sizes
}

// A job is a chunk that waits to be read.
type job struct {
	plan  *filePlan
	index int
	// chunk is loaded when its turn is near, unless that fails with err.
	chunk chunk
	err   error
}

func (j job) path() string { return j.plan.file.Path }

func (j job) tokens() int { return j.plan.sizes[j.index] }

func (j job) loaded() job {
	chunks, err := j.plan.chunks()
	j.err = err
	if err == nil {
		j.chunk = chunks[j.index]
	}
	return j
}
