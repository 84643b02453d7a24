# Every setting of the first release, none at its default. Add files; never edit this one.
provider: openai
model: team-coder
endpoint: https://models.example.com/v1
api_key_env: TEAM_KEY
forwards_to: gpu.example.com
embedding_model: none
effort: deep
strictness: strict
tools: on
auto_review: always
concurrency: 8
context_tokens: 65536
max_output_tokens: 3000
max_tokens_field: max_tokens
model_timeout: 90s
retry_wait: 6s

theme: light
keys:
  accept: [y, enter]
  reject: n

cache_megabytes: 128
linters:
  ruff: ruff check --output-format "sarif"

github:
  timeout: 1m
  write_interval: 2s
submit:
  min_severity: high
  min_confidence: 0.75
hook:
  block_on: critical
  block_untriaged: true
  timeout: 45s
agent:
  command: [aider, --message-file, "{file}"]
voice:
  record: arecord -f S16_LE -r 16000 {file}
  transcribe: [dictate, "{file}"]
  model: /models/ggml-base.bin
watch:
  notify: [pushed]
  sound: [checks_failing]
  respond_to_changes: true
  respond_to_checks: true
