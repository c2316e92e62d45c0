#include "cli/terminal.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/numbers.h"
#include "base/unicode.h"

enum { DEFAULT_COLUMNS = 100, MOST_COLUMNS = 100000 };

Terminal terminal_of(int descriptor) {
    const char *kind = getenv("TERM");
    const char *no_colour = getenv("NO_COLOR");
    const char *columns = getenv("COLUMNS");
    Terminal terminal = {.interactive = isatty(descriptor) && !(kind && strcmp(kind, "dumb") == 0)};
    terminal.colour = terminal.interactive && !(no_colour && *no_colour);

    struct winsize size = {0};
    bool measured = ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    int64_t width = measured ? size.ws_col : columns ? strtol(columns, NULL, 10) : 0;
    terminal.columns = width > 0 ? (int)smaller(width, MOST_COLUMNS) : DEFAULT_COLUMNS;
    return terminal;
}

const char *terminal_begin(const Terminal *terminal, TerminalStyle style) {
    static const char *const sequences[] = {
        [STYLE_PLAIN] = "",          [STYLE_STRONG] = "\033[1m",  [STYLE_FAINT] = "\033[2m",
        [STYLE_ACCENT] = "\033[36m", [STYLE_GOOD] = "\033[1;32m", [STYLE_DOUBT] = "\033[1;33m",
        [STYLE_BAD] = "\033[1;31m",
    };
    return terminal->colour ? sequences[style] : "";
}

const char *terminal_end(const Terminal *terminal, TerminalStyle style) {
    return terminal->colour && style != STYLE_PLAIN ? "\033[0m" : "";
}

void terminal_append(const Terminal *terminal, Text *text, TerminalStyle style,
                     const char *string) {
    text_format(text, "%s%s%s", terminal_begin(terminal, style), string,
                terminal_end(terminal, style));
}

const char *terminal_append_wrapped(const Terminal *terminal, Text *text, int indent,
                                    const char *lines) {
    int64_t width = larger(smaller(terminal->columns, DEFAULT_COLUMNS), indent + 30);
    int64_t column = indent;
    while (*lines && *lines != '\n') {
        int spaces = (int)strspn(lines, " ");
        int length = (int)strcspn(lines + spaces, " \n");
        if (column > indent && column + spaces + length >= width) {
            text_format(text, "\n%*s", indent, "");
            column = indent;
            lines += spaces;
            spaces = 0;
        }
        text_append_bytes(text, lines, spaces + length);
        column += spaces + length;
        lines += spaces + length;
    }
    text_append(text, "\n");
    return lines + (*lines == '\n');
}

int64_t string_width(const char *string) {
    int64_t width = 0;
    for (const char *end = string + strlen(string); string < end;) {
        width += unicode_width(utf8_decode(&string, end));
    }
    return width;
}
