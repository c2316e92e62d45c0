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

// Defines the function that tries a pass on boards, and returns its call.
static const char *define_learning(Translator *translator, Lifted trial, Code call,
                                   const char *board) {
    const char *learn = translator_global_name(translator, "learn_move");
    const char *probes = translator_local_name(translator, "probes");
    translator_define(translator, learn,
                      FORMAT("__attribute__((noinline)) static Pattern %s(%s) {\n"
                             "    static Probes %s;\n"
                             "    for (start_probes(&%s, %s); next_probe(&%s, &%s);) {\n"
                             "        note_probe(&%s, %s);\n    }\n"
                             "    return pattern_of(&%s);\n}\n",
                             learn, trial.parameters, probes, probes, board, probes, board, probes,
                             call.text, probes));
    return FORMAT("%s(%s)", learn, trial.arguments);
}

// `otherwise` is NULL, or the next word where the pattern is not exact.
static void write_match(Translator *translator, LearntMove move, const char *pattern,
                        const char *otherwise) {
    const char *board = translator_position(translator)->text;
    translator_open_if(translator,
                       FORMAT("(%s & %s->tested) == %s->needed", board, pattern, pattern));
    const char *next = FORMAT("(%s & %s->kept) | %s->made", board, pattern, pattern);
    next = otherwise ? FORMAT("%s->is_exact ? %s : %s", pattern, next, otherwise) : next;
    next = declare_operand(translator, "Word", "next", next).text;
    move.write(move.data, next, otherwise ? FORMAT("%s != NO_WORD", next) : "1");
}

// Goes through the statement's loops, and learns each pass as it comes up. Returns their number.
static const char *write_passes(Translator *translator, LearntMove move, int fixed,
                                const char *table) {
    const char *place = translator_variable(translator, &type_integer, "place", "0");
    Scope loops = translator_open(translator);
    translate_clauses(translator, (Clauses){move.rule->clauses.items, fixed});
    Code call;
    Lifted trial = write_trial(translator, move.rule, fixed, &call);
    const char *pattern = translator_local_name(translator, "pattern");
    translator_statement(translator, "Pattern *%s = %s.passes + smaller(%s++, MOST_PASSES)",
                         pattern, table, place);
    translator_statement_if(
        translator, FORMAT("%s->era <= filter_era && %s <= MOST_PASSES", pattern, place),
        "*%s = %s", pattern,
        define_learning(translator, trial, call, translator_position(translator)->text));
    write_match(translator, move, pattern, call.text);
    translator_close(translator, loops);
    return place;
}

bool write_learnt_move(Translator *translator, LearntMove move) {
    const Packing *packing = translator->dialect.packing;
    int fixed = 0;
    for (int i = 0; translator->uses_words && i < MOST_PATTERNS; i++) {
        fixed = packing->patterns[i].rule == move.rule ? packing->patterns[i].fixed_clauses : fixed;
    }
    if (fixed == 0) {
        return false;
    }
    const char *name = translator_global_name(translator, "patterns");
    translator_define(translator, name, FORMAT("static Patterns %s[2];\n", name));
    const char *table = FORMAT("%s[%s]", name, translator_position(translator)[1].text);
    if (move.rule->score || move.rule->ways) { // which may use the loops' variables
        write_passes(translator, move, fixed, table);
        return true;
    }
    translator_line(translator, "if (%s.era > filter_era) {", table);
    Scope loop = translator_open(translator);
    const char *pattern = name_in_next_block(translator, "pattern");
    if (translator->dialect.hosted && !translator->is_prepaid) {
        translator_statement(translator, "SPEND(%s.end - %s.passes)", table, table);
    }
    translator_open_loop(translator, FORMAT("for (Pattern *%s = %s.passes; %s < %s.end; %s++)",
                                            pattern, table, pattern, table, pattern));
    write_match(translator, move, pattern, NULL);
    translator_close(translator, loop);
    translator_line(translator, "} else {");
    translator_statement(translator, "close_patterns(&%s, %s)", table,
                         write_passes(translator, move, fixed, table));
    return true;
}
