package review

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/lookups"
	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/model"
)

// maxCutSplits bounds the halving of a chunk whose answers run past the output
// limit. A model that never stops would else be asked about every single line.
const maxCutSplits = 2

// A reader takes chunks through the model.
type reader struct {
	*Engine
	// cachedOnly makes it fail with errNotCached rather than call the model.
	cachedOnly bool
}

// A chunkResult is what one run made of one chunk, as it is cached.
type chunkResult struct {
	Findings []rawFinding     `json:"remarks,omitempty"`
	Lookups  []lookups.Lookup `json:"lookups,omitempty"`
	// Split says that the chunk was too large, and its halves have the answers.
	Split bool `json:"split,omitempty"`
}

// review returns a chunk's findings. With an error the chunk is not read whole,
// and the findings are those of the parts that were.
func (r reader) review(ctx context.Context, c chunk) ([]model.Finding, error) {
	var found []model.Finding
	for _, task := range r.tasks() {
		more, err := r.read(ctx, c, task, 0)
		found = withoutRepeats(found, more)
		if err != nil {
			return found, err
		}
	}
	return found, nil
}

func (r reader) read(ctx context.Context, c chunk, task string, depth int) ([]model.Finding, error) {
	key := r.key(r.reviewTemplate(chunk{}), r.rulesFor(c.file.Path), c.section(false), task)
	result, found := fromCache[chunkResult](ctx, r.Engine, key)
	if !found || !r.code.Repeat(ctx, result.Lookups) {
		if r.cachedOnly {
			return nil, errNotCached
		}
		var err error
		result, err = r.askOrSplit(ctx, c, task, depth)
		if err != nil {
			return nil, err
		}
		r.saveToCache(ctx, key, result)
	}
	if !result.Split {
		return r.judge(ctx, c, r.findings(c, result), result.Lookups)
	}
	var all []model.Finding
	for _, half := range c.halves() {
		more, err := r.read(ctx, half, task, depth+1)
		all = append(all, more...)
		if err != nil {
			return all, err
		}
	}
	return all, nil
}

// askOrSplit puts a chunk before the model, and decides what to do if it does not fit.
func (r reader) askOrSplit(ctx context.Context, c chunk, task string, depth int) (chunkResult, error) {
	result, err := r.askInContext(ctx, c, task)
	tooLong := errors.Is(err, llm.ErrPromptTooLong)
	retryCutAnswer := errors.Is(err, llm.ErrAnswerCut) && depth < maxCutSplits
	switch {
	case (tooLong || retryCutAnswer) && c.halves() != nil:
		return chunkResult{Split: true}, nil
	case tooLong:
		return r.askAboutLine(ctx, c, task)
	}
	return result, err
}

func (r reader) askInContext(ctx context.Context, c chunk, task string) (chunkResult, error) {
	preamble := r.aboutChange() + r.rulesFor(c.file.Path)
	comment := func(lookedUp []lookups.Lookup) (chunkAnswer, error) {
		return askJSON[chunkAnswer](ctx, r.Engine, r.reviewTemplate(c), preamble+lookupSection(lookedUp)+c.section(true)+task)
	}
	if !r.usesTools() {
		lookedUp := r.definitionsFor(ctx, c)
		answer, err := comment(lookedUp)
		return chunkResult{Findings: answer.inChunk(c), Lookups: lookedUp}, err
	}

	var result chunkResult
	goal := task
	for pass := 0; pass < maxAnalyses && goal != ""; pass++ {
		question := preamble + lookupSection(result.Lookups) + c.section(true) + goal
		lookedUp, err := r.analyse(ctx, c, question, result.Lookups)
		if err != nil {
			return chunkResult{}, err
		}
		answer, err := comment(lookedUp)
		if err != nil {
			return chunkResult{}, err
		}
		result = chunkResult{Findings: answer.inChunk(c), Lookups: lookedUp}
		goal = answer.LookUp
		if r.toolsRefused.Load() {
			break // It would be shown the same again.
		}
	}
	return result, nil
}

// askAboutLine is the last resort: the chunk's one changed line, with nothing around it.
func (r reader) askAboutLine(ctx context.Context, c chunk, task string) (chunkResult, error) {
	at := slices.IndexFunc(c.rows, lookups.Row.Changed)
	line := chunk{c.file, c.source, c.rows[at : at+1]}
	answer, err := askJSON[chunkAnswer](ctx, r.Engine, r.reviewTemplate(line), line.section(true)+task)
	if errors.Is(err, llm.ErrPromptTooLong) {
		return chunkResult{}, fmt.Errorf("line %d alone: %w", c.rows[at].Number, llm.ErrPromptTooLong)
	}
	return chunkResult{Findings: answer.inChunk(c)}, err
}
