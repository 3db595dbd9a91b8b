#!lua flags=allow-oom
-- Sets the status of each job that is at the expected version.
-- ARGV: the ids, then for each job: expected version, sortAt, status (a record's bytes from 9 to
--       the progress)

local ids, passedOver, places, records = givenIds(3), {}, {}, {}
local count, olds = #ids, fetch(JOBS, ids)
local placed, stored = 0, 0
-- Backwards, since a small sorted set looks for each one's place from its start.
for n = count, 1, -1 do
  local old, at = olds[n], count + 3 * n
  local version, sortAt, status = ARGV[at - 2], ARGV[at - 1], ARGV[at]
  if isAt(old, version) then
    local sizes, oldPlace = unpackStruct('c8c8', old)
    if FROM ~= TO or oldPlace ~= sub(status, 1, 8) then
      places[placed + 1], places[placed + 2], placed = sortAt, ids[n], placed + 2
    end
    local record = sizes .. status .. sub(old, -unpackStruct('>I4', old, 5))
    records[stored + 1], records[stored + 2], stored = ids[n], record, stored + 2
  else
    table.insert(passedOver, 1, n)
  end
end

enter(records, places)
leave('ZREM', without(ids, passedOver))
return passedOver
