package provider_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakemodel"
	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/llm/provider"
)

const noFindings = `{"findings":[]}`

// answeredWith asks a compatible server that always sends the same body.
func answeredWith(t *testing.T, prompt, body string) (llm.Reply, error) {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) }))
	defer server.Close()
	return open(t, configFor(t, provider.OpenAI, server.URL, fakemodel.Key)).Chat(t.Context(), ask(prompt))
}

func TestThinkingIsNoPartOfAnAnswer(t *testing.T) {
	answers := map[string]string{
		"<think>if (a) {b}</think>" + noFindings:             noFindings,
		"Is {a} nil? No.\n</think>\n\n" + noFindings:         noFindings,
		"See ```go {a}.</think>```json\n{}\n```":             "```json\n{}\n```",
		"[THINK]Is {a} nil?[/THINK]" + noFindings:            noFindings,
		"They ask why.\n</think>\nIt retries.":               "It retries.",
		"<think>Perhaps\n" + noFindings + "\nbut on the end": "",
	}
	for _, quoting := range []string{`{"quote":"</think>{}"}`, "It looks for </think> in the text.", "So:\n```\n</think>\n```\nends it."} {
		answers[quoting] = quoting
	}
	forEveryProvider(t, func(t *testing.T, server *fakemodel.Server, c provider.Config) {
		client := open(t, c)
		for said, want := range answers {
			server.Script(fakemodel.Text(said))
			if reply, err := client.Chat(t.Context(), ask("Hello.")); err != nil || reply.Text != want {
				t.Errorf("%q was read as %q, %v", said, reply.Text, err)
			}
		}
	})
}

func TestAWholeAnswerIsReadUnlessTheServerSaysOtherwise(t *testing.T) {
	whole := fmt.Sprintf("%q", noFindings)
	for _, tc := range []struct {
		content, reason string
		read            bool
	}{
		{whole, `"eos_token"`, true},
		{whole, `"STOP"`, true},
		{whole, `"finished_at_last"`, true},
		{whole, `null`, true},
		{`[{"type":"thinking","thinking":[{"type":"text","text":"Hm."}]},{"type":"text","text":` + whole + `}]`, `"stop"`, true},
		{whole, `"model_length"`, false},
		{whole, `"error"`, false},
		{whole, `"content_filter"`, false},
		{`"{\"findings\":["`, `"finished_at_last"`, false},
	} {
		reply, err := answeredWith(t, "Hello.", `{"choices":[{"message":{"content":`+tc.content+`},"finish_reason":`+tc.reason+`}]}`)
		if read := err == nil && reply.Text == noFindings; read != tc.read || (err == nil) != tc.read {
			t.Errorf("%s, then %s: got %q, %v", tc.content, tc.reason, reply.Text, err)
		}
	}
}

func TestAPromptThatACompatibleServerCutIsNotTakenAsRead(t *testing.T) {
	code := strings.Repeat("12 + total = add(total, price)\n", 500) // about 5,000 tokens
	dense := strings.Repeat("変更を確認", 1000)
	indented := strings.Repeat(strings.Repeat(" ", 60)+"end\n", 500)
	for name, tc := range map[string]struct {
		prompt, fingerprint string
		counted             int
		cut                 bool
	}{
		"to the context":           {code, "fp_ollama", 4096, true},
		"to half of it":            {code, "fp_ollama", 2050, true},
		"to half of an odd one":    {code, "fp_ollama", 2402, true},
		"behind a gateway":         {code, "", 2050, true},
		"in a script of few words": {dense, "fp_ollama", 2051, true},
		"read whole":               {code, "fp_ollama", 4900, false},
		"mostly blanks":            {indented, "fp_ollama", 1600, false},
		"not counted":              {code, "", 0, false},
	} {
		_, err := answeredWith(t, tc.prompt, fmt.Sprintf(`{"system_fingerprint":%q,"usage":{"prompt_tokens":%d},%s`, tc.fingerprint, tc.counted, finishedAnswer[1:]))
		if errors.Is(err, llm.ErrPromptTooLong) != tc.cut || (err != nil) != tc.cut {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAnErrorIsKnownByItsCodeWhateverItsWords(t *testing.T) {
	for _, tc := range []struct {
		status int
		code   string
		want   error
	}{
		{429, "insufficient_quota", llm.ErrBadKey},
		{400, "billing_error", llm.ErrBadKey},
		{400, "model_not_found", llm.ErrNoModel},
		{400, "context_length_exceeded", llm.ErrPromptTooLong},
		{500, "exceed_context_size_error", llm.ErrPromptTooLong},
		{400, "content_filter", llm.ErrRefused},
	} {
		for _, name := range []string{provider.OpenAI, openAIItself} {
			server := fakemodel.Start(t)
			server.Script(fakemodel.Reply{Status: tc.status, Code: tc.code, Text: "Words that nobody has seen yet."})
			_, err := open(t, configFor(t, name, server.URL, fakemodel.Key)).Chat(t.Context(), ask("Hello."))
			if tries := len(server.Requests()); !errors.Is(err, tc.want) || tries != 1 {
				t.Errorf("%s, %s: %d tries, then %v", name, tc.code, tries, err)
			}
		}
	}
	_, err := answeredWith(t, "Hello.", `{"error":{"code":402,"message":"Top up."}}`)
	wantError(t, err, llm.ErrBadKey, "Top up.")
}

func TestAModelThatRunsOutOfMemoryStopsTheReviewWithAdvice(t *testing.T) {
	forEveryProvider(t, func(t *testing.T, server *fakemodel.Server, c provider.Config) {
		server.Answer(func(fakemodel.Request) fakemodel.Reply {
			return fakemodel.Fail(500, "llama-server process has terminated: failed to allocate buffer for this context size")
		})
		_, err := open(t, c).Chat(t.Context(), ask("Hello."))
		wantError(t, err, llm.ErrNoModel, "choose a smaller model")
	})
}

func TestRefusedToolsAreReportedAndNotOfferedAgain(t *testing.T) {
	request := ask("Look around.")
	request.Tools = []llm.Tool{{Name: "read", Parameters: json.RawMessage(schema)}}
	for _, refusal := range []fakemodel.Reply{
		fakemodel.Fail(400, "Function tools with reasoning_effort are not supported in /v1/chat/completions."),
		fakemodel.Fail(404, "No endpoints found that support tool use."),
	} {
		forEveryProvider(t, func(t *testing.T, server *fakemodel.Server, c provider.Config) {
			server.Script(refusal)
			client := open(t, c)
			_, err := client.Chat(t.Context(), request)
			wantError(t, err, llm.ErrNoTools, "")
			sent := len(server.Requests())
			_, err = client.Chat(t.Context(), request)
			wantError(t, err, llm.ErrNoTools, "")
			if _, err := client.Chat(t.Context(), ask("Hello.")); err != nil || len(server.Requests()) != sent+1 {
				t.Errorf("%d requests after the refusal, then %v", len(server.Requests())-sent, err)
			}
		})
	}
}

func TestOpenAIItselfGetsItsThinkingBackAndStoresNothing(t *testing.T) {
	server := fakemodel.Start(t)
	server.Install(fakemodel.Model{Name: fakemodel.DefaultModel, Capabilities: []string{"completion", "thinking"}})
	server.Script(fakemodel.Reply{Calls: []fakemodel.Call{{Name: "read", Arguments: "{}"}}}, fakemodel.Text("Seen."))
	client := open(t, configFor(t, openAIItself, server.URL, fakemodel.Key))
	request := ask("Look around.")
	request.Tools = []llm.Tool{{Name: "read", Parameters: json.RawMessage(schema)}}
	reply, err := client.Chat(t.Context(), request)
	if err != nil || len(reply.Calls) != 1 {
		t.Fatalf("got %+v, %v", reply, err)
	}
	results := llm.Message{Role: llm.User, Results: []llm.ToolResult{{Call: reply.Calls[0], Text: "func a() {}"}}}
	request.Messages = append(request.Messages, reply.Message, results)
	reply, err = client.Chat(t.Context(), request)
	if err != nil || reply.Text != "Seen." {
		t.Fatalf("got %+v, %v", reply, err)
	}
	for _, sent := range server.Requests() {
		if !strings.Contains(sent.Body, `"store":false`) {
			t.Errorf("sent %s", sent.Body)
		}
	}
}

func TestAnOllamaThatIgnoresTheSchemaOfAThinkingModelIsNamed(t *testing.T) {
	for _, tc := range []struct {
		version, capability string
		warned              bool
	}{
		{"0.24.0", "thinking", true},
		{"0.31.1-rc2", "thinking", true},
		{"0.31.2", "thinking", false},
		{"0.100.0", "thinking", false},
		{"0.0.0", "thinking", false}, // built from source
		{"0.24.0", "tools", false},
	} {
		server := ollamaWith(t, fakemodel.Model{Name: "chat:9b", Capabilities: []string{"completion", tc.capability}})
		server.SetOllamaVersion(tc.version)
		if caveat := open(t, provider.Config{}).Info().Caveat; strings.Contains(caveat, "0.31.2") != tc.warned {
			t.Errorf("%+v: the caveat is %q", tc, caveat)
		}
	}
}
