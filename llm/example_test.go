package llm_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/llm/provider"
)

// Ask a model for an answer that keeps to a schema.
func Example() {
	// This stands in for an OpenAI-compatible server, such as LM Studio.
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{
			"choices": [{"message": {"content": "{\"bug\": true}"}, "finish_reason": "stop"}],
			"usage": {"prompt_tokens": 31, "completion_tokens": 5}
		}`)
	}))
	defer server.Close()

	ctx := context.Background()
	client, err := provider.Open(ctx, provider.Config{Provider: provider.OpenAI, Endpoint: server.URL, Model: "coder"})
	if err != nil {
		fmt.Println(err)
		return
	}
	const schema = `{"type":"object","properties":{"bug":{"type":"boolean"}},"required":["bug"],"additionalProperties":false}`
	reply, err := client.Chat(ctx, llm.Request{
		System:   "You review Go. Answer in JSON: " + schema,
		Messages: []llm.Message{{Role: llm.User, Text: "last := items[len(items)]"}},
		Schema:   json.RawMessage(schema),
	})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println("stays on this machine:", client.Info().Local)
	fmt.Println(reply.Text, "took", reply.Usage.OutputTokens, "tokens")
	// Output:
	// stays on this machine: true
	// {"bug": true} took 5 tokens
}
