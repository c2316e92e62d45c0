#include "cli/play/prompt.h"

#include <ctype.h>
#include <locale.h>
#include <unistd.h>

#include "cli/signals.h"

enum { REMEMBERED_LINES = 200, LONGEST_LINE = 1 << 24 };

static const char PROMPT[] = "your move> ";

static const char *prompt_text(EditLine *editor) {
    (void)editor;
    return PROMPT;
}

void prompt_open(Prompt *prompt, Invocation *invocation) {
    *prompt = (Prompt){.invocation = invocation, .line = {.task = &invocation->task}};
    if (!isatty(STDIN_FILENO) || !invocation->output.interactive) {
        return;
    }
    setlocale(LC_CTYPE, ""); // so that wide characters can be typed
    prompt->history = history_init();
    prompt->editor = prompt->history ? el_init("grundy", stdin, stdout, stderr) : NULL;
    if (prompt->editor) {
        history(prompt->history, &(HistEvent){0}, H_SETSIZE, REMEMBERED_LINES);
        el_set(prompt->editor, EL_HIST, history, prompt->history);
        el_set(prompt->editor, EL_EDITOR, "emacs");
        el_set(prompt->editor, EL_PROMPT, prompt_text);
    }
}

static bool read_edited(Prompt *prompt) {
    // libedit shows the prompt before it takes over the terminal, and a key typed in between would
    // be echoed twice or, for Ctrl-D, lost.
    el_set(prompt->editor, EL_PREP_TERM, 1);
    int count = 0;
    const char *line = el_gets(prompt->editor, &count);
    if (!line || count <= 0) {
        return false;
    }
    text_append(&prompt->line, line);
    if (line[0] != '\n') {
        history(prompt->history, &(HistEvent){0}, H_ENTER, line);
    }
    return true;
}

// Input that the terminal has not shown is echoed, so that a piped game reads like a played one.
static bool read_plainly(Prompt *prompt) {
    Invocation *invocation = prompt->invocation;
    Text *line = &prompt->line;
    invocation_write(invocation, PROMPT, strlen(PROMPT));
    char byte = '\0';
    while (byte != '\n' && !task_failed(&invocation->task) &&
           invocation_read(invocation, &byte, 1) == 1) {
        text_append_bytes(line, &byte, 1);
        if (line->length > LONGEST_LINE) {
            return task_invalid(line->task, NOWHERE, "a line is longer than the limit of 16 MiB");
        }
    }
    if (line->length > 0 && !isatty(STDIN_FILENO)) {
        invocation_write(invocation, line->bytes, strcspn(line->bytes, "\r\n"));
        invocation_write(invocation, "\n", 1);
    }
    return line->length > 0;
}

const char *prompt_read(Prompt *prompt) {
    Text *line = &prompt->line;
    text_truncate(line, 0);
    bool read =
        !signals_interrupted() && (prompt->editor ? read_edited(prompt) : read_plainly(prompt));
    if (!read || task_failed(line->task)) {
        invocation_write(prompt->invocation, "\n", 1);
        return NULL;
    }
    while (line->length > 0 && isspace((unsigned char)line->bytes[line->length - 1])) {
        text_truncate(line, line->length - 1);
    }
    return line->bytes + strspn(line->bytes, " \t");
}

void prompt_close(Prompt *prompt) {
    if (prompt->editor) {
        el_end(prompt->editor);
    }
    if (prompt->history) {
        history_end(prompt->history);
    }
    text_free(&prompt->line);
}
