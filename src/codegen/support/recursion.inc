// A call of a recursive helper that was put off, above the one that waits for it.
typedef struct Call {
    Memo *memo;
    const char *shape;
    Value (*body)(Value);
    Value key;
    struct Call *caller;
} Call;

static Call *put_off;

static Call *halfway_call;

static int call_depth;

static jmp_buf stack_base;

static Call *kept_call(Memo *memo, const char *shape, Value (*body)(Value), Value key) {
    Call call = {memo, shape, body, lasting_copy(shape, key), put_off};
    return (Call *)__builtin_memcpy(allocate_lasting(sizeof call), &call, sizeof call);
}

static Value finish_calls(void) {
    static Value result;
    setjmp(stack_base);
    for (; put_off; put_off = put_off->caller) {
        call_depth = 1;
        result = remember(put_off->memo, put_off->shape, put_off->key, put_off->body(put_off->key));
    }
    call_depth = 0;
    return result;
}

// The stack stays short: at 2,000 calls it is dropped, and the one halfway down is made first.
static Value recursive_call(Memo *memo, const char *shape, Value (*body)(Value), Value key) {
    const Value *known = recall(memo, shape, key);
    if (known) {
        return *known;
    }
    if (call_depth == 0) {
        put_off = kept_call(memo, shape, body, key);
        return finish_calls();
    }
    if (++call_depth == 1000) {
        halfway_call = kept_call(memo, shape, body, key);
    } else if (call_depth == 2000) {
        put_off = halfway_call;
        longjmp(stack_base, 1);
    }
    Value result = body(key);
    call_depth--;
    return remember(memo, shape, key, result);
}
