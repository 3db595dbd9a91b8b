#!lua flags=no-writes
-- Reads the first jobs of a range of FROM. If the range ends before the limit, the job beyond it
-- is read too, which tells a claim when to come back.
-- ARGV: sortAt and id of the lower end, those of the upper end, "up" or "down", limit, Peek.Sizes
-- Returns: each id and its sortAt, sizes (if any), how many jobs follow in the lane, this server's time

local first, beyond = countUpTo(ARGV[1], ARGV[2]), countBefore(ARGV[3], ARGV[4])
local count = math.min(tonumber(ARGV[6]), math.max(0, beyond - first) + 1)
local total = redis.call('ZCARD', FROM)

local places
if ARGV[5] == 'up' then
  places = redis.call('ZRANGE', FROM, first, first + count - 1, 'WITHSCORES')
else
  first = total - beyond
  places = redis.call('ZRANGE', FROM, first, first + count - 1, 'REV', 'WITHSCORES')
end

local sizes = {}
if ARGV[7] == 'ALL' or (ARGV[7] == 'IF_ANY_IS_LARGE' and redis.call('EXISTS', BODIES) == 1) then
  local ids = {}
  for n = 1, #places / 2 do
    ids[n] = places[2 * n - 1]
  end
  for n, record in ipairs(fetch(JOBS, ids)) do
    sizes[n] = sizeOf(record, unpackStruct('>I4', record))
  end
end
return {places, sizes, total - first - #places / 2, serverMillis()}
