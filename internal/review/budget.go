package review

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/gh-grippy/gh-grippy/internal/lookups"
	"github.com/gh-grippy/gh-grippy/llm"
)

func requestTokens(request llm.Request) int {
	const framing = 16 // what a chat template adds to each message
	sum := lookups.Tokens(request.System) + framing
	for _, tool := range request.Tools {
		sum += lookups.Tokens(tool.Description) + lookups.Tokens(string(tool.Parameters)) + framing
	}
	for _, message := range request.Messages {
		sum += lookups.Tokens(message.Text) + framing
		for _, result := range message.Results {
			sum += lookups.Tokens(string(result.Call.Arguments)) + lookups.Tokens(result.Text) + framing
		}
	}
	return sum
}

// promptRoom is what the context holds beside the longest answer.
func (e *Engine) promptRoom() int {
	return e.info.ContextTokens - min(e.info.MaxOutputTokens, e.info.ContextTokens/2)
}

// A size says how much a model is given at once.
type size int

const (
	// A small model gets one short chunk, since it loses its way in more.
	small size = iota
	// A medium one gets related chunks together, in a prompt that is still short.
	medium
	// A large one gets as much of the change as its context holds.
	large
)

var billionsInName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:^|[-_:/])(\d+(?:\.\d+)?)([bm])(?:$|[-_:.])`)
})

// billions is a model's parameters as its server or its name gives them, or 0.
func billions(info llm.Info) float64 {
	if info.Parameters > 0 {
		return float64(info.Parameters) / 1e9
	}
	match := billionsInName().FindStringSubmatch(info.Model)
	if match == nil {
		return 0
	}
	count, _ := strconv.ParseFloat(match[1], 64) // it is digits
	if strings.EqualFold(match[2], "b") {
		return count
	}
	if count < 10 { // as in "1m", that is a context
		return 0
	}
	return count / 1000
}

func (e *Engine) size() size {
	const smallBillions, largeContext = 5, 60_000
	count := billions(e.info)
	switch {
	case count > 0 && count < smallBillions:
		return small
	case e.info.RunsTools, e.promptRoom() >= largeContext:
		return large
	}
	return medium
}

// A budget shares a prompt's room among its parts, in tokens.
type budget struct {
	// code is for one chunk, and pack for those that are read together.
	code, pack int
	// content is for a pack and its evidence. Of that, evidence is the most that
	// goes with a short pack, and claim what is found anew for the second pass.
	content, evidence, claim int
	// lookups is for what the model asks to see.
	lookups                   int
	rules, description, files int
}

// newBudget keeps chunks small for any model: each is cached by itself.
func (e *Engine) newBudget() budget {
	const headings = 400 // with the second pass's claim and instructions
	room := max(0, e.promptRoom()-lookups.Tokens(e.reviewTemplate(nil).system())-headings)
	b := budget{
		code: min(room/2, 2400), content: min(room*2/3, 5700), evidence: 3600, claim: 2000,
		lookups: min(room/5, 8000), rules: min(room/6, 2000), description: min(room/8, 400), files: min(room/24, 200),
	}
	b.pack = max(b.code, b.content/2)
	switch e.size() {
	case small:
		b.code = min(b.code, 1500)
		b.pack = 0
		b.evidence = 700
		b.claim = 500
	case large:
		b.content = min(room/2, 60_000)
		b.pack = b.content * 4 / 5
		b.lookups = min(room/4, 30_000)
		b.description = min(room/16, 2000)
		b.files = min(room/24, 4000)
	}
	return b
}

// evidenceBeside is the room for the evidence of so many tokens of code. Long
// rules take from it, or the prompt would no longer be short.
func (b budget) evidenceBeside(code int, rules string) int {
	room := min(b.content-code, b.evidence+code/4)
	least := min(room, b.evidence/6)
	return max(0, least, min(room, b.content-code-lookups.Tokens(rules)))
}
