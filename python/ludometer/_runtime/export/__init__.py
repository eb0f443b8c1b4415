"""Describes a loaded rule file for the compiler, as `compiler/src/export.rs` reads it.

`program` follows all that a game can reach. Functions become nodes in `definitions`, whose class
builds on those of `statements`, `patterns`, `calls`, `expressions` and `builder`, in that order.
Objects are numbered in `constants`, and classes are described by `members`.
"""
