package pane

import (
	"strings"
	"testing"
)

func TestWhatWouldRunABriefIsToldFromAnAgent(t *testing.T) {
	for _, line := range []string{
		"-zsh", "/bin/bash --login", "bash --rcfile /tmp/rc", "bash -s one", "busybox sh", "pwsh -NoExit start.ps1",
		"ssh build.example", "mosh-client -# host", "docker exec -it shop bash", "kubectl exec -it pod -- sh", "sudo -i", "tmux attach",
		"python3.12", "/Library/Python.app/Contents/MacOS/Python -q", "python -i script.py", "python -W ignore", "python -m pdb app.py",
		"/venv/bin/python3 /venv/bin/ipython", "python manage.py shell", "ruby bin/rails console",
		"node", "node -r ./setup.js", "node /usr/bin/ts-node", "deno repl", "php -a",
		"psql shop", "sqlite3 shop.db", "nvim main.go", "less log.txt", "sh -c ssh build.example",
	} {
		if !takesCommands(strings.Fields(line)) {
			t.Errorf("%q is taken for an agent", line)
		}
	}
	for _, line := range []string{
		"claude", "2.1.14", "/home/me/.local/share/claude/versions/2.1.14 --resume", "codex fix the shell script", "goose session",
		"node /usr/lib/node_modules/@anthropic-ai/claude-code/cli.js", "node --no-warnings /usr/bin/gemini -i hello",
		"/venv/bin/python3.12 -sP /venv/bin/aider", "python -m aider", "bun /opt/opencode", "bash ./agent.sh", "zsh -ic claude",
	} {
		if takesCommands(strings.Fields(line)) {
			t.Errorf("%q is refused", line)
		}
	}
}

func TestOnlyAWrappersChildrenCount(t *testing.T) {
	for name, tc := range map[string]struct{ processes, want string }{
		"a script that logs in elsewhere": {"10 1 10 bash ./dev.sh\n11 10 10 ssh build.example", "ssh"},
		"a REPL behind two launchers":     {"10 1 10 npm exec tsx\n11 10 10 sh -c start\n12 11 10 node", "node"},
		"the end of a pipeline":           {"10 1 10 cat\n11 1 10 psql shop", "psql"},
		"an agent with tools of its own":  {"10 1 10 uvx aider\n11 10 10 python /bin/aider\n12 11 10 docker run -i tools", ""},
		"the shell behind an agent":       {"1 0 1 -zsh\n10 1 10 claude", ""},
	} {
		if got := parseJob(tc.processes, "10").prompt(); got != tc.want {
			t.Errorf("%s: the prompt is %q, want %q", name, got, tc.want)
		}
	}
}
