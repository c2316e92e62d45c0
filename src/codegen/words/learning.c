// A move statement as analysis/patterns.h describes it. The first time that a pass comes up, it is
// tried on a few boards. From then on it is a mask to test and one to apply, as in a contestant's
// table of moves. support/word_patterns.inc has the details.
#include "codegen/moves.h"
#include "codegen/words/words.h"

#define FORMAT(...) translator_format(translator, __VA_ARGS__)

// Defines the function that gives the next word, or NO_WORD where the pass makes no move. It gets
// boards that play does not reach. `call` is what calls it.
static Lifted write_trial(Translator *translator, const MoveRule *rule, int fixed, Code *call) {
    const Variable *board = &translator->game->state[0].variable;
    Clauses tests = {rule->clauses.items + fixed, rule->clauses.count - fixed};
    const Node *used[MOST_PATTERN_TESTS + 2] = {
        &(Node){.kind = NODE_VARIABLE, .type = board->type, .variable = board}, rule->state[0]};
    for (int i = 0; i < tests.count; i++) {
        used[i + 2] = tests.items[i];
    }
    const Needless *needless = translator->needless;
    translator->needless = NULL;
    Lifted lifted = begin_lifted(translator, "try_move", used, tests.count + 2);
    Scope block = translator_open(translator);
    translate_clauses(translator, tests);
    Operand next = built_operand(translator, rule->state[0], "next");
    translator_statement_if(translator, translate_domain(translator, &next), "return %s",
                            next.text);
    translator_close(translator, block);
    translator_statement(translator, "return NO_WORD");
    *call = end_lifted_as(translator, lifted, "Word");
    translator->needless = needless;
    return lifted;
}

const char *open_learnt_move(Translator *translator, const MoveRule *rule) {
    const Packing *packing = translator->dialect.packing;
    int fixed = 0;
    for (int i = 0; translator->uses_words && i < MOST_PATTERNS; i++) {
        fixed = packing->patterns[i].rule == rule ? packing->patterns[i].fixed_clauses : fixed;
    }
    if (fixed == 0) {
        return NULL;
    }
    const Operand *here = translator_position(translator);
    const char *table = translator_global_name(translator, "patterns");
    translator_define(translator, table, FORMAT("static Pattern %s[MOST_PASSES + 1];\n", table));
    const char *place = translator_variable(translator, &type_integer, "place", here[1].text);
    translate_clauses(translator, (Clauses){rule->clauses.items, fixed});
    Code call;
    Lifted trial = write_trial(translator, rule, fixed, &call);

    const char *learn = translator_global_name(translator, "learn_move");
    const char *pattern = translator_local_name(translator, "pattern");
    const char *probes = translator_local_name(translator, "probes");
    translator_define(translator, learn,
                      FORMAT("__attribute__((noinline)) static Pattern %s(%s) {\n"
                             "    static Probes %s;\n"
                             "    for (start_probes(&%s, %s); next_probe(&%s, &%s);) {\n"
                             "        note_probe(&%s, %s);\n    }\n"
                             "    return pattern_of(&%s);\n}\n",
                             learn, trial.parameters, probes, probes, here[0].text, probes,
                             here[0].text, probes, call.text, probes));
    translator_statement(translator, "Pattern *%s = %s + smaller(%s, MOST_PASSES)", pattern, table,
                         place);
    translator_statement(translator, "%s += %d", place, 1 + translator->game->partizan);
    translator_statement_if(translator,
                            FORMAT("%s->era <= filter_era && %s < MOST_PASSES", pattern, place),
                            "*%s = %s(%s)", pattern, learn, trial.arguments);
    translator_open_if(translator,
                       FORMAT("(%s & %s->tested) == %s->needed", here[0].text, pattern, pattern));
    return declare_operand(translator, "Word", "next",
                           FORMAT("%s->is_exact ? (%s & %s->kept) | %s->made : %s", pattern,
                                  here[0].text, pattern, pattern, call.text))
        .text;
}
