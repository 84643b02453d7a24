package card

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/model"
)

// StatusName is the screen's word for a status. Commands and JSON keep the status's own.
func StatusName(status model.Status) string {
	switch status {
	case model.Persists:
		return "still open"
	case model.Unverified:
		return "to check"
	case model.Addressed:
		return "fixed"
	case model.Obsolete:
		return "gone"
	}
	return string(status)
}

// CountStatuses sums findings up in their own order, as in "1 to check, 2 fixed".
func CountStatuses(findings []model.Finding) string {
	var order []model.Status
	counts := map[model.Status]int{}
	for _, f := range findings {
		if !slices.Contains(order, f.Status) {
			order = append(order, f.Status)
		}
		counts[f.Status]++
	}
	parts := make([]string, len(order))
	for i, status := range order {
		parts[i] = fmt.Sprintf("%d %s", counts[status], StatusName(status))
	}
	return strings.Join(parts, ", ")
}
