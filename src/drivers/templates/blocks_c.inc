// Positions with neighbouring keys share a block of cells. The hash table has its number, from 1.
static $cell *blocks;

static int block_bits = 4;

static Int block_count;

static Int cell_count;

#define cell_in(block, key) blocks[(((block) - 1) << block_bits) + ((key) & ((1 << block_bits) - 1))]

static inline Int recall_cell(Int key) {
    Int block = recall_block(key >> block_bits);
    return block ? cell_in(block, key) : 0;
}

static void forget_cells(void) {
    forget_blocks();
    block_count = cell_count = 0;
}

static Int add_block(Int key) {
    // Where blocks stay nearly empty, it starts again with one cell in each.
    if (block_bits && block_count > $trial && cell_count < 2 * block_count) {
        forget_cells();
        block_bits = 0;
    }
    blocks = ($cell *)with_room(blocks, block_count << block_bits, sizeof *blocks);
    __builtin_memset(blocks + (block_count << block_bits), 0, sizeof *blocks << block_bits);
    if (++block_count == $most) {
        abort();
    }
    keep_block(key >> block_bits, block_count);
    return block_count;
}

static inline void keep_cell(Int key, Int cell) {
    Int block = recall_block(key >> block_bits);
    block = block ? block : add_block(key);
    cell_in(block, key) = cell;
    cell_count++;
}
