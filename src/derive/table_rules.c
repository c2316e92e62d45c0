#include "derive/table_rules.h"

#include "base/effort.h"
#include "derive/table_loops.h"

enum {
    TABLE_RULES_STEPS = PLANNING_STEPS / 8,
    MOST_UNROLLED_TUPLES = 8,
    MOST_UNROLLED_NUMBERS = 4,
    HEAVIEST_SUBSTITUTED = 24, // in nodes
};

static Nodes copy_from(Deriver *deriver, Nodes nodes, int first) {
    Nodes copy = {0};
    nodes_add_all(deriver, &copy, nodes.items + first, nodes.count - first);
    return copy;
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
static Nodes with_domain_first(const RuleWriter *writer, Nodes pending) {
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
static Nodes write_clause(const RuleWriter *writer, Nodes pending, Nodes *done) {
    Deriver *deriver = writer->deriver;
    const Node *clause = pending.items[0];
    const Node *source = simplify_term(deriver, clause->children[clause->count - 1]);
    const Node *children[] = {clause->count > 1 ? clause->children[0] : source, source};
    pending.items[0] = with_children(deriver, clause, children, clause->count);
    if (clause->kind == NODE_LET && can_substitute(children[0], source) &&
        (node_uses_kind(source, VARIABLE_STATE) || !node_any(source, is_more_than_sum, NULL))) {
        return with_value(deriver, copy_from(deriver, pending, 1), children[0], source);
    }
    if (clause->kind == NODE_FOR && !task_failed(deriver->task)) {
        reshape_loop(writer, pending);
    }
    if (clause->kind == NODE_IF) {
        add_condition(deriver, done, source);
    } else {
        nodes_add(deriver, done, pending.items[0]);
    }
    facts_assume_clause(&deriver->frame->facts, pending.items[0]);
    return copy_from(deriver, pending, 1);
}

static void write_results(const RuleWriter *writer, const Node *results, MoveRule *rule) {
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

static MoveRule write_rule(const RuleWriter *writer, Nodes statement) {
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
static void add_statement(RuleWriter *writer, Nodes statement, int room, TableRules *rules) {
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

static void write_game(RuleWriter *writer, const Game *derived, bool unrolls, TableRules *rules) {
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
                        unsigned changes, TableRules *rules) {
    Game *game = machine_game(machine);
    Task *task = game->task;
    Allowance outer = task_begin_attempt(task, TABLE_RULES_STEPS);
    Deriver deriver = {
        .game = game, .task = task, .arena = &game->arena, .scratch.task = task, .blank = machine};
    Frame frame;
    open_frame_for(&deriver, &frame, game->slot_count, true);
    facts_assume_state(&frame.facts);
    facts_assume_table(&frame.facts, size);
    write_game(&(RuleWriter){.deriver = &deriver,
                             .order = order,
                             .drops_mirrors = changes & DROPS_MIRRORS},
               machine_rules(machine), changes & UNROLLS, rules);
    close_frame(&deriver);
    arena_free(&deriver.scratch);
    bool is_done = !task_failed(task);
    task_forgive_invalid(task); // a tree may have grown too deep
    return task_end_attempt(task, outer) && is_done;
}
