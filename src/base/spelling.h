// Finds the word that a misspelt one was meant to be.
#pragma once

// Start one as `Spelling spelling = {.word = word}`, and offer it every known word.
typedef struct {
    const char *word;
    const char *best; // the nearest so far that is near enough, or NULL
    int distance;
} Spelling;

void spelling_offer(Spelling *spelling, const char *candidate);
