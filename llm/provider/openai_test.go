package provider_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakemodel"
	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/llm/provider"
)

const finishedAnswer = `{"choices":[{"message":{"content":"Fine."},"finish_reason":"stop"}]}`

func TestAModelsNameDoesNotDecideWhatIsSent(t *testing.T) {
	for _, name := range []string{"gpt-5", "o3-mini", "gpt-6-sol", "davinci"} {
		server := fakemodel.Start(t)
		server.Install(fakemodel.Model{Name: name, Capabilities: []string{"completion", "tools"}})
		c := configFor(t, provider.OpenAI, server.URL, fakemodel.Key)
		c.Model = name
		request := ask("Hello.")
		request.Tools = []llm.Tool{{Name: "read", Parameters: json.RawMessage(schema)}}
		if _, err := open(t, c).Chat(t.Context(), request); err != nil {
			t.Fatal(name, err)
		}
		sent := server.Requests()[0].Body
		for _, want := range []string{`"temperature":0}`, `"max_tokens":2048`, `"parameters":` + schema} {
			if !strings.Contains(sent, want) {
				t.Errorf("%s lacks %s", sent, want)
			}
		}
	}
}

func TestAToolCallGoesBackWholeAndAnEmptyResultHasContent(t *testing.T) {
	const message = `{"role":"assistant","content":null,"reasoning_details":[{"data":"x"}],"tool_calls":[` +
		`{"id":"1","type":"function","function":{"name":"read","arguments":"{}"},"extra_content":{"signature":"y"}}]}`
	bodies := make(chan string, 2)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		bodies <- string(body)
		fmt.Fprintf(w, `{"id":7,"created":1.5,"choices":[{"message":%s,"finish_reason":"tool_calls"}]}`, message)
	}))
	defer server.Close()
	client := open(t, configFor(t, provider.OpenAI, server.URL, fakemodel.Key))
	request := ask("Look around.")
	reply, err := client.Chat(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	results := llm.Message{Role: llm.User, Results: []llm.ToolResult{{Call: reply.Calls[0]}}}
	request.Messages = append(request.Messages, reply.Message, results)
	if _, err := client.Chat(t.Context(), request); err != nil {
		t.Fatal(err)
	}
	<-bodies
	if sent := <-bodies; !strings.Contains(sent, message+`,{"role":"tool","content":"","tool_call_id":"1"}`) {
		t.Errorf("sent %s", sent)
	}
}

func TestTheWaitThatAServerAsksForIsKeptUnlessItIsTooLong(t *testing.T) {
	for _, tc := range []struct {
		header, value string
		ownWait       time.Duration
	}{
		{"Retry-After-Ms", "1", time.Hour},
		{"Retry-After", "0", time.Hour},
		{"Retry-After", "Mon, 02 Jan 2006 15:04:05 GMT", time.Hour},
		{"Retry-After", "86400", time.Millisecond},
		{"Retry-After", "soon", time.Millisecond},
	} {
		var requests atomic.Int32
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			if requests.Add(1) > 1 {
				fmt.Fprint(w, finishedAnswer)
				return
			}
			w.Header().Set(tc.header, tc.value)
			w.WriteHeader(http.StatusTooManyRequests)
		}))
		c := configFor(t, provider.OpenAI, server.URL, fakemodel.Key)
		c.RetryWait = tc.ownWait
		ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
		if _, err := open(t, c).Chat(ctx, ask("Hello.")); err != nil {
			t.Errorf("%s: %s: %v", tc.header, tc.value, err)
		}
		cancel()
		server.Close()
	}
}

func TestADroppedConnectionGetsThreeTries(t *testing.T) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		requests.Add(1)
		panic(http.ErrAbortHandler)
	}))
	defer server.Close()
	_, err := open(t, configFor(t, provider.OpenAI, server.URL, fakemodel.Key)).Chat(t.Context(), ask("Hello."))
	if err == nil || requests.Load() != 3 {
		t.Errorf("%d tries, then %v", requests.Load(), err)
	}
}
