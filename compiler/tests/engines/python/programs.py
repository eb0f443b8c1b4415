"""Writes rule files at random. In a template, `$i` is any int and `@i` a variable with one."""

import random
import re
import sys

# An int, a large int, a float, a text, a truth, a list of ints, a tuple, a dict, a set, a key,
# an object, something to loop over, a function and a value of any type.
LEAVES = {
    "i": "0;1;2;3;-1;7;-12;100;255;roll(6);roll(3);choose([4, -2, 9]);seat;Rank.MIDDLE + 0",
    "n": "2**59;2**60 - 1;-2**60;2**60;2**63;2**64 - 1;-2**63;10**30;2**31;2**23;-2**23 - 1;5",
    "f": "0.5;-2.25;0.1;1e10;3.0;-0.0;1e-7;2.675;1e22;roll(4) / 3",
    "s": "'';'a';'ab';'wool';'seven c';'eight ch';'a longer, Text 12';'é♠';' x ';choose('xyz')",
    "b": "True;False;roll(2) == 1",
    "L": "[];[1];[3, 1, 2];[5, 5, 0, -4, 17];list(TABLE);[roll(3), roll(3)]",
    "T": "();(1,);(1, 2);(2, 1, 0);(roll(3), -1);Point(1, 2)",
    "D": "{};{'a': 1, 2: 3};dict(PRICES);Counter('hello')",
    "S": "set();{1, 9, 17};{'a', 'wool', 3};set(CORNERS);set(range(0, 90, 8))",
    "k": "0;8;'a';(0, 7);Suit.CLUBS;Card(2);1.0;True;Rank.LOW;Colour.RED",
    "o": "Unit('a');Unit('b', roll(4), [1])",
    "I": "range(3);TABLE;countdown(3);(1, 2);Ticker(2);range(5, -3, -3)",
    "F": "abs;twice;int;Vector(2, 1);operator.neg",
    "a": "None;Suit.HEARTS;Rank.HIGH;Rook(1);Pair(1)",
}
BRANCHES = {
    "i": """$i + $i;$i - $i;$i * $i;$i // ($i or 1);$i % ($i or 3);$i // $i;$i & $i;$i | $i;$i ^ $i
        -$i;~$i;abs($i);$i << $i % 9;$i >> $i % 70;$n % 1009;min($i, $i);max($i, $i, $i);len($L)
        len($s);len($D);len($S);sum($I);$L[$i % 3];$L[-1];$T[0];$D.get($k, $i);$D[$k];$b + $b
        $i + $b;int($f) % 999;round($f) % 999;$i if $b else $i;$i and $i;$i or $i;$L.count($i)
        $L.index($i);$L.pop();max($I, default=$i);min($I, key=$F, default=0);$o.hp;$F($i)
        next(iter($I), $i);next(self.stream, -1);$n.bit_length();$s.find($s);$s.count($s)
        noted($i);(i1 := $i % 99);fibonacci($i % 12);triangle($i % 9);hash($k) % 64
        self.deeper($i % 3)
        choose($L or [0]);roll(1 + $i % 5);functools.reduce(operator.xor, $I, 0);divmod($i, 7)[1]
        sum(x * $i for x in $I if $b);sum($b for x in $I);abs(Vector($i, $i) + Vector(1, 2))""",
    "n": """$n + $n;$n - $n;$n * $n;$n + $i;$n * $i;$n // ($n or 1);$n % ($n or 7);$n & $n;$n | $n
        $n ^ $n;~$n;-$n;abs($n);$i << $i % 130;$n >> $i % 70;$n << $i % 9;$i ** ($i % 14);$i
        int($f);int(str($n));hash($n);hash($f);hash($T);max($n, $n);sum([$n, $n, $i]);$n & -$n""",
    "f": """$f + $f;$f - $i;$f * $f;$f / ($f or 1);$i / ($i or 2);$f // ($f or 1.5)
        $f % ($f or 2.0);-$f;abs($f);float($n);round($f, $i % 5);math.sqrt(abs($f));$f * $b
        sum([$f, $f, $i, $f]);min($f, 9.5);float(repr($f));$f + $n;math.log(1 + abs($f))""",
    "s": """$s + $s;$s * ($i % 3);$s[$i:$i];$s[::-1];$s[$i % 2];str($a);repr($a);$s.upper()
        $s.strip();$s.replace($s, $s);$s.join(map(str, $I));'-'.join($s.split());$s.center($i % 12)
        '{}:{!r}'.format($a, $a);'%d %s %5.2f' % ($i, $a, $f);format($i, '+04d');format($n, ',')
        format($f, '.3f');format($f, 'g');format($f, '.1%');format($s, '*^7')
        format($n, 'b');bin($i);chr(97 + $i % 26);min($s, $s);$s or $s
        ''.join(sorted($s));$o.name""",
    "b": """$i < $i;$i <= $n;$n > $f;$f >= $i;$n == $n;$a == $a;$a != $a;$s < $s;$L < $L;$T >= $T
        $i < $i <= $i;not $a;$b and $b;$b or $b;$b & $b;$b | $b;$b ^ $b;$i in $L;$k in $S;$k in $D
        $s in $s;$a in ($a, $a);$i not in $I;$S <= $S;$S == $S;$D == $D;$a is None;bool($a)
        any($b for x in $I);all($I);isinstance($a, (int, str));$o.is_alive;$S.isdisjoint($I)
        $L is $L;($i, $i) == ($i, $i);$T == ($i, $i);$s.startswith($s);Card($i) < Card($i)""",
    "L": """[$i, $i];[*$I, $i];$L + $L;$L * ($i % 3);$L[$i:];$L[:$i];$L[$i:$i:-2]
        list($I);sorted($I)
        sorted($I, key=$F, reverse=$b);[$i + x for x in $I];[x for x in $I if $b];$L or $L
        [x * y for x in $I for y in range(x % 3)];$L.copy();$o.items;list($D.values())
        copy.deepcopy($L);random.sample($L + [1, 2], 2)
        [f(1) for f in [lambda z: z + x for x in $I]]""",
    "T": """($i, $i);($i, $i, $i);($n, $i);tuple($I);$T + $T;$T[1:];(*$I, $i)
        divmod($i, 5);Pair($i, $i)""",
    "D": """{$k: $i, $k: $i};{**$D, $k: $i};{x: $i for x in $I};dict(zip($S, $I));$D.copy()
        dict($D) | dict($D);Counter($I);dict.fromkeys($S, $i);Counter($D) + Counter($I)""",
    "S": """{$k, $k, $k};set($I);set($s);set($D);$S | $S;$S & $S;$S - $S;$S ^ $S;$S.copy();{*$S, $k}
        {x * 8 for x in $I};$S.union($I);$S.intersection($L);$S.difference($I);$D.keys() - $S
        $S.symmetric_difference($L);$D.keys() & $S;$D.keys() | $S;copy.deepcopy($S)
        $S.difference($D)""",
    "k": "$i;$i * 8;$n;$f;$s;$T;$b;($s, $i);frozenset($I);Card($i);Vector($i, 0)",
    "o": "Unit($s, $i, $L);copy.copy($o);copy.deepcopy($o);dataclasses.replace($o, hp=$i)",
    "I": """$L[:5];$T[:5];range($i % 5);range($i % 9, $i % 4, -1);reversed($L[:5]);map($F, $I)
        filter($F, $I);(x + $i for x in $I);(x for x in $I if $b);self.walk($i % 4)
        itertools.chain($I, $I);itertools.islice($I, 2);(a - b for a, b in zip($I, $I))
        (a * b for a, b in enumerate($I));itertools.accumulate($I)
        map(sum, itertools.product($I, (0, 1)))""",
    "F": """lambda x: x + $i;lambda x, y=$i: x * y;functools.partial(max, $i);self.shifted
        $F if $b else $F""",
    "a": """$i;$n;$f;$s;$b;$L;$T;$D;$S;$k;$o;sorted([($s, $T), ($s, $T), ($s, $T)], reverse=$b)
        sorted([$T, $T, $T, $T], key=lambda t: (len(t) % 2, t));sorted([$f, $n, $i, $b])
        [$a, $a];($a, $a);{$k: $a};$a if $b else $a;$a or $a""",
}
# What keeps a variable from growing without end.
BOUNDED = {"i": "$i % 1000 - 99", "n": "$n % 10**40 - 2**62", "f": "$f % 1e6", "s": "$s[:20]"}
BOUNDED |= {"L": "trimmed($L)", "T": "$T[:6]"}
VARIABLES = "infsbLTDSo"
SIMPLE = """say($a);say($a);say($a);say($a);@i += $i % 50;@f -= $i;@s += $s[:2];@L.append($i % 99)
    @L += $T[:2];@L[$i % 2] = $i % 99;@L[0] += 1;@L.insert($i, 4);@L.remove($i);@L.sort(key=$F)
    @L.reverse();del @L[$i:$i];@L[1:2] = $T[:3];shuffle(@L);@i, @i = $i % 9, $i % 9
    @i, *@L = *$T[:4], 1
    @L, @L = @L, @L;@D[$k] = $i % 99;@D[$k] += 1;@D.pop($k, None);del @D[$k];@D.update($D)
    @D.setdefault($k, 2);@S.add($k);@S.discard($k);@S.remove($k);say(@S.pop());@S |= $S;@S -= $S
    @S &= $S;@S ^= $S;@S.update($I);@o.hp -= $i % 5;@o.items.append($i % 9)
    self.stream = self.walk(3)
    choose([$a, $a])
    tally('t', $i % 9, $i % 2, ($i % 9, 1), $s);say(choose_together(lambda s: $L + [s]))"""
COMPOUND = [
    "if $b:\n#",
    "if $a:\n#\nelif $b:\n#\nelse:\n#",
    "for i0 in $I:\n%",
    "for i1 in $I:\n%\nelse:\n#",
    "for key in list($S)[:3]:\n    say(key)\n%",
    "for key, i0 in list($D.items())[:3]:\n    say(key)\n%",
    "while roll(3) > 1:\n%",
    "try:\n#\nfinally:\n#",
    "try:\n#\n    if $b: raise Illegal($i)\n#\nexcept Illegal as e:\n    say(e.args)\n#\nelse:\n#",
    "try:\n#\nexcept LookupError:\n#\nfinally:\n    say($a)",
    "def inner(x, y=$i):\n    nonlocal i0, L0\n    i0 += x\n"
    "    L0 = trimmed($L)\n    return y\n#\nsay(inner(1))",
    "def items():\n    yield $i\n    for x in $I:\n        yield x + $i\nsay(list(items()))",
]
if sys.version_info >= (3, 10):
    COMPOUND.append(
        "match $a:\n    case 0 | 'a' | None: say(0)\n    case int(x) if $b: say(x)\n"
        "    case [x, y]: say((y, x))\n    case [x, *y]: say(y)\n    case {'a': x}: say(x)\n"
        "    case Unit(x, hp=3): say(x)\n    case _: say($i)"
    )
FRAME = """
def trimmed(items):
    items[:] = [it % 1000 for it in items[:8]]
    return items

class Generated(Game):
    def __init__(self):
        self.turns, self.stream = 0, iter([1, 2])
        self.i, self.n, self.f, self.s, self.b = 3, 2**61, 1.5, 'go', True
        self.L, self.T, self.D, self.S, self.o = [2, 7], (0, 1), {{}}, {{5}}, Unit('u')

    def shifted(self, x):
        return x + self.i

    def walk(self, n):
        for x in range(n):
            yield x + (roll(2) if self.b else self.i)

    def deeper(self, n):
        kept = [n, self.s]
        return n and roll(2) + self.deeper(n - 1) + kept[0]

    def turn(self, seat):
        self.turns += 1
        for part in (self.first, self.second):
            say(caught(lambda: part(seat, self.i, self.L)))
        say((self.i, self.n, self.f, self.s, self.L, self.T, self.D, self.S, self.o))
        if roll(2) + self.turns > 4:
            finish([self.i, self.f])

    def first(self, seat, i0, L0):
{}

    def second(self, seat, i0, L0):
{}
"""
LOCALS = """i1, n0, n1, f0, f1 = 1, 2**60, -7, 0.25, self.f
s0, s1, b0, b1 = 'x', self.s, False, self.b
L1, T0, T1, D0, D1, S0, S1 = [4, 0, 4], (3, 4), self.T, {0: 1}, self.D, {0, 8}, self.S
o0, o1 = Unit('v'), self.o"""


def split(templates):
    return [it.strip() for it in re.split("[;\n]", templates)]


def indented(text, levels=1):
    return "\n".join("    " * levels + line for line in text.splitlines())


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def variable(self, kind):
        return self.random.choice([f"{kind}0", f"{kind}1", f"self.{kind}"])

    def filled(self, template, depth):
        template = re.sub(r"@(\w)", lambda it: self.variable(it[1]), template)
        # Python allows no `:=` in much of a comprehension.
        binds = " for " not in template
        return re.sub(r"\$(\w)", lambda it: self.value(it[1], depth, binds), template)

    def value(self, kind, depth, binds=True):
        if depth > 0 and self.random.random() < 0.75:
            text = self.filled(self.random.choice(split(BRANCHES[kind])), depth - 1)
            return f"({text})" if binds or ":=" not in text else self.value(kind, depth, binds)
        if kind in VARIABLES and self.random.random() < 0.6:
            return self.variable(kind)
        return f"({self.random.choice(split(LEAVES[kind]))})"

    def statement(self, depth, is_in_loop):
        chance = self.random.random()
        if depth > 0 and chance < 0.3:
            lines = self.filled(self.random.choice(COMPOUND), 2).splitlines()
            inner = {"#": is_in_loop, "%": True}
            return "\n".join(
                indented(self.block(2, depth - 1, inner[it])) if it in inner else it for it in lines
            )
        if chance > 0.93:
            jump = self.random.choice(["return $a", *["break", "continue"] * 2 * is_in_loop])
            return self.filled(f"if $b and roll(2) == 1: {jump}", 1)
        kind = self.random.choice(VARIABLES)
        assignment = f"@{kind} = " + BOUNDED.get(kind, f"${kind}")
        text = self.filled(assignment if chance > 0.7 else self.random.choice(split(SIMPLE)), 3)
        if self.random.random() < 0.3:
            return text
        return f"try: {text}\nexcept (LookupError, ValueError, ZeroDivisionError): say('caught')"

    def block(self, count, depth, is_in_loop=False):
        return "\n".join(self.statement(depth, is_in_loop) for _ in range(count))

    def body(self):
        result = "return i0, i1, n0, f0, s0, b0, L0, L1, T0, D0, S0, o0"
        return indented(f"{LOCALS}\n{self.block(5, 2)}\n{result}", 2)


def program(seed):
    writer = Writer(seed)
    return FRAME.format(writer.body(), writer.body())


KEYS = ["n", "n * 8", "n * 64 - 999", "(n % 7, n // 7)", "f'k{n}'", "n / 4", "n << 58", "Card(n)"]
OPERATIONS = """a.add(key());a.update(keys());a.discard(key());a and a.pop();a |= b
    a &= b;a -= b;a ^= b
    a = a | b;a = a & b;a = a - b;a = a ^ b;a = a.copy();a = set(b);a = set(d);a = {*keys(), *b}
    a.update(d);a.update(b, keys());a.difference_update(keys());a.difference_update(d)
    a = a.union(d)
    a.difference_update(b, keys());a.intersection_update(keys());a.intersection_update(d)
    a.symmetric_difference_update(keys());a = a.difference(d);a = a.difference(keys(), b)
    a = a.intersection(keys());a = a.intersection(b, d);a = a.symmetric_difference(keys())
    a = a.symmetric_difference(d);a = set(frozenset(a) | b);a = set(frozenset(keys()) - a)
    a = d.keys() - b;a = d.keys() & b;a = d.keys() | b;a = b - d.keys();a = b & d.keys()
    a = b | d.keys();a = d.keys() & keys();a = d.keys() & dict.fromkeys(b).keys();a = set(d.keys())
    a = copy.copy(b);a = copy.deepcopy(b);a = {it for it in b}
    a = {key(), key(), key(), key(), key()}
    [a.discard(it) for it in keys()];[a.add(it) for it in keys()]
    [a.pop() for _ in range(len(a) // 2)]
    a = set(START);a = a - START;a = set(START & a);a.clear();say(hash(frozenset(a)))
    a = a.union(a, b)
    d.update(dict.fromkeys(keys(), 1));[d.pop(it, 0) for it in keys()];d and d.popitem();d = dict(d)
    d = dict.fromkeys(a, 0);d[key()] = 2;d = {**d, **dict.fromkeys(b)}
    d = d | dict.fromkeys(keys())"""
TABLES = """
def key_of(n):
    return {key}

START = {{key_of(n) for n in range(0, {size}, 2)}} - {{key_of(4)}}

def key():
    return key_of(roll({size}))

def keys():
    first, step = roll({size}), roll(5)
    return [key_of((first + n * step) % {size}) for n in range(roll({size}) // roll(4))]

class Tables(Game):
    def turn(self, seat):
        a, b, d = set(), set(keys()), dict.fromkeys(keys())
        for _ in range(150):
            if roll(3) == 1:
                a, b = b, a
            step = roll({count}) - 1
{steps}
            say((step, a, list(d)))
        win(seat)
"""


def tables(seed):
    """Sets and dicts of one kind of key, under a long run of operations."""
    chance = random.Random(seed)
    chosen = chance.sample(split(OPERATIONS), 20)
    chosen += ["a.update(keys())", "a.add(key())"]
    steps = "\n".join(f"if step == {at}: {it}" for at, it in enumerate(chosen))
    key, size = KEYS[seed % len(KEYS)], chance.choice([12, 40, 150])
    return TABLES.format(key=key, size=size, count=len(chosen), steps=indented(steps, 3))
