// The checkpoint file, whose format docs/heap-games.md defines. Files of every released version
// must stay readable.
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/file.h"
#include "base/numbers.h"
#include "heap/kernels/bits.h"
#include "heap/state.h"

enum { VERSION = 1, NUMBER_BYTES = 8, BUFFER_BYTES = 1 << 14 };
enum { OUTCOMES, GRUNDY_VALUES, TABLE_KINDS };

static const char MAGIC[NUMBER_BYTES] = {'G', 'R', 'U', 'N', 'D', 'Y', 'C', 'P'};

struct Checkpoint {
    Text identity;
    Table other; // the file's table of the other kind, which is kept as it is
    int64_t saved_count;
    double opened_at;
    double next_save;
};

static void append_spans(Text *text, Spans spans) {
    for (int64_t i = 0; i < spans.count; i++) {
        text_format(text, " %" PRId64 "..", spans.items[i].low);
        if (spans.items[i].high != ENDLESS) {
            text_format(text, "%" PRId64, spans.items[i].high);
        }
    }
}

// Equal for all spellings of a shape. Only their rules can tell families apart.
static bool write_identity(const Heap *heap, Text *text) {
    const Shape *shape = &heap->shape;
    for (int heaps = 0; heaps <= MOST_PARTS; heaps++) {
        text_format(text, "leave %d:", heaps);
        append_spans(text, shape->takes[heaps]);
        text_append(text, "\n");
    }
    text_append(text, shape->unequal ? "unequal\n" : "");
    text_append(text, shape->misere ? "misere\n" : "");
    if (shape->family_count == 0) {
        return !text->failed;
    }
    const Game *game = machine_game(heap->machine);
    for (int i = 0; i < game->parameter_count; i++) {
        const Variable *variable = &game->parameters[i].variable;
        Value value;
        if (!game->parameters[i].in_rules) {
            continue;
        }
        if (!machine_parameter(heap->machine, i, &value)) {
            return false;
        }
        text_format(text, "%s=", variable->name);
        value_print(text, WIDTH_64, STYLE_LITERAL, variable->type, value);
        text_append(text, "\n");
    }
    text_format(text, "rules:\n%s", game->source);
    return !text->failed;
}

static Table *table_of_kind(Heap *heap, int kind) {
    return (heap->table.bits == 1) == (kind == OUTCOMES) ? &heap->table : &heap->checkpoint->other;
}

// A file, with the checksum of what has passed.
typedef struct {
    FILE *file;
    XXH64_state_t checksum;
    int64_t left; // in reading, the bytes before the file's own checksum
} Stream;

static void put_bytes(Stream *stream, const void *bytes, size_t length) {
    XXH64_update(&stream->checksum, bytes, length);
    fwrite(bytes, 1, length, stream->file);
}

static void put_number(Stream *stream, uint64_t number) {
    uint8_t bytes[NUMBER_BYTES];
    bits_store(bytes, number);
    put_bytes(stream, bytes, sizeof bytes);
}

static int stored_bits(const Table *table, int64_t count) {
    uint32_t largest = table->bits > 1 && count > 0 ? table_largest(table, 0) : 0;
    return table->bits == 1 ? 1 : largest <= UINT8_MAX ? 8 : largest <= UINT16_MAX ? 16 : 32;
}

static void put_table(Stream *stream, const Table *table) {
    int64_t count = table->cells ? table->count : 0;
    int bits = stored_bits(table, count);
    put_number(stream, bits);
    put_number(stream, count);
    uint8_t buffer[BUFFER_BYTES];
    for (int64_t n = 0; n < count && !ferror(stream->file);) {
        size_t length = 0;
        for (; n < count && length < sizeof buffer; length += NUMBER_BYTES) {
            uint64_t word = 0;
            for (int place = 0; place < 64 && n < count; place += bits) {
                word |= (uint64_t)table_get(table, n++) << place;
            }
            bits_store(buffer + length, word);
        }
        put_bytes(stream, buffer, length);
    }
}

// It works under a task of its own, since it must also run after Ctrl-C or at the memory limit.
static bool save(Heap *heap) {
    Checkpoint *checkpoint = heap->checkpoint;
    double start = clock_seconds();
    Task task;
    task_init(&task);
    Replacement replacement;
    if (replacement_open(&task, heap->options.checkpoint, &replacement)) {
        Stream stream = {.file = replacement.stream};
        XXH64_reset(&stream.checksum, 0);
        put_bytes(&stream, MAGIC, sizeof MAGIC);
        put_number(&stream, VERSION);
        put_number(&stream, checkpoint->identity.length);
        put_bytes(&stream, checkpoint->identity.bytes, checkpoint->identity.length);
        for (int kind = 0; kind < TABLE_KINDS; kind++) {
            put_table(&stream, table_of_kind(heap, kind));
        }
        put_number(&stream, XXH64_digest(&stream.checksum));
        replacement_commit(&replacement);
    }
    // A failed save is not tried again, and is worse news than whatever else has stopped the work.
    checkpoint->saved_count = heap->table.count;
    if (task_failed(&task)) {
        heap->task->error = task.error;
        return false;
    }
    // Saves start a second apart, get rarer up to one a minute, and take at most 5% of the time.
    double now = clock_seconds();
    double interval = fmin(60, 1 + (now - checkpoint->opened_at) / 4);
    checkpoint->next_save = now + fmax(interval, 20 * (now - start));
    return true;
}

bool checkpoint_save(Heap *heap, bool only_if_due) {
    const Checkpoint *checkpoint = heap->checkpoint;
    return !checkpoint || heap->by_formula || checkpoint->saved_count == heap->table.count ||
           (only_if_due && clock_seconds() < checkpoint->next_save) || save(heap);
}

static bool get_bytes(Stream *stream, void *bytes, int64_t length) {
    if (length > stream->left || fread(bytes, 1, length, stream->file) != (size_t)length) {
        return false;
    }
    stream->left -= length;
    XXH64_update(&stream->checksum, bytes, length);
    return true;
}

// Gives -1 where the file ends, and for a number that does not fit.
static int64_t get_number(Stream *stream) {
    uint8_t bytes[NUMBER_BYTES];
    return get_bytes(stream, bytes, sizeof bytes) && bits_load(bytes) <= INT64_MAX
               ? (int64_t)bits_load(bytes)
               : -1;
}

// Like the functions below, it returns false with no error where the file is damaged.
static bool get_table(Stream *stream, Table *table) {
    int64_t bits = get_number(stream);
    int64_t count = get_number(stream);
    bool known = table->bits == 1 ? bits == 1 : bits == 8 || bits == 16 || bits == 32;
    if (!known || count < 0 || count > stream->left * 8 / bits || !table_reserve(table, count)) {
        return false;
    }
    uint8_t buffer[BUFFER_BYTES];
    while (table->count < count) {
        int64_t words = ((count - table->count) * bits + 63) / 64;
        int64_t length = smaller(words * NUMBER_BYTES, BUFFER_BYTES);
        if (!get_bytes(stream, buffer, length) || !task_charge(table->task, length / 8)) {
            return false;
        }
        for (int64_t place = 0; place < 8 * length && table->count < count; place += bits) {
            uint64_t word = bits_load(buffer + place / 64 * NUMBER_BYTES) >> place % 64;
            if (!table_append(table, (int64_t)(word & ((UINT64_C(1) << bits) - 1)))) {
                return false;
            }
        }
    }
    return true;
}

static bool get_identity(Stream *stream, const Text *wanted, bool *same) {
    int64_t length = get_number(stream);
    *same = length == (int64_t)wanted->length;
    char buffer[BUFFER_BYTES];
    for (int64_t done = 0; done < length; done += BUFFER_BYTES) {
        int64_t piece = smaller(length - done, BUFFER_BYTES);
        if (!get_bytes(stream, buffer, piece)) {
            return false;
        }
        *same = *same && memcmp(buffer, wanted->bytes + done, piece) == 0;
    }
    return length >= 0;
}

static bool refuse(const Heap *heap, const char *why) {
    return task_invalid(heap->task, NOWHERE,
                        "%s %s; it was left as it is, so name another file or remove it",
                        heap->options.checkpoint, why);
}

static bool load(Heap *heap, FILE *file, int64_t size) {
    Stream stream = {.file = file, .left = size - NUMBER_BYTES};
    XXH64_reset(&stream.checksum, 0);
    char magic[sizeof MAGIC];
    if (!get_bytes(&stream, magic, sizeof magic) || memcmp(magic, MAGIC, sizeof magic) != 0) {
        return refuse(heap, "is not a checkpoint");
    }
    if (get_number(&stream) != VERSION) {
        return refuse(heap, "is damaged, or a checkpoint of a later version of grundy");
    }
    bool same_game = false;
    bool whole = get_identity(&stream, &heap->checkpoint->identity, &same_game);
    for (int kind = 0; whole && kind < TABLE_KINDS; kind++) {
        whole = get_table(&stream, table_of_kind(heap, kind));
    }
    uint8_t checksum[NUMBER_BYTES];
    if (!whole || stream.left != 0 ||
        fread(checksum, 1, sizeof checksum, file) != sizeof checksum ||
        bits_load(checksum) != XXH64_digest(&stream.checksum)) {
        return refuse(heap, "is damaged");
    }
    heap->checkpoint->saved_count = heap->table.count;
    return same_game || refuse(heap, "is the checkpoint of another game");
}

bool checkpoint_open(Heap *heap) {
    const char *path = heap->options.checkpoint;
    Checkpoint *checkpoint = heap->checkpoint = memory_allocate(heap->task, 1, sizeof *checkpoint);
    if (!checkpoint) {
        return false;
    }
    checkpoint->identity.task = heap->task;
    checkpoint->other = (Table){.task = heap->task, .bits = heap->table.bits == 1 ? 16 : 1};
    checkpoint->opened_at = clock_seconds();
    checkpoint->next_save = checkpoint->opened_at + 1;
    if (!write_identity(heap, &checkpoint->identity)) {
        return false;
    }
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (!exists && errno == ENOENT) { // a place that cannot be written should be known at once
        return save(heap);
    }
    if (exists && !S_ISREG(status.st_mode)) {
        return task_invalid(heap->task, NOWHERE, "%s is not a regular file", path);
    }
    FILE *file = exists ? fopen(path, "rbe") : NULL;
    if (!file) {
        return task_invalid(heap->task, NOWHERE, "cannot read %s: %s", path, strerror(errno));
    }
    bool loaded = load(heap, file, status.st_size);
    fclose(file);
    return loaded;
}

void checkpoint_close(Checkpoint *checkpoint) {
    if (checkpoint) {
        text_free(&checkpoint->identity);
        table_free(&checkpoint->other);
        memory_free(checkpoint);
    }
}
