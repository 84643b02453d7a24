package provider

import (
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"sync"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/shared"

	"github.com/gh-grippy/gh-grippy/llm"
)

var openAIVendor = vendor{"https://api.openai.com/v1", "OPENAI_BASE_URL", "OPENAI_API_KEY", true}

// The request fields that some servers and models refuse. The first refusal of
// one drops it for good; max_tokens then gives way to its newer name.
const (
	fieldTemperature    = "temperature"
	fieldResponseFormat = "response_format"
	fieldTools          = "tools"
	fieldMaxTokens      = "max_tokens"
)

type openAI struct {
	info        llm.Info
	completions openai.ChatCompletionService
	fixedLimit  bool     // the user named the output limit's field
	refused     sync.Map // the fields not to send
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
	info := llm.Info{Provider: OpenAI, Model: c.Model, Host: s.url.Host, Local: s.local() && !hasCloudName(c.Model), Tools: true}
	o := &openAI{
		info:        c.selfHostedLimits(info, c.ContextTokens),
		completions: openai.NewChatCompletionService(openAIOptions(s)...),
		fixedLimit:  c.MaxTokensField == fieldMaxTokens,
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
	for {
		params, optional, err := o.params(r)
		if err != nil {
			return llm.Reply{}, err
		}
		completion, err := o.completions.New(ctx, params, option.WithMaxRetries(callOf(ctx).retriesLeft()))
		if err == nil {
			return openAIReply(completion)
		}
		err = openAIFault(err)
		field, ok := refusedField(err, optional)
		if !ok {
			return llm.Reply{}, err
		}
		o.refused.Store(field, true)
		callOf(ctx).requests-- // learning what a server takes is not a failed try
	}
}

// params builds a request, and lists the fields that it could do without.
func (o *openAI) params(r llm.Request) (p openai.ChatCompletionNewParams, optional []string, err error) {
	send := func(field string) bool {
		_, refused := o.refused.Load(field)
		if !refused {
			optional = append(optional, field)
		}
		return !refused
	}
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
				return p, nil, err
			}
			p.Tools = append(p.Tools, openai.ChatCompletionFunctionTool(function))
		}
	}
	return p, optional, nil
}

// refusedField returns the field, among those sent, that err complains of.
func refusedField(err error, sent []string) (string, bool) {
	f, ok := errors.AsType[*fault](err)
	if !ok || f.status != http.StatusBadRequest && f.status != http.StatusUnprocessableEntity || isOverflow(f.message) {
		return "", false
	}
	signs := map[string][]string{
		fieldMaxTokens:      {"max_completion_tokens"},
		fieldTemperature:    {"temperature"},
		fieldResponseFormat: {"response_format", "json_schema"},
		fieldTools:          {"tool"},
	}
	for _, field := range sent {
		if mentions(f.message, signs[field]...) {
			return field, true
		}
	}
	return "", false
}

func openAIMessages(r llm.Request) (messages []openai.ChatCompletionMessageParamUnion) {
	if r.System != "" {
		messages = append(messages, openai.SystemMessage(r.System))
	}
	for _, m := range r.Messages {
		for _, result := range m.Results {
			messages = append(messages, openai.ToolMessage(result.Text, result.Call.ID))
		}
		switch {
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
