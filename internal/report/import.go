package report

import (
	"github.com/gh-grippy/gh-grippy/internal/analysis"
)

// An Import holds the totals, then the same counts for each tool.
type Import struct {
	Added     int                     `json:"added"`
	Known     int                     `json:"known"`
	Addressed int                     `json:"addressed"`
	Outside   int                     `json:"outside"`
	Unplaced  int                     `json:"unplaced"`
	Tools     []analysis.ImportResult `json:"tools"`
}

// NewImport adds up the results of an import.
func NewImport(results []analysis.ImportResult) Import {
	total := Import{Tools: results}
	for _, r := range results {
		total.Added += r.Added
		total.Known += r.Known
		total.Addressed += r.Addressed
		total.Outside += r.Outside
		total.Unplaced += r.Unplaced
	}
	return total
}
