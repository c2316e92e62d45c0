static Int read_integer(void) {
    char token[48];
    Int number = 0;
    if (scanf("%47s", token) != 1) {
        return 0;
    }
    for (const char *digit = token + (token[0] < '0'); *digit; digit++) {
        number = checked_add(checked_multiply(number, 10), *digit - '0');
    }
    return token[0] == '-' ? -number : number;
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
