package review

import (
	"fmt"
	"regexp"
	"sync"

	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// enoughRejections is how many like findings show a habit.
const enoughRejections = 2

// FoldUnwanted folds each finding that is like several which the user rejected,
// and unlike as many that they accepted. Decided are the model's earlier
// findings in the repository. A critical finding is never folded for this.
func FoldUnwanted(found, decided []model.Finding) {
	for i := range found {
		f := &found[i]
		if f.Folded != "" || f.Severity == model.Critical {
			continue
		}
		rejected, accepted := similarDecisions(*f, decided)
		if len(rejected) >= enoughRejections && len(rejected) > accepted {
			example := rejected[0]
			f.Folded = fmt.Sprintf("You rejected %d like it in this repository, such as “%s”.", len(rejected), example.Headline())
			if example.Reason != "" {
				f.Folded += " Your reason: " + example.Reason
			}
		}
	}
}

func similarDecisions(f model.Finding, decided []model.Finding) (rejected []model.Finding, accepted int) {
	kind := kindOf(f)
	for _, earlier := range decided {
		switch {
		case earlier.Category != f.Category || (lifecycle.Matcher{}).Likeness(kind, kindOf(earlier)) < 1:
		case earlier.Decision == model.Rejected:
			rejected = append(rejected, earlier)
		case earlier.Decision == model.Accepted:
			accepted++
		}
	}
	return rejected, accepted
}

var codeName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("`[^`]*`|" + `\S*(?:[a-z][A-Z]|\w[_.(]\w)\S*`)
})

// kindOf is a finding's wording without the names from its code, which differ
// from one place to the next.
func kindOf(f model.Finding) string { return codeName().ReplaceAllString(lifecycle.Gist(f), "") }
