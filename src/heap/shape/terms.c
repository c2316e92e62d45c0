// Exact arithmetic on terms.
#include "heap/shape/terms.h"

#include "base/numbers.h"

static const Term term_zero = {.kind = TERM_FRACTION, .numerator = &form_zero, .divisor = 1};

static const Term *term_create(Reader *reader, Term term) {
    Term *copy = reader_allocate(reader, sizeof *copy);
    if (!copy || reader->declined) {
        return &term_zero;
    }
    *copy = term;
    return copy;
}

static const Term *fraction(Reader *reader, const Linear *numerator, int64_t divisor) {
    if (!reader->declined && divisor > 1 && form_unknowns(numerator) == 0) {
        return term_of_constant(reader, floor_divide(numerator->constant, divisor));
    }
    return term_create(reader, (Term){.numerator = numerator, .divisor = divisor});
}

const Term *term_of_form(Reader *reader, const Linear *form) {
    return fraction(reader, form, 1);
}

const Term *term_of_constant(Reader *reader, int64_t constant) {
    return term_of_form(reader, form_of_constant(reader, constant));
}

const Term *term_branch(Reader *reader, TermKind kind, const Term *left, const Term *right,
                        const Condition *condition) {
    return term_create(reader,
                       (Term){.kind = kind, .left = left, .right = right, .condition = condition});
}

bool term_is_constant(const Term *term, int64_t *constant) {
    if (term->kind != TERM_FRACTION || term->divisor != 1 || form_unknowns(term->numerator) != 0) {
        return false;
    }
    *constant = term->numerator->constant;
    return true;
}

const Term *term_add(Reader *reader, const Term *first, const Term *second) {
    if (reader->declined) {
        return &term_zero;
    }
    if (first->kind != TERM_FRACTION) {
        return term_branch(reader, first->kind, term_add(reader, first->left, second),
                           term_add(reader, first->right, second), first->condition);
    }
    if (second->kind != TERM_FRACTION || (first->divisor == 1 && second->divisor > 1)) {
        return term_add(reader, second, first);
    }
    const Linear *whole = term_to_form(reader, second);
    return fraction(reader, form_add(reader, first->numerator, first->divisor, whole),
                    first->divisor);
}

const Term *term_scale(Reader *reader, const Term *term, int64_t factor) {
    if (reader->declined) {
        return &term_zero;
    }
    if (term->kind != TERM_FRACTION) {
        TermKind kind = term->kind;
        if (factor < 0 && kind != TERM_CHOICE) {
            kind = kind == TERM_MIN ? TERM_MAX : TERM_MIN;
        }
        return term_branch(reader, kind, term_scale(reader, term->left, factor),
                           term_scale(reader, term->right, factor), term->condition);
    }
    if (factor == -1) { // -(x // d) is (d - 1 - x) // d
        const Linear rounding = {.constant = term->divisor - 1};
        return fraction(reader, form_add(reader, &rounding, -1, term->numerator), term->divisor);
    }
    return term_of_form(reader, form_add(reader, &form_zero, factor, term_to_form(reader, term)));
}

const Term *term_divide(Reader *reader, const Term *term, int64_t divisor) {
    if (reader->declined) {
        return &term_zero;
    }
    if (term->kind != TERM_FRACTION) {
        return term_branch(reader, term->kind, term_divide(reader, term->left, divisor),
                           term_divide(reader, term->right, divisor), term->condition);
    }
    return fraction(reader, term->numerator,
                    reader_multiply_add(reader, 0, term->divisor, divisor));
}

static void form_depend(Reader *reader, const Linear *form) {
    Dependency *dependency = form ? reader_allocate(reader, sizeof *dependency) : NULL;
    if (dependency) {
        *dependency = (Dependency){form, reader->piece.dependencies};
        reader->piece.dependencies = dependency;
    }
}

static void condition_depend(Reader *reader, const Condition *condition) {
    if (condition && !reader->declined) {
        form_depend(reader, condition->form);
        form_depend(reader, condition->base);
        condition_depend(reader, condition->left);
        condition_depend(reader, condition->right);
    }
}

void term_depend(Reader *reader, const Term *term) {
    if (term && !reader->declined) {
        form_depend(reader, term->numerator);
        condition_depend(reader, term->condition);
        term_depend(reader, term->left);
        term_depend(reader, term->right);
    }
}

const Linear *term_to_form(Reader *reader, const Term *term) {
    if (term->kind != TERM_FRACTION) {
        term_depend(reader, term);
        return reader_unknown(reader, ROLE_OPAQUE, NULL, NULL);
    }
    if (term->divisor == 1) {
        return term->numerator;
    }
    // Whole multiples are taken out, and so is a minus, to give back what `n - x // 2` was made of.
    const Linear *whole = &form_zero;
    bool negative = false;
    for (int i = 0; i < term->numerator->count; i++) {
        Summand summand = term->numerator->summands[i];
        if (summand.coefficient % term->divisor == 0) {
            whole = form_add(reader, whole, summand.coefficient / term->divisor,
                             form_of_unknown(reader, (int)summand.variable));
        } else {
            negative |= summand.coefficient < 0;
        }
    }
    const Linear *rest = form_add(reader, term->numerator, -term->divisor, whole);
    const Linear *dividend = form_add(reader, &(Linear){.constant = negative * (term->divisor - 1)},
                                      negative ? -1 : 1, rest);
    const Linear *quotient =
        reader_unknown(reader, ROLE_QUOTIENT, dividend, form_of_constant(reader, term->divisor));
    return form_add(reader, whole, negative ? -1 : 1, quotient);
}

static const Condition *term_not_negative(Reader *reader, const Term *term) {
    if (reader->declined) {
        return &condition_false;
    }
    if (term->kind == TERM_FRACTION) {
        return condition_not_negative(reader, term->numerator);
    }
    const Condition *left = term_not_negative(reader, term->left);
    const Condition *right = term_not_negative(reader, term->right);
    if (term->kind == TERM_MIN) {
        return condition_and(reader, left, right);
    }
    if (term->kind == TERM_CHOICE) {
        left = condition_and(reader, term->condition, left);
        right = condition_and(reader, condition_not(reader, term->condition), right);
    }
    return condition_or(reader, left, right);
}

const Condition *term_at_most(Reader *reader, const Term *first, int64_t gap, const Term *second) {
    const Term *difference = term_add(reader, second, term_scale(reader, first, -1));
    if (gap != 0) {
        difference = term_add(reader, difference, term_of_constant(reader, -gap));
    }
    return term_not_negative(reader, difference);
}
