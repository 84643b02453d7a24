package gitlab

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegitlab"
	"github.com/gh-grippy/gh-grippy/model"
)

const (
	before = "one\ntwo\nthree\nfour\nfive\nsix\n"
	after  = "one\n2\n2.5\nthree\nfive\nsix\n"
)

// A fixture is a reviewer's client, and a merge request in a nested group below a prefix.
type fixture struct {
	*fakegitlab.MergeRequest
	t      *testing.T
	server *fakegitlab.Server
	client host.Host
}

func siteOf(s *fakegitlab.Server, token string) host.Site {
	return host.Site{Kind: model.GitLab, Host: s.Host, PlainHTTP: true, Token: token, Timeout: time.Minute}
}

func newFixture(t *testing.T) fixture {
	t.Parallel()
	s := fakegitlab.NewUnder(t, "/git/lab")
	project := s.Project("acme/tools/shop.js", fakegitlab.Files{"src/a b.txt": before})
	f := fixture{MergeRequest: project.Open("Count", fakegitlab.Files{"src/a b.txt": after}), t: t, server: s}
	return f.as("reviewer", fakegitlab.Developer)
}

const file = "src/a b.txt"

func (f fixture) as(login string, access fakegitlab.Access) fixture {
	f.client = must(Open(siteOf(f.server, f.server.Token(login, access))))(f.t)
	return f
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func (f fixture) ref() model.PullRequestRef {
	return model.PullRequestRef{Repository: siteOf(f.server, "").Repository("acme/tools", "shop.js"), Number: f.Number}
}

func (f fixture) read() model.PullRequest {
	f.t.Helper()
	return must(f.client.PullRequest(f.t.Context(), f.ref()))(f.t)
}

// try fills in the merge request as the target, if there is none.
func (f fixture) try(w host.Write) error {
	if w.Target == "" {
		w.Target = fmt.Sprint(f.Project.ID, "/", f.Number)
	}
	return f.client.Send(f.t.Context(), []host.Write{w})[0].Err
}

func (f fixture) send(writes ...host.Write) {
	f.t.Helper()
	for _, w := range writes {
		if err := f.try(w); err != nil {
			f.t.Fatal(err)
		}
	}
}

func same(t *testing.T, got, want any) {
	t.Helper()
	if difference := gocmp.Diff(want, got); difference != "" {
		t.Errorf("-want +got:\n%s", difference)
	}
}

func wantError(t *testing.T, err, kind error, text string) {
	t.Helper()
	if !errors.Is(err, kind) || !strings.Contains(err.Error(), text) {
		t.Errorf("error = %v, want %v with %q", err, kind, text)
	}
}
