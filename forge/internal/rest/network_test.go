package rest

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"
)

// A strandedConn loses whatever is written to it once its network is gone.
type strandedConn struct {
	net.Conn
	gone *atomic.Bool
}

func (c strandedConn) Write(data []byte) (int, error) {
	if c.gone.Load() {
		return len(data), nil
	}
	return c.Conn.Write(data)
}

func TestAConnectionThatDiedInSilenceIsGivenUp(t *testing.T) {
	server := httptest.NewUnstartedServer(http.NotFoundHandler())
	server.EnableHTTP2 = true
	server.StartTLS()
	defer server.Close()

	var gone atomic.Bool
	transport := Network(200 * time.Millisecond)
	transport.TLSClientConfig = server.Client().Transport.(*http.Transport).TLSClientConfig
	transport.DialContext = func(ctx context.Context, kind, address string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, kind, address)
		if gone.Load() {
			return conn, err
		}
		return strandedConn{conn, &gone}, err
	}
	client := http.Client{Transport: transport, Timeout: 10 * time.Second}
	get := func() error {
		response, err := client.Get(server.URL)
		if err == nil {
			err = response.Body.Close()
		}
		return err
	}
	_ = get() // opens the connection
	gone.Store(true)
	_ = get() // finds it dead
	if err := get(); err != nil {
		t.Errorf("on the new network: %v", err)
	}
}
