package forge_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"

	"github.com/gh-grippy/gh-grippy/forge"
)

// Send two writes in one request. Each has its own outcome.
func ExampleClient_Send() {
	socket, stop := serveGitHub(`{
		"data": {"write0": {"commentEdge": {"node": {"id": "IC_1"}}}, "write1": null},
		"errors": [{"type": "FORBIDDEN", "path": ["write1"], "message": "Resource not accessible"}]
	}`)
	defer stop()

	// With no options, the client has gh's token and speaks to the real host.
	client, err := forge.Open("github.com", forge.Options{Token: "example", Socket: socket})
	if err != nil {
		fmt.Println(err)
		return
	}
	outcomes := client.Send(context.Background(),
		forge.AddComment("PR_1", "The retry loop reads well now."),
		forge.SetResolved("PRRT_1", true),
	)
	for _, outcome := range outcomes {
		switch {
		case outcome.Err == nil:
			fmt.Println("created", outcome.ID)
		case errors.Is(outcome.Err, forge.ErrOutcomeUnknown):
			fmt.Println("it may have landed: read the pull request before sending it again")
		default:
			fmt.Println("not done:", outcome.Err)
		}
	}
	// Output:
	// created IC_1
	// not done: GitHub says: Resource not accessible
}

// serveGitHub stands in for GitHub on a socket, and always gives the same reply.
func serveGitHub(reply string) (socket string, stop func()) {
	dir, err := os.MkdirTemp("", "forge")
	if err != nil {
		log.Fatal(err)
	}
	socket = filepath.Join(dir, "socket")
	listener, err := net.Listen("unix", socket)
	if err != nil {
		log.Fatal(err)
	}
	handler := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, reply) })
	server := httptest.NewUnstartedServer(handler)
	server.Listener.Close()
	server.Listener = listener
	server.Start()
	return socket, func() {
		server.Close()
		os.RemoveAll(dir)
	}
}
