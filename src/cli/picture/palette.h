// The colours of pictures, which stay apart for colour-blind eyes. A Colour is a palette index.
#pragma once

#include <stdint.h>

typedef uint8_t Colour;

enum { GREY_LEVELS = 16, CATEGORY_COUNT = 8, RAMP_LEVELS = 64 };

enum {
    COLOUR_PAPER, // the first of the greys, which run from it to the ink
    COLOUR_GRID = COLOUR_PAPER + 2,
    COLOUR_FRAME = COLOUR_PAPER + 8,
    COLOUR_INK = COLOUR_PAPER + GREY_LEVELS - 1,
    COLOUR_PALE_BLUE,
    COLOUR_FIRST_CATEGORY, // black, then the rest of Okabe and Ito's palette
    COLOUR_ORANGE = COLOUR_FIRST_CATEGORY + 2,
    COLOUR_BLUE = COLOUR_FIRST_CATEGORY + 5,
    COLOUR_FIRST_RISING = COLOUR_FIRST_CATEGORY + CATEGORY_COUNT, // dark to light
    COLOUR_FIRST_POSITIVE = COLOUR_FIRST_RISING + RAMP_LEVELS,    // pale to deep blue
    COLOUR_FIRST_NEGATIVE = COLOUR_FIRST_POSITIVE + RAMP_LEVELS,  // pale to deep orange
    COLOUR_COUNT = COLOUR_FIRST_NEGATIVE + RAMP_LEVELS,
};

// As 0xRRGGBB.
uint32_t palette_rgb(Colour colour);
