package rest

import (
	"context"
	"net"
	"net/http"
	"time"
)

// PingAfter is how long a connection may be silent before it must prove that it
// is alive, and how long it has to do so.
const PingAfter = 10 * time.Second

// Network is the default transport, proxies included, with a check on each
// connection. HTTP/2 would otherwise go on using one that died with a change of
// network or a laptop's sleep, and every request would time out for minutes.
func Network(ping time.Duration) *http.Transport {
	checked := http.DefaultTransport.(*http.Transport).Clone()
	checked.HTTP2 = &http.HTTP2Config{SendPingTimeout: ping, PingTimeout: ping}
	return checked
}

// OverSocket sends every request, unencrypted, to a Unix socket.
func OverSocket(socket string) *http.Transport {
	dial := func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", socket)
	}
	return &http.Transport{DialContext: dial, DialTLSContext: dial, DisableKeepAlives: true}
}
