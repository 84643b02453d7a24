// Command freezeapi writes the public API of the module in the working
// directory as a module of bare declarations, for apidiff to compare with.
// Unlike export data, that reads as text and suits every version of Go.
//
//	freezeapi FOLDER
package main

import (
	"errors"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: freezeapi FOLDER")
	}
	if err := freeze(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func freeze(folder string) error {
	module, err := goList("-m", "-f", "{{.Path}} {{.GoVersion}}")
	if err != nil {
		return err
	}
	packages, err := publicPackages()
	if err != nil {
		return err
	}
	api := &api{module: module[0], files: map[string]*file{}}
	for _, pkg := range packages {
		for _, name := range pkg.Scope().Names() {
			if token.IsExported(name) {
				api.declare(pkg.Scope().Lookup(name))
			}
		}
	}
	for path, file := range api.files {
		source, err := file.source()
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		if err := write(filepath.Join(folder, strings.TrimPrefix(path, api.module), "api.go"), source); err != nil {
			return err
		}
	}
	return write(filepath.Join(folder, "go.mod"), fmt.Appendf(nil, "module %s\n\ngo %s\n", module[0], module[1]))
}

func publicPackages() ([]*types.Package, error) {
	paths, err := goList("-f", `{{if ne .Name "main"}}{{.ImportPath}}{{end}}`, "./...")
	if err != nil {
		return nil, err
	}
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", openExportData)
	var packages []*types.Package
	for _, path := range slices.DeleteFunc(paths, isInternal) {
		pkg, err := compiled.Import(path)
		if err != nil {
			return nil, err
		}
		packages = append(packages, pkg)
	}
	return packages, nil
}

func isInternal(path string) bool { return strings.Contains(path+"/", "/internal/") }

func openExportData(path string) (io.ReadCloser, error) {
	out, err := exec.Command("go", "list", "-export", "-f", "{{.Export}}", path).Output()
	if err != nil {
		return nil, fmt.Errorf("compile %s: %w", path, err)
	}
	return os.Open(strings.TrimSpace(string(out)))
}

// goList returns the words that go list prints.
func goList(args ...string) ([]string, error) {
	cmd := exec.Command("go", append([]string{"list"}, args...)...)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	return strings.Fields(string(out)), err
}

func write(path string, content []byte) error {
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, content, 0o644))
}
