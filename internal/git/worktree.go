package git

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/gh-grippy/gh-grippy/model"
)

// TourFile is a note to the reviewer, and no part of a change until it is tracked.
const TourFile = ".grippy-tour.yml"

// addWorkingFiles turns git's listing into the true one: with the untracked
// files, and without those that only look changed.
func (c *Comparison) addWorkingFiles(ctx context.Context, untracked func() ([]string, error)) error {
	paths, err := untracked()
	if err != nil {
		return err
	}
	c.addUntracked(slices.DeleteFunc(slices.Clone(paths), func(name string) bool { return name == TourFile }))
	c.pairMoves(ctx)
	return c.dropUnchanged(ctx)
}

// addUntracked merges sorted paths into the listing and keeps git's order.
func (c *Comparison) addUntracked(paths []string) {
	tracked := c.listed
	c.listed = make([]entry, 0, len(tracked)+len(paths))
	for _, name := range paths {
		info, err := os.Lstat(c.repo.onDisk(name))
		if err != nil || modeOf(info) == "" { // gone again, or a repository of its own
			continue
		}
		for len(tracked) > 0 && tracked[0].Path < name {
			c.listed = append(c.listed, tracked[0])
			tracked = tracked[1:]
		}
		f := model.File{Path: name, Status: model.Added}
		if len(tracked) > 0 && tracked[0].Path == name { // removed from the index, but still on disk
			f = tracked[0].File
			tracked = tracked[1:]
			f.Status = model.Modified
		}
		f.NewMode = modeOf(info)
		c.listed = append(c.listed, entry{File: f, untracked: true})
	}
	c.listed = append(c.listed, tracked...)
}

// dropUnchanged removes the files that git lists only because their dates
// differ from the index. git diff would find that out by rewriting the index.
func (c *Comparison) dropUnchanged(ctx context.Context) error {
	var unsure []model.File
	for _, e := range c.listed {
		if e.Status == model.Modified && e.NewBlob == "" && e.OldMode == e.NewMode {
			unsure = append(unsure, e.File)
		}
	}
	ids, err := c.repo.hashWorking(ctx, unsure)
	c.drop(func(e entry) bool {
		id, hashed := ids[e.Path]
		return hashed && id == e.OldBlob
	})
	return err
}

// hashWorking returns the blob ids that files would get if they were staged.
func (r *Repo) hashWorking(ctx context.Context, files []model.File) (map[string]string, error) {
	ids := make(map[string]string, len(files))
	var regular []string
	var input bytes.Buffer
	for _, f := range files {
		// git hash-object would follow a link.
		if target, err := os.Readlink(r.onDisk(f.Path)); err == nil {
			ids[f.Path] = r.blobID([]byte(filepath.ToSlash(target)))
		} else if f.NewMode != modeSubmodule {
			regular = append(regular, f.Path)
			input.WriteString(`"` + pathEscapes().Replace(f.Path) + "\"\n")
		}
	}
	if len(regular) == 0 {
		return ids, nil
	}
	out, err := r.outputWithInput(ctx, &input, "hash-object", "--stdin-paths")
	for i, id := range strings.Fields(string(out)) {
		ids[regular[i]] = id
	}
	return ids, err
}

var pathEscapes = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)
})

// workingFiles knows which line ends git would give to files on disk.
type workingFiles struct {
	repo *Repo
	// untrackedIDs takes one process, and only if some file has CRLF in it.
	untrackedIDs func() (map[string]string, error)
}

func newWorkingFiles(ctx context.Context, r *Repo, listed []entry) *workingFiles {
	return &workingFiles{r, sync.OnceValues(func() (map[string]string, error) {
		var untracked []model.File
		for _, e := range listed {
			if e.untracked {
				untracked = append(untracked, e.File)
			}
		}
		return r.hashWorking(ctx, untracked)
	})}
}

// asCommitted turns CRLF into LF if git will, so that a file does not seem to
// change on every line when it is committed.
func (w *workingFiles) asCommitted(f model.File, content []byte) []byte {
	staged := f.NewBlob
	if staged == "" {
		ids, _ := w.untrackedIDs() // without an id the bytes stay as they are
		staged = ids[f.Path]
	}
	if converted := bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n")); w.repo.blobID(converted) == staged {
		return converted
	}
	return content
}

func (r *Repo) onDisk(name string) string { return filepath.Join(r.Root, filepath.FromSlash(name)) }

// modeOf is git's mode for a file, or "" for what git cannot hold.
func modeOf(info fs.FileInfo) string {
	switch mode := info.Mode(); {
	case mode&fs.ModeSymlink != 0:
		return modeSymlink
	case !mode.IsRegular():
		return ""
	case mode&0o100 != 0:
		return modeExecutable
	}
	return modeFile
}

// readWorking reads a file of the working tree as git does: a link's content is
// its target, and nothing lies beyond a link.
func (r *Repo) readWorking(name string) ([]byte, error) {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if info, err := os.Lstat(r.onDisk(dir)); err != nil || !info.IsDir() {
			return nil, fmt.Errorf("%s: %w", name, fs.ErrNotExist)
		}
	}
	info, err := os.Lstat(r.onDisk(name))
	if err != nil {
		return nil, err
	}
	switch modeOf(info) {
	case "":
		return nil, fmt.Errorf("%s: %w", name, fs.ErrNotExist)
	case modeSymlink:
		target, err := os.Readlink(r.onDisk(name))
		return []byte(filepath.ToSlash(target)), err
	}
	file, err := os.Open(r.onDisk(name))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readContent(file, info.Size())
}
