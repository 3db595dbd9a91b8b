package io.delayq.api.internal.json;

import io.delayq.internal.text.Instants;
import io.delayq.job.Job;
import io.delayq.schedule.SavedSchedule;
import io.delayq.schedule.Schedule;

/** Writes a schedule for a reply. */
public final class ScheduleWriter {
  private ScheduleWriter() {}

  public static JsonOutput.Content whole(SavedSchedule saved) {
    return with(saved, Disclosure.MASKED);
  }

  /** Without the bodies of the job and its followers. */
  public static JsonOutput.Content summary(SavedSchedule saved) {
    return with(saved, Disclosure.OUTLINE);
  }

  private static JsonOutput.Content with(SavedSchedule saved, Disclosure shown) {
    Schedule schedule = saved.schedule();
    return json -> {
      json.text("name", schedule.name());
      writeDefinition(json, schedule, TemplateWriter.template(schedule.job(), shown));
      json.texts("next", saved.next().stream().map(Instants::format).toList());
      saved.lastJob().ifPresent(job -> json.object("lastJob", lastJob(job)));
    };
  }

  private static JsonOutput.Content lastJob(Job job) {
    return json -> {
      json.text("id", job.id());
      json.word("state", job.state());
      json.instant("runAt", job.runAt());
      job.lastError().ifPresent(error -> json.text("lastError", error));
    };
  }

  /** The fields that a request to save it would have. */
  public static void writeDefinition(JsonOutput json, Schedule schedule, JsonOutput.Content job) {
    schedule
        .cron()
        .ifPresent(
            cron -> {
              json.text("cron", cron.toString());
              schedule.dialect().ifPresent(dialect -> json.word("dialect", dialect));
              json.text("zone", schedule.zone().getId());
            });
    schedule.every().ifPresent(every -> json.duration("every", every));
    json.text("topic", schedule.job().topic());
    json.object("job", job);
    json.flag("paused", schedule.isPaused());
    json.word("misfire", schedule.misfire());
    json.word("overlap", schedule.overlap());
  }
}
