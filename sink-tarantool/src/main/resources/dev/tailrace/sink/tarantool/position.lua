-- The position space. Its tuples are [position key, kind, name, part, value], and docs/stored-formats.md lists the kinds.

local FORMAT = 2 -- Format 1 is the same without marks, claims, standings and a backlog.
local PART_SIZE = 64 * 1024 -- Far below memtx_max_tuple_size, which is 1 MiB by default.

local position_space, position_key = ...

local function state()
    return box.space[position_space] or fail('The position space %s is gone', position_space)
end

local function create_position_space()
    box.schema.space.create(position_space):create_index('primary', {
        parts = {{1, 'string'}, {2, 'string'}, {3, 'string'}, {4, 'unsigned'}},
    })
end

local function stamp()
    local tuple = box.space[position_space] and state():get({position_key, 'stamp', '', 0})
    if tuple ~= nil and tuple[6] > FORMAT then
        fail('The position was stored by a later Tailrace. Run that one')
    end
    return tuple and tuple[5] or ''
end

local function store(kind, name, value)
    for _, old in ipairs(state():select({position_key, kind, name})) do
        state():delete({position_key, kind, name, old[4]})
    end
    if value ~= nil then
        for part = 0, math.floor(#value / PART_SIZE) do
            local piece = value:sub(part * PART_SIZE + 1, (part + 1) * PART_SIZE)
            state():replace({position_key, kind, name, part, piece})
        end
    end
end

local function stored(kind, name)
    local pieces = {}
    for part, tuple in ipairs(state():select({position_key, kind, name})) do
        pieces[part] = tuple[5]
    end
    return pieces[1] and table.concat(pieces)
end

-- Deleting a primary row removes the tuple, but the secondary rows live on in their tables. Their fields wait in the
-- position space until the tuple returns.

local function parking_place(space, key)
    return {position_key, 'parked ' .. space.id, key, 0}
end

local function park(space, key, fields)
    local place = parking_place(space, key)
    if is_filled(space, space.secondary_fields, fields) then
        local kept = copy(space.key, fields, table.copy(space.blank))
        table.insert(place, join(copy(space.secondary_fields, fields, kept)))
        state():replace(place)
    else
        state():delete(place)
    end
end

-- The tuple under a key, and whether it is parked.
local function find(space, key)
    local tuple = get(space, key)
    if tuple ~= nil or not space.merged then
        return tuple, false
    end
    local parked = state():get(parking_place(space, key))
    return parked and parked[5], parked ~= nil
end
