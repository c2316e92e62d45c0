// Whether a state is in its domain.
#include <string.h>

#include "codegen/python/python.h"
#include "codegen/words/words.h"

// The items of a domain are the same for every position unless they depend on the state.
static const char *test_members(Translator *translator, const Node *members, Operand value,
                                const Type *type) {
    if (translator->dialect.python) {
        return python_contains(translator, CALL("%s", value.text), members).text;
    }
    bool hoisted = translator->dialect.hoists_constants;
    translator->dialect.hoists_constants = true;
    Code test = operand_is_member(translator, value, type, members);
    translator->dialect.hoists_constants = hoisted;
    return bracketed(translator, test, BINDS_AND);
}

static const char *test_bounds(Translator *translator, const Bounds *bounds, Operand value,
                               const Type *type) {
    if (bounds->members) {
        return test_members(translator, bounds->members, value, type);
    }
    if (bounds->low && bounds->low == bounds->high) {
        return translator_format(translator, "%s == %s", value.text,
                                 integer_text(translator, bounds->low, BINDS_SUM));
    }
    const char *test = "1";
    if (bounds->low && !(value.sure_ends & LOW_END) &&
        interval_of(translator, bounds->low).high > value.interval.low) {
        test = translator_format(translator, "%s >= %s", value.text,
                                 integer_text(translator, bounds->low, BINDS_SUM));
    }
    if (bounds->high && !(value.sure_ends & HIGH_END) &&
        interval_of(translator, bounds->high).low < value.interval.high) {
        test = translate_both(translator, test,
                              translator_format(translator, "%s <= %s", value.text,
                                                integer_text(translator, bounds->high, BINDS_SUM)));
    }
    return test;
}

static bool has_alphabet(const Domain *domain) {
    return domain->items.members && domain->items.members->type == &type_string;
}

// Below the depth of a domain there is only one character of its alphabet.
static const char *test_length(Translator *translator, const Domain *domain, int depth,
                               const char *length) {
    Operand operand = {.text = length, .interval = interval_between(0, LONGEST_LIST)};
    return depth < domain->depth
               ? test_bounds(translator, &domain->lengths[depth], operand, &type_integer)
               : translator_format(translator, "%s == 1", length);
}

// Writes statements that return 0 where a list at some depth of a domain is outside it.
static void write_list_test(Translator *translator, const Domain *domain, int depth,
                            const char *list, const Type *type) {
    const char *length = translator_format(translator, "%s->length", list);
    const char *test = test_length(translator, domain, depth, length);
    if (strcmp(test, "1") != 0) {
        translator_line(translator, "if (!(%s)) {", test);
        translator_line(translator, "return 0;");
        translator_line(translator, "}");
    }
    Scope loop = translator_open(translator);
    const Type *inner = stored_type(type);
    const char *index = open_list_indexes(translator, length, "i");
    Operand item = declare_item(translator, list, type == &type_string, index, inner, "item");
    if (depth + 1 < domain->depth) {
        write_list_test(translator, domain, depth + 1, item.text, inner);
    } else {
        translator_line(translator, "if (!(%s)) {",
                        test_bounds(translator, &domain->items, item, inner));
        translator_line(translator, "return 0;");
    }
    translator_close(translator, loop);
}

// The same test as one Python expression.
static const char *python_list_test(Translator *translator, const Domain *domain, int depth,
                                    const char *list, const Type *type) {
    const char *test =
        test_length(translator, domain, depth, translator_format(translator, "len(%s)", list));
    if (depth + 1 >= domain->depth && has_alphabet(domain)) {
        const char *alphabet = translate_list(translator, domain->items.members);
        return translate_both(translator, test,
                              translator_format(translator, "not %s.strip(%s)", list, alphabet));
    }
    int64_t name_count = translator->names.count;
    Operand item = {.text = translator_local_name(translator, "item"), .interval = ANY_INTERVAL};
    const char *inner =
        depth + 1 < domain->depth
            ? python_list_test(translator, domain, depth + 1, item.text, stored_type(type))
            : test_bounds(translator, &domain->items, item, stored_type(type));
    translator->names.count = name_count;
    if (strcmp(inner, "1") != 0) {
        inner = translator_format(translator, "all(%s for %s in %s)", inner, item.text, list);
    }
    return translate_both(translator, test, inner);
}

// The nodes of a domain, of which some are NULL.
static const Node **domain_nodes(Translator *translator, const Domain *domain, int *count) {
    *count = 3 * (domain->depth + 1);
    const Node **nodes = arena_allocate(&translator->arena, *count + 1, sizeof *nodes);
    for (int i = 0; nodes && i <= domain->depth; i++) {
        const Bounds *bounds = i < domain->depth ? &domain->lengths[i] : &domain->items;
        nodes[3 * i] = bounds->low;
        nodes[3 * i + 1] = bounds->high;
        nodes[3 * i + 2] = bounds->members;
    }
    return nodes;
}

// The items of a word are in the domain, and so are the lengths of its rows.
static const char *test_word(Translator *translator, const Domain *domain, Operand word) {
    const char *test =
        word.may_be_outside ? translator_format(translator, "%s != NO_WORD", word.text) : "1";
    const char *length =
        translator_format(translator, "%s_length(%s)", word_prefix(word.packed), word.text);
    const Bounds *rows = domain->lengths;
    if (word.packed == PACKED_GRID && !word.is_whole && rows->low &&
        rows->low == rows->high) { // saves a division
        return translate_both(
            translator, test,
            translator_format(translator, "word_length(%s) == %s * grid_width()", word.text,
                              integer_text(translator, rows->low, BINDS_PRODUCT)));
    }
    return word.is_whole
               ? test
               : translate_both(translator, test, test_length(translator, domain, 0, length));
}

static const char *test_variable(Translator *translator, const Declaration *declaration,
                                 Operand value) {
    const Domain *domain = &declaration->domain;
    const Variable *variable = &declaration->variable;
    if (value.packed) {
        return test_word(translator, domain, value);
    }
    if (domain->depth == 0 && !has_alphabet(domain)) {
        return test_bounds(translator, &domain->items, value, variable->type);
    }
    if (translator->dialect.python) {
        return python_list_test(translator, domain, 0, value.text, variable->type);
    }
    int count = 0;
    const Node **nodes = domain_nodes(translator, domain, &count);
    if (!nodes) {
        return "";
    }
    nodes[count] = &(Node){.kind = NODE_VARIABLE, .type = variable->type, .variable = variable};
    Lifted lifted = begin_lifted(
        translator, translator_format(translator, "is_valid_%s", variable->name), nodes, count + 1);
    write_list_test(translator, domain, 0, value.text, variable->type);
    translator_line(translator, "return 1;");
    return end_lifted(translator, lifted, &type_boolean).text;
}

const char *translate_in_domain(Translator *translator, const Declaration *declaration,
                                const char *value) {
    return test_variable(translator, declaration,
                         (Operand){.text = value, .interval = ANY_INTERVAL});
}

// Whether a variable keeps its value, in a domain that cannot change.
static bool stays_inside(Translator *translator, const Declaration *declaration, Operand value) {
    const Binding *now = find_binding(translator, &declaration->variable);
    int count = 0;
    const Node **nodes = domain_nodes(translator, &declaration->domain, &count);
    bool stays =
        nodes && now && !translator->game->canon && strcmp(now->operand.text, value.text) == 0;
    for (int i = 0; stays && i < count; i++) {
        stays = !node_uses_kind(nodes[i], VARIABLE_STATE);
    }
    return stays;
}

const char *translate_domain(Translator *translator, const Operand *state) {
    const Game *game = translator->game;
    Scope scope = translator_open(translator);
    const char *test = "1";
    for (int i = 0; i < game->state_count; i++) {
        bool stays = stays_inside(translator, &game->state[i], state[i]);
        translator_bind(translator, &game->state[i].variable, state[i]);
        if (!stays) {
            test = translate_both(translator, test,
                                  test_variable(translator, &game->state[i], state[i]));
        }
    }
    for (int i = 0; i < game->state_count; i++) {
        if (state[i].is_saturated) {
            test = translate_both(translator, test,
                                  translator_format(translator, "is_exact(%s)", state[i].text));
        }
    }
    translator_close(translator, scope);
    return test;
}
