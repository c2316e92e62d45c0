#include "prove/logic/atoms.h"

#include "base/numbers.h"

enum { LARGEST_WEIGHT = 1 << 16 };

// A sum of multiples of variables, compared with `bound`. Memory holds the sum for the digits so
// far; in Fibonacci numeration also, second, the sum for those digits with a zero after them.
typedef struct {
    const Fact *atom;
    int base;
    int64_t bound;
    int64_t gains;  // the positive coefficients, added up
    int64_t losses; // the magnitudes of the negative ones
} Comparison;

// Sums that no further digits can bring back to the bound.
static const Memory ABOVE = {INT64_MAX, 0};
static const Memory BELOW = {INT64_MIN, 0};

// With j digits to come, the outcome turns on how the sum compares with some threshold in the
// window from `gains` below to `losses` above bound / base^j. So a sum between windows behaves as
// the start of the next one, and can never meet the bound exactly.
static Memory step_in_base(const void *data, Memory memory, int64_t digits) {
    const Comparison *comparison = data;
    int64_t sum = 0;
    if (__builtin_mul_overflow(memory.first, comparison->base, &sum) ||
        __builtin_add_overflow(sum, digits, &sum)) {
        return memory.first > 0 ? ABOVE : BELOW;
    }
    int64_t next_window = INT64_MAX;
    for (int64_t middle = comparison->bound;; middle = floor_divide(middle, comparison->base)) {
        if (sum < middle - comparison->gains) {
            next_window = smaller(next_window, middle - comparison->gains);
        } else if (sum <= middle + comparison->losses) {
            return (Memory){sum, 0};
        }
        if (middle == 0 || middle == -1) {
            return comparison->atom->kind == FACT_EQUAL ? ABOVE : (Memory){next_window, 0};
        }
    }
}

// A digit multiplies each number by the golden ratio, give or take less than 1.62. So a sum whose
// magnitude passes three times the weight of all coefficients only grows.
static Memory step_in_fibonacci(const void *data, Memory memory, int64_t digits) {
    const Comparison *comparison = data;
    if (memory.first == ABOVE.first || memory.first == BELOW.first) {
        return memory;
    }
    int64_t sum = memory.second + digits;
    int64_t escape = 3 * (comparison->gains + comparison->losses);
    if (sum > larger(escape, comparison->bound) || sum < smaller(-escape, comparison->bound)) {
        return sum > 0 ? ABOVE : BELOW;
    }
    return (Memory){sum, memory.first + memory.second + 2 * digits};
}

static bool compares(const void *data, Memory memory) {
    const Comparison *comparison = data;
    return comparison->atom->kind == FACT_EQUAL ? memory.first == comparison->bound
                                                : memory.first <= comparison->bound;
}

static Memory step_residue(const void *data, Memory memory, int64_t digits) {
    const Comparison *comparison = data;
    int64_t modulus = comparison->atom->number;
    if (comparison->base != FIBONACCI_NUMERATION) {
        return (Memory){floor_remainder(memory.first * comparison->base + digits, modulus), 0};
    }
    return (Memory){floor_remainder(memory.second + digits, modulus),
                    floor_remainder(memory.first + memory.second + 2 * digits, modulus)};
}

static bool has_residue(const void *data, Memory memory) {
    return ((const Comparison *)data)->atom->allowed[memory.first];
}

static Memory step_table(const void *data, Memory memory, int64_t symbol) {
    const DigitAutomaton *table = ((const Comparison *)data)->atom->table;
    return (Memory){table->next[memory.first * table->symbol_count + symbol], 0};
}

static bool has_output(const void *data, Memory memory) {
    const Fact *atom = ((const Comparison *)data)->atom;
    return atom->table->output[memory.first] == atom->number;
}

// Whether the number of states, which grows with the constants, is within reason.
static bool is_small(const Comparison *comparison) {
    int64_t weight = larger(comparison->gains + comparison->losses, 1);
    if (comparison->base != FIBONACCI_NUMERATION || comparison->atom->kind == FACT_TABLE) {
        return true;
    }
    int64_t span = comparison->atom->kind == FACT_RESIDUE
                       ? comparison->atom->number * comparison->atom->number / weight
                       : (int64_t)magnitude(comparison->bound) + 6 * weight;
    return span < 4 * LARGEST_WEIGHT / weight;
}

const Automaton *atom_automaton(Logic *logic, const Fact *atom) {
    Comparison comparison = {atom, logic->base, -atom->linear.constant, 0, 0};
    int64_t *weights = arena_allocate(&logic->arena, atom->linear.count, sizeof *weights);
    if (!weights) {
        return NULL;
    }
    bool small = true;
    for (int i = 0; i < atom->linear.count && small; i++) {
        weights[i] = atom->linear.summands[i].coefficient;
        *(weights[i] > 0 ? &comparison.gains : &comparison.losses) +=
            (int64_t)magnitude(weights[i]);
        small = magnitude(weights[i]) <= LARGEST_WEIGHT;
    }
    if (!small || !is_small(&comparison)) {
        (void)task_unable(logic->task, "a constant is too large for automata");
        return NULL;
    }
    Reader reader = {logic_radix(logic), atom->linear.count, atom->variables, weights,
                     step_in_base,       compares,           &comparison};
    if (atom->kind == FACT_TABLE) {
        reader.step = step_table;
        reader.accepts = has_output;
    } else if (atom->kind == FACT_RESIDUE) {
        reader.step = step_residue;
        reader.accepts = has_residue;
    } else if (logic->base == FIBONACCI_NUMERATION) {
        reader.step = step_in_fibonacci;
    }
    return automaton_from_reader(&logic->arena, &reader);
}

// Memory counts the ones in a row, and stays at two.
static Memory step_ones(const void *data, Memory memory, int64_t digit) {
    (void)data;
    return (Memory){memory.first == 2 ? 2 : digit * (memory.first + 1), 0};
}

static bool has_no_two_ones(const void *data, Memory memory) {
    (void)data;
    return memory.first < 2;
}

const Automaton *zeckendorf_automaton(Logic *logic, int32_t variable) {
    int64_t weight = 1;
    return automaton_from_reader(
        &logic->arena, &(Reader){2, 1, &variable, &weight, step_ones, has_no_two_ones, NULL});
}
