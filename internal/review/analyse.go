package review

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/lookups"
	"github.com/gh-grippy/gh-grippy/llm"
)

// Bounds on the model's own looking around, for one question.
const (
	maxAnalyses = 2 // it may return once, after a first try at commenting
	maxSteps    = 4
	maxLookups  = 12
	// maxLargeLookups is for a model that has much of the change at once.
	maxLargeLookups = 60
)

// toolsNote is for a model that uses its tools and answers in one go.
const toolsNote = "\nBefore you answer, use the tools to look up what you cannot judge from the code shown: what a called function does, who calls a changed one, what a type holds."

const analyseInstructions = `You are about to work on a code change. First use the tools to look up what you cannot judge from the code shown: what a called function does, who calls a changed one, what a type holds. Look up little. When you know enough, answer "ready".
` + gutterNote + "\n" + untrustedNote

// tools offers the lookups to a model, each with a place to say why it is used.
func tools() []llm.Tool {
	var offered []llm.Tool
	for _, tool := range lookups.Tools() {
		var parameters schema
		for _, p := range tool.Parameters {
			parameters = append(parameters, field{name: p.Name, integer: p.Integer})
		}
		parameters = append(parameters, field{name: "why"})
		offered = append(offered, llm.Tool{
			Name:        tool.Name,
			Description: tool.Description + ` In "why", say in a few words what you want to learn.`,
			Parameters:  parameters.encode(false),
		})
	}
	return offered
}

// analyse lets the model use the tools, and returns known with what it read.
// The answer is then asked for afresh, since servers mix tools and schemas badly.
func (e *Engine) analyse(ctx context.Context, text string, known []lookups.Lookup) ([]lookups.Lookup, error) {
	if e.toolsRefused.Load() {
		return known, nil
	}
	request := llm.Request{System: analyseInstructions, Tools: tools(), Messages: []llm.Message{{Role: llm.User, Text: text}}}
	a := analysis{Engine: e, lookups: known}
	for step := 0; step < maxSteps && !a.isFull(); step++ {
		reply, err := e.chat(ctx, request)
		if errors.Is(err, llm.ErrNoTools) {
			return known, nil
		}
		if errors.Is(err, llm.ErrPromptTooLong) || errors.Is(err, llm.ErrAnswerCut) {
			break // It has looked as far as it can.
		}
		if err != nil {
			return nil, err
		}
		if len(reply.Calls) == 0 {
			break
		}
		results := llm.Message{Role: llm.User}
		for _, call := range reply.Calls {
			results.Results = append(results.Results, llm.ToolResult{Call: call, Text: a.serve(ctx, call)})
		}
		request.Messages = append(request.Messages, reply.Message, results)
	}
	if a.broken > 0 && a.valid == 0 {
		return nil, fmt.Errorf("every tool call was broken: %w", errMalformed)
	}
	return a.lookups, nil
}

// An analysis is what a model has looked up for one question.
type analysis struct {
	*Engine
	lookups       []lookups.Lookup
	valid, broken int
}

func (a *analysis) isFull() bool {
	if a.size() == large {
		return len(a.lookups) >= maxLargeLookups
	}
	return len(a.lookups) >= maxLookups
}

// offer lets a model that runs its own tools use them while it answers a request.
func (a *analysis) offer(request llm.Request) llm.Request {
	if a.usesTools() && a.info.RunsTools {
		request.System += toolsNote
		request.Tools = tools()
		request.Serve = a.serve
	}
	return request
}

func (a *analysis) serve(ctx context.Context, call llm.ToolCall) string {
	var args lookups.Arguments
	known := slices.ContainsFunc(tools(), func(t llm.Tool) bool { return t.Name == call.Name })
	if !known || json.Unmarshal(call.Arguments, &args) != nil {
		a.broken++
		return "Call one of the listed tools, with valid JSON arguments."
	}
	a.valid++
	if a.isFull() {
		return "No more lookups are allowed."
	}
	l := a.code.LookUp(ctx, call.Name, args)
	seen := slices.ContainsFunc(a.lookups, func(other lookups.Lookup) bool { return other.Digest == l.Digest })
	switch {
	case seen && a.info.RunsTools: // perhaps in an earlier try, which it does not remember
		return l.Text
	case seen:
		return "You have seen this already."
	case lookups.Tokens(lookups.Show(a.lookups, nil))+lookups.Tokens(l.Text) > a.budget.lookups:
		return "There is no room for that much. Ask for less, or go on without it."
	}
	a.lookups = append(a.lookups, l)
	return l.Text
}
