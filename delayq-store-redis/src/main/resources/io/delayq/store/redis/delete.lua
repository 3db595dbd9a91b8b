#!lua flags=allow-oom
-- Erases each job that is at the expected version, and returns their ids.
-- ARGV, for each job: id, expected version

local erased, large = {}, {}
for n, record in ipairs(fetch(JOBS, idsOfArguments(2))) do
  if isAt(record, ARGV[2 * n]) then
    erased[#erased + 1] = ARGV[2 * n - 1]
    large[#large + 1] = hasBodyApart(record) and ARGV[2 * n - 1] or nil
  end
end

forAll('HDEL', JOBS, erased)
forAll('HDEL', BODIES, large)
leave(erased)
return erased
