"""Plays rule files and users' bots. The program carries these sources, and sends them to a worker.

They use only the standard library of Python 3.9.
"""
