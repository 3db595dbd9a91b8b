#!lua flags=no-writes
-- Returns the ids and records of jobs, and the bodies that they keep apart.
-- ARGV: the ids

local records = fetch(JOBS, ARGV)
return {ARGV, records, bodiesApart(ARGV, records)}
