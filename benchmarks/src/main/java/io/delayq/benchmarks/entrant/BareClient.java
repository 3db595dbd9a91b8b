package io.delayq.benchmarks.entrant;

import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;

/** The ceiling for deliveries: the HTTP client that DelayQ uses, with no queue behind it. */
public final class BareClient {
  /** As many as a server sends to one host. */
  private static final int IN_FLIGHT = 100;

  private final Vertx vertx = Vertx.vertx();
  private final HttpClient client =
      vertx.createHttpClient(new PoolOptions().setHttp1MaxSize(IN_FLIGHT));
  private final Context loop = vertx.getOrCreateContext();
  private int unsent;

  private BareClient() {}

  public static void main(String[] arguments) {
    BareClient bare = new BareClient();
    Orders.serve((verb, words) -> bare.post(words.get(0), Integer.parseInt(words.get(1))));
  }

  private double[] post(String url, int requests) throws InterruptedException {
    RequestOptions request = new RequestOptions().setMethod(HttpMethod.POST).setAbsoluteURI(url);
    Tally answered = new Tally(requests);
    loop.runOnContext(
        unused -> {
          unsent = requests;
          for (int i = 0; i < IN_FLIGHT; i++) {
            sendNext(request, answered);
          }
        });
    answered.awaitAll();
    return new double[0];
  }

  private void sendNext(RequestOptions request, Tally answered) {
    if (unsent > 0) {
      int number = --unsent;
      Buffer payload = Buffer.buffer(Payloads.of(number));
      client
          .request(request)
          .compose(opened -> opened.send(payload).compose(HttpClientResponse::body))
          .onFailure(failure -> System.err.println("A request failed: " + failure))
          .onSuccess(
              body -> {
                answered.count(number);
                sendNext(request, answered);
              });
    }
  }
}
