package analysis

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/model"
)

// matcher compares new findings with the stored ones: by meaning where there is
// an embedding model, and by words where there is none or it fails.
func matcher(ctx context.Context, s *app.Session, merger *record.Merger, found []model.Finding) lifecycle.Matcher {
	known, err := merger.Known(ctx)
	gists := lifecycle.Gists(found, known)
	if err != nil || len(gists) == 0 {
		return lifecycle.Matcher{}
	}
	embedder, ok := s.App.Embedder(ctx)
	if !ok {
		return lifecycle.Matcher{}
	}
	vectors := embedAll(ctx, embedder, cacheOf(s), gists)
	return lifecycle.Matcher{Model: embedder.Model(), Vector: func(gist string) []float32 { return vectors[gist] }}
}

// embedAll returns the vectors that can be had, by text.
func embedAll(ctx context.Context, embedder llm.Embedder, cache store.Cache, texts []string) map[string][]float32 {
	key := func(text string) string {
		return fmt.Sprintf("embedding %x", sha256.Sum256([]byte(embedder.Model()+"\x00"+text)))
	}
	vectors := map[string][]float32{}
	var missing []string
	for _, text := range texts {
		stored, _, _ := cache.Get(ctx, key(text))
		vector := make([]float32, len(stored)/4)
		if _, err := binary.Decode(stored, binary.LittleEndian, vector); err != nil || len(vector) == 0 {
			missing = append(missing, text)
			continue
		}
		vectors[text] = vector
	}
	const batchSize = 32
	for batch := range slices.Chunk(missing, batchSize) {
		masked := make([]string, len(batch))
		for i, text := range batch {
			masked[i] = safetext.MaskSecrets(text)
		}
		embedded, err := embedder.Embed(ctx, masked)
		if err != nil {
			break
		}
		for i, vector := range embedded {
			vectors[batch[i]] = vector
			if encoded, err := binary.Append(nil, binary.LittleEndian, vector); err == nil {
				_ = cache.Put(ctx, key(batch[i]), encoded) // it can be had again
			}
		}
	}
	return vectors
}

// mergeReport stores one tool's report, and returns how many findings are new.
func mergeReport(ctx context.Context, s *app.Session, report record.Report) (added int, err error) {
	merger := s.Record.Merger()
	return merger.MergeReport(ctx, matcher(ctx, s, merger, report.Found), report)
}
