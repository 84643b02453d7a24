// Package fakeazure is a strict Azure DevOps for tests, backed by real git
// repositories and served over plain HTTP on a loopback port.
//
// It keeps the rules that are known from Microsoft's documents and from users'
// reports, awkward ones included. A request that the service would take and then
// show wrongly, or that the fake does not model, fails the test. Every method is
// safe to call while requests are being served, also from a hook.
package fakeazure

import (
	"crypto/sha256"
	"fmt"
	"net/http"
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

// Organisation is the one that a server holds.
const Organisation = "acme"

// BuildService is the account behind a pipeline's token.
const BuildService = "shop Build Service (acme)"

// Access is what a token may do.
type Access int

// The levels of access.
const (
	CanRead       Access = iota // as a pipeline that lacks "Contribute to pull requests"
	CanContribute               // may comment, vote and complete
)

// Rules are the behaviours that differ by day, or that nobody has confirmed.
type Rules struct {
	// Refuse rejects further threads on lines.
	Refuse func(path string, line int, body string) bool
	// StripsHTMLComments takes them out of every comment that is written.
	StripsHTMLComments bool
	// IgnoresSuppress sends the sign-in page although the client asks for a 401.
	IgnoresSuppress bool
	// RetryAfter comes with every answer, success included.
	RetryAfter string
	// PageSize is the most that a paged list gives, whatever is asked for.
	PageSize int
}

type viewer struct {
	login  string
	access Access
}

// A Server is one Azure DevOps host.
type Server struct {
	fakehost.Log[Request, Fault]

	// Host is URL without its scheme. Neither has the organisation.
	URL, Host string

	t   testing.TB
	dir string

	mu      sync.Mutex
	rules   Rules
	offline bool
	tokens  map[string]viewer
	logins  map[string]string // by id
	repos   []*Repository
	pulls   []*PullRequest // numbered across the organisation
	lastID  int
	clock   fakehost.Clock
}

// New starts a host that stops when the test ends.
func New(t testing.TB) *Server {
	t.Helper()
	s := &Server{t: t, dir: t.TempDir(), tokens: map[string]viewer{}, logins: map[string]string{}, rules: Rules{PageSize: 2000}, lastID: 100}
	server := httptest.NewServer(http.HandlerFunc(s.serve))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s.URL = server.URL
	s.Host = strings.TrimPrefix(s.URL, "http://")
	s.Online()
	return s
}

// Online brings the API and the git remotes back after Offline.
func (s *Server) Online() {
	defer s.lock()()
	s.offline = false
	s.check(os.Symlink("repositories", s.remotes()))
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

// Token issues a personal token, or for BuildService a pipeline's.
func (s *Server) Token(login string, access Access) string {
	defer s.lock()()
	token := fmt.Sprintf("azure-test-token-%d", len(s.tokens))
	if login == BuildService {
		token = "eyJ." + token + ".signature"
	}
	s.tokens[token] = viewer{login, access}
	s.identity(login)
	return token
}

// lock takes the one lock and catches up with whatever git was pushed.
func (s *Server) lock() (unlock func()) {
	s.mu.Lock()
	for _, pr := range s.pulls {
		pr.follow()
	}
	return s.mu.Unlock
}

// identity gives everyone one display name, since those need not differ.
func (s *Server) identity(login string) object {
	id := guid("user " + login)
	s.logins[id] = login
	if login == BuildService {
		return object{"id": id, "displayName": login, "uniqueName": `Build\` + id, "descriptor": "svc." + id}
	}
	return object{"id": id, "displayName": "A Person", "uniqueName": login, "descriptor": "aad." + id}
}

func guid(name string) string {
	sum := sha256.Sum256([]byte(name))
	return fmt.Sprintf("%x-%x-%x-%x-%x", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:16])
}

func (s *Server) newID() int {
	s.lastID++
	return s.lastID
}

func (s *Server) now() time.Time { return s.clock.Next(time.Millisecond) }

// check reports a fault of the fake itself, from any goroutine.
func (s *Server) check(err error) {
	if err != nil {
		s.t.Errorf("fake Azure DevOps: %v", err)
	}
}

// forbid fails the test for a request that no client should make.
func (s *Server) forbid(applies bool, format string, args ...any) {
	if applies {
		s.check(fmt.Errorf(format, args...))
	}
}

// An object is one in JSON.
type object = map[string]any

// find is nil if nothing matches.
func find[T any](list []*T, matches func(*T) bool) *T {
	if i := slices.IndexFunc(list, matches); i >= 0 {
		return list[i]
	}
	return nil
}
