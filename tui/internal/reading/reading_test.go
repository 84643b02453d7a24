package reading

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/internal/testkit/gitrepo"
	"github.com/gh-grippy/gh-grippy/internal/testkit/golden"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

const retry = `package pay

import "net/http"

// Do sends a request until it is answered.
func (r *Retrier) Do(req *http.Request) (*http.Response, error) {
	var last error
	for attempt := 0; attempt < r.max; attempt++ {
		req.Header.Set("Idempotency-Key", keyOf(req))
		resp, err := r.send(req)
		if err == nil {
			return resp, nil
		}
		last = err
	}
	return nil, last
}

func keyOf(req *http.Request) string { return req.URL.Path }
`

// open returns a reader on a repository's branch, once all has arrived.
func open(t *testing.T, repo *gitrepo.Repo) *Reader {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	a := app.New(ctx, app.Options{Dir: repo.Dir, DataDir: t.TempDir()})
	t.Cleanup(a.Close)
	session, err := a.Open(ctx, app.Request{}, app.Listed)
	if err != nil {
		t.Fatal(err)
	}
	w := ui.New(ctx, a, session, theme.New(true, colorprofile.ASCII))
	t.Cleanup(func() {
		if err := w.Shutdown(); err != nil {
			t.Error(err)
		}
		session.Close()
	})
	r := New(w)
	w.Reader, w.Keys = r, keys.NewMap(w.Install(r), nil)
	w.Start()
	for !w.Ready || r.sorting || r.studying > 0 {
		if !w.Wait() {
			t.Fatal("the change never loaded")
		}
		w.RunPosted()
	}
	return r
}

// screen draws the reader with every file read.
func screen(r *Reader, width, height int) string {
	place := r.diff.Place()
	r.diff.SetSize(width, 500)
	for jobs := r.diff.Work(); len(jobs) > 0; jobs = r.diff.Work() {
		for _, job := range jobs {
			job()()
		}
	}
	r.diff.Restore(place)
	var out strings.Builder
	for _, row := range r.View(width, height) {
		out.WriteString(strings.TrimRight(ansi.Strip(row), " ") + "\n")
	}
	return out.String()
}

func TestGoldenScreens(t *testing.T) {
	gitrepo.Isolate()
	repo := gitrepo.New(t).Write("pay/retry.go", retry).Write("go.sum", "a v1\n").Write("old.txt", "moved\n")
	repo.Commit("Take payments")
	repo.Branch("retry").Remove("old.txt").Write("docs/日本 語.txt", "moved\n").Write("go.sum", "a v2\n").Write("logo.png", "\x00")
	repo.Write("pay/retry.go", strings.Replace(retry, "r.send(req)\n",
		"r.send(req.WithContext(ctx)) // a long remark that goes on past the edge of all but the widest screens\n\t\tdefer resp.Body.Close()\n", 1))
	repo.Commit("Retry")
	r := open(t, repo)

	// The tree comes last, since asking for it keeps it on a narrow screen.
	for _, name := range []string{"unified", "split", "wrapped", "tree"} {
		actions := map[string][]string{"split": {"split"}, "wrapped": {"wrap"}, "tree": {"switch-focus"}}[name]
		for _, size := range [][2]int{{80, 21}, {160, 37}} {
			for _, action := range actions {
				r.w.Run(action)
			}
			golden.Check(t, fmt.Sprintf("testdata/%s-%d.golden", name, size[0]), screen(r, size[0], size[1]))
			for _, action := range actions {
				r.w.Run(action)
			}
		}
	}
}

func TestLinesOfACommitAreFoundInTheWholeChange(t *testing.T) {
	edits := diff.Edits(strings.Fields("a b c d e f"), strings.Fields("new a b C d new e f"))
	for name, tc := range map[string]struct {
		first, last, by int
		kept            bool
	}{
		"below an insertion":      {1, 2, 1, true},
		"rewritten":               {3, 3, 0, false},
		"just above an insertion": {4, 4, 1, true},
		"split by an insertion":   {4, 5, 0, false},
		"below everything":        {5, 6, 2, true},
	} {
		if by, kept := shift(edits, tc.first, tc.last); by != tc.by || kept != tc.kept {
			t.Errorf("%s: moved by %d, kept %v; want %d, %v", name, by, kept, tc.by, tc.kept)
		}
	}
}
