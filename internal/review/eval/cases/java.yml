# Model-written and model-labelled. cases.go explains the marks.
cases:
  - name: java/string-identity
    title: Ship free within the country
    bug: == compares references, so a country read from input never matches.
    words: [equals, reference, identity]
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
