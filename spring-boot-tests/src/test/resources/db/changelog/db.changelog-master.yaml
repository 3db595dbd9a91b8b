databaseChangeLog:
  - changeSet:
      id: orders
      author: delayq
      changes:
        - sql: CREATE TABLE orders (id int)
