"""Correct, never delete. The same draws are judged again, and earlier versions stay readable.

Each action returns a notice for the GM, empty unless something could not be put right.
"""
