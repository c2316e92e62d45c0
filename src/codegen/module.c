#include "codegen/module.h"

#include <assert.h>

#include "base/effort.h"
#include "base/embedded.h"
#include "base/numbers.h"
#include "codegen/compiler.h"
#include "codegen/crew.h"
#include "rules/matrix.h"

extern const EmbeddedFile embedded_host[];

static_assert(offsetof(Arena, next) == offsetof(HostArena, next) &&
                  offsetof(Arena, end) == offsetof(HostArena, end) &&
                  offsetof(Arena, block) == offsetof(HostArena, block),
              "compiled code takes from an arena directly");

// GCC's own jumps need no header, and save only what the function really uses.
static const char escapes[] = "#if defined __GNUC__ && !defined __clang__\n"
                              "typedef void *jmp_buf[5];\n"
                              "#define setjmp __builtin_setjmp\n"
                              "#define longjmp __builtin_longjmp\n"
                              "#else\n"
                              "#include <setjmp.h>\n"
                              "#undef setjmp\n"
                              "#undef longjmp\n"
                              "#define setjmp _setjmp\n"
                              "#define longjmp _longjmp\n"
                              "#endif\n";

// It ends with write_parameters. Each function more would take GCC a millisecond.
static const char attach_function[] =
    "EXPORT void grundy_attach(Host *given, const Value *parameters) {\n"
    "    if (given) ATTACH_HOST(given);\n";

typedef struct {
    bool is_known;
    Value value;
} Fetched;

struct Module {
    Host host; // first, so that its functions can find the module
    Machine *machine;
    Arena lasting;
    VECTOR(void *) blocks; // that the code has from `resize`
    Value *parameters;
    Fetched *fetched; // for each helper, in `lasting` like the parameters
    bool borrows; // it forgets before the machine does, so it may share what the machine remembers
    const Node **calls; // for each helper, NULL or the node that `fetch` evaluates
    const char *stage;
    int64_t passes;
    void *codes[MOST_THREADS]; // the first is the module, and the others copies for threads
    int code_count;
    void (*attach)(Host *host, const Value *parameters);
    bool is_used[]; // two for each parameter: its value, and its Matrix
};

// Compiled code builds some lists that the interpreter only walks, so running out of memory is
// left for the interpreter to confirm.
static void *take(HostArena *arena, size_t bytes) {
    void *taken = arena_take((Arena *)arena, bytes);
    if (!taken) {
        task_clear(((Arena *)arena)->task);
    }
    return taken;
}

static void release(HostArena *arena, HostMark mark) {
    arena_release((Arena *)arena, (ArenaMark){mark.block, mark.next});
}

static void *resize(Host *host, void *block, size_t bytes) {
    Module *module = (Module *)host;
    Task *task = machine_task(module->machine);
    int64_t index = 0;
    while (index < module->blocks.count && module->blocks.items[index] != block) {
        index++;
    }
    if (index == module->blocks.count && !VECTOR_PUSH(task, &module->blocks, NULL)) {
        return NULL;
    }
    void *resized = bytes == 0 ? NULL
                    : block    ? memory_resize(task, block, bytes, 1)
                               : memory_allocate_dense(task, bytes, 1);
    if (bytes == 0) {
        memory_free(block);
    }
    module->blocks.items[index] = resized || bytes == 0 ? resized : block;
    return resized;
}

// An error is left for the interpreter to find again, at the position that needs the value.
static bool evaluate_helper(Module *module, int index, Value *value) {
    Machine *machine = module->machine;
    const Helper *helper = machine_game(machine)->helpers.items[index];
    if (!module->calls[index]) {
        Node *call =
            node_create(&machine_game(machine)->arena, NODE_HELPER, helper->body->place, NULL, 0);
        if (!call) {
            return false;
        }
        call->type = helper->type;
        call->helper = helper;
        module->calls[index] = call;
    }
    ArenaMark mark = arena_mark(machine_scratch(machine));
    Value *result = value;
    bool done = machine_evaluate(machine, module->calls[index], NULL, 0, result);
    if (done && type_is_sequence(helper->type) &&
        (!module->borrows || arena_holds(machine_scratch(machine), result->list))) {
        done = value_copy(&module->lasting, WIDTH_64, helper->type, *result, result);
    }
    arena_release(machine_scratch(machine), mark);
    if (task_is_invalid(machine_task(machine))) {
        task_clear(machine_task(machine));
    }
    return done;
}

static int fetch(Host *host, int index, void *value) {
    Module *module = (Module *)host;
    Fetched *fetched = &module->fetched[index];
    fetched->is_known = fetched->is_known || evaluate_helper(module, index, &fetched->value);
    *(Value *)value = fetched->value;
    return fetched->is_known;
}

static int fill_stripes(Host *host, void *table, int count, int is_alone) {
    const Module *module = (Module *)host;
    const Crew crew = {machine_task(module->machine), host, module->codes,
                       is_alone ? 1 : module->code_count, module->parameters};
    return crew_fill(&crew, table, count);
}

static int charge(Host *host, int64_t passes) {
    Module *module = (Module *)host;
    Task *task = machine_task(module->machine);
    module->passes += passes;
    if (module->stage) {
        task_report(task, module->stage, module->passes, 0);
    }
    return task_charge(task, passes / PASSES_PER_STEP);
}

// Where a Matrix has what one of the names of its Columns stands for.
static size_t offset_in_matrix(bool of_cells, int name) {
    static const size_t of_grid[] = {offsetof(Matrix, cells), offsetof(Matrix, height),
                                     offsetof(Matrix, width)};
    return of_cells ? of_grid[name] : offsetof(Matrix, columns) + name * sizeof(Value);
}

static void write_parameters(Module *module, Translator *translator, Text *source) {
    const Game *game = machine_game(module->machine);
    for (int i = 0; i < game->parameter_count; i++) {
        Columns columns = translator_columns(translator, i);
        for (int j = 0; j < (columns.grid[0] ? COUNT_OF(columns.grid) : columns.count); j++) {
            const char *name = columns.grid[0] ? columns.grid[j] : columns.names[j];
            if (translator_wrote(translator, name)) {
                module->is_used[2 * i + 1] = true;
                text_format(source,
                            "    __builtin_memcpy(&%s, (const char *)parameters[%d].list + %zu, "
                            "sizeof %s);\n",
                            name, 2 * i + 1, offset_in_matrix(columns.grid[0] != NULL, j), name);
            }
        }
        module->is_used[2 * i] = translator_wrote(translator, translator_parameter(translator, i));
        if (module->is_used[2 * i]) {
            text_format(source, "    %s = parameters[%d].%s;\n",
                        translator_parameter(translator, i), 2 * i,
                        type_is_sequence(game->parameters[i].variable.type) ? "list" : "integer");
        }
    }
    text_append(source, "}\n");
}

Module *module_load(Machine *machine, Translator *translator, const char *headers, const char *rest,
                    int threads) {
    Task *task = machine_task(machine);
    int parameter_count = machine_game(machine)->parameter_count;
    Module *module = memory_allocate(task, 1, sizeof *module + 2 * sizeof(bool) * parameter_count);
    if (!module) {
        return NULL;
    }
    module->machine = machine;
    module->lasting.task = task;
    module->host = (Host){.scratch = (HostArena *)machine_scratch(machine),
                          .lasting = (HostArena *)&module->lasting,
                          .take = take,
                          .release = release,
                          .resize = resize,
                          .expect_dense = memory_expect_dense,
                          .fetch = fetch,
                          .charge = charge,
                          .fill_stripes = fill_stripes};
    Text source = {.task = task};
    text_format(&source, "%s%s%s", escapes, embedded_host[0].text, headers);
    if (translator_finish(
            translator, translator_format(translator, "%s\n%s", rest, attach_function), &source)) {
        write_parameters(module, translator, &source);
        int copies = translator_wrote(translator, "fill_stripe") ? threads : 1;
        module->code_count = source.failed ? 0
                                           : compiler_load(&source, module->codes,
                                                           (int)smaller(copies, MOST_THREADS));
    }
    text_free(&source);
    module->calls = memory_allocate(task, machine_game(machine)->helpers.count + 1, sizeof(Node *));
    if (!module->code_count || !module->calls) {
        module_unload(module);
        return NULL;
    }
    module->attach = (void (*)(Host *, const Value *))module_function(module, "grundy_attach");
    return module;
}

void module_unload(Module *module) {
    if (module) {
        for (int i = 0; i < module->code_count; i++) {
            compiler_unload(module->codes[i]);
        }
        memory_free((void *)module->calls);
        arena_free(&module->lasting);
        for (int64_t i = 0; i < module->blocks.count; i++) {
            memory_free(module->blocks.items[i]);
        }
        VECTOR_FREE(&module->blocks);
        memory_free(module);
    }
}

ModuleFunction module_function(const Module *module, const char *name) {
    return compiler_function(module->codes[0], name);
}

static bool get_parameter(Machine *machine, int index, bool as_matrix, Value *value) {
    value->list = (const List *)machine_matrix(machine, index);
    return as_matrix
               ? value->list != NULL
               : machine_has_parameter(machine, index) && machine_parameter(machine, index, value);
}

static bool pass_parameters(Module *module, bool copies, bool forgets) {
    Machine *machine = module->machine;
    const Game *game = machine_game(machine);
    if (forgets) {
        arena_release(&module->lasting, (ArenaMark){0});
        module->parameters =
            arena_allocate(&module->lasting, 2 * game->parameter_count + 1, sizeof(Value));
        module->fetched =
            arena_allocate(&module->lasting, game->helpers.count + 1, sizeof(Fetched));
    }
    Value *values = module->parameters;
    bool ready = values && module->fetched;
    for (int i = 0; i < 2 * game->parameter_count && ready; i++) {
        const Type *type = game->parameters[i / 2].variable.type;
        assert(!copies || i % 2 == 0 || !module->is_used[i]); // a Matrix is only lent
        ready = !module->is_used[i] ||
                (get_parameter(machine, i / 2, i % 2, &values[i]) &&
                 (!copies || value_copy(&module->lasting, WIDTH_64, type, values[i], &values[i])));
    }
    if (ready) {
        module->attach(forgets ? &module->host : NULL, values);
    } else if (task_is_invalid(machine_task(machine))) {
        task_clear(machine_task(machine)); // the interpreter reports it if the value is needed
    }
    return ready;
}

bool module_attach(Module *module) {
    module->borrows = false;
    return pass_parameters(module, true, true);
}

bool module_lend_parameters(Module *module, bool forgets) {
    module->borrows = forgets;
    return pass_parameters(module, false, forgets || !module->parameters);
}

void module_prepare_call(Module *module) {
    // From an empty arena, each pass of a loop would take a block and give it back.
    if (!module->host.scratch->block) {
        take(module->host.scratch, 1);
    }
    module->host.helper_floor = (uintptr_t)__builtin_frame_address(0) - HELPER_STACK_BYTES;
}

void module_report(Module *module, const char *stage) {
    module->stage = stage;
}
