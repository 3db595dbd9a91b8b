-- Format 1. Times are epoch milliseconds. docs/architecture.md explains the columns and lanes.

CREATE TABLE IF NOT EXISTS delayq_job (
  created_at bigint   NOT NULL,
  sort_at    bigint   NOT NULL,
  run_at     bigint   NOT NULL,
  due_at     bigint   NOT NULL,
  revision   bigint   NOT NULL,
  attempts   integer  NOT NULL,
  lane       smallint NOT NULL,
  topic      text COLLATE "C" NOT NULL,
  id         text COLLATE "C" NOT NULL,
  progress   bytea    NOT NULL,
  envelope   bytea    NOT NULL,
  body       bytea    NOT NULL,
  -- The id comes first, so that the planner never takes this index to read a topic.
  -- Half of each page is left for the second entry that a claim gives every job. Merging such
  -- entries would be wasted, as they are about to be dead.
  PRIMARY KEY (id, topic) WITH (fillfactor = 45, deduplicate_items = off)
) WITH (
  -- Every job leaves dead rows. Vacuum by their number, however many future jobs lie still.
  autovacuum_vacuum_scale_factor = 0.01,
  autovacuum_vacuum_threshold = 10000,
  autovacuum_vacuum_cost_delay = 1,
  -- Giving pages back would lock the table, and a queue soon needs them again.
  vacuum_truncate = false
);

-- Every lane is above 0. The condition keeps the planner from taking this index to find a key.
CREATE INDEX IF NOT EXISTS delayq_job_lane ON delayq_job (lane, topic, sort_at, id)
  WITH (deduplicate_items = off) WHERE lane > 0;

CREATE TABLE IF NOT EXISTS delayq_value (
  name     text COLLATE "C" PRIMARY KEY,
  revision bigint NOT NULL,
  content  bytea  NOT NULL
);

CREATE TABLE IF NOT EXISTS delayq_format (
  id         integer PRIMARY KEY CHECK (id = 1),
  version    integer NOT NULL,
  min_reader integer NOT NULL
);

INSERT INTO delayq_format VALUES (1, 1, 1) ON CONFLICT DO NOTHING;
