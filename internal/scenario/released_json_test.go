package scenario

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/report"
)

// shapes has all that commands print as JSON, named after one that prints it.
var shapes = map[string]any{
	"add":            report.Finding{},
	"brief":          report.Brief{},
	"checkout":       report.Checkout{},
	"comment":        report.Message{},
	"comments":       report.Comments{},
	"config-get":     report.Setting{},
	"diff":           report.Change{},
	"dispatch":       report.Dispatch{},
	"doctor":         []report.Checkup{},
	"eval":           report.Eval{},
	"export":         report.Export{},
	"find":           report.Found{},
	"feedback":       []report.Feedback{},
	"request-review": report.ReviewRequests{},
	"forget":         report.Forgotten{},
	"hook-install":   report.Hook{},
	"hook-run":       []report.Push{},
	"import":         report.Import{},
	"inbox":          []report.InboxEntry{},
	"merge":          report.Merge{},
	"status":         report.Status{},
	"review":         report.Review{},
	"show":           report.Shown{},
	"stats":          report.Stats{},
	"submit":         report.Submitted{},
	"submit-dry-run": report.Plan{},
	"sync":           report.Sync{},
	"tour":           report.Tour{},
	"verbs":          []report.Verb{},
	"voice":          report.Transcript{},
	"watch":          report.Event{},
}

func TestReleasedJSONFieldsAreKept(t *testing.T) {
	var offered []string
	for name, shape := range shapes {
		offered = append(offered, jsonFields(name, reflect.TypeOf(shape))...)
	}
	keepsReleased(t, "json", offered)
}

const omittedIfEmpty = " (omitted if empty)"

// jsonFields lists a value and all within it, as in "diff.files[].path string".
func jsonFields(path string, t reflect.Type, outer ...reflect.Type) []string {
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[time.Time]():
		return []string{path + " time"}
	case kind == reflect.Pointer:
		return jsonFields(path, t.Elem(), outer...)
	case kind == reflect.Slice:
		return append([]string{path + " list"}, jsonFields(path+"[]", t.Elem(), outer...)...)
	case kind == reflect.Struct:
		return append([]string{path + " object"}, structFields(path, t, outer)...)
	case reflect.Zero(t).CanInt():
		return []string{path + " integer"}
	case reflect.Zero(t).CanFloat():
		return []string{path + " number"}
	case kind == reflect.Interface:
		return []string{path + " any"}
	}
	return []string{path + " " + t.Kind().String()}
}

func structFields(path string, t reflect.Type, outer []reflect.Type) []string {
	if slices.Contains(outer, t) {
		return nil // a type that holds itself has been listed further out
	}
	var entries []string
	for _, field := range reflect.VisibleFields(t) {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		inlined := field.Anonymous && name == ""
		if inlined || name == "-" || !field.IsExported() {
			continue
		}
		within := jsonFields(path+"."+cmp.Or(name, field.Name), field.Type, append(outer, t)...)
		if strings.Contains(options, "omit") {
			within[0] += omittedIfEmpty
		}
		entries = append(entries, within...)
	}
	return entries
}

// The shapes are no promise unless the commands print them. These need no server.
func TestCommandsPrintTheirReleasedJSONFields(t *testing.T) {
	u := newcomer(t).With("GRIPPY_MODEL=none")
	fields := released(t, "json")
	for _, run := range []struct{ shape, args string }{
		{"add", "add --path greet.go --line 3 --body Why?"},
		{"brief", "brief"},
		{"config-get", "config get effort"},
		{"diff", "diff"},
		{"doctor", "doctor"},
		{"review", "review"},
		{"sync", "sync"},
		{"export", "export"},
		{"stats", "stats"},
		{"tour", "tour"},
		{"verbs", "verbs"},
		{"hook-install", "hook install"},
		{"forget", "forget --yes"},
	} {
		printed := decode[any](u.Run(strings.Fields(run.args + " --json")...))
		wantFields(t, run.shape, printed, fields)
	}
}

// wantFields requires of each object within a value the fields released for it.
func wantFields(t *testing.T, path string, value any, fields []string) {
	t.Helper()
	if list, ok := value.([]any); ok {
		for _, item := range list {
			wantFields(t, path+"[]", item, fields)
		}
	}
	object, ok := value.(map[string]any)
	if !ok {
		return
	}
	if slices.Contains(fields, path+" list") {
		t.Errorf("%s was released as a list", path)
	}
	for _, entry := range fields {
		rest, within := strings.CutPrefix(entry, path+".")
		name, _, _ := strings.Cut(rest, " ")
		if !within || strings.ContainsAny(name, ".[") {
			continue
		}
		child, printed := object[name]
		if !printed && !strings.HasSuffix(entry, omittedIfEmpty) {
			t.Errorf("%q was released and is not printed", entry)
		}
		wantFields(t, path+"."+name, child, fields)
	}
}
