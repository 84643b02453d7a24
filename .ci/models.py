"""Prepare the small real models that the integration tests run.

models.py ollama REPOSITORY NAME    import into the server at OLLAMA_HOST
models.py whisper REPOSITORY FILE   write a model file for whisper.cpp

Exits with 3 when Hugging Face does not offer the repository.
"""

import hashlib
import http.client
import json
import os
import struct
import sys
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from huggingface_hub import snapshot_download
from huggingface_hub.errors import HfHubHTTPError, LocalEntryNotFoundError
from safetensors.numpy import load_file

UNAVAILABLE = 3

# Ollama does not convert a model's own Jinja template. This is SmolLM2's, with
# tool calls as bare JSON, which a test can force from a tiny model by a schema.
CHAT_TEMPLATE = (
    "{{- if .Tools }}<|im_start|>system\nYou may answer with a call of one of these "
    'functions, as {"name": ..., "arguments": {...}}\n'
    "{{ range .Tools }}{{ .Function }}\n{{ end }}<|im_end|>\n{{ end }}"
    "{{- range .Messages }}<|im_start|>{{ .Role }}\n{{ .Content }}"
    '{{ if .ToolCalls }}{{ range .ToolCalls }}{"name": "{{ .Function.Name }}", '
    '"arguments": {{ .Function.Arguments }}}{{ end }}{{ end }}<|im_end|>\n'
    "{{ end }}<|im_start|>assistant\n"
)

# How the Transformers names of Whisper's tensors become OpenAI's, in order.
WHISPER_NAMES = [
    ("model.", ""),
    ("layers.", "blocks."),
    ("self_attn_layer_norm", "attn_ln"),
    ("encoder_attn_layer_norm", "cross_attn_ln"),
    ("final_layer_norm", "mlp_ln"),
    ("self_attn", "attn"),
    ("encoder_attn", "cross_attn"),
    ("q_proj", "query"),
    ("k_proj", "key"),
    ("v_proj", "value"),
    ("out_proj", "out"),
    ("fc1", "mlp.0"),
    ("fc2", "mlp.2"),
    ("encoder.layer_norm", "encoder.ln_post"),
    ("decoder.layer_norm", "decoder.ln"),
    ("embed_positions.weight", "positional_embedding"),
    ("embed_tokens", "token_embedding"),
]

WHISPER_SIZES = [
    "vocab_size",
    "max_source_positions",
    "d_model",
    "encoder_attention_heads",
    "encoder_layers",
    "max_target_positions",
    "d_model",
    "decoder_attention_heads",
    "decoder_layers",
    "num_mel_bins",
]


def download(repository: str) -> Path:
    """Return the folder of a repository's weights and configuration."""
    wanted = ["model.safetensors", "*.json"]
    try:
        return Path(snapshot_download(repository, allow_patterns=wanted))
    except (HfHubHTTPError, LocalEntryNotFoundError) as error:
        print(f"cannot get {repository}: {error}", file=sys.stderr)
        sys.exit(UNAVAILABLE)


def read_json(path: Path) -> Any:
    """Return the contents of a JSON file."""
    return json.loads(path.read_text(encoding="utf-8"))


def ollama(method: str, path: str, body: bytes | None = None) -> bool:
    """Send a request to Ollama, and report whether it knew the path."""
    connection = http.client.HTTPConnection(os.environ["OLLAMA_HOST"])
    connection.request(method, path, body)
    response = connection.getresponse()
    if response.status >= 400 and method != "HEAD":
        sys.exit(f"{path}: {response.read().decode()}")
    return response.status < 400


def import_into_ollama(folder: Path, name: str) -> None:
    """Do what `ollama create` does, but keep the subfolders, which it drops."""
    files = {}
    for path in [folder / "model.safetensors", *folder.rglob("*.json")]:
        blob = path.read_bytes()
        digest = "sha256:" + hashlib.sha256(blob).hexdigest()
        if not ollama("HEAD", f"/api/blobs/{digest}"):
            ollama("POST", f"/api/blobs/{digest}", blob)
        files[path.relative_to(folder).as_posix()] = digest
    request: dict[str, Any] = {"model": name, "files": files, "stream": False}
    if "chat_template" in read_json(folder / "tokenizer_config.json"):
        request["template"] = CHAT_TEMPLATE
        # Threads that spin while they wait are far slower on a busy machine.
        request["parameters"] = {"stop": ["<|im_end|>"], "num_thread": 1}
        request["quantize"] = "q8_0"
    ollama("POST", "/api/create", json.dumps(request).encode())


def write_ints(out: BinaryIO, *values: int) -> None:
    """Write little-endian 32-bit integers."""
    out.write(struct.pack(f"<{len(values)}i", *values))


def token_bytes(vocabulary: dict[str, int]) -> list[bytes]:
    """Undo the vocabulary's mapping of unprintable bytes to letters."""
    printable = [*range(0x21, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x100)]
    others = [byte for byte in range(256) if byte not in printable]
    byte_of = {chr(byte): byte for byte in printable}
    byte_of |= {chr(256 + i): byte for i, byte in enumerate(others)}
    tokens = sorted(vocabulary, key=vocabulary.__getitem__)
    return [bytes(byte_of[letter] for letter in token) for token in tokens]


def write_tensor(out: BinaryIO, name: str, data: np.ndarray[Any, Any]) -> None:
    """Write one tensor: weights at half precision, the rest at full."""
    for old, new in WHISPER_NAMES:
        name = name.replace(old, new)
    half = data.ndim > 1 and not name.endswith("positional_embedding")
    if ".conv" in name and name.endswith(".bias"):
        data = data.reshape(-1, 1)
    write_ints(out, data.ndim, len(name), half, *reversed(data.shape))
    out.write(name.encode())
    out.write(data.astype("<f2" if half else "<f4").tobytes())


def write_whisper(folder: Path, destination: Path) -> None:
    """Write a model in the ggml layout that whisper.cpp reads."""
    config = read_json(folder / "config.json")
    preprocessor = read_json(folder / "preprocessor_config.json")
    filters = np.array(preprocessor["mel_filters"], dtype="<f4")
    tokens = token_bytes(read_json(folder / "vocab.json"))
    partial = destination.with_suffix(".partial")
    with partial.open("wb") as out:
        out.write(b"lmgg")
        write_ints(out, *(config[size] for size in WHISPER_SIZES), 1)
        write_ints(out, *filters.shape)
        out.write(filters.tobytes())
        write_ints(out, len(tokens))
        for token in tokens:
            write_ints(out, len(token))
            out.write(token)
        for name, data in load_file(folder / "model.safetensors").items():
            write_tensor(out, name, data)
    partial.replace(destination)


def main() -> None:
    """Run the command line."""
    match sys.argv[1:]:
        case ["ollama", repository, name]:
            import_into_ollama(download(repository), name)
        case ["whisper", repository, file]:
            write_whisper(download(repository), Path(file))
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main()
