package review

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/gh-grippy/gh-grippy/llm"
)

// Bounds on the model's own looking around, for one chunk.
const (
	maxAnalyses = 2 // it may return once, after a first try at commenting
	maxSteps    = 4
	maxLookups  = 12
)

const analyseInstructions = `You are about to work on a code change. First use the tools to look up what you cannot judge from the code shown: what a called function does, who calls a changed one, what a type holds. Look up little. When you know enough, answer "ready".
` + gutterNote + "\n" + untrustedNote

func tools() []llm.Tool {
	tool := func(name, description string, parameters ...field) llm.Tool {
		return llm.Tool{
			Name: name, Description: description + ` In "why", say in a few words what you want to learn.`,
			Parameters: append(schema(parameters), field{name: "why"}).encode(false),
		}
	}
	name := field{name: "name"}
	return []llm.Tool{
		tool(definitionTool, "Show where a function, type or constant is defined, and its first lines.", name),
		tool(signatureTool, "Show a function's signature.", name),
		tool(bodyTool, "Show a function's code. Name a method as Type.method.", name),
		tool(membersTool, "Show a type's fields and methods.", name),
		tool(readTool, "Show 100 lines of a file, from a line on.", field{name: "path"}, field{name: "line", integer: true}),
		tool(searchTool, "Show the lines that hold a word.", field{name: "word"}),
		tool(commitTool, "Show what one of this change's commits did.", field{name: "commit"}),
	}
}

// analyse lets the model use the tools, and returns known with what it read.
// The answer is then asked for afresh, since servers mix tools and schemas badly.
func (e *Engine) analyse(ctx context.Context, text string, known []lookup) ([]lookup, error) {
	request := llm.Request{System: analyseInstructions, Tools: tools(), Messages: []llm.Message{{Role: llm.User, Text: text}}}
	a := analysis{Engine: e, lookups: known}
	for step := 0; step < maxSteps && len(a.lookups) < maxLookups; step++ {
		reply, err := e.chat(ctx, request)
		if errors.Is(err, llm.ErrPromptTooLong) || errors.Is(err, llm.ErrAnswerCut) {
			break // It has looked as far as it can.
		} else if err != nil {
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
	if a.broken > 0 && a.sound == 0 {
		return nil, fmt.Errorf("every tool call was broken: %w", errJunk)
	}
	return a.lookups, nil
}

type analysis struct {
	*Engine
	lookups       []lookup
	sound, broken int
}

func (a *analysis) serve(ctx context.Context, call llm.ToolCall) string {
	var args arguments
	known := slices.ContainsFunc(tools(), func(t llm.Tool) bool { return t.Name == call.Name })
	if !known || json.Unmarshal(call.Arguments, &args) != nil {
		a.broken++
		return "Call one of the listed tools, with valid JSON arguments."
	}
	a.sound++
	if len(a.lookups) >= maxLookups {
		return "No more lookups are allowed."
	}
	l := a.lookUp(ctx, call.Name, args)
	switch {
	case slices.ContainsFunc(a.lookups, func(other lookup) bool { return other.Digest == l.Digest }):
		return "You have seen this already."
	case tokens(lookupSection(a.lookups))+tokens(l.text) > a.budget().lookups:
		return "There is no room for that much. Ask for less, or go on without it."
	}
	a.lookups = append(a.lookups, l)
	return l.text
}
