// What the files of the splitter share.
#pragma once

#include "heap/splitting/splitter.h"

enum {
    VERIFIED_BLOCK = 8 * WIDE_BYTES, // heaps that are verified together
    LONGEST_CHUNK = 32 * VERIFIED_BLOCK,
    MOST_VERIFIERS = 4,
};

typedef struct Guesser Guesser;
typedef struct Verifier Verifier;

struct Splitter {
    const Vectors *vectors;
    const Shape *shape;
    Table *table;
    Task *task;
    int threads;
    Integers splitting_amounts;
    int64_t single_count; // of the amounts that leave one heap, or ENDLESS

    // What is known of the heaps 1..studied-1.
    int64_t studied;
    Integers census;
    SparseSpace space;
    bool sparse;       // the rare heaps are few enough to be of use
    Integers rare;     // ascending; only while `sparse`
    int64_t chosen_at; // `studied` and the number of rare heaps when the space was chosen
    int64_t rare_when_chosen;

    // The values of heaps mirror_count down to 1, so that both parts of a split are read one way.
    uint16_t *mirror;
    int64_t mirror_count;

    int64_t marked_splits; // how many splits exact_extend marks before it looks for single values
    Guesser *guesser;
    Verifier *verifiers[MOST_VERIFIERS];
};

static inline uint16_t *splitter_values(const Splitter *splitter) {
    return splitter->table->cells;
}

// A power of two above every studied value, and at least 16.
int64_t splitter_value_bound(const Splitter *splitter);

// ---- exact.c ----

bool mirror_update(Splitter *splitter);

// The least part of first..last that is the smaller one in a split of `rest` with the value
// `target`; or 0.
int64_t find_split(const Splitter *splitter, int64_t rest, int64_t first, int64_t last,
                   uint32_t target);

// Whether a move from n that does not split has the value.
bool has_single_option(const Splitter *splitter, int64_t n, uint32_t value);

// Marks the value of each split of n with a rare part.
void mark_rare_splits(const Splitter *splitter, int64_t n, uint8_t *seen);

// Appends values one by one and lists the rare ones, up to `end`. It stops after a value that is
// not below splitter_value_bound.
bool exact_extend(Splitter *splitter, int64_t end);

// ---- guess.c ----

// Prepares to guess from the end of the table on.
bool guesser_prepare(Splitter *splitter);

// Writes into the cells from `first` to `end` the least common value that is not an option, going
// on where it last stopped. Returns where it stopped, which is earlier if the next value is not
// below splitter_value_bound.
int64_t guesser_run(Splitter *splitter, int64_t first, int64_t end);

// Roughly the nanoseconds that a guess takes.
double guesser_cost(const Splitter *splitter);

void guesser_destroy(Guesser *guesser);

// ---- verify.c ----

bool verifier_prepare(Splitter *splitter, Verifier **verifier);

// The first guessed heap of first..end-1 that lacks an option of some smaller value, or else `end`.
// There are at most LONGEST_CHUNK. It reads no cell from `end` on and changes only the verifier,
// so it can run on any thread.
int64_t verifier_run(const Splitter *splitter, Verifier *verifier, int64_t first, int64_t end);

void verifier_destroy(Verifier *verifier);

// ---- pipeline.c ----

// Guesses and verifies, and appends the values up to `end` or up to the first that was not guessed
// right.
bool pipeline_extend(Splitter *splitter, int64_t end);
