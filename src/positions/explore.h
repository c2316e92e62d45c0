// Visits random positions or inputs, as large as the visitor can deal with.
#pragma once

#include "positions/random_position.h"

// The draft's machine has the values of its parameters. A failure drops the position, unless the
// whole task must stop.
typedef Flow (*DraftVisitor)(void *data, Draft *draft);

typedef enum {
    VISIT_FAILED,     // the reason is in the task
    VISIT_STOPPED,    // by the visitor; the draft is as the visitor left it
    VISIT_FINISHED,   // the visitor went on
    VISIT_NOTHING,    // no valid position came of it
    VISIT_RULES_FAIL, // the rules have an error there
    VISIT_TOO_LARGE,  // for the steps, for the memory or for 64 bits
} Visit;

// Draws one position and visits it, within `steps` for both. `aim` may be NULL.
Visit visit_random(Draft *draft, Scale scale, const Aim *aim, int64_t steps, DraftVisitor visit,
                   void *data);

// Visits positions of many structures and their neighbours, for about `steps` in all. They grow up
// to `largest`, or until one takes too great a part of the steps.
Flow visit_growing(Draft *draft, Scale largest, int64_t steps, DraftVisitor visit, void *data);

// The same for the valid inputs of the machine's problem, always the same ones. It gives values to
// the parameters that have none, and leaves them set.
Flow visit_inputs(Machine *machine, int64_t steps, DraftVisitor visit, void *data);
