static const char *given_next;

static const char *given_end;

static const char *message_path;

static int ignores_case = 1;

static void give_verdict(int status, const char *expected) {
    FILE *message = fopen(message_path, "w");
    if (message && status == 43) {
        while (*given_next == ' ' || *given_next == '\n') {
            given_next++;
        }
        fprintf(message, "expected %.60s\nfound %.60s\n", expected, *given_next ? given_next : "nothing");
    }
    exit(status);
}

// A right line. What a solution would print is collected here.
static char *right_line;

static size_t right_length;

#include <stdarg.h>
static void add_to_line(const char *format, ...) {
    static size_t capacity;
    for (;;) {
        va_list arguments;
        va_start(arguments, format);
        size_t end = right_length + vsnprintf(right_line + right_length, capacity - right_length, format, arguments);
        va_end(arguments);
        if (end < capacity) {
            right_length = end;
            return;
        }
        capacity = 2 * end + 64;
        right_line = (char *)realloc(right_line, capacity);
    }
}

#define printf add_to_line

#define puts(text) add_to_line("%s\n", text)

#define fputs(text, file) add_to_line("%s", text)

#define putchar(byte) add_to_line("%c", byte)

static int is_blank(char byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static int folded(char byte) {
    return ignores_case && byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte;
}

// Uses up the right line. Where the given output goes on with its tokens, it returns their end.
static const char *match_line(void) {
    const char *at = given_next;
    right_line[right_length - 1] = '\0';
    right_length = 0;
    for (const char *right = right_line; *right; right += *right != '\0') {
        if (is_blank(*right)) {
            continue;
        }
        while (is_blank(*at)) {
            at++;
        }
        for (; *right && !is_blank(*right); right++, at++) {
            if (folded(*right) != folded(*at)) {
                return NULL;
            }
        }
        if (at != given_end && !is_blank(*at)) {
            return NULL;
        }
    }
    return at;
}

// Uses up the next line of the given output, if it is blank.
static void pass_blank_line(void) {
    int line_ends = 0;
    for (const char *at = given_next; line_ends < 2 && is_blank(*at); at++) {
        line_ends += *at == '\n';
        given_next = line_ends == 2 ? at : given_next;
    }
}

static void expect_line(void) {
    size_t length = right_length;
    int line_ends = 0;
    while (length > 0 && is_blank(right_line[length - 1])) {
        line_ends += right_line[--length] == '\n';
    }
    const char *end = match_line();
    if (!end) {
        give_verdict(43, right_line);
    }
    given_next = end;
    for (int i = length > 0; i < line_ends; i++) {
        pass_blank_line();
    }
}

// The line that the output gives for a `choose`, while the right ones are offered.
typedef struct {
    const char *end;
    int may_be_blank; // a blank line or the end of the output comes first, as for an empty list
    int offers_tokens; // some right line is not blank
    int offers_blank;
    const char *accepted_end;
} Choice;

static Choice given_choice;

// The line has so many tokens, or with -1 it goes on to the end of a line of the output.
static void start_choice(int count) {
    Choice choice = {given_next, 0, 0, 0, NULL};
    const char *at = given_next;
    for (int taken = 0; taken != count; taken++) {
        int line_ends = 0;
        for (; is_blank(*at); at++) {
            line_ends += *at == '\n';
        }
        if (taken == 0) {
            choice.may_be_blank = count <= 0 && (at == given_end || line_ends > 1);
        }
        if (at == given_end || (count < 0 && taken > 0 && line_ends > 0)) {
            break;
        }
        while (at != given_end && !is_blank(*at)) {
            choice.end = ++at;
        }
    }
    given_choice = choice;
}

// Offers the right line, and tells whether that settles the choice.
static int offer_line(void) {
    const char *end = match_line();
    int is_blank_line = end == given_next && given_choice.may_be_blank;
    given_choice.offers_tokens |= end != given_next;
    given_choice.offers_blank |= end == given_next;
    if (is_blank_line || end == given_choice.end) {
        given_choice.accepted_end = end;
    }
    return is_blank_line || (given_choice.accepted_end && !given_choice.may_be_blank);
}

// A blank line that is the only choice may be left out.
static void end_choice(void) {
    if (given_choice.accepted_end && given_choice.accepted_end != given_next) {
        given_next = given_choice.accepted_end;
    } else if (!given_choice.accepted_end && given_choice.offers_tokens) {
        give_verdict(43, "one of the valid choices");
    } else if (given_choice.offers_blank) {
        pass_blank_line();
    }
}

#include <string.h>
static void open_files(int count, char **arguments) {
    static char path[4096];
    char *output = NULL;
    size_t length = 1; // a line end is put first, so that each line follows one
    for (size_t capacity = 1; count > 3 && length == capacity;) {
        capacity = 2 * capacity + 65536;
        output = (char *)realloc(output, capacity + 1);
        length += fread(output + length, 1, capacity - length, stdin);
    }
    if (!output || !freopen(arguments[1], "r", stdin)) {
        fprintf(stderr, "usage: validator INPUT ANSWER FEEDBACK_DIR [case_sensitive] < OUTPUT\n");
        exit(3);
    }
    output[length] = '\0';
    output[0] = '\n';
    given_next = output;
    given_end = output + length;
    snprintf(path, sizeof path, "%s/judgemessage.txt", arguments[3]);
    message_path = path;
    for (int i = 4; i < count; i++) {
        ignores_case &= strcmp(arguments[i], "case_sensitive") != 0;
    }
}

static void finish_output(void) {
    while (is_blank(*given_next)) {
        given_next++;
    }
    give_verdict(given_next == given_end ? 42 : 43, "nothing more");
}
