# shellcheck shell=bash
# Installs what the checks need, and puts it on the PATH.

CI_CACHE=${CI_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/gh-grippy-ci}

# once NAME INSTALLER PACKAGE... fills the folder NAME, unless it holds exactly
# these packages already.
once() {
  local folder=$CI_CACHE/$1 installer=$2
  shift 2
  if [ "$(cat "$folder/.installed" 2>/dev/null)" != "$*" ]; then
    echo "== install $*"
    rm -rf "$folder"
    "$installer" "$folder" "$@"
    echo "$*" >"$folder/.installed"
  fi
}

from_conda_forge() {
  micromamba create --quiet --yes --prefix "$1" --channel conda-forge "${@:2}"
}

from_npm() {
  npm install --silent --ignore-scripts --prefix "$1" "${@:2}"
}

from_pypi() {
  python3 -m venv "$1"
  "$1/bin/pip" install --quiet --disable-pip-version-check "${@:2}"
}

# from_debian PROGRAM... installs the packages of the same names that are missing.
from_debian() {
  local program missing=() as_root=()
  for program; do
    command -v "$program" >/dev/null || missing+=("$program")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  [ "$(id -u)" -eq 0 ] || as_root=(sudo)
  echo "== install ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# link FOLDER PROGRAM... leaves the libraries' own programs off the PATH.
link() {
  local program
  for program in "${@:2}"; do
    ln -sf "$CI_CACHE/$1/bin/$program" "$CI_CACHE/bin/"
  done
}

install_tools() {
  mkdir -p "$CI_CACHE/bin"
  from_debian make tmux espeak-ng sox shellcheck

  once tools from_conda_forge golangci-lint=2.12 goreleaser=2.11 actionlint=1.7 gh=2
  once glab from_conda_forge glab=1.91
  once ollama from_conda_forge 'ollama=0.24.0=cpu*'
  once whisper from_conda_forge whisper.cpp=1.8
  once jujutsu from_conda_forge jujutsu=0.40
  once python from_pypi ruff==0.17.8 mypy==2.5.0 pillow==13.0.0 huggingface_hub==2.8.0 numpy==2.4.6 safetensors==0.8.0
  once azure from_pypi azure-devops==7.1.0b4
  once schema from_npm @octokit/graphql-schema@16

  link tools golangci-lint goreleaser actionlint gh
  link glab glab
  link ollama ollama
  link whisper whisper-cli
  link jujutsu jj
  link python ruff mypy
  export PATH=$CI_CACHE/bin:$PATH
  export GRIPPY_TEST_AZURE_PYTHON=$CI_CACHE/azure/bin/python
  export GRIPPY_TEST_GITHUB_SCHEMA=$CI_CACHE/schema/node_modules/@octokit/graphql-schema/schema.graphql
}

# Without their install scripts, which only link the programs that tests find anyway.
install_agents() {
  command -v ip >/dev/null || from_debian iproute2
  once agents from_npm @anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.4 opencode-ai@1.19.5
}
