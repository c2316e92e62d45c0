#include "contest/puzzle.h"

#include <string.h>

static const ProblemKind *const puzzles[] = {&power_arrangers, &robot_programming};

const ProblemKind *puzzle_kind(const char *name) {
    for (int i = 0; i < COUNT_OF(puzzles); i++) {
        if (strcmp(puzzles[i]->name, name) == 0) {
            return puzzles[i];
        }
    }
    return NULL;
}

bool puzzle_at(int index, const char **name, const char **description) {
    if (index < 0 || index >= COUNT_OF(puzzles)) {
        return false;
    }
    *name = puzzles[index]->name;
    *description = puzzles[index]->description;
    return true;
}
