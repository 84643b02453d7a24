package app_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/agent"
	"github.com/gh-grippy/gh-grippy/internal/analysis"
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakemodel"
)

func TestNoCodeGoesAwayWhileGitHubWithholdsTheFilesToIgnore(t *testing.T) {
	for name, offlineLater := range map[string]bool{"at once": false, "from the store": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			gh := fakegithub.New(t)
			pr := gh.Repository("acme/shop", fakegithub.Files{".grippy.yml": "ignore: [private]\n"}).
				Open("Plan", fakegithub.Files{"private/plan.txt": "the plan\n"})
			gh.Intercept(func(r fakegithub.Request) fakegithub.Fault {
				if strings.Contains(fmt.Sprint(r.Variables), ".grippy.yml") {
					return fakegithub.Fault{Failure: fakegithub.GraphQLFault}
				}
				return fakegithub.Fault{}
			})
			s := submitter{t: t, gh: gh, pr: pr}.onNewMachine()
			if offlineLater {
				stored, err := s.App.Open(t.Context(), s.Target().Request(), app.Stored)
				s.must(err)
				defer stored.Close()
				s.Session = stored
				_, err = agent.CompileBrief(t.Context(), s.Session, agent.BriefOptions{})
				s.must(err)
			}
			m := fakemodel.Start(t)
			m.Install(fakemodel.Model{Name: "far:1b", Size: "1B", ContextTokens: 16384, RemoteHost: "https://models.example"})
			s.App.Settings.Endpoint, s.App.Settings.Model = m.URL, "far:1b"

			result, err := analysis.Review(t.Context(), s.Session, analysis.ReviewOptions{})
			s.must(err)
			if sent := m.Requests(); len(sent) > 0 || !strings.Contains(fmt.Sprint(result.Unavailable), "no code goes to") {
				t.Errorf("the model was sent %d prompts, and the user told: %v", len(sent), result.Unavailable)
			}
		})
	}
}
