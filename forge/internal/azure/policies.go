package azure

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"

	"github.com/microsoft/azure-devops-go-api/azuredevops/v7/policy"

	"github.com/gh-grippy/gh-grippy/model"
)

// The kinds of branch policy.
const (
	buildPolicy             = "0609b952-1397-4640-95ec-e00a01b2c241"
	statusPolicy            = "cbdc66da-9728-4af8-aada-9a5a32e4a226"
	commentsPolicy          = "c6a1889d-b943-4856-b76f-9e46bb6b0df2"
	strategyPolicy          = "fa4e907d-c16b-4a4c-9dfa-4916e5d171ab"
	minimumReviewersPolicy  = "fa4e907d-c16b-4a4c-9dfa-4906e5d171dd"
	requiredReviewersPolicy = "fd2167ab-b0be-447a-8ec8-39368250530e"
)

// An evaluation is how one policy stands on one pull request.
type evaluation struct {
	EvaluationID, Status string
	Configuration        struct {
		IsEnabled, IsBlocking bool
		Type                  struct{ ID, DisplayName string }
		Settings              struct {
			DisplayName, StatusGenre, StatusName                         string
			AllowNoFastForward, AllowSquash, AllowRebase, UseSquashMerge bool
		}
	}
	Context struct {
		BuildID             int
		BuildDefinitionName string
		IsExpired           bool
	}
}

func (t target) evaluations(ctx context.Context) ([]evaluation, error) {
	records, err := read(ctx, t.o, t.o.policy.GetPolicyEvaluations, policy.GetPolicyEvaluationsArgs{
		Project: &t.project, ArtifactId: new(fmt.Sprintf("vstfs:///CodeReview/CodeReviewId/%s/%d", t.project, t.number)),
	})
	return slices.DeleteFunc(reshape[[]evaluation](records), func(e evaluation) bool { return !e.Configuration.IsEnabled }), err
}

func (e evaluation) kind() string { return e.Configuration.Type.ID }

// name is that of the check that meets the policy.
func (e evaluation) name() string {
	settings := e.Configuration.Settings
	if e.kind() == statusPolicy {
		return path.Join(settings.StatusGenre, settings.StatusName)
	}
	return cmp.Or(settings.DisplayName, e.Context.BuildDefinitionName, e.Configuration.Type.DisplayName)
}

func (e evaluation) state() model.CheckState {
	switch {
	case e.Context.IsExpired:
		return model.CheckPending
	case e.Status == "approved":
		return model.CheckPassed
	case e.Status == "rejected", e.Status == "broken":
		return model.CheckFailed
	case e.Status == "notApplicable":
		return model.CheckSkipped
	}
	return model.CheckPending
}

func (e evaluation) unmet() bool {
	return e.state() == model.CheckFailed || e.state() == model.CheckPending
}

// isCheck leaves out the policies that a Standing has its own words for.
func (e evaluation) isCheck() bool {
	return !slices.Contains([]string{commentsPolicy, strategyPolicy, minimumReviewersPolicy, requiredReviewersPolicy}, e.kind())
}

func (e evaluation) allows(method model.MergeMethod) bool {
	s := e.Configuration.Settings
	return map[model.MergeMethod]bool{
		model.MergeCommit: s.AllowNoFastForward, model.MergeSquash: s.AllowSquash || s.UseSquashMerge, model.MergeRebase: s.AllowRebase,
	}[method]
}
