#include "cli/picture/palette.h"

#include "base/task.h"

// Level `level` of `levels`, on a ramp through evenly spaced stops.
static uint32_t ramp(const uint32_t *stops, int stop_count, int level, int levels) {
    int scaled = level * (stop_count - 1);
    int stop = scaled / (levels - 1);
    uint32_t share = scaled % (levels - 1);
    uint32_t rgb = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        uint32_t from = stops[stop] >> shift & 0xFF;
        uint32_t to = stops[stop + (share > 0)] >> shift & 0xFF;
        rgb |= (from * (levels - 1 - share) + to * share) / (levels - 1) << shift;
    }
    return rgb;
}

uint32_t palette_rgb(Colour colour) {
    static const uint32_t greys[] = {0xFFFFFF, 0x202020};
    static const uint32_t categories[CATEGORY_COUNT] = {0x000000, 0x56B4E9, 0xE69F00, 0x009E73,
                                                        0xF0E442, 0x0072B2, 0xD55E00, 0xCC79A7};
    // The upper part of viridis, whose dark end would hide the black of a zero.
    static const uint32_t rising[] = {0x3B528B, 0x21918C, 0x5EC962, 0xFDE725};
    static const uint32_t positive[] = {0xC6DBEF, 0x4292C6, 0x08306B};
    static const uint32_t negative[] = {0xFDD9A8, 0xE69F00, 0x8C3A00};
    if (colour <= COLOUR_INK) {
        return ramp(greys, COUNT_OF(greys), colour, GREY_LEVELS);
    }
    if (colour == COLOUR_PALE_BLUE) {
        return 0xD3E8F7;
    }
    if (colour < COLOUR_FIRST_RISING) {
        return categories[colour - COLOUR_FIRST_CATEGORY];
    }
    if (colour < COLOUR_FIRST_POSITIVE) {
        return ramp(rising, COUNT_OF(rising), colour - COLOUR_FIRST_RISING, RAMP_LEVELS);
    }
    if (colour < COLOUR_FIRST_NEGATIVE) {
        return ramp(positive, COUNT_OF(positive), colour - COLOUR_FIRST_POSITIVE, RAMP_LEVELS);
    }
    return ramp(negative, COUNT_OF(negative), colour - COLOUR_FIRST_NEGATIVE, RAMP_LEVELS);
}
