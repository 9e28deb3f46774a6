EDITORS = (
    "from gamekit_widgets import edit_farm, edit_garden\n"
    "garden = edit_garden('###/.../.../#.#', 'Tiles needed')\ngarden",
    "farm = edit_farm('Barley T1 Barley', 'Minimum cut')\nfarm",
)


def test_both_editors_by_clicks_keys_and_pasting(lab):
    nb = lab.open(*EDITORS)
    garden = nb.canvas(0)
    garden.click("cell:4,1")
    garden.click("cell:4,3")
    assert "takes 3 tiles" in garden.locator.text_content()
    with garden.redraw():
        nb.page.get_by_role("button", name="Tile", exact=True).click()
    garden.click("cell:4,2")
    assert "takes 2 tiles" in garden.locator.text_content()
    garden.locator.locator('[data-target="cell:2,1"]').focus()
    garden.press("Enter")
    assert nb.run("print(garden.garden.to_text())").strip() == "###/#../.../###"
    with garden.redraw():
        nb.page.get_by_role("button", name="Undo").first.click()
    assert nb.page.get_by_label("Position").first.input_value() == "###/.../.../###"

    farm = nb.canvas(1)
    assert "need 2 water" in farm.locator.text_content()
    with farm.redraw():
        nb.page.get_by_role("button", name="Water", exact=True).click()
    farm.click("cell:1,2")
    assert "No shortage" in farm.locator.text_content()
    farm.click("cell:1,1")
    assert farm.message == "there is no tower at (1, 1)."
    line = nb.page.get_by_label("Position").last
    line.fill("T2 S4 / Barley . | 7 coins")
    with farm.redraw():
        line.press("Enter")
    assert nb.run("print(farm.farm.coins, farm.farm.food)").strip() == "7 4"
