package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/lookups"
	"github.com/gh-grippy/gh-grippy/model"
)

// foldBelow is the confidence below which a finding starts folded.
const foldBelow = 0.5

// likelihoods are words because models choose among words more steadily than
// they estimate numbers.
var likelihoods = map[string]float64{"certain": 0.95, "likely": 0.75, "unsure": 0.4, "wrong": 0.1}

var judgeTemplate = template{
	instructions: `This time list no findings. Check another reviewer's claim, above. Trace the code, and decide whether the problem can really happen. The claim is wrong if the code already handles the case, or if it only describes the change.`,
	schema: schema{
		{name: "explanation", most: 300, hint: "what the code does in that case, in one sentence"},
		{name: "claim_is", oneOf: []string{"certain", "likely", "unsure", "wrong"}},
	},
}

type judgement struct {
	Explanation string `json:"explanation"`
	ClaimIs     string `json:"claim_is"`
}

func (j judgement) complete() bool { return likelihoods[keyword(j.ClaimIs)] > 0 }

// judge is the second pass. It ranks findings and folds the doubtful ones, but
// deletes none, and one that it could not judge stands as it was.
func (r reader) judge(ctx context.Context, c chunk, found []model.Finding, lookedUp []lookups.Lookup) ([]model.Finding, error) {
	if r.options.Effort == quickEffort {
		return found, nil
	}
	for i := range found {
		f := &found[i]
		if f.Confidence != nil {
			continue
		}
		verdict, err := r.judgeOne(ctx, c, *f, lookedUp)
		if errors.Is(err, errNotCached) {
			return nil, err
		}
		if confidence := likelihoods[keyword(verdict.ClaimIs)]; confidence > 0 {
			f.Confidence = &confidence
			if confidence < foldBelow {
				f.Folded = cleanText("A second look doubts it. "+verdict.Explanation, longestBody)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b model.Finding) int { return cmp.Compare(confidenceOf(b), confidenceOf(a)) })
	return found, nil
}

func (r reader) judgeOne(ctx context.Context, c chunk, f model.Finding, lookedUp []lookups.Lookup) (judgement, error) {
	claim := section("The claim", fmt.Sprintf("About:\n%s\n%s", quotedCode(f.Anchor.Text), quoted(f.Title+"\n"+f.Body)))
	rules := r.rulesFor(c.file.Path)
	key := r.key(judgeTemplate, rules, lookups.WithoutNumbers(lookupSection(lookedUp)), c.section(false), claim)
	if verdict, found := fromCache[judgement](ctx, r.Engine, key); found {
		return verdict, nil
	}
	if r.cachedOnly {
		return judgement{}, errNotCached
	}
	second := judgeTemplate
	second.follows = r.reviewTemplate(chunk{}).system()
	verdict, err := askJSON[judgement](ctx, r.Engine, second, r.aboutChange()+rules+lookupSection(lookedUp)+c.section(true)+claim)
	// Having no opinion is remembered too, or every later run would ask again.
	if err == nil || isRequestError(err) {
		r.saveToCache(ctx, key, verdict)
	}
	return verdict, err
}

func confidenceOf(f model.Finding) float64 {
	if f.Confidence == nil {
		return foldBelow
	}
	return *f.Confidence
}

// quotedCode shows lines without numbers.
func quotedCode(lines []string) string {
	return lookups.Render(lookups.LineRows(lines, 1, len(lines)), false)
}
