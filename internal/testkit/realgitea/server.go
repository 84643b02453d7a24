// Package realgitea runs the real Gitea for a test: on loopback, offline, with SQLite
// and a home of its own. Tests skip unless GRIPPY_TEST_GITEA names its program.
package realgitea

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

// Every user has this password.
const password = "only-for-tests"

const settings = `RUN_USER = %[1]s
WORK_PATH = %[2]s
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = %[3]d
ROOT_URL = http://127.0.0.1:%[3]d/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 30000
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[api]
MAX_RESPONSE_ITEMS = 5
DEFAULT_GIT_TREES_PER_PAGE = 3
[cron.update_checker]
ENABLED = false
[picture]
DISABLE_GRAVATAR = true
ENABLE_FEDERATED_AVATAR = false
[indexer]
ISSUE_INDEXER_TYPE = db
[log]
LEVEL = Warn
`

// A Server has the users "author" and "reviewer". Its pages are short, so that every
// list is paged.
type Server struct {
	// Address is its host and port.
	Address string
	// Author and Reviewer are tokens with the scopes that the manual asks for.
	Author, Reviewer string

	// owner is the author's token for setting things up.
	owner        string
	repositories atomic.Int32
	process      *exec.Cmd
}

// Start runs a server until the test ends.
func Start(t testing.TB) *Server {
	t.Helper()
	program := os.Getenv("GRIPPY_TEST_GITEA")
	if program == "" {
		t.Skip("needs Gitea's program in GRIPPY_TEST_GITEA")
	}
	home, err := os.MkdirTemp("", "gitea") //nolint:usetesting // another account may have to reach it
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(home) })
	port := freePort(t)
	s := &Server{Address: fmt.Sprint("127.0.0.1:", port)}
	as := accountFor(t, home, program)
	must(t, os.WriteFile(filepath.Join(home, "app.ini"), fmt.Appendf(nil, settings, as.name, home, port), 0o644))
	must(t, as.own(filepath.Join(home, "app.ini")))
	command := func(args ...string) *exec.Cmd {
		cmd := exec.Command(as.program, append([]string{"--config", filepath.Join(home, "app.ini")}, args...)...)
		cmd.Dir = home
		cmd.Env = []string{"HOME=" + home, "USER=" + as.name, "PATH=" + os.Getenv("PATH")}
		cmd.SysProcAttr = as.attributes
		return cmd
	}
	for _, args := range []string{"migrate", "admin user create --username author", "admin user create --username reviewer"} {
		if name, ok := strings.CutPrefix(args, "admin user create --username "); ok {
			args += " --admin=false --must-change-password=false --password " + password + " --email " + name + "@example.com"
		}
		if out, err := command(strings.Fields(args)...).CombinedOutput(); err != nil {
			t.Fatalf("gitea %s: %v\n%s", args, err, out)
		}
	}
	s.process = command("web")
	must(t, s.process.Start())
	t.Cleanup(s.Stop)
	await(t, "Gitea to start", func() bool {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", s.Address)
		return err == nil && conn.Close() == nil
	})
	scopes := []string{"write:repository", "write:issue", "read:user"}
	s.owner = s.Token(t, "author", "all")
	s.Author = s.Token(t, "author", scopes...)
	s.Reviewer = s.Token(t, "reviewer", scopes...)
	return s
}

// Stop ends the server, as a host that has gone down.
func (s *Server) Stop() {
	_ = s.process.Process.Kill()
	_ = s.process.Wait()
}

// URL is the server's front page.
func (s *Server) URL() string { return "http://" + s.Address }

// Token makes one for a user.
func (s *Server) Token(t testing.TB, login string, scopes ...string) string {
	t.Helper()
	var made struct{ SHA1 string }
	basic := "Basic " + base64.StdEncoding.EncodeToString([]byte(login+":"+password))
	s.request(t, basic, http.MethodPost, "users/"+login+"/tokens", map[string]any{"name": strings.Join(scopes, " "), "scopes": scopes}, &made)
	return made.SHA1
}

// Call makes a request to the API that must succeed. The body and the reply may be nil.
func (s *Server) Call(t testing.TB, token, method, path string, body, reply any) {
	t.Helper()
	s.request(t, "token "+token, method, path, body, reply)
}

func (s *Server) request(t testing.TB, authorization, method, path string, body, reply any) {
	t.Helper()
	encoded, err := json.Marshal(body)
	must(t, err)
	request, err := http.NewRequestWithContext(context.Background(), method, s.URL()+"/api/v1/"+path, bytes.NewReader(encoded))
	must(t, err)
	request.Header = http.Header{"Authorization": {authorization}, "Content-Type": {"application/json"}}
	answer := send(t, http.DefaultClient, request)
	if reply != nil {
		must(t, json.Unmarshal(answer, reply))
	}
}

func send(t testing.TB, client *http.Client, request *http.Request) []byte {
	t.Helper()
	response, err := client.Do(request)
	must(t, err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode >= http.StatusBadRequest {
		t.Fatalf("%s %s: %s, %v\n%.500s", request.Method, request.URL, response.Status, err, answer)
	}
	return answer
}

func freePort(t testing.TB) int {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port
}

// await polls, since Gitea does much after it has answered.
func await(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// An account is who the server runs as.
type account struct {
	name, program string
	attributes    *syscall.SysProcAttr
	own           func(path string) error
}

func ownAccount(t testing.TB, program string) account {
	current, err := user.Current()
	must(t, err)
	return account{name: current.Username, program: program, own: func(string) error { return nil }}
}
