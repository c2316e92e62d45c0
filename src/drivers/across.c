// The moves that go across a row of a table (see plan/sweep.h).
//
// `weigh_row` gathers the moves that go across into `lanes`. It evaluates what all lanes share at
// the first one, and then loops over the lanes whose move stays in the domain. `evaluate` finishes
// each position from its lane.
#include "drivers/across.h"

#include <inttypes.h>
#include <string.h>

enum { LANES_PER_PASS = 8 }; // about as many take as long as a pass of a simple loop

// With more blocks of Grundy values, solving one position at a time may be quicker.
enum { MOST_BLOCKS = 8 };

int lane_slope(const Node *node, const int *steps) {
    int slope = 0;
    node_slope(node, steps, &slope);
    return slope;
}

const char *difference_text(Emitter *emitter, const char *first, const char *second,
                            int64_t constant) {
    const char *text = strcmp(second, "0") == 0 ? first
                       : strchr(second, ' ')    ? FORMAT("%s - (%s)", first, second)
                                                : FORMAT("%s - %s", first, second);
    return constant == 0 ? text
                         : FORMAT("%s %c %" PRId64, text, constant < 0 ? '-' : '+',
                                  constant < 0 ? -constant : constant);
}

void limit_run(Run *run, const char *low, int64_t gap, const char *high, int slope) {
    Emitter *emitter = run->emitter;
    if (slope > 0) {
        run->first = FORMAT("larger(%s, %s)", run->first, difference_text(emitter, low, high, gap));
    } else if (slope < 0) {
        run->last = FORMAT("smaller(%s, %s)", run->last, difference_text(emitter, high, low, -gap));
    } else if (gap != 0 || strcmp(low, high) != 0) {
        translator_open_if(emitter->translator,
                           FORMAT("%s <= %s", difference_text(emitter, low, "0", gap), high));
    }
}

static void limit_by_nodes(Run *run, const Node *low, int64_t gap, const Node *high) {
    Translator *translator = run->emitter->translator;
    const int *steps = run->emitter->plan->sweep.steps;
    const char *low_text = translate_term(translator, low);
    limit_run(run, low_text, gap, translate_term(translator, high),
              lane_slope(high, steps) - lane_slope(low, steps));
}

void limit_by_inequality(void *run, Inequality known) {
    limit_by_nodes(run, known.low, known.gap, known.high);
}

static void limit_by_domain(Run *run, const Operand *target, const int *slopes) {
    Translator *translator = run->emitter->translator;
    const Game *game = run->emitter->game;
    const Operand *here = translator_position(translator);
    for (int i = 0; i < game->state_count; i++) {
        const Bounds *bounds = &game->state[i].domain.items;
        translator_bind(translator, &game->state[i].variable, target[i]);
        if (!(target[i].sure_ends & LOW_END)) {
            limit_run(run, translate_term(translator, bounds->low), 0, target[i].text,
                      slopes[i] - lane_slope(bounds->low, slopes));
        }
        if (bounds->high && !(target[i].sure_ends & HIGH_END)) {
            limit_run(run, target[i].text, 0, translate_term(translator, bounds->high),
                      lane_slope(bounds->high, slopes) - slopes[i]);
        }
    }
    translator_bind_position(translator, here);
}

void move_along(Emitter *emitter, const Operand *position, const int *slopes, const char *lanes,
                Operand *moved) {
    for (int i = 0; i <= emitter->game->state_count; i++) {
        int slope = i < emitter->game->state_count ? slopes[i] : 0;
        moved[i] = position[i];
        moved[i].text = slope == 0 ? position[i].text
                        : slope == 1 || slope == -1
                            ? FORMAT("%s %c %s", position[i].text, slope < 0 ? '-' : '+', lanes)
                            : FORMAT("%s + %d * %s", position[i].text, slope, lanes);
    }
}

// Binds the state to such a position, which is in the row.
static void bind_lane(Emitter *emitter, const Operand *position, const char *lanes) {
    const Game *game = emitter->game;
    Operand moved[MOST_AXES + 1];
    move_along(emitter, position, emitter->plan->sweep.steps, lanes, moved);
    for (int i = 0; i < game->state_count; i++) {
        if (moved[i].text != position[i].text) {
            moved[i].text = translator_variable(emitter->translator, &type_integer,
                                                game->state[i].variable.name, moved[i].text);
        }
    }
    translator_bind_position(emitter->translator, moved);
}

// Opens a loop as far as it goes in any lane, and limits each pass to the lanes that have it.
static void open_stretched_loop(Run *run, const Node *clause, int least_part) {
    Emitter *emitter = run->emitter;
    Translator *translator = emitter->translator;
    const Node *sequence = clause->children[1];
    LoopEnd end = loop_end(sequence);
    const Node *part = end.parts[least_part];
    const Operand *here = translator_position(translator);
    if (lane_slope(part, emitter->plan->sweep.steps) > 0) {
        bind_lane(emitter, here, run->last);
    }
    const Node offset = {.kind = NODE_INTEGER, .type = &type_integer, .integer = end.offset};
    const Node sum = {.kind = NODE_BINARY,
                      .count = 2,
                      .children = (const Node *[]){part, &offset},
                      .type = &type_integer,
                      .operation = OPERATION_ADD};
    const Node *ends[] = {sequence->children[0], NULL};
    ends[sequence->count - 1] = end.offset ? &sum : part;
    Node stretched = *sequence;
    stretched.children = ends;
    Node loop = *clause;
    loop.children = (const Node *[]){clause->children[0], &stretched};
    translate_clauses(translator, (Clauses){(const Node *[]){&loop}, 1});
    translator_bind_position(translator, here);
    for (int i = 0; i < end.count; i++) {
        limit_by_nodes(run, clause->children[0], -end.offset, end.parts[i]);
    }
}

const char *lane_text(Emitter *emitter, const Operand *position) {
    const Game *game = emitter->game;
    return FORMAT("lanes%s[%s]",
                  game->partizan ? FORMAT("[%s]", position[game->state_count].text) : "",
                  table_index(emitter, position, emitter->plan->sweep.lane));
}

// Gives the cell that one part of a move leads to from a lane, and limits the run to its domain.
static const char *write_target(Run *run, int index, int part, const char *lane) {
    Emitter *emitter = run->emitter;
    Translator *translator = emitter->translator;
    const Game *game = emitter->game;
    const Node *const *expressions = move_target(game, &game->moves[index], part);
    const Operand *target = translate_target(translator, &game->moves[index], expressions);
    int slopes[MOST_AXES] = {0};
    unsigned changed = 0;
    for (int i = 0; i < game->state_count; i++) {
        changed |= (unsigned)!node_is_variable(expressions[i], &game->state[i].variable) << i;
        slopes[i] = lane_slope(expressions[i], emitter->plan->sweep.steps);
    }
    limit_by_domain(run, target, slopes);
    const char *layer = table_layer(emitter, target);
    if (emitter->plan->order.staying >> index & 1) {
        const char *own = table_layer(emitter, translator_position(translator));
        write_repetition_check(emitter, FORMAT("%s == %s", layer, own));
    }
    Operand moved[MOST_AXES + 1];
    move_along(emitter, target, slopes, lane, moved);
    cap_position(emitter, changed, moved);
    return table_cell(emitter, moved, emitter->plan->size.capped ? NULL : layer);
}

// Writes the clauses that stand outside the loop over the lanes.
static void write_outer_clauses(Run *run, Clauses clauses, const RowClauses *row) {
    Emitter *emitter = run->emitter;
    Translator *translator = emitter->translator;
    for (int i = 0, count = 0; i < clauses.count; i += count) {
        ClauseRole role = row->roles[i];
        count = 1;
        if (role == CLAUSE_STRETCHED) {
            open_stretched_loop(run, clauses.items[i], row->least_parts[i]);
        } else if (role == CLAUSE_LIMITING) {
            condition_inequalities(clauses.items[i]->children[0], true, limit_by_inequality, run);
        } else if (role != CLAUSE_OWN) {
            while (i + count < clauses.count && row->roles[i + count] == role) {
                count++;
            }
            translator_open_if(translator, role == CLAUSE_GUARDED
                                               ? FORMAT("%s <= %s", run->first, run->last)
                                               : "1");
            translate_clauses(translator, (Clauses){clauses.items + i, count});
        }
    }
}

// The part of a move that each lane evaluates, from which shared terms are being taken out.
typedef struct {
    const Run *run;
    Arena arena;
    bool is_guarded; // by the test that the run has a lane
} Sharing;

// Whether a node may keep the C compiler from moving it out of a loop, and so from using vectors.
static bool hinders_vectors(const Node *node, const void *unused) {
    (void)unused;
    return node->kind == NODE_BINARY
               ? node->operation >= OPERATION_DIVIDE && node->operation <= OPERATION_POWER
               : node->kind == NODE_CONDITIONAL || node->kind == NODE_CONTAINS ||
                     node->kind == NODE_HELPER ||
                     (node->kind == NODE_BUILTIN && node->builtin != BUILTIN_LEN);
}

static void write_shared_clauses(Sharing *sharing, Clauses clauses) {
    Emitter *emitter = sharing->run->emitter;
    if (!sharing->is_guarded) {
        translator_open_if(emitter->translator,
                           FORMAT("%s <= %s", sharing->run->first, sharing->run->last));
    }
    sharing->is_guarded = true;
    translate_clauses(emitter->translator, clauses);
}

static const Node *name_shared_term(Sharing *sharing, const Node *term) {
    Variable *variable = arena_take(&sharing->arena, sizeof *variable);
    Node *name = node_create(&sharing->arena, NODE_VARIABLE, term->place, NULL, 0);
    if (!variable || !name) {
        return term;
    }
    *variable = (Variable){"shared", VARIABLE_LOCAL, 0, term->type};
    name->type = term->type;
    name->variable = variable;
    const Node let = {.kind = NODE_LET, .count = 2, .children = (const Node *[]){name, term}};
    write_shared_clauses(sharing, (Clauses){(const Node *[]){&let}, 1});
    return name;
}

// Evaluates here the terms that every lane would, with the same result. Gives what is left.
static const Node *without_shared_terms(Sharing *sharing, const Node *node) {
    const int *steps = sharing->run->emitter->plan->sweep.steps;
    if (!node_any(node, hinders_vectors, NULL) || node->kind == NODE_COMPREHENSION) {
        return node;
    }
    if (node->type == &type_integer && is_same_in_all_lanes(node, steps)) {
        return name_shared_term(sharing, node);
    }
    const Node *lets = node_calls(node, BUILTIN_LET) ? node->children[0] : NULL;
    if (lets && lets->count == 2 && is_same_in_all_lanes(lets->children[1], steps)) {
        write_shared_clauses(sharing, (Clauses){lets->children + 1, 1});
        return without_shared_terms(sharing, lets->children[0]);
    }
    bool is_lazy = node->kind == NODE_AND || node->kind == NODE_OR ||
                   node->kind == NODE_CONDITIONAL || node_is_costly(node);
    const Node **children =
        arena_copy(&sharing->arena, node->children, node->count * sizeof *children);
    Node *rest = arena_copy(&sharing->arena, node, sizeof *node);
    if (!children || !rest) {
        return node;
    }
    for (int i = 0; i < (is_lazy ? !node_is_costly(node) : node->count); i++) {
        children[i] = without_shared_terms(sharing, children[i]);
    }
    rest->children = children;
    return rest;
}

static const char *mask_text(Emitter *emitter, const Node *condition, bool is_eager) {
    if (!is_eager || (condition->kind != NODE_AND && condition->kind != NODE_OR)) {
        return translate_value(emitter->translator, condition, &type_boolean);
    }
    const char *text = "";
    for (int i = 0; i < condition->count; i++) {
        text = FORMAT("%s%s(%s)", text,
                      i == 0                        ? ""
                      : condition->kind == NODE_AND ? " & "
                                                    : " | ",
                      mask_text(emitter, condition->children[i], true));
    }
    return text;
}

static void write_across(Emitter *emitter, int index, const char *last_lane, const char *block) {
    Translator *translator = emitter->translator;
    const MoveRule *rule = &emitter->game->moves[index];
    const RowClauses *row = &emitter->plan->sweep.clauses[index];
    Run run = {emitter, "0", last_lane};
    Scope scope = translator_open(translator);
    write_outer_clauses(&run, rule->clauses, row);
    const char *lane = translator_local_name(translator, "i");
    const char *after = "0";
    for (int part = 0; part < move_target_count(rule); part++) {
        const char *cell = write_target(&run, index, part, lane);
        after = part > 0 ? FORMAT("%s ^ %s", after, cell) : cell;
    }
    const char *last = run.last =
        run.last == last_lane ? last_lane
                              : translator_variable(translator, &type_integer, "last", run.last);
    if (emitter->hosted && !is_prepaid(emitter)) {
        translator_statement(translator, "SPEND(1 + larger(%s, 0) / %d)", last, LANES_PER_PASS);
    }
    MoveRule own = *rule;
    const Node *clauses[MOST_ROW_CLAUSES];
    own.clauses = (Clauses){clauses, 0};
    for (int i = 0; i < rule->clauses.count; i++) {
        if (row->roles[i] == CLAUSE_OWN) {
            clauses[own.clauses.count++] = rule->clauses.items[i];
        }
    }
    Sharing sharing = {.run = &run, .arena.task = emitter->game->task};
    const Node **first = own.clauses.count > 0 ? &clauses[0] : &own.score;
    *first = without_shared_terms(&sharing, *first);
    translator_open_loop(
        translator, FORMAT("for (Int %s = %s; %s <= %s; %s++)", lane, run.first, lane, last, lane));
    bind_lane(emitter, translator_position(translator), lane);
    translate_clauses(translator, (Clauses){clauses, own.clauses.count - row->is_masked});
    write_lane_fold(emitter, &own, lane_text(emitter, translator_position(translator)), after,
                    row->is_masked ? mask_text(emitter, clauses[own.clauses.count - 1]->children[0],
                                               row->is_eager)
                                   : NULL,
                    block);
    translator_close(translator, scope);
    arena_free(&sharing.arena);
}

static void define_weighing(Emitter *emitter, bool has_block) {
    Translator *translator = emitter->translator;
    Scope scope = translator_begin_function(translator);
    const char *parameters = bind_position(emitter, &(const char *){NULL});
    const char *last_lane = translator_local_name(translator, "last_lane");
    const char *block = has_block ? translator_local_name(translator, "block") : NULL;
    translator_prepay(translator, is_prepaid(emitter));
    for (int i = 0; i < emitter->game->move_count; i++) {
        if (emitter->plan->sweep.across >> i & 1) {
            write_across(emitter, i, last_lane, block);
        }
    }
    translator_prepay(translator, false);
    translator_end_routine(
        translator, scope, block ? "weigh_block" : "weigh_row", "void",
        FORMAT("%s, Int %s%s", parameters, last_lane, block ? FORMAT(", int %s", block) : ""));
}

static const char *any_ending(void *data, const EndRule *ending) {
    (void)data, (void)ending;
    return "1";
}

bool may_outgrow_lanes(const Emitter *emitter) {
    return emitter->worth == WORTH_GRUNDY && emitter->plan->worths.high >= LANE_BITS;
}

bool gathers_blocks(const Emitter *emitter) {
    const Plan *plan = emitter->plan;
    return may_outgrow_lanes(emitter) && plan->worths.high / LANE_BITS < MOST_BLOCKS &&
           __builtin_popcount(plan->sweep.across) == emitter->game->move_count;
}

void define_rows(Emitter *emitter, Walk lookups) {
    Translator *translator = emitter->translator;
    const Plan *plan = emitter->plan;
    translator_define(translator, "lanes",
                      FORMAT("// What the moves so far give each position of the present row.\n"
                             "static %s lanes%s[%" PRId64 "];\n",
                             lane_type(emitter), emitter->game->partizan ? "[2]" : "",
                             table_axis_size(&plan->size, plan->sweep.lane)));
    Scope scope = translator_begin_function(translator);
    const char *parameters = bind_position(emitter, &(const char *){NULL});
    translate_endings(translator, any_ending, NULL);
    translator_statement(translator, "return 0");
    translator_end_routine(translator, scope, "is_over", "Int", parameters);
    define_weighing(emitter, false);
    if (gathers_blocks(emitter)) {
        define_weighing(emitter, true);
    } else if (may_outgrow_lanes(emitter)) {
        write_evaluate(emitter, "evaluate_fully", lookups, false);
    }
    lookups.skipped = plan->sweep.across;
    write_evaluate(emitter, "evaluate", lookups, true);
}
