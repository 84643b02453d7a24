package review

import (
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

// A budget shares a prompt's room among its parts, in tokens.
type budget struct{ code, rules, lookups, description int }

// budget keeps chunks small however large the context is: models find less in
// long ones.
func (e *Engine) budget() budget {
	const headings = 400 // with the second pass's claim and instructions
	room := max(0, e.promptRoom()-lookups.Tokens(e.reviewTemplate(chunk{}).system())-headings)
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
