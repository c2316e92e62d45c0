// Indexes of the input by a key: adjacency lists, lists of children, and sets.
//
// Keys that evidently lie between 0 and a parameter, as vertices do, are places in an array. Any
// others go through a hash table, and are numbered by where they first occur.
#pragma once

#include "derive/deriver.h"

// The passes of some constant clauses, with a key for each.
typedef struct {
    Nodes clauses;
    const Node *key;
    const Node *probe; // the key that is looked for
    // The second clause picks an end of an edge, and keys and items are a choice by that. The order
    // of the passes does not matter.
    bool is_of_edges;
    const char *subject;
    bool is_total;     // the sequence of the first clause cannot fail, as the rest never does
    const Node *keys;  // a list of them all
    const Node *bound; // no key is negative or above this; or NULL
} Index;

// Checks that building the index is safe and pays, and chooses its kind. A list that is built whole
// may fail, since the loop as written would fail there too.
bool open_index(Deriver *deriver, Index *index);

// The keys as a table, of a type that holds the probe too.
const Node *key_table(Deriver *deriver, const Index *index);

// The items of the passes that have the probe as their key, in order or else as a sorted set.
const Node *group_of(Deriver *deriver, const Index *index, const Node *item, bool as_set,
                     const char *name);
