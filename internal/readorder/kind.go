// Package readorder sorts changed files by kind, and into the order in which
// they are best read. It is pure.
package readorder

import (
	"path"
	"slices"
	"strings"
)

// A Kind says what a file is for.
type Kind string

// The kinds.
const (
	Source    Kind = "source"
	Test      Kind = "test"
	Config    Kind = "config"
	Docs      Kind = "docs"
	Generated Kind = "generated"
)

// Kinds lists the kinds in reading order.
func Kinds() []Kind { return []Kind{Source, Test, Config, Docs, Generated} }

var (
	testFolders = strings.Fields(`test tests __tests__ __mocks__ __snapshots__ testdata test-data test_data fixtures __fixtures__
		spec e2e cypress androidtest unittests`)
	docsFolders = strings.Fields("doc docs documentation man changelog.d .changeset")
	docsEndings = strings.Fields(".md .mdx .markdown .rst .adoc .asciidoc .org .rdoc .pod .txt")
	docsNames   = strings.Fields("readme license licence copying notice authors contributors changelog changes news history contributing")
	pictures    = strings.Fields(".png .jpg .jpeg .gif .svg .webp .pdf .html")

	configEndings = strings.Fields(`.json .jsonc .json5 .yaml .yml .toml .ini .cfg .conf .properties .env .xml .plist .lock .mod .work
		.tf .tfvars .hcl .nix .gradle .cmake .mk .bazel .csproj .fsproj .vcxproj .sln .props .targets .pbxproj .xcconfig
		.gemspec .podspec .dockerfile .config .service`)
	configNames = strings.Fields(`makefile gnumakefile dockerfile containerfile jenkinsfile justfile procfile gemfile rakefile podfile
		pipfile vagrantfile codeowners build workspace cmakelists.txt manifest.in setup.py package.swift meson.build
		build.gradle.kts settings.gradle.kts robots.txt constraints.txt py.typed`)
	scriptEndings = strings.Fields(".js .cjs .mjs .ts .cts .mts")
)

// KindOf tells a file's kind from its path. It never says Generated, which
// takes the repository's rules.
func KindOf(file string) Kind {
	folders := strings.Split(strings.ToLower(path.Dir(file)), "/")
	name := strings.ToLower(path.Base(file))
	ending := path.Ext(name)
	inDocs := slices.ContainsFunc(folders, func(folder string) bool { return slices.Contains(docsFolders, folder) })
	switch {
	case slices.ContainsFunc(strings.Split(path.Dir(file), "/"), isTestFolder), name == "conftest.py":
		return Test
	case isConfig(name, folders):
		return Config
	case slices.Contains(docsEndings, ending), slices.Contains(docsNames, name):
		return Docs
	case subjectOf(file) != stemOf(file):
		return Test
	case inDocs && slices.Contains(pictures, ending):
		return Docs
	}
	return Source
}

func isTestFolder(folder string) bool {
	isTestProject := strings.HasSuffix(folder, "Tests") || strings.HasSuffix(folder, ".Test")
	return isTestProject || slices.Contains(testFolders, strings.ToLower(folder))
}

func isConfig(name string, folders []string) bool {
	ending := path.Ext(name)
	switch {
	case slices.Contains(configNames, name), slices.Contains(configEndings, ending):
		return true
	case ending == ".txt", ending == ".in":
		return strings.Contains(name, "requirements") || slices.Contains(folders, "requirements")
	case slices.Contains(scriptEndings, ending) && strings.HasSuffix(name, ".config"+ending):
		return true
	}
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "dockerfile.")
}

// stemOf is a file's name without its folder and last ending.
func stemOf(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

var testSuffixes = strings.Fields("_test _tests _unittest _spec .test .spec .cy -test Test Tests")

// subjectOf is a test's stem without what marks it as a test.
func subjectOf(file string) string {
	stem := stemOf(file)
	for _, suffix := range testSuffixes {
		if subject, ok := strings.CutSuffix(stem, suffix); ok && subject != "" {
			return subject
		}
	}
	if path.Ext(file) == ".go" {
		return stem
	}
	return strings.TrimPrefix(stem, "test_")
}
