package mcp

import (
	"context"
	"fmt"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/analysis"
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/codenav"
	"github.com/gh-grippy/gh-grippy/internal/lookups"
	"github.com/gh-grippy/gh-grippy/internal/report"
	"github.com/gh-grippy/gh-grippy/model"
)

// diffTokens keeps a result below what agents cut off.
const diffTokens = 10_000

func (s server) addCodeTools() {
	addTool(s, reading("diff", "Show the change with its line numbers. A large one is listed, to be asked for by path."), s.diff)
	addTool(s, reading("find", "Show where a name is defined and used, at the reviewed commit."), s.find)
	for _, lookup := range lookups.Tools() {
		tool := reading(lookup.Name, lookup.Description)
		tool.InputSchema = schemaOf(lookup)
		addTool(s, tool, func(ctx context.Context, in lookupArguments) (any, error) {
			return s.onCode(ctx, in.Change, func(_ *app.Session, code *lookups.Code) (any, error) {
				return code.LookUp(ctx, lookup.Name, in.Arguments).Text, nil
			})
		})
	}
}

func (s server) onCode(ctx context.Context, change Change, work func(*app.Session, *lookups.Code) (any, error)) (any, error) {
	return s.on(ctx, change, app.AsSeen, func(session *app.Session) (any, error) {
		code, err := analysis.Code(ctx, session)
		if err != nil {
			return nil, err
		}
		return work(session, code)
	})
}

type lookupArguments struct {
	Change
	lookups.Arguments
}

func schemaOf(lookup lookups.Tool) map[string]any {
	properties := map[string]any{"target": map[string]any{"type": "string", "description": "as for diff"}}
	required := []string{}
	for _, p := range lookup.Parameters {
		if p.Integer {
			properties[p.Name] = map[string]any{"type": "integer", "minimum": 1}
			continue
		}
		properties[p.Name] = map[string]any{"type": "string", "minLength": 1}
		required = append(required, p.Name)
	}
	return map[string]any{"type": "object", "properties": properties, "required": required, "additionalProperties": false}
}

type diffArguments struct {
	Change
	Path string `json:"path,omitempty" jsonschema:"only this file"`
}

func (s server) diff(ctx context.Context, in diffArguments) (any, error) {
	return s.onCode(ctx, in.Change, func(session *app.Session, code *lookups.Code) (any, error) {
		snapshot, err := session.Source.Snapshot(ctx)
		if err != nil {
			return nil, err
		}
		files := snapshot.Change.Files
		if in.Path != "" {
			file, changed := snapshot.Change.File(session.RepositoryPath(ctx, in.Path))
			if !changed {
				return nil, fmt.Errorf("the change does not touch %q; diff without a path shows what it does", in.Path)
			}
			files = []model.File{file}
		}
		return diffText(session, code, files), nil
	})
}

func diffText(session *app.Session, code *lookups.Code, files []model.File) string {
	if len(files) == 0 {
		return "The change is empty."
	}
	var list strings.Builder
	for _, f := range files {
		fmt.Fprintf(&list, "%q %s +%d -%d", f.Path, f.Status, f.Additions, f.Deletions)
		if skip, skipped := session.Skip(f); skipped {
			fmt.Fprintf(&list, " (not shown: %s)", skip.Reason)
		}
		list.WriteString("\n")
	}
	listed := lookups.Clip(list.String(), diffTokens)
	lines := code.Diff(files, 2*diffTokens)
	switch {
	case lookups.Tokens(lines) <= diffTokens:
		return listed + "\n" + lines
	case len(files) == 1:
		return listed + "\n" + lookups.Clip(lines, diffTokens) + "\nThat is not all of it; read_file shows the rest."
	}
	return listed + "\nThat is too much to show at once; ask for each path."
}

type findArguments struct {
	Change
	Name string `json:"name" jsonschema:"the name, alone or as Type.name"`
	Path string `json:"path,omitempty" jsonschema:"the file in which you saw it"`
	Line int    `json:"line,omitempty" jsonschema:"the line on which you saw it"`
}

func (s server) find(ctx context.Context, in findArguments) (any, error) {
	name, err := codenav.ParseName(in.Name)
	if err != nil {
		return nil, err
	}
	return s.onCode(ctx, in.Change, func(_ *app.Session, code *lookups.Code) (any, error) {
		found, err := code.Lookup(ctx, codenav.Query{Name: name, From: codenav.Place{Path: in.Path, Line: max(in.Line, 0)}}, nil)
		return report.NewFound(found), err
	})
}
