package review

import (
	"context"
	"errors"
	"fmt"
	"slices"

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

// A reading is what one run made of one chunk, as it is cached.
type reading struct {
	Remarks []remark `json:"remarks,omitempty"`
	Lookups []lookup `json:"lookups,omitempty"`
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
	key := r.key(r.reviewForm(chunk{}), r.rulesFor(c.file.Path), c.section(false), task)
	result, found := recall[reading](ctx, r.Engine, key)
	if !found || !r.stillHold(ctx, result.Lookups) {
		if r.cachedOnly {
			return nil, errNotCached
		}
		var err error
		if result, err = r.consult(ctx, c, task, depth); err != nil {
			return nil, err
		}
		r.remember(ctx, key, result)
	}
	if !result.Split {
		return r.judge(ctx, c, r.findings(c, result), result.Lookups)
	}
	var all []model.Finding
	for _, half := range c.halves() {
		more, err := r.read(ctx, half, task, depth+1)
		if all = append(all, more...); err != nil {
			return all, err
		}
	}
	return all, nil
}

// consult puts a chunk before the model, and decides what to do if it does not fit.
func (r reader) consult(ctx context.Context, c chunk, task string, depth int) (reading, error) {
	result, err := r.inContext(ctx, c, task)
	tooLong, cut := errors.Is(err, llm.ErrPromptTooLong), errors.Is(err, llm.ErrAnswerCut)
	switch {
	case (tooLong || cut && depth < maxCutSplits) && c.halves() != nil:
		return reading{Split: true}, nil
	case tooLong:
		return r.alone(ctx, c, task)
	}
	return result, err
}

func (r reader) inContext(ctx context.Context, c chunk, task string) (reading, error) {
	lead := r.aboutChange() + r.rulesFor(c.file.Path)
	comment := func(lookups []lookup) (remarks, error) {
		return fill[remarks](ctx, r.Engine, r.reviewForm(c), lead+lookupSection(lookups)+c.section(true)+task)
	}
	if !r.usesTools() {
		lookups := r.definitionsFor(ctx, c)
		answer, err := comment(lookups)
		return reading{Remarks: answer.inChunk(c), Lookups: lookups}, err
	}

	var result reading
	for pass, goal := 0, task; pass < maxAnalyses && goal != ""; pass++ {
		var err error
		if result.Lookups, err = r.analyse(ctx, lead+lookupSection(result.Lookups)+c.section(true)+goal, result.Lookups); err != nil {
			return reading{}, err
		}
		answer, err := comment(result.Lookups)
		if err != nil {
			return reading{}, err
		}
		result.Remarks, goal = answer.inChunk(c), answer.LookUp
	}
	return result, nil
}

// alone is the last resort: the chunk's one changed line, with nothing around it.
func (r reader) alone(ctx context.Context, c chunk, task string) (reading, error) {
	at := slices.IndexFunc(c.rows, row.changed)
	line := chunk{c.file, c.source, c.rows[at : at+1]}
	answer, err := fill[remarks](ctx, r.Engine, r.reviewForm(line), line.section(true)+task)
	if errors.Is(err, llm.ErrPromptTooLong) {
		return reading{}, fmt.Errorf("line %d alone: %w", c.rows[at].number, llm.ErrPromptTooLong)
	}
	return reading{Remarks: answer.inChunk(c)}, err
}
