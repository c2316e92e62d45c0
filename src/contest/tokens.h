// Text as tokens between white space, in any of the forms in which people save it.
//
// It reads no further than it must, so it also serves a dialogue and a terminal.
#pragma once

#include "base/text.h"
#include "rules/value.h"

enum { LONGEST_INPUT = 1 << 30 };

// Where text comes from. `read` gives the bytes at hand: how many, 0 at the end, -1 on failure.
typedef struct {
    ptrdiff_t (*read)(void *data, char *bytes, size_t capacity);
    void *data;
} Source;

// Where text goes. `write` returns 0 on success.
typedef struct {
    int (*write)(void *data, const char *bytes, size_t length);
    void *data;
} Sink;

// Writes a text and empties it.
bool sink_drain(Sink sink, Text *text);

// Its bytes last until the next token is asked for.
typedef struct {
    const char *bytes;
    size_t length; // 0 where there was none
} Token;

typedef enum {
    DECODING_TEXT,       // UTF-8 or UTF-16, with spaces of any kind: a file that a person saved
    DECODING_BYTES,      // bytes, with only the spaces of ASCII, as a judge reads an output
    DECODING_AFTER_MARK, // the same after a UTF-8 byte-order mark, which testlib skips
} Decoding;

// Start one with tokens_from_source or tokens_from_text, and end it with tokens_free.
typedef struct {
    Task *task;
    const char *name;  // what errors call the text: "the input"
    int64_t line;      // of the latest token, from 1
    Decoding decoding; // it may be set before the first token is asked for
    bool ignores_case; // see tokens_match
    Source source;
    Text block;
    size_t cursor;
    size_t ready; // the bytes before this are clean, and end between tokens
    size_t total;
    int64_t cursor_line;
    int64_t used_line; // the last one from which a token was taken, or that was passed as blank
    bool after_return; // the last byte passed was '\r', which a '\n' may complete
    bool started;
    bool exhausted;
} Tokens;

Tokens tokens_from_source(Task *task, const char *name, Source source);

// Copies the text. A failure to do so shows when a token is asked for.
Tokens tokens_from_text(Task *task, const char *name, const char *bytes, size_t length);

void tokens_free(Tokens *tokens);

// Appends all the bytes of a source, as they are. `name` is what errors call it.
bool source_read_all(Source source, const char *name, Text *text);

// Takes the next token. Fails only where the source does, or at a limit.
bool tokens_next(Tokens *tokens, Token *token);

// Where the numbers at one place of each row go, and which are expected there.
typedef struct {
    Value *items;
    int64_t low;
    int64_t high;
} Column;

// Takes whole rows of plain integers from the bytes at hand, for the rows from `row` up to `end`.
// It stops before a row with any other token or an unexpected number, and returns that row.
int64_t tokens_take_rows(Tokens *tokens, const Column *columns, int width, int64_t row,
                         int64_t end);

// Takes the token at the cursor if it has just that length, and only bytes that are marked.
bool tokens_take_word(Tokens *tokens, const bool *is_letter, uint8_t *bytes, size_t length);

// Whether another token follows on the line of the latest one.
bool tokens_more_on_line(Tokens *tokens, bool *more);

// Whether any token follows.
bool tokens_more(Tokens *tokens, bool *more);

// Whether the next line that is not yet used is blank, or the text has no more tokens.
bool tokens_at_blank_line(Tokens *tokens, bool *is_blank_line);

// Uses up that blank line, if there is one.
bool tokens_pass_blank_line(Tokens *tokens);

// Whether a token is known to follow, without reading from the source.
bool tokens_more_at_hand(const Tokens *tokens);

// Whether one of the text's tokens is the expected one. The case that may be ignored is that of
// ASCII letters, as on a judge.
bool tokens_match(const Tokens *tokens, Token found, Token expected);

bool token_equals(Token first, Token second);
bool token_spells(Token token, const char *word);

// Reads a plain decimal integer with an optional sign. False for all else, and past 64 bits.
bool token_to_integer(Token token, int64_t *integer);

// A token in quotes for a message: valid UTF-8, without control characters, and cut if long. An
// invisible character or an unusual space is shown by its number, as <U+200B>.
typedef struct {
    char text[256];
} Quoted;

Quoted token_quoted(Token token);
