#include "boards/impartial.h"

#include "base/numbers.h"

// An entry of the table is KNOWN plus the value, or else has a bit for each value that is ruled
// out.
#define KNOWN (UINT64_C(1) << 63)
enum { MOST_RULED_OUT = 63 };

static bool is_known(Word entry) {
    return entry >= KNOWN;
}

static int64_t value_in(Word entry) {
    return (int64_t)(entry - KNOWN);
}

static bool rules_out(Word entry, int64_t value) {
    return is_known(entry) ? value_in(entry) != value
                           : value < MOST_RULED_OUT && entry >> value & 1;
}

static Word look_up(Impartial *search, const Word *position, Word *key) {
    return position_key(search->walker, position, key).is_zero
               ? KNOWN
               : part_table_find(&search->table, key);
}

static bool store_value(Impartial *search, const Word *key, int64_t value) {
    return part_table_put(search->walker->task, &search->table, key, KNOWN + (Word)value);
}

// ---- All options ----

// The moves are tried from the middle on. On a strip that solves the short parts first, so the
// recursion stays shallow.
static bool mex_of_options(Impartial *search, const Word *part, int64_t *value) {
    Walker *walker = search->walker;
    Moves moves = legal_moves(walker, part, EITHER_PLAYER);
    bool *is_reached = arena_allocate(&walker->scratch, moves.count + 1, sizeof *is_reached);
    Word *next = walker_take(walker, 1);
    if (!moves.items || !is_reached || !next) {
        return false;
    }
    for (int i = 0; i < moves.count; i++) {
        int64_t option = 0;
        play_move(walker->board, part, moves.items[(i + moves.count / 2) % moves.count], next);
        if (!grundy_by_mex(search, next, &option)) {
            return false;
        }
        is_reached[smaller(option, moves.count)] = true;
    }
    for (*value = 0; *value < moves.count && is_reached[*value];) {
        ++*value;
    }
    return true;
}

// A piece is a position that is likely to be one part, so it is looked up before it is split.
static bool value_of_piece(Impartial *search, const Word *piece, int64_t *value) {
    Walker *walker = search->walker;
    Word *key = walker_take(walker, 1);
    Word entry = key ? look_up(search, piece, key) : 0;
    if (is_known(entry)) {
        *value = value_in(entry);
        return true;
    }
    Parts parts = split_position(walker, piece);
    if (!key || !parts.items || !walker_descend(walker)) {
        return false;
    }
    if (parts.count == 1) {
        return mex_of_options(search, piece, value) && store_value(search, key, *value);
    }
    *value = 0;
    for (int i = 0; i < parts.count; i++) {
        int64_t own = 0;
        if (!value_of_piece(search, board_row(walker->board, parts.items, i), &own)) {
            return false;
        }
        *value ^= own;
    }
    return true;
}

// Cuts a position of a placement at the gaps that no link spans. On a long strip that is much
// faster than following the links.
static Parts cut_at_gaps(Walker *walker, const Word *position) {
    int words = walker->board->words;
    int limit = words * WORD_BITS;
    int count = 0;
    for (int start = bits_next(position, words, 0, true); start < limit;) {
        int end = start;
        int next = start;
        while (next < limit && next - end < larger(walker->board->reach, 1)) {
            end = bits_next(position, words, next, false);
            next = bits_next(position, words, end, true);
            task_spend(walker->task, 1);
        }
        Word *piece = board_row(walker->board, walker->found, count++);
        int first = start / WORD_BITS;
        int last = (end - 1) / WORD_BITS;
        bits_clear(piece, words);
        bits_copy(piece + first, position + first, last + 1 - first);
        piece[first] &= ~(Word)0 << start % WORD_BITS;
        piece[last] &= ~(Word)0 >> (WORD_BITS - 1 - (end - 1) % WORD_BITS);
        start = next;
    }
    size_t size = (size_t)count * words * sizeof(Word);
    return (Parts){arena_copy(&walker->scratch, walker->found, size), count};
}

bool grundy_by_mex(Impartial *search, const Word *position, int64_t *value) {
    Walker *walker = search->walker;
    const Board *board = walker->board;
    ArenaMark mark = arena_mark(&walker->scratch);
    Parts pieces = board->is_placement && board->period ? cut_at_gaps(walker, position)
                                                        : split_position(walker, position);
    bool going = pieces.items && task_charge(walker->task, 1);
    *value = 0;
    for (int i = 0; going && i < pieces.count; i++) {
        int64_t own = 0;
        going = value_of_piece(search, board_row(board, pieces.items, i), &own);
        *value ^= own;
    }
    arena_release(&walker->scratch, mark);
    return going;
}

// ---- Pruning ----

typedef struct {
    const Word *facts;
    const Word *key;
    int size;
} Part;

// A position, as the xor of the parts whose values are known and a list of the others.
typedef struct {
    int64_t known;
    Part *open; // the largest first
    int count;
    int effort;       // a guess at how hard those are
    Word first_entry; // of the largest
} Sum;

typedef struct {
    Sum *items;
    int count;
} Options;

// For narrow_part, which then finds the value itself.
enum { ANY_VALUE = MOST_RULED_OUT };

static bool narrow_part(Impartial *search, const Part *part, int64_t value, Word *entry);

// It looks nothing up yet, but has the processor fetch the places in the table.
static bool make_sum(Impartial *search, const Word *position, Sum *sum) {
    Walker *walker = search->walker;
    const Board *board = walker->board;
    Parts parts = split_position(walker, position);
    Word *keys = walker_take(walker, parts.count);
    *sum = (Sum){.open = arena_take(&walker->scratch, parts.count * sizeof *sum->open)};
    if (!parts.items || !keys || !sum->open) {
        return false;
    }
    for (int i = 0; i < parts.count; i++) {
        const Word *facts = board_row(board, parts.items, i);
        Word *key = board_row(board, keys, i);
        int size = bits_count(facts, board->words);
        if (board->is_placement && size == 1) {
            sum->known ^= 1;
        } else if (!position_key(walker, facts, key).is_zero) {
            part_table_prefetch(&search->table, key);
            sum->open[sum->count++] = (Part){facts, key, size};
        }
    }
    return task_charge(walker->task, 1);
}

// Takes in what the table knows by now.
static void update_sum(Impartial *search, Sum *sum) {
    int count = 0;
    sum->effort = 0;
    task_spend(search->walker->task, sum->count);
    for (int i = 0; i < sum->count; i++) {
        Part part = sum->open[i];
        Word entry = part_table_find(&search->table, part.key);
        if (is_known(entry)) {
            sum->known ^= value_in(entry);
            continue;
        }
        sum->open[count] = part;
        if (count == 0 || part.size > sum->open[0].size) {
            sum->open[count] = sum->open[0];
            sum->open[0] = part;
            sum->first_entry = entry;
        }
        count++;
        sum->effort += part.size * part.size;
    }
    sum->count = count;
}

// The xor of the known parts and of the open ones from that number on.
static bool add_parts(Impartial *search, const Sum *sum, int first, int64_t *total) {
    *total = sum->known;
    for (int i = first; i < sum->count; i++) {
        Word entry = 0;
        if (!narrow_part(search, &sum->open[i], ANY_VALUE, &entry)) {
            return false;
        }
        *total ^= value_in(entry);
    }
    return true;
}

// The largest part needs no value: it is enough to know whether it has the one that is missing.
static bool sum_equals(Impartial *search, const Sum *sum, int64_t value, bool *equals) {
    int64_t others = 0;
    Word entry = KNOWN;
    bool done = add_parts(search, sum, 1, &others) &&
                (sum->count == 0 ||
                 narrow_part(search, sum->open, smaller(value ^ others, ANY_VALUE), &entry));
    *equals = !rules_out(entry, value ^ others);
    return done;
}

static bool list_options(Impartial *search, const Word *part, Options *options) {
    Walker *walker = search->walker;
    Moves moves = legal_moves(walker, part, EITHER_PLAYER);
    *options = (Options){arena_take(&walker->scratch, moves.count * sizeof(Sum)), moves.count};
    Word *next = walker_take(walker, 1);
    bool going = moves.items && options->items && next;
    for (int i = 0; going && i < moves.count; i++) {
        play_move(walker->board, part, moves.items[i], next);
        going = make_sum(search, next, &options->items[i]);
    }
    return going;
}

// Adds to `*reached` the values of the options that the table settles, and then `value` if any
// option has it. The easiest are tried first.
static bool seek_value(Impartial *search, Options options, int64_t value, Word *reached) {
    Ranking ranking = ranking_start(search->walker, options.count);
    bool going = ranking.items != NULL;
    for (int i = 0; going && i < options.count; i++) {
        Sum *sum = &options.items[i];
        update_sum(search, sum);
        if (sum->count == 0) {
            *reached |= sum->known < MOST_RULED_OUT ? (Word)1 << sum->known : 0;
        } else if (sum->count > 1 || !rules_out(sum->first_entry, value ^ sum->known)) {
            ranking_add(&ranking, i, -sum->effort);
        }
    }
    for (int i = 0; going && !rules_out(*reached, value) && i < ranking.count; i++) {
        bool equals = false;
        going = sum_equals(search, &options.items[ranking.items[i].move], value, &equals);
        *reached |= (Word)(going && equals) << value;
    }
    return going;
}

// A part has a value if no option has it, and the part has no smaller one. Until the value is
// known, the entry holds values that options have.
static bool search_part(Impartial *search, const Part *part, int64_t value, Word *entry) {
    Options options;
    if (!walker_descend(search->walker) || !list_options(search, part->facts, &options) ||
        (value < ANY_VALUE && !seek_value(search, options, value, entry))) {
        return false;
    }
    int64_t least = 0;
    for (; least < ANY_VALUE && !rules_out(*entry, value); least++) {
        if (least != value && !rules_out(*entry, least) &&
            !seek_value(search, options, least, entry)) {
            return false;
        }
        if (!rules_out(*entry, least)) {
            *entry = KNOWN + (Word)least;
            return true;
        }
    }
    if (least == ANY_VALUE && value == ANY_VALUE) {
        bool done = grundy_by_mex(search, part->facts, &least);
        *entry = KNOWN + (Word)least;
        return done;
    }
    return true;
}

// Gives an entry that tells whether the part has that value.
static bool narrow_part(Impartial *search, const Part *part, int64_t value, Word *entry) {
    *entry = part_table_find(&search->table, part->key);
    if (is_known(*entry) || rules_out(*entry, value)) {
        return true;
    }
    Walker *walker = search->walker;
    ArenaMark mark = arena_mark(&walker->scratch);
    bool done = search_part(search, part, value, entry) &&
                part_table_put(walker->task, &search->table, part->key, *entry);
    arena_release(&walker->scratch, mark);
    return done;
}

bool grundy_by_pruning(Impartial *search, const Word *position, int64_t *value) {
    Sum sum;
    return make_sum(search, position, &sum) && add_parts(search, &sum, 0, value);
}

bool grundy_is_zero(Impartial *search, const Word *position, bool *is_zero) {
    Sum sum;
    if (!make_sum(search, position, &sum)) {
        return false;
    }
    update_sum(search, &sum);
    return sum_equals(search, &sum, 0, is_zero);
}
