package io.delayq.api.internal;

import static io.delayq.api.internal.auth.Access.ADMINISTER;
import static io.delayq.api.internal.auth.Access.ADMINISTER_ALL;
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

import io.delayq.api.internal.admin.AuditEndpoint;
import io.delayq.api.internal.admin.GroupEndpoints;
import io.delayq.api.internal.admin.KeyEndpoints;
import io.delayq.api.internal.admin.ScheduleEndpoints;
import io.delayq.api.internal.admin.TokenEndpoints;
import io.delayq.api.internal.admin.TopicEndpoints;
import io.delayq.api.internal.auth.Access;
import io.delayq.api.internal.clock.ClockEndpoint;
import io.delayq.api.internal.job.Classic;
import io.delayq.api.internal.job.EnqueueEndpoints;
import io.delayq.api.internal.job.JobEndpoints;
import io.delayq.api.internal.job.ReadEndpoint;
import io.delayq.api.internal.pull.ClaimEndpoint;
import io.delayq.api.internal.pull.LeaseEndpoints;
import io.delayq.api.internal.routing.OpenWaits;
import io.delayq.api.internal.routing.Route;
import io.delayq.api.internal.routing.ThreadPools;
import io.delayq.api.internal.status.Dashboard;
import io.delayq.api.internal.status.MetricsEndpoint;
import io.delayq.api.internal.status.NodeEndpoints;
import io.delayq.api.internal.status.NodeListEndpoint;
import io.delayq.api.internal.status.OverviewEndpoints;
import io.delayq.api.internal.status.SharedReadings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Every route of the API. Nothing is served that is not in this table. */
final class Routes {
  private static final String TOPIC = "/v1/topics/{topic}";
  private static final String JOB = TOPIC + "/jobs/{id}";
  private static final String GROUP = TOPIC + "/groups/{group}";
  private static final String SCHEDULE = "/v1/schedules/{name}";

  private static final String KEY = "/v1/keys/{name}";

  private Routes() {}

  static List<Route> all(
      SharedReadings readings, ThreadPools pools, OpenWaits waits, ApiOptions options) {
    EnqueueEndpoints enqueue = new EnqueueEndpoints(pools);
    ReadEndpoint read = new ReadEndpoint(pools, waits);
    ClaimEndpoint claims = new ClaimEndpoint(pools, waits);
    TokenEndpoints tokens = new TokenEndpoints(!options.tokens.isEmpty());
    NodeEndpoints node = new NodeEndpoints(options.recent);
    OverviewEndpoints overview = new OverviewEndpoints(readings, pools);
    MetricsEndpoint metrics = new MetricsEndpoint(options.metrics, pools);
    Dashboard dashboard = new Dashboard();

    List<Route> routes = new ArrayList<>();
    Collections.addAll(
        routes,
        Route.of(POST, TOPIC + "/jobs", PRODUCE, enqueue::one),
        Route.of(POST, TOPIC + "/batch", PRODUCE, enqueue::batch),
        Route.of(POST, TOPIC + "/check", PRODUCE, pools.blocking(enqueue::check)),
        Route.of(GET, TOPIC + "/jobs", READ, pools.blocking(JobEndpoints::list))
            .taking("state", "limit", "after", "idPrefix", "host", "group", "retrying"),
        Route.of(GET, "/v1/jobs", READ, pools.blocking(JobEndpoints::findAll)).taking("id"),
        Route.of(GET, JOB, READ, read::get).taking("wait"),
        Route.of(PUT, JOB, PRODUCE, pools.editing(JobEndpoints::replace)),
        Route.of(PATCH, JOB, PRODUCE, pools.editing(JobEndpoints::move)).taking("ifState"),
        Route.of(DELETE, JOB, PRODUCE, pools.editing(JobEndpoints::delete)).taking("ifState"),
        Route.of(POST, JOB + "/cancel", PRODUCE, pools.editing(JobEndpoints::cancel))
            .taking("ifState"),
        Route.of(POST, JOB + "/retry", PRODUCE, pools.editing(JobEndpoints::retry))
            .taking("ifState"),
        Route.of(POST, TOPIC + "/claim", WORK, claims::claim),
        Route.of(POST, JOB + "/complete", WORK, pools.blocking(LeaseEndpoints::complete)),
        Route.of(POST, JOB + "/fail", WORK, pools.blocking(LeaseEndpoints::fail)),
        Route.of(POST, JOB + "/release", WORK, pools.blocking(LeaseEndpoints::release)),
        Route.of(POST, JOB + "/extend", WORK, pools.blocking(LeaseEndpoints::extend)),
        Route.of(POST, TOPIC + "/settle", WORK, pools.blocking(LeaseEndpoints::settle)),
        Route.of(GET, "/v1/topics", READ, pools.blocking(TopicEndpoints::list)),
        Route.of(GET, TOPIC, READ, pools.blocking(TopicEndpoints::get)),
        Route.of(PATCH, TOPIC, ADMINISTER, pools.blocking(TopicEndpoints::configure))
            .taking("dryRun"),
        Route.of(DELETE, TOPIC, ADMINISTER, pools.bulk(TopicEndpoints::delete)),
        Route.of(POST, TOPIC + "/redrive", ADMINISTER, pools.bulk(TopicEndpoints::redrive))
            .taking("spread", "idPrefix", "host", "group", "retrying", "dryRun"),
        Route.of(POST, TOPIC + "/purge", ADMINISTER, pools.bulk(TopicEndpoints::purge))
            .taking("state", "idPrefix", "host", "group", "dryRun"),
        Route.of(GET, TOPIC + "/groups", READ, pools.blocking(GroupEndpoints::list))
            .taking("limit", "after", "prefix"),
        Route.of(GET, GROUP, READ, pools.blocking(GroupEndpoints::get)),
        Route.of(PATCH, GROUP, ADMINISTER, pools.blocking(GroupEndpoints::configure)),
        Route.of(DELETE, GROUP, ADMINISTER, pools.bulk(GroupEndpoints::delete)),
        Route.of(GET, "/v1/hosts", READ, pools.blocking(TopicEndpoints::hosts)),
        Route.of(GET, "/v1/node", READ, node::describe).evenWhenFull(),
        Route.of(GET, "/v1/overview", READ, overview::overview),
        Route.of(GET, "/v1/forecast", READ, overview::forecast).taking("span", "zone"),
        Route.of(GET, "/v1/schedules", READ, pools.blocking(ScheduleEndpoints::list)),
        Route.of(GET, SCHEDULE, READ, pools.blocking(ScheduleEndpoints::get)),
        Route.of(PUT, SCHEDULE, ADMINISTER, pools.blocking(ScheduleEndpoints::save))
            .taking("dryRun"),
        Route.of(PATCH, SCHEDULE, ADMINISTER, pools.blocking(ScheduleEndpoints::update)),
        Route.of(POST, SCHEDULE + "/run", ADMINISTER, pools.blocking(ScheduleEndpoints::run))
            .taking("key"),
        Route.of(DELETE, SCHEDULE, ADMINISTER, pools.blocking(ScheduleEndpoints::delete)),
        Route.of(PUT, KEY, ADMINISTER, pools.blocking(KeyEndpoints::put)),
        Route.of(DELETE, KEY, ADMINISTER, pools.blocking(KeyEndpoints::delete)),
        Route.of(POST, "/v1/tokens", ADMINISTER_ALL, pools.blocking(tokens::create)),
        Route.of(GET, "/v1/tokens", ADMINISTER_ALL, pools.blocking(tokens::list)),
        Route.of(DELETE, "/v1/tokens/{name}", ADMINISTER_ALL, pools.blocking(tokens::revoke)),
        Route.of(GET, "/v1/audit", ADMINISTER, pools.blocking(AuditEndpoint::list))
            .taking("limit", "after"),
        Route.of(GET, "/v1/nodes", READ, pools.blocking(NodeListEndpoint::list)),
        Route.of(GET, "/metrics", READ, metrics::scrape).evenWhenFull(),
        Route.of(GET, "/openapi.json", PUBLIC, pools.blocking(call -> OpenApi.reply())),
        Route.of(GET, "/", PAGE, dashboard.page("")),
        Route.of(GET, "/delay-q/index", PAGE, dashboard.page("../")),
        Route.of(GET, "/dashboard/{name}", PAGE, dashboard::file),
        Route.of(GET, "/v1/session", PUBLIC, tokens::session),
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
      ClockEndpoint clock = new ClockEndpoint(options.testClock);
      routes.add(Route.of(POST, "/v1/clock", ADMINISTER_ALL, pools.blocking(clock::advance)));
    }
    return List.copyOf(routes);
  }
}
