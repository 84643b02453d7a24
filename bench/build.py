#!/usr/bin/env python3
"""Measure the binary's size and the cost of a cold build, beside those of a commit.

Each is built as a release is, stripped and without cgo, from an empty build cache.
Needs Linux or macOS, Go, git and tar.
"""

from __future__ import annotations

import argparse
import os
import resource
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


@dataclass(frozen=True)
class Build:
    megabytes: float
    cpu_seconds: float


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def check_out(commit: str, folder: Path) -> None:
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, stdout=subprocess.PIPE, check=True)
    subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)


def build_cold(source: Path) -> Build:
    with tempfile.TemporaryDirectory(prefix="grippy-build-") as work:
        binary = Path(work, "gh-grippy")
        env = os.environ | {"GOCACHE": str(Path(work, "cache")), "CGO_ENABLED": "0"}
        # Listing downloads the modules, so that this is not counted.
        listing = ["go", "list", "-buildvcs=false", "-deps", "."]
        subprocess.run(listing, cwd=source, env=env, stdout=subprocess.DEVNULL, check=True)

        before = children_cpu_seconds()
        build = ["go", "build", "-buildvcs=false", "-trimpath", "-ldflags=-s -w", "-o", str(binary), "."]
        subprocess.run(build, cwd=source, env=env, check=True)
        return Build(binary.stat().st_size / 1e6, children_cpu_seconds() - before)


def print_table(commit: str, then: Build, now: Build) -> None:
    print("| | Stripped binary, MB | Cold build, CPU seconds |\n|---|--:|--:|")
    for name, build in (commit, then), ("working tree", now):
        print(f"| {name} | {build.megabytes:.1f} | {build.cpu_seconds:.0f} |")
    print(f"| ratio | {now.megabytes / then.megabytes:.2f} | {now.cpu_seconds / then.cpu_seconds:.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", help="the commit to compare the working tree with")
    commit: str = parser.parse_args().commit

    with tempfile.TemporaryDirectory(prefix="grippy-source-") as folder:
        try:
            check_out(commit, Path(folder))
            print_table(commit, build_cold(Path(folder)), build_cold(ROOT))
        except subprocess.CalledProcessError as error:
            sys.exit(f"{' '.join(error.cmd)} failed")


if __name__ == "__main__":
    main()
