#include "derive/table_rules.h"

#include "base/effort.h"
#include "derive/terms.h"

enum {
    TABLE_RULES_STEPS = PLANNING_STEPS / 8,
    MOST_UNROLLED_TUPLES = 8,
    MOST_UNROLLED_NUMBERS = 4,
    HEAVIEST_SUBSTITUTED = 24, // in nodes
};

// The work on one form of the statements. A statement is held as its clauses and then its results,
// as results_of gives them.
typedef struct {
    Deriver *deriver;
    const TableOrder *order;
    const MoveRule *rule; // the one that is being rewritten
    MoveForm form;
} Writer;

static Nodes copy_from(Deriver *deriver, Nodes nodes, int first) {
    Nodes copy = {0};
    nodes_add_all(deriver, &copy, nodes.items + first, nodes.count - first);
    return copy;
}

// The nodes after a clause that binds `target`, with a value in its place.
static Nodes with_value(Deriver *deriver, Nodes rest, const Node *target, const Node *value) {
    for (int i = 0; i < target->count; i++) {
        rest = with_value(deriver, rest, target->children[i], value->children[i]);
    }
    for (int i = 0; target->kind == NODE_VARIABLE && i < rest.count; i++) {
        rest.items[i] = substitute(deriver, rest.items[i], target, value);
    }
    return rest;
}

static bool can_substitute(const Node *target, const Node *value) {
    if (target->kind == NODE_VARIABLE) {
        return target->type == value->type && type_is_number(value->type) &&
               value->weight <= HEAVIEST_SUBSTITUTED && !node_any(value, takes_work, NULL);
    }
    bool can = value->kind == NODE_LIST && value->count == target->count;
    for (int i = 0; can && i < target->count; i++) {
        can = can_substitute(target->children[i], value->children[i]);
    }
    return can;
}

// The expressions of each position that a statement leads to, one position after the other.
static Nodes targets_of(const Writer *writer, const Node *results) {
    const Game *game = writer->deriver->game;
    MoveRule rule = {.state = writer->rule->state ? results->children : NULL,
                     .parts = writer->rule->state ? NULL : results->children[0]};
    Nodes targets = {0};
    for (int part = 0; part < move_target_count(&rule); part++) {
        nodes_add_all(writer->deriver, &targets, move_target(game, &rule, part), game->state_count);
    }
    return targets;
}

// ---- The ends of a loop ----

// A loop over the numbers from the greatest of ends[0] to the least of ends[1]. For a family such
// as `squares`, the first has none.
typedef struct {
    Deriver *deriver;
    const Node *clause;
    Nodes ends[2];
    Nodes inner; // the variables that it and the later clauses bind
    bool has_changed;
} Loop;

static void add_end_parts(Deriver *deriver, Nodes *parts, const Node *end, bool is_upper) {
    bool is_shifted = end->kind == NODE_BINARY && end->operation <= OPERATION_SUBTRACT &&
                      end->children[1]->kind == NODE_INTEGER;
    const Node *extreme = is_shifted ? end->children[0] : end;
    if (!node_calls(extreme, is_upper ? BUILTIN_MIN : BUILTIN_MAX)) {
        nodes_add(deriver, parts, end);
        return;
    }
    for (int i = 0; i < extreme->count; i++) {
        const Node *part = extreme->children[i];
        part = is_shifted ? make_operator(deriver, part, end->operation, end->children[1]) : part;
        add_end_parts(deriver, parts, part, is_upper);
    }
}

// Returns false where the first of the nodes is no such loop.
static bool open_loop(Deriver *deriver, Nodes pending, Loop *loop) {
    const Node *clause = pending.items[0];
    const Node *sequence = clause->children[1];
    bool is_family =
        node_row(sequence)->group == CLASS_FAMILY && !node_calls(sequence, BUILTIN_STEPPED_RANGE);
    if (clause->children[0]->kind != NODE_VARIABLE ||
        (sequence->kind != NODE_RANGE && !is_family) ||
        interval_magnitude(interval_here(deriver, sequence->children[sequence->count - 1])) >=
            FITS_64_BITS / 4) {
        return false;
    }
    *loop = (Loop){.deriver = deriver, .clause = clause};
    if (!is_family) {
        add_end_parts(deriver, &loop->ends[0], sequence->children[0], false);
    }
    add_end_parts(deriver, &loop->ends[1], sequence->children[sequence->count - 1], true);
    for (int i = 0; i + 1 < pending.count; i++) {
        add_bound_variables(deriver, &loop->inner, pending.items[i]);
    }
    return true;
}

static const Node *close_loop(const Loop *loop, const Node *counter) {
    Deriver *deriver = loop->deriver;
    const Node *sequence = loop->clause->children[1];
    const Node *ends[] = {sequence->children[0], NULL};
    for (int upper = 0; upper < 2; upper++) {
        Nodes parts = loop->ends[upper];
        Node model = {NODE_BUILTIN, .type = &type_integer,
                      .builtin = upper ? BUILTIN_MIN : BUILTIN_MAX};
        if (parts.count > 0) {
            ends[upper ? sequence->count - 1 : 0] =
                parts.count == 1 ? parts.items[0]
                                 : make_node(deriver, model, parts.items, parts.count);
        }
    }
    return make_clause(deriver, NODE_FOR, counter,
                       with_children(deriver, sequence, ends, sequence->count));
}

// Takes an inequality that every move meets as an end of the loop, where it says more than those.
static void add_end(void *data, Inequality known) {
    Loop *loop = data;
    Deriver *deriver = loop->deriver;
    Facts *facts = &deriver->frame->facts;
    const Node *counter = loop->clause->children[0];
    TermSum room = {.constant = -known.gap};
    sum_add(deriver, &room, 1, known.high);
    sum_add(deriver, &room, -1, known.low);
    int64_t factor = known.is_unequal ? 0 : sum_take(&room, counter->variable);
    bool is_upper = factor < 0;
    const Node *end =
        is_upper || (factor == 1 && loop->ends[0].count > 0) ? sum_node(deriver, &room) : NULL;
    if (!end || uses_any(end, loop->inner) || node_any(end, takes_work, NULL) ||
        !is_total(deriver, end)) {
        return;
    }
    const Node *zero = make_integer(deriver, 0);
    end = !is_upper ? simplify_term(deriver, make_operator(deriver, zero, OPERATION_SUBTRACT, end))
          : factor < -1
              ? make_operator(deriver, end, OPERATION_DIVIDE, make_integer(deriver, -factor))
              : end;
    FactsMark mark = facts_mark(facts);
    facts_assume_clause(facts, close_loop(loop, counter));
    bool is_known = shows(deriver, is_upper ? counter : end, 0, is_upper ? end : counter);
    facts_release(facts, mark);
    Nodes parts = {0};
    for (int i = 0; !is_known && i < loop->ends[is_upper].count; i++) {
        const Node *part = loop->ends[is_upper].items[i];
        if (!shows(deriver, is_upper ? end : part, 0, is_upper ? part : end)) {
            nodes_add(deriver, &parts, part);
        }
    }
    if (!is_known) {
        nodes_add(deriver, &parts, end);
        loop->ends[is_upper] = parts;
        loop->has_changed = true;
    }
}

// Visits the inequalities which say that the results of a move are in the domain.
static void visit_domain(const Writer *writer, const Node *results,
                         void (*visit)(void *data, Inequality inequality), void *data) {
    Deriver *deriver = writer->deriver;
    const Game *game = deriver->game;
    Nodes state = {0};
    for (int i = 0; i < game->state_count; i++) {
        nodes_add(deriver, &state, make_variable(deriver, &game->state[i].variable));
    }
    Nodes targets = targets_of(writer, results);
    for (int i = 0; i < targets.count && !task_failed(deriver->task); i++) {
        int slot = i % game->state_count;
        const Bounds *bounds = &game->state[slot].domain.items;
        Nodes next = {targets.items + i - slot, state.count, state.count};
        visit(data, (Inequality){.low = substitute_all(deriver, bounds->low, state, next),
                                 .high = targets.items[i]});
        if (bounds->high) {
            visit(data, (Inequality){.low = targets.items[i],
                                     .high = substitute_all(deriver, bounds->high, state, next)});
        }
    }
}

// The conditions that become needless are left for simplify_term to drop.
static void tighten(const Writer *writer, Loop *loop, Nodes pending) {
    for (int i = 1; i + 1 < pending.count; i++) {
        if (pending.items[i]->kind == NODE_IF) {
            condition_inequalities(pending.items[i]->children[0], true, add_end, loop);
        }
    }
    visit_domain(writer, pending.items[pending.count - 1], add_end, loop);
    const Node *tight = close_loop(loop, loop->clause->children[0]);
    if (loop->has_changed &&
        (loop->ends[0].count > 0 || is_total(writer->deriver, tight->children[1]))) {
        pending.items[0] = tight;
    }
}

// The state variable that a move sets to its loop's variable, give or take a constant; or -1.
static int landing_variable(const Writer *writer, const Node *counter, const Node *results) {
    Nodes targets = targets_of(writer, results);
    for (int i = 0; i < targets.count; i++) {
        TermSum sum = {0};
        sum_add(writer->deriver, &sum, 1, targets.items[i]);
        if (sum.count == 1 && sum_take(&sum, counter->variable) == 1) {
            return i % writer->deriver->game->state_count;
        }
    }
    return -1;
}

// Turns `move m, r for m in l + 1..r` into `move l + k, r for k in 1..r - l`.
static void count_distances(const Writer *writer, Loop *loop, Nodes pending) {
    Deriver *deriver = writer->deriver;
    const Node *counter = loop->clause->children[0];
    int slot = landing_variable(writer, counter, pending.items[pending.count - 1]);
    if (slot < 0 || loop->ends[0].count == 0) {
        return;
    }
    int sign = -1;
    for (int level = 0; level < deriver->game->state_count; level++) {
        Axis axis = writer->order->axes[level];
        sign = axis.variable == slot && axis.descending ? 1 : sign;
    }
    const Node *origin = make_variable(deriver, &deriver->game->state[slot].variable);
    Loop distances = {.deriver = deriver, .clause = loop->clause};
    for (int upper = 0; upper < 2; upper++) {
        for (int i = 0; i < loop->ends[upper].count; i++) {
            TermSum sum = {0};
            sum_add(deriver, &sum, sign, loop->ends[upper].items[i]);
            sum_add(deriver, &sum, -sign, origin);
            const Node *end = sum_node(deriver, &sum);
            if (!end) {
                return;
            }
            nodes_add(deriver, &distances.ends[sign > 0 ? upper : !upper], end);
        }
    }
    const Node *distance = make_local(deriver, "k", &type_integer);
    with_value(
        deriver, pending, counter,
        make_operator(deriver, origin, sign > 0 ? OPERATION_ADD : OPERATION_SUBTRACT, distance));
    pending.items[0] = close_loop(&distances, distance);
}

// ---- Statements ----

typedef struct {
    Deriver *deriver;
    Nodes *clauses;
} Tests;

static void add_test(void *data, Inequality inside) {
    const Tests *tests = data;
    Deriver *deriver = tests->deriver;
    const Node *test = make_node(
        deriver, (Node){NODE_COMPARE, .type = &type_boolean, .operation = OPERATION_AT_MOST},
        (const Node *[]){inside.low, inside.high}, 2);
    TermSum room = {0};
    sum_add(deriver, &room, 1, inside.high);
    sum_add(deriver, &room, -1, inside.low);
    if (!node_any(inside.low, is_more_than_sum, NULL) &&
        !node_any(inside.high, is_more_than_sum, NULL) && sum_node(deriver, &room)) {
        nodes_add(deriver, tests->clauses, make_clause(deriver, NODE_IF, test, NULL));
    }
}

// Where only conditions are left and one looks into a list, the domain is tested first. That often
// decides the condition's own tests of its indexes.
static Nodes with_domain_first(const Writer *writer, Nodes pending) {
    Nodes clauses = {0};
    visit_domain(writer, pending.items[pending.count - 1], add_test,
                 &(Tests){writer->deriver, &clauses});
    nodes_add_all(writer->deriver, &clauses, pending.items, pending.count);
    return clauses;
}

static bool ends_with_lookups(Nodes pending) {
    bool ends = node_has(pending.items[0], NODE_INDEX);
    for (int i = 0; i + 1 < pending.count; i++) {
        ends &= pending.items[i]->kind == NODE_IF;
    }
    return ends;
}

static bool compares_sums(const Node *condition) {
    bool does = condition->kind == NODE_AND ||
                (condition->kind == NODE_COMPARE && condition->operation >= OPERATION_LESS);
    for (int i = 0; does && i < condition->count; i++) {
        const Node *part = condition->children[i];
        does = condition->kind == NODE_AND ? compares_sums(part)
                                           : !node_any(part, is_more_than_sum, NULL);
    }
    return does;
}

// Comparisons of sums can limit the lanes of a row, so they share no clause with other conditions.
static void add_condition(Deriver *deriver, Nodes *done, const Node *condition) {
    Nodes parts = {0};
    add_conjuncts(deriver, &parts, condition);
    for (int i = 0; i < parts.count && !task_failed(deriver->task); i++) {
        const Node *part = parts.items[i];
        if (part->kind == NODE_INTEGER && part->integer) {
            continue;
        }
        const Node *last = done->count > 0 ? done->items[done->count - 1] : NULL;
        Nodes joined = {0};
        if (last && last->kind == NODE_IF &&
            compares_sums(last->children[0]) == compares_sums(part) &&
            (i > 0 || compares_sums(part))) {
            add_conjuncts(deriver, &joined, last->children[0]);
            done->count--;
        }
        nodes_add(deriver, &joined, part);
        nodes_add(deriver, done, make_filter(deriver, joined));
    }
}

// Rewrites the first clause, and gives the nodes after it. A name for a sum, or for what depends on
// the state, would hide how a move changes from one position to the next.
static Nodes write_clause(const Writer *writer, Nodes pending, Nodes *done) {
    Deriver *deriver = writer->deriver;
    const Node *clause = pending.items[0];
    const Node *source = simplify_term(deriver, clause->children[clause->count - 1]);
    const Node *children[] = {clause->count > 1 ? clause->children[0] : source, source};
    pending.items[0] = with_children(deriver, clause, children, clause->count);
    if (clause->kind == NODE_LET && can_substitute(children[0], source) &&
        (node_uses_kind(source, VARIABLE_STATE) || !node_any(source, is_more_than_sum, NULL))) {
        return with_value(deriver, copy_from(deriver, pending, 1), children[0], source);
    }
    Loop loop;
    if (clause->kind == NODE_FOR && writer->form != FORM_LOOSE && !task_failed(deriver->task) &&
        open_loop(deriver, pending, &loop)) {
        (writer->form == FORM_TIGHT ? tighten : count_distances)(writer, &loop, pending);
    }
    if (clause->kind == NODE_IF) {
        add_condition(deriver, done, source);
    } else {
        nodes_add(deriver, done, pending.items[0]);
    }
    facts_assume_clause(&deriver->frame->facts, pending.items[0]);
    return copy_from(deriver, pending, 1);
}

static void write_results(const Writer *writer, const Node *results, MoveRule *rule) {
    Deriver *deriver = writer->deriver;
    int width = rule->state ? deriver->game->state_count : 1;
    Nodes simple = {0};
    for (int i = 0; i < width; i++) {
        nodes_add(deriver, &simple, simplify_term(deriver, results->children[i]));
    }
    if (task_failed(deriver->task)) {
        return;
    }
    if (rule->state) {
        rule->state = keep_nodes(deriver, simple);
        assume_arrival(deriver, simple.items);
    } else {
        rule->parts = simple.items[0];
    }
    rule->score = simplify_term(deriver, rule->score ? results->children[width] : NULL);
    rule->ways = simplify_term(deriver, rule->ways ? results->children[width + 1] : NULL);
}

static MoveRule write_rule(const Writer *writer, Nodes statement) {
    Deriver *deriver = writer->deriver;
    Frame *frame = deriver->frame;
    FactsMark mark = facts_mark(&frame->facts);
    Nodes pending = copy_from(deriver, statement, 0);
    Nodes done = {0};
    for (bool has_domain = false; pending.count > 1 && !task_failed(deriver->task);) {
        if (!has_domain && ends_with_lookups(pending)) {
            pending = with_domain_first(writer, pending);
            has_domain = true;
        }
        pending = write_clause(writer, pending, &done);
    }
    MoveRule rule = *writer->rule;
    if (!task_failed(deriver->task)) {
        write_results(writer, pending.items[0], &rule);
    }
    rule.clauses = (Clauses){keep_nodes(deriver, done), done.count};
    facts_release(&frame->facts, mark);
    return rule;
}

// The items of a short list that is spelled out for a loop's target, or none.
static Nodes short_items(Deriver *deriver, const Node *target, const Node *list) {
    Nodes items = {0};
    list = list->kind == NODE_HELPER && list->count == 0 ? list->helper->body : list;
    bool is_short = list->kind == NODE_LIST &&
                    list->count <= (target->count ? MOST_UNROLLED_TUPLES : MOST_UNROLLED_NUMBERS);
    for (int i = 0; is_short && i < list->count; i++) {
        is_short = can_substitute(target, list->children[i]);
    }
    nodes_add_all(deriver, &items, list->children, is_short ? list->count : 0);
    return items;
}

// The clauses that can stand for a loop over a short list, or over one of two: a `let` for each
// item, after a condition or True. They come in pairs.
static Nodes unrolled_clauses(Deriver *deriver, const Node *loop) {
    const Node *target = loop->children[0];
    const Node *source = loop->children[1];
    bool chooses = source->kind == NODE_CONDITIONAL;
    Nodes clauses = {0};
    for (int branch = 0; branch <= chooses; branch++) {
        const Node *condition = !chooses ? make_truth(deriver, true)
                                : branch ? make_negation(deriver, source->children[0])
                                         : source->children[0];
        Nodes items = short_items(deriver, target, chooses ? source->children[1 + branch] : source);
        if (items.count == 0) {
            return items;
        }
        for (int i = 0; i < items.count; i++) {
            nodes_add(deriver, &clauses, make_clause(deriver, NODE_IF, condition, NULL));
            nodes_add(deriver, &clauses, make_clause(deriver, NODE_LET, target, items.items[i]));
        }
    }
    return clauses;
}

// Adds the forms of a statement, or with `room` for so many more, those for each item of a short
// loop.
static void add_statement(Writer *writer, Nodes statement, int room, TableRules *rules) {
    Deriver *deriver = writer->deriver;
    for (int place = 0; place + 1 < statement.count; place++) {
        const Node *clause = statement.items[place];
        Nodes pairs = clause->kind == NODE_FOR ? unrolled_clauses(deriver, clause) : (Nodes){0};
        rules->has_short_loop |= pairs.count > 0;
        if (pairs.count == 0 || pairs.count > 2 * room) {
            continue;
        }
        for (int i = 0; i + 1 < pairs.count && !task_failed(deriver->task); i += 2) {
            Nodes one = {0};
            nodes_add_all(deriver, &one, statement.items, place);
            nodes_add_all(deriver, &one, pairs.items + i, 2);
            nodes_add_all(deriver, &one, statement.items + place + 1, statement.count - place - 1);
            add_statement(writer, one, 0, rules);
        }
        return;
    }
    for (writer->form = 0; writer->form < MOVE_FORMS; writer->form++) {
        rules->forms[writer->form][rules->game->move_count] = write_rule(writer, statement);
    }
    rules->game->move_count++;
}

// Afterwards the facts say that no end condition holds.
static void write_endings(Deriver *deriver, Game *game) {
    Facts *facts = &deriver->frame->facts;
    EndRule *endings = arena_allocate(deriver->arena, game->ending_count + 1, sizeof *endings);
    for (int i = 0; endings && i < game->ending_count; i++) {
        endings[i] = game->endings[i];
        endings[i].condition = simplify_term(deriver, endings[i].condition);
        FactsMark mark = facts_mark(facts);
        facts_assume(facts, endings[i].condition, true);
        endings[i].payoff = simplify_term(deriver, endings[i].payoff);
        facts_release(facts, mark);
        facts_assume(facts, endings[i].condition, false);
    }
    game->endings = endings;
    game->final_payoff = simplify_term(deriver, game->final_payoff);
}

static void write_game(Writer *writer, const Game *derived, bool unrolls, TableRules *rules) {
    Deriver *deriver = writer->deriver;
    *rules = (TableRules){.game = arena_copy(deriver->arena, derived, sizeof *derived)};
    for (int form = 0; form < MOVE_FORMS; form++) {
        rules->forms[form] = arena_allocate(deriver->arena, MOST_TABLE_RULES, sizeof(MoveRule));
    }
    if (task_failed(deriver->task)) {
        return;
    }
    rules->game->moves = rules->forms[FORM_TIGHT];
    rules->game->move_count = 0;
    write_endings(deriver, rules->game);
    for (int i = 0; i < derived->move_count && !task_failed(deriver->task); i++) {
        writer->rule = &derived->moves[i];
        Nodes statement = {0};
        nodes_add_all(deriver, &statement, writer->rule->clauses.items,
                      writer->rule->clauses.count);
        nodes_add(deriver, &statement, results_of(deriver, writer->rule));
        int room = MOST_TABLE_RULES - rules->game->move_count - (derived->move_count - 1 - i);
        add_statement(writer, statement, unrolls ? room : 0, rules);
    }
    rules->game->slot_count = deriver->frame->slot_count;
}

bool table_rules_derive(Machine *machine, const TableOrder *order, const TableSize *size,
                        bool unrolls, TableRules *rules) {
    Game *game = machine_game(machine);
    Task *task = game->task;
    Allowance outer = task_begin_attempt(task, TABLE_RULES_STEPS);
    Deriver deriver = {
        .game = game, .task = task, .arena = &game->arena, .scratch.task = task, .blank = machine};
    Frame frame;
    open_frame_for(&deriver, &frame, game->slot_count, true);
    facts_assume_state(&frame.facts);
    facts_assume_table(&frame.facts, size);
    write_game(&(Writer){.deriver = &deriver, .order = order}, machine_rules(machine), unrolls,
               rules);
    close_frame(&deriver);
    arena_free(&deriver.scratch);
    bool is_done = !task_failed(task);
    task_forgive_invalid(task); // a tree may have grown too deep
    return task_end_attempt(task, outer) && is_done;
}
