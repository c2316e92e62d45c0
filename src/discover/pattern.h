// A pattern is a claim with what it rests on.
#pragma once

#include "rules/claim.h"

// From the strongest to the weakest.
typedef enum { BASIS_COMPUTED, BASIS_PROVED, BASIS_CONJECTURED, BASIS_UNKNOWN } Basis;

// "computed", "proved", "conjectured" or "unknown".
const char *basis_name(Basis basis);

static inline Basis basis_weaker(Basis first, Basis second) {
    return first > second ? first : second;
}

static inline bool basis_is_certain(Basis basis) {
    return basis <= BASIS_PROVED;
}

typedef struct {
    Basis basis;             // BASIS_UNKNOWN where none was found, and then `claim` is empty
    Claim claim;             // holds on the whole domain, for all values of unset parameters
    const char *method;      // a few words on how it was proved, or else found
    const char *checked;     // the positions that it was compared with, such as "n = 0..100,000"
    const char *explanation; // why it holds, or why it is not proved; a few lines
    // With no pattern: an error of the rules that kept one from being found, or NULL. It arose at a
    // position that nobody asked about, so it is the user's only if the pattern itself was asked
    // for.
    const Error *fault;
} Pattern;
