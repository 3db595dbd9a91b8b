package io.delayq.store.mysql;

import io.delayq.internal.jooq.ExecuteContext;
import io.delayq.internal.jooq.ExecuteListener;
import java.util.regex.Pattern;

/**
 * Quotes the column {@code body}, which MariaDB reserves when {@code sql_mode} is {@code ORACLE}.
 * The mode cannot simply be changed, since the connection may be a caller's. Values are bound, so
 * none is touched.
 */
final class ReservedWord implements ExecuteListener {
  private static final long serialVersionUID = 1L;

  private static final Pattern BODY = Pattern.compile("body(?<=[ (]body)\\b");

  static String quotedIn(String sql) {
    return BODY.matcher(sql).replaceAll("`body`");
  }

  @Override
  public void renderEnd(ExecuteContext context) {
    context.sql(quotedIn(String.valueOf(context.sql())));
  }
}
