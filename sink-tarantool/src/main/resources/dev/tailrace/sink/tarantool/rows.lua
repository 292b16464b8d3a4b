-- Writes of one row. Each takes the table, the key, a tuple that is blank outside the table's fields, and the
-- fields that the row's image lacks, or false.
local rows = {}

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

-- A copy finds the rows that are gone by their tuples, so it must know of a row that has none.
local function note_if_elsewhere(source, key)
    local readable, tuple = pcall(find, source.space, key)
    if not (readable and tuple) and not stored('elsewhere', source.id) then
        store('elsewhere', source.id, '')
    end
end

function rows.insert(source, key, tuple)
    if source.insert_call then
        invoke(source.insert_call, argument(source, tuple))
        return note_if_elsewhere(source, key)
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

function rows.update(source, key, tuple, lacking)
    if source.update_call then
        invoke(source.update_call, argument(source, tuple))
    elseif not amend(source, key, tuple, lacking) and not lacking then
        -- A snapshot passes over the rows that change while it reads them.
        rows.insert(source, key, tuple)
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

function rows.delete(source, key, tuple, lacking)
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
function rows.move(source, key, tuple, lacking, old_key, old_tuple, old_lacking)
    local space = source.space
    local old, parked = nil, false
    if not source.insert_call then
        old, parked = find(space, old_key)
    end
    rows.delete(source, old_key, old_tuple, old_lacking)
    if old ~= nil and not (parked and source.primary) then
        local from, to = fields_of(space, old), split(tuple)
        for field = 1, source.primary and #from or 0 do
            if not space.mapped[field] then
                to[field] = from[field]
            end
        end
        rows.insert(source, key, join(copy(lacking or {}, from, to)))
    elseif not lacking then
        rows.insert(source, key, tuple)
    end
end

-- The table's part of a stored tuple, as a write takes it.
local function own_tuple(source, fields)
    local space = source.space
    return join(copy(source.fields, fields, copy(space.key, fields, table.copy(space.blank))))
end

local function delete_stored(source, fields)
    rows.delete(source, key_of(source.space, fields), own_tuple(source, fields))
end
