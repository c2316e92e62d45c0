// What across.c gives rows.c.
#pragma once

#include "drivers/emitter.h"

// A run of lanes, counted from the position that is bound.
typedef struct {
    Emitter *emitter;
    const char *first;
    const char *last;
} Run;

int lane_slope(const Node *node, const int *steps);

// first - second + constant.
const char *difference_text(Emitter *emitter, const char *first, const char *second,
                            int64_t constant);

// Keeps the lanes where `low + gap <= high`. `slope` is what `high` gains on `low` in each lane.
void limit_run(Run *run, const char *low, int64_t gap, const char *high, int slope);

void limit_by_inequality(void *run, Inequality known);

// A position so many lanes further on, as expressions.
void move_along(Emitter *emitter, const Operand *position, const int *slopes, const char *lanes,
                Operand *moved);

const char *lane_text(Emitter *emitter, const Operand *position);

bool may_outgrow_lanes(const Emitter *emitter);

// Whether a row with large Grundy values is gathered once for each block of LANE_BITS values, by
// `weigh_block`. Otherwise `evaluate_fully` solves its positions one at a time.
bool gathers_blocks(const Emitter *emitter);
