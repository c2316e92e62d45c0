// A helper gets a copy for each way in which its arguments are packed. Such a copy is quick, so it
// remembers nothing.
#include <string.h>

#include "codegen/words/words.h"

#define FORMAT(...) translator_format(translator, __VA_ARGS__)

bool calls_with_words(Translator *translator, const Node *node) {
    Operand arguments[MOST_WORD_ARGUMENTS];
    return describe_arguments(translator, node, arguments);
}

static int is_one_letter(Translator *translator, const Node *node) {
    return is_character(translator, node);
}

bool gives_letter(Translator *translator, const Node *node) {
    return translator->uses_words && ask_of_body(translator, node, is_one_letter);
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
    bool is_letter = !wanted.packed && is_character(translator, helper->body);
    translator_statement(translator, "return %s",
                         wanted.packed ? built_word(translator, helper->body, wanted)
                         : is_letter   ? code_point_text(translator, helper->body)
                                       : translate_value(translator, helper->body, helper->type));
    const char *type = wanted.packed ? "Word" : is_letter ? "Int" : translate_type(helper->type);
    end_lifted_as(translator, lifted, FORMAT("inline %s", type));
    translator->word_call_depth--;
    translator->needless = needless;
    return first_twin(translator, lifted.name);
}

static WordCopy find_copy(Translator *translator, const Node *call, Operand *arguments,
                          Wanted wanted) {
    const Helper *helper = call->helper;
    const char *key = FORMAT("%d %d%d%d", helper->index, gives_letter(translator, call),
                             wanted.packed, wanted.sorts);
    for (int i = 0; i < helper->argument_count; i++) {
        key = FORMAT("%s %d%d%d%d", key, arguments[i].packed, arguments[i].is_character,
                     arguments[i].is_whole, arguments[i].is_sure_item);
    }
    for (const WordCopy *copy = translator->word_copies; copy; copy = copy->next) {
        if (strcmp(copy->key, key) == 0) {
            return *copy;
        }
    }
    int64_t allocations = translator->allocations;
    int64_t doubts = translator->doubts;
    WordCopy copy = {key, .name = write_copy(translator, helper, arguments, wanted)};
    copy.allocates = translator->allocations > allocations;
    copy.is_doubted = translator->doubts > doubts;
    copy.next = translator->word_copies;
    translator->word_copies = arena_copy(&translator->arena, &copy, sizeof copy);
    return copy;
}

const char *call_with_words(Translator *translator, const Node *call, Wanted wanted) {
    Operand arguments[MOST_WORD_ARGUMENTS];
    if (!describe_arguments(translator, call, arguments)) {
        return "";
    }
    WordCopy copy = find_copy(translator, call, arguments, wanted);
    translator->allocations += copy.allocates;
    translator->doubts += copy.is_doubted;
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
