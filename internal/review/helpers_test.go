package review

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/model"
)

// files are a repository at one commit.
type files map[string]string

func (f files) Paths(context.Context) ([]string, error) { return slices.Sorted(maps.Keys(f)), nil }

func (f files) Read(_ context.Context, path string) ([]byte, error) {
	if text, ok := f[path]; ok {
		return []byte(text), nil
	}
	return nil, fs.ErrNotExist
}

func (f files) Search(ctx context.Context, pattern source.Pattern, found func(string) error) error {
	tree := source.MemoryTree{}
	for path, text := range f {
		tree[path] = []byte(text)
	}
	return tree.Search(ctx, pattern, found)
}

func (f files) with(path, text string) files {
	next := files{}
	maps.Copy(next, f)
	next[path] = text
	return next
}

func changeOf(t testing.TB, base, head files) Subject {
	t.Helper()
	var change model.Change
	both := files{}
	maps.Copy(both, base)
	maps.Copy(both, head)
	for _, path := range slices.Sorted(maps.Keys(both)) {
		f := model.File{Path: path, Status: model.Modified, Hunks: diff.Hunks([]byte(base[path]), []byte(head[path]), diff.Context)}
		if _, existed := base[path]; !existed {
			f.Status = model.Added
		} else if _, exists := head[path]; !exists {
			f.Status = model.Deleted
		}
		f.Additions, f.Deletions = diff.Count(f.Hunks)
		if len(f.Hunks) > 0 {
			change.Files = append(change.Files, f)
		}
	}
	rules, err := LoadRules(t.Context(), base)
	if err == nil {
		rules, err = rules.Deepen(t.Context(), change.Files)
	}
	if err != nil {
		t.Fatal(err)
	}
	content := func(path string, side model.Side) ([]byte, bool) {
		text, ok := map[model.Side]files{model.Left: base, model.Right: head}[side][path]
		return []byte(text), ok
	}
	return Subject{Snapshot: lifecycle.Snapshot{Key: "head", Change: change, Content: content}, Rules: rules, Tree: head}
}

// A scripted model answers by a function, and keeps what it was asked.
type scripted struct {
	info   llm.Info
	answer func(prompt) (llm.Reply, error)

	mu      sync.Mutex
	prompts []prompt
}

type prompt struct{ llm.Request }

func (p prompt) text() string {
	var all strings.Builder
	for _, m := range p.Messages {
		all.WriteString(m.Text)
		for _, result := range m.Results {
			all.WriteString(result.Text)
		}
	}
	return all.String()
}

func (p prompt) has(text string) bool { return strings.Contains(p.text(), text) }

func (p prompt) wants(field string) bool { return strings.Contains(string(p.Schema), `"`+field+`"`) }

func localModel(answer func(prompt) (llm.Reply, error)) *scripted {
	return &scripted{answer: answer, info: llm.Info{
		Provider: "ollama", Model: "coder", Local: true, Tools: true, ContextTokens: 16384, MaxOutputTokens: 2048,
	}}
}

// oneByOne makes a model a small one, which gets a call for each chunk.
func oneByOne(s *scripted) *scripted {
	s.info.Parameters = 3e9
	return s
}

// reviews reports whether a prompt asks about the change to a file.
func (p prompt) reviews(path string) bool { return p.has(fmt.Sprintf("The change to %q", path)) }

// saying is a model that reports each finding about the chunks that show its
// quote, and stands by it in the second pass.
func saying(all ...rawFinding) *scripted {
	return localModel(func(p prompt) (llm.Reply, error) {
		if p.wants("claim_is") {
			return reply(judgement{ClaimIs: "likely"})
		}
		return reply(chunkAnswer{Findings: slices.DeleteFunc(append([]rawFinding{}, all...), func(r rawFinding) bool { return !p.has(r.Quote) })})
	})
}

func reply(value any) (llm.Reply, error) { return says(string(mustJSON(value))) }

func says(text string) (llm.Reply, error) {
	return llm.Reply{Message: llm.Message{Role: llm.Assistant, Text: text}}, nil
}

func nothing() (llm.Reply, error) { return says(`{"findings": []}`) }

func (s *scripted) Info() llm.Info { return s.info }

func (s *scripted) Chat(_ context.Context, r llm.Request) (llm.Reply, error) {
	s.mu.Lock()
	s.prompts = append(s.prompts, prompt{r})
	s.mu.Unlock()
	return s.answer(prompt{r})
}

// asked returns the prompts since it was last called.
func (s *scripted) asked() []prompt {
	prompts := s.prompts
	s.prompts = nil
	return prompts
}

type memoryCache struct{ sync.Map }

func (c *memoryCache) Get(_ context.Context, key string) ([]byte, bool) {
	value, ok := c.Load(key)
	data, _ := value.([]byte)
	return data, ok
}

func (c *memoryCache) Put(_ context.Context, key string, value []byte) { c.Store(key, value) }

func reviewed(t testing.TB, client llm.Client, subject Subject, options Options) ([]model.Finding, model.Coverage) {
	t.Helper()
	var found []model.Finding
	coverage, err := New(client, subject, options).Run(t.Context(), Hooks{Found: func(more []model.Finding) error {
		found = append(found, more...)
		return nil
	}})
	if err != nil {
		t.Fatal(err)
	}
	return found, coverage
}

func at(line int, quote, title string) rawFinding {
	return rawFinding{Line: json.Number(fmt.Sprint(line)), Quote: quote, Title: title, Body: title + ".", Category: "correctness", Severity: "high"}
}

const pingBefore = `package health

func Ping(url string) (int, error) {
	start := now()
	defer record(start)
	log(url)
	resp, err := get(url)
	if err != nil {
		return 0, err
	}
	return resp.StatusCode, nil
}
`

// pingAfter adds line 8.
var pingAfter = strings.Replace(pingBefore, "\tif err", "\tdefer resp.Body.Close()\n\tif err", 1)

func pingChange(t testing.TB) Subject {
	return changeOf(t, files{"ping.go": pingBefore}, files{"ping.go": pingAfter})
}

var closesEarly = at(8, "defer resp.Body.Close()", "resp is nil when get fails")

// sampleToken is built from parts, so that no scanner takes this file for a leak.
var sampleToken = "ghp_" + strings.Repeat("aB3", 12)
