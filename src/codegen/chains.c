// Writes as a loop a recursive helper that builds a list from one end, such as
// `def above(v) = [] if v == 1 else [parent[v]] + above(parent[v])`. Remembering its results would
// keep a copy of every tail of every list.
#include "codegen/writer.h"

// Where the helper's own call may stand among the pieces that are joined.
typedef enum { CALL_LAST, CALL_FIRST } CallSide;

typedef struct {
    Translator *translator;
    const Helper *helper;
    CallSide side;
    const char *builder; // has the items backwards with CALL_FIRST
} Chain;

static bool is_recursive_call(const Node *node, const void *unused) {
    (void)unused;
    return node->kind == NODE_HELPER && node->helper->recursive;
}

static bool recurses(const Node *node) {
    return node_any(node, is_recursive_call, NULL);
}

// The child that has the rest of a chain. A `let` keeps its value before its clauses.
static int onward_child(const Node *node, CallSide side) {
    return node->kind == NODE_CONCATENATE && side == CALL_LAST;
}

static bool continues_chain(const Node *node, const Helper *helper, CallSide side) {
    if (!recurses(node)) {
        return true;
    }
    if (node->kind == NODE_CONDITIONAL) {
        return !recurses(node->children[0]) && continues_chain(node->children[1], helper, side) &&
               continues_chain(node->children[2], helper, side);
    }
    bool is_let = node_calls(node, BUILTIN_LET);
    bool is_call = node->kind == NODE_HELPER && node->helper == helper;
    bool continues = is_let || is_call || node->kind == NODE_CONCATENATE;
    node = is_let ? node->children[0] : node;
    for (int i = 0; continues && i < node->count; i++) {
        const Node *child = node->children[i];
        continues = !is_call && i == onward_child(node, side)
                        ? continues_chain(child, helper, side)
                        : !recurses(child) && (!is_let || child->kind == NODE_LET);
    }
    return continues;
}

bool is_chain(const Helper *helper) {
    return helper->recursive && helper->argument_count > 0 && !helper->asks_solver &&
           (helper->type->kind == TYPE_LIST || helper->type == &type_string) &&
           (continues_chain(helper->body, helper, CALL_LAST) ||
            continues_chain(helper->body, helper, CALL_FIRST));
}

static void add_piece(const Chain *chain, const Node *piece) {
    Translator *translator = chain->translator;
    bool is_backwards = chain->side == CALL_FIRST;
    if (piece->kind != NODE_LIST) {
        translator_line(translator,
                        is_backwards ? "add_items(&%s, reversed_list(%s));" : "add_items(&%s, %s);",
                        chain->builder, translate_list(translator, piece));
        return;
    }
    for (int i = 0; i < piece->count; i++) {
        const Node *item = piece->children[is_backwards ? piece->count - 1 - i : i];
        translator_line(translator, "add_item(&%s, %s);", chain->builder,
                        translate_boxed(translator, item));
    }
}

// Variables with the arguments of a call; NULL on failure.
static const char **declare_arguments(Translator *translator, const Node *call,
                                      const char *prefix) {
    const char **names = arena_allocate(&translator->arena, call->count, sizeof *names);
    for (int i = 0; names && i < call->count; i++) {
        const Variable *argument = &call->helper->arguments[i];
        const char *value = translate_value(translator, call->children[i], argument->type);
        names[i] = translator_local_name(
            translator, translator_format(translator, "%s_%s", prefix, argument->name));
        translator_line(translator, "%s %s = %s;", translate_type(argument->type), names[i], value);
    }
    return names;
}

static void write_next_arguments(Translator *translator, const Node *call) {
    const char **names = declare_arguments(translator, call, "next");
    for (int i = 0; names && i < call->count; i++) {
        translator_line(translator, "%s = %s;",
                        translator_operand(translator, &call->helper->arguments[i]).text, names[i]);
    }
}

// Hosted code leaves a recursion that is too deep, or endless, for the interpreter to report.
static void open_passes(Translator *translator) {
    if (!translator->dialect.hosted) {
        translator_open_loop(translator, "for (;;)");
        return;
    }
    const char *depth = translator_local_name(translator, "depth");
    translator_open_loop(translator,
                         translator_format(translator, "for (Int %s = 0;; %s++)", depth, depth));
    translator_line(translator, "REQUIRE(%s < %d);", depth, DEEPEST_CALL);
    translator_line(translator, "SPEND(2);");
}

// Each way through it ends in `break` or `continue`.
static void write_pass(const Chain *chain, const Node *node) {
    Translator *translator = chain->translator;
    if (!recurses(node)) {
        add_piece(chain, node);
        translator_line(translator, "break;");
    } else if (node->kind == NODE_CONDITIONAL) {
        Scope block = translator_open(translator);
        translator_open_if(translator, translate_guard(translator, node->children[0]));
        write_pass(chain, node->children[1]);
        translator_close(translator, block);
        write_pass(chain, node->children[2]);
    } else if (node->kind == NODE_CONCATENATE) {
        int onward = onward_child(node, chain->side);
        add_piece(chain, node->children[!onward]);
        write_pass(chain, node->children[onward]);
    } else if (node->kind == NODE_HELPER) {
        write_next_arguments(translator, node);
        translator_line(translator, "continue;");
    } else {
        const Node *lets = node->children[0];
        translate_clauses(translator, (Clauses){lets->children + 1, lets->count - 1});
        write_pass(chain, lets->children[0]);
    }
}

void write_chain(Translator *translator, const Helper *helper) {
    Chain chain = {translator, helper,
                   continues_chain(helper->body, helper, CALL_LAST) ? CALL_LAST : CALL_FIRST,
                   translator_local_name(translator, "items")};
    translator_line(translator, "Builder %s = {0, 0, 0};", chain.builder);
    Scope loop = translator_open(translator);
    bool kept_memory = translator->keeps_memory;
    translator->keeps_memory = true;
    open_passes(translator);
    translator->keeps_memory = kept_memory;
    write_pass(&chain, helper->body);
    translator_close(translator, loop);
    translator_line(translator,
                    chain.side == CALL_FIRST ? "return reversed_list(built(&%s));"
                                             : "return built(&%s);",
                    chain.builder);
}

// The branch `[x] + f(...)` of a helper of numbers whose other branch is `[]`; or NULL.
static const Node *single_step(const Node *call) {
    const Helper *helper = call->kind == NODE_HELPER ? call->helper : NULL;
    if (!helper || !is_chain(helper) || helper->body->kind != NODE_CONDITIONAL ||
        helper->type->kind != TYPE_LIST || helper->type->items[0] != &type_integer) {
        return NULL;
    }
    const Node *const *branches = helper->body->children + 1;
    const Node *step = branches[recurses(branches[1])];
    const Node *end = branches[!recurses(branches[1])];
    bool is_single = end->kind == NODE_LIST && end->count == 0 && step->kind == NODE_CONCATENATE &&
                     step->children[0]->kind == NODE_LIST && step->children[0]->count == 1 &&
                     step->children[1]->kind == NODE_HELPER && recurses(step->children[1]);
    for (int i = 0; is_single && i < helper->argument_count; i++) {
        is_single = type_is_number(helper->arguments[i].type);
    }
    return is_single ? step : NULL;
}

// A loop that is left early would miss an error further along, which hosted code must not.
bool is_walked_chain(const Translator *translator, const Node *call) {
    return !translator->dialect.hosted && single_step(call) != NULL;
}

Operand walk_chain(Translator *translator, const Node *call, const char *wanted) {
    const Helper *helper = call->helper;
    const Node *step = single_step(call);
    const char **names = declare_arguments(translator, call, "at");
    for (int i = 0; names && i < call->count; i++) {
        translator_bind(translator, &helper->arguments[i],
                        (Operand){.text = names[i], .interval = ANY_INTERVAL});
    }
    open_passes(translator);
    const Needless *needless = translator->needless;
    translator->needless = NULL;
    translator_line(translator,
                    step == helper->body->children[2] ? "if (%s) break;" : "if (!(%s)) break;",
                    translate_guard(translator, helper->body->children[0]));
    Operand item =
        declare_operand(translator, "Int", wanted,
                        translate_value(translator, step->children[0]->children[0], &type_integer));
    write_next_arguments(translator, step->children[1]);
    translator->needless = needless;
    return item;
}
