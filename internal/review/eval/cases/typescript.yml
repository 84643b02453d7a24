# Model-written and model-labelled. cases.go explains the marks.
cases:
  - name: typescript/missing-await
    title: Check access before exporting
    bug: canExport returns a promise, which is always truthy, so nobody is refused.
    words: [await, promise, async]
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
