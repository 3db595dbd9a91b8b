#!lua flags=allow-oom
-- Leases this bucket's share of a claim. A share is a number of jobs, not certain jobs, so a
-- claimer whose rival came first takes the next ones.
-- Returns: ids, records as they were, bodies kept apart, sortAt of the first job left (if any)

local afterSortAt, afterId, reach, leaseEnd, version = unpack(ARGV, 1, 5)
local maxJobs, maxBytes = tonumber(ARGV[6]), tonumber(ARGV[7])
local deadline = tonumber(ARGV[8]) -- on this server's clock
local held = tonumber(ARGV[9])     -- how many jobs the claim's earlier shares took here
local stamp = ARGV[10]

local first = countUpTo(afterSortAt, afterId)

local function answer(ids, records)
  local nextSortAt = sortAtOfRank(FROM, first)
  return {ids, records, bodiesApart(ids, records), tonumber(nextSortAt) or false}
end

-- A proxy may send this script twice. Its jobs are then among the few whose leases end in the same
-- millisecond, so the token needs no key of its own.
local ours = {}
for _, id in ipairs(redis.call('ZRANGE', TO, leaseEnd, leaseEnd, 'BYSCORE')) do
  if isAt(redis.call('HGET', JOBS, id), version) then
    ours[#ours + 1] = id
  end
end
if #ours > held then
  return answer(ours, fetch(JOBS, ours))
end
if serverMillis() > deadline then
  return answer({}, {})
end

local stampAfterOthers = sub(stamp, 2)

local ids = redis.call('ZRANGE', FROM, first, first + maxJobs - 1)
local before, after, count = fetch(JOBS, ids), {}, 0
local lease, latest = pack('>d', leaseEnd) .. version, tonumber(reach)
for n = 1, #ids do
  local record = before[n]
  local apart, constant, sortAt, attempts = unpackStruct('>I4I4dxxxxxxxxxI4', record)
  maxBytes = maxBytes - sizeOf(record, apart)
  if sortAt > latest or maxBytes < 0 then
    break
  end
  -- The progress lies between byte 45 and the constant part.
  local progressEnd = #record - constant
  after[2 * n - 1] = ids[n]
  after[2 * n] = pack('>I4I4c0I4', apart, constant, lease, attempts + 1)
    .. sub(record, 30, progressEnd) .. (progressEnd == 45 and stamp or stampAfterOthers)
    .. sub(record, progressEnd + 1)
  count = n
end
for n = #ids, count + 1, -1 do
  ids[n], before[n] = nil, nil
end

-- Backwards, since a small sorted set looks for each one's place from its start.
local places = {}
for n = 1, count do
  places[2 * n - 1], places[2 * n] = leaseEnd, ids[count + 1 - n]
end
enter(after, places)
leave('ZREMRANGEBYRANK', count > 0 and {first, first + count - 1} or {})
return answer(ids, before)
