"""Ray-traces dice, other solids and their shadows. The table is z = 0; light is linear BGR."""

import math
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit
from numpy.typing import NDArray

Vec = tuple[float, float, float]
Floats = NDArray[np.float32]
Record = Any  # numba takes NumPy records, which have no static type

PRINT = 48  # pixels across a face's emblem
PROFILE = 12  # widths that give a solid's outline, from its foot to its top
# A die's own space runs from -1 to 1. Face 2k looks along axis k, and face 2k + 1 against it.
DIE = np.dtype([
    ("centre", "f8", 3), ("axes", "f8", (3, 3)), ("half", "f8"),
    ("edge", "f8"), ("ball", "f8"),  # radius of the edges; of the sphere that trims the corners
    ("body", "f8", 3), ("vein", "f8", 3), ("marbling", "f8"), ("grain", "f8", 3), ("seed", "f8"),
    ("clear", "f8"), ("gloss", "f8"), ("polish", "f8"), ("waxy", "f8"),
    ("metal", "f8"), ("glitter", "f8"),
    ("values", "i8", 6), ("pips", "f8", (6, 12, 3)), ("paint", "f8", (6, 3)),
    ("depth", "f8"), ("wear", "f8"), ("pip_gloss", "f8"), ("rim", "f8"),
    ("printed", "u1", 6), ("prints", "u1", (6, PRINT, PRINT)), ("engraved", "f8"),
    ("numerals", "?"),  # the print on each face is its number
    ("stains", "f8", (6, 4)), ("dirt", "f8", 3),  # on each face: place, radius and strength
    # A solid that is no die stands upright: a rounded rectangle, scaled by its profile.
    ("solid", "?"), ("extent", "f8", 3), ("corner", "f8"), ("profile", "f8", PROFILE),
    ("ribs", "f8"), ("wall", "f8"), ("cavity", "f8"),
])  # fmt: skip
LAMP = np.dtype([("place", "f8", 3), ("colour", "f8", 3), ("soft", "f8")])
VIEW = np.dtype([
    ("eye", "f8", 3), ("right", "f8", 3), ("down", "f8", 3), ("ahead", "f8", 3),
    ("focal", "f8"), ("middle", "f8", 2), ("sky", "f8", 3), ("bounce", "f8", 3),
])  # fmt: skip
MISS = 1e9
PLASTIC = 1 / 1.5  # refraction on the way in

# Nothing here allocates, so numba's reference counting is only a cost.
COMPILER = njit(cache=True, fastmath=True, error_model="numpy", forceinline=True, _nrt=False)
Function = TypeVar("Function")


def compiled(function: Function) -> Function:
    return cast(Function, COMPILER(function))


@compiled
def vec(a: Any) -> Vec:
    return a[0], a[1], a[2]


@compiled
def dot(a: Vec, b: Vec) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@compiled
def along(a: Vec, b: Vec, t: float) -> Vec:
    return a[0] + b[0] * t, a[1] + b[1] * t, a[2] + b[2] * t


@compiled
def scaled(a: Vec, t: float) -> Vec:
    return a[0] * t, a[1] * t, a[2] * t


@compiled
def tinted(a: Vec, b: Vec) -> Vec:
    return a[0] * b[0], a[1] * b[1], a[2] * b[2]


@compiled
def mixed(a: Vec, b: Vec, t: float) -> Vec:
    return along(scaled(a, 1 - t), b, t)


@compiled
def unit(a: Vec) -> Vec:
    return scaled(a, 1 / math.sqrt(dot(a, a) + 1e-12))


@compiled
def clamp(x: float) -> float:
    return min(1.0, max(0.0, x))


@compiled
def swirl(p: Vec, seed: float) -> float:
    """Smooth noise from -1 to 1."""
    a = math.sin(p[0] + seed + 1.7 * math.sin(p[1] * 1.3 + seed * 2))
    return 0.5 * (a + math.sin(p[1] + p[2] * 0.8 + 1.5 * math.sin(p[0] * 0.9 + p[2] + seed * 3)))


@compiled
def turned_in(die: Record, d: Vec) -> Vec:
    a = die.axes
    return (
        a[0, 0] * d[0] + a[0, 1] * d[1] + a[0, 2] * d[2],
        a[1, 0] * d[0] + a[1, 1] * d[1] + a[1, 2] * d[2],
        a[2, 0] * d[0] + a[2, 1] * d[1] + a[2, 2] * d[2],
    )


@compiled
def turned_out(die: Record, d: Vec) -> Vec:
    a = die.axes
    return (
        a[0, 0] * d[0] + a[1, 0] * d[1] + a[2, 0] * d[2],
        a[0, 1] * d[0] + a[1, 1] * d[1] + a[2, 1] * d[2],
        a[0, 2] * d[0] + a[1, 2] * d[1] + a[2, 2] * d[2],
    )


@compiled
def moved_in(die: Record, p: Vec) -> Vec:
    return scaled(turned_in(die, along(p, vec(die.centre), -1.0)), 1 / die.half)


@compiled
def rounded(x: float, y: float, radius: float) -> float:
    """The distance from a rounded corner, given those from its two sides."""
    x, y = x + radius, y + radius
    return math.sqrt(max(x, 0.0) ** 2 + max(y, 0.0) ** 2) + min(max(x, y), 0.0) - radius


@compiled
def solid_distance(solid: Record, p: Vec) -> float:
    long, wide, tall = vec(solid.extent)
    height = clamp(0.5 + p[2] / (2 * tall)) * (PROFILE - 1.001)
    below = int(height)
    width = solid.profile[below] + (solid.profile[below + 1] - solid.profile[below]) * (height % 1)
    side = rounded(abs(p[0]) - long * width, abs(p[1]) - wide * width, solid.corner * wide * width)
    if solid.ribs > 0:
        side += 0.03 * (1 + math.sin(solid.ribs * math.atan2(p[1], p[0])))
    outside = rounded(side * 0.7, abs(p[2]) - tall, solid.edge)  # 0.7: the sides may slope
    if solid.cavity > 0:
        return float(max(outside, -max(side + solid.wall, tall - solid.cavity - p[2])))
    return outside


@compiled
def distance(die: Record, p: Vec) -> float:
    if die.solid:
        return solid_distance(die, p)
    flat = 1 - die.edge
    x, y, z = abs(p[0]) - flat, abs(p[1]) - flat, abs(p[2]) - flat
    out = (max(x, 0.0), max(y, 0.0), max(z, 0.0))
    box = math.sqrt(dot(out, out)) + min(max(x, y, z), 0.0) - die.edge
    ball = math.sqrt(dot(p, p)) - die.ball
    blend = max(0.07 - abs(box - ball), 0.0)
    return float(max(box, ball) + blend * blend / 0.28)


@compiled
def span(p: Vec, d: Vec) -> tuple[float, float]:
    """Where a ray enters and leaves the cube."""
    near, far = -MISS, MISS
    for k in range(3):
        inverse = 1 / (d[k] if abs(d[k]) > 1e-9 else 1e-9)
        mid, reach = -p[k] * inverse, abs(inverse)
        near, far = max(near, mid - reach), min(far, mid + reach)
    return near, far


@compiled
def strike(die: Record, eye: Vec, ray: Vec) -> float:
    p, d = moved_in(die, eye), turned_in(die, ray)
    t, far = span(p, d)
    for _ in range(45 if die.solid else 30):
        if t > far:
            break
        gap = distance(die, along(p, d, t))
        if gap < 0.004:
            return float(t * die.half)
        t += gap
    return MISS


@compiled
def shadow(die: Record, p: Vec, to_lamp: Vec, soft: float) -> float:
    """How much of a lamp this die hides from a point."""
    to_die = along(vec(die.centre), p, -1.0)
    t = dot(to_die, to_lamp)
    reach = die.half * 1.8 + soft * t
    if t < -die.half or dot(to_die, to_die) - t * t > reach * reach:
        return 0.0
    q, d, t = moved_in(die, p), turned_in(die, to_lamp), t / die.half
    least = 1.0
    for step in range(7):
        s = max(0.05, t + (step - 3) * 0.4)
        if die.solid:  # it may be thin, so look only as far as the ray takes to clear its top
            s = max(0.05, (step + 0.5) / 7 * (die.extent[2] - q[2]) / max(d[2], 0.2))
        least = min(least, distance(die, along(q, d, s)) / (soft * s + 0.03))
    x = clamp(0.5 - 0.5 * least)
    return x * x * (3 - 2 * x)


@compiled
def lit(dice: Record, skip: int, p: Vec, to_lamp: Vec, soft: float) -> Vec:
    light = (1.0, 1.0, 1.0)
    for i in range(len(dice)):
        hidden = shadow(dice[i], p, to_lamp, soft) if i != skip else 0.0
        if hidden > 0:
            through = scaled(vec(dice[i].body), dice[i].clear * 0.7)
            light = tinted(light, mixed((1.0, 1.0, 1.0), through, hidden))
    return light


@compiled
def open_sky(dice: Record, skip: int, p: Vec) -> float:
    share = 1.0
    for i in range(len(dice)):
        offset = along(p, vec(dice[i].centre), -1.0)
        if i != skip and dot(offset, offset) < 16 * dice[i].half ** 2:
            near = clamp(1 - distance(dice[i], moved_in(dice[i], p)) / (2.2 * dice[i].extent[2]))
            share *= 1 - 0.8 * near**3 * (1 - 0.5 * dice[i].clear)
    return share


@compiled
def ray_at(view: Record, x: float, y: float) -> Vec:
    ray = along(scaled(vec(view.ahead), view.focal), vec(view.right), x - view.middle[0])
    return unit(along(ray, vec(view.down), y - view.middle[1]))


@compiled
def light_table(light: Floats, step: int, dice: Record, lamps: Record, views: Record) -> None:
    """Fills `light` with what falls on the table, at every `step`th pixel."""
    view = views[0]
    for y in range(light.shape[0]):
        for x in range(light.shape[1]):
            ray = ray_at(view, (x + 0.5) * step - 0.5, (y + 0.5) * step - 0.5)
            p = along(vec(view.eye), ray, view.eye[2] / max(-ray[2], 0.02))
            total = scaled(vec(view.sky), open_sky(dice, -1, p))
            for lamp in lamps:
                to_lamp = unit(along(vec(lamp.place), p, -1.0))
                falling = tinted(vec(lamp.colour), lit(dice, -1, p, to_lamp, lamp.soft))
                total = along(total, falling, to_lamp[2])
            light[y, x, 0], light[y, x, 1], light[y, x, 2] = total


@compiled
def pip_at(die: Record, p: Vec) -> tuple[int, float, Vec]:
    """The face under a point, its distance from the nearest pip in radii, and the way from it."""
    x, y, z = abs(p[0]) / die.extent[0], abs(p[1]) / die.extent[1], abs(p[2]) / die.extent[2]
    k = 0 if x > max(y, z) else 1 if y > z else 2
    face = 2 * k + (1 if p[k] < 0 else 0)
    least, u, v = MISS, 0.0, 0.0
    for i in range(die.values[face]):
        du = (p[(k + 1) % 3] - die.pips[face, i, 0]) / die.pips[face, i, 2]
        dv = (p[(k + 2) % 3] - die.pips[face, i, 1]) / die.pips[face, i, 2]
        if du * du + dv * dv < least:
            least, u, v = du * du + dv * dv, du, dv
    return face, math.sqrt(least), (0.0, u, v) if k == 0 else (v, 0.0, u) if k == 1 else (u, v, 0.0)


@compiled
def ink_at(die: Record, face: int, p: Vec) -> float:
    k = face // 2
    u, v = p[(k + 1) % 3], p[(k + 2) % 3] * (1 if face % 2 else -1)  # never mirror writing
    x, y = (clamp(0.5 + u / 2) * (PRINT - 1.01), clamp(0.5 + v / 2) * (PRINT - 1.01))
    ink, column, row, a, b = die.prints, int(x), int(y), x % 1, y % 1
    upper = ink[face, row, column] * (1 - a) + ink[face, row, column + 1] * a
    lower = ink[face, row + 1, column] * (1 - a) + ink[face, row + 1, column + 1] * a
    return float((upper * (1 - b) + lower * b) / 255)


@compiled
def stain_at(die: Record, face: int, p: Vec) -> float:
    k, stains = face // 2, die.stains
    away = math.hypot(p[(k + 1) % 3] - stains[face, 0], p[(k + 2) % 3] - stains[face, 1])
    ragged = 1 + 0.45 * swirl(scaled(p, 9.0), die.seed)
    return float(stains[face, 3] * clamp((1 - away * ragged / stains[face, 2]) * 2.5))


@compiled
def seen_through(die: Record, p: Vec, d: Vec, normal: Vec, view: Record) -> Vec:
    """What shows through a translucent die: the far pips, their reflections, and the table."""
    cos = -dot(d, normal)
    bend = PLASTIC * cos - math.sqrt(1 - PLASTIC**2 * (1 - cos * cos))
    d = along(scaled(d, PLASTIC), normal, bend)
    glow, share = 0.0, 1.0
    for _ in range(3):
        p = along(p, d, span(p, d)[1])
        face, away, _ = pip_at(die, p)
        ghost = clamp((1.15 - away) * 4)
        glow += share * ghost * (0.3 + die.paint[face, 1]) * (1.1 - 0.4 * min(away, 1.0) ** 2)
        share *= (1 - ghost) * (1 - 0.7 * clamp(distance(die, p) * 12))
        k = face // 2
        if abs(d[k]) > 0.745:  # steeper than the critical angle, so the ray gets out
            break
        d = (-d[0] if k == 0 else d[0], -d[1] if k == 1 else d[1], -d[2] if k == 2 else d[2])
        share *= 0.8
    beyond = along(scaled(vec(view.bounce), 0.75 * share), (1.0, 1.0, 1.0), 0.04 + 0.75 * glow)
    patchy = 0.2 + 1.6 * (die.seed % 1) ** 2  # lamps and shadows, bent on their way through
    return scaled(beyond, math.exp(patchy * (swirl(scaled(p, 2.0), die.seed) - 0.2)))


@compiled
def shade(dice: Record, i: int, spot: Vec, ray: Vec, lamps: Record, view: Record) -> Vec:
    die = dice[i]
    p, d = moved_in(die, spot), turned_in(die, ray)
    here = distance(die, p)
    normal = unit((
        distance(die, (p[0] + 0.01, p[1], p[2])) - here,
        distance(die, (p[0], p[1] + 0.01, p[2])) - here,
        distance(die, (p[0], p[1], p[2] + 0.01)) - here,
    ))  # fmt: skip
    colour = vec(die.body)
    if die.marbling > 0:
        vein = clamp(0.5 + die.marbling * swirl(tinted(p, vec(die.grain)), die.seed))
        colour = mixed(colour, vec(die.vein), vein)
    face, away, outward = pip_at(die, p)
    hollow = clamp((1 + die.rim - away) * 9)
    paint = clamp((1 - away) * 8 + 0.5)
    if die.printed[face]:
        ink = ink_at(die, face, p)
        slope = (
            ink_at(die, face, (p[0] + 0.05, p[1], p[2])) - ink,
            ink_at(die, face, (p[0], p[1] + 0.05, p[2])) - ink,
            ink_at(die, face, (p[0], p[1], p[2] + 0.05)) - ink,
        )
        paint, normal = max(paint, ink), along(normal, slope, die.engraved)
    if die.glitter > 0:
        flake = swirl(scaled(p, 21.0), die.seed) * swirl((p[2] * 17, p[0] * 29, p[1] * 23), 1.0)
        colour = mixed(colour, vec(die.vein), clamp((flake - 0.5 + die.glitter) * 7))
    if die.stains[face, 3] > 0:
        colour = mixed(colour, vec(die.dirt), stain_at(die, face, p))
    if paint > 0 and die.wear > 0:
        paint *= 1 - die.wear * clamp(0.4 + 1.5 * swirl(scaled(p, 5.0), die.seed))
    clear = die.clear * (1 - paint)
    inside = tinted(colour, seen_through(die, p, d, normal, view)) if clear > 0 else colour
    colour = mixed(colour, vec(die.paint[face]), paint)
    n = turned_out(die, unit(along(normal, outward, -hollow * die.depth)))
    gloss = die.gloss * (1 - paint) + die.pip_gloss * paint

    sky = open_sky(dice, i, along(spot, n, die.half * 0.9)) * (1 - 0.4 * hollow * min(die.depth, 1))
    light = scaled(mixed(vec(view.bounce), vec(view.sky), 0.55 + 0.45 * n[2]), sky)
    mirror = along(ray, n, -2 * dot(ray, n))
    fresnel = 0.04 + 0.6 * (1 - clamp(-dot(ray, n))) ** 4
    room = vec(view.sky) if mirror[2] > 0 else vec(view.bounce)
    shine = scaled(room, fresnel * gloss * (1 + swirl(scaled(mirror, 4.0), view.eye[2])))
    for lamp in lamps:
        to_lamp = unit(along(vec(lamp.place), spot, -1.0))
        falling = tinted(vec(lamp.colour), lit(dice, i, spot, to_lamp, lamp.soft))
        light = along(light, falling, clamp((dot(n, to_lamp) + die.waxy) / (1 + die.waxy)))
        sharp = 1 / (1 / die.polish + lamp.soft**2 * 0.3)
        glint = math.exp(sharp * (dot(mirror, to_lamp) - 1))
        shine = along(shine, falling, gloss * glint * (0.1 + sharp * 0.03))
    if die.metal > 0:  # it shows the room, in its own colour
        reflected = math.exp(1.3 * swirl(along(scaled(mirror, 3.0), p, 0.5), view.eye[2]) - 0.4)
        light = mixed(
            light, scaled(along(room, shine, 2.0), 1.5 * reflected), die.metal * (1 - paint)
        )
    return along(mixed(tinted(colour, light), inside, clear), shine, 1.0)


@compiled
def paint_dice(
    picture: Floats,
    owner: NDArray[np.int8],
    depth: Floats,
    boxes: NDArray[np.int64],
    dice: Record,
    lamps: Record,
    views: Record,
    mirror: float,
) -> None:
    """Paints each die within its box, or with `mirror` above 0 its reflection in the table."""
    view = views[0]
    flip = (1.0, 1.0, -1.0 if mirror > 0 else 1.0)
    eye = tinted(vec(view.eye), flip)
    for i in range(len(dice)):
        for y in range(boxes[i, 1], boxes[i, 3]):
            for x in range(boxes[i, 0], boxes[i, 2]):
                ray = tinted(ray_at(view, x, y), flip)
                t = strike(dice[i], eye, ray)
                if t < depth[y, x]:
                    depth[y, x], owner[y, x] = t, i
                    colour = shade(dice, i, along(eye, ray, t), ray, lamps, view)
                    if mirror > 0:
                        colour = mixed(scaled(vec(picture[y, x]), 1.0), colour, mirror)
                    picture[y, x, 0], picture[y, x, 1], picture[y, x, 2] = colour
