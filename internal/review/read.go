package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/lookups"
	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/model"
)

const (
	// maxCutSplits bounds the halving of what gets answers that run past the output
	// limit. A model that never stops would else be asked about every single line.
	maxCutSplits = 2
	// maxFollowUps is how often a full answer is followed by another call.
	maxFollowUps = 3
)

// A reader takes chunks through the model.
type reader struct {
	*Engine
	// cachedOnly makes it fail with errNotCached rather than call the model.
	cachedOnly bool
}

// A chunkResult is what one run made of one chunk, as it is cached.
type chunkResult struct {
	Remarks []remark         `json:"remarks,omitempty"`
	Lookups []lookups.Lookup `json:"lookups,omitempty"`
	// Split says that the chunk was too large, and its halves have the answers.
	Split bool `json:"split,omitempty"`
}

// A reading is what came of a chunk. With an error the chunk is not read whole,
// and the findings are those of the parts that were.
type reading struct {
	claims []claim
	found  []model.Finding
	err    error
}

// review gives a reading of each chunk.
func (r reader) review(ctx context.Context, p pack) []reading {
	readings := make([]reading, len(p))
	var failure error
	for _, task := range r.tasks(p[0].file.Path) {
		if failure != nil { // so this task is undone for them all
			for i := range readings {
				readings[i].err = cmp.Or(readings[i].err, failure)
			}
			break
		}
		for i, more := range r.read(ctx, p, attempt{task: task}) {
			readings[i].claims = withoutRepeats(readings[i].claims, more.claims)
			readings[i].err = more.err
			failure = cmp.Or(failure, more.err)
		}
	}
	var claims []*claim
	for _, read := range readings {
		for i := range read.claims {
			claims = append(claims, &read.claims[i])
		}
	}
	if err := r.judge(ctx, claims); err != nil {
		return slices.Repeat([]reading{{err: err}}, len(p))
	}
	for i, read := range readings {
		for _, c := range read.claims {
			readings[i].found = append(readings[i].found, c.finished())
		}
		slices.SortStableFunc(readings[i].found, func(a, b model.Finding) int { return cmp.Compare(confidenceOf(b), confidenceOf(a)) })
		r.tally.add(readings[i])
	}
	return readings
}

// An attempt is a task, with how often what it is about has been halved.
type attempt struct {
	task  string
	depth int
}

func (a attempt) deeper() attempt { return attempt{a.task, a.depth + 1} }

func (r reader) keyOf(c chunk, task string) string {
	return r.key(r.reviewTemplate(nil), r.rulesFor(c.file.Path), c.section(false), task)
}

// read takes each chunk's answer from the cache, and asks for the others together.
func (r reader) read(ctx context.Context, p pack, try attempt) []reading {
	readings := make([]reading, len(p))
	var unknown pack
	var places []int
	for i, c := range p {
		result, found := fromCache[chunkResult](ctx, r.Engine, r.keyOf(c, try.task))
		switch {
		case found && r.stillHolds(ctx, result):
			readings[i] = r.use(ctx, c, result, try)
		case r.cachedOnly:
			readings[i].err = errNotCached
		default:
			unknown = append(unknown, c)
			places = append(places, i)
		}
	}
	if len(unknown) > 0 {
		for i, read := range r.askOrSplit(ctx, unknown, try) {
			readings[places[i]] = read
		}
	}
	return readings
}

// stillHolds reports whether all the other code that an answer rests on is as it was.
func (r reader) stillHolds(ctx context.Context, result chunkResult) bool {
	lost := func(one remark) bool { return !r.code.Repeat(ctx, one.Cited) }
	return r.code.Repeat(ctx, result.Lookups) && !slices.ContainsFunc(result.Remarks, lost)
}

func (r reader) use(ctx context.Context, c chunk, result chunkResult, try attempt) reading {
	if !result.Split {
		return reading{claims: r.claims(c, result)}
	}
	var whole reading
	for _, half := range c.halves() {
		read := r.read(ctx, pack{half}, try.deeper())[0]
		whole.claims = append(whole.claims, read.claims...)
		whole.err = read.err
		if read.err != nil {
			break
		}
	}
	return whole
}

// askOrSplit puts a pack before the model, and decides what to do if it does not fit.
func (r reader) askOrSplit(ctx context.Context, p pack, try attempt) []reading {
	results, err := r.askInContext(ctx, p, try)
	tooLong := errors.Is(err, llm.ErrPromptTooLong)
	mayRetry := try.depth < maxCutSplits
	needsLess := tooLong || (mayRetry && errors.Is(err, llm.ErrAnswerCut))
	// One file must not leave the others unread.
	refused := mayRetry && errors.Is(err, llm.ErrRefused)
	switch {
	case len(p) > 1 && (needsLess || refused):
		return slices.Concat(r.askOrSplit(ctx, p[:len(p)/2], try.deeper()), r.askOrSplit(ctx, p[len(p)/2:], try.deeper()))
	case needsLess && p[0].halves() != nil:
		results = []chunkResult{{Split: true}}
		err = nil
	case tooLong:
		results, err = r.askAboutLine(ctx, p[0], try.task)
	}
	if err != nil {
		return slices.Repeat([]reading{{err: err}}, len(p))
	}
	readings := make([]reading, len(p))
	for i, c := range p {
		r.saveToCache(ctx, r.keyOf(c, try.task), results[i])
		readings[i] = r.use(ctx, c, results[i], try)
	}
	return readings
}

func (r reader) askInContext(ctx context.Context, p pack, try attempt) ([]chunkResult, error) {
	attached := p.attach(r.budget.evidenceBeside(p.tokens(), r.rulesFor(p[0].file.Path)) >> try.depth)
	looking := &analysis{Engine: r.Engine}
	shown := func() []lookups.Lookup { return append(slices.Concat(attached...), looking.lookups...) }
	material := func() string { return r.preamble(p[0].file.Path) + lookupSection(shown(), p) + p.sections() }

	var answer chunkAnswer
	goal := try.task
	for pass := 0; pass < maxAnalyses && goal != ""; pass++ {
		var err error
		if r.loopsOverTools() {
			looking.lookups, err = r.analyse(ctx, material()+goal, looking.lookups)
		}
		if err == nil {
			answer, err = askJSON[chunkAnswer](ctx, looking, r.reviewTemplate(p), material()+try.task)
		}
		if err != nil {
			return nil, err
		}
		goal = answer.LookUp
		if !r.loopsOverTools() || r.toolsRefused.Load() {
			break // It would be shown the same again.
		}
	}
	found, err := r.followUp(ctx, p, material(), try.task, answer.Findings)
	if err != nil {
		return nil, err
	}
	results := make([]chunkResult, len(p))
	for i := range results {
		results[i].Lookups = slices.Concat(attached[i], looking.lookups)
	}
	for _, f := range found {
		i, placed := r.place(ctx, p, shown(), f)
		results[i].Remarks = append(results[i].Remarks, placed)
	}
	return results, nil
}

// followUp asks for more while the answers are as full as their schema allows.
func (r reader) followUp(ctx context.Context, p pack, material, task string, found []rawFinding) ([]rawFinding, error) {
	calls := maxFollowUps
	if r.size() == small {
		calls = 1
	}
	for news := len(found); r.boundsAnswers() && news >= r.findingsRoom(p) && calls > 0; calls-- {
		answer, err := askJSON[chunkAnswer](ctx, &analysis{Engine: r.Engine}, r.reviewTemplate(p), material+foundSection(found)+task+" "+followUpTask)
		if isRequestError(err) {
			break // The first answer was whole.
		}
		if err != nil {
			return nil, err
		}
		known := len(found)
		found = distinct(append(found, answer.Findings...))
		news = len(found) - known
	}
	return found, nil
}

// askAboutLine is the last resort: the chunk's one changed line, with nothing around it.
func (r reader) askAboutLine(ctx context.Context, c chunk, task string) ([]chunkResult, error) {
	at := slices.IndexFunc(c.rows, lookups.Row.Changed)
	line := pack{c.with(c.rows[at : at+1])}
	answer, err := askJSON[chunkAnswer](ctx, &analysis{Engine: r.Engine}, r.reviewTemplate(line), line.sections()+task)
	if errors.Is(err, llm.ErrPromptTooLong) {
		return nil, fmt.Errorf("line %d alone: %w", c.rows[at].Number, llm.ErrPromptTooLong)
	}
	var result chunkResult
	for _, f := range answer.Findings {
		_, placed := r.place(ctx, pack{c}, nil, f)
		result.Remarks = append(result.Remarks, placed)
	}
	return []chunkResult{result}, err
}
