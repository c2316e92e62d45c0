// Finds one condition that tells two sets of rows apart. Nearly every candidate fails within a few
// rows, and many are tried side by side, so a search can afford millions.
#include "base/numbers.h"
#include "pattern/formula/linear.h"

enum {
    ROWS_AT_ONCE = 4,     // of each kind, between two looks at whether any candidate is left
    SCREENING_ROWS = 24,  // of each kind, before the candidates that are left are tried alone
    TELLING_BITS = 24,    // with less to explain, a wide search would find only coincidences
    TELLING_ROWS = 4,     // likewise with fewer of either kind
    PAIRS_A_JOIN = 16,    // a predicate takes about as long to join as so many pairs to compare
    JOINED_BLOCKS = 4,    // the cheaper of two joined predicates is in these
    JOIN_SLOTS = 1 << 13, // well above the number of those
    LINE_ATOMS = 48,
    LINE_BITS = 4, // that each symbol of a line must explain, since a line bends to any few rows
};

typedef struct {
    const Goal *goal;
    const Bank *bank;
    Task *task;
    Rows yes;
    Rows no;
    Condition best; // its cost is the bound
} Separator;

static void keep(Separator *separator, Condition condition) {
    separator->best = condition.cost < separator->best.cost ? condition : separator->best;
}

static void try_terms(Separator *separator, const Term *left, const Term *right) {
    if (condition_least_cost(left, right) < separator->best.cost) {
        keep(separator,
             condition_separating(left, right, separator->yes, separator->no, separator->task));
    }
}

// The row at a place of the list, which wraps round at its end.
static int32_t row_at(Rows rows, int32_t place) {
    return rows.items[place < rows.count ? place : place % rows.count];
}

// The predicates of a block that are true on one set of rows and false on the other.
WIDE_LOOPS static Truths screen_block(const Separator *separator, int block) {
    const Truths *truths = predicates_block(separator->goal->predicates, block);
    const Truths *first = &truths[separator->yes.items[0]];
    int32_t longer = (int32_t)larger(separator->yes.count, separator->no.count);
    Truths left;
    for (int word = 0; word < BLOCK_WORDS; word++) {
        left.words[word] = UINT64_MAX;
    }
    int32_t done = 0;
    for (uint64_t any = 1; any && done < longer; done += ROWS_AT_ONCE) {
        for (int32_t i = done; i < done + ROWS_AT_ONCE; i++) {
            const uint64_t *yes =
                truths[separator->yes.items[smaller(i, separator->yes.count - 1)]].words;
            const uint64_t *no =
                truths[separator->no.items[smaller(i, separator->no.count - 1)]].words;
            for (int word = 0; word < BLOCK_WORDS; word++) {
                left.words[word] &= ~(yes[word] ^ first->words[word]) & (yes[word] ^ no[word]);
            }
        }
        any = 0;
        for (int word = 0; word < BLOCK_WORDS; word++) {
            any |= left.words[word];
        }
    }
    task_spend(separator->task, 1 + done / 2);
    return left;
}

static void try_predicates(Separator *separator, int most) {
    const Predicates *predicates = separator->goal->predicates;
    const Term *terms = separator->bank->terms;
    for (int block = 0; block < predicates_blocks(predicates, most); block++) {
        const Predicate *items = predicates->items + (int64_t)block * PREDICATE_BLOCK;
        if (terms[items->left].rank + terms[items->right].rank > separator->best.cost) {
            break;
        }
        Truths left = screen_block(separator, block);
        for (int word = 0; word < BLOCK_WORDS; word++) {
            for (uint64_t rest = left.words[word]; rest; rest &= rest - 1) {
                const Predicate *predicate = &items[64 * word + __builtin_ctzll(rest)];
                try_terms(separator, &terms[predicate->left], &terms[predicate->right]);
            }
        }
    }
}

// Any set of a term's values, as in `n % 7 in [0, 2]`.
static void try_sets(Separator *separator, int most) {
    const Bank *bank = separator->bank;
    for (int i = bank->constant_count;
         i < smaller(bank->constant_count + (int64_t)most, bank->count) &&
         bank->terms[i].rank < separator->best.cost;
         i++) {
        try_terms(separator, &bank->terms[i], bank->terms);
    }
}

// The least and greatest difference between one term and each of a chunk.
typedef struct {
    int16_t low[TERM_CHUNK];
    int16_t high[TERM_CHUNK];
} Spans;

static inline __attribute__((always_inline)) void
widen(Spans *restrict spans, const Bank *bank, Rows rows, int32_t done, int one, int chunk) {
    const int16_t *values[ROWS_AT_ONCE];
    int16_t ones[ROWS_AT_ONCE];
    for (int i = 0; i < ROWS_AT_ONCE; i++) {
        values[i] = bank_row(bank, row_at(rows, done + i)) + chunk;
        ones[i] = values[i][one - chunk];
    }
    for (int term = 0; term < TERM_CHUNK; term++) {
        int16_t low = spans->low[term];
        int16_t high = spans->high[term];
#pragma GCC unroll 4
        for (int i = 0; i < ROWS_AT_ONCE; i++) {
            int16_t difference = (int16_t)(values[i][term] - ones[i]);
            low = (int16_t)(difference < low ? difference : low);
            high = (int16_t)(difference > high ? difference : high);
        }
        spans->low[term] = low;
        spans->high[term] = high;
    }
}

// Marks the pairs whose spans lie apart, or of which just one is a point.
static inline __attribute__((always_inline)) bool
mark_hopeful(const Spans *restrict yes, const Spans *restrict no, int16_t *restrict hopeful) {
    int16_t any = 0;
    for (int term = 0; term < TERM_CHUNK; term++) {
        hopeful[term] =
            (int16_t)((yes->high[term] < no->low[term]) | (no->high[term] < yes->low[term]) |
                      ((yes->low[term] == yes->high[term]) ^ (no->low[term] == no->high[term])));
        any = (int16_t)(any | hopeful[term]);
    }
    return any;
}

WIDE_LOOPS static void try_chunk(Separator *separator, int one, int chunk) {
    const Bank *bank = separator->bank;
    Spans spans[2];
    for (int term = 0; term < TERM_CHUNK; term++) {
        spans[0].low[term] = spans[1].low[term] = INT16_MAX;
        spans[0].high[term] = spans[1].high[term] = INT16_MIN;
    }
    int16_t hopeful[TERM_CHUNK];
    for (int32_t done = 0; done < SCREENING_ROWS; done += ROWS_AT_ONCE) {
        widen(&spans[0], bank, separator->yes, done, one, chunk);
        widen(&spans[1], bank, separator->no, done, one, chunk);
        task_spend(separator->task, 2);
        if (done > 0 && !mark_hopeful(&spans[0], &spans[1], hopeful)) {
            return;
        }
    }
    for (int term = 0; term < TERM_CHUNK && chunk + term < bank->count; term++) {
        if (hopeful[term]) {
            bool constant = one < bank->constant_count;
            try_terms(separator, &bank->terms[constant ? chunk + term : one],
                      &bank->terms[constant ? one : chunk + term]);
        }
    }
}

static void try_pairs(Separator *separator, int64_t pairs) {
    const Bank *bank = separator->bank;
    const Term *terms = bank->terms;
    for (int one = 0; one < bank->count && task_charge(separator->task, 1); one++) {
        int start = (int)larger(one + 1, bank->constant_count);
        int64_t end =
            smaller(bank->count, bank->constant_count + pairs / (start - bank->constant_count + 1));
        if (start >= end) {
            break;
        }
        // The buckets of a term alone already reach the small constants.
        bool repeats = one > 0 && one < bank->constant_count && terms[one].number < BUCKETS / 2;
        for (int chunk = start; !repeats && chunk < end &&
                                terms[one].rank + terms[chunk].rank + 1 < separator->best.cost;
             chunk += TERM_CHUNK) {
            try_chunk(separator, one, chunk);
        }
    }
}

// Turns a square of bits about its diagonal.
static void transpose(uint64_t bits[64]) {
    uint64_t mask = UINT32_MAX;
    for (int half = 32; half > 0; half /= 2, mask ^= mask << half) {
        for (int i = 0; i < 64; i = (i + half + 1) & ~half) {
            uint64_t moved = (bits[i] >> half ^ bits[i + half]) & mask;
            bits[i] ^= moved << half;
            bits[i + half] ^= moved;
        }
    }
}

static void try_join(Separator *separator, int first, int second) {
    Condition parts[2] = {predicate_condition(separator->goal->predicates, first),
                          predicate_condition(separator->goal->predicates, second)};
    if (parts[0].cost + parts[1].cost + 3 >= separator->best.cost) {
        return;
    }
    int32_t row = separator->yes.items[0];
    bool agree = condition_holds(&parts[0], row) == condition_holds(&parts[1], row);
    for (int32_t i = 0; i < separator->yes.count + separator->no.count; i++) {
        bool yes = i < separator->yes.count;
        row = yes ? separator->yes.items[i] : separator->no.items[i - separator->yes.count];
        task_spend(separator->task, i % 4 == 0);
        if ((condition_holds(&parts[0], row) == condition_holds(&parts[1], row)) !=
            (agree == yes)) {
            return;
        }
    }
    Workshop *workshop = &separator->goal->bank->workshop;
    const Term *left = condition_term(workshop, parts[0]);
    const Term *right = condition_term(workshop, parts[1]);
    if (left && right) {
        try_terms(separator, left, right);
    }
}

typedef struct {
    uint64_t signature; // 0 in a free slot
    int predicate;
} Slot;

static Slot *find_slot(Slot *slots, uint64_t signature) {
    uint64_t place = signature * UINT64_C(0x9E3779B97F4A7C15) >> 40;
    while (slots[place % JOIN_SLOTS].signature &&
           slots[place % JOIN_SLOTS].signature != signature) {
        place++;
    }
    return &slots[place % JOIN_SLOTS];
}

// Two predicates that agree on one set of rows and differ on the other. A predicate's signature
// says on which of 32 rows of each set it differs from the first, and gives that of its partner.
static void try_joins(Separator *separator, int most) {
    const Predicates *predicates = separator->goal->predicates;
    ArenaMark mark = arena_mark(separator->goal->scratch);
    Slot *slots = arena_allocate(separator->goal->scratch, JOIN_SLOTS, sizeof *slots);
    int words = predicates_blocks(predicates, most) * BLOCK_WORDS;
    for (int word = 0; slots && word < words && task_charge(separator->task, 40); word++) {
        const Truths *truths = predicates_block(predicates, word / BLOCK_WORDS);
        uint64_t bits[64];
        for (int i = 0; i < 64; i++) {
            bits[i] = truths[row_at(i < 32 ? separator->yes : separator->no, i % 32)]
                          .words[word % BLOCK_WORDS] ^
                      truths[separator->yes.items[0]].words[word % BLOCK_WORDS];
        }
        transpose(bits);
        for (int i = 0; i < 64; i++) {
            const Slot *partner = find_slot(slots, bits[i] ^ ~(uint64_t)UINT32_MAX);
            if (bits[i] && partner->signature) {
                try_join(separator, partner->predicate, 64 * word + i);
            }
            Slot *own = word < JOINED_BLOCKS * BLOCK_WORDS ? find_slot(slots, bits[i]) : NULL;
            if (own && !own->signature) {
                *own = (Slot){bits[i], 64 * word + i};
            }
        }
    }
    arena_release(separator->goal->scratch, mark);
}

// The moduli, where 0 stands for none, each with the part of the atoms that it is tried on.
static const struct {
    int modulus;
    int part;
} congruences[] = {{0, 1}, {2, 1}, {3, 8}, {5, 64}, {7, 64}};

static void try_forms(Separator *separator, int atoms) {
    for (int i = 0; i < COUNT_OF(congruences); i++) {
        int modulus = congruences[i].modulus;
        for (int negated = 0; negated < (modulus == 2 ? 1 : 2); negated++) {
            Rows same = negated ? separator->no : separator->yes;
            Rows others = negated ? separator->yes : separator->no;
            Condition found =
                congruence_separate(separator->goal, same, others, modulus,
                                    atoms / congruences[i].part, separator->best.cost);
            keep(separator, negated ? condition_negated(found) : found);
        }
    }
    // The fewer the atoms, the surer the fit. The variables come first.
    int widths[] = {bank_start_of_rank(separator->bank, 2) - separator->bank->constant_count,
                    LINE_ATOMS};
    for (int i = 0; i < COUNT_OF(widths) && !separator->best.left; i++) {
        if (widths[i] > 1 && widths[i] <= atoms) {
            Condition line =
                linear_separate(separator->goal, separator->yes, separator->no, widths[i]);
            double bits =
                goal_information(separator->goal, separator->yes.count, separator->no.count);
            keep(separator, bits >= (double)LINE_BITS * line.cost ? line : NO_CONDITION);
        }
    }
}

Condition goal_separate(const Goal *goal, Rows yes, Rows no, Reach reach, int bound) {
    Separator separator = {goal, goal->bank, bank_task(goal->bank), yes, no, {.cost = bound}};
    try_predicates(&separator, reach.predicates);
    try_sets(&separator, reach.terms);
    double bits = goal_information(goal, yes.count, no.count);
    if (bits >= TELLING_BITS && smaller(yes.count, no.count) >= TELLING_ROWS) {
        // So many candidates are tried that one fits by chance unless it is much shorter than the
        // rows that it explains.
        keep(&separator, (Condition){.cost = separator.best.left ? NO_COST : (int)(2 * bits / 3)});
        if (reach.pairs > 0) {
            try_pairs(&separator, reach.pairs);
            try_joins(&separator, (int)smaller(reach.predicates, reach.pairs / PAIRS_A_JOIN));
        }
        if (reach.atoms > 0) {
            try_forms(&separator, reach.atoms);
        }
    }
    return separator.best.left ? separator.best : NO_CONDITION;
}
