"""Describes a loaded rule file for the compiler: `program` is the whole, and the rest its parts."""
