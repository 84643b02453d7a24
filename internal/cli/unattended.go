package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/gh-grippy/gh-grippy/internal/analysis"
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/internal/submission"
)

// submitUnattended ends "review --submit". Standard output is left to the review.
// What the token may not send is no failure: on a fork that is every run.
func (e *env) submitUnattended(ctx context.Context, s *app.Session, overview *analysis.Overview) error {
	if err := s.Record.AcceptUnattended(ctx, s.App.Settings.Submit); err != nil {
		return err
	}
	options := submission.UnattendedOptions()
	if overview != nil {
		options.Overview = overview.Markdown()
	}
	options.Progress = e.showSending
	result, err := s.SubmitUnseen(ctx, options)
	switch {
	case isReadOnly(err):
		e.tell("%s\n%v", result.Wanted.Markdown(), err)
		return writeStepSummary(result.Wanted)
	case err == nil:
		e.tellResult(result)
	case ctx.Err() != nil:
		return errSubmitCancelled
	}
	return err
}

// reportConfigError posts a wrong configuration on the pull request, where the
// people waiting for the review will see it. It returns the cause in any case.
func (e *env) reportConfigError(ctx context.Context, req app.Request, cause error) error {
	wrong, ok := errors.AsType[*config.Error](cause)
	if !ok {
		return cause
	}
	public := *wrong
	if public.Source != "" { // the folder says more about the machine than about the mistake
		public.Source = filepath.Base(public.Source)
	}
	settings, _ := e.settings()
	a, err := e.appWith(ctx, settings)
	if err == nil {
		err = a.ReportConfigError(ctx, req, public.Error())
	}
	if err != nil {
		return fmt.Errorf("%w\nThis could not be posted on the pull request: %s", cause, err.Error())
	}
	e.tell("The pull request has a CONFIG ERROR comment that says what is wrong.")
	return cause
}
