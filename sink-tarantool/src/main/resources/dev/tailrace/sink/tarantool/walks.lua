-- Walks over many tuples. They run in the batch's coroutine, and suspend it when a transaction has had its share.
-- After a crash a walk starts over, so a visit must find nothing left to do when it is repeated.

-- Tarantool 3 ends a request that runs for a second without yielding.
local VISITS_IN_A_TRANSACTION = 5000

local visits = 0

local function count_visit()
    visits = visits + 1
    if visits > VISITS_IN_A_TRANSACTION then
        coroutine.yield()
    end
end

-- Calls visit with the fields of each tuple, and tells whether any visit said that it had acted.
local function visit_all(space, tuples, visit)
    local acted = false
    for tuple in tuples do
        acted = visit(fields_of(space, tuple)) or acted
        count_visit()
    end
    return acted
end

local function walk_tuples(space, visit)
    local tuples = box.space[space.id]
    -- A walk over a hash index can miss what a write has moved, so it goes round until nothing happens.
    while tuples:len() > 0 do
        local acted = visit_all(space, tuples_under(space, 0, join({})) or box.error(), visit)
        if not acted or tuples.index[0].type == 'TREE' then
            return
        end
    end
end

local function walk_kind(kind, visit)
    for _, tuple in state():pairs({position_key, kind}) do
        visit(tuple)
        count_visit()
    end
end

local function walk_parked(source, visit)
    if not source.primary then
        walk_kind('parked ' .. source.space.id, function(parked) visit(fields_of(source.space, parked[5])) end)
    end
end

-- Visits each tuple that can hold a row of the table.
local function walk_rows(source, visit)
    walk_tuples(source.space, visit)
    walk_parked(source, visit)
end
