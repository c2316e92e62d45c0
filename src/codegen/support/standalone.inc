// Memory for lists comes from a chain of blocks, and is given back by going back to a mark.
typedef struct Block {
    struct Block *later;
    size_t size;
} Block;

typedef struct {
    Block *block;
    size_t used;
} Mark;

static inline void *take_memory(Mark *top, Block *start, size_t bytes) {
    for (top->block = top->block ? top->block : start; top->used + bytes >= top->block->size;) {
        if (!top->block->later) {
            size_t size = 2 * top->block->size + bytes + 65536;
            Block *block = (Block *)malloc(sizeof(Block) + size);
            if (!block) {
                abort();
            }
            block->later = NULL;
            block->size = size;
            top->block->later = block;
        }
        top->block = top->block->later;
        top->used = 0;
    }
    top->used += bytes;
    return (char *)(top->block + 1) + top->used - bytes;
}

static Mark scratch_top;

static inline void *allocate(size_t bytes) {
    static Block start;
    return take_memory(&scratch_top, &start, bytes);
}

static inline Mark memory_mark(void) {
    return scratch_top;
}

static inline void release_to(Mark mark) {
    scratch_top = mark;
}

static Mark lasting_top;

// Memory that lasts until forget_helpers is called.
static void *allocate_lasting(size_t bytes) {
    static Block start;
    return take_memory(&lasting_top, &start, bytes);
}

// What a helper remembers is valid only in the era in which it was computed.
static Int current_era = 1;

static void forget_helpers(void) {
    lasting_top.block = NULL;
    lasting_top.used = 0;
    current_era++;
}

static inline Int shift_left(Int x, Int places) {
    return places < 64 ? (Int)((unsigned long long)x << places) : 0;
}

static inline Int never(void) {
    abort();
}
