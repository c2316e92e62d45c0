// Types expressions, apart from names and calls.
#include <string.h>

#include "rules/typing/checker.h"

// The type of a fold widens a few times at most, unless it grows for ever, as in `[s] for ...`.
enum { MOST_WIDENINGS = 16 };

const Node *check_condition(Checker *checker, const Node *written) {
    const Node *typed = check_expression(checker, written);
    return build_truth(checker, typed && calls_winning_moves(checker, written)
                                    ? build_first(checker, typed)
                                    : typed);
}

const Node *check_shown(Checker *checker, const Node *written) {
    if (!written || written->type ||
        (written->kind != NODE_CONDITIONAL && written->kind != NODE_TUPLE)) {
        return check_expression(checker, written);
    }
    bool chooses = written->kind == NODE_CONDITIONAL;
    const Node **parts = arena_allocate(checker->arena, written->count, sizeof *parts);
    checker->depth++;
    for (int i = 0; i < written->count && !task_failed(checker->task); i++) {
        parts[i] =
            (chooses && i == 0 ? check_condition : check_shown)(checker, written->children[i]);
    }
    checker->depth--;
    if (task_failed(checker->task)) {
        return NULL;
    }
    if (!chooses) {
        const Node *without_value = first_without_value(parts, written->count);
        return without_value ? without_value
                             : build_list(checker, written->place, true, parts, written->count);
    }
    const Type *type = type_join(&checker->types, parts[1]->type, parts[2]->type);
    for (int i = 1; !type && i < 3; i++) {
        parts[i] = build_shown(checker, parts[i]);
    }
    return build(checker, NODE_CONDITIONAL, written->place, type ? type : &type_string, parts, 3);
}

static const Node *check_comprehension(Checker *checker, const Node *written) {
    const Binding *outer = checker->scope.locals;
    NodeRun typed = {0};
    const Node *item = NULL;
    // Each clause is a level of the interpreter's recursion.
    checker->depth += written->count;
    // The written item keeps the place of the typed one.
    if (add_node(checker, &typed, written->children[0]) &&
        check_clauses(checker, written->children + 1, written->count - 1, &typed)) {
        item = typed.items[0] = check_expression(checker, written->children[0]);
    }
    checker->depth -= written->count;
    checker->scope.locals = outer;
    return item ? build(checker, NODE_COMPREHENSION, written->place,
                        type_list(&checker->types, item->type), typed.items, typed.count)
                : NULL;
}

// Types `[step let s = start CLAUSES]` for an accumulator of one type. The accumulator changes
// while the loops run, so it is visible only once the last of them has begun its pass.
static const Node *check_passes(Checker *checker, const Node *call, const Node *start,
                                const Type *type) {
    const Node *written = call->children[0];
    const Node *const *clauses = written->children + 1;
    int count = written->count - 1;
    int loops = count;
    while (clauses[loops - 1]->kind != NODE_FOR) {
        loops--;
    }
    const Variable *accumulator = declare_local(checker, call->children[1]->name, type);
    const Node *first[] = {build_variable(checker, call->place, accumulator), start};
    const Binding *outer = checker->scope.locals;
    NodeRun typed = {0};
    const Node *step = NULL;
    checker->depth += count;
    if (add_node(checker, &typed, written->children[0]) &&
        add_node(checker, &typed, node_create(checker->arena, NODE_LET, call->place, first, 2)) &&
        check_clauses(checker, clauses, loops, &typed) && bind_variable(checker, accumulator) &&
        check_clauses(checker, clauses + loops, count - loops, &typed)) {
        step = typed.items[0] = check_expression(checker, written->children[0]);
    }
    checker->depth -= count;
    checker->scope.locals = outer;
    return step ? build(checker, NODE_COMPREHENSION, written->place,
                        type_list(&checker->types, type), typed.items, typed.count)
                : NULL;
}

const Node *check_fold(Checker *checker, const Node *written) {
    if (written->count != 2 || written->children[0]->kind != NODE_COMPREHENSION ||
        written->children[1]->kind != NODE_KEYWORD) {
        return REFUSE(checker, written->place,
                      "fold takes its steps and then a start, as in fold(s + x for x in a, s=0)");
    }
    const Node *start = check_expression(checker, written->children[1]->children[0]);
    if (!start || start->type == &type_nothing) {
        return start;
    }
    const Type *type = start->type;
    int slot_count = checker->scope.slot_count;
    for (int round = 0; round < MOST_WIDENINGS; round++) {
        checker->scope.slot_count = slot_count;
        const Node *passes = check_passes(checker, written, start, type);
        const Type *widened = require_join(checker, type, passes ? passes->children[0] : NULL,
                                           "the start and the steps of a fold");
        if (!widened || widened == type) {
            return build_builtin(checker, written->place, BUILTIN_FOLD, widened, &passes, 1);
        }
        type = widened;
    }
    return REFUSE(checker, written->place,
                  "this fold has no fixed type: it is nested deeper with each pass");
}

static const Node *check_lets(Checker *checker, const Node *written) {
    const Node *only = check_comprehension(checker, written);
    return only ? build_builtin(checker, written->place, BUILTIN_LET, only->children[0]->type,
                                &only, 1)
                : NULL;
}

static const char formats_text[] = "; put a value into text as in f\"Case #{case}:\"";

static const Node *check_concatenation(Checker *checker, Place place, const Node *const *sides) {
    const Type *left = sides[0]->type;
    const Type *right = sides[1]->type;
    TypeTable *types = &checker->types;
    const Type *type = NULL;
    if (left == &type_string || right == &type_string) {
        type = left == right ? left : NULL;
    } else {
        type =
            type_list(types, type_join(types, type_walked(types, left), type_walked(types, right)));
    }
    if (!type && left->kind == TYPE_TUPLE && right->kind == TYPE_TUPLE) {
        const Type **items =
            arena_allocate(checker->arena, left->count + right->count, sizeof *items);
        if (!items) {
            return NULL;
        }
        memcpy(items, left->items, left->count * sizeof *items);
        memcpy(items + left->count, right->items, right->count * sizeof *items);
        type = type_tuple(types, items, left->count + right->count);
    }
    if (!type) {
        return REFUSE(checker, place, "cannot add %s and %s%s", describe(checker, left),
                      describe(checker, right),
                      left == &type_string || right == &type_string ? formats_text : "");
    }
    return build(checker, NODE_CONCATENATE, place, type, sides, 2);
}

static const Node *check_repetition(Checker *checker, Place place, const Node *sequence,
                                    const Node *count) {
    const Type *item = require_items(checker, sequence, "what * repeats");
    const Node *children[] = {sequence, require_type(checker, count, &type_integer, "a count")};
    return build(checker, NODE_REPEAT, place,
                 sequence->type == &type_string ? item : type_list(&checker->types, item), children,
                 2);
}

static const Node *check_arithmetic(Checker *checker, const Node *written, const Node **operands) {
    Operation operation = written->operation;
    const Node *left = operands[0];
    const Node *right = operands[written->count - 1];
    bool left_sequence = type_is_sequence(left->type);
    if (left_sequence || type_is_sequence(right->type)) {
        if (operation == OPERATION_ADD) {
            return check_concatenation(checker, written->place, operands);
        }
        if (operation == OPERATION_MULTIPLY) {
            return check_repetition(checker, written->place, left_sequence ? left : right,
                                    left_sequence ? right : left);
        }
        return REFUSE(checker, written->place, "%s works on integers, not on %s%s",
                      operation_symbol(operation),
                      describe(checker, left_sequence ? left->type : right->type),
                      left->type == &type_string && operation == OPERATION_REMAINDER ? formats_text
                                                                                     : "");
    }
    if (operation == OPERATION_NEGATE && left->kind == NODE_INTEGER) {
        return build_integer(checker, written->place, -left->integer);
    }
    return build_operation(checker, written->place, operation, left, right);
}

static const Node *check_containment(Checker *checker, Place place, const Node *const *operands) {
    const Type *item = require_items(checker, operands[1], "what in searches");
    if (item && !type_join(&checker->types, item, operands[0]->type)) {
        return REFUSE(checker, place, "%s is never in %s", describe(checker, operands[0]->type),
                      describe(checker, operands[1]->type));
    }
    return item ? build(checker, NODE_CONTAINS, place, &type_boolean, operands, 2) : NULL;
}

static const Node *check_index(Checker *checker, Place place, const Node **operands) {
    const Type *type = operands[0]->type;
    const Node *index = operands[1];
    if (index->kind == NODE_RANGE) {
        return REFUSE(checker, index->place, "a slice is written a[i:j], and leaves out j");
    }
    operands[1] = require_type(checker, index, &type_integer, "an index");
    if (type->kind != TYPE_TUPLE || index->kind != NODE_INTEGER) {
        return build(checker, NODE_INDEX, place,
                     require_items(checker, operands[0], "what is indexed"), operands, 2);
    }
    if (index->integer < -type->count || index->integer >= type->count) {
        return REFUSE(checker, index->place, "this index is outside a tuple of %d", type->count);
    }
    return build(checker, NODE_INDEX, place,
                 type->items[(index->integer + type->count) % type->count], operands, 2);
}

static const Node *check_slice(Checker *checker, Place place, const Node **operands) {
    const Type *item = require_items(checker, operands[0], "what is sliced");
    for (int i = 1; i < 4; i++) {
        operands[i] = require_type(checker, operands[i], &type_integer, "a bound of a slice");
    }
    return build(checker, NODE_SLICE, place,
                 operands[0]->type == &type_string ? item : type_list(&checker->types, item),
                 operands, 4);
}

static const Node *check_range(Checker *checker, Place place, const Node **ends) {
    if (ends[1]->kind == NODE_OMITTED) {
        return REFUSE(checker, place, "only a domain may be a range without an end");
    }
    for (int i = 0; i < 2; i++) {
        ends[i] = require_type(checker, ends[i], &type_integer, "an end of a range");
    }
    return build(checker, NODE_RANGE, place, type_list(&checker->types, &type_integer), ends, 2);
}

static const Node *check_template(Checker *checker, const Node *written, const Node **pieces) {
    int count = 0;
    for (int i = 0; i < written->count; i++) {
        const Node *piece = pieces[i];
        if (piece->type != &type_string) {
            pieces[count++] =
                build_builtin(checker, piece->place, BUILTIN_STR, &type_string, &piece, 1);
        } else if (piece->kind != NODE_STRING || piece->string.list->length > 0) {
            pieces[count++] = piece;
        }
    }
    const Node *list = build_list(checker, written->place, false, pieces, count);
    return build_builtin(checker, written->place, BUILTIN_JOIN, &type_string, &list, 1);
}

// Whether a written index or slice is `winning_moves(...)[0]` or `[:1]`, or was made from one.
static bool wants_first(const Checker *checker, const Node *written) {
    const Node *const *parts = written->children;
    if (written->kind == NODE_INDEX) {
        return calls_winning_moves(checker, parts[0]) && node_is_integer(parts[1], 0);
    }
    return written->integer == 1 ||
           (calls_winning_moves(checker, parts[0]) && node_is_integer(parts[2], 1) &&
            (parts[1]->kind == NODE_OMITTED || node_is_integer(parts[1], 0)) &&
            parts[3]->kind == NODE_OMITTED);
}

// An operation that needs all its operands, which are typed and have values.
static const Node *check_operation(Checker *checker, const Node *written, const Node **operands) {
    Place place = written->place;
    switch (written->kind) {
    case NODE_UNARY:
    case NODE_BINARY:
        return check_arithmetic(checker, written, operands);
    case NODE_COMPARE:
        if (!type_join(&checker->types, operands[0]->type, operands[1]->type)) {
            return REFUSE(checker, place, "cannot compare %s with %s",
                          describe(checker, operands[0]->type),
                          describe(checker, operands[1]->type));
        }
        return build_operation(checker, place, written->operation, operands[0], operands[1]);
    case NODE_CONTAINS:
        return check_containment(checker, place, operands);
    case NODE_RANGE:
        return check_range(checker, place, operands);
    case NODE_INDEX:
        operands[0] =
            wants_first(checker, written) ? build_first(checker, operands[0]) : operands[0];
        return operands[0] ? check_index(checker, place, operands) : NULL;
    case NODE_SLICE:
        return wants_first(checker, written) ? build_first(checker, operands[0])
                                             : check_slice(checker, place, operands);
    case NODE_TEMPLATE:
        return check_template(checker, written, operands);
    default:
        return build_list(checker, place, written->kind == NODE_TUPLE, operands, written->count);
    }
}

static const Node *check_compound(Checker *checker, const Node *written) {
    NodeKind kind = written->kind;
    if (kind == NODE_COMPREHENSION || kind == NODE_WHERE) {
        return (kind == NODE_WHERE ? check_lets : check_comprehension)(checker, written);
    }
    const Node **typed = arena_allocate(checker->arena, written->count, sizeof *typed);
    if (!typed) {
        return NULL;
    }
    bool logic = kind == NODE_NOT || kind == NODE_AND || kind == NODE_OR;
    for (int i = 0; i < written->count; i++) {
        bool condition = logic || (kind == NODE_CONDITIONAL && i == 0);
        typed[i] = (condition               ? check_condition
                    : kind == NODE_TEMPLATE ? check_shown
                                            : check_expression)(checker, written->children[i]);
        if (!typed[i]) {
            return NULL;
        }
    }
    if (logic) {
        return build(checker, kind, written->place, &type_boolean, typed, written->count);
    }
    if (kind == NODE_CONDITIONAL) {
        return build(checker, kind, written->place,
                     require_join(checker, typed[1]->type, typed[2], "the two branches"), typed, 3);
    }
    const Node *without_value = first_without_value(typed, written->count);
    return without_value ? without_value : check_operation(checker, written, typed);
}

static const Node *check_literal(Checker *checker, const Node *written) {
    Node *node = node_create(checker->arena, written->kind, written->place, NULL, 0);
    if (node) {
        *node = *written;
        node->type = written->kind == NODE_STRING ? &type_string : &type_integer;
    }
    return node;
}

const Node *check_expression(Checker *checker, const Node *written) {
    if (!written || (checker->scope.is_derived && written->type)) {
        return written;
    }
    if (checker->depth >= DEEPEST_TREE) {
        return REFUSE(checker, written->place,
                      "expressions and helpers are nested beyond the limit of 1,000 deep");
    }
    checker->depth++;
    const Node *typed = NULL;
    switch (written->kind) {
    case NODE_INTEGER:
    case NODE_BIG_INTEGER:
    case NODE_STRING:
    case NODE_OMITTED:
        typed = check_literal(checker, written);
        break;
    case NODE_NAME:
        typed = check_name(checker, written);
        break;
    case NODE_CALL:
        typed = check_call(checker, written);
        break;
    default:
        typed = check_compound(checker, written);
    }
    checker->depth--;
    return typed;
}
