// Where a recursion keeps what it has solved. A position becomes one number, its key, which is the
// index of an array, or goes into a hash table of cells or of blocks of cells.
#include "plan/store.h"
#include "drivers/emitter.h"

// Forgetting clears this part of an array cell by cell, and otherwise all of it at once.
enum { NOTED_PARTS = 64 };

enum { MOST_CLEARED_CELLS = 1000000 }; // in all cases together, which takes under a millisecond

enum {
    BLOCK_NUMBER_BITS = 28,
    TRIAL_BLOCK_BYTES = 1 << 23, // that blocks may take, however empty they are
};

const char *narrowest_type(Interval range) {
    static const char *const types[][2] = {{"unsigned char", "signed char"},
                                           {"unsigned short", "short"},
                                           {"unsigned", "int"},
                                           {"Int", "Int"}};
    return types[end_digits(cell_bytes(range), 2) - 1][range.low < 0];
}

static const char *axis_text(Emitter *emitter, const Operand *position, int axis) {
    const Packing *packing = &emitter->plan->packing;
    return axis == emitter->game->state_count || !packing_holds(packing, axis)
               ? position[axis].text
               : FORMAT(packing->bits < 64 ? "(Int)%s" : "(Int)(%s >> 64)", position[axis].text);
}

// One number for the variables of a position that have a bit in `axes`, with the turn as the last.
static const char *combined(Emitter *emitter, const Operand *position, uint64_t axes) {
    Translator *translator = emitter->translator;
    const Game *game = emitter->game;
    const Plan *plan = emitter->plan;
    if (plan->store.key_bits == 64 && (axes & (axes - 1)) == 0) {
        return axis_text(emitter, position, __builtin_ctzll(axes));
    }
    const char *number = NULL;
    int count = game->state_count + game->partizan;
    for (int place = 0, digits = 0; place < count; place++) {
        int i = (place + plan->store.block_axis) % count;
        if (i < 64 && !(axes >> i & 1)) {
            continue;
        }
        Interval range = store_axis(plan, game, i);
        const char *digit =
            range.low == 0
                ? axis_text(emitter, position, i)
                : FORMAT("(%s %c %s)", position[i].text, range.low < 0 ? '+' : '-',
                         translate_integer(translator, range.low < 0 ? -range.low : range.low));
        number = digits++ == 0
                     ? digit
                     : FORMAT(digits > 2 ? "(%s) * %s + %s" : "%s * %s + %s", number,
                              translate_integer(translator, interval_count(range)), digit);
    }
    return number;
}

enum { MOST_WORDS = MOST_AXES + 1 };

// The words of a key, as arguments or mixed into one number.
static const char *joined(Emitter *emitter, const char *const *words, bool mixes) {
    const char *text = words[0];
    for (int i = 1; i < store_words(&emitter->plan->store); i++) {
        text = FORMAT(mixes ? "(%s) * 0xD1342543DE82EF95ULL + (%s)" : "%s, %s", text, words[i]);
    }
    return text;
}

static const char *key_text(Emitter *emitter, const Operand *position, bool mixes) {
    const Store *store = &emitter->plan->store;
    if (store->key_bits < 64) {
        return combined(emitter, position, ~(uint64_t)store->tagged);
    }
    const char *words[MOST_WORDS] = {0};
    unsigned ends =
        store->word_starts | 1U << (emitter->game->state_count + emitter->game->partizan);
    int count = 0;
    for (unsigned start = 1; ends; start = ends & -ends, ends -= start) {
        words[count++] = combined(emitter, position, (ends & -ends) - start);
    }
    for (unsigned rest = store->long_words; rest; rest &= rest - 1) {
        words[count++] = FORMAT("(unsigned long long)%s", position[__builtin_ctz(rest)].text);
    }
    return joined(emitter, words, mixes);
}

const char *store_mixed_key(Emitter *emitter, const Operand *position) {
    return key_text(emitter, position, true);
}

const char *store_recall(Emitter *emitter, const Operand *position, End largest) {
    unsigned tagged = emitter->plan->store.tagged;
    const char *cell = FORMAT("recall_cell(%s)", key_text(emitter, position, false));
    return !tagged ? cell
                   : FORMAT("untagged(%s, %s, %d)", cell, combined(emitter, position, tagged),
                            (int)end_digits(largest, 2));
}

const char *store_keep(Emitter *emitter, const Operand *position, End largest, const char *cell) {
    unsigned tagged = emitter->plan->store.tagged;
    if (tagged) {
        cell = FORMAT("((%s) << %d) + %s", combined(emitter, position, tagged),
                      (int)end_digits(largest, 2), cell);
    }
    return FORMAT("keep_cell(%s, %s)", key_text(emitter, position, false), cell);
}

// A pattern for each word of a key, in which `#` is what follows "key" in that word's name.
static const char *for_each_word(Emitter *emitter, const char *pattern, const char *separator) {
    Text text = {.task = emitter->game->task};
    for (int i = 0; i < store_words(&emitter->plan->store); i++) {
        text_append(&text, i > 0 ? separator : "");
        for (const char *at = pattern; *at; at++) {
            text_append(&text, *at != '#' ? FORMAT("%c", *at) : i > 0 ? FORMAT("_%d", i + 1) : "");
        }
    }
    return keep_text(emitter, &text);
}

// The body of a slot's type, which wastes no more than a few bytes.
static const char *slot_text(Emitter *emitter, End largest) {
    int key_bits = emitter->plan->store.key_bits;
    int cell_bits = (int)end_digits(largest, 2);
    if (key_bits + cell_bits > 64) {
        return FORMAT("__attribute__((packed)) {\n    unsigned long long %s;\n    %s cell;",
                      for_each_word(emitter, "key#", ", "),
                      narrowest_type(interval_between(0, largest)));
    }
    return FORMAT("{\n    %s key : %d, cell : %d;",
                  key_bits + cell_bits <= 32 ? "unsigned" : "unsigned long long", key_bits,
                  cell_bits);
}

// Whether clearing a whole array for each case takes no noticeable time.
static bool is_quick_to_clear(const Emitter *emitter) {
    const Plan *plan = emitter->plan;
    const Bounds *cases = emitter->game->cases;
    return !emitter->hosted && plan->store.is_dense && !plan->store.has_bands && cases &&
           cases->high &&
           end_estimate(plan->store.cells) * plan->limits.cases <= MOST_CLEARED_CELLS;
}

void write_store(Emitter *emitter, End largest) {
    Translator *translator = emitter->translator;
    const Store *store = &emitter->plan->store;
    bool forgets = (emitter->game->cases && emitter->plan->limits.rules_use_input) ||
                   emitter->plan->packing.kind == PACKING_SUBLIST;
    forgets &= !is_quick_to_clear(emitter);
    const char *noted = translate_integer(translator, store->cells / NOTED_PARTS + 1);
    Interval cell =
        interval_between(0, store->tagged ? (store->tags << end_digits(largest, 2)) - 1 : largest);
    const char *const names[MOST_WORDS] = {"key",   "key_2", "key_3", "key_4",
                                           "key_5", "key_6", "key_7"};
    int last_block = (1 << BLOCK_NUMBER_BITS) - 1;
    const Field fields[] = {
        {"$slot", slot_text(emitter, store->block_axis ? last_block : largest)},
        {"$parameters", for_each_word(emitter, "unsigned long long key#", ", ")},
        {"$words", joined(emitter, names, false)},
        {"$mixed", joined(emitter, names, true)},
        {"$differs", for_each_word(emitter, "slots[i].key# != key#", " || ")},
        {"$old", for_each_word(emitter, "moved.key#", ", ")},
        {"$set", for_each_word(emitter, "slot->key# = key#", ", ")},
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
    if (is_quick_to_clear(emitter)) {
        translator_define(translator, "forget_cells",
                          "static void forget_cells(void) {\n"
                          "    __builtin_memset(cells, 0, sizeof cells);\n}\n");
    }
    if (store->block_axis) {
        add_template(emitter, "blocks", fields);
    }
}
