// Package faultproxy stands between a client and any code host, and makes chosen
// requests meet a fault.
package faultproxy

import (
	"bytes"
	"context"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

// A Fault is what happens to one request. The zero value passes it on.
type Fault string

// The faults. With those that say Applied, the host has done what was asked.
const (
	Dropped        Fault = "dropped"
	DroppedApplied Fault = "applied and dropped"
	Failed         Fault = "500"
	FailedApplied  Fault = "applied and 500"
	RateLimited    Fault = "429"
	SignedOut      Fault = "401"
	// Late is dropped, and reaches the host just after the next write has.
	Late Fault = "late"
)

// A Request is one that the proxy took.
type Request struct {
	// Index counts from the last call of Intercept.
	Index        int
	Method, Path string
	Body         string
}

// Writes tells a GraphQL query from a mutation.
func (r Request) Writes() bool {
	if strings.HasSuffix(r.Path, "graphql") {
		return strings.Contains(r.Body, `"mutation`)
	}
	return r.Method != http.MethodGet && r.Method != http.MethodOptions
}

// A Proxy listens on a Unix socket.
type Proxy struct {
	Socket string
	host   *http.Transport

	mu       sync.Mutex
	choose   func(Request) Fault
	requests []Request
	late     []*http.Request
}

// New passes requests to an address, as net.Dial takes it, until the test ends.
func New(t testing.TB, network, address string) *Proxy {
	t.Helper()
	dir, err := os.MkdirTemp("", "proxy") //nolint:usetesting // a socket's path must be short
	if err != nil {
		t.Fatal(err)
	}
	p := &Proxy{Socket: filepath.Join(dir, "socket")}
	p.host = &http.Transport{DisableKeepAlives: true, DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, network, address)
	}}
	listener, err := new(net.ListenConfig).Listen(t.Context(), "unix", p.Socket)
	if err != nil {
		t.Fatal(err)
	}
	server := &httptest.Server{Listener: listener, Config: &http.Server{Handler: p}}
	server.Start()
	t.Cleanup(func() {
		server.Close()
		_ = os.RemoveAll(dir)
	})
	return p
}

// Intercept has choose pick each request's fault, one at a time. Nil picks none.
func (p *Proxy) Intercept(choose func(Request) Fault) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.choose = choose
	p.requests = nil
}

// Requests lists those since the last call of Intercept.
func (p *Proxy) Requests() []Request {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.requests)
}

// take also gives the late requests that are to follow this one.
func (p *Proxy) take(r *http.Request) (onward *http.Request, fault Fault, due []*http.Request) {
	body, _ := io.ReadAll(r.Body)
	onward = r.Clone(context.Background())
	onward.RequestURI = ""
	onward.URL.Scheme = "http"
	onward.URL.Host = r.Host
	onward.Body = http.NoBody
	if len(body) > 0 {
		onward.Body = io.NopCloser(bytes.NewReader(body))
	}

	p.mu.Lock()
	defer p.mu.Unlock()
	request := Request{Index: len(p.requests), Method: r.Method, Path: r.URL.Path, Body: string(body)}
	p.requests = append(p.requests, request)
	if p.choose != nil {
		fault = p.choose(request)
	}
	if request.Writes() {
		due = p.late
		p.late = nil
	}
	if fault == Late {
		p.late = append(p.late, onward)
	}
	return onward, fault, due
}

func (p *Proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	onward, fault, due := p.take(r)
	reply := httptest.NewRecorder()
	if fault == "" || fault == DroppedApplied || fault == FailedApplied {
		p.pass(onward, reply)
	}
	for _, late := range due {
		p.pass(late, httptest.NewRecorder())
	}
	switch fault {
	case Dropped, DroppedApplied, Late:
		panic(http.ErrAbortHandler)
	case Failed, FailedApplied:
		w.WriteHeader(http.StatusInternalServerError)
	case RateLimited:
		w.Header().Set("Retry-After", "0")
		w.WriteHeader(http.StatusTooManyRequests)
	case SignedOut:
		w.WriteHeader(http.StatusUnauthorized)
	default:
		maps.Copy(w.Header(), reply.Header())
		w.WriteHeader(reply.Code)
		_, _ = reply.Body.WriteTo(w)
	}
}

func (p *Proxy) pass(r *http.Request, w http.ResponseWriter) {
	response, err := p.host.RoundTrip(r)
	if err != nil {
		w.WriteHeader(http.StatusBadGateway)
		return
	}
	defer response.Body.Close()
	maps.Copy(w.Header(), response.Header)
	w.WriteHeader(response.StatusCode)
	_, _ = io.Copy(w, response.Body)
}
