#!/usr/bin/env python3
"""Mine regressions from repositories' histories, as cases for the measure of evidence in the prompt.

    bench/mine_evidence.py CLONES OWNER/REPO... > cases.json

A case is a small commit that a later, small commit names as the cause of a fault. What a reviewer
needed to see is taken to be the first old line that the fix had to edit. If the cause did not touch
that line or one near it, the case is not local. Nobody reads or chooses the cases, so some lines
could not have been found by anyone. The output holds places, and none of the repositories' code.
"""

from __future__ import annotations

import argparse
import json
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

BLAME = re.compile(r"(?is)\b(?:regress\w*|introduced|broke\w*|caused|fix(?:es)?)\b.{0,70}?\b([0-9a-f]{7,40})\b")
SOURCE = re.compile(r"\.(go|py|js|ts|rs|java|c|cpp)$")
TEST = re.compile(r"(?i)(^|[/_.])(tests?|spec|docs?|vendor)([/_.]|$)")
NEAR_LINES = 10
MOST_CAUSE_LINES, MOST_FIX_LINES = 150, 12
MOST_LOCAL, MOST_OTHER = 1, 6  # for each repository


@dataclass(frozen=True)
class Line:
    path: str
    number: int
    text: str
    added: bool

    def place(self) -> dict[str, Any]:
        return {"path": self.path, "lines": [self.number, self.number]}


def git(clone: Path, *args: str) -> str:
    return subprocess.run(["git", "-C", clone, *args], check=False, capture_output=True, text=True, errors="replace").stdout


def changed(clone: Path, commit: str) -> list[Line]:
    """The changed lines of the product's code. A removed one has the number of the line that follows."""
    lines: list[Line] = []
    path, number = "", 0
    for text in git(clone, "diff", "-U0", "--no-renames", f"{commit}^", commit).split("\n"):
        if text.startswith("diff --git"):
            path, number = text.split(" b/")[-1], 0
        elif hunk := re.match(r"@@ \S+ \+(\d+)", text):
            number = max(1, int(hunk[1]))
        elif number and text[:1] in ("+", "-") and SOURCE.search(path) and not TEST.search(path):
            lines.append(Line(path, number, text[1:], text[0] == "+"))
            number += text[0] == "+"
    return lines


def is_code(text: str) -> bool:
    return len(text.strip()) >= 15 and not re.match(r"\s*(//|#|/?\*|import |from |use )", text)


def names(text: str) -> set[str]:
    return set(re.findall(r"[A-Za-z_]\w{3,}", text))


def case_of(clone: Path, cause: str, fix: str) -> dict[str, Any] | None:
    mended = changed(clone, fix)
    if not 0 < len(mended) <= MOST_FIX_LINES:
        return None
    touched = changed(clone, cause)
    added = [line for line in touched if line.added and is_code(line.text)]
    if not added or len(touched) > MOST_CAUSE_LINES:
        return None
    for old in (line for line in mended if not line.added and is_code(line.text)):
        texts = git(clone, "show", f"{cause}:{old.path}").split("\n")
        if texts.count(old.text) != 1:
            continue
        need = Line(old.path, texts.index(old.text) + 1, old.text, added=False)
        gaps = [abs(line.number - need.number) for line in touched if line.path == need.path]
        kind = "other-file" if not gaps else "local" if min(gaps) <= NEAR_LINES else "changed-file"
        said = names(" ".join(line.text for line in mended))
        near = [line for line in added if line.path == need.path] if kind == "local" else []
        at = min(near, key=lambda line: abs(line.number - need.number)) if near else max(added, key=lambda line: len(names(line.text) & said))
        return {"id": f"fixed-by-{fix[:7]}", "truth": "fix", "fix": fix, "kind": kind, "at": at.place(), "needs": [need.place()]}
    return None


def mine(clone: Path, repo: str) -> Iterator[dict[str, Any]]:
    room = {True: MOST_LOCAL, False: MOST_OTHER}
    commits = [entry.strip().split(" ", 2) for entry in git(clone, "log", "--no-merges", "--format=%H %P %B%x00").split("\0")]
    parents = {entry[0][:7]: entry[:2] for entry in commits if len(entry) == 3}
    for fix, _, message in (entry for entry in commits if len(entry) == 3):
        blamed = BLAME.search(message)
        if not blamed or blamed[1][:7] not in parents or "revert" in message.lower():
            continue
        cause, base = parents.pop(blamed[1][:7])
        case = case_of(clone, cause, fix)
        if case and room[case["kind"] == "local"]:
            room[case["kind"] == "local"] -= 1
            yield {"id": f"{repo.split('/')[1]}-{cause[:7]}", "repo": repo, "base": base, "head": cause, "cases": [case]}
        if not any(room.values()):
            return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("clones", type=Path, help="holds the repositories as OWNER/REPO or OWNER+REPO/repo")
    parser.add_argument("repos", nargs="+", metavar="OWNER/REPO")
    args = parser.parse_args()
    changes: list[dict[str, Any]] = []
    for repo in args.repos:
        plain = args.clones / repo
        changes += mine(plain if plain.is_dir() else args.clones / repo.replace("/", "+") / "repo", repo)
    print(json.dumps({"prompt_tokens": 6000, "total_tokens_ratio": 1.5, "changes": changes}, indent=1))


if __name__ == "__main__":
    main()
