package lint

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
)

// These types hold the part of SARIF 2.1.0 that a finding needs.
type (
	sarifLog struct {
		Version string
		Runs    []sarifRun
	}
	sarifRun struct {
		Tool struct {
			Driver     sarifComponent
			Extensions []sarifComponent
		}
		Invocations        []sarifInvocation
		OriginalURIBaseIDs map[string]sarifFile
		Artifacts          []struct {
			Location sarifFile
			Roles    []string
		}
		ColumnKind string
		Results    []sarifResult // null or absent when the tool failed to run
	}
	sarifInvocation struct {
		ExecutionSuccessful        *bool
		RuleConfigurationOverrides []struct {
			Descriptor    sarifRuleReference
			Configuration struct{ Level string }
		}
		ToolExecutionNotifications []struct {
			Level     string
			Locations []sarifLocation
		}
	}
	sarifRuleReference struct {
		ID            string
		Index         *int
		ToolComponent struct{ Index *int }
	}
	sarifLocation struct {
		ID               *int
		Message          sarifMessage
		PhysicalLocation struct {
			ArtifactLocation sarifFile
			Region           sarifRegion
		}
	}
	sarifComponent struct {
		Name                 string
		Rules                []sarifRule
		GlobalMessageStrings map[string]sarifMessage
	}
	sarifRule struct {
		ID, HelpURI          string
		MessageStrings       map[string]sarifMessage
		DefaultConfiguration struct{ Level string }
		Properties           struct {
			SecuritySeverity any `json:"security-severity"`
		}
	}
	sarifResult struct {
		RuleID    string
		RuleIndex *int
		Rule      sarifRuleReference

		Provenance                 struct{ InvocationIndex *int }
		Kind, Level, BaselineState string

		Message          sarifMessage
		Locations        []sarifLocation
		RelatedLocations []sarifLocation
		Suppressions     []sarifSuppression
		Fixes            []sarifFix
	}
	sarifSuppression struct{ Status string }
	sarifMessage     struct {
		Text, Markdown, ID string
		Arguments          []string
	}
	sarifFile struct {
		URI, URIBaseID string
		Index          *int
	}
	sarifRegion struct {
		StartLine, StartColumn, EndLine, EndColumn int
		CharOffset, ByteOffset                     *int
		CharLength, ByteLength                     int
		Snippet                                    struct{ Text string }
	}
	sarifFix struct {
		Description     sarifMessage
		ArtifactChanges []struct {
			ArtifactLocation sarifFile
			Replacements     []struct {
				DeletedRegion   sarifRegion
				InsertedContent struct{ Text string }
			}
		}
	}
)

func (l sarifLog) reports() ([]Report, error) {
	if !strings.HasPrefix(l.Version, "2.1") {
		return nil, fmt.Errorf("the SARIF version is %q; ask the linter for 2.1.0", l.Version)
	}
	if l.Runs == nil {
		return nil, errors.New(`this SARIF has no "runs"; the linter may have failed`)
	}
	var reports []Report
	for i, run := range l.Runs {
		report, err := run.report()
		if err != nil {
			return nil, fmt.Errorf("runs[%d].%w", i, err)
		}
		reports = append(reports, report)
	}
	return reports, nil
}

func (run *sarifRun) report() (Report, error) {
	report := Report{Tool: run.Tool.Driver.Name, Partial: run.Results == nil, files: run.filesRead()}
	for _, invocation := range run.Invocations {
		if invocation.ExecutionSuccessful != nil && !*invocation.ExecutionSuccessful {
			report.Partial = true
		}
		run.noteFailures(&report, invocation)
	}
	levels := run.overriddenLevels()
	rules := map[string]sarifRule{}
	for _, component := range append(run.Tool.Extensions, run.Tool.Driver) {
		for _, rule := range component.Rules {
			rules[rule.ID] = rule
		}
	}
	for i, found := range run.Results {
		if !found.isProblem() {
			continue
		}
		id := run.ruleID(found)
		rule := rules[id]
		if level := levels[ruleInInvocation{id, run.invocationOf(found)}]; level != "" {
			rule.DefaultConfiguration.Level = level
		}
		r, err := run.result(found, rule)
		if err != nil {
			return Report{}, fmt.Errorf("results[%d]: %w", i, err)
		}
		report.results = append(report.results, r)
	}
	return report, nil
}

// noteFailures takes in the errors that a tool met. One on no file may have hit any.
func (run *sarifRun) noteFailures(report *Report, invocation sarifInvocation) {
	for _, notice := range invocation.ToolExecutionNotifications {
		if notice.Level != "error" {
			continue
		}
		report.Partial = report.Partial || len(notice.Locations) == 0
		for _, location := range notice.Locations {
			report.unread = append(report.unread, run.path(location.PhysicalLocation.ArtifactLocation))
		}
	}
}

type ruleInInvocation struct {
	rule       string
	invocation int
}

// overriddenLevels holds the levels that the tool was run with in place of its own.
func (run *sarifRun) overriddenLevels() map[ruleInInvocation]string {
	levels := map[ruleInInvocation]string{}
	for i, invocation := range run.Invocations {
		for _, override := range invocation.RuleConfigurationOverrides {
			levels[ruleInInvocation{run.ruleID(sarifResult{Rule: override.Descriptor}), i}] = override.Configuration.Level
		}
	}
	return levels
}

// invocationOf is -1 for a result that names none of several.
func (run *sarifRun) invocationOf(r sarifResult) int {
	switch {
	case r.Provenance.InvocationIndex != nil:
		return *r.Provenance.InvocationIndex
	case len(run.Invocations) == 1:
		return 0
	}
	return -1
}

// filesRead lists the files that the run says it analysed. ESLint lists them
// all without saying so; other tools list only those with a result.
func (run *sarifRun) filesRead() []string {
	var files []string
	for _, artifact := range run.Artifacts {
		if slices.Contains(artifact.Roles, "analysisTarget") || strings.EqualFold(run.Tool.Driver.Name, "eslint") {
			files = append(files, run.path(artifact.Location))
		}
	}
	return files
}

func (r sarifResult) isProblem() bool {
	suppressed := slices.ContainsFunc(r.Suppressions, func(s sarifSuppression) bool { return s.Status == "" || s.Status == "accepted" })
	passed := r.Kind == "pass" || r.Kind == "notApplicable"
	return !suppressed && !passed && r.BaselineState != "absent"
}

func (run *sarifRun) ruleID(r sarifResult) string {
	component, isExtension := element(run.Tool.Extensions, r.Rule.ToolComponent.Index)
	if !isExtension {
		component = run.Tool.Driver
	}
	indexed, _ := element(component.Rules, cmp.Or(r.RuleIndex, r.Rule.Index))
	return cmp.Or(indexed.ID, r.RuleID, r.Rule.ID)
}

func element[T any](list []T, index *int) (item T, ok bool) {
	if index == nil || *index < 0 || *index >= len(list) {
		return item, false
	}
	return list[*index], true
}

func (run *sarifRun) result(found sarifResult, rule sarifRule) (r result, err error) {
	r = result{rule: cmp.Or(found.RuleID, found.Rule.ID, rule.ID), link: rule.HelpURI, message: run.message(found.Message, rule)}
	r.arguments = found.Message.Arguments
	if len(found.Locations) > 0 {
		location := found.Locations[0].PhysicalLocation
		r.path = run.path(location.ArtifactLocation)
		r.at = location.Region.region()
		r.extent = location.Region.extent()
		r.related = run.related(slices.Concat(found.RelatedLocations, found.Locations[1:]), rule)
	}
	r.fix.unit = run.columnUnit()
	if len(found.Fixes) > 0 { // any others are alternatives
		r.fix = run.fix(found.Fixes[0], r.path)
	}
	level := cmp.Or(found.Level, rule.DefaultConfiguration.Level)
	if found.Level == "" && cmp.Or(found.Kind, "fail") != "fail" {
		level = "none"
	}
	r.severity, err = severityOf(level)
	if err != nil {
		return r, err
	}
	if score, err := strconv.ParseFloat(fmt.Sprint(rule.Properties.SecuritySeverity), 64); err == nil && score > 0 {
		r.severity = severityOfScore(score)
		r.security = true
	}
	return r, r.check()
}

// severityOfScore uses the bands of CVSS, as GitHub's code scanning does.
func severityOfScore(score float64) model.Severity {
	switch {
	case score >= 9:
		return model.Critical
	case score >= 7:
		return model.High
	case score >= 4:
		return model.Medium
	}
	return model.Low
}

func (run *sarifRun) message(m sarifMessage, rule sarifRule) string {
	return cmp.Or(m.Text, rule.MessageStrings[m.ID].Text, run.Tool.Driver.GlobalMessageStrings[m.ID].Text, m.Markdown)
}

// filled puts arguments in the place of a message's {0}, {1} and so on.
func filled(text string, arguments []string) string {
	if len(arguments) == 0 {
		return text
	}
	pairs := []string{"{{", "{", "}}", "}"}
	for i, argument := range arguments {
		pairs = append(pairs, "{"+strconv.Itoa(i)+"}", safetext.Shorten(argument, maxTitleBytes))
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

// path joins a file's name to the folders that it is relative to.
func (run *sarifRun) path(file sarifFile) string {
	if artifact, ok := element(run.Artifacts, file.Index); ok && file.URI == "" {
		file = artifact.Location
	}
	const deepest = 8 // the bases may refer to each other in a circle
	uri := file.URI
	for range deepest {
		file = run.OriginalURIBaseIDs[file.URIBaseID]
		if file.URI == "" || uri == "" {
			continue
		}
		if len(file.URI)+len(uri) < maxPathBytes && !isAbsolute(cleanPath(uri)) {
			uri = strings.TrimSuffix(file.URI, "/") + "/" + uri
		}
	}
	return uri
}

func (r sarifRegion) region() region {
	return region{r.StartLine, r.StartColumn, cmp.Or(r.EndLine, r.StartLine), r.EndColumn}
}

// extent is nil unless the region has an offset. SARIF writes -1 for none.
func (r sarifRegion) extent() *extent {
	switch {
	case r.CharOffset != nil && *r.CharOffset >= 0:
		return &extent{offset: *r.CharOffset, length: r.CharLength}
	case r.ByteOffset != nil && *r.ByteOffset >= 0:
		return &extent{offset: *r.ByteOffset, length: r.ByteLength, bytes: true}
	}
	return nil
}

func (run *sarifRun) related(locations []sarifLocation, rule sarifRule) (places []related) {
	for _, location := range locations {
		at := location.PhysicalLocation
		if path := run.path(at.ArtifactLocation); path != "" {
			message := filled(run.message(location.Message, rule), location.Message.Arguments)
			places = append(places, related{location.ID, path, at.Region.StartLine, at.Region.extent(), message})
		}
	}
	return places
}

func (run *sarifRun) columnUnit() unit {
	if run.ColumnKind == "unicodeCodePoints" {
		return codePoints
	}
	return columnUnit(run.Tool.Driver.Name, utf16Units)
}

// fix has no edits unless all of them lie in the result's own file.
func (run *sarifRun) fix(from sarifFix, path string) fix {
	f := fix{unit: run.columnUnit(), description: from.Description.Text}
	for _, change := range from.ArtifactChanges {
		if cleanPath(run.path(change.ArtifactLocation)) != cleanPath(path) {
			return fix{unit: f.unit, description: cmp.Or(f.description, "it changes other files too.")}
		}
		for _, r := range change.Replacements {
			at := r.DeletedRegion
			f.edits = append(f.edits, edit{at: at.region(), extent: at.extent(), text: r.InsertedContent.Text, replaces: at.Snippet.Text})
		}
	}
	return f
}
