package io.delayq.api.internal.admin;

import io.delayq.DelayQ;
import io.delayq.api.internal.http.Reply;
import io.delayq.api.internal.job.JobQueries;
import io.delayq.api.internal.json.BreakerJson;
import io.delayq.api.internal.json.Fields;
import io.delayq.api.internal.json.TopicJson;
import io.delayq.api.internal.routing.Call;
import io.delayq.job.JobQuery;
import io.delayq.job.JobState;
import io.delayq.topic.DownHost;
import io.delayq.topic.Topic;
import io.delayq.topic.Topics;
import java.time.Duration;
import java.util.List;
import java.util.function.ToLongFunction;

/** A topic's settings and counts, and changes to many of its jobs. Each waits for the store. */
public record TopicEndpoints(DelayQ delayq) {

  public Reply list() {
    List<Topic> topics = delayq.topics().list();
    return Reply.json(200, json -> json.objects("topics", topics, TopicJson::summary));
  }

  public Reply hosts() {
    List<DownHost> hosts = delayq.hosts();
    return Reply.json(200, json -> json.objects("hosts", hosts, BreakerJson::writeHost));
  }

  public Reply get(Call call) {
    return Reply.json(200, TopicJson.write(delayq.topics().get(call.topic())));
  }

  public Reply configure(Call call) {
    String name = call.topic();
    Topic topic =
        delayq.topics().configure(name, call.json(json -> TopicJson.readChange(json, name)));
    return call.reply(200, TopicJson.write(topic));
  }

  public Reply redrive(Call call) {
    JobQuery given = JobQueries.of(call);
    JobQuery matching = given.isRetrying() ? given : given.state(JobState.DEAD);
    Duration spread =
        call.query()
            .optional("spread")
            .map(text -> call.duration("spread", text))
            .orElse(Duration.ZERO);
    return change(call, matching, topics -> topics.redrive(matching, spread));
  }

  public Reply purge(Call call) {
    JobQuery doomed = JobQueries.of(call).state(JobQueries.state(call.query().required("state")));
    return change(call, doomed, topics -> topics.purge(doomed));
  }

  private Reply change(Call call, JobQuery matching, ToLongFunction<Topics> change) {
    // A filter that was put in the body must not be passed over.
    call.json(Fields::readNone);
    Topics topics = delayq.topics();
    long count = call.query().flag("dryRun") ? topics.count(matching) : change.applyAsLong(topics);
    return call.reply(200, json -> json.number("count", count));
  }
}
