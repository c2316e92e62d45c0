// sparse CODE LAST: the histogram of an octal game 0.xyz up to LAST, by the plain sparse method.
//
// For each heap it marks the splits with a rare part, and then other splits until the least value
// that is not marked is common. The mask is chosen again at each doubling, with the heap's parity
// where that helps.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { VALUES = 4096, MOST_DIGITS = 8 };

typedef struct {
    int digits[MOST_DIGITS + 1];
    int amounts[MOST_DIGITS]; // those that split
    int amount_count;
    uint16_t *values;
    int32_t *rare;
    int rare_count;
    int mask; // over a value shifted left, with the parity in bit 0
    int32_t seen[VALUES];
    long census[2 * VALUES];
} Game;

static int tagged(const Game *game, int n, int value) {
    return 2 * value + ((n + game->amounts[0]) & 1);
}

static int is_common(const Game *game, int n, int value) {
    return __builtin_parity(tagged(game, n, value) & game->mask);
}

static void choose_mask(Game *game, int count) {
    static long excess[2 * VALUES];
    memcpy(excess, game->census, sizeof excess);
    for (int half = 1; half < 2 * VALUES; half *= 2) {
        for (int i = 0; i < 2 * VALUES; i++) {
            if (!(i & half)) {
                long other = excess[i + half];
                excess[i + half] = excess[i] - other;
                excess[i] += other;
            }
        }
    }
    int step = 1;
    for (int k = 0; k < game->amount_count; k++) {
        step = (game->amounts[k] - game->amounts[0]) % 2 ? 2 : step;
    }
    game->mask = 2;
    for (int mask = 2; mask < 2 * VALUES; mask += step) {
        game->mask = excess[mask] < excess[game->mask] ? mask : game->mask;
    }
    game->rare_count = 0;
    for (int n = 1; n < count; n++) {
        if (!is_common(game, n, game->values[n])) {
            game->rare[game->rare_count++] = n;
        }
    }
}

static int value_of(Game *game, int n) {
    const uint16_t *values = game->values;
    int32_t *seen = game->seen;
    for (int k = 1; k <= MOST_DIGITS && k <= n; k++) {
        if (game->digits[k] & (k == n ? 1 : 2)) {
            seen[values[n - k]] = n;
        }
    }
    for (int k = 0; k < game->amount_count; k++) {
        int rest = n - game->amounts[k];
        for (int i = 0; i < game->rare_count && game->rare[i] < rest; i++) {
            seen[values[game->rare[i]] ^ values[rest - game->rare[i]]] = n;
        }
    }
    int least = 0;
    for (int part = 1;; part++) {
        while (seen[least] == n) {
            least++;
        }
        if (is_common(game, n, least) || 2 * part > n) {
            return least;
        }
        for (int k = 0; k < game->amount_count && 2 * part <= n - game->amounts[k]; k++) {
            seen[values[part] ^ values[n - game->amounts[k] - part]] = n;
        }
    }
}

int main(int count, char **arguments) {
    static Game game;
    if (count != 3 || strlen(arguments[1]) > MOST_DIGITS + 2) {
        return 2;
    }
    for (int k = 1; k + 1 < (int)strlen(arguments[1]); k++) {
        game.digits[k] = arguments[1][k + 1] - '0';
        if (game.digits[k] & 4) {
            game.amounts[game.amount_count++] = k;
        }
    }
    int last = (int)strtol(arguments[2], NULL, 10);
    game.values = calloc(last + 1, sizeof *game.values);
    game.rare = calloc(last + 1, sizeof *game.rare);
    for (int n = 1; game.values && game.rare && n <= last; n++) {
        if ((n & (n - 1)) == 0) {
            choose_mask(&game, n);
        }
        game.values[n] = (uint16_t)value_of(&game, n);
        game.census[tagged(&game, n, game.values[n])]++;
        if (!is_common(&game, n, game.values[n])) {
            game.rare[game.rare_count++] = n;
        }
    }
    game.census[0]++;
    for (int value = 0; value < VALUES; value++) {
        long total = game.census[2 * value] + game.census[2 * value + 1];
        if (total > 0) {
            printf("%d %ld\n", value, total);
        }
    }
    return 0;
}
