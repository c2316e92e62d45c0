#include "solver/survey.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

#include "base/file.h"
#include "base/numbers.h"
#include "solver/knowledge.h"

enum { MOST_OCTAL_DIGITS = 20, LONGEST_FILE = 1 << 30 };

static const char *after_prefix(const char *text, const char *prefix) {
    return starts_with(text, prefix) ? text + strlen(prefix) : NULL;
}

static bool open_subsets(Task *task, const char *range, Survey *survey) {
    const char *dots = strstr(range, "..");
    if (!dots) {
        return task_invalid(task, NOWHERE, "subsets needs a range of amounts, as in subsets:1..22");
    }
    int64_t largest = 0;
    text_append_bytes(&survey->file, range, dots - range);
    if (!typed_integer_parse(task, "the least amount", text_string(&survey->file),
                             &survey->smallest) ||
        !typed_integer_parse(task, "the largest amount", dots + 2, &largest)) {
        return false;
    }
    if (survey->smallest < 1 || largest < survey->smallest ||
        largest - survey->smallest >= MOST_SUBSET_AMOUNTS || largest > INT32_MAX) {
        return task_invalid(task, NOWHERE,
                            "subsets:%s must have 1 to %d amounts, all from 1 to 2^31 - 1", range,
                            MOST_SUBSET_AMOUNTS);
    }
    survey->kind = SURVEY_SUBSETS;
    survey->count = (INT64_C(2) << (largest - survey->smallest)) - 1;
    return true;
}

static bool open_octal(Task *task, const char *text, Survey *survey) {
    int64_t digits = 0;
    if (!typed_integer_parse(task, "the number of digits", text, &digits)) {
        return false;
    }
    if (digits < 1 || digits > MOST_OCTAL_DIGITS) {
        return task_invalid(task, NOWHERE, "octal:%s must have 1 to %d digits", text,
                            MOST_OCTAL_DIGITS);
    }
    survey->kind = SURVEY_OCTAL;
    survey->count = (INT64_C(1) << 3 * digits) - 1;
    return true;
}

static bool open_file(Task *task, const char *path, Survey *survey) {
    if (!file_read_all(path, LONGEST_FILE, &survey->file)) {
        task_extend_message(task, "; a family is subsets:1..22, octal:3 or a file of games");
        return false;
    }
    if (strlen(text_string(&survey->file)) < survey->file.length) {
        return task_invalid(task, NOWHERE, "%s is not a text file", path);
    }
    char *rest = NULL;
    for (char *line = survey->file.bytes ? strtok_r(survey->file.bytes, "\r\n", &rest) : NULL; line;
         line = strtok_r(NULL, "\r\n", &rest)) {
        line += strspn(line, " \t");
        for (size_t end = strlen(line); end > 0 && strchr(" \t", line[end - 1]); end--) {
            line[end - 1] = '\0';
        }
        if (*line && *line != '#' && !VECTOR_PUSH(task, &survey->lines, line)) {
            return false;
        }
    }
    survey->kind = SURVEY_FILE;
    survey->count = survey->lines.count;
    return true;
}

bool survey_open(Task *task, const char *family, Survey *survey) {
    *survey = (Survey){.file = {.task = task}};
    const char *range = after_prefix(family, "subsets:");
    const char *digits = after_prefix(family, "octal:");
    return range    ? open_subsets(task, range, survey)
           : digits ? open_octal(task, digits, survey)
                    : open_file(task, family, survey);
}

void survey_close(Survey *survey) {
    text_free(&survey->file);
    VECTOR_FREE(&survey->lines);
}

// Game i takes the amounts of the bits of i + 1. Returns how many.
static int subset_amounts(const Survey *survey, int64_t index,
                          int64_t amounts[MOST_SUBSET_AMOUNTS]) {
    int count = 0;
    for (uint64_t bits = index + 1; bits != 0; bits &= bits - 1) {
        amounts[count++] = survey->smallest + __builtin_ctzll(bits);
    }
    return count;
}

// Codes come by length, and none ends in 0.
static void append_code(Text *name, int64_t index) {
    int length = (bit_length(index + 1) + 2) / 3;
    assert(length > 0);
    int64_t rank = index + 1 - (INT64_C(1) << 3 * (length - 1));
    text_format(name, "0.%0*" PRIo64, length, rank / 7 * 8 + rank % 7 + 1);
}

void survey_name(const Survey *survey, int64_t index, Text *name) {
    if (survey->kind == SURVEY_FILE) {
        text_append(name, survey->lines.items[index]);
    } else if (survey->kind == SURVEY_OCTAL) {
        append_code(name, index);
    } else {
        int64_t amounts[MOST_SUBSET_AMOUNTS];
        int count = subset_amounts(survey, index, amounts);
        for (int i = 0; i < count; i++) {
            text_append(name, i == 0 ? "sub:" : ",");
            text_append_integer(name, amounts[i]);
        }
    }
}

bool survey_subset(Task *task, const Survey *survey, int64_t index, bool misere, Measure measure,
                   const SolverOptions *options, PatternVisitor visit, void *data) {
    int64_t amounts[MOST_SUBSET_AMOUNTS];
    int count = subset_amounts(survey, index, amounts);
    Heap *heap = heap_open_subtraction(task, amounts, count, misere, measure,
                                       &(HeapOptions){.plain = options->plain, .threads = 1});
    HeapPeriod found;
    Text checked = {.task = task};
    Text formula = {.task = task};
    Arena arena = {.task = task};
    if (heap && heap_find_period(heap, options->up_to > 0 ? options->up_to : LAST_HEAP_FOR_PATTERN,
                                 &found)) {
        Pattern pattern = pattern_of_period(&found, measure);
        append_heaps_checked(&checked, "n", heap);
        pattern.checked = text_string(&checked);
        if (found.found) {
            expression_print(&formula,
                             period_expression(&arena, &found.period, "n",
                                               measure == MEASURE_OUTCOME, MOST_FORMULA_NUMBERS));
        }
        pattern.claim.formula = formula.bytes ? &(Formula){.text = formula.bytes} : NULL;
        if (!task_failed(task)) {
            visit(data, &pattern);
        }
    }
    text_free(&checked);
    text_free(&formula);
    arena_free(&arena);
    heap_close(heap);
    return !task_failed(task);
}
