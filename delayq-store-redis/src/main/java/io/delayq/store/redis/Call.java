package io.delayq.store.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.delayq.store.Position;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Connection;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisAskDataException;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisNoScriptException;
import redis.clients.jedis.exceptions.JedisRedirectionException;
import redis.clients.jedis.util.JedisClusterCRC16;

/** One command or script, on its way to the master of a slot. It is used once. */
final class Call {
  private final int slot;
  private final @Nullable Script script;
  private final List<byte[]> arguments = new ArrayList<>();
  private final List<byte[]> ids = new ArrayList<>();
  private int idsAt;
  private Command command;
  private long bytes;
  private @Nullable JedisRedirectionException redirection;
  private @Nullable Reply reply;

  private Call(int slot, Command command, @Nullable Script script) {
    this.slot = slot;
    this.command = command;
    this.script = script;
  }

  static Call at(int slot, Command command) {
    return new Call(slot, command, null);
  }

  /** A command whose first argument is this key. */
  static Call on(String key, Command command) {
    return at(JedisClusterCRC16.getSlot(key), command).with(key);
  }

  /** A script with all the keys that it may touch, which are in one slot. */
  static Call of(Script script, List<String> keys) {
    Call call = new Call(JedisClusterCRC16.getSlot(keys.get(0)), Command.EVALSHA, script);
    call.with(script.digest()).with(keys.size());
    keys.forEach(call::with);
    return call;
  }

  Call with(byte[] argument) {
    arguments.add(argument);
    bytes += argument.length;
    return this;
  }

  /** Adds a job's id. All ids are sent together, so that a script can pass them on as they are. */
  void withId(String id) {
    ids.add(id.getBytes(UTF_8));
    bytes += id.length();
  }

  /** Marks the place of those ids. */
  Call thenIds() {
    idsAt = arguments.size();
    return this;
  }

  Call with(String argument) {
    return with(argument.getBytes(UTF_8));
  }

  Call with(long argument) {
    return with(Long.toString(argument));
  }

  Call with(Position position) {
    return with(position.sortAt()).with(position.id());
  }

  /** The size of its arguments. */
  long bytes() {
    return bytes;
  }

  /** The answer, once a {@link Pipeline} has run it. */
  Reply reply() {
    return requireNonNull(reply);
  }

  boolean isAnswered() {
    return reply != null;
  }

  HostAndPort destination(Topology topology) {
    return redirection == null ? topology.masterOf(slot) : redirection.getTargetNode();
  }

  /** Sends it, and returns how many replies that will bring. The last is its own. */
  int sendOn(Connection connection) {
    boolean asking = redirection instanceof JedisAskDataException;
    if (asking) {
      connection.sendCommand(Command.ASKING);
    }
    arguments.addAll(idsAt, ids);
    ids.clear();
    connection.sendCommand(command, arguments.toArray(byte[][]::new));
    return asking ? 2 : 1;
  }

  /**
   * Takes in what the server said. After the refusals that mean "not here, or not yet", it stays
   * unanswered and can be sent again, since it has not been carried out.
   *
   * @throws JedisDataException after any other refusal
   */
  void receive(@Nullable Object answer, Topology topology) {
    if (answer instanceof JedisNoScriptException && script != null) {
      // A restart, a failover or SCRIPT FLUSH has emptied the cache. EVAL fills it again.
      command = Command.EVAL;
      arguments.set(0, script.source().getBytes(UTF_8));
    } else if (answer instanceof JedisRedirectionException elsewhere && topology.isCluster()) {
      redirection = elsewhere;
      topology.doubt();
    } else if (Failures.is(answer, "TRYAGAIN")) {
      redirection = null;
    } else if (answer instanceof JedisDataException refusal) {
      throw refusal;
    } else {
      reply = new Reply(answer);
    }
  }
}
