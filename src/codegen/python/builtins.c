// Calls of builtins in Python: its own where they mean the same, and else those of the support
// code.
#include <string.h>

#include "codegen/python/python.h"

// The table's form, or a shorter or fuller one that the arguments call for.
static const char *form_of(Translator *translator, const Node *node) {
    const Node *first = node->children[0];
    const char *form = node_row(node)->python;
    switch (node->builtin) {
    case BUILTIN_MIN_OF:
        return node->count > 1 ? "min(@0, default=$1)" : form;
    case BUILTIN_MAX_OF:
        return node->count > 1 ? "max(@0, default=$1)" : form;
    case BUILTIN_ENUMERATE:
        return node_is_integer(node->children[1], 0) ? "enumerate(@0)" : form;
    case BUILTIN_INT:
        return node_is_integer(node->children[1], 10) ? "int($0)" : form;
    case BUILTIN_INDEX:
        return first->type == &type_string ? "#0.find($1)" : form;
    case BUILTIN_COUNT_TRUE:
        return stored_type(first->type) == &type_boolean && first->type->kind == TYPE_LIST
                   ? "sum(@0)"
                   : form;
    case BUILTIN_LEN:
        if (first->kind != NODE_RANGE && !node_calls(first, BUILTIN_STEPPED_RANGE)) {
            return form;
        }
        // Python's `len` fails beyond 63 bits.
        return interval_of(translator, first).lengths[0] > INT64_MAX ? "range_length(@0)"
                                                                     : "len(@0)";
    case BUILTIN_REVERSED:
        return first->kind == NODE_RANGE ? "@0[::-1]" : form;
    case BUILTIN_STR:
        return type_is_sequence(first->type) ? form : "str(%0)";
    default:
        return form;
    }
}

static const char *argument_text(Translator *translator, char how, const Node *argument,
                                 bool is_alone) {
    if (how == '@') {
        return python_iterable(translator, argument, is_alone);
    }
    return how == '%'
               ? python_printable(translator, argument)
               : integer_text(translator, argument, how == '#' ? BINDS_PRIMARY : BINDS_CONDITIONAL);
}

static const char *call_text(Translator *translator, const Node *node) {
    Text text = {.task = translator->task};
    const char *start = form_of(translator, node);
    for (const char *form = start; *form; form++) {
        if (!strchr("$@#%", *form)) {
            text_append_bytes(&text, form, 1);
            continue;
        }
        bool is_alone = form > start && form[-1] == '(' && form[1] == '0' && form[2] == ')';
        int first = form[1] == '*' ? 0 : form[1] - '0';
        for (int i = first; i < (form[1] == '*' ? node->count : first + 1); i++) {
            text_format(&text, "%s%s", i > first ? ", " : "",
                        argument_text(translator, *form, node->children[i], is_alone));
        }
        form++;
    }
    const char *call = finish_text(translator, &text);
    return node_row(node)->group == CLASS_SELECTIONS && node->children[0]->type == &type_string
               ? translator_format(translator, "map(\"\".join, %s)", call)
               : call;
}

static bool is_lazy(const Node *node) {
    return node_row(node)->python_iterates ||
           (node->builtin == BUILTIN_REVERSED && node->children[0]->kind == NODE_RANGE);
}

Code python_builtin(Translator *translator, const Node *node) {
    if (node->builtin == BUILTIN_FOLD || node->builtin == BUILTIN_LET) {
        return (node->builtin == BUILTIN_LET ? translate_lets : translate_accumulator)(translator,
                                                                                       node);
    }
    if (seeks_extreme_by_query(node)) {
        return translate_fold(translator, node);
    }
    const char *call = call_text(translator, node);
    if (!is_lazy(node)) {
        return (Code){call, BINDS_PRIMARY};
    }
    return CALL(node->type == &type_string ? "\"\".join(%s)" : "tuple(%s)", call);
}

const char *python_range(Translator *translator, const char *low, const char *high) {
    const char *stop = shifted(translator, high, 1);
    return strcmp(low, "0") == 0 ? translator_format(translator, "range(%s)", stop)
                                 : translator_format(translator, "range(%s, %s)", low, stop);
}

const char *python_iterable(Translator *translator, const Node *node, bool only_argument) {
    if (node->kind == NODE_RANGE) {
        const char *low = translate_term(translator, node->children[0]);
        return python_range(translator, low, translate_term(translator, node->children[1]));
    }
    if (node->kind == NODE_COMPREHENSION) {
        return translator_format(translator, only_argument ? "%s" : "(%s)",
                                 python_generator(translator, node));
    }
    if (node->kind == NODE_LIST) {
        return python_code(translator, node).text;
    }
    if (node->kind == NODE_BUILTIN && is_lazy(node) && node->type != &type_string &&
        node->builtin != BUILTIN_DISTINCT) {
        return call_text(translator, node);
    }
    return integer_text(translator, node, BINDS_SUM);
}
