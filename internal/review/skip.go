package review

import (
	"path"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/outline"
	"github.com/gh-grippy/gh-grippy/model"
)

// Why a file needs no reading.
const (
	generated = "generated"
	vendored  = "vendored"
	binary    = "binary"
	ignored   = "ignored"
	lockFile  = "lock file"
	submodule = "submodule"
)

const (
	submoduleMode = "160000"
	// headerLines is how far down a file may say that it is generated.
	headerLines = 10
)

var (
	vendorFolders = []string{"vendor", "node_modules", "third_party", "bower_components", "Pods", ".yarn"}
	lockFiles     = []string{
		"go.sum", "go.work.sum", "package-lock.json", "npm-shrinkwrap.json", "yarn.lock", "pnpm-lock.yaml",
		"bun.lock", "deno.lock", "Cargo.lock", "poetry.lock", "uv.lock", "pdm.lock", "Pipfile.lock",
		"Gemfile.lock", "composer.lock", "flake.lock", "mix.lock", "pubspec.lock", "Podfile.lock",
		"Package.resolved", "packages.lock.json", "gradle.lockfile", ".terraform.lock.hcl",
	}
	generatedEndings = []string{
		".min.js", ".min.css", ".js.map", ".css.map", ".pb.go", ".pb.gw.go", ".pb.cc", ".pb.h",
		"_pb2.py", "_pb2_grpc.py", ".g.dart", ".designer.cs",
	}
	// otherCode is what outline cannot read, but is no less text.
	otherCode = []string{
		".sh", ".bash", ".zsh", ".ps1", ".bat", ".rb", ".php", ".pl", ".lua", ".kt", ".scala", ".swift", ".sql",
		".html", ".css", ".vue", ".svelte", ".json", ".yml", ".yaml", ".toml", ".xml", ".tf", ".md",
	}
)

// Skip says why the model does not read a file, if it does not. A file that
// only the change itself makes skippable is Unread. Skip knows more of a file
// once its hunks are loaded.
func (r *Rules) Skip(f model.File) (model.Skip, bool) {
	return r.skip(f, hunkHeader(f, model.Left), hunkHeader(f, model.Right))
}

// skip is Skip given the file's first lines on each side.
func (r *Rules) skip(f model.File, oldHeader, newHeader []string) (model.Skip, bool) {
	skipped := func(reason string) (model.Skip, bool) { return model.Skip{Path: f.Path, Reason: reason}, true }
	unread := func(reason string) (model.Skip, bool) {
		return model.Skip{Path: f.Path, Reason: reason, Unread: true}, true
	}
	reason := r.reasonByName(f.Path)
	markable := r.marked(f.Path, generated, true)
	switch {
	case reason != "" && f.Status == model.Renamed && r.reasonByName(f.OldPath) == "":
		return unread(reason + " only since this change moved it")
	case reason != "":
		return skipped(reason)
	case f.NewMode == submoduleMode, f.OldMode == submoduleMode && f.Status == model.Deleted:
		return skipped(submodule)
	case f.Binary && f.Status != model.Deleted && isCode(f.Path) && !r.marked(f.Path, binary, false):
		return unread("named like code, but shown as binary")
	case f.Binary:
		return skipped(binary)
	case markable && saysGenerated(oldHeader) && (f.Status == model.Deleted || saysGenerated(newHeader)):
		return skipped(generated)
	case markable && saysGenerated(newHeader):
		return unread("generated only by this change's own word")
	case f.Unavailable != "":
		return unread(f.Unavailable)
	}
	return model.Skip{}, false
}

func (r *Rules) reasonByName(file string) string {
	name := path.Base(file)
	inVendor := slices.ContainsFunc(strings.Split(path.Dir(file), "/"), func(folder string) bool {
		return slices.Contains(vendorFolders, folder)
	})
	builtName := slices.ContainsFunc(generatedEndings, func(ending string) bool { return strings.HasSuffix(name, ending) })
	switch {
	case r.Ignores(file):
		return ignored
	case r.marked(file, vendored, inVendor):
		return vendored
	case r.marked(file, generated, builtName):
		return generated
	case slices.Contains(lockFiles, name) && r.marked(file, generated, true):
		return lockFile
	}
	return ""
}

func isCode(file string) bool {
	return outline.Knows(file) || slices.Contains(otherCode, strings.ToLower(path.Ext(file)))
}

// hunkHeader is as much of a file's first lines as its first hunk shows.
func hunkHeader(f model.File, side model.Side) []string {
	if len(f.Hunks) == 0 {
		return nil
	}
	var header []string
	for _, line := range f.Hunks[0].Lines {
		number := line.Number(side)
		if number > headerLines {
			break
		}
		if number > 0 {
			header = append(header, line.Text)
		}
	}
	return header
}

// saysGenerated looks for a comment that opens with one of the usual marks.
func saysGenerated(header []string) bool {
	return slices.ContainsFunc(header[:min(len(header), headerLines)], func(line string) bool {
		line = strings.TrimSpace(line)
		comment := strings.TrimLeft(line, "/*#-<!; \t")
		if comment == line || len(line) > longestLine {
			return false
		}
		comment = strings.ToLower(comment)
		return strings.HasPrefix(comment, "@generated") ||
			strings.Contains(comment, "generated") && strings.Contains(comment, "do not edit")
	})
}
