#!/usr/bin/env python3
"""Measure the workbench beside delta, tig and tuicr, and print the tables of docs/measurements.md.

Needs Linux, Go, git, delta and tig; tuicr is measured if it is installed. Run it on an idle machine.
"""

from __future__ import annotations

import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

BENCH = Path(__file__).resolve().parent
DELTA = "git diff main...feature | delta --paging=always"
TIG = "git diff main...feature | tig"
TUICR = "tuicr --no-update-check --revisions main..feature"
FINDINGS = 2000

Result = dict[str, Any]


@dataclass(frozen=True)
class Case:
    name: str
    repository: Path
    command: str


def run(*words: str | Path, cwd: Path | None = None, env: dict[str, str] | None = None) -> None:
    environment = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull} | (env or {})
    subprocess.run(words, cwd=cwd, env=environment, check=True, stdout=subprocess.DEVNULL)


def repository(work: Path, lines: int, name: str = "") -> Path:
    path = work / (name or str(lines))
    if not path.exists():
        run(sys.executable, BENCH / "make_repo.py", path, str(lines))
    return path


def with_long_line(work: Path) -> Path:
    """A change whose first file is one line of a megabyte."""
    path = repository(work, 1000, "long-line")
    (path / "a.js").write_text("/* FIRSTMARK */" + "var a=1;" * (1 << 17) + "\n")
    run("git", "add", "a.js", cwd=path)
    author = ["-c", "user.name=author", "-c", "user.email=author@example.com"]
    run("git", *author, "commit", "--quiet", "--allow-empty", "--message", "Bundle", cwd=path)
    return path


def store_with_findings(work: Path, binary: Path, change: Path) -> Path:
    """A store that holds a finding on two changed lines of each file."""
    store, report = work / "findings", work / "findings.rdjsonl"
    shutil.rmtree(store, ignore_errors=True)
    places = [(path.relative_to(change), line) for path in sorted(change.rglob("*.go")) for line in (20, 25)]
    with report.open("w") as out:
        for number, (path, line) in enumerate(places[:FINDINGS]):
            location = {"path": str(path), "range": {"start": {"line": line}}}
            print(json.dumps({"message": f"Check `err` in case {number}.", "location": location}), file=out)
    run(binary, "import", "--file", report, cwd=change, env={"XDG_DATA_HOME": str(store), "GRIPPY_MODEL": "none"})
    return store


def measure(cases: list[Case], runs: int) -> dict[str, Result]:
    commands = [f"cd {shlex.quote(str(case.repository))} && {case.command}" for case in cases]
    options = ["--runs", str(runs), "--keys", "j*300", "--timeout", "60"]
    done = subprocess.run(
        [sys.executable, BENCH / "first_screen.py", *options, *commands], stdout=subprocess.PIPE, check=False
    )
    results = {case.name: result for case, result in zip(cases, json.loads(done.stdout), strict=True)}
    for name, result in results.items():
        if "error" in result:
            sys.exit(f"{name}: {result['error']}")
    return results


def print_table(results: dict[str, Result]) -> None:
    print("| | First screen, ms | Fastest, ms | Peak memory, MiB | Key, ms | Key p99, ms |\n|---|--:|--:|--:|--:|--:|")
    for name, r in results.items():
        figures = r["median_ms"], r["min_ms"], r["peak_rss_mib"], r["keys"]["median_ms"], r["keys"]["p99_ms"]
        print(f"| {name} | " + " | ".join(f"{figure:.1f}" for figure in figures) + " |")
    print(flush=True)


def beside_peers(work: Path, workbench: str, model: str, runs: int) -> None:
    small, large = repository(work, 1000), repository(work, 100_000)
    checks_only = f"GRIPPY_MODEL=none {workbench}"
    cases = [
        Case("workbench, 1,000 lines", small, checks_only),
        Case("workbench, 100,000 lines", large, checks_only),
        Case("the same with an empty store", large, f"XDG_DATA_HOME=$HOME/$$ {checks_only}"),
        Case("delta, 100,000 lines", large, DELTA),
        Case("tig, 100,000 lines", large, TIG),
    ]
    results = measure(cases, runs)
    print_table(results)
    few, many, _, delta, _ = results.values()
    print(f"First screen: {many['median_ms'] / delta['median_ms']:.2f} x delta's", end=", ")
    print(f"{many['median_ms'] / few['median_ms']:.2f} x that of 1,000 lines.\n")
    if model:
        # Measured apart, since the model's load would fall on the peers too.
        sizes = ("1,000", small), ("100,000", large)
        print_table(measure([Case(f"{n} lines, model running", path, f"{model} {workbench}") for n, path in sizes], 3))


def beside_tuicr(work: Path, workbench: str, runs: int) -> None:
    for lines in (1000, 100_000):
        change = repository(work, lines)
        cases = [
            Case(f"workbench, {lines:,} lines", change, f"GRIPPY_MODEL=none {workbench}"),
            Case(f"tuicr, {lines:,} lines", change, TUICR),
        ]
        results = measure(cases, runs)
        print_table(results)
        ours, theirs = results.values()
        first_screen = ours["median_ms"] / theirs["median_ms"]
        key = ours["keys"]["median_ms"] / theirs["keys"]["median_ms"]
        print(f"First screen: {first_screen:.2f} x tuicr's. Key: {key:.2f} x tuicr's.\n")


def at_scale(work: Path, binary: Path, workbench: str) -> None:
    checks_only, large = f"GRIPPY_MODEL=none {workbench}", repository(work, 100_000)
    store = shlex.quote(str(store_with_findings(work, binary, large)))
    cases = [
        Case("100,000 lines in 1,000 files", large, checks_only),
        Case("the same with 2,000 findings", large, f"XDG_DATA_HOME={store} {checks_only}"),
        Case("500,000 lines in 5,000 files", repository(work, 500_000), checks_only),
        Case("1,000,000 lines in 10,000 files", repository(work, 1_000_000), checks_only),
        Case("a line of 1 MB", with_long_line(work), checks_only),
    ]
    print_table(measure(cases, 3))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=15, help="timed starts of each program (default: %(default)s)")
    parser.add_argument("--scale", action="store_true", help="measure the very large changes instead")
    parser.add_argument("--ollama", nargs=2, metavar=("HOST", "MODEL"), help="also time keys while this model reviews")
    parser.add_argument("--work", type=Path, help="a folder that keeps the repositories between runs")
    args = parser.parse_args()
    if missing := [tool for tool in ("go", "git", "delta", "tig") if not shutil.which(tool)]:
        parser.error(f"install {' and '.join(missing)} first")

    with tempfile.TemporaryDirectory(prefix="grippy-bench-") as temporary:
        work = (args.work or Path(temporary)).resolve()
        binary = work / "gh-grippy"
        run("go", "build", "-ldflags=-s -w", "-o", binary, ".", cwd=BENCH.parent)
        workbench = shlex.quote(str(binary))
        if args.scale:
            at_scale(work, binary, workbench)
        else:
            model = "OLLAMA_HOST={} GRIPPY_MODEL={}".format(*map(shlex.quote, args.ollama)) if args.ollama else ""
            beside_peers(work, workbench, model, args.runs)
            if shutil.which("tuicr"):
                beside_tuicr(work, workbench, args.runs)


if __name__ == "__main__":
    main()
