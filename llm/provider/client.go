package provider

import (
	"context"
	"errors"
	"fmt"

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
}

func (c *client) Info() llm.Info { return c.info }

func (c *client) Chat(ctx context.Context, request llm.Request) (llm.Reply, error) {
	if len(request.Schema) > 0 && len(request.Tools) > 0 {
		return llm.Reply{}, errors.New("a request may have a schema or tools, not both")
	}
	var reply llm.Reply
	var usage llm.Usage
	err := c.server.retry(ctx, func(ctx context.Context) (err error) {
		reply, err = c.chat(ctx, request)
		usage = usage.Add(reply.Usage)
		return err
	})
	if err == nil && len(reply.Text) > maxAnswerBytes {
		err = fmt.Errorf("%w: it is longer than %d MiB", llm.ErrAnswerCut, maxAnswerBytes>>20)
	}
	if err != nil {
		return llm.Reply{Usage: usage}, err
	}
	reply.Role = llm.Assistant
	reply.Usage = usage
	return reply, nil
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
