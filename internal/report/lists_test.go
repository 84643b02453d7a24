package report_test

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/report"
)

func TestNoListPrintsAsNull(t *testing.T) {
	type leaf struct{ List []int }
	type shape struct {
		leaf
		Absent, Present *leaf
		Leaves          []leaf
		ByName          map[string]any
		When            *time.Time
	}
	given := shape{Present: &leaf{}, Leaves: []leaf{{}}, ByName: map[string]any{"a": leaf{}, "b": nil}, When: &time.Time{}}
	got, err := json.Marshal(report.Printable(given))
	const want = `{"List":[],"Absent":null,"Present":{"List":[]},"Leaves":[{"List":[]}],` +
		`"ByName":{"a":{"List":[]},"b":null},"When":"0001-01-01T00:00:00Z"}`
	if err != nil || string(got) != want {
		t.Errorf("got %s, %v\nwant %s", got, err, want)
	}
	if given.Present.List != nil || given.Leaves[0].List != nil {
		t.Error("the shape itself was changed")
	}
}
