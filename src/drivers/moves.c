// The loops over a position's moves, which every method shares.
#include "drivers/emitter.h"

static const Type any_list = {.kind = TYPE_LIST};

void write_range_checks(Emitter *emitter) {
    Translator *translator = emitter->translator;
    const Limits *limits = &emitter->plan->limits;
    for (int i = 0; i < emitter->game->state_count && !emitter->python; i++) {
        if (limits->assumed >> i & 1) {
            End most = emitter->hosted ? INT64_MAX : FITS_128_BITS;
            const char *outside =
                FORMAT("!between(%s, %s, %s)",
                       translator_operand(translator, &emitter->game->state[i].variable).text,
                       translate_integer(translator, end_max(limits->state[i].low, -most)),
                       translate_integer(translator, end_min(limits->state[i].high, most)));
            translator_statement_if(translator, outside, "never()");
        }
    }
}

void bind_within_limits(Emitter *emitter, const Operand *position) {
    const Game *game = emitter->game;
    for (int i = 0; i < game->state_count; i++) {
        Operand operand = position[i];
        Interval within = interval_meet(operand.interval, emitter->plan->limits.state[i]);
        if (type_is_number(game->state[i].variable.type) && !interval_is_empty(within)) {
            operand.interval = within;
        }
        translator_bind(emitter->translator, &game->state[i].variable, operand);
    }
    translator_bind(emitter->translator, game->turn, position[game->state_count]);
}

// Adds one part of a move to what its earlier parts gave, or to NULL.
static const char *with_part(const Walk *walk, const char *earlier, const Operand *part) {
    Emitter *emitter = walk->emitter;
    if (emitter->plan->whole_sums) {
        return sum_with(emitter, earlier ? earlier : walk->others, part);
    }
    const char *own = walk->of_state(emitter, part);
    return earlier ? FORMAT("%s ^ %s", earlier, own) : own;
}

static const char *after_text(const Walk *walk, const MoveCode *move) {
    Emitter *emitter = walk->emitter;
    Translator *translator = emitter->translator;
    bool is_whole = emitter->plan->whole_sums;
    const char *after = is_whole ? walk->others : "0";
    for (int i = 0; i < move->part_count; i++) {
        after = with_part(walk, i > 0 ? after : NULL, move->parts[i]);
    }
    if (move->list) {
        after =
            translator_variable(translator, is_whole ? &any_list : &type_integer, "after", after);
        Scope loop = translator_open(translator);
        const Operand *part = translate_listed_part(translator, move);
        translator_statement(translator, "%s = %s", after, with_part(walk, after, part));
        translator_close(translator, loop);
    }
    if (is_whole) {
        after = sum_key(emitter, after, move->turn);
    }
    return is_whole && *walk->of_key ? FORMAT("%s(%s)", walk->of_key, after) : after;
}

void write_repetition_check(Emitter *emitter, const char *condition) {
    translator_statement_if(emitter->translator, condition,
                            emitter->hosted ? "never()" : "repeats = 1");
}

static void write_order_check(Emitter *emitter, const MoveCode *move) {
    const Operand *here = translator_position(emitter->translator);
    for (int part = 0; part < move->part_count; part++) {
        const char *stays = "1";
        for (int i = 0; i < emitter->game->state_count; i++) {
            const char *next = move->parts[part][i].text;
            stays = next == here[i].text ? stays
                                         : translate_both(emitter->translator, stays,
                                                          FORMAT("%s == %s", next, here[i].text));
        }
        write_repetition_check(emitter, stays);
    }
}

static void write_move(void *data, const MoveCode *move) {
    const Walk *walk = data;
    translator_open_if(walk->emitter->translator, move->inside);
    if (walk->checks_order && !walk->again &&
        walk->emitter->plan->order.staying >> (move->rule - walk->emitter->game->moves) % 64 & 1) {
        write_order_check(walk->emitter, move);
    }
    if (walk->emitter->hosted && move->rule->ways) {
        translate_ways(walk->emitter->translator, move->rule); // it may be an error
    }
    Emitter *emitter = walk->emitter;
    const char *after = walk->of_state ? after_text(walk, move) : "0";
    if (walk->again) {
        after = FORMAT("(%s ? -1LL : 1) * %s", translate_guard(emitter->translator, walk->again),
                       after);
    }
    walk->visit(emitter, move->rule, after, walk->data);
}

static bool is_skipped(const Walk *walk, int rule) {
    return rule < MOST_SWEPT_RULES && walk->skipped >> rule & 1;
}

// src/derive/ has given two such rules the same nodes.
static bool joins_next(const Walk *walk, int rule) {
    const Game *game = walk->emitter->game;
    return walk->joins_halves && rule + 1 < game->move_count && !is_skipped(walk, rule + 1) &&
           game->moves[rule].state && game->moves[rule].state == game->moves[rule + 1].state &&
           !may_overflow(walk->emitter, walk->emitter->plan->limits.margins);
}

void write_moves(Emitter *emitter, Walk walk) {
    walk.emitter = emitter;
    for (int i = 0; i < emitter->game->move_count; i++) {
        const MoveRule *rule = &emitter->game->moves[i];
        MoveRule both = *rule;
        walk.again = NULL;
        if (is_skipped(&walk, i)) {
            continue;
        }
        if (joins_next(&walk, i)) {
            walk.again = both.clauses.items[--both.clauses.count]->children[0];
            both.again = false;
            rule = &both;
            i++;
        }
        translate_move(emitter->translator, rule, write_move, &walk);
    }
}

const char *bind_position(Emitter *emitter, const char **sum) {
    Translator *translator = emitter->translator;
    *sum = NULL;
    if (!emitter->plan->whole_sums) {
        const char *parameters = translator_bind_state(translator);
        if (plan_searches(emitter->plan)) {
            write_range_checks(emitter);
        }
        bind_within_limits(emitter, translator_position(translator));
        return parameters;
    }
    *sum = translator_local_name(translator, "components");
    const char *parameters = translate_declarator(translator, &any_list, *sum);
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
    Translator *translator = emitter->translator;
    Scope loop = translator_open(translator);
    if (sum) {
        const char *last = FORMAT(emitter->python ? "len(%s) - 1" : "%s->length - 1", sum);
        const char *moved = translator_open_count(translator, "moved", "0", last, false);
        walk.others = translator_variable(
            translator, &any_list, "others",
            FORMAT("%s(%s, %s)", emitter->python ? "drop" : "without_item", sum, moved));
        bind_component(emitter, FORMAT(emitter->python ? "%s[%s]" : "%s->items[%s]", sum, moved));
    }
    write_moves(emitter, walk);
    translator_close(translator, loop);
}

const char *gain_text(Emitter *emitter, const MoveRule *rule, const char *after) {
    if (!rule->score) {
        return rule->again ? after : FORMAT("-%s", after);
    }
    const char *score = translate_score(emitter->translator, rule);
    if (may_overflow(emitter, emitter->plan->limits.margins)) {
        return FORMAT("checked_%s(%s, %s)", rule->again ? "add" : "subtract", score, after);
    }
    return FORMAT("%s %c %s", score, rule->again ? '+' : '-', after);
}
