package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.delayq.cli.internal.shell.CsvRows;
import io.delayq.cli.internal.shell.Json;
import io.delayq.cli.internal.shell.Output;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A table with one job in each row. */
final class CsvFile implements JobFile {
  private final CsvRows rows;
  private final ObjectNode defaults;
  private final @Nullable ZoneId zone;
  private final LineIds ids;
  private @Nullable CsvColumns columns;
  private boolean started;
  private long firstLine;

  /**
   * Opens a file, or for {@code -} standard input.
   *
   * @param defaults the fields of a job whose row leaves them out
   * @param zone of the times that have no offset
   */
  CsvFile(String path, ObjectNode defaults, @Nullable ZoneId zone, LineIds ids, Output output) {
    this.rows = new CsvRows(path, CsvColumn::namesAField, output::warn);
    this.defaults = defaults;
    this.zone = zone;
    this.ids = ids;
  }

  @Override
  public Optional<JobLine> next() {
    if (!started) {
      started = true;
      columns = rows.next().map(names -> new CsvColumns(names, defaults, zone)).orElse(null);
    }
    if (columns == null) {
      return Optional.empty();
    }
    for (Optional<List<String>> row = rows.next(); row.isPresent(); row = rows.next()) {
      if (number() >= firstLine && !columns.isTheHeader(row.get())) {
        ObjectNode job = columns.job(row.get());
        if (!job.has("id")) {
          job.put("id", ids.of(number()));
        }
        return Optional.of(new JobLine(number(), Json.writeUnescaped(job)));
      }
    }
    return Optional.empty();
  }

  @Override
  public void skipTo(long line) {
    firstLine = line;
  }

  @Override
  public String name() {
    return rows.name();
  }

  @Override
  public long number() {
    return rows.number();
  }

  @Override
  public String problemCode() {
    return "invalid_input";
  }

  @Override
  public void close() {
    rows.close();
  }
}
