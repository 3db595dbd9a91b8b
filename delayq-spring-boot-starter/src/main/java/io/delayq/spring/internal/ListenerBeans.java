package io.delayq.spring.internal;

import io.delayq.handler.JobListener;
import io.delayq.handler.Start;
import io.delayq.job.Job;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;

/**
 * Tells the application's listeners. They are asked for once all beans exist, so that they may
 * inject the node, and then hear what has happened until then.
 */
final class ListenerBeans implements SmartInitializingSingleton {
  private static final Logger LOG = System.getLogger(ListenerBeans.class.getName());
  private static final int MOST_KEPT = 10_000;

  private final ObjectProvider<JobListener> beans;
  private final List<Event> early = new ArrayList<>();
  private int missed;
  private volatile @Nullable List<JobListener> listeners;

  private record Event(Job job, Consumer<JobListener> call) {
    void tell(List<JobListener> listeners) {
      for (JobListener listener : listeners) {
        try {
          call.accept(listener);
        } catch (RuntimeException | Error e) {
          LOG.log(Level.WARNING, "A listener failed on " + job, e);
        }
      }
    }
  }

  ListenerBeans(ObjectProvider<JobListener> beans) {
    this.beans = beans;
  }

  @Override
  public void afterSingletonsInstantiated() {
    List<JobListener> all = beans.orderedStream().toList();
    List<Event> kept;
    synchronized (this) {
      listeners = all;
      kept = List.copyOf(early);
      early.clear();
      if (missed > 0 && !all.isEmpty()) {
        LOG.log(Level.WARNING, "Listeners miss " + missed + " events from while beans were made");
      }
    }
    kept.forEach(event -> event.tell(all));
  }

  /** For the node. As a bean, it would be among the application's own. */
  JobListener asOne() {
    return new JobListener() {
      @Override
      public void enqueued(Job job) {
        tell(job, each -> each.enqueued(job));
      }

      @Override
      public void started(Job job, Start start) {
        tell(job, each -> each.started(job, start));
      }

      @Override
      public void leaseLost(Job job) {
        tell(job, each -> each.leaseLost(job));
      }

      @Override
      public void done(Job job) {
        tell(job, each -> each.done(job));
      }

      @Override
      public void failed(Job job) {
        tell(job, each -> each.failed(job));
      }

      @Override
      public void dead(Job job) {
        tell(job, each -> each.dead(job));
      }
    };
  }

  private void tell(Job job, Consumer<JobListener> call) {
    Event event = new Event(job, call);
    List<JobListener> known = listeners;
    event.tell(known != null ? known : listenersOrKeep(event));
  }

  private synchronized List<JobListener> listenersOrKeep(Event event) {
    if (listeners != null) {
      return listeners;
    }
    if (early.size() < MOST_KEPT) {
      early.add(event);
    } else {
      missed++;
    }
    return List.of();
  }
}
