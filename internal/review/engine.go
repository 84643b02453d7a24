package review

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/folds"
	"github.com/gh-grippy/gh-grippy/internal/lookups"
	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/model"
)

// A Subject is a change and what surrounds it. Only the Snapshot is required.
type Subject struct {
	Snapshot lifecycle.Snapshot
	Rules    *Rules
	// Tree is the repository at the change's head.
	Tree source.Tree
	// Only, if set, picks the files that the user wants read. The rest stay unread.
	Only func(model.File) bool
	// Folds are the lines that only moved or were reformatted, which the model is spared.
	Folds folds.Change

	Title, Description string
	Commits            []model.Commit
	// CommitDiff loads what one of Commits changed.
	CommitDiff func(ctx context.Context, id string) ([]model.File, error)
}

// code is what a model may see of the subject.
func (s Subject) code() *lookups.Code {
	return lookups.New(lookups.Change{
		Snapshot: s.Snapshot, Rules: s.Rules, Tree: s.Tree, Folds: s.Folds, Commits: s.Commits, CommitDiff: s.CommitDiff,
	})
}

// Options say how an Engine works. The strings take the values of the settings
// with the same names, and every zero value is the default.
type Options struct {
	Effort      string
	Strictness  string
	Tools       string
	Concurrency int
	Cache       Cache
}

// The options' values, apart from the defaults.
const (
	quickEffort = "quick"
	deepEffort  = "deep"
	relaxed     = "relaxed"
	strict      = "strict"
	toolsOn     = "on"
	toolsOff    = "off"
)

// A Cost is what an Engine has asked of its model.
type Cost struct {
	Calls int
	Usage llm.Usage
	// Waited is the time spent in calls, summed over those that ran at once.
	Waited time.Duration
}

// Add returns the sum of two costs.
func (c Cost) Add(other Cost) Cost {
	return Cost{c.Calls + other.Calls, c.Usage.Add(other.Usage), c.Waited + other.Waited}
}

// An Engine puts one change before one model. It is safe for concurrent use.
type Engine struct {
	client  llm.Client
	info    llm.Info
	subject Subject
	options Options
	code    *lookups.Code
	budget  budget
	// changedFiles is the part of a prompt that lists them.
	changedFiles func() string

	toolsRefused atomic.Bool
	tally        modelTally

	mu   sync.Mutex
	cost Cost
}

// New returns an Engine. It reads nothing and calls no model yet.
func New(client llm.Client, subject Subject, options Options) *Engine {
	e := &Engine{client: client, info: client.Info(), subject: subject, options: options, code: subject.code()}
	e.budget = e.newBudget()
	e.changedFiles = sync.OnceValue(e.listChangedFiles)
	return e
}

// Cost is the total so far.
func (e *Engine) Cost() Cost {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.cost
}

func (e *Engine) workers() int {
	const hosted = 4
	if e.info.Local {
		return cmp.Or(e.options.Concurrency, 1)
	}
	return cmp.Or(e.options.Concurrency, hosted)
}

// usesTools is false for a local model unless asked: each step costs a laptop
// many seconds, and small models gain little from it.
func (e *Engine) usesTools() bool {
	if !e.info.Tools || e.options.Tools == toolsOff {
		return false
	}
	byDefault := !e.info.Local && e.options.Effort != quickEffort
	return byDefault || e.options.Tools == toolsOn
}

// loopsOverTools reports whether it falls to us to call the model again after
// each use of a tool.
func (e *Engine) loopsOverTools() bool { return e.usesTools() && !e.info.RunsTools }

// boundsAnswers reports whether the server holds an answer to a schema's bounds.
// Only Ollama is known to take them, and its small models need them.
func (e *Engine) boundsAnswers() bool { return e.info.Provider == "ollama" }

// chat is the only way to the model, so nothing gets past the masking, nor to a
// server that would cut a long prompt without saying so.
func (e *Engine) chat(ctx context.Context, request llm.Request) (llm.Reply, error) {
	if err := ctx.Err(); err != nil {
		return llm.Reply{}, err
	}
	if requestTokens(request) > e.promptRoom() {
		return llm.Reply{}, llm.ErrPromptTooLong
	}
	start := time.Now()
	reply, err := lookups.Chat(ctx, e.client, request)
	if errors.Is(err, llm.ErrNoTools) {
		e.toolsRefused.Store(true)
		return reply, err
	}

	e.mu.Lock()
	defer e.mu.Unlock()
	e.cost = e.cost.Add(Cost{1, reply.Usage, time.Since(start)})
	return reply, err
}

// A template is the fixed part of a question with a structured answer.
type template struct {
	instructions string
	schema       schema
	examples     string
	// follows is the system prompt of the question that this one comes after, if
	// any. The instructions then go last, so that a server which keeps one prompt,
	// as Ollama does, need not read the code again.
	follows string
}

// system repeats the schema, since some servers ignore the one in the request.
func (f template) system() string {
	return strings.TrimSpace(f.instructions + "\n\nAnswer with one JSON object and nothing else:\n" + f.schema.promptText() + "\n\n" + f.examples)
}

// An answer is a model's reply, decoded from JSON.
type answer interface {
	// complete reports whether it has what its schema requires.
	complete() bool
}

// askJSON asks the model for an answer, and once more if that is malformed. What
// it looks up meanwhile joins the analysis.
func askJSON[A answer](ctx context.Context, a *analysis, f template, text string) (A, error) {
	system := f.system()
	if f.follows != "" {
		text += system
		system = f.follows
	}
	try := func(text string) (A, error) {
		reply, err := a.chat(ctx, a.offer(llm.Request{
			System:   system,
			Messages: []llm.Message{{Role: llm.User, Text: text}},
			Schema:   f.schema.encode(a.boundsAnswers()),
		}))
		if err != nil {
			var none A
			return none, err
		}
		return decode[A](reply.Text)
	}
	filled, err := try(text)
	if errors.Is(err, errMalformed) {
		// At temperature 0 the same prompt would get the same answer.
		return try(text + "\n\n" + retryNote)
	}
	return filled, err
}
