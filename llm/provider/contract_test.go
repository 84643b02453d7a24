package provider_test

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakemodel"
	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/llm/provider"
)

// Its properties are out of alphabetical order on purpose.
const schema = `{"type":"object","properties":{"quote":{"type":"string"},"bug":{"type":"boolean"}},"required":["quote","bug"],"additionalProperties":false}`

// openAIItself is the provider openai at OpenAI's own address.
const openAIItself = "openai-itself"

// configFor points a provider at url with a key.
func configFor(t *testing.T, name, url, key string) provider.Config {
	t.Helper()
	forgetCredentials(t)
	if name == openAIItself {
		provider.TakeForOpenAI(t, url)
		name = provider.OpenAI
	}
	c := provider.Config{Provider: name, Model: fakemodel.DefaultModel, RetryWait: time.Millisecond}
	if name == provider.Bedrock {
		t.Setenv("ANTHROPIC_BEDROCK_BASE_URL", url)
		t.Setenv("AWS_REGION", "eu-west-1")
		t.Setenv("AWS_ACCESS_KEY_ID", key)
		t.Setenv("AWS_SECRET_ACCESS_KEY", "secret")
		return c
	}
	t.Setenv("TEAM_KEY", key)
	c.Endpoint, c.APIKeyEnv = url, "TEAM_KEY"
	if name == provider.OpenAI {
		c.Endpoint += "/v1"
	}
	return c
}

var hosted = []string{provider.OpenAI, provider.Anthropic, provider.Bedrock, openAIItself}

func forEveryProvider(t *testing.T, test func(*testing.T, *fakemodel.Server, provider.Config)) {
	for _, name := range append([]string{provider.Ollama}, hosted...) {
		t.Run(name, func(t *testing.T) {
			server := fakemodel.Start(t)
			test(t, server, configFor(t, name, server.URL, fakemodel.Key))
		})
	}
}

func TestAnAnswerUnderASchemaComesBackWithItsCost(t *testing.T) {
	forEveryProvider(t, func(t *testing.T, server *fakemodel.Server, c provider.Config) {
		const answer = `{"quote":"say \"héllo\" to C:\\tmp, on a line that is long enough to be streamed","bug":true}`
		server.Script(fakemodel.Text(answer))
		c.MaxOutputTokens = 500
		request := ask("Review this.")
		request.Schema = json.RawMessage(schema)

		reply, err := open(t, c).Chat(t.Context(), request)
		if want := (llm.Usage{InputTokens: 6, OutputTokens: 24}); err != nil || reply.Text != answer || reply.Usage != want {
			t.Fatalf("got %+v, %v", reply, err)
		}
		sent := server.Requests()[0]
		if sent.Prompt() != "Be brief.\nReview this.\n" || sent.MaxOutputTokens != 500 {
			t.Errorf("sent %s", sent.Body)
		}
		if !strings.Contains(string(sent.Schema), `{"quote":{"type":"string"},"bug":`) {
			t.Errorf("the schema's properties lost their order: %s", sent.Schema)
		}
	})
}

func TestAModelCallsToolsAndReadsTheirResults(t *testing.T) {
	forEveryProvider(t, func(t *testing.T, server *fakemodel.Server, c provider.Config) {
		server.Script(
			fakemodel.Reply{Calls: []fakemodel.Call{{Name: "read", Arguments: `{"quote":"a"}`}, {Name: "read", Arguments: `{"quote":"b"}`}}},
			fakemodel.Text("Seen."))
		client, request := open(t, c), ask("Look around.")
		request.Tools = []llm.Tool{{Name: "read", Description: "Reads.", Parameters: json.RawMessage(schema)}}

		reply, err := client.Chat(t.Context(), request)
		if err != nil || len(reply.Calls) != 2 || reply.Calls[1].Name != "read" || string(reply.Calls[1].Arguments) != `{"quote":"b"}` {
			t.Fatalf("got %+v, %v", reply, err)
		}
		request.Messages = append(request.Messages, reply.Message, llm.Message{
			Role: llm.User, Results: []llm.ToolResult{{Call: reply.Calls[0], Text: "func a() {}"}, {Call: reply.Calls[1]}},
		})
		reply, err = client.Chat(t.Context(), request)
		if err != nil || reply.Text != "Seen." {
			t.Fatalf("got %+v, %v", reply, err)
		}
		all := server.Requests()
		if sent := all[len(all)-1]; !strings.Contains(sent.Prompt(), "func a() {}") || len(sent.Tools) != 1 {
			t.Errorf("sent %s", sent.Body)
		}
	})
}

func TestAFaultGetsThreeTriesInAllIfItMayPassAndOneIfNot(t *testing.T) {
	var (
		fine    = fakemodel.Text("Fine.")
		busy    = fakemodel.Fail(http.StatusServiceUnavailable, "busy")
		limited = fakemodel.Fail(http.StatusTooManyRequests, "slow down")
		dropped = fakemodel.Reply{Text: `{"findings":[]}`, Stop: fakemodel.Dropped}
		crashed = fakemodel.Reply{Text: `{"findings":[]}`, Stop: fakemodel.Crashed}
	)
	for name, tc := range map[string]struct {
		script []fakemodel.Reply
		kind   error
		text   string // of the error; empty for success
	}{
		"busy, then fine":    {script: []fakemodel.Reply{busy, limited, fine}},
		"broken, then fine":  {script: []fakemodel.Reply{dropped, crashed, fine}},
		"always busy":        {script: []fakemodel.Reply{busy, busy, busy}, text: "503: busy"},
		"a mix of faults":    {script: []fakemodel.Reply{busy, dropped, busy}, text: "503: busy"},
		"never finished":     {script: []fakemodel.Reply{dropped, dropped, dropped}, text: "broke off"},
		"cut at the limit":   {script: []fakemodel.Reply{{Text: `{"findings":[`, Stop: fakemodel.Cut}}, kind: llm.ErrAnswerCut, text: "raise max_output_tokens"},
		"a bad request":      {script: []fakemodel.Reply{fakemodel.Fail(400, "no \x1b[2J")}, text: "400: no ␛[2J"},
		"the key is revoked": {script: []fakemodel.Reply{fakemodel.Fail(401, "no")}, kind: llm.ErrBadKey, text: "refused"},
		"too long":           {script: []fakemodel.Reply{fakemodel.Fail(400, "exceeds the available context size")}, kind: llm.ErrPromptTooLong, text: "fit"},
	} {
		t.Run(name, func(t *testing.T) {
			forEveryProvider(t, func(t *testing.T, server *fakemodel.Server, c provider.Config) {
				server.Script(tc.script...)
				reply, err := open(t, c).Chat(t.Context(), ask("Hello."))
				if tc.text != "" {
					wantError(t, err, tc.kind, tc.text)
				}
				want := ""
				if tc.text == "" {
					want = fine.Text
				}
				if reply.Text != want {
					t.Errorf("got %+v, %v", reply, err)
				}
				if tries := len(server.Requests()); tries != len(tc.script) {
					t.Errorf("tried %d times, want %d", tries, len(tc.script))
				}
			})
		})
	}
}

func TestASilentModelTimesOut(t *testing.T) {
	forEveryProvider(t, func(t *testing.T, server *fakemodel.Server, c provider.Config) {
		server.Answer(func(fakemodel.Request) fakemodel.Reply { return fakemodel.Hang() })
		c.Timeout = 20 * time.Millisecond
		_, err := open(t, c).Chat(t.Context(), ask("Hello."))
		wantError(t, err, llm.ErrTimeout, "20ms")
	})
}

func TestCancellingEndsACallAndItsWait(t *testing.T) {
	for _, reply := range []fakemodel.Reply{fakemodel.Hang(), {Stop: fakemodel.Dropped}} {
		forEveryProvider(t, func(t *testing.T, server *fakemodel.Server, c provider.Config) {
			ctx, cancel := context.WithCancel(t.Context())
			server.Answer(func(fakemodel.Request) fakemodel.Reply {
				time.AfterFunc(10*time.Millisecond, cancel)
				return reply
			})
			c.RetryWait = time.Hour
			_, err := open(t, c).Chat(ctx, ask("Hello."))
			wantError(t, err, context.Canceled, "")
		})
	}
}

func TestAnEndlessReplyIsRefused(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		for blanks := []byte(strings.Repeat(" ", 1<<16)); ; {
			if _, err := w.Write(blanks); err != nil {
				return
			}
		}
	}))
	defer server.Close()
	_, err := open(t, configFor(t, provider.OpenAI, server.URL, fakemodel.Key)).Chat(t.Context(), ask("Hello."))
	wantError(t, err, nil, "limit of 32 MiB")
}

func TestAServerOnThisMachineThatForwardsIsNotLocal(t *testing.T) {
	forEveryProvider(t, func(t *testing.T, _ *fakemodel.Server, c provider.Config) {
		c.ForwardsTo = "gpu.example.com"
		if info := open(t, c).Info(); info.Local || info.Host != c.ForwardsTo || provider.OllamaIsLocal(c) {
			t.Errorf("got %+v", info)
		}
	})
}
