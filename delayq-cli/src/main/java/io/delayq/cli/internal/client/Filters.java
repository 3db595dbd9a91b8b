package io.delayq.cli.internal.client;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that narrow a command to some of a topic's jobs. */
class Filters {
  @Option(names = "--id-prefix", paramLabel = "TEXT", description = "Only ids that start so.")
  @Nullable String idPrefix;

  @Option(
      names = "--host",
      paramLabel = "HOST[:PORT]",
      description = "Only jobs whose URL is on this host.")
  @Nullable String host;

  @Option(names = "--group", paramLabel = "GROUP", description = "Only the jobs of this group.")
  @Nullable String group;

  Request narrow(Request request) {
    return request
        .with("idPrefix", idPrefix)
        .with("host", host)
        .with("group", group == null ? null : Arguments.group(group));
  }

  /** For the routes that can also tell which jobs are retrying. */
  static final class WithRetrying extends Filters {
    @Option(names = "--retrying", description = "Only jobs that wait after a failed attempt.")
    boolean retrying;

    @Override
    Request narrow(Request request) {
      // A server of an earlier release would refuse even retrying=false.
      return super.narrow(request).with("retrying", retrying ? "true" : null);
    }
  }
}
