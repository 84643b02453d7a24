package rest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/model"
)

// serving gives an API, and the count of the requests that reached its server.
func serving(t *testing.T, handle http.HandlerFunc) (*API, *atomic.Int32) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		handle(w, r)
	}))
	t.Cleanup(server.Close)
	site := host.Site{Kind: model.Gitea, Host: server.Listener.Addr().String() + "/git", PlainHTTP: true, Timeout: 5 * time.Second}
	return New(site, Options{Root: "/api", Header: http.Header{"Private-Token": {"secret"}}, SignIn: "run: tea login add"}), &requests
}

func answering(code int, body string, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for pair := range slices.Chunk(header, 2) {
			w.Header().Set(pair[0], pair[1])
		}
		w.WriteHeader(code)
		_, _ = io.WriteString(w, body)
	}
}

func TestWhatEachAnswerMeans(t *testing.T) {
	const page = "<!DOCTYPE html><title>Sign in</title>"
	for name, tc := range map[string]struct {
		answer      http.HandlerFunc
		read, write error
		says        string
	}{
		"a wrong token":       {answering(401, "{}"), host.ErrNotSignedIn, host.ErrNotSignedIn, "tea login add"},
		"a sign-in page":      {answering(203, page), host.ErrNotSignedIn, host.ErrNotSignedIn, "tea login add"},
		"a proxy's page":      {answering(200, page), host.ErrNotSignedIn, host.ErrNotSignedIn, "tea login add"},
		"the way to one":      {answering(302, "", "Location", "/users/sign_in"), host.ErrNotSignedIn, host.ErrNotSignedIn, ""},
		"a redirect":          {answering(307, "", "Location", "/git/api/new?key=secret"), host.ErrRefused, host.ErrRefused, "/git/api/new"},
		"a refusal":           {answering(400, `{"message":{"line":["\u001bblank"]}}`), host.ErrRefused, host.ErrRefused, "blank"},
		"a narrow token":      {answering(403, `{"error":"scope"}`), host.ErrForbidden, host.ErrForbidden, "scope"},
		"nothing there":       {answering(404, page), host.ErrNotFound, host.ErrNotFound, "Not Found"},
		"a server error":      {answering(502, page), host.ErrOffline, host.ErrOutcomeUnknown, "502"},
		"a reply that is cut": {answering(200, `{"id`), host.ErrOffline, host.ErrOutcomeUnknown, ""},
	} {
		api, requests := serving(t, tc.answer)
		written := api.Send(t.Context(), http.MethodPost, "thing", "body", new(any))
		if !errors.Is(written, tc.write) || requests.Load() != 1 {
			t.Errorf("%s: a write went %d times and gave %v", name, requests.Load(), written)
		}
		_, read := api.Get(t.Context(), "thing", new(any))
		if text := fmt.Sprint(read); !errors.Is(read, tc.read) || !strings.Contains(text, tc.says) || strings.Contains(text, "secret") {
			t.Errorf("%s: a read gave %v", name, read)
		}
	}
}

func TestATokenGoesOnlyToItsSite(t *testing.T) {
	api, requests := serving(t, answering(200, "{}"))
	other, strayed := serving(t, answering(200, "{}"))
	own := api.base.Host
	for _, address := range []string{other.base.String() + "/x", "https://" + own + "/git/x", "http://" + own + "/gitx", "http://" + own + "/git/../x"} {
		err := api.Read(t.Context(), func(ctx context.Context) error {
			request, _ := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
			response, err := api.HTTPClient().Do(request)
			if err == nil {
				err = response.Body.Close()
			}
			return err
		})
		if !errors.Is(err, host.ErrRefused) || requests.Load()+strayed.Load() != 0 {
			t.Errorf("%s gave %v", address, err)
		}
	}
	api.site.PlainHTTP = false
	if _, err := New(api.site, api.options).Get(t.Context(), "x", new(any)); err == nil || requests.Load() != 0 {
		t.Errorf("a site that is not set to plain HTTP was reached by it: %v", err)
	}
}

func TestAClientCannotRetryAWrite(t *testing.T) {
	api, requests := serving(t, answering(500, ""))
	err := api.Write(t.Context(), func(ctx context.Context) error {
		_ = api.do(ctx, http.MethodPost, "thing", "*/*", nil, nil)
		return api.do(ctx, http.MethodPost, "thing", "*/*", nil, nil)
	})
	if !errors.Is(err, host.ErrOutcomeUnknown) || requests.Load() != 1 {
		t.Errorf("it went %d times and gave %v", requests.Load(), err)
	}
}

func TestRetryAfterIsHonouredEvenWithSuccess(t *testing.T) {
	for code, first := range map[int]bool{200: true, 429: false} {
		api, requests := serving(t, answering(code, "{}", "Retry-After", "90"))
		err := api.Send(t.Context(), http.MethodPost, "thing", nil, nil)
		if first && err == nil {
			_, err = api.Get(t.Context(), "thing", new(any))
		}
		if limit, ok := errors.AsType[*host.RateLimitError](err); !ok || limit.Wait < time.Minute || requests.Load() != 1 {
			t.Errorf("%d: %d requests gave %v", code, requests.Load(), err)
		}
	}
}
