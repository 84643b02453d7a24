verbs:
  - {tag: fix, emoji: 🔧, label: Fix, workflow: fix}
  - {tag: test, emoji: 🧪, label: Add a test, workflow: test}
  - {tag: explain, emoji: 💬, label: Explain, workflow: explain}
  - {tag: simplify, emoji: 🧹, label: Simplify, workflow: simplify}
  - {tag: remove, emoji: 🔥, label: Remove, workflow: remove}
  - {tag: rename, emoji: 🔖, label: Rename, workflow: rename}
  - {tag: document, emoji: 📝, label: Document, workflow: document}
