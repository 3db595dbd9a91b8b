#!lua flags=allow-oom
-- Erases each job that is at the expected version.
-- ARGV: the ids, then each job's expected version

local ids, passedOver = givenIds(1), {}
local count, records = #ids, fetch(JOBS, ids)
for n = 1, count do
  if not isAt(records[n], ARGV[count + n]) then
    passedOver[#passedOver + 1] = n
  end
end

local erased = without(ids, passedOver)
if redis.call('EXISTS', BODIES) == 1 then
  forAll('HDEL', BODIES, erased)
end
forAll('HDEL', JOBS, erased)
leave('ZREM', erased)
return passedOver
