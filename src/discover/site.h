// A site is a part of the `print` statements that needs the solver, and has one value for each
// input. In `print "Alice" if wins(range(N)) else "Bob"` it is `wins(range(N))`. A formula over the
// input for each site answers the problem without building any position.
#pragma once

#include "discover/reference.h"
#include "pattern/dataset.h"

typedef struct Site {
    const Node *node; // typed, as it first occurs, with the `let` clauses that it needs
    // Where the site is `wins`, `loses`, `draws`, `grundy` or `value` of one position: that
    // position, as in Layout.opening, and a bit for each Query that is asked of it. Otherwise NULL
    // and 0.
    const Node *const *opening;
    unsigned queries;
    // Where its value is no number: the different values so far. A result is an index of these.
    Arena *arena;
    VECTOR(Value) classes;
    bool has_too_many_classes;
} Site;

typedef struct {
    const Node *node;
    int site;
} Occurrence;

typedef struct {
    VECTOR(Site) sites;
    VECTOR(Occurrence) occurrences;
    // Every query lies in a site. One that runs in a loop of the statement itself does not, as in
    // `print wins(x) for x in A`.
    bool is_complete;
    bool has_loops; // some site, or query outside one, asks about many positions
} Sites;

// The sites last as long as the arena. Whether or not it succeeds, end with sites_free.
// `given` is NULL, or a `let` clause that stands for the loop around all of them.
bool sites_find(const Game *game, const Node *given, Arena *arena, Sites *sites);

void sites_free(Sites *sites);

// The measure that the site's queries need. Any number that is not of one position is a value.
Measure site_measure(const Site *site);

// Whether the problem cannot tell a draw from one of the other outcomes, since it asks only `wins`
// or only `loses`. Results then have that other outcome in place of a draw.
bool site_hides_draws(const Site *site);

// Whether its value is a list, such as the lines of a `choose`, that was empty on every input so
// far.
bool site_was_always_empty(const Site *site);

// The result for the input that the reference's machine has, in the reference's measure.
bool site_result(Site *site, Reference *reference, int64_t *result);

// What to write for an occurrence of the site, given a claim about its results.
const Node *site_expression(const Site *site, const Node *occurrence, const Claim *claim);
