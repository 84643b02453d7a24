package github

import (
	"context"
	"net/http"

	"github.com/cli/go-gh/v2/pkg/config"

	"github.com/gh-grippy/gh-grippy/forge/internal/rest"
)

// An exchange carries what go-gh's clients cannot: one request's media type on
// the way out, and the reply's headers on the way back.
type exchange struct {
	accept string
	header http.Header
}

type exchangeKey struct{}

func withExchange(ctx context.Context, e *exchange) context.Context {
	return context.WithValue(ctx, exchangeKey{}, e)
}

func exchangeOf(ctx context.Context) *exchange { return ctx.Value(exchangeKey{}).(*exchange) }

type transport struct{ next http.RoundTripper }

// newTransport honours gh's http_unix_socket, which go-gh ignores once it is
// given a transport.
func newTransport(socket string) transport {
	if socket == "" {
		if settings, err := config.Read(nil); err == nil {
			socket, _ = settings.Get([]string{"http_unix_socket"})
		}
	}
	if socket == "" {
		return transport{rest.Network(rest.PingAfter)}
	}
	return transport{rest.OverSocket(socket)}
}

func (t transport) RoundTrip(request *http.Request) (*http.Response, error) {
	seen := exchangeOf(request.Context())
	if seen.accept != "" {
		request = request.Clone(request.Context())
		request.Header.Set("Accept", seen.accept)
	}
	response, err := t.next.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	seen.header = response.Header
	response.Body = http.MaxBytesReader(nil, response.Body, rest.MaxReplyBytes)
	// go-gh rewrites control characters, and even their escapes in source code,
	// in whatever is labelled JSON. A review needs the very bytes.
	if response.StatusCode == http.StatusOK {
		response.Header.Set("Content-Type", "text/plain")
	}
	return response, nil
}
