"""How much a user's code may take. The host sets the limits on time and memory."""

MAX_SEATS = 8
MAX_SIDES = 2**32 - 1
MAX_CALLS_IN_A_TURN = 100_000
MAX_SAMPLED_ITEMS = 1_000_000
MAX_LISTED_NUMBERS = 10_000
LARGEST_NUMBER = 2**63 - 1
# Each step of look-ahead replays its turn, so time grows with the square of these two.
MAX_UNMERGED_CALLS = 1_000
MAX_SEARCHES_IN_A_TURN = 200
# Of a move, an item that is drawn or an option's word; and of a position's picture.
MAX_WORD_CHARS = 1_000
MAX_PICTURE_CHARS = 100_000
MAX_PRINTED_LINES = 100_000
DEFAULT_MAX_TURNS = 10_000
