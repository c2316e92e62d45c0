// What --help prints.
#pragma once

#include "base/text.h"
#include "cli/command.h"
#include "cli/terminal.h"

void help_append_overview(Text *text, const Terminal *terminal);

void help_append_command(Text *text, const Terminal *terminal, const Command *command);

// Appends a flag as it is used: "-q, --quiet" or "--moves N".
void help_append_flag_usage(Text *text, const Flag *flag);
