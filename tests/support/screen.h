// A script on a real pseudo-terminal, driven as a person would: wait for text, then type.
#pragma once

#include <sys/types.h>

#include "support/scratch.h"

typedef struct {
    Scratch *scratch;
    pid_t process;
    int terminal;
    Text shown;  // all that the script has printed so far, without carriage returns
    size_t seen; // how much of it screen_expect has passed
} Screen;

// Starts a script as scratch_command does, on a terminal of that width.
Screen *screen_open(int columns, const char *script);

// Waits until the text appears after what was last expected. The test fails if it never does.
void screen_expect(Screen *screen, const char *text);

void screen_type(Screen *screen, const char *keys);

// Waits for the script to end, and returns its exit status.
int screen_wait(Screen *screen);

void screen_close(Screen *screen);
