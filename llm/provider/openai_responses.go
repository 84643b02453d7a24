package provider

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/sashabaranov/go-openai"

	"github.com/gh-grippy/gh-grippy/llm"
)

const (
	fieldTextFormat optionalField = "text.format|json_schema"
	// fieldReasoning is refused by a model that does not think.
	fieldReasoning optionalField = "encrypted content|reasoning.encrypted_content"
)

// responses speaks OpenAI's Responses API, the only one through which its
// current models call tools. Nothing is stored there, so each request holds the
// whole conversation.
type responses struct {
	negotiator
	info llm.Info
	api  openAIServer
}

// A responsesRequest stands in for that of go-openai, whose tools are always strict.
type responsesRequest struct {
	Model           string                     `json:"model"`
	Instructions    string                     `json:"instructions,omitempty"`
	Input           []any                      `json:"input"`
	MaxOutputTokens int                        `json:"max_output_tokens"`
	Store           bool                       `json:"store"`
	Include         []openai.ResponseInclude   `json:"include,omitempty"`
	Temperature     *float32                   `json:"temperature,omitempty"`
	Text            *openai.ResponseTextConfig `json:"text,omitempty"`
	Tools           []responsesTool            `json:"tools,omitempty"`
}

type responsesTool struct {
	Type        string          `json:"type"`
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Parameters  json.RawMessage `json:"parameters"`
	Strict      bool            `json:"strict"`
}

// responseItems are an answer's output as it came, its thinking included.
type responseItems []json.RawMessage

type responsesResponse struct {
	Status            openai.ResponseStatus            `json:"status"`
	Error             json.RawMessage                  `json:"error"`
	IncompleteDetails openai.ResponseIncompleteDetails `json:"incomplete_details"`
	Output            responseItems                    `json:"output"`
	Usage             openai.ResponseUsage             `json:"usage"`
}

func (o *responses) chat(ctx context.Context, r llm.Request) (llm.Reply, error) {
	return o.negotiate(ctx, func(send sendFunc) (llm.Reply, error) {
		var response responsesResponse
		if err := o.api.post(ctx, "/responses", o.request(r, send), &response); err != nil {
			return llm.Reply{}, err
		}
		return response.reply()
	})
}

func (o *responses) request(r llm.Request, send sendFunc) responsesRequest {
	request := responsesRequest{Model: o.info.Model, Instructions: r.System, Input: responsesInput(r), MaxOutputTokens: o.info.MaxOutputTokens}
	if send(fieldTemperature) {
		request.Temperature = new(float32(0))
	}
	if len(r.Schema) > 0 && send(fieldTextFormat) {
		format := &openai.ResponseTextFormat{Type: "json_schema", Name: "answer", Strict: true, Schema: r.Schema}
		request.Text = &openai.ResponseTextConfig{Format: format}
	}
	if len(r.Tools) > 0 && send(fieldReasoning) {
		request.Include = []openai.ResponseInclude{openai.ResponseIncludeReasoningEncryptedContent}
	}
	for _, tool := range r.Tools {
		request.Tools = append(request.Tools, responsesTool{Type: "function", Name: tool.Name, Description: tool.Description, Parameters: tool.Parameters})
	}
	return request
}

func responsesInput(r llm.Request) (input []any) {
	for _, m := range r.Messages {
		if native, ok := m.Native.(responseItems); ok {
			for _, item := range native {
				input = append(input, item)
			}
			continue
		}
		for _, result := range m.Results {
			input = append(input, openai.ResponseFunctionCallOutput{Type: "function_call_output", CallID: result.Call.ID, Output: result.Text})
		}
		if m.Text != "" || len(m.Results)+len(m.Calls) == 0 {
			input = append(input, openai.ResponseInputMessage{Role: string(m.Role), Content: m.Text})
		}
		for _, call := range m.Calls {
			input = append(input, openai.ResponseOutputItem{Type: "function_call", CallID: call.ID, Name: call.Name, Arguments: string(call.Arguments)})
		}
	}
	return input
}

func (r responsesResponse) reply() (llm.Reply, error) {
	reply := llm.Reply{Usage: llm.Usage{InputTokens: r.Usage.InputTokens, OutputTokens: r.Usage.OutputTokens}}
	switch {
	case r.Status == openai.ResponseStatusFailed:
		return reply, faultIn(r.Error)
	case r.Status != openai.ResponseStatusCompleted:
		return reply, stopped(r.IncompleteDetails.Reason)
	}
	for _, raw := range r.Output {
		var item openai.ResponseOutputItem
		if err := json.Unmarshal(raw, &item); err != nil {
			return reply, fmt.Errorf("read the answer: %w", err)
		}
		switch item.Type {
		case "function_call":
			reply.Calls = append(reply.Calls, llm.ToolCall{ID: item.CallID, Name: item.Name, Arguments: []byte(item.Arguments)})
		case "message":
			reply.Text = "" // a message before the last is commentary
			for _, part := range item.Content {
				if part.Type == "refusal" {
					return reply, llm.ErrRefused
				}
				reply.Text += part.Text
			}
		}
	}
	if len(reply.Calls) > 0 { // its thinking must come back with the results
		reply.Native = r.Output
	}
	return reply, nil
}
