// Package fakegitlab is a strict GitLab for tests, backed by real git
// repositories and served over plain HTTP on a loopback port.
//
// It keeps the rules that are known from GitLab's source and from its users'
// reports, awkward ones included. A request that GitLab would call malformed, or
// that the fake does not model, fails the test. Every method is safe to call
// while requests are being served, also from a hook.
package fakegitlab

import (
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakehost"
)

// Access is what a token may do.
type Access int

// The levels of access. Each includes those before it.
const (
	JobToken  Access = iota // CI_JOB_TOKEN: may read merge requests and their notes
	ReadAPI                 // the scope read_api
	Reporter                // may comment, and resolve its own threads
	Developer               // may resolve, approve and merge
)

// Rules are the behaviours that differ by version, tier or day.
type Rules struct {
	// Refuse makes further positions count as outside the diff.
	Refuse func(path string, line int, body string) bool
	// KeepsBadDrafts leaves a draft whose position is wrong after a publish, as
	// GitLab 19.6 does. Otherwise it is dropped.
	KeepsBadDrafts bool
	// Poison names the drafts at which a publish fails with a 500. Those before
	// are published by then, and every draft stays.
	Poison func(body string) bool
	// Free takes a request for changes and records it as a plain review.
	Free bool
	// NoGraphQL refuses every GraphQL request, as some proxies do.
	NoGraphQL bool
	// Preparing is how many readings of a merge request have no diff_refs.
	Preparing int
	// CollapseOver is the size of patch past which a diff comes without it.
	CollapseOver int
	// NotesPerMinute is the rate limit on new notes, or 0. Published drafts count.
	NotesPerMinute int
	// QuickActions lets a request run one. Otherwise that fails the test.
	QuickActions bool
}

type viewer struct {
	login  string
	access Access
}

// A Server is one GitLab instance.
type Server struct {
	fakehost.Log[Request, Fault]

	// URL ends with the prefix, if there is one. Host is URL without its scheme.
	URL, Host string

	t   testing.TB
	dir string

	mu       sync.Mutex
	rules    Rules
	offline  bool
	tokens   map[string]viewer
	logins   []string
	projects []*Project
	lastID   int64
	clock    fakehost.Clock
	noted    []time.Time
}

// New starts an instance that stops when the test ends.
func New(t testing.TB) *Server { return NewUnder(t, "") }

// NewUnder starts an instance below a path, such as /gitlab.
func NewUnder(t testing.TB, prefix string) *Server {
	t.Helper()
	s := &Server{
		t: t, dir: t.TempDir(), tokens: map[string]viewer{}, rules: Rules{CollapseOver: 100 << 10},
		lastID: 1 << 32, // ids do not fit in 32 bits
	}
	server := httptest.NewServer(s.handler(prefix))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s.URL = server.URL + prefix
	s.Host = strings.TrimPrefix(s.URL, "http://")
	s.Online()
	return s
}

// Online brings the API and the git remotes back after Offline.
func (s *Server) Online() {
	defer s.lock()()
	s.offline = false
	s.check(os.Symlink("projects", s.remotes()))
}

// Offline takes the git remotes away and drops every request. The port is kept,
// so that no other test's server takes it.
func (s *Server) Offline() {
	defer s.lock()()
	s.offline = true
	s.check(os.Remove(s.remotes()))
}

func (s *Server) remotes() string { return filepath.Join(s.dir, "remotes") }

// Configure changes the rules.
func (s *Server) Configure(change func(*Rules)) {
	defer s.lock()()
	change(&s.rules)
}

// Token issues a token.
func (s *Server) Token(login string, access Access) string {
	defer s.lock()()
	token := fmt.Sprintf("gitlab-test-token-%d", len(s.tokens))
	s.tokens[token] = viewer{login, access}
	s.userID(login)
	return token
}

// lock takes the one lock and catches up with whatever git was pushed.
func (s *Server) lock() (unlock func()) {
	s.mu.Lock()
	for _, mr := range s.mergeRequests() {
		mr.follow()
	}
	return s.mu.Unlock
}

func (s *Server) mergeRequests() []*MergeRequest {
	var all []*MergeRequest
	for _, p := range s.projects {
		all = append(all, p.mergeRequests...)
	}
	return all
}

func (s *Server) userID(login string) int {
	if !slices.Contains(s.logins, login) {
		s.logins = append(s.logins, login)
	}
	return slices.Index(s.logins, login) + 100
}

func (s *Server) user(login string) object {
	if login == "" {
		return nil
	}
	return object{"id": s.userID(login), "username": login, "name": "Name of " + login, "state": "active", "web_url": s.URL + "/" + login}
}

func (s *Server) newID() int64 {
	s.lastID++
	return s.lastID
}

func (s *Server) now() time.Time { return s.clock.Next(time.Millisecond) }

// check reports a fault of the fake itself, from any goroutine.
func (s *Server) check(err error) {
	if err != nil {
		s.t.Errorf("fake GitLab: %v", err)
	}
}

// An object is one in JSON.
type object = map[string]any

func orNull[T comparable](value T) any {
	var zero T
	if value == zero {
		return nil
	}
	return value
}
