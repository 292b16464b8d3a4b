-- Tarantool's half of the sink. Each connection evaluates it once, and it lives in that session's storage, so nothing
-- is installed on the server. Names and data reach it only as arguments.
--
-- A value that passes through Lua can change its type: binary becomes a string and 2.0 an integer. So tuples and keys
-- stay encoded, as strings of MessagePack, and are written through the C API. Field numbers here start at 1.

local ffi = require('ffi')
local msgpack = require('msgpack')
local C = ffi.C

local FORMAT = 1
local PART_SIZE = 64 * 1024 -- Far below memtx_max_tuple_size, which is 1 MiB by default.

-- A write can run the space's triggers, and compiled code must not enter Lua again from a C call.
jit.off(true, true)

-- Declarations are never freed, so only the first session makes them.
for name, declaration in pairs({
    box_replace = 'int box_replace(uint32_t, const char *, const char *, box_tuple_t **);',
    box_delete = 'int box_delete(uint32_t, uint32_t, const char *, const char *, box_tuple_t **);',
    box_index_get = 'int box_index_get(uint32_t, uint32_t, const char *, const char *, box_tuple_t **);',
}) do
    if not pcall(function() return C[name] end) then
        ffi.cdef(declaration)
    end
end

-- Our own failures quote no row. Their metatable tells them from those that may.
local OwnFailure = {__tostring = function(failure) return failure.message end}

local function fail(message, ...)
    error(setmetatable({message = message:format(...)}, OwnFailure))
end

---------------------------------------------------------------------------------------------------- Encoded tuples

local function check(status)
    if status ~= 0 then
        box.error()
    end
end

local function bounds(encoded)
    local start = ffi.cast('const char *', encoded)
    return start, start + #encoded
end

local found = ffi.new('box_tuple_t *[1]')

local function get(space, key)
    local start, finish = bounds(key)
    check(C.box_index_get(space.id, 0, start, finish, found))
    if found[0] == nil then
        return nil
    end
    local size = C.box_tuple_bsize(found[0])
    local copy = ffi.new('char[?]', size)
    C.box_tuple_to_buf(found[0], copy, size)
    return ffi.string(copy, size)
end

local function replace(space, tuple)
    local start, finish = bounds(tuple)
    check(C.box_replace(space.id, start, finish, nil))
end

local function remove(space, key)
    local start, finish = bounds(key)
    check(C.box_delete(space.id, 0, start, finish, nil))
end

-- The number of fields, and where the first begins.
local function header(tuple)
    local tag, high, low = tuple:byte(1, 3)
    if tag < 0xa0 then
        return tag - 0x90, 2
    elseif tag == 0xdc then
        return high * 256 + low, 4
    end
    fail('The tuple has more than 65535 fields')
end

local function split(tuple)
    local fields, count, start = {}, header(tuple)
    for field = 1, count do
        local _, following = msgpack.decode(tuple, start)
        fields[field], start = tuple:sub(start, following - 1), following
    end
    return fields
end

local function join(fields)
    local count = #fields
    local prefix = count < 16 and string.char(0x90 + count) or string.char(0xdc, math.floor(count / 256), count % 256)
    return prefix .. table.concat(fields)
end

local function copy(numbers, from, to)
    for _, field in ipairs(numbers) do
        to[field] = from[field]
    end
    return to
end

-- A stored tuple's fields. It may be older, and so shorter, than the mapping.
local function fields_of(space, tuple)
    local fields = split(tuple)
    for field = #fields + 1, #space.blank do
        fields[field] = space.blank[field]
    end
    return fields
end

local function key_of(space, fields)
    local key = {}
    for part, field in ipairs(space.key) do
        key[part] = fields[field]
    end
    return join(key)
end

---------------------------------------------------------------------------------------------------- The position space

-- Its tuples are [position key, kind, name, part, value]. The kinds are 'stamp', 'checkpoint' and 'parked SPACE-ID'.
local position_space, position_key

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
    if tuple ~= nil and tuple[6] ~= FORMAT then
        fail('The position was stored by a later Tailrace. Run that one')
    end
    return tuple and tuple[5] or ''
end

local function store(name, value)
    for _, old in ipairs(state():select({position_key, 'checkpoint', name})) do
        state():delete({position_key, 'checkpoint', name, old[4]})
    end
    if value ~= nil then
        for part = 0, math.floor(#value / PART_SIZE) do
            local piece = value:sub(part * PART_SIZE + 1, (part + 1) * PART_SIZE)
            state():replace({position_key, 'checkpoint', name, part, piece})
        end
    end
end

---------------------------------------------------------------------------------------------------- Parked fields

-- Deleting a primary row removes the tuple, but the secondary rows live on in their tables. Their fields wait in the
-- position space until the tuple returns.

local function parking_place(space, key)
    return {position_key, 'parked ' .. space.id, key, 0}
end

local function park(space, key, fields)
    local place = parking_place(space, key)
    for _, field in ipairs(space.secondary_fields) do
        if fields[field] ~= space.blank[field] then
            local kept = copy(space.key, fields, table.copy(space.blank))
            table.insert(place, join(copy(space.secondary_fields, fields, kept)))
            state():replace(place)
            return
        end
    end
    state():delete(place)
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

---------------------------------------------------------------------------------------------------- Changes

-- Each takes the table, the key, a tuple that is blank outside the table's fields, and the fields that the row's
-- image lacks, or false.
local changes = {}

-- What a function gets: the table's fields by number, from 0.
local function argument(source, tuple, lacking)
    local values = copy(lacking or {}, {}, msgpack.decode(tuple))
    local row = setmetatable({}, {__serialize = 'map'})
    for _, numbers in ipairs({source.space.key, source.fields}) do
        for _, field in ipairs(numbers) do
            row[field - 1] = values[field]
        end
    end
    return row
end

-- The user's function that is running, or that has failed.
local invoked

local function invoke(name, ...)
    invoked = name
    if box.func[name] ~= nil then
        box.func[name]:call({...})
    else
        require('net.box').self:call(name, {...})
    end
    invoked = nil
    if not box.is_in_txn() then
        fail('The function %s ended the transaction, which it must leave open', name)
    end
end

-- The old tuple's fields, with the table's own taken from the new one.
local function merge(source, old, tuple, lacking)
    local fields = fields_of(source.space, old)
    return copy(source.fields, copy(lacking or {}, fields, split(tuple)), fields)
end

local function overwrite(source, old, tuple, lacking)
    local is_all_ours = old == nil or (source.fills_tuple and not lacking and header(old) <= #source.space.blank)
    replace(source.space, is_all_ours and tuple or join(merge(source, old, tuple, lacking)))
end

function changes.insert(source, key, tuple)
    if source.insert_call then
        return invoke(source.insert_call, argument(source, tuple))
    end
    local old, parked = find(source.space, key)
    overwrite(source, old, tuple)
    if parked then
        state():delete(parking_place(source.space, key))
    end
end

-- Changes a tuple where it is, and tells whether there was one.
local function amend(source, key, tuple, lacking)
    local old, parked = find(source.space, key)
    if old == nil or (parked and source.primary) then
        return false
    elseif parked then
        park(source.space, key, merge(source, old, tuple, lacking))
    else
        overwrite(source, old, tuple, lacking)
    end
    return true
end

function changes.update(source, key, tuple, lacking)
    if source.update_call then
        invoke(source.update_call, argument(source, tuple))
    elseif not amend(source, key, tuple, lacking) and not lacking then
        -- A snapshot passes over the rows that change while it reads them.
        changes.insert(source, key, tuple)
    end
end

local function remove_tuple(space, key)
    local old = space.merged and get(space, key)
    if old then
        park(space, key, fields_of(space, old))
    end
    remove(space, key)
end

local function blanked(space, tuple)
    return join(copy(space.key, split(tuple), table.copy(space.blank)))
end

function changes.delete(source, key, tuple, lacking)
    if source.primary and source.delete_call then
        invoke(source.delete_call, argument(source, tuple, lacking))
    elseif source.primary then
        remove_tuple(source.space, key)
    elseif source.update_call then
        invoke(source.update_call, argument(source, blanked(source.space, tuple)))
    else
        amend(source, key, blanked(source.space, tuple))
    end
end

-- An update that changes the key. It also takes the row as it was.
function changes.move(source, key, tuple, lacking, old_key, old_tuple, old_lacking)
    local space = source.space
    local old, parked = nil, false
    if not source.insert_call then
        old, parked = find(space, old_key)
    end
    changes.delete(source, old_key, old_tuple, old_lacking)
    if old ~= nil and not (parked and source.primary) then
        local from, to = fields_of(space, old), split(tuple)
        for field = 1, source.primary and #from or 0 do
            if not space.mapped[field] then
                to[field] = from[field]
            end
        end
        changes.insert(source, key, join(copy(lacking or {}, from, to)))
    elseif not lacking then
        changes.insert(source, key, tuple)
    end
end

-- space:truncate() is DDL, which cannot be trusted to commit with the position, so this goes tuple by tuple.
function changes.truncate(source)
    if source.truncate_call then
        return invoke(source.truncate_call)
    end
    local space = source.space
    local tuples = box.space[space.id]
    if source.primary then
        -- A walk over a hash index can miss what its own deletions have moved.
        while tuples:len() > 0 do
            for _, tuple in tuples:pairs() do
                remove_tuple(space, key_of(space, split(msgpack.encode(tuple))))
            end
        end
        return
    end
    for _, tuple in tuples:pairs() do
        replace(space, join(copy(source.fields, space.blank, fields_of(space, msgpack.encode(tuple)))))
    end
    for _, parked in state():pairs({position_key, 'parked ' .. space.id}) do
        park(space, parked[3], copy(source.fields, space.blank, fields_of(space, parked[5])))
    end
end

---------------------------------------------------------------------------------------------------- Requests

local requests = {}
local sources, current = {}, nil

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

-- Takes the layout of each space, whose first table is its primary one.
function requests.configure(spaces)
    for _, space in ipairs(spaces) do
        space.merged, space.secondary_fields, space.mapped = #space.tables > 1, {}, copy(space.key, space.blank, {})
        for number, source in ipairs(space.tables) do
            source.space, source.primary = space, number == 1
            source.fills_tuple = #space.key + #source.fields == #space.blank
            copy(source.fields, space.blank, space.mapped)
            for _, field in ipairs(source.primary and {} or source.fields) do
                table.insert(space.secondary_fields, field)
            end
            sources[source.number] = source
        end
    end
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

-- Commits a batch with its checkpoint, but only on top of the commit that its sender made or read last.
function requests.apply(previous_stamp, new_stamp, entries, batch)
    if box.space[position_space] == nil then
        box.atomic(create_position_space)
    end
    return box.atomic(function()
        local stored = stamp()
        if stored == previous_stamp then
            for _, change in ipairs(batch) do
                current = sources[change[2]]
                changes[change[1]](current, unpack(change, 3))
            end
            current = nil
            for _, entry in ipairs(entries) do
                store(entry[1], entry[2])
            end
        elseif stored ~= new_stamp then
            return false
        end
        -- A repeat writes the stamp too, so that its answer also waits for the write-ahead log.
        state():replace({position_key, 'stamp', '', 0, new_stamp, FORMAT})
        return true
    end)
end

---------------------------------------------------------------------------------------------------- Failures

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

position_space, position_key = ...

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
