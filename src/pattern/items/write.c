// Writes a table of worths as a rule: by a period, an octal game, a closed form, classes of
// letters, or else as the table itself.
#include <string.h>

#include "pattern/items/items.h"
#include "pattern/sequence.h"

enum {
    LONGEST_SERIES = 2048, // an octal game is computed this far in search of a period
    SHORTEST_PERIODIC = 24,
    MOST_SERIES = 16,
    LONGEST_FORM = 16,
    LONGEST_TABLE = 128,
    MOST_CLASSES = 3,
    DERIVED_SIZE = 4, // what a worth counts for where the examples had no say in it
};

bool worths_add(Worths *table, const Entry *entry, int64_t worth) {
    bool added = false;
    return key_set_add(&table->entries, entry, sizeof *entry, &added) >= 0 &&
           (!added || VECTOR_PUSH(table->entries.task, &table->worths, worth));
}

Entry worths_entry(const Worths *table, int64_t index) {
    Entry entry;
    size_t length = 0;
    memcpy(&entry, key_set_key(&table->entries, index, &length), sizeof entry);
    return entry;
}

void worths_free(Worths *table) {
    key_set_free(&table->entries);
    VECTOR_FREE(&table->worths);
}

typedef struct {
    const Reading *reading;
    const Worths *table;
    Vocabulary *vocabulary;
    Arena *arena;
    int64_t steps; // for a closed form
    int zone;

    int64_t size;
} Writer;

// The worths of the zone from size 0 up to the first gap. Sizes before the first that occurs are
// worth 0, and `*first` says how many those are.
static Series read_series(const Writer *writer, Entry entry, int64_t *first) {
    const Worths *table = writer->table;
    Series series = {entry.parameters[0],
                     arena_allocate(writer->arena, LONGEST_SERIES, sizeof(int64_t)), 0};
    *first = 0;
    for (int64_t size = 0; series.values && size < LONGEST_SERIES; size++) {
        entry.key = size * MOST_ZONES + writer->zone;
        int64_t index = key_set_find(&table->entries, &entry, sizeof entry);
        if (index < 0 && series.count > 0) {
            break;
        }
        *first += index < 0;
        series.values[size] = index < 0 ? 0 : table->worths.items[index];
        series.count = index < 0 ? 0 : size + 1;
    }
    return series;
}

static const Node *by_period(Writer *writer, Series series, int64_t first) {
    int64_t *values = arena_copy(writer->arena, series.values, series.count * sizeof *values);
    if (series.count - first < SHORTEST_PERIODIC || !values ||
        !sequence_continue_backwards(writer->arena->task, values, first, series.count)) {
        return NULL;
    }
    const Node *period = sequence_expression(writer->arena, values, series.count, "A", false);
    writer->size += count_numbers(period);
    return with_arguments(writer->arena, period, &writer->reading->size);
}

// The series for the first few values of the table's one parameter.
static int read_all_series(const Writer *writer, Series *all) {
    int count = 0;
    for (int64_t value = 0; value < 2 * MOST_SERIES && count < MOST_SERIES; value++) {
        int64_t first = 0;
        all[count] = read_series(writer, (Entry){{value}, 0}, &first);
        count += all[count].count > 0 && first <= 1;
    }
    return count;
}

static const Node *by_octal_game(Writer *writer, Series *series, int count) {
    const Worths *table = writer->table;
    if (table->join == JOIN_SUM || table->parameter_count > 1) {
        return NULL;
    }
    const Node *parameter = table->parameter_count > 0
                                ? vocabulary_variable(writer->vocabulary, table->columns[0])
                                : NULL;
    const Node *name = vocabulary_fresh_name(writer->vocabulary, "worth");
    const Node *n = vocabulary_fresh_name(writer->vocabulary, "n");
    const Node *body =
        octal_helper(writer->arena, series, count, parameter, name, n, LONGEST_SERIES);
    const Node *period = body && !parameter ? by_period(writer, *series, 0) : NULL;
    if (period || !body) {
        return period;
    }
    writer->size += DERIVED_SIZE;
    return expression_define(writer->arena, name->name, &n->name, 1, body,
                             EXPRESSION(writer->arena, "A(B)", name, writer->reading->size));
}

// A formula in the parameters and `size`, which is the key's size less `offset`.
static const Node *by_closed_form(Writer *writer, const Node *size, int64_t offset) {
    const Worths *table = writer->table;
    Samples samples = {table->parameter_count + 1, .parameter_count = table->parameter_count};
    for (int i = 0; i < samples.count; i++) {
        samples.arguments[i] = i < table->parameter_count
                                   ? vocabulary_variable(writer->vocabulary, table->columns[i])
                                   : size;
    }
    bool done = size != NULL;
    for (int64_t index = 0; done && index < table->worths.count; index++) {
        Entry entry = worths_entry(table, index);
        int64_t arguments[] = {entry.parameters[0], entry.parameters[1], 0};
        arguments[table->parameter_count] = key_size(entry.key) - offset;
        done = key_zone(entry.key) != writer->zone ||
               samples_add(writer->arena->task, &samples, arguments, table->worths.items[index]);
    }
    // A formula may have at most about half as many symbols as there are samples, or it could fit
    // anything.
    FormEffort effort = {TIER_WIDE, smaller(LONGEST_FORM, 1 + samples_count(&samples) / 2),
                         writer->steps};
    Guess form = {0};
    (void)(done &&
           closed_form(writer->vocabulary->constants, &samples, effort, writer->arena, &form));
    samples_free(&samples);
    writer->size += form.formula && !form.contrived ? form.size : 0;
    return form.contrived ? NULL : form.formula;
}

static const Node *numbers_worth(Writer *writer) {
    const Worths *table = writer->table;
    const Node *size = writer->reading->size;
    Series all[MOST_SERIES + 1];
    if (table->parameter_count > 0) {
        const Node *form = by_closed_form(writer, size, 0);
        return form ? form : by_octal_game(writer, all, read_all_series(writer, all));
    }
    int64_t first = 0;
    Series series = all[0] = read_series(writer, (Entry){{0}, 0}, &first);
    const Node *worth = series.values ? by_period(writer, series, first) : NULL;
    worth = worth || !series.values ? worth : by_octal_game(writer, all, 1);
    worth = worth ? worth : by_closed_form(writer, size, 0);
    // An index past the end of a table is an error, so a table never gives a wrong worth for a
    // larger item.
    if (!worth && series.count > 0 && (table->is_complete || writer->vocabulary->allows_tables)) {
        series.count = smaller(series.count, table->is_complete ? LONGEST_SERIES : LONGEST_TABLE);
        writer->size += series.count - first;
        return EXPRESSION(writer->arena, "A[B]",
                          expression_integers(writer->arena, series.values, series.count), size);
    }
    return worth;
}

// The letters of a zone, ascending, with their worths.
typedef struct {
    int count;
    Value letters[LONGEST_TABLE];
    int64_t worths[LONGEST_TABLE];
} Alphabet;

static void read_alphabet(const Writer *writer, Alphabet *alphabet) {
    alphabet->count = 0;
    for (int64_t index = 0; index < writer->table->worths.count; index++) {
        int64_t key = worths_entry(writer->table, index).key;
        if (key_zone(key) == writer->zone && alphabet->count < LONGEST_TABLE) {
            int place = alphabet->count++;
            for (; place > 0 && alphabet->letters[place - 1].integer > key_size(key); place--) {
                alphabet->letters[place] = alphabet->letters[place - 1];
                alphabet->worths[place] = alphabet->worths[place - 1];
            }
            alphabet->letters[place].integer = key_size(key);
            alphabet->worths[place] = writer->table->worths.items[index];
        }
    }
}

static const Node *string_of(Arena *arena, const Value *letters, int count) {
    Value string;
    return value_copy(arena, WIDTH_64, &type_string, (Value){.list = &(List){count, letters}},
                      &string)
               ? expression_string(arena, string)
               : NULL;
}

// `1 if c in "89" else -1`, with the rarest worth first; or NULL for more than `most` classes.
static const Node *by_classes(Writer *writer, const Alphabet *alphabet, int most) {
    int rarest = 0;
    int least = LONGEST_TABLE + 1;
    for (int i = 0; i < alphabet->count; i++) {
        int alike = 0;
        for (int other = 0; other < alphabet->count; other++) {
            alike += alphabet->worths[other] == alphabet->worths[i];
        }
        rarest = alike < least ? i : rarest;
        least = (int)smaller(least, alike);
    }
    Alphabet sides[2] = {{0}};
    for (int i = 0; i < alphabet->count; i++) {
        Alphabet *side = &sides[alphabet->worths[i] != alphabet->worths[rarest]];
        side->letters[side->count] = alphabet->letters[i];
        side->worths[side->count++] = alphabet->worths[i];
    }
    const Node *worth = expression_integer(writer->arena, sides[0].worths[0]);
    if (sides[1].count == 0) {
        return worth;
    }
    const Node *rest = most > 1 ? by_classes(writer, &sides[1], most - 1) : NULL;
    writer->size += rest ? 2 + sides[0].count : 0;
    return EXPRESSION(
        writer->arena, sides[0].count > 1 ? "A if B in C else D" : "A if B == C else D", worth,
        writer->reading->size, string_of(writer->arena, sides[0].letters, sides[0].count), rest);
}

static const Node *letters_worth(Writer *writer) {
    Arena *arena = writer->arena;
    const Node *letter = writer->reading->size;
    Alphabet alphabet;
    read_alphabet(writer, &alphabet);
    const Node *worth =
        writer->table->parameter_count == 0 ? by_classes(writer, &alphabet, MOST_CLASSES) : NULL;
    if (worth || alphabet.count == 0) {
        return worth;
    }
    int64_t first = alphabet.letters[0].integer;
    bool digits = first >= '0' && alphabet.letters[alphabet.count - 1].integer <= '9';
    worth = by_closed_form(
        writer,
        digits ? EXPRESSION(arena, "int(A)", letter)
               : expression_with(arena, EXPRESSION(arena, "ord(A)", letter), OPERATION_ADD, -first),
        digits ? '0' : first);
    if (worth || writer->table->parameter_count > 0) {
        return worth;
    }
    writer->size += alphabet.count;
    return EXPRESSION(arena, "A[index(B, C)]",
                      expression_integers(arena, alphabet.worths, alphabet.count),
                      string_of(arena, alphabet.letters, alphabet.count), letter);
}

// Whether each item of zone 1 is worth minus what it is in zone 0, and there is no other zone.
static bool zones_are_opposed(const Worths *table) {
    for (int64_t index = 0; index < table->worths.count; index++) {
        Entry entry = worths_entry(table, index);
        int zone = key_zone(entry.key);
        entry.key += 1 - 2 * zone;
        int64_t other = key_set_find(&table->entries, &entry, sizeof entry);
        if (zone > 1 ||
            (other >= 0 ? table->worths.items[other] != -table->worths.items[index] : zone == 1)) {
            return false;
        }
    }
    return true;
}

static const Node *item_worth(Writer *writer) {
    const Reading *reading = writer->reading;
    Arena *arena = writer->arena;
    bool opposed = reading->zone && zones_are_opposed(writer->table);
    int last = 0;
    for (int64_t index = 0; !opposed && index < writer->table->worths.count; index++) {
        last = (int)larger(last, key_zone(worths_entry(writer->table, index).key));
    }
    const Node *worth = NULL;
    for (writer->zone = last; writer->zone >= 0 && (worth || writer->zone == last);
         writer->zone--) {
        const Node *own = reading->of_letters ? letters_worth(writer) : numbers_worth(writer);
        worth =
            worth ? expression_choice(
                        arena, expression_with(arena, reading->zone, OPERATION_EQUAL, writer->zone),
                        NULL, own, worth)
                  : own;
    }
    return opposed ? EXPRESSION(arena, "A * (-1 if B else 1)", worth, reading->zone) : worth;
}

static const Node *joined(const Writer *writer, const Node *list) {
    const Worths *table = writer->table;
    Arena *arena = writer->arena;
    if (table->join == JOIN_MISERE) {
        const Node *name = vocabulary_fresh_name(writer->vocabulary, "values");
        const Node *rule = EXPRESSION(arena, "xor(A) == (max(A, default=0) <= 1)", name);
        return rule ? expression_let(arena, rule, name->name, list) : NULL;
    }
    const Node *total = EXPRESSION(arena, table->join == JOIN_SUM ? "sum(A)" : "xor(A)", list);
    if (table->modulus > 0) {
        total = expression_with(arena, total, OPERATION_REMAINDER, table->modulus);
    }
    if (writer->vocabulary->layout->measure == MEASURE_OUTCOME) {
        return expression_with(arena, total, table->relation, table->constant);
    }
    bool adds = table->join == JOIN_SUM || table->constant == 0;
    return expression_with(arena, total, adds ? OPERATION_ADD : OPERATION_BIT_XOR, table->constant);
}

bool write_rule(const Reading *reading, const Worths *table, int64_t steps, Guess *guess) {
    Vocabulary *vocabulary = reading->study->vocabulary;
    Arena arena = {.task = vocabulary->arena.task};
    Writer writer = {reading, table, vocabulary, &arena, .steps = steps};
    const Node *rule = joined(&writer, reading_list(reading, item_worth(&writer)));

    int64_t size = table->is_derived ? smaller(writer.size, DERIVED_SIZE) : writer.size;
    *guess = (Guess){.formula = expression_copy(reading->study->arena, rule),
                     .size = size + 3 + reading->view->cost + 2 * (reading->loop != NULL),
                     .is_derived = table->is_derived,
                     .method = "a table of what each item is worth"};
    arena_free(&arena);
    return !task_failed(arena.task);
}
