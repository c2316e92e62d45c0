// The definitions that a packing needs.
#include <inttypes.h>

#include "base/embedded.h"
#include "codegen/words/words.h"

extern const EmbeddedFile embedded_support[];

#define FORMAT(...) translator_format(translator, __VA_ARGS__)

static void add_file(Translator *translator, const char *name) {
    translator_add_support(translator, embedded_text(embedded_support, name));
}

static void define_macro(Translator *translator, const char *name, const char *value) {
    translator_define(translator, name, FORMAT("#define %s %s\n", name, value));
}

bool word_of_literal(Translator *translator, const Node *node, const char **word) {
    const Packing *packing = translator->dialect.packing;
    const List *string = node->kind == NODE_STRING ? node->string.list : NULL;
    bool fits = string && packing->has_letters &&
                string->length * packing->item_bits < (packing->bits < 64 ? packing->bits : 63);
    uint64_t digits = 1;
    for (int64_t i = fits ? string->length - 1 : -1; fits && i >= 0; i--) {
        int code = letter_code(packing, string->items[i].integer);
        fits = code >= 0;
        digits = digits << packing->item_bits | (uint64_t)code;
    }
    *word = fits ? FORMAT("(Word)0x%" PRIX64, digits) : NULL;
    return fits;
}

// The code of a letter is found without a branch, since those would be hard to predict.
static void define_letters(Translator *translator, const Packing *packing) {
    const char *codes = "";
    const char *letters = "";
    int first = packing->letters[0];
    bool is_run = true;
    for (int i = 0; i < packing->count; i++) {
        int letter = packing->letters[i];
        is_run &= letter == first + i;
        codes = FORMAT("%s%s%d * (letter == %s)", codes, i > 0 ? " + " : "", i + 1,
                       letter_text(translator, letter));
        letters = FORMAT("%s%s%s", letters, i > 0 ? ", " : "", letter_text(translator, letter));
    }
    translator_add_support(
        translator,
        FORMAT(
            "static inline int word_code(Int letter) {\n    return %s;\n}\n\n"
            "static inline Int word_decode(int code) {\n    %s;\n}\n\n"
            "static inline int word_allows(Int letter) {\n    return word_code(letter) >= 0;\n}\n",
            is_run ? FORMAT("between(letter, %d, %d) ? letter - %d : -1", first,
                            first + (int)packing->count - 1, first)
                   : FORMAT("%s - 1", codes),
            is_run
                ? FORMAT("return code + %d", first)
                : FORMAT("static const int letters[] = {%s};\n    return letters[code]", letters)));
}

static void define_items(Translator *translator, const Packing *packing, bool are_lists) {
    if (packing->kind == PACKING_SUBLIST) {
        define_macro(translator, "MOST_POOLED", FORMAT("%d", MOST_POOLED));
        add_file(translator, are_lists ? "word_pooled_lists" : "word_pooled_numbers");
    } else if (packing->has_letters) {
        define_letters(translator, packing);
    } else {
        define_macro(translator, "WORD_LOWEST", FORMAT("(%" PRId64 ")", packing->lowest));
        define_macro(translator, "WORD_NUMBERS", FORMAT("%" PRId64, packing->count));
        translator_add_support(
            translator, "static inline int number_code(Int x) {\n"
                        "    return between(x, WORD_LOWEST, WORD_LOWEST + (WORD_NUMBERS - 1)) ? "
                        "(int)(x - WORD_LOWEST) : -1;\n}\n");
        add_file(translator, are_lists ? "word_pairs" : "word_numbers");
    }
}

void add_word_support(Translator *translator) {
    static const char *const files[] = {[PACKING_DIGITS] = "word_digits",
                                        [PACKING_SUBLIST] = "word_sublist",
                                        [PACKING_SET] = "word_set",
                                        [PACKING_MULTISET] = "word_multiset"};
    const Packing *packing = translator->dialect.packing;
    bool are_lists =
        !packing->is_grid && type_is_sequence(stored_type(packing->model->variable.type));
    translator_declare(translator, "abandon",
                       "__attribute__((noreturn, cold)) static Int abandon(void)");
    translator_declare(translator, "is_in_domain", "static inline int is_in_domain(Int x)");
    translator_declare(translator, "whole_length", "static inline Int whole_length(void)");
    translator_declare(translator, "grid_width", "static inline Int grid_width(void)");
    translator_add_support(translator, FORMAT("typedef unsigned %s Word;\n\ntypedef %s WordItem;\n",
                                              packing->bits < 64 ? "long long" : "__int128",
                                              are_lists ? "List" : "Int"));
    translator_add_support(translator, FORMAT("#define WORD_ITEM(value) (value).%s\n",
                                              are_lists ? "list" : "integer"));
    define_macro(translator, "WORD_BITS", FORMAT("%d", packing->bits));
    define_macro(translator, "DIGIT_BITS", FORMAT("%d", packing->item_bits));
    add_file(translator, "word_halves");
    if (packing->bits >= 64) {
        add_file(translator, "word_long");
    }
    add_file(translator, "word_bits");
    define_macro(translator, "TOO_LONG", packing->holds_all ? "NO_WORD" : "(Word)abandon()");
    define_items(translator, packing, are_lists);
    add_file(translator, files[packing->kind]);
    if (packing->kind == PACKING_MULTISET) {
        add_file(translator, packing->descends ? "word_descending" : "word_ascending");
    }
    add_file(translator, "word_lists");
    if (packing->patterns[0].rule) {
        define_macro(translator, "DIGIT_CODES", FORMAT("%" PRId64, packing->count));
        add_file(translator, "word_patterns");
    }
}

// The bound variable makes the translator compute a costly bound only once.
static void define_domain(Translator *translator, const Declaration *model) {
    const Bounds *items = &model->domain.items;
    Scope scope = translator_begin_function(translator);
    const char *x = translator_local_name(translator, "x");
    translator_bind(translator, &model->variable, (Operand){.text = x, .interval = ANY_INTERVAL});
    const char *test = items->low && !items->members
                           ? FORMAT("%s >= %s", x, integer_text(translator, items->low, BINDS_SUM))
                           : FORMAT("((void)%s, 1)", x);
    if (items->high) {
        test = FORMAT("%s && %s <= %s", test, x, integer_text(translator, items->high, BINDS_SUM));
    }
    translator_statement(translator, "return %s", test);
    translator_end_function(translator, scope, "is_in_domain",
                            "static inline int is_in_domain(Int %s)", x);
    static const char *const lengths[] = {"whole_length", "grid_width"};
    for (int i = 0; i <= translator->dialect.packing->is_grid; i++) {
        const Bounds *bounds = &model->domain.lengths[i];
        if (bounds->low && bounds->low == bounds->high) {
            scope = translator_begin_function(translator);
            translator_statement(translator, "return %s",
                                 translate_value(translator, bounds->low, &type_integer));
            translator_end_function(translator, scope, lengths[i], "static inline Int %s(void)",
                                    lengths[i]);
        }
    }
}

void translator_use_words(Translator *translator, bool uses) {
    translator->uses_words = uses && packing_kind(translator) != PACKING_NONE;
    if (translator->uses_words) {
        define_domain(translator, translator->dialect.packing->model);
    }
}

Packed translator_state_packed(const Translator *translator, int variable) {
    const Packing *packing = translator->dialect.packing;
    return !translator->uses_words || !packing_holds(packing, variable) ? UNPACKED
           : packing->is_grid                                           ? PACKED_GRID
                                                                        : PACKED_LIST;
}

Interval word_interval(const Translator *translator, Interval interval) {
    const Packing *packing = translator->dialect.packing;
    interval.lengths[0] = end_min(interval.lengths[0], packing->bits);
    if (packing->count > 0 && !packing->has_letters) {
        interval.low = end_max(interval.low, packing->lowest);
        interval.high = end_min(interval.high, packing->lowest + packing->count - 1);
    }
    return interval;
}
