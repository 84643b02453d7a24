# Every setting and value that the second release adds. Add files; never edit this one.
provider: agent
model: codex/large
offer_model: false
context_tokens: 0

hosts:
  - url: https://code.example.com/lab
    kind: gitlab
    token_env: WORK_TOKEN
  - {url: "http://tfs.example.com:8080/tfs", kind: azure}
host_timeout: 45s
write_interval: 2s

submit:
  allow_waivers: true
watch:
  notify: [commented, replied]
  sound: [approved, checks_passing]
