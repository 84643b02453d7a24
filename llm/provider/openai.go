package provider

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/packages/param"
	"github.com/openai/openai-go/v3/shared"

	"github.com/gh-grippy/gh-grippy/llm"
)

var openAIVendor = vendor{"https://api.openai.com/v1", "OPENAI_BASE_URL", "OPENAI_API_KEY", true}

const (
	fieldTemperature    optionalField = "temperature"
	fieldResponseFormat optionalField = "response_format|json_schema"
	fieldTools          optionalField = "tool"
	// fieldMaxTokens gives way to its newer name, which the refusal suggests.
	fieldMaxTokens optionalField = "max_completion_tokens"
)

type openAI struct {
	negotiator
	info        llm.Info
	completions openai.ChatCompletionService
	fixedLimit  bool // the user named the output limit's field
}

// openAIOptions are explicit, because openai.NewClient would send
// OPENAI_API_KEY and custom headers to whatever the address is.
func openAIOptions(s *server) []option.RequestOption {
	options := []option.RequestOption{option.WithBaseURL(s.url.String()), option.WithHTTPClient(s.httpClient())}
	if s.key != "" {
		options = append(options, option.WithAPIKey(s.key))
	}
	return options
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
	o := &openAI{
		info:        c.selfHostedLimits(info, c.ContextTokens),
		completions: openai.NewChatCompletionService(openAIOptions(s)...),
		fixedLimit:  c.MaxTokensField == "max_tokens",
	}
	official := openAIVendor.hosts(s.url.String())
	if official {
		o.info = c.vendorLimits(info)
	}
	if c.MaxTokensField == "max_completion_tokens" || official && !o.fixedLimit {
		o.refused.Store(fieldMaxTokens, true)
	}
	return &client{o.info, s, o.chat}, nil
}

func (o *openAI) chat(ctx context.Context, r llm.Request) (llm.Reply, error) {
	return o.negotiate(ctx, func(send sendFunc) (llm.Reply, error) {
		params, err := o.params(r, send)
		if err != nil {
			return llm.Reply{}, err
		}
		completion, err := o.completions.New(ctx, params, option.WithMaxRetries(callOf(ctx).retriesLeft()))
		if err != nil {
			return llm.Reply{}, openAIFault(err)
		}
		return openAIReply(completion)
	})
}

func (o *openAI) params(r llm.Request, send sendFunc) (p openai.ChatCompletionNewParams, err error) {
	p.Model, p.Messages = o.info.Model, openAIMessages(r)
	if limit := openai.Int(int64(o.info.MaxOutputTokens)); o.fixedLimit || send(fieldMaxTokens) {
		p.MaxTokens = limit
	} else {
		p.MaxCompletionTokens = limit
	}
	if send(fieldTemperature) {
		p.Temperature = openai.Float(0)
	}
	if len(r.Schema) > 0 && send(fieldResponseFormat) {
		p.ResponseFormat.OfJSONSchema = &shared.ResponseFormatJSONSchemaParam{
			JSONSchema: shared.ResponseFormatJSONSchemaJSONSchemaParam{Name: "answer", Strict: openai.Bool(true), Schema: r.Schema},
		}
	}
	if len(r.Tools) > 0 && send(fieldTools) {
		for _, tool := range r.Tools {
			function := shared.FunctionDefinitionParam{Name: tool.Name, Description: openai.String(tool.Description)}
			if function.Parameters, err = schemaObject(tool.Parameters); err != nil {
				return p, err
			}
			p.Tools = append(p.Tools, openai.ChatCompletionFunctionTool(function))
		}
	}
	return p, nil
}

func openAIMessages(r llm.Request) (messages []openai.ChatCompletionMessageParamUnion) {
	if r.System != "" {
		messages = append(messages, openai.SystemMessage(r.System))
	}
	for _, m := range r.Messages {
		for _, result := range m.Results {
			messages = append(messages, openai.ToolMessage(result.Text, result.Call.ID))
		}
		switch native, ok := m.Native.(json.RawMessage); {
		case ok:
			messages = append(messages, param.Override[openai.ChatCompletionMessageParamUnion](native))
		case m.Role == llm.Assistant:
			message := openai.AssistantMessage(m.Text)
			for _, call := range m.Calls {
				function := openai.ChatCompletionMessageFunctionToolCallFunctionParam{Name: call.Name, Arguments: string(call.Arguments)}
				message.OfAssistant.ToolCalls = append(message.OfAssistant.ToolCalls, openai.ChatCompletionMessageToolCallUnionParam{
					OfFunction: &openai.ChatCompletionMessageFunctionToolCallParam{ID: call.ID, Function: function},
				})
			}
			messages = append(messages, message)
		case len(m.Results) == 0 || m.Text != "":
			messages = append(messages, openai.UserMessage(m.Text))
		}
	}
	return messages
}

func openAIReply(completion *openai.ChatCompletion) (reply llm.Reply, err error) {
	reply.Usage = llm.Usage{InputTokens: int(completion.Usage.PromptTokens), OutputTokens: int(completion.Usage.CompletionTokens)}
	if len(completion.Choices) == 0 {
		return reply, errUnfinished
	}
	switch choice := completion.Choices[0]; {
	case choice.Message.Refusal != "":
		return reply, llm.ErrRefused
	case mayBeTruncated(completion):
		return reply, llm.ErrPromptTooLong
	case choice.FinishReason != "stop" && choice.FinishReason != "tool_calls":
		return reply, stopped(choice.FinishReason)
	}
	message := completion.Choices[0].Message
	reply.Text = message.Content
	for _, call := range message.ToolCalls {
		reply.Calls = append(reply.Calls, llm.ToolCall{ID: call.ID, Name: call.Function.Name, Arguments: []byte(call.Function.Arguments)})
	}
	if len(reply.Calls) > 0 { // some servers add their thinking, and want it back with the results
		reply.Native = json.RawMessage(message.RawJSON())
	}
	return reply, nil
}

// mayBeTruncated covers Ollama's version of this API, which cannot be told to
// refuse a long prompt. It cuts one to exactly its context, a power of two.
func mayBeTruncated(completion *openai.ChatCompletion) bool {
	tokens := completion.Usage.PromptTokens
	return completion.SystemFingerprint == "fp_ollama" && tokens >= 512 && tokens&(tokens-1) == 0 //nolint:staticcheck // Ollama still sends it
}

func openOpenAIEmbedder(c Config) (llm.Embedder, error) {
	s, err := openAIVendor.server(c)
	if err != nil {
		return nil, err
	}
	service := openai.NewEmbeddingService(openAIOptions(s)...)
	return &embedder{c.Model, s, func(ctx context.Context, texts []string) (vectors [][]float32, err error) {
		params := openai.EmbeddingNewParams{Model: c.Model, Input: openai.EmbeddingNewParamsInputUnion{OfArrayOfStrings: texts}}
		response, err := service.New(ctx, params, option.WithMaxRetries(callOf(ctx).retriesLeft()))
		if err != nil {
			return nil, openAIFault(err)
		}
		slices.SortFunc(response.Data, func(a, b openai.Embedding) int { return int(a.Index - b.Index) })
		for _, item := range response.Data {
			vector := make([]float32, len(item.Embedding))
			for i, x := range item.Embedding {
				vector[i] = float32(x)
			}
			vectors = append(vectors, vector)
		}
		return vectors, nil
	}}, nil
}

func openAIFault(err error) error {
	failure, ok := errors.AsType[*openai.Error](err)
	if !ok {
		return err
	}
	body, _ := io.ReadAll(failure.Response.Body) // the SDK keeps it in memory
	return &fault{failure.StatusCode, messageIn(body)}
}
