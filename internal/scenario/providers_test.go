package scenario

import (
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakemodel"
)

// The fake refuses a schema, a tool or a conversation that the service would.
func TestEveryHostedProviderTakesOurPromptsToolsAndSchemas(t *testing.T) {
	for _, provider := range []string{"openai", "anthropic", "bedrock"} {
		t.Run(provider, func(t *testing.T) {
			server := fakemodel.Start(t)
			server.Answer(func(r fakemodel.Request) fakemodel.Reply {
				if len(r.Tools) > 0 && r.Messages[len(r.Messages)-1].Role == "user" {
					return fakemodel.Reply{Calls: []fakemodel.Call{{Name: r.Tools[0], Arguments: `{}`}}}
				}
				return fakemodel.Nothing(r)
			})
			newcomer(t).With("GRIPPY_TOOLS=on",
				"OPENAI_BASE_URL="+server.URL+"/v1", "OPENAI_API_KEY="+fakemodel.Key,
				"ANTHROPIC_BASE_URL="+server.URL, "ANTHROPIC_API_KEY="+fakemodel.Key,
				"ANTHROPIC_BEDROCK_BASE_URL="+server.URL, "AWS_REGION=eu-west-1", "AWS_ACCESS_KEY_ID="+fakemodel.Key, "AWS_SECRET_ACCESS_KEY=secret",
			).Run("review", "--provider", provider, "--model", fakemodel.DefaultModel, "--jq", ".verdict").Prints("PASS")

			var toolResults, schemas int
			for _, r := range server.Requests() {
				if r.Messages[len(r.Messages)-1].Role == "tool" {
					toolResults++
				}
				if r.Wants("findings") {
					schemas++
				}
			}
			if toolResults == 0 || schemas == 0 {
				t.Errorf("%d requests had a tool's result, and %d the schema", toolResults, schemas)
			}
		})
	}
}

func TestAModelBehindATunnelIsTreatedAsHosted(t *testing.T) {
	t.Parallel()
	const password = "hunter2hunter2"
	m := fakemodel.Start(t)
	u := newUser(t).In(meanRepo(t).Write("compose.yml", "DB_PASSWORD: "+password+"\n").Dir).With(m.Env()...)
	u.Run("doctor").Prints("code stays on this machine")

	u.Run("config", "set", "forwards_to", "gpu.example.com")
	u.Run("doctor").Prints("code goes to gpu.example.com")
	u.Open().Sees("gpu.example.com").Quit()
	if sent := m.Requests(); len(sent) > 0 {
		t.Errorf("before anyone pressed A, the model was sent %s", sent[0].Body)
	}

	u.Run("review").Says("at gpu.example.com, with secrets masked", "read 2 of 2 files")
	for _, r := range m.Requests() {
		if strings.Contains(r.Body, password) {
			t.Errorf("the password is in %s", r.Body)
		}
	}
}
