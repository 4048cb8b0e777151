"""Compiled drawing of capsules, cylinders and shadows. Layers are premultiplied BGRA bytes."""

import math

import numpy as np
from numpy.typing import NDArray

from training.films.rotations import Array
from training.render.randomness import Floats
from training.render.tracer import (
    MISS,
    Record,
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
# A surface buffer holds, for each pixel: depth, the normal as the camera sees it, colour and cover.
DEPTH, NORMAL, COLOUR, COVER, CHANNELS = 0, 1, 4, 7, 8
WEBBING = 0.45  # capsules that meet within this depth blend, as flesh does
RIM = 0.88  # of a cylinder's radius


@compiled
def nearest(row: Array, x: int, y: int) -> tuple[float, float, float, float]:
    """On a projected capsule: the share along it, the offset from there, and its radius there."""
    run, rise = row[4] - row[0], row[5] - row[1]
    share = clamp(((x - row[0]) * run + (y - row[1]) * rise) / (run * run + rise * rise + 1e-9))
    radius = row[3] + (row[7] - row[3]) * share
    return share, x - row[0] - run * share, y - row[1] - rise * share, radius


@compiled
def extent(row: Array, axis: int, margin: float, size: int) -> tuple[int, int]:
    low = min(row[axis] - row[3], row[4 + axis] - row[7]) - margin
    high = max(row[axis] + row[3], row[4 + axis] + row[7]) + margin
    return max(0, int(low)), min(size, int(high) + 1)


@compiled
def draw_capsules(surface: Floats, capsules: Array, focal: float) -> None:
    """A row has, for each end, its pixel, depth and radius in pixels; and then the colour."""
    for i in range(len(capsules)):
        row = capsules[i]
        (left, right), (top, bottom) = (
            extent(row, 0, 1, surface.shape[1]),
            extent(row, 1, 1, len(surface)),
        )
        for y in range(top, bottom):
            for x in range(left, right):
                share, u, v, radius = nearest(row, x, y)
                if u * u + v * v >= (radius + 0.5) ** 2:
                    continue
                off = math.sqrt(u * u + v * v)
                bulge = math.sqrt(max(radius * radius - off * off, 0.0))
                depth = (row[2] + (row[6] - row[2]) * share) * (1 - bulge / focal)
                cover, before = clamp(radius + 0.5 - off), surface[y, x, COVER]
                weight = 1.0
                if before > 0:
                    weight = clamp(0.5 + (surface[y, x, DEPTH] - depth) / (2 * WEBBING)) * cover
                    depth = min(depth, surface[y, x, DEPTH])
                surface[y, x, DEPTH], surface[y, x, COVER] = depth, max(cover, before)
                normal = u / radius, v / radius, -bulge / radius
                for k in range(3):
                    surface[y, x, NORMAL + k] += (normal[k] - surface[y, x, NORMAL + k]) * weight
                    surface[y, x, COLOUR + k] += (row[8 + k] - surface[y, x, COLOUR + k]) * weight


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
        row = capsules[i]
        left, right = extent(row, 0, max(row[2], row[6]), shadow.shape[1])
        top, bottom = extent(row, 1, max(row[2], row[6]), len(shadow))
        for y in range(top, bottom):
            for x in range(left, right):
                share, u, v, radius = nearest(row, x, y)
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
def overlay(picture: Bytes, layer: Bytes, left: int, top: int) -> None:
    for y in range(max(0, -top), min(len(layer), len(picture) - top)):
        source, target = layer[y], picture[top + y]
        for x in range(max(0, -left), min(len(source), len(target) - left)):
            if source[x, 3]:
                through = 256 - np.int32(source[x, 3])
                for k in range(3):
                    target[left + x, k] = min(
                        255, source[x, k] + (target[left + x, k] * through >> 8)
                    )
