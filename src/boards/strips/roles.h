// The abstract values of locality.c, and what each operator makes of them.
#pragma once

#include "analysis/interval.h"
#include "boards/strips/locality.h"

// How a value depends on the place of the move and on the length of the strip.
typedef enum {
    ROLE_GLOBAL,  // in a way that is not understood
    ROLE_LOCAL,   // only through nearby cells and small distances
    ROLE_PLACE,   // the place, plus a local number in `range`
    ROLE_END,     // the length, likewise
    ROLE_SWEEP,   // the index of a loop that builds the next strip column by column, likewise
    ROLE_GAP,     // the difference between that and the place, of either sign, likewise
    ROLE_STRIP,   // a sequence of all columns, or a row; its length is like ROLE_END
    ROLE_HEAD,    // a strip up to near the place
    ROLE_TAIL,    // and from near it on
    ROLE_SPLICED, // a head and a tail put together, or a sweep; it can only be the next state
    ROLE_PLACES,  // a sequence with an item for each place; `range` bounds the first and the last
    ROLE_LIST,    // a short list of items that are not local
    ROLE_TUPLE,
} RoleKind;

typedef struct Role {
    RoleKind kind;
    Interval range;
    const struct Role *items; // of the last three kinds: one, or one for each item of a tuple
    int count;
} Role;

typedef struct {
    Machine *machine;
    Arena arena;
    StripShape shape;
    const Variable *length;
    Role *frame;
    int nesting;
    bool has_place;  // the loop over the places is open
    Interval places; // its first, and its last less the length
    bool has_sweep;  // such a loop is open
    bool had_sweep;
    End reach;
} Locality;

#define GLOBAL ((Role){.kind = ROLE_GLOBAL})

Role role_list(Locality *locality, Role item, End length);
Role role_pair(Locality *locality, Role first, Role second);
Role role_range(Locality *locality, Role first, Role last);

// Any item of a short sequence, whose type may be NULL.
Role role_item(Locality *locality, Role list, const Type *type);

// A list of at most so many columns of the strip, or with 0 one column.
Role role_columns(const Locality *locality, End count);

// The role of a literal, an operator or a builtin, from those of its children.
Role role_apply(Locality *locality, const Node *node, const Role *roles);
