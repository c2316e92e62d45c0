// Finds where the end of a table repeats, in linear time and constant memory.
#pragma once

#include "heap/table.h"
#include "rules/period.h"

typedef enum {
    VIEW_VALUES,
    VIEW_OUTCOMES,    // whether a value is not 0
    VIEW_DIFFERENCES, // between neighbours, which repeat where the values do with a saltus
} View;

// value(n + period) = value(n) + saltus for preperiod <= n < count - period.
typedef struct {
    int64_t period; // 0 where none was found
    int64_t preperiod;
    int64_t saltus;
} Repeat;

// Finds the least shift at which the last `window` items of the view occur again, and the least
// preperiod for that shift.
bool repeat_find(const Table *table, View view, int64_t window, Repeat *repeat);

// The repeat as a Period that reads the table.
Period repeat_period(Repeat repeat, const Table *table);
