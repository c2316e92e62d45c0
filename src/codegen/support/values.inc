// A list, a tuple, or a string with a code point an item. Values never change.
typedef const struct Sequence *List;
typedef union { Int integer; List list; } Value;
struct Sequence { Int length; const Value *items; };
