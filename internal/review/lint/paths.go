package lint

import (
	"cmp"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"
)

// maxPathBytes is the longest path that any system allows.
const maxPathBytes = 4096

// A Project is where a report's paths are looked for.
type Project struct {
	// Files holds the paths of the repository, or at least of the change.
	Files map[string]bool
	// Root is the checkout on this machine and Dir the working directory within
	// it. Either may be empty.
	Root, Dir string
}

// cleanPath gives a path or a file: URI one spelling, with forward slashes.
func cleanPath(name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	if scheme, rest, found := strings.Cut(name, ":"); found && strings.EqualFold(scheme, "file") {
		name = rest
	}
	name = path.Clean(name)
	if hasDrive(strings.TrimPrefix(name, "/")) {
		name = strings.TrimPrefix(name, "/")
		name = strings.ToUpper(name[:1]) + name[1:]
	}
	return name
}

func hasDrive(name string) bool   { return len(name) > 2 && name[1:3] == ":/" }
func isAbsolute(name string) bool { return strings.HasPrefix(name, "/") || hasDrive(name) }

// spellings are the paths that a name may stand for. Tools disagree on whether
// to percent-encode, and a real name may hold a percent sign.
func spellings(name string) []string {
	if name == "" || len(name) > maxPathBytes {
		return nil
	}
	if decoded, err := url.PathUnescape(name); err == nil && decoded != name {
		return []string{cleanPath(decoded), cleanPath(name)}
	}
	return []string{cleanPath(name)}
}

// locate maps a report's names to the project's files, and leaves out those
// that are none. The report may come from another machine or folder, so its
// root is taken to be the one that explains the most names.
func (p Project) locate(names []string) map[string]string {
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	var all []string
	for _, name := range names {
		all = append(all, spellings(name)...)
	}
	root := p.likelyRoot(all)
	dir := p.likelyDir(all)

	located := map[string]string{}
	for _, name := range names {
		for _, spelling := range slices.Backward(spellings(name)) {
			file, inside := strings.CutPrefix(spelling, root)
			if !isAbsolute(spelling) {
				file = path.Join(dir, spelling)
				inside = true
			}
			if inside && p.Files[file] {
				located[name] = file
			}
		}
	}
	return located
}

// likelyRoot returns, with its final slash, the folder that absolute names share.
func (p Project) likelyRoot(names []string) string {
	local := strings.TrimSuffix(cleanPath(p.Root), "/") + "/"
	votes := map[string]int{}
	for _, name := range names {
		if !isAbsolute(name) {
			continue
		}
		if strings.HasPrefix(name, local) {
			return local
		}
		for i := range len(name) {
			if name[i] == '/' && p.Files[name[i+1:]] {
				votes[name[:i+1]]++
			}
		}
	}
	if len(votes) == 0 {
		return local
	}
	return slices.MinFunc(slices.Collect(maps.Keys(votes)), func(a, b string) int {
		return cmp.Or(votes[b]-votes[a], len(a)-len(b), strings.Compare(a, b))
	})
}

// likelyDir says whether relative names start at the working directory or the top.
func (p Project) likelyDir(names []string) string {
	votesForDir := 0
	for _, name := range names {
		if p.Files[path.Join(p.Dir, name)] {
			votesForDir++
		}
		if p.Files[name] {
			votesForDir--
		}
	}
	if votesForDir < 0 {
		return ""
	}
	return p.Dir
}
