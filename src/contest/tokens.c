#include "contest/tokens.h"

#include <stdio.h>
#include <string.h>

#include "base/unicode.h"

enum { BLOCK_SIZE = 65536, BYTES_PER_STEP = 16, MOST_QUOTED_CHARACTERS = 40 };

// What old editors and consoles on Windows put at the end of a file.
enum { END_OF_FILE_MARK = 0x1A };

bool sink_drain(Sink sink, Text *text) {
    if (text->failed) {
        return false;
    }
    bool written = text->length == 0 || sink.write(sink.data, text->bytes, text->length) == 0;
    text_truncate(text, 0);
    return written || task_invalid(text->task, NOWHERE, "cannot write the output");
}

Tokens tokens_from_source(Task *task, const char *name, Source source) {
    return (Tokens){.task = task,
                    .name = name,
                    .line = 1,
                    .source = source,
                    .block = {.task = task},
                    .cursor_line = 1};
}

Tokens tokens_from_text(Task *task, const char *name, const char *bytes, size_t length) {
    Tokens tokens = tokens_from_source(task, name, (Source){0});
    text_append_bytes(&tokens.block, bytes, length);
    tokens.exhausted = true;
    return tokens;
}

void tokens_free(Tokens *tokens) {
    text_free(&tokens->block);
}

static bool is_blank(const Tokens *tokens, char byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r') ||
           (byte == END_OF_FILE_MARK && tokens->decoding == DECODING_TEXT);
}

static bool read_block(Tokens *tokens) {
    Task *task = tokens->task;
    char bytes[BLOCK_SIZE];
    double before = clock_seconds();
    ptrdiff_t length = tokens->source.read(tokens->source.data, bytes, sizeof bytes);
    // Waiting for a person to type, or for another program, is not our work.
    task->deadline += clock_seconds() - before;
    if (length < 0) {
        return task_poll(task) && task_invalid(task, NOWHERE, "cannot read %s", tokens->name);
    }
    tokens->exhausted = length == 0;
    tokens->total += (size_t)length;
    if (tokens->total > LONGEST_INPUT) {
        return task_invalid(task, NOWHERE, "%s is longer than the limit of 1 GiB", tokens->name);
    }
    text_append_bytes(&tokens->block, bytes, (size_t)length);
    return !tokens->block.failed && task_charge(task, 1 + length / BYTES_PER_STEP);
}

bool source_read_all(Source source, const char *name, Text *text) {
    Tokens tokens = tokens_from_source(text->task, name, source);
    tokens.block = *text;
    bool read = true;
    while (read && !tokens.exhausted) {
        read = read_block(&tokens);
    }
    *text = tokens.block;
    return read;
}

static bool skip_mark(Tokens *tokens) {
    static const char MARK[] = "\uFEFF";
    Text *block = &tokens->block;
    size_t size = sizeof MARK - 1;
    while (!tokens->exhausted && block->length < size) {
        if (!read_block(tokens)) {
            return false;
        }
    }
    if (block->length >= size && memcmp(block->bytes, MARK, size) == 0) {
        memset(block->bytes, ' ', size);
    }
    return !block->failed;
}

// UTF-16, which the first two bytes show, is converted whole: it only ever comes from a saved file.
static bool settle_encoding(Tokens *tokens) {
    Text *block = &tokens->block;
    tokens->started = true;
    if (tokens->decoding != DECODING_TEXT) {
        return tokens->decoding == DECODING_BYTES ? !block->failed : skip_mark(tokens);
    }
    while (!tokens->exhausted && (block->length < 2 || unicode_utf16_encoding(block))) {
        if (!read_block(tokens)) {
            return false;
        }
    }
    return unicode_utf16_encoding(block) ? unicode_normalise(block) : !block->failed;
}

// Turns wide spaces into plain ones, and drops invisible characters, among the ready bytes.
static void clean(Tokens *tokens) {
    char *bytes = tokens->block.bytes;
    unsigned char all = 0;
    for (size_t i = 0; i < tokens->ready; i++) {
        all |= (unsigned char)bytes[i];
    }
    if (all < 0x80 || tokens->decoding != DECODING_TEXT) {
        return;
    }
    size_t kept = 0;
    const char *end = bytes + tokens->ready;
    for (const char *cursor = bytes; cursor < end;) {
        const char *start = cursor;
        uint32_t code_point = utf8_decode(&cursor, end);
        if (code_point >= 0x80 && unicode_is_space(code_point)) {
            bytes[kept++] = ' ';
        } else if (!unicode_is_invisible(code_point)) {
            memmove(bytes + kept, start, (size_t)(cursor - start));
            kept += (size_t)(cursor - start);
        }
    }
    size_t waiting = tokens->block.length - tokens->ready;
    memmove(bytes + kept, end, waiting);
    text_truncate(&tokens->block, kept + waiting);
    tokens->ready = kept;
}

// Replaces the ready bytes, which are used up, by as many whole tokens as are at hand.
static bool refill(Tokens *tokens) {
    Text *block = &tokens->block;
    if (tokens->ready > 0) {
        memmove(block->bytes, block->bytes + tokens->ready, block->length - tokens->ready);
        text_truncate(block, block->length - tokens->ready);
    }
    tokens->cursor = tokens->ready = 0;
    if (!tokens->started && !settle_encoding(tokens)) {
        return false;
    }
    size_t searched = 0;
    size_t end = block->length;
    while (!tokens->exhausted) {
        while (end > searched && !is_blank(tokens, block->bytes[end - 1])) {
            end--;
        }
        if (end > searched) {
            break;
        }
        searched = block->length;
        if (!read_block(tokens)) {
            return false;
        }
        end = block->length;
    }
    tokens->ready = end;
    clean(tokens);
    return true;
}

// Moves to the next token, or with `within_line` no further than the end of the latest one's line.
static bool skip_blanks(Tokens *tokens, bool within_line, bool *found) {
    *found = false;
    while (!within_line || tokens->cursor_line == tokens->line) {
        if (tokens->cursor == tokens->ready) {
            if (tokens->started && tokens->exhausted && tokens->ready == tokens->block.length) {
                return true;
            }
            if (!refill(tokens)) {
                return false;
            }
            continue;
        }
        char byte = tokens->block.bytes[tokens->cursor];
        tokens->cursor_line += byte == '\r' || (byte == '\n' && !tokens->after_return);
        tokens->after_return = byte == '\r';
        if (!is_blank(tokens, byte)) {
            *found = true;
            return true;
        }
        tokens->cursor++;
    }
    return true;
}

bool tokens_next(Tokens *tokens, Token *token) {
    bool found = false;
    *token = (Token){"", 0};
    if (!skip_blanks(tokens, false, &found)) {
        return false;
    }
    if (found) {
        const char *bytes = tokens->block.bytes;
        size_t end = tokens->cursor;
        while (end < tokens->ready && !is_blank(tokens, bytes[end])) {
            end++;
        }
        *token = (Token){bytes + tokens->cursor, end - tokens->cursor};
        tokens->cursor = end;
        tokens->line = tokens->used_line = tokens->cursor_line;
    }
    return true;
}

// The place from which plain integers are taken in bulk.
typedef struct {
    const char *cursor;
    const char *last; // of the ready bytes, which is blank unless a zero byte follows it
    int64_t line;
} Scan;

static inline bool is_usual_blank(char byte) {
    return byte == ' ' || byte == '\n' || byte == '\r';
}

static inline bool scan_number(Scan *scan, int64_t *number) {
    enum { MOST_DIGITS = 19 }; // so many cannot overflow 64 bits
    const char *cursor = scan->cursor;
    for (; *cursor <= ' '; cursor++) {
        if (cursor >= scan->last || !is_usual_blank(*cursor)) {
            return false;
        }
        if (*cursor != ' ') {
            scan->line += *cursor == '\n' || cursor[1] != '\n';
        }
    }
    bool negative = *cursor == '-';
    const char *first = cursor += negative;
    uint64_t size = 0;
    for (unsigned digit; (digit = (unsigned char)*cursor - '0') < 10; cursor++) {
        size = size * 10 + digit;
    }
    scan->cursor = cursor;
    *number = (int64_t)(negative ? -size : size);
    return (size_t)(cursor - first - 1) < MOST_DIGITS && size < SMALLEST_BIG_INTEGER &&
           is_usual_blank(*cursor);
}

static inline bool scan_row(Scan *scan, const Column *columns, int width, int64_t row) {
    for (const Column *column = columns; column < columns + width; column++) {
        int64_t number = 0;
        if (!scan_number(scan, &number) || number < column->low || number > column->high) {
            return false;
        }
        column->items[row].integer = number;
    }
    return true;
}

int64_t tokens_take_rows(Tokens *tokens, const Column *columns, int width, int64_t row,
                         int64_t end) {
    if (tokens->after_return || tokens->cursor == tokens->ready) {
        return row;
    }
    const char *bytes = tokens->block.bytes;
    Scan scan = {bytes + tokens->cursor, bytes + tokens->ready - 1, tokens->cursor_line};
    for (; row < end && scan_row(&scan, columns, width, row); row++) {
        tokens->cursor = (size_t)(scan.cursor - bytes);
        tokens->line = tokens->used_line = tokens->cursor_line = scan.line;
    }
    return row;
}

bool tokens_take_word(Tokens *tokens, const bool *is_letter, uint8_t *bytes, size_t length) {
    if (length == 0 || length >= tokens->ready - tokens->cursor) {
        return false;
    }
    const char *word = tokens->block.bytes + tokens->cursor;
    bool fits = is_blank(tokens, word[length]);
    for (size_t i = 0; i < length; i++) {
        fits &= is_letter[(unsigned char)word[i]];
    }
    if (fits) {
        memcpy(bytes, word, length);
        tokens->cursor += length;
        tokens->line = tokens->used_line = tokens->cursor_line;
    }
    return fits;
}

bool tokens_more_on_line(Tokens *tokens, bool *more) {
    return skip_blanks(tokens, true, more);
}

bool tokens_more(Tokens *tokens, bool *more) {
    return skip_blanks(tokens, false, more);
}

bool tokens_at_blank_line(Tokens *tokens, bool *is_blank_line) {
    bool more = false;
    bool done = tokens_more(tokens, &more);
    *is_blank_line = !more || tokens->cursor_line > tokens->used_line + 1;
    return done;
}

bool tokens_pass_blank_line(Tokens *tokens) {
    bool is_blank_line = false;
    bool done = tokens_at_blank_line(tokens, &is_blank_line);
    tokens->used_line += is_blank_line;
    return done;
}

bool tokens_more_at_hand(const Tokens *tokens) {
    for (size_t i = tokens->cursor; i < tokens->ready; i++) {
        if (!is_blank(tokens, tokens->block.bytes[i])) {
            return true;
        }
    }
    return false;
}

static int lower_case(char byte) {
    return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte;
}

bool tokens_match(const Tokens *tokens, Token found, Token expected) {
    bool matches = tokens->ignores_case && found.length == expected.length;
    for (size_t i = 0; matches && i < found.length; i++) {
        matches = lower_case(found.bytes[i]) == lower_case(expected.bytes[i]);
    }
    return matches || token_equals(found, expected);
}

bool token_equals(Token first, Token second) {
    return first.length == second.length && memcmp(first.bytes, second.bytes, first.length) == 0;
}

bool token_spells(Token token, const char *word) {
    return token_equals(token, (Token){word, strlen(word)});
}

bool token_to_integer(Token token, int64_t *integer) {
    bool negative = token.length > 0 && token.bytes[0] == '-';
    size_t first = negative || (token.length > 0 && token.bytes[0] == '+');
    int64_t negated = 0; // there is one more negative integer than positive
    for (size_t i = first; i < token.length; i++) {
        int digit = token.bytes[i] - '0';
        if (digit < 0 || digit > 9 || __builtin_mul_overflow(negated, 10, &negated) ||
            __builtin_sub_overflow(negated, digit, &negated)) {
            return false;
        }
    }
    if (token.length == first || (!negative && negated == INT64_MIN)) {
        return false;
    }
    *integer = negative ? negated : -negated;
    return true;
}

Quoted token_quoted(Token token) {
    enum { ROOM = 24 }; // for one more character, and the closing
    Quoted quoted = {"\""};
    size_t length = 1;
    const char *cursor = token.bytes;
    const char *end = token.bytes + token.length;
    for (int i = 0;
         i < MOST_QUOTED_CHARACTERS && cursor < end && length + ROOM < sizeof quoted.text; i++) {
        const char *start = cursor;
        uint32_t code_point = utf8_decode(&cursor, end);
        char *place = quoted.text + length;
        if (code_point == NOT_A_CHARACTER || unicode_is_control(code_point)) {
            length += (size_t)snprintf(place, ROOM, "\uFFFD");
        } else if (code_point >= 0x80 &&
                   (unicode_is_space(code_point) || unicode_is_invisible(code_point))) {
            length += (size_t)snprintf(place, ROOM, "<U+%04X>", (unsigned)code_point);
        } else {
            length += (size_t)snprintf(place, ROOM, "%.*s", (int)(cursor - start), start);
        }
    }
    snprintf(quoted.text + length, sizeof quoted.text - length, cursor < end ? "...\"" : "\"");
    return quoted;
}
