// Package tmuxserver runs a real tmux server of a test's own.
package tmuxserver

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// A Server is stopped when its test ends.
type Server struct {
	t      testing.TB
	socket string
}

// Start starts a server, or skips the test if tmux is not installed.
func Start(t testing.TB) *Server {
	t.Helper()
	if _, err := exec.LookPath("tmux"); err != nil {
		t.Skip("tmux is not installed")
	}
	// A test's own folder can be too long a path for a socket.
	dir, err := os.MkdirTemp("", "tmux")
	if err != nil {
		t.Fatal(err)
	}
	s := &Server{t, filepath.Join(dir, "socket")}
	s.Run("-f", os.DevNull, "new-session", "-d", "-x", "200", "-y", "200", "sleep", "600")
	t.Cleanup(func() {
		s.Run("kill-server")
		os.RemoveAll(dir)
	})
	return s
}

// Env makes a process's tmux talk to this server.
func (s *Server) Env() []string { return []string{"TMUX=" + s.socket + ",0,0"} }

// Run runs a tmux command and returns what it printed.
func (s *Server) Run(args ...string) string {
	s.t.Helper()
	out, err := exec.Command("tmux", append([]string{"-S", s.socket}, args...)...).CombinedOutput()
	if err != nil {
		s.t.Fatalf("tmux %q: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// Pane starts a program in a new pane and returns the pane's id.
func (s *Server) Pane(program string, args ...string) string {
	s.t.Helper()
	pane := s.Run(append([]string{"new-window", "-d", "-P", "-F", "#{pane_id}", "env", program}, args...)...)
	s.Runs(pane, filepath.Base(program))
	return pane
}

// Screen is all that a pane has shown.
func (s *Server) Screen(pane string) string {
	s.t.Helper()
	return s.Run("capture-pane", "-p", "-J", "-S", "-", "-t", pane)
}

// Shows waits for a text to appear in a pane.
func (s *Server) Shows(pane, text string) {
	s.t.Helper()
	s.Until(pane, "show "+text, func() bool { return strings.Contains(s.Screen(pane), text) })
}

// Runs waits for a program to be in a pane's foreground.
func (s *Server) Runs(pane, program string) {
	s.t.Helper()
	s.Until(pane, "run "+program, func() bool {
		return s.Run("display-message", "-p", "-t", pane, "#{pane_current_command}") == program
	})
}

// Until waits for a condition. What completes "the pane did not".
func (s *Server) Until(pane, what string, met func() bool) {
	s.t.Helper()
	for deadline := time.Now().Add(time.Minute); !met(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatalf("pane %s did not %s:\n%s", pane, what, s.Screen(pane))
		}
	}
}
