// Rules as people save and paste them mean the same as clean ones.
#include <string.h>

#include "base/unicode.h"
#include "support/testing.h"

static const char CLEAN[] = "# Doubles.\n"
                            "def f(x) = 2 * x - 1\n"
                            "print \"a b\", f(k)\n"
                            "    for k in 1..3 if k <= 2\n";

static void check_same_output(const char *rules, size_t length) {
    Task task;
    task_init(&task);
    Game *game = game_parse(&task, rules, length, false);
    SUCCEEDS(&task, game);
    Machine *machine = machine_create(game, WIDTH_64);
    Text output = {.task = &task};
    SUCCEEDS(&task, machine && machine_print(machine, &game->prints[0], &output));
    assert_string_equal(text_string(&output), "a b 1\na b 3\n");
    text_free(&output);
    machine_destroy(machine);
    game_destroy(game);
}

// Checks the clean rules with a prefix, and with every `old` replaced.
static void check_variant(const char *prefix, const char *old, const char *replacement) {
    Task task;
    task_init(&task);
    Text rules = {.task = &task};
    text_append(&rules, prefix);
    const char *rest = CLEAN;
    for (const char *found = strstr(rest, old); found; found = strstr(rest, old)) {
        text_format(&rules, "%.*s%s", (int)(found - rest), rest, replacement);
        rest = found + strlen(old);
    }
    REQUIRE(rest != CLEAN);
    text_append(&rules, rest);
    check_same_output(rules.bytes, rules.length);
    text_free(&rules);
}

static void layout_does_not_matter(void **unused) {
    (void)unused;
    check_variant("", "\n", "\r\n");
    check_variant("", "\n", "\r");
    check_variant("\xEF\xBB\xBF", "\n", "\n");
    check_variant("\n \n", "\n", " \n\n\t\n");
    check_variant("", "    ", "\t");
    check_variant("", "2\n", "2");
    check_variant("    ", "\n", "\n    ");
    check_variant("\t", "\n", "\n\t");
}

static void comments_may_be_in_any_encoding(void **unused) {
    (void)unused;
    check_variant("", "Doubles.", "\xB5\xB9 \xB0\xD4\xC0\xD3"); // CP949
    check_variant("", "Doubles.", "mis\xE8re");                 // Latin-1
    check_variant("", "Doubles.", "\x95\x5C");                  // Shift JIS, ending in a backslash
}

static void lookalikes_are_understood(void **unused) {
    (void)unused;
    check_variant("", " ", "\u00A0");
    check_variant("", " ", "\u3000");
    check_variant("", "r", "\u200Br");
    check_variant("", "\"a b\"", "“a b”");
    check_variant("", "\"a b\"", "‘a b’");
    check_variant("", "-", "−");
    check_variant("", "*", "×");
    check_variant("", "<=", "≤");
    check_variant("", "(k)", "（ｋ）");
    check_variant("", "1..3", "１．．３");
    check_variant("", "k", "개수");
}

static void names_may_hold_marks_and_the_signs_of_a_script(void **unused) {
    (void)unused;
    const char *const names[] = {"संख्या", "xᵢ₊₁", "ア・イ", "རྡོ་", "t℃", "e\u0301", "𝑘"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        check_variant("", "k", names[i]);
    }
}

static void broken_utf16_is_replaced(void **unused) {
    (void)unused;
    // A whole pair of surrogates, each half alone, and an odd byte.
    static const char bytes[] = "#\0\x35\xD8\x58\xDC\x58\xDC\x35\xD8x\0y";
    Task task;
    task_init(&task);
    Text text = {.task = &task};
    text_append_bytes(&text, bytes, sizeof bytes - 1);
    SUCCEEDS(&task, unicode_normalise(&text));
    assert_string_equal(text_string(&text), "#𝑘\uFFFD\uFFFDx\uFFFD");
    text_free(&text);
}

static void utf16_is_read_with_or_without_a_mark(void **unused) {
    (void)unused;
    for (int high = 0; high < 2; high++) {
        char bytes[2 * sizeof CLEAN] = {0};
        bytes[high] = (char)0xFE;
        bytes[1 - high] = (char)0xFF;
        for (size_t i = 0; i + 1 < sizeof CLEAN; i++) {
            bytes[2 * i + 3 - high] = CLEAN[i];
        }
        check_same_output(bytes, sizeof bytes);
        check_same_output(bytes + 2, sizeof bytes - 2);
    }
}

static void the_first_comment_describes_the_game(void **unused) {
    (void)unused;
    Fixture *fixture =
        fixture_open("#  Take one,\n# and only one.\n\n# Not this.\nmove n - 1 # Nor this.", NULL);
    assert_string_equal(fixture->game->description, "Take one, and only one.");
    fixture_close(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layout_does_not_matter),
        cmocka_unit_test(comments_may_be_in_any_encoding),
        cmocka_unit_test(lookalikes_are_understood),
        cmocka_unit_test(names_may_hold_marks_and_the_signs_of_a_script),
        cmocka_unit_test(broken_utf16_is_replaced),
        cmocka_unit_test(utf16_is_read_with_or_without_a_mark),
        cmocka_unit_test(the_first_comment_describes_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
