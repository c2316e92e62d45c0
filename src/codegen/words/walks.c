// Loops over packed lists.
#include "analysis/list_changes.h"
#include "codegen/words/words.h"

enum { FILTER_KEYS = 3 }; // as in support/word_lists.inc

#define FORMAT(...) translator_format(translator, __VA_ARGS__)

static const char *name_of(const Node *target, const char *otherwise) {
    return target->kind == NODE_VARIABLE ? target->variable->name : otherwise;
}

// Opens the loop, and returns its index.
static Operand open_loop_over(Translator *translator, Operand word, const char *wanted) {
    int bits = translator->dialect.packing->bits;
    const char *rest = translator_local_name(translator, "rest");
    translator_statement(translator, "Word %s = %s", rest, word.text);
    if (translator->dialect.hosted && !translator->is_prepaid) {
        translator_statement(translator, "SPEND_QUIETLY(%d)", bits / 4);
    }
    const char *index = name_in_next_block(translator, wanted);
    translator_open_loop(translator,
                         FORMAT("for (Int %s = 0; %s > EMPTY_WORD; %s++, %s = %s_rest(%s))", index,
                                rest, index, rest, word_prefix(word.packed), rest));
    WordLoop loop = {word.text, rest, translator->function_depth};
    const WordLoop *kept = arena_copy(&translator->arena, &loop, sizeof loop);
    static const WordLoop failed = {"", "", -1};
    return (Operand){index, interval_between(0, bits - 1), .loop = kept ? kept : &failed};
}

static Operand open_loop(Translator *translator, const Node *sequence, const char *wanted) {
    return open_loop_over(translator, packed_operand(translator, sequence, "word"), wanted);
}

static Operand declare_word_item(Translator *translator, const Node *sequence, Operand index,
                                 const char *wanted) {
    const Packing *packing = translator->dialect.packing;
    Packed packed = packed_as(translator, sequence);
    const char *type = packed == PACKED_GRID ? "Word" : translate_type(stored_type(sequence->type));
    Operand item = declare_operand(
        translator, type, wanted,
        FORMAT("%s_first(%s, %s)", word_prefix(packed), index.loop->rest, index.text));
    item.interval = interval_of_items(translator, sequence);
    if (packing->count > 0 && !packing->has_letters &&
        type_is_number(stored_type(sequence->type))) {
        item.interval = interval_between(packing->lowest, packing->lowest + packing->count - 1);
    }
    item.packed = packed == PACKED_GRID ? PACKED_LIST : UNPACKED;
    item.is_character = sequence->type == &type_string;
    item.is_whole = packed == PACKED_GRID;
    item.is_sure_item = packed == PACKED_LIST;
    translator->allocations += packing->has_pairs;
    return item;
}

Operand walk_word(Translator *translator, const Node *sequence, const char *wanted) {
    return declare_word_item(translator, sequence, open_loop(translator, sequence, "i"), wanted);
}

// The words of a list of strings, or of rows of `width` strings, with commas. Otherwise NULL.
static const char *literal_words(Translator *translator, const Node *list, int width) {
    const char *words = NULL;
    for (int i = 0; list->kind == NODE_LIST && i < list->count; i++) {
        const Node *item = list->children[i];
        const char *own = NULL;
        if (width > 0 ? item->count != width || !(own = literal_words(translator, item, 0))
                      : !word_of_literal(translator, item, &own)) {
            return NULL;
        }
        words = words ? FORMAT("%s, %s", words, own) : own;
    }
    return words;
}

// For a loop like `for old, new in [("ab", "b"), ("b", "")]`.
static bool open_literal_loop(Translator *translator, const Node *target, const Node *list) {
    list = list->kind == NODE_HELPER && list->count == 0 ? list->helper->body : list;
    const char *words =
        translator->uses_words ? literal_words(translator, list, target->count) : NULL;
    if (!words) {
        return false;
    }
    const char *table = translator_global_name(translator, "words");
    translator_define(translator, table, FORMAT("static const Word %s[] = {%s};\n", table, words));
    const char *row =
        open_list_indexes(translator, translate_integer(translator, list->count), "i");
    const Node *const *targets = target->count > 0 ? target->children : &target;
    int width = target->count > 0 ? target->count : 1;
    for (int i = 0; i < width; i++) {
        Operand item = declare_operand(translator, "Word", name_of(targets[i], "item"),
                                       FORMAT("%s[%d * %s + %d]", table, width, row, i));
        item.packed = PACKED_LIST;
        bind_to_target(translator, targets[i], item);
    }
    return true;
}

// For a loop like `for x, y in zip(a, a[1:])`.
static bool open_zipped_loop(Translator *translator, const Node *target, const Node *zip) {
    if (!node_calls(zip, BUILTIN_ZIP) || zip->count != 2 || target->count != 2 ||
        !packed_as(translator, zip->children[0]) || !packed_as(translator, zip->children[1])) {
        return false;
    }
    Operand other = packed_operand(translator, zip->children[1], "other");
    WordLoop beside = {other.text, translator_local_name(translator, "unzipped"), 0};
    translator_statement(translator, "Word %s = %s", beside.rest, other.text);
    Operand index = open_loop(translator, zip->children[0], "i");
    translator_statement_if(translator, FORMAT("%s == EMPTY_WORD", beside.rest), "break");
    for (int i = 0; i < 2; i++) {
        index.loop = i == 0 ? index.loop : &beside;
        bind_to_target(translator, target->children[i],
                       declare_word_item(translator, zip->children[i], index,
                                         name_of(target->children[i], "item")));
    }
    translator_statement(translator, "%s = %s_rest(%s)", beside.rest, word_prefix(other.packed),
                         beside.rest);
    return true;
}

// Digits are reached from an index at once, so only the other kinds remember the loop.
bool open_word_loop(Translator *translator, const Node *clause) {
    bool has_digits = packing_kind(translator) == PACKING_DIGITS;
    const Node *target = clause->children[0];
    const Node *place = NULL;
    const Node *list = list_with_indexes(clause, &place);
    if (!list || !packed_as(translator, list) || (has_digits && place == target)) {
        return open_zipped_loop(translator, target, clause->children[1]) ||
               open_literal_loop(translator, target, clause->children[1]);
    }
    Operand index = open_loop(translator, list, name_of(place, "i"));
    if (place != target) {
        bind_to_target(
            translator, target->children[1],
            declare_word_item(translator, list, index, name_of(target->children[1], "item")));
    }
    index.loop = has_digits ? NULL : index.loop;
    bind_to_target(translator, place, index);
    return true;
}

bool is_plain_value(const Node *node) {
    bool is = node->kind == NODE_VARIABLE || node->kind == NODE_INTEGER ||
              node->kind == NODE_STRING || node->kind == NODE_LIST ||
              (node->kind == NODE_BINARY && node->operation <= OPERATION_SUBTRACT);
    for (int i = 0; is && i < node->count; i++) {
        is = is_plain_value(node->children[i]);
    }
    return is;
}

// The x of `item != x`, or the list x of `item not in x`; or NULL.
static const Node *excepted(const Node *test, const Variable *item) {
    bool is_unequal = test->kind == NODE_COMPARE && test->operation == OPERATION_UNEQUAL;
    if (!is_unequal && (test->kind != NODE_NOT || test->children[0]->kind != NODE_CONTAINS)) {
        return NULL;
    }
    const Node *const *sides = is_unequal ? test->children : test->children[0]->children;
    if (!is_unequal && sides[1]->type == &type_string) { // which is searched for a part
        return NULL;
    }
    int own = is_unequal && node_uses(sides[1], item);
    return sides[own]->kind == NODE_VARIABLE && sides[own]->variable == item &&
                   !node_uses(sides[!own], item) && is_plain_value(sides[!own]) &&
                   sides[!own]->type != &type_nothing
               ? sides[!own]
               : NULL;
}

// The word of a filter that only names the items to leave out, or NULL for any other.
static const char *word_with_exceptions(Translator *translator, const Node *node) {
    const Node *target = node->children[1]->children[0];
    if (node->count != 3 || node->children[2]->kind != NODE_IF || target->kind != NODE_VARIABLE) {
        return NULL;
    }
    const Node *const *condition = node->children[2]->children;
    bool has_more = (*condition)->kind == NODE_AND;
    const Node *const *tests = has_more ? (*condition)->children : condition;
    int count = has_more ? (*condition)->count : 1;
    for (int i = 0; i < count; i++) {
        if (!excepted(tests[i], target->variable)) {
            return NULL;
        }
    }
    const char *word = packed_text(translator, filtered_sequence(node));
    for (int i = 0; i < count; i++) {
        const Node *other = excepted(tests[i], target->variable);
        word = FORMAT("word_except%s(%s, %s)", tests[i]->kind == NODE_NOT ? "_all" : "", word,
                      translate_value(translator, other, other->type));
    }
    return word;
}

static bool has_a_bit_for_each_item(const Translator *translator) {
    return packing_kind(translator) == PACKING_SUBLIST || packing_kind(translator) == PACKING_SET;
}

// The arguments for the few integers that a filter's conditions use besides the item, or NULL.
static const char *filter_keys(Translator *translator, const Node *node) {
    const char *keys[FILTER_KEYS] = {"0", "0", "0"};
    int count = 0;
    for (int64_t i = 0; i < translator->bindings.count; i++) {
        const Binding *binding = &translator->bindings.items[i];
        bool is_used = false;
        for (int j = 2; j < node->count; j++) {
            is_used |= node_uses(node->children[j], binding->variable);
        }
        if (!is_used || find_binding(translator, binding->variable) != binding) {
            continue;
        }
        if (count == FILTER_KEYS || !type_is_number(binding->variable->type)) {
            return NULL;
        }
        keys[count++] = binding->operand.text;
    }
    return FORMAT("%s, %s, %s", keys[0], keys[1], keys[2]);
}

// Each item is tested once, when it first comes up, and from then on the filter is a mask.
static void write_remembered_filter(Translator *translator, const Node *node, const char *keys) {
    const Node *list = filtered_sequence(node);
    Operand word = packed_operand(translator, list, "word");
    const char *filters = translator_local_name(translator, "filters");
    const char *filter = translator_local_name(translator, "filter");
    translator_statement(translator, "static Filter %s[256]", filters);
    translator_statement(translator, "Filter *%s = find_filter(%s, %s)", filter, filters, keys);
    Scope loops = translator_open(translator);
    Operand unknown = {FORMAT("%s & ~%s->known", word.text, filter), .packed = PACKED_LIST};
    Operand index = open_loop_over(translator, unknown, "i");
    bind_to_target(translator, node->children[1]->children[0],
                   declare_word_item(translator, list, index, "item"));
    translate_clauses(translator, (Clauses){node->children + 2, node->count - 2});
    translator_statement(translator, "%s->holds |= %s & -%s", filter, index.loop->rest,
                         index.loop->rest);
    translator_close(translator, loops);
    translator_statement(translator, "%s->known |= %s", filter, word.text);
    translator_statement(translator, "return %s & %s->holds", word.text, filter);
}

static void write_filter(Translator *translator, const Node *node) {
    const Node *list = filtered_sequence(node);
    const Node *target = node->children[1]->children[0];
    const Node *source = node->children[1]->children[1];
    const char *kept = translator_local_name(translator, "kept");
    translator_statement(translator, "Word %s = EMPTY_WORD", kept);
    Scope loops = translator_open(translator);
    Operand start =
        source == list ? (Operand){0}
                       : translate_operand(translator, source->children[1], &type_integer, "start");
    Operand index = open_loop(translator, list, "i");
    Operand item = declare_word_item(translator, list, index, "item");
    if (source != list) {
        const char *place = FORMAT(translator->dialect.hosted ? "checked_add(%s, %s)" : "%s + %s",
                                   start.text, index.text);
        bind_to_target(
            translator, target->children[0],
            declare_operand(translator, "Int", name_of(target->children[0], "place"), place));
    }
    bind_to_target(translator, source == list ? target : target->children[1], item);
    translate_clauses(translator, (Clauses){node->children + 2, node->count - 2});
    if (has_a_bit_for_each_item(translator)) {
        translator_statement(translator, "%s |= %s & -%s", kept, index.loop->rest,
                             index.loop->rest);
    } else {
        translator_statement(translator, "%s = word_join(%s, word_of(%s))", kept, kept, item.text);
    }
    translator_close(translator, loops);
    translator_statement(translator, "return %s", kept);
}

const char *filtered_word(Translator *translator, const Node *node) {
    const Node *list = filtered_sequence(node);
    const char *word = word_with_exceptions(translator, node);
    if (word) {
        return word;
    }
    const char *keys = has_a_bit_for_each_item(translator) && node->children[1]->children[1] == list
                           ? filter_keys(translator, node)
                           : NULL;
    Lifted lifted = begin_lifted(translator, "filtered", &node, 1);
    if (keys) {
        write_remembered_filter(translator, node, keys);
    } else {
        write_filter(translator, node);
    }
    return end_lifted_as(translator, lifted, "Word").text;
}
