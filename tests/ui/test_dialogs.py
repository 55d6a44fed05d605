"""The dialogs, opened from the Filters menu of a real GIMP."""

from pathlib import Path

import numpy as np
import pytest
from desktop import Dialog, activate, change_by_menu, console, is_enabled, menu_item, show, wait_for
from filters import (DATA, DISTANCE, RESIZE, SNAP, bar, disc, fresh, load, repeat, resize_dialog,
                     undo_restores)
from helpers import (HAS_SIMULATOR, Gimp, add_channel, add_layer, file, new_layer, noise, read,
                     run_filter, select, selected, size, snapshot, two_colours)


def test_menu_items_need_an_image():
    assert not is_enabled(menu_item("Filters", "Seamfield", RESIZE))
    assert not is_enabled(menu_item("Filters", "Seamfield", DISTANCE))


def test_help_opens_our_manual():
    """The only web browser here notes what it is asked to open."""
    home = Path.home()
    applications = home / ".local/share/applications"
    applications.mkdir(parents=True, exist_ok=True)
    (applications / "browser.desktop").write_text(
        f"[Desktop Entry]\nType=Application\nName=Browser\nExec=cp %f {home}/opened\n")
    (applications / "mimeapps.list").write_text(
        "[Default Applications]\ntext/html=browser.desktop\ntext/markdown=browser.desktop\n")
    show(new_layer(noise(30, 20)))
    dialog = fresh(RESIZE)
    dialog.press("Help")
    opened = home / "opened"
    wait_for(lambda: opened.exists() and "Content-Aware Resize" in opened.read_text())
    dialog.close("Cancel")


def test_typed_size_equals_the_script_and_undoes():
    source = noise(300, 200)
    layer = show(new_layer(source))
    before = snapshot(layer.get_image())
    dialog = resize_dialog(Width=220, Height=180)
    dialog.close("OK")

    twin = run_filter("resize", new_layer(source), method="natural", width=220, height=180)
    assert np.array_equal(read(layer), read(twin))
    undo_restores(layer.get_image(), before)

    dialog = Dialog(RESIZE)
    wait_for(lambda: dialog.value("Width") == 220)
    dialog.reset()
    dialog.wait_for_status("Result, 300 × 200")
    dialog.type("alt+w", "ctrl+a", "2", "5", "0", "Tab")
    dialog.wait_for_status("Result, 250 × 200")
    dialog.type("alt+w", "ctrl+a", "2", "4", "0", "alt+o")
    wait_for(lambda: size(layer) == (240, 200))


def test_dragging_percent_and_shapes():
    layer = show(new_layer(noise(400, 200)))
    before = snapshot(layer.get_image())
    dialog = resize_dialog(Width=400, Height=200)
    dialog.wait_for_status("Result, 400 × 200")
    dialog.press("Actual pixels")
    dialog.stroke((200, 0), (180, 0), (150, 10))
    dialog.wait_for_status("Result, 350 × 200")
    dialog.press("4:5")
    dialog.wait_for_status("Result, 160 × 200")
    dialog.set("Unit", "%")
    dialog.set("Width", 90)
    dialog.wait_for_status("Result, 360 × 200")
    dialog.close("Cancel")
    assert snapshot(layer.get_image()) == before


def test_painting_equals_a_mask_and_is_found_again():
    source = noise(300, 100)
    layer = show(new_layer(source))
    before = snapshot(layer.get_image())
    dialog = resize_dialog(Width=300, Height=100, Brush_size=20)
    dialog.press("Actual pixels")
    dialog.press("Original")
    for tool, x in ("Remove", -100), ("Protect", 50), ("Protect", 0), ("Erase", 0), ("Remove", 90):
        dialog.press(tool)
        dialog.stroke((x, -70), (x, 0), (x, 70))
    dialog.press("Undo the last stroke")
    dialog.set("Width", 200)
    dialog.close("OK")

    twin = new_layer(source)
    masks = {"remove_mask": add_channel(twin.get_image(), bar(300, 100, 40, 60)),
             "protect_mask": add_channel(twin.get_image(), bar(300, 100, 190, 210))}
    expected = read(run_filter("resize", twin, method="natural", width=200, **masks))
    assert np.array_equal(read(layer), expected)

    undo_restores(layer.get_image(), before)
    repeat(layer.get_image())
    assert np.array_equal(read(layer), expected)

    undo_restores(layer.get_image(), before)
    Dialog(RESIZE, ("Filters", "Re-Show")).close("OK")
    assert np.array_equal(read(layer), expected)


def test_brushes_straighten_and_correct_the_subject():
    source = noise(300, 100) // 8
    source[30:70, 40:80] = source[30:70, 220:260] = 255, 0, 0
    layer = show(new_layer(source))
    dialog = resize_dialog(Width=300, Height=100, Brush_size=70)
    for name in "Actual pixels", "Subject", "Erase":
        dialog.press(name)
    dialog.stroke((90, -70), (90, 70))
    dialog.set("Width", 200)
    dialog.close("OK")
    is_red = read(layer)[50, :, 0] > 200
    assert is_red[:100].sum() == 40 and is_red[100:].sum() < 30

    layer = show(new_layer(source))
    dialog = resize_dialog(Width=300, Height=100, Brush_size=6)
    for name in "Actual pixels", "Straight":
        dialog.press(name)
    dialog.stroke((-160, -45), (160, 45))
    dialog.set("Width", 150)
    dialog.close("OK")
    assert abs((read(layer)[50, :, 0] > 200).sum() - 40) <= 2


def test_picked_mask_is_found_again_and_all_layers_undo():
    layer = new_layer(noise(200, 100))
    image = layer.get_image()
    add_layer(image, noise(30, 30), 20, 20)
    channel = add_channel(image, bar(200, 100, 100, 110))
    image.set_selected_layers([layer])
    show(layer)
    before = snapshot(image)
    dialog = resize_dialog(Width=200, Height=100, Remove_mask="Channel")
    dialog.press("All layers")
    dialog.close("OK")

    for again in False, True:
        if again:
            repeat(image)
        assert not read(channel).any()
        undo_restores(image, before)
        assert np.array_equal(read(channel)[..., 0], bar(200, 100, 100, 110))

    dialog = Dialog(RESIZE)
    dialog.press("All layers")
    dialog.close("OK")


def test_masks_saved_with_the_image(tmp_path):
    layer = show(new_layer(noise(300, 100, 1)))
    dialog = resize_dialog(Width=300, Height=100, Brush_size=20)
    for name in "Actual pixels", "Protect", "Save painted masks with the image":
        dialog.press(name)
    dialog.stroke((50, -70), (50, 70))
    dialog.close("OK")
    Gimp.file_save(Gimp.RunMode.NONINTERACTIVE, layer.get_image(), file(tmp_path / "a.xcf"))
    assert_keeps_only_the_stripe(tmp_path / "a.xcf")


def assert_keeps_only_the_stripe(path):
    layer = show(load(path))
    stripe = read(layer)[:, 190:210]
    resize_dialog(Width=20, Height=100).close("OK")
    assert np.array_equal(read(layer), stripe)


def test_masks_of_format_1_still_load():
    assert_keeps_only_the_stripe(f"{DATA}/masks-1.xcf")


def test_closing_during_a_computation():
    layer = show(new_layer(noise(3000, 2000)))
    before = snapshot(layer.get_image())
    dialog = resize_dialog(Method="Seams", Seam_search="Exact", Width=100, Height=2000)
    dialog.wait_for_status("Draft, 100 × 2000")
    assert dialog.is_busy()
    dialog.press("OK")
    dialog.close("Cancel")
    assert snapshot(layer.get_image()) == before


@pytest.mark.skipif(not HAS_SIMULATOR, reason="needs the simulated driver")
def test_preview_on_the_simulated_driver():
    source = noise(60, 20)
    layer = show(new_layer(source))
    dialog = resize_dialog(Width=55, Height=20, Compute_on="NVIDIA card")
    dialog.wait_for_status("Result, 55 × 20. Graphics card")
    dialog.close("OK")
    twin = run_filter("resize", new_layer(source), method="natural", width=55)
    assert np.array_equal(read(layer), read(twin))


def test_resize_fits_a_small_screen():
    show(load(f"{DATA}/rocket.jpg"))
    dialog = resize_dialog(Width=480, Height=427, Brush_size=40)
    dialog.wait_for_status("Result, 480")
    dialog.press("Protect")
    dialog.stroke((45, -70), (45, 170))
    dialog.press("Drag")
    dialog.press("Subject")
    dialog.photograph("resize-subject")
    dialog.press("Subject")
    box = dialog.photograph("resize")
    assert box.width <= 1366 and box.height <= 768
    dialog.close("Cancel")


def text_layer():
    image = Gimp.Image.new(1, 1, Gimp.ImageBaseType.RGB)
    text = Gimp.text_font(image, None, 0, 0, "Seam", 0, True, 120, Gimp.context_get_font())
    image.resize_to_layers()
    return text


def test_distance_preset_equals_the_script_and_undoes():
    layer = show(text_layer())
    before = snapshot(layer.get_image())
    dialog = fresh(DISTANCE)
    dialog.set("Preset", "Mapbox icon")
    wait_for(lambda: dialog.value("Spread") == 4)
    assert not is_enabled(dialog["Width"])
    dialog.close("OK")

    twin = run_filter("distance", text_layer(), spread=4, edge_value=0.75, padding=6,
                      channel="alpha")
    assert np.array_equal(read(layer), read(twin))
    undo_restores(layer.get_image(), before)


def test_distance_preset_keeps_its_margin():
    layer = show(text_layer())
    dialog = fresh(DISTANCE)
    dialog.set("Preset", "Bevel normal map")
    wait_for(lambda: is_enabled(dialog["Smoothing"]))
    dialog.set("Preset", "Texture padding")
    wait_for(lambda: is_enabled(dialog["Defringe"]) and not is_enabled(dialog["Invert"]))
    dialog.set("Shape from", "Brightness")
    wait_for(lambda: is_enabled(dialog["Invert"]))
    dialog.set("Shape from", "Automatic")

    dialog.set("Preset", "Shadow")
    dialog.set("Width", 20)
    dialog.set("Offset Y", -10)
    wait_for(lambda: dialog.value("Padding") == 30)

    dialog.set("Preset", "Mapbox icon")
    for downscale in 8, 2:
        dialog.set("Downscale", downscale)
        wait_for(lambda: dialog.value("Padding") == 6 * downscale)
    dialog.set("Padding", 5)
    dialog.set("Downscale", 4)
    dialog.wait_for_status("Result, {} × {}".format(*-(np.add(size(layer), 10) // -4)))
    dialog.close("Cancel")


def test_distance_error_keeps_the_dialog_open():
    layer = show(text_layer())
    dialog = fresh(DISTANCE)
    dialog.set("Preset", "Game sprite")
    dialog.set("Scale", "Pixels")
    dialog.wait_for_text("need a floating-point image")
    assert not is_enabled(dialog["OK"])
    dialog.set("Scale", "Spread")
    wait_for(lambda: is_enabled(dialog["OK"]))

    dialog.wait_for_status("Result, {} × {}".format(*np.add(size(layer), 32)))
    dialog.stroke((0, 0), (5, 5))
    dialog.wait_for_text("Distance: ")
    dialog.set("Beyond the layer", "Wrap")
    for view in "Tiled 3 × 3", "As a shader draws it", "Contour lines":
        dialog.set("View", view)
        box = dialog.photograph(f"distance-{view.split()[0].lower()}")
    assert box.width <= 1366 and box.height <= 768

    dialog.set("View", "As a shader draws it")
    dialog.set("Preset", "Sharp glyph or icon (MSDF)")
    dialog.wait_for_status("Result, {} × {}".format(*(np.add(size(layer), 32 + 3) // 4)))
    dialog.photograph("distance-median")
    assert dialog.choice("View") == "As a shader draws it"
    dialog.close("Cancel")
    assert layer.is_text_layer()


def test_snap_equals_the_script_and_undoes():
    rough = disc(60) > 0.5
    image = show(select(new_layer(two_colours(disc(40))), rough)).get_image()
    dialog = Dialog(SNAP, ("Select", SNAP))
    dialog.set("Compute on", "Processor")
    dialog.set("Reach", 26)
    dialog.press("Track through the layers above")
    dialog.wait_for_text("no layers above")
    assert not is_enabled(dialog["OK"])
    dialog.press("Track through the layers above")
    wait_for(lambda: is_enabled(dialog["OK"]))
    dialog.close("OK")

    wait_for(lambda: is_enabled(menu_item("Select", "None")))
    twin = run_filter("snap", select(new_layer(two_colours(disc(40))), rough), reach=26)
    expected = selected(twin.get_image())
    assert np.array_equal(selected(image), expected)
    for action, selection in ("Undo", rough), ("Redo", expected):
        activate("Edit", action)
        wait_for(lambda: np.array_equal(selected(image), selection))


def test_snap_reports_a_loss_and_undoes_all_frames_at_once():
    layer = select(new_layer(two_colours(disc(30))), disc(36))
    image = layer.get_image()
    for shape in disc(30, 106), disc(-1):
        add_layer(image, two_colours(shape)).set_name("Empty" if not shape.any() else "Moved")
    image.set_selected_layers([layer])
    show(layer)
    rough = selected(image)
    dialog = fresh(SNAP)
    dialog.set("Output", "Selection and edge pull layer")
    dialog.press("Track through the layers above")
    dialog.close("OK")

    assert len(image.get_channels()) == 2 and len(image.get_layers()) == 4
    assert 'lost in frame 3, "Empty"' in console()
    change_by_menu(image, "Edit", "Undo")
    assert not image.get_channels()
    assert len(image.get_layers()) == 3 and np.array_equal(selected(image), rough)


def test_snap_fits_a_small_screen():
    layer = load(f"{DATA}/rocket.jpg")
    lasso = [322, 118, 338, 134, 339, 260, 336, 408, 305, 406, 306, 270, 304, 138]
    layer.get_image().select_polygon(Gimp.ChannelOps.REPLACE, lasso)
    rough = selected(show(layer).get_image())
    dialog = fresh(SNAP)
    dialog.reset()
    dialog.set("Compute on", "Processor")
    dialog.wait_for_status("Result, 640 × 427. Processor")
    box = dialog.photograph("snap")
    dialog.press("Edge pull")
    dialog.photograph("snap-flow")
    assert box.width <= 1366 and box.height <= 768
    dialog.close("Cancel")
    assert np.array_equal(selected(layer.get_image()), rough)


def test_painted_masks_snap_to_edges():
    """An orange bar of 30 pixels is painted over with a brush of 44, and removed."""
    layer = show(new_layer(two_colours(bar(300, 100, 135, 165) / 255)))
    dialog = resize_dialog(Width=300, Height=100, Brush_size=44)
    assert not is_enabled(dialog["Snap to edges"])
    for name in "Actual pixels", "Original", "Remove":
        dialog.press(name)
    dialog.stroke((3, -70), (3, 70))
    dialog.press("Restore size after removing")
    for button, width in ("Snap to edges", "26"), ("Undo the last stroke", "256"):
        dialog.press(button)
        dialog.wait_for_status(f"Result, {width}")
    dialog.press("Snap to edges")
    dialog.close("OK")
    assert 266 <= layer.get_width() <= 268 and read(layer)[..., 0].max() < 80


def test_cancel_works_while_a_painting_snaps():
    layer = show(new_layer(noise(1600, 1100)))
    before = snapshot(layer.get_image())
    dialog = resize_dialog(Brush_size=500)
    dialog.press("Protect")
    dialog.stroke((-100, -50), (100, 50))
    wait_for(lambda: is_enabled(dialog["Snap to edges"]))
    dialog.press("Snap to edges")
    dialog.close("Cancel")
    assert snapshot(layer.get_image()) == before
