#!/usr/bin/env python3
"""Ask a language server where a sample of a clone's calls are defined.

    bench/definitions.py CLONE .go 1000 gopls > CLONE.jsonl
    bench/definitions.py CLONE .py 1000 pyright-langserver --stdio > CLONE.jsonl

Each line is one call whose definition is in the clone. docs/measurements.md says
how to score `find` against them.
"""

import itertools
import json
import random
import re
import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple

CALL = re.compile(r"\b[A-Za-z_]\w*(?=\()")
CALLS_PER_FILE = 40
LANGUAGES = {".go": "go", ".py": "python"}
# Keeps gopls from checking every file that is opened.
QUIET = {"diagnosticsDelay": "1h", "diagnosticsTrigger": "Save", "staticcheck": False}
# The same for pyright: a client that can ask for diagnostics gets none unasked.
CAPABILITIES = {"textDocument": {"diagnostic": {"dynamicRegistration": True}}}


class Call(NamedTuple):
    """A name before a bracket. Lines and columns count from 1."""

    path: str
    line: int
    column: int
    name: str


class Server:
    """A language server on standard input and output."""

    def __init__(self, command: list[str], root: Path) -> None:
        self.process = subprocess.Popen(command, cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.last_id = 0
        folder = {"uri": root.as_uri(), "name": root.name}
        where = {"rootUri": root.as_uri(), "workspaceFolders": [folder]}
        self.ask("initialize", {**where, "capabilities": CAPABILITIES, "initializationOptions": QUIET})
        self.send({"method": "initialized", "params": {}})
        self.send({"method": "workspace/didChangeConfiguration", "params": {"settings": {}}})

    def send(self, message: dict[str, Any]) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def receive(self) -> Any:
        assert self.process.stdout
        length = 0
        while header := self.process.stdout.readline().strip():
            if header.lower().startswith(b"content-length:"):
                length = int(header.split(b":")[1])
        if length == 0:
            sys.exit("the language server has stopped")
        return json.loads(self.process.stdout.read(length))

    def ask(self, method: str, params: dict[str, Any]) -> Any:
        self.last_id += 1
        self.send({"id": self.last_id, "method": method, "params": params})
        while True:
            message = self.receive()
            if "method" not in message:
                return message.get("result")
            if "id" in message:
                self.send({"id": message["id"], "result": None})


def calls_in(root: Path, path: str) -> list[Call]:
    calls: list[Call] = []
    for number, line in enumerate((root / path).read_text(errors="replace").split("\n"), 1):
        if line.isascii():  # elsewhere the protocol's columns are not bytes
            calls += [Call(path, number, match.start() + 1, match[0]) for match in CALL.finditer(line)]
    return calls


def sample_of(root: Path, paths: list[str], size: int) -> list[Call]:
    """Take some calls from each of a few files, since opening a file is what a server is slow at."""
    rng = random.Random(1)
    sample: list[Call] = []
    for path in rng.sample(paths, len(paths)):
        calls = calls_in(root, path)
        sample += sorted(rng.sample(calls, min(len(calls), CALLS_PER_FILE)))
    return sample[:size]


def definitions_of(call: Call, server: Server, root: Path) -> list[tuple[str, int]]:
    position = {"line": call.line - 1, "character": call.column - 1}
    document = {"uri": (root / call.path).as_uri()}
    places = server.ask("textDocument/definition", {"textDocument": document, "position": position}) or []
    inside = root.as_uri() + "/"
    return [
        (place["uri"].removeprefix(inside), place["range"]["start"]["line"] + 1)
        for place in places
        if place["uri"].startswith(inside)
    ]


def main() -> None:
    if len(sys.argv) < 5:
        sys.exit(__doc__)
    root = Path(sys.argv[1]).resolve()
    ending = sys.argv[2]
    paths = subprocess.check_output(["git", "ls-files", f"*{ending}"], cwd=root, text=True).splitlines()
    sample = sample_of(root, paths, int(sys.argv[3]))
    server = Server(sys.argv[4:], root)
    for path, in_file in itertools.groupby(sample, lambda call: call.path):
        uri = (root / path).as_uri()
        text = (root / path).read_text(errors="replace")
        document = {"uri": uri, "languageId": LANGUAGES[ending], "version": 1, "text": text}
        server.send({"method": "textDocument/didOpen", "params": {"textDocument": document}})
        for call in in_file:
            found = definitions_of(call, server, root)
            if found and (call.path, call.line) not in found:  # not a library's, nor itself a definition
                places = [f"{path}:{line}" for path, line in found]
                print(json.dumps({**call._asdict(), "definitions": places}), flush=True)
        server.send({"method": "textDocument/didClose", "params": {"textDocument": {"uri": uri}}})
    server.process.kill()


if __name__ == "__main__":
    main()
