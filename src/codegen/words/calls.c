// A helper gets a copy for each way in which its arguments are packed. Such a copy is quick, so it
// remembers nothing.
#include <string.h>

#include "codegen/words/words.h"

#define FORMAT(...) translator_format(translator, __VA_ARGS__)

// Helpers that are called deeper than this get lists, which bounds the work of looking into them.
enum { DEEPEST_COPY = 4, MOST_ARGUMENTS = 16 };

// Finds how each argument is passed. Returns whether the helper needs a copy.
static bool describe_arguments(Translator *translator, const Node *call, Operand *arguments) {
    if (call->kind != NODE_HELPER || call->helper->recursive || call->count > MOST_ARGUMENTS ||
        translator->word_call_depth == DEEPEST_COPY || !task_charge(translator->task, 1)) {
        return false;
    }
    bool has_word = false;
    for (int i = 0; i < call->count; i++) {
        const Node *argument = call->children[i];
        arguments[i] = (Operand){"", ANY_INTERVAL, .packed = packed_as(translator, argument),
                                 .is_character = is_character(translator, argument)};
        has_word |= arguments[i].packed != UNPACKED;
    }
    return has_word;
}

bool calls_with_words(Translator *translator, const Node *node) {
    Operand arguments[MOST_ARGUMENTS];
    return describe_arguments(translator, node, arguments);
}

Packed packed_result(Translator *translator, const Node *call) {
    Operand arguments[MOST_ARGUMENTS];
    if (!describe_arguments(translator, call, arguments)) {
        return UNPACKED;
    }
    Scope scope = translator_open(translator);
    for (int i = 0; i < call->count; i++) {
        translator_bind(translator, &call->helper->arguments[i], arguments[i]);
    }
    translator->word_call_depth++;
    Packed packed = packed_as(translator, call->helper->body);
    translator->word_call_depth--;
    translator_close(translator, scope);
    return packed;
}

static const char *write_copy(Translator *translator, const Helper *helper, Operand *arguments,
                              Wanted wanted) {
    const Needless *needless = translator->needless;
    translator->needless = NULL;
    translator->word_call_depth++;
    Lifted lifted = begin_lifted(translator, FORMAT("packed_%s", helper->name), NULL, 0);
    for (int i = 0; i < helper->argument_count; i++) {
        const Variable *variable = &helper->arguments[i];
        arguments[i].text = translator_local_name(translator, variable->name);
        translator_bind(translator, variable, arguments[i]);
        lifted.parameters = FORMAT("%s%s%s", lifted.parameters, i > 0 ? ", " : "",
                                   operand_declarator(translator, arguments[i], variable->type));
    }
    translator_statement(translator, "return %s",
                         wanted.packed ? built_word(translator, helper->body, wanted)
                                       : translate_value(translator, helper->body, helper->type));
    end_lifted_as(translator, lifted,
                  FORMAT("inline %s", wanted.packed ? "Word" : translate_type(helper->type)));
    translator->word_call_depth--;
    translator->needless = needless;
    return lifted.name;
}

static WordCopy find_copy(Translator *translator, const Helper *helper, Operand *arguments,
                          Wanted wanted) {
    const char *key = FORMAT("%d %d%d", helper->index, wanted.packed, wanted.sorts);
    for (int i = 0; i < helper->argument_count; i++) {
        key = FORMAT("%s %d%d", key, arguments[i].packed, arguments[i].is_character);
    }
    for (const WordCopy *copy = translator->word_copies; copy; copy = copy->next) {
        if (strcmp(copy->key, key) == 0) {
            return *copy;
        }
    }
    int64_t allocations = translator->allocations;
    int64_t doubts = translator->word_doubts;
    WordCopy copy = {key, .name = write_copy(translator, helper, arguments, wanted)};
    copy.allocates = translator->allocations > allocations;
    copy.may_be_outside = wanted.packed && translator->word_doubts > doubts;
    translator->word_doubts = doubts;
    copy.next = translator->word_copies;
    translator->word_copies = arena_copy(&translator->arena, &copy, sizeof copy);
    return copy;
}

const char *call_with_words(Translator *translator, const Node *call, Wanted wanted) {
    Operand arguments[MOST_ARGUMENTS];
    if (!describe_arguments(translator, call, arguments)) {
        return "";
    }
    WordCopy copy = find_copy(translator, call->helper, arguments, wanted);
    translator->allocations += copy.allocates;
    translator->word_doubts += copy.may_be_outside;
    const char *texts = "";
    for (int i = 0; i < call->count; i++) {
        const Node *argument = call->children[i];
        texts =
            FORMAT("%s%s%s", texts, i > 0 ? ", " : "",
                   arguments[i].packed ? packed_text(translator, argument)
                   : arguments[i].is_character
                       ? code_point_text(translator, argument)
                       : translate_value(translator, argument, call->helper->arguments[i].type));
    }
    return FORMAT("%s(%s)", copy.name, texts);
}
