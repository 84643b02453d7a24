// Package lookups shows a repository's code to a model: as numbered rows, as the
// evidence that bears on a change, and through tools that only read.
//
// Nothing that the repository's rules ignore can be read through a Code. What it
// returns still holds any secrets, which a model on this machine may see, so
// every request that holds code is sent by Chat, which masks them.
package lookups

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/codenav"
	"github.com/gh-grippy/gh-grippy/internal/folds"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/model"
)

// Rules say which files a model is kept from.
type Rules interface {
	// Ignores reports whether a model must not see a file at all.
	Ignores(path string) bool
	// SkipsPath reports whether a file is not worth searching, as a generated one.
	SkipsPath(path string) bool
	// Skip says whether a file's change is not worth showing.
	Skip(f model.File) (model.Skip, bool)
}

// A Change is what there is to look at. Snapshot and Rules are required.
type Change struct {
	Snapshot lifecycle.Snapshot
	Rules    Rules
	// Tree is the repository at the change's head.
	Tree source.Tree
	// Folds are the changed lines that are shown as if they were not.
	Folds   folds.Change
	Commits []model.Commit
	// CommitDiff loads what one of Commits changed.
	CommitDiff func(ctx context.Context, id string) ([]model.File, error)
}

// Code is all that a model may see of a repository. It is safe for concurrent use.
type Code struct {
	*codenav.Codebase
	change Change
	words  *codenav.Concordance
	views  views
}

// New returns the Code of a change, and reads nothing yet.
func New(change Change) *Code {
	filter := codenav.Filter{Hidden: change.Rules.Ignores, Unsearched: change.Rules.SkipsPath}
	code := codenav.New(change.Snapshot, change.Tree, filter)
	return &Code{Codebase: code, change: change, words: code.Concordance()}
}

// Diff shows the files that need reading, until it has about limit tokens.
func (c *Code) Diff(files []model.File, limit int) string {
	var out strings.Builder
	for _, f := range files {
		if _, skipped := c.change.Rules.Skip(f); skipped || limit <= 0 {
			continue
		}
		text := Clip(listing(f.Path, DiffRows(f, nil)), limit)
		out.WriteString(strings.TrimSuffix(text, "\n") + "\n")
		limit -= Tokens(text)
	}
	return out.String()
}

// listing shows numbered rows under the name of their file.
func listing(path string, rows []Row) string {
	return fmt.Sprintf("%q:\n%s", path, Render(rows, true))
}

// maskNote keeps a model from reviewing the mask as if it were code.
const maskNote = "\n" + safetext.Mask + " stands for a value or a name that was hidden from you. It is not in the code: report nothing about it."

// Chat is the one door through which code reaches a model.
func Chat(ctx context.Context, client llm.Client, request llm.Request) (llm.Reply, error) {
	return client.Chat(ctx, maskFor(client.Info(), request))
}

// maskFor masks the secrets in a request, unless the model runs on this machine.
// It leaves the model's own turns, and explains the mask in the system prompt.
func maskFor(info llm.Info, request llm.Request) llm.Request {
	if info.Local {
		return request
	}
	hidden := false
	mask := func(text string) string {
		masked := safetext.MaskSecrets(text)
		hidden = hidden || masked != text
		return masked
	}
	request.Messages = slices.Clone(request.Messages)
	for i := range request.Messages {
		message := &request.Messages[i]
		if message.Role != llm.User {
			continue
		}
		message.Text = mask(message.Text)
		message.Results = slices.Clone(message.Results)
		for j := range message.Results {
			message.Results[j].Text = mask(message.Results[j].Text)
		}
	}
	if serve := request.Serve; serve != nil {
		hidden = true // perhaps, in what is looked up later
		request.Serve = func(ctx context.Context, call llm.ToolCall) string { return safetext.MaskSecrets(serve(ctx, call)) }
	}
	if hidden {
		request.System += maskNote
	}
	return request
}
