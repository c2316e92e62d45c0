#include "discover/occam.h"

#include <math.h>

#include "base/numbers.h"

enum {
    LEAST_ROWS = 5,
    FREE_TOKENS = 5, // `N % 2 == 0` is so likely beforehand that LEAST_ROWS are enough
    ROWS_A_TOKEN = 6,
    ROWS_FOR_CONSTANT = 24,
    ROWS_A_UNIT = 3, // of a number in the guess, which may be a period
    MOST_ROWS_FOR_NUMBER = 64,
    // A slow win looks like a draw, so a longer guess may fit the presumed draws and be wrong.
    LONGEST_WITH_PRESUMED_DRAWS = 40,
    FEW_ROWS = 1000,
    RARE_SHARE = 4,
    SPELLING_BITS = 24, // that a list of exceptions takes as a formula, beyond its numbers
    SMALL_SHARE = 8, // an exception that explains nothing must be among this fraction of the rows
    TRIVIAL_STEPS = 300, // a search that takes fewer has seen only a few positions
};

// The rows up to a bulk that count as evidence. Beyond a draft that search could not finish, those
// that are over at once do not: they can be had at any size, and say nothing of the others. Nor do
// those of a grid that the guess was fitted to, since a table can be made to fit any.
static int64_t telling_rows(const Population *population, double bulk, bool beyond_grid) {
    const Dataset *fitted = &population->discovery->fitted;
    const Specimen *open = population_smallest_open(population);
    int64_t count = 0;
    for (int64_t i = 0; i < population->specimens.count; i++) {
        const Specimen *specimen = &population->specimens.items[i];
        bool tells = specimen->extent.bulk <= bulk && specimen->end_row > specimen->first_row &&
                     (!open || specimen->extent.bulk <= open->extent.bulk ||
                      specimen->steps >= TRIVIAL_STEPS);
        if (tells && beyond_grid && fitted->grid) {
            Value row[MOST_COLUMNS];
            int64_t point[MOST_COLUMNS];
            dataset_row(&population->rows, specimen->first_row, row);
            for (int column = 0; column < fitted->layout->width; column++) {
                point[column] = row[column].integer;
            }
            tells = !result_is_known(dataset_at(fitted, point));
        }
        count += tells ? specimen->end_row - specimen->first_row : 0;
    }
    return count;
}

// A part that few rows need must be shorter than a list of those rows would be. Otherwise it only
// lists exceptions, and then they must have stopped long before the evidence does: of the heaps up
// to 20, `n in [2, 8]` says nothing about 26. A part that is far longer than even that list fits
// them by accident.
static bool earns_its_place(const Population *population, int64_t rows, int64_t bits,
                            const Support *support) {
    if (support->is_settled || support->rows == 0 || RARE_SHARE * support->rows >= rows) {
        return true;
    }
    double listing_bits = 0;
    for (int64_t i = 0; i < support->rows; i++) {
        listing_bits += log2((double)(rows - i) / (double)(i + 1));
    }
    // With few rows the guess was fitted to nearly all, so it must be shorter by a wide margin.
    return listing_bits >= (rows < FEW_ROWS ? 1.5 : 1) * (double)bits ||
           (2 * listing_bits + SPELLING_BITS >= (double)bits &&
            SMALL_SHARE * telling_rows(population, support->largest_bulk, false) <= rows);
}

// By Occam's bound, the rows that rule out a fit by luck grow in step with the size of the guess.
static int64_t rows_needed(const Population *population, const Guess *guess, const Rivals *rivals) {
    int64_t for_number = ROWS_A_UNIT * smaller(rivals->largest_number, INT32_MAX) - 1;
    return larger(population->class_count > 1 ? LEAST_ROWS : ROWS_FOR_CONSTANT,
                  larger(smaller(for_number, MOST_ROWS_FOR_NUMBER),
                         ROWS_A_TOKEN * (guess->size - FREE_TOKENS)));
}

bool evidence_suffices(const Population *population, const Guess *guess, const Rivals *rivals,
                       const Support *supports) {
    if (enumeration_is_complete(&population->enumeration) && population->unsolved_count == 0) {
        return true;
    }
    int64_t rows = telling_rows(population, INFINITY, false);
    bool suffices =
        telling_rows(population, INFINITY, true) >= rows_needed(population, guess, rivals) &&
        (!population->is_endless || guess->size <= LONGEST_WITH_PRESUMED_DRAWS);
    for (int i = 0; i < rivals->rival_count && !guess->is_derived; i++) {
        suffices &= earns_its_place(population, rows, rivals->rivals[i].bits, &supports[i]);
    }
    return suffices;
}
