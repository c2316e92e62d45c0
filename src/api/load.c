// Loading a game, setting its parameters, and listing the library.
#include <inttypes.h>
#include <string.h>

#include "api/handle.h"
#include "base/unicode.h"
#include "contest/puzzle.h"
#include "derive/derive.h"
#include "rules/library.h"
#include "solver/forms.h"

void handle_unprepare(grundy *handle) {
    solver_destroy(handle->solver);
    machine_destroy(handle->machine);
    machine_destroy(handle->exact);
    handle->solver = NULL;
    handle->machine = handle->exact = NULL;
}

// A setting's name and text are one block.
static void free_setting(Setting setting) {
    memory_free((void *)setting.name);
}

void handle_unload(grundy *handle) {
    handle_unprepare(handle);
    while (handle->settings.count > 0) {
        free_setting(handle->settings.items[--handle->settings.count]);
    }
    game_destroy(handle->game);
    handle->game = NULL;
    handle->puzzle = NULL;
    handle->located = NULL;
}

static bool require_rules(grundy *handle) {
    if (handle->puzzle) {
        return task_invalid(
            &handle->task, NOWHERE,
            "%s is not a game and has no rules; it works with run, judge, stress and gen",
            handle->puzzle);
    }
    return handle->game || task_invalid(&handle->task, NOWHERE, "no game is loaded");
}

bool handle_prepare(grundy *handle) {
    if (!require_rules(handle) || handle->solver) {
        return handle->solver != NULL;
    }
    SolverOptions options = options_for_solver(&handle->options);
    handle->exact = machine_create(handle->game, WIDTH_EXACT);
    if (handle->exact &&
        settings_apply(handle->exact, handle->settings.items, handle->settings.count)) {
        handle->machine = machine_copy(handle->exact, WIDTH_64);
        bool ready = handle->machine && (options.plain || derive_for_parameters(handle->machine));
        handle->solver = ready ? solver_create(handle->machine, &options) : NULL;
    }
    if (!handle->solver) {
        handle_unprepare(handle);
    }
    return handle->solver != NULL;
}

void handle_warn_of_rules(grundy *handle, Machine *machine) {
    int64_t from = 0;
    int64_t to = 0;
    if (machine_find_dropped_move(machine, &from, &to)) {
        Text text = {.task = &handle->task};
        text_format(&text,
                    "the move from %" PRId64 " to %" PRId64 " is dropped, since the state's domain "
                    "leaves out %" PRId64 "; a judge's limits belong in `read`",
                    from, to, to);
        handle_warn(handle, &text);
    }
    for (int i = 0; i < handle->game->slip_count; i++) {
        Text text = {.task = &handle->task};
        text_append(&text, handle->game->slips[i]);
        handle_warn(handle, &text);
    }
}

bool handle_prepare_play(grundy *handle) {
    if (!handle_prepare(handle) || !settings_require_all(handle->exact)) {
        return false;
    }
    handle_warn_of_rules(handle, handle->machine);
    return true;
}

bool handle_require_measure(grundy *handle, Measure measure) {
    const Game *game = handle->game;
    if ((int)measure == OF_ANSWER) {
        return task_invalid(&handle->task, NOWHERE, "--of answer is for table and pattern");
    }
    if ((int)measure == OF_FORM) {
        return task_invalid(&handle->task, NOWHERE, "--of form is for solve and table");
    }
    if (measure == MEASURE_VALUE && !game->points) {
        return task_invalid(&handle->task, NOWHERE,
                            "only a game played for points, with score or payoff, has a value");
    }
    if (measure == MEASURE_GRUNDY && !game_allows_grundy(game)) {
        return task_invalid(&handle->task, NOWHERE, "this game has no Grundy values, since %s",
                            game->misere     ? "it is misere"
                            : game->partizan ? "its players have different moves"
                            : game->points   ? "it is played for points"
                            : game->again    ? "a player may move again"
                                             : "it has an end condition");
    }
    return true;
}

// Leaves out the input that only `print` and `require` use, which no position depends on.
static void describe_parameters(grundy *handle) {
    const Game *game = handle->game;
    json_t *parameters = handle_put(handle, handle->report, "parameters", json_array());
    for (int i = 0; i < game->parameter_count; i++) {
        const Declaration *parameter = &game->parameters[i];
        if (parameter->in_rules || parameter->origin == ORIGIN_PARAM) {
            handle_put(handle, parameters, NULL,
                       json_pack("{s:s, s:b, s:i, s:i}", "name", parameter->variable.name, "read",
                                 parameter->origin != ORIGIN_PARAM, "line", parameter->place.line,
                                 "column", parameter->place.column));
        }
    }
}

// Rows of integers that always have two items are more likely edges than a board.
static bool is_grid(const Domain *domain) {
    if (domain->depth != 2) {
        return false;
    }
    const Node *width = domain->lengths[1].high;
    return domain->items.members
               ? domain->items.members->type == &type_string ||
                     type_is_number(type_stored_at(domain->items.members->type, 0))
               : !width || width->kind != NODE_INTEGER || width->integer != 2;
}

static void describe_game(grundy *handle) {
    const Game *game = handle->game;
    json_t *report = handle->report;
    handle_put(handle, report, "rules", handle_string(handle, game->source));
    handle_put(handle, report, "description", handle_string(handle, game->description));
    handle_put(handle, report, "problem",
               json_boolean(game->print_count > 0 && game->read_count > 0));
    json_t *state = handle_put(handle, report, "state", json_array());
    for (int i = 0; i < game->state_count; i++) {
        const Variable *variable = &game->state[i].variable;
        json_t *entry = handle_put(handle, state, NULL,
                                   json_pack("{s:s, s:b}", "name", variable->name, "integer",
                                             variable->type == &type_integer));
        if (is_grid(&game->state[i].domain)) {
            handle_put(handle, entry, "grid", json_true());
        }
    }
    describe_parameters(handle);
    handle_put(handle, report, "partizan", json_boolean(game->partizan));
    handle_put(handle, report, "points", json_boolean(game->points));
    json_t *measures = handle_put(handle, report, "measures", json_array());
    handle_put(handle, measures, NULL, json_string(measure_name(MEASURE_OUTCOME)));
    if (game->points || game_allows_grundy(game)) {
        handle_put(handle, measures, NULL,
                   json_string(measure_name(game->points ? MEASURE_VALUE : MEASURE_GRUNDY)));
    }
    if (game_allows_forms(game)) {
        handle_put(handle, measures, NULL, json_string("form"));
    }
}

static void load_rules(grundy *handle, const char *rules, size_t length) {
    Task *task = &handle->task;
    handle->game = game_parse(task, rules, length, handle->options.misere);
    if (handle->game) {
        describe_game(handle);
    } else if (task->error.place.line > 0) {
        Text source = {.task = task};
        text_append_bytes(&source, rules, length);
        unicode_normalise(&source);
        handle->located = text_finish(&source, &handle->arena);
    }
}

grundy_status grundy_load_rules(grundy *handle, const char *rules, size_t length) {
    if (!handle_begin(handle, DEFAULT_SECONDS)) {
        return GRUNDY_INVALID;
    }
    if (handle_require_argument(handle, rules, "text of the rules")) {
        handle_unload(handle);
        load_rules(handle, rules, length);
    }
    return handle_end(handle, GRUNDY_DONE);
}

grundy_status grundy_load(grundy *handle, const char *name) {
    if (!handle_begin(handle, DEFAULT_SECONDS)) {
        return GRUNDY_INVALID;
    }
    if (!handle_require_argument(handle, name, "game's name")) {
        return handle_end(handle, GRUNDY_INVALID);
    }
    handle_unload(handle);
    const char *puzzle = NULL;
    const char *description = NULL;
    for (int i = 0; puzzle_at(i, &puzzle, &description); i++) {
        if (strcmp(puzzle, name) == 0) {
            handle->puzzle = puzzle;
            handle_put(handle, handle->report, "description", json_string(description));
            return handle_end(handle, GRUNDY_DONE);
        }
    }
    Text rules = {.task = &handle->task};
    if (library_rules(name, &rules)) {
        load_rules(handle, text_string(&rules), rules.length);
    }
    text_free(&rules);
    return handle_end(handle, GRUNDY_DONE);
}

static void set_parameter(grundy *handle, const char *name, const char *value) {
    handle_unprepare(handle);
    Text block = {.task = &handle->task};
    text_append_bytes(&block, name, strlen(name) + 1);
    text_append(&block, value ? value : "");
    if (block.failed ||
        !VECTOR_RESERVE(&handle->task, &handle->settings, handle->settings.count + 1)) {
        text_free(&block);
        return;
    }
    Setting *settings = handle->settings.items;
    for (int64_t i = 0; i < handle->settings.count; i++) {
        if (strcmp(settings[i].name, name) == 0) {
            free_setting(settings[i]);
            settings[i] = settings[--handle->settings.count];
            break;
        }
    }
    if (value) {
        settings[handle->settings.count++] = (Setting){block.bytes, block.bytes + strlen(name) + 1};
    } else {
        text_free(&block);
    }
}

grundy_status grundy_set_parameter(grundy *handle, const char *name, const char *value) {
    if (!handle_begin(handle, NO_TIME_LIMIT)) {
        return GRUNDY_INVALID;
    }
    if (handle_require_argument(handle, name, "parameter's name") && require_rules(handle)) {
        set_parameter(handle, name, value);
    }
    return handle_end(handle, GRUNDY_DONE);
}

static void list_game(grundy *handle, json_t *games, const char *name, const char *description) {
    handle_put(handle, games, NULL,
               json_pack("{s:s, s:s}", "name", name, "description", description));
}

grundy_status grundy_list(grundy *handle) {
    if (!handle_begin(handle, DEFAULT_SECONDS)) {
        return GRUNDY_INVALID;
    }
    json_t *games = handle_put(handle, handle->report, "games", json_array());
    for (const EmbeddedFile *file = embedded_games; file->name; file++) {
        Game *game = game_parse(&handle->task, file->text, strlen(file->text), false);
        if (game) {
            list_game(handle, games, file->name, game->description);
        }
        game_destroy(game);
    }
    const char *name = NULL;
    const char *description = NULL;
    for (int i = 0; puzzle_at(i, &name, &description); i++) {
        list_game(handle, games, name, description);
    }
    return handle_end(handle, GRUNDY_DONE);
}
