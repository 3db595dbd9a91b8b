package io.delayq.app.internal.storecommands;

import io.delayq.app.internal.Stores;
import io.delayq.app.internal.settings.StoreSettings;
import io.delayq.cli.internal.settings.Settings;
import io.delayq.cli.internal.shell.Json;
import io.delayq.internal.codec.Format;
import io.delayq.store.Store;
import io.delayq.store.StoreOptions;
import io.delayq.store.sql.internal.SchemaBehindException;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code delayq migrate}. */
@Command(
    name = "migrate",
    description = "Create or upgrade a store's schema, or print the SQL that does.",
    footer = {
      "  delayq migrate --store postgres://owner@db/orders",
      "  delayq migrate --store postgres://db/orders --print | psql -v ON_ERROR_STOP=1 orders",
      "  delayq migrate --store mysql://db/orders --namespace billing --print > schema.sql"
    })
final class MigrateCommand extends StoreCommand {
  @Option(
      names = "--print",
      description = "Print the SQL. Connects to nothing, and creates nothing.")
  boolean print;

  MigrateCommand() {
    super(
        STORE_FLAGS.stream()
            .filter(
                flag ->
                    !flag.equals(StoreSettings.MIGRATE)
                        && !flag.equals(StoreSettings.ENCRYPTION_KEY))
            .toList());
  }

  @Override
  void run(Settings settings) {
    StoreOptions options = StoreSettings.options(settings);
    Optional<String> sql = Stores.schemaSql(settings.get(StoreSettings.STORE), options);
    if (print) {
      print(sql);
      return;
    }
    try (Store store = StoreSettings.open(settings, options.migrate(false))) {
      report(
          store,
          options,
          sql.isEmpty() ? "none" : "current",
          sql.isEmpty()
              ? "this store has no schema; nothing to do"
              : "the schema is up to date; nothing to do");
    } catch (SchemaBehindException behind) {
      try (Store store = StoreSettings.open(settings, options.migrate(true))) {
        report(
            store,
            options,
            behind.found() == 0 ? "created" : "upgraded",
            behind.found() == 0
                ? "found no schema, and created format " + Format.CURRENT
                : "found format " + behind.found() + ", and upgraded it to " + Format.CURRENT);
      }
    }
  }

  private void print(Optional<String> sql) {
    output.document(Json.object().put("sql", sql.orElse(null)));
    if (!output.isJson()) {
      sql.ifPresentOrElse(
          output.out()::print,
          () -> output.warn("this kind of store has no schema, so there is no SQL to apply"));
    }
  }

  private void report(Store store, StoreOptions options, String schema, String inWords) {
    String name = store.description();
    output.document(
        Json.object()
            .put("store", name)
            .put("namespace", options.namespace())
            .put("schema", schema));
    output.line("%s, namespace %s: %s.".formatted(name, options.namespace(), inWords));
  }
}
