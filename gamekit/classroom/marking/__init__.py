"""Marking what a class hands in: a kernel collects the answers, and another process judges them."""
