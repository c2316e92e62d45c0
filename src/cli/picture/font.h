// A small font of pen strokes, so that a PNG has labels on a machine with no fonts.
#pragma once

// How much of a pixel a character inks, from 0 to 1. The pixel's centre is `x` to the right of the
// character's left edge and `y` above its baseline. A character that the font lacks is a box.
double font_coverage(char character, double x, double y);
