package scenario

import (
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakemodel"
)

func TestAnOllamaThatIgnoresTheSchemaIsNamedWhereverTheModelIs(t *testing.T) {
	t.Parallel()
	m := fakemodel.Start(t)
	m.SetOllamaVersion("0.24.0")
	m.Install(fakemodel.Model{Name: fakemodel.DefaultModel, Capabilities: []string{"completion", "thinking"}})
	u := newUser(t).In(shopBranch(t).Dir).With(m.Env()...)
	const advice = "Update Ollama to 0.31.2"
	u.Try("doctor").Prints(advice)
	u.Run("review", "--json").Says(advice)
	u.Open().Sees(advice)
}

func TestACompatibleServersRefusalsAreToldToTheUser(t *testing.T) {
	t.Parallel()
	m := fakemodel.Start(t)
	m.Install(fakemodel.Model{Name: fakemodel.DefaultModel})
	u := newUser(t).In(shopBranch(t).Dir).With("GRIPPY_PROVIDER=openai", "GRIPPY_MODEL="+fakemodel.DefaultModel,
		"GRIPPY_ENDPOINT="+m.URL+"/v1", "GRIPPY_TOOLS=on")
	m.Script(fakemodel.Reply{Status: 429, Code: "insufficient_quota", Text: "You have no credits remaining."})
	if spent := u.With("GRIPPY_TOOLS=off").Try("review").Says("add credit"); spent.Code == 0 || len(m.Requests()) != 1 {
		t.Errorf("exit code %d after %d requests", spent.Code, len(m.Requests()))
	}
	u.Run("review").Says("refused tools, so it saw only the code that was attached")
}
