"""Sub-pixel edges against shapes whose distances are known. `pytest -s` prints the errors."""

import numpy as np
import pytest
from helpers import field_of, new_layer, read, run_filter
from PIL import Image, ImageDraw, ImageFont
from scipy import ndimage

SIDE = 256
Y, X = np.mgrid[:SIDE, :SIDE].astype(float)


def rasterize(shape):
    """8-bit coverage, from 64 x 64 samples in each pixel near the edge."""
    distance = shape(X, Y)
    coverage, near = (distance > 0).astype(float), np.abs(distance) < 0.75
    steps = (np.arange(64) + 0.5) / 64 - 0.5
    samples = shape(X[near, None, None] + steps, Y[near, None, None] + steps[:, None])
    coverage[near] = np.clip(samples * 64 + 0.5, 0, 1).mean(axis=(1, 2))
    return np.round(coverage * 255)


def turned(x, y, degrees, shift):
    cosine, sine = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    x, y = x - SIDE / 2 - shift, y - SIDE / 2 - 0.37 * shift
    return cosine * x + sine * y, cosine * y - sine * x


def disc(radius, shift):
    return lambda x, y: radius - np.hypot(*turned(x, y, 0, shift))


def half_plane(degrees, shift):
    return lambda x, y: turned(x, y, degrees, shift)[0]


def stroke(degrees, shift):
    return lambda x, y: 0.5 - np.abs(turned(x, y, degrees, shift)[0])


def polygon(sides, degrees, shift, rounding=0):
    """Regular, with its sides 40 px from the centre."""
    half = np.pi / sides
    apothem = 40 - rounding

    def distance(x, y):
        u, v = turned(x, y, degrees, shift)
        point = np.hypot(u, v) * np.exp(1j * ((np.arctan2(v, u) + half) % (2 * half) - half))
        out, past = point.real - apothem, np.abs(point.imag) - apothem * np.tan(half)
        return rounding - np.where(past > 0, np.hypot(out, past), out)
    return distance


def square(degrees, shift):
    return polygon(4, degrees, shift)


def errors(shapes, spoil=lambda coverage: coverage):
    """The errors, and the true distances, wherever the nearest edge is inside the picture."""
    found, true = [], []
    for shape in shapes:
        distance = shape(X, Y)
        slope_y, slope_x = np.gradient(distance)
        foot = np.stack([X - distance * slope_x, Y - distance * slope_y])
        within = ((foot > 3) & (foot < SIDE - 4)).all(axis=0)
        found.append(field_of(spoil(rasterize(shape)))[within])
        true.append(distance[within])
    return np.abs(np.concatenate(found) - np.concatenate(true)), np.concatenate(true)


def report(name, error):
    print(f"\n{name}: mean {error.mean():.4f} px, max {error.max():.3f} px")
    return error.mean(), error.max()


ANGLES = [0, 1, 3, 7, 15, 22.5, 30, 38, 45, 61, 90, 124, 200]
DISCS = [disc(radius, 0.13 * i) for i, radius in enumerate([10, 16.3, 25.5, 40.7, 64, 100.2])]
HALF_PLANES = [half_plane(degrees, 0.17 * i) for i, degrees in enumerate(ANGLES)]


@pytest.mark.parametrize("kind, limit", [("discs", 0.025), ("half-planes", 0.06)])
def test_crisp_shapes(kind, limit):
    error, true = errors(DISCS if kind == "discs" else HALF_PLANES)
    mean, worst = report(f"{kind} within 8 px", error[np.abs(true) <= 8])
    assert report(f"{kind}, whole image", error)[1] <= limit
    assert mean <= 0.002 and worst <= 0.02


def placed_anyhow(shape):
    return [shape(degrees, shift) for degrees in ANGLES[:9] for shift in [0, 0.1, 0.25, 0.5, 0.8]]


def test_thin_strokes():
    assert report("strokes", errors(placed_anyhow(stroke))[0])[1] <= 0.2


def test_corners():
    assert report("corners", errors(placed_anyhow(square))[0])[1] <= 0.33


@pytest.mark.parametrize("sides", [3, 4, 6])
def test_corners_of_holes(sides):
    poses = np.random.default_rng(sides).random((15, 2)) * [90, 3]
    shapes = [polygon(sides, *pose) for pose in poses]
    error, true = errors([lambda x, y, shape=shape: -shape(x, y) for shape in shapes])
    mean, worst = report(f"holes with {sides} corners", error[true > -37])
    assert mean <= 0.005 and worst <= 0.3
    # There all sides are about as near.
    assert report("their centres", error[true <= -37])[1] <= 0.015


@pytest.mark.parametrize("radius, limit", [(1, 0.35), (2, 0.23), (4, 0.14)])
def test_round_corners_stay_round(radius, limit):
    shapes = [polygon(4, degrees, 0.3, radius) for degrees in ANGLES]
    shapes += [disc(radius + 1, shift) for shift in [0, 0.25, 0.5]]
    assert report(f"rounded by {radius}", errors(shapes)[0])[1] <= limit


def test_hard_edged_square():
    coverage = np.zeros((SIDE, SIDE))
    coverage[89:169, 89:169] = 255
    assert np.abs(field_of(coverage) - square(0, 0)(X - 0.5, Y - 0.5)).max() <= 0.4


def blur(coverage):
    return np.round(ndimage.gaussian_filter(coverage, 1, mode="nearest"))


def speckle(coverage):
    off = np.random.default_rng(0).random(coverage.shape) < 0.01
    return np.where(off, np.where(coverage < 128, coverage + 1, coverage - 1), coverage)


@pytest.mark.parametrize("spoil, limits", [(blur, (0.015, 0.09)), (speckle, (0.002, 0.035))])
def test_spoilt_art(spoil, limits):
    error, true = errors(DISCS + HALF_PLANES, spoil)
    mean, worst = report(spoil.__name__, error[np.abs(true) <= 8])
    assert mean <= limits[0] and worst <= limits[1]


@pytest.mark.parametrize("family", ["DejaVuSans", "DejaVuSerif"])
def test_glyphs_against_a_finer_rendering(family):
    fine = Image.new("L", (32 * 250, 32 * 80))
    font = ImageFont.truetype(f"{family}.ttf", 32 * 64)
    ImageDraw.Draw(fine).text((32 * 8 + 5, 11), "Sg&Ra", 255, font)
    inside = np.array(fine) >= 128
    signed = np.where(inside, ndimage.distance_transform_edt(inside) - 0.5,
                      0.5 - ndimage.distance_transform_edt(~inside))
    true = signed.reshape(80, 32, 250, 32)[:, 15:17, :, 15:17].mean(axis=(1, 3)) / 32
    error = np.abs(field_of(np.array(fine.reduce(32))) - true)
    assert report(family, error[np.abs(true) <= 8])[0] <= 0.03


@pytest.mark.parametrize("border", ["open", "background"])
@pytest.mark.parametrize("factor, padding", [(8, 0), (8, 5), (3, 0), (2.5, 2), (1.1, 0)])
@pytest.mark.parametrize("side", [253, 257, 260])
def test_downscale_is_exact_at_any_size(side, factor, padding, border):
    y, x = np.mgrid[:side + 1, :side]
    field = field_of(np.round(255 * np.clip(60.5 - np.hypot(x - 170, y - 180), 0, 1)),
                     downscale=factor, padding=padding, border=border)
    sides = np.array([side + 1, side]) + 2 * padding
    assert field.shape == tuple(np.ceil(np.round(sides / factor, 6)))

    y, x = (np.indices(field.shape) + 0.5) * factor - 0.5 - padding
    true = 60 - np.hypot(x - 170, y - 180)
    assert abs(field * factor - true)[(true > -4) & (true < 40)].max() < 0.1


@pytest.mark.parametrize("border, last", [("open", 119), ("background", -3), ("foreground", 119)])
def test_far_side_goes_by_the_border(border, last):
    """The last texel's centre lies three pixels beyond a shape that is cut off."""
    field = field_of(255 * np.tile(np.arange(257) > 140, (513, 1)), downscale=8, border=border)
    assert abs(8 * field[32, -1] - last) < 0.01


@pytest.mark.parametrize("border, shape", [
    ("wrap", (32, 32)), ("wrap-x", (33, 32)), ("wrap-y", (32, 33))])
def test_a_downscaled_tile_still_tiles(border, shape):
    y, x = np.mgrid[:258, :258] - 128.5
    field = field_of(255 * (np.hypot(x, y) < 50), downscale=8, border=border)
    assert field.shape == shape
    for lines in (field, field.T):
        assert len(lines) == 33 or abs(lines[0] - lines[-1]).max() < 0.01


def vectors(shape, **arguments):
    layer = new_layer(np.dstack([np.float32(shape)] * 3), "FLOAT_NON_LINEAR")
    return 2 * read(run_filter("distance", layer, normal_green="directx", **arguments)) - 1


def degrees_between(vectors, others):
    cosines = (vectors * others).sum(axis=-1) / np.linalg.norm(others, axis=-1)
    return np.degrees(np.arccos(np.clip(cosines, -1, 1)))


@pytest.mark.parametrize("radius", [20, 50, 100])
@pytest.mark.parametrize("render, profile", [
    ("normal-map", "linear"), ("normal-map", "round"), ("direction", "round")])
def test_smoothing_takes_the_streaks_out_of_a_jagged_disc(render, profile, radius):
    x, y = turned(X, Y, 0, 0.3)
    depth = radius - np.hypot(x, y)
    rise = np.clip(depth / 12, 1e-3, 1)
    slope = (1 - rise) / np.sqrt(rise * (2 - rise)) if profile == "round" else 1
    true = np.dstack([x * slope, y * slope, np.hypot(x, y)] if render == "normal-map"
                     else [x, y, 0 * x])
    worst = [degrees_between(vectors(depth > 0, render=render, bevel_profile=profile,
                                     effect_width=12, smoothing=smoothing),
                             true)[(depth > 2) & (depth < 10)].max()
             for smoothing in (0, 4, radius / 4)]
    print(render, profile, radius, np.round(worst, 1))
    assert worst[0] > 8 and max(worst[1:]) < 5


def test_smoothing_keeps_a_thin_stroke():
    normals = vectors(abs(X - 100.5) < 3, render="normal-map", smoothing=4)[50, :, 0]
    assert normals[98] < -0.4 and normals[103] > 0.4 and not normals[:90].any()


@pytest.mark.parametrize("smoothing", [0.5, 5, 5.5, 17, 60])
def test_smoothing_of_a_bevel_is_nearly_gaussian(smoothing):
    def heights(**arguments):
        shape = disc(40, 90)(X, Y) > 0
        return vectors(shape, render="bevel", border="wrap", **arguments)[..., 0] / 2

    expected = ndimage.gaussian_filter(heights(), smoothing, mode="wrap")
    assert abs(heights(smoothing=smoothing) - expected).max() < 0.01
