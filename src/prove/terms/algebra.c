#include "prove/terms/algebra.h"

#include <string.h>

#include "base/numbers.h"
#include "prove/terms/digits.h"

enum { LARGEST_LIKELY_BOUND = 1 << 20 };

void algebra_init(Algebra *algebra, Task *task, int base, int64_t largest_exact_modulus) {
    *algebra = (Algebra){.recipes = {.task = task}, .largest_exact_modulus = largest_exact_modulus};
    logic_init(&algebra->logic, task, base);
    algebra->arena = &algebra->logic.arena;
    algebra->assumed = algebra->actual = algebra->path = algebra->logic.yes;
}

void algebra_free(Algebra *algebra) {
    logic_free(&algebra->logic);
    key_set_free(&algebra->recipes);
    VECTOR_FREE(&algebra->quantities);
    VECTOR_FREE(&algebra->products);
    VECTOR_FREE(&algebra->faults);
    VECTOR_FREE(&algebra->anchors);
}

void algebra_decline(Algebra *algebra, const char *what) {
    (void)task_unable(algebra->logic.task, "the prover does not cover %s", what);
}

bool algebra_prefers(Algebra *algebra, int base) {
    if (base != algebra->logic.base && base <= LARGEST_RADIX) {
        algebra->wanted_bases |= UINT32_C(1) << base;
    }
    return base == algebra->logic.base;
}

bool algebra_needs(Algebra *algebra, int base, const char *what) {
    return algebra_prefers(algebra, base) ||
           task_unable(algebra->logic.task, "no one numeration serves for %s and for the rest",
                       what);
}

void algebra_require(Algebra *algebra, const Fact *condition, const char *what) {
    Logic *logic = &algebra->logic;
    const Fact *fault = fact_unless(logic, algebra->path, condition);
    if (fault != logic->no) {
        (void)VECTOR_PUSH(logic->task, &algebra->faults, (Fault){fault, what, algebra->picked});
    }
}

// After a failure variable 0 stands in. Making that one is the first thing that a proof does, and
// it does not go on if that fails.
int algebra_variable(Algebra *algebra, const char *name, bool fixed, int64_t most) {
    int variable = (int)algebra->quantities.count;
    Quantity quantity = {.name = name, .fixed = fixed, .counterpart = variable, .most = most};
    quantity.most = most < 0 || most > LARGEST_LIKELY_BOUND ? NO_BOUND : most;
    return VECTOR_PUSH(algebra->logic.task, &algebra->quantities, quantity) ? variable : 0;
}

int algebra_derive(Algebra *algebra, Recipe recipe, int64_t detail, Linear first, Linear second,
                   bool *fresh) {
    Task *task = algebra->logic.task;
    int64_t head[] = {recipe, detail, first.count, first.constant, second.constant};
    size_t length = sizeof head + (first.count + second.count) * sizeof(Summand);
    int64_t *key = arena_take(algebra->arena, length);
    *fresh = false;
    if (!key || task_failed(task)) {
        return 0;
    }
    memcpy(key, head, sizeof head);
    for (int i = 0; i < first.count + second.count; i++) {
        Summand summand = i < first.count ? first.summands[i] : second.summands[i - first.count];
        key[COUNT_OF(head) + 2 * i] = summand.variable;
        key[COUNT_OF(head) + 2 * i + 1] = summand.coefficient;
    }
    int64_t number = key_set_add(&algebra->recipes, key, length, fresh);
    if (number >= 0 && *fresh) {
        bool fixed = algebra_is_fixed(algebra, first) && algebra_is_fixed(algebra, second);
        int variable = algebra_variable(algebra, NULL, fixed, NO_BOUND);
        (void)VECTOR_PUSH(task, &algebra->products, variable);
    }
    *fresh = *fresh && !task_failed(task);
    return task_failed(task) ? 0 : (int)algebra->products.items[number];
}

void algebra_define(Algebra *algebra, int variable, const Fact *definition, int64_t most) {
    Quantity *quantity = algebra_quantity(algebra, variable);
    quantity->definition = definition;
    quantity->most = most < 0 || most > LARGEST_LIKELY_BOUND ? NO_BOUND : most;
}

bool algebra_is_fixed(const Algebra *algebra, Linear linear) {
    for (int i = 0; i < linear.count; i++) {
        if (!algebra_quantity(algebra, linear.summands[i].variable)->fixed) {
            return false;
        }
    }
    return true;
}

Interval algebra_range(const Algebra *algebra, Linear linear) {
    Interval range = interval_point(linear.constant);
    for (int i = 0; i < linear.count; i++) {
        Summand summand = linear.summands[i];
        int64_t most = algebra_quantity(algebra, summand.variable)->most;
        if (most == NO_BOUND || magnitude(summand.coefficient) > LARGEST_LIKELY_BOUND) {
            return ANY_INTERVAL;
        }
        End far = (End)summand.coefficient * most;
        range = interval_apply(OPERATION_ADD, range,
                               interval_between(end_min(far, 0), end_max(far, 0)));
    }
    return range;
}

int64_t algebra_most(const Algebra *algebra, Linear linear) {
    End most = algebra_range(algebra, linear).high;
    return most == UNBOUNDED ? NO_BOUND : (int64_t)most;
}

// Binds the defined variables of an atom.
static const Fact *close_atom(Algebra *algebra, const Fact *atom) {
    Logic *logic = &algebra->logic;
    Variables defined = {0};
    const Fact *definitions = logic->yes;
    for (int i = 0; i < atom->variable_count; i++) {
        const Quantity *quantity = algebra_quantity(algebra, atom->variables[i]);
        if (quantity->tally) {
            algebra_decline(algebra, "a count of digits that is used as an ordinary number");
        } else if (quantity->definition) {
            defined = variables_with(logic, defined, atom->variables[i]);
            definitions = fact_and(logic, definitions, quantity->definition);
        }
    }
    return fact_exists(logic, defined, fact_and(logic, atom, definitions));
}

int algebra_natural(Algebra *algebra, Linear linear) {
    int variable = linear_as_variable(linear);
    if (variable >= 0 && !algebra_quantity(algebra, variable)->tally) {
        return variable;
    }
    bool fresh = false;
    Linear zero = linear_constant(0);
    variable = algebra_derive(algebra, RECIPE_NATURAL, 0, linear, zero, &fresh);
    if (fresh) {
        Logic *logic = &algebra->logic;
        Linear result = algebra_linear(algebra, variable);
        const Fact *same = algebra_equal(algebra, result, linear);
        const Fact *negative = algebra_less(algebra, linear, zero);
        const Fact *clipped = fact_and(logic, negative, algebra_equal(algebra, result, zero));
        algebra_define(algebra, variable, fact_or(logic, same, clipped),
                       algebra_most(algebra, linear));
    }
    return variable;
}

// The quantity of the only variable, where that is a remainder with a coefficient of modest size.
static const Quantity *lone_remainder(const Algebra *algebra, Linear linear) {
    if (linear.count != 1 || magnitude(linear.summands[0].coefficient) > LARGEST_LIKELY_BOUND) {
        return NULL;
    }
    const Quantity *quantity = algebra_quantity(algebra, linear.summands[0].variable);
    return quantity->modulus ? quantity : NULL;
}

// `difference` is 0 or, unless `exactly`, below.
static const Fact *compare(Algebra *algebra, Linear difference, bool exactly) {
    Logic *logic = &algebra->logic;
    if (digits_in_use(algebra, difference)) {
        return digits_compare(algebra, difference, exactly);
    }
    const Quantity *remainder = lone_remainder(algebra, difference);
    uint8_t *allowed = remainder ? arena_take(algebra->arena, remainder->modulus) : NULL;
    if (allowed) {
        for (int64_t i = 0; i < remainder->modulus; i++) {
            int64_t value = difference.summands[0].coefficient * i + difference.constant;
            allowed[i] = exactly ? value == 0 : value <= 0;
        }
        return algebra_residue(algebra, remainder->source, remainder->modulus, allowed);
    }
    return close_atom(algebra, exactly ? fact_zero(logic, difference)
                                       : fact_at_most_zero(logic, difference));
}

const Fact *algebra_at_most(Algebra *algebra, Linear first, Linear second) {
    return compare(algebra, linear_subtract(algebra->arena, first, second), false);
}

const Fact *algebra_less(Algebra *algebra, Linear first, Linear second) {
    return algebra_at_most(algebra, linear_scale(algebra->arena, first, 1, 1), second);
}

const Fact *algebra_equal(Algebra *algebra, Linear first, Linear second) {
    Linear difference = linear_subtract(algebra->arena, first, second);
    if (difference.count == 0 || difference.count > 2 || difference.constant != 0) {
        return compare(algebra, difference, true);
    }
    const Summand *summands = difference.summands;
    Quantity one = *algebra_quantity(algebra, summands[0].variable);
    Quantity other = *algebra_quantity(algebra, summands[difference.count - 1].variable);
    if (difference.count == 1 && one.zero_with_source) {
        return algebra_equal(algebra, one.source, linear_constant(0));
    }
    if (difference.count == 2 && one.modulus && one.modulus == other.modulus &&
        summands[0].coefficient == -summands[1].coefficient) {
        return algebra_divisible(algebra, linear_subtract(algebra->arena, one.source, other.source),
                                 one.modulus);
    }
    return compare(algebra, difference, true);
}

const Fact *algebra_residue(Algebra *algebra, Linear linear, int64_t modulus,
                            const uint8_t *allowed) {
    linear = digits_reduce(algebra, linear, modulus);
    const Quantity *remainder = lone_remainder(algebra, linear);
    uint8_t *composed = remainder ? arena_take(algebra->arena, remainder->modulus) : NULL;
    if (composed) {
        for (int64_t i = 0; i < remainder->modulus; i++) {
            int64_t value = linear.summands[0].coefficient * i + linear.constant;
            composed[i] = allowed[floor_remainder(value, modulus)];
        }
        return algebra_residue(algebra, remainder->source, remainder->modulus, composed);
    }
    return close_atom(algebra, fact_residue(&algebra->logic, linear, modulus, allowed));
}

const Fact *algebra_divisible(Algebra *algebra, Linear linear, int64_t divisor) {
    if (divisor > LARGEST_MODULUS) {
        algebra_decline(algebra, "so large a modulus");
        return algebra->logic.no;
    }
    uint8_t *allowed = arena_allocate(algebra->arena, divisor, 1);
    if (!allowed) {
        return algebra->logic.no;
    }
    allowed[0] = true;
    return algebra_residue(algebra, linear, divisor, allowed);
}

const Fact *algebra_table(Algebra *algebra, const DigitAutomaton *table, const int *variables,
                          int64_t output) {
    Logic *logic = &algebra->logic;
    return table ? close_atom(algebra, fact_table(logic, table, variables, output)) : logic->no;
}
