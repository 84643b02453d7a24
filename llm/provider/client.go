package provider

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/gh-grippy/gh-grippy/llm"
)

// maxAnswerBytes bounds an answer's text, for a server that ignores the output
// limit. Decoding it can take a hundred times as much memory.
const maxAnswerBytes = 1 << 20

// A client gives one provider's chat call the behaviour that llm promises.
type client struct {
	info   llm.Info
	server *server
	chat   func(context.Context, llm.Request) (llm.Reply, error)

	toolsRefused atomic.Bool
}

func (c *client) Info() llm.Info { return c.info }

func (c *client) Chat(ctx context.Context, request llm.Request) (llm.Reply, error) {
	if len(request.Schema) > 0 && len(request.Tools) > 0 {
		return llm.Reply{}, errors.New("a request may have a schema or tools, not both")
	}
	if len(request.Tools) > 0 && c.toolsRefused.Load() {
		return llm.Reply{}, llm.ErrNoTools
	}
	var reply llm.Reply
	var usage llm.Usage
	err := c.server.retry(ctx, func(ctx context.Context) (err error) {
		reply, err = c.chat(ctx, request)
		usage = usage.Add(reply.Usage)
		if len(request.Tools) > 0 && refusesTools(err) {
			c.toolsRefused.Store(true)
			return llm.ErrNoTools
		}
		return err
	})
	if errors.Is(err, llm.ErrAnswerCut) {
		err = fmt.Errorf("%w at %d tokens, thinking included; %s", llm.ErrAnswerCut, c.info.MaxOutputTokens, c.roomAdvice())
	}
	if err == nil && len(reply.Text) > maxAnswerBytes {
		err = fmt.Errorf("%w: it is longer than %d MiB", llm.ErrAnswerCut, maxAnswerBytes>>20)
	}
	if err != nil {
		return llm.Reply{Usage: usage}, err
	}
	reply.Role = llm.Assistant
	reply.Text = withoutThought(reply.Text)
	reply.Usage = usage
	return reply, nil
}

// roomAdvice says how to allow a longer answer. A self-hosted model's gets at
// most half of its context.
func (c *client) roomAdvice() string {
	if c.info.MaxOutputTokens == c.info.ContextTokens/2 {
		return "raise max_output_tokens and context_tokens"
	}
	return "raise max_output_tokens"
}

// An embedder does the same for a provider's embedding call.
type embedder struct {
	model  string
	server *server
	embed  func(context.Context, []string) ([][]float32, error)
}

func (e *embedder) Model() string { return e.model }

func (e *embedder) Embed(ctx context.Context, texts []string) (vectors [][]float32, err error) {
	if len(texts) == 0 {
		return nil, nil
	}
	err = e.server.retry(ctx, func(ctx context.Context) (err error) {
		vectors, err = e.embed(ctx, texts)
		return err
	})
	if err != nil {
		return nil, err
	}
	if len(vectors) != len(texts) {
		return nil, fmt.Errorf("%s gave %d vectors for %d texts", e.model, len(vectors), len(texts))
	}
	return vectors, nil
}
