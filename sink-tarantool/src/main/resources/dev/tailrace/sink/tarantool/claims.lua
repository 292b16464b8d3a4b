-- Where a table does not declare its mapping's key unique, two rows could share a tuple. A tuple cannot tell whose it
-- is, so each row claims its key in the position space, under its own primary key, or '' if it has none.

local function claim_on(source, key)
    local claim = state():get({position_key, source.claims, key, 0})
    return claim and claim[5]
end

function changes.release(source, key)
    if has_any(source.claims) then
        state():delete({position_key, source.claims, key, 0})
    end
end

local function release_all(source)
    walk_kind(source.claims, function(claim) changes.release(source, claim[3]) end)
end

-- An index with a collation can find a tuple under other bytes.
local function holder_of(source, key)
    local spelled = not source.insert_call and stored_key(source.space, key)
    return claim_on(source, key) or (spelled and spelled ~= key and claim_on(source, spelled))
end

-- Comes before a write. The rightful holder is the row itself as it was, or false if the key should be free.
function changes.claim(source, key, row, rightful)
    local now = standing(source)
    if now ~= 'copying' and now ~= 'copied' then
        return
    end
    -- Once every row has its claim, only a row that takes a key can collide. A cascade may since have renamed the holder.
    local holder = holder_of(source, key)
    if holder and (not rightful or (now == 'copying' and holder ~= rightful)) then
        fail('Two of its rows have the same key. Begin the mapping with columns that are unique, or make them so in '
            .. 'the table. Then, or if the position was set by hand, delete the tuples of this sink from the position '
            .. 'space and run with start = snapshot')
    end
    state():replace({position_key, source.claims, key, 0, row})
    kinds_present[source.claims] = true
end

-- For a cascade, which knows the tuple but not the row.
local function pass_claim(source, old_key, key)
    local row = claim_on(source, old_key)
    changes.release(source, old_key)
    if row then
        changes.claim(source, key, row, false)
    end
end

for _, name in ipairs({'start_copy', 'truncate', 'create'}) do
    local begin_afresh = changes[name]
    changes[name] = function(source)
        release_all(source)
        begin_afresh(source)
    end
end
