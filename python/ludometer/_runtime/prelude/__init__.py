"""Python's operators, builtins and libraries, in Python, for the compiler to inline.

None of this is ever run by Python. The exporter sends it along with the user's code, and the
compiler works out all that is known before a game starts, so a test of a constant costs nothing.
"""
