package review

import (
	"strings"

	"github.com/gh-grippy/gh-grippy/llm"
)

// tokens estimates the length of text for a model. It errs high, since code,
// and above all its digits, takes more tokens than prose does.
func tokens(text string) int {
	twelfths := 0
	for i := range len(text) {
		twelfths += weight(text[i])
	}
	return (twelfths + 11) / 12
}

// weight is a byte's share of a token, in twelfths.
func weight(c byte) int {
	switch {
	case c == ' ', c|0x20 >= 'a' && c|0x20 <= 'z':
		return 3
	case c >= '0' && c <= '9', c == '\n':
		return 12
	}
	return 8
}

// clip shortens text to a number of tokens, and shows that it did. It cuts
// between words, because half a secret would get past the masking.
func clip(text string, limit int) string {
	twelfths := 0
	for i := range len(text) {
		if twelfths += weight(text[i]); twelfths > limit*12 {
			return text[:max(0, strings.LastIndexAny(text[:i], " \t\n"))] + " …"
		}
	}
	return text
}

func requestTokens(request llm.Request) int {
	const framing = 16 // what a chat template adds to each message
	sum := tokens(request.System) + framing
	for _, tool := range request.Tools {
		sum += tokens(tool.Description) + tokens(string(tool.Parameters)) + framing
	}
	for _, message := range request.Messages {
		sum += tokens(message.Text) + framing
		for _, result := range message.Results {
			sum += tokens(string(result.Call.Arguments)) + tokens(result.Text) + framing
		}
	}
	return sum
}

// promptRoom is what the context holds beside the longest answer.
func (e *Engine) promptRoom() int {
	return e.info.ContextTokens - min(e.info.MaxOutputTokens, e.info.ContextTokens/2)
}

// A budget shares a prompt's room among its parts, in tokens.
type budget struct{ code, rules, lookups, description int }

// budget keeps chunks small however large the context is: models find less in
// long ones.
func (e *Engine) budget() budget {
	const headings = 400 // with the second pass's claim and instructions
	room := max(0, e.promptRoom()-tokens(e.reviewForm(chunk{}).system())-headings)
	lookups := 1000
	if e.usesTools() {
		lookups = 8000
	}
	return budget{
		code:        min(room/2, 2400),
		rules:       min(room/6, 2000),
		lookups:     min(room/5, lookups),
		description: min(room/8, 500),
	}
}
