-- A copy replaces. Its start marks each row that the space holds, a write takes its row's mark off, and the end
-- deletes the rows that still have one. So a copy into an empty space has no marks.

-- What a batch can hold, by name. Each takes the table first.
local changes = {}

-- What this transaction has read of the position space: by table, and by kind of tuple.
local standings, kinds_present = {}, {}

-- A table is 'copying' and then 'copied'. In these two, each tuple without a mark is one of its rows. It is 'stale'
-- while a copy is sure to come, and else 'unknown'.
local function standing(source)
    if standings[source] == nil then
        local text = stored('standing', source.id) or ''
        local word, name = text:match('^(%a+) (.*)$')
        standings[source] = name == source.name and word or 'unknown'
    end
    return standings[source]
end

local function set_standing(source, word)
    if standing(source) ~= word then
        store('standing', source.id, word .. ' ' .. source.name)
        standings[source] = word
    end
end

local function has_any(kind)
    if kinds_present[kind] == nil then
        kinds_present[kind] = #state():select({position_key, kind}, {limit = 1}) > 0
    end
    return kinds_present[kind]
end

local function mark_of(source, key)
    return {position_key, source.marks, key, 0}
end

local function is_marked(source, key)
    return has_any(source.marks) and state():get(mark_of(source, key)) ~= nil
end

local function mark(source, key)
    state():replace(mark_of(source, key))
    kinds_present[source.marks] = true
end

-- A mark has the key as it is stored, which an index with a collation can find under other bytes.
local function stored_key(space, key)
    local tuple = find(space, key)
    return tuple and key_of(space, split(tuple))
end

local function unmark(source, key)
    if has_any(source.marks) then
        state():delete(mark_of(source, stored_key(source.space, key) or key))
    end
end

-- A row that awaits its copy may hold a value of a unique index that has since passed to another.
local function evict_rivals(source, tuple, key, old_key)
    local space = source.space
    for id, index in pairs(box.space[space.id].index) do
        if type(id) == 'number' and id > 0 and index.unique then
            local fields, values = split(tuple), {}
            for number, part in ipairs(index.parts) do
                values[number] = fields[part.fieldno] or NULL
            end
            local usable, rival = pcall(get, space, join(values), id)
            local rival_key = usable and rival and key_of(space, split(rival))
            if rival_key and rival_key ~= key and rival_key ~= old_key
                and (standing(source) == 'stale' or is_marked(source, rival_key)) then
                unmark(source, rival_key)
                delete_stored(source, fields_of(space, rival))
            end
        end
    end
end

for name, write in pairs(rows) do
    changes[name] = function(source, key, tuple, lacking, old_key, ...)
        if has_any(source.marks) or standing(source) == 'stale' then
            unmark(source, key)
            if old_key then
                unmark(source, old_key)
            end
            if name ~= 'delete' then
                evict_rivals(source, tuple, key, old_key)
            end
        end
        write(source, key, tuple, lacking, old_key, ...)
    end
end

local function discard_rows_elsewhere(source)
    if not source.truncate_call then
        fail('The function %s has left rows without a tuple in that space, so the sink cannot tell which rows are '
            .. 'gone. Give the mapping a truncate-call that discards what is kept elsewhere', source.insert_call)
    end
    invoke(source.truncate_call)
    store('elsewhere', source.id, nil)
end

local function has_rows_elsewhere(source)
    return source.insert_call and stored('elsewhere', source.id)
end

function changes.start_copy(source)
    if has_rows_elsewhere(source) then
        discard_rows_elsewhere(source)
    end
    local space = source.space
    walk_rows(source, function(fields)
        local key = key_of(space, fields)
        if (source.primary or is_filled(space, source.fields, fields)) and not is_marked(source, key) then
            mark(source, key)
            return true
        end
    end)
    set_standing(source, 'copying')
end

function changes.end_copy(source)
    local space = source.space
    walk_kind(source.marks, function(marked)
        local key = marked[3]
        local tuple, parked = find(space, key)
        local fields = tuple and fields_of(space, tuple)
        state():delete(mark_of(source, key))
        if fields and not (parked and source.primary) and key_of(space, fields) == key then
            delete_stored(source, fields)
        end
    end)
    if standing(source) == 'copying' then
        set_standing(source, 'copied')
    end
end

function changes.await_copy(source)
    set_standing(source, 'stale')
end

function changes.create(source)
    set_standing(source, (source.space.merged or box.space[source.space.id]:len() == 0) and 'copied' or 'unknown')
end

-- space:truncate() is DDL, which cannot be trusted to commit with the position, so this goes tuple by tuple.
function changes.truncate(source)
    local space = source.space
    walk_kind(source.marks, function(marked) state():delete(mark_of(source, marked[3])) end)
    if source.truncate_call or has_rows_elsewhere(source) then
        discard_rows_elsewhere(source)
    else
        walk_rows(source, function(fields)
            if source.primary then
                remove_tuple(space, key_of(space, fields))
                return true
            end
            return is_filled(space, source.fields, fields)
                and amend(source, key_of(space, fields), blanked(space, join(fields)))
        end)
    end
    set_standing(source, 'copied')
end
