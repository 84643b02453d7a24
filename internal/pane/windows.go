package pane

import (
	"context"
	"os"
	"slices"
	"strings"
)

// InTmux reports whether this process runs inside tmux.
func InTmux() bool { return os.Getenv("TMUX") != "" }

// A Candidate is a pane that may hold an agent.
type Candidate struct {
	Pane
	// Name is as in work:1.2, and Dir is where its program works.
	Name, Dir string
}

// Candidates lists the other panes of this tmux that Find would take.
func Candidates(ctx context.Context) ([]Candidate, error) {
	if !InTmux() {
		return nil, nil
	}
	out, err := Pane{}.tmux(ctx, "", "list-panes", "-a", "-F", "#{pane_id} #{session_name}:#{window_index}.#{pane_index}")
	var all []Candidate
	for line := range strings.SplitSeq(out, "\n") {
		id, name, _ := strings.Cut(line, " ")
		listed := slices.ContainsFunc(all, func(c Candidate) bool { return c.ID == id })
		if id == "" || id == os.Getenv("TMUX_PANE") || listed {
			continue
		}
		if p, err := Find(ctx, id); err == nil {
			all = append(all, Candidate{p, name, p.Dir(ctx)})
		}
	}
	return all, err
}

// Dir is where the pane's program works, or empty if tmux cannot tell.
func (p Pane) Dir(ctx context.Context) string {
	dir, _ := p.tmux(ctx, "", "has-session", "-t", p.ID, ";", "display-message", "-p", "-t", p.ID, "#{pane_current_path}")
	return dir
}

// Open runs a program, with no shell, in a new pane beside this process's own.
// It starts in this process's folder, with tmux's variables and those of env.
func Open(ctx context.Context, env []string, program string, args ...string) (Pane, error) {
	split := []string{"split-window", "-h", "-P", "-F", "#{pane_id}"}
	if own := os.Getenv("TMUX_PANE"); own != "" {
		split = append(split, "-t", own)
	}
	dir, err := os.Getwd()
	if err != nil {
		return Pane{}, err
	}
	// tmux expands formats in the folder, and ends its command at a word's last semicolon.
	words := slices.Concat([]string{"-c", strings.ReplaceAll(dir, "#", "##"), "env"}, env, []string{program}, args)
	for i, word := range words {
		if before, found := strings.CutSuffix(word, ";"); found {
			words[i] = before + `\;`
		}
	}
	id, err := Pane{}.tmux(ctx, "", append(split, words...)...)
	return Pane{ID: id}, err
}

// Closed reports whether the pane's program has ended.
func (p Pane) Closed(ctx context.Context) bool {
	dead, err := p.tmux(ctx, "", "has-session", "-t", p.ID, ";", "display-message", "-p", "-t", p.ID, "#{pane_dead}")
	return ctx.Err() == nil && (err != nil || dead == "1")
}
