package inbox

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"github.com/gh-grippy/gh-grippy/internal/inbox"
	"github.com/gh-grippy/gh-grippy/internal/testkit/golden"
	"github.com/gh-grippy/gh-grippy/internal/watch"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

func entry(repository string, number int, title string) inbox.Entry {
	return inbox.Entry{Group: watch.Requested, Listing: model.Listing{
		Ref:   model.PullRequestRef{Repository: model.Repository{Owner: "acme", Name: repository}, Number: number},
		Title: title, Author: "mona", Additions: 41, Deletions: 6, Checks: model.CheckPassed, UpdatedAt: time.Now().Add(-150 * time.Minute),
	}}
}

func listing(t *testing.T, entries ...inbox.Entry) *feature {
	w := ui.New(t.Context(), nil, nil, theme.New(true, colorprofile.ASCII))
	return &feature{w: w, pane: &ui.Pane{}, listed: inbox.Inbox{Entries: entries}}
}

func (f *feature) screen(width, height int) string {
	return ansi.Strip(strings.Join(f.view(width, height), "\n"))
}

func TestColumnsGiveWayToTheNameAndTheTitle(t *testing.T) {
	busy := entry("shop", 482, "Retry failed payments")
	busy.Draft, busy.Unsent, busy.Why, busy.Stored, busy.OpenFindings = true, 1, "asked again", true, 3
	f := listing(t, busy, entry("a-repository-with-a-long-name", 7, "Update the dependencies"))
	var screens strings.Builder
	for _, width := range []int{20, 36, 56, 76, 128} {
		fmt.Fprintf(&screens, "%d cells\n%s\n\n", width, f.screen(width, 5))
	}
	golden.Check(t, "testdata/widths.txt", screens.String())
}
