package io.delayq.e2e;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A store with something of everything, for looking at every page. */
final class Showcase {
  private Showcase() {}

  static void fill(Api api, Receiver down) throws Exception {
    List<String> busy = List.of("orders", "reminders", "trials");
    for (String topic : busy) {
      double peak = 15 + 14 * busy.indexOf(topic);
      List<Map<String, Object>> jobs = new ArrayList<>();
      for (int i = 1; i <= 900; i++) {
        double minutes = 8 + peak + 14 * (Math.sin(i) + Math.sin(i * i));
        jobs.add(
            Map.of(
                "id", topic + "-" + (1000 + i),
                "delay", Math.round(60 * Math.max(15, minutes)),
                "url", "http://127.0.0.1:" + down.port() + "/" + topic));
      }
      api.post(Api.in(topic, "batch"), Map.of("jobs", jobs), 200);
      api.configure(topic, "{'concurrency':50}");
    }
    api.configure("trials", "{'paused':true}");
    api.configure("payments", "{'concurrency':4,'rate':'20/s','groups':{'ordered':true}}");
    api.add(
        "payments",
        "{'id':'refund-7','group':'globex','headers':{'X-Api-Key':'k'},'body':{'amount':12.5}}");
    api.settleNext("payments", "fail", Map.of("error", "card declined", "permanent", true));
    api.add("payments", "{'id':'charge-41','group':'acme'}");
    api.settleNext(
        "payments", "fail", Map.of("error", "the bank did not answer", "retryIn", "95m"));
    api.add("payments", "{'id':'charge-42','group':'acme'}");
    api.call(
        "POST",
        Api.in("exports", "batch"),
        "{'jobs':[{'id':'part-1','then':{'id':'upload','then':{'topic':'mail'}}},{'id':'part-2','delay':'2h'}],'then':{'id':'zip'}}");
    api.settleNext("exports", "complete", Map.of("result", "1,204 rows"));
    api.call(
        "PUT",
        "/v1/schedules/nightly-report",
        "{'cron':'30 2 * * *','zone':'Europe/Berlin','topic':'reports'}");
    api.call("POST", "/v1/schedules/nightly-report/run", "{}");
    api.settleNext("reports", "complete", Map.of());
    api.call("PUT", "/v1/schedules/sync", "{'every':'10m','topic':'reports'}");
    api.call("POST", "/v1/tokens", "{'name':'billing','role':'producer','topics':['payments']}");
    api.advance("5m");
    api.call("POST", Api.in("exports", "claim"), "{'worker':'exporter-2','lease':'1h'}");
    bringDown(api, "webhooks", down);
  }

  /** Has a topic's breaker find this receiver down. */
  static void bringDown(Api api, String topic, Receiver down) throws Exception {
    api.configure(topic, "{'breaker':{'failures':2,'probe':'1h'}}");
    for (String id : List.of("hook-1", "hook-2")) {
      api.add(topic, "{'id':'" + id + "','url':'" + down.url() + "'}");
    }
    Patience.await("the breaker to open")
        .until(() -> !api.get("/v1/hosts").path("hosts").isEmpty());
  }

  static void completeAll(Api api, String topic) throws Exception {
    List<Map<String, Object>> outcomes = new ArrayList<>();
    for (JsonNode job : api.call("POST", Api.in(topic, "claim"), "{'max':1000}").path("jobs")) {
      outcomes.add(
          Map.of(
              "id", job.path("id"), "leaseToken", job.path("leaseToken"), "outcome", "complete"));
    }
    api.post(Api.in(topic, "settle"), Map.of("jobs", outcomes), 200);
  }
}
