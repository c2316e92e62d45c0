// The loops over a position's moves, which every method shares.
#include <string.h>

#include "emit/write/emitter.h"

void bound_state(Emitter *emitter, Operand *state) {
    for (int i = 0; i < emitter->game->state_count; i++) {
        state[i] = translator_operand(emitter->translator, &emitter->game->state[i].variable);
    }
}

const char *bound_turn(Emitter *emitter) {
    return translator_operand(emitter->translator, emitter->game->turn).text;
}

void write_range_checks(Emitter *emitter) {
    Translator *translator = emitter->translator;
    const Limits *limits = &emitter->plan->limits;
    for (int i = 0; i < emitter->game->state_count && !emitter->python; i++) {
        if (limits->assumed >> i & 1) {
            const char *outside = FORMAT(
                "!between(%s, %s, %s)",
                translator_operand(translator, &emitter->game->state[i].variable).text,
                translate_integer(translator, end_max(limits->state[i].low, -FITS_128_BITS)),
                translate_integer(translator, end_min(limits->state[i].high, FITS_128_BITS)));
            translator_statement_if(translator, outside, "never()");
        }
    }
}

const char *state_arguments(Emitter *emitter, const Operand *state, const char *turn) {
    const char *arguments = state[0].text;
    for (int i = 1; i < emitter->game->state_count; i++) {
        arguments = FORMAT("%s, %s", arguments, state[i].text);
    }
    return emitter->game->partizan ? FORMAT("%s, %s", arguments, turn) : arguments;
}

// Adds one part of a move to what its earlier parts gave, or to NULL.
static const char *with_part(Emitter *emitter, const Walk *walk, const char *earlier,
                             const Operand *state, const char *turn) {
    if (!walk->of_state) {
        return "0";
    }
    if (emitter->plan->whole_sums) {
        return sum_with(emitter, earlier ? earlier : walk->others, state, turn);
    }
    const char *part = walk->of_state(emitter, state, turn);
    return earlier ? FORMAT("%s ^ %s", earlier, part) : part;
}

static const char *no_parts(Emitter *emitter, const Walk *walk) {
    return emitter->plan->whole_sums && walk->of_state ? walk->others : "0";
}

// A move, or a split that spells out its parts.
static const char *open_spelled(Emitter *emitter, const Walk *walk, const Node *const *expressions,
                                int count, const char *turn) {
    Translator *translator = emitter->translator;
    const char *after = NULL;
    for (int i = 0; i < count; i++) {
        Operand next[MOST_STATE_VARIABLES];
        translate_state(translator, expressions + i * emitter->game->state_count, next);
        translator_open_if(translator, translate_domain(translator, next));
        after = with_part(emitter, walk, after, next, turn);
    }
    return after ? after : no_parts(emitter, walk);
}

// A split whose list is computed. No part is looked at before all are known to be in the domain.
static const char *open_listed(Emitter *emitter, const Walk *walk, const MoveRule *rule,
                               const char *turn) {
    static const Type list = {.kind = TYPE_LIST};
    Translator *translator = emitter->translator;
    Operand next[MOST_STATE_VARIABLES];
    const char *parts =
        translator_variable(translator, &list, "parts", translate_list(translator, rule->parts));
    const char *allowed = translator_variable(translator, &type_integer, "allowed", "1");
    Scope loop = translator_open(translator);
    translate_part(translator, translator_open_items(translator, "part", parts), next);
    translator_statement(translator, "%s = %s", allowed,
                         translate_both(translator, allowed, translate_domain(translator, next)));
    translator_close(translator, loop);
    translator_open_if(translator, allowed);
    if (!walk->of_state) {
        return "0";
    }
    const char *after =
        translator_variable(translator, emitter->plan->whole_sums ? &list : &type_integer, "after",
                            no_parts(emitter, walk));
    loop = translator_open(translator);
    translate_part(translator, translator_open_items(translator, "part", parts), next);
    translator_statement(translator, "%s = %s", after, with_part(emitter, walk, after, next, turn));
    translator_close(translator, loop);
    return after;
}

static void write_rule(Emitter *emitter, const Walk *walk, const MoveRule *rule) {
    Translator *translator = emitter->translator;
    const char *turn = bound_turn(emitter);
    turn = emitter->game->partizan && !rule->again ? FORMAT("1 - %s", turn) : turn;
    Scope loops = translator_open(translator);
    translate_clauses(translator, rule->clauses);
    const Node *const *spelled =
        rule->state ? rule->state : translate_split_parts(translator, rule);
    const char *after =
        spelled ? open_spelled(emitter, walk, spelled, rule->state ? 1 : rule->parts->count, turn)
                : open_listed(emitter, walk, rule, turn);
    if (emitter->plan->whole_sums && walk->of_state) {
        after = sum_key(emitter, after, turn);
        after = *walk->of_key ? FORMAT("%s(%s)", walk->of_key, after) : after;
    }
    walk->visit(emitter, rule, after, walk->data);
    translator_close(translator, loops);
}

void write_moves(Emitter *emitter, const Walk *walk) {
    for (int i = 0; i < emitter->game->move_count; i++) {
        write_rule(emitter, walk, &emitter->game->moves[i]);
    }
}

const char *bind_position(Emitter *emitter, const char **sum) {
    static const Type list = {.kind = TYPE_LIST};
    Translator *translator = emitter->translator;
    *sum = NULL;
    if (!emitter->plan->whole_sums) {
        const char *parameters = translator_bind_state(translator);
        write_range_checks(emitter);
        return parameters;
    }
    *sum = translator_local_name(translator, "components");
    const char *parameters = translate_declarator(translator, &list, *sum);
    Operand turn = {.text = "0", .interval = interval_between(0, emitter->game->partizan)};
    if (emitter->game->partizan) {
        turn.text = translator_local_name(translator, "turn");
        parameters = FORMAT("%s, %s", parameters,
                            translate_declarator(translator, &type_integer, turn.text));
    }
    translator_bind(translator, emitter->game->turn, turn);
    return parameters;
}

void write_position_moves(Emitter *emitter, const char *sum, Walk walk) {
    static const Type list = {.kind = TYPE_LIST};
    Translator *translator = emitter->translator;
    Scope loop = translator_open(translator);
    if (sum) {
        const char *last = FORMAT(emitter->python ? "len(%s) - 1" : "%s->length - 1", sum);
        const char *moved = translator_open_count(translator, "moved", "0", last, false);
        walk.others = translator_variable(
            translator, &list, "others",
            FORMAT("%s(%s, %s)", emitter->python ? "drop" : "without_item", sum, moved));
        bind_component(emitter, FORMAT(emitter->python ? "%s[%s]" : "%s->items[%s]", sum, moved));
    }
    write_moves(emitter, &walk);
    translator_close(translator, loop);
}

const char *gain_text(Emitter *emitter, const MoveRule *rule, const char *after) {
    if (!rule->score) {
        return rule->again ? after : FORMAT("-%s", after);
    }
    const char *score = translate_term(emitter->translator, rule->score);
    if (!emitter->python && interval_magnitude(emitter->plan->limits.margins) >= FITS_128_BITS) {
        return FORMAT("checked_%s(%s, %s)", rule->again ? "add" : "subtract", score, after);
    }
    return FORMAT("%s %c %s", score, rule->again ? '+' : '-', after);
}
