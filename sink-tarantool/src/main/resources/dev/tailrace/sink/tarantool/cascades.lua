-- Replays what foreign keys did. A row's children go before it, so that a replay which starts over finds the rest.

-- Binary values are strings in a field that is declared so, and parent and child may differ in that.
local function recoded(value, form)
    if not form or value == NULL then
        return value
    end
    local tag = value:byte()
    local size_bytes = tag < 0xc0 and 0 or 2 ^ (tag - (tag < 0xd9 and 0xc4 or 0xd9))
    local bytes = value:sub(2 + size_bytes)
    if form == 'string' then
        return msgpack.encode(bytes)
    end
    -- No index of InnoDB holds a longer value than two bytes can count.
    return (#bytes < 256 and string.char(0xc4, #bytes) or string.char(0xc5, math.floor(#bytes / 256), #bytes % 256))
        .. bytes
end

-- The parent's values, by the child's fields.
local function as_child_fields(foreign_key, values)
    local fields = {}
    for part, field in ipairs(foreign_key.fields) do
        fields[field] = recoded(values[part], foreign_key.forms[part])
    end
    return fields
end

local function matches(fields, wanted)
    for field, value in pairs(wanted) do
        if fields[field] ~= value or value == NULL then
            return false
        end
    end
    return true
end

-- The longest key that the wanted values give for an index. It is empty if the index could miss a match.
local function key_for(index, wanted)
    local key = {}
    for number, part in ipairs(index.parts) do
        if part.path or part.exclude_null or index.func then
            return {}
        end
        key[number] = #key == number - 1 and wanted[part.fieldno] or nil
    end
    return (index.type == 'TREE' or (index.type == 'HASH' and #key == #index.parts)) and key or {}
end

local function walk_candidates(source, wanted, visit)
    local space, best, best_key = source.space, nil, {}
    for _, index in pairs(box.space[space.id].index) do
        local key = key_for(index, wanted)
        if #key > #best_key then
            best, best_key = index, key
        end
    end
    local tuples = best and tuples_under(space, best.id, join(best_key))
    if not tuples then
        return walk_rows(source, visit)
    end
    visit_all(space, tuples, visit)
    if best.id == 0 and #best_key == #space.key then
        local tuple, parked = find(space, join(best_key))
        if parked and not source.primary then
            visit(fields_of(space, tuple))
        end
    else
        walk_parked(source, visit)
    end
end

local function overlaid(fields, values)
    local result = table.copy(fields)
    for field, value in pairs(values) do
        result[field] = value
    end
    return result
end

-- A cascade says nothing of whether the row still exists, so a mark stays with it.
local function update_stored(source, fields, changed)
    local old_key, key = key_of(source.space, fields), key_of(source.space, changed)
    if key == old_key then
        return amend(source, key, own_tuple(source, changed))
    end
    local marked = is_marked(source, old_key)
    pass_claim(source, old_key, key)
    changes.move(source, key, own_tuple(source, changed), false, old_key, own_tuple(source, fields))
    if marked then
        mark(source, key)
    end
end

local act

-- The changed fields are nil for a row that is deleted.
local function pass_on(foreign_key, fields, changed, deleting)
    for _, below in ipairs(foreign_key.below) do
        local old, new = pick(below.parent_fields, fields), changed and pick(below.parent_fields, changed)
        if not new or join(old) ~= join(new) then
            act(below, old, new, deleting)
        end
    end
end

-- Takes the parent's old values, its new ones unless it is deleted, and the rows that are being deleted above.
function act(foreign_key, old, new, deleting)
    local source, action = foreign_key.source, foreign_key[new and 'on_update' or 'on_delete']
    local space, wanted, values = source.space, as_child_fields(foreign_key, old), nil
    if (action ~= 'CASCADE' and action ~= 'SET_NULL') or not matches(wanted, wanted) then
        return
    elseif action == 'SET_NULL' then
        values = copy(foreign_key.fields, space.blank, {})
    elseif new then
        values = as_child_fields(foreign_key, new)
    end
    walk_candidates(source, wanted, function(fields)
        local key = matches(fields, wanted) and key_of(space, fields)
        local row = key and source.id .. ' ' .. key
        if not key or deleting[row] then
            return false
        end
        deleting[row] = not values or nil
        pass_on(foreign_key, fields, values and overlaid(fields, values), deleting)
        deleting[row] = nil
        -- The children may have taken several transactions, and others may have written meanwhile.
        local tuple = find(space, key)
        fields = tuple and fields_of(space, tuple)
        if fields and values then
            update_stored(source, fields, overlaid(fields, values))
        elseif fields then
            changes.release(source, key)
            changes.delete(source, key, own_tuple(source, fields))
        end
        return true
    end)
end

-- The batch's foreign keys, by number.
local foreign_keys

function changes.cascade(_, number, old, new)
    act(foreign_keys[number], old, new or nil, {})
end

-- A cascade that passes through an unfinished copy can miss rows of this table, until that is copied again too.
function changes.depend_on(source, numbers)
    for _, above in ipairs(numbers) do
        if standing(source.peers[above]) ~= 'copied' and standing(source) ~= 'stale' then
            set_standing(source, 'unknown')
        end
    end
end
