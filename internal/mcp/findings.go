package mcp

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/agent"
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/report"
	"github.com/gh-grippy/gh-grippy/model"
)

func (s server) addFindingTools() {
	addTool(s, reading("list_findings", "List the open findings on a change, as it is now."), s.list)
	addTool(s, reading("show_finding", "Show one finding with its code, its replies, and what has changed there since."), s.show)
	addTool(s, writing("add_finding", "Propose a finding. It bears your name, and the user accepts or rejects it."), s.add)
	addTool(s, writing("reply", "Answer the user on a finding: disagree, explain or ask. It stays on this machine."), s.reply)
	addTool(s, writing("claim_fixed", "Say that you have fixed a finding. It is unverified until the evidence or the user agrees."), s.claim)
}

type listArguments struct {
	Change
	All bool `json:"all,omitempty" jsonschema:"also the rejected and the closed"`
}

func (s server) list(ctx context.Context, in listArguments) (any, error) {
	return s.on(ctx, in.Change, app.Synced, func(session *app.Session) (any, error) {
		state, err := session.Record.State(ctx)
		findings := slices.DeleteFunc(state.Findings, func(f model.Finding) bool { return !in.All && !f.Open() })
		for i, f := range findings {
			findings[i] = agent.WithoutHiddenCode(session, f)
		}
		return report.NewFindings(findings), err
	})
}

type showArguments struct {
	ID string `json:"id" jsonschema:"the finding's id, from list_findings or the brief"`
}

func (s server) show(ctx context.Context, in showArguments) (any, error) {
	return s.onFinding(ctx, in.ID, func(*app.Session, string) error { return nil })
}

// onFinding does work on a finding, and shows it as it is afterwards.
func (s server) onFinding(ctx context.Context, typed string, work func(session *app.Session, id string) error) (any, error) {
	session, id, err := s.app.OpenFinding(ctx, typed)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	if err := work(session, id); err != nil {
		return nil, err
	}
	return shown(ctx, session, id)
}

func shown(ctx context.Context, session *app.Session, id string) (any, error) {
	finding, err := agent.Show(ctx, session, id)
	if err != nil {
		return nil, err
	}
	return report.NewShown(finding), nil
}

type addArguments struct {
	Change
	Body       string  `json:"body" jsonschema:"what is wrong and why, in Markdown"`
	Title      string  `json:"title,omitempty" jsonschema:"one line"`
	Path       string  `json:"path,omitempty" jsonschema:"the file, from the repository's root; leave it out for the whole change"`
	Line       int     `json:"line,omitempty" jsonschema:"the line, or the last of a range; leave it out for the whole file"`
	StartLine  int     `json:"start_line,omitempty" jsonschema:"the first line of a range"`
	Side       string  `json:"side,omitempty" jsonschema:"RIGHT (default) for the new code, LEFT for the old"`
	Severity   string  `json:"severity,omitempty" jsonschema:"critical, high, medium or low"`
	Suggestion *string `json:"suggestion,omitempty" jsonschema:"code to replace the lines with; empty removes them"`
}

func (s server) add(ctx context.Context, in addArguments) (any, error) {
	severity, err := record.ParseSeverity(cmp.Or(in.Severity, "none"))
	if err != nil {
		return nil, err
	}
	remark := record.Remark{Wording: model.Wording{Title: in.Title, Body: in.Body, Suggestion: in.Suggestion}, Severity: severity}
	return s.on(ctx, in.Change, app.AsSeen, func(session *app.Session) (any, error) {
		at := record.Place{Side: model.Side(strings.ToUpper(in.Side)), StartLine: in.StartLine, Line: in.Line}
		if in.Path != "" {
			at.Path = session.RepositoryPath(ctx, in.Path)
		}
		f, _, err := session.Record.Add(ctx, at, remark)
		if err != nil {
			return nil, err
		}
		return shown(ctx, session, f.ID)
	})
}

type sayArguments struct {
	ID   string `json:"id" jsonschema:"the finding's id, from list_findings or the brief"`
	Body string `json:"body" jsonschema:"what you have to say, in Markdown"`
}

func (s server) reply(ctx context.Context, in sayArguments) (any, error) {
	if strings.TrimSpace(in.Body) == "" {
		return nil, errors.New("body is empty; write your reply in it")
	}
	return s.onFinding(ctx, in.ID, func(session *app.Session, id string) error {
		_, err := session.Record.Reply(ctx, id, in.Body)
		return err
	})
}

func (s server) claim(ctx context.Context, in sayArguments) (any, error) {
	_, err := s.onFinding(ctx, in.ID, func(session *app.Session, id string) error {
		return agent.Mark(ctx, session, id, model.Addressed, in.Body)
	})
	if err != nil {
		return nil, err
	}
	// Opened anew, since the claim may have moved it to the agent's edits.
	return s.show(ctx, showArguments{ID: in.ID})
}
