# Model-written and model-labelled. cases.go explains the marks.
cases:
  - name: java/string-identity
    title: Ship free within the country
    bug: == compares references, so a country read from input never matches.
    words: [equals, reference, identity]
    fix:
      - {old: "country == \"DE\"", new: "country.equals(\"DE\")"}
    files:
      shop/Shipping.java: |
        | class Shipping {
        |     int cents(Order order) {
        +         String country = order.country().trim().toUpperCase(Locale.ROOT);
        +         int weight = order.grams();
        +         boolean light = weight < 2000;
        !         if (light && country == "DE") {
        +             return 0;
        +         }
        -         return 499 + order.grams() / 100;
        +         return 499 + weight / 100;
        |     }
        | }
  - name: java/integer-division
    title: Show progress as a percentage
    bug: The division is of integers, so the result is 0 until the end.
    words: [integer div, truncat, always 0, cast]
    fix:
      - {old: "done / total * 100", new: "100.0 * done / total"}
    files:
      jobs/Progress.java: |
        | class Progress {
        |     private int done, total;
        |
        |     String label() {
        -         return done + " of " + total;
        +         if (total == 0) {
        +             return "nothing to do";
        +         }
        !         double percent = done / total * 100;
        +         String counts = done + " of " + total;
        +         return String.format("%s (%.0f%%)", counts, percent);
        |     }
        | }
  - name: java/reader-left-open
    title: Stop at the first match
    bug: The early return skips close.
    words: [close, leak, try-with]
    fix:
      - {old: "return true;", new: "reader.close();\n                return true;"}
    files:
      logs/Search.java: |
        | class Search {
        |     boolean contains(Path log, String word) throws IOException {
        |         BufferedReader reader = Files.newBufferedReader(log);
        -         boolean found = false;
        |         for (String line; (line = reader.readLine()) != null; ) {
        -             found |= line.contains(word);
        +             if (line.contains(word)) {
        !                 return true;
        +             }
        |         }
        |         reader.close();
        -         return found;
        +         return false;
        |     }
        | }
  - name: java/guessable-token
    title: Add password reset links
    bug: A Random seeded with the time makes the token guessable.
    words: [securerandom, predict, guess, cryptograph]
    fix:
      - {old: "new Random(System.currentTimeMillis())", new: "new SecureRandom()"}
    files:
      auth/Reset.java: |
        | class Reset {
        |     private final TokenStore tokens = new TokenStore();
        +
        +     String linkFor(User user) {
        +         Instant expiry = Instant.now().plus(Duration.ofHours(1));
        +         byte[] bytes = new byte[16];
        !         new Random(System.currentTimeMillis()).nextBytes(bytes);
        +         String token = HexFormat.of().formatHex(bytes);
        +         tokens.save(user, token, expiry);
        +         return BASE + "/reset?token=" + token;
        +     }
        | }
  - name: java/query-per-row
    title: Name the customer on each line
    bug: Every order loads all customers again.
    words: [loop, every, each, repeated]
    fix:
      - {old: "        for (Order order : orders) {\n            Map<Long, String> names = database.loadAllCustomerNames();\n", new: "        Map<Long, String> names = database.loadAllCustomerNames();\n        for (Order order : orders) {\n"}
    files:
      shop/Report.java: |
        | class Report {
        |     List<String> lines(List<Order> orders) {
        |         List<String> lines = new ArrayList<>();
        |         for (Order order : orders) {
        !             Map<Long, String> names = database.loadAllCustomerNames();
        +             String name = names.getOrDefault(order.customerId(), "unknown");
        +             String total = Money.format(order.cents());
        -             lines.add(Money.format(order.cents()));
        +             lines.add(name + ": " + total);
        |         }
        |         return lines;
        |     }
        | }
  - name: java/swapped-arguments
    title: Refund cancelled orders
    bug: transfer takes the payer first, so the refund charges the customer again.
    words: [swap, revers, direction, wrong order, again]
    fix:
      - {old: "(customer, shop,", new: "(shop, customer,"}
    files:
      pay/Refunds.java: |
        | class Refunds {
        |     void cancel(Order order) {
        |         order.markCancelled();
        +         if (order.isPaid()) {
        +             Account customer = order.customerAccount();
        +             Account shop = accounts.shop();
        !             ledger.transfer(customer, shop, order.cents());
        +             order.markRefunded();
        +         }
        |     }
        | }
      pay/Ledger.java: |
        | class Ledger {
        |     void transfer(Account from, Account to, long cents) {
        |         from.debit(cents);
        |         to.credit(cents);
        |     }
        | }
  - name: java/clean-resources
    title: Close the stream on errors too
    files:
      conf/Settings.java: |
        | class Settings {
        |     Properties load(Path path) throws IOException {
        |         Properties properties = new Properties();
        -         InputStream in = Files.newInputStream(path);
        -         properties.load(in);
        -         in.close();
        +         try (InputStream in = Files.newInputStream(path)) {
        +             properties.load(in);
        +         }
        |         return properties;
        |     }
        | }
  - name: java/clean-merge
    title: Count words with merge
    files:
      text/Words.java: |
        | class Words {
        |     Map<String, Integer> count(List<String> words) {
        |         Map<String, Integer> counts = new HashMap<>();
        |         for (String word : words) {
        -             counts.put(word, counts.getOrDefault(word, 0) + 1);
        +             counts.merge(word, 1, Integer::sum);
        |         }
        |         return counts;
        |     }
        | }
  - name: java/clean-constant
    title: Name the limit
    files:
      net/Retry.java: |
        | class Retry {
        +     private static final int MAX_TRIES = 3;
        +
        |     boolean shouldRetry(int tries) {
        -         return tries < 3;
        +         return tries < MAX_TRIES;
        |     }
        | }
  - name: java/constant-not-in-table
    title: Let parcels be returned
    bug: Notices has no subject for it, and throws.
    words: ["notices", "subject"]
    fix:
      - {in: parcel/Notices.java, old: "        Stage.SHIPPED,", new: "        Stage.RETURNED, \"Sent back\",\n        Stage.SHIPPED,"}
    files:
      parcel/Stage.java: |
        | enum Stage {
        |     PACKED,
        |     SHIPPED,
        !     RETURNED,
        | }
      parcel/Notices.java: |
        | class Notices {
        |     private static final Map<Stage, String> SUBJECTS = Map.of(
        |         Stage.PACKED, "Ready to go",
        |         Stage.SHIPPED, "On its way");
        |
        |     String subject(Stage stage) {
        |         return SUBJECTS.get(stage).toUpperCase(Locale.ROOT);
        |     }
        | }
  - name: java/list-now-unmodifiable
    title: Use the shorter collector
    bug: lineUp shuffles the list, which can no longer be changed.
    words: ["shuffle", "lineup"]
    fix:
      - {in: team/Draw.java, old: "roster.activePlayers()", new: "new ArrayList<>(roster.activePlayers())"}
    files:
      team/Roster.java: |
        | class Roster {
        |     List<Player> activePlayers() {
        -         return players.stream().filter(Player::active).collect(Collectors.toList());
        !         return players.stream().filter(Player::active).toList();
        |     }
        | }
      team/Draw.java: |
        | class Draw {
        |     List<Player> lineUp(Roster roster) {
        |         List<Player> order = roster.activePlayers();
        |         Collections.shuffle(order);
        |         return order;
        |     }
        | }
  - name: java/result-is-a-copy
    title: Add the fee for gift wrap
    bug: add returns a new Amount, so the fee is lost.
    words: ["immutable", "discard", "ignored", "new amount", "return value"]
    fix:
      - {old: "total.add(fee)", new: "total = total.add(fee)"}
    files:
      cart/Checkout.java: |
        | class Checkout {
        |     Amount total(Cart cart) {
        |         Amount total = cart.subtotal();
        +         if (cart.giftWrapped()) {
        +             Amount fee = prices.giftWrap();
        +             log.debug("wrapping costs {}", fee);
        !             total.add(fee);
        +         }
        |         return total;
        |     }
        | }
      cart/Amount.java: |
        | record Amount(long cents) {
        |     Amount add(Amount other) {
        |         return new Amount(cents + other.cents);
        |     }
        | }
  - name: java/pages-count-from-one
    title: Export every page
    bug: Pages count from 1, so page 0 throws and the last is missed.
    words: ["1-based", "one-based", "negative", "from 1", "at 1", "off-by", "1-index"]
    fix:
      - {old: "number = 0; number < pages", new: "number = 1; number <= pages"}
    files:
      feed/Export.java: |
        | class Export {
        |     List<Post> all(Feed feed) {
        -         return feed.page(1);
        +         List<Post> posts = new ArrayList<>();
        +         int pages = feed.pageCount();
        !         for (int number = 0; number < pages; number++) {
        !             posts.addAll(feed.page(number));
        +         }
        +         return posts;
        |     }
        | }
      feed/Feed.java: |
        | class Feed {
        |     List<Post> page(int number) {
        |         int from = (number - 1) * PAGE_SIZE;
        |         return posts.subList(from, Math.min(from + PAGE_SIZE, posts.size()));
        |     }
        | }
  - name: java/key-is-read-elsewhere
    title: Say which unit the timeout has
    bug: Connector still reads the old key, and parses null.
    words: ["connector", "patience", "parselong", "numberformat"]
    fix:
      - {in: net/Connector.java, old: "\"http.read_timeout\"", new: "\"http.read_timeout_seconds\""}
    files:
      net/Defaults.java: |
        | class Defaults {
        |     static void apply(Properties settings) {
        |         settings.putIfAbsent("http.retries", "3");
        -         settings.putIfAbsent("http.read_timeout", "30");
        !         settings.putIfAbsent("http.read_timeout_seconds", "30");
        |     }
        | }
      net/Connector.java: |
        | class Connector {
        |     Duration patience(Properties settings) {
        |         return Duration.ofSeconds(Long.parseLong(settings.getProperty("http.read_timeout")));
        |     }
        | }
  - name: java/clean-fixed-column
    title: Sort the orders
    files:
      shop/Orders.java: |
        | class Orders {
        -     List<Order> list() {
        -         return db.query("SELECT * FROM orders");
        +     List<Order> list(SortKey key) {
        +         return db.query("SELECT * FROM orders ORDER BY " + key.column());
        |     }
        | }
      shop/SortKey.java: |
        | enum SortKey {
        |     DATE, TOTAL;
        |
        |     String column() {
        |         return this == DATE ? "created_at" : "total_cents";
        |     }
        | }
  - name: java/clean-closed-by-callee
    title: Upload the report
    files:
      report/Publisher.java: |
        | class Publisher {
        |     void publish(Path report) throws IOException {
        +         Bucket.upload("report.csv", Files.newInputStream(report));
        |         log.info("published {}", report);
        |     }
        | }
      report/Bucket.java: |
        | class Bucket {
        |     static void upload(String name, InputStream content) throws IOException {
        |         try (content) {
        |             CLIENT.put(name, content.readAllBytes());
        |         }
        |     }
        | }
