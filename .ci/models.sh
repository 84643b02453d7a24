# shellcheck shell=bash
# Provides the real models, and names them to the tests in GRIPPY_TEST_* variables.

# start_ollama serves on a free loopback port until the calling shell exits.
start_ollama() {
  local port
  port=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
  export OLLAMA_HOST=127.0.0.1:$port GRIPPY_TEST_OLLAMA=http://127.0.0.1:$port
  mkdir -p "$CI_CACHE/models"
  HOME=$CI_CACHE/models OLLAMA_MODELS=$CI_CACHE/models/ollama OLLAMA_NO_CLOUD=1 \
    ollama serve >"$CI_CACHE/ollama.log" 2>&1 &
  ollama_pid=$!
  trap 'kill "$ollama_pid"; wait "$ollama_pid" || true' EXIT

  for _ in $(seq 120); do
    ollama list >/dev/null 2>&1 && return
    sleep 0.5
  done
  cat "$CI_CACHE/ollama.log"
  echo "Ollama did not start" >&2
  return 1
}

# provide VARIABLE KIND REPOSITORY NAME makes a model unless it is there, and
# exports its name. If it cannot be downloaded, the tests that need it skip.
provide() {
  local variable=$1 kind=$2 repository=$3 name=$4 status=0 unavailable=3
  if ! { [ -f "$name" ] || ollama show "$name" >/dev/null 2>&1; }; then
    HF_HOME=$CI_CACHE/models/hub HF_HUB_DISABLE_PROGRESS_BARS=1 \
      "$CI_CACHE/python/bin/python" .ci/models.py "$kind" "$repository" "$name" || status=$?
  fi
  case $status in
    0) export "$variable=$name" ;;
    "$unavailable") echo "SKIPPING the tests that need $repository: it cannot be downloaded" ;;
    *) return "$status" ;;
  esac
}

prepare_models() {
  provide GRIPPY_TEST_MODEL ollama HuggingFaceTB/SmolLM2-135M-Instruct smollm2:135m
  provide GRIPPY_TEST_EMBEDDING_MODEL ollama sentence-transformers/all-MiniLM-L6-v2 all-minilm
  provide GRIPPY_TEST_WHISPER_MODEL whisper openai/whisper-tiny "$CI_CACHE/models/ggml-tiny.bin"
}
