// Linear forms, and conditions on them.
#include <string.h>

#include "heap/shape/piece.h"

// Bounds the work on one statement, and with it the memory and the depth of any condition.
enum { MOST_EFFORT = 20000 };

const Linear form_zero = {0};
const Condition condition_true = {.kind = CONDITION_TRUE};
const Condition condition_false = {.kind = CONDITION_FALSE};

void *reader_allocate(Reader *reader, size_t size) {
    bool allowed = !reader->declined && ++reader->effort < MOST_EFFORT;
    void *block = allowed ? arena_allocate(reader->arena, 1, size) : NULL;
    reader->declined |= !block;
    return block;
}

int64_t reader_multiply_add(Reader *reader, int64_t addend, int64_t first, int64_t second) {
    int64_t result = 0;
    if (__builtin_mul_overflow(first, second, &result) ||
        __builtin_add_overflow(result, addend, &result) || result > LARGEST_COEFFICIENT ||
        result < -LARGEST_COEFFICIENT) {
        reader->declined = true;
        return 0;
    }
    return result;
}

const Linear *form_of_constant(Reader *reader, int64_t constant) {
    return form_shift(reader, &form_zero, constant);
}

static const Linear *kept_form(Reader *reader, Linear form) {
    Linear *copy = reader_allocate(reader, sizeof *copy);
    return copy ? memcpy(copy, &form, sizeof form) : &form_zero;
}

const Linear *form_of_unknown(Reader *reader, int unknown) {
    return kept_form(reader, linear_variable(reader->arena, unknown));
}

const Linear *form_add(Reader *reader, const Linear *first, int64_t factor, const Linear *second) {
    Linear sum = {0};
    reader->declined = reader->declined || !linear_combine(reader->arena, *first, factor, *second,
                                                           LARGEST_COEFFICIENT, &sum);
    return kept_form(reader, sum);
}

const Linear *form_shift(Reader *reader, const Linear *form, int64_t constant) {
    return form_add(reader, form, constant, &(Linear){.constant = 1});
}

unsigned form_unknowns(const Linear *form) {
    unsigned unknowns = 0;
    for (int i = 0; form && i < form->count; i++) {
        unknowns |= 1U << form->summands[i].variable;
    }
    return unknowns;
}

static const Linear *form_substitute(Reader *reader, const Linear *form, int unknown,
                                     const Linear *image) {
    int64_t factor = form ? linear_coefficient(*form, unknown) : 0;
    if (factor == 0) {
        return form;
    }
    Linear rest;
    reader->declined |= !linear_combine(reader->arena, *form, -factor,
                                        (Linear){&(Summand){unknown, 1}, 1, 0}, INT64_MAX, &rest);
    return form_add(reader, &rest, factor, image);
}

static bool forms_equal(const Linear *first, const Linear *second) {
    return first && second && linear_equal(*first, *second);
}

const Linear *reader_unknown(Reader *reader, Role role, const Linear *first, const Linear *second) {
    Piece *piece = &reader->piece;
    for (int i = FIRST_OWN_UNKNOWN; i < piece->unknown_count; i++) {
        const Unknown *old = &piece->unknowns[i];
        if (old->role == role && forms_equal(old->operands[0], first) &&
            forms_equal(old->operands[1], second)) {
            return form_of_unknown(reader, i);
        }
    }
    if (piece->unknown_count == MOST_UNKNOWNS) {
        reader->declined = true;
        return &form_zero;
    }
    piece->unknowns[piece->unknown_count] = (Unknown){role, {first, second}};
    return form_of_unknown(reader, piece->unknown_count++);
}

const Condition *condition_create(Reader *reader, Condition condition) {
    Condition *copy = reader_allocate(reader, sizeof *copy);
    if (!copy) {
        return &condition_false;
    }
    *copy = condition;
    return copy;
}

const Condition *condition_not_negative(Reader *reader, const Linear *form) {
    if (form_unknowns(form) == 0) {
        return form->constant >= 0 ? &condition_true : &condition_false;
    }
    return condition_create(reader, (Condition){.kind = CONDITION_NOT_NEGATIVE, .form = form});
}

static const Condition *join(Reader *reader, ConditionKind kind, const Condition *left,
                             const Condition *right) {
    ConditionKind neutral = kind == CONDITION_AND ? CONDITION_TRUE : CONDITION_FALSE;
    ConditionKind decisive = kind == CONDITION_AND ? CONDITION_FALSE : CONDITION_TRUE;
    if (left->kind == neutral || right->kind == decisive) {
        return right;
    }
    if (right->kind == neutral || left->kind == decisive) {
        return left;
    }
    return condition_create(reader, (Condition){.kind = kind, .left = left, .right = right});
}

const Condition *condition_and(Reader *reader, const Condition *left, const Condition *right) {
    return join(reader, CONDITION_AND, left, right);
}

const Condition *condition_or(Reader *reader, const Condition *left, const Condition *right) {
    return join(reader, CONDITION_OR, left, right);
}

// Counts a visit to a node. Conditions share subtrees, so that walking one can take far longer than
// making it did.
static bool may_visit(Reader *reader) {
    reader->declined |= ++reader->effort >= MOST_EFFORT;
    return !reader->declined;
}

const Condition *condition_not(Reader *reader, const Condition *condition) {
    if (!may_visit(reader)) {
        return &condition_false;
    }
    switch (condition->kind) {
    case CONDITION_TRUE:
        return &condition_false;
    case CONDITION_FALSE:
        return &condition_true;
    case CONDITION_NOT_NEGATIVE:
        return condition_not_negative(
            reader, form_add(reader, &(Linear){.constant = -1}, -1, condition->form));
    case CONDITION_AND:
    case CONDITION_OR:
        return join(reader, condition->kind == CONDITION_AND ? CONDITION_OR : CONDITION_AND,
                    condition_not(reader, condition->left),
                    condition_not(reader, condition->right));
    case CONDITION_NOT:
        return condition->left;
    default:
        return condition_create(reader, (Condition){.kind = CONDITION_NOT, .left = condition});
    }
}

unsigned condition_unknowns(const Condition *condition) {
    if (!condition) {
        return 0;
    }
    return form_unknowns(condition->form) | form_unknowns(condition->base) |
           condition_unknowns(condition->left) | condition_unknowns(condition->right);
}

// The result shares no subtree, so that its size is bounded by the effort.
static const Condition *condition_substitute(Reader *reader, const Condition *condition,
                                             int unknown, const Linear *image) {
    if (!condition || !may_visit(reader)) {
        return condition ? &condition_false : NULL;
    }
    Condition copy = *condition;
    copy.left = condition_substitute(reader, copy.left, unknown, image);
    copy.right = condition_substitute(reader, copy.right, unknown, image);
    copy.form = form_substitute(reader, copy.form, unknown, image);
    copy.base = form_substitute(reader, copy.base, unknown, image);
    return condition_create(reader, copy);
}

void piece_substitute(Reader *reader, Piece *piece, int unknown, const Linear *image) {
    piece->condition = condition_substitute(reader, piece->condition, unknown, image);
    for (int i = 0; i < piece->part_count; i++) {
        piece->parts[i] = form_substitute(reader, piece->parts[i], unknown, image);
    }
    for (int i = FIRST_OWN_UNKNOWN; i < piece->unknown_count; i++) {
        const Linear **operands = piece->unknowns[i].operands;
        operands[0] = form_substitute(reader, operands[0], unknown, image);
        operands[1] = form_substitute(reader, operands[1], unknown, image);
    }
    const Dependency *old = piece->dependencies;
    for (piece->dependencies = NULL; old; old = old->next) {
        Dependency *copy = reader_allocate(reader, sizeof *copy);
        if (!copy) {
            return;
        }
        *copy =
            (Dependency){form_substitute(reader, old->form, unknown, image), piece->dependencies};
        piece->dependencies = copy;
    }
}

void conjuncts_collect(Reader *reader, const Condition *condition, Conjuncts *conjuncts) {
    if (!may_visit(reader)) {
        return;
    }
    if (condition->kind == CONDITION_AND) {
        conjuncts_collect(reader, condition->left, conjuncts);
        conjuncts_collect(reader, condition->right, conjuncts);
    } else if (conjuncts->count < MOST_CONJUNCTS) {
        conjuncts->items[conjuncts->count++] = condition;
    } else {
        reader->declined = true;
    }
}
