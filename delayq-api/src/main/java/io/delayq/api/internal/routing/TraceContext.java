package io.delayq.api.internal.routing;

import io.delayq.api.internal.http.ServerExchange;
import io.delayq.input.InvalidInputException;
import io.delayq.job.NewJob;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** The W3C trace that a request belongs to. Its jobs carry it on, as headers. */
public record TraceContext(Map<String, String> headers) {
  private static final String PARENT = "traceparent";
  private static final String STATE = "tracestate";
  private static final TraceContext NONE = new TraceContext(Map.of());
  private static final Pattern PARENT_FORM =
      Pattern.compile("(?!ff)[0-9a-f]{2}-(?!0{32})[0-9a-f]{32}-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}");
  private static final Pattern STATE_FORM = Pattern.compile("[ -~]{1,512}");

  /** What is malformed is passed over, as the standard asks. */
  static TraceContext of(ServerExchange request) {
    String parent = request.header(PARENT);
    if (parent == null || !PARENT_FORM.matcher(parent).matches()) {
      return NONE;
    }
    Map<String, String> headers = new LinkedHashMap<>(Map.of(PARENT, parent));
    String state = String.join(",", request.headers(STATE));
    if (STATE_FORM.matcher(state).matches()) {
      headers.put(STATE, state);
    }
    return new TraceContext(headers);
  }

  /** The job with this trace, unless it names its own or has no room for more headers. */
  public NewJob carriedBy(NewJob job) {
    if (headers.isEmpty() || job.headers().keySet().stream().anyMatch(TraceContext::isTrace)) {
      return job;
    }
    Map<String, String> all = new LinkedHashMap<>(job.headers());
    all.putAll(headers);
    try {
      return job.headers(all);
    } catch (InvalidInputException noRoom) {
      return job;
    }
  }

  private static boolean isTrace(String name) {
    return name.equalsIgnoreCase(PARENT) || name.equalsIgnoreCase(STATE);
  }
}
