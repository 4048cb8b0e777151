"""Compiled drawing of capsules, cylinders and shadows. Layers are premultiplied BGRA bytes."""

import math

import numpy as np
from numpy.typing import NDArray

from training.films.rotations import Array
from training.render.randomness import Floats
from training.render.tracer import (
    MISS,
    Record,
    Vec,
    along,
    clamp,
    compiled,
    dot,
    ray_at,
    scaled,
    unit,
    vec,
)

Bytes = NDArray[np.uint8]
Words = NDArray[np.uint32]  # BGRA, a pixel in each
Segment = tuple[float, float, float, float, float, float, float]
# A surface buffer holds, for each pixel: depth, the normal as the camera sees it, colour and cover.
DEPTH, NORMAL, COLOUR, COVER, CHANNELS = 0, 1, 4, 7, 8
WEBBING = 0.45  # capsules that meet within this depth blend, as flesh does
RIM = 0.88  # of a cylinder's radius
NEAREST = 8.0  # a capsule is cut off this near the camera, well outside the picture
NOISE_STEPS = 4  # to a grey level


@compiled
def segment(row: Array) -> Segment:
    """A projected capsule in plain values, which a loop can keep in registers."""
    run, rise = row[4] - row[0], row[5] - row[1]
    return row[0], row[1], run, rise, 1 / (run * run + rise * rise + 1e-9), row[3], row[7] - row[3]


@compiled
def nearest(capsule: Segment, x: int, y: int) -> tuple[float, float, float, float]:
    """On a projected capsule: the share along it, the offset from there, and its radius there."""
    left, top, run, rise, inverse, radius, taper = capsule
    share = clamp(((x - left) * run + (y - top) * rise) * inverse)
    return share, x - left - run * share, y - top - rise * share, radius + taper * share


@compiled
def touches(capsules: Array, x: int, y: int, margin: float) -> bool:
    """Whether any projected capsule comes so near to this pixel."""
    for i in range(len(capsules)):
        _, u, v, radius = nearest(segment(capsules[i]), x, y)
        if u * u + v * v < (radius + margin) ** 2:
            return True
    return False


@compiled
def extent(row: Array, axis: int, margin: float, size: int) -> tuple[int, int]:
    low = min(row[axis] - row[3], row[4 + axis] - row[7]) - margin
    high = max(row[axis] + row[3], row[4 + axis] + row[7]) + margin
    return max(0, int(low)), min(size, int(high) + 1)


@compiled
def crossing(row: Array, y: int, margin: float, width: int) -> tuple[int, int]:
    """The columns in which a projected capsule may cross this line of pixels."""
    reach, rise = max(row[3], row[7]) + margin, row[5] - row[1]
    rise = rise if abs(rise) > 1e-6 else 1e-6
    first = row[0] + (row[4] - row[0]) * clamp((y - reach - row[1]) / rise)
    second = row[0] + (row[4] - row[0]) * clamp((y + reach - row[1]) / rise)
    return max(0, int(min(first, second) - reach)), min(width, int(max(first, second) + reach) + 1)


@compiled
def project_ball(end: Array, point: Vec, radius: float, matrix: Array, focal: float) -> None:
    """Fills `end` with the ball's pixel, depth, and radius in pixels."""
    depth = max(dot(vec(matrix[2]), point) + matrix[2, 3], 0.5)
    for k in range(2):
        end[k] = (dot(vec(matrix[k]), point) + matrix[k, 3]) / depth
    end[2], end[3] = depth, radius * focal / depth


@compiled
def project_capsules(
    seen: Array, shadows: Array, solids: Array, matrix: Array, focal: float, lamp: Array
) -> None:
    """Fills rows for `draw_capsules` and `draw_shadows`. `lamp` is its direction and softness."""
    for i in range(len(solids)):
        row, start = solids[i], vec(solids[i])
        span = along(vec(row[4:]), start, -1.0)
        depth, nearing = dot(vec(matrix[2]), start) + matrix[2, 3], -dot(vec(matrix[2]), span)
        cut = clamp((depth - NEAREST) / max(nearing, 1e-6))
        for end in range(2):
            point, at = along(start, span, cut * end), 4 * end
            radius = row[3] + (row[7] - row[3]) * cut * end
            project_ball(seen[i, at:], point, radius, matrix, focal)
            fallen = along(point, vec(lamp), -point[2] / lamp[2])
            project_ball(shadows[i, at:], fallen, radius, matrix, focal)
            shadows[i, at + 2] = (0.15 + point[2] * lamp[3] * 0.6) * focal / shadows[i, at + 2]


@compiled
def bounds(seen: Array, shadows: Array, width: int, height: int) -> tuple[int, int, int, int]:
    """Left, top, right and bottom of all that these rows may draw in a picture of this size."""
    left, top, right, bottom = width, height, 0, 0
    for i in range(2 * len(seen)):
        row = seen[i // 2] if i % 2 else shadows[i // 2]
        margin = 4.0 if i % 2 else max(row[2], row[6])
        first, last = extent(row, 1, margin, height)
        for y in range(first, last):
            start, end = crossing(row, y, margin, width)
            if start < end:
                left, right = min(left, start), max(right, end)
                top, bottom = min(top, y), max(bottom, y + 1)
    return left, top, right, bottom


@compiled
def draw_capsules(surface: Floats, capsules: Array, focal: float) -> None:
    """A row has, for each end, its pixel, depth and radius in pixels; and then the colour."""
    for i in range(len(capsules)):
        row, capsule = capsules[i], segment(capsules[i])
        top, bottom = extent(row, 1, 1, len(surface))
        for y in range(top, bottom):
            left, right = crossing(row, y, 1, surface.shape[1])
            for x in range(left, right):
                share, u, v, radius = nearest(capsule, x, y)
                if u * u + v * v >= (radius + 0.5) ** 2:
                    continue
                square, pixel = u * u + v * v, surface[y, x]
                bulge = math.sqrt(max(radius * radius - square, 0.0))
                depth = (row[2] + (row[6] - row[2]) * share) * (1 - bulge / focal)
                inside = square < (radius - 0.5) ** 2
                cover = 1.0 if inside else clamp(radius + 0.5 - math.sqrt(square))
                normal, before = scaled((u, v, -bulge), 1 / radius), pixel[COVER]
                if before > 0:
                    weight = clamp(0.5 + (pixel[DEPTH] - depth) / (2 * WEBBING)) * cover
                    pixel[DEPTH], pixel[COVER] = min(depth, pixel[DEPTH]), max(cover, before)
                    for k in range(3):
                        pixel[NORMAL + k] += (normal[k] - pixel[NORMAL + k]) * weight
                        pixel[COLOUR + k] += (row[8 + k] - pixel[COLOUR + k]) * weight
                else:
                    pixel[DEPTH], pixel[COVER] = depth, cover
                    pixel[NORMAL], pixel[NORMAL + 1], pixel[NORMAL + 2] = normal
                    pixel[COLOUR], pixel[COLOUR + 1], pixel[COLOUR + 2] = vec(row[8:])


@compiled
def draw_cylinder(surface: Floats, outline: Array, cylinder: Array, views: Record) -> None:
    """`cylinder` is a capsule's row in the world, open at its second end. `outline` bounds it."""
    view, radius = views[0], cylinder[3]
    span = along(vec(cylinder[4:7]), vec(cylinder), -1.0)
    axis, length = unit(span), math.sqrt(dot(span, span))
    eye = along(vec(view.eye), vec(cylinder), -1.0)
    eye_across = along(eye, axis, -dot(eye, axis))
    left, right = extent(outline, 0, 4, surface.shape[1])
    top, bottom = extent(outline, 1, 4, len(surface))
    for y in range(top, bottom):
        for x in range(left, right):
            ray = ray_at(view, x, y)
            rate = dot(ray, axis) + 1e-9
            across = along(ray, axis, -rate)
            a, b = dot(across, across) + 1e-12, dot(across, eye_across)
            square = b * b - a * (dot(eye_across, eye_across) - radius * radius)
            if square <= 0:
                continue
            enters, leaves = (-b - math.sqrt(square)) / a, (-b + math.sqrt(square)) / a
            base, mouth = -dot(eye, axis) / rate, (length - dot(eye, axis)) / rate
            hit, tone = max(enters, min(base, mouth)), 1.0
            depth = hit * dot(ray, vec(view.ahead))
            nearer = surface[y, x, DEPTH] if surface[y, x, COVER] > 0 else MISS
            if hit > min(leaves, max(base, mouth)) or depth > nearer:
                continue
            outward = scaled(along(eye_across, across, hit), 1 / radius)
            normal = outward if hit == enters else scaled(axis, -1.0 if rate > 0 else 1.0)
            if hit == mouth and dot(outward, outward) < RIM * RIM:
                tone = 0.25 + 0.5 * clamp(1 - (leaves - hit) / length)
            seen = (
                dot(normal, vec(view.right)),
                dot(normal, vec(view.down)),
                dot(normal, vec(view.ahead)),
            )
            surface[y, x, DEPTH], surface[y, x, COVER] = depth, 1
            for k in range(3):
                surface[y, x, NORMAL + k] = seen[k]
                surface[y, x, COLOUR + k] = cylinder[8 + k] * tone


@compiled
def draw_shadows(shadow: Floats, capsules: Array) -> None:
    """Rows as for `draw_capsules`, but with the width of the soft edge in place of the depth."""
    for i in range(len(capsules)):
        row, capsule = capsules[i], segment(capsules[i])
        top, bottom = extent(row, 1, max(row[2], row[6]), len(shadow))
        for y in range(top, bottom):
            left, right = crossing(row, y, max(row[2], row[6]), shadow.shape[1])
            for x in range(left, right):
                share, u, v, radius = nearest(capsule, x, y)
                soft = row[2] + (row[6] - row[2]) * share
                dark = clamp(0.5 + (radius - math.sqrt(u * u + v * v)) / (2 * soft))
                shadow[y, x] = max(shadow[y, x], dark)


@compiled
def shade(layer: Bytes, surface: Floats, shadow: Floats, to_lamp: Array, sky: float) -> None:
    """Lights the surface into the layer, over its shadow, and clears it for the next use."""
    darkest = 1 - math.sqrt(sky)
    for y in range(len(layer)):
        for x in range(layer.shape[1]):
            cover, light = surface[y, x, COVER], 0.0
            if cover > 0:
                normal = unit(
                    (surface[y, x, 1] + 0.0, surface[y, x, 2] + 0.0, surface[y, x, 3] + 0.0)
                )
                lamp = clamp((dot(normal, vec(to_lamp)) + 0.25) / 1.25)
                light = math.sqrt(sky * (0.4 - 0.6 * min(normal[2], 0.0)) + (1 - sky) * lamp)
                surface[y, x, COVER] = 0
            for k in range(3):
                layer[y, x, k] = int(255 * surface[y, x, COLOUR + k] * light * cover)
            layer[y, x, 3] = int(255 * (cover + (1 - cover) * shadow[y, x] * darkest))


@compiled
def overlay(picture: Words, layer: Words, left: int, top: int) -> None:
    """Whole pixels and no branches, so that the compiler does many at once."""
    start, end = max(0, -left), min(layer.shape[1], picture.shape[1] - left)
    if start >= end:
        return
    for y in range(max(0, -top), min(len(layer), len(picture) - top)):
        source, target = layer[y, start:end], picture[top + y, left + start : left + end]
        for x in range(len(source)):
            over, under = source[x], target[x]
            through, mixed = 256 - (over >> 24), np.int32(0)
            for shift in (0, 8, 16):
                level = (over >> shift & 255) + ((under >> shift & 255) * through >> 8)
                mixed |= min(np.int32(level), np.int32(255)) << shift
            target[x] = mixed


@compiled
def expose(frame: Bytes, picture: Bytes, gain: float, noise: NDArray[np.int8], left: int) -> None:
    """Fills `frame` with the picture, brightened and with noise. A row is a line's bytes."""
    factor = np.int16(gain * 256)
    for y in range(len(frame)):
        source, target, grain = picture[y], frame[y], noise[y, left:]
        for x in range(len(target)):
            level = np.int32(source[x] * factor + grain[x] * (256 // NOISE_STEPS) + 128) >> 8
            target[x] = min(max(np.int32(level), np.int32(0)), np.int32(255))
