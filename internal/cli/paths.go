package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/hosts"
)

// takePaths lets a command's target be followed by "--" and paths.
func (t *target) takePaths(cmd *cobra.Command) {
	cmd.Use += " [-- PATH...]"
	readTarget := cmd.Args
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		dash := cmd.ArgsLenAtDash()
		onlyTarget := dash == 0 && len(args) == 1 && looksLikeTarget(args[0])
		if dash < 0 || onlyTarget {
			return readTarget(cmd, args)
		}
		t.paths = args[dash:]
		return readTarget(cmd, args[:dash])
	}
}

// looksLikeTarget keeps "-- 482" and "-- A..B" working, as scripts write them.
func looksLikeTarget(arg string) bool {
	_, err := hosts.Sites(nil).ParsePullRequest(arg)
	isPullRequest := !errors.Is(err, hosts.ErrNotAPullRequest)
	climbs := slices.Contains(strings.Split(arg, "/"), "..")
	isRange := strings.Contains(arg, "..") && !climbs && !strings.Contains(arg, "[")
	return isPullRequest || isRange
}

// checkPaths refuses paths that name nothing, lest a slip pass as a clean review.
func checkPaths(s *app.Session) error {
	if paths := s.Paths(); paths != nil && len(paths.Files(s.Source.Change().Files)) == 0 {
		return fmt.Errorf("%s changes no file in %s; `gh grippy diff` without paths shows what it does change", s.Target().Label, paths)
	}
	return nil
}
