#!/usr/bin/env python3
"""Make a git repository of 100,000 Go files at DIR, in which to time lookups.

Settle is defined in the last file and called in every 2,000th.
"""

import subprocess
import sys
from collections.abc import Iterator

FILES = 100_000
FILES_PER_PACKAGE = 50

MAIN = """package main

import (
\t"example.com/big/pkg/p0007"
\t"example.com/big/zbank"
)

func main() {
\tjob := p0007.Job350{}
\tzbank.Settle(job.Apply(1))
}
"""


def source(n: int) -> str:
    settles = n % 2000 == 1999
    text = f"package p{n // FILES_PER_PACKAGE:04}\n\n"
    if settles:
        text += f'import "example.com/big/zbank"\n\nfunc pay{n}() {{ zbank.Settle({n}) }}\n\n'
    text += f"type Job{n} struct{{ total int }}\n\nfunc (j Job{n}) Apply(x int) int {{ return j.step0(x) }}\n"
    for step in range(8):
        text += (
            f"\n// step{step} weighs one part of the job.\nfunc (j Job{n}) step{step}(x int) int {{\n"
            f"\tif x > {n * 31 % 977 + step} {{\n\t\treturn j.total - x\n\t}}\n\treturn j.total + {step}\n}}\n"
        )
    return text


def files() -> Iterator[tuple[str, str]]:
    yield "go.mod", "module example.com/big\n"
    yield "app/main.go", MAIN
    for n in range(FILES):
        yield f"pkg/p{n // FILES_PER_PACKAGE:04}/job{n}.go", source(n)
    yield "zbank/bank.go", "package zbank\n\nfunc Settle(amount int) {}\n"


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    folder = sys.argv[1]
    subprocess.run(["git", "init", "-q", "-b", "main", folder], check=True)
    stream = "commit refs/heads/main\ncommitter Bench <bench@example.com> 0 +0000\ndata 5\nStart\n"
    stream += "".join(f"M 644 inline {path}\ndata {len(text)}\n{text}\n" for path, text in files())
    subprocess.run(["git", "-C", folder, "fast-import", "--quiet", "--depth=0"], input=stream, text=True, check=True)
    subprocess.run(["git", "-C", folder, "reset", "-q", "--hard"], check=True)


if __name__ == "__main__":
    main()
