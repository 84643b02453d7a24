# Model-written and model-labelled. cases.go explains the marks.
cases:
  - name: python/shared-default
    title: Let callers pass their own tags
    bug: Every call shares the default list, so tags pile up.
    words: [mutable, shared, between calls, across calls]
    fix:
      - {old: "tags=[]", new: "tags=()"}
      - {old: "    for word in", new: "    tags = list(tags)\n    for word in"}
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
    fix:
      - {old: "upload.filename", new: "secure_filename(upload.filename)"}
      - {old: "f\"convert {path} -resize {size} thumbs/{name}\", shell=True", new: "[\"convert\", path, \"-resize\", size, f\"thumbs/{name}\"]"}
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
    fix:
      - {old: "seconds / len(failed)", new: "seconds / len(failed) if failed else None"}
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
    fix:
      - {old: "self.expiry.items()", new: "list(self.expiry.items())"}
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
    fix:
      - {old: "user or not", new: "user and not"}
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
    fix:
      - {old: "backoff_ms(attempt))", new: "backoff_ms(attempt) / 1000)"}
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
  - name: python/generator-read-twice
    title: Stream the rows
    bug: summarise goes through the result twice, and finds no buyers.
    words: ["summarise", "buyers"]
    fix:
      - {in: sales/summary.py, old: "paid = paid_rows(rows)", new: "paid = list(paid_rows(rows))"}
    files:
      sales/rows.py: |
        | def paid_rows(rows):
        -     return [row for row in rows if row.paid]
        !     return (row for row in rows if row.paid)
      sales/summary.py: |
        | from sales.rows import paid_rows
        |
        | def summarise(rows):
        |     paid = paid_rows(rows)
        |     total = sum(row.cents for row in paid)
        |     buyers = {row.buyer for row in paid}
        |     return total, buyers
  - name: python/other-exception-caught
    title: Give a clearer error for an unknown plan
    bug: quote catches KeyError only.
    words: ["quote", "sales team"]
    fix:
      - {in: billing/quote.py, old: "except KeyError", new: "except ValueError"}
    files:
      billing/plans.py: |
        | def price_of(plan):
        +     if plan not in PRICES:
        !         raise ValueError(f"unknown plan {plan!r}")
        |     return PRICES[plan]
      billing/quote.py: |
        | from billing.plans import price_of
        |
        | def quote(plan):
        |     try:
        |         return price_of(plan)
        |     except KeyError:
        |         return "Ask our sales team."
  - name: python/naive-and-aware
    title: Refuse expired invitations
    bug: expiry_of has a time zone and now() has none, so the comparison raises.
    words: ["naive", "aware", "typeerror"]
    fix:
      - {old: "import datetime", new: "import UTC, datetime"}
      - {old: "datetime.now()", new: "datetime.now(UTC)"}
    files:
      invites/accept.py: |
        | from datetime import datetime
        | from invites.rules import expiry_of
        |
        | def accept(invite):
        !     if expiry_of(invite) < datetime.now():
        +         log.info("invitation %s came too late", invite.id)
        +         metrics.count("late")
        +         raise Expired(invite.id)
        |     invite.team.add(invite.user)
      invites/rules.py: |
        | from datetime import UTC, datetime, timedelta
        |
        | def expiry_of(invite):
        |     return datetime.fromtimestamp(invite.sent, UTC) + timedelta(days=7)
  - name: python/cached-value-changed
    title: Let a user choose the theme
    bug: load_options is cached, so one user's theme becomes everyone's.
    words: ["cache", "other users", "shared"]
    fix:
      - {old: "options[\"theme\"] = user.theme", new: "options = {**options, \"theme\": user.theme}"}
    files:
      ui/page.py: |
        | from ui.defaults import load_options
        |
        | def render(user):
        |     options = load_options()
        +     log.debug("rendering for %s", user.name)
        +     if user.theme:
        !         options["theme"] = user.theme
        |     return TEMPLATE.render(options)
      ui/defaults.py: |
        | import functools, json
        |
        | @functools.cache
        | def load_options():
        |     return json.loads(OPTIONS_FILE.read_text())
  - name: python/column-takes-no-null
    title: Let guests comment
    bug: The column is NOT NULL.
    words: ["not null", "constraint", "integrityerror"]
    fix:
      - {in: blog/schema.sql, old: "INTEGER NOT NULL REF", new: "INTEGER REF"}
    files:
      blog/comments.py: |
        | def add_comment(db, user, text):
        -     db.execute("INSERT INTO comments (author_id, text) VALUES (?, ?)", (user.id, text))
        !     author_id = user.id if user else None
        !     db.execute("INSERT INTO comments (author_id, text) VALUES (?, ?)", (author_id, text))
        |     db.commit()
      blog/schema.sql: |
        | CREATE TABLE comments (
        |   id INTEGER PRIMARY KEY,
        |   author_id INTEGER NOT NULL REFERENCES users (id),
        |   text TEXT NOT NULL
        | );
  - name: python/clean-never-zero
    title: Show the load of each worker
    files:
      pool/status.py: |
        | from pool.size import worker_count
        |
        | def status(jobs):
        -     return {"jobs": len(jobs)}
        +     return {"jobs": len(jobs), "each": len(jobs) / worker_count()}
      pool/size.py: |
        | import os
        |
        | def worker_count():
        |     return max(1, (os.cpu_count() or 1) - 1)
  - name: python/clean-no-caller-passes-it
    title: Drop an unused parameter
    files:
      text/slug.py: |
        - def _slugify(title, locale=None):
        + def _slugify(title):
        |     return "-".join(title.lower().split())
      text/links.py: |
        | from text.slug import _slugify
        |
        | def link_to(post):
        |     return f"/{post.id}/{_slugify(post.title)}"
