package io.delayq.http.internal.api;

import static io.delayq.http.internal.api.Access.ADMINISTER;
import static io.delayq.http.internal.api.Access.PAGE;
import static io.delayq.http.internal.api.Access.PRODUCE;
import static io.delayq.http.internal.api.Access.PUBLIC;
import static io.delayq.http.internal.api.Access.READ;
import static io.delayq.http.internal.api.Access.TOKENLESS;
import static io.delayq.http.internal.api.Access.WORK;
import static io.vertx.core.http.HttpMethod.DELETE;
import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.PATCH;
import static io.vertx.core.http.HttpMethod.POST;
import static io.vertx.core.http.HttpMethod.PUT;

import io.delayq.DelayQ;
import io.delayq.http.internal.json.Words;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Every route of the API. Nothing is served that is not in this table. */
final class Routes {
  private static final String TOPIC = "/v1/topics/{topic}";
  private static final String JOB = TOPIC + "/jobs/{id}";
  private static final String SCHEDULE = "/v1/schedules/{name}";

  private static final String KEY = "/v1/keys/{name}";
  private static final String PROMETHEUS = "text/plain; version=0.0.4; charset=utf-8";

  private Routes() {}

  static List<Route> all(DelayQ delayq, Workers workers, Claims claims, ApiOptions options) {
    EnqueueEndpoints enqueue = new EnqueueEndpoints(delayq, workers);
    JobEndpoints jobs = new JobEndpoints(delayq);
    LeaseEndpoints leases = new LeaseEndpoints(delayq);
    TopicEndpoints topics = new TopicEndpoints(delayq);
    ScheduleEndpoints schedules = new ScheduleEndpoints(delayq);
    KeyEndpoints keys = new KeyEndpoints(delayq);
    HealthEndpoints health = new HealthEndpoints(delayq);
    OverviewEndpoints overview = new OverviewEndpoints(delayq);

    Dashboard dashboard = new Dashboard();

    List<Route> routes = new ArrayList<>();
    Collections.addAll(
        routes,
        Route.of(POST, TOPIC + "/jobs", PRODUCE, enqueue::one),
        Route.of(POST, TOPIC + "/batch", PRODUCE, enqueue::batch),
        Route.of(GET, TOPIC + "/jobs", READ, workers.blocking(jobs::list))
            .taking("state", "limit", "after", "idPrefix", "host"),
        Route.of(GET, JOB, READ, workers.blocking(jobs::get)),
        Route.of(PUT, JOB, PRODUCE, workers.blocking(jobs::replace)),
        Route.of(PATCH, JOB, PRODUCE, workers.blocking(jobs::move)),
        Route.of(DELETE, JOB, PRODUCE, workers.blocking(jobs::delete)),
        Route.of(POST, JOB + "/cancel", PRODUCE, workers.blocking(jobs::cancel)),
        Route.of(POST, JOB + "/retry", PRODUCE, workers.blocking(jobs::retry)),
        Route.of(POST, TOPIC + "/claim", WORK, claims::claim),
        Route.of(POST, JOB + "/complete", WORK, workers.blocking(leases::complete)),
        Route.of(POST, JOB + "/fail", WORK, workers.blocking(leases::fail)),
        Route.of(POST, JOB + "/release", WORK, workers.blocking(leases::release)),
        Route.of(POST, JOB + "/extend", WORK, workers.blocking(leases::extend)),
        Route.of(POST, TOPIC + "/settle", WORK, workers.blocking(leases::settle)),
        Route.of(GET, "/v1/topics", READ, workers.blocking(call -> topics.list())),
        Route.of(GET, TOPIC, READ, workers.blocking(topics::get)),
        Route.of(PATCH, TOPIC, ADMINISTER, workers.blocking(topics::configure)),
        Route.of(POST, TOPIC + "/redrive", ADMINISTER, workers.bulk(topics::redrive))
            .taking("spread", "idPrefix", "host", "dryRun"),
        Route.of(POST, TOPIC + "/purge", ADMINISTER, workers.bulk(topics::purge))
            .taking("state", "idPrefix", "host", "dryRun"),
        Route.of(GET, "/v1/node", READ, new NodeEndpoint(delayq, options)::get).evenWhenFull(),
        Route.of(GET, "/v1/overview", READ, overview::overview),
        Route.of(GET, "/v1/forecast", READ, overview::forecast).taking("span"),
        Route.of(GET, "/v1/schedules", READ, workers.blocking(call -> schedules.list())),
        Route.of(GET, SCHEDULE, READ, workers.blocking(schedules::get)),
        Route.of(PUT, SCHEDULE, ADMINISTER, workers.blocking(schedules::save)),
        Route.of(DELETE, SCHEDULE, ADMINISTER, workers.blocking(schedules::delete)),
        Route.of(PUT, KEY, ADMINISTER, workers.blocking(keys::put)),
        Route.of(DELETE, KEY, ADMINISTER, workers.blocking(keys::delete)),
        Route.of(
                GET,
                "/metrics",
                READ,
                workers.apart(call -> Reply.text(PROMETHEUS, options.metrics.get())))
            .evenWhenFull(),
        Route.of(GET, "/openapi.json", PUBLIC, workers.blocking(call -> OpenApi.reply())),
        Route.of(GET, "/", PAGE, dashboard.page("")),
        Route.of(GET, "/delay-q/index", PAGE, dashboard.page("../")),
        Route.of(GET, "/dashboard/{name}", PAGE, dashboard::file),
        Route.of(GET, "/v1/session", PUBLIC, call -> session(call, options)),
        Route.of(GET, "/healthz", PUBLIC, health::alive).evenWhenFull(),
        Route.of(GET, "/readyz", PUBLIC, health::ready).evenWhenFull());
    if (options.classic != ApiOptions.Classic.OFF) {
      Access classic = options.classic == ApiOptions.Classic.OPEN ? TOKENLESS : PRODUCE;
      routes.add(
          Route.of(POST, "/delay-q/add", classic, enqueue::classic)
              .taking("topic", "delay", "ttr")
              .refusingWith(Classic::refusal));
    }
    return List.copyOf(routes);
  }

  private static Future<Reply> session(Call call, ApiOptions options) {
    return Future.succeededFuture(
        Reply.json(
            200,
            json -> {
              json.flag("tokensRequired", !options.tokens.isEmpty());
              json.texts("roles", call.roles().stream().map(Words::of).toList());
            }));
  }
}
