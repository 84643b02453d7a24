#!/usr/bin/env python3
"""Make a git repository whose branch `feature` changes about LINES lines of Go against `main`.

Each file has five hunks and 100 changed lines (60 added, 40 removed). The same
LINES always gives the same commits.
"""

from __future__ import annotations

import argparse
import os
import random
import subprocess
import time
from pathlib import Path

MARKER = "FIRSTMARK"
LINES_PER_FILE = 100
FILES_PER_PACKAGE = 20
FUNCTIONS_PER_FILE = 5

NOUNS = [
    "batch", "cursor", "entry", "ledger", "order", "parcel", "quota", "route", "shard", "ticket", "token", "window",
]  # fmt: skip
VERBS = ["Apply", "Check", "Drain", "Fetch", "Merge", "Queue", "Renew", "Split", "Store", "Trace"]


def before_and_after(rng: random.Random, serial: int) -> tuple[str, str]:
    """Return one function on both branches: 8 lines removed and 12 added, in one hunk."""
    noun, other = rng.sample(NOUNS, 2)
    verb, kind, limit = rng.choice(VERBS), noun.title(), rng.randrange(10, 900)
    name = f"{verb}{kind}{serial}"
    head = f"""
// {name} handles every pending {noun} of one {other}.
func (s *Service) {name}(ctx context.Context, {other}ID string) (int, error) {{
	if {other}ID == "" {{
		return 0, errors.New("{other} id is empty")
	}}
	s.mu.Lock()
	defer s.mu.Unlock()

"""
    old = f"""\
	items, err := s.store.List{kind}(ctx, {other}ID)
	if err != nil {{
		return 0, err
	}}
	done := 0
	for _, item := range items {{
		if item.Size > {limit} {{
			log.Printf("skipping {noun} %s", item.ID)
			continue
		}}
		s.{noun}s[item.ID] = item
		done += 1
	}}
	log.Printf("{verb.lower()}: %d done", done)
"""
    new = f"""\
	pending, err := s.store.List{kind}(ctx, {other}ID, WithLimit({limit * 4}))
	if err != nil {{
		return 0, fmt.Errorf("list {noun}s of %q: %w", {other}ID, err)
	}}
	done := 0
	for i, item := range pending {{
		if item.Size > s.limits.Max{kind} || item.Expired(s.now()) {{
			s.log.Warn("skipping {noun}", "id", item.ID, "index", i)
			s.skipped.Add(1)
			continue
		}}
		// Keep a copy: the store reuses its buffers after {rng.randrange(2, 60)} calls.
		s.{noun}s[item.ID] = item.Clone()
		s.bytes += int64(item.Size)
		done++
	}}
	s.log.Info("{verb.lower()} finished", "{other}", {other}ID, "done", done)
	s.metrics.Observe("{noun}_{verb.lower()}", float64(done))
"""
    tail = f"""\
	if done == 0 {{
		return 0, ErrNo{kind}
	}}
	s.version++
	return done, nil
}}
"""
    return head + old + tail, head + new + tail


def source_file(index: int) -> tuple[str, str, str]:
    """Return the path of a file, its text on main and its text on feature."""
    rng = random.Random(index)
    package = f"p{index // FILES_PER_PACKAGE:04d}"
    path = f"internal/{package}/f{index % FILES_PER_PACKAGE:02d}_{rng.choice(NOUNS)}.go"
    top = f'package {package}\n\nimport (\n\t"context"\n\t"errors"\n\t"fmt"\n\t"log"\n)\n'
    pairs = [before_and_after(rng, index * FUNCTIONS_PER_FILE + n) for n in range(FUNCTIONS_PER_FILE)]
    old = top + "".join(pair[0] for pair in pairs)
    new = top + "".join(pair[1] for pair in pairs)
    if index == 0:
        new = new.replace("\ts.mu.Lock()\n", f"\t// {MARKER}\n\ts.mu.Lock()\n", 1)
    return path, old, new


def data(text: str) -> bytes:
    raw = text.encode()
    return b"data %d\n%s\n" % (len(raw), raw)


def commit(branch: str, when: int, message: str) -> bytes:
    who = f"Bench Author <bench@example.com> {when} +0000"
    return f"commit refs/heads/{branch}\ncommitter {who}\n".encode() + data(message)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dir", metavar="DIR", type=Path, help="a new or empty folder")
    parser.add_argument("lines", metavar="LINES", type=int, help="changed lines, added plus removed")
    args = parser.parse_args()
    if args.lines < 1:
        parser.error("LINES must be at least 1")
    if args.dir.exists() and (not args.dir.is_dir() or any(args.dir.iterdir())):
        parser.error(f"{args.dir} exists and is not an empty folder")

    env = {key: value for key, value in os.environ.items() if not key.startswith("GIT_")}
    env |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}

    def git(*words: str, stdin: bytes = b"") -> None:
        subprocess.run(["git", "-C", str(args.dir), *words], input=stdin, env=env, check=True)

    files = [source_file(index) for index in range(max(1, round(args.lines / LINES_PER_FILE)))]
    stream = [commit("main", 1_700_000_000, "Add the services\n")]
    stream += [f"M 100644 inline {path}\n".encode() + data(old) for path, old, _ in files]
    stream += [commit("feature", 1_700_003_600, "Wrap errors and count skips\n"), b"from refs/heads/main\n"]
    stream += [f"M 100644 inline {path}\n".encode() + data(new) for path, _, new in files]

    args.dir.mkdir(parents=True, exist_ok=True)
    git("init", "--quiet", "--initial-branch=feature")
    git("-c", "fastimport.unpackLimit=0", "fast-import", "--quiet", stdin=b"".join(stream))
    git("reset", "--quiet", "--hard")
    # Until the index is a second newer than a file, git reads that file whole every time.
    time.sleep(1)
    git("status", "--short")
    print(f"{args.dir}: {len(files)} files, {len(files) * LINES_PER_FILE + 1} changed lines")


if __name__ == "__main__":
    main()
