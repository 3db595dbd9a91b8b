package io.delayq.app.internal.storecommands;

import io.delayq.api.internal.export.ExportLines;
import io.delayq.app.internal.settings.StoreSettings;
import io.delayq.cli.internal.settings.Settings;
import io.delayq.cli.internal.shell.CommandFailure;
import io.delayq.internal.transfer.Tally;
import io.delayq.store.Store;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;

@Command(
    name = "export",
    description =
        "Writes a store's jobs, settings, schedules and keys to standard output, as JSON Lines.",
    footer = {
      "  delayq export --store sqlite:delayq.db > jobs.jsonl",
      "%nThe output holds signing keys and jobs' credentials: keep it as you would the database."
    })
final class ExportCommand extends TransferCommand {
  ExportCommand() {
    super(
        List.of(
            Settings.CONFIG,
            StoreSettings.STORE,
            StoreSettings.USER,
            StoreSettings.PASSWORD,
            StoreSettings.NAMESPACE,
            StoreSettings.REDIS_BUCKETS,
            StoreSettings.ENCRYPTION_KEY));
  }

  @Override
  void run(Settings settings) {
    Tally tally = new Tally();
    String where;
    try (Store source =
            openSource(
                settings.get(StoreSettings.STORE),
                StoreSettings.options(settings),
                StoreSettings.redisOptions(settings));
        // System.out would hide a full disk.
        OutputStream file =
            new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16)) {
      where = place("from", source, settings.get(StoreSettings.NAMESPACE));
      Instant storeTime = Instant.ofEpochMilli(source.now());
      writeLine(file, ExportLines.start(storeTime));
      Optional<Doubt> doubt =
          readAll(
              StoreSettings.protect(source, settings),
              "Exported",
              entry -> {
                writeLine(file, ExportLines.of(entry, storeTime));
                tally.noteMoved(entry);
              });
      writeLine(file, ExportLines.end(tally.total()));
      if (StoreSettings.encryption(settings).isPresent()) {
        output.warn("the export is in the clear; without --encryption-key, encrypted jobs stay so");
      }
      doubt.ifPresent(it -> output.warn(it.cause() + "; for a move, first " + it.remedy()));
    } catch (IOException e) {
      throw unwritable(e);
    }
    report(output.err(), "Exported", tally, where);
  }

  private static void writeLine(OutputStream file, byte[] line) {
    try {
      file.write(line);
      file.write('\n');
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  private static CommandFailure unwritable(IOException e) {
    return new CommandFailure(
        "the export is not complete, as it cannot be written: " + e.getMessage());
  }
}
