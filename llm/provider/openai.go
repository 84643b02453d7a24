package provider

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/sashabaranov/go-openai"

	"github.com/gh-grippy/gh-grippy/llm"
)

var openAIVendor = vendor{"https://api.openai.com/v1", "OPENAI_BASE_URL", "OPENAI_API_KEY", true}

const (
	fieldTemperature    optionalField = "temperature"
	fieldResponseFormat optionalField = "response_format|json_schema"
	// fieldMaxTokens gives way to its newer name, which the refusal suggests.
	fieldMaxTokens optionalField = "max_completion_tokens"
)

// openAI speaks the chat completions API, to a compatible server.
//
// It uses go-openai's types but not its CreateChatCompletion, which leaves out
// a temperature of 0 and an empty content, drops the parts of an answer that a
// server wants back, and refuses fields by the model's name without asking.
type openAI struct {
	negotiator
	info       llm.Info
	api        openAIServer
	fixedLimit bool // the user named the output limit's field
}

// A chatRequest replaces the fields that go-openai cannot send as they are.
type chatRequest struct {
	openai.ChatCompletionRequest
	Messages    []any    `json:"messages"` // each a chatMessage, or an answer's own JSON
	Temperature *float32 `json:"temperature,omitempty"`
}

// A chatMessage always has its content, which servers require even when empty.
type chatMessage struct {
	Role       string            `json:"role"`
	Content    string            `json:"content"`
	ToolCalls  []openai.ToolCall `json:"tool_calls,omitempty"`
	ToolCallID string            `json:"tool_call_id,omitempty"`
}

// A chatResponse has only what is read, since servers differ in the rest.
type chatResponse struct {
	Choices []struct {
		Message      json.RawMessage     `json:"message"`
		FinishReason openai.FinishReason `json:"finish_reason"`
	} `json:"choices"`
	Error             json.RawMessage `json:"error"`
	Usage             openai.Usage    `json:"usage"`
	SystemFingerprint string          `json:"system_fingerprint"`
}

func openOpenAI(c Config) (llm.Client, error) {
	s, err := openAIVendor.server(c)
	if err != nil {
		return nil, err
	}
	if err := requireModel(c); err != nil {
		return nil, err
	}
	info := llm.Info{Provider: OpenAI, Model: c.Model, Host: s.destination(), Local: s.local() && !hasCloudName(c.Model), Tools: true}
	if openAIVendor.hosts(s.url.String()) {
		own := &responses{info: c.vendorLimits(info), api: openAIServer{s}}
		return &client{info: own.info, server: s, chat: own.chat}, nil
	}
	o := &openAI{
		info:       c.selfHostedLimits(info, 0),
		api:        openAIServer{s},
		fixedLimit: c.MaxTokensField == "max_tokens",
	}
	if c.MaxTokensField == "max_completion_tokens" {
		o.refused.Store(fieldMaxTokens, true)
	}
	return &client{info: o.info, server: s, chat: o.chat}, nil
}

func (o *openAI) chat(ctx context.Context, r llm.Request) (llm.Reply, error) {
	return o.negotiate(ctx, func(send sendFunc) (llm.Reply, error) {
		var response chatResponse
		if err := o.api.post(ctx, "/chat/completions", o.request(r, send), &response); err != nil {
			return llm.Reply{}, err
		}
		return response.reply(r)
	})
}

func (o *openAI) request(r llm.Request, send sendFunc) chatRequest {
	request := chatRequest{Messages: openAIMessages(r)}
	request.Model = o.info.Model
	if o.fixedLimit || send(fieldMaxTokens) {
		request.MaxTokens = o.info.MaxOutputTokens //nolint:staticcheck // the only name that some servers know
	} else {
		request.MaxCompletionTokens = o.info.MaxOutputTokens
	}
	if send(fieldTemperature) {
		request.Temperature = new(float32(0))
	}
	if len(r.Schema) > 0 && send(fieldResponseFormat) {
		request.ResponseFormat = &openai.ChatCompletionResponseFormat{
			Type:       openai.ChatCompletionResponseFormatTypeJSONSchema,
			JSONSchema: &openai.ChatCompletionResponseFormatJSONSchema{Name: "answer", Strict: true, Schema: r.Schema},
		}
	}
	for _, tool := range r.Tools {
		function := &openai.FunctionDefinition{Name: tool.Name, Description: tool.Description, Parameters: tool.Parameters}
		request.Tools = append(request.Tools, openai.Tool{Type: openai.ToolTypeFunction, Function: function})
	}
	return request
}

func openAIMessages(r llm.Request) (messages []any) {
	if r.System != "" {
		messages = append(messages, chatMessage{Role: openai.ChatMessageRoleSystem, Content: r.System})
	}
	for _, m := range r.Messages {
		for _, result := range m.Results {
			messages = append(messages, chatMessage{Role: openai.ChatMessageRoleTool, Content: result.Text, ToolCallID: result.Call.ID})
		}
		native, isNative := m.Native.(json.RawMessage)
		switch {
		case isNative:
			messages = append(messages, native)
		case m.Role == llm.Assistant:
			messages = append(messages, assistantMessage(m))
		case len(m.Results) == 0 || m.Text != "":
			messages = append(messages, chatMessage{Role: openai.ChatMessageRoleUser, Content: m.Text})
		}
	}
	return messages
}

func assistantMessage(m llm.Message) chatMessage {
	message := chatMessage{Role: openai.ChatMessageRoleAssistant, Content: m.Text}
	for _, call := range m.Calls {
		function := openai.FunctionCall{Name: call.Name, Arguments: string(call.Arguments)}
		message.ToolCalls = append(message.ToolCalls, openai.ToolCall{ID: call.ID, Type: openai.ToolTypeFunction, Function: function})
	}
	return message
}

func (r chatResponse) reply(request llm.Request) (llm.Reply, error) {
	reply := llm.Reply{Usage: llm.Usage{InputTokens: r.Usage.PromptTokens, OutputTokens: r.Usage.CompletionTokens}}
	if len(r.Choices) == 0 && len(r.Error) > 0 {
		return reply, faultIn(r.Error)
	}
	if len(r.Choices) == 0 {
		return reply, errUnfinished
	}
	choice := r.Choices[0]
	var message openai.ChatCompletionMessage
	if len(choice.Message) > 0 { // a content filter may send none
		if err := json.Unmarshal(choice.Message, &message); err != nil {
			return reply, fmt.Errorf("read the answer: %w", err)
		}
	}
	switch {
	case message.Refusal != "":
		return reply, llm.ErrRefused
	case r.cutPromptOf(request):
		return reply, llm.ErrPromptTooLong
	}
	reply.Text = message.Content
	for _, part := range message.MultiContent {
		if part.Type == openai.ChatMessagePartTypeText {
			reply.Text += part.Text
		}
	}
	if err := ending(string(choice.FinishReason), reply.Text); err != nil {
		return reply, err
	}
	for _, call := range message.ToolCalls {
		reply.Calls = append(reply.Calls, llm.ToolCall{ID: call.ID, Name: call.Function.Name, Arguments: []byte(call.Function.Arguments)})
	}
	if len(reply.Calls) > 0 { // some servers add their thinking, and want it back with the results
		reply.Native = choice.Message
	}
	return reply, nil
}

// cutPromptOf covers servers that cannot be told to refuse a long prompt, as
// Ollama cannot through this API.
func (r chatResponse) cutPromptOf(request llm.Request) bool {
	counted := r.Usage.PromptTokens
	if r.SystemFingerprint == "fp_ollama" {
		return isOllamaCutLength(counted) || readInPart(request, counted)
	}
	if details := r.Usage.PromptTokensDetails; details != nil {
		counted += details.CachedTokens // some gateways leave these out
	}
	return readInPart(request, counted)
}

func openOpenAIEmbedder(c Config) (llm.Embedder, error) {
	s, err := openAIVendor.server(c)
	if err != nil {
		return nil, err
	}
	api := openAIServer{s}.client()
	return &embedder{c.Model, s, func(ctx context.Context, texts []string) (vectors [][]float32, err error) {
		response, err := api.CreateEmbeddings(ctx, openai.EmbeddingRequest{Model: openai.EmbeddingModel(c.Model), Input: texts})
		if err != nil {
			return nil, err
		}
		slices.SortFunc(response.Data, func(a, b openai.Embedding) int { return a.Index - b.Index })
		for _, item := range response.Data {
			vectors = append(vectors, item.Embedding)
		}
		return vectors, nil
	}}, nil
}
