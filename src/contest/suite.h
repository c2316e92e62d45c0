// Writes generated tests as files, in the layouts that judging tools read.
#pragma once

#include "contest/generate/generator.h"

typedef struct {
    const char *folder;
    Order order; // with a count of 0 for the usual number
    bool kattis; // data/sample and data/secret with `.ans`, and not the folder itself with `.out`
    bool force;  // files may be replaced
} SuitePlan;

// Is given the paths of each test once it is written.
typedef bool (*SuiteListener)(void *data, const char *input_path, const char *answer_path);

// The problem's solver must give only certain answers. Without `force` nothing is written if any of
// the files exists.
bool suite_write(Problem *problem, const SuitePlan *plan, SuiteListener listener, void *data,
                 Coverage *coverage);
