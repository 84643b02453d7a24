package review

import (
	"path"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/codenav/outline"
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
		".env", ".txt", ".ini", ".cfg", ".conf", ".properties", ".cmd", ".psm1", ".ipynb",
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
	deleted := f.Status == model.Deleted
	// The attributes can say that a file is not generated, whatever its header says.
	headerCounts := r.hasAttribute(f.Path, generated, true)
	wasGenerated := headerCounts && saysGenerated(oldHeader)
	isGenerated := headerCounts && saysGenerated(newHeader)
	switch {
	case reason != "" && f.Status == model.Renamed && r.reasonByName(f.OldPath) == "":
		return unread(reason + " only since this change moved it")
	case reason != "":
		return skipped(reason)
	case f.NewMode == submoduleMode, f.OldMode == submoduleMode && deleted:
		return skipped(submodule)
	case f.Binary && !deleted && r.expectsText(f.Path):
		return unread("named like code, but shown as binary")
	case f.Binary:
		return skipped(binary)
	case wasGenerated && (deleted || isGenerated):
		return skipped(generated)
	case isGenerated:
		return unread("generated only by this change's own word")
	case f.Unavailable != "":
		return unread(f.Unavailable)
	}
	return model.Skip{}, false
}

// SkipsPath reports whether a file needs no reading, to go by its path alone.
func (r *Rules) SkipsPath(file string) bool { return r.reasonByName(file) != "" }

func (r *Rules) reasonByName(file string) string {
	name := path.Base(file)
	inVendor := slices.ContainsFunc(strings.Split(path.Dir(file), "/"), func(folder string) bool {
		return slices.Contains(vendorFolders, folder)
	})
	builtName := slices.ContainsFunc(generatedEndings, func(ending string) bool { return strings.HasSuffix(name, ending) })
	switch {
	case r.Ignores(file):
		return ignored
	case r.hasAttribute(file, vendored, inVendor):
		return vendored
	case r.hasAttribute(file, generated, builtName):
		return generated
	case slices.Contains(lockFiles, name) && r.hasAttribute(file, generated, true):
		return lockFile
	}
	return ""
}

// expectsText reports whether a file is named like code, and not marked as binary.
func (r *Rules) expectsText(file string) bool {
	isCode := outline.Knows(file) || slices.Contains(otherCode, strings.ToLower(path.Ext(file)))
	return isCode && !r.hasAttribute(file, binary, false)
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
		line = strings.TrimSpace(withoutMark(line))
		comment := strings.TrimLeft(line, "/*#-<!; \t")
		if comment == line || len(line) > longestLine {
			return false
		}
		comment = strings.ToLower(comment)
		warnsOfEdits := strings.Contains(comment, "generated") && strings.Contains(comment, "do not edit")
		return warnsOfEdits || strings.HasPrefix(comment, "@generated")
	})
}
