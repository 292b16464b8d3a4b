-- What MirrorClient can ask for.

local requests = {}
local layouts, sources

local function refuse_access(space)
    fail('The user may not read and write the space %s. Run: box.schema.user.grant(%q, "read,write", "space", %q, '
        .. '{if_not_exists = true})', space.name, box.session.user(), space.name)
end

-- Tarantool looks at the rights before the key, and no space takes an empty key, so this changes nothing.
local function require_access(space)
    for _, operation in ipairs({space.get, space.delete}) do
        local _, refusal = pcall(operation, space, {})
        if refusal.code == box.error.ACCESS_DENIED then
            refuse_access(space)
        elseif refusal.code == box.error.READONLY then
            error(refusal)
        end
    end
end

function requests.describe(name)
    local space = box.space[name] or fail('There is no space %s. Create it, or correct the mapping', name)
    if box.space._vspace:get(space.id) == nil then
        refuse_access(space)
    end
    if space.engine ~= 'memtx' or space.index[0] == nil then
        fail('The space %s must use the memtx engine and have a primary index', name)
    end
    local key, types = {}, setmetatable({}, {__serialize = 'map'})
    for field, format in ipairs(box.space._vspace:get(space.id)[7]) do
        types[field] = format.type
    end
    for _, index in pairs(space.index) do
        for _, part in ipairs(index.parts) do
            types[part.fieldno] = part.path == nil and part.type or types[part.fieldno]
        end
    end
    for number, part in ipairs(space.index[0].parts) do
        key[number] = part.fieldno
    end
    return {space.id, space.name, key, types}
end

function requests.configure(spaces)
    layouts = msgpack.encode(spaces)
    sources = sources_of(spaces)
    return true
end

-- Comes after configure. A table with functions may need no rights of its own to its space.
function requests.check()
    for _, source in pairs(sources) do
        if not (source.insert_call or source.update_call or source.delete_call) then
            require_access(box.space[source.space.id])
        end
    end
    if box.space[position_space] ~= nil then
        require_access(state())
        return true
    end
    -- Nothing yields before the rollback, so nobody sees the space.
    box.begin()
    local succeeded, refusal = pcall(create_position_space)
    box.rollback()
    return succeeded or error(refusal)
end

function requests.read()
    local parts = {}
    if box.space[position_space] ~= nil then
        local index = state().index[0]
        if index ~= nil and (#index.parts ~= 4 or index.type ~= 'TREE') then
            fail('The space %s is not a position space of Tailrace. Choose another position-space', position_space)
        end
        for _, tuple in state():pairs({position_key, 'checkpoint'}) do
            table.insert(parts, {tuple[3], tuple[5]})
        end
    end
    return {stamp(), parts}
end

-- Commits a batch with its checkpoint, but only on top of the commit that its sender made or read last. Answers
-- 'refused', 'finished', or 'unfinished' if it has left a backlog.
function requests.apply(previous_stamp, new_stamp, entries, batch)
    if box.space[position_space] == nil then
        box.atomic(create_position_space)
    end
    return transact(function()
        local last = stamp()
        if last == previous_stamp and not has_backlog() then
            begin_batch(new_stamp, layouts, sources, batch)
            for _, entry in ipairs(entries) do
                store('checkpoint', entry[1], entry[2])
            end
        elseif last ~= new_stamp then
            return 'refused'
        end
        -- A repeat writes the stamp too, so that its answer also waits for the write-ahead log.
        state():replace({position_key, 'stamp', '', 0, new_stamp, FORMAT})
        return has_backlog() and 'unfinished' or 'finished'
    end)
end

-- Works off one transaction's share of the backlog, whichever process left it.
function requests.proceed()
    if box.space[position_space] == nil or not has_backlog() then
        return 'finished'
    end
    return transact(function()
        continue_backlog()
        return has_backlog() and 'unfinished' or 'finished'
    end)
end

local error_names = {}
for name, code in pairs(box.error) do
    error_names[code] = name
end

-- The errors whose messages hold only names, types and sizes.
local IMPERSONAL = {
    ACCESS_DENIED = true, EXACT_FIELD_COUNT = true, FIELD_MISSING = true, FIELD_TYPE = true, KEY_PART_TYPE = true,
    MEMORY_ISSUE = true, MEMTX_MAX_TUPLE_SIZE = true, NO_SUCH_SPACE = true, READONLY = true,
}

-- What may be logged of a failure to write a row. A trigger, a function or a newer Tarantool can quote the row, and a
-- function can do so under any code.
local function without_values(failure, code)
    local message, name = tostring(failure), error_names[code]
    if getmetatable(failure) == OwnFailure or (IMPERSONAL[name] and not invoked) then
        return message
    end
    local duplicate = name == 'TUPLE_FOUND' and message:match('^Duplicate key exists in unique index %S+ in space %S+')
    rawset(_G, 'tailrace_last_error', message)
    local cause = duplicate or code == 0 and 'A Lua error' or ('Error %d (%s)'):format(code, name or 'custom')
    return cause .. (invoked and ' in the function ' .. invoked or '')
        .. ". The full message may quote a row: to see it, enter tailrace_last_error in Tarantool's console"
end

-- Answers with a result, or with a failure: its code, its message and the table at fault.
box.session.storage.tailrace = function(request, ...)
    current, invoked = nil, nil
    if box.info.status == 'loading' then
        return false, box.error.LOADING, 'It is still loading', ''
    end
    local succeeded, result = pcall(requests[request], ...)
    if succeeded then
        return result
    end
    local code = type(result) == 'cdata' and result.code or 0
    if current == nil then
        return false, code, tostring(result), ''
    end
    return false, code, without_values(result, code), current.name
end
