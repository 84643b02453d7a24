package lookups

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/codenav"
	"github.com/gh-grippy/gh-grippy/model"
)

// The tools' names.
const (
	DefinitionTool = "definition"
	SignatureTool  = "signature"
	BodyTool       = "function_body"
	MembersTool    = "type_members"
	ReadTool       = "read_file"
	SearchTool     = "search"
	CommitTool     = "commit_diff"
)

// Bounds on what one tool shows.
const (
	pageLines       = 100
	definitionLines = 25
	commentLines    = 5
	maxDefinitions  = 3
	maxMatches      = 30
)

// A Tool is a way to look at the code, as it is described to a model.
type Tool struct {
	Name, Description string
	Parameters        []Parameter
}

// A Parameter is a field of Arguments that a tool needs, by its JSON name.
type Parameter struct {
	Name    string
	Integer bool // and else a string
}

// Tools lists what LookUp can run.
func Tools() []Tool {
	byName := []Parameter{{Name: "name"}}
	return []Tool{
		{DefinitionTool, "Show where a function, type or constant is defined, and its first lines.", byName},
		{SignatureTool, "Show a function's signature.", byName},
		{BodyTool, "Show a function's code. Name a method as Type.method.", byName},
		{MembersTool, "Show a type's fields and methods.", byName},
		{ReadTool, "Show 100 lines of a file, from a line on.", []Parameter{{Name: "path"}, {Name: "line", Integer: true}}},
		{SearchTool, "Show the lines that hold a word.", []Parameter{{Name: "word"}}},
		{CommitTool, "Show what one of this change's commits did.", []Parameter{{Name: "commit"}}},
	}
}

func (c *Code) runTool(ctx context.Context, tool string, args Arguments) string {
	switch tool {
	case ReadTool:
		return c.showPage(ctx, args.Path, max(args.Line, 1))
	case SearchTool:
		return c.showMatches(ctx, args.Word)
	case CommitTool:
		return c.showCommit(ctx, args.Commit)
	}
	return c.showDefinitions(ctx, tool, args)
}

// showDefinitions serves the tools that take a name.
func (c *Code) showDefinitions(ctx context.Context, tool string, args Arguments) string {
	found := c.Definitions(ctx, codenav.Query{Name: args.Name, From: codenav.Place{Path: args.Path}})
	if args.Path != "" {
		found = slices.DeleteFunc(found, func(d codenav.Definition) bool { return d.Path != args.Path })
	}
	if len(found) == 0 {
		return fmt.Sprintf("No definition of %q was found.\n", args.Name)
	}
	var out strings.Builder
	for _, d := range found[:min(len(found), maxDefinitions)] {
		switch tool {
		case SignatureTool:
			fmt.Fprintf(&out, "%q:\n%d | %s\n", d.Path, d.Start, d.Signature)
		case BodyTool:
			out.WriteString(c.firstLines(ctx, d, pageLines))
		default:
			out.WriteString(c.firstLines(ctx, d, definitionLines))
		}
	}
	if tool == MembersTool {
		for _, method := range c.Methods(ctx, found[0]) {
			fmt.Fprintf(&out, "method in %q: %s\n", method.Path, method.Signature)
		}
	}
	return out.String()
}

// firstLines shows the start of a definition, with the comment above it.
func (c *Code) firstLines(ctx context.Context, d codenav.Definition, count int) string {
	file := c.Open(ctx, d.Path)
	if file == nil { // of a patch only the hunks are known
		return fmt.Sprintf("%q:\n%d | %s\n", d.Path, d.Line, d.Text)
	}
	start := d.Start
	for start > max(1, d.Start-commentLines) && isCommentOrAnnotation(file.Lines[start-2]) {
		start--
	}
	text := excerpt(file, start, min(d.End, d.Start+count-1))
	if d.End >= d.Start+count {
		text += "...\n"
	}
	return text
}

func isCommentOrAnnotation(line string) bool {
	return strings.IndexAny(strings.TrimSpace(line), "/*@") == 0
}

func excerpt(file *codenav.File, start, end int) string {
	return listing(file.Path, LineRows(file.Lines, start, end))
}

func (c *Code) showPage(ctx context.Context, path string, from int) string {
	file := c.Open(ctx, path)
	switch {
	case file == nil:
		return fmt.Sprintf("%q is not a text file of this repository.\n", path)
	case from > len(file.Lines):
		return fmt.Sprintf("%q ends before that line.\n", path)
	case from+pageLines > len(file.Lines):
		return excerpt(file, from, len(file.Lines)) + "(end of file)\n"
	}
	return excerpt(file, from, from+pageLines-1)
}

func (c *Code) showMatches(ctx context.Context, word string) string {
	if strings.TrimSpace(word) == "" {
		return "Name a word to search for.\n"
	}
	var out strings.Builder
	found, _ := c.Search(ctx, codenav.Text{Text: word, WholeWord: true, Limit: maxMatches}, nil) // only when cancelled
	if found.Partial {
		fmt.Fprintf(&out, "Only the changed code could be searched for %q.\n", word)
	}
	for i, match := range found.Lines {
		if i == 0 || match.Path != found.Lines[i-1].Path {
			fmt.Fprintf(&out, "%q:\n", match.Path)
		}
		out.WriteString(Render([]Row{unchangedRow(match.Line, match.Text)}, true))
	}
	if found.More {
		out.WriteString("(there may be more)\n")
	}
	if out.Len() == 0 {
		return fmt.Sprintf("The search for %q found nothing.\n", word)
	}
	return out.String()
}

// showCommit shows only the change's own commits, so a model's text never reaches git.
func (c *Code) showCommit(ctx context.Context, id string) string {
	commits := c.change.Commits
	at := slices.IndexFunc(commits, func(commit model.Commit) bool { return id != "" && strings.HasPrefix(commit.ID, id) })
	if at < 0 || c.change.CommitDiff == nil {
		return fmt.Sprintf("%q is not a commit of this change that can be shown.\n", id)
	}
	files, err := c.change.CommitDiff(ctx, commits[at].ID)
	if err != nil {
		return "That commit could not be read.\n"
	}
	return c.Diff(files, maxLookupTokens)
}
