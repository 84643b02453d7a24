package report

import "github.com/gh-grippy/gh-grippy/internal/app/trends"

// Stats is what stats prints.
type Stats struct {
	Repository *string `json:"repo"`
	trends.Report
}

// NewStats reports the trends of a repository, or of all if it is empty.
func NewStats(repository string, found trends.Report) Stats {
	return Stats{orNull(repository), found}
}
