// Facts decided by automata, against brute force.
#include "support/testing.h"

#include "base/numbers.h"
#include "base/random.h"
#include "prove/logic/decide.h"

// Variables 0 and 1 are free, and the others are bound below BOUND.
enum { VARIABLES = 4, BOUND = 7, FREE_RANGE = 14 };

static const int bases[] = {2, 3, 10, FIBONACCI_NUMERATION};

static Linear random_linear(Logic *logic, Random *random, int variable_count) {
    Linear linear = linear_constant(random_between(random, -20, 20));
    for (int i = 0; i < 3; i++) {
        Linear variable =
            linear_variable(&logic->arena, (int)random_between(random, 0, variable_count - 1));
        linear = linear_add(&logic->arena, linear, random_between(random, -2, 2), variable);
    }
    return linear;
}

// A statement as it was drawn, before the logic simplified it.
typedef struct Statement {
    FactKind kind;
    Linear linear;
    int64_t number;
    uint8_t allowed[6];
    const struct Statement *operands[2];
    const Fact *fact;
} Statement;

static void draw_atom(Logic *logic, Random *random, int variable_count, Statement *atom) {
    atom->kind = (FactKind)random_between(random, FACT_AT_MOST, FACT_RESIDUE);
    atom->linear = random_linear(logic, random, variable_count);
    atom->number = random_between(random, 1, sizeof atom->allowed);
    for (int i = 0; i < atom->number; i++) {
        atom->allowed[i] = (uint8_t)random_between(random, 0, 1);
    }
    atom->fact = atom->kind == FACT_AT_MOST ? fact_at_most_zero(logic, atom->linear)
                 : atom->kind == FACT_EQUAL
                     ? fact_zero(logic, atom->linear)
                     : fact_residue(logic, atom->linear, atom->number, atom->allowed);
}

static const Statement *draw(Logic *logic, Random *random, int variable_count, int depth) {
    Statement *statement = arena_allocate(&logic->arena, 1, sizeof *statement);
    REQUIRE(statement);
    statement->kind = (FactKind)random_between(random, FACT_NOT, FACT_EXISTS);
    if (depth == 0 || (statement->kind == FACT_EXISTS && variable_count == VARIABLES)) {
        draw_atom(logic, random, variable_count, statement);
        return statement;
    }
    statement->operands[0] =
        draw(logic, random, variable_count + (statement->kind == FACT_EXISTS), depth - 1);
    const Fact *first = statement->operands[0]->fact;
    if (statement->kind == FACT_EXISTS) {
        Linear excess = linear_scale(&logic->arena, linear_variable(&logic->arena, variable_count),
                                     1, 1 - BOUND);
        statement->number = variable_count;
        statement->fact = fact_exists_one(logic, variable_count,
                                          fact_and(logic, first, fact_at_most_zero(logic, excess)));
    } else if (statement->kind == FACT_NOT) {
        statement->fact = fact_not(logic, first);
    } else {
        statement->operands[1] = draw(logic, random, variable_count, depth - 1);
        const Fact *second = statement->operands[1]->fact;
        statement->fact = statement->kind == FACT_AND ? fact_and(logic, first, second)
                                                      : fact_or(logic, first, second);
    }
    return statement;
}

static bool holds(const Statement *statement, int64_t *values) {
    int64_t sum = statement->linear.constant;
    for (int i = 0; i < statement->linear.count; i++) {
        sum += statement->linear.summands[i].coefficient *
               values[statement->linear.summands[i].variable];
    }
    switch (statement->kind) {
    case FACT_AT_MOST:
        return sum <= 0;
    case FACT_EQUAL:
        return sum == 0;
    case FACT_RESIDUE:
        return statement->allowed[floor_remainder(sum, statement->number)];
    case FACT_NOT:
        return !holds(statement->operands[0], values);
    case FACT_AND:
        return holds(statement->operands[0], values) && holds(statement->operands[1], values);
    case FACT_OR:
        return holds(statement->operands[0], values) || holds(statement->operands[1], values);
    default:
        for (int64_t value = 0; value < BOUND; value++) {
            values[statement->number] = value;
            if (holds(statement->operands[0], values)) {
                return true;
            }
        }
        return false;
    }
}

static const Fact *has_value(Logic *logic, int variable, int64_t value) {
    mpz_t number;
    mpz_init_set_si(number, value);
    const Fact *fact = fact_is_number(logic, variable, number);
    mpz_clear(number);
    return fact;
}

static void random_statements_agree_with_brute_force(void **unused) {
    (void)unused;
    Task task;
    task_init(&task);
    Random random = {1};
    int true_count = 0;
    for (int round = 0; round < 400; round++) {
        Logic logic;
        logic_init(&logic, &task, bases[round % COUNT_OF(bases)]);
        const Statement *statement = draw(&logic, &random, 2, logic.base == 2 ? 4 : 2);
        for (int point = 0; point < 12; point++) {
            int64_t most = point < 8 ? FREE_RANGE : 5000;
            int64_t values[VARIABLES] = {random_between(&random, 0, most),
                                         random_between(&random, 0, most)};
            const Fact *here =
                fact_and(&logic, has_value(&logic, 0, values[0]), has_value(&logic, 1, values[1]));
            bool decided = !fact_is_impossible(&logic, fact_and(&logic, here, statement->fact));
            SUCCEEDS(&task, !task_failed(&task));
            assert_int_equal(decided, holds(statement, values));
            true_count += decided;
        }
        logic_free(&logic);
    }
    assert_in_range(true_count, 1000, 3800);
    assert_int_equal(task.account.memory_used, 0);
}

// The witness has more digits than the number that it is found for.
static void a_quantifier_reaches_beyond_the_free_variables(void **unused) {
    (void)unused;
    for (int i = 0; i < COUNT_OF(bases); i++) {
        Task task;
        task_init(&task);
        Logic logic;
        logic_init(&logic, &task, bases[i]);
        Linear larger = linear_scale(&logic.arena, linear_variable(&logic.arena, 0), 5, 100);
        const Fact *equal = fact_zero(
            &logic, linear_subtract(&logic.arena, linear_variable(&logic.arena, 1), larger));
        assert_true(
            fact_is_impossible(&logic, fact_not(&logic, fact_exists_one(&logic, 1, equal))));
        assert_false(
            fact_is_impossible(&logic, fact_not(&logic, fact_exists_one(&logic, 0, equal))));
        logic_free(&logic);
    }
}

// The least x with 7 x >= 3 y + c for some y is c / 7, rounded up.
static void the_least_solution_is_exact_for_large_constants(void **unused) {
    (void)unused;
    Random random = {2};
    mpz_t least;
    mpz_init(least);
    for (int round = 0; round < 60; round++) {
        Task task;
        task_init(&task);
        Logic logic;
        logic_init(&logic, &task, bases[round % COUNT_OF(bases)]);
        int64_t constant = random_between(
            &random, 1, logic.base == FIBONACCI_NUMERATION ? 300 : INT64_C(1) << round);
        Linear shortfall =
            linear_scale(&logic.arena, linear_variable(&logic.arena, 1), 3, constant);
        shortfall = linear_add(&logic.arena, shortfall, -7, linear_variable(&logic.arena, 0));
        SUCCEEDS(&task, fact_least(&logic, fact_at_most_zero(&logic, shortfall), 0, least));
        assert_int_equal(mpz_get_si(least), (constant + 6) / 7);
        logic_free(&logic);
    }
    mpz_clear(least);
}

static void nothing_is_impossible_after_a_failure(void **unused) {
    (void)unused;
    Task task;
    task_init(&task);
    Logic logic;
    logic_init(&logic, &task, 2);
    Linear huge = linear_scale(&logic.arena, linear_variable(&logic.arena, 0), INT64_MAX / 4, 0);
    assert_true(fact_is_impossible(&logic, logic.no));
    linear_scale(&logic.arena, huge, 8, 0);
    assert_int_equal(task.error.failure, FAILURE_LIMIT);
    assert_false(fact_is_impossible(&logic, logic.no));
    logic_free(&logic);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_statements_agree_with_brute_force),
        cmocka_unit_test(a_quantifier_reaches_beyond_the_free_variables),
        cmocka_unit_test(the_least_solution_is_exact_for_large_constants),
        cmocka_unit_test(nothing_is_impossible_after_a_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
