package forge

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
)

// signedIn opens a client for "reviewer".
func signedIn(t testing.TB, github *fakegithub.Server) *Client {
	t.Helper()
	return withToken(t, github, github.Token("reviewer", fakegithub.CanResolve))
}

func withToken(t testing.TB, github *fakegithub.Server, token string) *Client {
	t.Helper()
	client, err := Open(github.Host, Options{Token: token, Socket: github.Socket})
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func smallPullRequest(t *testing.T) (*fakegithub.Server, *fakegithub.PullRequest) {
	github := fakegithub.New(t)
	repo := github.Repository("acme/shop", fakegithub.Files{"a.txt": "one\ntwo\nthree\n"})
	return github, repo.Open("Shout", fakegithub.Files{"a.txt": "one\nTWO\nthree\n"})
}

func failWith(github *fakegithub.Server, failure fakegithub.Failure) {
	github.Intercept(func(fakegithub.Request) fakegithub.Fault { return fakegithub.Fault{Failure: failure} })
}

func sayHello(t *testing.T, client *Client, pr *fakegithub.PullRequest) error {
	return client.Send(t.Context(), AddComment(pr.ID, "hello"))[0].Err
}

func TestAFailedWriteIsSentOnceAndItsOutcomeIsUnknown(t *testing.T) {
	github, pr := smallPullRequest(t)
	for _, failure := range []fakegithub.Failure{
		fakegithub.Drop, fakegithub.Hang, fakegithub.ServerError, fakegithub.BadGateway, fakegithub.GraphQLFault,
	} {
		client := signedIn(t, github)
		if failure == fakegithub.Hang {
			client, _ = Open(github.Host, Options{Token: github.Token("reviewer", fakegithub.CanResolve), Socket: github.Socket, Timeout: 50 * time.Millisecond})
		}
		failWith(github, failure)
		before := len(github.Writes())
		err := sayHello(t, client, pr)
		if sent := len(github.Writes()) - before; !errors.Is(err, ErrOutcomeUnknown) || sent > 1 {
			t.Errorf("%s: sent %d times, error %v", failure, sent, err)
		}
	}
}

func TestAWriteThatNeverLeftIsNotInDoubt(t *testing.T) {
	github, pr := smallPullRequest(t)
	github.Offline()
	if err := sayHello(t, signedIn(t, github), pr); !errors.Is(err, ErrOffline) || errors.Is(err, ErrOutcomeUnknown) {
		t.Errorf("error = %v, want only ErrOffline", err)
	}
}

func TestAReadOutlastsAPassingFault(t *testing.T) {
	github := fakegithub.New(t)
	github.Intercept(func(r fakegithub.Request) fakegithub.Fault {
		return fakegithub.Fault{Failure: map[int]fakegithub.Failure{0: fakegithub.BadGateway, 1: fakegithub.Drop}[r.Index]}
	})
	if login, err := signedIn(t, github).Viewer(t.Context()); login != "reviewer" || err != nil {
		t.Errorf("Viewer = %q, %v", login, err)
	}
	failWith(github, fakegithub.BadGateway)
	if _, err := signedIn(t, github).Viewer(t.Context()); !errors.Is(err, ErrOffline) {
		t.Errorf("a lasting fault gave %v, want ErrOffline", err)
	}
}

func TestRateLimitsSayHowLongToWait(t *testing.T) {
	github, pr := smallPullRequest(t)
	client := signedIn(t, github)
	wait := func() time.Duration {
		err := sayHello(t, client, pr)
		limit, ok := errors.AsType[*RateLimitError](err)
		if !ok {
			t.Fatalf("error = %v, want a rate limit", err)
		}
		return limit.Wait
	}
	github.Configure(func(r *fakegithub.Rules) { r.Writes, r.Window = 0, 42*time.Second })
	if got := wait(); got != 42*time.Second {
		t.Errorf("with Retry-After: %s, want 42s", got)
	}
	failWith(github, fakegithub.QuotaSpent)
	if got := wait(); got != 0 {
		t.Errorf("with a reset that is due: %s, want 0", got)
	}
}

func TestTokensThatFallShort(t *testing.T) {
	github, pr := smallPullRequest(t)
	err := sayHello(t, withToken(t, github, "revoked-secret"), pr)
	if !errors.Is(err, ErrNotSignedIn) || !strings.Contains(err.Error(), "gh auth login") || strings.Contains(err.Error(), "secret") {
		t.Errorf("a revoked token gave %v", err)
	}
	err = sayHello(t, withToken(t, github, github.Token("reviewer", fakegithub.CanRead)), pr)
	if !errors.Is(err, ErrForbidden) || errors.Is(err, ErrOutcomeUnknown) {
		t.Errorf("a read-only token gave %v", err)
	}
}
