"""Describes a loaded rule file for the compiler, as `compiler/src/export.rs` reads it.

`program` follows all that a game can reach. Functions become nodes in `definitions`, `patterns`
and `expressions`, objects are numbered in `constants`, and classes are described by `members`.
"""
