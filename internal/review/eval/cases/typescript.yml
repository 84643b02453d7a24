# Model-written and model-labelled. cases.go explains the marks.
cases:
  - name: typescript/missing-await
    title: Check access before exporting
    bug: canExport returns a promise, which is always truthy, so nobody is refused.
    words: [await, promise, async]
    fix:
      - {old: "!canExport(user)", new: "!(await canExport(user))"}
    files:
      src/export.ts: |
        | import { canExport } from "./access";
        |
        | export async function exportReport(user: User, id: string) {
        !   if (!canExport(user)) {
        +     throw new Error("not allowed");
        +   }
        +   const started = Date.now();
        |   const report = await loadReport(id);
        +   metrics.time("export", Date.now() - started);
        |   return toCsv(report);
        | }
      src/access.ts: |
        | export async function canExport(user: User): Promise<boolean> {
        |   const roles = await rolesOf(user);
        |   return roles.includes("analyst");
        | }
  - name: typescript/markup-from-input
    title: Show the author in bold
    bug: The comment's text is put into the page as HTML.
    words: [xss, inject, escap, sanit, script]
    fix:
      - {old: "item.innerHTML = `<b>${comment.author}</b>: ${comment.text}`;", new: "const author = document.createElement(\"b\");\n  author.textContent = comment.author;\n  item.append(author, `: ${comment.text}`);"}
    files:
      src/comments.ts: |
        | export function renderComment(comment: Comment): HTMLElement {
        |   const item = document.createElement("li");
        +   item.className = "comment";
        +   item.dataset.id = comment.id;
        -   item.textContent = `${comment.author}: ${comment.text}`;
        !   item.innerHTML = `<b>${comment.author}</b>: ${comment.text}`;
        |   return item;
        | }
  - name: typescript/sorted-as-text
    title: Add the median latency
    bug: sort without a comparator orders numbers as text.
    words: [compar, lexic, string, alphabet, numeric]
    fix:
      - {old: ".sort()", new: ".sort((a, b) => a - b)"}
    files:
      src/latency.ts: |
        | export const slowest = (times: number[]) => Math.max(...times);
        +
        + export function median(times: number[]): number | undefined {
        +   if (times.length === 0) {
        +     return undefined;
        +   }
        !   const sorted = [...times].sort();
        +   const upper = Math.floor(sorted.length / 2);
        +   const lower = Math.ceil(sorted.length / 2) - 1;
        +   return (sorted[lower] + sorted[upper]) / 2;
        + }
  - name: typescript/async-foreach
    title: Simplify saving
    bug: forEach does not wait, so the commit comes before the writes.
    words: [wait, promise, before]
    fix:
      - {old: "rows.forEach(async", new: "await Promise.all(rows.map(async"}
      - {old: "  });", new: "  }));"}
    files:
      src/save.ts: |
        | export async function saveAll(db: Database, rows: Row[]) {
        |   const tx = await db.begin();
        -   for (const row of rows) {
        !   rows.forEach(async (row) => {
        |     await validate(row);
        |     await tx.insert(row);
        -   }
        +   });
        |   await tx.commit();
        | }
  - name: typescript/zero-is-falsy
    title: Give the options defaults
    bug: A volume of 0 becomes 80.
    words: [falsy, zero, "??", mute]
    fix:
      - {old: "|| 80", new: "?? 80"}
    files:
      src/player.ts: |
        | // A volume of 0 mutes the player.
        | export function createPlayer(options: Options) {
        -   const { source, loop, volume } = options;
        +   const source = options.source;
        +   const loop = options.loop ?? false;
        +   const preload = options.preload ?? true;
        !   const volume = options.volume || 80;
        -   return new Player(source, loop, volume);
        +   return new Player(source, loop, volume, preload);
        | }
  - name: typescript/path-from-input
    title: Serve attachments
    bug: A name with .. reads any file on the server.
    words: [travers, "..", arbitrary, outside]
    fix:
      - {old: "String(req.query.name)", new: "path.basename(String(req.query.name))"}
    files:
      src/server.ts: |
        | const app = express();
        | app.get("/health", (_req, res) => res.send("ok"));
        +
        + app.get("/attachment", async (req, res) => {
        +   res.type("application/octet-stream");
        +   res.set("Cache-Control", "private");
        !   const file = path.join(ATTACHMENTS, String(req.query.name));
        !   res.send(await fs.promises.readFile(file));
        + });
  - name: typescript/clean-optional
    title: Cope with a missing address
    files:
      src/city.ts: |
        | export function cityOf(user: User): string {
        -   return user.address.city;
        +   return user.address?.city ?? "unknown";
        | }
  - name: typescript/clean-parallel
    title: Load the two lists at once
    files:
      src/home.ts: |
        | export async function loadHome(id: string) {
        -   const posts = await loadPosts(id);
        -   const friends = await loadFriends(id);
        +   const [posts, friends] = await Promise.all([loadPosts(id), loadFriends(id)]);
        |   return { posts, friends };
        | }
  - name: typescript/clean-timer
    title: Stop the timer when the clock goes
    files:
      src/clock.ts: |
        | export function useClock(): Date {
        |   const [now, setNow] = useState(new Date());
        |   useEffect(() => {
        -     setInterval(() => setNow(new Date()), 1000);
        +     const timer = setInterval(() => setNow(new Date()), 1000);
        +     return () => clearInterval(timer);
        |   }, []);
        |   return now;
        | }
  - name: typescript/now-a-promise
    title: Read the roles from the directory
    bug: eraseProject does not await it, so anyone may erase.
    words: ["eraseproject", "projects.ts"]
    fix:
      - {in: src/projects.ts, old: "!mayErase(user)", new: "!(await mayErase(user))"}
    files:
      src/roles.ts: |
        - export function mayErase(user: User) {
        -   return user.roles.includes("admin");
        ! export async function mayErase(user: User) {
        !   const roles = await directory.rolesOf(user.id);
        +   return roles.includes("admin");
        | }
      src/projects.ts: |
        | import { mayErase } from "./roles";
        |
        | export async function eraseProject(user: User, id: string) {
        |   if (!mayErase(user)) {
        |     throw new Error("forbidden");
        |   }
        |   await projects.delete(id);
        | }
  - name: typescript/listener-has-old-name
    title: Name events in the past tense
    bug: The badge still listens for the old name.
    words: ["badge"]
    fix:
      - {in: src/badge.ts, old: "\"cart_change\"", new: "\"cart_changed\""}
    files:
      src/cart.ts: |
        | export function addItem(item: Item) {
        |   items.push(item);
        -   bus.emit("cart_change", items.length);
        !   bus.emit("cart_changed", items.length);
        | }
      src/badge.ts: |
        | export function mountBadge(badge: HTMLElement) {
        |   bus.on("cart_change", (count) => {
        |     badge.textContent = String(count);
        |   });
        | }
  - name: typescript/helper-sorts-in-place
    title: Show the best score
    bug: ranked sorts its argument, so the latest game becomes the worst.
    words: ["in place", "in-place", "mutat", "reorder"]
    fix:
      - {old: "ranked(games)[0]", new: "ranked([...games])[0]"}
    files:
      src/history.ts: |
        | import { ranked } from "./rank";
        |
        | export function describe(games: Game[]): string {
        |   if (games.length === 0) {
        |     return "No games yet";
        |   }
        !   const best = ranked(games)[0];
        |   const latest = games[games.length - 1];
        -   return `Latest: ${latest.score}`;
        +   return `Latest: ${latest.score}, best: ${best.score}`;
        | }
      src/rank.ts: |
        | export function ranked(games: Game[]): Game[] {
        |   return games.sort((a, b) => b.score - a.score);
        | }
  - name: typescript/helper-does-not-escape
    title: Name the file in the notice
    bug: showToast takes HTML, and the names are another user's.
    words: ["xss", "innerhtml", "inject"]
    fix:
      - {in: src/toast.ts, old: "toast.innerHTML", new: "toast.textContent"}
    files:
      src/upload.ts: |
        | import { showToast } from "./toast";
        |
        | export async function onShared(file: SharedFile) {
        |   await library.add(file);
        -   showToast("A file was shared with you");
        !   showToast(`${file.sender} shared ${file.name} with you`);
        | }
      src/toast.ts: |
        | export function showToast(message: string) {
        |   const toast = document.createElement("div");
        |   toast.innerHTML = message;
        |   document.body.append(toast);
        | }
  - name: typescript/caller-expects-a-fraction
    title: Give the share as a percentage
    bug: checkDisk compares it with 0.9, and pages at 1%.
    words: ["checkdisk", "0.9", "alerts.ts"]
    fix:
      - {in: src/alerts.ts, old: "> 0.9", new: "> 90"}
    files:
      src/usage.ts: |
        | export function usedShare(disk: Disk): number {
        -   return disk.used / disk.size;
        !   return Math.round((100 * disk.used) / disk.size);
        | }
      src/alerts.ts: |
        | import { usedShare } from "./usage";
        |
        | export function checkDisk(disk: Disk) {
        |   if (usedShare(disk) > 0.9) {
        |     page(onCall, `${disk.name} is nearly full`);
        |   }
        | }
  - name: typescript/clean-escaped-below
    title: Show the nickname as a badge
    files:
      src/card.ts: |
        | import { bold } from "./markup";
        |
        | export function drawCard(box: HTMLElement, nickname: string) {
        -   box.textContent = nickname;
        +   box.innerHTML = bold(nickname);
        | }
      src/markup.ts: |
        | export function bold(text: string): string {
        |   return `<b>${text.replace(/[&<>"']/g, (c) => `&#${c.charCodeAt(0)};`)}</b>`;
        | }
  - name: typescript/clean-never-rejects
    title: Record each search
    files:
      src/search.ts: |
        | import { track } from "./analytics";
        |
        | export function search(query: string) {
        +   track("search");
        |   return index.find(query);
        | }
      src/analytics.ts: |
        | export function track(event: string): void {
        |   fetch("/events", { method: "POST", body: event }).catch(() => {});
        | }
