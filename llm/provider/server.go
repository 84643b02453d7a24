package provider

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/gh-grippy/gh-grippy/llm"
)

// maxReplyBytes bounds one reply. The longest real answers, streamed a token at
// a time, take a few megabytes.
const maxReplyBytes = 32 << 20

// A server is a provider's address and key, and the HTTP transport to it.
type server struct {
	url       *url.URL
	key       string
	keyAdvice string // how to fix a refused key
	advice    string // how to fix a refused connection
	timeout   time.Duration
	retryWait time.Duration
	// forwardsTo is set only for a loopback address.
	forwardsTo string
}

// newServer reads the key from keyVariable, if one is named. A named key that
// is missing is an error, not a reason to try without one.
func newServer(c Config, address, keyVariable string) (*server, error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" {
		return nil, fmt.Errorf("%w: its address is not a URL such as http://localhost:1234/v1", llm.ErrUnreachable)
	}
	s := &server{
		url:       parsed,
		keyAdvice: "set api_key_env to the variable that holds its key",
		advice:    "check the network and the setting endpoint",
		timeout:   c.Timeout,
		retryWait: c.RetryWait,
	}
	if s.local() {
		s.forwardsTo = strings.TrimSpace(c.ForwardsTo)
	}
	if keyVariable != "" {
		s.key = strings.TrimSpace(os.Getenv(keyVariable))
		s.keyAdvice = "check " + keyVariable
		if s.key == "" {
			return nil, fmt.Errorf("%w: set %s to your key for %s", llm.ErrBadKey, keyVariable, parsed.Host)
		}
	}
	return s, nil
}

// local reports whether prompts stay on this machine, as far as can be known.
func (s *server) local() bool {
	host := s.url.Hostname()
	return s.forwardsTo == "" && (strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback())
}

// destination names where prompts end up.
func (s *server) destination() string { return cmp.Or(s.forwardsTo, s.url.Host) }

func (s *server) httpClient() *http.Client { return &http.Client{Transport: s} }

// RoundTrip counts each request against its call's tries, and ends the call on
// the faults that an SDK would retry in vain.
func (s *server) RoundTrip(request *http.Request) (*http.Response, error) {
	call := callOf(request.Context())
	call.requests++
	response, err := http.DefaultTransport.RoundTrip(request)
	if dial, ok := errors.AsType[*net.OpError](err); ok && (dial.Op == "dial" || dial.Op == "proxyconnect") {
		return nil, call.abort(fmt.Errorf("%w at %s; %s", llm.ErrUnreachable, s.url.Host, s.advice))
	}
	if errors.As(err, new(*tls.CertificateVerificationError)) || errors.As(err, new(tls.RecordHeaderError)) {
		return nil, call.abort(fmt.Errorf("%w at %s: %s", llm.ErrUnreachable, s.url.Host, s.quote(err.Error())))
	}
	if err != nil {
		return nil, err
	}
	// Following a redirect would take the code, and some keys, to another host.
	if response.StatusCode/100 == 3 {
		response.Body.Close()
		return nil, call.abort(fmt.Errorf("%w: %s redirects elsewhere; set endpoint to the final address", llm.ErrUnreachable, s.url.Host))
	}
	if !call.unbounded {
		response.Body = http.MaxBytesReader(nil, response.Body, maxReplyBytes)
	}
	return response, nil
}
