// Where a recursion keeps what it has solved. A position becomes one number, its key, which is the
// index of an array, or goes into a hash table of cells or of blocks of cells.
#include "drivers/emitter.h"

// Forgetting clears this part of an array cell by cell, and otherwise all of it at once.
enum { NOTED_PARTS = 64 };

enum {
    BLOCK_NUMBER_BITS = 28,
    TRIAL_BLOCK_BYTES = 1 << 23, // that blocks may take, however empty they are
    CELLS_PER_BLOCK = 16,        // as in templates/blocks_c.inc
};

const char *narrowest_type(Interval range) {
    static const char *const types[][2] = {{"unsigned char", "signed char"},
                                           {"unsigned short", "short"},
                                           {"unsigned", "int"},
                                           {"Int", "Int"}};
    return types[end_digits(cell_bytes(range), 2) - 1][range.low < 0];
}

const char *store_key(Emitter *emitter, const Operand *position) {
    Translator *translator = emitter->translator;
    const Game *game = emitter->game;
    const Plan *plan = emitter->plan;
    if (plan->store.key_bits == 64) {
        return position[0].text;
    }
    const char *key = NULL;
    int count = game->state_count + game->partizan;
    for (int place = 0; place < count; place++) {
        int i = (place + plan->store.block_axis) % count;
        Interval range = i < game->state_count ? plan->limits.state[i] : interval_between(0, 1);
        const char *digit =
            range.low == 0
                ? position[i].text
                : FORMAT("(%s %c %s)", position[i].text, range.low < 0 ? '+' : '-',
                         translate_integer(translator, range.low < 0 ? -range.low : range.low));
        key = !key ? digit
                   : FORMAT(place > 1 ? "(%s) * %s + %s" : "%s * %s + %s", key,
                            translate_integer(translator, interval_count(range)), digit);
    }
    return key;
}

// The body of a slot's type, which wastes no more than a few bytes.
static const char *slot_text(Emitter *emitter, End largest) {
    int key_bits = emitter->plan->store.key_bits;
    int cell_bits = (int)end_digits(largest, 2);
    if (key_bits + cell_bits > 64) {
        return FORMAT("__attribute__((packed)) {\n    unsigned long long key;\n    %s cell;",
                      narrowest_type(interval_between(0, largest)));
    }
    return FORMAT("{\n    %s key : %d, cell : %d;",
                  key_bits + cell_bits < 32 ? "unsigned" : "unsigned long long", key_bits,
                  cell_bits);
}

void write_store(Emitter *emitter, End largest) {
    Translator *translator = emitter->translator;
    const Store *store = &emitter->plan->store;
    bool forgets = (emitter->game->cases && emitter->plan->limits.rules_use_input) ||
                   emitter->plan->packing.kind == PACKING_SUBLIST;
    const char *noted = translate_integer(translator, store->cells / NOTED_PARTS + 1);
    Interval cell = interval_between(0, largest);
    int last_block = (1 << BLOCK_NUMBER_BITS) - 1;
    const Field fields[] = {
        {"$slot", slot_text(emitter, store->block_axis ? last_block : largest)},
        {"$kept", store->block_axis ? "block" : "cell"},
        {"$cell", narrowest_type(cell)},
        {"$trial", FORMAT("%d", TRIAL_BLOCK_BYTES / CELLS_PER_BLOCK / cell_bytes(cell))},
        {"$most", FORMAT("%d", last_block)},
        {"$size", translate_integer(translator, store->cells)},
        {"$noted", noted},
        {"    $note\n", forgets ? FORMAT("    if (cell_count++ < %s) {\n        "
                                         "kept_keys[cell_count - 1] = key;\n    }\n",
                                         noted)
                                : ""},
        {NULL, NULL}};
    add_template(emitter, store->is_dense ? "dense" : "hashed", fields);
    if (store->block_axis) {
        add_template(emitter, "blocks", fields);
    }
}
