// Dense retrograde analysis. The templates work on keys, and call back for all that depends on the
// game. plan/retrograde.h explains the keys, groups and slots.
#include <inttypes.h>
#include <string.h>

#include "drivers/emitter.h"
#include "plan/inverse.h"

// Forgetting clears this part of the cells one by one, and otherwise all at once.
enum { NOTED_PARTS = 64 };

// A key has a digit for any turn, and then one for each state variable. The options of a position
// then lie in half as much memory.
static int digit_count(const Emitter *emitter) {
    return emitter->game->state_count + emitter->game->partizan;
}

// Where a digit stands in a position, which ends with the turn.
static int digit_variable(const Emitter *emitter, int digit) {
    const Game *game = emitter->game;
    return digit < game->partizan ? game->state_count : digit - game->partizan;
}

static Interval variable_range(const Emitter *emitter, int variable) {
    return variable < emitter->game->state_count ? emitter->plan->limits.state[variable]
                                                 : interval_between(0, 1);
}

static Interval digit_range(const Emitter *emitter, int digit) {
    return variable_range(emitter, digit_variable(emitter, digit));
}

static const char *variable_name(const Game *game, int variable) {
    return variable < game->state_count ? game->state[variable].variable.name : "turn";
}

// How many values the digits from `first` up to just before `end` have together.
static int64_t value_count(const Emitter *emitter, int first, int end) {
    int64_t count = 1;
    for (int i = first; i < end; i++) {
        count *= (int64_t)interval_count(digit_range(emitter, i));
    }
    return count;
}

// Those digits of a key, as one number.
static const char *digits_text(Emitter *emitter, const char *key, int first, int end) {
    int64_t unit = value_count(emitter, end, digit_count(emitter));
    const char *text =
        unit > 1 ? FORMAT("%s %s %" PRId64, key, emitter->python ? "//" : "/", unit) : key;
    return first > 0 ? FORMAT("%s %% %" PRId64, text, value_count(emitter, first, end)) : text;
}

static const char *plus(Emitter *emitter, const char *text, End number) {
    return number == 0
               ? text
               : FORMAT("%s %c %s", text, number < 0 ? '-' : '+',
                        translate_integer(emitter->translator, number < 0 ? -number : number));
}

static const char *key_text(Emitter *emitter, const Operand *position) {
    const char *key = NULL;
    for (int i = 0; i < digit_count(emitter); i++) {
        End low = digit_range(emitter, i).low;
        const char *digit = plus(emitter, position[digit_variable(emitter, i)].text, -low);
        digit = low != 0 ? FORMAT("(%s)", digit) : digit;
        key = !key
                  ? (strchr(digit, ' ') && digit_count(emitter) > 1 ? FORMAT("(%s)", digit) : digit)
                  : FORMAT(i > 1 ? "(%s) * %" PRId64 " + %s" : "%s * %" PRId64 " + %s", key,
                           value_count(emitter, i, i + 1), digit);
    }
    return key;
}

// Binds the position that has a key.
static void bind_key(Emitter *emitter, const char *key) {
    const Game *game = emitter->game;
    Operand position[MOST_STATE_VARIABLES + 1];
    position[game->state_count] = (Operand){.text = "0", .interval = interval_point(0)};
    for (int i = 0; i < digit_count(emitter); i++) {
        Interval range = digit_range(emitter, i);
        const char *digit = digits_text(emitter, key, i, i + 1);
        digit = range.low != 0 && !emitter->python ? FORMAT("(Int)(%s)", digit) : digit;
        int variable = digit_variable(emitter, i);
        const char *name = variable_name(game, variable);
        position[variable] =
            (Operand){.text = translator_variable(emitter->translator, &type_integer, name,
                                                  plus(emitter, digit, range.low)),
                      .interval = range};
    }
    translator_bind_position(emitter->translator, position);
}

// A function of a key, and perhaps of a group before it.
typedef struct {
    Scope scope;
    const char *group;
    const char *key;
    const char *parameters;
} Callback;

static Callback begin_callback(Emitter *emitter, bool takes_group) {
    Translator *translator = emitter->translator;
    Callback callback = {.scope = translator_begin_function(translator)};
    callback.key = translator_local_name(translator, "key");
    callback.parameters = FORMAT("%s%s", emitter->python ? "" : "unsigned ", callback.key);
    if (takes_group) {
        callback.group = translator_local_name(translator, "group");
        callback.parameters =
            FORMAT("%s%s, %s", emitter->python ? "" : "int ", callback.group, callback.parameters);
    }
    return callback;
}

static const char *is_group(Emitter *emitter, const Callback *callback, int group) {
    return emitter->plan->retrograde.group_count == 1 ? "1"
                                                      : FORMAT("%s == %d", callback->group, group);
}

// Each run of digits that the group has is taken from the key at once.
static const char *slot_text(Emitter *emitter, const MoveGroup *group, const char *key) {
    if (group->kind == MOVES_INVERTED) {
        return "0";
    }
    const char *slot = NULL;
    for (int first = 0, end = 0; first < digit_count(emitter); first = ++end) {
        while (end < digit_count(emitter) &&
               (end < emitter->game->partizan ||
                group->variables >> digit_variable(emitter, end) & 1)) {
            end++;
        }
        if (end > first) {
            const char *run = digits_text(emitter, key, first, end);
            slot = slot ? FORMAT("(%s) * %" PRId64 " + %s", slot, value_count(emitter, first, end),
                                 run)
                        : run;
        }
    }
    return plus(emitter, slot ? slot : "0", group->first_slot);
}

static void write_move_slot(Emitter *emitter) {
    const Retrograde *layout = &emitter->plan->retrograde;
    Callback callback = begin_callback(emitter, true);
    for (int i = 0; i < layout->group_count; i++) {
        translator_statement_if(emitter->translator,
                                i + 1 < layout->group_count ? is_group(emitter, &callback, i) : "1",
                                "return %s", slot_text(emitter, &layout->groups[i], callback.key));
    }
    translator_end_routine(emitter->translator, callback.scope, "move_slot", "inline int",
                           callback.parameters);
}

static const char *ending_cell(void *data, const EndRule *ending) {
    (void)data;
    return ending->outcome == OUTCOME_WIN    ? "WON"
           : ending->outcome == OUTCOME_LOSS ? "LOST"
                                             : "DRAWN";
}

static void write_ending_at(Emitter *emitter) {
    Callback callback = begin_callback(emitter, false);
    bind_key(emitter, callback.key);
    translate_endings(emitter->translator, ending_cell, NULL);
    translator_statement(emitter->translator, "return 0");
    translator_end_routine(emitter->translator, callback.scope, "ending_at", "inline int",
                           callback.parameters);
}

static void visit_storing(Emitter *emitter, const MoveRule *rule, const char *after,
                          const void *data) {
    const Callback *callback = data;
    (void)rule;
    translator_statement(emitter->translator, "store_move(%s, %s, %s)", callback->group,
                         callback->key, after);
}

static void write_list_group(Emitter *emitter) {
    Translator *translator = emitter->translator;
    const Retrograde *layout = &emitter->plan->retrograde;
    Callback callback = begin_callback(emitter, true);
    bind_key(emitter, callback.key);
    for (int i = 0; i < layout->group_count; i++) {
        if (layout->is_whole && layout->groups[i].kind == MOVES_INVERTED) {
            continue;
        }
        Scope block = translator_open(translator);
        translator_open_if(translator, is_group(emitter, &callback, i));
        write_moves(emitter, (Walk){.of_state = key_text,
                                    .visit = visit_storing,
                                    .data = &callback,
                                    .skipped = ~layout->groups[i].rules});
        translator_close(translator, block);
    }
    translator_end_routine(translator, callback.scope, "list_group", "void", callback.parameters);
}

static void visit_counting(Emitter *emitter, const MoveRule *rule, const char *after,
                           const void *data) {
    (void)rule, (void)after;
    translator_statement(emitter->translator, "%s++", (const char *)data);
}

static uint32_t inverted_rules(const Retrograde *layout) {
    uint32_t rules = 0;
    for (int i = 0; i < layout->group_count; i++) {
        rules |= layout->groups[i].kind == MOVES_INVERTED ? layout->groups[i].rules : 0;
    }
    return rules;
}

static void write_count_inverted(Emitter *emitter) {
    Translator *translator = emitter->translator;
    Callback callback = begin_callback(emitter, false);
    bind_key(emitter, callback.key);
    const char *count = translator_variable(translator, &type_integer, "count", "0");
    write_moves(emitter, (Walk){.visit = visit_counting,
                                .data = count,
                                .skipped = ~inverted_rules(&emitter->plan->retrograde)});
    translator_statement(translator, "return %s", count);
    translator_end_routine(translator, callback.scope, "count_inverted", "inline int",
                           callback.parameters);
}

// One end of the values that a variable has in both the layout and the domain.
static const char *end_text(Emitter *emitter, int variable, bool is_high) {
    Interval range = variable_range(emitter, variable);
    const char *text = translate_integer(emitter->translator, is_high ? range.high : range.low);
    const Bounds *bounds =
        variable < emitter->game->state_count ? &emitter->game->state[variable].domain.items : NULL;
    const Node *end = !bounds ? NULL : is_high ? bounds->high : bounds->low;
    if (!end || end->kind == NODE_INTEGER || variables_used(emitter->game, end)) {
        return text;
    }
    const char *function = is_high ? (emitter->python ? "min" : "smaller") : "larger";
    return FORMAT("%s(%s, %s)", function, text, translate_term(emitter->translator, end));
}

// Defines `analyse` to solve all positions, whichever is asked about.
static void write_whole_analysis(Emitter *emitter) {
    Translator *translator = emitter->translator;
    const Game *game = emitter->game;
    Scope scope = translator_begin_function(translator);
    if (emitter->hosted && !emitter->plan->limits.rules_use_input) {
        translator_statement(translator, "host->expect_dense(status, sizeof status)");
        translator_statement(translator, "host->expect_dense(last_into, sizeof last_into)");
    }
    const char *mark = write_mark(emitter, "count_moves");
    Scope loops = translator_open(translator);
    Operand position[MOST_STATE_VARIABLES + 1] = {0};
    for (int i = 0; i < digit_count(emitter); i++) {
        int variable = digit_variable(emitter, i);
        position[variable].text = translator_open_count(translator, variable_name(game, variable),
                                                        end_text(emitter, variable, false),
                                                        end_text(emitter, variable, true), false);
    }
    translator_statement(translator, "count_moves(%s)", key_text(emitter, position));
    write_release(emitter, mark);
    write_charge(emitter, 4);
    translator_close(translator, loops);
    translator_statement(translator, "work_back()");
    translator_end_routine(translator, scope, "analyse", "void", "");
}

// Opens a loop over the values of a variable from `first` on that are `step` apart.
static const char *open_laps(Emitter *emitter, int variable, const char *first, const char *step) {
    Translator *translator = emitter->translator;
    const Declaration *declaration = &emitter->game->state[variable];
    const char *last = end_text(emitter, variable, true);
    const char *name =
        translator_local_name(translator, FORMAT("from_%s", declaration->variable.name));
    if (emitter->python) {
        translator_line(translator, "for %s in range(%s, %s + 1, %s):", name, first, last, step);
    } else {
        translator_line(translator, "for (Int %s = %s; %s <= %s; %s += %s) {", name, first, name,
                        last, name, step);
    }
    return name;
}

// Whether no two values of a variable have the same remainder.
static bool is_one_lap(Emitter *emitter, int variable, const Node *modulus) {
    const Node *high = emitter->game->state[variable].domain.items.high;
    if (!high || variables_used(emitter->game, high) || node_uses_kind(modulus, VARIABLE_LOCAL)) {
        return false;
    }
    Facts facts;
    facts_open_parameters(&facts, emitter->machine);
    bool is = !variables_used(emitter->game, modulus) && !node_uses_kind(modulus, VARIABLE_TURN) &&
              facts_show(&facts, facts_linear(&facts, high),
                         1 - (int64_t)variable_range(emitter, variable).low,
                         facts_linear(&facts, modulus));
    facts_close(&facts);
    return is;
}

// Opens a block for each value in the layout that a target takes to the bound value of its
// variable.
static const char *open_sources(Emitter *emitter, int variable, const Node *target) {
    Translator *translator = emitter->translator;
    const Variable *declared = &emitter->game->state[variable].variable;
    const char *value = translator_operand(translator, declared).text;
    const Node *ring = NULL;
    const char *modulus = NULL;
    while (target->kind == NODE_BINARY) {
        bool is_left = node_uses(target->children[0], declared);
        const char *other =
            translate_operand(translator, target->children[is_left], &type_integer, "term").text;
        if (target->operation == OPERATION_REMAINDER) {
            translator_open_if(translator, translate_both(translator, FORMAT("%s >= 0", value),
                                                          FORMAT("%s < %s", value, other)));
            ring = target->children[1];
            modulus = other;
        } else {
            value =
                FORMAT("%s %c %s", value, target->operation == OPERATION_ADD ? '-' : '+', other);
        }
        target = target->children[!is_left];
    }
    Interval range = variable_range(emitter, variable);
    if (modulus) {
        const char *offset = FORMAT(emitter->python ? "(%s) %% %s" : "on_ring(%s, %s)",
                                    plus(emitter, value, -range.low), modulus);
        value = plus(emitter, offset, range.low);
        if (!is_one_lap(emitter, variable, ring)) {
            return open_laps(emitter, variable, value, modulus);
        }
    }
    value =
        translator_variable(translator, &type_integer, FORMAT("from_%s", declared->name), value);
    translator_open_if(
        translator,
        translate_both(
            translator,
            modulus ? "1" : FORMAT("%s >= %s", value, translate_integer(translator, range.low)),
            FORMAT("%s <= %s", value, translate_integer(translator, range.high))));
    return value;
}

// Tells the undecided positions from which a statement leads to the bound one. Such a position is
// in the domain, and its conditions have been evaluated before.
static void write_sources(Emitter *emitter, const MoveRule *rule, const char *is_won) {
    Translator *translator = emitter->translator;
    const Game *game = emitter->game;
    Scope loops = translator_open(translator);
    Operand *source = translator_position(translator);
    if (game->partizan && !rule->again) {
        Operand *turn = &source[game->state_count];
        turn->text =
            translator_variable(translator, &type_integer, "mover", FORMAT("1 - %s", turn->text));
        translator_bind(translator, game->turn, *turn);
    }
    int count = independent_clause_count(game, rule);
    translate_clauses(translator, (Clauses){rule->clauses.items, count});
    for (int i = 0; i < game->state_count; i++) {
        if (variables_changed(game, rule) >> i & 1) {
            source[i].text = open_sources(emitter, i, rule->state[i]);
        }
    }
    translator_bind_position(translator, source);
    const char *key =
        translator_variable(translator, &type_integer, "source", key_text(emitter, source));
    if (count < rule->clauses.count || emitter->python) {
        translator_open_if(translator, FORMAT("status[%s] > 0", key));
        translate_clauses(translator,
                          (Clauses){rule->clauses.items + count, rule->clauses.count - count});
    }
    translator_statement(translator, "learn(%s, %s == %d)", key, is_won, rule->again);
    translator_close(translator, loops);
}

static void write_undo_moves(Emitter *emitter) {
    Translator *translator = emitter->translator;
    const Retrograde *layout = &emitter->plan->retrograde;
    translator_trust(translator, NULL); // that rests on the conditions, which come last here
    Callback callback = begin_callback(emitter, false);
    bind_key(emitter, callback.key);
    const char *is_won = translator_variable(translator, &type_integer, "is_won",
                                             FORMAT("status[%s] & 1", callback.key));
    for (int i = 0; i < emitter->game->move_count; i++) {
        if (inverted_rules(layout) >> i & 1) {
            write_sources(emitter, &emitter->game->moves[i], is_won);
        }
    }
    translator_end_routine(translator, callback.scope, "undo_moves", "void", callback.parameters);
}

// Defines a function of a state that hands its key to one of the templates.
static void write_entry(Emitter *emitter, const char *name, const char *callee) {
    Translator *translator = emitter->translator;
    Scope scope = translator_begin_function(translator);
    const char *parameters = translator_bind_asked_state(translator);
    translator_statement(translator, "return %s(%s)", callee,
                         key_text(emitter, translator_position(translator)));
    translator_end_routine(translator, scope, name, "Int", parameters);
}

static void add_part(Emitter *emitter, const char *name, bool releases) {
    const Retrograde *layout = &emitter->plan->retrograde;
    unsigned again = 0;
    unsigned inverted = 0;
    int shared = 0;
    for (int i = 0; i < layout->group_count; i++) {
        again |= (unsigned)layout->groups[i].again << i;
        inverted |= (unsigned)(layout->groups[i].kind == MOVES_INVERTED) << i;
        shared += layout->groups[i].kind == MOVES_SHARED;
    }
    bool has_lengths = limits_ask(&emitter->plan->limits, QUERY_LENGTH);
    bool forgets =
        emitter->hosted || (emitter->game->cases && emitter->plan->limits.rules_use_input);
    const Field fields[] = {
        {"$size", FORMAT("%" PRId64, layout->cells)},
        {"$cell", narrowest_type(layout->cell)},
        {"$slots", FORMAT("%" PRId64, layout->slots + 1)},
        {"$shared_slots", FORMAT("%" PRId64, layout->shared_slots + 1)},
        {"$shared", FORMAT("%d", shared)},
        {"$groups", FORMAT("%d", layout->group_count)},
        {"$again", again ? FORMAT("(%u >> group & 1)", again) : "0"},
        {"$inverted", inverted ? FORMAT("(%u >> group & 1)", inverted) : "0"},
        {"            $undo\n", !inverted         ? ""
                                : emitter->python ? "            undo_moves(key)\n"
                                                  : "            undo_moves(layer.items[i]);\n"},
        {"$stuck", emitter->game->misere ? "WON" : "LOST"},
        {"$noted", FORMAT("%" PRId64, layout->cells / NOTED_PARTS + 1)},
        // A write to every cell spares a branch, but would touch those that play does not reach.
        {"$last", layout->is_whole ? "== 1" : "<= 1"},
        {"$root", layout->is_whole ? "" : "key"},
        {"$undone", inverted ? "count_inverted(key)" : "0"},
        {"$due", layout->is_whole ? "layer.count" : "due_count ? learn_due() : layer.count"},
        {"    $no_due\n", has_lengths ? "    due_count = 0;\n" : ""},
        {"    $no_length\n", has_lengths ? "    moves_left = 0;\n" : ""},
        {"    $note\n", forgets ? "    note_key(key);\n" : ""},
        {"        $none_met\n",
         layout->is_whole ? "" : "        __builtin_memset(is_met, 0, sizeof is_met);\n"},
        {"        $not_met\n", layout->is_whole ? "" : "        is_met[key >> 5] = 0;\n"},
        {"    $mark\n", releases ? "    Mark before = memory_mark();\n" : ""},
        {"            $release\n", releases ? "            release_to(before);\n" : ""},
        {"$unfinished", emitter->hosted ? "is_unfinished || " : ""},
        {"    $begin\n", emitter->hosted ? "    if (is_unfinished) forget_graph();\n" : ""},
        {"    $busy\n", emitter->hosted ? "    is_unfinished = 1;\n" : ""},
        {"    $done\n", emitter->hosted ? "    is_unfinished = 0;\n" : ""},
        {NULL, NULL}};
    add_template(emitter, name, fields);
}

void write_retrograde(Emitter *emitter) {
    const Retrograde *layout = &emitter->plan->retrograde;
    bool has_lengths = limits_ask(&emitter->plan->limits, QUERY_LENGTH);
    write_move_slot(emitter);
    add_part(emitter, "graph", false);
    write_ending_at(emitter);
    write_list_group(emitter);
    if (layout->is_whole) {
        write_count_inverted(emitter);
    }
    if (!emitter->python) {
        add_part(emitter, has_lengths ? "timed" : "untimed", false);
    }
    if (inverted_rules(layout)) {
        write_undo_moves(emitter);
    }
    if (!emitter->python) {
        add_part(emitter, "backward", leaves_lists(emitter, "undo_moves"));
        add_part(emitter, layout->is_whole ? "whole" : "reached",
                 leaves_lists(emitter, "ending_at list_group"));
    }
    if (layout->is_whole) {
        write_whole_analysis(emitter);
    }
    add_part(emitter, "retrograde", false);
    write_entry(emitter, emitter->solve, "outcome_at");
    if (has_lengths) {
        write_entry(emitter, emitter->queries[QUERY_LENGTH], "length_at");
    }
}
