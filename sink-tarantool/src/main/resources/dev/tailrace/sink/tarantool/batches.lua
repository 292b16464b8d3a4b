-- A batch is one transaction, unless its walks are too long for one. What is left of it then commits with the
-- checkpoint as the backlog, and later transactions work that off before any other batch.

-- Takes the layout of each space, whose first table is its primary one, and gives the tables by number.
local function sources_of(spaces)
    local sources = {}
    for _, space in ipairs(spaces) do
        space.merged, space.secondary_fields, space.mapped = #space.tables > 1, {}, copy(space.key, space.blank, {})
        for number, source in ipairs(space.tables) do
            source.space, source.primary, source.peers = space, number == 1, sources
            source.fills_tuple = #space.key + #source.fields == #space.blank
            source.id = space.id .. ' ' .. number
            source.marks, source.claims = 'marked ' .. source.id, 'claimed ' .. source.id
            copy(source.fields, space.blank, space.mapped)
            for _, field in ipairs(source.primary and {} or source.fields) do
                table.insert(space.secondary_fields, field)
            end
            sources[source.number] = source
        end
    end
    return sources
end

local function linked(descriptions, sources)
    local keys = {}
    for number, description in ipairs(descriptions) do
        keys[number] = table.copy(description)
    end
    for _, key in ipairs(keys) do
        key.source, key.below = sources[key.child], pick(key.below, keys)
    end
    return keys
end

-- The table that is being written, and the work that the last transaction suspended.
local current, suspended

-- A batch is its changes and the foreign keys that they name.
local function work_on(of_stamp, sources, batch, first)
    local work = {stamp = of_stamp, foreign_keys = linked(batch[2], sources)}
    work.routine = coroutine.create(function()
        for number = first, #batch[1] do
            local change = batch[1][number]
            work.number, current = number, sources[change[2]]
            changes[change[1]](current, unpack(change, 3))
        end
    end)
    work.table_at_hand = function() return work.number and sources[batch[1][work.number][2]] end
    return work
end

-- Does one transaction's share, and tells whether that was all.
local function advance(work)
    visits, standings, kinds_present = 0, {}, {}
    current, foreign_keys = work.table_at_hand(), work.foreign_keys
    local succeeded, failure = coroutine.resume(work.routine)
    if not succeeded then
        error(failure, 0)
    end
    current = nil
    suspended = coroutine.status(work.routine) == 'suspended' and work or nil
    if suspended then
        store('backlog', 'next', tostring(work.number))
    end
    return not suspended
end

local function has_backlog()
    return stored('backlog', 'next') ~= nil
end

local function begin_batch(new_stamp, layouts, sources, batch)
    if not advance(work_on(new_stamp, sources, batch, 1)) then
        -- With the layouts, since the next process may have other mappings.
        store('backlog', 'batch', msgpack.encode({layouts, batch}))
    end
end

local function continue_backlog()
    local work, number = suspended, tonumber(stored('backlog', 'next'))
    if not (work and work.stamp == stamp() and work.number == number) then
        local layouts, batch = unpack((msgpack.decode(stored('backlog', 'batch'))))
        work = work_on(stamp(), sources_of((msgpack.decode(layouts))), batch, number)
    end
    if advance(work) then
        store('backlog', 'next', nil)
        store('backlog', 'batch', nil)
    end
end

local function transact(body)
    local committed, result = pcall(box.atomic, body)
    if not committed then
        suspended = nil -- It has gone past writes that were undone.
        error(result, 0)
    end
    return result
end
