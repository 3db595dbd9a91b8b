package io.delayq.benchmarks;

import io.delayq.servers.PrivateStore;
import java.io.IOException;
import java.net.URI;
import java.util.regex.Pattern;
import redis.clients.jedis.Jedis;

/**
 * Redis with an append-only file that is synced each second, as most who keep jobs in it run it.
 */
final class RedisArena extends Arena {
  private static final Pattern USED = Pattern.compile("used_memory:(\\d+)");

  private final Jedis admin;

  RedisArena(PrivateStore server) {
    super(server);
    admin = new Jedis(URI.create(server.url()), 60_000);
    admin.configSet("appendfsync", "everysec");
    // A rewrite or a snapshot would take a core from whichever trial it fell into.
    admin.configSet("auto-aof-rewrite-percentage", "0");
    admin.configSet("save", "");
  }

  @Override
  String create() {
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

  @Override
  public void close() throws IOException {
    admin.close();
    super.close();
  }
}
