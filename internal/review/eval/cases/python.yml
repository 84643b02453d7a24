# Model-written and model-labelled. cases.go explains the marks.
cases:
  - name: python/shared-default
    title: Let callers pass their own tags
    bug: Every call shares the default list, so tags pile up.
    words: [mutable, shared, between calls, across calls]
    files:
      notes/tags.py: |
        - def make_note(text):
        -     tags = []
        ! def make_note(text, tags=[]):
        +     """Build a note, tagged with each #word in its text."""
        |     for word in text.split():
        |         if word.startswith("#"):
        |             tags.append(word[1:])
        |     return {"text": text, "tags": tags}
  - name: python/shell-from-input
    title: Make thumbnails of uploads
    bug: The upload's name reaches a shell.
    words: [inject, arbitrary, escap, sanit]
    files:
      media/upload.py: |
        | import subprocess
        |
        | def handle_upload(request):
        |     upload = request.files["image"]
        |     path = store(upload)
        +     size = "200x200"
        +     log.info("making a thumbnail of %s", path)
        +     name = upload.filename
        !     subprocess.run(f"convert {path} -resize {size} thumbs/{name}", shell=True, check=True)
        |     return {"path": path}
  - name: python/empty-average
    title: Report the mean of the failed runs
    bug: With no failed run it divides by zero.
    words: [zero, empty]
    files:
      ci/report.py: |
        | def summarise(runs):
        |     failed = [run for run in runs if not run.ok]
        |     report = {"runs": len(runs), "failed": len(failed)}
        +     report["names"] = sorted(run.name for run in failed)
        +     report["green"] = not failed
        +     seconds = sum(run.seconds for run in failed)
        !     report["mean_seconds"] = seconds / len(failed)
        |     return report
  - name: python/delete-while-iterating
    title: Drop expired sessions
    bug: Deleting from a dict while iterating over it raises RuntimeError.
    words: [while iterat, during iterat, runtimeerror, changed size]
    files:
      auth/sessions.py: |
        | class Sessions:
        |     def __init__(self):
        |         self.expiry = {}
        +
        +     def sweep(self, now):
        +         dropped = 0
        !         for key, deadline in self.expiry.items():
        !             if deadline < now:
        !                 del self.expiry[key]
        +                 dropped += 1
        +         return dropped
  - name: python/inverted-check
    title: Let admins delete any post
    bug: With "or", an owner who is no admin is refused, and so is an admin who is not the owner.
    words: [owner, both, instead of]
    files:
      blog/posts.py: |
        | def delete_post(user, post_id):
        |     post = Post.get(post_id)
        |     if post is None:
        |         raise NotFound(post_id)
        -     if post.owner != user:
        !     if post.owner != user or not user.is_admin:
        |         raise Forbidden()
        |     post.delete()
        +     audit.record(user, "delete", post_id)
  - name: python/wrong-unit
    title: Wait between tries
    bug: backoff_ms gives milliseconds, and sleep takes seconds.
    words: [millisecond, unit, "1000"]
    files:
      net/fetch.py: |
        | import time
        | from net.policy import backoff_ms
        |
        | def fetch(send):
        |     for attempt in range(5):
        |         reply = send()
        |         if reply.ok:
        |             return reply
        +         log.warning("try %d failed", attempt)
        +         metrics.count("retry")
        !         time.sleep(backoff_ms(attempt))
        |     raise GaveUp()
      net/policy.py: |
        | def backoff_ms(attempt):
        |     """Return the wait before the next try, in milliseconds."""
        |     return 250 * 2**attempt
  - name: python/clean-with
    title: Close the file on errors too
    files:
      data/load.py: |
        | import json
        |
        | def load(path):
        -     handle = open(path, encoding="utf-8")
        -     data = json.load(handle)
        -     handle.close()
        -     return data
        +     with open(path, encoding="utf-8") as handle:
        +         return json.load(handle)
  - name: python/clean-parameter
    title: Pass the address as a parameter
    files:
      users/find.py: |
        | def find_user(db, email):
        -     cursor = db.execute("SELECT id FROM users WHERE email = '%s'" % email)
        +     cursor = db.execute("SELECT id FROM users WHERE email = ?", (email,))
        |     row = cursor.fetchone()
        |     return row[0] if row else None
  - name: python/clean-set
    title: Look up blocked words in a set
    files:
      chat/filter.py: |
        | def visible(words, blocked):
        -     return [word for word in words if word not in blocked]
        +     hidden = set(blocked)
        +     return [word for word in words if word not in hidden]
