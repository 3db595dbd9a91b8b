#!lua
-- Adds each job whose id is free to TO. A full server refuses it.
-- ARGV: the ids, then for each job: sortAt, record, the body if it is kept apart

local ids, passedOver, places, records, bodies = givenIds(3), {}, {}, {}, {}
local count, taken = #ids, fetch(JOBS, ids)
for n = 1, count do
  local id, at = ids[n], count + 3 * n
  if taken[n] then
    passedOver[#passedOver + 1] = n
  else
    append(places, ARGV[at - 2], id)
    append(records, id, ARGV[at - 1])
    if ARGV[at] ~= '' then
      append(bodies, id, ARGV[at])
    end
  end
end

forAll('HSET', BODIES, bodies)
enter(records, places)
if #passedOver == count then
  -- The jobs that are here may be unconfirmed, and WAIT covers only a connection that has written.
  restamp()
end
return passedOver
