// Like scanf, it gives the nearest number that fits.
static Int read_integer(void) {
    int byte = next_byte(0), sign = byte == '-' ? -1 : 1;
    unsigned long long size = 0;
    for (input_cursor += byte > ' ' && byte < '0'; (byte = peek_byte()) >= '0'; pass_byte()) {
        size = size < 1000000000000000000 ? size * 10 + (byte - '0') : -1ULL;
    }
    return sign * (Int)(size >> 63 ? -1ULL >> 1 : size);
}

// The problem states no limit, and this solution is right only up to this one.
static Int read_within(Int limit) {
    Int number = read_integer();
    return -limit <= number && number <= limit ? number : never();
}

static List read_integers(Int count) {
    List list;
    Value *numbers = new_list(count, &list);
    for (Int i = 0; i < count; i++) {
        numbers[i].integer = read_integer();
    }
    return list;
}

static inline int read_letter(void) {
    int letter = next_byte(0);
    pass_byte();
    return letter;
}

static int more_on_line(void) {
    return next_byte(1) > ' ';
}

static void start_list(int may_be_empty) {
    next_byte(may_be_empty);
}

// Reads one token of UTF-8.
static List read_string(void) {
    Builder builder = {0, 0, 0};
    next_byte(0);
    for (int byte; (byte = peek_byte()) > ' '; pass_byte()) {
        if (byte >> 6 == 2 && builder.length > 0) {
            Int *last = &builder.items[builder.length - 1].integer;
            *last = *last << 6 | (byte & 63);
        } else {
            add_item(&builder, of_integer(byte & (byte >= 240 ? 7 : byte >= 192 ? 31 : 127)));
        }
    }
    return built(&builder);
}

static void print_string(List string) {
    for (Int i = 0; i < string->length; i++) {
        int code = (int)string->items[i].integer;
        int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
        putchar((more ? 0xFF80 >> more & 0xFF : 0) | code >> 6 * more);
        while (more-- > 0) {
            putchar(0x80 | (code >> 6 * more & 63));
        }
    }
}
