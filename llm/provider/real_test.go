package provider_test

import (
	"encoding/json"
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
			if err != nil || json.Unmarshal([]byte(reply.Text), &got) != nil || got.Answer != "yes" && got.Answer != "no" || reply.Usage.InputTokens == 0 {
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
