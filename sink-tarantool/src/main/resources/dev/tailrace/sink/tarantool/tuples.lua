-- Tarantool's half of the sink. Each connection evaluates it once, and it lives in that session's storage, so nothing
-- is installed on the server. Names and data reach it only as arguments. MirrorClient joins the files of this folder
-- into one program, so each sees the locals of those before it. This is the first, and handles encoded tuples.
--
-- A value that passes through Lua can change its type: binary becomes a string and 2.0 an integer. So tuples and keys
-- stay encoded, as strings of MessagePack, and are written through the C API. Field numbers here start at 1.

local ffi = require('ffi')
local msgpack = require('msgpack')
local C = ffi.C

local NULL = msgpack.encode(box.NULL)

-- A write can run the space's triggers, and compiled code must not enter Lua again from a C call.
jit.off(true, true)

-- Declarations are never freed, so only the first session makes them.
for name, declaration in pairs({
    box_replace = 'int box_replace(uint32_t, const char *, const char *, box_tuple_t **);',
    box_delete = 'int box_delete(uint32_t, uint32_t, const char *, const char *, box_tuple_t **);',
    box_index_get = 'int box_index_get(uint32_t, uint32_t, const char *, const char *, box_tuple_t **);',
    box_index_iterator = 'box_iterator_t *box_index_iterator(uint32_t, uint32_t, int, const char *, const char *);',
    box_iterator_next = 'int box_iterator_next(box_iterator_t *, box_tuple_t **);',
    box_iterator_free = 'void box_iterator_free(box_iterator_t *);',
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

local function found_tuple()
    if found[0] == nil then
        return nil
    end
    local size = C.box_tuple_bsize(found[0])
    local copy = ffi.new('char[?]', size)
    C.box_tuple_to_buf(found[0], copy, size)
    return ffi.string(copy, size)
end

local function get(space, key, index_id)
    local start, finish = bounds(key)
    check(C.box_index_get(space.id, index_id or 0, start, finish, found))
    return found_tuple()
end

-- Iterates over the tuples that an index has under a key. Gives nil if the index refuses the key.
local function tuples_under(space, index_id, key)
    local start, finish = bounds(key)
    local iterator = C.box_index_iterator(space.id, index_id, #key == 1 and box.index.ALL or box.index.EQ, start, finish)
    if iterator == nil then
        return nil
    end
    -- The iterator points into the key, which must live as long.
    local held = {iterator = ffi.gc(iterator, C.box_iterator_free), key = key}
    return function()
        check(C.box_iterator_next(held.iterator, found))
        return found_tuple()
    end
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

local function pick(numbers, fields)
    local values = {}
    for part, field in ipairs(numbers) do
        values[part] = fields[field]
    end
    return values
end

local function key_of(space, fields)
    return join(pick(space.key, fields))
end

-- Whether any of these fields holds a value.
local function is_filled(space, numbers, fields)
    for _, field in ipairs(numbers) do
        if fields[field] ~= space.blank[field] then
            return true
        end
    end
    return false
end
