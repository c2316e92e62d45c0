#include "support/testing.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "rules/library.h"
#include "rules/settings.h"

void assert_contains(const char *text, const char *part) {
    if (!text || !strstr(text, part)) {
        FAIL("\"%s\" is not in:\n%s", part, text ? text : "(null)");
    }
}

static void apply_settings(Machine *machine, const char *text) {
    char *copy = arena_copy(machine_scratch(machine), text, strlen(text));
    Setting settings[16];
    int count = 0;
    char *rest = NULL;
    for (char *word = strtok_r(copy, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        char *equals = strchr(word, '=');
        REQUIRE(equals && count < COUNT_OF(settings));
        *equals = '\0';
        settings[count++] = (Setting){word, equals + 1};
    }
    SUCCEEDS(machine_task(machine), settings_apply(machine, settings, count));
}

Fixture *fixture_open(const char *rules, const char *settings) {
    Fixture *fixture = malloc(sizeof *fixture);
    REQUIRE(fixture);
    task_init(&fixture->task);
    fixture->game = game_parse(&fixture->task, rules, strlen(rules), false);
    if (!fixture->game) {
        FAIL("%s, in:\n%s", fixture->task.error.message, rules);
    }
    Machine *exact = machine_create(fixture->game, WIDTH_EXACT);
    REQUIRE(exact);
    apply_settings(exact, settings ? settings : "");
    fixture->machine = machine_copy(exact, WIDTH_64);
    REQUIRE(fixture->machine);
    machine_destroy(exact);
    return fixture;
}

Fixture *fixture_open_named(const char *name, const char *settings) {
    Task task;
    task_init(&task);
    Text rules = {.task = &task};
    SUCCEEDS(&task, library_rules(name, &rules));
    Fixture *fixture = fixture_open(text_string(&rules), settings);
    text_free(&rules);
    return fixture;
}

void fixture_close(Fixture *fixture) {
    machine_destroy(fixture->machine);
    game_destroy(fixture->game);
    size_t leaked = atomic_load(&fixture->task.account.memory_used);
    free(fixture);
    assert_int_equal(leaked, 0);
}

void read_shared_data(const char *path, Text *text) {
    char whole[256];
    snprintf(whole, sizeof whole, "../shared/data/%s", path);
    if (access("../shared/data", F_OK) != 0) {
        skip();
    }
    SUCCEEDS(text->task, file_read_all(whole, SIZE_MAX, text));
}
