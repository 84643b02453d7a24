package analysis

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/review/lint"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// ImportOptions say which report to read, and how.
type ImportOptions struct {
	File string // or "-" for standard input
	// Tool takes the place of the name in the report.
	Tool string
	// All keeps the results outside the change too.
	All bool
	// Partial says that the tool read only some files, so nothing is closed.
	Partial bool
	// AllowEmpty says that no output at all means a clean run.
	AllowEmpty bool
}

// An ImportResult says what became of one tool's results.
type ImportResult struct {
	Tool string `json:"tool"`
	// Added are new findings, and Known results that a finding already stood for.
	Added int `json:"added"`
	Known int `json:"known"`
	// Addressed counts the tool's earlier findings that it no longer reports.
	Addressed int `json:"addressed"`
	// Outside counts results left out for lying outside the change.
	Outside int `json:"outside"`
	// Unplaced counts results on no file or line here, and Example names one.
	Unplaced int    `json:"unplaced"`
	Example  string `json:"-"`
	// Partial is set when the report was no evidence that anything is fixed.
	Partial bool `json:"partial"`
	Blank   bool `json:"-"`
}

// Import adds the results of a SARIF, rdjson or rdjsonl report to a synced
// session's findings. A report with a fault anywhere adds nothing.
func Import(ctx context.Context, s *app.Session, o ImportOptions) ([]ImportResult, error) {
	input, label, err := app.OpenInput(s.App.Stdin, o.File)
	if err != nil {
		return nil, fmt.Errorf("read the report: %w", err)
	}
	defer input.Close()
	reports, err := lint.Parse(input, o.Tool)
	var placed []placedReport
	if err == nil {
		placed, err = placeReports(ctx, s, reports, workingDir(s), o)
	}
	if err != nil {
		return nil, fmt.Errorf("nothing was imported: %s: %w", label, err)
	}
	results := make([]ImportResult, len(placed))
	for i, p := range placed {
		results[i], err = importPlaced(ctx, s, p)
		if err != nil {
			return nil, err
		}
	}
	return results, nil
}

// A placedReport is ready to be merged.
type placedReport struct {
	record.Report
	result ImportResult
}

// placeReports anchors every report before any is stored. The tools ran in dir.
func placeReports(ctx context.Context, s *app.Session, reports []lint.Report, dir string, o ImportOptions) ([]placedReport, error) {
	snapshot, err := s.Source.Snapshot(ctx)
	if err != nil {
		return nil, err
	}
	known, err := record.Get(ctx, s.Record, (*store.Tx).Findings)
	if err != nil {
		return nil, err
	}
	project := lintProject(ctx, s, dir)
	var placed []placedReport
	for _, r := range reports {
		mayHaveCrashed := r.Blank && !o.AllowEmpty
		r.Partial = r.Partial || o.Partial || mayHaveCrashed
		// A finding that has drifted off the diff is not fixed while it is reported.
		earlier := reportedBefore(known, r.Tool)
		p, err := r.Place(snapshot, project, func(path, rule string) bool { return o.All || earlier[ruleInFile{path, rule}] != nil })
		if err != nil {
			return nil, err
		}
		wanted := slices.DeleteFunc(slices.Clone(p.Outside), func(f model.Finding) bool { return !o.All && !earlier.holds(f) })
		placed = append(placed, placedReport{
			record.Report{Source: model.FromImport, Origin: r.Tool, Found: append(p.Inside, wanted...), Read: p.Read},
			ImportResult{
				Tool: r.Tool, Outside: p.LeftOut + len(p.Outside) - len(wanted), Unplaced: p.Unplaced, Example: p.Example,
				Partial: r.Partial, Blank: r.Blank,
			},
		})
	}
	return placed, nil
}

type ruleInFile struct{ path, rule string }

// reportedPlaces says where one tool's findings are.
type reportedPlaces map[ruleInFile][]model.Anchor

func reportedBefore(known []model.Finding, tool string) reportedPlaces {
	places := reportedPlaces{}
	for _, f := range known {
		if f.Source == model.FromImport && f.Origin == tool {
			key := ruleInFile{f.Anchor.Path, f.Rule}
			places[key] = append(places[key], f.Anchor)
		}
	}
	return places
}

func (p reportedPlaces) holds(f model.Finding) bool {
	return slices.ContainsFunc(p[ruleInFile{f.Anchor.Path, f.Rule}], func(a model.Anchor) bool {
		return a.StartLine <= f.Anchor.Line && f.Anchor.StartLine <= a.Line
	})
}

func importPlaced(ctx context.Context, s *app.Session, p placedReport) (ImportResult, error) {
	before, err := record.Get(ctx, s.Record, (*store.Tx).Findings)
	if err != nil {
		return p.result, err
	}
	p.result.Added, err = mergeReport(ctx, s, p.Report)
	if err != nil {
		return p.result, err
	}
	p.result.Known = len(p.Found) - p.result.Added

	// One that an applied suggestion closed first counts when the tool agrees.
	evidence := map[string]string{}
	for _, f := range before {
		evidence[f.ID] = f.Evidence
	}
	after, err := record.Get(ctx, s.Record, (*store.Tx).Findings)
	for _, f := range after {
		if was, known := evidence[f.ID]; known && f.Status == model.Addressed && f.Evidence != was {
			p.result.Addressed++
		}
	}
	return p.result, err
}

// lintProject lists what a report's paths may mean: the changed files and, where
// they can be had, all the others.
func lintProject(ctx context.Context, s *app.Session, dir string) lint.Project {
	project := lint.Project{Files: map[string]bool{}, Dir: dir}
	if repo, err := s.App.Repo(); err == nil {
		project.Root = repo.Root
	}
	if tree := s.Source.Tree(model.Right); tree != nil {
		paths, _ := tree.Paths(ctx) // without them, results elsewhere count as unplaced
		for _, path := range paths {
			project.Files[path] = true
		}
	}
	for _, file := range s.Source.Change().Files {
		project.Files[file.Path] = true
	}
	return project
}

// workingDir is the user's folder within the checkout, or empty.
func workingDir(s *app.Session) string {
	repo, repoErr := s.App.Repo()
	dir, err := os.Getwd()
	if repoErr != nil || err != nil {
		return ""
	}
	dir, _ = filepath.EvalSymlinks(dir) // Rel fails on the empty result
	relative, _ := filepath.Rel(repo.Root, dir)
	return filepath.ToSlash(relative)
}
