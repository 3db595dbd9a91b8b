package io.delayq.app.internal.storecommands;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.delayq.app.internal.settings.StoreSettings;
import io.delayq.cli.internal.settings.Settings;
import io.delayq.cli.internal.shell.CommandFailure;
import io.delayq.cli.internal.shell.Json;
import io.delayq.cli.internal.shell.ProgressLine;
import io.delayq.encryption.Encryption;
import io.delayq.encryption.Rekeyed;
import io.delayq.input.InvalidInputException;
import io.delayq.store.Store;
import picocli.CommandLine.Command;

/** Rewrites a store's contents with the first key. */
@Command(
    name = "rekey",
    description =
        "Encrypts with the first key all that other keys, or none, wrote. It is safe beside running nodes, and to stop and run again.",
    footer = {
      "  DELAYQ_ENCRYPTION_KEY=NEW,OLD delayq rekey --store postgres://app@db/orders",
      "%nGive every node the same keys first. Drop the old key once this has ended with status 0."
    })
final class RekeyCommand extends StoreCommand {
  RekeyCommand() {
    super(STORE_FLAGS.stream().filter(flag -> !flag.equals(StoreSettings.MIGRATE)).toList());
  }

  @Override
  void run(Settings settings) {
    Encryption encryption =
        StoreSettings.encryption(settings)
            .orElseThrow(
                () ->
                    new InvalidInputException(
                        "--encryption-key",
                        "is required: first the key to write with, then those to read"));
    String key = encryption.keyIds().get(0);
    Rekeyed done;
    try (Store store =
            TransferCommand.openSource(
                settings.get(StoreSettings.STORE),
                StoreSettings.options(settings),
                StoreSettings.redisOptions(settings));
        ProgressLine progress = output.progress()) {
      done = encryption.rekey(store, rewritten -> progress.show("Rewritten", rewritten));
    }
    ObjectNode report =
        Json.object()
            .put("key", key)
            .put("rewritten", done.rewritten())
            .put("busy", done.busy())
            .put("unreadable", done.unreadable());
    done.missingKeys().forEach(report.putArray("missingKeys")::add);
    output.document(report);
    output.line("Rewritten with the key " + key + ": " + done.rewritten());
    if (done.unreadable() > 0) {
      throw new CommandFailure(
          "left as they were, since they cannot be read: "
              + done.unreadable()
              + (done.missingKeys().isEmpty()
                  ? ". They are damaged"
                  : ". Also give the key " + String.join(" and ", done.missingKeys())));
    }
    if (done.busy() > 0) {
      throw new CommandFailure(
          "still to do, since they kept running or changing: "
              + done.busy()
              + ". Check that every node has this first key, and run it again");
    }
  }
}
