// From the clauses and the result of a move statement to its pieces.
#include <assert.h>

#include "heap/shape/terms.h"

enum { MOST_CLAUSES = 100, MOST_UNROLLED_ITEMS = 5000 };

// What remains to be read. After the clauses of a comprehension, its item becomes the target of the
// loop that walks it, and reading goes on after that loop.
typedef struct Rest {
    const Node *const *clauses;
    int count;
    Scope scope;
    const Node *item;
    const struct Loop *loop; // NULL for the statement itself
} Rest;

typedef struct Loop {
    Reader *reader;
    const Node *target;
    Rest rest;
    const Type *item_type; // only while it is unrolled
} Loop;

static void read_rest(Reader *reader, Rest rest);

static void require(Reader *reader, const Condition *condition) {
    reader->piece.condition = condition_and(reader, reader->piece.condition, condition);
}

Totality reader_totality(Reader *reader) {
    if (!reader->knows_totality) {
        reader->totality = rule_totality(reader->machine, reader->rule);
        reader->knows_totality = true;
    }
    return reader->totality;
}

// A piece that allows no move is dropped, but not if it computes something that may be an error.
static bool is_alive(Reader *reader) {
    const Piece *piece = &reader->piece;
    bool is_dead = piece->condition->kind == CONDITION_FALSE;
    for (int i = FIRST_OWN_UNKNOWN; is_dead && i < piece->unknown_count; i++) {
        reader->declined |= piece->unknowns[i].role != ROLE_FREE && !reader_totality(reader).moves;
    }
    return !reader->declined && !is_dead;
}

// Where a minimum or maximum is its left term. A tie goes to the side that varies, which leaves the
// loop variable of `max(i - 1, 0)` a single value on the other.
static const Condition *left_wins(Reader *reader, const Term *term) {
    int64_t constant = 0;
    int64_t gap = term_is_constant(term->left, &constant);
    return term->kind == TERM_MIN ? term_at_most(reader, term->left, gap, term->right)
                                  : term_at_most(reader, term->right, gap, term->left);
}

// Makes a piece for each way in which the parts from `index` on are plain forms.
static void read_parts(Reader *reader, const Term **parts, int index) {
    if (!is_alive(reader)) {
        return;
    }
    if (index == reader->piece.part_count) {
        Piece piece = reader->piece;
        reader->handle(reader, &piece);
        return;
    }
    const Term *part = parts[index];
    assert(part);
    if (part->kind == TERM_FRACTION) {
        reader->piece.parts[index] = term_to_form(reader, part);
        read_parts(reader, parts, index + 1);
        return;
    }
    const Condition *left = part->kind == TERM_CHOICE ? part->condition : left_wins(reader, part);
    Piece before = reader->piece;
    for (int side = 0; side < 2; side++) {
        require(reader, side == 0 ? left : condition_not(reader, left));
        parts[index] = side == 0 ? part->left : part->right;
        read_parts(reader, parts, index);
        reader->piece = before;
    }
    parts[index] = part;
}

// Whether it is like `[x for x in [a, b] if x > 0]`.
static bool is_filtered_list(const Node *node) {
    return node->kind == NODE_COMPREHENSION && node->count == 3 &&
           node->children[1]->kind == NODE_FOR && node->children[2]->kind == NODE_IF &&
           node->children[1]->children[0]->kind == NODE_VARIABLE;
}

// A part that is filtered out is as good as an empty heap.
static const Term *read_filtered(Reader *reader, const Node *comprehension, const Node *item,
                                 Scope scope) {
    const Node *const *children = comprehension->children;
    scope = scope_bind_node(reader, scope, children[1]->children[0]->variable, item, scope);
    const Condition *kept = read_condition(reader, children[2]->children[0], scope);
    const Term *part = read_term(reader, children[0], scope);
    return term_branch(reader, TERM_CHOICE, part, term_of_constant(reader, 0), kept);
}

static void read_result(Reader *reader, Scope scope) {
    const MoveRule *rule = reader->rule;
    bool filtered = rule->parts && is_filtered_list(rule->parts);
    const Node *list = filtered ? rule->parts->children[1]->children[1] : rule->parts;
    if (list && (list->kind != NODE_LIST || list->count > MOST_PARTS)) {
        reader->declined = true;
        return;
    }
    const Node *const *nodes = list ? list->children : rule->state;
    const Term *parts[MOST_PARTS] = {0};
    int count = list ? list->count : 1;
    for (int i = 0; i < count; i++) {
        parts[i] = filtered ? read_filtered(reader, rule->parts, nodes[i], scope)
                            : read_term(reader, nodes[i], scope);
    }
    reader->piece.part_count = count;
    read_parts(reader, parts, 0);
}

static Scope bind_value(Reader *reader, Scope scope, const Node *target, const Type *type,
                        Value value) {
    if (target->kind == NODE_VARIABLE) {
        return scope_bind(reader, scope, target->variable, NULL, value);
    }
    reader->declined |= (type->kind != TYPE_LIST && type->kind != TYPE_TUPLE) ||
                        value.list->length != target->count;
    for (int i = 0; i < target->count && !reader->declined; i++) {
        scope = bind_value(reader, scope, target->children[i], type_stored_at(type, i),
                           value.list->items[i]);
    }
    return scope;
}

static Scope bind_node(Reader *reader, Scope scope, const Node *target, const Node *node,
                       Scope source) {
    Value value = {0};
    if (target->kind == NODE_VARIABLE) {
        return scope_bind_node(reader, scope, target->variable, node, source);
    }
    if (node_is_constant(node, source)) {
        return read_constant(reader, node, source, &value)
                   ? bind_value(reader, scope, target, node->type, value)
                   : scope;
    }
    reader->declined |= node->kind != NODE_LIST || node->count != target->count;
    for (int i = 0; i < target->count && !reader->declined; i++) {
        scope = bind_node(reader, scope, target->children[i], node->children[i], source);
    }
    return scope;
}

static void read_pass(const Loop *loop, const Node *item, Scope source) {
    Rest rest = loop->rest;
    rest.scope = bind_node(loop->reader, rest.scope, loop->target, item, source);
    read_rest(loop->reader, rest);
}

// No piece of an unrolled loop is kept, so each pass gives back its memory. It gives back its
// effort too: the items of all loops are counted together.
static Flow read_constant_pass(void *data, Value item) {
    const Loop *loop = data;
    Reader *reader = loop->reader;
    Reader before = *reader;
    ArenaMark mark = arena_mark(reader->arena);
    Rest rest = loop->rest;
    reader->declined |= --reader->items_left < 0;
    rest.scope = bind_value(reader, rest.scope, loop->target, loop->item_type, item);
    read_rest(reader, rest);
    arena_release(reader->arena, mark);
    reader->piece = before.piece;
    reader->effort = before.effort;
    return reader->declined ? FLOW_STOP : FLOW_CONTINUE;
}

static void unroll(const Loop *loop, const Node *sequence, Scope scope) {
    Reader *reader = loop->reader;
    Loop typed = *loop;
    Value *frame = scope_frame(reader, scope);
    if (!frame || sequence->type->kind != TYPE_LIST) {
        reader->declined = true;
        return;
    }
    typed.item_type = sequence->type->items[0];
    Flow flow = machine_walk_in(reader->machine, sequence, frame, read_constant_pass, &typed);
    reader->declined |= flow != FLOW_CONTINUE;
}

static void read_unknown_pass(const Loop *loop, const Node *sequence, Scope scope) {
    Reader *reader = loop->reader;
    if (loop->target->kind != NODE_VARIABLE) {
        reader->declined = true;
        return;
    }
    const Term *item = term_of_form(reader, reader_unknown(reader, ROLE_FREE, NULL, NULL));
    const Condition *member = read_membership(reader, item, sequence, scope);
    if (member) {
        require(reader, member);
    } else {
        item = read_opaque(reader, sequence, scope);
    }
    Rest rest = loop->rest;
    rest.scope = scope_bind(reader, rest.scope, loop->target->variable, item, (Value){0});
    read_rest(reader, rest);
}

static void read_loop(const Loop *loop, const Node *sequence, Scope scope);

// A list, a concatenation or a conditional is the union of its children.
static void read_alternatives(const Loop *loop, const Node *sequence, Scope scope) {
    Reader *reader = loop->reader;
    bool chooses = sequence->kind == NODE_CONDITIONAL;
    const Condition *first = chooses ? read_condition(reader, sequence->children[0], scope) : NULL;
    Piece before = reader->piece;
    for (int i = chooses; i < sequence->count && !reader->declined; i++) {
        if (chooses) {
            require(reader, i == 1 ? first : condition_not(reader, first));
        }
        if (sequence->kind == NODE_LIST) {
            read_pass(loop, sequence->children[i], scope);
        } else if (is_alive(reader)) {
            read_loop(loop, sequence->children[i], scope);
        }
        reader->piece = before;
    }
}

static void read_loop(const Loop *loop, const Node *sequence, Scope scope) {
    Reader *reader = loop->reader;
    NodeKind kind = sequence->kind;
    bool constant = node_is_constant(sequence, scope);
    reader->could_unroll |= constant;
    reader->declined |= ++reader->depth > MOST_CLAUSES;
    if (reader->declined) {
        return;
    }
    if (constant && reader->unroll) {
        unroll(loop, sequence, scope);
    } else if (kind == NODE_CONCATENATE || kind == NODE_CONDITIONAL ||
               (kind == NODE_LIST && !constant)) {
        read_alternatives(loop, sequence, scope);
    } else if (kind == NODE_COMPREHENSION && !constant) {
        read_rest(reader, (Rest){sequence->children + 1, sequence->count - 1, scope,
                                 sequence->children[0], loop});
    } else if (kind == NODE_HELPER && !sequence->helper->recursive &&
               (!constant || sequence->helper->body->kind == NODE_RANGE)) {
        read_loop(loop, sequence->helper->body, scope_enter_helper(reader, sequence, scope));
    } else {
        read_unknown_pass(loop, sequence, scope);
    }
    reader->depth--;
}

static void read_rest(Reader *reader, Rest rest) {
    while (rest.count > 0 && is_alive(reader)) {
        const Node *clause = *rest.clauses++;
        const Node *const *children = clause->children;
        rest.count--;
        if (clause->kind == NODE_FOR) {
            read_loop(&(Loop){.reader = reader, .target = children[0], .rest = rest}, children[1],
                      rest.scope);
            return;
        }
        if (clause->kind == NODE_LET) {
            rest.scope = bind_node(reader, rest.scope, children[0], children[1], rest.scope);
        } else {
            require(reader, read_condition(reader, children[0], rest.scope));
        }
    }
    if (!is_alive(reader)) {
        return;
    }
    if (rest.loop) {
        read_pass(rest.loop, rest.item, rest.scope);
    } else {
        read_result(reader, rest.scope);
    }
}

void reader_read_rule(Reader *reader) {
    const Game *game = machine_game(reader->machine);
    const Linear *heap = form_of_unknown(reader, UNKNOWN_HEAP);
    reader->declined |= reader->rule->ways && !reader_totality(reader).options;
    reader->items_left = MOST_UNROLLED_ITEMS;
    reader->piece = (Piece){.unknown_count = FIRST_OWN_UNKNOWN,
                            .condition = condition_not_negative(reader, heap)};
    Scope scope = scope_bind(reader, (Scope){.slot_count = game->slot_count},
                             &game->state->variable, term_of_form(reader, heap), (Value){0});
    const Clauses *clauses = &reader->rule->clauses;
    read_rest(reader, (Rest){.clauses = clauses->items, .count = clauses->count, .scope = scope});
}
