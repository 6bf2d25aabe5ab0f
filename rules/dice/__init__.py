"""Dice with names, the draws behind their faces, exact odds by folding, and dice notation."""
