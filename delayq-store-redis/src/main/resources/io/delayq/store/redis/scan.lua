#!lua flags=no-writes
-- Reads the first jobs of some ranges of FROM, each of which has one sortAt.
-- ARGV, for each range: sortAt, the ids at its lower and upper ends, limit
-- Returns: the ids, their records, no bodies, and how many jobs each range has

local lowest, highest = sortAtOfRank(FROM, '0'), sortAtOfRank(FROM, '-1')

local ids, counts, total = {}, {}, 0
for range = 1, #ARGV / 4 do
  local at = 4 * range
  local sortAt, after, before, limit = ARGV[at - 3], ARGV[at - 2], ARGV[at - 1], ARGV[at]
  local found
  if lowest == sortAt and highest == sortAt then
    -- The lane is ordered by id alone, so the server can find the place by itself.
    found = redis.call('ZRANGE', FROM, '(' .. after, '(' .. before, 'BYLEX', 'LIMIT', '0', limit)
  else
    local first = countUpTo(sortAt, after)
    local count = math.min(tonumber(limit), countBefore(sortAt, before) - first)
    found = count > 0 and redis.call('ZRANGE', FROM, first, first + count - 1) or {}
  end
  for n = 1, #found do
    ids[total + n] = found[n]
  end
  counts[range], total = #found, total + #found
end
return {ids, fetch(JOBS, ids), {}, counts}
