address: >-
  Do what the note asks, with the smallest change that does it. If the note is a
  question, answer it and leave the code alone.
fix: >-
  Find the cause and fix it there, not only on these lines. Add a test that fails
  without the fix.
test: >-
  Add tests for this code in the project's style, failure cases included, and run
  them. Do not change the code under test; report any bug that they show.
explain: >-
  Explain what this code does and why it is written this way. Do not change it.
simplify: >-
  Make this shorter or plainer without changing what it does. Run its tests
  before and after.
remove: >-
  Delete these lines and whatever only they needed. If something still depends on
  them, stop and say what.
rename: >-
  Rename this everywhere it is used, in tests and docs too. Take the name that the
  note gives, or else one that says what the thing is.
document: >-
  Add or correct the documentation for this code. Say what a caller can rely on,
  and why where that is not plain. Do not change what the code does.
