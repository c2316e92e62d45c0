#include "contest/puzzle.h"

#include <string.h>

#include "base/task.h"

static const struct {
    const char *name;
    const char *description;
} puzzles[] = {
    {"power-arrangers",
     "Power Arrangers (Code Jam 2019, interactive): name the missing order of ABCDE."},
    {"robot-programming", "Robot Programming Strategy (Code Jam 2019): beat every program at "
                          "rock, paper, scissors."},
};

const char *puzzle_find(const char *name) {
    for (int i = 0; i < COUNT_OF(puzzles); i++) {
        if (strcmp(puzzles[i].name, name) == 0) {
            return puzzles[i].name;
        }
    }
    return NULL;
}

bool puzzle_at(int index, const char **name, const char **description) {
    if (index < 0 || index >= COUNT_OF(puzzles)) {
        return false;
    }
    *name = puzzles[index].name;
    *description = puzzles[index].description;
    return true;
}
