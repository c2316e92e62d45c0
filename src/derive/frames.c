// What is evident at the node that is being rewritten, and the helpers that hold tables.
#include <string.h>

#include "derive/deriver.h"

void open_frame_for(Deriver *deriver, Frame *frame, int slot_count, bool in_rules) {
    *frame = (Frame){.slot_count = slot_count, .in_rules = in_rules, .outer = deriver->frame};
    facts_open_parameters(&frame->facts, deriver->blank);
    deriver->frame = frame;
}

void close_frame(Deriver *deriver) {
    facts_close(&deriver->frame->facts);
    deriver->frame = deriver->frame->outer;
}

bool is_total(Deriver *deriver, const Node *node) {
    Facts *facts = &deriver->frame->facts;
    FactsMark mark = facts_mark(facts);
    facts->may_fail = task_failed(deriver->task);
    if (!facts->may_fail) {
        (node->type ? facts_check : facts_check_clause)(facts, node);
    }
    facts_release(facts, mark);
    return !facts->may_fail && !task_failed(deriver->task);
}

bool shows(Deriver *deriver, const Node *low, int64_t gap, const Node *high) {
    Facts *facts = &deriver->frame->facts;
    if (task_failed(deriver->task)) {
        return false;
    }
    FactsMark mark = facts_mark(facts);
    Linear lower = facts_linear(facts, low);
    bool shown = facts_show(facts, lower, gap, facts_linear(facts, high));
    facts_release(facts, mark);
    return shown && !task_failed(deriver->task);
}

void require_order(Deriver *deriver, Nodes *conditions, const Node *low, int gap,
                   const Node *high) {
    if (!shows(deriver, low, gap, high)) {
        nodes_add(deriver, conditions, FILL(deriver, gap > 0 ? "A < B" : "A <= B", low, high));
    }
}

Interval interval_here(Deriver *deriver, const Node *node) {
    return bounds_of(&deriver->frame->facts.analyser, node);
}

Interval interval_anywhere(Deriver *deriver, const Node *constant) {
    Analyser analyser;
    analyser_open_machine(&analyser, deriver->blank);
    Interval range = bounds_of(&analyser, constant);
    analyser_close(&analyser);
    return range;
}

const Node *parameter_bound(Deriver *deriver, const Node *number, int factor, int shift) {
    for (int i = 0; i < deriver->game->parameter_count; i++) {
        const Declaration *parameter = &deriver->game->parameters[i];
        if (parameter->variable.type != &type_integer || parameter->origin == ORIGIN_CASE ||
            (deriver->frame->in_rules && !parameter->in_rules)) {
            continue;
        }
        Node model = {NODE_VARIABLE, .type = &type_integer, .variable = &parameter->variable};
        const Node *bound = make_node(deriver, model, NULL, 0);
        Interval range = interval_anywhere(deriver, bound);
        bound = factor == 1 ? bound : FILL(deriver, "A * B", make_integer(deriver, factor), bound);
        bound = make_shifted(deriver, bound, shift);
        if (range.low >= 0 && range.high <= LARGEST_TABLE / factor &&
            shows(deriver, number, 0, bound)) {
            return bound;
        }
    }
    return NULL;
}

bool is_built(const Node *sequence) {
    Builtin builtin = node_builtin(sequence);
    BuiltinClass group = node_row(sequence)->group;
    return sequence->kind != NODE_RANGE && sequence->kind != NODE_COMPREHENSION &&
           group != CLASS_FAMILY && group != CLASS_SELECTIONS && builtin != BUILTIN_ENUMERATE &&
           builtin != BUILTIN_ZIP && builtin != BUILTIN_REVERSED;
}

const char *subject_of(const Node *node, const char *otherwise) {
    if (node->kind == NODE_VARIABLE && node->variable->kind == VARIABLE_PARAMETER &&
        type_is_sequence(node->type)) {
        return node->variable->name;
    }
    if (node->kind == NODE_HELPER && node->count == 0) {
        return node->helper->name;
    }
    const char *name = NULL;
    for (int i = 0; i < node->count && !name; i++) {
        name = subject_of(node->children[i], NULL);
    }
    return name ? name : otherwise;
}

static bool is_outside_rules(const Node *node, const void *game) {
    if (node->kind == NODE_HELPER) {
        return !node->helper->in_rules;
    }
    return node->kind == NODE_VARIABLE && node->variable->kind == VARIABLE_PARAMETER &&
           !((const Game *)game)->parameters[node->variable->slot].in_rules;
}

// A constant that may fail is shared only with itself, since its error has its place.
static const Node *define_table(Deriver *deriver, const char *name, const Node *constant,
                                const Type *type, bool may_fail) {
    Game *game = deriver->game;
    type = type ? type : constant->type;
    bool in_rules = !node_any(constant, is_outside_rules, game);
    Frame frame;
    open_frame_for(deriver, &frame, 0, in_rules);
    frame.is_table = true;
    const Node *body = rewrite(deriver, with_new_locals(deriver, constant, (Nodes){0}, (Nodes){0}));
    close_frame(deriver);
    for (int i = 0; i < deriver->tables.count && !task_failed(deriver->task); i++) {
        const Node *call = deriver->tables.items[i];
        if (call->type == type && is_same_tree(deriver, call->helper->body, body) &&
            (!may_fail || memcmp(&call->helper->body->place, &body->place, sizeof(Place)) == 0)) {
            return call;
        }
    }
    Helper *helper = arena_take(deriver->arena, sizeof *helper);
    if (task_failed(deriver->task) || !VECTOR_PUSH(deriver->task, &game->helpers, helper)) {
        return constant;
    }
    *helper = (Helper){.name = name,
                       .index = (int)game->helpers.count - 1,
                       .type = type,
                       .body = body,
                       .slot_count = frame.slot_count,
                       .in_rules = in_rules,
                       .is_memoised = true,
                       .is_derived = true};
    const Node *call =
        make_node(deriver, (Node){NODE_HELPER, .type = type, .helper = helper}, NULL, 0);
    nodes_add(deriver, &deriver->tables, call);
    return call;
}

const Node *make_table(Deriver *deriver, const char *name, const Node *constant, const Type *type) {
    return define_table(deriver, name, constant, type, false);
}

const Node *name_table(Deriver *deriver, const Node *table, const char *name) {
    Frame *frame = deriver->frame;
    if (!frame->names_tables || task_failed(deriver->task)) {
        return table;
    }
    const Node *clause = NULL;
    for (int i = 0; i < frame->named.count; i++) {
        const Node *known = frame->named.items[i];
        clause = is_same_tree(deriver, known->children[1], table) ? known : clause;
    }
    if (!clause) {
        clause = make_clause(deriver, NODE_LET, make_local(deriver, name, table->type), table);
        nodes_add(deriver, &frame->named, clause);
    }
    if (task_failed(deriver->task)) {
        return table;
    }
    facts_assume_clause(&frame->facts, clause);
    return clause->children[0];
}

// A comprehension may be left before its end, so building it whole must be safe and quick. The
// items of a repetition are shared, until a table copies them.
static bool is_safe_to_keep(Deriver *deriver, const Node *node) {
    if (node->kind != NODE_COMPREHENSION && node->kind != NODE_REPEAT) {
        return is_built(node);
    }
    Interval range = interval_here(deriver, node);
    return end_multiply(range.lengths[0], end_max(range.lengths[1], 1)) <= LARGEST_TABLE &&
           is_total(deriver, node);
}

const Node *hoist(Deriver *deriver, const Node *node) {
    if (!node_is_costly(node) || node->type == &type_nothing ||
        (node->kind == NODE_HELPER && (node->count == 0 || node->helper->recursive)) ||
        !is_constant(deriver, node) || !is_safe_to_keep(deriver, node)) {
        return NULL;
    }
    const char *what = node->kind == NODE_BUILTIN  ? builtin_name(node->builtin)
                       : node->kind == NODE_HELPER ? node->helper->name
                                                   : "list";
    const char *name = arena_format(deriver->arena, "%s_of_%s", what, subject_of(node, "input"));
    const Node *table = define_table(deriver, name, node, NULL, !is_total(deriver, node));
    Node model = *table;
    model.place = node->place;
    return make_node(deriver, model, table->children, table->count);
}
