package provider

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/ollama/ollama/api"
	"github.com/ollama/ollama/envconfig"
	ollamamodel "github.com/ollama/ollama/types/model"

	"github.com/gh-grippy/gh-grippy/llm"
)

type ollama struct {
	*server
	api *api.Client
}

func newOllama(c Config) (*ollama, error) {
	s, err := newServer(c, cmp.Or(c.Endpoint, envconfig.ConnectableHost().String()), c.APIKeyEnv)
	if err != nil {
		return nil, err
	}
	s.advice = "start it with `ollama serve`, or check OLLAMA_HOST"
	o := &ollama{server: s}
	o.api = api.NewClient(s.url, &http.Client{Transport: o})
	return o, nil
}

// RoundTrip adds the key, which an Ollama behind a proxy may want.
func (o *ollama) RoundTrip(request *http.Request) (*http.Response, error) {
	if o.key != "" {
		request = request.Clone(request.Context())
		request.Header.Set("Authorization", "Bearer "+o.key)
	}
	return o.server.RoundTrip(request)
}

func openOllama(ctx context.Context, c Config) (llm.Client, error) {
	o, err := newOllama(c)
	if err != nil {
		return nil, err
	}
	m, err := o.find(ctx, c.Model, ollamamodel.CapabilityCompletion)
	if err != nil {
		return nil, err
	}
	info := llm.Info{Provider: Ollama, Model: m.name, Host: o.destination(), Local: o.local(), Tools: m.can(ollamamodel.CapabilityTools)}
	if m.inCloud() {
		info.Local = false
		info.Host = "ollama.com"
		if remote, err := url.Parse(m.RemoteHost); err == nil && remote.Hostname() != "" {
			info.Host = o.quote(remote.Hostname())
		}
	}
	info.Parameters = int64(billionsIn(m.Details.ParameterSize) * 1e9)
	info.Caveat = o.schemaCaveat(ctx, m)
	// One size serves every call, because a change of size reloads the model.
	info = c.selfHostedLimits(info, m.trainedContext())
	base := api.ChatRequest{
		Model:    m.name,
		Options:  map[string]any{"num_ctx": info.ContextTokens, "num_predict": info.MaxOutputTokens, "temperature": 0},
		Think:    m.leastThinking(),
		Truncate: new(false), // by default a long prompt is cut without a word
		Shift:    new(false),
	}
	return &client{info: info, server: o.server, chat: func(ctx context.Context, r llm.Request) (llm.Reply, error) {
		return o.chat(ctx, base, r)
	}}, nil
}

func (o *ollama) chat(ctx context.Context, request api.ChatRequest, r llm.Request) (llm.Reply, error) {
	request.Format = r.Schema
	request.Messages = ollamaMessages(r)
	for _, tool := range r.Tools {
		function := api.ToolFunction{Name: tool.Name, Description: tool.Description}
		if err := json.Unmarshal(tool.Parameters, &function.Parameters); err != nil {
			return llm.Reply{}, fmt.Errorf("parameters of tool %s: %w", tool.Name, err)
		}
		request.Tools = append(request.Tools, api.Tool{Type: "function", Function: function})
	}

	var last api.ChatResponse
	var text strings.Builder
	var calls []api.ToolCall
	err := o.api.Chat(ctx, &request, func(part api.ChatResponse) error {
		text.WriteString(part.Message.Content)
		calls = append(calls, part.Message.ToolCalls...)
		last = part
		return nil
	})
	reply := llm.Reply{Usage: llm.Usage{InputTokens: last.PromptEvalCount, OutputTokens: last.EvalCount}}
	switch {
	case err != nil:
		return reply, ollamaFault(err)
	case !last.Done:
		return reply, errUnfinished
	case last.PromptEvalCount == request.Options["num_ctx"]: // an old server has cut it to fit regardless
		return reply, llm.ErrPromptTooLong
	case last.DoneReason != "stop":
		return reply, stopped(last.DoneReason)
	}
	reply.Text = text.String()
	for _, call := range calls {
		reply.Calls = append(reply.Calls, llm.ToolCall{ID: call.ID, Name: call.Function.Name, Arguments: []byte(call.Function.Arguments.String())})
	}
	return reply, nil
}

func ollamaMessages(r llm.Request) (messages []api.Message) {
	if r.System != "" {
		messages = append(messages, api.Message{Role: "system", Content: r.System})
	}
	for _, m := range r.Messages {
		for _, result := range m.Results {
			messages = append(messages, api.Message{Role: "tool", Content: result.Text, ToolName: result.Call.Name, ToolCallID: result.Call.ID})
		}
		message := api.Message{Role: string(m.Role), Content: m.Text}
		for i, call := range m.Calls {
			function := api.ToolCallFunction{Index: i, Name: call.Name}
			_ = json.Unmarshal(call.Arguments, &function.Arguments) // broken ones go back as none
			message.ToolCalls = append(message.ToolCalls, api.ToolCall{ID: call.ID, Function: function})
		}
		if len(m.Results) == 0 || m.Text != "" {
			messages = append(messages, message)
		}
	}
	return messages
}

func openOllamaEmbedder(ctx context.Context, c Config) (llm.Embedder, error) {
	o, err := newOllama(c)
	if err != nil {
		return nil, err
	}
	m, err := o.find(ctx, c.Model, ollamamodel.CapabilityEmbedding)
	if err != nil {
		return nil, err
	}
	return &embedder{m.name, o.server, func(ctx context.Context, texts []string) ([][]float32, error) {
		response, err := o.api.Embed(ctx, &api.EmbedRequest{Model: m.name, Input: texts, Truncate: new(false)})
		if err != nil {
			return nil, ollamaFault(err)
		}
		if slices.ContainsFunc(response.Embeddings, func(vector []float32) bool { return len(vector) == 0 }) {
			return nil, errUnfinished
		}
		return response.Embeddings, nil
	}}, nil
}

func ollamaFault(err error) error {
	if status, ok := errors.AsType[api.StatusError](err); ok {
		return &fault{status: status.StatusCode, message: status.ErrorMessage}
	}
	if refused, ok := errors.AsType[api.AuthorizationError](err); ok {
		if refused.SigninURL != "" {
			return fmt.Errorf("%w: a model in Ollama's cloud needs `ollama signin`", llm.ErrBadKey)
		}
		return &fault{status: http.StatusUnauthorized}
	}
	return err
}
