package com.example.shop;

import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

@Repository
class Orders {
  enum Status {
    UNPAID,
    PAID,
    CLOSED
  }

  private final JdbcClient jdbc;

  Orders(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  /** Adds an unpaid order, and returns its number. */
  long add() {
    return jdbc.sql("INSERT INTO orders (status) VALUES ('UNPAID') RETURNING id")
        .query(Long.class)
        .single();
  }

  /** Gives an unpaid order its final status, and says whether there was such an order. */
  boolean settle(long order, Status status) {
    String sql = "UPDATE orders SET status = ? WHERE id = ? AND status = 'UNPAID'";
    return jdbc.sql(sql).params(status.name(), order).update() == 1;
  }

  Optional<Status> status(long order) {
    return jdbc.sql("SELECT status FROM orders WHERE id = ?")
        .param(order)
        .query(Status.class)
        .optional();
  }
}
