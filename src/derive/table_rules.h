// The rules as a table wants them. No rule can fail at a position of a table, and the order of its
// moves does not matter, so far more may change than in derived rules:
// - sums are collected, and conditions that the facts decide are gone;
// - a loop ends where its conditions or the domain would reject all further moves;
// - a loop over a short literal list may become a statement for each item.
// They hold only at the positions of the table, and are only for code to be written from.
#pragma once

#include "analysis/table_size.h"

// Each statement in three forms that make the same moves, since each suits other ways of filling.
typedef enum {
    FORM_TIGHT,    // its loops end as early as they can
    FORM_LOOSE,    // they end as written
    FORM_RELATIVE, // they count how far a variable moves, not where it lands
    MOVE_FORMS,
} MoveForm;

enum { MOST_TABLE_RULES = 32 };

// What else may change.
enum {
    UNROLLS = 1,      // without it each statement keeps its index
    DROPS_MIRRORS = 2 // the tight form makes only one of two splits into the same parts
};

typedef struct {
    Game *game; // in the arena of the machine's game. Its moves are forms[FORM_TIGHT]
    MoveRule *forms[MOVE_FORMS];
    bool has_short_loop; // which UNROLLS makes, or would make, several statements
} TableRules;

// Rewrites machine_rules, which has at most MOST_TABLE_RULES moves and computes nothing beyond
// 64 bits. Returns false where it gave up; any
// other failure stays in the task.
bool table_rules_derive(Machine *machine, const TableOrder *order, const TableSize *size,
                        unsigned changes, TableRules *rules);
