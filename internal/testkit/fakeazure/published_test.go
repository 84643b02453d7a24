package fakeazure

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// descriptionVariable names a folder with git.json, policy.json and build.json
// from version 7.1 of MicrosoftDocs/vsts-rest-api-specs.
const descriptionVariable = "GRIPPY_TEST_AZURE_SPECS"

type schema struct {
	Ref        string `json:"$ref"`
	AllOf      []schema
	Items      *schema
	Properties map[string]schema
	Enum       []any
}

type operation struct {
	Parameters []struct {
		Name, In string
		Schema   schema
	}
	Responses map[string]struct{ Schema schema }
}

type description struct {
	Paths       map[string]map[string]operation
	MorePaths   map[string]map[string]operation `json:"x-ms-paths"`
	Definitions map[string]schema
}

func readDescription(t *testing.T, area string) (d description) {
	text, err := os.ReadFile(filepath.Join(os.Getenv(descriptionVariable), area+".json"))
	if err == nil {
		err = json.Unmarshal(bytes.TrimPrefix(text, []byte("\ufeff")), &d)
	}
	if err != nil {
		t.Fatal(err)
	}
	maps.Copy(d.Paths, d.MorePaths)
	return d
}

// operation joins the variants of a route, which differ in their parameters.
func (d description) operation(r route) (found operation) {
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(d.Paths))) {
		plain, _, _ := strings.Cut(strings.TrimSuffix(name, "/{timelineId}"), "?")
		if strings.EqualFold(plain, "/{organization}/{project}/_apis/"+r.path) {
			variant := d.Paths[name][strings.ToLower(r.method)]
			found.Parameters = append(found.Parameters, variant.Parameters...)
			found.Responses = variant.Responses
		}
	}
	return found
}

// fields is empty where any are allowed.
func (d description) fields(s schema) map[string]schema {
	switch name := path.Base(s.Ref); {
	case name == "PropertiesCollection", name == "JObject":
		return nil
	case s.Ref != "":
		return d.fields(d.Definitions[name])
	case s.Items != nil:
		return d.fields(*s.Items)
	}
	all := map[string]schema{}
	maps.Copy(all, s.Properties)
	for _, parent := range s.AllOf {
		maps.Copy(all, d.fields(parent))
	}
	return all
}

// departures lists the fields and the enumerated values that a schema lacks.
func (d description) departures(value any, s schema) (unknown []string) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			unknown = append(unknown, d.departures(item, s)...)
		}
	case string:
		if s.Enum != nil && !slices.Contains(s.Enum, any(value)) {
			unknown = append(unknown, value)
		}
	case object:
		if list, wrapped := value["value"]; wrapped && s.Items != nil {
			return d.departures(list, s)
		}
		known := d.fields(s)
		for name, inner := range value {
			field, ok := known[name]
			if !ok && len(known) > 0 {
				unknown = append(unknown, name)
			}
			unknown = append(unknown, d.departures(inner, field)...)
		}
	}
	return unknown
}

func parsed(text string) (value any) {
	_ = json.Unmarshal([]byte(text), &value) // a log is no JSON
	return value
}

func TestEveryRouteAndFieldIsInMicrosoftsDescription(t *testing.T) {
	if os.Getenv(descriptionVariable) == "" {
		t.Skipf("set %s to a folder with Microsoft's API descriptions", descriptionVariable)
	}
	f := newFixture(t, t)
	thread := f.StartThread("reviewer", Place{Path: "cart.txt", Line: 2}, "Why?")
	head := f.Push("Add a line", Files{"cart.txt": "0\na\nB\nc\n"})
	f.SetBuild(Build{Name: "test", Status: "rejected", Optional: true})
	f.PostStatus("lint/style", "failed")
	fill := strings.NewReplacer(
		"{repositoryId}", "cart", "{pullRequestId}", "1", "{iterationId}", "1", "{threadId}", fmt.Sprint(thread), "{commentId}", "1",
		"{reviewerId}", guid("user reviewer"), "{buildId}", fmt.Sprint(f.builds[0].id), "{logId}", "7",
		"{evaluationId}", f.builds[0].evaluation().id(f.PullRequest))
	queries := map[string]string{
		"GET items":       "?recursionLevel=full&versionDescriptor.versionType=commit&versionDescriptor.version=" + head,
		"GET diffs":       "?baseVersionType=commit&targetVersionType=commit&baseVersion=" + f.latest().common + "&targetVersion=" + head,
		"GET threads":     "?$iteration=2&$baseIteration=0",
		"GET evaluations": "?artifactId=" + f.artifact(),
	}
	bodies := map[string]string{
		"POST threads": goodThread, "PATCH thread": `{"status": "wontFix"}`, "PATCH comment": `{"content": "a"}`,
		"POST comments": `{"content": "a", "parentCommentId": 1, "commentType": "text"}`,
		"PUT reviewer":  `{"vote": 10, "isRequired": true}`, "PATCH reviewer": `{"isFlagged": true}`,
		"PATCH pullRequest": `{"status": "completed", "completionOptions": {"mergeStrategy": "squash"}, "lastMergeSourceCommit": {"commitId": "` + head + `"}}`,
	}
	descriptions := map[string]description{"git": readDescription(t, "git"), "policy": readDescription(t, "policy"), "build": readDescription(t, "build")}

	for _, r := range routes()[1:] { // only the SDKs describe connectionData
		area, _, _ := strings.Cut(r.path, "/")
		d := descriptions[area]
		o := d.operation(r)
		status, reply := f.ask(r.method, fill.Replace(r.path)+queries[r.name()], bodies[r.name()])
		unknown := d.departures(parsed(reply), o.Responses["200"].Schema)
		parameters := strings.Fields(r.parameters)
		for _, p := range o.Parameters {
			parameters = slices.DeleteFunc(parameters, func(name string) bool { return name == p.Name })
			if p.In == "body" {
				unknown = append(unknown, d.departures(parsed(bodies[r.name()]), p.Schema)...)
			}
		}
		unknown = append(unknown, parameters...)
		if o.Responses == nil || status != http.StatusOK || len(unknown) > 0 {
			t.Errorf("%s: HTTP %d, %d described answers, and not described: %v", r.name(), status, len(o.Responses), unknown)
		}
	}
}
