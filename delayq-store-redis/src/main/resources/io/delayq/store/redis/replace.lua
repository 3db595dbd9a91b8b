#!lua
-- Overwrites each job that is at the expected version.
-- ARGV: the ids, then for each job: expected version, sortAt, record, the body if it is kept apart

local ids, passedOver, places, records = givenIds(4), {}, {}, {}
for n, old in ipairs(fetch(JOBS, ids)) do
  local id, at = ids[n], #ids + 4 * n
  local version, sortAt, record, body = unpack(ARGV, at - 3, at)
  if isAt(old, version) then
    append(places, sortAt, id)
    append(records, id, record)
    if body == '' then
      redis.call('HDEL', BODIES, id)
    else
      redis.call('HSET', BODIES, id, body)
    end
  else
    passedOver[#passedOver + 1] = n
  end
end

enter(records, places)
leave('ZREM', without(ids, passedOver))
return passedOver
