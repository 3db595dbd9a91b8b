package io.delayq.internal.topic;

import io.delayq.group.Group;
import io.delayq.group.GroupPage;
import io.delayq.group.GroupQuery;
import io.delayq.group.GroupSettings;
import io.delayq.group.Groups;
import io.delayq.input.InvalidInputException;
import io.delayq.internal.group.GroupId;
import io.delayq.internal.group.GroupSettingsRows;
import io.delayq.internal.group.GroupStates;
import io.delayq.internal.loop.Retrier;
import io.delayq.internal.query.GroupListing;
import io.delayq.internal.rules.IdGenerator;
import io.delayq.internal.text.Ids;
import io.delayq.internal.text.Names;
import io.delayq.internal.turn.LedgerSweeper;
import io.delayq.internal.turn.RuleChanges;
import io.delayq.internal.write.BulkEditor;
import io.delayq.job.JobQuery;
import io.delayq.store.Store;
import io.delayq.topic.GroupRules;
import java.util.List;
import java.util.function.UnaryOperator;

/** What operators do to whole groups. */
public record GroupAdmin(
    Store store,
    GroupStates states,
    RuleChanges changes,
    LedgerSweeper ledgers,
    BulkEditor bulk,
    Retrier retrier,
    IdGenerator ids)
    implements Groups {

  @Override
  public Group get(String topic, String name) {
    GroupId group = idOf(topic, name);
    return new GroupListing(store, topic, store.now()).get(group);
  }

  @Override
  public GroupPage list(GroupQuery query) {
    return new GroupListing(store, query.topic(), store.now()).list(query);
  }

  @Override
  public Group configure(String topic, String name, UnaryOperator<GroupSettings> change) {
    GroupRules rules = states.settings().of(topic).groups();
    store(
        idOf(topic, name),
        was -> {
          GroupSettings next = change.apply(was);
          if (rules.isOrdered()
              && next.concurrency().orElse(1) > 1
              && !next.concurrency().equals(was.concurrency())) {
            throw new InvalidInputException(
                "concurrency",
                "must be 1 or left out, since the topic's groups are ordered and run one job at a time");
          }
          return next;
        });
    return get(topic, name);
  }

  @Override
  public long delete(String topic, String name) {
    GroupId group = idOf(topic, name);
    long erased = bulk.eraseAll(JobQuery.on(topic).group(name));
    // Last, so that the jobs of a paused group do not start meanwhile.
    store(group, was -> GroupSettings.defaults());
    ledgers.sweep(List.of(states.read(group).ledger()), store.now());
    return erased;
  }

  private void store(GroupId group, UnaryOperator<GroupSettings> change) {
    long revision = ids.revision();
    retrier.untilTrue(() -> new GroupSettingsRows(store).change(group, change, revision));
    retrier.untilTrue(
        () -> {
          changes.applyToGroup(group);
          return true;
        });
  }

  private static GroupId idOf(String topic, String name) {
    return new GroupId(Names.requireName("topic", topic), Ids.require("group", name));
  }
}
