// Random values for the variables of a game.
#pragma once

#include "discover/oracle.h"

enum { MOST_CHOICES = 64 };

// The caller sets the first group of fields, and zeroes the rest.
typedef struct {
    Oracle *oracle;
    Arena *arena;  // for what is drawn
    int64_t items; // how far an integer may pass the least of its domain
    int length;    // and how far a length
    // Each has a value for every parameter and then every state variable, or is NULL.
    const Value *model; // its lists are changed a little, and its other values are kept
    Value *drawn;       // receives what is drawn

    const Value *state;
    // The members that the list in hand is made of. A few of a large alphabet make repeats likely.
    Value choices[MOST_CHOICES];
    int choice_count;
} Drawer;

// Draws a parameter, and gives it to the oracle's machine.
bool draw_parameter(Drawer *drawer, int index, Value *value);

bool draw_row(Drawer *drawer, Value *row);
