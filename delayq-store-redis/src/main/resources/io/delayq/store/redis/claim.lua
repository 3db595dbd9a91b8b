#!lua flags=allow-oom
-- Leases this bucket's share of a claim. A share is a number of jobs, not certain jobs, so a
-- claimer whose rival came first takes the next ones.
-- Returns: ids, statuses as they were, envelopes, bodies, sortAt of the first job left (if any)

local afterSortAt, afterId, now, leaseEnd, version = unpack(ARGV, 1, 5)
local maxJobs, maxBytes = tonumber(ARGV[6]), tonumber(ARGV[7])
local deadline = tonumber(ARGV[8]) -- on this server's clock
local held = tonumber(ARGV[9])     -- how many jobs the claim's earlier shares took here

local first = countUpTo(afterSortAt, afterId)

local function answer(ids, statuses)
  local nextSortAt = sortAtOfRank(FROM, first)
  return {ids, statuses, fetch(ENVELOPES, ids), fetch(BODIES, ids), tonumber(nextSortAt) or false}
end

-- If this script has run before, its jobs are among the few whose leases end in the same
-- millisecond. So the token needs no key of its own.
local ours = {}
for _, id in ipairs(redis.call('ZRANGE', TO, leaseEnd, leaseEnd, 'BYSCORE')) do
  if isAt(redis.call('HGET', STATUSES, id), version) then
    ours[#ours + 1] = id
  end
end
if #ours > held then
  return answer(ours, fetch(STATUSES, ours))
end
if serverMillis() > deadline then
  return answer({}, {})
end

local candidates = redis.call('ZRANGE', FROM, first, first + maxJobs - 1)
local lease, latest = struct.pack('>d', leaseEnd) .. version, tonumber(now)
local ids, before, after, places = {}, {}, {}, {}
for n, status in ipairs(fetch(STATUSES, candidates)) do
  local sortAt, size = sortAtAndSize(status)
  maxBytes = maxBytes - size
  if sortAt > latest or maxBytes < 0 then
    break
  end
  local id, attempts = candidates[n], struct.pack('>I4', struct.unpack('>I4', status, 22) + 1)
  ids[n], before[n] = id, status
  append(after, id, string.sub(status, 1, 4) .. lease .. attempts .. string.sub(status, 26))
  append(places, leaseEnd, id)
end

move(ids, after, places)
return answer(ids, before)
