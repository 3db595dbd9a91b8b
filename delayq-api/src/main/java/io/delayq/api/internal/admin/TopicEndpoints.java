package io.delayq.api.internal.admin;

import io.delayq.api.internal.http.Reply;
import io.delayq.api.internal.job.JobQueries;
import io.delayq.api.internal.json.BreakerJson;
import io.delayq.api.internal.json.Fields;
import io.delayq.api.internal.json.RoundTrip;
import io.delayq.api.internal.json.TopicJson;
import io.delayq.api.internal.routing.Call;
import io.delayq.job.JobQuery;
import io.delayq.job.JobState;
import io.delayq.topic.DownHost;
import io.delayq.topic.Topic;
import io.delayq.topic.TopicSettings;
import io.delayq.topic.Topics;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.ToLongFunction;

/** A topic's settings and counts, and changes to many of its jobs. Each waits for the store. */
public final class TopicEndpoints {

  private TopicEndpoints() {}

  public static Reply list(Call call) {
    List<Topic> topics = call.delayq().topics().list();
    return Reply.json(200, json -> json.objects("topics", topics, TopicJson::summary));
  }

  public static Reply hosts(Call call) {
    List<DownHost> hosts = call.delayq().hosts();
    return Reply.json(200, json -> json.objects("hosts", hosts, BreakerJson::writeHost));
  }

  public static Reply get(Call call) {
    return Reply.json(200, TopicJson.write(call.delayq().topics().get(call.topic())));
  }

  public static Reply configure(Call call) {
    String name = call.topic();
    TopicJson.Change given = call.json(json -> TopicJson.readChange(json, name));
    RoundTrip trip = new RoundTrip(call.delayq().scope());
    Topics topics = call.delayq().topics();
    if (!call.query().flag("dryRun")) {
      return call.reply(
          200, TopicJson.write(topics.configure(name, old -> given.appliedTo(old, trip))));
    }
    AtomicBoolean differs = new AtomicBoolean();
    Topic topic =
        topics.preview(
            name,
            old -> {
              TopicSettings next = given.appliedTo(old, trip);
              differs.set(!next.equals(old));
              return next;
            });
    return call.reply(200, TopicJson.write(topic).and(trip.verdict(differs.get())));
  }

  public static Reply delete(Call call) {
    // A filter that was put in the body must not be passed over.
    call.json(Fields::readNone);
    long count = call.delayq().topics().delete(call.topic());
    return call.reply(200, json -> json.number("count", count));
  }

  public static Reply redrive(Call call) {
    JobQuery given = JobQueries.of(call);
    JobQuery matching = given.isRetrying() ? given : given.state(JobState.DEAD);
    Duration spread =
        call.query()
            .optional("spread")
            .map(text -> call.duration("spread", text))
            .orElse(Duration.ZERO);
    return change(call, matching, topics -> topics.redrive(matching, spread));
  }

  public static Reply purge(Call call) {
    JobQuery doomed = JobQueries.toPurge(call);
    return change(
        call,
        doomed,
        topics -> doomed.state().isPresent() ? topics.purge(doomed) : topics.purgeAll(doomed));
  }

  private static Reply change(Call call, JobQuery matching, ToLongFunction<Topics> change) {
    // A filter that was put in the body must not be passed over.
    call.json(Fields::readNone);
    Topics topics = call.delayq().topics();
    long count = call.query().flag("dryRun") ? topics.count(matching) : change.applyAsLong(topics);
    return call.reply(200, json -> json.number("count", count));
  }
}
