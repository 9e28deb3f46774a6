"""What every drawing is made of: SVG pieces, marks on a position, and a board's scene."""
