package codenav

import (
	"path"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/codenav/outline"
)

func folderOf(file string) string { return path.Dir(file) }

// moduleOf is a file's path as an import would spell it.
func moduleOf(file string) string {
	module := strings.TrimSuffix(strings.TrimSuffix(file, path.Ext(file)), ".d")
	switch path.Base(module) {
	case "__init__", "index", "mod":
		return path.Dir(module)
	}
	return module
}

// nearness counts the folders that two paths begin with alike.
func nearness(a, b string) int {
	shared := 0
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		if a[i] == '/' {
			shared++
		}
	}
	return shared
}

// module finds what an import's module is in the repository: a file or, in Go,
// a folder. It is "" for a library's.
func (r *resolver) module(from *outline.Source, module string) string {
	return r.modules.get(path.Ext(from.Path)+" "+folderOf(from.Path)+" "+module, func() (string, error) {
		if from.Language == outline.Go {
			return r.goPackage(from.Path, module), r.ctx.Err()
		}
		return r.moduleFile(from, module), r.ctx.Err()
	})
}

func (r *resolver) moduleFile(from *outline.Source, module string) string {
	if outline.Knows(module) {
		module = moduleOf(module)
	}
	isRelative := strings.HasPrefix(module, ".")
	if isRelative {
		module = path.Join(folderOf(from.Path), module)
	}
	for _, root := range []string{"crate/", "self/", "super/", "super/", "@/", "~/"} {
		module = strings.TrimPrefix(module, root)
	}
	files := r.list(r.ctx)
	best := ""
	for _, p := range files.byStem[path.Base(module)] {
		root, matches := strings.CutSuffix("/"+moduleOf(p), "/"+module)
		switch {
		case !matches, isRelative && root != "", outline.LanguageOf(p).Family() != from.Language.Family():
		case from.Language == outline.Python && root != "" && files.has(root[1:]+"/__init__.py"):
			// In a package, json.py is not what `import json` means.
		case best == "", nearness(p, from.Path) > nearness(best, from.Path), isTestPath(best) && !isTestPath(p):
			best = p
		}
	}
	return best
}

func (r *resolver) goPackage(from, imported string) string {
	root, name := r.goModule(folderOf(from))
	if rest, ok := strings.CutPrefix(imported+"/", name+"/"); ok {
		return path.Join(root, rest)
	}
	// It may be another module of this repository, or vendored.
	files := r.list(r.ctx)
	if vendored := path.Join(root, "vendor", imported); files.byFolder[vendored] != nil {
		return vendored
	}
	for folder := imported; folder != ""; _, folder, _ = strings.Cut(folder, "/") {
		if files.byFolder[folder] == nil {
			continue
		}
		root, name := r.goModule(folder)
		if name == "" || path.Join(name, strings.TrimPrefix(folder, root)) == imported {
			return folder
		}
	}
	return ""
}

// goModule finds the go.mod that a folder is under, and reads the module's name.
func (r *resolver) goModule(folder string) (root, name string) {
	for root = folder; !r.list(r.ctx).has(path.Join(root, "go.mod")); root = path.Dir(root) {
		if root == path.Dir(root) {
			return root, ""
		}
	}
	text, _ := r.text(r.ctx, path.Join(root, "go.mod"))
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 1 && words[0] == "module" {
			return root, strings.Trim(words[1], `"`)
		}
	}
	return root, ""
}

// imported is what one import stands for.
func (r *resolver) imported(from *outline.Source, imp outline.Import) meaning {
	module := r.module(from, imp.Module)
	if imp.Name == "" && module != "" {
		if from.Language == outline.Script { // a default export mostly goes by its own name
			if own := r.exported(module, imp.As); len(own.declarations) > 0 {
				return own
			}
		}
		return meaning{module: module}
	}
	if module != "" && module != from.Path {
		if found := r.exported(module, imp.Name); found.known() {
			return found
		}
	}
	// The name may be a file's: a submodule, or a class.
	if inner := r.module(from, imp.Module+"/"+imp.Name); imp.Name != "" && inner != "" {
		if class := r.topLevel(r.source(r.ctx, inner), imp.Name); class != nil && from.Language != outline.Python {
			return meaning{declarations: class}
		}
		return meaning{module: inner}
	}
	switch from.Language {
	case outline.Go, outline.Python, outline.Java:
		return meaning{external: module == "" && !r.list(r.ctx).partial}
	case outline.Rust:
		if root, _, _ := strings.Cut(imp.Module, "/"); slices.Contains([]string{"std", "core", "alloc"}, root) {
			return external
		}
	}
	return r.anywhere(from, imp.Name, imp.Module)
}

// exported is what a module gives under a name, its own or one that it imports.
func (r *resolver) exported(module, name string) meaning {
	if !r.spend() {
		return meaning{}
	}
	if !outline.Knows(module) {
		return meaning{declarations: r.inFolder(module, outline.Go, "", name)}
	}
	file := r.source(r.ctx, module)
	if own := r.topLevel(file, name); own != nil {
		return meaning{declarations: own}
	}
	return r.throughImports(file, name)
}

func (r *resolver) throughImports(file *outline.Source, name string) meaning {
	for _, imp := range file.Imports {
		if imp.As == name {
			return r.imported(file, imp)
		}
	}
	if file.Language == outline.C { // a header has the prototype, and not the code
		return meaning{}
	}
	for _, imp := range file.Imports {
		if imp.As != outline.Everything {
			continue
		}
		if module := r.module(file, imp.Module); module != "" && module != file.Path {
			if found := r.exported(module, name); len(found.declarations) > 0 {
				return found
			}
		}
	}
	return meaning{}
}
