-- Reads a mirror back, for 'tailrace verify'. It writes nothing, and leaves each tuple as the bytes that are stored.

local PAGE_TUPLES, PAGE_BYTES = 2000, 2 ^ 20

-- The walk that is under way in this session. A tree's iterator keeps its place whatever is written meanwhile.
local next_tuple

-- A position is stored ahead of its backlog.
function requests.read_settled()
    if box.space[position_space] ~= nil and has_backlog() then
        return false
    end
    return requests.read()
end

-- Starts on a space's tuples, or on those that are parked for it. Answers whether the walk is in a tree.
function requests.begin_walk(id, parked)
    if not parked then
        next_tuple = tuples_under({id = id}, 0, join({})) or box.error()
        return box.space[id].index[0].type == 'TREE'
    end
    local advance, subject, place = state():pairs({position_key, 'parked ' .. id})
    next_tuple = function()
        local tuple
        place, tuple = advance(subject, place)
        return place and tuple[5]
    end
    return true
end

-- The next tuples, one after another in one string, and whether they are the last.
function requests.walk_on()
    local tuples, bytes = {}, 0
    while #tuples < PAGE_TUPLES and bytes < PAGE_BYTES do
        local tuple = next_tuple()
        if tuple == nil then
            return {table.concat(tuples), true}
        end
        table.insert(tuples, tuple)
        bytes = bytes + #tuple
    end
    return {table.concat(tuples), false}
end
