// How much work each activity may do, in the steps of base/task.h.
#pragma once

enum {
    // A usual machine's pace. It only turns --time-limit and estimates of time into steps.
    STEPS_PER_SECOND = 1 << 25,
};
