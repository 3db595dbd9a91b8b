#!lua
-- Adds each job whose id is free to TO, and returns their ids. A full server refuses it.
-- ARGV, for each job: id, sortAt, record, the body if it is kept apart

local added, places, records, bodies = {}, {}, {}, {}
for n, taken in ipairs(fetch(JOBS, idsOfArguments(4))) do
  if not taken then
    local id, sortAt, record, body = unpack(ARGV, 4 * n - 3, 4 * n)
    added[#added + 1] = id
    append(places, sortAt, id)
    append(records, id, record)
    if body ~= '' then
      append(bodies, id, body)
    end
  end
end

forAll('HSET', BODIES, bodies)
move(added, records, places)
if #added == 0 then
  -- The jobs that are here may be unconfirmed, and WAIT covers only a connection that has written.
  restamp()
end
return added
