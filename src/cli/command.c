#include "cli/command.h"

#include <stddef.h>

// clang-format off
const Command *const all_commands[] = {
    &solve_command,
    &pattern_command,
    &list_command,
    &show_command,
    NULL,
};
// clang-format on
