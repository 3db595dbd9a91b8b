#!lua flags=allow-oom
-- Sets the status of each job that is at the expected version, and returns their ids.
-- ARGV, for each job: id, expected version, sortAt, status (a record's bytes from 9 to the progress)

local updated, places, records = {}, {}, {}
for n, old in ipairs(fetch(JOBS, idsOfArguments(4))) do
  local id, version, sortAt, status = unpack(ARGV, 4 * n - 3, 4 * n)
  if isAt(old, version) then
    updated[#updated + 1] = id
    if FROM ~= TO or sub(old, 9, 16) ~= sub(status, 1, 8) then
      append(places, sortAt, id)
    end
    append(records, id, sub(old, 1, 8) .. status .. sub(old, -unpackStruct('>I4', old, 5)))
  end
end

move(updated, records, places)
return updated
