-- Goes before each script that works on one topic's jobs in one bucket.

local HEADS = KEYS[1]     -- hash: lane -> the lowest sortAt in it
local STAMP = KEYS[2]     -- string: changes whenever HEADS does
local JOBS = KEYS[3]      -- hash: id -> record
local BODIES = KEYS[4]    -- hash: id -> body, for those too large to be in their records
local FROM = KEYS[5]      -- sorted set: the lane that is read or left, ids by sortAt
local TO = KEYS[6]        -- sorted set: the lane that is entered

-- The bytes of a record. Records.java writes them.
--    1-4   size of the body in BODIES, or 0     25     lane
--    5-8   size of the constant part            26-29  attempts
--    9-16  sortAt, as a double                  30-45  runAt and dueAt
--   17-24  revision                             then the progress, and the constant part
-- That is createdAt, the envelope's size (12 bytes together), the envelope, and a small body.
-- A revision stays a string, since a Lua number cannot hold 64 bits.

local sub, pack, unpackStruct = string.sub, struct.pack, struct.unpack

local function sizeOf(record, apart)
  return apart + #record - 57
end

-- A version is a revision and a lane. The record is false if there is no such job.
local function isAt(record, version)
  return record and sub(record, 17, 25) == version
end

local function append(list, first, second)
  local length = #list
  list[length + 1], list[length + 2] = first, second
end

-- One command for a whole list, which may be empty. unpack fails near 8,000 values.
local function forAll(command, key, values)
  if #values > 0 then
    redis.call(command, key, unpack(values))
  end
end

local function fetch(hash, ids)
  return #ids > 0 and redis.call('HMGET', hash, unpack(ids)) or {}
end

-- The bodies that these jobs keep apart, in their order.
local function bodiesApart(ids, records)
  local large = {}
  for n = 1, redis.call('EXISTS', BODIES) == 1 and #ids or 0 do
    if records[n] and unpackStruct('>I4', records[n]) > 0 then
      large[#large + 1] = ids[n]
    end
  end
  return fetch(BODIES, large)
end

-- The arguments of a write are all its ids, and then so many more for each job in turn. It answers
-- with the numbers of the jobs that it has passed over, of which there are seldom any.
local function givenIds(more)
  return {unpack(ARGV, 1, #ARGV / (more + 1))}
end

local function without(ids, passedOver)
  for i = #passedOver, 1, -1 do
    table.remove(ids, passedOver[i])
  end
  return ids
end

local function serverMillis()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

local restamped = false

local function restamp()
  if not restamped then
    restamped = redis.call('SET', STAMP, table.concat(redis.call('TIME'), '.'))
  end
end

-- While its slot is being moved, a key that does not exist is another server's, and touching it
-- aborts the script half done. All keys exist at the start, so only emptied ones must be avoided.
local emptied = {}

local function sortAtOfRank(lane, rank)
  return not emptied[lane] and redis.call('ZRANGE', lane, rank, rank, 'WITHSCORES')[2] or false
end

-- Follows every change to a lane.
local function noteHead(lane)
  local name = string.match(lane, '}:(.*)')
  local head = sortAtOfRank(lane, '0')
  if head ~= redis.call('HGET', HEADS, name) then
    if head then
      redis.call('HSET', HEADS, name, head)
    else
      redis.call('HDEL', HEADS, name)
    end
    restamp()
  end
end

-- Stores records, and gives their jobs places in TO.
local function enter(recordsById, idsBySortAt)
  forAll('HSET', JOBS, recordsById)
  if #idsBySortAt > 0 then
    forAll('ZADD', TO, idsBySortAt)
    noteHead(TO)
  end
end

-- Takes jobs out of FROM by a command, unless they have entered that same lane. It comes last,
-- since it may empty HEADS too.
local function leave(command, arguments)
  if FROM ~= TO and #arguments > 0 then
    local size = redis.call('ZCARD', FROM)
    emptied[FROM] = redis.call(command, FROM, unpack(arguments)) == size
    noteHead(FROM)
  end
end

-- Lua's own < follows the server's locale, and a sorted set orders by bytes.
local function sortsBelow(one, other)
  for i = 1, math.min(#one, #other) do
    local difference = string.byte(one, i) - string.byte(other, i)
    if difference ~= 0 then
      return difference < 0
    end
  end
  return #one < #other
end

-- How many jobs of FROM lie before a position. Any number may share its time, so it bisects them.
local function countBefore(sortAt, id)
  local low = redis.call('ZCOUNT', FROM, '-inf', '(' .. sortAt)
  -- No id starts with "!", or with anything lower.
  local high = string.byte(id) == 33 and low or redis.call('ZCOUNT', FROM, '-inf', sortAt)
  while low < high do
    local middle = math.floor((low + high) / 2)
    if sortsBelow(redis.call('ZRANGE', FROM, middle, middle)[1], id) then
      low = middle + 1
    else
      high = middle
    end
  end
  return low
end

-- The same, with the job at that very position.
local function countUpTo(sortAt, id)
  return countBefore(sortAt, id .. '\0')
end
