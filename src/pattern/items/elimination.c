// Solves for the worths of items by Gaussian elimination over a prime field. Each row of a tally is
// an equation: how often it has each kind of item, and its result. For an outcome, only the rows of
// one outcome are equations, with the result 0, and no other row may follow from them.
#include "pattern/items/items.h"

enum {
    LARGE_PRIME = 2147483647, // stands for the integers; small fractions are recovered from it
    LARGEST_DENOMINATOR = 24,
    LARGEST_WORTH = 1 << 16,
    LEAST_CONFIRMING = 16, // rows that the others must have predicted
    LEAST_SUPPORT = 3,     // equations that mention an item, before its worth is believed
    CONSTANT = 0,          // the column of an item that every row has once; kinds follow it
    COLUMNS = MOST_KINDS + 1,
    PRODUCTS_A_STEP = 8,
};

typedef struct {
    int64_t factors[COLUMNS];
    int64_t result; // modulo 2, each bit is an equation of its own
} Equation;

// In reduced echelon form. An equation is solved for its last column, so the smallest items are the
// ones that stay free.
typedef struct {
    Task *task;
    const Tally *tally;
    bool outcomes;
    Outcome level;
    int64_t prime;
    bool has_constant;
    int width; // the columns in use so far
    Equation solved[COLUMNS];
    bool is_pivot[COLUMNS];
    int support[COLUMNS];
    int64_t row_count; // those that were taken
    int64_t confirming;
} System;

static int64_t reduced(const System *system, int64_t number) {
    int64_t rest = system->prime == LARGE_PRIME ? number % LARGE_PRIME : number % system->prime;
    return rest < 0 ? rest + system->prime : rest;
}

static int64_t inverse(const System *system, int64_t number) {
    int64_t power = 1;
    for (int64_t exponent = system->prime - 2; exponent > 0; exponent /= 2) {
        power = exponent % 2 ? reduced(system, power * number) : power;
        number = reduced(system, number * number);
    }
    return power;
}

// Clears a pivot's column in an equation.
static void eliminate(const System *system, Equation *equation, int pivot) {
    const Equation *other = &system->solved[pivot];
    int64_t factor = equation->factors[pivot];
    for (int column = 0; column <= pivot; column++) {
        if (other->factors[column] != 0) {
            equation->factors[column] =
                reduced(system, equation->factors[column] - factor * other->factors[column]);
        }
    }
    equation->result = system->prime == 2
                           ? equation->result ^ other->result
                           : reduced(system, equation->result - factor * other->result);
    task_spend(system->task, 1 + pivot / (2 * PRODUCTS_A_STEP));
}

static void state_equation(const System *system, const TallyRow *row, Equation *equation) {
    int64_t result = system->outcomes ? 0 : row->result;
    *equation = (Equation){{[CONSTANT] = system->has_constant},
                           system->prime == 2 ? result : reduced(system, result)};
    for (int64_t i = row->start; i < row->start + row->count; i++) {
        int64_t *factor = &equation->factors[1 + system->tally->items.items[i]];
        *factor = *factor + 1 == system->prime ? 0 : *factor + 1;
    }
    task_spend(system->task, 3 + row->count / PRODUCTS_A_STEP);
}

// Leaves only free columns in an equation. Returns the last of them, or -1.
static int reduce(const System *system, Equation *equation) {
    int last = -1;
    for (int column = system->width - 1; column >= 0; column--) {
        if (equation->factors[column] != 0 && system->is_pivot[column]) {
            eliminate(system, equation, column);
        }
        last = last < 0 && equation->factors[column] != 0 ? column : last;
    }
    return last;
}

// Returns false where the row contradicts the others.
static bool add_equation(System *system, const TallyRow *row) {
    Equation equation;
    state_equation(system, row, &equation);
    for (int column = 0; column < system->width; column++) {
        system->support[column] += equation.factors[column] != 0;
    }
    int pivot = reduce(system, &equation);
    if (pivot < 0) {
        system->confirming++;
        return equation.result == 0;
    }
    int64_t scale = inverse(system, equation.factors[pivot]);
    for (int column = 0; column <= pivot; column++) {
        equation.factors[column] = reduced(system, equation.factors[column] * scale);
    }
    equation.result = scale == 1 ? equation.result : reduced(system, equation.result * scale);
    system->solved[pivot] = equation;
    system->is_pivot[pivot] = true;
    for (int column = pivot + 1; column < system->width; column++) {
        if (system->is_pivot[column] && system->solved[column].factors[pivot] != 0) {
            eliminate(system, &system->solved[column], pivot);
        }
    }
    return true;
}

static bool is_equation(const System *system, const TallyRow *row) {
    return !system->outcomes || row->result == system->level;
}

// Whether none of the other rows that were taken follows from the equations.
static bool others_differ(const System *system) {
    for (int64_t i = 0; i < system->row_count; i++) {
        const TallyRow *row = &system->tally->rows.items[i];
        Equation equation;
        if (!is_equation(system, row)) {
            state_equation(system, row, &equation);
            if (reduce(system, &equation) < 0) {
                return false;
            }
        }
    }
    return true;
}

// Takes the rows from the smallest up, so that most wrong readings fail while the system is small.
static bool is_solvable(System *system) {
    const Tally *tally = system->tally;
    int64_t equations = 0;
    for (int64_t check = LEAST_CONFIRMING; system->row_count < tally->rows.count;) {
        const TallyRow *row = &tally->rows.items[system->row_count];
        if (row->last_kind >= MOST_KINDS) {
            break;
        }
        system->row_count++;
        system->width = (int)row->last_kind + 2;
        equations += is_equation(system, row);
        if ((is_equation(system, row) && !add_equation(system, row)) ||
            (system->row_count == check && !others_differ(system))) {
            return false;
        }
        check *= system->row_count == check ? 2 : 1;
    }
    return system->confirming >= LEAST_CONFIRMING && others_differ(system) &&
           (!system->outcomes || system->row_count - equations >= LEAST_CONFIRMING);
}

typedef struct {
    int64_t worths[COLUMNS];
    bool known[COLUMNS];
} Solution;

// With outcomes modulo 2, each free item gets a bit of its own, as the first heap does whose Grundy
// value is no xor of earlier ones. Otherwise the free items are worth 0, but for `chosen`.
static void substitute(const System *system, int chosen, Solution *solution) {
    int bits = 0;
    for (int column = 0; column < system->width; column++) {
        const Equation *equation = &system->solved[column];
        int64_t *worth = &solution->worths[column];
        bool is_used = column != CONSTANT || system->has_constant;
        solution->known[column] = !is_used || system->support[column] >= LEAST_SUPPORT;
        *worth = system->is_pivot[column] ? equation->result : column == chosen;
        if (!system->is_pivot[column] && system->outcomes && system->prime == 2) {
            *worth = is_used && solution->known[column] && bits < 32 ? INT64_C(1) << bits++ : 0;
        }
        for (int other = 0; system->is_pivot[column] && other < column; other++) {
            int64_t factor = equation->factors[other];
            solution->known[column] &= factor == 0 || solution->known[other];
            *worth = system->prime == 2
                         ? *worth ^ factor * solution->worths[other]
                         : reduced(system, *worth - factor * solution->worths[other]);
        }
    }
}

// Whether no other row, of those whose items are known, has the sum that the equations have.
static bool tells_apart(const System *system, const Solution *solution) {
    const Tally *tally = system->tally;
    int64_t others = 0;
    for (const TallyRow *row = tally->rows.items; row < tally->rows.items + system->row_count;
         row++) {
        int64_t sum = solution->worths[CONSTANT];
        bool counts = !is_equation(system, row);
        for (int64_t i = row->start; counts && i < row->start + row->count; i++) {
            sum += solution->worths[1 + tally->items.items[i]];
            counts = solution->known[1 + tally->items.items[i]];
        }
        if (counts && reduced(system, sum) == 0) {
            return false;
        }
        others += counts;
    }
    return others >= LEAST_CONFIRMING;
}

// Turns residues of the large prime into the small integers that they stand for. Any multiple of a
// solution for outcomes is one too, so fractions are cleared there.
static bool to_integers(const System *system, Solution *solution) {
    for (int scale = 1; scale <= (system->outcomes ? LARGEST_DENOMINATOR : 1); scale++) {
        Solution scaled = *solution;
        bool small = true;
        for (int column = 0; small && column < system->width; column++) {
            int64_t worth = reduced(system, solution->worths[column] * scale);
            scaled.worths[column] = worth > LARGE_PRIME / 2 ? worth - LARGE_PRIME : worth;
            small = !solution->known[column] || magnitude(scaled.worths[column]) <= LARGEST_WORTH;
        }
        if (small) {
            *solution = scaled;
            return true;
        }
    }
    return false;
}

static bool find_solution(const System *system, Solution *solution) {
    bool chooses = system->outcomes && system->prime != 2;
    for (int chosen = chooses ? system->width - 1 : -1; chosen >= (chooses ? 0 : -1); chosen--) {
        if (chosen >= 0 && (system->is_pivot[chosen] || system->support[chosen] < LEAST_SUPPORT)) {
            continue;
        }
        substitute(system, chosen, solution);
        if ((!chooses || tells_apart(system, solution)) &&
            (system->prime != LARGE_PRIME || to_integers(system, solution))) {
            return true;
        }
    }
    return false;
}

static bool fill_table(const System *system, const Solution *solution, Worths *table) {
    int64_t constant = solution->worths[CONSTANT];
    table->join = system->prime == 2 ? JOIN_XOR : JOIN_SUM;
    table->modulus = system->prime == 2 || system->prime == LARGE_PRIME ? 0 : system->prime;
    table->relation = system->level == OUTCOME_LOSS ? OPERATION_EQUAL : OPERATION_UNEQUAL;
    table->constant = !system->outcomes || system->prime == 2 ? constant
                      : table->modulus > 0                    ? reduced(system, -constant)
                                                              : -constant;
    bool done = true;
    for (int column = 1; done && column < system->width; column++) {
        Entry entry = {.key = system->tally->keys.items[column - 1]};
        done = !solution->known[column] || worths_add(table, &entry, solution->worths[column]);
    }
    return done;
}

bool solve_worths(const Tally *tally, Measure measure, int64_t modulus, Outcome level,
                  Worths *table) {
    Task *task = table->entries.task;
    System *system = memory_allocate(task, 1, sizeof *system);
    bool done = system != NULL;
    // Each system is solved with a constant term first, since it has no solution without one if
    // that fails. A xor is then tried without, which reads better.
    for (int has_constant = 1; done && has_constant >= (modulus != 2); has_constant--) {
        *system = (System){task,
                           tally,
                           measure == MEASURE_OUTCOME,
                           level,
                           modulus > 0 ? modulus : LARGE_PRIME,
                           .has_constant = has_constant};
        Solution solution = {0};
        task_spend(task, sizeof *system / 512);
        if (!is_solvable(system) || !find_solution(system, &solution)) {
            break;
        }
        worths_free(table);
        done = fill_table(system, &solution, table);
    }
    memory_free(system);
    return done && task_charge(task, 1);
}
