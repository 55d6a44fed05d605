"""The resize dialog under Reframe."""

import numpy as np
import pytest
from desktop import Dialog, show, wait_for, xdotool
from filters import DATA, RESIZE, cropping_dialog, fresh, load, resize_dialog
from helpers import Gegl, Gimp, add_layer, new_layer, noise, read, size

pytestmark = pytest.mark.usefixtures("no_last_values")


def test_it_starts_on_reframe_until_the_user_has_chosen():
    show(new_layer(noise(200, 100)))
    dialog = fresh(RESIZE)
    status = dialog.wait_for_status("Result, 200")
    assert dialog.choice("Method") == "Reframe" and "driver" not in status
    dialog.set("Method", "Natural")
    dialog.close("OK")

    dialog = Dialog(RESIZE)
    dialog.wait_for_status("Result, 200")
    assert dialog.choice("Method") == "Natural"
    dialog.reset()
    wait_for(lambda: dialog.choice("Method") == "Reframe")
    assert "driver" not in dialog.wait_for_status("Result, 200")
    dialog.close("Cancel")


def test_a_second_image_starts_at_the_last_shape():
    show(new_layer(noise(200, 100)))
    resize_dialog(Width=80).close("OK")
    show(new_layer(noise(300, 250)))
    dialog = Dialog(RESIZE)
    dialog.wait_for_status("Result, 200 × 250")
    dialog["Other ratio"].queryEditableText().setTextContents("3:1")
    dialog.wait_for_status("Result, 300 × 100")
    dialog.set("Common sizes", "1080 × 1350, upright post")
    dialog.wait_for_status("Result, 1080 × 1350")
    dialog.close("Cancel")


@pytest.mark.parametrize("side, kept", [(1, np.s_[:, :250]), (-1, np.s_[:, 50:])])
def test_a_dragged_edge_is_where_the_picture_changes(side, kept):
    layer = show(new_layer(noise(300, 100)))
    dialog = cropping_dialog()
    dialog.stroke((150 * side, 0), (130 * side, 0), (100 * side, 5))
    dialog.wait_for_status("Result, 250 × 100")
    dialog.close("OK")
    assert np.array_equal(read(layer), noise(300, 100)[kept])


def test_the_crop_is_dragged_on_the_original():
    layer = show(new_layer(noise(300, 100)))
    dialog = cropping_dialog(Width=100, Anchor="Centre")
    dialog.wait_for_status("Result, 100 × 100")
    dialog.press("Original")
    dialog.stroke((0, 0), (30, 0), (70, 20))
    dialog.close("OK")
    assert np.array_equal(read(layer), noise(300, 100)[:, 170:270])


def test_remove_waits_for_the_last_stroke():
    layer = show(new_layer(noise(300, 100)))
    dialog = resize_dialog(Method="Seams", Brush_size=23)
    for name in "Actual pixels", "Restore size after removing":
        dialog.press(name)
    dialog.type("bracketright", "bracketleft", "bracketleft")
    assert dialog.value("Brush size") == 20
    dialog.press("Remove")
    dialog.stroke((-100, -70), (-100, 70))
    xdotool("mousemove_relative", 5, 5, "sleep", 0.3)
    dialog.stroke((100, -70), (100, 70))
    dialog.wait_for_status("Result, 260")
    dialog.close("OK")
    assert np.array_equal(read(layer), np.delete(noise(300, 100), np.r_[40:60, 240:260], 1))


def test_the_preview_shows_a_banner_as_it_will_be():
    image = load(f"{DATA}/rocket.jpg").get_image()
    logo = add_layer(image, np.full((60, 60, 3), (255, 0, 255), np.uint8), 560, 20)
    text = Gimp.TextLayer.new(image, "Launch", Gimp.context_get_font(), 50, Gimp.Unit.pixel())
    image.insert_layer(text, None, 0)
    text.set_color(Gegl.Color.new("white"))
    text.set_offsets(20, 20)
    show(text)
    dialog = resize_dialog(Method="Reframe")
    dialog.press("All layers")
    wait_for(lambda: dialog.value("Width") == 640)
    for name in "4:5", "Actual pixels":
        dialog.press(name)
    dialog.wait_for_status("Result, 342 × 427")
    dialog.photograph("reframe-banner")
    shown = dialog.preview(342, 427)
    dialog.press("Original")
    dialog.press("Fit in window")
    dialog.photograph("reframe-crop")
    dialog.close("OK")

    result = read(Gimp.Layer.new_from_visible(image, image, ""), "R'G'B' u8")
    assert size(logo)[0] == size(logo)[1] and text.is_text_layer()
    assert np.mean(abs(shown.astype(int) - result).max(2) > 40) < 0.02
