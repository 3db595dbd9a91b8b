package io.delayq.api.internal.pull;

import io.delayq.api.internal.http.Problem;
import io.delayq.api.internal.http.Problem.Code;
import io.delayq.api.internal.http.Reply;
import io.delayq.api.internal.json.Fields;
import io.delayq.api.internal.json.JsonOutput;
import io.delayq.api.internal.json.LeaseJson;
import io.delayq.api.internal.json.SettlementReader;
import io.delayq.api.internal.routing.Call;
import io.delayq.internal.text.Texts;
import io.delayq.pull.Extension;
import io.delayq.pull.LeaseStatus;
import io.delayq.pull.Leases;
import io.delayq.pull.Settlement;
import java.util.List;
import java.util.stream.IntStream;

/** Ending and extending the leases of pull workers. Each of these waits for the store. */
public final class LeaseEndpoints {

  private LeaseEndpoints() {}

  public static Reply complete(Call call) {
    return end(call, SettlementReader.Ending.COMPLETE);
  }

  public static Reply fail(Call call) {
    return end(call, SettlementReader.Ending.FAIL);
  }

  public static Reply release(Call call) {
    return end(call, SettlementReader.Ending.RELEASE);
  }

  public static Reply settle(Call call) {
    List<Settlement> settlements =
        call.json(json -> Fields.readList(json, "jobs", SettlementReader::readListed));
    List<LeaseStatus> statuses = call.delayq().leases().settle(call.topic(), settlements);
    List<JsonOutput.Content> receipts =
        IntStream.range(0, settlements.size())
            .mapToObj(i -> receipt(settlements.get(i), statuses.get(i)))
            .toList();
    return call.reply(200, json -> json.objects("jobs", receipts, receipt -> receipt));
  }

  public static Reply extend(Call call) {
    LeaseJson.Renewal asked = call.json(LeaseJson::readRenewal);
    Leases leases = call.delayq().leases();
    Extension extension =
        asked
            .lease()
            .map(lease -> leases.extend(call.topic(), call.id(), asked.token(), lease))
            .orElseGet(() -> leases.extend(call.topic(), call.id(), asked.token()));
    requireAccepted(call, extension.status());
    return call.reply(
        200, json -> json.instant("leaseExpiresAt", extension.leaseExpiresAt().orElseThrow()));
  }

  private static Reply end(Call call, SettlementReader.Ending ending) {
    String id = call.id();
    Settlement settlement = call.json(json -> SettlementReader.read(json, id, ending));
    requireAccepted(call, call.delayq().leases().settle(call.topic(), List.of(settlement)).get(0));
    return Reply.noContent();
  }

  private static JsonOutput.Content receipt(Settlement settlement, LeaseStatus status) {
    return json -> {
      json.text("id", settlement.id());
      json.flag("accepted", status == LeaseStatus.ACCEPTED);
    };
  }

  private static void requireAccepted(Call call, LeaseStatus status) {
    if (status == LeaseStatus.ACCEPTED) {
      return;
    }
    String job = "job " + Texts.quote(call.id());
    throw status == LeaseStatus.JOB_CANCELLED
        ? new Problem(Code.JOB_CANCELLED, job + " has been cancelled; stop working on it")
        : new Problem(
            Code.LEASE_LOST, "this leaseToken does not hold " + job + "; stop working on it");
  }
}
