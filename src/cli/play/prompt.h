// Asks the user for a line: with editing and history on a terminal, and plainly elsewhere.
#pragma once

#include <histedit.h>

#include "cli/invocation.h"

typedef struct {
    Invocation *invocation;
    EditLine *editor; // NULL where there is no terminal
    History *history;
    Text line;
} Prompt;

// The prompt must stay where it is until prompt_close.
void prompt_open(Prompt *prompt, Invocation *invocation);

// The next line without the spaces around it. NULL at the end of the input, on Ctrl-C and on
// failure.
const char *prompt_read(Prompt *prompt);

void prompt_close(Prompt *prompt);
