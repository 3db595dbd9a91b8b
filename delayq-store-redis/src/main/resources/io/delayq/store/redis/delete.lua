#!lua flags=allow-oom
-- Erases each job that is at the expected version, and returns their ids.
-- ARGV, for each job: id, expected version

local erased = {}
for n, status in ipairs(fetch(STATUSES, idsOfArguments(2))) do
  if isAt(status, ARGV[2 * n]) then
    erased[#erased + 1] = ARGV[2 * n - 1]
  end
end

forAll('HDEL', STATUSES, erased)
forAll('HDEL', ENVELOPES, erased)
forAll('HDEL', BODIES, erased)
leave(erased)
return erased
