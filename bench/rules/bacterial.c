// Bacterial Tactics: Grundy values of all rectangles, smallest first, with a bit mask for each
// line.
#include <stdio.h>

enum { SIDE = 16 };

static unsigned rows[SIDE];
static unsigned columns[SIDE];
static unsigned char values[SIDE][SIDE][SIDE][SIDE];

// Sets the value of a rectangle, and returns its number of winning moves.
static int solve(int r0, int c0, int r1, int c1) {
    unsigned long long seen = 0;
    int winning = 0;
    for (int r = r0; r < r1; r++) {
        if (!(rows[r] & ((1U << c1) - (1U << c0)))) {
            int value = values[r0][c0][r][c1] ^ values[r + 1][c0][r1][c1];
            seen |= 1ULL << value;
            winning += value == 0 ? c1 - c0 : 0;
        }
    }
    for (int c = c0; c < c1; c++) {
        if (!(columns[c] & ((1U << r1) - (1U << r0)))) {
            int value = values[r0][c0][r1][c] ^ values[r0][c + 1][r1][c1];
            seen |= 1ULL << value;
            winning += value == 0 ? r1 - r0 : 0;
        }
    }
    values[r0][c0][r1][c1] = (unsigned char)__builtin_ctzll(~seen);
    return winning;
}

static int solve_board(int height, int width) {
    int winning = 0;
    for (int r0 = height - 1; r0 >= 0; r0--) {
        for (int c0 = width - 1; c0 >= 0; c0--) {
            for (int r1 = r0 + 1; r1 <= height; r1++) {
                for (int c1 = c0 + 1; c1 <= width; c1++) {
                    winning = solve(r0, c0, r1, c1);
                }
            }
        }
    }
    return winning;
}

int main(void) {
    int cases = 0;
    int height = 0;
    int width = 0;
    if (scanf("%d", &cases) != 1) {
        return 1;
    }
    for (int number = 1; number <= cases && scanf("%d %d", &height, &width) == 2; number++) {
        char line[SIDE];
        for (int i = 0; i < SIDE; i++) {
            rows[i] = columns[i] = 0;
        }
        for (int r = 0; r < height && scanf("%15s", line) == 1; r++) {
            for (int c = 0; c < width; c++) {
                rows[r] |= (unsigned)(line[c] == '#') << c;
                columns[c] |= (unsigned)(line[c] == '#') << r;
            }
        }
        printf("Case #%d: %d\n", number, solve_board(height, width));
    }
    return 0;
}
