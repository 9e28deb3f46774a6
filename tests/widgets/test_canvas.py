import json

from hypothesis import given
from hypothesis import strategies as st

from gamekit import sanssouci
from gamekit.core.drawing.scene import NARROWEST, WIDTH, Look
from gamekit.sanssouci import board
from gamekit_widgets.canvas import Canvas
from gamekit_widgets.pieces import Pieces
from gamekit_widgets.screen import Screen
from tests.support.controls import drawing_in


def send(canvas, **content):
    """A message from the browser."""
    canvas.comm.handle_msg({"content": {"data": {"method": "custom", "content": content}}, "buffers": []})


def test_a_move_on_an_outdated_drawing_is_dropped_but_an_edit_is_not():
    for queue, expected in ((False, ["a"]), (True, ["a", "b"])):
        heard = []
        canvas = Canvas(queue=queue)
        canvas.on_target = lambda name, heard=heard, canvas=canvas: (heard.append(name), canvas.show(name))
        for name in "ab":
            send(canvas, target=name, revision=0)
        assert (heard, canvas.clicked_on) == (expected, 0)


def test_a_new_width_loses_neither_the_message_nor_a_click_on_its_way():
    heard = []
    canvas = Canvas(heard.append, lambda: canvas.show(f"{canvas.width} px"))
    canvas.show("wide", message="Not there.")
    for reported, width in ((390, 390), (10, NARROWEST), (5000, WIDTH)):
        send(canvas, width=reported)
        assert (canvas.svg, canvas.message) == (f"{width} px", "Not there.")
    send(canvas, target="a", revision=1)
    assert heard == ["a"]


def test_a_redraw_sends_little_and_another_drawing_leaves_nothing_of_the_last():
    view = sanssouci.new_game(2, 1).apply("garden A").apply("garden A").view(0)
    canvas = Canvas()
    canvas.show(board.scene(view, Look(active=True)).picture.svg)
    before = canvas.get_state()
    canvas.show(board.scene(view, Look(active=True, selected=view.hand[0])).picture.svg)
    after = canvas.get_state()
    changes = [value for name, value in after.items() if value != before.get(name)]
    assert len(json.dumps(changes)) < len(canvas.svg) / 4
    assert drawing_in(after) == canvas.svg
    canvas.show("<svg><g>The cover</g></svg>")
    assert "Card:" in json.dumps(after)
    assert "Card:" not in json.dumps(canvas.get_state())


@given(st.lists(st.lists(st.sampled_from(["<g>", "<g a>", "</g>", "x", "y"])).map("".join)))
def test_the_browser_has_each_drawing_and_no_piece_of_another(drawings):
    browser, phone, thrifty = {}, {}, Pieces()
    screen, thrifty.most = Screen(browser.update), 4
    for drawing in drawings:
        screen.show(drawing)
        phone |= thrifty.values(drawing)
        assert drawing_in(browser) == drawing_in(phone) == drawing
        assert all(piece in drawing for name, piece in browser.items() if name[1:].isdecimal())
