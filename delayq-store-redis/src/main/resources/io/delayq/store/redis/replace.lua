#!lua
-- Overwrites one job if it is at the expected version, and then returns its id.
-- ARGV: expected version, id, sortAt, record, the body if it is kept apart

local version, id, sortAt, record, body = unpack(ARGV)
if not isAt(redis.call('HGET', JOBS, id), version) then
  return {}
end
if body == '' then
  redis.call('HDEL', BODIES, id)
else
  redis.call('HSET', BODIES, id, body)
end
move({id}, {id, record}, {sortAt, id})
return {id}
