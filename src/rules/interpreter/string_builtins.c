// The builtins that take strings apart, join them and convert them.
#include <string.h>

#include "base/unicode.h"
#include "rules/interpreter/interpreter.h"

static bool apply_pieces(Machine *machine, const Node *node, const List *string,
                         const List *separator, Value *result) {
    if (separator->length == 0) {
        return fault(machine, node, "the separator of pieces is empty");
    }
    int64_t base = machine->collected.count;
    bool done = task_charge(machine->task, string->length / 4);
    for (int64_t start = 0; done && start <= string->length;) {
        int64_t end = find_part(string, separator, start);
        end = end < 0 ? string->length : end;
        Value piece;
        done = make_view(machine, string, start, end - start, &piece) &&
               VECTOR_PUSH(machine->task, &machine->collected, piece);
        start = end + separator->length;
    }
    return finish_collected(machine, base, done, result);
}

static bool apply_join(Machine *machine, const List *strings, Value *result) {
    int64_t length = 0;
    for (int64_t i = 0; i < strings->length; i++) {
        length += strings->items[i].list->length;
    }
    Value *items = list_create(&machine->scratch, length, result);
    for (int64_t i = 0; items && i < strings->length; i++) {
        const List *string = strings->items[i].list;
        memcpy(items, string->items, string->length * sizeof *items);
        items += string->length;
    }
    return items && task_charge(machine->task, (length + strings->length) / 16);
}

static int64_t digit_value(int64_t character) {
    if (character >= '0' && character <= '9') {
        return character - '0';
    }
    int64_t lower = character | 0x20;
    return lower >= 'a' && lower <= 'z' ? lower - 'a' + 10 : INT64_MAX;
}

static bool apply_int(Machine *machine, const Node *node, const Value *arguments, Value *result) {
    const List *string = arguments[0].list;
    int64_t base = arguments[1].integer;
    if (base < 2 || base > 36) {
        return fault(machine, node, "int needs a base from 2 to 36");
    }
    int64_t sign = string->length > 0 ? string->items[0].integer : 0;
    int64_t first = sign == '-' || sign == '+';
    char *digits = arena_allocate(&machine->scratch, string->length + 1, 1);
    bool valid = digits && first < string->length;
    for (int64_t i = first; valid && i < string->length; i++) {
        valid = digit_value(string->items[i].integer) < base;
        digits[i - first] = (char)string->items[i].integer;
    }
    if (!valid) {
        return fault(machine, node, "%s is not an integer",
                     show_value(machine, &type_string, arguments[0]));
    }
    mpz_set_str(machine->number, digits, (int)base);
    if (sign == '-') {
        mpz_neg(machine->number, machine->number);
    }
    return take_number(machine, node, result);
}

static bool apply_str(Machine *machine, const Type *type, Value value, Value *result) {
    Text text = {.task = machine->task};
    value_print(&text, machine->width, STYLE_FLAT, type, value);
    bool done = !text.failed && task_charge(machine->task, 2 + (int64_t)text.length / 4) &&
                string_create(&machine->scratch, text_string(&text), text.length, result);
    text_free(&text);
    return done;
}

static bool apply_chr(Machine *machine, const Node *node, Value code, Value *result) {
    if (code.integer < 0 || code.integer > LAST_CODE_POINT) {
        return fault(machine, node, "no character has the code %s",
                     show_value(machine, &type_integer, code));
    }
    Value *items = list_create(&machine->scratch, 1, result);
    if (items) {
        items[0] = code;
    }
    return items != NULL;
}

bool apply_string_builtin(Machine *machine, const Node *node, const Value *arguments,
                          Value *result) {
    switch (node->builtin) {
    case BUILTIN_PIECES:
        return apply_pieces(machine, node, arguments[0].list, arguments[1].list, result);
    case BUILTIN_JOIN:
        return apply_join(machine, arguments[0].list, result);
    case BUILTIN_INT:
        return apply_int(machine, node, arguments, result);
    case BUILTIN_STR:
        return apply_str(machine, node->children[0]->type, arguments[0], result);
    case BUILTIN_CHR:
        return apply_chr(machine, node, arguments[0], result);
    default:
        if (arguments[0].list->length != 1) {
            return fault(machine, node, "ord needs one character, not %s",
                         show_value(machine, &type_string, arguments[0]));
        }
        *result = arguments[0].list->items[0];
        return true;
    }
}
