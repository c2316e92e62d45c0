// Makes facts: each only once, and simplified where that is plain from its form.
#include "prove/logic/fact.h"

#include <string.h>

#include "base/numbers.h"

enum { MOST_FACTS = 1 << 20, TALLEST_FACT = 5000 };

void logic_init(Logic *logic, Task *task, int base) {
    *logic = (Logic){.task = task, .arena = {.task = task}, .base = base, .keys = {.task = task}};
    logic->constants[0] = (Fact){.kind = FACT_FALSE, .index = -2};
    logic->constants[1] = (Fact){.kind = FACT_TRUE, .index = -1};
    logic->no = &logic->constants[0];
    logic->yes = &logic->constants[1];
}

void logic_free(Logic *logic) {
    arena_free(&logic->arena);
    key_set_free(&logic->keys);
    VECTOR_FREE(&logic->facts);
    VECTOR_FREE(&logic->automata);
}

static bool list_variables(Logic *logic, Fact *fact) {
    const Fact *first = fact->operands[0] ? fact->operands[0] : logic->no;
    const Fact *second = fact->operands[1] ? fact->operands[1] : logic->no;
    int most = fact->linear.count + first->variable_count + second->variable_count;
    int32_t *variables = arena_allocate(&logic->arena, most + 1, sizeof *variables);
    if (!variables) {
        return false;
    }
    int count = 0;
    for (; count < fact->linear.count; count++) {
        variables[count] = (int32_t)fact->linear.summands[count].variable;
    }
    for (int i = 0, j = 0; i < first->variable_count || j < second->variable_count;) {
        int32_t left = i < first->variable_count ? first->variables[i] : NO_VARIABLE;
        int32_t right = j < second->variable_count ? second->variables[j] : NO_VARIABLE;
        i += left <= right;
        j += right <= left;
        variables[count] = left < right ? left : right;
        count += fact->kind != FACT_EXISTS || variables[count] != fact->number;
    }
    fact->variables = variables;
    fact->variable_count = count;
    fact->height = 1 + (int)larger(first->height, second->height);
    return (fact->height < TALLEST_FACT && logic->facts.count < MOST_FACTS) ||
           task_unable(logic->task, "the statement to prove is too long");
}

// The fact's number in `keys`, or -1.
static int64_t find_key(Logic *logic, const Fact *fact, bool *added) {
    int64_t head[] = {fact->kind,
                      fact->operands[0] ? fact->operands[0]->index : 0,
                      fact->operands[1] ? fact->operands[1]->index : 0,
                      fact->number,
                      fact->linear.constant,
                      (int64_t)(intptr_t)fact->table};
    size_t summands = fact->linear.count * sizeof(Summand);
    size_t allowed = fact->allowed ? fact->number : 0;
    ArenaMark mark = arena_mark(&logic->arena);
    char *key = arena_take(&logic->arena, sizeof head + summands + allowed);
    if (!key || !task_charge(logic->task, 8 + (int64_t)allowed / 16)) {
        return -1;
    }
    memcpy(key, head, sizeof head);
    if (summands > 0) {
        memcpy(key + sizeof head, fact->linear.summands, summands);
    }
    if (allowed > 0) {
        memcpy(key + sizeof head + summands, fact->allowed, allowed);
    }
    int64_t number = key_set_add(&logic->keys, key, sizeof head + summands + allowed, added);
    arena_release(&logic->arena, mark);
    return number;
}

static const Fact *intern(Logic *logic, Fact wanted) {
    bool added = false;
    int64_t number = task_failed(logic->task) ? -1 : find_key(logic, &wanted, &added);
    if (number < 0 || !added) {
        return number < 0 ? logic->no : logic->facts.items[number];
    }
    wanted.index = (int)number;
    Fact *fact = arena_copy(&logic->arena, &wanted, sizeof wanted);
    bool made = fact && list_variables(logic, fact) &&
                VECTOR_PUSH(logic->task, &logic->facts, fact) &&
                VECTOR_PUSH(logic->task, &logic->automata, NULL);
    return made ? fact : logic->no;
}

static const Fact *constant(const Logic *logic, bool truth) {
    return truth ? logic->yes : logic->no;
}

static int64_t common_factor(Linear linear) {
    uint64_t factor = 0;
    for (int i = 0; i < linear.count; i++) {
        factor = greatest_common_divisor(factor, magnitude(linear.summands[i].coefficient));
    }
    return factor ? (int64_t)factor : 1;
}

// Divides the coefficients, which it must divide, and rounds the constant up.
static Linear divide(Logic *logic, Linear linear, int64_t divisor) {
    Summand *summands = arena_copy(&logic->arena, linear.summands, linear.count * sizeof(Summand));
    for (int i = 0; summands && i < linear.count; i++) {
        summands[i].coefficient /= divisor;
    }
    return (Linear){summands, summands ? linear.count : 0,
                    -floor_divide(-linear.constant, divisor)};
}

const Fact *fact_at_most_zero(Logic *logic, Linear linear) {
    if (linear_has_sign(linear, linear.constant > 0 ? 1 : -1)) {
        return constant(logic, linear.constant <= 0);
    }
    // A comparison and its opposite share one automaton.
    if (linear.summands[0].coefficient < 0) {
        return fact_not(logic,
                        fact_at_most_zero(logic, linear_scale(&logic->arena, linear, -1, 1)));
    }
    return intern(logic, (Fact){.kind = FACT_AT_MOST,
                                .linear = divide(logic, linear, common_factor(linear))});
}

const Fact *fact_zero(Logic *logic, Linear linear) {
    if (linear.count == 0) {
        return constant(logic, linear.constant == 0);
    }
    int64_t factor = common_factor(linear);
    if (linear.constant % factor != 0 ||
        (linear.constant != 0 && linear_has_sign(linear, linear.constant > 0 ? 1 : -1))) {
        return logic->no;
    }
    factor = linear.summands[0].coefficient < 0 ? -factor : factor;
    return intern(logic, (Fact){.kind = FACT_EQUAL, .linear = divide(logic, linear, factor)});
}

const Fact *fact_residue(Logic *logic, Linear linear, int64_t modulus, const uint8_t *allowed) {
    uint8_t *shifted = arena_take(&logic->arena, modulus);
    Summand *summands = arena_allocate(&logic->arena, linear.count + 1, sizeof *summands);
    if (!shifted || !summands || modulus < 1) {
        return logic->no;
    }
    int count = 0;
    for (int i = 0; i < linear.count; i++) {
        summands[count] = linear.summands[i];
        summands[count].coefficient %= modulus;
        count += summands[count].coefficient != 0;
    }
    int64_t offset = floor_remainder(linear.constant, modulus);
    memcpy(shifted, allowed + offset, modulus - offset);
    memcpy(shifted + modulus - offset, allowed, offset);
    if (count == 0 || !memchr(shifted, !shifted[0], modulus)) {
        return constant(logic, shifted[0]);
    }
    return intern(logic, (Fact){.kind = FACT_RESIDUE,
                                .linear = {summands, count, 0},
                                .number = modulus,
                                .allowed = shifted});
}

const Fact *fact_table(Logic *logic, const DigitAutomaton *table, const int *variables,
                       int64_t output) {
    Linear symbol = linear_constant(0);
    int64_t weight = 1;
    for (int i = 0; i < table->track_count; i++, weight *= logic_radix(logic)) {
        symbol =
            linear_add(&logic->arena, symbol, weight, linear_variable(&logic->arena, variables[i]));
    }
    return intern(logic,
                  (Fact){.kind = FACT_TABLE, .linear = symbol, .table = table, .number = output});
}

// Applies a connective to two facts about one remainder. FACT_NOT ignores the second.
static const Fact *join_residues(Logic *logic, FactKind kind, const Fact *first,
                                 const Fact *second) {
    uint8_t *allowed = arena_take(&logic->arena, first->number);
    if (!allowed) {
        return logic->no;
    }
    for (int64_t i = 0; i < first->number; i++) {
        allowed[i] = kind == FACT_NOT   ? !first->allowed[i]
                     : kind == FACT_AND ? first->allowed[i] && second->allowed[i]
                                        : first->allowed[i] || second->allowed[i];
    }
    return fact_residue(logic, first->linear, first->number, allowed);
}

const Fact *fact_not(Logic *logic, const Fact *fact) {
    switch (fact->kind) {
    case FACT_FALSE:
    case FACT_TRUE:
        return constant(logic, fact->kind == FACT_FALSE);
    case FACT_NOT:
        return fact->operands[0];
    case FACT_RESIDUE:
        return join_residues(logic, FACT_NOT, fact, fact);
    default:
        return intern(logic, (Fact){.kind = FACT_NOT, .operands = {fact}});
    }
}

static bool negates(const Fact *first, const Fact *second) {
    return first->kind == FACT_NOT && first->operands[0] == second;
}

static const Fact *connect(Logic *logic, FactKind kind, const Fact *first, const Fact *second) {
    const Fact *deciding = constant(logic, kind == FACT_OR);
    const Fact *neutral = constant(logic, kind == FACT_AND);
    if (first == deciding || second == deciding || negates(first, second) ||
        negates(second, first)) {
        return deciding;
    }
    if (first == neutral || second == neutral || first == second) {
        return first == neutral ? second : first;
    }
    if (first->kind == FACT_RESIDUE && second->kind == FACT_RESIDUE &&
        first->number == second->number && linear_equal(first->linear, second->linear)) {
        return join_residues(logic, kind, first, second);
    }
    return intern(logic, (Fact){.kind = kind, .operands = {first, second}});
}

const Fact *fact_and(Logic *logic, const Fact *first, const Fact *second) {
    return connect(logic, FACT_AND, first, second);
}

const Fact *fact_or(Logic *logic, const Fact *first, const Fact *second) {
    return connect(logic, FACT_OR, first, second);
}

const Fact *fact_unless(Logic *logic, const Fact *first, const Fact *second) {
    return fact_and(logic, first, fact_not(logic, second));
}

const Fact *fact_named(Logic *logic, const char *name, const Fact *fact) {
    if (fact->index < 0 || fact->kind == FACT_NAMED) {
        return fact;
    }
    return intern(logic, (Fact){.kind = FACT_NAMED, .operands = {fact}, .name = name});
}

const Fact *fact_bind(Logic *logic, int variable, const Fact *fact) {
    return intern(logic, (Fact){.kind = FACT_EXISTS, .operands = {fact}, .number = variable});
}

bool fact_mentions(const Fact *fact, int variable) {
    for (int i = 0; i < fact->variable_count; i++) {
        if (fact->variables[i] == variable) {
            return true;
        }
    }
    return false;
}
