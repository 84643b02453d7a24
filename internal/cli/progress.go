package cli

import (
	"fmt"
	"time"

	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/internal/analysis"
)

// reviewProgress says where the code goes, and then how far the model has come.
func (e *env) reviewProgress() func(analysis.ReviewProgress) {
	const pause = 5 * time.Second
	var last time.Time
	return func(p analysis.ReviewProgress) {
		switch {
		case last.IsZero():
			e.tell("Reviewing %s with %s.", text.Pluralize(p.Files, "file"), modelAndPlace(p.Model, p.Host, p.Local))
		case time.Since(last) >= pause && p.Left > 0:
			e.tell("%d of %d files done, about %s left.", p.FilesDone, p.Files, p.Left.Round(time.Second))
		default:
			return
		}
		last = time.Now()
	}
}

// modelAndPlace names a model and where it runs.
func modelAndPlace(model, host string, local bool) string {
	if local {
		return model + " on this machine"
	}
	return fmt.Sprintf("%s at %s, with secrets masked", model, host)
}

func (e *env) tellStep(number, total int, doing string) { e.tell("[%d/%d] %s", number, total, doing) }
