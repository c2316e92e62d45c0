#include "base/spelling.h"

#include <ctype.h>
#include <string.h>

#include "base/numbers.h"

enum { LONGEST_WORD = 48 };

static bool same_letter(char first, char second) {
    return tolower((unsigned char)first) == tolower((unsigned char)second);
}

// Insertions, deletions, changes and swaps of neighbours count one each; case counts nothing.
static int edit_distance(const char *first, int first_length, const char *second,
                         int second_length) {
    int64_t costs[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (int i = 0; i <= first_length; i++) {
        for (int j = 0; j <= second_length; j++) {
            int64_t cost = i + j;
            if (i > 0 && j > 0) {
                cost = smaller(smaller(costs[i - 1][j], costs[i][j - 1]) + 1,
                               costs[i - 1][j - 1] + !same_letter(first[i - 1], second[j - 1]));
            }
            if (i > 1 && j > 1 && same_letter(first[i - 1], second[j - 2]) &&
                same_letter(first[i - 2], second[j - 1])) {
                cost = smaller(cost, costs[i - 2][j - 2] + 1);
            }
            costs[i][j] = cost;
        }
    }
    return (int)costs[first_length][second_length];
}

void spelling_offer(Spelling *spelling, const char *candidate) {
    size_t length = strlen(spelling->word);
    size_t candidate_length = strlen(candidate);
    if (length > LONGEST_WORD || candidate_length > LONGEST_WORD) {
        return;
    }
    int distance = edit_distance(spelling->word, (int)length, candidate, (int)candidate_length);
    if (distance <= (int)length / 3 && (!spelling->best || distance < spelling->distance)) {
        spelling->best = candidate;
        spelling->distance = distance;
    }
}
