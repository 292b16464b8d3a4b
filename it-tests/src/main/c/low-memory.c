/*
 * Preloaded into Tarantool under qemu. Its LuaJIT keeps pointers in 31 bits and asks for such memory with MAP_32BIT,
 * which qemu ignores. qemu does honour an address hint, so this looks for room by hinting.
 *
 * It is built without the C library's headers, hence the declarations.
 */
typedef unsigned long word;

void *mmap(void *address, word length, int protection, int flags, int file, long offset);
int munmap(void *address, word length);

enum { MAP_32BIT = 0x40, PAGE = 1 << 16 };
static const word FLOOR = 1UL << 28, CEILING = 1UL << 31;
static void *const FAILED = (void *) -1;

void *mmap64(void *address, word length, int protection, int flags, int file, long offset) {
    static word cursor;
    if (!(flags & MAP_32BIT)) {
        return mmap(address, length, protection, flags, file, offset);
    }
    word stride = (length + PAGE - 1) / PAGE * PAGE;
    for (word searched = 0; searched < CEILING; searched += stride) {
        word hint = cursor >= FLOOR && cursor + stride <= CEILING ? cursor : FLOOR;
        cursor = hint + stride;
        void *block = mmap((void *) hint, length, protection, flags, file, offset);
        if (block == FAILED || (word) block + length <= CEILING) {
            return block;
        }
        munmap(block, length);
    }
    return FAILED;
}
