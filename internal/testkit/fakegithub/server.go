// Package fakegithub is a strict GitHub for tests, backed by real git
// repositories and served on a unix socket.
//
// It keeps the rules that are known of the real service, awkward ones included.
// A request that GitHub would call malformed, or that the fake does not model,
// fails the test. Every method is safe to call while requests are being served,
// also from a hook.
package fakegithub

import (
	"fmt"
	"net"
	"net/http"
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
	CanRead    Access = iota // as on a fork's pull request in Actions
	CanComment               // may write comments, but no review
	CanReview                // may review, but not resolve threads
	CanResolve               // may do everything
)

// ActionsBot is the login behind an Actions token. It may not approve.
const ActionsBot = "github-actions[bot]"

// Rules are the behaviours that differ by day, or that nobody has confirmed.
type Rules struct {
	// BadThreadsVanish makes a new review drop a thread that has no place in
	// the diff. Otherwise the whole review is refused.
	BadThreadsVanish bool
	// Refuse rejects further threads, as if their lines were not in the diff.
	Refuse func(path string, line int, body string) bool
	// MutationsPerRequest is how many aliases work. The next is applied but
	// answered with RESOURCE_LIMITS_EXCEEDED, and the rest are not applied.
	MutationsPerRequest int
	// More than Writes writing requests in Window meet the secondary limit.
	Writes int
	Window time.Duration
	// ListedFiles is where a pull request's list of files stops.
	ListedFiles int
	// Nodes is the size of query that GitHub can finish. A larger one times out.
	Nodes int
	// Hidden holds the fields, as TYPE.FIELD, that no token may read.
	Hidden []string
	// BehindSAML names an organisation for which no token is authorised.
	BehindSAML string
	// Lacks names a field that the server is too old to have.
	Lacks string
	// SlowDiffs makes every list of changed files too much for GitHub.
	SlowDiffs bool
	// Replicated keeps what each write changed, for Fault.Behind.
	Replicated bool
}

type viewer struct {
	login  string
	access Access
}

// A Server is one GitHub host.
type Server struct {
	fakehost.Log[Request, Fault]

	Host   string
	Socket string // plain HTTP, as gh's http_unix_socket expects

	t   testing.TB
	dir string

	mu        sync.Mutex
	http      *http.Server
	rules     Rules
	tokens    map[string]viewer
	repos     []*Repository
	reactions map[string][]Reaction // by comment
	lastID    int64
	clock     fakehost.Clock
	writes    []time.Time
	delays    delays
}

// New starts a github.com that stops when the test ends.
func New(t testing.TB) *Server { return NewEnterprise(t, "github.com") }

// NewEnterprise starts an Enterprise Server with a host name of its own.
func NewEnterprise(t testing.TB, host string) *Server {
	t.Helper()
	// The path of t.TempDir can be too long for a socket.
	dir, err := os.MkdirTemp("", "github")
	if err != nil {
		t.Fatal(err)
	}
	s := &Server{
		Host: host, Socket: filepath.Join(dir, "api"), t: t, dir: dir,
		rules:  Rules{MutationsPerRequest: 14, Writes: 80, Window: time.Minute, ListedFiles: 3000, Nodes: maxNodes},
		tokens: map[string]viewer{}, reactions: map[string][]Reaction{},
		lastID: 1 << 32, // ids do not fit in 32 bits
	}
	t.Cleanup(func() {
		s.Offline()
		_ = os.RemoveAll(dir)
	})
	s.check(os.Mkdir(filepath.Join(dir, "repositories"), 0o700))
	s.check(os.WriteFile(filepath.Join(dir, "config.yml"), fmt.Appendf(nil, "version: \"1\"\nhttp_unix_socket: %q\n", s.Socket), 0o600))
	s.Online()
	return s
}

// Online brings the API and the git remotes back after Offline.
func (s *Server) Online() {
	defer s.lock()()
	listener, err := net.Listen("unix", s.Socket)
	s.check(err)
	s.check(os.Symlink("repositories", s.remotes()))
	server := &http.Server{Handler: http.HandlerFunc(s.serve)}
	s.http = server
	go func() { _ = server.Serve(listener) }()
}

// Offline takes the API and the git remotes away.
func (s *Server) Offline() {
	defer s.lock()()
	_ = s.http.Close()
	_ = os.Remove(s.Socket)
	_ = os.Remove(s.remotes())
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
	token := fmt.Sprintf("test-token-%d", len(s.tokens))
	s.tokens[token] = viewer{login, access}
	return token
}

// Env signs a process in with full access and points its gh and git here.
func (s *Server) Env(login string) []string { return s.EnvWithToken(s.Token(login, CanResolve)) }

// EnvWithToken is Env for a given token. The empty token signs nobody in.
func (s *Server) EnvWithToken(token string) []string {
	env := []string{
		"GH_CONFIG_DIR=" + s.dir, "GH_HOST=" + s.Host, "GITHUB_TOKEN=", "GITHUB_ENTERPRISE_TOKEN=",
		"GH_PATH=" + filepath.Join(s.dir, "no-gh"), // so that no keyring is asked
		"GIT_ALLOW_PROTOCOL=file",
	}
	if s.enterprise() {
		return append(env, "GH_TOKEN=", "GH_ENTERPRISE_TOKEN="+token)
	}
	return append(env, "GH_TOKEN="+token, "GH_ENTERPRISE_TOKEN=")
}

func (s *Server) enterprise() bool { return s.Host != "github.com" }

// lock takes the one lock and catches up with whatever git was pushed.
func (s *Server) lock() (unlock func()) {
	s.mu.Lock()
	for _, pr := range s.pullRequests() {
		pr.follow()
	}
	return s.mu.Unlock
}

func (s *Server) pullRequests() []*PullRequest {
	var all []*PullRequest
	for _, repo := range s.repos {
		all = append(all, repo.pulls...)
	}
	return all
}

func (s *Server) repository(name string) *Repository {
	for _, repo := range s.repos {
		if strings.EqualFold(repo.Name, name) {
			return repo
		}
	}
	for _, repo := range s.repos {
		if slices.Contains(repo.formerNames, strings.ToLower(name)) {
			return repo
		}
	}
	return nil
}

func (s *Server) newID(kind string) string {
	s.lastID++
	return fmt.Sprintf("%s_%d", kind, s.lastID)
}

func (s *Server) now() time.Time { return s.clock.Next(time.Nanosecond) }

// check reports a fault of the fake itself, from any goroutine.
func (s *Server) check(err error) {
	if err != nil {
		s.t.Errorf("fake GitHub: %v", err)
	}
}
