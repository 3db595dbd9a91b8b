#!lua flags=no-writes
-- Looks through the first jobs of a range of FROM for ids with a prefix.
-- ARGV: sortAt and id of the lower end, those of the upper end, "up" or "down", how many jobs to
--       look at, the prefix, how many matches are enough
-- Returns two lists of {sortAt, id}: the matches, and the last job looked at if more follow it

local first, beyond = countUpTo(ARGV[1], ARGV[2]), countBefore(ARGV[3], ARGV[4])
local count = math.min(tonumber(ARGV[6]), beyond - first)
local prefix, enough = ARGV[7], tonumber(ARGV[8])
if count <= 0 then
  return {{}, {}}
end

local ids
if ARGV[5] == 'up' then
  ids = redis.call('ZRANGE', FROM, first, first + count - 1)
else
  local above = redis.call('ZCARD', FROM) - beyond
  ids = redis.call('ZRANGE', FROM, above, above + count - 1, 'REV')
end

local function placeOf(id)
  return {tonumber(redis.call('ZSCORE', FROM, id)), id}
end

local found, seen, length = {}, 0, #prefix
while seen < count and #found < enough do
  seen = seen + 1
  if sub(ids[seen], 1, length) == prefix then
    found[#found + 1] = placeOf(ids[seen])
  end
end
return {found, seen < beyond - first and {placeOf(ids[seen])} or {}}
