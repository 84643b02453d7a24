package provider_test

import (
	"encoding/json"
	"io"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/llm/provider"
)

// realOllama returns the URL of a real server and the model that variable names.
func realOllama(t *testing.T, variable string) (url, model string) {
	t.Helper()
	url, model = os.Getenv("GRIPPY_TEST_OLLAMA"), os.Getenv(variable)
	if url == "" || model == "" {
		t.Skipf("set GRIPPY_TEST_OLLAMA to the URL of an Ollama server, and %s to a model in it", variable)
	}
	forgetCredentials(t)
	return url, model
}

func bothProtocols(url, model string) []provider.Config {
	return []provider.Config{
		{Provider: provider.Ollama, Endpoint: url, Model: model},
		{Provider: provider.OpenAI, Endpoint: url + "/v1", Model: model},
	}
}

func TestRealOllamaHoldsASchemaAndHidesNoCut(t *testing.T) {
	url, model := realOllama(t, "GRIPPY_TEST_MODEL")
	for _, c := range bothProtocols(url, model) {
		t.Run(c.Provider, func(t *testing.T) {
			c.ContextTokens, c.MaxOutputTokens = 4096, 40
			client, request := open(t, c), ask("Is the sky blue?")
			request.Schema = json.RawMessage(`{"type":"object","properties":{"answer":{"type":"string","enum":["yes","no"]}},"required":["answer"],"additionalProperties":false}`)
			reply, err := client.Chat(t.Context(), request)
			var got struct{ Answer string }
			if err == nil {
				err = json.Unmarshal([]byte(reply.Text), &got)
			}
			answered := got.Answer == "yes" || got.Answer == "no"
			if err != nil || !answered || reply.Usage.InputTokens == 0 {
				t.Errorf("got %+v, %v", reply, err)
			}

			c.MaxOutputTokens = 2
			_, err = open(t, c).Chat(t.Context(), request)
			wantError(t, err, llm.ErrAnswerCut, "")

			_, err = client.Chat(t.Context(), ask(strings.Repeat("many words ", 20_000)))
			wantError(t, err, llm.ErrPromptTooLong, "")
		})
	}
}

// forcing stands before a server and adds a schema to each chat request, since a
// model small enough for CI calls no tool of its own accord.
func forcing(t *testing.T, server, schema string) string {
	t.Helper()
	target, err := url.Parse(server)
	if err != nil {
		t.Fatal(err)
	}
	fields := map[string]string{
		"/api/chat":            `"format":` + schema,
		"/v1/chat/completions": `"response_format":{"type":"json_schema","json_schema":{"name":"call","schema":` + schema + `}}`,
	}
	proxy := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(target)
		// Every body is read first: a quick reply closes one that is still being
		// passed on, which cuts the reply off.
		read, _ := io.ReadAll(r.In.Body) // the server refuses one that is cut short
		body := string(read)
		if field, isChat := fields[r.In.URL.Path]; isChat {
			body = "{" + field + "," + strings.TrimPrefix(body, "{")
		}
		if body != "" {
			r.Out.Body, r.Out.ContentLength = io.NopCloser(strings.NewReader(body)), int64(len(body))
		}
	}})
	t.Cleanup(proxy.Close)
	return proxy.URL
}

func TestRealOllamaPassesAToolCallAndItsResult(t *testing.T) {
	url, model := realOllama(t, "GRIPPY_TEST_MODEL")
	if !open(t, provider.Config{Endpoint: url, Model: model}).Info().Tools {
		t.Skipf("%s cannot call tools", model)
	}
	const parameters = `{"type":"object","properties":{"word":{"type":"string","enum":["retry"]}},"required":["word"],"additionalProperties":false}`
	const call = `{"type":"object","properties":{"name":{"type":"string","enum":["search"]},"arguments":` + parameters +
		`},"required":["name","arguments"],"additionalProperties":false}`
	for _, c := range bothProtocols(forcing(t, url, call), model) {
		t.Run(c.Provider, func(t *testing.T) {
			c.ContextTokens, c.MaxOutputTokens = 4096, 100
			client, request := open(t, c), ask("Search for retry.")
			request.Tools = []llm.Tool{{Name: "search", Description: "Finds a word.", Parameters: json.RawMessage(parameters)}}
			first, err := client.Chat(t.Context(), request)
			if err != nil || len(first.Calls) != 1 || first.Calls[0].Name != "search" || string(first.Calls[0].Arguments) != `{"word":"retry"}` {
				t.Fatalf("got %+v, %v", first, err)
			}

			const words = 200
			result := llm.ToolResult{Call: first.Calls[0], Text: strings.Repeat("retry ", words)}
			request.Messages = append(request.Messages, first.Message, llm.Message{Role: llm.User, Results: []llm.ToolResult{result}})
			second, err := client.Chat(t.Context(), request)
			if err != nil || second.Usage.InputTokens < first.Usage.InputTokens+words {
				t.Errorf("the result is not in the prompt: %+v, then %+v, %v", first.Usage, second.Usage, err)
			}
		})
	}
}

func TestRealOllamaOffersAChatModelAndNamesAMissingOne(t *testing.T) {
	url, _ := realOllama(t, "GRIPPY_TEST_MODEL")
	// The context is clamped to what the model was trained for.
	if info := open(t, provider.Config{Endpoint: url, ContextTokens: 1 << 30}).Info(); info.ContextTokens == 1<<30 || !info.Local {
		t.Errorf("chose %+v", info)
	}
	_, err := provider.Open(t.Context(), provider.Config{Endpoint: url, Model: "absent:1b"})
	wantError(t, err, provider.ErrNotPulled, "")
}

func TestRealOllamaEmbedsRewordingsCloseTogether(t *testing.T) {
	url, model := realOllama(t, "GRIPPY_TEST_EMBEDDING_MODEL")
	for _, c := range append(bothProtocols(url, model), provider.Config{Endpoint: url}) {
		embedder, err := provider.OpenEmbedder(t.Context(), c)
		if err != nil {
			t.Fatal(err)
		}
		vectors, err := embedder.Embed(t.Context(), []string{"The file is never closed.", "This file handle is not closed.", "Typo in a log line."})
		if err != nil {
			t.Fatal(err)
		}
		var reworded, unrelated float32 // the vectors have unit length
		for i, x := range vectors[0] {
			reworded, unrelated = reworded+x*vectors[1][i], unrelated+x*vectors[2][i]
		}
		if reworded < 0.6 || unrelated > 0.5 {
			t.Errorf("%+v: cosine %.2f for a rewording, %.2f for another finding", c, reworded, unrelated)
		}
	}
}
