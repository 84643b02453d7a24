package browse

import (
	"context"
	"strings"
	"unicode"

	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/internal/codenav"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

// askSearch searches for a text, which ignores case unless it has a capital.
func (f *feature) askSearch() {
	widget.Prompt(f.w, "Search the repository", "", func(typed string) {
		if typed == "" {
			return
		}
		wanted := codenav.Text{Text: typed, IgnoreCase: !strings.ContainsFunc(typed, unicode.IsUpper)}
		f.openResults().ask(typed, func(ctx context.Context, code *codenav.Codebase, progress func(answer)) (answer, error) {
			found, err := code.Search(ctx, wanted, func(sofar codenav.Matches) { progress(searchAnswer(code, sofar)) })
			return searchAnswer(code, found), err
		})
	})
}

func searchAnswer(code *codenav.Codebase, found codenav.Matches) answer {
	a := answer{summary: text.Pluralize(len(found.Lines), "line"), caveats: caveats(found.Partial, found.More)}
	for _, line := range found.Lines {
		kind := match
		if line.Changed {
			kind = touched
		}
		a.hits = append(a.hits, newHit(code, model.Right, line.Place, line.Text, kind))
	}
	return a
}
