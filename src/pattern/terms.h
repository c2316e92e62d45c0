// Enumerates terms over the words from the cheapest up, and keeps one for each vector of values on
// the examples.
#pragma once

#include "pattern/vocabulary.h"

typedef enum {
    TERM_WORD,
    TERM_CONSTANT,
    // On two terms.
    TERM_ADD,
    TERM_SUBTRACT,
    TERM_XOR,
    TERM_MIN,
    TERM_MAX,
    TERM_DISTANCE,
    TERM_REMAINDER,
    TERM_DIVIDE,
    TERM_MULTIPLY,
    TERM_AND,
    TERM_OR,
    TERM_SHIFT,
    TERM_GCD,
    // On one.
    TERM_CTZ,
    TERM_POPCOUNT,
    TERM_LOWEST_BIT,
    TERM_BIT_LENGTH,
    TERM_ISQRT,
    TERM_GOLDEN, // times the golden ratio, rounded down
    TERM_KINDS,
    FIRST_BINARY_TERM = TERM_ADD,
    FIRST_UNARY_TERM = TERM_CTZ,
} TermKind;

// People add and compare like with like, so mixing these costs extra.
typedef enum {
    SORT_AMOUNT,  // a size or count, and what is linear in those
    SORT_RESIDUE, // a remainder
    SORT_BITS,    // the result of a bit operator
    SORT_TRUTH,   // a word that is a condition
} Sort;

typedef struct {
    TermKind kind;
    int left; // a term; for TERM_WORD a word, and for TERM_CONSTANT the number
    int right;
    int cost;
    bool fixed; // it depends only on parameters
    Sort sort;
    uint64_t sources; // a bit for each variable or aggregate in it
    const int32_t *values;
} Term;

// Each has the operators of those before it.
typedef enum {
    OPERATORS_LINEAR, // what the prover is surest to state
    OPERATORS_USUAL,  // also a division by a parameter
    OPERATORS_EXOTIC, // also products, bits and number theory
} Operators;

typedef struct {
    Operators operators;
    int most_word_cost;
    int most_terms;
} Grammar;

// Term 0 is the constant 0, and the other constants follow it. The rest ascend by cost.
typedef struct {
    const Vocabulary *vocabulary;
    Grammar grammar;
    int64_t row_count;
    int constant_count;
    VECTOR(Term) terms;
    KeySet fingerprints;
    Arena arena;
    int32_t *spare; // the values of the term being tried
} Bank;

// Whether or not it succeeds, end with bank_free.
bool bank_build(Bank *bank, Vocabulary *vocabulary, const Dataset *examples, Grammar grammar);

void bank_free(Bank *bank);

// How unnatural it is to compare or combine two terms: for differing in sort, and for using one
// variable twice. That keeps short coincidences from beating what a person would write.
int term_mismatch(const Term *left, const Term *right);

// What it costs to apply an operator to two terms, beyond theirs; 0 where the grammar forbids it.
int bank_operator_cost(const Bank *bank, TermKind kind, const Term *left, const Term *right);

// The operands may be UNDEFINED, and so may the result.
int32_t term_apply(TermKind kind, int32_t left, int32_t right);

// The term need not be in the bank, but its operands are. The tree shares the vocabulary's words.
const Node *term_expression(const Bank *bank, const Term *term, Arena *arena);

// The same for the term plus a number.
const Node *term_plus(const Bank *bank, const Term *term, int offset, Arena *arena);

// m where the term is a remainder by the constant m, and otherwise 0.
int term_modulus(const Bank *bank, const Term *term);
