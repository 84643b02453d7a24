package fakegitlab

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakehost"
)

// descriptionVariable names GitLab's API description in OpenAPI 3, such as
// doc/api/openapi/openapi_v3.yaml in its repository.
const descriptionVariable = "GRIPPY_TEST_GITLAB_OPENAPI"

type schema struct {
	Ref        string `yaml:"$ref"`
	Items      *schema
	Properties map[string]schema
}

type content struct {
	Content map[string]struct{ Schema schema }
}

type operation struct {
	Parameters  []struct{ Name string }
	RequestBody content `yaml:"requestBody"`
	Responses   map[string]content
}

type description struct {
	Paths      map[string]map[string]yaml.Node
	Components struct{ Schemas map[string]schema }
}

func readDescription(t *testing.T) description {
	if os.Getenv(descriptionVariable) == "" {
		t.Skipf("set %s to GitLab's API description", descriptionVariable)
	}
	text, err := os.ReadFile(os.Getenv(descriptionVariable))
	if err != nil {
		t.Fatal(err)
	}
	var d description
	if err := yaml.Unmarshal(text, &d); err != nil {
		t.Fatal(err)
	}
	return d
}

// fields sees through lists, which the description often gives as single objects.
func (d description) fields(s schema) map[string]schema {
	switch {
	case s.Ref != "":
		return d.fields(d.Components.Schemas[path.Base(s.Ref)])
	case s.Items != nil:
		return d.fields(*s.Items)
	}
	return s.Properties
}

// unknownFields lists those in a reply that its schema lacks.
func (d description) unknownFields(reply any, s schema) (unknown []string) {
	if list, ok := reply.([]any); ok {
		for _, item := range list {
			unknown = append(unknown, d.unknownFields(item, s)...)
		}
	}
	known := d.fields(s)
	given, _ := reply.(object)
	for name, value := range given {
		field, ok := known[name]
		if !ok && known != nil {
			unknown = append(unknown, name)
		}
		unknown = append(unknown, d.unknownFields(value, field)...)
	}
	return unknown
}

func (d description) parameters(o operation) (names []string) {
	for _, p := range o.Parameters {
		names = append(names, p.Name)
	}
	for name := range d.fields(o.RequestBody.Content["application/json"].Schema) {
		names = append(names, name)
	}
	return names
}

// Descriptions before 2026 leave out notes and discussions, and name their
// parameters otherwise. The test with glab covers those.
func (r route) described() bool {
	aboutNotes := strings.Contains(r.path, "/discussions") || strings.Contains(r.path, "/notes")
	return r.path != graphQLPath && (!aboutNotes || strings.Contains(r.path, "award_emoji"))
}

func TestEveryRouteAndFieldIsInGitLabsDescription(t *testing.T) {
	d := readDescription(t)
	f := newFixture(t)
	f.RequestReview("reviewer")
	f.Approve("other")
	f.SetJob(Job{Name: "test", Status: "failed"})
	f.SetJob(Job{Name: "deploy", Status: "success", Bridge: true})
	f.Comment("other", "Hello")
	note := f.Discussions()[0].Notes[0].ID
	f.Award("other", note, "eyes")
	f.draft("A draft", f.at(0, 3))
	fill := strings.NewReplacer(
		"{id}", fmt.Sprint(f.Project.ID), "{merge_request_iid}", "1", "{version_id}", "1", "{sha}", f.Head(), "{file_path}", "cart.txt", "{note_id}", fmt.Sprint(note),
		"{pipeline_id}", fmt.Sprint(f.headPipeline().id), "{job_id}", fmt.Sprint(f.headPipeline().jobs[0].id))
	queries := map[string]string{
		"merge_base": "?refs[]=main&refs[]=" + f.Branch, "compare": "?from=main&to=" + f.Branch,
		"tree": "?ref=" + f.Head(), "raw": "?ref=" + f.Head(),
	}
	for _, r := range fakehost.Filter(routes(), route.described) {
		node, ok := d.Paths[r.path][strings.ToLower(r.method)]
		var o operation
		if err := node.Decode(&o); !ok || err != nil {
			t.Errorf("%s is not described: %v", r.name(), err)
			continue
		}
		for name := range strings.FieldsSeq(r.parameters) {
			if !slices.Contains(d.parameters(o), name) {
				t.Errorf("%s has no parameter %s", r.name(), name)
			}
		}
		// The description wrongly says that closes_issues gives notes.
		if r.method != http.MethodGet || strings.HasSuffix(r.path, "closes_issues") {
			continue
		}
		var reply any
		_ = json.Unmarshal([]byte(f.expect(http.StatusOK, r.method, fill.Replace(r.path)+queries[path.Base(r.path)], nil)), &reply) // a file is no JSON
		if unknown := d.unknownFields(reply, o.Responses["200"].Content["application/json"].Schema); len(unknown) > 0 {
			t.Errorf("%s gives fields that GitLab lacks: %v", r.name(), unknown)
		}
	}
}
