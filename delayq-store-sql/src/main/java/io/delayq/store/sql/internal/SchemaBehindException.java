package io.delayq.store.sql.internal;

import io.delayq.internal.codec.Format;
import io.delayq.store.StoreException;

/** The schema is missing or too old, and the options forbid migrating it. */
public final class SchemaBehindException extends StoreException {
  private static final long serialVersionUID = 1L;

  private final int found;
  private final String lack;

  SchemaBehindException(String namespace, int found) {
    this("", namespace, found, "the database has no namespace " + namespace);
  }

  private SchemaBehindException(String because, String namespace, int found, String lack) {
    super(
        ("%snamespace %s has %s, and format %d is needed; run delayq migrate, or start once with migrate on,"
                + " or apply the SQL from delayq migrate --print (in Java, the store's schemaSql)")
            .formatted(
                because,
                namespace,
                found == 0 ? "no schema" : "the schema of format " + found,
                Format.CURRENT));
    this.found = found;
    this.lack = lack;
  }

  /** For a database that migrating would create. */
  public static SchemaBehindException absent(String database, String namespace) {
    String lack = database + " does not exist";
    return new SchemaBehindException(lack + ", so ", namespace, 0, lack);
  }

  /** What is missing, with no advice, if the store has no schema. */
  public String lack() {
    return lack;
  }

  /** The store's format, or 0 if it has no schema. */
  public int found() {
    return found;
  }
}
