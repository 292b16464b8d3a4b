package dev.tailrace.format.value;

import dev.tailrace.domain.bytes.ByteReader;

/** A value within a JSON document. Members keep the server's order: by the key's length, then by its bytes. */
sealed interface JsonNode permits StoredJson, EditedJson {
    /** MySQL allows 100. */
    int MAX_DEPTH = 150;

    boolean isObject();

    boolean isArray();

    /** The members of an object, or the elements of an array. */
    int size();

    /** In UTF-8. */
    ByteReader key(int index);

    JsonNode child(int index);
}
