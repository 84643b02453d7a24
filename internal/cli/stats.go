package cli

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cli/go-gh/v2/pkg/text"
	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/app/trends"
	"github.com/gh-grippy/gh-grippy/internal/report"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
)

const (
	maxStatsWeeks  = 520
	maxStatsPushes = 100
)

func newStatsCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "stats",
		Short: "Show trends across your reviews",
		Long: `Show where findings gather, which kinds recur for each author, how soon findings
are resolved, and how often you accept each model's. It reads the store alone.
Outside a clone it covers every repository.`,
		Example: `  gh grippy stats
  gh grippy stats --all --weeks 52
  gh grippy stats -R acme/shop --jq '.files[0].path'`,
		Args: cobra.NoArgs,
	}
	out := addOutput(e, cmd)
	flags := cmd.Flags()
	var o trends.Options
	named := flags.StringP("repo", "R", "", "the repository, as `[HOST/]OWNER/REPO`")
	all := flags.Bool("all", false, "cover every repository")
	flags.IntVar(&o.Weeks, "weeks", 12, "look back this `number` of weeks")
	flags.IntVar(&o.Pushes, "pushes", 3, "show the share resolved within up to this `number` of pushes")
	flags.IntVar(&o.Top, "top", 10, "list this `number` of files and authors")
	cmd.MarkFlagsMutuallyExclusive("repo", "all")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		ctx := cmd.Context()
		if err := cmp.Or(within("weeks", o.Weeks, maxStatsWeeks), within("pushes", o.Pushes, maxStatsPushes), within("top", o.Top, math.MaxInt32)); err != nil {
			return err
		}
		a, err := e.app(ctx)
		if err != nil {
			return err
		}
		repository := ""
		if !*all {
			repository, err = a.StatsRepository(ctx, *named)
			if err != nil {
				return err
			}
		}
		o.Now = time.Now().UTC().Truncate(time.Second)
		stats, err := a.Stats(ctx, repository, o)
		if err != nil {
			return err
		}
		return out.print(report.NewStats(repository, stats), func() error { return e.printStats(repository, stats) })
	}
	return cmd
}

func within(flag string, value, most int) error {
	if value < 1 || value > most {
		return fmt.Errorf("--%s is %d; use a number from 1 to %d", flag, value, most)
	}
	return nil
}

func (e *env) printStats(repository string, r trends.Report) error {
	scope := cmp.Or(repositoryName(repository), "all repositories") + ", last " + text.Pluralize(len(r.Weekly), "week")
	if r.Findings == 0 && len(r.Acceptance) == 0 {
		e.tell("No findings in %s. `gh grippy review` looks for some, and --all or --weeks looks further.", scope)
		return nil
	}
	fmt.Fprintf(e.stdout, "%s: %s  %s\n", safetext.Line(scope), text.Pluralize(r.Findings, "finding"), sparkline(r.Weekly, slices.Max(r.Weekly)))
	for _, section := range []struct {
		title  string
		header []string
		rows   [][]string
	}{
		{"Where findings gather", []string{"FILE", "FINDINGS", "OPEN", "BY WEEK"}, fileRows(r.Files, repository == "")},
		{"Recurring kinds", []string{"AUTHOR", "ACCEPTED", "KINDS"}, each(r.Authors, authorRow)},
		{"Resolved", []string{"WITHIN", "SHARE", "FINDINGS"}, each(r.Resolved, resolvedRow)},
		{"Accept rate", []string{"MODEL", "CATEGORY", "RATE", "ACCEPTED"}, acceptanceRows(r.Acceptance)},
	} {
		if len(section.rows) == 0 {
			continue
		}
		fmt.Fprintf(e.stdout, "\n%s\n", section.title)
		if err := e.printTable(section.header, section.rows); err != nil {
			return err
		}
	}
	return nil
}

// repositoryName shortens a git directory to its clone's folder.
func repositoryName(key string) string {
	if filepath.Base(key) == ".git" {
		return filepath.Base(filepath.Dir(key))
	}
	return strings.TrimPrefix(key, "github.com/")
}

// fileRows draws every sparkline to one scale, so that files can be compared.
func fileRows(files []trends.File, withRepository bool) [][]string {
	peak := 0
	for _, f := range files {
		peak = max(peak, slices.Max(f.Weekly))
	}
	return each(files, func(f trends.File) []string {
		if withRepository && f.Repository != "" {
			f.Path = repositoryName(f.Repository) + ":" + f.Path
		}
		return []string{f.Path, fmt.Sprint(bar(float64(f.Findings)/float64(files[0].Findings)), " ", f.Findings), strconv.Itoa(f.Open), sparkline(f.Weekly, peak)}
	})
}

func authorRow(a trends.Author) []string {
	kinds := each(a.Kinds, func(k trends.Kind) string { return fmt.Sprint(k.Category, " ", k.Findings) })
	return []string{a.Login, strconv.Itoa(a.Findings), strings.Join(kinds, ", ")}
}

func resolvedRow(r trends.Resolved) []string {
	pushes := fmt.Sprintf("%d pushes", r.Pushes)
	if r.Pushes == 1 {
		pushes = "1 push"
	}
	return []string{pushes, percentBar(r.Share), fmt.Sprintf("%d of %d", r.Resolved, r.Of)}
}

func acceptanceRows(models []trends.Acceptance) (rows [][]string) {
	for _, m := range models {
		for _, a := range slices.Concat([]trends.Acceptance{m}, m.Categories) {
			rows = append(rows, []string{m.Model, cmp.Or(a.Category, "all"), percentBar(a.Rate), fmt.Sprintf("%d of %d", a.Accepted, a.Accepted+a.Rejected)})
		}
	}
	return rows
}

func percentBar(share float64) string { return fmt.Sprintf("%s %3.0f%%", bar(share), 100*share) }

func bar(share float64) string {
	const width = 10
	filled := int(math.Round(share * width))
	return strings.Repeat("█", filled) + strings.Repeat("░", width-filled)
}

// sparkline draws a dot for none, so that a single finding shows.
func sparkline(counts []int, peak int) string {
	levels := []rune("·▁▂▃▄▅▆▇█")
	top := float64(len(levels) - 1)
	return string(each(counts, func(count int) rune { return levels[int(math.Ceil(top*float64(count)/float64(max(peak, 1))))] }))
}
