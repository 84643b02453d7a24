package review

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/lookups"
	"github.com/gh-grippy/gh-grippy/model"
)

// The second pass's verdicts that have a rule of their own.
const (
	cannotTell = "cannot_tell"
	wrong      = "wrong"
)

// likelihoods are words because models choose among words more steadily than
// they estimate numbers.
var likelihoods = map[string]float64{"certain": 0.95, "likely": 0.75, cannotTell: 0.4, unsure: 0.4, wrong: 0.1}

// unjudged ranks a finding that has no confidence.
const unjudged = 0.5

const judgeInstructions = `Trace the code, and decide whether the problem can really happen. Say "wrong" only if code that you can see rules it out, or if the claim names no harm. If the code that would decide it is not shown, say "cannot_tell".`

var (
	verdictSchema = schema{
		{name: "explanation", most: 400, hint: "what the code does in that case, step by step"},
		{name: "claim_is", oneOf: []string{"certain", "likely", cannotTell, wrong}},
	}
	judgeTemplate = template{
		instructions: "This time list no findings. Check another reviewer's claim, above. " + judgeInstructions,
		schema:       verdictSchema,
	}
	judgeAllTemplate = template{
		instructions: "This time list no findings. Check each of another reviewer's claims, above. " + judgeInstructions,
		schema:       schema{{name: "verdicts", items: append(schema{{name: "claim", integer: true, hint: "its number"}}, verdictSchema...)}},
	}
)

type judgement struct {
	Explanation string `json:"explanation"`
	ClaimIs     string `json:"claim_is"`
}

func (j judgement) complete() bool { return likelihoods[keyword(j.ClaimIs)] > 0 }

// judgements are those of several claims, which count from 1.
type judgements struct {
	Verdicts []numberedJudgement `json:"verdicts"`
}

type numberedJudgement struct {
	Claim int `json:"claim"`
	judgement
}

func (j judgements) complete() bool { return j.Verdicts != nil }

// judge is the second pass. It ranks claims and folds those that it finds wrong,
// but deletes none, and one that it could not judge stands as it was. Its only
// error is errNotCached.
func (r reader) judge(ctx context.Context, claims []*claim) error {
	if r.options.Effort == quickEffort {
		return nil
	}
	var open []*claim
	var passages []lookups.Passage
	for _, c := range claims {
		if c.Confidence != nil {
			continue
		}
		if old, found := fromCache[kept[judgement]](ctx, r.Engine, r.claimKey(c)); found && r.code.Repeat(ctx, old.Lookups) {
			c.settle(old)
			continue
		}
		if r.cachedOnly {
			return errNotCached
		}
		open = append(open, c)
		passages = append(passages, c.chunk.about(c.Anchor, c.Title+"\n"+c.Body)...)
	}
	evidence := r.code.Gather(ctx, passages)
	// Each call of an agent starts a program, so it gets its claims together.
	atOnce := 1
	if r.info.RunsTools {
		atOnce = 10
	}
	for start := 0; start < len(open); start += atOnce {
		end := min(start+atOnce, len(open))
		r.judgeTogether(ctx, open[start:end], evidence[start:end])
	}
	return nil
}

func (r reader) claimKey(c *claim) string {
	return r.key(judgeTemplate, r.rulesFor(c.chunk.file.Path), c.chunk.section(false), c.text())
}

func (c claim) text() string {
	return fmt.Sprintf("About, in %q:\n%s\n%s", c.Anchor.Path, quotedCode(c.Anchor.Text), quoted(c.Title+"\n"+c.Body))
}

// about is the chunk as a passage of which something was said at an anchor.
func (c chunk) about(a model.Anchor, said string) []lookups.Passage {
	p := c.passage()
	p.Claim = said
	for i, r := range c.rows {
		within := a.StartLine <= r.Number && r.Number <= a.Line
		if a.Path == p.Path && r.Side() == a.Side && within {
			p.About = append(p.About, i)
		}
	}
	return []lookups.Passage{p}
}

func (c *claim) settle(verdict kept[judgement]) {
	c.shown = slices.Concat(c.shown, verdict.Lookups)
	is := keyword(verdict.Answer.ClaimIs)
	if confidence := likelihoods[is]; confidence > 0 {
		c.Confidence = &confidence
	}
	if is == wrong {
		c.Folded = cleanText("A second look doubts it. "+verdict.Answer.Explanation, longestBody)
	}
}

// evidenceFor gives what the model had, as far as there is room, and what is new:
// the definitions and uses of the names in the claim.
func (r reader) evidenceFor(c *claim, evidence lookups.Evidence, room int) (old, fresh []lookups.Lookup) {
	passage := c.chunk.passage()
	room -= c.chunk.tokens()
	claimRoom := min(r.budget.claim, room)
	old = lookups.Fit(c.shown, passage, room-claimRoom)
	fresh = lookups.Choose([]lookups.Passage{passage}, []lookups.Evidence{evidence.Without(old)}, claimRoom)[0]
	return old, slices.Concat(c.cited, fresh)
}

func (r reader) judgeTogether(ctx context.Context, claims []*claim, evidence []lookups.Evidence) {
	var p pack
	var old, fresh []lookups.Lookup
	var texts strings.Builder
	shown := make([][]lookups.Lookup, len(claims))
	for i, c := range claims {
		had, found := r.evidenceFor(c, evidence[i], r.budget.content/len(claims))
		old = append(old, had...)
		fresh = append(fresh, found...)
		shown[i] = slices.Concat(had, found)
		if !slices.ContainsFunc(p, func(other chunk) bool { return &other.rows[0] == &c.chunk.rows[0] }) {
			p = append(p, c.chunk)
		}
		heading := "The claim"
		if len(claims) > 1 {
			heading = fmt.Sprint("Claim ", i+1)
		}
		texts.WriteString(section(heading, c.text()))
	}
	looking := &analysis{Engine: r.Engine}
	verdicts, err := askVerdicts(ctx, looking, len(claims), r.preamble(p[0].file.Path)+lookupSection(old, p)+p.sections()+
		section("More code, found for the claim", lookups.Show(fresh, append(p.passages(), passagesOf(old)...)))+texts.String())
	// Having no opinion is remembered too, or every later run would ask again.
	if err != nil && !isRequestError(err) {
		return
	}
	for i, c := range claims {
		verdict := kept[judgement]{verdicts[i+1], slices.Concat(shown[i], looking.lookups)}
		r.saveToCache(ctx, r.claimKey(c), verdict)
		c.settle(verdict)
	}
}

// askVerdicts gives the model's verdicts on some claims, by their numbers.
func askVerdicts(ctx context.Context, looking *analysis, claims int, text string) (map[int]judgement, error) {
	second := judgeAllTemplate
	if claims == 1 {
		second = judgeTemplate
	}
	second.follows = looking.reviewTemplate(nil).system()
	if claims == 1 {
		verdict, err := askJSON[judgement](ctx, looking, second, text)
		return map[int]judgement{1: verdict}, err
	}
	all, err := askJSON[judgements](ctx, looking, second, text)
	verdicts := map[int]judgement{}
	for _, v := range all.Verdicts {
		verdicts[v.Claim] = v.judgement
	}
	return verdicts, err
}

func confidenceOf(f model.Finding) float64 {
	if f.Confidence == nil {
		return unjudged
	}
	return *f.Confidence
}

// quotedCode shows lines without numbers.
func quotedCode(lines []string) string {
	return lookups.Render(lookups.LineRows(lines, 1, len(lines)), false)
}
