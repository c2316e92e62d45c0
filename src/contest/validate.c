// Each case is read as `run` reads it and then written again, and the two texts must be the same.
#include "contest/validate.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/unicode.h"
#include "contest/generate/test.h"
#include "contest/input.h"

typedef struct {
    Problem *problem;
    Text input;
    size_t cursor; // the input before it is right
    Text expected; // what should come next
    Value *values; // of the `read` variables
    Judgement *judgement;
} Validation;

static bool is_in_token(char byte) {
    return byte != ' ' && (byte < '\t' || byte > '\r');
}

// Words what stands at a place of a text.
static Quoted describe(const Text *text, size_t start, const char *at_end) {
    static const char *const names[] = {['\t'] = "a tab",
                                        ['\n'] = "the end of the line",
                                        ['\v'] = "a vertical tab",
                                        ['\f'] = "a form feed",
                                        ['\r'] = "a carriage return (lines end with LF alone)",
                                        [' '] = "a space"};
    const char *bytes = text_string(text) + start;
    size_t length = 0;
    while (start + length < text->length && is_in_token(bytes[length])) {
        length++;
    }
    const char *name = start == text->length          ? at_end
                       : length == 0                  ? names[(int)*bytes]
                       : starts_with(bytes, "\uFEFF") ? "a byte-order mark"
                                                      : NULL;
    Quoted words = token_quoted((Token){bytes, length});
    if (name) {
        snprintf(words.text, sizeof words.text, "%s", name);
    }
    return words;
}

static void reject_here(Validation *validation, const char *expected) {
    int64_t line = 1;
    int64_t column = 1;
    for (size_t i = 0; i < validation->cursor; i++) {
        char byte = validation->input.bytes[i];
        line += byte == '\n';
        column = byte == '\n' ? 1 : column + ((byte & 0xC0) != 0x80);
    }
    judgement_reject(validation->judgement, VERDICT_WRONG_FORMAT,
                     "line %" PRId64 ", column %" PRId64 " of the input: expected %s, found %s",
                     line, column, expected,
                     describe(&validation->input, validation->cursor, "the end of the input").text);
}

// Passes the expected text, and empties it. Returns whether the input has it.
static bool pass_expected(Validation *validation) {
    const char *wanted = text_string(&validation->expected);
    const char *found = text_string(&validation->input) + validation->cursor;
    size_t left = validation->input.length - validation->cursor;
    size_t same = 0;
    while (same < validation->expected.length && same < left && wanted[same] == found[same]) {
        same++;
    }
    bool has = same == validation->expected.length;
    bool is_inside =
        !has && (is_in_token(wanted[same]) || (same < left && is_in_token(found[same])));
    while (is_inside && same > 0 && is_in_token(wanted[same - 1])) {
        same--;
    }
    validation->cursor += same;
    if (!has) {
        reject_here(validation, describe(&validation->expected, same, "").text);
    }
    text_truncate(&validation->expected, 0);
    return has && !validation->expected.failed;
}

static bool get_values(Validation *validation, int count) {
    bool done = true;
    for (int i = 0; done && i < count; i++) {
        done = problem_get(validation->problem, i, &validation->values[i]);
    }
    return done;
}

// The line that ends `cases until C` has the variables of C, and then any other tokens.
static bool pass_sentinel(Validation *validation) {
    const Problem *problem = validation->problem;
    Text *line = &validation->expected;
    if (!get_values(validation, problem->game->sentinel_count)) {
        return false;
    }
    for (int i = 0; i < problem->game->sentinel_count; i++) {
        const Type *type = problem_variable(problem, i)->variable.type;
        if (!type_is_sequence(type) || validation->values[i].list->length > 0) {
            text_append(line, line->length > 0 ? " " : "");
            value_print(line, machine_width(problem->machine), STYLE_FLAT, type,
                        validation->values[i]);
        }
    }
    if (!pass_expected(validation)) {
        return false;
    }
    const char *rest = validation->input.bytes + validation->cursor;
    while (rest[0] == ' ' && rest[1] > ' ' && rest[1] <= '~') {
        for (rest++; *rest > ' ' && *rest <= '~'; rest++) {
        }
    }
    validation->cursor = (size_t)(rest - validation->input.bytes);
    text_append(line, "\n");
    return pass_expected(validation);
}

static bool pass_cases(Validation *validation, Tokens *tokens) {
    Problem *problem = validation->problem;
    const Game *game = problem->game;
    int64_t count = 0;
    if (!input_read_count(problem, tokens, &count)) {
        return false;
    }
    if (game->cases && !game->cases_until) {
        text_format(&validation->expected, "%" PRId64 "\n", count);
    }
    Flow flow = flow_if(pass_expected(validation));
    for (int64_t number = 1; flow == FLOW_CONTINUE; number++) {
        flow = input_next_case(problem, tokens, number, count);
        if (flow == FLOW_CONTINUE && get_values(validation, problem_read_count(problem))) {
            case_write(problem, validation->values, &validation->expected);
            flow = flow_if(pass_expected(validation));
        }
        flow = task_failed(problem->task) ? FLOW_FAILED : flow;
    }
    return flow == FLOW_STOP && (!game->sentinel || pass_sentinel(validation));
}

// What the reader refuses is a fault of the input.
static void reject_for_error(Task *task, Judgement *judgement) {
    Error error = task->error;
    task_clear(task);
    if (error.place.line > 0) {
        judgement_reject(judgement, VERDICT_WRONG_ANSWER, "%s (line %d of the rules)",
                         error.message, error.place.line);
    }
    judgement_reject(judgement, VERDICT_WRONG_ANSWER, "%s", error.message);
}

static void check_input(Validation *validation) {
    Task *task = validation->problem->task;
    const Text *input = &validation->input;
    if (unicode_utf16_encoding(input)) {
        judgement_reject(validation->judgement, VERDICT_WRONG_FORMAT,
                         "line 1, column 1 of the input: expected UTF-8, found UTF-16");
        return;
    }
    Tokens tokens = tokens_from_text(task, "the input", text_string(input), input->length);
    if (pass_cases(validation, &tokens) && validation->cursor < input->length) {
        reject_here(validation, "the end of the input");
    }
    if (task_is_invalid(task)) {
        reject_for_error(task, validation->judgement);
    }
    tokens_free(&tokens);
}

bool validate_input(Problem *problem, Source source, Judgement *judgement) {
    Task *task = problem->task;
    if (!problem->game) {
        return task_invalid(task, NOWHERE, "%s is interactive, so it has no input files",
                            problem->kind->name);
    }
    Validation validation = {
        problem, .input = {.task = task}, .expected = {.task = task}, .judgement = judgement,
        .values = memory_allocate(task, problem_read_count(problem) + 1, sizeof(Value))};
    if (validation.values && problem_require_parameters(problem, "a validator") &&
        source_read_all(source, "the input", &validation.input)) {
        check_input(&validation);
    }
    memory_free(validation.values);
    text_free(&validation.input);
    text_free(&validation.expected);
    return !task_failed(task);
}
