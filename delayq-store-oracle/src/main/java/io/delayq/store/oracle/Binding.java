package io.delayq.store.oracle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.delayq.internal.jooq.ExecuteContext;
import io.delayq.internal.jooq.ExecuteListener;
import io.delayq.internal.jooq.exception.DataAccessException;
import io.delayq.internal.jooq.tools.jdbc.DefaultPreparedStatement;
import io.delayq.internal.jooq.tools.jdbc.DefaultResultSet;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * Fits each statement to Oracle's driver. All text in the schema is {@code RAW}, so text is bound
 * and read as its bytes.
 *
 * <p>BLOBs too go as plain bytes. That makes no temporary LOB, so there is none to free, and the
 * driver's prefetch brings small ones along with their rows.
 */
final class Binding implements ExecuteListener {
  private static final long serialVersionUID = 1L;

  /** The driver's own is 10. */
  private static final int ROWS_A_FETCH = 250;

  private final int insertSeconds;

  /** Zero seconds is no limit. */
  Binding(int insertSeconds) {
    this.insertSeconds = insertSeconds;
  }

  @Override
  public void prepareEnd(ExecuteContext context) {
    PreparedStatement statement = requireNonNull(context.statement());
    try {
      // A claim sets both, and a larger fetch would lock rows that it does not take.
      if (statement.getMaxRows() == 0) {
        statement.setFetchSize(ROWS_A_FETCH);
      }
      if (String.valueOf(context.sql()).startsWith("INSERT")) {
        statement.setQueryTimeout(insertSeconds);
      }
    } catch (SQLException e) {
      throw new DataAccessException("cannot set up a statement", e);
    }
    context.statement(new TextAsBytes(statement));
  }

  @Override
  public void executeEnd(ExecuteContext context) {
    ResultSet rows = context.resultSet();
    if (rows != null) {
      context.resultSet(new BytesAsText(rows));
    }
  }

  private static final class TextAsBytes extends DefaultPreparedStatement {
    TextAsBytes(PreparedStatement statement) {
      super(statement);
    }

    @Override
    public void setString(int index, String text) throws SQLException {
      setBytes(index, text.getBytes(UTF_8));
    }

    /** Oracle has no empty RAW. */
    @Override
    public void setBytes(int index, byte[] bytes) throws SQLException {
      super.setBytes(index, bytes.length == 0 ? null : bytes);
    }
  }

  private static final class BytesAsText extends DefaultResultSet {
    BytesAsText(ResultSet rows) {
      super(rows);
    }

    @Override
    public @Nullable String getString(int index) throws SQLException {
      byte[] bytes = getBytes(index);
      return bytes == null ? null : new String(bytes, UTF_8);
    }
  }
}
