// Statements and small expressions, spelled for C or for Python.
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "codegen/python/python.h"

const char *declarator(Translator *translator, const char *type, const char *name) {
    return translator->dialect.python ? name : translator_format(translator, "%s %s", type, name);
}

const char *translate_declarator(Translator *translator, const Type *type, const char *name) {
    return declarator(translator, translate_type(type), name);
}

void translator_statement(Translator *translator, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    translator_line(translator, translator->dialect.python ? "%s" : "%s;",
                    format_list(translator, format, arguments));
    va_end(arguments);
}

void translator_only_for(Translator *translator, const char *purpose) {
    if (!task_failed(translator->task)) {
        translator->lines.items[translator->lines.count - 1].purpose = purpose;
    }
}

const char *translator_variable(Translator *translator, const Type *type, const char *wanted,
                                const char *value) {
    return declare_operand(translator, translate_type(type), wanted, value).text;
}

void translator_open_if(Translator *translator, const char *condition) {
    if (strcmp(condition, "1") != 0) {
        translator_line(translator, translator->dialect.python ? "if %s:" : "if (%s) {", condition);
    }
}

const char *shifted(Translator *translator, const char *sum, int change) {
    char *end = NULL;
    int64_t number = strtoll(sum, &end, 10);
    size_t length = strlen(sum);
    if (end != sum && *end == '\0' && number > INT64_MIN && number < INT64_MAX) {
        return translator_format(translator, "%" PRId64, number + change);
    }
    if (length > 4 && strcmp(sum + length - 4, change > 0 ? " - 1" : " + 1") == 0) {
        return translator_format(translator, "%.*s", (int)length - 4, sum);
    }
    return translator_format(translator, "%s %c 1", sum, change > 0 ? '+' : '-');
}

const char *translator_open_count(Translator *translator, const char *wanted, const char *low,
                                  const char *high, bool descending) {
    const char *name = name_in_next_block(translator, wanted);
    if (!translator->dialect.python) {
        translator_line(translator,
                        descending ? "for (Int %s = %s; %s >= %s; %s--) {"
                                   : "for (Int %s = %s; %s <= %s; %s++) {",
                        name, descending ? high : low, name, descending ? low : high, name);
    } else if (descending) {
        translator_line(translator, "for %s in range(%s, %s, -1):", name, high,
                        shifted(translator, low, -1));
    } else {
        translator_line(translator, "for %s in %s:", name, python_range(translator, low, high));
    }
    return name;
}

const char *translator_open_items(Translator *translator, const char *wanted, const char *list) {
    if (translator->dialect.python) {
        const char *item = name_in_next_block(translator, wanted);
        translator_line(translator, "for %s in %s:", item, list);
        return item;
    }
    const char *index = name_in_next_block(translator, "i");
    translator_line(translator, "for (Int %s = 0; %s < (%s)->length; %s++) {", index, index, list,
                    index);
    const char *item = translator_format(translator, "(%s)->items[%s]", list, index);
    return declare_operand(translator, "Value", wanted, item).text;
}

void translator_statement_if(Translator *translator, const char *condition, const char *format,
                             ...) {
    Scope block = translator_open(translator);
    translator_open_if(translator, condition);
    va_list arguments;
    va_start(arguments, format);
    translator_statement(translator, "%s", format_list(translator, format, arguments));
    va_end(arguments);
    translator_close(translator, block);
}

void translator_end_routine(Translator *translator, Scope scope, const char *name,
                            const char *result, const char *parameters) {
    if (translator->dialect.python) {
        translator_end_function(translator, scope, name, "def %s(%s)", name, parameters);
    } else {
        translator_end_function(translator, scope, name, "static %s %s(%s)", result, name,
                                parameters[0] ? parameters : "void");
    }
}

// Python's top level is the program.
const char *translator_end_main(Translator *translator, Scope scope) {
    write_helpers(translator);
    if (!translator->dialect.python) {
        return translator_format(translator, "int main(void) {\n%s}\n",
                                 take_body(translator, scope, 0));
    }
    return take_body(translator, scope, 1);
}

const char *translator_table(Translator *translator, const char *wanted, const char *items) {
    const char *name = translator_global_name(translator, wanted);
    translator_define(translator, name,
                      translator_format(translator,
                                        translator->dialect.python
                                            ? "%s = [%s]\n"
                                            : "static const Int %s[] = {%s};\n",
                                        name, items));
    return first_twin(translator, name);
}

const char *translate_both(Translator *translator, const char *first, const char *second) {
    if (strcmp(first, "1") == 0 || strcmp(second, "1") == 0) {
        return strcmp(first, "1") == 0 ? second : first;
    }
    return translator_format(translator, translator->dialect.python ? "%s and %s" : "%s && %s",
                             first, second);
}

// Whether a text is a name with nothing after it but calls and indexes.
static bool is_primary(const char *text) {
    int depth = 0;
    for (; *text && *text != '"' && *text != '\''; text++) {
        depth += (*text == '(' || *text == '[') - (*text == ')' || *text == ']');
        if (depth == 0 && !isalnum((unsigned char)*text) && !strchr("_)]", *text)) {
            return false;
        }
    }
    return *text == '\0';
}

const char *translate_negation(Translator *translator, const char *condition) {
    return translator_format(translator, is_primary(condition) ? "%s%s" : "%s(%s)",
                             translator->dialect.python ? "not " : "!", condition);
}

const char *translate_choice(Translator *translator, const char *condition, const char *if_true,
                             const char *if_false) {
    return translator->dialect.python
               ? translator_format(translator, "%s if %s else %s", if_true, condition, if_false)
               : translator_format(translator, "%s ? %s : %s", condition, if_true, if_false);
}

const char *translate_term(Translator *translator, const Node *node) {
    return integer_text(translator, node, BINDS_SUM);
}

const char *translate_guard(Translator *translator, const Node *node) {
    return integer_text(translator, node, BINDS_OR);
}

End translator_least_value(Translator *translator, const Node *node) {
    return interval_of(translator, node).low;
}

const char *translate_pack(Translator *translator, const char *const *values,
                           const Type *const *types, int count) {
    if (count == 1) {
        return boxed_text(translator, values[0], types[0]);
    }
    if (translator->dialect.python) {
        return python_tuple(translator, values, count);
    }
    const char *boxed[MOST_STATE_VARIABLES + 1];
    bool of_integers = true;
    for (int i = 0; i < count; i++) {
        boxed[i] = boxed_text(translator, values[i], types[i]);
        of_integers = of_integers && !type_is_sequence(types[i]);
    }
    return translator_format(
        translator, "of_list(%s)",
        list_of_texts(translator, of_integers ? values : boxed, count, of_integers));
}

const char *translate_field(Translator *translator, const char *key, int index, int count,
                            const Type *type) {
    if (translator->dialect.python) {
        return count == 1 ? key : translator_format(translator, "%s[%d]", key, index);
    }
    return count == 1 ? translator_format(translator, "%s.%s", key, translate_member(type))
                      : translator_format(translator, "%s.list->items[%d].%s", key, index,
                                          translate_member(type));
}
