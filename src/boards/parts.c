#include "boards/parts.h"

#include "base/numbers.h"

enum {
    STACK_BYTES = 192 << 10,
};

bool walker_open(Walker *walker, const Board *board) {
    Task *task = board->arena.task;
    *walker = (Walker){.board = board, .task = task, .scratch = {.task = task}};
    walker->rows = memory_allocate(task, board->row_count + 1, sizeof(int));
    walker->found = memory_allocate(task, board->row_count + 1, board->words * sizeof(Word));
    return walker->rows && walker->found;
}

void walker_close(Walker *walker) {
    arena_free(&walker->scratch);
    memory_free(walker->rows);
    memory_free(walker->found);
}

void walker_start(Walker *walker) {
    walker->stack_floor = (uintptr_t)__builtin_frame_address(0) - STACK_BYTES;
}

bool walker_descend(Walker *walker) {
    return (uintptr_t)__builtin_frame_address(0) < walker->stack_floor
               ? decline_board(walker->task)
               : !task_failed(walker->task) && task_charge(walker->task, 4);
}

// ---- Parts ----

// The connected parts of the graph of a placement.
SPECIALISED int split_placement(int words, Walker *walker, const Word *position) {
    const Word *links = walker->board->links;
    Word rest[MOST_WORDS];
    Word reached[MOST_WORDS];
    Word frontier[MOST_WORDS];
    bits_copy(rest, position, words);
    int count = 0;
    int64_t work = 0;
    for (int first; (first = bits_first(rest, words)) >= 0;) {
        Word *part = walker->found + (size_t)count++ * words;
        bits_clear(part, words);
        bits_clear(frontier, words);
        bits_add(frontier, first);
        do {
            bits_unite(part, frontier, words);
            bits_subtract(rest, frontier, words);
            bits_clear(reached, words);
            FOR_EACH_BIT(move, frontier, words) {
                bits_unite(reached, links + (size_t)move * words, words);
                work++;
            }
            bits_intersect(frontier, reached, rest, words);
            work += 4;
        } while (bits_first(frontier, words) >= 0);
    }
    walker_spend(walker, work * words);
    return count;
}

// Adds a set to the `count` disjoint ones in `groups`, joining all that it meets. Returns their
// number.
SPECIALISED int join_groups(int words, Word *groups, int count, Word *joined) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
        const Word *group = groups + (size_t)i * words;
        if (bits_meet(group, joined, words)) {
            bits_unite(joined, group, words);
        } else {
            bits_copy(groups + (size_t)kept++ * words, group, words);
        }
    }
    bits_copy(groups + (size_t)kept * words, joined, words);
    return kept + 1;
}

// Leaves out the bans that can never be the only one to appear: those that hold the last missing
// fact of another ban, whose other facts are fixed. Returns how many are left.
SPECIALISED int drop_needless_bans(int words, const Board *board, int *bans, int count,
                                   const Word *fixed) {
    Word fatal[MOST_WORDS];
    Word open[MOST_WORDS];
    bits_clear(fatal, words);
    int kept = 0;
    for (int i = 0; i < count; i++) {
        int ban = bans[i];
        bits_copy(open, board->needs + (size_t)ban * words, words);
        bits_subtract(open, fixed, words);
        if (bits_count(open, words) == 1 && !bits_meet(open, fatal, words)) {
            bits_unite(fatal, open, words);
            bans[i] = bans[kept];
            bans[kept++] = ban;
        }
    }
    for (int i = kept; i < count; i++) {
        bans[kept] = bans[i];
        kept += !bits_meet(board->needs + (size_t)bans[i] * words, fatal, words);
    }
    return kept;
}

// Gives each group the fixed facts that its rows need.
SPECIALISED void add_fixed_facts(int words, Walker *walker, int row_count, int group_count,
                                 const Word *fixed) {
    Word *groups = walker->found;
    Word own[MOST_WORDS];
    for (int i = 0; i < row_count; i++) {
        const Word *needs = walker->board->needs + (size_t)walker->rows[i] * words;
        bits_copy(own, needs, words);
        bits_subtract(own, fixed, words);
        for (Word *group = groups; group < groups + (size_t)group_count * words; group += words) {
            if (bits_meet(group, own, words)) {
                bits_unite(group, needs, words);
            }
        }
    }
}

// A fact matters if a live row needs it, and is fixed if it holds and no live move clears it. Each
// row joins the facts that matter and are not fixed, among those that it needs, clears or sets. So
// no move affects another group. Since play ends and shows no ban, every row needs such a fact.
SPECIALISED int split_facts(int words, Walker *walker, const Word *position) {
    const Board *board = walker->board;
    LiveRows live = list_live_rows(walker, position);
    Word fixed[MOST_WORDS];
    Word matter[MOST_WORDS];
    Word facts[MOST_WORDS];
    bits_copy(fixed, position, words);
    for (int i = 0; i < live.move_count; i++) {
        bits_subtract(fixed, board->clears + (size_t)live.moves[i] * words, words);
    }
    int row_count =
        live.move_count +
        drop_needless_bans(words, board, walker->rows + live.move_count, live.pattern_count, fixed);
    bits_clear(matter, words);
    for (int i = 0; i < row_count; i++) {
        bits_unite(matter, board->needs + (size_t)walker->rows[i] * words, words);
    }
    bits_intersect(fixed, fixed, matter, words);
    bits_subtract(matter, fixed, words);
    int count = 0;
    int64_t work = 2 * (int64_t)live.pattern_count;
    for (int i = 0; i < row_count; i++) {
        size_t row = (size_t)walker->rows[i] * words;
        for (int j = 0; j < words; j++) {
            facts[j] =
                (board->needs[row + j] | board->clears[row + j] | board->sets[row + j]) & matter[j];
        }
        count = join_groups(words, walker->found, count, facts);
        work += 2 + count;
    }
    if (bits_first(fixed, words) >= 0) {
        add_fixed_facts(words, walker, row_count, count, fixed);
    }
    for (int i = 0; i < count; i++) {
        Word *part = walker->found + (size_t)i * words;
        bits_intersect(part, part, position, words);
    }
    walker_spend(walker, work * words);
    return count;
}

Parts split_position(Walker *walker, const Word *position) {
    int words = walker->board->words;
    int count = walker->board->is_placement ? BY_WORDS(words, split_placement, walker, position)
                                            : BY_WORDS(words, split_facts, walker, position);
    walker->whole_count += count == 1;
    walker->has_split |= count > 1;
    Parts parts = {walker_take(walker, count), count};
    if (parts.items) {
        bits_copy(parts.items, walker->found, count * words);
    }
    return parts;
}

// ---- Keys ----

// Returns the distance.
SPECIALISED int shift(int words, const Board *board, Word *position) {
    int first = board->period ? bits_first(position, words) : 0;
    int distance = first > 0 ? first - (int)((unsigned)first % (unsigned)board->period) : 0;
    bits_lower(position, words, distance);
    return distance;
}

void shift_to_origin(const Board *board, Word *position) {
    shift(board->words, board, position);
}

// The symmetry, followed by that shift, maps a position of a placement to itself. Tells whether it
// pairs off the moves so that none rules out its partner. Then each can be answered by its partner.
static bool pairs_moves(const Board *board, const Word *position, const Symmetry *symmetry,
                        int distance) {
    FOR_EACH_BIT(move, position, board->words) {
        int partner = symmetry->images[move] + distance;
        if (symmetry->images[partner] + distance != move ||
            bits_has(board_row(board, board->clears, move), partner)) {
            return false;
        }
    }
    return true;
}

SPECIALISED KeyNotes least_image(int words, Walker *walker, const Word *position, Word *key) {
    const Board *board = walker->board;
    int row = board->symmetry_count * words;
    Word image[MOST_SYMMETRIC_WORDS];
    Word own[MOST_SYMMETRIC_WORDS];
    const Word *rows[8 * MOST_SYMMETRIC_WORDS];
    int count = (board->fact_count + 7) / 8;
    for (size_t byte = 0; byte < (size_t)count; byte++) {
        size_t value = position[byte / 8] >> byte % 8 * 8 & 255;
        rows[byte] = board->byte_images + (byte * 256 + value) * row;
    }
    bits_copy(own, position, words);
    int own_distance = shift(words, board, own);
    bits_copy(key, own, words);
    KeyNotes notes = {0};
    for (int i = 0; i < board->symmetry_count; i++) {
        const Symmetry *symmetry = &board->symmetries[i];
        bits_clear(image, words);
        for (int j = 0; j < count; j++) {
            bits_unite(image, rows[j] + (size_t)i * words, words);
        }
        int distance = shift(words, board, image);
        if (bits_compare(image, key, words) < 0) {
            bits_copy(key, image, words);
            notes.swaps_players = symmetry->swaps_players;
        }
        if (symmetry->swaps_players == board->is_partizan && bits_compare(image, own, words) == 0) {
            notes.is_own_negative = true;
            notes.is_zero |= board->is_placement &&
                             pairs_moves(board, position, symmetry, own_distance - distance);
        }
    }
    walker_spend(walker, WORDS_PER_STEP + (int64_t)(count + 8) * row);
    return notes;
}

KeyNotes position_key(Walker *walker, const Word *position, Word *key) {
    int words = walker->board->words;
    if (words <= MOST_SYMMETRIC_WORDS) {
        return BY_WORDS(words, least_image, walker, position, key);
    }
    bits_copy(key, position, words);
    shift_to_origin(walker->board, key);
    walker_spend(walker, 3 * (int64_t)words);
    return (KeyNotes){0};
}
