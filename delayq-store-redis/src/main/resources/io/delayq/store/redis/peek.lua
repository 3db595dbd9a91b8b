#!lua flags=no-writes
-- Reads the first jobs of a range of FROM. If the range ends before the limit, the job beyond it
-- is read too, which tells a claim when to come back.
-- ARGV: sortAt and id of the lower end, those of the upper end, "up" or "down", limit
-- Returns: ids, sortAts, sizes, how many jobs follow in the lane, this server's time

local first, beyond = countUpTo(ARGV[1], ARGV[2]), countBefore(ARGV[3], ARGV[4])
local count = math.min(tonumber(ARGV[6]), math.max(0, beyond - first) + 1)
local total = redis.call('ZCARD', FROM)

local ids
if ARGV[5] == 'up' then
  ids = redis.call('ZRANGE', FROM, first, first + count - 1)
else
  first = total - beyond
  ids = redis.call('ZRANGE', FROM, first, first + count - 1, 'REV')
end

local sortAts, sizes = {}, {}
for n, record in ipairs(fetch(JOBS, ids)) do
  sortAts[n], sizes[n] = sortAtAndSize(record)
end
return {ids, sortAts, sizes, total - first - #ids, serverMillis()}
