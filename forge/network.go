package forge

import (
	"net/http"
	"time"
)

// pingAfter is how long a connection may be silent before it must prove that it
// is alive, and how long it has to do so.
const pingAfter = 10 * time.Second

// network is the default transport, proxies included, with a check on each
// connection. HTTP/2 would otherwise go on using one that died with a change of
// network or a laptop's sleep, and every request would time out for minutes.
func network(ping time.Duration) *http.Transport {
	checked := http.DefaultTransport.(*http.Transport).Clone()
	checked.HTTP2 = &http.HTTP2Config{SendPingTimeout: ping, PingTimeout: ping}
	return checked
}
