import functools

import itertools

import math

import sys

def never():
    raise ValueError("the rules have no value here")

memos = []

def memoised(function):
    memos.append(functools.lru_cache(maxsize=None)(function))
    return memos[-1]

def forget_helpers():
    for memo in memos:
        memo.cache_clear()

# Python's stack is short. At a depth of 120 it is dropped, and the call at 90 is made first.
def recursive(function):
    calls, too_deep = [], type("TooDeep", (Exception,), {})
    sys.setrecursionlimit(sys.getrecursionlimit() + 2000)
    @memoised
    def call(*key):
        if len(calls) == 120:
            raise too_deep(calls[90])
        calls.append(key)
        try:
            return function(*key) if len(calls) > 1 else finish([key])
        finally:
            calls.pop()
    def finish(waiting):
        while True:
            try:
                if len(waiting) == 1:
                    return function(*waiting[0])
                call(*waiting[-1])
                waiting.pop()
            except too_deep as error:
                waiting.append(error.args[0])
    return call

def lcm(a, b):
    return abs(a * b) // math.gcd(a, b) if a else 0

def range_length(numbers):
    return max(-((numbers.start - numbers.stop) // numbers.step), 0)

def ctz(n):
    return (n & -n).bit_length() - 1

# These Miller-Rabin bases decide every number below 3 * 10 ** 23.
def is_prime(n):
    bases = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
    if n < 2 or math.gcd(n, 7420738134810) > 1:
        return n in bases
    twos = ctz(n - 1)
    for base in bases[:0 if n < 1681 else 2 if n < 1373653 else 12]:
        x = pow(base, (n - 1) >> twos, n)
        if x != 1 and all(pow(x, 1 << i, n) != n - 1 for i in range(twos)):
            return False
    return True

known_primes = [2]

def primes(n):
    for i in itertools.count():
        if i == len(known_primes):
            known_primes.append(next(p for p in itertools.count(known_primes[-1] + 1) if is_prime(p)))
        if known_primes[i] > n:
            return
        yield known_primes[i]

def in_primes(x, n):
    return x <= n and is_prime(x)

def squares(n):
    return (root * root for root in range(1, math.isqrt(max(n, 0)) + 1))

def in_squares(x, n):
    return 1 <= x <= n and math.isqrt(x) ** 2 == x

def powers(base, n):
    power = 1
    while power <= n:
        yield power
        power = power * base if base > 1 else n + 1

def fibonaccis(n):
    before, number = 1, 1
    while number <= n:
        yield number
        before, number = number, before + number

def digits(n, base):
    found = [n % base]
    while n >= base:
        n //= base
        found.append(n % base)
    return tuple(reversed(found))

def factors(n):
    found, p = [], 2
    while n > 1:
        p = n if is_prime(n) else p
        while n % p:
            p += 1 + (p > 2)
        found.append(p)
        n //= p
    return tuple(found)

def divisors(n):
    found = {1} if n else set()
    for p in factors(n):
        found |= {p * divisor for divisor in found}
    return tuple(sorted(found))

def zeckendorf(n):
    terms = []
    for term in reversed(tuple(fibonaccis(n))):
        if term <= n:
            terms.append(term)
            n -= term
    return tuple(reversed(terms))

def xor(numbers):
    total = 0
    for number in numbers:
        total ^= number
    return total

def mex(numbers):
    least = 0
    while least in numbers:
        least += 1
    return least

def index_of(items, item):
    return items.index(item) if item in items else -1

def put(items, i, item):
    return items[:i] + (item if isinstance(items, str) else (item,)) + items[i:][1:]

def drop(items, i):
    return items[:i] + items[i:][1:]

def counts(items):
    found = {}
    for item in items:
        found[item] = found.get(item, 0) + 1
    return found.values()

def runs(items):
    first = 0
    for end in range(1, len(items) + 1):
        if end == len(items) or items[end] != items[first]:
            yield items[first:end]
            first = end

def subsets(items):
    for size in range(len(items) + 1):
        yield from itertools.combinations(items, size)

def neighbours(edges, vertex):
    return sorted({b if a == vertex else a for a, b in edges if vertex in (a, b)})

def hash_places(keys):
    return {key: place for place, key in reversed(list(enumerate(keys)))}

def grouped(numbers, items, count, as_sets):
    groups = [[] for _ in range(count)]
    for number, item in zip(numbers, items):
        groups[number].append(item)
    return tuple(tuple(sorted(set(group)) if as_sets else group) for group in groups)

def reach(edges, start):
    beside, found, queue = {}, {start}, [start]
    for a, b in edges:
        beside.setdefault(a, set()).add(b)
        beside.setdefault(b, set()).add(a)
    for vertex in queue:
        fresh = beside.get(vertex, set()) - found
        found |= fresh
        queue += fresh
    return sorted(found)

# Searches breadth first. It gives the distances, and each vertex with its children.
def search_from(edges, start):
    size = max(start, max(map(max, edges), default=0)) + 1
    beside, distance = [[] for _ in range(size)], [-1] * size
    for a, b in edges:
        beside[a].append(b)
        beside[b].append(a)
    distance[start], queue, families = 0, [start], []
    for vertex in queue:
        first_child = len(queue)
        for other in beside[vertex]:
            if distance[other] < 0:
                distance[other] = distance[vertex] + 1
                queue.append(other)
        families.append((vertex, tuple(queue[first_child:])))
    return distance, families

def distances(edges, start):
    return search_from(edges, start)[0]

def rooted(edges, root):
    return reversed(search_from(edges, root)[1])

# A value as it is printed: flat, with spaces between its items.
def show(thing):
    if isinstance(thing, tuple):
        return " ".join(map(show, thing))
    return thing if isinstance(thing, str) else str(int(thing))
