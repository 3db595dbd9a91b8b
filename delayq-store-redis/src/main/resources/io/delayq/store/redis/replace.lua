#!lua
-- Overwrites each job that is at the expected version, and returns their ids.
-- ARGV, for each job: expected version, id, sortAt, record, the body if it is kept apart

local replaced, places, records = {}, {}, {}
for first = 1, #ARGV, 5 do
  local version, id, sortAt, record, body = unpack(ARGV, first, first + 4)
  if isAt(redis.call('HGET', JOBS, id), version) then
    replaced[#replaced + 1] = id
    append(places, sortAt, id)
    append(records, id, record)
    if body == '' then
      redis.call('HDEL', BODIES, id)
    else
      redis.call('HSET', BODIES, id, body)
    end
  end
end
move(replaced, records, places)
return replaced
