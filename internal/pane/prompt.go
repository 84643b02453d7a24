package pane

import (
	"path"
	"slices"
	"strings"
)

// Agents are too many to list, and go by such names as "node" or "2.1.14". So
// these lists name what is no agent, and whole command lines are read.
const (
	shells    = "sh ash bash busybox csh dash elvish fish ksh mksh nu oil osh powershell pwsh rc tcsh xonsh yash zsh"
	languages = "bun deno guile julia lua luajit node nodejs perl php pypy python racket ruby tclsh ts-node tsx"
	// consoles take commands whatever their arguments are.
	consoles = "" +
		// Ways to another terminal, where what runs cannot be seen.
		"autossh docker doas et kubectl lxc minicom mosh mosh-client nc nerdctl nsenter oc picocom podman " +
		"rlwrap screen script session-manager-plugin socat ssh sshpass su sudo telnet tmux tsh wsl zellij " +
		// Prompts of languages, debuggers and databases.
		"asyncio beam.smp bpython clj code dlv erl gdb ghc ghci iex ipdb ipython irb jshell lldb ocaml octave pdb pry " +
		"ptpython r sbcl scala utop clickhouse-client cqlsh duckdb ftp litecli mariadb mongo mongosh mycli mysql " +
		"pgcli psql redis-cli sftp sqlcmd sqlite sqlplus usql " +
		// Programs in which every key is a command.
		"emacs emacsclient gh-grippy htop hx k9s kak lazygit less man more nano nvim ranger tig top vi view vim"
	// consoleWords ask any program for its prompt, as in "rails console".
	consoleWords = "console dbshell repl shell ssh tinker"
	// launchers leave the terminal to a program that they start.
	launchers = "gh just make mise npm npx pnpm task time uv uvx yarn"
)

func listed(list, word string) bool { return slices.Contains(strings.Fields(list), word) }

// programName drops a folder, a login shell's dash and a version.
func programName(word string) string {
	return strings.TrimRight(strings.TrimSuffix(strings.TrimPrefix(strings.ToLower(path.Base(word)), "-"), ".exe"), "0123456789.-")
}

// takesCommands reports whether a command line is of a program that takes what is
// typed for commands. An interpreter that was given a script is judged by that.
func takesCommands(command []string) bool {
	if len(command) == 0 {
		return true
	}
	name := programName(command[0])
	arguments := command[1:]
	switch {
	case listed(consoles, name), len(arguments) > 0 && listed(consoleWords, arguments[0]):
		return true
	case listed(shells, name):
		return takesCommands(script(arguments, "-s -o -O -C -NoExit --rcfile --init-file --init-command", ""))
	case listed(languages, name):
		return takesCommands(script(arguments, "-i -a --interactive", "-W -X -r --require --import --loader"))
	}
	return false
}

// script returns what an interpreter was told to run, with its arguments. It is
// empty after an option that leads to a prompt all the same.
func script(arguments []string, promptOptions, valueOptions string) []string {
	for i := 0; i < len(arguments) && !listed(promptOptions, arguments[i]); i++ {
		if listed(valueOptions, arguments[i]) {
			i++
		} else if !strings.HasPrefix(arguments[i], "-") {
			return arguments[i:]
		}
	}
	return nil
}

// A job is the processes in a terminal's foreground, by process id.
type job map[string]process

type process struct {
	parent  string
	command []string
}

// parseJob picks one process group from lines of "pid ppid pgid args".
func parseJob(listing, group string) job {
	processes := job{}
	for line := range strings.Lines(listing) {
		if fields := strings.Fields(line); len(fields) > 3 && fields[2] == group {
			processes[fields[0]] = process{fields[1], fields[3:]}
		}
	}
	return processes
}

// prompt names a program of the job that would obey what is typed, if any would.
func (j job) prompt() (program string) {
	for _, p := range j {
		if j.hasTerminal(p) && takesCommands(p.command) {
			program = max(program, programName(p.command[0]))
		}
	}
	return program
}

// hasTerminal is false for an agent's own tools, which it talks to over pipes.
func (j job) hasTerminal(p process) bool {
	parent, inJob := j[p.parent]
	if !inJob {
		return true
	}
	passesTerminalOn := listed(shells+" "+launchers, programName(parent.command[0]))
	return passesTerminalOn && j.hasTerminal(parent)
}
