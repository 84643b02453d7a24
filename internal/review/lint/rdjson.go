package lint

import (
	"cmp"
	"fmt"
)

// An rdDiagnostic is one line of rdjsonl. At the top of rdjson its source and
// severity are the defaults.
type rdDiagnostic struct {
	Message  string
	Location *struct {
		Path  string
		Range rdRange
	}
	Severity         any // a name, or its number
	Source           struct{ Name string }
	Code             struct{ Value, URL string }
	RelatedLocations []struct {
		Message  string
		Location struct {
			Path  string
			Range rdRange
		}
	} `json:"related_locations"`
	Suggestions []struct {
		Range rdRange
		Text  string
	}
}

type rdRange struct {
	Start, End struct{ Line, Column int }
}

// region follows reviewdog: without columns it is whole lines, and without an
// end it is a point.
func (r rdRange) region() region {
	end := r.End
	if end.Line == 0 {
		end = r.Start
	}
	return region{r.Start.Line, r.Start.Column, end.Line, end.Column}
}

func (d rdDiagnostic) level() string {
	switch d.Severity {
	case nil, 0.0, "UNKNOWN_SEVERITY":
		return ""
	case 1.0:
		return "error"
	case 2.0:
		return "warning"
	case 3.0:
		return "info"
	}
	return fmt.Sprint(d.Severity)
}

func rdReports(top rdDiagnostic, diagnostics []rdDiagnostic) ([]Report, error) {
	var reports []Report
	if top.Source.Name != "" || len(diagnostics) == 0 {
		reports = append(reports, Report{Tool: top.Source.Name})
	}
	for i, d := range diagnostics {
		tool := cmp.Or(top.Source.Name, d.Source.Name)
		r, err := d.result(tool, top.level())
		if err != nil && len(diagnostics) > 1 {
			err = fmt.Errorf("diagnostics[%d]: %w", i, err)
		}
		if err != nil {
			return nil, err
		}
		reports = append(reports, Report{Tool: tool, results: []result{r}})
	}
	return reports, nil
}

func (d rdDiagnostic) result(tool, defaultLevel string) (r result, err error) {
	r = result{message: d.Message, rule: d.Code.Value, link: d.Code.URL, fix: fix{unit: columnUnit(tool, utf8Bytes)}}
	if d.Location != nil {
		r.path = d.Location.Path
		r.at = d.Location.Range.region()
	}
	for _, other := range d.RelatedLocations {
		r.related = append(r.related, related{path: other.Location.Path, line: other.Location.Range.Start.Line, message: other.Message})
	}
	for _, s := range d.Suggestions {
		r.fix.edits = append(r.fix.edits, edit{at: s.Range.region(), text: s.Text})
	}
	r.severity, err = severityOf(cmp.Or(d.level(), defaultLevel))
	if err != nil {
		return r, err
	}
	return r, r.check()
}
