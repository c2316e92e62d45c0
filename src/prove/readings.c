#include "prove/readings.h"

// A remainder by m costs m states, and its products far more; an anchor costs little for any m.
enum { CHEAP_MODULUS = 100, COSTLY_MODULUS = 4096 };

Readings readings_begin(const Claim *claim) {
    Reading first = {claim->automaton ? claim->automaton->base : 2, false, CHEAP_MODULUS};
    return (Readings){{first}, 1, claim->automaton != NULL};
}

static void add(Readings *readings, Reading reading) {
    for (int i = 0; i < readings->count; i++) {
        Reading old = readings->items[i];
        if (old.base == reading.base && old.fine == reading.fine &&
            old.largest_exact_modulus == reading.largest_exact_modulus) {
            return;
        }
    }
    if (readings->count < MOST_READINGS) {
        readings->items[readings->count++] = reading;
    }
}

static bool could_divide_exactly(const Model *model) {
    int64_t modulus = 0;
    bool could = term_as_constant(model->scale, &modulus) && modulus <= COSTLY_MODULUS;
    for (int64_t i = 0; i < model->algebra->anchors.count; i++) {
        Linear divisor = model->algebra->anchors.items[i].modulus;
        could = could || (divisor.count == 0 && divisor.constant <= COSTLY_MODULUS);
    }
    return could;
}

void readings_follow(Readings *readings, Reading reading, const Model *model, bool finished) {
    if (finished && model->translator.approximated) {
        add(readings, (Reading){reading.base, true, reading.largest_exact_modulus});
    }
    for (int base = 0; base <= LARGEST_RADIX && !readings->base_is_fixed; base++) {
        if (model->algebra->wanted_bases >> base & 1) {
            add(readings, (Reading){base, false, reading.largest_exact_modulus});
        }
    }
    if (could_divide_exactly(model)) {
        add(readings, (Reading){reading.base, reading.fine, COSTLY_MODULUS});
    }
}
