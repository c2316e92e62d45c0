static Int read_integer(void) {
    Int number = 0;
    int byte, sign = 1;
    for (; (byte = peek_byte()) != EOF && byte < '0'; pass_byte()) {
        sign = byte == '-' ? -1 : 1;
    }
    for (; (byte = peek_byte()) >= '0'; pass_byte()) {
        number = checked_add(checked_multiply(number, 10), byte - '0');
    }
    return sign * number;
}

static void print_integer(Int number) {
    if (number < 0) {
        putchar('-');
        number = -number;
    }
    if (number > 9) {
        print_integer(number / 10);
    }
    putchar('0' + (int)(number % 10));
}

#define NO_MOVE (-((Int)1 << 126) * 2)
