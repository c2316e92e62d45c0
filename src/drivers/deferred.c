// A recursion may list all options of a position before it solves any. Their slots are then fetched
// from memory together, and where one move can end the search, it picks which to try first.
#include "drivers/emitter.h"

static int position_width(const Emitter *emitter) {
    return emitter->game->state_count + emitter->game->partizan;
}

static bool is_packed(const Emitter *emitter, int variable) {
    return variable < emitter->game->state_count &&
           packing_holds(&emitter->plan->packing, variable);
}

static bool orders_moves(const Emitter *emitter) {
    return emitter->prunes || (emitter->worth != WORTH_GRUNDY && emitter->worth != WORTH_VALUE);
}

static bool has_scores(const Emitter *emitter) {
    return emitter->prunes || emitter->worth == WORTH_VALUE;
}

// In an array a look-up is so quick that listing moves which are never tried would cost more.
bool can_defer(const Emitter *emitter) {
    const Plan *plan = emitter->plan;
    return !emitter->game->splits && !emitter->game->again && !plan->store.block_axis &&
           !plan->store.is_dense && !plan_counts_moves(plan) &&
           (emitter->worth != WORTH_VALUE || !may_overflow(emitter, plan->limits.margins));
}

// A move is told by the turn, and by what it adds to the words or the bit masks.
static const char *option_arguments(Emitter *emitter, const Operand *position) {
    Translator *translator = emitter->translator;
    const Plan *plan = emitter->plan;
    const Operand *here = translator_position(translator);
    const char *change = emitter->game->partizan ? here[emitter->game->state_count].text : NULL;
    Operand option[MOST_STATE_VARIABLES + 1] = {0};
    for (int i = 0; i < position_width(emitter); i++) {
        const char *part = position[i].text;
        if (is_packed(emitter, i)) {
            part = translate_word(translator, position[i]);
        }
        if (plan->method == METHOD_PACKED ? is_packed(emitter, i)
                                          : i < MOST_AXES && plan->order.bitwise >> i & 1) {
            const char *own = FORMAT("%dULL * (%s - %s)", 2 + 1000 * i, part, here[i].text);
            change = change ? FORMAT("%s + %s", change, own) : own;
        }
        bool has_twins = is_packed(emitter, i) && plan->packing.kind == PACKING_SUBLIST;
        option[i].text = has_twins ? FORMAT("word_key(%s)", part) : part;
    }
    const char *arguments = translate_arguments(translator, option);
    return orders_moves(emitter) ? FORMAT("%s, %s", arguments, change) : arguments;
}

static void visit_deferring(Emitter *emitter, const MoveRule *rule, const char *after,
                            const void *data) {
    (void)data;
    if (has_scores(emitter)) {
        after = FORMAT("%s, %s", after, translate_score(emitter->translator, rule));
    }
    translator_statement(emitter->translator, "defer_option(%s)", after);
}

typedef struct {
    const char *members;
    const char *parameters;
    const char *names;
} Parts;

static void add_part(Emitter *emitter, Parts *parts, const char *type, const char *name) {
    const char *comma = *parts->names ? ", " : "";
    parts->members = FORMAT("%s    %s %s;\n", parts->members, type, name);
    parts->parameters = FORMAT("%s%s%s %s", parts->parameters, comma, type, name);
    parts->names = FORMAT("%s%s%s", parts->names, comma, name);
}

Walk define_deferring(Emitter *emitter, const char *(*solved)(Emitter *, const Operand *),
                      End largest, const char *offset) {
    Operand option[MOST_STATE_VARIABLES + 1] = {0};
    Parts parts = {"", "", ""};
    for (int i = 0; i < position_width(emitter); i++) {
        add_part(emitter, &parts, is_packed(emitter, i) ? "Word" : "Int", FORMAT("part_%d", i));
        option[i] = (Operand){FORMAT("option.part_%d", i), .packed = is_packed(emitter, i)};
    }
    if (orders_moves(emitter)) {
        add_part(emitter, &parts, "unsigned long long", "change");
    }
    if (has_scores(emitter)) {
        add_part(emitter, &parts, "Int", "score");
    }
    const char *prefetch =
        FORMAT("    if (slots) {\n        __builtin_prefetch(slots + home_slot(%s));\n    }\n",
               store_mixed_key(emitter, option));
    bool is_small = emitter->plan->worths.high < 64;
    const Field fields[] = {
        {"    $members\n", parts.members},
        {"$parameters", parts.parameters},
        {"$names", parts.names},
        {"    $prefetch\n", prefetch},
        {"$worth", solved(emitter, option)},
        {"$cell", store_recall(emitter, option, largest)},
        {"$offset", offset},
        {"    $start\n", is_small ? "" : "    Int start = large_count;\n"},
        {"$bit", is_small ? "1ULL << " : "option_bit"},
        {"$mex", is_small ? "__builtin_ctzll(~options)" : "mex_of_options(options, start)"},
        {"$loss", emitter->worth == WORTH_WINS ? "0" : "-1"},
        {"$gain", emitter->worth == WORTH_WINS ? "!" : "-"},
        {NULL, NULL}};
    add_template(emitter, "deferred", fields);
    return (Walk){.of_state = option_arguments, .visit = visit_deferring, .defers = true};
}

const char *begin_deferring(Emitter *emitter, const char *stuck) {
    const char *first =
        translator_variable(emitter->translator, &type_integer, "first", "deferred_count");
    if (emitter->worth == WORTH_GRUNDY) {
        return FORMAT("mex_of_deferred(%s)", first);
    }
    const char *kind = emitter->prunes                 ? "bound"
                       : emitter->worth == WORTH_VALUE ? "margin"
                                                       : "best";
    return FORMAT("deferred_count == %s ? %s : %s_of_deferred(%s)", first,
                  exact_worth(emitter, stuck), kind, first);
}
