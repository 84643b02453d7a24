package provider

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"fmt"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gh-grippy/gh-grippy/llm"
)

// The tool server's name differs from any that a user would give `gh grippy mcp`.
// Its token travels in a variable, where other users of the machine cannot see it.
const (
	toolServerName    = "grippy_lookups"
	toolTokenVariable = "GH_GRIPPY_LOOKUPS_TOKEN"
)

// maxToolCalls ends the lookups of an agent that would go on for ever.
const maxToolCalls = 200

// A toolServer serves one request's tools over MCP, on loopback.
type toolServer struct {
	url, token string
	http       *http.Server

	mu        sync.Mutex
	callsLeft int
}

// serveTools calls lookedUp after each call that it serves.
func serveTools(ctx context.Context, request llm.Request, lookedUp func()) (*toolServer, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("serve the lookups: %w", err)
	}
	s := &toolServer{url: "http://" + listener.Addr().String() + "/mcp", token: rand.Text(), callsLeft: maxToolCalls}
	serve := func(call llm.ToolCall) string {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.callsLeft == 0 {
			return "No more lookups are allowed. Answer now."
		}
		s.callsLeft--
		defer lookedUp()
		return request.Serve(ctx, call)
	}

	server := mcp.NewServer(&mcp.Implementation{Name: toolServerName, Version: "1"}, nil)
	for _, tool := range request.Tools {
		described := &mcp.Tool{
			Name: tool.Name, Description: tool.Description, InputSchema: tool.Parameters,
			Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)},
		}
		server.AddTool(described, func(_ context.Context, call *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			text := serve(llm.ToolCall{Name: tool.Name, Arguments: call.Params.Arguments})
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}, nil
		})
	}
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server },
		&mcp.StreamableHTTPOptions{Stateless: true, JSONResponse: true})
	s.http = &http.Server{Handler: s.requireToken(handler), ReadHeaderTimeout: time.Minute}
	go func() { _ = s.http.Serve(listener) }() // it ends when it is closed
	return s, nil
}

func (s *toolServer) requireToken(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, from *http.Request) {
		if subtle.ConstantTimeCompare([]byte(from.Header.Get("Authorization")), []byte("Bearer "+s.token)) != 1 {
			http.Error(w, "wrong token", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, from)
	}
}

// environment gives an agent the token, and keeps the user's proxy out of the way.
func (s *toolServer) environment() []string {
	if s == nil {
		return nil
	}
	direct := strings.TrimPrefix(cmp.Or(os.Getenv("no_proxy"), os.Getenv("NO_PROXY"))+",127.0.0.1", ",")
	if strings.HasPrefix(direct, "*,") {
		direct = "*"
	}
	return []string{toolTokenVariable + "=" + s.token, "NO_PROXY=" + direct, "no_proxy=" + direct}
}

// close waits for the call that is being served, and allows no other.
func (s *toolServer) close() {
	s.http.Close()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.callsLeft = 0
}
