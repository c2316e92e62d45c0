// Calls of builtins in Python: its own where they mean the same, and else those of the support
// code.
#include <string.h>

#include "codegen/python/python.h"

// In a form, $N is argument N, @N the same as something to walk, #N as the subject of a method, and
// %N as an integer to be shown. A star in place of N stands for all of them.
// A `lazy` form gives an iterator, of which the value is made.
static const struct {
    const char *form;
    bool lazy;
} calls[] = {
    [BUILTIN_ABS] = {"abs($0)", false},
    [BUILTIN_GCD] = {"math.gcd($0, $1)", false},
    [BUILTIN_LCM] = {"lcm($0, $1)", false},
    [BUILTIN_ISQRT] = {"math.isqrt($0)", false},
    [BUILTIN_POPCOUNT] = {"bin($0).count(\"1\")", false},
    [BUILTIN_BIT_LENGTH] = {"int($0).bit_length()", false},
    [BUILTIN_CTZ] = {"ctz($0)", false},
    [BUILTIN_IS_PRIME] = {"is_prime($0)", false},
    [BUILTIN_MODULAR_POWER] = {"pow($0, $1, $2)", false},
    [BUILTIN_DIGITS] = {"digits($0, $1)", false},
    [BUILTIN_DIVISORS] = {"divisors($0)", false},
    [BUILTIN_FACTORS] = {"factors($0)", false},
    [BUILTIN_ZECKENDORF] = {"zeckendorf($0)", false},
    [BUILTIN_STEPPED_RANGE] = {"range($0, $1, $2)", true},
    [BUILTIN_POWERS] = {"powers($0, $1)", true},
    [BUILTIN_SQUARES] = {"squares($0)", true},
    [BUILTIN_PRIMES] = {"primes($0)", true},
    [BUILTIN_FIBONACCIS] = {"fibonaccis($0)", true},
    [BUILTIN_LEN] = {"len($0)", false},
    [BUILTIN_SUM] = {"sum(@0)", false},
    [BUILTIN_XOR] = {"xor(@0)", false},
    [BUILTIN_MEX] = {"mex(set(@0))", false},
    [BUILTIN_ANY] = {"any(@0)", false},
    [BUILTIN_ALL] = {"all(@0)", false},
    [BUILTIN_COUNT_TRUE] = {"sum(map(bool, @0))", false},
    [BUILTIN_MIN_OF] = {"min(@0)", false},
    [BUILTIN_MAX_OF] = {"max(@0)", false},
    [BUILTIN_COUNT] = {"#0.count($1)", false},
    [BUILTIN_INDEX] = {"index_of($0, $1)", false},
    [BUILTIN_MIN] = {"min($*)", false},
    [BUILTIN_MAX] = {"max($*)", false},
    [BUILTIN_SORTED] = {"sorted(@0)", true},
    [BUILTIN_REVERSED] = {"#0[::-1]", false},
    [BUILTIN_DISTINCT] = {"dict.fromkeys(@0)", true},
    [BUILTIN_PUT] = {"put($0, $1, $2)", false},
    [BUILTIN_DROP] = {"drop($0, $1)", false},
    [BUILTIN_ENUMERATE] = {"enumerate(@0, $1)", true},
    [BUILTIN_ZIP] = {"zip(@*)", true},
    [BUILTIN_SUBSETS] = {"subsets($0)", true},
    [BUILTIN_COMBINATIONS] = {"itertools.combinations(@0, $1)", true},
    [BUILTIN_PERMUTATIONS] = {"itertools.permutations(@0)", true},
    [BUILTIN_NEIGHBOURS] = {"neighbours($0, $1)", true},
    [BUILTIN_REACH] = {"reach($0, $1)", true},
    [BUILTIN_PIECES] = {"#0.split($1)", true},
    [BUILTIN_JOIN] = {"\"\".join(@0)", false},
    [BUILTIN_INT] = {"int($0, $1)", false},
    [BUILTIN_STR] = {"show($0)", false},
    [BUILTIN_ORD] = {"ord($0)", false},
    [BUILTIN_CHR] = {"chr($0)", false},
};

static bool is_literal(const Node *node, int64_t integer) {
    return node->kind == NODE_INTEGER && node->integer == integer;
}

// The table's form, or a shorter or fuller one that the arguments call for.
static const char *form_of(const Node *node) {
    const Node *first = node->children[0];
    const char *form = calls[node->builtin].form;
    switch (node->builtin) {
    case BUILTIN_MIN_OF:
        return node->count > 1 ? "min(@0, default=$1)" : form;
    case BUILTIN_MAX_OF:
        return node->count > 1 ? "max(@0, default=$1)" : form;
    case BUILTIN_ENUMERATE:
        return is_literal(node->children[1], 0) ? "enumerate(@0)" : form;
    case BUILTIN_INT:
        return is_literal(node->children[1], 10) ? "int($0)" : form;
    case BUILTIN_INDEX:
        return first->type == &type_string ? "#0.find($1)" : form;
    case BUILTIN_COUNT_TRUE:
        return stored_type(first->type) == &type_boolean && first->type->kind == TYPE_LIST
                   ? "sum(@0)"
                   : form;
    case BUILTIN_LEN:
        return first->kind == NODE_RANGE ? "len(@0)" : form;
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
    const char *start = form_of(node);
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
    bool selects = node->builtin >= BUILTIN_SUBSETS && node->builtin <= BUILTIN_PERMUTATIONS;
    return selects && node->children[0]->type == &type_string
               ? translator_format(translator, "map(\"\".join, %s)", call)
               : call;
}

static bool is_lazy(const Node *node) {
    return calls[node->builtin].lazy ||
           (node->builtin == BUILTIN_REVERSED && node->children[0]->kind == NODE_RANGE);
}

Code python_builtin(Translator *translator, const Node *node) {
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
