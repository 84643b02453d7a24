package mcp

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/agent"
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/brief"
)

func (s server) addBriefTools() {
	addTool(s, reading("brief", "Show the work that the user's review asks of you now."), s.brief)
	addTool(s, writing("await_review", "Ask the user for a review, and wait for their brief. Inside tmux this opens their workbench; "+
		"elsewhere, first ask them to run `gh grippy`. If time runs out, call it again."), s.await)
}

// The usual wait ends before the minute after which some agents drop a call.
const usualWaitSeconds, longestWaitSeconds = 50, 24 * 60 * 60

type awaitArguments struct {
	Change
	Seconds int `json:"timeout_seconds,omitempty" jsonschema:"how long to wait; 50 unless you allow a tool longer"`
}

func (s server) await(ctx context.Context, in awaitArguments) (any, error) {
	if in.Seconds < 0 || in.Seconds > longestWaitSeconds {
		return nil, fmt.Errorf("timeout_seconds must be from 1 to %d", longestWaitSeconds)
	}
	var told []string
	options := agent.AwaitOptions{
		Timeout: time.Duration(cmp.Or(in.Seconds, usualWaitSeconds)) * time.Second,
		Tell:    func(news string) { told = append(told, news) },
	}
	return s.on(ctx, in.Change, app.Synced, func(session *app.Session) (any, error) {
		b, err := agent.Await(ctx, session, options)
		if err != nil {
			return nil, fmt.Errorf("%w\n%s", err, strings.Join(told, "\n"))
		}
		return briefText(session, b), nil
	})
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

// briefText drops the suggestions for ignored files, as agent.WithoutHiddenCode does.
func briefText(session *app.Session, b brief.Brief) string {
	for i, item := range b.Items {
		if item.Anchor != nil && session.KeptFromAgents(item.Anchor.Path) != "" {
			b.Items[i].Suggestion = nil
		}
	}
	return b.Markdown()
}
