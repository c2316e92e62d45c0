// Compares a formula with the real values of positions, from the smallest on.
#pragma once

#include "discover/reference.h"
#include "positions/enumerate.h"
#include "solver/check/check.h"

// Start one with scan_open, and end it with scan_close even if that failed.
typedef struct {
    const CheckRequest *request;
    CheckReport *report; // it gets a counterexample, or the fault of the formula
    Arena *arena;        // the report's
    Task *task;
    Reference reference;
    Machine *machine;   // the reference's
    const Claim *known; // a proved claim that stands in for search, or NULL
    Draft draft;
    Enumeration order;
    int64_t count;   // of the positions that agreed, of all sizes below the order's
    int64_t pending; // the same, of the order's size
    bool stuck;      // search cannot go on, whatever it is given
} Scan;

bool scan_open(Scan *scan, Machine *exact, bool plain, const CheckRequest *request, Arena *arena,
               CheckReport *report);
void scan_close(Scan *scan);

// Goes on for at most that many steps, and not beyond positions of `last_size`.
bool scan_on(Scan *scan, int64_t steps, int64_t last_size);

// Appends which positions agreed: "n = 0..99,999".
void scan_describe(const Scan *scan, Text *text);

// Whether the formula's value fits a position's real measure.
bool check_agrees(const CheckRequest *request, Value claimed, Value truth);

// Searches the report's counterexample if that is quick, for its real measure and its line of play.
bool scan_examine(Scan *scan);
