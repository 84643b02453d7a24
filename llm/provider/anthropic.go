package provider

import (
	"context"
	"errors"
	"strings"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"

	"github.com/gh-grippy/gh-grippy/llm"
)

var anthropicVendor = vendor{"https://api.anthropic.com", "ANTHROPIC_BASE_URL", "ANTHROPIC_API_KEY", false}

func openAnthropic(c Config) (llm.Client, error) {
	s, err := anthropicVendor.server(c)
	if err != nil {
		return nil, err
	}
	return openClaude(c, s, option.WithAPIKey(s.key))
}

// Bedrock serves some models without these, and gateways can be behind too.
const (
	fieldOutputFormat optionalField = "output_config|output format|structured output"
	fieldCacheControl optionalField = "cache_control|prompt caching"
)

// claude speaks the Messages API, to Anthropic or through Bedrock.
type claude struct {
	negotiator
	info     llm.Info
	messages anthropic.MessageService
}

// openClaude never calls its model local: at a loopback address is a proxy.
func openClaude(c Config, s *server, credentials option.RequestOption) (llm.Client, error) {
	if err := requireModel(c); err != nil {
		return nil, err
	}
	model := claude{
		info:     c.vendorLimits(llm.Info{Provider: c.Provider, Model: c.Model, Host: s.destination(), Tools: true}),
		messages: anthropic.NewMessageService(credentials, option.WithBaseURL(s.url.String()), option.WithHTTPClient(s.httpClient())),
	}
	return &client{info: model.info, server: s, chat: model.chat}, nil
}

func (c *claude) chat(ctx context.Context, r llm.Request) (llm.Reply, error) {
	return c.negotiate(ctx, func(send sendFunc) (llm.Reply, error) { return c.stream(ctx, r, send) })
}

func (c *claude) stream(ctx context.Context, r llm.Request, send sendFunc) (llm.Reply, error) {
	params, err := c.params(r, send)
	if err != nil {
		return llm.Reply{}, err
	}
	// The SDK refuses to wait for a long answer unless it is streamed.
	stream := c.messages.NewStreaming(ctx, params, option.WithMaxRetries(callOf(ctx).retriesLeft()))
	defer stream.Close()
	var message anthropic.Message
	for stream.Next() {
		if err := message.Accumulate(stream.Current()); err != nil {
			return llm.Reply{}, err
		}
	}
	used := message.Usage
	reply := llm.Reply{Usage: llm.Usage{
		InputTokens:  int(used.InputTokens + used.CacheCreationInputTokens + used.CacheReadInputTokens),
		OutputTokens: int(used.OutputTokens),
	}}
	if err := stream.Err(); err != nil {
		return reply, anthropicFault(err)
	}
	if message.StopReason != anthropic.StopReasonEndTurn && message.StopReason != anthropic.StopReasonToolUse {
		return reply, stopped(string(message.StopReason))
	}
	for _, block := range message.Content {
		switch block.Type {
		case "text":
			reply.Text += block.Text
		case "tool_use":
			reply.Calls = append(reply.Calls, llm.ToolCall{ID: block.ID, Name: block.Name, Arguments: block.Input})
		}
	}
	if len(reply.Calls) > 0 { // its thinking must come back with the results
		reply.Native = message.ToParam()
	}
	return reply, nil
}

// params sets no temperature, thinking or tool choice: some models refuse each.
func (c *claude) params(r llm.Request, send sendFunc) (p anthropic.MessageNewParams, err error) {
	p.Model = c.info.Model
	p.MaxTokens = int64(c.info.MaxOutputTokens)
	if r.System != "" {
		p.System = []anthropic.TextBlockParam{{Text: r.System}}
		if send(fieldCacheControl) {
			p.System[0].CacheControl = anthropic.NewCacheControlEphemeralParam()
		}
	}
	for _, m := range r.Messages {
		p.Messages = append(p.Messages, anthropicMessage(m))
	}
	for _, tool := range r.Tools {
		param := anthropic.ToolParam{Name: tool.Name, Description: anthropic.String(tool.Description)}
		param.InputSchema.ExtraFields, err = schemaObject(tool.Parameters)
		if err != nil {
			return p, err
		}
		p.Tools = append(p.Tools, anthropic.ToolUnionParam{OfTool: &param})
	}
	if len(r.Schema) > 0 && send(fieldOutputFormat) {
		p.OutputConfig.Format.Schema, err = schemaObject(r.Schema)
	}
	return p, err
}

func anthropicMessage(m llm.Message) anthropic.MessageParam {
	if native, ok := m.Native.(anthropic.MessageParam); ok {
		return native
	}
	var blocks []anthropic.ContentBlockParamUnion
	for _, result := range m.Results {
		blocks = append(blocks, anthropic.NewToolResultBlock(result.Call.ID, notBlank(result.Text), false))
	}
	if m.Text != "" || len(m.Results)+len(m.Calls) == 0 {
		blocks = append(blocks, anthropic.NewTextBlock(notBlank(m.Text)))
	}
	for _, call := range m.Calls {
		blocks = append(blocks, anthropic.NewToolUseBlock(call.ID, call.Arguments, call.Name))
	}
	if m.Role == llm.Assistant {
		return anthropic.NewAssistantMessage(blocks...)
	}
	return anthropic.NewUserMessage(blocks...)
}

// notBlank stands in for a blank text, which the API refuses.
func notBlank(text string) string {
	if strings.TrimSpace(text) == "" {
		return "(nothing)"
	}
	return text
}

func anthropicFault(err error) error {
	failure, ok := errors.AsType[*anthropic.Error](err)
	if !ok {
		return err
	}
	f := faultIn([]byte(failure.RawJSON()))
	if failure.StatusCode/100 != 2 { // an error within a stream has the stream's status
		f.status = failure.StatusCode
	}
	return f
}
