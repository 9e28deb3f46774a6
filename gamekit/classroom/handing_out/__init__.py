"""Handing out: the roster, a folder for each student, and the record of who got what."""
