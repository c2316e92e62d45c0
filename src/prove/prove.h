// Proves a claim for every position of a game, or finds where it breaks.
#pragma once

#include "rules/claim.h"

typedef enum {
    PROOF_DECLINED, // no method applies, or none finished
    PROOF_BROKEN,   // the step fails at `counterexample`, so the claim is wrong there or after it
    PROOF_COMPLETE,
} ProofResult;

// Its texts and values are in the arena given to prove_claim.
typedef struct {
    ProofResult result;
    const char *method;      // a few words, such as "automata in base 2"
    const char *explanation; // the argument in a few lines; or why it was declined
    // For PROOF_BROKEN: the WIDTH_EXACT position of least rank at which an obligation fails, and a
    // value for each parameter that was left as a variable (indexed as Game.parameters).
    Position counterexample;
    const Value *counterexample_parameters;
    // The claim itself is wrong there: the step fails for certain, and at no position of lower
    // rank.
    bool refuted;
    bool smallest;  // with `refuted`: it is the first by its largest variable, then by each in turn
    bool has_truth; // with `refuted`: `truth` is the position's real measure, as a number
    Value truth;
} Proof;

typedef struct {
    Text *certificate; // receives the base-2 obligations as a MONA program, or nothing; or NULL
    int64_t effort;    // the steps that it may take in all; 0 for about two seconds' worth
} ProofOptions;

// The machine may have either width. A parameter of the rules that has no value in it is a
// variable: the proof covers its whole domain. Passing the prover's own caps gives PROOF_DECLINED.
bool prove_claim(Machine *machine, const Claim *claim, const ProofOptions *options, Arena *arena,
                 Proof *proof);

// Compares a formula with a claim that is known to be true, at all positions. The formula gives
// the same measure or, as a condition, says where the outcome is `outcome`.
bool prove_agreement(Machine *machine, const Formula *formula, bool condition, Outcome outcome,
                     const Claim *known, Arena *arena, Proof *proof);

// Visits moves from one state of a WIDTH_EXACT machine to positions whose claimed measure is
// `target` (for a split, the xor of the parts), by solving for them. The measure is the opponent's:
// an outcome or a margin is reversed after `again`, and the move's score is taken off a margin.
// Only `parts`, `part_count` and `again` of each move are set. FLOW_CONTINUE means that there are
// no more; FLOW_STOP that the visitor stopped it, or that there may be more.
Flow prove_moves_to(Machine *machine, const Claim *claim, const Value *state, int turn,
                    Value target, MoveVisitor visit, void *data);
