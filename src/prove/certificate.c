// In MONA's logic a natural number is the finite set of the places of its ones. Each fact becomes
// a predicate. Sums are stated through carries, so MONA relies on none of our automata.
#include "prove/certificate.h"

#include "base/numbers.h"

static const char PRELUDE[] =
    "# Written by grundy. A number is the set of the places of its binary ones.\n"
    "# MONA answers \"Formula is valid\" exactly if every obligation at the end holds.\n"
    "ws1s;\n"
    "pred plus(var2 A, var2 B, var2 S) = ex2 C: 0 notin C & all1 p:\n"
    "  (p + 1 in C <=> p in A & p in B | p in C & (p in A | p in B)) &\n"
    "  (p in S <=> (p in A <=> (p in B <=> p in C)));\n"
    "pred at_most(var2 A, var2 B) = ex2 D: plus(A, D, B);\n";

typedef struct {
    Text *text;
    int temporaries; // how many the present predicate has
} Writer;

// A variable, a temporary or a constant.
typedef struct {
    char letter; // 'x', 't', or 0
    int64_t number;
} Operand;

static void write_operand(Writer *writer, Operand operand) {
    Text *text = writer->text;
    if (operand.letter) {
        text_format(text, "%c%lld", operand.letter, (long long)operand.number);
        return;
    }
    const char *separator = "{";
    for (int place = 0; place < bit_length(operand.number); place++) {
        if (operand.number >> place & 1) {
            text_format(text, "%s%d", separator, place);
            separator = ",";
        }
    }
    text_append(text, operand.number ? "}" : "empty");
}

static Operand open_temporary(Writer *writer) {
    text_format(writer->text, "ex2 t%d: ", writer->temporaries);
    return (Operand){'t', writer->temporaries++};
}

// Opens a quantifier that reaches to the end of the predicate.
static Operand write_sum(Writer *writer, Operand first, Operand second) {
    if (!first.letter && first.number == 0) {
        return second;
    }
    Operand sum = open_temporary(writer);
    text_append(writer->text, "plus(");
    write_operand(writer, first);
    text_append(writer->text, ", ");
    write_operand(writer, second);
    text_format(writer->text, ", t%lld) &\n  ", (long long)sum.number);
    return sum;
}

static Operand write_multiple(Writer *writer, Operand unit, int64_t factor) {
    Operand multiple = {0};
    for (int place = bit_length(factor) - 1; place >= 0; place--) {
        multiple = write_sum(writer, multiple, multiple);
        multiple = factor >> place & 1 ? write_sum(writer, multiple, unit) : multiple;
    }
    return multiple;
}

// Adds up the parts of a linear expression that have one sign, without it.
static Operand write_side(Writer *writer, Linear linear, int sign) {
    Operand total = {0, larger(sign * linear.constant, 0)};
    for (int i = 0; i < linear.count; i++) {
        Summand summand = linear.summands[i];
        if (sign * summand.coefficient > 0) {
            Operand unit = {'x', summand.variable};
            total =
                write_sum(writer, total, write_multiple(writer, unit, sign * summand.coefficient));
        }
    }
    return total;
}

static void write_comparison(Writer *writer, const Fact *fact) {
    Operand left = write_side(writer, fact->linear, 1);
    Operand right = write_side(writer, fact->linear, -1);
    text_append(writer->text, fact->kind == FACT_EQUAL ? "(" : "at_most(");
    write_operand(writer, left);
    text_append(writer->text, fact->kind == FACT_EQUAL ? " = " : ", ");
    write_operand(writer, right);
    text_append(writer->text, ")");
}

// left + m * t1 = right + remainder + m * t2, where one of t1 and t2 is 0.
static void write_residue(Writer *writer, const Fact *fact) {
    Text *text = writer->text;
    Operand remainder = open_temporary(writer);
    const char *separator = "(";
    for (int64_t value = 0; value < fact->number; value++) {
        if (fact->allowed[value]) {
            text_format(text, "%st0 = ", separator);
            write_operand(writer, (Operand){0, value});
            separator = " | ";
        }
    }
    text_append(text, ") &\n  ");
    Operand left = write_side(writer, fact->linear, 1);
    Operand right = write_sum(writer, write_side(writer, fact->linear, -1), remainder);
    Operand multiple = write_multiple(writer, open_temporary(writer), fact->number);
    const Operand sides[] = {left, right, left};
    for (int i = 0; i < 2; i++) {
        text_append(text, i == 0 ? "(plus(" : " | plus(");
        write_operand(writer, sides[i]);
        text_append(text, ", ");
        write_operand(writer, multiple);
        text_append(text, ", ");
        write_operand(writer, sides[i + 1]);
        text_append(text, ")");
    }
    text_append(text, ")");
}

static void write_state(Text *text, const char *place, int64_t state, int bits) {
    for (int bit = 0; bit < bits; bit++) {
        text_format(text, "%s%s %s s%d", bit ? " & " : "", place, state >> bit & 1 ? "in" : "notin",
                    bit);
    }
}

static void write_steps(Text *text, const Fact *fact, int state, int bits) {
    const DigitAutomaton *table = fact->table;
    for (int digits = 0; digits < 1 << fact->linear.count; digits++) {
        int64_t symbol = 0;
        text_append(text, digits ? "\n    | " : "(");
        for (int i = 0; i < fact->linear.count; i++) {
            symbol += (digits >> i & 1) * fact->linear.summands[i].coefficient;
            text_format(text, "p %s x%d & ", digits >> i & 1 ? "in" : "notin", fact->variables[i]);
        }
        write_state(text, "p", table->next[state * table->symbol_count + symbol], bits);
    }
    text_append(text, ")");
}

// The sets s0, s1, ... hold the bits of the table's state once it has read down to each place.
static void write_table(Text *text, const Fact *fact) {
    const DigitAutomaton *table = fact->table;
    int bits = bit_length(table->state_count);
    for (int bit = 0; bit < bits; bit++) {
        text_format(text, "ex2 s%d: ", bit);
    }
    text_append(text, "(false");
    for (int state = 0; state < table->state_count; state++) {
        if (table->output[state] == fact->number) {
            text_append(text, " | ");
            write_state(text, "0", state, bits);
        }
    }
    text_append(text, ") & all1 p: false");
    for (int state = 0; state < table->state_count; state++) {
        text_append(text, "\n  | ");
        write_state(text, "p + 1", state, bits);
        text_append(text, " & ");
        write_steps(text, fact, state, bits);
    }
}

static void write_call(Text *text, const Fact *fact, const char *type) {
    if (fact->index < 0) {
        text_append(text, fact->kind == FACT_TRUE ? "true" : "false");
        return;
    }
    text_format(text, "%s_%d(", fact->name ? fact->name : "fact", fact->index);
    for (int i = 0; i < fact->variable_count; i++) {
        text_format(text, "%s%sx%d", i ? ", " : "", type, fact->variables[i]);
    }
    text_append(text, ")");
}

static void write_predicate(Writer *writer, const Fact *fact) {
    Text *text = writer->text;
    writer->temporaries = 0;
    text_append(text, "pred ");
    write_call(text, fact, "var2 ");
    text_append(text, fact->kind == FACT_NOT ? " = ~" : " = ");
    if (fact->kind == FACT_EXISTS) {
        text_format(text, "ex2 x%lld: ", (long long)fact->number);
    }
    if (fact->operands[0]) {
        write_call(text, fact->operands[0], "");
    } else if (fact->kind == FACT_TABLE) {
        write_table(text, fact);
    } else if (fact->kind == FACT_RESIDUE) {
        write_residue(writer, fact);
    } else {
        write_comparison(writer, fact);
    }
    if (fact->operands[1]) {
        text_append(text, fact->kind == FACT_AND ? " & " : " | ");
        write_call(text, fact->operands[1], "");
    }
    text_append(text, ";\n");
}

static void write_once(Writer *writer, const Fact *fact, bool *written) {
    if (fact && fact->index >= 0 && !written[fact->index]) {
        written[fact->index] = true;
        write_once(writer, fact->operands[0], written);
        write_once(writer, fact->operands[1], written);
        write_predicate(writer, fact);
    }
}

static void write_legend(const Model *model, Text *text) {
    for (int64_t i = 0; i < model->algebra->quantities.count; i++) {
        const Quantity *quantity = algebra_quantity(model->algebra, i);
        if (quantity->name) {
            text_format(text, "# x%lld: %s%s\n", (long long)i, quantity->name,
                        quantity->counterpart != i ? ", after a move" : "");
        }
    }
}

bool certificate_write(const Model *model, Text *text) {
    if (model->logic->base != 2) {
        return true;
    }
    bool *written = memory_allocate(text->task, model->logic->facts.count + 1, sizeof *written);
    if (!written) {
        return false;
    }
    Writer writer = {text, 0};
    text_append(text, PRELUDE);
    write_legend(model, text);
    for (int64_t i = 0; i < model->settled.count; i++) {
        write_once(&writer, model->settled.items[i].fact, written);
    }
    memory_free(written);
    text_append(text, "\ntrue\n");
    for (int64_t i = 0; i < model->settled.count; i++) {
        Obligation obligation = model->settled.items[i];
        text_format(text, "# It never happens that %s.\n& ~(", obligation.name);
        for (int j = 0; j < obligation.fact->variable_count; j++) {
            text_format(text, "ex2 x%d: ", obligation.fact->variables[j]);
        }
        write_call(text, obligation.fact, "");
        text_append(text, ")\n");
    }
    text_append(text, ";\n");
    return !text->failed;
}
