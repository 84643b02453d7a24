package provider_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakemodel"
	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/llm/provider"
)

func ollamaWith(t *testing.T, models ...fakemodel.Model) *fakemodel.Server {
	t.Helper()
	server := fakemodel.Start(t)
	server.Uninstall(fakemodel.DefaultModel)
	for _, m := range models {
		server.Install(m)
	}
	t.Setenv("OLLAMA_HOST", server.URL)
	return server
}

var (
	cloudModel = fakemodel.Model{Name: "giant:480b-cloud", Size: "30B", RemoteHost: "https://ollama.com:443"}
	cloudAlias = fakemodel.Model{Name: "mine:latest", Size: "30B", RemoteHost: "https://ollama.com:443"}
	miniLM     = fakemodel.Model{Name: "all-minilm:latest", Size: "23M", ContextTokens: 256, Capabilities: []string{"embedding"}}
)

func TestWithNoModelSetTheBestInstalledOneIsUsed(t *testing.T) {
	for want, installed := range map[string][]fakemodel.Model{
		"qwen3.5:9b": {{Name: "coder:30b", Size: "30.5B"}, {Name: "qwen3.5:9b", Size: "9.7B"}},
		"coder:7b":   {{Name: "chat:8b", Size: "8.0B"}, {Name: "coder:7b", Size: "7.6B"}, {Name: "chat:70b", Size: "70.6B"}},
		"chat:70b":   {{Name: "toy:latest", Size: "361.82M"}, {Name: "chat:70b", Size: "70.6B"}},
		"toy:latest": {cloudModel, cloudAlias, miniLM, {Name: "llama-guard3:8b"}, {Name: "toy:latest", Size: "135M"}},
	} {
		t.Run(want, func(t *testing.T) {
			ollamaWith(t, installed...)
			if info := open(t, provider.Config{}).Info(); info.Model != want || !info.Local {
				t.Errorf("chose %+v", info)
			}
		})
	}
}

func TestACloudModelIsUsedOnlyWhenNamedAndIsNeverCalledLocal(t *testing.T) {
	ollamaWith(t, cloudModel, cloudAlias, miniLM)
	_, err := provider.Open(t.Context(), provider.Config{})
	wantError(t, err, llm.ErrNoModel, "ollama pull qwen3.5:9b")

	for _, name := range []string{cloudModel.Name, "mine"} {
		if info := open(t, provider.Config{Model: name}).Info(); info.Local || info.Host != "ollama.com" {
			t.Errorf("%s: %+v", name, info)
		}
	}
}

func TestAModelThatCannotBeUsedSaysWhatToDo(t *testing.T) {
	ollamaWith(t, miniLM)
	_, err := provider.Open(t.Context(), provider.Config{Model: "absent:1b"})
	wantError(t, err, llm.ErrNoModel, "ollama pull absent:1b")
	_, err = provider.Open(t.Context(), provider.Config{Model: "all-minilm"})
	wantError(t, err, llm.ErrNoModel, "choose another")

	t.Setenv("OLLAMA_HOST", fakemodel.Down(t))
	_, err = provider.Open(t.Context(), provider.Config{})
	wantError(t, err, llm.ErrUnreachable, "ollama serve")
}

func TestALongPromptIsRefusedRatherThanCut(t *testing.T) {
	server := ollamaWith(t, fakemodel.Model{Name: "small:1b", ContextTokens: 8192, Capabilities: []string{"completion", "thinking"}})
	client := open(t, provider.Config{ContextTokens: 16384})
	if info := client.Info(); info.ContextTokens != 8192 || info.MaxOutputTokens != 2048 || info.Tools {
		t.Errorf("limits: %+v", info)
	}
	if _, err := client.Chat(t.Context(), ask(strings.Repeat("abc ", 6000))); err != nil {
		t.Errorf("a prompt above Ollama's default context, within the model's: %v", err)
	}
	_, err := client.Chat(t.Context(), ask(strings.Repeat("abc ", 9000)))
	wantError(t, err, llm.ErrPromptTooLong, "")
	for _, r := range server.Requests() {
		if r.Truncated || !strings.Contains(r.Body, `"shift":false`) || !strings.Contains(r.Body, `"temperature":0`) {
			t.Errorf("truncated: %v; sent …%s", r.Truncated, r.Body[len(r.Body)-200:])
		}
	}
}

func TestAPromptThatAnOldServerCutsIsNotTakenAsRead(t *testing.T) {
	ollamaWith(t, fakemodel.Model{Name: "small:1b", ContextTokens: 4096, AlwaysTruncates: true})
	_, err := open(t, provider.Config{}).Chat(t.Context(), ask(strings.Repeat("abc ", 6000)))
	wantError(t, err, llm.ErrPromptTooLong, "")
}

func TestAModelTooLargeForTheMachineStopsTheReview(t *testing.T) {
	ollamaWith(t, fakemodel.Model{Name: "chat:70b"}).Script(fakemodel.Fail(500, "model requires more system memory (41 GiB) than is available (16 GiB)"))
	_, err := open(t, provider.Config{}).Chat(t.Context(), ask("Hello."))
	wantError(t, err, llm.ErrNoModel, "choose a smaller model")
}

func TestEmbeddingsComeFromAnInstalledModelAndAreNeverTruncated(t *testing.T) {
	server := ollamaWith(t, fakemodel.Model{Name: "coder:7b"})
	if _, err := provider.OpenEmbedder(t.Context(), provider.Config{}); !errors.Is(err, llm.ErrNoModel) {
		t.Errorf("with a chat model alone: %v", err)
	}
	server.Install(miniLM)
	embedder, err := provider.OpenEmbedder(t.Context(), provider.Config{})
	if err != nil {
		t.Fatal(err)
	}
	if vectors, err := embedder.Embed(t.Context(), []string{"a", "b"}); err != nil || len(vectors) != 2 || embedder.Model() != miniLM.Name {
		t.Errorf("%s gave %d vectors, %v", embedder.Model(), len(vectors), err)
	}
	_, err = embedder.Embed(t.Context(), []string{strings.Repeat("abc ", 300)})
	wantError(t, err, llm.ErrPromptTooLong, "")
}

func TestAPullReportsProgressOverAllLayers(t *testing.T) {
	ollamaWith(t)
	var last provider.Progress
	report := func(p provider.Progress) {
		if p.Done < last.Done || p.Done > p.Total {
			t.Errorf("progress went from %+v to %+v", last, p)
		}
		last = p
	}
	if err := provider.PullModel(t.Context(), provider.Config{Model: provider.SuggestedModel}, report); err != nil {
		t.Fatal(err)
	}
	if last.Done != 6_000_001_000 || last.Total != last.Done {
		t.Errorf("ended at %+v", last)
	}
	open(t, provider.Config{})

	err := provider.PullModel(t.Context(), provider.Config{Model: "missing:1b"}, func(provider.Progress) {})
	wantError(t, err, nil, "file does not exist")
}

func TestOnlyALoopbackOllamaIsLocal(t *testing.T) {
	for host, want := range map[string]bool{
		"": true, "localhost": true, "0.0.0.0": true, "[::1]:8080": true, "http://127.0.0.2": true,
		"gpu.example.com": false, "192.0.2.7:11434": false, "localhost.example.com": false,
	} {
		t.Setenv("OLLAMA_HOST", host)
		if got := provider.OllamaIsLocal(provider.Config{}); got != want {
			t.Errorf("OLLAMA_HOST=%s: local = %v", host, got)
		}
	}
}
