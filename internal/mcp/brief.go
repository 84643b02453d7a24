package mcp

import (
	"context"

	"github.com/gh-grippy/gh-grippy/internal/agent"
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/brief"
)

func (s server) addBriefTools() {
	addTool(s, reading("brief", "Show the work that the user's review asks of you now."), s.brief)
}

type briefArguments struct {
	Change
	Threads bool `json:"threads,omitempty" jsonschema:"take in the pull request's unresolved threads"`
	Checks  bool `json:"checks,omitempty" jsonschema:"take in the pull request's failed checks"`
}

func (s server) brief(ctx context.Context, in briefArguments) (any, error) {
	return s.on(ctx, in.Change, app.Synced, func(session *app.Session) (any, error) {
		b, err := agent.CompileBrief(ctx, session, agent.BriefOptions{Threads: in.Threads, Checks: in.Checks})
		if err != nil {
			return nil, err
		}
		return briefText(session, b), nil
	})
}

func briefText(session *app.Session, b brief.Brief) string {
	for i, item := range b.Items {
		if item.Anchor != nil && session.Ignores(item.Anchor.Path) {
			item.Anchor.Snippet = ""
			b.Items[i].Suggestion = nil
		}
	}
	return b.Markdown()
}
