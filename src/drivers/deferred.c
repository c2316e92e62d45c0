// For a recursion that lists the options of a position before it solves any; see
// templates/deferred_c.inc.
#include "drivers/emitter.h"

// For Grundy values all options are needed, so that pays only where they are in a hash table.
bool can_defer(const Emitter *emitter) {
    const Game *game = emitter->game;
    const Store *store = &emitter->plan->store;
    return !game->splits && !game->again && emitter->worth != WORTH_VALUE && !store->block_axis &&
           (emitter->worth != WORTH_GRUNDY || !store->is_dense);
}

static bool is_word(const Emitter *emitter, int part) {
    return part < emitter->game->state_count && packing_holds(&emitter->plan->packing, part);
}

void name_option(Emitter *emitter, Operand *option) {
    for (int i = 0; i < emitter->game->state_count + emitter->game->partizan; i++) {
        option[i] = (Operand){FORMAT("option.part_%d", i), .packed = is_word(emitter, i)};
    }
}

void define_deferring(Emitter *emitter, Deferring texts) {
    const char *members = "";
    const char *parameters = "";
    const char *parts = "";
    int width = emitter->game->state_count + emitter->game->partizan;
    for (int i = 0; i < width + (emitter->worth != WORTH_GRUNDY); i++) {
        const char *name = i < width ? FORMAT("part_%d", i) : "change";
        const char *type = i == width ? "unsigned long long" : is_word(emitter, i) ? "Word" : "Int";
        members = FORMAT("%s    %s %s;\n", members, type, name);
        parameters = FORMAT("%s%s%s %s", parameters, i > 0 ? ", " : "", type, name);
        parts = FORMAT("%s%s%s", parts, i > 0 ? ", " : "", name);
    }
    const char *prefetch =
        FORMAT("    if (slots%s) {\n        __builtin_prefetch(slots + home_slot(%s));\n    }\n",
               texts.unless ? FORMAT(" && !(%s)", texts.unless) : "", texts.key);
    bool is_small = emitter->plan->worths.high < 64;
    const Field fields[] = {
        {"    $start\n", is_small ? "" : "    Int start = large_count;\n"},
        {"$bit", is_small ? "1ULL << " : "option_bit"},
        {"$mex", is_small ? "__builtin_ctzll(~options)" : "mex_of_options(options, start)"},
        {"    $members\n", members},
        {"$parameters", parameters},
        {"$parts", parts},
        {"    $prefetch\n", emitter->plan->store.is_dense ? "" : prefetch},
        {"$worth", texts.worth},
        {"$cell", texts.unless ? FORMAT("%s ? 0 : %s", texts.unless, texts.cell) : texts.cell},
        {"$offset", texts.offset},
        {"$loss", emitter->worth == WORTH_WINS ? "0" : "-1"},
        {"$gain", emitter->worth == WORTH_WINS ? "!" : "-"},
        {NULL, NULL}};
    add_template(emitter, "deferred", fields);
}
