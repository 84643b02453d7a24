// Package fakemodel is a model server for tests. One address speaks Ollama's
// protocol and those of OpenAI, Anthropic and Bedrock, and refuses what they
// refuse. A test scripts the answers and then reads what was asked.
package fakemodel

import (
	"encoding/json"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
)

// DefaultModel is the chat model that a new Server has installed.
const DefaultModel = "coder:7b"

// Key is the one API key, and the one AWS access key id, that a Server accepts.
const Key = "key-for-the-fake-model"

// A Model is an installed model.
type Model struct {
	Name string
	// Size is the count of parameters, such as "7.6B".
	Size string
	// ContextTokens is the trained length. A token is four bytes here.
	ContextTokens int
	// Capabilities default to completion alone. The others are tools, thinking
	// and embedding, and for the hosted protocols no-schema and no-cache.
	Capabilities []string
	// RemoteHost is set for a model that runs in Ollama's cloud.
	RemoteHost string
	// AlwaysTruncates makes Ollama ignore truncate: false, as old versions do.
	AlwaysTruncates bool
}

// A Server is a running fake. Its methods are safe for concurrent use.
type Server struct {
	// URL suits OLLAMA_HOST and the setting endpoint; for OpenAI, add /v1.
	URL string

	closing  chan struct{}
	mu       sync.Mutex
	version  string
	models   []Model
	script   []Reply
	answer   func(Request) Reply
	requests []Request
}

// Start runs a server until the test ends. It has DefaultModel installed, and
// until told otherwise gives the emptiest answer that fits the request's schema.
func Start(t testing.TB) *Server {
	t.Helper()
	s := &Server{closing: make(chan struct{}), answer: Nothing, version: "0.40.4"}
	s.Install(Model{Name: DefaultModel, Capabilities: []string{"completion", "tools"}})
	mux := http.NewServeMux()
	s.routeOllama(mux)
	s.routeOpenAI(mux)
	s.routeAnthropic(mux)
	server := httptest.NewServer(mux)
	t.Cleanup(func() {
		close(s.closing)
		server.Close()
	})
	s.URL = server.URL
	return s
}

// Down returns the URL of a loopback port where nothing listens. A connection
// stays on it, so a server may ask for it by number, but none is given it by chance.
func Down(t testing.TB) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	near, err := net.Dial("tcp", listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { near.Close() })
	far, err := listener.Accept()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { far.Close() })
	return "http://" + listener.Addr().String()
}

// Env returns the variables that point the program at this server, and keep it
// from waiting between tries.
func (s *Server) Env() []string { return []string{"OLLAMA_HOST=" + s.URL, "GRIPPY_RETRY_WAIT=1ms"} }

// Install adds a model, or replaces the one of that name.
func (s *Server) Install(m Model) {
	if m.Size == "" {
		m.Size = "7.6B"
	}
	if m.ContextTokens == 0 {
		m.ContextTokens = 32768
	}
	if m.Capabilities == nil {
		m.Capabilities = []string{"completion"}
	}
	s.Uninstall(m.Name)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.models = append(s.models, m)
}

// SetOllamaVersion sets the version that the server reports.
func (s *Server) SetOllamaVersion(version string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.version = version
}

// Uninstall removes a model.
func (s *Server) Uninstall(name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.models = slices.DeleteFunc(s.models, func(m Model) bool { return m.Name == name })
}

// Answer sets how chat requests are answered once the script has run out.
func (s *Server) Answer(answer func(Request) Reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.answer = answer
}

// Script queues replies for the next chat requests, one each.
func (s *Server) Script(replies ...Reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.script = append(s.script, replies...)
}

// Requests returns every well-formed chat request so far, in order.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

func (s *Server) installed() []Model {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.models)
}

func (s *Server) model(name string) (Model, bool) {
	for _, m := range s.installed() {
		if m.Name == name || m.Name == name+":latest" {
			return m, true
		}
	}
	return Model{}, false
}

func (m Model) can(capability string) bool { return slices.Contains(m.Capabilities, capability) }

func (s *Server) log(r Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, r)
}

// reply picks the answer to a request, and waits for as long as it is held.
func (s *Server) reply(from *http.Request, r Request) Reply {
	s.mu.Lock()
	answer := s.answer
	if len(s.script) > 0 {
		next := s.script[0]
		s.script = s.script[1:]
		answer = func(Request) Reply { return next }
	}
	s.mu.Unlock()
	reply := answer(r)
	if reply.Until != nil {
		select {
		case <-reply.Until:
		case <-from.Context().Done():
		case <-s.closing:
		}
	}
	if limit := r.MaxOutputTokens * bytesPerToken; limit > 0 && len(reply.Text) > limit {
		reply.Text = reply.Text[:limit]
		reply.Stop = Cut
	}
	return reply
}

// object is JSON on its way out.
type object = map[string]any

func send(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the client may have left
}
