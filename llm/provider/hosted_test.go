package provider_test

import (
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakemodel"
	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/llm/provider"
)

// forgetCredentials hides the developer's own keys, and keeps the AWS SDK from
// asking an instance for any.
func forgetCredentials(t *testing.T) {
	t.Helper()
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		if prefix, _, _ := strings.Cut(name, "_"); slices.Contains([]string{"AWS", "OPENAI", "ANTHROPIC"}, prefix) {
			t.Setenv(name, "")
		}
	}
	t.Setenv("AWS_EC2_METADATA_DISABLED", "true")
	t.Setenv("AWS_CONFIG_FILE", filepath.Join(t.TempDir(), "none"))
	t.Setenv("AWS_SHARED_CREDENTIALS_FILE", filepath.Join(t.TempDir(), "none"))
}

func TestAWrongKeyIsTriedOnceAndNeverShown(t *testing.T) {
	for _, name := range hosted {
		server := fakemodel.Start(t)
		_, err := open(t, configFor(t, name, server.URL, "wrong-secret")).Chat(t.Context(), ask("Hello."))
		wantError(t, err, llm.ErrBadKey, "")
		if tries := len(server.Requests()); tries != 1 || strings.Contains(fmt.Sprint(err), "wrong-secret") {
			t.Errorf("%s: %d tries, then %v", name, tries, err)
		}
	}
}

func TestAServerThatEchoesTheKeyDoesNotGetItIntoAnError(t *testing.T) {
	server := fakemodel.Start(t)
	server.Script(fakemodel.Fail(http.StatusBadRequest, "cannot bill "+fakemodel.Key))
	_, err := open(t, configFor(t, provider.Anthropic, server.URL, fakemodel.Key)).Chat(t.Context(), ask("Hello."))
	wantError(t, err, nil, "cannot bill [key]")
}

func TestASetupThatCannotWorkIsRefusedBeforeAnyRequest(t *testing.T) {
	forgetCredentials(t)
	elsewhere := fakemodel.Down(t)
	for want, c := range map[string]provider.Config{
		"set OPENAI_API_KEY":                         {Provider: "openai", Model: "m"},
		"set ANTHROPIC_API_KEY":                      {Provider: "anthropic", Model: "m"},
		"set UNSET_KEY":                              {Provider: "openai", Model: "m", Endpoint: elsewhere, APIKeyEnv: "UNSET_KEY"},
		"is not sent to another endpoint":            {Provider: "anthropic", Model: "m", Endpoint: elsewhere},
		"takes neither endpoint":                     {Provider: "bedrock", Model: "m", Endpoint: elsewhere},
		"set AWS_REGION":                             {Provider: "bedrock", Model: "m"},
		"config set model":                           {Provider: "openai", Endpoint: elsewhere},
		"ollama, agent, openai, anthropic, bedrock)": {Provider: "claude"},
	} {
		_, err := provider.Open(t.Context(), c)
		wantError(t, err, nil, want)
	}
}

func TestTheVendorsKeyStaysAwayFromOtherServers(t *testing.T) {
	server := fakemodel.Start(t)
	forgetCredentials(t)
	t.Setenv("OPENAI_API_KEY", "for-the-vendor")
	t.Setenv("OPENAI_CUSTOM_HEADERS", "X-Billing: for-the-vendor")
	client := open(t, provider.Config{Provider: provider.OpenAI, Model: fakemodel.DefaultModel, Endpoint: server.URL + "/v1"})
	if _, err := client.Chat(t.Context(), ask("Hello.")); err != nil || !client.Info().Local {
		t.Fatal(err, client.Info())
	}
	if sent := fmt.Sprint(server.Requests()[0].Header); strings.Contains(sent, "for-the-vendor") {
		t.Errorf("sent %s", sent)
	}
}

func TestAKeyFollowsTheAddressThatTheEnvironmentPairsItWith(t *testing.T) {
	server := fakemodel.Start(t)
	forgetCredentials(t)
	t.Setenv("ANTHROPIC_BASE_URL", server.URL)
	t.Setenv("ANTHROPIC_API_KEY", fakemodel.Key)
	t.Setenv("ANTHROPIC_BEDROCK_BASE_URL", server.URL)
	t.Setenv("AWS_BEARER_TOKEN_BEDROCK", fakemodel.Key)
	t.Setenv("AWS_REGION", "eu-west-1")
	for _, name := range []string{provider.Anthropic, provider.Bedrock} {
		client := open(t, provider.Config{Provider: name, Model: fakemodel.DefaultModel})
		if _, err := client.Chat(t.Context(), ask("Hello.")); err != nil || client.Info().Local {
			t.Errorf("%+v: %v", client.Info(), err)
		}
	}
}

func TestARedirectIsNotFollowed(t *testing.T) {
	other := fakemodel.Start(t)
	redirector := httptest.NewServer(http.RedirectHandler(other.URL+"/v1/messages", http.StatusTemporaryRedirect))
	defer redirector.Close()
	for _, name := range hosted {
		_, err := open(t, configFor(t, name, redirector.URL, fakemodel.Key)).Chat(t.Context(), ask("Hello."))
		wantError(t, err, llm.ErrUnreachable, "redirects")
	}
	if len(other.Requests()) > 0 {
		t.Error("the other host got a request")
	}
}

func TestARefusedConnectionAndARefusalAreToldApart(t *testing.T) {
	for _, name := range hosted {
		_, err := open(t, configFor(t, name, fakemodel.Down(t), fakemodel.Key)).Chat(t.Context(), ask("Hello."))
		wantError(t, err, llm.ErrUnreachable, "127.0.0.1")

		server := fakemodel.Start(t)
		server.Script(fakemodel.Reply{Stop: fakemodel.Refused})
		_, err = open(t, configFor(t, name, server.URL, fakemodel.Key)).Chat(t.Context(), ask("Hello."))
		wantError(t, err, llm.ErrRefused, "")
	}
}

func TestAServerThatCannotProveItsNameGetsNoKey(t *testing.T) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("it got a request") }))
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	_, err := open(t, configFor(t, provider.OpenAI, server.URL, fakemodel.Key)).Chat(t.Context(), ask("Hello."))
	wantError(t, err, llm.ErrUnreachable, "certificate")
}

func TestAFieldThatAServerRefusesIsDroppedForGood(t *testing.T) {
	server := fakemodel.Start(t)
	server.Install(fakemodel.Model{Name: fakemodel.DefaultModel, Capabilities: []string{"completion", "thinking", "no-schema"}})
	client, request := open(t, configFor(t, provider.OpenAI, server.URL, fakemodel.Key)), ask("Hello.")
	request.Schema = json.RawMessage(schema)
	for range 2 {
		if _, err := client.Chat(t.Context(), request); err != nil {
			t.Fatal(err)
		}
	}
	// The output limit's name, the temperature and the schema are refused once each.
	if sent := server.Requests(); len(sent) != 3+2 || !strings.Contains(sent[4].Body, `"max_completion_tokens":2048`) {
		t.Errorf("%d requests, the last %s", len(sent), sent[len(sent)-1].Body)
	}
}

func TestAClaudeThatTakesNeitherSchemaNorCacheStillAnswers(t *testing.T) {
	for _, name := range []string{provider.Anthropic, provider.Bedrock} {
		server := fakemodel.Start(t)
		server.Install(fakemodel.Model{Name: fakemodel.DefaultModel, Capabilities: []string{"completion", "no-schema", "no-cache"}})
		client, request := open(t, configFor(t, name, server.URL, fakemodel.Key)), ask("Hello.")
		request.Schema = json.RawMessage(schema)
		for range 2 {
			if _, err := client.Chat(t.Context(), request); err != nil {
				t.Fatal(name, err)
			}
		}
		if sent := len(server.Requests()); sent != 2+2 {
			t.Errorf("%s: %d requests, want one refusal of each field and two answers", name, sent)
		}
	}
}

func TestARefusalThatEveryRequestWouldMeetStopsTheReview(t *testing.T) {
	for advice, refusal := range map[string]fakemodel.Reply{
		"inference profile": fakemodel.Fail(400, "Invocation of model ID m with on-demand throughput isn’t supported. Retry with an inference profile."),
		"max_output_tokens": fakemodel.Fail(400, "max_tokens: 16000 > 8192, which is the maximum allowed number of output tokens"),
		"usage limits":      fakemodel.Fail(400, "You have reached your specified API usage limits."),
		"credits":           fakemodel.Fail(402, "Insufficient credits"),
	} {
		for _, name := range hosted {
			server := fakemodel.Start(t)
			server.Script(refusal)
			_, err := open(t, configFor(t, name, server.URL, fakemodel.Key)).Chat(t.Context(), ask("Hello."))
			if !llm.IsSetup(err) || !strings.Contains(err.Error(), advice) {
				t.Errorf("%s: %v, want a fault of the setup that mentions %q", name, err, advice)
			}
		}
	}
}

func TestAComplaintAboutOneRequestsLengthDoesNotStopTheReview(t *testing.T) {
	for message, want := range map[string]error{
		"Could not finish the message because max_tokens or model output limit was reached.": llm.ErrAnswerCut,
		"max_tokens must be at least 1, got -52.":                                            llm.ErrPromptTooLong,
	} {
		server := fakemodel.Start(t)
		server.Script(fakemodel.Fail(http.StatusBadRequest, message))
		_, err := open(t, configFor(t, provider.OpenAI, server.URL, fakemodel.Key)).Chat(t.Context(), ask("Hello."))
		wantError(t, err, want, "")
	}
}

func TestEmbeddingsKeepTheirOrder(t *testing.T) {
	server := fakemodel.Start(t)
	server.Install(fakemodel.Model{Name: "vectors", Capabilities: []string{"embedding"}})
	c := configFor(t, provider.OpenAI, server.URL, fakemodel.Key)
	c.Model = "vectors"
	embedder, err := provider.OpenEmbedder(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	vectors, err := embedder.Embed(t.Context(), []string{"twice twice", "once"})
	if err != nil || slices.Max(vectors[0]) != 2 || slices.Max(vectors[1]) != 1 {
		t.Errorf("got %v, %v", vectors, err)
	}
}

func TestAServerElsewhereIsNamedWhateverATunnelWasSaidToReach(t *testing.T) {
	forgetCredentials(t)
	c := provider.Config{Provider: provider.OpenAI, Model: "m", Endpoint: "https://models.invalid/v1", ForwardsTo: "gpu.example.com"}
	if info := open(t, c).Info(); info.Local || info.Host != "models.invalid" {
		t.Errorf("got %+v", info)
	}
}
