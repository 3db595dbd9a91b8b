package io.delayq.api.internal.auth;

import io.delayq.api.internal.http.Problem;
import io.delayq.api.internal.http.Problem.Code;
import io.delayq.api.internal.http.ServerExchange;
import io.delayq.internal.text.Texts;

/** Keeps out the requests that other sites' pages have a browser send. */
public final class Origins {
  private Origins() {}

  /** The remedy is for a page of the server's own, which a proxy makes look foreign. */
  public static void requireOwn(ServerExchange request, String remedy) {
    String origin = request.header("Origin");
    String host = request.header("Host");
    // Either scheme will do, as a proxy may end the TLS.
    // A proxy may change the Host too, but no page can change what the browser says of it.
    if (origin != null
        && !"same-origin".equals(request.header("Sec-Fetch-Site"))
        && !origin.equalsIgnoreCase("http://" + host)
        && !origin.equalsIgnoreCase("https://" + host)) {
      throw new Problem(
          Code.FOREIGN_ORIGIN,
          "Origin "
              + Texts.quote(origin)
              + " is foreign; other sites' pages may not call this server. If this is its own page behind a proxy, have the proxy serve HTTPS, or "
              + remedy);
    }
  }
}
