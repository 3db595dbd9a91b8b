package io.delayq.api.internal;

import static io.delayq.api.internal.auth.Access.ADMINISTER;
import static io.delayq.api.internal.auth.Access.PAGE;
import static io.delayq.api.internal.auth.Access.PRODUCE;
import static io.delayq.api.internal.auth.Access.PUBLIC;
import static io.delayq.api.internal.auth.Access.READ;
import static io.delayq.api.internal.auth.Access.TOKENLESS;
import static io.delayq.api.internal.auth.Access.WORK;
import static io.delayq.api.internal.routing.Route.Method.DELETE;
import static io.delayq.api.internal.routing.Route.Method.GET;
import static io.delayq.api.internal.routing.Route.Method.PATCH;
import static io.delayq.api.internal.routing.Route.Method.POST;
import static io.delayq.api.internal.routing.Route.Method.PUT;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.delayq.DelayQ;
import io.delayq.api.internal.admin.GroupEndpoints;
import io.delayq.api.internal.admin.KeyEndpoints;
import io.delayq.api.internal.admin.ScheduleEndpoints;
import io.delayq.api.internal.admin.TopicEndpoints;
import io.delayq.api.internal.auth.Access;
import io.delayq.api.internal.clock.ClockEndpoint;
import io.delayq.api.internal.http.Reply;
import io.delayq.api.internal.job.Classic;
import io.delayq.api.internal.job.EnqueueEndpoints;
import io.delayq.api.internal.job.JobEndpoints;
import io.delayq.api.internal.job.ReadEndpoint;
import io.delayq.api.internal.json.Words;
import io.delayq.api.internal.pull.ClaimEndpoint;
import io.delayq.api.internal.pull.LeaseEndpoints;
import io.delayq.api.internal.routing.Call;
import io.delayq.api.internal.routing.OpenWaits;
import io.delayq.api.internal.routing.Route;
import io.delayq.api.internal.routing.ThreadPools;
import io.delayq.api.internal.status.Dashboard;
import io.delayq.api.internal.status.NodeEndpoints;
import io.delayq.api.internal.status.OverviewEndpoints;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletionStage;

/** Every route of the API. Nothing is served that is not in this table. */
final class Routes {
  private static final String TOPIC = "/v1/topics/{topic}";
  private static final String JOB = TOPIC + "/jobs/{id}";
  private static final String GROUP = TOPIC + "/groups/{group}";
  private static final String SCHEDULE = "/v1/schedules/{name}";

  private static final String KEY = "/v1/keys/{name}";
  private static final String PROMETHEUS = "text/plain; version=0.0.4; charset=utf-8";

  private Routes() {}

  static List<Route> all(DelayQ delayq, ThreadPools pools, OpenWaits waits, ApiOptions options) {
    EnqueueEndpoints enqueue = new EnqueueEndpoints(delayq, pools);
    JobEndpoints jobs = new JobEndpoints(delayq);
    ReadEndpoint read = new ReadEndpoint(delayq, pools, waits);
    ClaimEndpoint claims = new ClaimEndpoint(delayq, pools, waits);
    LeaseEndpoints leases = new LeaseEndpoints(delayq);
    TopicEndpoints topics = new TopicEndpoints(delayq);
    GroupEndpoints groups = new GroupEndpoints(delayq);
    ScheduleEndpoints schedules = new ScheduleEndpoints(delayq);
    KeyEndpoints keys = new KeyEndpoints(delayq);
    NodeEndpoints node = new NodeEndpoints(delayq, options.version, options.recent);
    OverviewEndpoints overview = new OverviewEndpoints(delayq);

    Dashboard dashboard = new Dashboard();

    List<Route> routes = new ArrayList<>();
    Collections.addAll(
        routes,
        Route.of(POST, TOPIC + "/jobs", PRODUCE, enqueue::one),
        Route.of(POST, TOPIC + "/batch", PRODUCE, enqueue::batch),
        Route.of(POST, TOPIC + "/check", PRODUCE, pools.blocking(enqueue::check)),
        Route.of(GET, TOPIC + "/jobs", READ, pools.blocking(jobs::list))
            .taking("state", "limit", "after", "idPrefix", "host", "group", "retrying"),
        Route.of(GET, JOB, READ, read::get).taking("wait"),
        Route.of(PUT, JOB, PRODUCE, pools.editing(jobs::replace)),
        Route.of(PATCH, JOB, PRODUCE, pools.editing(jobs::move)),
        Route.of(DELETE, JOB, PRODUCE, pools.editing(jobs::delete)),
        Route.of(POST, JOB + "/cancel", PRODUCE, pools.editing(jobs::cancel)),
        Route.of(POST, JOB + "/retry", PRODUCE, pools.editing(jobs::retry)),
        Route.of(POST, TOPIC + "/claim", WORK, claims::claim),
        Route.of(POST, JOB + "/complete", WORK, pools.blocking(leases::complete)),
        Route.of(POST, JOB + "/fail", WORK, pools.blocking(leases::fail)),
        Route.of(POST, JOB + "/release", WORK, pools.blocking(leases::release)),
        Route.of(POST, JOB + "/extend", WORK, pools.blocking(leases::extend)),
        Route.of(POST, TOPIC + "/settle", WORK, pools.blocking(leases::settle)),
        Route.of(GET, "/v1/topics", READ, pools.blocking(call -> topics.list())),
        Route.of(GET, TOPIC, READ, pools.blocking(topics::get)),
        Route.of(PATCH, TOPIC, ADMINISTER, pools.blocking(topics::configure)),
        Route.of(POST, TOPIC + "/redrive", ADMINISTER, pools.bulk(topics::redrive))
            .taking("spread", "idPrefix", "host", "group", "retrying", "dryRun"),
        Route.of(POST, TOPIC + "/purge", ADMINISTER, pools.bulk(topics::purge))
            .taking("state", "idPrefix", "host", "group", "dryRun"),
        Route.of(GET, TOPIC + "/groups", READ, pools.blocking(groups::list))
            .taking("limit", "after", "prefix"),
        Route.of(GET, GROUP, READ, pools.blocking(groups::get)),
        Route.of(PATCH, GROUP, ADMINISTER, pools.blocking(groups::configure)),
        Route.of(DELETE, GROUP, ADMINISTER, pools.bulk(groups::delete)),
        Route.of(GET, "/v1/hosts", READ, pools.blocking(call -> topics.hosts())),
        Route.of(GET, "/v1/node", READ, node::describe).evenWhenFull(),
        Route.of(GET, "/v1/overview", READ, overview::overview),
        Route.of(GET, "/v1/forecast", READ, overview::forecast).taking("span"),
        Route.of(GET, "/v1/schedules", READ, pools.blocking(call -> schedules.list())),
        Route.of(GET, SCHEDULE, READ, pools.blocking(schedules::get)),
        Route.of(PUT, SCHEDULE, ADMINISTER, pools.blocking(schedules::save)),
        Route.of(DELETE, SCHEDULE, ADMINISTER, pools.blocking(schedules::delete)),
        Route.of(PUT, KEY, ADMINISTER, pools.blocking(keys::put)),
        Route.of(DELETE, KEY, ADMINISTER, pools.blocking(keys::delete)),
        Route.of(
                GET,
                "/metrics",
                READ,
                pools.scrape(call -> Reply.text(PROMETHEUS, options.metrics.get())))
            .evenWhenFull(),
        Route.of(GET, "/openapi.json", PUBLIC, pools.blocking(call -> OpenApi.reply())),
        Route.of(GET, "/", PAGE, dashboard.page("")),
        Route.of(GET, "/delay-q/index", PAGE, dashboard.page("../")),
        Route.of(GET, "/dashboard/{name}", PAGE, dashboard::file),
        Route.of(GET, "/v1/session", PUBLIC, call -> session(call, options)),
        Route.of(GET, "/healthz", PUBLIC, node::alive).evenWhenFull(),
        Route.of(GET, "/readyz", PUBLIC, node::ready).evenWhenFull());
    if (options.classic != ApiOptions.Classic.OFF) {
      Access classic = options.classic == ApiOptions.Classic.OPEN ? TOKENLESS : PRODUCE;
      routes.add(
          Route.of(POST, "/delay-q/add", classic, enqueue::classic)
              .taking("topic", "delay", "ttr")
              .refusingWith(Classic::refusal));
    }
    if (options.testClock != null) {
      ClockEndpoint clock = new ClockEndpoint(delayq, options.testClock);
      routes.add(Route.of(POST, "/v1/clock", ADMINISTER, pools.blocking(clock::advance)));
    }
    return List.copyOf(routes);
  }

  private static CompletionStage<Reply> session(Call call, ApiOptions options) {
    return completedFuture(
        Reply.json(
            200,
            json -> {
              json.flag("tokensRequired", !options.tokens.isEmpty());
              json.texts("roles", call.roles().stream().map(Words::of).toList());
            }));
  }
}
