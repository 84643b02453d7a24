package review

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"

	"github.com/gh-grippy/gh-grippy/internal/lookups"
)

// A Cache keeps a model's answers between runs. It may forget any of them.
type Cache interface {
	Get(ctx context.Context, key string) ([]byte, bool)
	Put(ctx context.Context, key string, value []byte)
}

var errNotCached = errors.New("the answer is not in the cache")

// key names an answer by its model, its template and the texts that decide it.
func (e *Engine) key(f template, texts ...string) string {
	return digest(append([]string{e.info.Provider, e.info.Model, f.system()}, texts...)...)
}

func digest(texts ...string) string {
	sum := sha256.New()
	for _, text := range texts {
		sum.Write([]byte(text + "\x00"))
	}
	return hex.EncodeToString(sum.Sum(nil))
}

func fromCache[V any](ctx context.Context, e *Engine, key string) (value V, found bool) {
	if e.options.Cache == nil {
		return value, false
	}
	data, found := e.options.Cache.Get(ctx, key)
	return value, found && json.Unmarshal(data, &value) == nil
}

// saveToCache outlasts a cancellation: the answer has been paid for.
func (e *Engine) saveToCache(ctx context.Context, key string, value any) {
	if e.options.Cache != nil {
		e.options.Cache.Put(context.WithoutCancel(ctx), key, mustJSON(value))
	}
}

// A kept answer is one in the cache, with the code that was looked up for it.
type kept[A any] struct {
	Answer  A                `json:"answer"`
	Lookups []lookups.Lookup `json:"lookups,omitempty"`
}

// askCached is askJSON for a question that its text and the model's own lookups decide.
func askCached[A answer](ctx context.Context, e *Engine, f template, text string) (A, error) {
	key := e.key(f, text)
	if old, found := fromCache[kept[A]](ctx, e, key); found && old.Answer.complete() && e.code.Repeat(ctx, old.Lookups) {
		return old.Answer, nil
	}
	looking := &analysis{Engine: e}
	filled, err := askJSON[A](ctx, looking, f, text)
	if err == nil {
		e.saveToCache(ctx, key, kept[A]{filled, looking.lookups})
	}
	return filled, err
}
