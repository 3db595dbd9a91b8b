#!lua flags=no-writes
-- Returns the ids and records of jobs, and the bodies that they keep apart.
-- ARGV: "bodies" if those are wanted, then the ids

local ids = {unpack(ARGV, 2)}
local records = fetch(JOBS, ids)
return {ids, records, ARGV[1] == 'bodies' and bodiesApart(ids, records) or {}}
