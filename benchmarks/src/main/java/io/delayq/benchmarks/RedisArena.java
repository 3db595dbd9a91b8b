package io.delayq.benchmarks;

import io.delayq.servers.PrivateStore;
import java.io.IOException;
import java.net.URI;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import redis.clients.jedis.Connection;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol;

/**
 * Redis with an append-only file that is synced each second, as most who keep jobs in it run it.
 */
final class RedisArena extends Arena {
  private static final Pattern USED = Pattern.compile("used_memory:(\\d+)");
  private static final String END = "end-of-the-count";

  private final Jedis admin;

  RedisArena(PrivateStore server) {
    super(server);
    admin = new Jedis(URI.create(server.url()), 60_000);
    admin.configSet("appendfsync", "everysec");
    // A rewrite or a snapshot would take a core from whichever trial it fell into.
    admin.configSet("auto-aof-rewrite-percentage", "0");
    admin.configSet("save", "");
    // BullMQ waits in a blocking command, whose timeout an idle Redis checks only so often a
    // second.
    admin.configSet("hz", "500");
  }

  @Override
  String create() {
    // A trial that failed has left its jobs.
    drop(server.url());
    return server.url();
  }

  @Override
  void drop(String url) {
    admin.flushAll();
  }

  @Override
  long bytes(String url) {
    return Long.parseLong(
        USED.matcher(admin.info("memory")).results().findFirst().orElseThrow().group(1));
  }

  /** Redis counts no rows. But each write of a job puts it in a sorted set, as MONITOR shows. */
  @Override
  long updatesDuring(String url, Callable<?> activity) throws Exception {
    return sumDuring(activity, RedisArena::membersAdded);
  }

  /** A script is one command, whatever it calls. */
  @Override
  long statementsDuring(Callable<?> activity) throws Exception {
    return sumDuring(activity, line -> line.contains(" lua] ") ? 0 : 1);
  }

  private long sumDuring(Callable<?> activity, ToLongFunction<String> ofALine) throws Exception {
    try (Jedis monitor = new Jedis(URI.create(server.url()), 0)) {
      Connection commands = monitor.getConnection();
      commands.sendCommand(Protocol.Command.MONITOR);
      commands.getStatusCodeReply();
      CompletableFuture<Long> sum =
          CompletableFuture.supplyAsync(() -> sumToTheEnd(commands, ofALine));
      activity.call();
      admin.echo(END);
      return sum.get(1, TimeUnit.MINUTES);
    }
  }

  private static long sumToTheEnd(Connection commands, ToLongFunction<String> ofALine) {
    return Stream.generate(commands::getBulkReply)
        .takeWhile(line -> !line.contains(END))
        .mapToLong(ofALine)
        .sum();
  }

  private static long membersAdded(String line) {
    int start = line.indexOf("] \"ZADD\" ");
    // After the bracket, the command and the key, each member comes with its score.
    return start < 0 ? 0 : (line.substring(start).split(" ", -1).length - 3) / 2;
  }

  @Override
  public void close() throws IOException {
    admin.close();
    super.close();
  }
}
