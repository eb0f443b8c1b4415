# ruff: noqa
"""The top of every rule file of these tests."""

import abc, bisect, collections, contextlib, copy, dataclasses, enum, functools, heapq, itertools
import logging, math, operator, random, statistics, string, sys, types, typing
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from dataclasses import dataclass, field
from types import SimpleNamespace

from ludometer.rules import *

TABLE = [3, 1, 4, 1, 5]
PRICES = {"ore": 3, "wool": 1, "wood": 2}
CORNERS = {(0, 0), (0, 7), (7, 0), (7, 7)}
MEMO = {}
GROWING = {0: 0}
QUEUE = deque([1, 2])
FORMULA = compile("a * 2 + max(b, 1)", "<formula>", "eval")
LOG = logging.getLogger("case")
Pair = namedtuple("Pair", "left right", defaults=[0])


def say(value):
    tally(repr(value))


def veiled(value):
    return [value].pop()


def noted(value):
    """Shows when it is worked out."""
    say(value)
    return value


def caught(work):
    try:
        return work()
    except (LookupError, ValueError, ZeroDivisionError, StopIteration) as error:
        return type(error).__name__


@functools.lru_cache(maxsize=None)
def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


@functools.cache
def cached(*values):
    return values


@functools.cache
def card(rank):
    return Card(rank)


def triangle(n):
    if n not in MEMO:
        MEMO[n] = n and n + triangle(n - 1)
    return MEMO[n]


def countdown(n):
    while n > 0:
        yield n
        n -= 1


def signature(a, b=2, /, c=3, *rest, d=4, **more):
    return a, b, c, rest, d, more


def doubled(function):
    @functools.wraps(function)
    def wrapper(*arguments, **named):
        return 2 * function(*arguments, **named)

    return wrapper


@doubled
def twice(x, y=0):
    return x + y


class Point(typing.NamedTuple):
    x: int
    y: int = 0

    def moved(self, by):
        return Point(self.x + by, self.y)


@dataclass
class Unit:
    name: str
    hp: int = 3
    items: list = field(default_factory=list)

    @property
    def is_alive(self):
        return self.hp > 0


@dataclass(frozen=True, order=True)
class Card:
    rank: int
    suit: str = "S"


ANYTHING = typing.Union[Card, Unit]


class Suit(enum.Enum):
    CLUBS = "c"
    HEARTS = "h"
    SPADES = "s"

    @property
    def is_red(self):
        return self is Suit.HEARTS


class Rank(enum.IntEnum):
    LOW = 1
    MIDDLE = 2
    HIGH = 3


class Colour(str, enum.Enum):
    RED = "red"
    BLUE = "blue"


class Wall(enum.Flag):
    NORTH = 1
    EAST = 2


class Door(enum.IntFlag):
    OPEN = 1
    LOCKED = 2


class Piece(abc.ABC):
    worth = 1

    def __init__(self, owner):
        self.owner = owner
        self.__steps = 0

    @abc.abstractmethod
    def reach(self): ...

    @classmethod
    def white(cls):
        return cls(0)

    @staticmethod
    def other(owner):
        return 1 - owner

    @property
    def steps(self):
        return self.__steps

    @steps.setter
    def steps(self, count):
        self.__steps = max(0, count)

    def __repr__(self):
        return f"{type(self).__name__}({self.owner})"


class Pawn(Piece):
    def reach(self):
        return 1


class Rook(Pawn):
    worth = 5

    def __init__(self, owner, has_moved=False):
        super().__init__(owner)
        self.has_moved = has_moved

    def reach(self):
        return super().reach() + 6

    @functools.cached_property
    def lines(self):
        return [noted(self.owner)]


@functools.total_ordering
class Vector:
    __slots__ = ("x", "y")

    def __init__(self, x, y):
        self.x, self.y = x, y

    def __add__(self, other):
        return Vector(self.x + other.x, self.y + other.y)

    def __mul__(self, times):
        return Vector(self.x * times, self.y * times)

    __rmul__ = __mul__

    def __neg__(self):
        return self * -1

    def __abs__(self):
        return abs(self.x) + abs(self.y)

    def __bool__(self):
        return abs(self) > 0

    def __eq__(self, other):
        return isinstance(other, Vector) and (self.x, self.y) == (other.x, other.y)

    def __lt__(self, other):
        return (self.x, self.y) < (other.x, other.y)

    def __hash__(self):
        return hash((self.x, self.y))

    def __iter__(self):
        yield self.x
        yield self.y

    def __call__(self, scale):
        return self.x * scale

    def __repr__(self):
        return f"<{self.x}, {self.y}>"


class Grid:
    def __init__(self):
        self.cells = {}

    def __getitem__(self, at):
        return self.cells.get(at, ".")

    def __setitem__(self, at, value):
        self.cells[at] = value

    def __delitem__(self, at):
        del self.cells[at]

    def __contains__(self, at):
        return at in self.cells

    def __len__(self):
        return len(self.cells)

    def __enter__(self):
        return noted("in")

    def __exit__(self, kind, error, trace):
        return noted(kind is Illegal)


class Ticker:
    def __init__(self, left):
        self.left = left

    def __iter__(self):
        return self

    def __next__(self):
        if not self.left:
            raise StopIteration
        self.left -= 1
        return self.left


class Hand(list):
    def total(self):
        return sum(self)


class Illegal(ValueError):
    pass
